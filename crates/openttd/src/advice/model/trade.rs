//! Lines that share cargo. A change to one can alter what the others carry, and nothing else but what processors make.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::{
    journey::{Journey, journeys},
    line::Line,
    producer::{self, Producer},
};
use crate::save::{Save, Slot};

/// A station, and a cargo there.
pub(crate) type Dock = (usize, Slot);

/// One of a line's cargoes, at one of its stops and on the leg from there.
#[derive(Clone, Copy)]
pub(super) struct Call {
    /// Among its trade's lines.
    pub(super) line: usize,
    pub(super) place: usize,
    /// Among its line's holds.
    pub(super) hold: usize,
    /// `None` where it does not load.
    pub(super) dock: Option<usize>,
    pub(super) hop: usize,
}

/// A producer, with the docks of a trade that it gives to.
pub(super) struct Source {
    pub(super) units_a_year: f64,
    pub(super) processor: Option<usize>,
    pub(super) docks: Vec<usize>,
    /// The best rating and the sum of the ratings of the company's stations that take from it, and that nothing serves.
    pub(super) idle: [f64; 2],
    /// The best rating of any other company, and the sum of each one's best.
    pub(super) rivals: [f64; 2],
}

#[derive(Default)]
pub(super) struct Trade {
    /// Among the company's lines.
    pub(super) lines: Vec<usize>,
    pub(super) docks: Vec<Dock>,
    /// A cargo, and two stations between which it goes without a stop.
    pub(super) hops: Vec<(Slot, [usize; 2])>,
    /// Line by line, and stop by stop.
    pub(super) calls: Vec<Call>,
    pub(super) sources: Vec<Source>,
    pub(super) journeys: Vec<Journey>,
}

fn index_of<T: Ord + Copy>(known: &mut BTreeMap<T, usize>, list: &mut Vec<T>, item: T) -> usize {
    *known.entry(item).or_insert_with(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Trade {
    /// Sorts a company's lines into trades.
    pub(super) fn all(save: &Save, company: usize, lines: &[Line]) -> Vec<Self> {
        let mut loaders = BTreeMap::<Dock, usize>::new();
        let mut joined = UnionFind::new(lines.len());
        let calls = || {
            let stops = lines
                .iter()
                .enumerate()
                .flat_map(|(index, line)| line.stops.iter().map(move |&stop| (index, line, stop)));
            stops.flat_map(|(index, line, stop)| {
                line.holds.iter().map(move |&(slot, _)| (index, stop, (stop.station, slot)))
            })
        };
        // Most freight lines have orders to load where they deliver, too, although nothing ever comes there.
        let has_cargo = |(station, slot): Dock| {
            let station = &save.stations[&station];
            let makes_it = |id: &usize| save.industries[id].outputs.iter().any(|output| output.slot == slot);
            station.piles.contains_key(&slot)
                || station.flows.contains_key(&slot)
                || station.industries.iter().any(makes_it)
        };
        for (index, _, dock) in calls().filter(|&(_, stop, dock)| stop.loads() && has_cargo(dock)) {
            joined.union(index, *loaders.entry(dock).or_insert(index));
        }
        for (index, stop, dock) in calls() {
            let hands_over = stop.transfers || stop.unloads_all || save.is_distributed(dock.1);
            loaders
                .get(&dock)
                .filter(|_| hands_over)
                .into_iter()
                .for_each(|&other| _ = joined.union(index, other));
        }
        let producers = producer::all(save, |station, slot| loaders.contains_key(&(station, slot)));
        let served = |it: &Producer| {
            Vec::from_iter(
                it.stations.iter().filter_map(|&station| loaders.get(&(station, it.slot)).copied()),
            )
        };
        for producer in &producers {
            served(producer).windows(2).for_each(|pair| _ = joined.union(pair[0], pair[1]));
        }

        let mut members = BTreeMap::<usize, (Vec<usize>, Vec<&Producer>)>::new();
        (0..lines.len()).for_each(|line| members.entry(joined.find(line)).or_default().0.push(line));
        for producer in &producers {
            served(producer)
                .first()
                .into_iter()
                .for_each(|&line| members.entry(joined.find(line)).or_default().1.push(producer));
        }
        let trade = |(own, producers): (Vec<usize>, Vec<&Producer>)| {
            let mut trade = Self { lines: own, ..Self::default() };
            let docks = trade.add_calls(lines, |dock| loaders.contains_key(&dock));
            trade.sources =
                producers.iter().map(|producer| Source::new(save, company, producer, &docks)).collect();
            trade.journeys = journeys(
                save,
                &trade.view(lines),
                &trade.sources.iter().flat_map(|it| it.docks.iter().copied()).collect(),
            );
            trade
        };
        members.into_values().map(trade).collect()
    }

    fn view<'a>(&'a self, lines: &'a [Line]) -> super::journey::Layout<'a> {
        let calls =
            self.calls.iter().map(|call| (&lines[self.lines[call.line]], call.place, call.dock, call.hop));
        super::journey::Layout { docks: &self.docks, hops: &self.hops, calls: calls.collect() }
    }

    /// Gives each dock's index.
    fn add_calls(&mut self, lines: &[Line], has_cargo: impl Fn(Dock) -> bool) -> BTreeMap<Dock, usize> {
        let mut docks = BTreeMap::new();
        let mut hops = BTreeMap::new();
        for (index, line) in self.lines.iter().map(|&line| &lines[line]).enumerate() {
            for (place, stop) in line.stops.iter().enumerate() {
                for (hold, &(slot, _)) in line.holds.iter().enumerate() {
                    let dock = Some((stop.station, slot)).filter(|&dock| stop.loads() && has_cargo(dock));
                    let dock = dock.map(|dock| index_of(&mut docks, &mut self.docks, dock));
                    let hop = index_of(&mut hops, &mut self.hops, (slot, line.ends(place)));
                    self.calls.push(Call { line: index, place, hold, dock, hop });
                }
            }
        }
        docks
    }
}

impl Source {
    fn new(save: &Save, company: usize, producer: &Producer, served: &BTreeMap<Dock, usize>) -> Self {
        let mut docks = Vec::new();
        let mut ratings = BTreeMap::<usize, Vec<f64>>::new();
        for id in &producer.stations {
            let station = &save.stations[id];
            match served.get(&(*id, producer.slot)) {
                Some(&dock) => docks.push(dock),
                None => ratings
                    .entry(station.owner)
                    .or_default()
                    .extend(station.piles.get(&producer.slot).map(|it| it.goods.rating as f64)),
            }
        }
        let best_and_sum =
            |ratings: &[f64]| [ratings.iter().copied().fold(0.0, f64::max), ratings.iter().sum()];
        let idle = best_and_sum(&ratings.remove(&company).unwrap_or_default());
        let rivals = best_and_sum(&Vec::from_iter(ratings.values().map(|own| best_and_sum(own)[0])));
        Self { units_a_year: producer.units_a_year, processor: producer.processor, docks, idle, rivals }
    }
}
