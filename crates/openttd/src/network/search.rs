//! The shortest way over a graph. The game adds costs for curves and red signals, so its way may be longer.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    graph::{Graph, Run, TILE},
    tile::{Place, Surface},
};

/// On a graph with more runs than this, a search heads for its goal so many times as eagerly, and its way is only nearly the shortest.
const VAST: usize = 10_000;
const HASTE: u64 = 2;

/// It then takes up a run again only for a way that is so much shorter.
const LEAST_GAIN: u64 = 20 * TILE as u64;

/// The runs from one place to another.
#[derive(Clone, Debug)]
pub struct Way {
    /// The first is the platform that it leaves, and the last the one that it reaches.
    pub runs: Vec<Run>,
    /// Without the first run.
    pub tiles: f64,
}

/// Where a vehicle may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Permit {
    /// A bit for each rail type on which it has power.
    pub(super) rails: u8,
    pub(super) takes_right_angles: bool,
}

impl Permit {
    pub(super) fn admits(self, graph: &Graph, run: Run) -> bool {
        let summary = graph.summary(run);
        summary.barriers == 0 && summary.rails & !self.rails == 0
    }

    /// Tells `go` of each run that may follow one, with no penalty.
    pub(super) fn moves(self, graph: &Graph, run: Run, mut go: impl FnMut(Run, u64)) {
        let mut has_way_on = false;
        for (next, is_right_angle) in graph.links(run) {
            if self.admits(graph, next) && (self.takes_right_angles || !is_right_angle) {
                has_way_on = true;
                go(next, 0);
            }
        }
        // A train turns round there too, but the game never plans on that.
        if !has_way_on && graph.surface == Surface::Road && self.admits(graph, run.reversed()) {
            go(run.reversed(), 0);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that the rest is from.
    search: u32,
    from: u32,
    cost: u64,
}

/// The memory of one search after another.
pub(super) struct Search<'a> {
    pub(super) graph: &'a Graph<'a>,
    visits: Vec<Visit>,
    count: u32,
    queue: BinaryHeap<Reverse<(u64, Run)>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        Self { graph, visits: vec![Visit::default(); graph.runs().len()], count: 0, queue: BinaryHeap::new() }
    }

    /// A* from the ends of `starts` towards a place or in all directions, until a run `is_goal`. `moves` gives what follows a run.
    pub(super) fn way(
        &mut self,
        starts: &[Run],
        place: Option<Place>,
        is_goal: impl Fn(Run) -> bool,
        moves: impl Fn(Run, &mut dyn FnMut(Run, u64)),
    ) -> Option<Way> {
        let Self { graph, visits, count, queue } = self;
        let ends = || place.iter().flat_map(|&place| graph.runs_of(place)).map(|&run| graph.summary(run).end);
        let bounds = [0, 1].map(|axis| {
            ends().fold([u16::MAX, 0], |[low, high], end| [low.min(end[axis]), high.max(end[axis])])
        });
        let haste = if visits.len() > VAST { HASTE } else { 1 };
        let pull = haste * u64::from(place.is_some());
        // A diagonal costs √2 for a tile along each axis.
        let least_left = |run: Run| {
            let end = graph.summary(run).end;
            let [dx, dy] = [0, 1].map(|axis| {
                u64::from(
                    bounds[axis][0].saturating_sub(end[axis]).max(end[axis].saturating_sub(bounds[axis][1])),
                )
            });
            pull * (u64::from(TILE) * dx.max(dy) + 41 * dx.min(dy))
        };

        *count += 1;
        queue.clear();
        for &run in starts {
            visits[run.index()] = Visit { search: *count, from: run.0, cost: 0 };
            queue.push(Reverse((least_left(run), run)));
        }
        while let Some(Reverse((estimate, run))) = queue.pop() {
            let so_far = visits[run.index()].cost;
            if is_goal(run) {
                let earlier = |run: &Run| Some(Run(visits[run.index()].from)).filter(|from| from != run);
                let mut runs = Vec::from_iter(std::iter::successors(Some(run), earlier));
                runs.reverse();
                return Some(Way { tiles: runs[1..].iter().map(|&run| graph.length(run)).sum(), runs });
            } else if estimate > so_far + least_left(run) {
                continue;
            }
            moves(run, &mut |next, penalty| {
                let cost = so_far + penalty + u64::from(graph.summary(next).length);
                let visit = &mut visits[next.index()];
                // Haste comes to many runs by a detour first, and would search all that follows them again.
                let is_better = if haste > 1 { cost + LEAST_GAIN < visit.cost } else { cost < visit.cost };
                if visit.search != *count || is_better {
                    *visit = Visit { search: *count, from: run.0, cost };
                    queue.push(Reverse((cost + least_left(next), next)));
                }
            });
        }
        None
    }

    /// The way that a vehicle may take.
    pub(super) fn lawful(
        &mut self,
        starts: &[Run],
        place: impl Into<Option<Place>>,
        permit: Permit,
        is_goal: impl Fn(Run) -> bool,
    ) -> Option<Way> {
        let graph = self.graph;
        self.way(starts, place.into(), is_goal, |run, go| permit.moves(graph, run, go))
    }

    /// The runs that the last search came to.
    pub(super) fn reached(&self) -> impl Iterator<Item = Run> {
        self.graph.runs().filter(|run| self.visits[run.index()].search == self.count)
    }
}
