//! Where each plane is to be at each coming update.

use std::collections::VecDeque;

use crate::{Field, Gate, Letter, Plane, Pose};

/// A plane's way: where it is after each update from the present one on.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub(super) destination: Gate,
    /// The clock of the first pose.
    pub(super) clock: u64,
    pub(super) poses: VecDeque<Pose>,
    /// If so, the last pose is the arrival, where it cannot collide. If not, it only buys time.
    pub(super) gets_home: bool,
}

impl Route {
    /// As much of a plane's way as no order can change.
    pub(super) fn certain(plane: &Plane, clock: u64) -> Self {
        let poses = vec![plane.pose; if plane.moves_at(clock + 1) { 1 } else { 2 }].into();
        Self { destination: plane.destination, clock, poses, gets_home: false }
    }

    fn airborne(&self) -> impl Iterator<Item = (u64, Pose)> {
        (self.clock..).zip(self.poses.iter().copied()).take(self.poses.len() - usize::from(self.gets_home))
    }
}

/// The planes at one update, laid out for the compiler to compare all at once.
#[derive(Clone)]
struct Slot {
    x: [u8; 32],
    y: [u8; 32],
    altitude: [u8; 32],
}

impl Slot {
    #[inline]
    fn gap(&self, index: usize, pose: Pose) -> u8 {
        let across = self.x[index].abs_diff(pose.cell.x as u8).max(self.y[index].abs_diff(pose.cell.y as u8));
        across.max(self.altitude[index].abs_diff(pose.altitude))
    }
}

/// An altitude that is clear of every plane.
const NOWHERE: u8 = 100;

pub(super) struct Bookings {
    /// A ring, by clock, longer than any route.
    slots: Vec<Slot>,
    routes: [Option<Route>; 26],
}

impl Bookings {
    pub(super) fn new(field: &Field) -> Self {
        let slot = Slot { x: [0; 32], y: [0; 32], altitude: [NOWHERE; 32] };
        Self {
            slots: vec![slot; (2 * field.fuel() as usize + 4).next_power_of_two()],
            routes: Default::default(),
        }
    }

    fn slot(&self, clock: u64) -> usize {
        clock as usize & (self.slots.len() - 1)
    }

    /// Whether a plane here would be clear of all others at this update.
    #[inline]
    pub(super) fn is_clear(&self, pose: Pose, clock: u64) -> bool {
        let slot = &self.slots[self.slot(clock)];
        (0..32).map(|index| slot.gap(index, pose)).min() > Some(1)
    }

    /// The planes that one here would collide with at this update.
    pub(super) fn near(&self, pose: Pose, clock: u64) -> impl Iterator<Item = Letter> {
        let slot = &self.slots[self.slot(clock)];
        (0..26).map(Letter).filter(move |letter| slot.gap(letter.index(), pose) <= 1)
    }

    pub(super) fn route(&self, letter: Letter) -> Option<&Route> {
        self.routes[letter.index()].as_ref()
    }

    /// Puts a route, or none, in the place of a plane's present one, and gives that back.
    pub(super) fn replace(&mut self, letter: Letter, route: Option<Route>) -> Option<Route> {
        let (index, old) = (letter.index(), self.routes[letter.index()].take());
        for (clock, _) in old.iter().flat_map(Route::airborne) {
            let slot = self.slot(clock);
            self.slots[slot].altitude[index] = NOWHERE;
        }
        for (clock, Pose { cell, altitude, .. }) in route.iter().flat_map(Route::airborne) {
            let slot = self.slot(clock);
            let slot = &mut self.slots[slot];
            (slot.x[index], slot.y[index], slot.altitude[index]) = (cell.x as u8, cell.y as u8, altitude);
        }
        self.routes[index] = route;
        old
    }

    /// Forgets what is past of a plane's route, and all of it if the plane is gone or has strayed.
    pub(super) fn follow(&mut self, letter: Letter, plane: Option<&Plane>, clock: u64) {
        let mask = self.slots.len() - 1;
        let Some(route) = &mut self.routes[letter.index()] else { return };
        while route.clock < clock && route.poses.len() > 1 {
            self.slots[route.clock as usize & mask].altitude[letter.index()] = NOWHERE;
            route.poses.pop_front();
            route.clock += 1;
        }
        let is_on_it = |plane: &Plane| (plane.pose, plane.destination) == (route.poses[0], route.destination);
        if !(route.clock == clock && route.poses.len() > 1 && plane.is_some_and(is_on_it)) {
            self.replace(letter, None);
        }
    }
}
