//! The arithmetic of Aleryos's battles, for every engine. Amounts are in thousandths of a point.

pub(super) const MAX_ROUNDS: u64 = 8;

/// The shots that one Aegis draws off the other defences in a round.
pub(super) const AEGIS_CHARGES: u64 = 100;

/// Each chassis with its dodge cap, under its English and French names.
#[rustfmt::skip]
pub(super) const CHASSIS: [(&str, f64); 22] = [
    ("fighter", 0.70),       ("chasseur", 0.70),
    ("interceptor", 0.65),   ("intercepteur", 0.65),
    ("transport", 0.60),     ("transporteur", 0.60),
    ("escort", 0.55),        ("escorteur", 0.55),
    ("shuttle", 0.50),       ("navette", 0.50),
    ("frigate", 0.475),      ("frégate", 0.475),       ("fregate", 0.475),
    ("corvette", 0.45),
    ("cruiser", 0.40),       ("croiseur", 0.40),
    ("heavy-cruiser", 0.35), ("croiseur lourd", 0.35),
    ("battleship", 0.325),   ("cuirassé", 0.325),      ("cuirasse", 0.325),
    ("destroyer", 0.30),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ship,
    Civilian,
    Defence,
    Aegis,
}

impl Kind {
    pub(super) const NAMES: [(&str, Self); 4] = [
        ("ship", Self::Ship),
        ("civilian", Self::Civilian),
        ("defence", Self::Defence),
        ("aegis", Self::Aegis),
    ];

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
    /// An unbroken shield at the start of a round: all of it in the first, a tenth less in each after.
    pub(super) fn shield_in(self, round: u64) -> i64 {
        self.shield * shield_tenths(round) as i64 / 10
    }

    /// Whether this design's shots do anything to `target`.
    pub(super) fn hurts(self, target: Self) -> bool {
        self.is_monarch || target.kind != Kind::Aegis
    }
}

pub(crate) fn shield_tenths(round: u64) -> u64 {
    11 - round
}

pub(super) fn thousandths(points: f64) -> i64 {
    (points * 1000.0).round() as i64
}

/// The dodge of a chassis with this cap: ten points less for each time its own mass that it carries.
pub(super) fn base_dodge(cap: f64, chassis_mass: f64, component_mass: f64) -> f64 {
    (cap - 0.1 * component_mass / chassis_mass).clamp(0.0, cap)
}

/// The dodge of a civilian of the player's own design.
pub(super) fn civilian_dodge(base: f64) -> f64 {
    (2.0 * base).min(0.7)
}

/// Divides shots on the ground in proportion to `weights`: largest remainder, ties to the first listed.
pub(super) fn apportion(shots: u64, weights: &[u128]) -> Vec<u64> {
    let total: u128 = weights.iter().sum();
    let mut shares: Vec<u64> =
        weights.iter().map(|weight| (u128::from(shots) * weight / total) as u64).collect();
    let mut by_remainder: Vec<usize> = (0..weights.len()).collect();
    by_remainder.sort_by_key(|&group| std::cmp::Reverse(u128::from(shots) * weights[group] % total));
    for &group in &by_remainder[..(shots - shares.iter().sum::<u64>()) as usize] {
        shares[group] += 1;
    }
    shares
}
