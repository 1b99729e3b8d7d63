//! One run of a route, from event to event. Nothing can change in the ticks between.

use std::collections::VecDeque;

use diagnostic::{Diagnostic, Result};
use dice::{Dice, Roll, trials::Halt};

use super::{
    Route, Way,
    agenda::{Agenda, Event},
    ledger::{Flow, Ledger, Mean, Year},
    legs::{Departure, Legs},
    producer::{Output, Producer},
};
use crate::{
    Date, Rules, TICKS_A_DAY,
    economy::{
        Cargo,
        houses::Generation,
        industry::{Boom, PRODUCTION_TICKS},
        payment::{self, Inflation, PERIOD_TICKS, Piece},
        scale,
        sharing::{self, Candidate},
        station::{self, CYCLE_TICKS, Goods},
    },
    vehicles::{
        Consist, Mode, Motion,
        breakdowns::Wear,
        loading::{Call, Load, Yard, slots},
    },
    world::WALLCLOCK_MONTH_DAYS,
};

struct Vehicle<'a> {
    /// Its place among the route's.
    fleet: usize,
    consist: &'a Consist,
    ways: &'a [Way<'a>],
    loads: Vec<Load>,
    motion: Motion,
    wear: Wear,
    /// Its calls so far.
    calls: usize,
    call: Option<Call>,
    /// The tick at which it began what it is doing, and its income since.
    since: (u64, i64),
    ageing_phase: u64,
}

struct Station {
    yard: Yard,
    /// A bit for each slot that has ever been offered anything. No other has a rating to keep.
    offered: u16,
    free_platforms: usize,
    queue: VecDeque<usize>,
    /// The vehicles whose rounds would all be alike until something happens here: each with its last, and the ticks between.
    idlers: Vec<(usize, u64, u64)>,
}

