//! What building costs on flat ground, and what it costs to keep.

use super::payment::Inflation;
use crate::{Rules, Settings, vehicles::RailType};

/// A kind of airport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Airport {
    /// Its name.
    pub name: &'static str,
    /// The tiles that it covers.
    pub tiles: i64,
    /// The first year in which it can be built.
    pub year: i64,
    /// How far its catchment reaches.
    pub catchment: i64,
    /// Its places for aeroplanes, and for helicopters alone.
    pub stands: [usize; 2],
    upkeep: i64,
}

const fn airport(
    name: &'static str,
    tiles: i64,
    year: i64,
    catchment: i64,
    stands: [usize; 2],
    upkeep: i64,
) -> Airport {
    Airport { name, tiles, year, catchment, stands, upkeep }
}

/// By the game's number.
pub const AIRPORTS: [Airport; 9] = [
    airport("small", 12, 0, 4, [2, 0], 7),
    airport("city", 36, 1955, 5, [3, 0], 24),
    airport("heliport", 1, 1963, 4, [0, 1], 4),
    airport("metropolitan", 36, 1980, 6, [3, 0], 28),
    airport("international", 49, 1990, 8, [6, 2], 42),
    airport("commuter", 20, 1983, 4, [3, 2], 20),
    airport("helidepot", 4, 1976, 4, [0, 1], 7),
    airport("intercontinental", 99, 2002, 10, [8, 2], 72),
    airport("helistation", 8, 1980, 4, [0, 3], 14),
];

/// Something to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// A piece of track, straight or diagonal.
    Track(RailType),
    /// A signal.
    Signal,
    /// A rail station with so many platforms of so many tiles.
    RailStation(RailType, i64, i64),
    /// A rail depot.
    RailDepot(RailType),
    /// A tile of road.
    Road,
    /// A stop on a road that is already there.
    StopOnRoad,
    /// Any other bus or lorry stop.
    Stop,
    /// A road depot.
    RoadDepot,
    /// A dock.
    Dock,
    /// A ship depot.
    ShipDepot,
    /// A tile of canal.
    Canal,
    /// An airport.
    Airport(Airport),
    /// The clearing of a tile of grass.
    Grass,
}

fn track_factor(rail: RailType) -> i64 {
    [8, 12, 16, 24][rail as usize]
}

impl Item {
    /// What it costs, without the clearing of its land.
    pub fn cost(self, settings: &Settings, inflation: Inflation, rules: Rules) -> i64 {
        let price = |base| inflation.price(base, settings.construction_cost);
        let track = |rail| (price(100) * track_factor(rail)) >> 3;
        match self {
            Self::Track(rail) => track(rail),
            Self::Signal => price(65),
            Self::RailStation(rail, platforms, length) => {
                let lengths =
                    if rules >= Rules::V14 { 1 + platforms * length / (platforms + 1) } else { length };
                platforms * length * (price(200) + track(rail)) + lengths * price(180)
            }
            Self::RailDepot(rail) => price(600) + track(rail),
            Self::Road => 2 * price(95),
            Self::StopOnRoad => price(200),
            Self::Stop => price(200) + 2 * price(95),
            Self::RoadDepot => price(500),
            Self::Dock => price(350),
            Self::ShipDepot => price(700),
            Self::Canal => price(5000),
            Self::Airport(airport) => airport.tiles * price(600),
            Self::Grass => price(20),
        }
    }
}

/// All that a company owns, as its upkeep counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Infrastructure {
    /// Tiles of every kind of station but airports.
    pub(crate) stations: i64,
    /// Pieces, by rail type.
    pub(crate) track: [i64; 4],
    pub(crate) signals: i64,
    pub(crate) half_roads: i64,
    pub(crate) half_tramways: i64,
    pub(crate) canals: i64,
    /// The sum of their factors.
    airports: i64,
}

impl Infrastructure {
    /// Counts so many more of an item.
    pub fn add(&mut self, item: Item, count: i64) {
        match item {
            Item::Track(rail) | Item::RailDepot(rail) => self.track[rail as usize] += count,
            Item::Signal => self.signals += count,
            Item::RailStation(rail, platforms, length) => {
                self.stations += count * platforms * length;
                self.track[rail as usize] += count * platforms * length;
            }
            Item::Road | Item::RoadDepot => self.half_roads += 2 * count,
            Item::StopOnRoad => self.stations += count,
            Item::Stop => {
                (self.stations, self.half_roads) = (self.stations + count, self.half_roads + 2 * count)
            }
            Item::Dock => self.stations += 2 * count,
            Item::ShipDepot => self.canals += 4 * count,
            Item::Canal => self.canals += count,
            Item::Airport(airport) => self.airports += count * airport.upkeep,
            Item::Grass => {}
        }
    }

    /// What it costs a month. Nothing, unless the setting is on.
    pub fn upkeep(&self, settings: &Settings, inflation: Inflation) -> i64 {
        let price = |base| inflation.price(base, settings.vehicle_costs);
        // Each new piece costs more than the last.
        let growth = |count: i64| 1 + (count as f64).sqrt().round() as i64;
        let among = |all: i64, base, factor: i64, count: i64, shift: u32| {
            ((i128::from(price(base) * factor) * i128::from(count * growth(all))) >> shift) as i64
        };
        let each = |base, factor, count, shift| among(count, base, factor, count, shift);
        let all_track = self.track.iter().sum();
        let track =
            RailType::ALL.map(|rail| among(all_track, 10, track_factor(rail), self.track[rail as usize], 11));
        let others = [
            each(100, 1, self.stations, 7),
            each(10, 15, self.signals, 8),
            each(10, 16, self.half_roads, 12),
            each(10, 24, self.half_tramways, 12),
            each(8, 1, self.canals, 6),
        ];
        settings.maintenance
            * (track.iter().chain(&others).sum::<i64>() + ((price(5000) * self.airports) >> 3))
    }
}

/// What every company pays each month, whatever it owns.
pub fn monthly_fee(inflation: Inflation) -> i64 {
    ((100 * inflation.prices) >> 16) >> 2
}
