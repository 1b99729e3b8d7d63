//! The ways to do a job, each with the most that it could earn.

use super::{End, Job, Link, Market, Rank, Request, YEARS};
use crate::{
    Rules, TICKS_A_DAY,
    economy::{
        Cargo,
        construction::AIRPORTS,
        houses::{Generation, House},
        industry::{BATCHES_A_MONTH, rate_for},
        payment::{PERIOD_TICKS, Piece},
        station::{CYCLE_TICKS, Goods},
    },
    route::Works,
    vehicles::{Consist, Engine, Mode, aircraft, pace::Pace},
};

const TICKS_A_YEAR: f64 = 365.25 * TICKS_A_DAY as f64;

/// The most of one kind on one route.
const MOST_VEHICLES: i64 = 200;

/// A vehicle that could be bought for a cargo.
#[derive(Debug)]
pub(super) struct Outfit {
    pub(super) consist: Consist,
    pub(super) engines: usize,
    /// For the job's cargo, and for mail beside it.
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

impl Market {
    /// Every vehicle on sale that carries a cargo.
    pub(super) fn outfits(&self, cargo: Cargo, request: &Request) -> Vec<Outfit> {
        let is_sold = |wagon: &&Engine| self.models.iter().any(|(model, _)| model.id == wagon.id);
        let units = 2 * request.platform.unwrap_or(self.train_length) as usize;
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
                    running_cost: consist.running_cost(&self.settings, self.inflation) as f64 / 256.0,
                    consist,
                    engines,
                    wagons,
                    reliability,
                });
            };
            add(1, [0, 0], &[]);
            let Some(own) = wagon(cargo).filter(|_| engine.mode == Mode::Train) else { continue };
            let mail_van = wagon(Cargo::MAIL).filter(|_| cargo == Cargo::PASSENGERS);
            for engines in 1..=1 + usize::from(is_heavy) {
                for wagons in 1..=units.saturating_sub(engines * engine.units as usize) {
                    add(engines, [wagons, 0], &vec![own; wagons]);
                    // Houses make about a third as much mail as passengers.
                    if let (Some(van), vans @ 1..) = (mail_van, (wagons + 1) / 3) {
                        add(
                            engines,
                            [wagons - vans, vans],
                            &[vec![own; wagons - vans], vec![van; vans]].concat(),
                        );
                    }
                }
            }
        }
        outfits
    }

    /// Units a tick that an end offers of a cargo.
    fn supply(&self, job: &Job, end: &End, cargo: Cargo) -> f64 {
        let houses = end.houses.iter().filter_map(|&kind| House::of_type(kind));
        let from_houses: f64 =
            houses.map(|house| house.monthly(cargo.slot, Generation::of(&self.settings))).sum();
        let is_made = cargo == job.cargo && end.production > 0.0;
        (from_houses + f64::from(is_made) * rate_for(end.production) as f64 * BATCHES_A_MONTH) * 12.0
            / TICKS_A_YEAR
    }

    /// Every design that the stations have time for and the budget allows.
    pub(super) fn designs<'a>(
        &self,
        job: &'a Job,
        outfits: &'a [Outfit],
        request: &Request,
    ) -> Vec<Design<'a>> {
        let mut designs = Vec::new();
        for link in &job.links {
            let supplies = [job.cargo, Cargo::MAIL]
                .map(|cargo| link.ends.each_ref().map(|end| self.supply(job, end, cargo)));
            let fits = |outfit: &&Outfit| {
                let engine = outfit.consist.engine;
                let risks_crash = engine.subtype == "large" && link.airport == Some(AIRPORTS[0]);
                engine.mode == link.mode && !risks_crash && (outfit.wagons[1] == 0 || supplies[1][0] > 0.0)
            };
            for outfit in outfits.iter().filter(fits) {
                Sketch::new(self, job, link, outfit, supplies, request).add_to(&mut designs);
            }
        }
        designs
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
    /// Empty, and full.
    legs: [f64; 2],
    /// The ticks of a whole load's loading or unloading.
    handling: f64,
}

impl<'a, 'b> Sketch<'a, 'b> {
    fn new(
        market: &'b Market,
        job: &Job,
        link: &'a Link,
        outfit: &'a Outfit,
        supplies: [[f64; 2]; 2],
        request: &'b Request,
    ) -> Self {
        let (consist, settings) = (&outfit.consist, &market.settings);
        let last_speed = consist.mode().rated_speed(consist.engine.speed());
        // A vehicle is new for the first years, which decide a payback but hardly an average.
        let youth = if request.rank == Rank::Payback { 33 } else { 4 };
        let share =
            (Goods { last_speed, since_pickup: 0, ..Goods::default() }.target() + youth + 1) as f64 / 256.0;
        let flow = |(cargo, supply): (Cargo, [f64; 2])| {
            (cargo, consist.room_for(cargo) as f64, supply.map(|rate| rate * share))
        };
        let cargoes = [job.cargo, Cargo::MAIL]
            .into_iter()
            .zip(supplies)
            .take(1 + usize::from(job.cargo == Cargo::PASSENGERS));
        let own_length = consist.holds.len().div_ceil(2) as i64;
        Self {
            platform: if link.mode == Mode::Train { request.platform.unwrap_or(own_length) } else { 1 },
            flows: cargoes.map(flow).collect(),
            legs: outfit.paces.each_ref().map(|pace| pace.leg(link.offset, link.airport, settings)),
            handling: consist.handling_ticks(settings) as f64,
            market,
            request,
            link,
            outfit,
        }
    }

    fn is_two_way(&self) -> bool {
        self.flows[0].2[1] > 0.0
    }

    fn round_trip(&self) -> f64 {
        self.legs[0] + self.legs[1] + 2.0 * self.handling
    }

