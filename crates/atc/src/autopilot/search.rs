//! A* for one plane, over place, heading and time, round the routes that are booked.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashSet;

use super::{
    bookings::{Bookings, Route},
    distances::Distances,
};
use crate::{Field, Gate, Plane, Pose, geometry::CEILING};

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// To arrive within so many moves.
    Home(u16),
    /// To be still flying after so many.
    Survive(u16),
}

#[derive(Clone, Copy)]
struct Node {
    pose: Pose,
    moves: u16,
    parent: u32,
}

/// Space that every search uses again.
#[derive(Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    /// A node's priority in the high half, and its index in the low.
    open: BinaryHeap<Reverse<u64>>,
    closed: FxHashSet<(Pose, u16)>,
    /// The nodes expanded since this was last set to 0.
    pub(super) effort: usize,
}

/// The surroundings of one search.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) field: &'a Field,
    pub(super) clock: u64,
    pub(super) plane: &'a Plane,
    pub(super) distances: &'a Distances,
    pub(super) bookings: &'a Bookings,
}

/// A move that does not lose the game by itself.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) pose: Pose,
    /// The fewest moves from there to home, which is 0 on arrival.
    pub(super) left: u16,
    /// Among equals the lowest is best: leave the entry altitude soon, and then turn little.
    pub(super) preference: u8,
}

/// Calls `each` with every move of a plane that is bound for `home`.
#[inline]
pub(super) fn moves(
    field: &Field,
    home: Gate,
    distances: &Distances,
    from: Pose,
    mut each: impl FnMut(Move),
) {
    // A plane on the ground cannot be told to turn.
    let turns = if from.altitude == 0 { &[0][..] } else { &[0, -1, 1, -2, 2] };
    for &turn in turns {
        let heading = from.heading.turned(turn);
        let cell = from.cell.step(heading);
        for altitude in from.altitude.saturating_sub(1)..=CEILING.min(from.altitude + 1) {
            let pose = Pose { cell, altitude, heading };
            let left = if altitude > 0 && field.is_inside(cell) {
                distances.in_air(pose)
            } else if (cell, altitude) == (home.cell, distances.altitude())
                && from.altitude > 0
                && (altitude > 0 || heading == home.heading)
            {
                0
            } else {
                continue;
            };
            let preference = altitude.abs_diff(distances.altitude()) << 2 | turn.unsigned_abs();
            each(Move { pose, left, preference });
        }
    }
}

impl Search {
    /// A route to the goal, if one is found within `budget` nodes.
    pub(super) fn find(&mut self, task: Task, goal: Goal, budget: usize) -> Option<Route> {
        let start = Route::certain(task.plane, task.clock);
        // A prop stays in each cell for two updates.
        let (stay, first_move) =
            (1 + u64::from(task.plane.callsign.is_prop), task.clock + start.poses.len() as u64);
        self.nodes.clear();
        self.open.clear();
        self.closed.clear();
        self.nodes.push(Node { pose: task.plane.pose, moves: 0, parent: 0 });
        self.expand(0, task, goal);

        while let Some(Reverse(entry)) = self.open.pop() {
            let index = entry as u32;
            let Node { pose, moves, .. } = self.nodes[index as usize];
            if pose.altitude == 0 || !task.field.is_inside(pose.cell) {
                return Some(self.route(start, index, stay, true));
            }
            let clock = first_move + stay * u64::from(moves - 1);
            if !(clock..clock + stay).all(|clock| task.bookings.is_clear(pose, clock))
                || !self.closed.insert((pose, moves))
            {
                continue;
            }
            if matches!(goal, Goal::Survive(enough) if moves >= enough) {
                return Some(self.route(start, index, stay, false));
            }
            self.effort += 1;
            if self.closed.len() > budget {
                break;
            }
            self.expand(index, task, goal);
        }
        None
    }

    fn expand(&mut self, parent: u32, Task { field, plane, distances, .. }: Task, goal: Goal) {
        let from = self.nodes[parent as usize];
        let made = from.moves + 1;
        moves(field, plane.destination, distances, from.pose, |Move { pose, left, preference }| {
            // Counting the way left twice makes for home at once, and backs up only when blocked.
            let cost = match goal {
                Goal::Home(most) if left.saturating_add(made) > most => return,
                Goal::Home(_) => u64::from(made + 2 * left),
                Goal::Survive(enough) => u64::from(1024 * (enough - made) + left.min(1023)),
            };
            let priority = cost << 8 | u64::from(preference);
            self.open.push(Reverse(priority << 32 | self.nodes.len() as u64));
            self.nodes.push(Node { pose, moves: made, parent });
        });
    }

    fn route(&self, mut route: Route, last: u32, stay: u64, gets_home: bool) -> Route {
        let (start, mut index) = (route.poses.len(), last);
        while index != 0 {
            let Node { pose, parent, .. } = self.nodes[index as usize];
            route.poses.extend(std::iter::repeat_n(
                pose,
                if gets_home && index == last { 1 } else { stay as usize },
            ));
            index = parent;
        }
        route.poses.make_contiguous()[start..].reverse();
        Route { gets_home, ..route }
    }
}
