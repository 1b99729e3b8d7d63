//! Where the cargo of a dock goes: by the vehicles' orders or, under cargo distribution, by the game's own flows.

use std::collections::{BTreeMap, BTreeSet};

use super::line::Line;
use crate::{
    Rules,
    economy::Cargo,
    save::{Save, Slot, Spot},
    vehicles::Mode,
};

/// A smaller share of a dock's cargo is not followed.
const LEAST_SHARE: f64 = 0.004;

/// Nor is cargo that changes vehicles more often than this, by hand, or a dock's journeys beyond this number.
const MOST_TRANSFERS: usize = 6;
const MOST_JOURNEYS: usize = 300;

/// A part of a dock's cargo, from there to where it is paid for.
#[derive(Clone, Debug, Default)]
pub(super) struct Journey {
    pub(super) dock: usize,
    /// Of the dock's cargo, before any `choices`.
    pub(super) share: f64,
    /// Where several routes load the same cargo, it takes the one of these calls, by their share of the room there.
    pub(super) choices: Vec<Vec<usize>>,
    pub(super) hops: Vec<usize>,
    /// The tiles that are paid for. It is 0 for cargo that is never delivered.
    pub(super) distance: i64,
    pub(super) cargo: Option<Cargo>,
    /// The industry that takes it.
    pub(super) industry: Option<usize>,
}

/// A trade, as far as cargo is concerned.
pub(super) struct Layout<'a> {
    pub(super) docks: &'a [(usize, Slot)],
    pub(super) hops: &'a [(Slot, [usize; 2])],
    /// Each with its line, its place in that, its dock and its hop.
    pub(super) calls: Vec<(&'a Line<'a>, usize, Option<usize>, usize)>,
}

struct Tracer<'a> {
    save: &'a Save,
    layout: &'a Layout<'a>,
    hop_index: BTreeMap<(Slot, [usize; 2]), usize>,
    /// For each hop, the kind of vehicle that makes it.
    modes: Vec<Mode>,
    loaders: BTreeMap<(usize, Slot), Vec<usize>>,
    found: Vec<Journey>,
}

/// The journeys from each of the docks that producers give to.
pub(super) fn journeys(save: &Save, layout: &Layout, origins: &BTreeSet<usize>) -> Vec<Journey> {
    let mut tracer = Tracer {
        save,
        layout,
        hop_index: layout.hops.iter().copied().zip(0..).collect(),
        modes: vec![Mode::Train; layout.hops.len()],
        loaders: BTreeMap::new(),
        found: Vec::new(),
    };
    for (call, &(line, _, dock, hop)) in layout.calls.iter().enumerate() {
        tracer.modes[hop] = line.first.mode;
        dock.into_iter().for_each(|dock| tracer.loaders.entry(layout.docks[dock]).or_default().push(call));
    }
    let mut all = Vec::new();
    for &dock in origins {
        let (station, slot) = layout.docks[dock];
        let start = Journey { dock, share: 1.0, cargo: save.cargo(slot), ..Journey::default() };
        if save.is_distributed(slot) {
            tracer.by_flows(start.clone(), station, slot);
            // What was too small to follow goes as the rest does.
            let followed: f64 = tracer.found.iter().map(|journey| journey.share).sum();
            tracer.found.iter_mut().for_each(|journey| journey.share /= followed);
        }
        if tracer.found.is_empty() {
            tracer.by_orders(start, station, slot, 0);
        }
        all.append(&mut tracer.found);
    }
    all
}

impl Tracer<'_> {
    /// Where a payment is measured from or to. Since 14 that is where the vehicle stands, and not the station's sign.
    fn spot(&self, station: usize, hop: usize) -> Spot {
        let station = &self.save.stations[&station];
        station.centres[self.modes[hop] as usize]
            .filter(|_| self.save.rules >= Rules::V14)
            .unwrap_or(station.spot)
    }

    fn deliver(&mut self, journey: Journey, at: usize, slot: Slot) {
        let (Some(&first), Some(&last)) = (journey.hops.first(), journey.hops.last()) else { return };
        let station = &self.save.stations[&at];
        let takers = station.industries.iter().filter(|id| self.save.industries[id].accepts.contains(&slot));
        self.found.push(Journey {
            distance: self.spot(self.layout.docks[journey.dock].0, first).distance(self.spot(at, last)),
            industry: takers.min_by_key(|id| self.save.industries[id].spot.distance(station.spot)).copied(),
            ..journey
        });
    }

    fn by_flows(&mut self, journey: Journey, at: usize, slot: Slot) {
        let source = self.layout.docks[journey.dock].0;
        let flows = self.save.stations[&at].flows.get(&slot).map_or(&[][..], Vec::as_slice);
        let flows = &flows[flows.partition_point(|flow| flow.source < source)
            ..flows.partition_point(|flow| flow.source <= source)];
        let total: i64 = flows.iter().map(|flow| flow.share).sum();
        if total == 0 && self.save.stations[&at].accepts(slot) {
            return self.deliver(journey, at, slot);
        }
        for flow in flows {
            let mut next =
                Journey { share: journey.share * flow.share as f64 / total.max(1) as f64, ..journey.clone() };
            match self.hop_index.get(&(slot, [at, flow.via])) {
                _ if next.share < LEAST_SHARE => {}
                _ if flow.via == at => self.deliver(next, at, slot),
                Some(&hop) if !journey.hops.contains(&hop) => {
                    next.hops.push(hop);
                    self.by_flows(next, flow.via, slot);
                }
                _ => {}
            }
        }
    }

    /// The hops for which a call keeps its cargo on board, and whether it is then delivered.
    fn ride(&self, call: usize, slot: Slot, origin: usize) -> Option<(Vec<usize>, bool)> {
        let (line, place, ..) = self.layout.calls[call];
        let mut hops = Vec::new();
        for leg in place..place + line.stops.len() - 1 {
            hops.push(*self.hop_index.get(&(slot, line.ends(leg)))?);
            let stop = line.stops[(leg + 1) % line.stops.len()];
            let is_delivered =
                !stop.transfers && stop.station != origin && self.save.stations[&stop.station].accepts(slot);
            if stop.unloads && (is_delivered || stop.transfers || stop.unloads_all) {
                return Some((hops, is_delivered));
            }
        }
        None
    }

    fn by_orders(&mut self, journey: Journey, at: usize, slot: Slot, transfers: usize) {
        let origin = self.layout.docks[journey.dock].0;
        let mut rides = BTreeMap::<_, Vec<usize>>::new();
        for &call in
            self.loaders.get(&(at, slot)).into_iter().flatten().filter(|_| transfers <= MOST_TRANSFERS)
        {
            // A vehicle that never unloads is soon full, and takes no more.
            self.ride(call, slot, origin)
                .into_iter()
                .for_each(|ride| rides.entry(ride).or_default().push(call));
        }
        rides.retain(|(hops, _), _| {
            hops.iter().all(|hop| !journey.hops.contains(hop)) && self.found.len() < MOST_JOURNEYS
        });
        if rides.is_empty() && !journey.hops.is_empty() {
            self.found.push(journey.clone());
        }
        let has_choice = rides.len() > 1;
        for ((hops, is_delivered), calls) in rides {
            let [_, end] = self.layout.hops[hops[hops.len() - 1]].1;
            let mut next = journey.clone();
            next.hops.extend(hops);
            next.choices.extend(has_choice.then_some(calls));
            if is_delivered {
                self.deliver(next, end, slot)
            } else {
                self.by_orders(next, end, slot, transfers + 1)
            }
        }
    }
}
