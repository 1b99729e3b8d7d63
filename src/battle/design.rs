//! `battle design`.

use std::path::PathBuf;

use ask::battle::{DesignRequest, Share, WinChance};
use battle::{Cost, Side};
use diagnostic::{Code, Diagnostic};
use input::Value;

use super::{
    design_table,
    scenario::{self, ScenarioArgs},
};
use crate::{
    failure::{self, Result},
    files::Force,
    job,
    output::{self, Format, FormatArg},
};

/// What to build in Ferion or Aleryos: the designs and their counts
///
/// The scenario needs a [shipyard] with your game's prices. The fleet has its chance against every guess, the worst corner
/// of any ranges, and every reading of the rules that the game's manual leaves open.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples ferion-shipyard | theorycraft battle design - --intact\n  theorycraft examples aleryos-shipyard | theorycraft battle design - --budget iron=60000,crystal=25000"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Build the cheapest fleet with this chance of winning, or of holding [default: 0.95]
    #[arg(long, value_name = "CHANCE", value_parser = super::chance)]
    win: Option<WinChance>,
    /// Build the strongest fleet for a sum, or for amounts such as iron=5000,crystal=2000
    #[arg(long, value_name = "SUM", value_parser = budget, conflicts_with = "win")]
    budget: Option<Cost>,
    /// Which side is yours
    #[arg(long, default_value = "attacker", value_parser = scenario::side(), ignore_case = true)]
    side: Side,
    /// Design the fleet that would destroy your own, to see what you must fear
    #[arg(long)]
    counter: bool,
    /// Keep the ships that your side has, and build only what must be added
    #[arg(long, conflicts_with = "counter")]
    keep: bool,
    /// In Ferion, leave this share of the planet's buildings and of its population [default: 90%]
    #[arg(long, value_name = "SHARE", num_args = 0..=1, default_missing_value = "0.9")]
    #[arg(value_parser = |typed: &str| Share::read(&Value::new("intact", typed)))]
    intact: Option<Share>,
    /// Write the scenario with the best fleet to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: FormatArg,
}

fn budget(typed: &str) -> diagnostic::Result<Cost> {
    let budget = Value::new("budget", typed);
    // As for a plan, `14,000` can only be whole.
    Cost::read(&budget.whole(1..=u64::MAX).map_or(budget.clone(), |whole| Value::new("budget", whole as f64)))
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let Self { win, budget, side, counter, keep, intact, .. } = self;
        let request =
            DesignRequest { battle: self.scenario.read()?, win, budget, side, counter, keep, intact };
        let destination = self.save.map(|path| self.force.claim(&path)).transpose()?;
        let answer = job::ask(request, None, "steps")?;
        let design = &answer.figures;
        if destination.as_ref().is_some_and(|it| it.is_standard_output()) && !design.is_enough {
            // The answer that would have said so is not printed.
            failure::warn(
                Diagnostic::new("no fleet does all that was asked, so this one comes nearest")
                    .code(Code::Approximate),
            );
        }
        super::save_and_print(destination.zip(Some(&design.best.scenario)), || match self.output.format {
            Format::Table => output::print(&design_table::draw(design, counter)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(design_table::rows(design)),
        })
    }
}
