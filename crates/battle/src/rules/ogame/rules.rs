//! The arithmetic of OGame's battles, for every engine. Shield and hull are in hundredths of a point.

use super::catalogue::{Kind, Unit};

pub(super) const MAX_ROUNDS: u64 = 6;

/// A unit cannot explode while its hull is above this percentage.
///
/// The fast engines need no division for the rest: on a roll from 0 to 99, it explodes if its hull is at most that percentage.
pub(super) const SOUND_ABOVE: u64 = 70;

/// So many of the engines' amounts make a point.
pub(super) const HUNDREDTHS: u64 = 100;

/// Every round starts with full shields.
pub(super) fn shield_in_round(_round: u64, full: u64, _left: u64) -> u64 {
    full
}

/// Levels of combat research.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tech {
    pub(super) weapons: u64,
    pub(super) shielding: u64,
    pub(super) armour: u64,
}

/// A unit's figures with its owner's technology, in whole points.
///
/// A whole point is a hundred hundredths, so `shield` and `hull` are also one percent of each in hundredths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Design {
    pub(super) kind: Kind,
    /// What tells it apart as a target, and as a shooter with rapid fire of its own.
    pub(super) model: u16,
    pub(super) guns: u16,
    pub(super) cargo: u64,
    pub(super) weapon: u64,
    pub(super) shield: u64,
    pub(super) hull: u64,
}

impl Design {
    /// `bonus` is in hundredths of a percent of the base: for weapon, shield, hull and cargo.
    pub(super) fn new(unit: Unit, tech: Tech, bonus: [u64; 4]) -> Self {
        let raised = |base: u64, level: u64, bonus: u64| base * (10_000 + 1000 * level + bonus) / 10_000;
        Self {
            kind: unit.kind,
            model: unit.id as u16,
            guns: 0,
            weapon: raised(unit.weapon, tech.weapons, bonus[0]),
            shield: raised(unit.shield, tech.shielding, bonus[1]),
            hull: raised(unit.structure, tech.armour, bonus[2]) / 10,
            cargo: raised(unit.cargo, 0, bonus[3]),
        }
    }

    pub(super) fn full_shield(self) -> u64 {
        100 * self.shield
    }

    pub(super) fn full_hull(self) -> u64 {
        100 * self.hull
    }

    /// Whether one shot of `weapon` points destroys it, even when it is fresh.
    pub(super) fn falls_to(self, weapon: u64) -> bool {
        weapon >= self.shield + self.hull
    }

    /// What a shot of `weapon` points takes of the shield that is left, and what it does to the hull.
    pub(super) fn damage(self, weapon: u64, shield_left: u64) -> (u64, u64) {
        if 100 * weapon < shield_left {
            // QUIRK: a shield loses whole percents, so a shot under 1% of it bounces.
            (100 * weapon / self.shield * self.shield, 0)
        } else {
            (shield_left, 100 * weapon - shield_left)
        }
    }

    /// The chance, in whole percent, that a shot sets off a unit with this hull left.
    pub(super) fn explosion_percent(self, hull_left: u64) -> u64 {
        if hull_left > SOUND_ABOVE * self.hull { 0 } else { (self.full_hull() - hull_left) / self.hull }
    }
}
