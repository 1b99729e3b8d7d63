//! All of a company's trades together, and what a change does to them.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    berth::{Berths, Key, Traffic},
    fleet::{Change, Fleet},
    flow::{Flow, Terms},
    line::Line,
    trade::{Dock, Trade},
    wear::Condition,
};
use crate::{network::Network, save::Save, vehicles::Mode};

/// Cargo is followed through so many processors, such as a steel mill and then a factory.
const LONGEST_CHAIN: usize = 4;

/// One year's books vary with the deliveries that happen to fall in it, by up to this share for a few of them.
const MOST_LUCK: f64 = 0.2;

/// What does not change.
pub(crate) struct Model<'a> {
    pub(crate) save: &'a Save,
    pub(crate) company: usize,
    pub(crate) lines: Vec<Line<'a>>,
    trades: Vec<Trade>,
    /// For each line: its trade, its place among that trade's lines, and its first call there.
    homes: Vec<[usize; 3]>,
    /// For each line, how its running vehicles will be in two years.
    ahead: Vec<Vec<Condition>>,
    /// For each dock that is served, its trade and its place there.
    docks: BTreeMap<Dock, [usize; 2]>,
    /// For each processor, the trades that carry what it makes.
    carriers: BTreeMap<usize, BTreeSet<usize>>,
    /// For each trade, what its modelled income is multiplied by to agree with the books.
    trust: Vec<f64>,
    tolls: BTreeMap<Key, f64>,
    /// The company as the save found it.
    pub(crate) now: State,
}

/// The company, with some changes made.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) fleets: Vec<Fleet>,
    statues: BTreeSet<usize>,
    flows: Vec<Flow>,
    deliveries: BTreeMap<usize, f64>,
    pub(crate) berths: Berths,
}

/// A change that has been worked out, and not yet made.
pub(crate) struct Trial {
    /// In pounds of operating profit a year.
    pub(crate) gain: f64,
    /// What has been taken off that for the queues that it lengthens.
    pub(crate) tolls: f64,
    fleets: Vec<(usize, Fleet)>,
    statue: Option<usize>,
    flows: BTreeMap<usize, Flow>,
    deliveries: BTreeMap<usize, f64>,
    /// Those that it alters, as they would be.
    pub(crate) berths: Berths,
}

/// What a line does in a year.
pub(crate) struct Work {
    /// The rounds of all its vehicles.
    pub(crate) rounds: f64,
    pub(crate) income: f64,
    /// Its fullest leg, its cargo, and the share of the room there that is wanted.
    pub(crate) fullest: (usize, u8, f64),
    /// At each stop, the ticks for which a vehicle waits for cargo.
    pub(crate) waits: Vec<f64>,
}

impl<'a> Model<'a> {
    pub(crate) fn new(save: &'a Save, company: usize, network: &'a Network<'a>) -> Self {
        let mut lines = Line::all(save, company, network);
        lines.iter_mut().for_each(|line| forgive_queueing_for_cargo(save, line));
        let trades = Trade::all(save, company, &lines);
        let mut model = Self {
            save,
            company,
            homes: vec![[0; 3]; lines.len()],
            ahead: lines
                .iter()
                .map(|line| line.vehicles.iter().map(|(_, it)| Condition::ahead(save, it)).collect())
                .collect(),
            docks: BTreeMap::new(),
            carriers: BTreeMap::new(),
            trust: vec![1.0; trades.len()],
            tolls: BTreeMap::new(),
            now: State { berths: Berths::new(save, network, &lines), ..State::default() },
            lines,
            trades,
        };
        for (index, trade) in model.trades.iter().enumerate() {
            for (place, &line) in trade.lines.iter().enumerate() {
                model.homes[line] = [index, place, trade.calls.partition_point(|call| call.line < place)];
            }
            model.docks.extend(trade.docks.iter().enumerate().map(|(place, &dock)| (dock, [index, place])));
            for processor in trade.sources.iter().filter_map(|source| source.processor) {
                model.carriers.entry(processor).or_default().insert(index);
            }
        }
        model.now = model.settled(model.lines.iter().map(|line| Fleet::now(save, line)).collect());
        model.trust = (0..model.trades.len()).map(|trade| model.agreement(trade)).collect();
        let year = save.settings.ticks_a_year();
        model.tolls = model.now.berths.0.iter().map(|(&key, berth)| (key, berth.toll(year))).collect();
        model
    }

    /// The company in two years, if nothing is done.
    pub(crate) fn untouched(&self) -> State {
        self.settled((0..self.lines.len()).map(|line| self.fleet(line, &Change::default())).collect())
    }

    /// A line's vehicles after a change, in two years.
    pub(crate) fn fleet(&self, line: usize, change: &Change) -> Fleet {
        Fleet::after(self.save, &self.lines[line], &self.ahead[line], change)
    }

