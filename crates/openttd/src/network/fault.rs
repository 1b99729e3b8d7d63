//! Why there is no way: the way is found that needs the least mending, and its first flaw is named.

use super::{
    graph::{Graph, Run},
    search::{Permit, Search},
    tile::{Place, Sign, beyond},
};
use crate::{
    save::{Save, Spot},
    vehicles::RailType,
};

/// What one mended tile counts for, in hundredths of a tile of detour. No way is that long.
const MENDING: u64 = 1 << 32;

/// The most missing tiles that are looked across.
const WIDEST_GAP: u64 = 4;

/// What is wrong with a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A signal, or a one-way road, faces the wrong way.
    WrongWay,
    /// Plain track, on which an electric train has no power.
    NoWires,
    /// Track of another kind.
    WrongTrack,
    /// A turn of 90°, which the game's settings forbid.
    RightAngle,
    /// The only way on is to turn round at a dead end.
    DeadEnd,
    /// A piece of track or road is missing.
    Gap,
    /// The station has no platform or stop for such a vehicle.
    NoStop,
}

/// The tile to mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    /// Where it is.
    pub spot: Spot,
    /// What is wrong there.
    pub cause: Cause,
}

/// The rules, each with what it takes to break it.
pub(super) struct Mender<'a> {
    pub(super) save: &'a Save,
    pub(super) graph: &'a Graph<'a>,
    pub(super) permit: Permit,
    /// Whether some vehicle's sound way has a run.
    pub(super) is_used: &'a [bool],
}

impl Mender<'_> {
    /// For going along a run.
    fn penalty(&self, run: Run) -> u64 {
        let summary = self.graph.summary(run);
        // A signal that other trains rely on is unlikely to be the one that is wrong.
        let each_barrier = if self.is_used[run.reversed().index()] { 3 * MENDING } else { MENDING };
        u64::from(summary.barriers) * each_barrier
            + u64::from(summary.rails & !self.permit.rails != 0) * MENDING
    }

    /// The runs that could follow one if a few tiles had another piece, with the penalty for that.
    fn across_gaps(&self, run: Run, go: &mut dyn FnMut(Run, u64)) {
        let last = self.graph.last_step(run);
        let is_loose = |run: Run| self.graph.links(run).next().is_none();
        let mut missing = beyond(self.graph.spot(last.cell), last.exit);
        for width in 0..if is_loose(run) { WIDEST_GAP } else { 1 } {
            for exit in (0..4).filter(|&exit| exit != last.exit ^ 2) {
                for next in self.graph.runs_from(beyond(missing, exit), exit ^ 2) {
                    // Two loose ends that face each other are surely a gap, and one alone may be.
                    match u64::from(is_loose(run)) + u64::from(is_loose(next.reversed())) {
                        0 => {}
                        loose_ends => {
                            go(next, MENDING + (2 - loose_ends + width) * MENDING / 4 + self.penalty(next))
                        }
                    }
                }
            }
            missing = beyond(missing, last.exit);
        }
    }

    fn moves(&self, run: Run, go: &mut dyn FnMut(Run, u64)) {
        for (next, is_right_angle) in self.graph.links(run) {
            go(
                next,
                self.penalty(next) + u64::from(is_right_angle && !self.permit.takes_right_angles) * MENDING,
            );
        }
        if self.graph.links(run).next().is_none() {
            go(run.reversed(), 3 * MENDING / 2 + self.penalty(run.reversed()));
        }
        self.across_gaps(run, go);
    }

    fn flaw(&self, from: Run, to: Run) -> Option<Fault> {
        let graph = self.graph;
        let mut is_lawful = false;
        self.permit.moves(graph, from, |next, _| is_lawful |= next == to);
        let last = graph.last_step(from);
        let end = graph.spot(last.cell);
        let at = |spot, cause| Some(Fault { spot, cause });
        match graph.links(from).find(|&(next, _)| next == to) {
            _ if is_lawful => None,
            None if to == from.reversed() => at(end, Cause::DeadEnd),
            None => at(beyond(end, last.exit), Cause::Gap),
            // It lies between two tiles, and is named by the same one from either side.
            Some((_, true)) if !self.permit.takes_right_angles => {
                at(end.min(graph.start(to)), Cause::RightAngle)
            }
            Some(_) => graph.steps(to).find_map(|step| {
                let unpowered = graph.cell(step.cell).rail_bit(&self.save.rail_types)
                    & graph.summary(to).rails
                    & !self.permit.rails;
                let is_electric = self.permit.rails == 1 << RailType::Electric as u8;
                match graph.sign(step) {
                    Sign::Barred => at(graph.spot(step.cell), Cause::WrongWay),
                    _ if unpowered == 0 => None,
                    _ if is_electric && unpowered == 1 << RailType::Rail as u8 => {
                        at(graph.spot(step.cell), Cause::NoWires)
                    }
                    _ => at(graph.spot(step.cell), Cause::WrongTrack),
                }
            }),
        }
    }

    /// The first thing to mend between some runs and a place at `goal` that they do not lead to.
    pub(super) fn fault(&self, search: &mut Search, starts: &[Run], place: Place, goal: Spot) -> Fault {
        let graph = self.graph;
        let is_goal = |run| graph.place(run) == Some(place);
        if graph.runs_of(place).is_empty() {
            return Fault { spot: goal, cause: Cause::NoStop };
        }
        let mended = search.way(starts, Some(place), is_goal, |run, go| self.moves(run, go));
        let flaw = mended.and_then(|way| way.runs.windows(2).find_map(|pair| self.flaw(pair[0], pair[1])));
        flaw.unwrap_or_else(|| {
            search.lawful(starts, place, self.permit, is_goal);
            let end = |run| graph.spot(graph.last_step(run).cell);
            let nearest = search
                .reached()
                .min_by_key(|&run| (graph.links(run).next().is_some(), end(run).distance(goal)));
            Fault { spot: nearest.map_or(goal, end), cause: Cause::Gap }
        })
    }
}
