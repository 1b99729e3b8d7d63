//! An event as a report stores it.

#![expect(missing_docs, reason = "docs/reports.md describes each kind")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::PlanetState;

/// What happened, who did it and to whom, and what it took of the shield and of the hull.
///
/// The planet is 0, and units count from 1 through the attacker's groups and then the defender's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportEvent")]
pub struct Stored(pub u8, pub u32, pub u32, pub u64, pub u64);

impl Stored {
    /// Its number is in place of the hull, and in place of the shield are the tenths that shields are set to.
    pub const ROUND: u8 = 0;
    pub const HIT: u8 = 1;
    pub const CRITICAL: u8 = 2;
    pub const DODGED: u8 = 3;
    pub const STOPPED: u8 = 4;
    pub const WASTED: u8 = 5;
    pub const DESTROYED: u8 = 6;
    pub const BUILDING_LOST: u8 = 7;
    pub const DEFENCE_BUILDING_LOST: u8 = 8;
    pub const POPULATION_LOST: u8 = 9;
    pub const CAPTURED: u8 = 10;

    /// Changes a planet as the event does. `None` if it takes what is not there.
    pub(super) fn change(self, planet: &mut PlanetState, has_troops: bool) -> Option<()> {
        let take = |figure: &mut u64, amount| figure.checked_sub(amount).map(|left| *figure = left);
        match self {
            Self(Self::HIT | Self::CRITICAL, _, 0, energy, troops) => {
                take(&mut planet.energy, energy)?;
                take(planet.garrison(has_troops), troops)
            }
            Self(Self::BUILDING_LOST, ..) => take(&mut planet.buildings, 1),
            Self(Self::DEFENCE_BUILDING_LOST, ..) => take(&mut planet.defence_buildings, 1),
            Self(Self::POPULATION_LOST, ..) => take(&mut planet.population, 1),
            _ => Some(()),
        }
    }
}
