//! `battle plan`.

use std::path::PathBuf;

use ask::battle::{PlanRequest, WinChance};
use battle::{Side, questions::plan::Goal};
use diagnostic::{Code, Diagnostic};
use input::{Amount, Value};

use super::{
    plan_table,
    scenario::{self, ScenarioArgs},
};
use crate::{
    failure::{self, Result},
    files::Force,
    job,
    output::{self, Format, FormatArg},
};

/// What to send: the cheapest fleet that wins, or the best that a budget builds
///
/// The scenario's counts are the most that you have. The fleet has its chance against every guess at the defender, and
/// under every reading of the rules that the game's manual leaves open. In OGame it has room for the plunder.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples ogame-guesses | theorycraft battle plan - --goal profit\n  theorycraft examples aleryos-ambush | theorycraft battle plan - --budget 400000"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The least chance of winning, or of holding
    #[arg(long, value_name = "CHANCE", default_value = "0.95", value_parser = super::chance)]
    win: WinChance,
    /// Aim for the least `cost`, the least expected `loss`, or in OGame the most `profit` or `profit-an-hour`
    #[arg(long, default_value = "cost", value_parser = |name: &str| Value::new("goal", name).read::<Goal>())]
    goal: Goal,
    /// Whose units to choose
    #[arg(long, default_value = "attacker", value_parser = scenario::side(), ignore_case = true)]
    side: Side,
    /// Build the strongest mix of the side's designs for this sum, whatever their counts
    #[arg(long, value_name = "SUM", value_parser = budget, conflicts_with = "goal")]
    budget: Option<f64>,
    /// Write the scenario with the chosen fleet to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: FormatArg,
}

fn budget(typed: &str) -> diagnostic::Result<f64> {
    let sum = Value::new("budget", typed);
    sum.whole(1..=u64::MAX).map(|whole| whole as f64).or_else(|_| sum.number(0.0..=u64::MAX as f64))
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let request = PlanRequest {
            battle: self.scenario.read()?,
            win: Some(self.win),
            goal: self.goal,
            side: self.side,
            budget: self.budget.map(Amount),
        };
        let destination = self.save.map(|path| self.force.claim(&path)).transpose()?;
        let answer = job::ask(request, None, "steps")?;
        let plan = &answer.figures.plan;
        if destination.as_ref().is_some_and(|it| it.is_standard_output())
            && !plan.is_enough
            && self.budget.is_none()
        {
            // The answer that would have said so is not printed.
            failure::warn(
                Diagnostic::new("no fleet is enough, so this one has the best odds").code(Code::Approximate),
            );
        }
        super::save_and_print(destination.zip(Some(&answer.figures.scenario)), || match self.output.format {
            Format::Table => output::print(&plan_table::draw(plan)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(plan_table::rows(plan)),
        })
    }
}