    fn berths(&self, count: usize) -> i64 {
        match (self.link.mode, self.link.airport) {
            (_, Some(airport)) => airport.stands[0] as i64,
            (Mode::Train, _) if count == 1 => 1,
            (Mode::Train, _) => self.request.platforms.unwrap_or(2),
            (Mode::Road, _) => 2,
            _ => MOST_VEHICLES,
        }
    }

    /// The most vehicles that the stations and the line leave time for.
    fn room(&self) -> i64 {
        // Nothing else can use a platform while a vehicle runs in to it and out again.
        let clearing = match self.link.airport {
            Some(airport) => aircraft::first_taxi(airport) as f64,
            None => self.outfit.paces[1].ticks(self.platform as f64 + 1.0),
        };
        let held = self.handling * (1.0 + f64::from(self.is_two_way())) + 2.0 * clearing;
        let by_stations = (self.berths(2) as f64 * self.round_trip() / held) as i64;
        let is_on_land = matches!(self.link.mode, Mode::Train | Mode::Road);
        let by_line = if is_on_land { 2 * self.link.distance() / (self.platform + 1) } else { MOST_VEHICLES };
        by_stations
            .min(by_line)
            .clamp(1, MOST_VEHICLES)
            .min(self.market.most_vehicles[self.link.mode as usize])
    }

    fn line_cost(&self, count: usize) -> i64 {
        let (Market { settings, inflation, rules, .. }, mode) = (self.market, self.link.mode);
        let works = Works {
            mode,
            rail: self.outfit.consist.rail(),
            airport: self.link.airport.unwrap_or(AIRPORTS[0]),
            tiles: mode.lead_in() as i64 + self.link.distance() + self.platform,
            tracks: 1 + i64::from(count > 1),
            stops: vec![(self.berths(count), self.platform); 2],
        };
        works.cost(settings, *inflation, *rules)
    }

    /// The share of the best rating that is left when so many vehicles call in turn and none waits.
    fn rating_share(&self, count: f64) -> f64 {
        let gap =
            ((self.round_trip() / count - 2.0 * self.handling) as i64 / CYCLE_TICKS as i64).clamp(1, 250);
        let pickup = |since_pickup| {
            Goods { since_pickup, was_ship: self.link.mode == Mode::Ship, ..Goods::default() }.terms()[1]
        };
        // A rating moves so slowly that it settles near the target of the middle of the gap, or of a little earlier.
        1.0 - (pickup(0) - pickup(gap * 2 / 5)) as f64 / 255.0
    }

    /// The most that so many vehicles can be paid in a year.
    fn income(&self, count: f64, full_load: bool) -> f64 {
        let Market { settings, inflation, rules, .. } = self.market;
        let distance = self.link.distance() + if *rules >= Rules::V14 { self.platform - 1 } else { 0 };
        let flows = || self.flows.iter().filter(|flow| flow.1 > 0.0);
        // With full loads, the end that fills a vehicle more slowly sets the pace of all.
        let fillings =
            [0, 1].map(|end| flows().map(|(_, room, rates)| room / rates[end]).fold(f64::INFINITY, f64::min));
        let slower = usize::from(fillings[1].is_finite() && fillings[1] > fillings[0]);
        let interval = (self.round_trip() / count).max(if full_load { fillings[slower] } else { 0.0 });
        // Cargo ages there while its vehicle fills, which is for as long as the others leave it.
        let waiting = (count * interval - self.round_trip()).min(interval);
        let share = if full_load { 1.0 } else { self.rating_share(count) };
        let mut income = 0.0;
        for (&(cargo, room, rates), end) in
            flows().flat_map(|flow| [(flow, 0), (flow, 1)]).filter(|(flow, end)| flow.2[*end] > 0.0)
        {
            let aboard = self.legs[usize::from(full_load)] + f64::from(end == slower) * waiting / 2.0;
            let piece = Piece { cargo, units: 100, distance, age: aboard as i64 / PERIOD_TICKS as i64 };
            // The years that count can hold one delivery more than their share.
            let load = room.min(rates[end] * share * interval);
            let units = load * (TICKS_A_YEAR / interval + 1.0 / (YEARS - 1) as f64);
            income += units * piece.income(*inflation, *rules) as f64 / 100.0;
        }
        income * (1.01 + 0.06 * (settings.inflation * (settings.interest - 1)) as f64)
    }

    fn add_to(&self, designs: &mut Vec<Design<'a>>) {
        let (_, room, rates) = self.flows[0];
        let is_on_a_hill = self.link.mode == Mode::Train
            && self.request.hills.iter().any(|&[after, ..]| after < self.platform);
        if self.platform > self.link.distance() || is_on_a_hill || rates[0] == 0.0 {
            return;
        }
        // Beyond those that carry everything, more vehicles only lift the rating.
        let enough = (rates[0].max(rates[1]) * self.round_trip() / room) as i64;
        let line_costs = [1, 2].map(|count| self.line_cost(count));
        for count in 1..=self.room().min(2 * enough + 5) as usize {
            let cost = count as i64 * self.outfit.price + line_costs[usize::from(count > 1)];
            if self.request.budget.is_some_and(|budget| cost > budget) {
                return;
            }
            for full_load in [true, false].into_iter().take(1 + usize::from(self.is_two_way())) {
                let profit = self.income(count as f64, full_load) - count as f64 * self.outfit.running_cost;
                designs.push(Design {
                    link: self.link,
                    outfit: self.outfit,
                    count,
                    full_load,
                    platform: self.platform,
                    berths: self.berths(count),
                    cost,
                    ceiling: self.request.score(profit, (profit > 0.0).then(|| cost as f64 / profit)),
                });
            }
        }
    }
}
