//! Whether a report that has been read agrees with itself.

use super::{
    MAX_EVENTS, Report, Squad, Wave,
    field::{Field, units},
};
use crate::{Game, Side, Winner};

fn due_winner(wave: &Wave, game: Game) -> Winner {
    let stands = wave.groups.map(|squads| squads.iter().any(|squad| squad.survivors > 0 && !squad.is_docked));
    let holds = wave.planet.is_some_and(|it| {
        it.after.energy > 0 || (if it.has_troops { it.after.troops } else { it.after.population }) > 0
    });
    match game {
        Game::Ferion if stands.defender || holds => Winner::Defender,
        Game::Ferion => Winner::Attacker,
        _ => Winner::by_survival(stands),
    }
}

/// Says what is wrong with a report that has been read.
pub(super) fn check(report: &Report) -> Result<(), &'static str> {
    let (groups, mut room) = (report.fleets().map(|groups| groups.len()), MAX_EVENTS);
    let fits = |wave: &Wave| {
        let is_sound =
            |squad: &Squad| squad.survivors <= squad.count && squad.count <= crate::roster::MAX_COUNTED;
        let is_within = |round: &super::Round| {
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
        let mut field = Field::new(wave);
        events
            .iter()
            .try_for_each(|&event| field.apply(event, wave, report.rules))
            .ok_or("an event cannot have happened")?;
        if field.units != units(wave, |squad| &squad.after)
            || wave.planet.is_some_and(|planet| planet.after != field.planet)
        {
            return Err("its events do not lead to its end");
        }
    }
    Ok(())
}
