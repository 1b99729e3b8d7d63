//! The odds for people: the verdict first, and all on one screen.

use anstyle::AnsiColor;
use ask::battle::OddsResult;
use battle::{
    Engine, Side,
    questions::{Luck, Margin, Odds, SideOdds},
};
use diagnostic::{printable, quoted};
use dice::Summary;
use input::numbers::{counted, grouped};

use super::{
    spoils_table, unknowns_table,
    words::{self, amount, indented, paragraphs, range},
};
use crate::output::{BOLD, Table, percent, title};

/// The length of the bar for a chance of 100%.
const FULL_BAR: f64 = 30.0;

pub(super) fn draw(answer: &OddsResult) -> String {
    let odds = &answer.odds;
    let asides = waves(odds)
        .into_iter()
        .chain(answer.margin.iter().flat_map(margin))
        .chain(answer.luck.iter().map(luck));
    words::spaced([
        guesses(odds),
        verdict(odds) + &paragraphs(&odds.why) + &outcomes(odds),
        odds.unknowns.as_ref().map_or(String::new(), unknowns_table::draw),
        survivors(odds),
        spoils_table::allies(&odds.fleets),
        damage(odds),
        paragraphs(asides.chain(odds.assumptions.clone())),
        words::readings("The attacker would win", &odds.readings),
        footer(odds),
    ])
}

fn verdict(odds: &Odds) -> String {
    let [win, draw, loss] =
        [odds.outcomes.attacker, odds.outcomes.draw, odds.outcomes.defender].map(|it| it.p);
    let [wins, holds] = match odds.planet {
        Some(_) => ["The attacker takes the planet", "The planet holds"],
        None => ["The attacker wins", "The defender wins"],
    };
    let (what, chance, colour) = if win >= draw.max(loss) {
        (wins, win, AnsiColor::Green)
    } else if draw >= loss {
        ("It is a draw", draw, AnsiColor::Yellow)
    } else {
        (holds, loss, AnsiColor::Red)
    };
    let style = BOLD.fg_color(Some(colour.into()));
    let Summary { p5, p95, .. } = odds.rounds;
    let shortest = if p5 == p95 { String::new() } else { format!("{} to ", grouped(p5, 0)) };
    let rounds = counted(p95.round() as u64, odds.rules.round_name());
    format!("{style}{what} {} of the time{style:#}, in {shortest}{rounds}.\n", percent(chance))
}

fn guesses(odds: &Odds) -> String {
    let Some(worst) = &odds.guess else { return String::new() };
    let mut table = Table::new("l");
    table
        .heading(["Guess", "Win", "Range"].into_iter().chain(odds.attacker.value_lost.map(|_| "Value lost")));
    for it in &odds.guesses {
        let win = it.outcomes.attacker;
        let cells = [indented(it.guess.as_deref().unwrap_or("")), percent(win.p), range(win)];
        table.row(cells.into_iter().chain(it.attacker.value_lost.map(|lost| amount(lost.mean, 0))));
    }
    for name in &odds.guesses_not_reached {
        table.row([indented(name), "?".into(), "not fought".into()]);
    }
    let so_far = if odds.guesses_not_reached.is_empty() { "" } else { " so far" };
    table.draw()
        + &paragraphs([format!("The figures below are for the worst guess{so_far}, {}.", quoted(worst))])
}

fn waves(odds: &Odds) -> Option<String> {
    let waves = Vec::from_iter(
        (1..).zip(&odds.waves).map(|(number, won): (u32, _)| format!("{} for wave {number}", percent(won.p))),
    );
    (!waves.is_empty())
        .then(|| format!("The chance that a wave wins its own battle is {}.", waves.join(", ")))
}

fn margin(margin: &Margin) -> Vec<String> {
    let win = percent(margin.win);
    let change = |factor: f64| {
        let size = grouped((100.0 * (factor - 1.0)).floor().abs(), 0);
        format!("{size}% {}", if factor < 1.0 { "smaller" } else { "larger" })
    };
    let factor = margin.factor;
    let verdict = match factor {
        0.0 => format!("Even a hundredth of this defence is not beaten {win} of the time."),
        ..1.0 => format!("To be beaten {win} of the time, the defence must be {}.", change(factor)),
        _ if margin.is_at_least => {
            format!("A defence {factor} times as large is still beaten {win} of the time.")
        }
        _ => format!("The defence could be {}, and still be beaten {win} of the time.", change(factor)),
    };
    let usual = margin.usual_factor.zip(margin.reading.as_ref()).map(|(usual, reading)| {
        let reading = reading.replace('\n', " and ");
        format!("That allows for {reading}. Under the usual reading of the rules it is {}.", change(usual))
    });
    [verdict].into_iter().chain(usual).collect()
}

