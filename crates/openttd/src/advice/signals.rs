//! Flaws in the signals along the ways that trains take.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    model::{Line, Model},
    traffic::Traffic,
};
use crate::{
    network::{Graph, Run},
    save::Spot,
    vehicles::Mode,
};

/// A signal within so many tiles of the end of a stretch guards that end.
const AT_THE_END: f64 = 2.0;

/// A block is too long if it holds this many trains' lengths, and is taken for this share of the time.
const LONG_BLOCK: f64 = 3.0;
const BUSY_BLOCK: f64 = 0.6;

/// Trains do not all take the shortest way, so a busy place is blamed only on a leg that is measured to be so much slower.
const DELAYED: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shortfall {
    /// A signal in the middle of a single track that so many trains use both ways.
    HeadOn { trains: usize },
    /// So many trains on a line with no signal at all.
    NoSignals { trains: usize },
    /// The tiles from one signal to the next, and the share of the time that a train is in between.
    LongBlock { tiles: f64, taken: f64 },
    /// A signal so many tiles beyond a junction, where a train of that length waits.
    ShortOfJunction { tiles: f64, train: f64 },
}

pub(super) struct Flaw {
    pub(super) spot: Spot,
    pub(super) shortfall: Shortfall,
    /// Those that meet it.
    pub(super) routes: BTreeSet<usize>,
    pub(super) lines: BTreeSet<usize>,
}

impl Flaw {
    pub(super) fn limits_traffic(&self) -> bool {
        !matches!(self.shortfall, Shortfall::ShortOfJunction { .. })
    }
}

/// One leg of a line of trains.
struct Trip<'a> {
    graph: &'a Graph<'a>,
    traffic: &'a Traffic,
    runs: Vec<Run>,
    train: f64,
    is_delayed: bool,
    /// The share of a year that a train takes for one tile.
    years_a_tile: f64,
    /// With a platform for each train at both ends, each may have a track of its own.
    platforms: usize,
}

impl Trip<'_> {
    fn is_shared(&self, run: Run) -> bool {
        self.traffic.vehicles(run) > self.platforms.max(1)
    }

    fn head_on(&self) -> Option<(Spot, Shortfall)> {
        let mut both_ways =
            self.runs.iter().filter(|&&run| self.traffic.passes(run.reversed()) > 0.0 && self.is_shared(run));
        both_ways.find_map(|&run| {
            let middle = AT_THE_END..self.graph.length(run) - AT_THE_END;
            let (_, spot) = self.graph.signals(run).find(|(tiles, _)| middle.contains(tiles))?;
            Some((spot, Shortfall::HeadOn { trains: self.traffic.vehicles(run) }))
        })
    }

    fn longest_block(&self) -> Option<(Spot, Shortfall)> {
        let mut blocks = vec![(self.graph.start(*self.runs.first()?), 0.0, 0.0)];
        for &run in &self.runs {
            let passes = self.traffic.passes_either_way(run);
            let mut behind = 0.0;
            let ends = self
                .graph
                .signals(run)
                .map(|(tiles, spot)| (tiles, Some(spot)))
                .chain([(self.graph.length(run), None)]);
            for (tiles, signal) in ends {
                let (_, length, tiles_a_year) = blocks.last_mut()?;
                *length += tiles - behind;
                *tiles_a_year += (tiles - behind) * passes;
                behind = tiles;
                blocks.extend(signal.map(|spot| (spot, 0.0, 0.0)));
            }
        }
        let is_unsignalled = blocks.len() == 1
            && self.runs.iter().all(|run| self.graph.signals(run.reversed()).next().is_none());
        if let Some(&run) = self.runs.iter().find(|&&run| is_unsignalled && self.is_shared(run)) {
            return Some((
                self.graph.start(run),
                Shortfall::NoSignals { trains: self.traffic.vehicles(run) },
            ));
        }
        let taken = |&(spot, tiles, tiles_a_year): &(Spot, f64, f64)| {
            (spot, tiles, tiles_a_year * (1.0 + self.train / tiles) * self.years_a_tile)
        };
        let long = blocks.iter().filter(|block| block.1 > LONG_BLOCK * self.train).map(taken);
        let (spot, tiles, taken) = long.max_by(|a, b| a.2.total_cmp(&b.2))?;
        let has_others = self.runs.iter().any(|&run| self.traffic.vehicles(run) > 1);
        // More traffic than can pass means that some of it takes a parallel track.
        (self.is_delayed && has_others && (BUSY_BLOCK..1.0).contains(&taken))
            .then_some((spot, Shortfall::LongBlock { tiles, taken }))
    }

    /// The junction where a waiting train would be in the way of the most that go elsewhere.
    fn blocked_junction(&self) -> Option<(Spot, Shortfall)> {
        let at_fork = |pair: &[Run]| {
            let others = self.graph.next(pair[0]).filter(|&other| other != pair[1]);
            let elsewhere: f64 = others.map(|other| self.traffic.passes(other)).sum();
            let (tiles, spot) = self.graph.signals(pair[1]).next().filter(|_| elsewhere > 0.0)?;
            // The junction is the run's first tile.
            let tiles = tiles - 1.0;
            (tiles < self.train && self.traffic.vehicles(pair[1]) > 1).then_some((elsewhere, spot, tiles))
        };
        let worst = self
            .runs
            .windows(2)
            .filter(|_| self.is_delayed)
            .filter_map(at_fork)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        worst.map(|(_, spot, tiles)| (spot, Shortfall::ShortOfJunction { tiles, train: self.train }))
    }
}

pub(super) fn flaws(model: &Model, graph: &Graph, traffic: &Traffic) -> Vec<Flaw> {
    /// In tiles, for a NewGRF's train.
    const USUAL_LENGTH: f64 = 4.0;
    let mut found = BTreeMap::new();
    let is_running = |(_, line): &(usize, &Line)| line.first.mode == Mode::Train && !line.vehicles.is_empty();
    for (index, line) in model.lines.iter().enumerate().filter(is_running) {
        for (place, leg) in line.legs.iter().enumerate() {
            let tiles: f64 = leg.ways.iter().map(|way| way.tiles).sum();
            let platforms = |place: usize| {
                model
                    .now
                    .berths
                    .0
                    .get(&line.berth(place % line.stops.len()))
                    .map_or(1, |it| it.places as usize)
            };
            let trip = Trip {
                graph,
                traffic,
                runs: leg.ways.iter().flat_map(|way| &way.runs[1..]).copied().collect(),
                train: line.train_length().unwrap_or(USUAL_LENGTH),
                is_delayed: leg.delay > DELAYED * leg.moving,
                years_a_tile: leg.moving / tiles.max(1.0) / model.save.settings.ticks_a_year(),
                platforms: platforms(place).min(platforms(place + 1)),
            };
            for (kind, flaw) in
                [trip.head_on(), trip.longest_block(), trip.blocked_junction()].into_iter().enumerate()
            {
                let Some((spot, shortfall)) = flaw else { continue };
                // A line without signals is one flaw, from whichever end it is seen.
                let key =
                    if matches!(shortfall, Shortfall::NoSignals { .. }) { Err(line.route) } else { Ok(spot) };
                let new = Flaw { spot, shortfall, routes: BTreeSet::new(), lines: BTreeSet::new() };
                let flaw = found.entry((kind, key)).or_insert(new);
                flaw.routes.insert(line.route);
                flaw.lines.insert(index);
            }
        }
    }
    found.into_values().collect()
}
