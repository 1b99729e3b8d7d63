//! The ways to do a job, each with the most that it could earn.

use super::{End, Job, Link, Load, Market, Rank, Request, USUAL_PLATFORMS, YEARS};
use crate::{
    Rules,
    economy::{
        Cargo,
        construction::AIRPORTS,
        payment::{PERIOD_TICKS, Piece},
        station::{CYCLE_TICKS, Goods},
    },
    route::Works,
    vehicles::{Consist, Engine, Mode, aircraft, loading::tiles_behind_front, pace::Pace},
};

/// The most of one kind on one route.
const MOST_VEHICLES: i64 = 200;

/// In a year. The years that count can hold one delivery more than their share.
const SPARE_TRIPS: f64 = 1.0 / (YEARS - 1) as f64;

/// A vehicle that could be bought for a cargo.
#[derive(Debug)]
pub(super) struct Outfit {
    pub(super) consist: Consist,
    pub(super) engines: usize,
    /// For the job's cargo, and for its second one.
    pub(super) wagons: [usize; 2],
    pub(super) reliability: Option<f64>,
    /// Empty, and full.
    paces: [Pace; 2],
    price: i64,
    running_cost: f64,
}

/// A whole route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Design<'a> {
    pub(super) link: &'a Link,
    pub(super) outfit: &'a Outfit,
    pub(super) count: usize,
    pub(super) full_load: bool,
    /// A platform's tiles, and the vehicles that can load at once.
    pub(super) platform: i64,
    pub(super) berths: i64,
    /// Of the vehicles and the line.
    pub(super) cost: i64,
    /// Its score if nothing ever held it up, which the real one does not pass.
    pub(super) ceiling: f64,
}

/// A long train of two cargoes is divided in so many steps.
const SPLITS: usize = 13;

/// How many of a train's wagons may be for the second cargo.
fn splits(load: Load, wagons: usize) -> Vec<usize> {
    let mut splits = match load.with {
        Some(_) => (1..SPLITS).map(|step| wagons * step / SPLITS).filter(|&others| others > 0).collect(),
        // Houses make about a third as much mail as passengers.
        None => vec![0, (wagons + 1) / 3],
    };
    splits.dedup();
    splits
}

impl Outfit {
    /// The tiles of the stops that it is given.
    fn platform(&self, request: &Request) -> i64 {
        let own_length = self.consist.holds.len().div_ceil(2) as i64;
        if self.consist.mode() == Mode::Train { request.platform.unwrap_or(own_length) } else { 1 }
    }

    /// Whether its wagons are divided as these supplies of two cargoes are, to the nearest step either way.
    fn is_in_proportion(&self, cargoes: [Cargo; 2], supplies: [f64; 2]) -> bool {
        let [first, second] = [0, 1].map(|index| {
            supplies[index] * self.wagons[index] as f64 / self.consist.room_for(cargoes[index]) as f64
        });
        let wagons = self.wagons[0] + self.wagons[1];
        (self.wagons[1] as f64 - wagons as f64 * second / (first + second)).abs()
            < wagons.div_ceil(SPLITS) as f64
    }
}

impl Market {
    /// Every vehicle on sale that carries a load.
    pub(super) fn outfits(&self, load: Load, request: &Request) -> Vec<Outfit> {
        let cargo = load.cargo;
        let is_sold = |wagon: &&Engine| self.models.iter().any(|(model, _)| model.id == wagon.id);
        let units = 2 * self.train_length(request) as usize;
        let is_heavy = !request.hills.is_empty() || self.settings.freight_trains > 1 || units > 14;
        let is_wanted = |engine: &Engine| !engine.is_wagon && request.wants(engine.mode);
        let mut outfits = Vec::new();
        for &(engine, reliability) in self.models.iter().filter(|(engine, _)| is_wanted(engine)) {
            let wagon = |cargo| Consist::wagon_for(cargo, engine, self.climate).ok().filter(is_sold);
            let mut add = |engines: usize, wagons: [usize; 2], coupled: &[&'static Engine]| {
                let refit = (wagons[1] == 0).then_some(cargo);
                let Ok(consist) = Consist::new(engine, engines, coupled, refit, self.climate) else { return };
                outfits.push(Outfit {
                    paces: [false, true]
                        .map(|is_full| Pace::of(&consist, is_full, &self.settings, self.rules)),
                    price: consist.price(&self.settings, self.inflation),
                    running_cost: consist.running_cost(&self.settings, self.inflation) as f64 / 256.0
                        * self.settings.running_share(),
                    consist,
                    engines,
                    wagons,
                    reliability,
                });
            };
            if load.with.is_none() {
                add(1, [0, 0], &[]);
            }
            let Some(own) = wagon(cargo).filter(|_| engine.mode == Mode::Train) else { continue };
            let other = load.second().and_then(wagon);
            for engines in 1..=1 + usize::from(is_heavy) {
                for wagons in 1..=units.saturating_sub(engines * engine.units as usize) {
                    for others in
                        splits(load, wagons).into_iter().filter(|&others| others == 0 || other.is_some())
                    {
                        let coupled = [vec![own; wagons - others], Vec::from_iter(other).repeat(others)];
                        add(engines, [wagons - others, others], &coupled.concat());
                    }
                }
            }
        }
        outfits
    }