pub(super) struct Trial<'a> {
    route: &'a Route,
    dice: Dice,
    agenda: Agenda,
    now: u64,
    /// Prices and the vehicles' age follow it.
    calendar: Date,
    /// The month of the books, which everything else follows. Only on the wallclock does it differ.
    books: Date,
    inflation: Inflation,
    boom: Option<Boom>,
    outputs: Vec<Output>,
    producers: Vec<Producer>,
    stations: Vec<Station>,
    vehicles: Vec<Vehicle<'a>>,
    ledger: Ledger,
    legs: Legs<'a>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(route: &'a Route, ways: &'a [Vec<Way<'a>>], mut dice: Dice) -> Self {
        let outputs = Output::all(route);
        let stations = route.stops.iter().map(|stop| Station {
            yard: [Goods { has_statue: stop.has_statue, ..Goods::default() }; 12],
            offered: 0,
            free_platforms: stop.platforms,
            queue: VecDeque::new(),
            idlers: Vec::new(),
        });
        let fleets = route.fleets.iter().enumerate();
        let fleets = fleets.flat_map(|(fleet, &(_, count))| std::iter::repeat_n(fleet, count));
        let vehicles = fleets.map(|fleet| (fleet, &route.fleets[fleet].0)).map(|(fleet, consist)| Vehicle {
            fleet,
            consist,
            ways: &ways[fleet],
            loads: vec![Load::default(); consist.holds.len()],
            motion: Motion::default(),
            wear: Wear::new(consist.engine, route.reliability, route.service_days, &route.settings),
            calls: 0,
            call: None,
            since: (0, 0),
            ageing_phase: dice.below(PERIOD_TICKS as usize) as u64,
        });
        let calls = [(); 2].map(|()| vec![Default::default(); route.orders.len()]);
        Self {
            vehicles: vehicles.collect(),
            boom: (route.settings.recessions == 1).then(|| Boom::new(&mut dice)),
            route,
            dice,
            agenda: Agenda::default(),
            legs: Legs::new(route),
            now: 0,
            calendar: Date { year: route.year, month: 1 },
            books: Date { year: route.year, month: 1 },
            inflation: route.opening_inflation(),
            producers: Producer::all(route, &outputs),
            outputs,
            stations: stations.collect(),
            ledger: Ledger {
                years: vec![Year::default(); route.years],
                flows: vec![Default::default(); route.stops.len()],
                calls,
                ..Ledger::default()
            },
        }
    }

    fn after(&mut self, ticks: u64, event: Event, subject: usize) {
        self.agenda.add(self.now + ticks, event, subject);
    }

    /// Gives the vehicles that idle at a stop their next round, which is at the tick `from` or later.
    fn wake(&mut self, stop: usize, from: u64) {
        for (vehicle, last, between) in self.stations[stop].idlers.drain(..) {
            self.agenda.add(last + (from - last).max(1).next_multiple_of(between), Event::Round, vehicle);
        }
    }

    /// The years that the books have closed.
    fn age(&self) -> usize {
        (self.books.year - self.route.year) as usize
    }

    pub(super) fn run(mut self, halt: Halt) -> Result<Ledger> {
        let towns = (0..self.stations.len()).filter(|&stop| !self.route.stops[stop].houses.is_empty());
        let clocks = (0..self.outputs.len())
            .map(|output| (Event::Industry, output))
            .chain(towns.map(|stop| (Event::Houses, stop)))
            .chain((0..self.stations.len()).map(|stop| (Event::Rating, stop)));
        for (event, subject) in clocks.collect::<Vec<_>>() {
            let phase = self.dice.below(CYCLE_TICKS as usize) as u64;
            self.after(phase, event, subject);
        }
        (0..self.vehicles.len()).try_for_each(|vehicle| self.depart(vehicle))?;
        self.await_calendar();
        self.open_month();

        while let Some((now, event, subject)) = self.agenda.next() {
            self.now = now;
            match event {
                Event::Month if halt.is_asked() => {
                    return Err(super::stopped());
                }
                Event::CalendarMonth => self.turn_calendar(),
                Event::Month => {
                    self.books = self.books.next();
                    if self.age() == self.route.years {
                        break;
                    }
                    if self.falls_short() {
                        return Err(Diagnostic::new("this route earns less than another"));
                    }
                    self.turn_month();
                }
                Event::Industry => self.produce(subject),
                Event::Houses => self.visit_houses(subject),
                Event::Round => self.round(subject)?,
                Event::Arrival => self.arrive(subject),
                Event::Rating => self.rate(subject),
            }
        }
        Ok(Ledger { breakdowns: self.legs.breakdowns, ..self.ledger })
    }

    /// Whether a quick run's round trips so far earn too little for it to beat its mark.
    fn falls_short(&self) -> bool {
        /// The years to come can be this much richer than a few round trips.
        const DOUBT: f64 = 1.06;
        let Route { haste, settings, years, .. } = self.route;
        let Some(to_beat) = haste.and_then(|haste| haste.profit_to_beat).filter(|_| self.age() > 0) else {
            return false;
        };
        // The first rounds take what has piled up, or wait for the rating to rise.
        let Some(income) = self.ledger.income_a_tick((2 * self.vehicles.len()).max(3) as f64) else {
            return false;
        };
        let rise = if settings.inflation == 1 {
            libm::pow(1.0 + settings.interest as f64 / 100.0, *years as f64)
        } else {
            1.0
        };
        let income = income * self.vehicles.len() as f64 * settings.ticks_a_year();
        DOUBT * rise * income < to_beat + (self.ledger.years[0].running_cost >> 8) as f64
    }

    fn await_calendar(&mut self) {
        let ticks = (self.calendar.days() * TICKS_A_DAY) as f64 * self.route.settings.calendar_slowness();
        if ticks.is_finite() {
            self.after(ticks as u64, Event::CalendarMonth, 0);
        }
    }

    fn turn_calendar(&mut self) {
        self.calendar = self.calendar.next();
        if self.route.settings.inflation == 1 {
            self.inflation = self.inflation.turned(self.calendar, self.route.settings.interest);
        }
        (0..self.stations.len()).for_each(|stop| self.wake(stop, self.now));
        self.await_calendar();
    }

    /// Books the month's costs, which are known at its start.
    fn open_month(&mut self) {
        let settings = &self.route.settings;
        let days = if settings.wallclock == 1 { WALLCLOCK_MONTH_DAYS } else { self.books.days() };
        let ticks = days * TICKS_A_DAY;
        let age = self.age();
        let year = &mut self.ledger.years[age];
        for (index, vehicle) in (0..).zip(&self.vehicles) {
            year.running_cost += Consist::charged(
                vehicle.consist.running_cost(settings, self.inflation),
                index,
                self.now..self.now + ticks,
            );
        }
        if settings.maintenance == 1 {
            year.upkeep += self.route.works().upkeep(self.route.owned, settings, self.inflation);
        }
        self.after(ticks, Event::Month, 0);
    }

    fn turn_month(&mut self) {
        let settings = &self.route.settings;
        self.boom.iter_mut().for_each(|boom| boom.turn(&mut self.dice));
        for producer in &mut self.producers {
            producer.turn_month(&mut self.outputs, settings, &mut self.dice);
            self.ledger.has_closure |= producer.is_closed(&self.outputs);
        }
        self.open_month();
    }

    /// Changes a flow's figures, if these are the steady years.
    fn note(&mut self, stop: usize, slot: usize, change: impl FnOnce(&mut Flow)) {
        if self.age() >= self.route.warm_up {
            change(&mut self.ledger.flows[stop][slot]);
        }
    }

    /// What a recession leaves of an offer.
    fn in_these_times(&self, amount: i64) -> i64 {
        self.boom.map_or(amount, |boom| boom.applied(amount))
    }

    /// Offers cargo to a stop and its rivals. Gives what counts as transported.
    fn offer(&mut self, stop: usize, cargo: Cargo, amount: i64) -> i64 {
        let rivals = &self.route.stops[stop].rivals;
        self.stations[stop].offered |= 1 << cargo.slot;
        let goods = &mut self.stations[stop].yard[usize::from(cargo.slot)];
        let rating = if goods.is_candidate(self.route.settings.select_goods == 1) { goods.rating } else { 0 };
        let (own, others) = if rivals.is_empty() && self.route.rules != Rules::Wiki {
            (sharing::alone(amount, rating) * rating.signum(), 0)
        } else {
            let stations: Vec<_> = (0..)
                .zip([rating].iter().chain(rivals))
                .map(|(company, &rating)| Candidate { company, rating })
                .collect();
            let shares = sharing::shares_under(self.route.rules, amount, &stations);
            (shares[0], shares[1..].iter().sum())
        };
        let received = goods.receive(own);
        if received > 0 {
            self.wake(stop, self.now);
        }
        self.note(stop, cargo.slot.into(), |flow| {
            flow.produced += amount as f64;
            flow.transported += received as f64;
        });
        received + ((others + 128) >> 8)
    }

    fn produce(&mut self, index: usize) {
        let output = &mut self.outputs[index];
        let Output { stop, supply, .. } = *output;
        output.store += scale::batch(output.rate, supply.scale, &mut self.dice);
        // Each of its tiles hands over up to 255 units, and it has enough tiles for the largest scale.
        while self.outputs[index].store > supply.threshold {
            let amount = self.outputs[index].store.min(255);
            self.outputs[index].store -= amount;
            let produced = self.in_these_times(amount);
            let transported = self.offer(stop, supply.cargo, produced);
            self.outputs[index].produced_this_month += produced;
            self.outputs[index].transported_this_month += transported;
        }
        self.after(PRODUCTION_TICKS, Event::Industry, index);
    }

    /// Visits those of a stop's houses whose turn it is: a quarter of them, where each has one turn in four.
    fn visit_houses(&mut self, stop: usize) {
        let generation = Generation::of(&self.route.settings);
        let turns = (generation.period() / PRODUCTION_TICKS) as usize;
        let route = self.route;
        // A station that shares with none gets the same from one offer of the sum.
        let is_alone = route.stops[stop].rivals.is_empty() && route.rules != Rules::Wiki;
        let mut sums = [(Cargo::PASSENGERS, 0), (Cargo::MAIL, 0)];
        for house in route.stops[stop]
            .houses
            .iter()
            .skip((self.now / PRODUCTION_TICKS) as usize % turns)
            .step_by(turns)
        {
            for ((cargo, sum), size) in sums.iter_mut().zip([house.population, house.mail]) {
                let amount = generation.offer(size, &mut self.dice);
                let amount = self.in_these_times(amount.into());
                let amount = scale::batch(amount, route.settings.town_scale, &mut self.dice);
                *sum += amount;
                if !is_alone {
                    self.offer(stop, *cargo, amount);
                }
            }
        }
        for (cargo, sum) in sums.into_iter().filter(|_| is_alone) {
            self.offer(stop, cargo, sum);
        }
        self.after(PRODUCTION_TICKS, Event::Houses, stop);
    }

    fn rate(&mut self, stop: usize) {
        for slot in slots(self.stations[stop].offered) {
            let goods = &mut self.stations[stop].yard[slot];
            let lost = goods.cycle(self.route.settings.select_goods == 1, self.route.rules, &mut self.dice);
            if self.route.are_ratings_fixed && goods.is_rated {
                goods.rating = u8::MAX.into();
            }
            if let Goods { is_rated: true, rating, waiting, .. } = *goods {
                self.note(stop, slot, |flow| {
                    flow.lost += lost as f64;
                    flow.rating.add(Mean(station::percent(rating) as f64, 1.0));
                    flow.waiting.add(Mean(waiting as f64, 1.0));
                });
            }
        }
        self.wake(stop, self.now + 1);
        self.after(CYCLE_TICKS, Event::Rating, stop);
    }

    fn stop_of(&self, vehicle: usize) -> usize {
        self.route.orders[self.vehicles[vehicle].calls % self.route.orders.len()]
    }

    /// Books the ticks since a vehicle began what it was doing, as the `part` of its present call.
    fn clock_off(&mut self, index: usize, part: usize) {
        let vehicle = &mut self.vehicles[index];
        let orders = self.route.orders.len();
        let (since, income) = std::mem::replace(&mut vehicle.since, (self.now, 0));
        let call = &mut self.ledger.calls[usize::from(vehicle.calls > orders)][vehicle.calls % orders];
        if vehicle.calls > 0 || part > 0 {
            call[part].add(Mean((self.now - since) as f64, 1.0));
            call[3].add(Mean(income as f64, f64::from(income != 0)));
        }
    }

    fn depart(&mut self, index: usize) -> Result<()> {
        let Vehicle { fleet, ways, loads, motion, wear, calls, .. } = &mut self.vehicles[index];
        let way = Way::index(*calls, self.route.orders.len());
        let departure =
            Departure { way: &ways[way], number: [*fleet, way], loads, motion, wear, now: self.now };
        let ticks = self.legs.ticks(departure, &mut self.dice)?;
        self.after(ticks, Event::Arrival, index);
        Ok(())
    }

    fn arrive(&mut self, index: usize) {
        self.clock_off(index, 0);
        let stop = self.stop_of(index);
        self.stations[stop].queue.push_back(index);
        self.admit(stop);
    }

    /// Lets the first vehicle of a stop's queue in, if a platform is free.
    fn admit(&mut self, stop: usize) {
        let station = &mut self.stations[stop];
        let Some(index) = station.queue.pop_front_if(|_| station.free_platforms > 0) else { return };
        station.free_platforms -= 1;
        self.clock_off(index, 1);
        let route = self.route;
        let vehicle = &mut self.vehicles[index];
        let at = &route.stops[stop];
        let way = &vehicle.ways[Way::index(vehicle.calls, route.orders.len())];
        // From OpenTTD 14 on, distance is measured from where the vehicle stands instead of from the sign.
        let tile = if route.rules >= Rules::V14 { way.last_tile() } else { at.berth.first };
        let call =
            Call::new(vehicle.consist, at.order, (stop, tile), at.berth.length, &route.settings, route.rules);
        let is_by_unit = route.rules >= Rules::V14 && route.mode() == Mode::Train;
        let call = if is_by_unit { call.by_each_unit(way.trip.is_outward()) } else { call };
        call.set_aside(vehicle.consist, &mut vehicle.loads, |cargo| at.accepts.contains(&cargo));
        vehicle.call = Some(call);
        self.after(1, Event::Round, index);
    }

    fn round(&mut self, index: usize) -> Result<()> {
        let stop = self.stop_of(index);
        let age = self.age();
        let route = self.route;
        let Vehicle { consist, loads, call: Some(call), since, ageing_phase, .. } = &mut self.vehicles[index]
        else {
            return Ok(());
        };
        let period = ((self.now + *ageing_phase) / PERIOD_TICKS) as i64;
        // A train can be longer than its whole line.
        let tile = |index: usize| route.tiles[index.min(route.tiles.len() - 1)];
        let mut income = 0;
        let round = call.round(
            consist,
            loads,
            &mut self.stations[stop].yard,
            [period, self.calendar.year - route.year],
            |cargo, packet, here| {
                let distance = tile(here).distance(tile(packet.origin.1));
                let age = (period - packet.loaded_in).min(payment::oldest(route.rules));
                let piece = Piece { cargo, units: packet.units, distance, age };
                income += if route.rules == Rules::Wiki {
                    (payment::wiki_income(cargo, piece.units, distance, age * 5 / 2)
                        * self.inflation.payments)
                        >> 16
                } else {
                    piece.income(self.inflation, route.rules)
                };
            },
        );
        since.1 += income;
        self.ledger.years[age].income += income;
        let mut is_fruitless = income == 0;
        for slot in slots(if round.is_idle { 0 } else { self.stations[stop].offered }) {
            let units = round.loaded[slot];
            is_fruitless &= units == 0;
            self.note(stop, slot, |flow| flow.loaded += units as f64);
        }
        if let Some(wait) = round.wait {
            // A quick run looks less often for cargo that has not come.
            let wait = if route.haste.is_some() && is_fruitless { wait.max(CYCLE_TICKS / 2) } else { wait };
            // Vehicles of two kinds would each leave their own speed in the rating.
            if round.is_idle && route.fleets.len() == 1 {
                self.stations[stop].idlers.push((index, self.now, wait));
            } else {
                self.after(wait, Event::Round, index);
            }
            return Ok(());
        }
        self.clock_off(index, 2);
        self.ledger.years[age].calls += 1;
        self.vehicles[index].calls += 1;
        self.stations[stop].free_platforms += 1;
        self.admit(stop);
        self.depart(index)
    }
}
