//! What a wave's events do to its units and its planet.

use super::{Squad, Stored, Wave};
use crate::{Game, PlanetState};

/// A wave after some of its events.
pub(super) struct Field {
    /// Each unit's group among both sides', its hull and its shield.
    pub(super) units: Vec<(usize, [u64; 2])>,
    pub(super) full_shields: Vec<u64>,
    /// The units that fight, and so have their shields set each round.
    is_fighting: Vec<bool>,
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

impl Field {
    pub(super) fn new(wave: &Wave) -> Self {
        Self {
            units: units(wave, |squad| &squad.before),
            full_shields: wave.groups.all().map(|squad| squad.full_shield).collect(),
            is_fighting: wave.groups.all().map(|squad| !squad.is_docked).collect(),
            planet: wave.planet.map(|planet| planet.before).unwrap_or_default(),
            round: 0,
            done: 0,
        }
    }

    /// `None` if the event cannot have happened.
    pub(super) fn apply(&mut self, event: Stored, wave: &Wave, game: Game) -> Option<()> {
        let Stored(kind, from, to, shield, hull) = event;
        if kind > Stored::CAPTURED || from.max(to) as usize > self.units.len() {
            return None;
        }
        event.change(&mut self.planet, wave.planet.is_some_and(|planet| planet.has_troops))?;
        match (kind, (to as usize).checked_sub(1).map(|index| &mut self.units[index].1)) {
            (Stored::HIT | Stored::CRITICAL, Some(unit)) => {
                *unit = [unit[0].checked_sub(hull)?, unit[1].checked_sub(shield)?]
            }
            (Stored::DESTROYED, unit) => *unit? = [0, 0],
            // Ferion's shields are no pool. The other games have eight rounds at most.
            (Stored::ROUND, _)
                if hull != self.round + 1 || game != Game::Ferion && (hull > 8 || shield > 10) =>
            {
                return None;
            }
            (Stored::ROUND, _) => {
                let is_restored = |&&mut (group, [hull, shield]): &&mut (usize, [u64; 2])| {
                    hull > 0 && self.is_fighting[group] && (shield > 0 || game == Game::Ogame)
                };
                let count = if game == Game::Ferion { 0 } else { self.units.len() };
                for (group, unit) in self.units[..count].iter_mut().filter(is_restored) {
                    unit[1] = (u128::from(self.full_shields[*group]) * u128::from(shield) / 10) as u64;
                }
                self.round = hull;
            }
            _ => {}
        }
        self.done += 1;
        Some(())
    }
}
