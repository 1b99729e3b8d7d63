//! What a wave's events do to its units and its planet.

use super::{
    file::{Report, Squad, Wave},
    stored::Stored,
};
use crate::{
    engine::{PlanetState, Rulebook},
    rules::Game,
};

/// A wave after some of its events.
pub(super) struct Field<'a> {
    wave: &'a Wave,
    rulebook: &'static Rulebook,
    /// Both sides'.
    squads: Vec<&'a Squad>,
    /// Each unit's group among both sides', its hull and its shield.
    pub(super) units: Vec<(usize, [u64; 2])>,
    pub(super) planet: PlanetState,
    pub(super) round: u64,
    pub(super) done: usize,
}

pub(super) fn units(wave: &Wave, runs: impl Fn(&Squad) -> &[[u64; 3]]) -> Vec<(usize, [u64; 2])> {
    let of_squad = |(group, squad)| {
        runs(squad).iter().flat_map(move |&[count, hull, shield]| {
            std::iter::repeat_n((group, [hull, shield]), count as usize)
        })
    };
    wave.groups.all().enumerate().flat_map(of_squad).collect()
}

impl<'a> Field<'a> {
    pub(super) fn new(wave: &'a Wave, game: Game) -> Self {
        Self {
            wave,
            rulebook: game.rulebook(),
            squads: wave.groups.all().collect(),
            units: units(wave, |squad| &squad.before),
            planet: wave.planet.map(|planet| planet.before).unwrap_or_default(),
            round: 0,
            done: 0,
        }
    }

    /// `None` if the event cannot have happened.
    pub(super) fn apply(&mut self, event: Stored) -> Option<()> {
        let Stored(kind, from, to, shield, hull) = event;
        if kind > Stored::CAPTURED || from.max(to) as usize > self.units.len() {
            return None;
        }
        event.change(&mut self.planet, self.wave.planet.is_some_and(|planet| planet.has_troops))?;
        match (kind, (to as usize).checked_sub(1).map(|index| &mut self.units[index].1)) {
            (Stored::HIT | Stored::CRITICAL, Some(unit)) => {
                *unit = [unit[0].checked_sub(hull)?, unit[1].checked_sub(shield)?]
            }
            (Stored::DESTROYED, unit) => *unit? = [0, 0],
            (Stored::ROUND, _) if hull != self.round + 1 || hull > self.rulebook.most_rounds => return None,
            (Stored::ROUND, _) => self.begin_round(),
            _ => {}
        }
        self.done += 1;
        Some(())
    }

    fn begin_round(&mut self) {
        self.round += 1;
        let Some(shield_in_round) = self.rulebook.shield_in_round else { return };
        for (group, [hull, shield]) in &mut self.units {
            if *hull > 0 && !self.squads[*group].is_docked {
                *shield = shield_in_round(self.round, self.squads[*group].full_shield, *shield);
            }
        }
    }
}

/// Every unit's shield in order, as runs of `[units, shield]`.
pub type ShieldRuns = Vec<[u64; 2]>;

/// For each wave, the shields at the start of each round, so that a replay needs no game's rules.
///
/// A wave has none if it has no events, or if its game's shields never wear down.
pub fn shields_by_round(report: &Report) -> Vec<Vec<ShieldRuns>> {
    let of_wave = |wave: &Wave| {
        let mut field = Field::new(wave, report.rules);
        let mut rounds = Vec::new();
        for &event in wave.events.iter().flatten().filter(|_| report.rules.has_shield_points()) {
            if field.apply(event).is_some() && event.0 == Stored::ROUND {
                let runs = field.units.chunk_by(|a, b| a.1[1] == b.1[1]);
                rounds.push(runs.map(|run| [run.len() as u64, run[0].1[1]]).collect());
            }
        }
        rounds
    };
    report.waves.iter().map(of_wave).collect()
}
