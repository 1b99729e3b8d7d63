//! A report, round by round.

use ask::{Answer, battle::Reported};
use battle::{
    PlanetState, Side, Spoils,
    report::{Fire, Report, Round, Wave},
};
use diagnostic::printable;
use input::numbers::{counted, grouped};

use super::words::{self, amount, indented, paragraphs};
use crate::{
    failure::Result,
    output::{self, BOLD, Format, Table, percent, title},
};

/// A long siege is shown by about so many of its cycles.
const MOST_ROWS: usize = 16;

const GAMES_FIGURES: &str = "Shots, strength and absorbed are counted as in the game's own report. Absorbed is what the \
                             enemy's shields stopped of that side's fire, and Hull is the damage that it did.";

pub(super) fn print(answer: &Answer<Reported>, format: Format) -> Result {
    match format {
        Format::Table => output::print(&draw(&answer.figures.report)),
        Format::Json => output::print_json(answer),
        Format::Csv => output::print_csv(rows(&answer.figures.report)),
    }
}

/// What is left of each group after each round. Then come the remarks, under `side` and `name`.
fn rows(report: &Report) -> Vec<Vec<String>> {
    let mut rows = vec![["wave", "round", "side", "name", "left", "win"].map(String::from).to_vec()];
    for (number, wave) in (1_u32..).zip(&report.waves) {
        let mut add = |round: u64, side: Side, left: &[u64]| {
            for (group, left) in report.fleets()[side].iter().zip(left) {
                let [number, round, left] = [number.into(), round, *left].map(|figure| figure.to_string());
                rows.push(vec![number, round, side.key().into(), group.name.clone(), left, String::new()]);
            }
        };
        for side in Side::BOTH {
            add(0, side, &Vec::from_iter(wave.groups[side].iter().map(|squad| squad.count)));
        }
        for round in &wave.rounds {
            Side::BOTH.into_iter().for_each(|side| add(round.round, side, &round.survivors[side]));
        }
    }
    let remark = |kind: &str, text: &str, win: &str| ["", "", kind, text, "", win].map(String::from).to_vec();
    rows.extend(
        report.readings.iter().flatten().map(|it| remark("reading", &it.label(), &it.win.p.to_string())),
    );
    rows.extend(report.why.iter().map(|why| remark("why", why, "")));
    rows
}

pub(super) fn heading(report: &Report) -> String {
    let mut heading = format!("{} against {}", report.players.attacker, report.players.defender);
    heading.extend(report.place.iter().map(|place| format!(" at {place}")));
    heading.extend(report.day.map(|day| format!(", day {day}")));
    printable(&heading).into()
}

/// Where a side's fire went, in as much detail as its game has.
fn damage(report: &Report, fire: &Fire) -> Vec<(&'static str, f64)> {
    if let Some((strength, absorbed)) = fire.strength.zip(fire.absorbed) {
        return vec![("strength", strength), ("absorbed", absorbed), ("hull", fire.hull)];
    }
    match fire.split {
        Some(split) => split.parts()[2..].into(),
        None if report.rules.has_shield_points() => vec![("shield", fire.shield), ("hull", fire.hull)],
        None => vec![("damage", fire.shield + fire.hull)],
    }
}

/// One side's shots and damage over some rounds, and what it has left after them.
fn figures(report: &Report, wave: &Wave, rounds: &[Round], side: Side) -> Vec<f64> {
    let last = &rounds[rounds.len() - 1];
    let total = |of: &dyn Fn(&Fire) -> f64| rounds.iter().map(|round| of(&round.fire[side])).sum::<f64>();
    let mut figures = vec![total(&|fire| fire.shots as f64)];
    for part in 0..damage(report, &last.fire[side]).len() {
        figures.push(total(&|fire| damage(report, fire).get(part).map_or(0.0, |&(_, points)| points)));
    }
    figures.push(last.survivors[side].iter().map(|&left| left as f64).sum());
    if let Some((now, planet)) = last.planet.zip(wave.planet).filter(|_| side == Side::Defender) {
        figures.extend(
            [now.energy, if planet.has_troops { now.troops } else { now.population }].map(|it| it as f64),
        );
    }
    figures
}

