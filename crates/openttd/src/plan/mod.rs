//! What to build: every mode, engine, length and number of vehicles, searched with the route simulator.
//!
//! A [`Job`] is something to carry. `design` lists the ways to do it, each with the most that it could earn, and
//! `search` runs those that could still win. `survey` finds the jobs in a save, and `sites` their stations' tiles.

#![expect(missing_docs, reason = "a request's fields are described by the keys that fill them")]

mod design;
mod file;
mod ground;
mod in_save;
mod obstacle;
mod passage;
mod record;
mod search;
mod sites;
mod survey;
mod winners;

use std::{num::NonZeroUsize, sync::atomic::AtomicBool};

use diagnostic::{Code, Diagnostic, Result};
pub use in_save::{between, next_builds};
pub use obstacle::{LeftOut, Obstacle};
pub(crate) use passage::is_overland;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Climate, Date, Rules, Settings, at_most,
    economy::{
        Cargo,
        construction::{AIRPORTS, Airport, Infrastructure},
        houses::{Generation, House},
        industry::Industry,
        payment::Inflation,
        scale::Yield,
    },
    save::Spot,
    vehicles::{
        Engine, Mode, RailType,
        line::{self, LONGEST, MOST_HILLS},
    },
    within,
};

/// The years that a route is run for. The first is left out of its yearly profit.
const YEARS: usize = 10;

/// The tiles of the longest train that is tried, unless the platforms are given.
const USUAL_TRAIN_LENGTH: i64 = 7;

/// At each station of a railway with several trains, unless they are given.
const USUAL_PLATFORMS: i64 = 2;

const ON_SALE_FOR_GOOD: &str = "Your game may bring a vehicle up to two years later, or retire it. Plan from a save to use only what it sells.";

/// What makes one route better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "RouteRanking")]
pub enum Rank {
    #[default]
    /// The most profit in a year.
    Profit,
    /// The fewest years until it has paid for itself.
    Payback,
}

/// How to search, and within what.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub rank: Rank,
    /// In pounds, for vehicles and line together.
    pub budget: Option<i64>,
    /// Empty for all four.
    pub modes: Vec<Mode>,
    /// In tiles. With `None`, as long as the train.
    pub platform: Option<i64>,
    /// At each station of a railway with several trains. With `None`, 2.
    pub platforms: Option<i64>,
    /// Each as the tiles before it, its climb, and its level top.
    pub hills: Vec<[i64; 3]>,
    pub seed: u64,
    /// Of each finalist. With `None`, as many as there is time for.
    pub runs: Option<u64>,
    pub threads: Option<NonZeroUsize>,
}

/// A route that is described by figures alone.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub rules: Rules,
    pub climate: Climate,
    pub settings: Settings,
    pub year: i64,
    pub cargo: Cargo,
    pub distance: i64,
    /// Units a month, as the game shows them. Passengers and mail come at this rate at both ends.
    pub production: i64,
}

/// What to build. Money is in pounds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RoutePlan")]
pub struct Plan {
    /// What the routes are ranked by.
    pub rank: Rank,
    /// The most that a route may cost.
    pub budget: Option<i64>,
    /// The seed that repeats it.
    pub seed: u64,
    /// How many designs were compared.
    pub designs: usize,
    /// How many of them were simulated.
    pub simulated: usize,
    /// The routes, the best first.
    pub routes: Vec<Proposal>,
    /// Each kind of transport that has no route here, and why.
    pub left_out: Vec<LeftOut>,
    /// What the plan takes for granted.
    pub notes: Vec<String>,
}

