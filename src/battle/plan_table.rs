//! A plan for people, and as CSV.

use battle::{
    Side,
    questions::plan::{Fleet, Goal, Plan},
};
use input::numbers::{counted, grouped, trimmed};

use super::words::{self, amount, indented, paragraphs, range};
use crate::output::{BOLD, Table, percent, title};

/// What the planned side is called, and what it does when it succeeds.
fn noun_and_verb(plan: &Plan) -> [&'static str; 2] {
    if plan.request.side == Side::Attacker { ["fleet", "wins"] } else { ["defence", "holds"] }
}

fn verdict(plan: &Plan) -> String {
    let [noun, verb] = noun_and_verb(plan);
    let wanted = trimmed(100.0 * plan.request.win, 1);
    let chance = percent(plan.fleet.win.p);
    let best = match (plan.request.budget, plan.request.goal) {
        (Some(budget), _) => {
            return format!("The best {noun} for {} {verb} {chance} of the time.", amount(budget, 0));
        }
        _ if !plan.is_enough => {
            return format!(
                "No {noun} {verb} {wanted}% of the time. The best one {verb} {chance} of the time."
            );
        }
        (_, Goal::Cost) if plan.is_priced => format!("cheapest {noun} that"),
        (_, Goal::Cost) => format!("smallest {noun} that"),
        (_, Goal::Loss) => format!("{noun} that loses least, and"),
        (_, Goal::Profit) => format!("{noun} that gains most, and"),
        (_, Goal::ProfitAnHour) => format!("{noun} that gains most an hour, and"),
    };
    format!("This is the {best} {verb} at least {wanted}% of the time.")
}

fn fleets(plan: &Plan) -> String {
    let ties = plan.near_ties.iter().map(|fleet| ("Near tie", fleet));
    let usual = plan.usual_fleet.iter().map(|usual| ("Usual reading", &usual.fleet));
    let (headings, fleets): (Vec<_>, Vec<_>) =
        [("Best", &plan.fleet)].into_iter().chain(ties).chain(usual).unzip();
    let mut table = Table::new("l");
    table.heading([""].into_iter().chain(headings));
    let mut row = |name: &str, cell: &dyn Fn(&Fleet) -> String| {
        table.row([name.into()].into_iter().chain(fleets.iter().map(|fleet| cell(fleet))));
    };
    for (index, group) in plan.fleet.units.iter().enumerate() {
        if fleets.iter().any(|fleet| fleet.units[index].count > 0) {
            row(&indented(&group.name), &|fleet| grouped(fleet.units[index].count as f64, 0));
        }
    }
    row(if plan.is_priced { "Cost" } else { "Units" }, &|fleet| amount(fleet.cost, 0));
    row(&title(noun_and_verb(plan)[1]), &|fleet| percent(fleet.win.p));
    row("  Range", &|fleet| range(fleet.win));
    row(if plan.is_priced { "Value lost" } else { "Units lost" }, &|fleet| {
        amount(fleet.loss, usize::from(!plan.is_priced))
    });
    if plan.fleet.plunder > Some(0.0) {
        row("Plunder", &|fleet| amount(fleet.plunder.unwrap_or(0.0), 0));
    }
    if plan.fleet.flight.is_some() {
        row("Flight", &|fleet| super::spoils_table::clock(fleet.flight.unwrap_or_default().seconds));
        row("Fuel", &|fleet| amount(fleet.flight.unwrap_or_default().fuel, 0));
    }
    if plan.fleet.profit.is_some() {
        row("Profit, with debris", &|fleet| amount(fleet.profit.unwrap_or(0.0), 0));
    }
    if plan.fleet.profit_an_hour.is_some() {
        row("  An hour", &|fleet| amount(fleet.profit_an_hour.unwrap_or(0.0), 0));
    }
    table.draw()
}

fn each_alone(plan: &Plan) -> String {
    let mut table = Table::new("l");
    table.heading(["Each design alone", "Count", &title(noun_and_verb(plan)[1]), "Value lost", "Destroyed"]);
    for fleet in &plan.alone {
        let group = fleet.units.iter().max_by_key(|group| group.count).unwrap_or(&fleet.units[0]);
        let count = grouped(group.count as f64, 0);
        table.row([
            indented(&group.name),
            count,
            percent(fleet.win.p),
            amount(fleet.loss, 0),
            amount(fleet.enemy_loss, 0),
        ]);
    }
    if plan.alone.is_empty() { String::new() } else { table.draw() }
}