pub(super) fn luck(luck: &Luck) -> String {
    let (word, share) = match luck.luckier_than {
        ..0.5 => ("unluckier", 1.0 - luck.luckier_than),
        _ => ("luckier", luck.luckier_than),
    };
    let [lost, usual] = [luck.lost, luck.expected].map(|sum| amount(sum, 0));
    let side = luck.side.key();
    format!(
        "The {side} lost {lost}, and loses {usual} on average. That is {word} than {} of battles.",
        percent(share)
    )
}

fn outcomes(odds: &Odds) -> String {
    let mut table = Table::new("lrll");
    let rates =
        [("Win", odds.outcomes.attacker), ("Draw", odds.outcomes.draw), ("Loss", odds.outcomes.defender)];
    for (name, rate) in rates {
        let bar = "█".repeat((rate.p * FULL_BAR).round() as usize);
        table.row([format!("  {name}"), percent(rate.p), format!("({})", range(rate)), bar]);
    }
    table.draw()
}

fn survivors(odds: &Odds) -> String {
    let more_is_better =
        |name: &str, figure: Summary| row(name, String::new(), figure, [figure.p5, figure.p95]);
    let planet = odds.planet.iter().flat_map(|planet| planet.figures());
    let spoils = odds.spoils.iter().flat_map(|it| {
        [("Plunder", it.plunder), ("Debris", it.debris), ("Profit, with debris", it.attacker_profit)]
    });
    let spoils = spoils.filter(|(_, sum)| sum.min != 0.0 || sum.max != 0.0);
    let others = [
        ("Defender", side_rows(&odds.defender)),
        ("Planet", planet.map(|(key, left)| more_is_better(&title(key), left)).collect()),
        ("Spoils", spoils.map(|(name, sum)| more_is_better(name, sum)).collect()),
    ];

    let mut table = Table::new("l");
    table.heading(["Attacker", "Start", "At the end", "Spread", "Bad case", "Good case"]);
    side_rows(&odds.attacker).into_iter().for_each(|row| table.row(row));
    for (heading, rows) in others.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        table.heading([heading]);
        rows.into_iter().for_each(|row| table.row(row));
    }
    let losses = Side::BOTH.into_iter().filter_map(|side| resources(side, odds.side(side)));
    table.draw() + &paragraphs(losses.chain(odds.spoils.iter().flat_map(spoils_table::sentences)))
}

fn side_rows(side: &SideOdds) -> Vec<[String; 6]> {
    let groups = side.units.iter().map(|group| {
        let left = group.survivors;
        row(&group.name, grouped(group.count as f64, 0), left, [left.p5, left.p95])
    });
    let is_partial = side.units.iter().any(|group| group.cost.is_none());
    let label = if is_partial { "Value lost, where priced" } else { "Value lost" };
    groups.chain(side.value_lost.map(|lost| row(label, String::new(), lost, [lost.p95, lost.p5]))).collect()
}

fn row(name: &str, start: String, figure: Summary, [bad, good]: [f64; 2]) -> [String; 6] {
    let decimals = usize::from(figure.max.max(-figure.min) < 1000.0);
    let spread = format!("±{}", amount(figure.sd, decimals));
    [indented(name), start, amount(figure.mean, decimals), spread, amount(bad, 0), amount(good, 0)]
}

fn resources(side: Side, odds: &SideOdds) -> Option<String> {
    let lost = odds.resources_lost.iter().filter(|&&(_, lost)| lost >= 0.5);
    let parts =
        Vec::from_iter(lost.map(|(resource, lost)| format!("{} {}", amount(*lost, 0), printable(resource))));
    (!parts.is_empty()).then(|| format!("On average the {} loses {}.", side.key(), parts.join(", ")))
}

fn damage(odds: &Odds) -> String {
    let mut table = Table::new("l");
    table.heading(["Damage", "Fired", "Critical", "Dodged", "Aegis", "Shield", "Hull", "Overkill"]);
    for side in Side::BOTH {
        let Some(split) = &odds.side(side).damage else { return String::new() };
        let [_, _, fates @ ..] = split.parts();
        let total = (split.raw + split.critical).max(f64::MIN_POSITIVE);
        let fired =
            [indented(&title(side.key())), amount(split.raw, 0), format!("+{}", amount(split.critical, 0))];
        table.row(fired.into_iter().chain(fates.map(|(_, part)| percent(part / total))));
    }
    table.draw()
}

fn footer(odds: &Odds) -> String {
    let engine = if odds.engine == Engine::Plain { " --engine plain" } else { "" };
    paragraphs([format!("{} {}", words::RANGES, words::CASES)])
        + &words::repeat(&format!("--runs {} --seed {}{engine}", odds.runs, odds.seed))
}
