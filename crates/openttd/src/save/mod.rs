//! A player's saved game.
//!
//! `file/` gives records, `read/` turns them into the types here, and the rest works out what the file leaves out.

#![expect(missing_docs, reason = "the fields are the game's own, in pounds, days and km-ish/h")]

mod catchment;
mod file;
pub mod listing;
mod locale;
mod map;
mod names;
mod newgrf;
mod read;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use locale::Locale;
pub use map::{Building, Ground, Map, Spot, Structure};
pub use newgrf::Doubts;

use crate::{
    Climate, Date, Rules, Settings,
    economy::{Cargo, industry, payment::Inflation, station::Goods, town},
    vehicles::{Engine, Mode},
};

/// A cargo's number in its game.
pub type Slot = u8;

/// A whole save. Every id in it that leads to a town, station or industry has been checked.
#[derive(Debug, Default)]
pub struct Save {
    pub version: u16,
    pub rules: Rules,
    pub climate: Climate,
    /// On the calendar, which decides what is on sale.
    pub year: i64,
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
    /// What houses make, in percent.
    pub town_cargo_scale: i64,
    /// Whether the sandbox holds every station's rating at 100%.
    pub are_ratings_fixed: bool,
}

#[derive(Debug, Default)]
pub struct Company {
    pub name: String,
    pub money: i64,
    pub loan: i64,
    pub is_ai: bool,
    /// The finished ones, newest first.
    pub quarters: Vec<Quarter>,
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
    /// Whether anything was loaded or unloaded in the last 50 days.
    pub is_active: bool,
    /// A bit a slot.
    pub accepts: u64,
    /// The cargoes that have a rating.
    pub piles: BTreeMap<Slot, Pile>,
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

#[derive(Debug)]
pub struct Vehicle {
    pub name: String,
    pub mode: Mode,
    pub owner: usize,
    pub number: i64,
    pub spot: Spot,
    pub age: i64,
    pub max_age: i64,
    /// Out of 65,535.
    pub reliability: i64,
    pub speed: i64,
    /// This year's and last year's, in 256ths.
    pub profits: [i64; 2],
    pub is_stopped: bool,
    pub is_crashed: bool,
    pub is_lost: bool,
    /// The station where it stands, and the days for which it has.
    pub loading: Option<(usize, i64)>,
    /// From front to back.
    pub units: Vec<Unit>,
    /// Its orders to stations.
    pub stops: std::sync::Arc<[Stop]>,
}

/// An engine, a wagon, or an aircraft's second hold.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub engine: usize,
    /// Whether it was bought by itself, unlike a rear engine or a hold.
    pub is_bought: bool,
    pub value: i64,
    pub slot: Slot,
    pub capacity: i64,
    pub load: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stop {
    pub station: usize,
    pub loads: bool,
    pub waits_for_full_load: bool,
    pub unloads: bool,
    /// Whether it leaves its cargo for another vehicle.
    pub transfers: bool,
    /// Whether it unloads even what is not accepted.
    pub unloads_all: bool,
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

    /// The name and place of an industry or town.
    pub fn site(&self, site: Site) -> (&str, Spot) {
        match site {
            Site::Industry(id) => (&self.industries[&id].name, self.industries[&id].spot),
            Site::Town(id) => (&self.towns[&id].name, self.towns[&id].spot),
        }
    }

    /// The id of the company with the number that the game shows, or else of the first that a person plays.
    pub fn company(&self, number: Option<usize>) -> diagnostic::Result<usize> {
        let ids = self.companies.keys().copied();
        let chosen = match number {
            Some(number) => ids.clone().find(|id| id + 1 == number),
            None => ids.min_by_key(|id| self.companies[id].is_ai),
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

impl Vehicle {
    /// In pounds.
    pub fn profit_this_year(&self) -> i64 {
        self.profits[0] >> 8
    }

    /// In pounds.
    pub fn profit_last_year(&self) -> i64 {
        self.profits[1] >> 8
    }

    /// Its capacity and load of each cargo.
    pub fn cargo(&self) -> BTreeMap<Slot, [i64; 2]> {
        let mut cargo = BTreeMap::<_, [i64; 2]>::new();
        for unit in self.units.iter().filter(|unit| unit.capacity > 0) {
            let sums = cargo.entry(unit.slot).or_default();
            *sums = [sums[0] + unit.capacity, sums[1] + unit.load];
        }
        cargo
    }

    /// What it would sell for.
    pub fn value(&self) -> i64 {
        self.units.iter().map(|unit| unit.value).fold(0, i64::saturating_add)
    }

    /// In pounds a year, unless a NewGRF has changed a part of it.
    pub fn running_cost(&self, save: &Save) -> Option<i64> {
        let cost = |unit: &Unit| Some(save.engine(unit.engine)?.running_cost(&save.settings, save.inflation));
        self.units.iter().filter(|unit| unit.is_bought).map(cost).sum::<Option<i64>>().map(|sum| sum >> 8)
    }
}