    /// Units a tick that an end offers of a cargo, of which its industry makes so much a month.
    fn supply(&self, end: &End, cargo: Cargo, production: f64) -> f64 {
        let column = [Cargo::PASSENGERS, Cargo::MAIL].iter().position(|&other| other == cargo);
        let from_houses: f64 =
            end.houses.iter().filter_map(|&kind| Some(self.house_offers.get(kind)?[column?])).sum();
        let made =
            (production > 0.0).then(|| self.yield_of(cargo)).map(|it| it.monthly(it.rate_for(production)));
        (from_houses + 12.0 * made.unwrap_or(0.0)) / self.settings.ticks_a_year()
    }

    /// The most that a vehicle's age adds to a rating, over the years that count.
    fn youth(&self, rank: Rank) -> i64 {
        let points = |year: usize| {
            let last_age = (year as f64 * self.settings.calendar_pace()) as i64;
            Goods { last_age, ..Goods::default() }.terms()[3] as usize
        };
        // The first years decide a payback.
        (if rank == Rank::Payback {
            points(0)
        } else {
            (1..YEARS).map(points).sum::<usize>().div_ceil(YEARS - 1)
        }) as i64
    }

    /// Every design that the stations have time for and the budget allows.
    pub(super) fn designs<'a>(
        &self,
        job: &'a Job,
        outfits: &'a [Outfit],
        request: &Request,
    ) -> Vec<Design<'a>> {
        let mut designs = Vec::new();
        self.each_sketch(job, outfits, request, |sketch| {
            sketch.each_design(f64::NEG_INFINITY, |design| designs.push(design))
        });
        designs
    }

    /// The highest ceiling among those, or 0.
    pub(super) fn highest_ceiling(&self, job: &Job, outfits: &[Outfit], request: &Request) -> f64 {
        let mut highest = 0.0_f64;
        self.each_sketch(job, outfits, request, |sketch| {
            sketch.each_design(highest, |design| highest = highest.max(design.ceiling));
        });
        highest
    }

    fn each_sketch<'a>(
        &self,
        job: &'a Job,
        outfits: &'a [Outfit],
        request: &Request,
        mut take: impl FnMut(Sketch<'a, '_>),
    ) {
        for link in &job.links {
            let supply = |(index, cargo): (usize, Cargo)| {
                (cargo, link.ends.each_ref().map(|end| self.supply(end, cargo, end.production[index])))
            };
            let supplies =
                Vec::from_iter([job.load.cargo].into_iter().chain(job.load.second()).enumerate().map(supply));
            let suits_supply = |outfit: &Outfit| match supplies[..] {
                [(first, [one, _]), (second, [other, _])] if job.load.with.is_some() => {
                    outfit.is_in_proportion([first, second], [one, other])
                }
                _ => outfit.wagons[1] == 0 || supplies[1].1[0] > 0.0,
            };
            let fits = |outfit: &&Outfit| {
                let engine = outfit.consist.engine;
                let risks_crash = engine.subtype == "large" && link.way.airport == Some(AIRPORTS[0]);
                engine.mode == link.way.mode
                    && !risks_crash
                    && link.way.platforms.is_none_or(|[_, length]| length == outfit.platform(request))
                    && suits_supply(outfit)
            };
            for outfit in outfits.iter().filter(fits) {
                take(Sketch::new(self, link, outfit, &supplies, request));
            }
        }
    }
}

/// One vehicle on one link, by arithmetic alone.
struct Sketch<'a, 'b> {
    market: &'b Market,
    request: &'b Request,
    link: &'a Link,
    outfit: &'a Outfit,
    platform: i64,
    /// Each cargo, the room for it, and the units a tick that each end's station gets at the best rating.
    flows: Vec<(Cargo, f64, [f64; 2])>,
    /// For each of those that it has room for.
    paid_distances: [i64; 2],
    /// Empty, and full.
    legs: [f64; 2],
    /// The ticks of a whole load's loading or unloading.
    handling: f64,
}

