//! The steady state of one trade.
//!
//! Ratings decide the supply, the supply decides how long vehicles wait for a full load, and their waiting decides the
//! ratings. So the ratings are moved towards what they imply, until they stay put.

use std::collections::{BTreeMap, BTreeSet};

use super::{fleet::Fleet, line::Line, pickup, trade::Trade};
use crate::{
    economy::{
        Cargo,
        payment::{PERIOD_TICKS, Piece, oldest},
        station::{CYCLE_TICKS, TERMS},
    },
    save::{Loading, Save},
    vehicles::Mode,
};

const MOST_ROUNDS: usize = 60;

/// The ratings have settled when none moves by more than so many points.
const SETTLED: f64 = 0.05;

/// Between these shares of a hop's room, a pile builds up until it takes all the points that it can.
const CROWDED: [f64; 2] = [0.94, 1.02];

/// From a pile of 200 units, which costs nothing, to one of over 3,000.
const MOST_POINTS_FOR_A_PILE: f64 = 130.0;

/// What a trade is worked out under.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub(super) save: &'a Save,
    pub(super) company: usize,
    pub(super) lines: &'a [&'a Line<'a>],
    pub(super) fleets: &'a [&'a Fleet],
    /// The towns that get a statue.
    pub(super) statues: &'a BTreeSet<usize>,
    /// What the company brings each processor in a year.
    pub(super) deliveries: &'a BTreeMap<usize, f64>,
}

/// What a trade carries in a year.
#[derive(Clone, Debug, Default)]
pub(super) struct Flow {
    /// For each dock.
    pub(super) ratings: Vec<f64>,
    pub(super) supplies: Vec<f64>,
    /// For each hop: the units that want to take it, and the room for them.
    pub(super) loads: Vec<f64>,
    pub(super) rooms: Vec<f64>,
    /// For each call, the rounds that its line's vehicles make if they do not wait there for a full load.
    unwaited: Vec<f64>,
    /// For each line, the rounds of all its vehicles together.
    pub(super) rounds: Vec<f64>,
    /// For each call, the ticks that a vehicle waits there for cargo.
    pub(super) waits: Vec<f64>,
    /// For each hop: the room that does go there, and its share by time of what its cargo pays.
    pub(super) offered: Vec<f64>,
    pub(super) takings: Vec<f64>,
    /// For each dock, what its cargo pays and the units that are delivered.
    pub(super) earned: Vec<[f64; 2]>,
    pub(super) income: f64,
    /// By industry.
    pub(super) delivered: BTreeMap<usize, f64>,
}

/// What a unit pays after so many ticks on board. A NewGRF's cargo pays 1 a tile, and is scaled to the books.
pub(crate) fn payment(save: &Save, cargo: Option<Cargo>, distance: i64, ticks: f64) -> f64 {
    const UNITS: i64 = 1000;
    let Some(cargo) = cargo else { return distance as f64 };
    let periods = ticks / PERIOD_TICKS as f64;
    let at = |age: i64| {
        Piece { cargo, units: UNITS, distance, age: age.min(oldest(save.rules)) }
            .income(save.inflation, save.rules) as f64
    };
    (at(periods as i64) * (1.0 - periods.fract()) + at((periods as i64).saturating_add(1)) * periods.fract())
        / UNITS as f64
}

/// What the vehicles that call at a dock add up to.
#[derive(Clone, Copy, Default)]
struct Service {
    calls: f64,
    vehicles: f64,
    /// How many stand there with room, on average.
    standing: f64,
    /// The points for speed and age, and the share of ships, each weighted by the calls.
    points: f64,
    ships: f64,
    /// The units that leave, and the same weighted by how crowded their hops are.
    leaving: f64,
    crowding: f64,
}

