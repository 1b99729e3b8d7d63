//! What differs from one OGame server to another.

use input::{Chance, Whole, readable};
use serde::Deserialize;

/// So many times a base figure. It may be written in percent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Factor(pub(super) f64);

readable!(Factor as f64, |value| Ok(Self(match value.text() {
    Ok(text) if text.contains('%') => value.percent(0.0..=100_000.0)? / 100.0,
    _ => value.number(0.0..=1000.0)?,
})));

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub(super) ship_debris: Chance,
    pub(super) defence_debris: Chance,
    pub(super) deuterium_debris: bool,
    pub(super) rebuild: Chance,
    /// Without it, the share follows from the attacker's class and the target.
    pub(super) plunder: Option<Chance>,
    pub(super) moon_cap: Chance,
    pub(super) reaper_share: Chance,

    pub(super) wreck_fields: bool,
    pub(super) wreck_least_loss: Whole<0, 1_000_000_000_000_000>,
    pub(super) wreck_least_share: Chance,

    /// For each level of Hyperspace Technology.
    pub(super) hyperspace_cargo: Chance,
    pub(super) probe_cargo: bool,

    pub(super) fleet_speed: Whole<1, 1_000_000>,
    pub(super) galaxies: Whole<1, 1000>,
    pub(super) systems: Whole<1, 10_000>,
    pub(super) circular_galaxy: bool,
    pub(super) circular_system: bool,
    pub(super) fuel_factor: Factor,

    pub(super) classes: bool,
    pub(super) collector_speed: Factor,
    pub(super) collector_cargo: Factor,
    pub(super) general_speed: Factor,
    pub(super) general_recycler_speed: Factor,
    pub(super) general_fuel_saving: Chance,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ship_debris: Chance(0.3),
            defence_debris: Chance(0.0),
            deuterium_debris: false,
            rebuild: Chance(0.7),
            plunder: None,
            moon_cap: Chance(0.2),
            reaper_share: Chance(0.25),
            wreck_fields: true,
            wreck_least_loss: Whole(150_000),
            wreck_least_share: Chance(0.05),
            hyperspace_cargo: Chance(0.05),
            probe_cargo: false,
            fleet_speed: Whole(1),
            galaxies: Whole(9),
            systems: Whole(499),
            circular_galaxy: true,
            circular_system: true,
            fuel_factor: Factor(1.0),
            classes: true,
            collector_speed: Factor(1.0),
            collector_cargo: Factor(0.25),
            general_speed: Factor(1.0),
            general_recycler_speed: Factor(1.0),
            general_fuel_saving: Chance(0.25),
        }
    }
}
