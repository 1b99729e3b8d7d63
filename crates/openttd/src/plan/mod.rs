//! What to build: every mode, engine, length and number of vehicles, searched with the route simulator.
//!
//! A [`Job`] is something to carry. `design` lists the ways to do it, each with the most that it could earn, and
//! `search` runs those that could still win. `survey` finds the jobs in a save.

#![expect(missing_docs, reason = "a request's fields are described by the keys that fill them")]

mod design;
mod file;
mod obstacle;
mod search;
mod sites;
mod survey;

use std::{num::NonZeroUsize, sync::atomic::AtomicBool};

use diagnostic::{Code, Diagnostic, Result};
pub use obstacle::{LeftOut, Obstacle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use sites::is_overland;
pub use survey::{between, next_builds};

use crate::{
    Climate, Date, Rules, Settings, at_most,
    economy::{
        Cargo,
        construction::{AIRPORTS, Airport},
        payment::Inflation,
    },
    vehicles::{
        Engine, Mode,
        line::{self, LONGEST, MOST_HILLS},
    },
    within,
};

/// The years that a route is run for. The first is left out of its yearly profit.
const YEARS: usize = 10;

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
    /// Units a month. Passengers and mail come at this rate at both ends.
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
    keeps_small_airport: bool,
    train_length: i64,
    /// By mode.
    most_vehicles: [i64; 4],
}

/// A cargo to carry between two places.
#[derive(Clone, Debug)]
struct Job {
    cargo: Cargo,
    names: [String; 2],
    links: Vec<Link>,
}

/// One way to join them. Each kind of station has its own site, and so its own catchment.
#[derive(Clone, Debug)]
struct Link {
    mode: Mode,
    airport: Option<Airport>,
    /// How far apart the stations are along each axis.
    offset: [i64; 2],
    ends: [End; 2],
}

#[derive(Clone, Debug, Default)]
struct End {
    /// Units a month of the job's cargo, apart from what houses make.
    production: f64,
    /// The types of the house tiles that it covers.
    houses: Vec<usize>,
    /// The ratings, in percent, of the stations that already take from it.
    rivals: Vec<i64>,
}

impl Market {
    /// Each kind of transport, and for aircraft each of the airports whose times were measured.
    fn ways(&self) -> impl Iterator<Item = (Mode, Option<Airport>)> {
        let [small, city, ..] = AIRPORTS;
        let airports =
            [(small, self.year < 1960 || self.keeps_small_airport), (city, self.year >= city.year)];
        let by_air = airports.into_iter().filter(|&(_, is_offered)| is_offered);
        [(Mode::Train, None), (Mode::Road, None), (Mode::Ship, None)]
            .into_iter()
            .chain(by_air.map(|(airport, _)| (Mode::Aircraft, Some(airport))))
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
            keeps_small_airport: false,
            train_length: 7,
            most_vehicles: [500, 500, 300, 200],
        }
    }

    fn job(&self, market: &Market) -> Job {
        let end =
            |makes: bool| End { production: self.production as f64 * f64::from(makes), ..End::default() };
        let ends = [end(true), end(!self.cargo.is_freight())];
        let link = |(mode, airport)| Link { mode, airport, offset: [self.distance, 0], ends: ends.clone() };
        Job { cargo: self.cargo, names: ["A".into(), "B".into()], links: market.ways().map(link).collect() }
    }
}

/// The best ways to run one route, one for each engine.
pub fn plan(figures: &Figures, request: &Request, cancel: &AtomicBool) -> Result<Plan> {
    within("year", figures.year, 0..=Date::LAST_YEAR)?;
    within("distance", figures.distance, 2..=LONGEST as i64)?;
    within("production", figures.production, 1..=2550)?;
    let market = figures.market();
    let mut plan = search::routes(&market, &figures.job(&market), request, search::SHORTLIST, cancel)?;
    plan.notes.extend(plan.routes.first().map(|_| ON_SALE_FOR_GOOD.into()));
    if plan.routes.iter().any(|route| route.mode == Mode::Ship) {
        plan.notes.push("The figures for ships assume open water all the way.".into());
    }
    Ok(plan)
}

fn stopped() -> Diagnostic {
    Diagnostic::new("the search was stopped before it ended").code(Code::Stopped)
}

#[cfg(test)]
mod tests;
