//! Vehicles of one make that have the same stops, and the times that the save has measured for their legs.

use std::collections::BTreeMap;

use super::wear::{Condition, with_breakdowns};
use crate::{
    Rules, TICKS_A_DAY,
    economy::construction::AIRPORTS,
    network::{Network, Surface, Way},
    save::{Goal, Save, Slot, Stop, Vehicle},
    vehicles::{Consist, Mode, pace::Pace},
};

/// On an empty line a real leg takes up to so much longer than a straight and flat one, and so many ticks for braking.
const BENDS_AND_HILLS: f64 = 1.2;
const BRAKING: f64 = 80.0;

/// A measured leg that is shorter than this share of the straight and flat one was timed from half way.
const TOO_QUICK: f64 = 0.8;

/// In km-ish/h, by mode, for a NewGRF's vehicle that has never been timed.
const USUAL_SPEEDS: [i64; 4] = [130, 70, 40, 800];

/// A vehicle with its id.
pub(crate) type Member<'a> = (usize, &'a Vehicle);

pub(crate) struct Line<'a> {
    /// Those that are running, the oldest first.
    pub(crate) vehicles: Vec<Member<'a>>,
    pub(crate) stopped: Vec<Member<'a>>,
    /// One of them.
    pub(crate) first: &'a Vehicle,
    /// Lines of other makes with the same stops have the same number.
    pub(crate) route: usize,
    /// With those that it makes on its way without an order.
    pub(crate) stops: Vec<Stop>,
    /// From each stop to the next.
    pub(crate) legs: Vec<Leg<'a>>,
    /// What one vehicle holds.
    pub(crate) holds: Vec<(Slot, f64)>,
    /// `None` if a NewGRF has changed a part of it.
    pub(crate) consist: Option<Consist>,
    /// Whether every round is like the last: it has no conditional orders, and does not refit.
    pub(crate) is_regular: bool,
}

pub(crate) struct Leg<'a> {
    /// The ticks that it takes with no breakdown and nothing in the way.
    pub(crate) moving: f64,
    /// What the measured trips took beyond that and their breakdowns.
    pub(crate) delay: f64,
    /// The ticks that its model would need on straight, flat and empty ground.
    pub(super) ideal: Option<f64>,
    /// The measured ticks at the stop where it starts.
    pub(super) stay: Option<f64>,
    /// The ticks for which a timetable holds it there.
    pub(crate) hold: f64,
    /// The longest platform there, in tiles.
    pub(crate) platform: Option<f64>,
    /// Its ways over track or road, through any waypoints.
    pub(crate) ways: Vec<&'a Way>,
}

fn median(mut samples: Vec<f64>) -> Option<f64> {
    samples.sort_by(f64::total_cmp);
    Some((samples.get(samples.len() / 2)? + samples[(samples.len() - 1) / 2]) / 2.0)
}

fn consist(save: &Save, vehicle: &Vehicle) -> Option<Consist> {
    let bought = vehicle.units.iter().filter(|unit| unit.is_bought).map(|unit| save.engine(unit.engine));
    let (wagons, engines): (Vec<_>, Vec<_>) =
        bought.collect::<Option<Vec<_>>>()?.into_iter().partition(|part| part.is_wagon);
    let refit = save.cargo(vehicle.units[0].slot).filter(|_| wagons.is_empty());
    let engine = engines.first().filter(|engine| engine.mode == vehicle.mode)?;
    Consist::new(engine, engines.len(), &wagons, refit, save.climate).ok()
}

/// The orders at which a vehicle stops to work, each with its place in the list.
fn working_stops(vehicle: &Vehicle) -> Vec<(usize, Stop)> {
    let stops =
        vehicle.orders.iter().enumerate().filter_map(|(index, order)| Some((index, order.goal.stop()?)));
    stops.filter(|(_, stop)| stop.loads() || stop.unloads).collect()
}

/// The places in a vehicle's list after `from`, up to and with `to`.
fn orders_between(vehicle: &Vehicle, from: usize, to: usize) -> impl Iterator<Item = usize> + use<> {
    let count = vehicle.orders.len();
    (1..=(to + count - from - 1) % count + 1).map(move |step| (from + step) % count)
}

/// What the game has timed of one vehicle's leg, and of its stay before it.
fn timed(save: &Save, vehicle: &Vehicle, from: usize, to: usize) -> [Option<f64>; 2] {
    // The game rounds each time up to a day, or from 14 to half of one.
    let unrounded =
        |ticks: i64| ticks as f64 - TICKS_A_DAY as f64 / if save.rules >= Rules::V14 { 4.0 } else { 2.0 };
    let part = |index: usize| match vehicle.orders[index].goal {
        Goal::Jump { .. } | Goal::Nowhere => Some(0.0),
        // Its time and the next one's may be from different rounds.
        Goal::Depot { only_if_due: true, .. } | Goal::Noted(_) => None,
        _ => vehicle.orders[index].travel.map(unrounded),
    };
    [orders_between(vehicle, from, to).map(part).sum(), vehicle.orders[from].wait.map(unrounded)]
}

