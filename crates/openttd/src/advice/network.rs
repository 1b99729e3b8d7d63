//! A company's vehicles sorted into lines, and what its cargo is worth.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{
    TICKS_A_DAY,
    economy::{
        construction::AIRPORTS,
        houses::{Generation, House},
        payment::{PERIOD_TICKS, Piece},
        sharing::{self, Candidate},
    },
    save::{Save, Slot, Station, Stop, Structure, Vehicle},
    vehicles::{Consist, Mode, breakdowns, pace::Pace},
};

pub(super) const TICKS_A_YEAR: f64 = 365.0 * TICKS_A_DAY as f64;

/// How much longer a real leg takes than a straight and empty one: bends, braking, signals and depots.
const DETOURS: f64 = 1.2;

/// A station, and a cargo there.
pub(super) type Dock = (usize, Slot);

/// Vehicles of one make that share their stops.
pub(super) struct Line<'a> {
    pub(super) vehicles: Vec<&'a Vehicle>,
    pub(super) stops: &'a [Stop],
    /// `None` if a NewGRF has changed a part of it.
    pub(super) consist: Option<Consist>,
    /// One vehicle's, for each cargo.
    pub(super) capacity: BTreeMap<Slot, i64>,
    /// The ticks from each stop to the next, with the stay at that one.
    pub(super) legs: Vec<f64>,
}

/// An industry's output, or the houses that the same stations cover.
struct Producer {
    units_a_year: f64,
    stations: Vec<usize>,
}

pub(super) struct Network<'a> {
    pub(super) save: &'a Save,
    pub(super) company: usize,
    pub(super) lines: Vec<Line<'a>>,
    /// The lines that load at each dock, with the stop's place in their orders.
    loaders: BTreeMap<Dock, Vec<(usize, usize)>>,
    producers: Vec<Producer>,
    /// The producers that each dock covers.
    covered: BTreeMap<Dock, Vec<usize>>,
    cancel: &'a AtomicBool,
}

impl Line<'_> {
    pub(super) fn first(&self) -> &Vehicle {
        self.vehicles[0]
    }

    pub(super) fn noun(&self) -> &'static str {
        ["train", "road vehicle", "ship", "aircraft"][self.first().mode as usize]
    }

    pub(super) fn round_trip(&self) -> f64 {
        self.legs.iter().sum::<f64>().max(1.0)
    }

    /// What one vehicle can take from a stop in a year.
    pub(super) fn throughput(&self, slot: Slot) -> f64 {
        self.capacity.get(&slot).map_or(0.0, |&capacity| capacity as f64 * TICKS_A_YEAR / self.round_trip())
    }

    /// Out of 65,535.
    pub(super) fn reliability(&self) -> i64 {
        self.vehicles.iter().map(|vehicle| vehicle.reliability).sum::<i64>() / self.vehicles.len() as i64
    }
}

fn consist(save: &Save, vehicle: &Vehicle) -> Option<Consist> {
    let bought = vehicle.units.iter().filter(|unit| unit.is_bought).map(|unit| save.engine(unit.engine));
    let (wagons, engines): (Vec<_>, Vec<_>) =
        bought.collect::<Option<Vec<_>>>()?.into_iter().partition(|part| part.is_wagon);
    let refit = save.cargo(vehicle.units[0].slot).filter(|_| wagons.is_empty());
    let engine = engines.first().filter(|engine| engine.mode == vehicle.mode)?;
    Consist::new(engine, engines.len(), &wagons, refit, save.climate).ok()
}

/// The ticks of each leg, for a vehicle with this reliability.
pub(super) fn legs(save: &Save, stops: &[Stop], consist: &Consist, reliability: i64) -> Vec<f64> {
    let pace = Pace::of(consist, true, &save.settings, save.rules);
    let slowed = DETOURS * (1.0 + breakdowns::delay(reliability, consist.mode(), &save.settings));
    let airport = (consist.mode() == Mode::Aircraft).then_some(AIRPORTS[1]);
    let leg = |(from, to): (&Stop, &Stop)| {
        let [from, to] = [from, to].map(|stop| save.stations[&stop.station].spot);
        let moving = pace.leg([to.0 - from.0, to.1 - from.1], airport, &save.settings);
        moving * slowed + consist.handling_ticks(&save.settings) as f64
    };
    stops.iter().zip(stops.iter().cycle().skip(1)).map(leg).collect()
}

fn lines<'a>(save: &'a Save, company: usize, cancel: &AtomicBool) -> Vec<Line<'a>> {
    let mut alike = BTreeMap::<_, Vec<&Vehicle>>::new();
    for vehicle in save.vehicles.values().filter(|vehicle| vehicle.owner == company && !vehicle.is_crashed) {
        let make: Vec<_> = vehicle.units.iter().map(|unit| (unit.engine, unit.slot)).collect();
        alike.entry((&vehicle.stops[..], make, vehicle.is_stopped)).or_default().push(vehicle);
    }
    let line = |((stops, ..), vehicles): ((_, _, _), Vec<_>)| {
        let first: &Vehicle = vehicles[0];
        let capacity = first.cargo().into_iter().map(|(slot, [capacity, _])| (slot, capacity)).collect();
        let mut line = Line { consist: consist(save, first), capacity, stops, vehicles, legs: Vec::new() };
        line.legs = match &line.consist {
            Some(consist) => legs(save, stops, consist, line.reliability()),
            None => guessed_legs(save, stops, first.mode),
        };
        line
    };
    alike.into_iter().take_while(|_| !cancel.load(Relaxed)).map(line).collect()
}

