//! A planet that takes part in its own defence.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a siege can change on a planet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PlanetState {
    /// The first line of defence.
    pub energy: u64,
    /// The second line, unless the population is.
    pub troops: u64,
    /// The people.
    pub population: u64,
    /// The buildings that give no attack or shields.
    pub buildings: u64,
    /// Those that do.
    pub defence_buildings: u64,
}

impl PlanetState {
    /// The keys of its [`figures`](Self::figures).
    pub const KEYS: [&str; 5] = ["energy", "troops", "population", "buildings", "defence_buildings"];

    /// Every figure, in the order of [`KEYS`](Self::KEYS).
    pub fn figures(self) -> [u64; 5] {
        [self.energy, self.troops, self.population, self.buildings, self.defence_buildings]
    }

    /// What damage takes once the energy is gone.
    pub(crate) fn garrison(&mut self, has_troops: bool) -> &mut u64 {
        if has_troops { &mut self.troops } else { &mut self.population }
    }

    pub(crate) fn has_fallen(mut self, has_troops: bool) -> bool {
        self.energy == 0 && *self.garrison(has_troops) == 0
    }
}

/// A planet as a battle begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanetOutline {
    pub(crate) state: PlanetState,
    /// Without them, damage takes the population.
    pub(crate) has_troops: bool,
    pub(crate) energy_capacity: u64,
    pub(crate) max_population: u64,
}
