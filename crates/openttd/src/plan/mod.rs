//! What to build: every mode, engine, length and number of vehicles, searched with the route simulator.
//!
//! A [`Job`] is something to carry. `design` lists the ways to do it, each with the most that it could earn, and
//! `search` runs those that could still win. `survey` finds the jobs in a save.

#![expect(missing_docs, reason = "docs/openttd-plan.md describes each flag and key")]

mod design;
mod file;
mod search;
mod sites;
mod survey;

use std::{num::NonZeroUsize, sync::atomic::AtomicBool};

use diagnostic::{Diagnostic, Result};
use serde::Serialize;
pub use survey::{between, next_builds};

use crate::{
    Climate, Date, Rules, Settings,
    economy::{
        Cargo,
        construction::{AIRPORTS, Airport},
        payment::Inflation,
    },
    vehicles::{Engine, Mode, line::LONGEST},
    within,
};

/// The years that a route is run for. The first is left out of its yearly profit.
const YEARS: usize = 10;

/// What makes one route better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    #[default]
    Profit,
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

#[derive(Clone, Debug, Serialize)]
pub struct Plan {
    pub rank: Rank,
    pub budget: Option<i64>,
    pub seed: u64,
    /// The designs that were weighed, and how many of them had to be run.
    pub designs: usize,
    pub simulated: usize,
    /// The best first.
    pub routes: Vec<Proposal>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Proposal {
    pub from: String,
    pub to: String,
    pub cargo: &'static str,
    pub distance: i64,
    pub mode: Mode,
    pub engine: &'static str,
    pub engine_id: u16,
    pub engines: usize,
    pub wagons: usize,
    /// How many of the wagons are for mail, in a passenger train.
    pub mail_wagons: usize,
    pub vehicles: usize,
    pub platform: Option<i64>,
    pub airport: Option<&'static str>,
    pub full_load: bool,
    pub profit: f64,
    pub cost: i64,
    pub vehicle_cost: i64,
    pub line_cost: i64,
    pub payback_years: Option<f64>,
    pub rating_percent: f64,
    pub round_trip_days: Option<f64>,
    /// What an open subsidy would add in all, and the months left to win it.
    pub subsidy: Option<f64>,
    pub subsidy_months_left: Option<i64>,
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
        self.platform.map(|tiles| within("the platform's length", tiles, 1..=64)).transpose()?;
        self.platforms.map(|count| within("the number of platforms", count, 1..=64)).transpose()?;
        self.hills
            .as_flattened()
            .iter()
            .try_for_each(|&tiles| within("a hill's figure", tiles, 0..=LONGEST as i64).map(drop))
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
    within("the year", figures.year, 0..=Date::LAST_YEAR)?;
    within("the distance", figures.distance, 2..=LONGEST as i64)?;
    within("the production", figures.production, 1..=2550)?;
    let market = figures.market();
    let mut plan = search::routes(&market, &figures.job(&market), request, search::SHORTLIST, cancel)?;
    plan.notes.push("A vehicle is taken to be on sale from its earliest date for good.".into());
    if plan.routes.iter().any(|route| route.mode == Mode::Ship) {
        plan.notes.push("Ships are taken to have open water all the way.".into());
    }
    Ok(plan)
}

fn stopped() -> Diagnostic {
    Diagnostic::new("stopped before the search ended")
}

#[cfg(test)]
mod tests;
