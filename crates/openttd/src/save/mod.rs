//! A player's saved game.
//!
//! `file/` gives records, `read/` turns them into the types here, and the rest works out what the file leaves out.

#![expect(missing_docs, reason = "the fields are the game's own, in pounds, days and km-ish/h")]

mod catchment;
mod file;
mod fleet;
mod holdings;
pub mod listing;
mod locale;
mod map;
mod names;
mod newgrf;
mod read;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use fleet::{Goal, Loading, Order, Service, Stop, Unit, Vehicle};
pub use locale::Locale;
pub use map::{Building, Ground, Map, Spot, Structure, Tile};
pub use newgrf::Doubts;

use crate::{
    Climate, Date, Rules, Settings,
    economy::{Cargo, industry, payment::Inflation, station::Goods, town},
    vehicles::{Engine, RailType},
};

/// A cargo's number in its game.
pub type Slot = u8;

/// A whole save. Every id in it that leads to a town, station or industry has been checked.
#[derive(Debug, Default)]
pub struct Save {
    pub version: u16,
    pub rules: Rules,
    pub climate: Climate,
    /// The calendar, which the player sees and which decides what is on sale: the month, and the day of it.
    pub calendar: (Date, i64),
    /// On the economy's clock, which the books follow: the month, and the day of it.
    pub today: (Date, i64),
    pub settings: Settings,
    pub options: Options,
    pub inflation: Inflation,
    pub locale: Locale,
    pub doubts: Doubts,
    pub map: Map,
    pub companies: BTreeMap<usize, Company>,
    pub stations: BTreeMap<usize, Station>,
    pub industries: BTreeMap<usize, Industry>,
    pub towns: BTreeMap<usize, Town>,
    pub vehicles: BTreeMap<usize, Vehicle>,
    /// Each one's name and tile, by its id among the stations'.
    pub waypoints: BTreeMap<usize, (String, Spot)>,
    pub depots: BTreeMap<usize, Spot>,
    /// What each of the map's numbers for a rail type stands for. `None` for a NewGRF's.
    pub rail_types: Vec<Option<RailType>>,
    /// The game's link graph: by the cargo, and by the stations from which and to which it went without a stop.
    pub hops: BTreeMap<(Slot, usize, usize), Hop>,
    pub subsidies: Vec<Subsidy>,
    /// By engine id.
    pub models: BTreeMap<usize, Model>,
}

/// The settings that bear on advice, beside those that bear on a route.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub max_loan: i64,
    pub train_length: i64,
    /// By mode.
    pub most_vehicles: [i64; 4],
    pub town_growth: i64,
    pub is_council_permissive: bool,
    pub allows_bribes: bool,
    pub snow_line: i64,
    pub subsidy_multiplier: i64,
    pub subsidy_years: i64,
    pub feeder_share: i64,
    /// Whether cargo distribution is on: for passengers, mail, valuables, and the rest.
    pub distribution: [bool; 4],
    pub has_modified_catchment: bool,
    pub serves_neutral_industries: bool,
    pub keeps_small_airport: bool,
    /// Whether councils limit airports by their noise, and not by their number.
    pub limits_noise: bool,
    /// The most tiles across a station.
    pub station_spread: i64,
    pub has_infinite_money: bool,
    pub forbids_right_angles: bool,
    /// Whether electric engines need wires.
    pub has_wires: bool,
    /// Whether the sandbox holds every station's rating at 100%.
    pub are_ratings_fixed: bool,
}

#[derive(Debug, Default)]
pub struct Company {
    pub name: String,
    pub money: i64,
    pub loan: i64,
    pub is_ai: bool,
    /// The months past its life at which the game renews a vehicle, if it does.
    pub autorenew_months: Option<i64>,
    /// The models that the game swaps for others in a depot, each with the one that takes its place.
    pub replacements: Vec<[usize; 2]>,
    pub last_year: Books,
    /// The finished ones, newest first.
    pub quarters: Vec<Quarter>,
}

/// What a company earned and spent in a year.
#[derive(Clone, Copy, Debug, Default)]
pub struct Books {
    pub income: i64,
    pub running_costs: i64,
    /// Of stations, track and roads.
    pub upkeep: i64,
    pub interest: i64,
}

/// What went between two stations, as a year's worth.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub room: f64,
    pub carried: f64,
    /// The mean time that it took, if the game knows.
    pub ticks: Option<f64>,
}