/// For a NewGRF's vehicle, at a speed that is usual for its kind.
fn guessed_legs(save: &Save, stops: &[Stop], mode: Mode) -> Vec<f64> {
    let tiles_a_day = mode.tiles_a_day([130, 70, 40, 800][mode as usize], &save.settings, save.rules);
    let leg = |(from, to): (&Stop, &Stop)| {
        let tiles = save.stations[&from.station].spot.distance(save.stations[&to.station].spot);
        (tiles as f64 / tiles_a_day * DETOURS + 5.0) * TICKS_A_DAY as f64
    };
    stops.iter().zip(stops.iter().cycle().skip(1)).map(leg).collect()
}

fn producers(save: &Save) -> Vec<(Slot, Producer)> {
    let takes = |id: &usize, slot| {
        let station = &save.stations[id];
        let is_allowed = save.towns[&station.town].exclusive.is_none_or(|holder| holder == station.owner);
        is_allowed
            && station
                .piles
                .get(&slot)
                .is_some_and(|pile| pile.goods.is_candidate(save.settings.select_goods == 1))
    };
    let producer = |slot, monthly: f64, stations: &[usize]| {
        (
            slot,
            Producer {
                units_a_year: 12.0 * monthly,
                stations: stations.iter().copied().filter(|id| takes(id, slot)).collect(),
            },
        )
    };
    let mut producers = Vec::new();
    for industry in save.industries.values() {
        producers.extend(
            industry.outputs.iter().map(|made| producer(made.slot, made.produced as f64, &industry.stations)),
        );
    }
    let mut by_house = BTreeMap::<usize, Vec<usize>>::new();
    for (&id, station) in save.stations.iter().filter(|(id, _)| takes(id, 0) || takes(id, 2)) {
        station.houses.iter().for_each(|&house| by_house.entry(house).or_default().push(id));
    }
    let mut districts = BTreeMap::<Vec<usize>, [f64; 2]>::new();
    for (house, stations) in by_house {
        if let Structure::House { kind, is_finished: true, .. } = save.map.building(house).structure
            && let Some(house) = House::of_type(kind)
        {
            let [passengers, mail] = districts.entry(stations).or_default();
            let monthly = |slot| {
                house.monthly(slot, Generation::of(&save.settings)) * save.options.town_cargo_scale as f64
                    / 100.0
            };
            (*passengers, *mail) = (*passengers + monthly(0), *mail + monthly(2));
        }
    }
    for (stations, [passengers, mail]) in districts {
        producers.extend([producer(0, passengers, &stations), producer(2, mail, &stations)]);
    }
    producers
}