    fn settled(&self, fleets: Vec<Fleet>) -> State {
        let mut state = State {
            fleets,
            flows: self.now.flows.clone(),
            deliveries: self.now.deliveries.clone(),
            ..State::default()
        };
        state.flows.resize(self.trades.len(), Flow::default());
        let (flows, deliveries) = self.work_out(&state, &[], None, (0..self.trades.len()).collect());
        state.flows = flows.into_values().collect();
        state.deliveries = deliveries;
        state.berths = self.now.berths.emptied();
        for (index, line) in self.lines.iter().enumerate() {
            let flow = &state.flows[self.homes[index][0]];
            self.count_traffic(
                &mut state.berths,
                line,
                &state.fleets[index],
                self.work_in(index, &state.fleets[index], flow),
                1.0,
            );
        }
        state
    }

    /// The share of a trade's modelled income that its vehicles' books bear out.
    fn agreement(&self, trade: usize) -> f64 {
        let mut modelled = 0.0;
        let mut booked = 0.0;
        let rounds: f64 = self.now.flows[trade].rounds.iter().sum();
        let believed = 1.0 - MOST_LUCK.min(1.0 / rounds.sqrt());
        for &index in &self.trades[trade].lines {
            let line = &self.lines[index];
            let grown = Vec::from_iter(line.vehicles.iter().filter(|(_, vehicle)| vehicle.is_grown()));
            modelled +=
                self.work(&self.now, index).income * grown.len() as f64 / line.vehicles.len().max(1) as f64;
            booked += grown
                .iter()
                .map(|(_, it)| it.profit_last_year() as f64 + self.now.fleets[index].running_cost)
                .sum::<f64>();
        }
        let share = (booked / modelled.max(1.0)).max(0.0);
        match self.save.doubts.cargoes {
            true => share,
            false if modelled < self.now.flows[trade].income / 3.0 => 1.0,
            false => (share / believed).min(1.0),
        }
    }

    /// Settles some trades anew, and then those that get more or less from a processor for it.
    fn work_out(
        &self,
        state: &State,
        fleets: &[(usize, Fleet)],
        statue: Option<usize>,
        mut open: BTreeSet<usize>,
    ) -> (BTreeMap<usize, Flow>, BTreeMap<usize, f64>) {
        let mut flows = BTreeMap::<usize, Flow>::new();
        let mut deliveries = state.deliveries.clone();
        let statues = &state.statues.iter().copied().chain(statue).collect();
        for _ in 0..LONGEST_CHAIN {
            for index in std::mem::take(&mut open) {
                let trade = &self.trades[index];
                let fleet = |line: &usize| {
                    fleets
                        .iter()
                        .find(|(changed, _)| changed == line)
                        .map_or(&state.fleets[*line], |(_, it)| it)
                };
                let lines = &Vec::from_iter(trade.lines.iter().map(|&line| &self.lines[line]));
                let fleets = &Vec::from_iter(trade.lines.iter().map(fleet));
                let before = flows.get(&index).unwrap_or(&state.flows[index]);
                let terms = Terms {
                    save: self.save,
                    company: self.company,
                    lines,
                    fleets,
                    statues,
                    deliveries: &deliveries,
                };
                let flow = Flow::settle(trade, terms, Some(before).filter(|it| !it.rounds.is_empty()));
                for (industry, units) in
                    flow.delivered.iter().filter(|(industry, _)| self.carriers.contains_key(industry))
                {
                    let more = units - before.delivered.get(industry).unwrap_or(&0.0);
                    *deliveries.entry(*industry).or_default() += more;
                    open.extend(self.carriers[industry].iter().filter(|_| more.abs() > 1.0));
                }
                flows.insert(index, flow);
            }
        }
        (flows, deliveries)
    }

    fn count_traffic(&self, berths: &mut Berths, line: &Line, fleet: &Fleet, work: Work, sign: f64) {
        let is_hurried = work.waits.iter().all(|&wait| wait < 1.0) && work.fullest.2 > 0.9;
        let hurried = is_hurried.then(|| [work.income, fleet.quickest_round()]);
        for (place, (&stay, &wait)) in fleet.stays.iter().zip(&work.waits).enumerate() {
            berths.count(
                line,
                place,
                Traffic { calls: work.rounds, stay, wait, hurried },
                sign,
                self.save.settings.ticks_a_year(),
            );
        }
    }