/// Of the cargo that began at `source` and is now at a station, so many units a month are to go on to `via`.
///
/// Where that is the station itself, they end there.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub source: usize,
    pub via: usize,
    pub share: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Quarter {
    pub profit: i64,
    pub delivered: i64,
    pub cargo_types: i64,
    pub performance: i64,
}

#[derive(Debug, Default)]
pub struct Station {
    pub name: String,
    pub spot: Spot,
    pub town: usize,
    /// A company, or 16 for nobody.
    pub owner: usize,
    /// A bit each for rail, lorries, buses, aircraft and ships.
    pub facilities: u8,
    pub airport: usize,
    /// By mode, the middle of the tiles at which its vehicles stop.
    pub centres: [Option<Spot>; 4],
    /// Whether anything was loaded or unloaded in the last 50 days.
    pub is_active: bool,
    /// A bit a slot.
    pub accepts: u64,
    /// The cargoes that have a rating.
    pub piles: BTreeMap<Slot, Pile>,
    /// For each cargo that is distributed, in the order of their sources.
    pub flows: BTreeMap<Slot, Vec<Flow>>,
    /// The houses that it covers, as indexes of the map's buildings.
    pub houses: Vec<usize>,
    /// The industries that it covers.
    pub industries: Vec<usize>,
}

/// One cargo at one station.
#[derive(Debug)]
pub struct Pile {
    pub goods: Goods,
    /// Units promised to a vehicle, which `goods.waiting` leaves out.
    pub reserved: i64,
    /// What waits for each next stop. `None` is any stop.
    pub by_next_stop: Vec<(Option<usize>, i64)>,
    /// What waits, by the station where it began.
    pub by_source: BTreeMap<usize, i64>,
}

#[derive(Debug, Default)]
pub struct Industry {
    pub name: String,
    pub type_id: u8,
    /// `None` for a NewGRF's.
    pub kind: Option<industry::Industry>,
    /// Its north corner.
    pub spot: Spot,
    pub size: [i64; 2],
    pub town: usize,
    /// 16 at the start, and 0 once its closure is announced.
    pub level: i64,
    pub last_produced_in: i64,
    pub outputs: Vec<Output>,
    pub accepts: Vec<Slot>,
    /// An oil rig's own station.
    pub own_station: Option<usize>,
    /// The stations that cover it.
    pub stations: Vec<usize>,
}

/// What an industry or a town made of one cargo last month, and what stations got of it.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub slot: Slot,
    /// An industry's units a production.
    pub rate: i64,
    pub produced: i64,
    pub transported: i64,
}

#[derive(Debug, Default)]
pub struct Town {
    pub name: String,
    pub spot: Spot,
    pub is_city: bool,
    pub population: i64,
    pub houses: i64,
    /// By company, for those that it has an opinion of.
    pub ratings: BTreeMap<usize, i64>,
    /// A bit a company.
    pub statues: u16,
    /// Who holds exclusive rights.
    pub exclusive: Option<usize>,
    pub is_growing: bool,
    pub is_funded: bool,
    /// The days between its tries at growing.
    pub growth_days: Option<i64>,
    /// What it needs each month in order to grow, and did not get last month.
    pub lacks: Vec<&'static str>,
    pub outputs: Vec<Output>,
}

/// An industry or a town.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Industry(usize),
    Town(usize),
}

/// An offer that nobody has won yet.
#[derive(Clone, Copy, Debug)]
pub struct Subsidy {
    pub slot: Slot,
    pub from: Site,
    pub to: Site,
    pub months_left: i64,
}

/// A model of vehicle, in this game.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// A bit for each company that can buy it.
    pub on_sale: u16,
    /// Out of 65,535, after a service.
    pub reliability: i64,
}

impl Save {
    /// The cargo in a slot, unless NewGRFs may have changed it.
    pub fn cargo(&self, slot: Slot) -> Option<Cargo> {
        Cargo::all(self.climate).find(|cargo| cargo.slot == slot && !self.doubts.cargoes)
    }

    /// What a cargo is called within a sentence.
    pub fn cargo_name(&self, slot: Slot) -> String {
        self.cargo(slot).map_or_else(|| format!("cargo {slot}"), |cargo| cargo.name.to_lowercase())
    }

