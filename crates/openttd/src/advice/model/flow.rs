//! The steady state of one trade.
//!
//! Ratings decide the supply, the supply decides how long vehicles wait for a full load, and their waiting decides the
//! ratings. So the ratings are moved towards what they imply, until they stay put.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    fleet::Fleet,
    line::Line,
    service::Service,
    trade::{Call, Trade},
};
use crate::{
    economy::{
        Cargo,
        payment::{PERIOD_TICKS, Piece, oldest},
        station::TERMS,
    },
    save::{Loading, Save},
    vehicles::Mode,
};

const MOST_ROUNDS: usize = 60;

/// The ratings have settled when none moves by more than so many points.
const SETTLED: f64 = 0.05;

/// Between these shares of a hop's room, a pile builds up until it takes all the points that it can.
const CROWDED: [f64; 2] = [0.94, 1.02];

/// In years. A wait that is longer than this is as good as endless.
const LONGEST_WAIT: f64 = 20.0;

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
    /// For each call, the ticks by which waiting would lengthen its round if it waited there as long as the others do.
    /// Cargo goes to vehicles in the order of their coming, so this decides its share.
    queued: Vec<f64>,
    /// For each dock, how many vehicles wait there for a full load, on average.
    waiting: Vec<f64>,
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

/// Brings a figure to rest at a goal that moves with it. One that overshoots takes smaller steps from then on.
#[derive(Clone, Copy, Default)]
struct Approach {
    /// The share of the way that it goes.
    step: f64,
    last_error: f64,
}