impl<'a, 'b> Sketch<'a, 'b> {
    fn new(
        market: &'b Market,
        link: &'a Link,
        outfit: &'a Outfit,
        supplies: &[(Cargo, [f64; 2])],
        request: &'b Request,
    ) -> Self {
        let (consist, settings) = (&outfit.consist, &market.settings);
        let last_speed = consist.mode().rated_speed(consist.engine.speed());
        let rating =
            Goods { last_speed, since_pickup: 0, ..Goods::default() }.target() + market.youth(request.rank);
        let share = if market.are_ratings_fixed { 1.0 } else { (rating + 1) as f64 / 256.0 };
        let flow = |&(cargo, supply): &(Cargo, [f64; 2])| {
            (cargo, consist.room_for(cargo) as f64, supply.map(|rate| rate * share))
        };
        let mut sketch = Self {
            paid_distances: [0; 2],
            platform: outfit.platform(request),
            flows: supplies.iter().map(flow).collect(),
            legs: outfit.paces.each_ref().map(|pace| pace.leg(link.offset, link.way.airport, settings)),
            handling: consist.handling_ticks(settings) as f64,
            market,
            request,
            link,
            outfit,
        };
        for (index, &(cargo, ..)) in sketch.flows.iter().filter(|flow| flow.1 > 0.0).enumerate() {
            sketch.paid_distances[index] = sketch.paid_distance(cargo);
        }
        sketch
    }

    fn is_two_way(&self) -> bool {
        self.flows[0].2[1] > 0.0
    }

    fn round_trip(&self) -> f64 {
        self.legs[0] + self.legs[1] + 2.0 * self.handling
    }

    fn berths(&self, count: usize) -> i64 {
        match (self.link.way.mode, self.link.way.airport) {
            (_, Some(airport)) => airport.stands[0] as i64,
            (Mode::Train, _) if count == 1 => 1,
            (Mode::Train, _) => self.request.platforms.unwrap_or(USUAL_PLATFORMS),
            (Mode::Road, _) => 2,
            _ => MOST_VEHICLES,
        }
    }

    /// The most vehicles that the stations and the line leave time for.
    fn room(&self) -> i64 {
        // Nothing else can use a platform while a vehicle runs in to it and out again.
        let clearing = match self.link.way.airport {
            Some(airport) => aircraft::first_taxi(airport) as f64,
            None => self.outfit.paces[1].ticks(self.platform as f64 + 1.0),
        };
        let held = self.handling * (1.0 + f64::from(self.is_two_way())) + 2.0 * clearing;
        let by_stations = (self.berths(2) as f64 * self.round_trip() / held) as i64;
        let is_on_land = matches!(self.link.way.mode, Mode::Train | Mode::Road);
        let by_line = if is_on_land { 2 * self.link.distance() / (self.platform + 1) } else { MOST_VEHICLES };
        by_stations
            .min(by_line)
            .clamp(1, MOST_VEHICLES)
            .min(self.market.most_vehicles[self.link.way.mode as usize])
    }

    /// What the line for so many vehicles costs to build, and at the least to keep for a year.
    fn line_costs(&self, count: usize) -> [i64; 2] {
        let Market { settings, inflation, rules, owned, .. } = self.market;
        let mode = self.link.way.mode;
        let works = Works {
            mode,
            rail: self.outfit.consist.rail().to_build(settings),
            airport: self.link.way.airport.unwrap_or(AIRPORTS[0]),
            tiles: mode.lead_in() as i64 + self.link.distance() + self.platform,
            tracks: 1 + i64::from(count > 1),
            stops: vec![(self.berths(count), self.platform); 2],
        };
        [works.cost(settings, *inflation, *rules), 12 * works.upkeep(*owned, settings, *inflation)]
    }

    /// The share of the best rating that is left when so many vehicles call in turn and none waits.
    fn rating_share(&self, count: f64) -> f64 {
        let gap =
            ((self.round_trip() / count - 2.0 * self.handling) as i64 / CYCLE_TICKS as i64).clamp(1, 250);
        let pickup = |since_pickup| {
            Goods { since_pickup, was_ship: self.link.way.mode == Mode::Ship, ..Goods::default() }.terms()[1]
        };
        // A rating moves so slowly that it settles near the target of the middle of the gap, or of a little earlier.
        1.0 - (pickup(0) - pickup(gap * 2 / 5)) as f64 / 255.0
    }

    /// The tiles that a cargo is paid for, rounded up. From OpenTTD 14 they lie between the places where its wagons stand.
    fn paid_distance(&self, cargo: Cargo) -> i64 {
        let consist = &self.outfit.consist;
        if self.market.rules < Rules::V14 || consist.mode() != Mode::Train {
            return self.link.distance();
        }
        let holds = consist.holds.iter().enumerate().filter(|(_, hold)| hold.cargo == Some(cargo));
        let behind: i64 = holds.map(|(unit, hold)| tiles_behind_front(unit) as i64 * hold.capacity).sum();
        self.link.distance() + self.platform - 1 - 2 * behind / consist.room_for(cargo)
    }