impl Service {
    fn rating(self, supply: f64, year: f64) -> f64 {
        let calls = self.calls.max(1e-6);
        let squared = self.standing * self.standing;
        // Several vehicles are sometimes there together, and then sometimes none is.
        let attended = if self.vehicles > 1.5 {
            self.standing / (1.0 + squared * squared).sqrt().sqrt()
        } else {
            self.standing
        };
        let attended = attended.min(0.999);
        let gap = (1.0 - attended) * year / calls * if self.vehicles > 1.5 { 1.0 + attended } else { 1.0 };
        // After a ship, the time since the last pickup counts a quarter.
        let cycle = CYCLE_TICKS as f64 * (1.0 + 3.0 * self.ships / calls);
        let pickups = pickup::points(gap * attended / (1.0 - attended) / cycle, gap / cycle);

        // What builds up between two calls: the game judges half of it, and is half way there on average.
        let backlog = supply * gap / year / 4.0 * (1.0 - attended);
        let between_calls = ((backlog - 70.0) / 15.0).clamp(0.0, 40.0);
        // One overloaded hop is enough, so a small share of the cargo counts for more than its share.
        let overloaded = MOST_POINTS_FOR_A_PILE * (self.crowding / self.leaving.max(1e-6)).sqrt();
        pickups + TERMS[2].1 as f64 - between_calls.max(overloaded) + self.points / calls
    }
}

impl Flow {
    /// Starts from an earlier flow of the same trade, if there is one.
    pub(super) fn settle(trade: &Trade, terms: Terms, earlier: Option<&Self>) -> Self {
        let Terms { save, .. } = terms;
        let observed = |&(station, slot): &(usize, u8)| {
            save.stations[&station].piles.get(&slot).map_or(175, |it| it.goods.rating) as f64
        };
        let mut flow = earlier.cloned().unwrap_or_else(|| Self {
            ratings: trade.docks.iter().map(observed).collect(),
            loads: vec![0.0; trade.hops.len()],
            unwaited: vec![f64::MAX; trade.calls.len()],
            ..Self::default()
        });
        let statue = |&(station, _): &(usize, u8)| {
            let station = &save.stations[&station];
            let has_one = terms.statues.contains(&station.town)
                || save.towns[&station.town].statues >> terms.company & 1 == 1;
            if has_one && station.owner == terms.company { TERMS[4].1 as f64 } else { 0.0 }
        };
        let statues = Vec::from_iter(trade.docks.iter().map(statue));
        let year = save.settings.ticks_a_year();
        let most_rounds =
            Vec::from_iter(terms.fleets.iter().map(|fleet| fleet.count * year / fleet.quickest_round()));

        // A dock that overshoots takes smaller steps from then on.
        let mut steps = vec![(0.7, 0.0); trade.docks.len()];
        let mut carried = Vec::new();
        for round in 0..MOST_ROUNDS {
            flow.share_out(trade, terms);
            carried = flow.load(trade, terms, &most_rounds);
            flow.wait_for_loads(trade, terms, &most_rounds);
            let mut largest_move: f64 = 0.0;
            for (dock, service) in flow.services(trade, terms).into_iter().enumerate() {
                let implied = if save.options.are_ratings_fixed {
                    255.0
                } else {
                    service.rating(flow.supplies[dock], year) + statues[dock]
                };
                let error =
                    if service.calls > 0.0 { implied.clamp(1.0, 255.0) } else { 1.0 } - flow.ratings[dock];
                let (step, last_error) = &mut steps[dock];
                *step = if error * *last_error < 0.0 { *step * 0.4 } else { f64::min(*step * 1.15, 0.7) };
                *last_error = error;
                flow.ratings[dock] += *step * error;
                largest_move = largest_move.max((*step * error).abs());
            }
            if largest_move < SETTLED && round >= 2 {
                break;
            }
        }
        flow.get_paid(trade, terms, &carried);
        flow
    }