/// One route that could be built.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Proposal {
    /// Where the cargo comes from.
    pub from: String,
    /// Where it goes.
    pub to: String,
    /// What is carried.
    pub cargo: &'static str,
    /// The tiles between the stations.
    pub distance: i64,
    /// The kind of transport.
    pub mode: Mode,
    /// The name of the engine or vehicle.
    pub engine: &'static str,
    /// The game's number for it.
    pub engine_id: u16,
    /// How many engines each train has.
    pub engines: usize,
    /// How many wagons each train has.
    pub wagons: usize,
    /// How many of the wagons are for mail, in a passenger train.
    pub mail_wagons: usize,
    /// How many vehicles to buy.
    pub vehicles: usize,
    /// The length of a rail station, in tiles.
    pub platform: Option<i64>,
    /// The kind of airport.
    pub airport: Option<&'static str>,
    /// Whether vehicles wait for a full load.
    pub full_load: bool,
    /// The profit in a year.
    pub profit: f64,
    /// The cost of the vehicles and the line together.
    pub cost: i64,
    /// The cost of the vehicles.
    pub vehicle_cost: i64,
    /// The cost of the line, its stations and its depot.
    pub line_cost: i64,
    /// The years until the profits cover the cost.
    pub payback_years: Option<f64>,
    /// The first station's average rating.
    pub rating_percent: f64,
    /// The days of a round trip.
    pub round_trip_days: Option<f64>,
    /// What an open subsidy would add in all.
    pub subsidy: Option<f64>,
    /// The months left to win that subsidy.
    pub subsidy_months_left: Option<i64>,
    /// How many times it was run.
    pub runs: u64,
    /// The text of its route file.
    pub route: String,
    /// What else its trains have wagons for.
    pub second_cargo: Option<&'static str>,
    /// How many of the wagons are for that.
    pub second_cargo_wagons: usize,
    /// The kind of track to build.
    pub rail_type: Option<RailType>,
    /// How many platforms a rail station has.
    pub platforms: Option<i64>,
    /// What it adds to the company's upkeep in a year. The profit is after that.
    pub upkeep: f64,
    /// In a save, where its two stations go.
    pub stations: Vec<StationSite>,
    /// What to do, or to wait for, before building it.
    pub first: Vec<String>,
}

/// The tiles of a station.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct StationSite {
    /// The corner with the least x and y.
    pub north: Spot,
    /// The opposite corner.
    pub south: Spot,
    /// Whether the ground must be levelled first, or for a dock the bank shaped.
    pub needs_earthworks: bool,
    /// Whether it is an oil rig's own station, beside this tile, so that nothing is built.
    pub exists: bool,
}

/// A game, as far as it bears on what can be bought and built.
#[derive(Clone, Debug)]
struct Market {
    rules: Rules,
    climate: Climate,
    settings: Settings,
    year: i64,
    inflation: Inflation,
    /// Each model on sale, with its reliability if that is known.
    models: Vec<(&'static Engine, Option<f64>)>,
    /// Whether a NewGRF's models are on sale too.
    has_unknown_models: bool,
    keeps_small_airport: bool,
    are_ratings_fixed: bool,
    /// In tiles, as the game limits it.
    longest_train: i64,
    /// By mode.
    most_vehicles: [i64; 4],
    /// What the company pays upkeep for already.
    owned: Infrastructure,
    /// By type of house, the passengers and the mail that it offers in a year.
    house_offers: Vec<[f64; 2]>,
}

/// What one vehicle is to carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Load {
    cargo: Cargo,
    /// An industry's other cargo, which the same train must take too.
    with: Option<Cargo>,
}

/// A kind of transport, with its kind of station.
#[derive(Clone, Copy, Debug)]
struct Way {
    mode: Mode,
    airport: Option<Airport>,
    /// A rail station's platforms and their length, if it has a site. Without one, it is made to suit its trains.
    platforms: Option<[i64; 2]>,
}

/// Something to carry between two places.
#[derive(Clone, Debug)]
struct Job {
    load: Load,
    names: [String; 2],
    links: Vec<Link>,
}

/// One way to join them. Each kind of station has its own site, and so its own catchment.
#[derive(Clone, Debug)]
struct Link {
    way: Way,
    /// How far apart the stations are along each axis.
    offset: [i64; 2],
    ends: [End; 2],
}

#[derive(Clone, Debug, Default)]
struct End {
    /// Units a month of each of the job's cargoes, apart from what houses make.
    production: [f64; 2],
    /// The types of the house tiles that it covers.
    houses: Vec<usize>,
    /// The ratings, in percent, of the stations that already take from it.
    rivals: Vec<i64>,
    site: Option<StationSite>,
    /// What must be done before its station is built.
    first: Vec<String>,
}

