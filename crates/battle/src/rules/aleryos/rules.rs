//! The arithmetic of Aleryos's battles, for every engine. Amounts are in the battle's fixed point.

use std::cmp::Reverse;

use serde::Deserialize;

/// Amounts are read to the nearest thousandth of a point.
pub(super) const THOUSANDTHS: u64 = 1000;

pub(super) const MAX_ROUNDS: u64 = 8;

/// The shots that one Aegis draws off the other defences in a round.
pub(super) const AEGIS_CHARGES: u64 = 100;

/// Each chassis's dodge cap, and its English, French and Hungarian names.
#[rustfmt::skip]
pub(super) const CHASSIS: [(f64, [&str; 3]); 11] = [
    (0.70,  ["fighter",       "chasseur",       "vadász"]),
    (0.65,  ["interceptor",   "intercepteur",   "elfogó"]),
    (0.60,  ["transport",     "transporteur",   "szállító"]),
    (0.55,  ["escort",        "escorteur",      "kísérő"]),
    (0.50,  ["shuttle",       "navette",        "űrsikló"]),
    (0.475, ["frigate",       "frégate",        "fregatt"]),
    (0.45,  ["corvette",      "corvette",       "korvett"]),
    (0.40,  ["cruiser",       "croiseur",       "cirkáló"]),
    (0.35,  ["heavy-cruiser", "croiseur lourd", "nehézcirkáló"]),
    (0.325, ["battleship",    "cuirassé",       "csatahajó"]),
    (0.30,  ["destroyer",     "destroyer",      "romboló"]),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Ship,
    Civilian,
    Defence,
    Aegis,
}

impl Kind {
    pub(super) fn key(self) -> &'static str {
        ["ship", "civilian", "defence", "aegis"][self as usize]
    }

    /// Whether it belongs to the fleet, which can dock and dodge.
    pub(super) fn is_fleet(self) -> bool {
        matches!(self, Self::Ship | Self::Civilian)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Design {
    pub(super) kind: Kind,
    pub(super) hull: i64,
    pub(super) shield: i64,
    pub(super) shots: u64,
    pub(super) damage: i64,
    pub(super) dodge: f64,
    pub(super) is_monarch: bool,
    pub(super) critical_chance: f64,
    pub(super) critical_damage: i64,
    pub(super) weight: u64,
}

impl Design {
    /// An unbroken shield at the start of a round.
    pub(super) fn shield_in(self, round: u64) -> i64 {
        shield_in_round(round, self.shield as u64, 1) as i64
    }

    pub(super) fn is_armed(self) -> bool {
        self.shots > 0 && self.damage > 0
    }

    /// Whether this design's shots do anything to `target`.
    pub(super) fn hurts(self, target: Self) -> bool {
        self.is_monarch || target.kind != Kind::Aegis
    }
}

/// All of a shield in the first round, and a tenth less in each after. One that is broken stays so.
pub(super) fn shield_in_round(round: u64, full: u64, left: u64) -> u64 {
    if left == 0 { 0 } else { (u128::from(full) * u128::from(11 - round) / 10) as u64 }
}

pub(super) fn thousandths(points: f64) -> i64 {
    (points * THOUSANDTHS as f64).round() as i64
}

pub(super) fn common_divisor(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The dodge of a chassis with this cap: ten points less for each time its own mass that it carries.
pub(super) fn base_dodge(cap: f64, chassis_mass: f64, component_mass: f64) -> f64 {
    (cap - 0.1 * component_mass / chassis_mass).clamp(0.0, cap)
}

/// The dodge of a civilian of the player's own design.
pub(super) fn civilian_dodge(base: f64) -> f64 {
    (2.0 * base).min(0.7)
}

/// Space to divide shots on the ground in.
#[derive(Default)]
pub(super) struct Shares {
    shares: Vec<u64>,
    remainders: Vec<(Reverse<u128>, usize)>,
}

impl Shares {
    /// Divides shots in proportion to `weights`: largest remainder, ties to the first listed.
    pub(super) fn apportion(&mut self, shots: u64, weights: impl Iterator<Item = u128> + Clone) -> &[u64] {
        let total: u128 = weights.clone().sum();
        let mut left = shots;
        self.shares.clear();
        self.remainders.clear();
        for (group, weight) in weights.enumerate() {
            let due = u128::from(shots) * weight;
            // Dividing in 128 bits is slow.
            let share = match (u64::try_from(due), u64::try_from(total)) {
                (Ok(due), Ok(total)) => due / total,
                _ => (due / total) as u64,
            };
            self.shares.push(share);
            self.remainders.push((Reverse(due - u128::from(share) * total), group));
            left -= share;
        }
        if left > 0 {
            self.remainders.select_nth_unstable(left as usize - 1);
            self.remainders[..left as usize].iter().for_each(|&(_, group)| self.shares[group] += 1);
        }
        &self.shares
    }
}