impl<'a> Line<'a> {
    /// Sorts a company's vehicles that have somewhere to go.
    pub(super) fn all(save: &'a Save, company: usize, network: &'a Network<'a>) -> Vec<Self> {
        let mut routes = BTreeMap::<_, BTreeMap<_, Vec<Member>>>::new();
        let mut stops_of_list = BTreeMap::new();
        let own =
            save.vehicles.iter().filter(|(_, it)| it.owner == company && !it.is_crashed && it.is_carrier());
        for (&id, vehicle) in own {
            let stops =
                stops_of_list.entry(vehicle.order_list).or_insert_with(|| {
                    Vec::from_iter(vehicle.orders.iter().filter_map(|order| {
                        if let Goal::Stop(stop) = order.goal { Some(stop) } else { None }
                    }))
                });
            // The same ring of stops may be listed from any of them.
            let mut ring = stops.clone();
            let start = (0..ring.len()).min_by_key(|&index| (ring[index], ring[(index + 1) % ring.len()]));
            ring.rotate_left(start.unwrap_or(0));
            let make = Vec::from_iter(vehicle.units.iter().map(|unit| (unit.engine, unit.slot)));
            routes
                .entry((vehicle.mode as u8, ring))
                .or_default()
                .entry(make)
                .or_default()
                .push((id, vehicle));
        }
        let makes = routes
            .into_values()
            .enumerate()
            .flat_map(|(route, makes)| makes.into_values().map(move |members| (route, members)));
        let mut paces = Vec::new();
        makes.filter_map(|(route, members)| Self::new(save, network, route, members, &mut paces)).collect()
    }

    fn new(
        save: &'a Save,
        network: &'a Network<'a>,
        route: usize,
        mut members: Vec<Member<'a>>,
        paces: &mut Vec<(Consist, Pace)>,
    ) -> Option<Self> {
        members.sort_by_key(|&(id, vehicle)| (std::cmp::Reverse(vehicle.age), id));
        let (stopped, vehicles): (Vec<Member>, Vec<_>) =
            members.into_iter().partition(|(_, vehicle)| vehicle.is_stopped);
        let first = vehicles.first().or(stopped.first())?.1;
        let stops = Vec::from_iter(working_stops(first).into_iter().map(|(_, stop)| stop));
        let has_jumps = first.orders.iter().any(|order| matches!(order.goal, Goal::Jump { .. }));
        let mut line = Self {
            is_regular: !has_jumps && stops.iter().all(|stop| !stop.refits),
            holds: first.cargo().into_iter().map(|(slot, [capacity, _])| (slot, capacity as f64)).collect(),
            consist: consist(save, first),
            legs: Vec::new(),
            vehicles,
            stopped,
            first,
            route,
            stops,
        };
        let pace = line.consist.as_ref().map(|consist| {
            let known = paces.iter().position(|(known, _)| known == consist).unwrap_or(paces.len());
            paces.extend(
                (known == paces.len())
                    .then(|| (consist.clone(), Pace::of(consist, true, &save.settings, save.rules))),
            );
            &paces[known].1
        });
        line.legs = line.measure(save, network, pace);
        line.stops.iter().any(|stop| stop.station != line.stops[0].station).then_some(line)
    }

    fn measure(&self, save: &Save, network: &'a Network<'a>, pace: Option<&Pace>) -> Vec<Leg<'a>> {
        let pairs = |vehicle: &Vehicle| {
            let stops = working_stops(vehicle);
            Vec::from_iter((0..stops.len()).map(|place| [stops[place], stops[(place + 1) % stops.len()]]))
        };
        let mut samples = BTreeMap::<_, [Vec<f64>; 2]>::new();
        for vehicle in
            BTreeMap::from_iter(self.vehicles.iter().map(|(_, it)| (it.order_list, it))).into_values()
        {
            for [from, to] in pairs(vehicle) {
                let kept = samples.entry([from.1.station, to.1.station]).or_default();
                kept.iter_mut()
                    .zip(timed(save, vehicle, from.0, to.0))
                    .for_each(|(kept, time)| kept.extend(time));
            }
        }
        let round = network.round(self.first).map_or(Vec::new(), |(_, ways)| ways);
        let rates = self.vehicles.iter().map(|(_, vehicle)| Condition::now(save, vehicle).breakdown_rate);
        let breakdown_rate = rates.sum::<f64>() / self.vehicles.len().max(1) as f64;