    /// What producers give each dock at its rating.
    fn share_out(&mut self, trade: &Trade, terms: Terms) {
        self.supplies.clear();
        self.supplies.resize(trade.docks.len(), 0.0);
        for source in &trade.sources {
            let made = source
                .processor
                .and_then(|id| terms.deliveries.get(&id).copied())
                .unwrap_or(source.units_a_year);
            let ratings = || source.docks.iter().map(|&dock| self.ratings[dock]);
            let best = ratings().fold(source.idle[0], f64::max);
            let sum = ratings().sum::<f64>() + source.idle[1];
            let for_the_company =
                made * (best.max(source.rivals[0]) + 1.0) / 256.0 * best / (best + source.rivals[1]).max(1.0);
            source
                .docks
                .iter()
                .for_each(|&dock| self.supplies[dock] += for_the_company * self.ratings[dock] / sum.max(1.0));
        }
    }

    fn room_of(&self, trade: &Trade, terms: Terms, most_rounds: &[f64], index: usize) -> f64 {
        let call = trade.calls[index];
        self.unwaited[index].min(most_rounds[call.line]) * terms.fleets[call.line].holds[call.hold]
    }

    /// Sends the supply on its journeys, and gives what each delivers. What a hop has no room for is lost there.
    fn load(&mut self, trade: &Trade, terms: Terms, most_rounds: &[f64]) -> Vec<f64> {
        let mut rooms = vec![0.0; trade.hops.len()];
        let mut at_docks = vec![0.0; trade.docks.len()];
        for (index, call) in trade.calls.iter().enumerate() {
            let room = self.room_of(trade, terms, most_rounds, index);
            rooms[call.hop] += room;
            call.dock.into_iter().for_each(|dock| at_docks[dock] += room);
        }
        let passing = Vec::from_iter(
            rooms.iter().zip(&self.loads).map(|(room, load)| (room / load.max(1e-9)).min(1.0)),
        );
        let mut loads = vec![0.0; trade.hops.len()];
        let delivered = trade.journeys.iter().map(|journey| {
            let mut units = self.supplies[journey.dock] * journey.share;
            for calls in &journey.choices {
                let room: f64 = calls.iter().map(|&call| self.room_of(trade, terms, most_rounds, call)).sum();
                units *= room / trade.calls[calls[0]].dock.map_or(1.0, |dock| at_docks[dock]).max(1e-9);
            }
            for &hop in &journey.hops {
                loads[hop] += units;
                units *= passing[hop];
            }
            units
        });
        let delivered = delivered.collect();
        self.loads = loads;
        self.rooms = rooms;
        delivered
    }

    /// A line makes no more rounds than its poorest full-load stop can fill, and spends the time left over there.
    fn wait_for_loads(&mut self, trade: &Trade, terms: Terms, most_rounds: &[f64]) {
        let year = terms.save.settings.ticks_a_year();
        self.rounds = most_rounds.into();
        self.waits.clear();
        self.waits.resize(trade.calls.len(), 0.0);
        let mut start = 0;
        let mut fills = Vec::new();
        for (line, fleet) in terms.fleets.iter().enumerate() {
            let holds = fleet.holds.len();
            let calls = start..start + holds * fleet.loading.len();
            start = calls.end;
            let most = most_rounds[line];
            let filled = |index: usize| {
                let hop = trade.calls[index].hop;
                self.loads[hop] * self.unwaited[index].min(most) / self.rooms[hop].max(1e-9)
            };
            fills.clear();
            fills.extend(calls.clone().step_by(holds).zip(&fleet.loading).map(|(first, loading)| {
                match loading {
                    // An aircraft does not leave for its mail alone.
                    Loading::FullOfAny if terms.lines[line].first.mode == Mode::Aircraft => filled(first),
                    Loading::FullOfAny => (first..first + holds).map(filled).fold(0.0, f64::max),
                    Loading::FullOfAll => (first..first + holds).map(filled).fold(f64::MAX, f64::min),
                    _ => f64::MAX,
                }
                .max(1e-3)
            }));
            let rounds = fills.iter().copied().fold(most, f64::min);
            self.rounds[line] = rounds;
            let spare =
                if rounds < most { fleet.count * year / rounds - fleet.quickest_round() } else { 0.0 };
            // Two stops that are nearly as poor share the waiting.
            let weight = |fill: f64| (0..4).fold(rounds / fill, |weight, _| weight * weight);
            let weights: f64 = fills.iter().map(|&fill| weight(fill)).sum();
            for index in calls {
                let place = trade.calls[index].place;
                let elsewhere = fills.iter().enumerate().filter(|&(other, _)| other != place);
                self.unwaited[index] = elsewhere.map(|(_, &fill)| fill).fold(f64::MAX, f64::min);
                self.waits[index] = spare * weight(fills[place]) / weights.max(1e-30);
            }
        }
    }

