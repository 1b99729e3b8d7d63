//! The odds for people: the verdict first, and all on one screen.

use anstyle::AnsiColor;
use battle::{Engine, Game, Odds, OtherReading, SideOdds};
use diagnostic::{numbers::grouped, printable};
use dice::Summary;

use super::odds_csv::{damage_figures, planet_figures};
use crate::output::{BOLD, Table, percent, title};

pub(super) fn draw(odds: &Odds, others: &[OtherReading]) -> String {
    let parts =
        [verdict(odds) + &outcomes(odds), survivors(odds), damage(odds), readings(others) + &footer(odds)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn verdict(odds: &Odds) -> String {
    let (win, draw, loss) = (odds.outcomes.attacker.p, odds.outcomes.draw.p, odds.outcomes.defender.p);
    let (wins, holds) = match odds.planet {
        Some(_) => ("The attacker takes the planet", "The planet holds"),
        None => ("The attacker wins", "The defender wins"),
    };
    let (what, chance, colour) = if win >= draw.max(loss) {
        (wins, win, AnsiColor::Green)
    } else if draw >= loss {
        ("It is a draw", draw, AnsiColor::Yellow)
    } else {
        (holds, loss, AnsiColor::Red)
    };
    let style = BOLD.fg_color(Some(colour.into()));
    let Summary { mean, p5, p95, .. } = odds.rounds;
    let noun = if odds.rules == Game::Ferion { "cycle" } else { "round" };
    let rounds = match (p5, p95) {
        (1.0, 1.0) => format!("1 {noun}"),
        _ if p5 == p95 => format!("{} {noun}s", grouped(p5, 0)),
        _ => format!("{} {noun}s ({} to {})", grouped(mean, 1), grouped(p5, 0), grouped(p95, 0)),
    };
    format!("{style}{what} {} of the time{style:#}, in {rounds}.\n", percent(chance))
}

fn outcomes(odds: &Odds) -> String {
    let mut table = Table::new("lrll");
    let rates =
        [("Win", odds.outcomes.attacker), ("Draw", odds.outcomes.draw), ("Loss", odds.outcomes.defender)];
    for (name, rate) in rates {
        // Rounded outwards, so that the interval shown holds the true one.
        let (low, high) = ((rate.low * 1000.0).floor() / 10.0, (rate.high * 1000.0).ceil() / 10.0);
        let bar = "█".repeat((rate.p * 30.0).round() as usize);
        table.row([format!("  {name}"), percent(rate.p), format!("({low:.1} to {high:.1})"), bar]);
    }
    table.draw()
}

fn survivors(odds: &Odds) -> String {
    let mut table = Table::new("l");
    let mut part = |name: &str, rows: Vec<[String; 6]>, is_first: bool| {
        if is_first {
            table.heading([name, "Start", "Left", "Spread", "Bad case", "Good case"]);
        } else if !rows.is_empty() {
            table.heading([name]);
        }
        rows.into_iter().for_each(|row| table.row(row));
    };
    part("Attacker", side_rows(&odds.attacker), true);
    part("Defender", side_rows(&odds.defender), false);
    let figures = odds.planet.iter().flat_map(planet_figures);

    part(
        "Planet",
        figures.map(|(key, left)| row(&title(key), String::new(), left, left.p5, left.p95)).collect(),
        false,
    );

    let lost = [("Attacker", &odds.attacker), ("Defender", &odds.defender)]
        .map(|(name, side)| resources(name, side));
    table.draw() + &lost.concat()
}

fn side_rows(side: &SideOdds) -> Vec<[String; 6]> {
    let groups = side.units.iter().map(|group| {
        let left = group.survivors;
        row(&group.name, grouped(group.count as f64, 0), left, left.p5, left.p95)
    });
    let is_partial = side.units.iter().any(|group| group.cost.is_none());
    let label = if is_partial { "Value lost, where priced" } else { "Value lost" };
    groups.chain(side.value_lost.map(|lost| row(label, String::new(), lost, lost.p95, lost.p5))).collect()
}

fn row(name: &str, start: String, figure: Summary, bad: f64, good: f64) -> [String; 6] {
    let decimals = usize::from(figure.max < 1000.0);
    let name = match name.char_indices().nth(32) {
        Some((end, _)) => format!("  {}…", &name[..end]),
        None => format!("  {name}"),
    };
    [
        name,
        start,
        amount(figure.mean, decimals),
        format!("±{}", amount(figure.sd, decimals)),
        amount(bad, 0),
        amount(good, 0),
    ]
}

/// In full below a thousand million, and from there to four digits, so that the columns fit.
fn amount(number: f64, decimals: usize) -> String {
    let scales = [(1e15, " quadr."), (1e12, " tn"), (1e9, " bn")];
    match scales.into_iter().find(|&(scale, _)| number >= scale) {
        Some((scale, name)) => {
            grouped(number / scale, 3usize.saturating_sub(((number / scale) as u64).ilog10() as usize)) + name
        }
        None => grouped(number, decimals),
    }
}

fn resources(name: &str, side: &SideOdds) -> String {
    let lost = side.resources_lost.iter().filter(|&&(_, lost)| lost >= 0.5);
    let parts: Vec<_> =
        lost.map(|(resource, lost)| format!("{} {}", amount(*lost, 0), printable(resource))).collect();
    if parts.is_empty() { String::new() } else { format!("{name} loses {}.\n", parts.join(", ")) }
}

fn damage(odds: &Odds) -> String {
    let mut table = Table::new("l");
    for (name, side) in [("Attacker", &odds.attacker), ("Defender", &odds.defender)] {
        let Some(split) = &side.damage else { return String::new() };
        if name == "Attacker" {
            table.heading(["Damage", "Fired", "Critical", "Dodged", "Aegis", "Shield", "Hull", "Overkill"]);
        }
        let [_, _, fates @ ..] = damage_figures(split);
        let total = (split.raw + split.critical).max(f64::MIN_POSITIVE);
        let fired = [format!("  {name}"), amount(split.raw, 0), format!("+{}", amount(split.critical, 0))];
        table.row(fired.into_iter().chain(fates.map(|(_, part)| percent(part / total))));
    }
    table.draw()
}

fn readings(others: &[OtherReading]) -> String {
    if others.is_empty() {
        return String::new();
    }
    let style = AnsiColor::Yellow.on_default();
    let lines = others.iter().map(|other| format!("  {:.0}% with {}\n", other.win.p * 100.0, other.switch));
    format!(
        "{style}The game's rules leave things open that matter here.{style:#} The attacker would win\n{}",
        lines.collect::<String>()
    )
}

fn footer(odds: &Odds) -> String {
    let engine = if odds.engine == Engine::Plain { " --engine plain" } else { "" };
    format!(
        "95% intervals; bad and good are 1 in 20. Repeat: --runs {} --seed {}{engine}\n",
        odds.runs, odds.seed
    )
}