impl Load {
    fn of(cargo: Cargo) -> Self {
        Self { cargo, with: None }
    }

    /// What may ride along. Mail goes with passengers where that pays.
    fn second(self) -> Option<Cargo> {
        self.with.or((self.cargo == Cargo::PASSENGERS).then_some(Cargo::MAIL))
    }

    fn slots(self) -> (u8, Option<u8>) {
        (self.cargo.slot, self.with.map(|cargo| cargo.slot))
    }

    /// Those that must be carried.
    fn cargoes(self) -> impl Iterator<Item = Cargo> {
        [self.cargo].into_iter().chain(self.with)
    }

    fn name(self) -> String {
        Vec::from_iter(self.cargoes().map(|cargo| cargo.name.to_lowercase())).join(" and ")
    }
}

impl End {
    fn is_source(&self) -> bool {
        self.production[0] > 0.0 || !self.houses.is_empty()
    }
}

fn house_offers(settings: &Settings) -> Vec<[f64; 2]> {
    let offers = |house: House| {
        [Cargo::PASSENGERS, Cargo::MAIL]
            .map(|cargo| house.yearly(cargo.slot, Generation::of(settings), settings))
    };
    (0..).map_while(House::of_type).map(offers).collect()
}

impl Market {
    /// Each kind of transport, and for aircraft each of the airports whose times were measured.
    fn ways(&self) -> impl Iterator<Item = Way> {
        let [small, city, ..] = AIRPORTS;
        let airports =
            [(small, self.year < 1960 || self.keeps_small_airport), (city, self.year >= city.year)];
        let by_air = airports.into_iter().filter(|&(_, is_offered)| is_offered);
        [(Mode::Train, None), (Mode::Road, None), (Mode::Ship, None)]
            .into_iter()
            .chain(by_air.map(|(airport, _)| (Mode::Aircraft, Some(airport))))
            .map(|(mode, airport)| Way { mode, airport, platforms: None })
    }

    /// In tiles.
    fn train_length(&self, request: &Request) -> i64 {
        request.platform.unwrap_or(USUAL_TRAIN_LENGTH).min(self.longest_train)
    }

    /// How a route file reads a `production` of a cargo.
    fn yield_of(&self, cargo: Cargo) -> Yield {
        Yield::of(
            Industry::making(cargo, self.climate).map(|industry| industry.life(self.climate)),
            &self.settings,
        )
    }
}

impl Link {
    fn distance(&self) -> i64 {
        self.offset[0] + self.offset[1]
    }
}

impl Request {
    fn check(&self) -> Result<()> {
        self.platform.map(|tiles| within("platform", tiles, 1..=64)).transpose()?;
        self.platforms.map(|count| within("platforms", count, 1..=64)).transpose()?;
        at_most("hills", self.hills.len(), MOST_HILLS)?;
        self.hills
            .as_flattened()
            .iter()
            .try_for_each(|&tiles| within("hills", tiles, 0..=LONGEST as i64).map(drop))?;
        let is_on_land = self.wants(Mode::Train) || self.wants(Mode::Road);
        let unused = [
            ("platform", self.platform.is_some() && !self.wants(Mode::Train), "trains"),
            ("platforms", self.platforms.is_some() && !self.wants(Mode::Train), "trains"),
            ("hills", !self.hills.is_empty() && !is_on_land, "trains and road vehicles"),
        ];
        unused.into_iter().find(|&(_, is_unused, _)| is_unused).map_or(Ok(()), |(key, _, users)| {
            let error = Diagnostic::new(format!("`{key}` is only for {users}, which `mode` leaves out"));
            Err(error.code(Code::Conflict).of_key(key).hint("leave it out, or search those too"))
        })
    }

    fn threads(&self) -> usize {
        dice::trials::threads_within(self.threads, 1 << 20, u64::MAX)
    }

    fn wants(&self, mode: Mode) -> bool {
        self.modes.is_empty() || self.modes.contains(&mode)
    }

