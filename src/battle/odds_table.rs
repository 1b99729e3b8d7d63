//! The odds for people: the verdict first, and all on one screen.

use anstyle::AnsiColor;
use ask::battle::OddsAnswer;
use battle::{Engine, Game, Margin, Odds, OtherReading, SideOdds};
use diagnostic::printable;
use dice::{Rate, Summary};
use input::numbers::grouped;

use super::{
    amount, indented,
    odds_csv::{damage_figures, planet_figures},
};
use crate::output::{BOLD, Table, percent, title};

pub(super) fn draw(answer: &OddsAnswer, others: &[OtherReading]) -> String {
    let odds = &answer.odds;
    let parts = [
        guesses(odds),
        verdict(odds) + &outcomes(odds),
        survivors(odds),
        damage(odds),
        asides(answer) + &readings(others) + &footer(odds),
    ];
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

/// In percent, rounded outwards, so that the interval shown holds the true one.
pub(super) fn interval(rate: Rate) -> String {
    format!("{:.1} to {:.1}", (rate.low * 1000.0).floor() / 10.0, (rate.high * 1000.0).ceil() / 10.0)
}

fn guesses(odds: &Odds) -> String {
    let Some(worst) = &odds.guess else { return String::new() };
    let mut table = Table::new("l");
    table.heading(
        ["Guess", "Win", "95% interval"].into_iter().chain(odds.attacker.value_lost.map(|_| "Value lost")),
    );
    for it in &odds.guesses {
        let (name, win) = (indented(it.guess.as_deref().unwrap_or("")), it.outcomes.attacker);
        table.row(
            [name, percent(win.p), interval(win)]
                .into_iter()
                .chain(it.attacker.value_lost.map(|lost| amount(lost.mean, 0))),
        );
    }
    format!("{}Against the worst, {}:", table.draw(), printable(worst))
}

/// The waves, the margin and the luck.
fn asides(OddsAnswer { odds, margin, luck }: &OddsAnswer) -> String {
    let waves: Vec<_> = odds.waves.iter().map(|won| percent(won.p)).collect();
    let waves =
        (!waves.is_empty()).then(|| format!("Each wave's own chance of a win: {}.\n", waves.join(", ")));
    let margin = margin.map(|Margin { win, factor, is_at_least }| {
        let (win, change) = (percent(win), grouped((100.0 * (factor - 1.0)).floor().abs(), 0));
        match factor {
            0.0 => format!("Even a hundredth of this defence is not beaten {win} of the time.\n"),
            ..1.0 => format!("To be beaten {win} of the time, the defence must be {change}% smaller.\n"),
            _ if is_at_least => {
                format!("A defence {factor} times as large is still beaten {win} of the time.\n")
            }
            _ => format!("The defence could be {change}% larger, and still be beaten {win} of the time.\n"),
        }
    });
    let luck = luck.iter().map(|it| {
        let (word, share) = if it.luckier_than < 0.5 {
            ("unluckier", 1.0 - it.luckier_than)
        } else {
            ("luckier", it.luckier_than)
        };
        let [lost, usual] = [it.lost, it.expected].map(|sum| amount(sum, 0));
        format!(
            "The {} lost {lost} against a usual {usual}: {word} than {} of battles.\n",
            it.side.key(),
            percent(share)
        )
    });
    waves.into_iter().chain(margin).chain(luck).collect()
}

fn outcomes(odds: &Odds) -> String {
    let mut table = Table::new("lrll");
    let rates =
        [("Win", odds.outcomes.attacker), ("Draw", odds.outcomes.draw), ("Loss", odds.outcomes.defender)];
    for (name, rate) in rates {
        let bar = "█".repeat((rate.p * 30.0).round() as usize);
        table.row([format!("  {name}"), percent(rate.p), format!("({})", interval(rate)), bar]);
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

    let spoils = odds.spoils.iter().flat_map(|it| {
        [("Plunder", it.plunder), ("Debris", it.debris), ("Profit, with debris", it.attacker_profit)]
    });
    let spoils = spoils.filter(|(_, sum)| sum.min != 0.0 || sum.max != 0.0);
    part("Spoils", spoils.map(|(name, sum)| row(name, String::new(), sum, sum.p5, sum.p95)).collect(), false);
    let moon = odds.spoils.filter(|it| it.debris.max > 0.0).map(|it| {
        format!(
            "Recyclers: {}, and {} to be safe. Moon chance: {}.\n",
            amount(it.recyclers.median, 0),
            amount(it.recyclers.p95, 0),
            percent(it.moon_chance.mean)
        )
    });

    let lost = [("Attacker", &odds.attacker), ("Defender", &odds.defender)]
        .map(|(name, side)| resources(name, side));
    table.draw() + &lost.concat() + &moon.unwrap_or_default()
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
    let decimals = usize::from(figure.max.max(-figure.min) < 1000.0);
    [
        indented(name),
        start,
        amount(figure.mean, decimals),
        format!("±{}", amount(figure.sd, decimals)),
        amount(bad, 0),
        amount(good, 0),
    ]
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
