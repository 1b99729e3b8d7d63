//! The fewest moves to a destination in an empty sky.

use std::{
    collections::{HashSet, VecDeque},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{Cell, Field, Gate, GateKind, Heading, Pose, geometry::CEILING};

const NEVER: u16 = u16::MAX;

/// The lengths of the ways home from one cell and heading, whatever the altitude.
///
/// A way will do if it has a move for each thousand feet still to climb or descend. So all that is
/// needed is which short lengths there are, and the least that is long enough for any altitude.
#[derive(Clone, Copy)]
struct Ways {
    short: u16,
    long: u16,
}

pub(super) struct Distances {
    width: usize,
    altitude: u8,
    ways: Vec<Ways>,
}

impl Distances {
    pub(super) fn to(field: &Field, home: Gate) -> Self {
        let (width, is_exit) = (field.width as usize, home.kind == GateKind::Exit);
        let ways = vec![Ways { short: 0, long: NEVER }; 8 * width * field.height as usize];
        let mut distances = Self { width, altitude: if is_exit { CEILING } else { 0 }, ways };

        let arrivals = Heading::all().filter(|&heading| is_exit || heading == home.heading);
        let mut queue: VecDeque<_> = arrivals.map(|heading| (home.cell, heading, 0)).collect();
        while let Some((cell, heading, moves)) = queue.pop_front() {
            let before = cell.step(heading.turned(4));
            // A plane can start on the border, but not pass through it.
            let is_passable = moves == 0 || field.is_inside(cell);
            if !is_passable || !(0..field.width).contains(&before.x) || !(0..field.height).contains(&before.y)
            {
                continue;
            }
            for earlier in (-2..=2).map(|turn| heading.turned(turn)) {
                let index = distances.index(before, earlier);
                let (ways, moves) = (&mut distances.ways[index], moves + 1);
                if moves < CEILING.into() && ways.short & 1 << moves == 0 {
                    ways.short |= 1 << moves;
                } else if moves >= CEILING.into() && ways.long == NEVER {
                    ways.long = moves;
                } else {
                    continue;
                }
                queue.push_back((before, earlier, moves));
            }
        }
        distances
    }

    /// The size of one table.
    pub(super) fn bytes(field: &Field) -> u64 {
        (8 * field.width as usize * field.height as usize * size_of::<Ways>()) as u64
    }

    fn index(&self, cell: Cell, heading: Heading) -> usize {
        (cell.y as usize * self.width + cell.x as usize) * 8 + heading.index()
    }

    /// The altitude to arrive at.
    pub(super) fn altitude(&self) -> u8 {
        self.altitude
    }

    /// The fewest moves home for a plane in the air. [`u16::MAX`] if there is no way.
    #[inline]
    pub(super) fn in_air(&self, pose: Pose) -> u16 {
        let (ways, least) =
            (self.ways[self.index(pose.cell, pose.heading)], pose.altitude.abs_diff(self.altitude));
        let long_enough = ways.short >> least << least;
        if long_enough == 0 { ways.long } else { long_enough.trailing_zeros() as u16 }
    }

    /// The fewest moves home for any plane. From the ground, the first is straight ahead and up.
    pub(super) fn from(&self, pose: Pose, field: &Field) -> u16 {
        if pose.altitude > 0 {
            return self.in_air(pose);
        }
        let aloft = Pose { cell: pose.cell.step(pose.heading), altitude: 1, ..pose };
        if field.is_inside(aloft.cell) { self.in_air(aloft).saturating_add(1) } else { NEVER }
    }
}

/// Each origin and destination between which a plane cannot get, even in an empty sky.
///
/// The search of a large field takes long, so it ends early once `cancel` is set.
pub fn doomed_flights(field: &Field, cancel: &AtomicBool) -> impl Iterator<Item = (Gate, Gate)> {
    let mut seen = HashSet::new();
    let homes = field.gates.iter().filter(move |gate| seen.insert((gate.cell, gate.heading)));
    homes.take_while(|_| !cancel.load(Relaxed)).flat_map(move |&home| {
        let distances = Distances::to(field, home);
        let is_doomed = move |origin: &&Gate| {
            let start = origin.start();
            // A jet that enters has made its first move before anyone has seen it.
            let shown = Pose { cell: start.cell.step(start.heading), ..start };
            let moves = match origin.kind {
                GateKind::Airport => distances.from(start, field),
                GateKind::Exit if field.is_inside(shown.cell) => distances.in_air(shown).saturating_add(1),
                GateKind::Exit => NEVER,
            };
            **origin != home && moves > field.fuel() as u16
        };
        field.gates.iter().filter(is_doomed).map(move |&origin| (origin, home))
    })
}