impl<'a> Network<'a> {
    /// These items, for as long as the advice is still wanted.
    pub(super) fn until_stopped<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().take_while(|_| !self.cancel.load(Relaxed))
    }

    pub(super) fn new(save: &'a Save, company: usize, cancel: &'a AtomicBool) -> Self {
        let (lines, producers) = (lines(save, company, cancel), producers(save));
        let (mut loaders, mut covered) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, line) in
            lines.iter().enumerate().filter(|(_, line)| !line.first().is_stopped && line.stops.len() > 1)
        {
            for (place, stop) in line.stops.iter().enumerate().filter(|(_, stop)| stop.loads) {
                line.capacity
                    .keys()
                    .for_each(|&slot| loaders.entry((stop.station, slot)).or_default().push((index, place)));
            }
        }
        for (index, (slot, producer)) in producers.iter().enumerate() {
            producer
                .stations
                .iter()
                .for_each(|&station| covered.entry((station, *slot)).or_default().push(index));
        }
        Self {
            save,
            cancel,
            company,
            lines,
            loaders,
            covered,
            producers: producers.into_iter().map(|(_, it)| it).collect(),
        }
    }

    /// The company's own.
    pub(super) fn stations(&self) -> impl Iterator<Item = (usize, &'a Station)> {
        let company = self.company;
        self.save
            .stations
            .iter()
            .filter(move |(_, station)| station.owner == company)
            .map(|(&id, station)| (id, station))
    }

    /// The lines that load at a dock, each with its order there.
    pub(super) fn loaders(&self, dock: Dock) -> impl Iterator<Item = (&Line<'a>, Stop)> + Clone {
        let calls = self.loaders.get(&dock).into_iter().flatten();
        calls.map(|&(line, place)| (&self.lines[line], self.lines[line].stops[place]))
    }

    /// The units a year that they could take.
    pub(super) fn room(&self, dock: Dock) -> f64 {
        self.loaders(dock).map(|(line, _)| line.throughput(dock.1) * line.vehicles.len() as f64).sum()
    }

    /// The one of them that can take the most.
    fn main_call(&self, dock: Dock) -> Option<(usize, usize)> {
        let room = |&(line, _): &(usize, usize)| {
            self.lines[line].throughput(dock.1) * self.lines[line].vehicles.len() as f64
        };
        self.loaders.get(&dock)?.iter().copied().max_by(|a, b| room(a).total_cmp(&room(b)))
    }

    pub(super) fn main_line(&self, dock: Dock) -> Option<&Line<'a>> {
        self.main_call(dock).map(|(line, _)| &self.lines[line])
    }

    /// Where a line leaves what it loaded at a place in its orders, whether that is a delivery, and after how many ticks.
    pub(super) fn drop_off(
        &self,
        line: &Line,
        legs: &[f64],
        place: usize,
        slot: Slot,
    ) -> Option<(usize, bool, f64)> {
        let mut ticks = 0.0;
        for step in place..place + line.stops.len() - 1 {
            let stop = line.stops[(step + 1) % line.stops.len()];
            ticks += legs[step % legs.len()];
            let is_delivered = !stop.transfers && self.save.stations[&stop.station].accepts(slot);
            let is_left = is_delivered || stop.transfers || stop.unloads_all;
            if stop.unloads && is_left && stop.station != line.stops[place].station {
                return Some((stop.station, is_delivered, ticks));
            }
        }
        None
    }

    /// What a unit pays between two stations, after so many ticks on board.
    pub(super) fn payment(&self, (from, slot): Dock, to: usize, ticks: f64) -> Option<f64> {
        let distance = self.save.stations[&from].spot.distance(self.save.stations[&to].spot);
        let age = (ticks as i64 / PERIOD_TICKS as i64).min(crate::economy::payment::oldest(self.save.rules));
        let piece = Piece { cargo: self.save.cargo(slot)?, units: 100, distance, age };
        Some(piece.income(self.save.inflation, self.save.rules) as f64 / 100.0)
    }

    /// What one more unit at a dock would pay, following its transfers to the end.
    pub(super) fn unit_value(&self, dock: Dock) -> Option<f64> {
        let (mut at, mut aboard, mut passed) = (dock.0, 0.0, BTreeSet::new());
        while passed.insert(at) && passed.len() < 10 {
            let (line, place) = self.main_call((at, dock.1))?;
            let (next, is_delivered, ticks) =
                self.drop_off(&self.lines[line], &self.lines[line].legs, place, dock.1)?;
            (at, aboard) = (next, aboard + ticks);
            if is_delivered {
                return self.payment(dock, at, aboard);
            }
        }
        None
    }

    /// The units a year that producers give to the docks that `counts`, if one of them had another rating.
    fn intake(&self, dock: Dock, rating: i64, counts: impl Fn(usize) -> bool) -> f64 {
        let share = |&producer: &usize| {
            let Producer { units_a_year, stations } = &self.producers[producer];
            let candidate = |id: &usize| Candidate {
                company: self.save.stations[id].owner as u8,
                rating: if *id == dock.0 {
                    rating
                } else {
                    self.save.stations[id].piles[&dock.1].goods.rating
                },
            };
            let shares = sharing::shares(255, &stations.iter().map(candidate).collect::<Vec<_>>());
            let counted = stations.iter().zip(shares).filter(|(id, _)| counts(**id)).map(|(_, share)| share);
            units_a_year * counted.sum::<i64>() as f64 / (255.0 * 256.0)
        };
        self.covered.get(&dock).into_iter().flatten().map(share).sum()
    }

    pub(super) fn rating(&self, (station, slot): Dock) -> i64 {
        self.save.stations[&station].piles.get(&slot).map_or(0, |pile| pile.goods.rating)
    }

    /// The units a year that producers give to a dock.
    pub(super) fn supply(&self, dock: Dock) -> f64 {
        self.intake(dock, self.rating(dock), |id| id == dock.0)
    }

    /// The units a year that the company would gain if a dock's rating rose. What it wins from its own stations is no gain.
    pub(super) fn gain(&self, dock: Dock, points: i64) -> f64 {
        let own = |rating: i64| {
            self.intake(dock, rating.min(255), |id| self.save.stations[&id].owner == self.company)
        };
        own(self.rating(dock) + points) - own(self.rating(dock))
    }

    /// What one more vehicle of a line costs: to buy, and to run for a year.
    pub(super) fn costs(&self, line: &Line) -> [f64; 2] {
        let price =
            line.consist.as_ref().map(|consist| consist.price(&self.save.settings, self.save.inflation));
        [price.unwrap_or(line.first().value()), line.first().running_cost(self.save).unwrap_or(0)]
            .map(|sum| sum as f64)
    }

    pub(super) fn money(&self, pounds: i64) -> String {
        self.save.locale.money(pounds as f64)
    }

    pub(super) fn about(&self, pounds: f64) -> String {
        format!("about {}", self.save.locale.roughly(pounds))
    }
}