    /// Refuses hills that do not lie between two stations so far apart, or that run into each other.
    fn check_hills(&self, distance: i64) -> Result<()> {
        let first_free = self.platform.unwrap_or(1);
        let mut tiles = line::lay(&vec![0; distance as usize])?;
        for &[after, climb, level] in &self.hills {
            let end = after + 2 * climb + level;
            let (fault, hint): (String, String) = if climb == 0 {
                ("has no tile uphill".into(), "write a hill as AFTER:CLIMB:LEVEL, such as 17:4:3".into())
            } else if after < first_free {
                (
                    "does not fit: it starts inside the first station".into(),
                    format!("start it after {first_free} tiles or more"),
                )
            } else if end > distance {
                let fault = format!(
                    "does not fit: it ends after {end} tiles, and the second station is at {distance}"
                );
                (
                    fault,
                    "a hill takes the tiles before it, those up, those along its top, and as many down as up"
                        .into(),
                )
            } else if line::raise(&mut tiles, after, climb, level).is_err() {
                ("does not fit: its slope lies on that of another hill".into(), "move one of them".into())
            } else {
                continue;
            };
            let error = Diagnostic::new(format!("the hill {after}:{climb}:{level} {fault}"));
            return Err(error.code(Code::OutOfRange).of_key("hills").hint(hint));
        }
        Ok(())
    }

    fn score(&self, profit: f64, payback_years: Option<f64>) -> f64 {
        match self.rank {
            Rank::Profit => profit,
            Rank::Payback => payback_years.map_or(0.0, f64::recip),
        }
    }
}

impl Figures {
    fn market(&self) -> Market {
        let opening = Date { year: self.year, month: 1 };
        let is_inflated = self.settings.inflation == 1;
        Market {
            rules: self.rules,
            climate: self.climate,
            settings: self.settings,
            year: self.year,
            inflation: if is_inflated {
                Inflation::at(opening, self.year, self.settings.interest)
            } else {
                Inflation::NONE
            },
            models: Engine::all(self.climate)
                .filter(|engine| engine.year() <= self.year)
                .map(|engine| (engine, None))
                .collect(),
            has_unknown_models: false,
            keeps_small_airport: false,
            are_ratings_fixed: false,
            longest_train: 64,
            most_vehicles: [500, 500, 300, 200],
            owned: Infrastructure::default(),
            house_offers: house_offers(&self.settings),
        }
    }

    fn job(&self, market: &Market) -> Job {
        let end = |makes: bool| End {
            production: [self.production as f64 * f64::from(makes), 0.0],
            ..End::default()
        };
        let ends = [end(true), end(!self.cargo.is_freight())];
        let link = |way| Link { way, offset: [self.distance, 0], ends: ends.clone() };
        Job {
            load: Load::of(self.cargo),
            names: ["A".into(), "B".into()],
            links: market.ways().map(link).collect(),
        }
    }
}

/// The best ways to run one route, one for each engine.
pub fn plan(figures: &Figures, request: &Request, cancel: &AtomicBool) -> Result<Plan> {
    within("year", figures.year, 0..=Date::LAST_YEAR)?;
    within("distance", figures.distance, 2..=LONGEST as i64)?;
    figures.settings.check(figures.rules).map_err(|error| error.of_key("set"))?;
    let market = figures.market();
    within("production", figures.production, 1..=market.yield_of(figures.cargo).most())?;
    let mut plan = search::routes(&market, &figures.job(&market), request, search::SHORTLIST, cancel)?;
    plan.notes.extend(plan.routes.first().map(|_| ON_SALE_FOR_GOOD.into()));
    if plan.routes.iter().any(|route| route.mode == Mode::Ship) {
        plan.notes.push("The figures for ships assume open water all the way.".into());
    }
    Ok(plan)
}

impl Plan {
    fn empty(request: &Request) -> Self {
        let Request { rank, budget, seed, .. } = *request;
        Self {
            rank,
            budget,
            seed,
            designs: 0,
            simulated: 0,
            routes: Vec::new(),
            left_out: Vec::new(),
            notes: Vec::new(),
        }
    }
}

fn stopped() -> Diagnostic {
    Diagnostic::new("the search was stopped before it ended").code(Code::Stopped)
}

#[cfg(test)]
mod tests;
