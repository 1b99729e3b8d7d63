//! How full a station's platforms, stops or airport are, counting every route that shares them.

use std::collections::{BTreeMap, BTreeSet};

use super::line::Line;
use crate::{
    economy::{Cargo, construction::AIRPORTS},
    network::Network,
    save::Save,
    vehicles::Mode,
};

/// Vehicles come unevenly, so they start to queue well before every place is taken all the time.
const FULL: f64 = 0.75;

/// The ticks for which a place is taken beyond the stop itself, by mode. For an aircraft it is the taxiing.
const CLEARING: [f64; 4] = [200.0, 40.0, 0.0, 250.0];

/// The ticks for which a landing and its take-off keep others off a runway, and each type of airport's runways.
const RUNWAY_TICKS: f64 = 480.0;
const RUNWAYS: [f64; 9] = [0.8, 1.0, 1.0, 1.5, 1.6, 1.1, 1.0, 1.6, 2.0];

/// A delay is told from the errors of the model when it is more than this share of a leg.
const NOTICEABLE: f64 = 0.2;

/// At a rail station of so many routes those errors even out, and a smaller share tells.
const HUB_ROUTES: usize = 4;
const NOTICEABLE_AT_A_HUB: f64 = 0.08;

/// A station, a mode, and for road vehicles whether they are buses.
pub(crate) type Key = (usize, u8, bool);

/// One kind of place at one station.
#[derive(Clone, Debug, Default)]
pub(crate) struct Berth {
    /// How many vehicles can load at once.
    pub(crate) places: f64,
    runways: Option<f64>,
    is_rail: bool,
    pub(crate) routes: BTreeSet<usize>,
    /// In a year.
    pub(crate) calls: f64,
    /// How many places are at work on average, and how many vehicles wait for cargo.
    pub(crate) working: f64,
    pub(crate) waiting: f64,
    /// Summed over the calls: the ticks of the legs that end here, and of their delays.
    ticks: f64,
    delays: f64,
    /// For the lines that a delay costs rounds: their income and their calls, each for a tick of their round.
    income_a_tick: f64,
    calls_a_tick: f64,
}

/// One line's traffic at one of its stops.
#[derive(Clone, Copy)]
pub(super) struct Traffic {
    pub(super) calls: f64,
    pub(super) stay: f64,
    pub(super) wait: f64,
    /// The line's income, and the ticks of its round, if it has no time to spare.
    pub(super) hurried: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Berths(pub(crate) BTreeMap<Key, Berth>);

impl Line<'_> {
    pub(crate) fn berth(&self, place: usize) -> Key {
        let is_bus = self.first.mode == Mode::Road && self.holds[0].0 == Cargo::PASSENGERS.slot;
        (self.stops[place].station, self.first.mode as u8, is_bus)
    }
}

impl Berths {
    /// Ships pass through each other, so a dock is never full.
    pub(super) fn new(save: &Save, network: &Network, lines: &[Line]) -> Self {
        let mut berths = BTreeMap::new();
        for line in lines.iter().filter(|line| line.first.mode != Mode::Ship) {
            for (place, stop) in line.stops.iter().enumerate() {
                let empty = || {
                    let airport = save.stations[&stop.station].airport;
                    let places = match (line.first.mode, network.berths(line.first, stop.station)) {
                        (Mode::Aircraft, _) => {
                            AIRPORTS.get(airport).map_or(1.0, |it| it.stands.iter().sum::<usize>() as f64)
                        }
                        (Mode::Train, Some((_, runs))) => runs.len() as f64 / 2.0,
                        // Two fit on each tile of a stop.
                        (_, Some((graph, runs))) => runs.iter().map(|&run| graph.length(run)).sum(),
                        _ => 2.0,
                    };
                    let runways = (line.first.mode == Mode::Aircraft)
                        .then(|| RUNWAYS.get(airport).copied().unwrap_or(1.0));
                    Berth {
                        places: places.max(1.0),
                        runways,
                        is_rail: line.first.mode == Mode::Train,
                        ..Berth::default()
                    }
                };
                let berth = berths.entry(line.berth(place)).or_insert_with(empty);
                berth.routes.extend((!line.vehicles.is_empty()).then_some(line.route));
            }
        }
        Self(berths)
    }

    /// The same with no traffic.
    pub(super) fn emptied(&self) -> Self {
        let emptied = |it: &Berth| Berth {
            places: it.places,
            runways: it.runways,
            is_rail: it.is_rail,
            routes: it.routes.clone(),
            ..Berth::default()
        };
        Self(self.0.iter().map(|(&key, berth)| (key, emptied(berth))).collect())
    }

    /// Adds a line's traffic at a stop or, with a `sign` of -1, takes it away.
    pub(super) fn count(&mut self, line: &Line, place: usize, traffic: Traffic, sign: f64, year: f64) {
        let Some(berth) = self.0.get_mut(&line.berth(place)) else { return };
        let arriving = &line.legs[(place + line.legs.len() - 1) % line.legs.len()];
        let calls = sign * traffic.calls;
        berth.calls += calls;
        berth.working += calls * (traffic.stay + CLEARING[line.first.mode as usize]) / year;
        berth.waiting += calls * traffic.wait / year;
        berth.ticks += calls * (arriving.moving + arriving.delay);
        berth.delays += calls * arriving.delay;
        if let Some([income, round]) = traffic.hurried {
            berth.income_a_tick += sign * income / round;
            berth.calls_a_tick += calls / round;
        }
    }
}

impl Berth {
    /// The share of its places, or of its runways, that is taken. Waiting for cargo counts if it is in another route's way.
    pub(crate) fn occupancy(&self, year: f64) -> f64 {
        let waiting = if self.routes.len() > 1 { self.waiting } else { 0.0 };
        let of_runways = self.runways.map_or(0.0, |runways| self.calls * RUNWAY_TICKS / year / runways);
        ((self.working + waiting) / self.places).max(of_runways)
    }

    /// The mean ticks by which a trip here is held up.
    pub(crate) fn delay(&self) -> f64 {
        self.delays / self.calls.max(1e-9)
    }

    /// How near its traffic is to the most that can pass, going by the queue that such a delay means.
    fn strain(&self, year: f64) -> f64 {
        let queue = self.delays.max(0.0) / year;
        (queue * queue + 2.0 * queue).sqrt() - queue
    }

    /// Whether vehicles are measured to queue on their way here.
    pub(crate) fn has_queue(&self, year: f64) -> bool {
        let is_hub = self.is_rail && self.routes.len() >= HUB_ROUTES;
        self.strain(year) > FULL
            && self.delays > self.ticks * if is_hub { NOTICEABLE_AT_A_HUB } else { NOTICEABLE }
    }

    pub(crate) fn is_crowded(&self, year: f64) -> bool {
        self.occupancy(year) > FULL
    }

    /// What one more call in a year costs all who come here, by the delay that it adds.
    pub(super) fn toll(&self, year: f64) -> f64 {
        let load = self.strain(year).max(self.occupancy(year)).min(0.97);
        // Where there is little traffic, a slow trip has other causes.
        let queueing = self.delay() * (load / FULL).min(1.0);
        let delay_a_call = queueing / (1.0 - load) / self.calls.max(1e-9);
        // Their longer rounds take some calls away again.
        delay_a_call * self.income_a_tick / (1.0 + delay_a_call * self.calls_a_tick)
    }
}
