//! A* for a route that a player can fly with few orders. Its steps are the game's own orders and moves.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{MOST_TABLES, bookings::Route, search::Task};
use crate::{Cell, Course, Field, Gate, GateKind, Heading, Plane, Pose, geometry::CEILING};

/// An order is as much trouble as so many moves. One that can wait for a beacon is less, since it need not be timed.
const ORDER: u16 = 24;
const AT_A_BEACON: u16 = 19;

/// The nodes that one search may expand.
const BUDGET: usize = 2500;

/// The cost of the way home from each cell and heading in an empty sky, whatever the altitude.
struct Costs {
    width: usize,
    costs: Vec<u16>,
}

fn turn_cost(field: &Field, at: Cell) -> u16 {
    if field.beacons.iter().take(10).any(|&beacon| beacon == at) { AT_A_BEACON } else { ORDER }
}

impl Costs {
    fn to(field: &Field, home: Gate) -> Self {
        let width = field.width as usize;
        let mut table = Self { width, costs: vec![u16::MAX; 8 * width * field.height as usize] };
        let arrivals =
            Heading::all().filter(|&heading| home.kind == GateKind::Exit || heading == home.heading);
        let mut open = BinaryHeap::from_iter(arrivals.map(|heading| Reverse((0, home.cell, heading))));
        while let Some(Reverse((cost, cell, heading))) = open.pop() {
            let before = cell.step(heading.turned(4));
            if !field.is_inside(before) {
                continue;
            }
            for turn in -2..=2 {
                let cost = cost + 1 + if turn == 0 { 0 } else { turn_cost(field, before) };
                let index = table.index(before, heading.turned(turn));
                if cost < table.costs[index] {
                    table.costs[index] = cost;
                    open.push(Reverse((cost, before, heading.turned(turn))));
                }
            }
        }
        table
    }

    fn index(&self, cell: Cell, heading: Heading) -> usize {
        (cell.y as usize * self.width + cell.x as usize) * 8 + heading.index()
    }

    /// About what a plane in the air has left to cost, if it is so many moves from home at least.
    fn left(&self, plane: &Plane, moves: u16) -> u16 {
        let turning = self.costs[self.index(plane.pose.cell, plane.pose.heading)];
        let is_mid_turn = matches!(plane.course, Course::Heading(heading) if heading != plane.pose.heading);
        let last_altitude = if plane.destination.kind == GateKind::Exit { CEILING } else { 0 };
        let turning = turning.saturating_sub(ORDER * u16::from(is_mid_turn)).max(moves);
        turning.saturating_add(ORDER * u16::from(plane.cleared != last_altitude))
    }
}

#[derive(Clone, Copy)]
struct Node {
    plane: Plane,
    cost: u16,
    parent: usize,
}

#[derive(Default)]
pub(super) struct Thrift {
    costs: FxHashMap<Gate, Costs>,
}

/// A plane after each set of orders that is worth trying, none among them, and what they cost.
fn orders(plane: Plane, field: &Field) -> impl Iterator<Item = (Plane, u16)> {
    let altitude = plane.pose.altitude;
    let last_altitude = if plane.destination.kind == GateKind::Exit { CEILING } else { 0 };
    let altitudes =
        [last_altitude, altitude.max(1), altitude.saturating_sub(2).max(1), CEILING.min(altitude + 2)];
    let altitudes = [(plane.cleared, 0)].into_iter().chain(altitudes.map(|cleared| (cleared, ORDER)));
    let cost = turn_cost(field, plane.pose.cell);
    let courses = Heading::all().map(Course::Heading).chain([Course::Circle]).filter(move |_| altitude > 0);
    let turned = courses.map(move |course| (Plane { course, delay: None, ..plane }, cost));
    [(plane, 0)].into_iter().chain(turned).flat_map(move |(plane, turn_cost)| {
        altitudes.clone().map(move |(cleared, cost)| (Plane { cleared, ..plane }, turn_cost + cost))
    })
}

fn route(nodes: &[Node], mut route: Route, last: usize) -> Route {
    let stay = 1 + usize::from(nodes[0].plane.callsign.is_prop);
    let chain =
        std::iter::successors(Some(last), |&index| Some(nodes[index].parent).filter(|&parent| parent > 0));
    let poses: Vec<Pose> =
        chain.flat_map(|index| std::iter::repeat_n(nodes[index].plane.pose, stay)).collect();
    // An arrival ends the route at once, however slow the plane.
    route.poses.extend(poses[stay - 1..].iter().rev());
    Route { gets_home: true, ..route }
}

impl Thrift {
    /// A route home that is clear of those that are booked, if one is found soon.
    pub(super) fn find(&mut self, Task { field, clock, plane, distances, bookings }: Task) -> Option<Route> {
        if self.costs.len() > MOST_TABLES {
            self.costs.clear();
        }
        let costs =
            self.costs.entry(plane.destination).or_insert_with(|| Costs::to(field, plane.destination));
        let start = Route::certain(plane, clock);
        let (stay, first_move) = (1 + u64::from(plane.callsign.is_prop), clock + start.poses.len() as u64);
        let mut nodes = vec![Node { plane: *plane, cost: 0, parent: 0 }];
        // Among equals, the one with least left comes first, which gives orders early.
        let mut open = BinaryHeap::from([Reverse((0_u16, 0, 0))]);
        let mut closed = FxHashSet::default();
        while let Some(Reverse((_, left, index))) = open.pop().filter(|_| closed.len() < BUDGET) {
            let Node { plane: from, cost, .. } = nodes[index];
            if left == 0 && index > 0 {
                return Some(route(&nodes, start, index));
            } else if !closed.insert((from.pose, from.cleared, from.course, from.fuel)) {
                continue;
            }
            let clock = first_move + stay * (plane.fuel - from.fuel) as u64;
            for (mut next, order_cost) in
                orders(from, field).filter(|(it, _)| it.cleared + it.pose.altitude > 0)
            {
                let left = match next.fly(field) {
                    Ok(true) => 0,
                    Ok(false) if (clock..clock + stay).all(|clock| bookings.is_clear(next.pose, clock)) => {
                        let moves = distances.in_air(next.pose);
                        let would_crash = next.cleared == 0 && moves > next.pose.altitude.into();
                        if moves > next.fuel as u16 || would_crash {
                            continue;
                        }
                        costs.left(&next, moves)
                    }
                    _ => continue,
                };
                let cost = cost + 1 + order_cost;
                open.push(Reverse((cost.saturating_add(left), left, nodes.len())));
                nodes.push(Node { plane: next, cost, parent: index });
            }
        }
        None
    }
}
