//! The local authority's rating of a company, and a town's growth.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{houses::House, payment::Inflation};

/// The least rating at which a station may be built.
pub const STATION_RATING: i64 = -199;

/// Trees and stations concern a town only when they are nearer than this to its centre.
pub const REACH: i64 = 20;

/// A station is active while at most this many cycles have passed since anything was loaded or unloaded.
pub const ACTIVE_CYCLES: i64 = 20;

/// What the game calls a rating.
pub fn label(rating: i64) -> &'static str {
    let labels =
        ["Appalling", "Very Poor", "Poor", "Mediocre", "Good", "Very Good", "Excellent", "Outstanding"];
    labels[(1..8).take_while(|band| rating > -600 + 200 * band).count()]
}

/// How easily the council is offended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "CouncilAttitude")]
pub enum Tolerance {
    /// The default.
    #[default]
    /// It forgives much.
    Lenient,
    /// It forgives less.
    Tolerant,
    /// It forgives least.
    Hostile,
    /// It allows anything, though its rating still moves.
    Permissive,
}

/// Something that a company does in a town.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Clears a tile of trees.
    ClearTrees,
    /// Plants on a tile that had none.
    PlantTrees,
    /// Removes the end of a town road.
    RemoveRoadEnd,
    /// Removes the middle of one.
    RemoveRoad,
    /// Removes a town's bridge or tunnel.
    RemoveBridge,
    /// Upgrades a town's bridge, which counts from OpenTTD 15 on.
    UpgradeBridge,
    /// Demolishes a house.
    Demolish(House),
    /// Builds a station.
    BuildStation,
    /// Bribes, unnoticed: 13 times in 14.
    Bribe,
    /// Bribes, and is found out.
    BribeDiscovered,
}

impl Deed {
    /// The least rating at which it is allowed.
    pub fn needs(self, tolerance: Tolerance) -> i64 {
        let by_tolerance = match self {
            Self::RemoveRoadEnd | Self::RemoveRoad => [16, 64, 112],
            Self::RemoveBridge => [144, 208, 400],
            Self::Demolish(house) => [house.penalty.into(); 3],
            Self::BuildStation => [STATION_RATING; 3],
            _ => [-1000; 3],
        };
        by_tolerance.get(tolerance as usize).copied().unwrap_or(-1000)
    }

    /// The rating after it. A deed does not move a rating past its limit.
    pub fn done(self, rating: i64) -> i64 {
        let (step, limit) = match self {
            Self::ClearTrees => (-35, -1000),
            Self::PlantTrees => (7, 220),
            Self::RemoveRoadEnd => (-18, -100),
            Self::RemoveRoad => (-50, -100),
            Self::RemoveBridge => (-250, 0),
            Self::UpgradeBridge => (50, 1000),
            Self::Demolish(house) => (-i64::from(house.penalty), -1000),
            Self::BuildStation => return rating,
            Self::Bribe => (200, 800),
            Self::BribeDiscovered => (-2000, -50),
        };
        if step > 0 { rating.max((rating + step).min(limit)) } else { rating.min((rating + step).max(limit)) }
    }
}

/// A rating after the turn of a month, with so many of the company's stations in the town.
pub fn after_month(rating: i64, active: i64, idle: i64) -> i64 {
    (rating.max((rating + 5).min(200)) + 12 * active - 15 * idle).clamp(-1000, 1000)
}

/// The squared distance from its centre within which a station is in a town of so many houses.
pub fn zone(houses: i64) -> i64 {
    let small = [(4, 4), (8, 16), (12, 25), (16, 36), (20, 49), (36, 64), (72, 81), (80, 100), (92, 121)];
    small.into_iter().find(|&(under, _)| houses < under).map_or(houses / 8 * 15 - 40, |(_, zone)| zone)
}

/// What a council sells, with the factor of its price.
pub const ACTIONS: [(&str, i64); 8] = [
    ("small advertising", 2),
    ("medium advertising", 4),
    ("large advertising", 9),
    ("road works", 35),
    ("statue", 48),
    ("fund buildings", 53),
    ("exclusive rights", 117),
    ("bribe", 175),
];

/// The price of the one of the [`ACTIONS`] with this name.
pub fn action_price(name: &str, construction_cost: i64, inflation: Inflation) -> Option<i64> {
    let (_, factor) = ACTIONS.into_iter().find(|&(action, _)| action == name)?;
    Some((inflation.price(1_000_000, construction_cost) * factor) >> 8)
}

/// What a town's growth depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    /// Its houses.
    pub houses: i64,
    /// Any company's active stations in it.
    pub active_stations: i64,
    /// Whether it is a city.
    pub is_city: bool,
    /// Whether new buildings are being funded.
    pub is_funded: bool,
    /// Whether it lies in snow without food, or in desert without food and water, and is large enough to mind.
    pub is_starved: bool,
    /// `economy.town_growth_rate`, from 0 to 4.
    pub setting: i64,
}

impl Growth {
    /// The ticks between its tries at growing, in a month in which it grows.
    pub fn interval(self) -> i64 {
        let by_stations =
            if self.is_funded { [120, 120, 120, 100, 80, 60] } else { [320, 420, 300, 220, 160, 100] };
        let slowness = by_stations[self.active_stations.min(5) as usize]
            >> if self.setting == 0 { 1 } else { self.setting - 1 };
        let slowness = if self.is_city { slowness / 2 } else { slowness };
        ((slowness / (self.houses / 50 + 1)).min(930) + 1) * 70
    }

    /// The chance that it grows in a month.
    pub fn chance(self) -> f64 {
        match self.active_stations {
            _ if self.is_funded => 1.0,
            _ if self.setting == 0 || self.is_starved => 0.0,
            0 => 1.0 / 12.0,
            _ => 1.0,
        }
    }
}