fn readings(plan: &Plan) -> String {
    let [noun, verb] = noun_and_verb(plan);
    let usual = plan.usual_win.map(|win| format!("{} of the time under the usual reading", percent(win.p)));
    let others =
        plan.readings.iter().map(|it| format!("{} of the time with {}", percent(it.win.p), it.label()));
    let cheaper = plan.usual_fleet.iter().map(|usual| {
        format!(
            "The last column is the best {noun} under the usual reading alone. With {} it {verb} only {} of the time.",
            usual.worst.label(),
            percent(usual.worst.win.p)
        )
    });
    let lead = format!("The figures for the best {noun} are under the worst reading. It {verb}");
    paragraphs(cheaper) + &words::open_rules(&lead, usual.into_iter().chain(others))
}

pub(super) fn draw(plan: &Plan) -> String {
    let [noun, _] = noun_and_verb(plan);
    let tried = counted(plan.fleets_tried, noun);
    let method =
        format!("It is the best of {tried}, checked in {} new battles.", grouped(plan.fleet.runs as f64, 0));
    words::spaced([
        format!("{BOLD}{}{BOLD:#}\n", verdict(plan)) + &paragraphs(&plan.why) + &fleets(plan),
        each_alone(plan),
        paragraphs(&plan.assumptions) + &readings(plan),
        paragraphs([format!("{method} {}", words::RANGES)])
            + &words::repeat(&format!("--seed {}", plan.seed)),
    ])
}

/// A row for each fleet, and for the best under each reading that moves its chance.
pub(super) fn rows(plan: &Plan) -> Vec<Vec<String>> {
    let figures = ["fleet", "cost", "win", "low", "high", "loss", "enemy_loss", "profit"];
    let groups = plan.fleet.units.iter().map(|group| group.name.as_str());
    let mut rows = vec![
        figures
            .into_iter()
            .chain(groups)
            .chain(["reading", "why", "plunder", "fuel", "flight_seconds", "profit_an_hour"])
            .map(String::from)
            .collect(),
    ];
    let mut add = |part: &str, fleet: &Fleet, other: Option<(String, dice::Rate)>| {
        let losses = [Some(fleet.loss), Some(fleet.enemy_loss), fleet.profit]
            .map(|sum| sum.filter(|_| other.is_none()));
        let (reading, win) = other.unwrap_or((String::new(), fleet.win));
        let figures = [fleet.cost, win.p, win.low, win.high].map(Some).into_iter().chain(losses);
        let mut row = vec![part.to_owned()];
        row.extend(figures.map(|figure| figure.map_or(String::new(), |figure| figure.to_string())));
        row.extend(fleet.units.iter().map(|group| group.count.to_string()));
        row.extend([reading, plan.why.clone().filter(|_| part == "best").unwrap_or_default()]);
        let raid = [
            fleet.plunder,
            fleet.flight.map(|it| it.fuel),
            fleet.flight.map(|it| it.seconds as f64),
            fleet.profit_an_hour,
        ];
        row.extend(raid.map(|figure| {
            figure.filter(|_| losses[0].is_some()).map_or(String::new(), |figure| figure.to_string())
        }));
        rows.push(row);
    };
    add("best", &plan.fleet, None);
    plan.near_ties.iter().for_each(|fleet| add("near_tie", fleet, None));
    plan.alone.iter().for_each(|fleet| add("alone", fleet, None));
    let readings = plan.readings.iter().map(|it| (it.label(), it.win));
    for reading in plan.usual_win.map(|win| ("usual".into(), win)).into_iter().chain(readings) {
        add("reading", &plan.fleet, Some(reading));
    }
    if let Some(usual) = &plan.usual_fleet {
        add("usual", &usual.fleet, None);
        add("usual_at_worst", &usual.fleet, Some((usual.worst.label(), usual.worst.win)));
    }
    rows
}