    /// The model with an id, unless a NewGRF has changed it.
    pub fn engine(&self, id: usize) -> Option<&'static Engine> {
        Engine::with_id(id).filter(|_| !self.doubts.engines.contains(&id))
    }

    /// The base set's models that a company can buy.
    pub fn on_sale(&self, company: usize) -> impl Iterator<Item = (&'static Engine, Model)> {
        let offered = self.models.iter().filter(move |(_, model)| model.on_sale >> company & 1 == 1);
        offered.filter_map(|(&id, &model)| Some((self.engine(id)?, model)))
    }

    /// Whether a company can buy a model.
    pub fn sells(&self, company: usize, engine: usize) -> bool {
        self.models.get(&engine).is_some_and(|model| model.on_sale >> company & 1 == 1)
    }

    /// Whether the game would renew a vehicle that came to a depot in so many days.
    pub fn renews(&self, vehicle: &Vehicle, days_ahead: i64) -> bool {
        let is_due = |months: i64| vehicle.age + days_ahead >= vehicle.max_age + 30 * months;
        self.companies[&vehicle.owner].autorenew_months.is_some_and(is_due)
            && self.sells(vehicle.owner, vehicle.units[0].engine)
    }

    /// Whether the game would swap a part of a vehicle for another model.
    pub fn replaces(&self, vehicle: &Vehicle) -> bool {
        let applies = |&[old, new]: &[usize; 2]| {
            vehicle.units.iter().any(|unit| unit.engine == old) && self.sells(vehicle.owner, new)
        };
        self.companies[&vehicle.owner].replacements.iter().any(applies)
    }

    /// Whether a cargo chooses its own destinations.
    pub fn is_distributed(&self, slot: Slot) -> bool {
        let is_armoured = slot == 10 && self.climate != Climate::Toyland;
        self.options.distribution[match slot {
            0 => 0,
            2 => 1,
            _ if is_armoured => 2,
            _ => 3,
        }]
    }

    /// Its towns, and then its industries.
    pub fn sites(&self) -> impl Iterator<Item = Site> + Clone {
        let towns = self.towns.keys().map(|&id| Site::Town(id));
        towns.chain(self.industries.keys().map(|&id| Site::Industry(id)))
    }

    /// The name and place of an industry or town.
    pub fn site(&self, site: Site) -> (&str, Spot) {
        match site {
            Site::Industry(id) => (&self.industries[&id].name, self.industries[&id].spot),
            Site::Town(id) => (&self.towns[&id].name, self.towns[&id].spot),
        }
    }

    /// The id of the company with the number that the game shows, or else of the first that a person plays and that has vehicles.
    pub fn company(&self, number: Option<usize>) -> diagnostic::Result<usize> {
        let ids = self.companies.keys().copied();
        let chosen = match number {
            Some(number) => ids.clone().find(|id| id + 1 == number),
            None => ids.min_by_key(|&id| {
                (self.vehicles.values().all(|it| it.owner != id), self.companies[&id].is_ai)
            }),
        };
        chosen.ok_or_else(|| {
            let known = self.companies.iter().map(|(id, company)| format!("{} is {}", id + 1, company.name));
            match number.filter(|_| !self.companies.is_empty()) {
                Some(number) => diagnostic::Diagnostic::new(format!("this game has no company {number}"))
                    .code(diagnostic::Code::UnknownName)
                    .of_key("company")
                    .hint(known.collect::<Vec<_>>().join("; ")),
                None => diagnostic::Diagnostic::new("this game has no company")
                    .code(diagnostic::Code::Missing)
                    .of_key("company")
                    .hint("start one in the game, and save again"),
            }
        })
    }

    /// Whether the town that has a say over a tile refuses a company new stations.
    pub fn refuses_stations(&self, company: usize, spot: Spot) -> bool {
        let nearest = self.towns.values().min_by_key(|town| town.spot.distance(spot));
        let rating = nearest
            .filter(|town| town.spot.distance(spot) < town::REACH)
            .and_then(|town| town.ratings.get(&company));
        rating.is_some_and(|&rating| rating < town::STATION_RATING) && !self.options.is_council_permissive
    }

    /// The stations of any company that count as being in a town.
    pub fn stations_in<'a>(&'a self, town: &'a Town) -> impl Iterator<Item = &'a Station> + Clone {
        let zone = town::zone(town.houses);
        self.stations.values().filter(move |station| station.spot.squared_distance(town.spot) <= zone)
    }
}

impl Pile {
    /// What the game shows as waiting.
    pub fn total(&self) -> i64 {
        self.goods.waiting + self.reserved
    }
}

impl Station {
    pub fn accepts(&self, slot: Slot) -> bool {
        self.accepts.checked_shr(slot.into()).is_some_and(|bits| bits & 1 == 1)
    }
}

impl Output {
    /// The share transported, as the game shows it.
    pub fn percent(self) -> i64 {
        crate::economy::station::percent(
            (256 * self.transported).checked_div(self.produced).unwrap_or(0).min(255),
        )
    }
}
