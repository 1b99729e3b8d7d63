//! `battle targets`.

use std::path::PathBuf;

use ask::battle::{TargetsRequest, WinChance};
use battle::questions::{
    plan::{Fleet, Goal},
    targets::{Ranked, Ranking},
};
use diagnostic::printable;
use input::{
    Value,
    numbers::{grouped, trimmed},
};

use super::{
    scenario::ScenarioArgs,
    spoils_table::clock,
    words::{self, amount, paragraphs},
};
use crate::{
    failure::Result,
    job,
    output::{self, BOLD, Format, FormatArg, Table, percent, wrapped},
    source,
};

/// Which OGame planet to raid: many espionage reports ranked, each with the fleet to send
///
/// Your ships come from --attacker, or from a scenario, which can also hold the server's settings.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples ogame-api1 > fleet.txt\n  theorycraft examples ogame-reports | theorycraft battle targets --reports - --attacker fleet.txt",
    mut_arg("defender", |arg| arg.hide(true))
)]
pub(crate) struct Args {
    /// The espionage reports, pasted one after another, or - for standard input
    #[arg(long, value_name = "FILE")]
    reports: PathBuf,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The least chance of winning
    #[arg(long, value_name = "CHANCE", default_value = "0.95", value_parser = super::chance)]
    win: WinChance,
    /// Rank by `profit` or by `profit-an-hour` [default: the second, if every flight is known]
    #[arg(long, value_parser = |name: &str| Value::new("goal", name).read::<Goal>())]
    goal: Option<Goal>,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let request = TargetsRequest {
            battle: self.scenario.read()?,
            reports: source::text(&self.reports)?,
            win: Some(self.win),
            goal: self.goal,
        };
        let answer = job::ask(request, None, "targets")?;
        match self.output.format {
            Format::Table => output::print(&draw(&answer.figures)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_records(&Vec::from_iter(answer.figures.targets.iter().map(record))),
        }
    }
}

fn label(target: &Ranked) -> String {
    let name = if target.name.is_empty() {
        format!("Report {}", target.report)
    } else {
        printable(&target.name).to_string()
    };
    target.coordinates.as_ref().map_or(name.clone(), |coordinates| format!("{name} [{coordinates}]"))
}

fn ships(fleet: &Fleet) -> String {
    let sent = fleet.units.iter().filter(|group| group.count > 0);
    Vec::from_iter(sent.map(|group| format!("{} {}", grouped(group.count as f64, 0), printable(&group.name))))
        .join(", ")
}

fn record(target: &Ranked) -> serde_json::Value {
    let of = |figure: fn(&Fleet) -> Option<f64>| target.fleet.as_ref().and_then(figure);
    serde_json::json!({
        "report": target.report, "name": target.name, "coordinates": target.coordinates, "is_enough": target.is_enough,
        "win": of(|it| Some(it.win.p)), "profit": of(|it| it.profit), "profit_an_hour": of(|it| it.profit_an_hour),
        "plunder": of(|it| it.plunder), "debris": of(|it| it.debris), "loss": of(|it| Some(it.loss)),
        "fuel": of(|it| Some(it.flight?.fuel)), "flight_seconds": of(|it| Some(it.flight?.seconds as f64)),
        "fleet": target.fleet.as_ref().map(ships), "why": target.why, "assumptions": target.assumptions.join(" "),
    })
}

fn draw(ranking: &Ranking) -> String {
    let (beaten, others): (Vec<_>, Vec<_>) = ranking.targets.iter().partition(|target| target.is_enough);
    let beaten = Vec::from_iter(
        (1..).zip(beaten).filter_map(|(rank, target): (u32, _)| Some((rank, target, target.fleet.as_ref()?))),
    );
    let is_timed = beaten.iter().any(|(.., fleet)| fleet.flight.is_some());
    let columns = if is_timed { 9 } else { 6 };
    let mut table = Table::new("l");
    table.heading(
        ["Target", "Wins", "Plunder", "Debris", "Lost", "Profit", "An hour", "Fuel", "Flight"]
            .into_iter()
            .take(columns),
    );
    let mut common = beaten.first().map_or(Vec::new(), |(_, first, _)| first.assumptions.clone());
    common.retain(|assumption| beaten.iter().all(|(_, target, _)| target.assumptions.contains(assumption)));
    let mut fleets = format!("{BOLD}What to send{BOLD:#}\n");
    for &(rank, target, fleet) in &beaten {
        let sums = [
            fleet.plunder,
            fleet.debris,
            Some(fleet.loss),
            fleet.profit,
            fleet.profit_an_hour,
            fleet.flight.map(|it| it.fuel),
        ];
        let cells = [format!("{rank:>2}. {}", label(target)), percent(fleet.win.p)].into_iter();
        let cells = cells.chain(sums.map(|sum| sum.map_or("?".into(), |sum| amount(sum, 0))));
        table.row(cells.chain([fleet.flight.map_or("?".into(), |it| clock(it.seconds))]).take(columns));
        let own = Vec::from_iter(target.assumptions.iter().filter(|it| !common.contains(it)).cloned());
        fleets +=
            &wrapped(&format!("{rank:>2}. "), format!("{}. {}", ships(fleet), own.join(" ")).trim_end());
    }

    let wanted = trimmed(100.0 * ranking.win, 1);
    let verdict = match beaten.first() {
        None => format!("No target can be beaten {wanted}% of the time."),
        Some((.., fleet)) if fleet.profit <= Some(0.0) => "No target pays.".into(),
        Some((_, best, _)) if ranking.goal == Goal::Profit => format!("{} pays most.", label(best)),
        Some((_, best, _)) => format!("{} pays most for the time that it takes.", label(best)),
    };
    let left_out = others.iter().map(|target| {
        let chance = target
            .fleet
            .as_ref()
            .map(|fleet| format!("Your best fleet wins {} of the time.", percent(fleet.win.p)));
        format!(
            "{}: {}",
            label(target),
            Vec::from_iter(chance.into_iter().chain(target.why.clone())).join(" ")
        )
    });
    let fuel = if is_timed {
        "less losses and fuel."
    } else {
        "less losses. No fuel is counted: for that, give your coordinates and drives."
    };
    let method = format!(
        "The profit is plunder and debris, {fuel} Each target is planned with all your ships, and `battle plan` searches longer for one."
    );
    words::spaced([
        format!("{BOLD}{verdict}{BOLD:#}\n") + &if beaten.is_empty() { String::new() } else { table.draw() },
        if beaten.is_empty() { String::new() } else { fleets },
        paragraphs(left_out),
        paragraphs(common.into_iter().chain([method])) + &words::repeat(&format!("--seed {}", ranking.seed)),
    ])
}
