//! An OGame battle that has been checked.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    catalogue::Catalogue,
    coordinates::Coordinates,
    flight::Engine,
    rules::{Design, Tech},
    settings::Settings,
};
use crate::engine::{self, Side, Sides};

pub(super) type Group = engine::Group<Design>;

#[derive(Clone, Debug)]
pub(super) struct Battle {
    pub(super) groups: Sides<Vec<Group>>,
    pub(super) catalogue: Catalogue,
    pub(super) has_rapid_fire: bool,
    /// What groups state themselves: by the shooter's `guns` and the target's `model`.
    pub(super) own_rapid_fire: BTreeMap<(u16, u16), u32>,
    pub(super) settings: Settings,
    /// `None` if the scenario leaves it open.
    pub(super) firing_order: Option<FiringOrder>,
    /// For each group, by its place in the scenario.
    pub(super) crews: Sides<Vec<Crew>>,
    /// Each side's own comes first, and then its allies'.
    pub(super) fleets: Sides<Vec<Fleet>>,
    /// Each side's level, if it is known.
    pub(super) space_docks: Sides<Option<u64>>,
    /// The attacker's, in percent.
    pub(super) throttle: u64,
    /// What one of the attacker's recyclers carries.
    pub(super) recycler_hold: u64,
    pub(super) target: Target,
}

/// What matters of a group outside the six rounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crew {
    /// Among its side's.
    pub(super) fleet: usize,
    pub(super) engine: Option<Engine>,
}

/// One player's ships.
#[derive(Clone, Debug)]
pub(super) struct Fleet {
    pub(super) name: String,
    pub(super) coordinates: Option<Coordinates>,
    pub(super) is_general: bool,
    /// With those of its classes.
    pub(super) levels: Tech,
    /// Combustion, impulse and hyperspace, as far as they are stated.
    pub(super) drives: [Option<u64>; 3],
    /// Whether only its research tells it from its side's own.
    pub(super) is_presumed: bool,
    /// What an ally does not state, and so has from the main fleet.
    pub(super) borrowed: Vec<&'static str>,
}

/// The planet or moon that is attacked.
#[derive(Clone, Debug)]
pub(super) struct Target {
    /// Its owner's fleet, among the defender's.
    pub(super) owner: usize,
    /// Metal, crystal and deuterium.
    pub(super) resources: [f64; 3],
    /// The share of those that may be taken, and the chance that a defence is rebuilt.
    pub(super) plunder: f64,
    pub(super) rebuild: f64,
    pub(super) is_moon: bool,
    /// In km.
    pub(super) moon_diameter: Option<u64>,
    pub(super) has_admiral: bool,
    pub(super) retreat: Retreat,
    pub(super) anti_ballistic_missiles: Option<u64>,
}

/// The order of firing within one fleet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum FiringOrder {
    /// The catalogue's, which real reports of version 6 bear out.
    #[default]
    Id,
    FleetScreen,
}

/// Whether the defender's ships flee when they are outweighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Retreat {
    Never,
    /// A report does not show it. They are taken to stay, which is the harder battle.
    Unknown,
    /// The other reading of that.
    Supposed,
    Always,
}

impl Battle {
    pub(super) fn rapid_fire(&self, shooter: Design, target: Design) -> u32 {
        match self.own_rapid_fire.get(&(shooter.guns, target.model)) {
            _ if !self.has_rapid_fire => 1,
            Some(&shots) => shots,
            None => self.catalogue.rapid_fire(shooter.kind, target.kind),
        }
    }

    /// The shots that a side fires in the first round, on average.
    pub(super) fn opening_shots(&self, side: Side) -> f64 {
        let targets = &self.groups[side.enemy()];
        let of_group = |shooter: &Group| {
            let ending = |target: &Group| {
                target.count as f64 / f64::from(self.rapid_fire(shooter.design, target.design))
            };
            shooter.count as f64 * engine::units(targets) as f64
                / targets.iter().map(ending).sum::<f64>().max(1e-9)
        };
        self.groups[side].iter().map(of_group).sum()
    }
}
