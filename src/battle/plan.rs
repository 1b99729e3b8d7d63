//! `battle plan`.

use std::path::PathBuf;

use battle::{
    Side,
    plan::{Fleet, Goal, Plan, PlanRequest},
};
use diagnostic::Diagnostic;
use input::{
    names,
    numbers::{self, grouped},
};

use super::{
    amount, chance, indented,
    scenario::{self, ScenarioArgs},
};
use crate::{
    failure::{self, Result},
    files,
    job::{self, JobArgs},
    output::{self, BOLD, Format, FormatArg, Table, percent},
};

/// What to send: the cheapest fleet that wins, or the best that a budget builds
///
/// The scenario's counts are the most that you have. With guesses at the defender, the fleet beats them all.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples ogame-guesses | theorycraft battle plan - --goal profit\n  theorycraft examples aleryos-ambush | theorycraft battle plan - --budget 400000"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The least chance of winning, or of holding
    #[arg(long, value_name = "CHANCE", default_value = "0.95", value_parser = chance)]
    win: f64,
    /// The least `cost`, the least expected `loss`, or in OGame the most `profit`
    #[arg(long, default_value = "cost", value_parser = |name: &str| names::choose("goal", name, &GOALS))]
    goal: Goal,
    /// Whose units to choose
    #[arg(long, default_value = "attacker", value_parser = scenario::side(), ignore_case = true)]
    side: Side,
    /// Build the strongest mix of the side's designs for this sum, whatever their counts
    #[arg(long, value_name = "SUM", value_parser = sum, conflicts_with = "goal")]
    budget: Option<f64>,
    /// Write the scenario with the chosen fleet to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    output: FormatArg,
}

const GOALS: [(&str, Goal); 3] = [("cost", Goal::Cost), ("loss", Goal::Loss), ("profit", Goal::Profit)];

fn sum(typed: &str) -> std::result::Result<f64, &'static str> {
    let sum = numbers::read_whole(typed).map(|whole| whole as f64).or(numbers::read_decimal(typed).ok());
    sum.filter(|sum| sum.is_finite() && *sum > 0.0).ok_or("use a sum above 0, such as 250000")
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let joined = self.scenario.read()?;
        let request = PlanRequest { win: self.win, goal: self.goal, side: self.side, budget: self.budget };
        let (scenario, text) = request.offered(joined.parse()?, &joined.text)?;
        let job = super::request(&self.job, None);
        let plan = job::with_steps("steps", |progress| {
            battle::plan::plan(&scenario, request, &job, job::interruption(), progress)
        })?;
        // Neither a closed pipe nor a full disk may cost the other its result.
        let printed = match self.output.format {
            Format::Table => output::print(&draw(&plan)),
            Format::Json => output::print_json(&plan),
            Format::Csv => output::print_csv(rows(&plan)),
        };
        let Some(path) = &self.save else { return printed };
        if !plan.is_enough && self.budget.is_none() {
            failure::warn(Diagnostic::new("the saved fleet has the best odds, and is not enough"));
        }
        // With its designs in it, the file can be kept in any folder.
        files::write_whole(path, plan.scenario(&text)?.as_bytes()).and(printed)
    }
}

fn rows(plan: &Plan) -> Vec<Vec<String>> {
    let heading = ["fleet", "cost", "win", "low", "high", "loss", "enemy_loss", "profit"].map(String::from);
    let row = |(part, fleet): (&str, &Fleet)| {
        let figures = [fleet.cost, fleet.win.p, fleet.win.low, fleet.win.high, fleet.loss, fleet.enemy_loss]
            .map(|figure| figure.to_string());
        let profit = fleet.profit.map_or(String::new(), |profit| profit.to_string());
        [part.into()]
            .into_iter()
            .chain(figures)
            .chain([profit])
            .chain(fleet.units.iter().map(|group| group.count.to_string()))
            .collect()
    };
    let fleets = [("best", &plan.fleet)]
        .into_iter()
        .chain(plan.near_ties.iter().map(|it| ("near_tie", it)))
        .chain(plan.alone.iter().map(|it| ("alone", it)));
    [heading.into_iter().chain(plan.fleet.units.iter().map(|group| group.name.clone())).collect()]
        .into_iter()
        .chain(fleets.map(row))
        .collect()
}

fn draw(plan: &Plan) -> String {
    let (request, best) = (plan.request, &plan.fleet);
    let (noun, verb) = if request.side == Side::Attacker { ("fleet", "wins") } else { ("defence", "holds") };
    let (wanted, chance) = (numbers::trimmed(100.0 * request.win, 1), percent(best.win.p));
    let verdict = match (request.budget, request.goal) {
        (Some(budget), _) => {
            format!("The best {noun} for {} {verb} {chance} of the time.", amount(budget, 0))
        }
        _ if !plan.is_enough => {
            format!("No {noun} is enough for {wanted}%. The best {verb} {chance} of the time.")
        }
        (_, Goal::Cost) => format!(
            "The {} {noun} that {verb} {wanted}% of the time:",
            if plan.is_priced { "cheapest" } else { "smallest" }
        ),
        (_, Goal::Loss) => format!("The {noun} that loses least, and {verb} {wanted}% of the time:"),
        (_, Goal::Profit) => format!("The {noun} that gains most, and {verb} {wanted}% of the time:"),
    };
    let fleets: Vec<_> = [best].into_iter().chain(&plan.near_ties).collect();
    let mut table = Table::new("l");
    table.heading(["", "Best", "Near tie", "Near tie", "Near tie"].into_iter().take(fleets.len() + 1));
    let mut row = |name: String, cell: &dyn Fn(&Fleet) -> String| {
        table.row([name].into_iter().chain(fleets.iter().map(|fleet| cell(fleet))))
    };
    for (index, group) in best
        .units
        .iter()
        .enumerate()
        .filter(|&(index, _)| fleets.iter().any(|fleet| fleet.units[index].count > 0))
    {
        row(indented(&group.name), &|fleet| grouped(fleet.units[index].count as f64, 0));
    }
    row(if plan.is_priced { "Cost" } else { "Units" }.into(), &|fleet| amount(fleet.cost, 0));
    row(output::title(verb), &|fleet| percent(fleet.win.p));
    row("  95% interval".into(), &|fleet| super::odds_table::interval(fleet.win));
    row("Loses".into(), &|fleet| amount(fleet.loss, usize::from(!plan.is_priced)));
    if best.profit.is_some() {
        row("Profit".into(), &|fleet| amount(fleet.profit.unwrap_or(0.0), 0));
    }
    let mut alone = Table::new("l");
    alone.heading(["Each design alone", "Count", &output::title(verb), "Loses", "Destroys"]);
    for fleet in &plan.alone {
        let group = fleet.units.iter().max_by_key(|group| group.count).unwrap_or(&fleet.units[0]);
        alone.row([
            indented(&group.name),
            grouped(group.count as f64, 0),
            percent(fleet.win.p),
            amount(fleet.loss, 0),
            amount(fleet.enemy_loss, 0),
        ]);
    }
    let alone = if plan.alone.is_empty() { String::new() } else { alone.draw() + "\n" };
    let [tried, runs] = [plan.fleets_tried, best.runs].map(|count| grouped(count as f64, 0));
    format!(
        "{BOLD}{verdict}{BOLD:#}\n{}\n{alone}Of {tried} tried; its odds are from {runs} fresh battles. Repeat: --seed {}\n",
        table.draw(),
        plan.seed
    )
}
