//! A report, round by round.

use battle::{
    Game, Side,
    report::{Report, Wave},
};
use diagnostic::printable;
use input::numbers::grouped;

use super::{amount, indented, odds_csv::damage_figures};
use crate::{
    failure::Result,
    output::{self, BOLD, Format, Table, title},
};

/// A long siege is shown by about so many of its cycles.
const MOST_ROWS: usize = 16;

pub(super) fn print(report: &Report, format: Format) -> Result {
    match format {
        Format::Table => output::print(&draw(report)),
        Format::Json => output::print_json(&report.summary()),
        Format::Csv => output::print_records(&report.rows()),
    }
}

pub(super) fn heading(report: &Report) -> String {
    let (place, day) = (
        report.place.iter().map(|place| format!(" at {place}")),
        report.day.map(|day| format!(", day {day}")),
    );
    let players = format!("{} against {}", report.players.attacker, report.players.defender);
    printable(&[players].into_iter().chain(place).chain(day).collect::<String>()).into()
}

pub(super) fn round_name(report: &Report) -> &'static str {
    if report.rules == Game::Ferion { "cycle" } else { "round" }
}

fn rounds(report: &Report, wave: &Wave) -> String {
    let (mut table, when) = (Table::new("rl"), title(round_name(report)));
    let parts = match report.rules {
        Game::Aleryos => &["Dodged", "Aegis", "Shield", "Hull", "Overkill"][..],
        Game::Ferion => &["Damage"],
        _ => &["Shield", "Hull"],
    };
    let planet = wave
        .planet
        .iter()
        .flat_map(|planet| ["Energy", if planet.has_troops { "Troops" } else { "Population" }]);
    table.heading(
        [when.as_str(), "Side", "Shots"]
            .into_iter()
            .chain(parts.iter().copied())
            .chain(["Units left"])
            .chain(planet),
    );
    let mut first = 1;
    for run in wave.rounds.chunks(wave.rounds.len().div_ceil(MOST_ROWS).max(1)) {
        let last = &run[run.len() - 1];
        for side in Side::BOTH {
            let sum = |of: fn(&battle::report::Fire) -> f64| {
                run.iter().map(|round| of(&round.fire[side])).sum::<f64>()
            };
            let damage = match (last.fire[side].split, report.rules) {
                (Some(split), _) => damage_figures(&split)[2..].iter().map(|&(_, part)| part).collect(),
                (_, Game::Ferion) => vec![sum(|fire| fire.shield + fire.hull)],
                _ => vec![sum(|fire| fire.shield), sum(|fire| fire.hull)],
            };
            let planet = last.planet.zip(wave.planet).filter(|_| side == Side::Defender);
            let planet = planet.into_iter().flat_map(|(now, planet)| {
                [now.energy, if planet.has_troops { now.troops } else { now.population }]
            });
            let left = [last.survivors[side].iter().map(|&left| left as f64).sum()]
                .into_iter()
                .chain(planet.map(|figure| figure as f64));
            let when = match side {
                Side::Defender => String::new(),
                _ if first >= last.round => last.round.to_string(),
                _ => format!("{first}-{}", last.round),
            };
            let figures = [sum(|fire| fire.shots as f64)]
                .into_iter()
                .chain(damage)
                .chain(left)
                .map(|figure| amount(figure, 0));
            table.row([when, report.players[side].clone()].into_iter().chain(figures));
        }
        first = last.round.saturating_add(1);
    }
    let docked = if wave.groups.defender.iter().any(|squad| squad.is_docked) {
        "Dock protection keeps the defender's ships out.\n"
    } else {
        ""
    };
    format!("{docked}{}", if wave.rounds.is_empty() { "No shot is fired.\n".into() } else { table.draw() })
}

fn ending(report: &Report) -> String {
    let mut table = Table::new("l");
    let mut part = |name: &str, rows: Vec<(&str, u64, u64)>| {
        table.heading([name, "Start", "Left", "Lost"].into_iter().take(if rows.is_empty() { 0 } else { 4 }));
        for (name, start, left) in rows {
            table.row(
                [indented(name)]
                    .into_iter()
                    .chain([start, left, start.saturating_sub(left)].map(|count| grouped(count as f64, 0))),
            );
        }
    };
    for side in Side::BOTH {
        part(
            &report.players[side],
            report.fleets()[side]
                .iter()
                .map(|group| (group.name.as_str(), group.count, group.survivors))
                .collect(),
        );
    }
    if let Some((before, after)) = report.waves[0].planet.map(|planet| planet.before).zip(report.planet) {
        let figures = |it: battle::PlanetState| {
            [it.energy, it.troops, it.population, it.buildings, it.defence_buildings]
        };
        let names = ["Energy", "Troops", "Population", "Buildings", "Defence buildings"].into_iter();
        part(
            "Planet",
            names
                .zip(figures(before))
                .zip(figures(after))
                .map(|((name, start), left)| (name, start, left))
                .collect(),
        );
    }
    let spoils = report.spoils.map_or(String::new(), |spoils| {
        let list = |[metal, crystal, deuterium]: [f64; 3]| format!("{} metal, {} crystal, {} deuterium", amount(metal, 0), amount(crystal, 0), amount(deuterium, 0));
        let rebuilt: f64 = report.waves.iter().flat_map(|wave| &wave.groups.defender).map(|squad| squad.rebuilt as f64).sum();
        let [recyclers, rebuilt, moon, profit] = [spoils.recyclers(), rebuilt, 100.0 * spoils.moon_chance, spoils.profit(Side::Attacker)[0]].map(|it| amount(it, 0));
        format!(
            "\nPlunder: {}.\nDebris: {}, for {recyclers} recyclers.\nDefences rebuilt: {rebuilt}. Moon chance: {moon}%. The attacker's profit: {profit}.\n",
            list(spoils.plunder),
            list(spoils.debris)
        )
    });
    table.draw() + &spoils
}

fn draw(report: &Report) -> String {
    let wave = |(number, wave): (u32, &Wave)| match report.waves.len() {
        1 => rounds(report, wave) + "\n",
        _ => {
            format!("Wave {number}: {}.\n{}\n", printable(&report.verdict(wave.winner)), rounds(report, wave))
        }
    };
    let length = format!(
        "{} {}{}",
        grouped(report.rounds as f64, 0),
        round_name(report),
        if report.rounds == 1 { "" } else { "s" }
    );

    format!(
        "{BOLD}{}{BOLD:#}, in {length}. {}.\n\n{}{}Repeat: --seed {} --trial {}\n",
        printable(&report.verdict(report.winner)),
        heading(report),
        (1..).zip(&report.waves).map(wave).collect::<String>(),
        ending(report),
        printable(&report.seed),
        report.trial
    )
}