    /// The most that so many vehicles can be paid in a year.
    fn income(&self, count: f64, full_load: bool) -> f64 {
        let flows = || self.flows.iter().filter(|flow| flow.1 > 0.0);
        // With full loads, the end that fills a vehicle more slowly sets the pace of all.
        let fillings =
            [0, 1].map(|end| flows().map(|(_, room, rates)| room / rates[end]).fold(f64::INFINITY, f64::min));
        let slower = usize::from(fillings[1].is_finite() && fillings[1] > fillings[0]);
        let interval = (self.round_trip() / count).max(if full_load { fillings[slower] } else { 0.0 });
        // Cargo ages there while its vehicle fills, which is for as long as the others leave it.
        let waiting = (count * interval - self.round_trip()).min(interval);
        let share = if full_load || self.market.are_ratings_fixed { 1.0 } else { self.rating_share(count) };
        let trips = self.market.settings.ticks_a_year() / interval + SPARE_TRIPS;
        self.pay(|end, room, rate| {
            let aboard = self.legs[usize::from(full_load)] + f64::from(end == slower) * waiting / 2.0;
            (room.min(rate * share * interval) * trips, aboard)
        })
    }

    /// The same for any number of them.
    fn most_income(&self) -> f64 {
        let quickest = self.legs[0].min(self.legs[1]);
        self.pay(|_, room, rate| (rate * self.market.settings.ticks_a_year() + room * SPARE_TRIPS, quickest))
    }

    /// What a year's cargo is paid. From an end, the room for a cargo and its rate there, `carried` gives its units and their ticks aboard.
    fn pay(&self, carried: impl Fn(usize, f64, f64) -> (f64, f64)) -> f64 {
        let Market { settings, inflation, rules, .. } = self.market;
        let mut income = 0.0;
        for (&(cargo, room, rates), distance) in
            self.flows.iter().filter(|flow| flow.1 > 0.0).zip(self.paid_distances)
        {
            for (end, rate) in rates.into_iter().enumerate().filter(|&(_, rate)| rate > 0.0) {
                let (units, aboard) = carried(end, room, rate);
                let piece = Piece { cargo, units: 100, distance, age: aboard as i64 / PERIOD_TICKS as i64 };
                income += units * piece.income(*inflation, *rules) as f64 / 100.0;
            }
        }
        income
            * (1.01 + 0.06 * (settings.inflation * (settings.interest - 1)) as f64 * settings.calendar_pace())
    }

    /// Gives `take` its designs. It may leave out those whose ceilings are below `least`.
    fn each_design(&self, least: f64, mut take: impl FnMut(Design<'a>)) {
        let (_, room, rates) = self.flows[0];
        let is_on_a_hill = self.link.way.mode == Mode::Train
            && self.request.hills.iter().any(|&[after, ..]| after < self.platform);
        if self.platform > self.link.distance() || is_on_a_hill || rates[0] == 0.0 {
            return;
        }
        let ceiling =
            |profit: f64, cost: i64| self.request.score(profit, (profit > 0.0).then(|| cost as f64 / profit));
        let most_income = self.most_income();
        let is_hopeless = |count: usize| {
            ceiling(most_income - count as f64 * self.outfit.running_cost, count as i64 * self.outfit.price)
                < least
        };
        if is_hopeless(1) {
            return;
        }
        // Beyond those that carry everything, more vehicles only lift the rating.
        let enough = (rates[0].max(rates[1]) * self.round_trip() / room) as i64;
        let line_costs = [1, 2].map(|count| self.line_costs(count));
        let suits_site =
            |&count: &usize| self.link.way.platforms.is_none_or(|[built, _]| built == self.berths(count));
        for count in (1..=self.room().min(2 * enough + 5).max(0) as usize).filter(suits_site) {
            let [line_cost, upkeep] = line_costs[usize::from(count > 1)];
            let cost = count as i64 * self.outfit.price + line_cost;
            if self.request.budget.is_some_and(|budget| cost > budget) || is_hopeless(count) {
                return;
            }
            for full_load in [true, false].into_iter().take(1 + usize::from(self.is_two_way())) {
                let profit = self.income(count as f64, full_load)
                    - count as f64 * self.outfit.running_cost
                    - upkeep as f64;
                take(Design {
                    link: self.link,
                    outfit: self.outfit,
                    count,
                    full_load,
                    platform: self.platform,
                    berths: self.berths(count),
                    cost,
                    ceiling: ceiling(profit, cost),
                });
            }
        }
    }
}
