//! Reading a stored report, and checking that it agrees with itself.

use diagnostic::{Code, Diagnostic};
use serde::Deserialize;

use super::{
    field::{Field, units},
    file::{FORMAT, MAX_EVENTS, Report, Round, Squad, VERSION, Wave},
};
use crate::{
    engine::{MAX_COUNTED, Side, Winner},
    rules::Game,
};

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("this is no battle report, or a damaged one: {why}"))
        .code(Code::Damaged)
        .hint("`battle fight --save` writes one; the same scenario, seed and trial give it again")
}

impl Report {
    /// Reads a stored report, and checks that its events lead to its end.
    pub fn parse(text: &str) -> diagnostic::Result<Self> {
        #[derive(Deserialize)]
        struct Heading {
            format: String,
            version: u64,
        }
        if !text.contains(FORMAT) {
            // It may be another of the player's files, which is better told by name.
            input::check_text(text.get(..1000).unwrap_or(text))
                .or_else(|error| if error.code == Code::WrongFile { Err(error) } else { Ok(()) })?;
        }
        let Heading { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err(damaged(format!("its format is {}", diagnostic::quoted(&format))));
        }
        if version > VERSION.into() {
            let message =
                format!("this report has version {version}, and this program reads up to {VERSION}");
            return Err(Diagnostic::new(message)
                .code(Code::NewerVersion)
                .hint("it is from a newer theorycraft; update this one"));
        }
        // Few bytes of JSON can stand for many in memory, so lists and their entries are counted first.
        let count = |mark| text.bytes().filter(|&byte| byte == mark).count() as u64;
        if count(b'[') > 3 * MAX_EVENTS + (1 << 16) || count(b',') > 32 * MAX_EVENTS {
            return Err(damaged("it has more than the limit of 2,000,000 events"));
        }
        let report: Self = serde_json::from_str(text).map_err(damaged)?;
        check(&report).map_err(damaged)?;
        Ok(report)
    }
}

fn due_winner(wave: &Wave, game: Game) -> Winner {
    let mut stands =
        wave.groups.map(|squads| squads.iter().any(|squad| squad.survivors > 0 && !squad.is_docked));
    stands.defender |= wave.planet.is_some_and(|planet| !planet.after.has_fallen(planet.has_troops));
    (game.rulebook().winner)(stands)
}

/// Says what is wrong with a report that has been read.
fn check(report: &Report) -> Result<(), &'static str> {
    let groups = report.fleets().map(|groups| groups.len());
    let mut room = MAX_EVENTS;
    let fits = |wave: &Wave| {
        let is_sound = |squad: &Squad| squad.survivors <= squad.count && squad.count <= MAX_COUNTED;
        let is_within = |round: &Round| {
            round
                .survivors
                .all()
                .zip(wave.groups.all())
                .all(|(&left, squad)| (squad.survivors..=squad.count).contains(&left))
        };
        wave.rounds.iter().all(is_within)
            && wave.groups.map(Vec::len) == groups
            && wave.groups.all().all(is_sound)
            && wave.rounds.iter().all(|round| round.survivors.map(Vec::len) == groups)
    };
    if report.waves.is_empty() || report.scale == 0 || !report.waves.iter().all(fits) {
        return Err("its waves do not fit its fleets");
    }
    let ends_so = |wave: &Wave| {
        wave.rounds
            .last()
            .is_none_or(|round| round.survivors.all().eq(wave.groups.all().map(|squad| &squad.survivors)))
    };
    if !report.waves.iter().all(ends_so) {
        return Err("its rounds do not lead to its end");
    }
    let last = &report.waves[report.waves.len() - 1];
    let winner = if report.waves.iter().any(|wave| wave.winner == Winner::Attacker) {
        Winner::Attacker
    } else {
        last.winner
    };
    let rounds: u128 =
        report.waves.iter().filter_map(|wave| wave.rounds.last()).map(|round| u128::from(round.round)).sum();
    let is_told_right = (report.winner, u128::from(report.rounds), report.planet)
        == (winner, rounds, last.planet.map(|planet| planet.after));
    if !is_told_right || report.waves.iter().any(|wave| wave.winner != due_winner(wave, report.rules)) {
        return Err("its result is not that of its waves");
    }
    for side in Side::BOTH {
        for (index, group) in report.fleets()[side].iter().enumerate() {
            let squads = || report.waves.iter().map(|wave| &wave.groups[side][index]);
            let lost: u128 = squads().map(|squad| u128::from(squad.count - squad.survivors)).sum();
            let rebuilt: u128 = squads().rev().skip(1).map(|squad| u128::from(squad.rebuilt)).sum();
            if u128::from(group.survivors) + lost != u128::from(group.count) + rebuilt {
                return Err("its survivors are not those of its waves");
            }
        }
    }
    for (wave, events) in report.waves.iter().filter_map(|wave| Some((wave, wave.events.as_ref()?))) {
        for squad in wave.groups.all() {
            let is_whole = |runs: &Vec<[u64; 3]>| {
                runs.iter().try_fold(0_u64, |sum, run| sum.checked_add(run[0])) == Some(squad.count)
            };
            let living: u128 =
                squad.after.iter().filter(|run| run[1] > 0).map(|run| u128::from(run[0])).sum();
            let is_counted =
                is_whole(&squad.before) && is_whole(&squad.after) && living == squad.survivors.into();
            room = room.checked_sub(squad.count).filter(|_| is_counted).ok_or("its units do not add up")?;
        }
        let mut field = Field::new(wave, report.rules);
        events.iter().try_for_each(|&event| field.apply(event)).ok_or("an event cannot have happened")?;
        if field.units != units(wave, |squad| &squad.after)
            || wave.planet.is_some_and(|planet| planet.after != field.planet)
        {
            return Err("its events do not lead to its end");
        }
    }
    Ok(())
}