        let leg = |[from, to]: [(usize, Stop); 2]| {
            let stations = [from.1.station, to.1.station];
            let is_on_leg =
                |index: &usize| orders_between(self.first, from.0, to.0).any(|other| other == *index);
            let ways =
                Vec::from_iter(round.iter().filter(|(index, _)| is_on_leg(index)).map(|&(_, way)| way));
            let [trips, stays] = samples.get(&stations).cloned().unwrap_or_default();
            let platforms =
                network.berths(self.first, stations[0]).filter(|_| self.first.mode == Mode::Train);
            let mut leg = Leg {
                moving: 0.0,
                delay: 0.0,
                ideal: None,
                stay: median(stays),
                hold: self.first.orders[from.0].hold as f64,
                platform: platforms
                    .and_then(|(graph, runs)| runs.iter().map(|&run| graph.length(run)).reduce(f64::max)),
                ways,
            };
            leg.ideal = pace.map(|pace| self.ideal(save, pace, &leg, stations));
            self.split_time(save, &mut leg, stations, trips, breakdown_rate);
            leg
        };
        pairs(self.first).into_iter().map(leg).collect()
    }

    /// The ticks that a vehicle of some pace would need for a leg on straight, flat and empty ground.
    pub(super) fn ideal(&self, save: &Save, pace: &Pace, leg: &Leg, stations: [usize; 2]) -> f64 {
        let [from, to] = stations.map(|id| &save.stations[&id]);
        let airport = (self.first.mode == Mode::Aircraft)
            .then(|| AIRPORTS.get(to.airport).copied().unwrap_or(AIRPORTS[1]));
        match leg.ways.is_empty() {
            true => pace.leg([to.spot.0 - from.spot.0, to.spot.1 - from.spot.1], airport, &save.settings),
            false => pace.ticks(leg.ways.iter().map(|way| way.tiles).sum()),
        }
    }

    /// Splits a leg's measured time into moving, breakdowns and delay.
    fn split_time(
        &self,
        save: &Save,
        leg: &mut Leg,
        [from, to]: [usize; 2],
        mut trips: Vec<f64>,
        breakdown_rate: f64,
    ) {
        let mode = self.first.mode;
        let is_possible = |ticks: &f64| *ticks > TOO_QUICK * leg.ideal.unwrap_or(0.0);
        trips.retain(is_possible);
        // The link graph has a mean over many trips, but of all the vehicles that make them.
        let mean = self
            .holds
            .iter()
            .find_map(|&(slot, _)| save.hops.get(&(slot, from, to))?.ticks)
            .filter(is_possible);
        trips.extend([mean, mean].into_iter().flatten());

        let guessed = || {
            let tiles_a_day = mode.tiles_a_day(USUAL_SPEEDS[mode as usize], &save.settings, save.rules);
            save.stations[&from].spot.distance(save.stations[&to].spot) as f64 / tiles_a_day
                * TICKS_A_DAY as f64
        };
        let unhindered = BENDS_AND_HILLS * leg.ideal.unwrap_or_else(guessed) + BRAKING;
        let broken = |moving: f64| with_breakdowns(moving, breakdown_rate, mode, self.speed());
        let quickest = trips.iter().copied().reduce(f64::min);
        let measured = median(trips).unwrap_or(broken(unhindered)).max(1.0);
        let unbroken = measured * unhindered / broken(unhindered);
        // Where the way is not known, only the quickest trip tells how long it is.
        let is_way_known = leg.ideal.is_some() && (mode == Mode::Aircraft || !leg.ways.is_empty());
        leg.moving = unbroken.min(match mode {
            Mode::Ship => unbroken,
            _ if is_way_known => unhindered,
            _ => quickest.unwrap_or(unhindered),
        });
        leg.delay = (measured - broken(leg.moving)).max(0.0);
    }

    /// The one to copy.
    pub(crate) fn newest(&self) -> Member<'a> {
        *self.vehicles.last().unwrap_or_else(|| &self.stopped[0])
    }

    /// Its model's top speed.
    pub(super) fn speed(&self) -> i64 {
        self.consist.as_ref().map_or(USUAL_SPEEDS[self.first.mode as usize], |consist| consist.engine.speed())
    }

    /// The stations at which a leg starts and ends.
    pub(crate) fn ends(&self, leg: usize) -> [usize; 2] {
        [leg, leg + 1].map(|place| self.stops[place % self.stops.len()].station)
    }

    /// What its vehicles run on, if that is in the network.
    pub(crate) fn surface(&self) -> Option<Surface> {
        [Some(Surface::Rail), Some(Surface::Road), None, None][self.first.mode as usize]
    }

    /// A train's length in tiles, unless a NewGRF has changed it.
    pub(crate) fn train_length(&self) -> Option<f64> {
        self.consist.as_ref().filter(|it| it.mode() == Mode::Train).map(|it| it.holds.len() as f64 / 2.0)
    }
}
