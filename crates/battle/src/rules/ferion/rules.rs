//! The arithmetic of Ferion's battles, for every engine. Hit points and damage are whole.

use diagnostic::{Code, Diagnostic};

use crate::engine::PlanetState;

pub(crate) const CRITICAL_CHANCE: f64 = 0.05;

/// The chance that a ship picks a new target although its own still lives.
pub(crate) const SWITCH_CHANCE: f64 = 0.02;

pub(crate) const MAX_CYCLES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Design {
    pub(crate) attack_ships: f64,
    pub(crate) attack_planets: f64,
    pub(crate) shields: f64,
    /// The hit points that it starts the battle with.
    pub(crate) hit_points: u64,
    pub(crate) most_hit_points: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Planet {
    pub(crate) attack_ships: f64,
    pub(crate) shields: f64,
    /// Without troops of its own, damage takes the population.
    pub(crate) has_troops: bool,
    pub(crate) state: PlanetState,
    pub(crate) energy_capacity: u64,
    pub(crate) max_population: u64,
    /// The energy and the troops that a day restores, if the scenario says.
    pub(crate) recovery: Option<[f64; 2]>,
}

impl Planet {
    /// What damage takes once the energy is gone.
    pub(crate) fn garrison(self, state: &mut PlanetState) -> &mut u64 {
        state.garrison(self.has_troops)
    }

    pub(crate) fn has_fallen(self, state: &mut PlanetState) -> bool {
        state.has_fallen(self.has_troops)
    }
}

/// The ministers who change a battle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ministers {
    pub(crate) vesper: bool,
    pub(crate) bonucus: bool,
    pub(crate) olyx: bool,
    /// He acts only after the battle.
    pub(crate) orin: bool,
}

impl Ministers {
    /// The chance that a hit on the troops destroys a building and, failing that, kills one population.
    pub(crate) fn ravage_chance(self) -> f64 {
        if self.vesper { 0.02 } else { 0.04 }
    }

    /// The chance that the planet picks a new target although its last still lives.
    pub(crate) fn planet_switch_chance(self) -> f64 {
        if self.bonucus { 0.03 } else { 1.0 }
    }

    /// The chance that a defence building survives the planet's capture.
    pub(crate) fn salvage_chance(self) -> f64 {
        if self.olyx { 0.5 } else { 0.0 }
    }
}

/// The damage formula, with the natural logarithm of its base.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Formula(f64);

impl Formula {
    pub(crate) const NATURAL: Self = Self(1.0);

    pub(crate) fn with_base(base: f64) -> Self {
        Self(libm::log(base))
    }

    /// The share of an attack that gets through, by `shields / attack + 1`.
    pub(super) fn multiplier(self, ratio: f64) -> f64 {
        1.0 / (1.0 + libm::log(ratio) / self.0)
    }

    /// The most that the multiplier's second derivative can be, times the ratio squared and over the multiplier.
    pub(super) fn most_curvature(self) -> f64 {
        (2.0 / self.0 + 1.0) / self.0
    }

    /// The damage of an ordinary hit.
    pub(crate) fn damage(self, attack: f64, shields: f64) -> u64 {
        if attack == 0.0 {
            return 0;
        }
        let exact = attack / (1.0 + libm::log(shields / attack + 1.0) / self.0);
        round_up(exact).max(1)
    }
}

/// Rounds up, but not for the hair by which a double can overshoot a whole number.
pub(crate) fn round_up(amount: f64) -> u64 {
    (amount * (1.0 - 1e-14)).ceil() as u64
}

/// The damage of a critical hit: half as much again, rounded up.
#[inline(always)]
pub(crate) fn critical(damage: u64) -> u64 {
    damage + damage.div_ceil(2)
}

pub(crate) fn drags_on() -> Diagnostic {
    Diagnostic::new(
        "the battle outlasts the limit of 10,000,000 cycles: neither side's hits make a dent in the other",
    )
    .code(Code::Limit)
    .hint("compare `hit_points`, `energy` and `troops` with the damage of a hit, which `battle units` shows")
}