    /// Works out what other vehicles on some lines, or a statue in a town, would do.
    pub(crate) fn try_out(&self, state: &State, fleets: Vec<(usize, Fleet)>, statue: Option<usize>) -> Trial {
        let in_town =
            self.docks.iter().filter(|((station, _), _)| Some(self.save.stations[station].town) == statue);
        let mut touched = BTreeSet::from_iter(fleets.iter().map(|&(line, _)| self.homes[line][0]));
        touched.extend(statue.iter().flat_map(|_| in_town.clone()).map(|(_, &[trade, _])| trade));
        let (flows, deliveries) = self.work_out(state, &fleets, statue, touched);

        let running_cost = |fleet: &Fleet| fleet.count * fleet.running_cost;
        let mut gain: f64 =
            fleets.iter().map(|(line, fleet)| running_cost(&state.fleets[*line]) - running_cost(fleet)).sum();
        let mut berths = Berths::default();
        for (&trade, flow) in &flows {
            let before = &state.flows[trade];
            gain += self.trust[trade] * (flow.income - before.income);
            for &index in &self.trades[trade].lines {
                let line = &self.lines[index];
                let changed = fleets.iter().find(|&&(other, _)| other == index).map(|(_, fleet)| fleet);
                let place = self.homes[index][1];
                if changed.is_none() && (flow.rounds[place] - before.rounds[place]).abs() < 0.01 {
                    continue;
                }
                for key in (0..line.stops.len()).map(|place| line.berth(place)) {
                    state
                        .berths
                        .0
                        .get(&key)
                        .into_iter()
                        .for_each(|berth| _ = berths.0.entry(key).or_insert_with(|| berth.clone()));
                }
                let old = &state.fleets[index];
                let new = changed.unwrap_or(old);
                self.count_traffic(&mut berths, line, old, self.work_in(index, old, before), -1.0);
                self.count_traffic(&mut berths, line, new, self.work_in(index, new, flow), 1.0);
            }
        }
        let tolls = berths
            .0
            .iter()
            .map(|(key, berth)| self.tolls[key] * (berth.calls - state.berths.0[key].calls).max(0.0))
            .sum::<f64>();
        Trial { gain: gain - tolls, tolls, fleets, statue, flows, deliveries, berths }
    }

    fn work_in(&self, line: usize, fleet: &Fleet, flow: &Flow) -> Work {
        let [trade, place, first] = self.homes[line];
        let calls = &self.trades[trade].calls[first..first + fleet.holds.len() * fleet.legs.len()];
        let rounds = flow.rounds[place];
        let mut work =
            Work { rounds, income: 0.0, fullest: (0, 0, -1.0), waits: vec![0.0; fleet.legs.len()] };
        for (index, call) in calls.iter().enumerate() {
            let wanted = flow.loads[call.hop] / flow.rooms[call.hop].max(1e-9);
            let share = rounds * fleet.holds[call.hold] / flow.offered[call.hop].max(1e-9);
            work.income += share * flow.takings[call.hop];
            work.waits[call.place] = flow.waits[first + index];
            if wanted > work.fullest.2 {
                work.fullest = (call.place, self.lines[line].holds[call.hold].0, wanted);
            }
        }
        work
    }

    pub(crate) fn work(&self, state: &State, line: usize) -> Work {
        self.work_in(line, &state.fleets[line], &state.flows[self.homes[line][0]])
    }

    /// What a line's modelled income is multiplied by to agree with the books.
    pub(crate) fn trust(&self, line: usize) -> f64 {
        self.trust[self.homes[line][0]]
    }

    /// A dock's rating, and the units a year that producers give it. `None` if no line loads there.
    pub(crate) fn at(&self, state: &State, dock: Dock) -> Option<[f64; 2]> {
        let &[trade, place] = self.docks.get(&dock)?;
        Some([state.flows[trade].ratings[place], state.flows[trade].supplies[place]])
    }

    /// The lines that load at a dock.
    pub(crate) fn loaders(&self, dock: Dock) -> BTreeSet<usize> {
        let Some(&[trade, place]) = self.docks.get(&dock) else { return BTreeSet::new() };
        let trade = &self.trades[trade];
        trade
            .calls
            .iter()
            .filter(|call| call.dock == Some(place))
            .map(|call| trade.lines[call.line])
            .collect()
    }

    /// The lines that share cargo with one, itself among them.
    pub(crate) fn partners(&self, line: usize) -> &[usize] {
        &self.trades[self.homes[line][0]].lines
    }

    /// What a unit of a dock's cargo pays on average, as things are.
    pub(crate) fn unit_value(&self, dock: Dock) -> Option<f64> {
        let &[trade, place] = self.docks.get(&dock)?;
        let [paid, units] = self.now.flows[trade].earned[place];
        (units > 0.0).then(|| self.trust[trade] * paid / units)
    }
}

/// A vehicle that queues behind another's full load is timed as travelling. Where no cargo piles up, that is no delay.
fn forgive_queueing_for_cargo(save: &Save, line: &mut Line) {
    for (place, stop) in line.stops.iter().enumerate().filter(|(_, stop)| stop.waits_for_full_load()) {
        let piles = &save.stations[&stop.station].piles;
        let is_scarce = |&(slot, capacity): &(u8, f64)| {
            piles.get(&slot).is_none_or(|pile| (pile.goods.waiting as f64) < capacity)
        };
        if line.holds.iter().any(is_scarce) && line.first.mode != Mode::Ship {
            let arriving = (place + line.stops.len() - 1) % line.stops.len();
            line.legs[arriving].delay = 0.0;
        }
    }
}

impl State {
    pub(crate) fn apply(&mut self, trial: Trial) {
        trial.fleets.into_iter().for_each(|(line, fleet)| self.fleets[line] = fleet);
        trial.flows.into_iter().for_each(|(trade, flow)| self.flows[trade] = flow);
        self.statues.extend(trial.statue);
        self.deliveries = trial.deliveries;
        self.berths.0.extend(trial.berths.0);
    }
}
