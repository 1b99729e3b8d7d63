//! What differs from one OGame server to another.

use input::Chance;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub(super) ship_debris: Chance,
    pub(super) defence_debris: Chance,
    pub(super) deuterium_debris: bool,
    pub(super) rebuild: Chance,
    pub(super) plunder: Chance,
    pub(super) moon_cap: Chance,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ship_debris: Chance(0.3),
            defence_debris: Chance(0.0),
            deuterium_debris: false,
            rebuild: Chance(0.7),
            plunder: Chance(0.5),
            moon_cap: Chance(0.2),
        }
    }
}
