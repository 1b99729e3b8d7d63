//! A route over years: production, rating, loading, movement, ageing, payment and costs, acting on each other.

mod agenda;
mod forecast;
mod ledger;
mod legs;
mod producer;
mod read;
mod remarks;
mod trial;
mod way;
mod works;

use diagnostic::{Code, Diagnostic, Result};
pub use forecast::{CargoForecast, Forecast, RouteRequest, YearForecast, forecast, speeds};
pub(crate) use way::Way;
pub(crate) use works::Works;

use crate::{
    Climate, Date, Rules, Settings,
    economy::{
        Cargo,
        construction::{Airport, Infrastructure},
        houses::House,
        industry::{Industry, Life},
        payment::Inflation,
    },
    vehicles::{
        Consist, Mode, RailType,
        line::{Berth, Tile},
        loading::Order,
    },
};

/// One output of an industry that a stop covers.
#[derive(Clone, Copy, Debug)]
struct Supply {
    cargo: Cargo,
    /// The type that usually makes it.
    industry: Option<Industry>,
    /// Before the game's scale, which is in percent.
    rate: i64,
    scale: i64,
    threshold: i64,
    life: Life,
}

#[derive(Clone, Debug)]
pub(crate) struct Stop {
    name: String,
    berth: Berth,
    pub(crate) order: Order,
    /// How many vehicles can load at once.
    platforms: usize,
    supplies: Vec<Supply>,
    houses: Vec<House>,
    /// The ratings of rival companies' stations that cover the same producers.
    rivals: Vec<i64>,
    accepts: Vec<Cargo>,
    has_statue: bool,
}

impl Stop {
    fn makes(&self, cargo: Cargo) -> bool {
        self.supplies.iter().any(|supply| supply.cargo == cargo)
            || !cargo.is_freight() && !self.houses.is_empty()
    }
}

/// A checked route.
#[derive(Clone, Debug)]
pub struct Route {
    /// Whose rules it follows.
    pub(crate) rules: Rules,
    /// What its file says that was probably not meant.
    pub warnings: Vec<Diagnostic>,
    climate: Climate,
    year: i64,
    years: usize,
    /// The first years, which the steady figures leave out.
    warm_up: usize,
    pub(crate) settings: Settings,
    pub(crate) tiles: Vec<Tile>,
    tracks: i64,
    airport: Airport,
    pub(crate) stops: Vec<Stop>,
    /// The stops in the order visited, round and round.
    orders: Vec<usize>,
    /// Each kind of vehicle, and how many.
    pub(crate) fleets: Vec<(Consist, usize)>,
    reliability: f64,
    service_days: u64,
    /// At the start, if it is not what the year gives.
    inflation: Option<Inflation>,
    /// What the company has beside it.
    owned: Infrastructure,
    /// Whether the sandbox holds its stations' ratings at the top.
    are_ratings_fixed: bool,
    /// For a search's quick run.
    pub(crate) haste: Option<Haste>,
}

fn stopped() -> Diagnostic {
    Diagnostic::new("the route was stopped before its first run ended").code(Code::Stopped)
}

impl Route {
    /// Makes it follow other rules than its file's.
    pub fn follow(&mut self, rules: Rules) -> Result<()> {
        self.rules = rules;
        self.settings.check(rules)
    }

    fn mode(&self) -> Mode {
        self.fleets[0].0.mode()
    }

    fn opening_inflation(&self) -> Inflation {
        let opening = Date { year: self.year, month: 1 };
        let by_year = || Inflation::at(opening, self.year, self.settings.interest);
        self.inflation.or((self.settings.inflation == 1).then(by_year)).unwrap_or_default()
    }

    fn works(&self) -> Works {
        let rails = self.fleets.iter().map(|(train, _)| train.rail().to_build(&self.settings));
        Works {
            mode: self.mode(),
            rail: rails.max_by_key(|&rail| rail as u8).unwrap_or(RailType::Rail),
            airport: self.airport,
            tiles: self.tiles.len() as i64,
            tracks: self.tracks,
            stops: self.stops.iter().map(|stop| (stop.platforms as i64, stop.berth.length as i64)).collect(),
        }
    }
}

/// A quick run goes over a leg only once for each load, and reuses its time. That is a little off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Haste {
    /// In a year. The run ends in an error as soon as its round trips show that it will fall well short of this.
    pub(crate) profit_to_beat: Option<f64>,
}