impl Approach {
    /// Gives the size of the move.
    fn towards(&mut self, figure: &mut f64, goal: f64) -> f64 {
        const BOLDEST: f64 = 0.7;
        let error = goal - *figure;
        self.step = match error * self.last_error {
            ..0.0 => 0.4 * self.step,
            0.0 => BOLDEST,
            _ => BOLDEST.min(1.15 * self.step),
        };
        self.last_error = error;
        *figure += self.step * error;
        (self.step * error).abs()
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
            queued: vec![0.0; trade.calls.len()],
            waiting: vec![0.0; trade.docks.len()],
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

        let mut ratings = vec![Approach::default(); trade.docks.len()];
        let mut queues = vec![Approach::default(); trade.calls.len()];
        let mut carried = Vec::new();
        for round in 0..MOST_ROUNDS {
            flow.share_out(trade, terms);
            let claims = flow.claims(trade, terms);
            carried = flow.load(trade, terms, &most_rounds, &claims);
            flow.wait_for_loads(trade, terms, &most_rounds, &claims);
            let mut largest_move = flow.queue(trade, terms, &mut queues);
            for (dock, service) in flow.services(trade, terms).into_iter().enumerate() {
                let implied = if save.options.are_ratings_fixed {
                    255.0
                } else {
                    service.rating(flow.supplies[dock], year) + statues[dock]
                };
                let implied = if service.calls > 0.0 { implied.clamp(1.0, 255.0) } else { 1.0 };
                largest_move = largest_move.max(ratings[dock].towards(&mut flow.ratings[dock], implied));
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

    /// For each call, the room that it would bring in a year if it waited as the others there do.
    fn claims(&self, trade: &Trade, terms: Terms) -> Vec<f64> {
        let year = terms.save.settings.ticks_a_year();
        let claim = |(call, queued): (&Call, &f64)| {
            let fleet = terms.fleets[call.line];
            let room = fleet.holds[call.hold] * fleet.count * year / (fleet.quickest_round() + queued);
            // One that does not wait finds cargo only when none is there that does.
            let is_hasty = fleet.loading[call.place] < Loading::FullOfAny;
            let ahead = call.dock.filter(|_| is_hasty).map_or(0.0, |dock| self.waiting[dock]);
            room / (1.0 + ahead)
        };
        trade.calls.iter().zip(&self.queued).map(claim).collect()
    }

    /// Moves each call's `queued` towards what the waits imply, and gives the largest move in percent of a round.
    fn queue(&mut self, trade: &Trade, terms: Terms, approaches: &mut [Approach]) -> f64 {
        let mut at_docks = vec![[0.0, 1e-9]; trade.docks.len()];
        let mut of_lines = vec![0.0; terms.lines.len()];
        for (call, &wait) in trade.calls.iter().zip(&self.waits).filter(|&(_, &wait)| wait > 0.0) {
            of_lines[call.line] += if call.hold == 0 { wait } else { 0.0 };
            let Some([ticks, calls]) = call.dock.map(|dock| &mut at_docks[dock]) else { continue };
            *ticks += self.rounds[call.line] * wait;
            *calls += self.rounds[call.line];
        }
        let year = terms.save.settings.ticks_a_year();
        for (waiting, [ticks, _]) in self.waiting.iter_mut().zip(&at_docks) {
            *waiting += (ticks / year - *waiting) / 2.0;
        }
        let mut largest_move: f64 = 0.0;
        for (index, call) in trade.calls.iter().enumerate() {
            let usual = call.dock.map_or(0.0, |dock| at_docks[dock][0] / at_docks[dock][1]);
            let queued = &mut self.queued[index];
            let step = approaches[index].towards(queued, of_lines[call.line] - self.waits[index] + usual);
            largest_move = largest_move.max(step / (terms.fleets[call.line].quickest_round() + *queued));
        }
        100.0 * largest_move
    }

    /// Sends the supply on its journeys, and gives what each delivers. What a hop has no room for is lost there.
    fn load(&mut self, trade: &Trade, terms: Terms, most_rounds: &[f64], claims: &[f64]) -> Vec<f64> {
        let mut rooms = vec![0.0; trade.hops.len()];
        let mut at_docks = vec![0.0; trade.docks.len()];
        for (index, call) in trade.calls.iter().enumerate() {
            rooms[call.hop] +=
                self.unwaited[index].min(most_rounds[call.line]) * terms.fleets[call.line].holds[call.hold];
            call.dock.into_iter().for_each(|dock| at_docks[dock] += claims[index]);
        }
        let passing = Vec::from_iter(
            rooms.iter().zip(&self.loads).map(|(room, load)| (room / load.max(1e-9)).min(1.0)),
        );
        let mut loads = vec![0.0; trade.hops.len()];
        let delivered = trade.journeys.iter().map(|journey| {
            let mut units = self.supplies[journey.dock] * journey.share;
            for calls in &journey.choices {
                let room: f64 = calls.iter().map(|&call| claims[call]).sum();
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
    fn wait_for_loads(&mut self, trade: &Trade, terms: Terms, most_rounds: &[f64], claims: &[f64]) {
        let mut claimed = vec![1e-9; trade.hops.len()];
        trade.calls.iter().zip(claims).for_each(|(call, claim)| claimed[call.hop] += claim);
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
                let call = trade.calls[index];
                self.loads[call.hop] * claims[index] / claimed[call.hop] / fleet.holds[call.hold].max(1.0)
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
                .max(fleet.count * year / (fleet.quickest_round() + LONGEST_WAIT * year))
                .max(1e-6)
            }));
            let rounds = fills.iter().copied().fold(most, f64::min);
            self.rounds[line] = rounds;
            let spare =
                if rounds < most { fleet.count * year / rounds - fleet.quickest_round() } else { 0.0 };
            // Two stops that are nearly as poor share the waiting.
            let weight = |fill: f64| (0..5).fold(rounds / fill, |weight, _| weight * weight);
            let weights: f64 = fills.iter().map(|&fill| weight(fill)).sum();
            for index in calls {
                let place = trade.calls[index].place;
                self.waits[index] = spare * weight(fills[place]) / weights.max(1e-30);
                self.unwaited[index] =
                    fleet.count * year / (fleet.quickest_round() + spare - self.waits[index]);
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
            // Unless cargo chooses its way, none is left standing beside a vehicle that waits for it.
            let is_choosy = terms.save.is_distributed(trade.docks[dock].1);
            let crowding = crowding * if is_choosy { 1.0 } else { (1.0 - self.waiting[dock]).max(0.0) };
            service.crowding += leaving * crowding * crowding;
        }
        services
    }

    fn get_paid(&mut self, trade: &Trade, terms: Terms, carried: &[f64]) {
        let year = terms.save.settings.ticks_a_year();
        let mut taken = vec![1e-3; trade.docks.len()];
        for call in &trade.calls {
            let room = self.rounds[call.line] * terms.fleets[call.line].holds[call.hold];
            call.dock.into_iter().for_each(|dock| taken[dock] += room);
        }
        let mut times = vec![[0.0, 1e-9]; trade.hops.len()];
        for (index, call) in trade.calls.iter().enumerate() {
            let fleet = terms.fleets[call.line];
            let weight = self.rounds[call.line] * fleet.holds[call.hold];
            // Cargo ages on board while the rest of the load comes, but not while the vehicle queues empty.
            let filling = call
                .dock
                .map_or(f64::MAX, |dock| year * fleet.holds[call.hold] / taken[dock])
                .min(self.waits[index]);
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