fn rounds(report: &Report, wave: &Wave) -> String {
    let is_docked = wave.groups.defender.iter().any(|squad| squad.is_docked);
    let docked =
        paragraphs(is_docked.then_some("Dock protection keeps the defender's ships out of the battle."));
    let Some(first) = wave.rounds.first() else { return docked + "No shot is fired.\n" };

    let mut heading = vec![report.rules.round_name(), "side", "shots"];
    heading.extend(damage(report, &first.fire.attacker).into_iter().map(|(key, _)| key));
    heading.push("units left");
    heading.extend(
        wave.planet.iter().flat_map(|it| ["energy", if it.has_troops { "troops" } else { "population" }]),
    );
    let mut table = Table::new("rl");
    table.heading(heading.into_iter().map(title));
    let mut from = 1;
    for run in wave.rounds.chunks(wave.rounds.len().div_ceil(MOST_ROWS)) {
        let to = run[run.len() - 1].round;
        let mut when = if from >= to { to.to_string() } else { format!("{from}-{to}") };
        for side in Side::BOTH {
            let figures = figures(report, wave, run, side).into_iter().map(|figure| amount(figure, 0));
            table.row([std::mem::take(&mut when), report.players[side].clone()].into_iter().chain(figures));
        }
        from = to.saturating_add(1);
    }
    docked + &table.draw()
}

fn ending(report: &Report) -> String {
    let mut table = Table::new("l");
    let row = |name: &str, start: u64, left: u64| {
        [indented(name)]
            .into_iter()
            .chain([start, left, start.saturating_sub(left)].map(|it| grouped(it as f64, 0)))
    };
    for side in Side::BOTH.into_iter().filter(|&side| !report.fleets()[side].is_empty()) {
        table.heading([&report.players[side], "Start", "Left", "Lost"]);
        report.fleets()[side]
            .iter()
            .for_each(|group| table.row(row(&group.name, group.count, group.survivors)));
    }
    if let Some((planet, after)) = report.waves[0].planet.zip(report.planet) {
        table.heading(["Planet", "Start", "Left", "Lost"]);
        for ((key, start), left) in
            PlanetState::KEYS.into_iter().zip(planet.before.figures()).zip(after.figures())
        {
            table.row(row(&title(key), start, left));
        }
    }
    table.draw()
}

fn spoils(report: &Report, spoils: Spoils) -> String {
    let list = |resources: [f64; 3]| {
        let [metal, crystal, deuterium] = resources.map(|it| amount(it, 0));
        format!("{metal} metal, {crystal} crystal and {deuterium} deuterium")
    };
    let rebuilt: f64 =
        report.waves.iter().flat_map(|wave| &wave.groups.defender).map(|it| it.rebuilt as f64).sum();
    let rarities = super::spoils_table::rarities(
        spoils.reaped,
        spoils.repairable,
        [spoils.moon_destroyed, spoils.deathstars_backfire],
    );
    let fuel = if spoils.fuel > 0.0 {
        format!(" and after {} of fuel", amount(spoils.fuel, 0))
    } else {
        String::new()
    };
    let profit = format!(
        "The attacker's profit, with the debris{fuel}, is {}.",
        amount(spoils.profit(Side::Attacker), 0)
    );
    paragraphs(
        [
            format!("The plunder is {}.", list(spoils.plunder)),
            format!(
                "The debris is {}, and takes {}.",
                list(spoils.debris),
                counted(spoils.recyclers().round() as u64, "recycler")
            ),
            format!(
                "The defender gets {} back. The chance of a moon is {}.",
                counted(rebuilt.round() as u64, "defence"),
                percent(spoils.moon_chance)
            ),
        ]
        .into_iter()
        .chain(rarities)
        .chain([profit]),
    )
}

/// What the game's open rules do to this battle's odds.
pub(super) fn readings(report: &Report) -> String {
    match &report.readings {
        Some(readings) => words::readings("Over many battles, the attacker would win", readings),
        None => paragraphs([
            "This report does not say whether the rules that the game's manual leaves open matter here.",
        ]),
    }
}

fn draw(report: &Report) -> String {
    let length = counted(report.rounds, report.rules.round_name());
    let verdict = report.verdict(report.winner);
    let is_labelled = report.place.is_some()
        || report.day.is_some()
        || report.players.attacker != title(Side::Attacker.key());
    let label = is_labelled.then(|| heading(report) + ".");
    let mut parts = vec![
        format!("{BOLD}{}{BOLD:#}, in {length}.\n", printable(&verdict))
            + &paragraphs(report.why.iter().chain(&label)),
    ];
    for (number, wave) in (1_u32..).zip(&report.waves) {
        let label =
            (report.waves.len() > 1).then(|| format!("Wave {number}: {}.", report.verdict(wave.winner)));
        parts.push(paragraphs(label) + &rounds(report, wave));
    }
    let mut fought = report.waves.iter().flat_map(|wave| &wave.rounds);
    parts.push(paragraphs(
        fought.any(|round| round.fire.attacker.strength.is_some()).then_some(GAMES_FIGURES),
    ));
    parts.push(ending(report));
    parts.extend(report.spoils.map(|it| spoils(report, it)));
    parts.push(readings(report));
    parts.push(words::repeat(&format!("--seed {} --trial {}", printable(&report.seed), report.trial)));
    words::spaced(parts)
}
