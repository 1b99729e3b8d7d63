//! The arithmetic of Ferion's battles, for every engine. Hit points and damage are whole.

use diagnostic::Diagnostic;

use crate::PlanetState;

pub(super) const CRITICAL_CHANCE: f64 = 0.05;

/// The chance that a ship picks a new target although its own still lives.
pub(super) const SWITCH_CHANCE: f64 = 0.02;

pub(super) const MAX_CYCLES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Design {
    pub(super) attack_ships: f64,
    pub(super) attack_planets: f64,
    pub(super) shields: f64,
    /// The hit points that it starts the battle with.
    pub(super) hit_points: u64,
    pub(super) most_hit_points: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Planet {
    pub(super) attack_ships: f64,
    pub(super) shields: f64,
    /// Without troops of its own, damage takes the population.
    pub(crate) has_troops: bool,
    pub(crate) state: PlanetState,
    /// What its energy and its population are shown as shares of.
    pub(crate) capacity: [u64; 2],
    /// The energy and the troops that a day restores, if the scenario says.
    pub(super) recovery: Option<[f64; 2]>,
}

impl Planet {
    /// What damage takes once the energy is gone.
    pub(super) fn garrison(self, state: &mut PlanetState) -> &mut u64 {
        if self.has_troops { &mut state.troops } else { &mut state.population }
    }

    pub(super) fn has_fallen(self, state: &mut PlanetState) -> bool {
        state.energy == 0 && *self.garrison(state) == 0
    }
}

/// The ministers who change a battle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ministers {
    pub(super) vesper: bool,
    pub(super) bonucus: bool,
    pub(super) olyx: bool,
    /// He acts only after the battle.
    pub(super) orin: bool,
}

impl Ministers {
    /// The chance that a hit on the troops destroys a building and, failing that, kills one population.
    pub(super) fn ravage_chance(self) -> f64 {
        if self.vesper { 0.02 } else { 0.04 }
    }

    /// The chance that the planet picks a new target although its last still lives.
    pub(super) fn planet_switch_chance(self) -> f64 {
        if self.bonucus { 0.03 } else { 1.0 }
    }

    /// The chance that a defence building survives the planet's capture.
    pub(super) fn salvage_chance(self) -> f64 {
        if self.olyx { 0.5 } else { 0.0 }
    }
}

/// The damage formula, with the natural logarithm of its base.
#[derive(Clone, Copy, Debug)]
pub(super) struct Formula(f64);

impl Formula {
    pub(super) const NATURAL: Self = Self(1.0);

    pub(super) fn with_base(base: f64) -> Self {
        Self(libm::log(base))
    }

    /// The formula under which `attack` does `damage` through `shields`.
    pub(super) fn observed(attack: f64, shields: f64, damage: f64) -> Self {
        Self(libm::log(shields / attack + 1.0) / (attack / damage - 1.0))
    }

    /// The damage of an ordinary hit.
    pub(super) fn damage(self, attack: f64, shields: f64) -> u64 {
        if attack == 0.0 {
            return 0;
        }
        let exact = attack / (1.0 + libm::log(shields / attack + 1.0) / self.0);
        round_up(exact).max(1)
    }
}

/// Rounds up, but not for the hair by which a double can overshoot a whole number.
pub(super) fn round_up(amount: f64) -> u64 {
    (amount * (1.0 - 1e-14)).ceil() as u64
}

/// The damage of a critical hit: half as much again, rounded up.
#[inline(always)]
pub(super) fn critical(damage: u64) -> u64 {
    damage + damage.div_ceil(2)
}

pub(super) fn drags_on() -> Diagnostic {
    Diagnostic::new(
        "the battle outlasts the limit of 10,000,000 cycles: neither side's hits make a dent in the other",
    )
    .hint("compare `hit_points`, `energy` and `troops` with the damage of a hit, which `battle units` shows")
}
