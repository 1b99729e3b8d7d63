//! What to build, for people and as CSV.

use battle::{
    Side,
    questions::design::{Build, Design, Group},
};
use diagnostic::printable;
use input::numbers::{counted, grouped, trimmed};

use super::words::{self, amount, paragraphs, range};
use crate::output::{BOLD, Table, percent, wrapped};

/// The rows of what more would be worth.
const MOST_WORTH: usize = 6;

fn verb(design: &Design) -> &'static str {
    if design.side == Side::Attacker { "wins" } else { "holds" }
}

fn verdict(design: &Design, is_counter: bool) -> String {
    let verb = if is_counter { "destroys yours" } else { verb(design) };
    let share = |share: f64| trimmed(100.0 * share, 1);
    let intact = design
        .wanted_intact
        .map_or(String::new(), |left| format!(", and leaves {}% of the planet", share(left)));
    match (design.budget, design.wanted) {
        (Some(budget), _) if design.is_enough => {
            format!("This is the strongest fleet for {}{intact}.", amount(budget, 0))
        }
        (Some(budget), _) => {
            format!("No fleet was found that costs {}{intact}. This one comes nearest.", amount(budget, 0))
        }
        (_, wanted) => {
            let aim = format!("that {verb} at least {}% of the time{intact}", share(wanted.unwrap_or(0.0)));
            if design.is_enough {
                format!("This is the cheapest fleet {aim}.")
            } else {
                format!("No fleet was found {aim}. This one comes nearest.")
            }
        }
    }
}

fn parts(group: &Group) -> String {
    let part = |(name, &count): (&String, &u64)| match group.chassis {
        Some(_) => format!("{count} x {name}"),
        None => format!("{name} {}", grouped(count as f64, 0)),
    };
    let parts = Vec::from_iter(group.parts.iter().map(part)).join(", ");
    match &group.chassis {
        Some(chassis) if parts.is_empty() => format!("an empty {chassis}"),
        Some(chassis) => format!("{chassis} with {parts}"),
        None => parts,
    }
}

fn build(design: &Design, lead: &str, build: &Build) -> String {
    let resources =
        Vec::from_iter(build.resources.iter().map(|(name, &sum)| format!("{} {name}", amount(sum, 0))));
    let resources = if resources.is_empty() { String::new() } else { format!(" ({})", resources.join(", ")) };
    let intact = build
        .intact
        .filter(|_| build.win.p > 0.0)
        .map_or(String::new(), |left| format!(", and leaves {:.0}% of the planet", 100.0 * left));
    let summary = format!(
        "{lead} costs {}{resources}. It {} {} of the time ({}){intact}.",
        amount(build.cost, 0),
        verb(design),
        percent(build.win.p),
        range(build.win)
    );
    let line = |group: &Group| {
        wrapped(
            "  ",
            &format!(
                "{} x {}, at {} each: {}",
                grouped(group.count as f64, 0),
                group.name,
                trimmed(group.cost, 1),
                parts(group)
            ),
        )
    };
    wrapped("", &summary) + &String::from_iter(build.units.iter().map(line)) + &wrapped("  ", &build.why)
}

fn worth(design: &Design) -> String {
    if design.worth.iter().all(|it| it.gain < 0.002) {
        return String::new();
    }
    // A round sum of about what the steps cost, so that the figures are neither tiny nor huge.
    let unit = 10_u64.pow((design.best.cost as u64 / 50).max(1).ilog10()) as f64;
    let mut table = Table::new("l");
    table.heading([
        "A little more".into(),
        "Costs".into(),
        "Adds".into(),
        format!("For each {}", amount(unit, 0)),
    ]);
    for it in design.worth.iter().take(MOST_WORTH) {
        let what = if it.part == "count" {
            format!("{} more {}", it.more, it.group)
        } else {
            format!("{}: {} +{}", it.group, it.part, it.more)
        };
        let points = |gain: f64| format!("{:+.2}", 100.0 * gain);
        table.row([
            format!("  {}{}", printable(&what), if it.fits { "" } else { " *" }),
            amount(it.cost, 0),
            points(it.gain),
            points(it.gain_per_cost * unit),
        ]);
    }
    let has_misfit = design.worth.iter().take(MOST_WORTH).any(|it| !it.fits);
    let misfit = if has_misfit {
        " * That is past the shipyard's limits, so something else must make room."
    } else {
        ""
    };
    table.draw() + &paragraphs([format!("These are percentage points of the best fleet's chance.{misfit}")])
}

pub(super) fn draw(design: &Design, is_counter: bool) -> String {
    let best = format!("{BOLD}{}{BOLD:#}", wrapped("", &verdict(design, is_counter)))
        + &build(design, "It", &design.best);
    let alternatives = design.alternatives.iter().map(|other| build(design, "Another kind", other));
    let usual = design
        .usual_fleet
        .iter()
        .map(|usual| build(design, "Under the usual reading of the rules alone, the best", usual));
    let lead = format!("The figures for the best fleet are under the worst reading. It {}", verb(design));
    let working = format!(
        "It is the best of {}, checked in {}.",
        counted(design.fleets_tried, "fleet"),
        counted(design.best.runs, "new battle")
    );
    let end = [
        worth(design),
        paragraphs(&design.assumptions),
        words::readings(&lead, &design.readings),
        paragraphs([format!("{working} {}", words::RANGES)])
            + &words::repeat(&format!("--seed {}", design.seed)),
    ];
    words::spaced([best].into_iter().chain(alternatives).chain(usual).chain(end))
}

/// A row for each design of each fleet.
pub(super) fn rows(design: &Design) -> Vec<Vec<String>> {
    let others = (2..).zip(&design.alternatives).map(|(rank, it): (u32, _)| (rank.to_string(), it));
    let fleets = Vec::from_iter(
        [("1".into(), &design.best)]
            .into_iter()
            .chain(others)
            .chain(design.usual_fleet.iter().map(|it| ("usual".into(), it))),
    );
    let mut keys: Vec<&String> = Vec::new();
    for key in fleets.iter().flat_map(|(_, fleet)| &fleet.units).flat_map(|group| group.parts.keys()) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    let header = "fleet fleet_cost win low high name count cost chassis".split(' ').map(String::from);
    let mut rows = vec![header.chain(keys.iter().copied().cloned()).collect()];
    for (rank, fleet) in &fleets {
        for group in &fleet.units {
            let of_fleet =
                [fleet.cost, fleet.win.p, fleet.win.low, fleet.win.high].map(|figure| figure.to_string());
            let own = [
                group.name.clone(),
                group.count.to_string(),
                group.cost.to_string(),
                group.chassis.clone().unwrap_or_default(),
            ];
            let parts = keys.iter().map(|&key| group.parts.get(key).unwrap_or(&0).to_string());
            rows.push([rank.clone()].into_iter().chain(of_fleet).chain(own).chain(parts).collect());
        }
    }
    rows
}
