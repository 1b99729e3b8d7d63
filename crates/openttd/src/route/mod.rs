//! A route over years: production, rating, loading, movement, ageing, payment and costs, acting on each other.

mod forecast;
mod read;
mod remarks;
mod trial;
mod way;

pub use forecast::{CargoForecast, Forecast, RouteRequest, YearForecast, forecast, speeds};
pub(crate) use way::Way;

use crate::{
    Climate, Date, Rules, Settings,
    economy::{
        Cargo,
        construction::{Airport, Item},
        houses::House,
        industry::Life,
        payment::Inflation,
    },
    vehicles::{
        Consist, Mode,
        line::{Berth, Tile},
        loading::Order,
    },
};

/// One output of an industry that a stop covers.
#[derive(Clone, Copy, Debug)]
struct Supply {
    cargo: Cargo,
    rate: i64,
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

/// A checked route.
#[derive(Clone, Debug)]
pub struct Route {
    /// Whose rules it follows.
    pub rules: Rules,
    climate: Climate,
    year: i64,
    years: usize,
    /// The first years, which the steady figures leave out.
    warm_up: usize,
    pub(crate) settings: Settings,
    pub(crate) tiles: Vec<Tile>,
    airport: Airport,
    pub(crate) stops: Vec<Stop>,
    /// The stops in the order visited, round and round.
    orders: Vec<usize>,
    /// Each kind of vehicle, and how many.
    pub(crate) fleets: Vec<(Consist, usize)>,
    reliability: f64,
    service_days: u64,
}

impl Route {
    fn mode(&self) -> Mode {
        self.fleets[0].0.mode()
    }

    fn opening_inflation(&self) -> Inflation {
        let opening = Date { year: self.year, month: 1 };
        if self.settings.inflation == 1 {
            Inflation::at(opening, self.year, self.settings.interest)
        } else {
            Inflation::NONE
        }
    }

    /// What must be built, and how many of each. A ship is taken to have open water.
    fn works(&self) -> Vec<(Item, i64)> {
        let (stops, tiles) = (self.stops.len() as i64, self.tiles.len() as i64);
        let platforms = |stop: &Stop| (stop.platforms as i64, stop.berth.length as i64);
        match self.mode() {
            Mode::Train => {
                let rail = self
                    .fleets
                    .iter()
                    .map(|(train, _)| train.rail())
                    .max_by_key(|&rail| rail as u8)
                    .unwrap_or(self.fleets[0].0.rail());
                let stations = self.stops.iter().map(platforms);
                let track = tiles - 1 - stations.clone().map(|(_, length)| length).sum::<i64>();
                let land = 1 + track + stations.clone().map(|(count, length)| count * length).sum::<i64>();
                let stations = stations.map(|(count, length)| (Item::RailStation(rail, count, length), 1));
                stations
                    .chain([(Item::RailDepot(rail), 1), (Item::Track(rail), track), (Item::Grass, land)])
                    .collect()
            }
            Mode::Road => vec![
                (Item::RoadDepot, 1),
                (Item::Road, tiles - 1),
                (Item::StopOnRoad, stops),
                (Item::Grass, tiles),
            ],
            Mode::Ship => vec![(Item::ShipDepot, 1), (Item::Dock, stops)],
            Mode::Aircraft => {
                vec![(Item::Airport(self.airport), stops), (Item::Grass, stops * self.airport.tiles)]
            }
        }
    }
}