    fn services(&self, trade: &Trade, terms: Terms) -> Vec<Service> {
        let year = terms.save.settings.ticks_a_year();
        let mut services = vec![Service::default(); trade.docks.len()];
        for (index, call) in trade.calls.iter().enumerate() {
            let Some(dock) = call.dock else { continue };
            let service = &mut services[dock];
            let fleet = terms.fleets[call.line];
            let calls = self.rounds[call.line];
            let stay = fleet.stays[call.place];
            // It has room for as long as it loads, which is about half of a stop at which it also unloads.
            let loading = (stay - fleet.handling).max(stay / 2.0);
            let use_of_room = self.loads[call.hop] / self.rooms[call.hop].max(1e-9);
            let leaving = calls * fleet.holds[call.hold] * use_of_room;
            service.calls += calls;
            service.vehicles += fleet.count;
            service.standing += calls * (loading + self.waits[index]) / year;
            service.points += calls * fleet.points;
            service.ships += if terms.lines[call.line].first.mode == Mode::Ship { calls } else { 0.0 };
            service.leaving += leaving;
            let crowding = ((use_of_room - CROWDED[0]) / (CROWDED[1] - CROWDED[0])).clamp(0.0, 1.0);
            service.crowding += leaving * crowding * crowding;
        }
        services
    }

    fn get_paid(&mut self, trade: &Trade, terms: Terms, carried: &[f64]) {
        let year = terms.save.settings.ticks_a_year();
        let mut times = vec![[0.0, 1e-9]; trade.hops.len()];
        for (index, call) in trade.calls.iter().enumerate() {
            let fleet = terms.fleets[call.line];
            let weight = self.rounds[call.line] * fleet.holds[call.hold];
            // Cargo ages on board while the rest of the load comes, but not while the vehicle queues empty.
            let filling = self.waits[index].min(year / self.rounds[call.line].max(1e-3));
            let aboard = fleet.legs[call.place] + (filling + fleet.stays[call.place] + fleet.handling) / 2.0;
            times[call.hop] = [times[call.hop][0] + weight * aboard, times[call.hop][1] + weight];
        }
        let ticks = Vec::from_iter(times.iter().map(|[sum, weight]| sum / weight));
        self.takings = vec![0.0; trade.hops.len()];
        self.offered = times.iter().map(|&[_, room]| room).collect();
        self.earned = vec![[0.0; 2]; trade.docks.len()];
        self.delivered.clear();
        self.income = 0.0;
        for (journey, units) in trade.journeys.iter().zip(carried) {
            let aboard: f64 = journey.hops.iter().map(|&hop| ticks[hop]).sum();
            let paid = units * payment(terms.save, journey.cargo, journey.distance, aboard);
            journey.hops.iter().for_each(|&hop| self.takings[hop] += paid * ticks[hop] / aboard.max(1e-9));
            journey
                .industry
                .into_iter()
                .for_each(|industry| *self.delivered.entry(industry).or_default() += units);
            let earned = &mut self.earned[journey.dock];
            *earned = [earned[0] + paid, earned[1] + units];
            self.income += paid;
        }
    }
}
