//! Getting planes out of a tangle by planning their moves together.

use super::{
    Autopilot, SEARCH_BUDGET,
    bookings::Route,
    joint::{Blocked, JointSearch, Member},
    search::Goal,
};
use crate::{Plane, Sky};

/// The first and the furthest look ahead, in updates. Each is twice as far as the last.
const FIRST_HORIZON: usize = 4;
const LAST_HORIZON: usize = 64;

/// Positions for one search, and for all of one update. Fifty times as many saved no more games on cramped fields.
const JOINT_BUDGET: usize = 20_000;
const RESCUE_BUDGET: usize = 200_000;

impl Autopilot {
    /// Books the planes that have no route a way out, moving any others that must. Says whether there is one.
    ///
    /// It looks further and further ahead, until each plane can go on alone from the end of its way out.
    /// If the budget ends first, the longest way out is kept, and the next update tries again from there.
    pub(super) fn rescue<'a>(&mut self, sky: Sky<'a>, stuck: &[&'a Plane]) -> bool {
        if stuck.iter().any(|plane| self.is_doomed(sky, plane)) {
            return false;
        }
        let mut group = stuck.to_vec();
        let mut budget = RESCUE_BUDGET;
        let mut horizon = FIRST_HORIZON;
        while horizon <= LAST_HORIZON && self.book_together(sky, &mut group, horizon, &mut budget) {
            if self.go_on_alone(sky, &group) {
                return true;
            }
            horizon *= 2;
        }
        horizon > FIRST_HORIZON
    }

    /// Books the group safe routes for so many updates. Each plane that is in their way joins it.
    fn book_together<'a>(
        &mut self,
        sky: Sky<'a>,
        group: &mut Vec<&'a Plane>,
        updates: usize,
        budget: &mut usize,
    ) -> bool {
        // A prop keeps its cell through an odd update, so the routes must not end before one.
        let updates = updates + usize::from((sky.clock + updates as u64).is_multiple_of(2));
        let mut old = Vec::new();
        loop {
            for plane in &group[old.len()..] {
                old.push(self.bookings.replace(plane.callsign.letter, None));
            }
            match self.search_together(sky, group, updates, budget) {
                Ok(routes) => {
                    self.book_all(group, routes.into_iter().map(Some));
                    return true;
                }
                Err(Blocked { by }) if let Some(plane) = by.and_then(|letter| sky.plane(letter)) => {
                    group.push(plane)
                }
                Err(_) => {
                    self.book_all(group, old);
                    return false;
                }
            }
        }
    }

    fn search_together(
        &mut self,
        sky: Sky,
        group: &[&Plane],
        updates: usize,
        budget: &mut usize,
    ) -> Result<Vec<Route>, Blocked> {
        self.measure(sky, group);
        let members = Vec::from_iter(
            group.iter().map(|&plane| Member { plane, distances: &self.distances[&plane.destination] }),
        );
        let mut search = JointSearch::new(sky.field, sky.clock, &self.bookings, &members);
        let routes = search.find(updates, JOINT_BUDGET.min(*budget));
        *budget -= search.effort();
        routes
    }

    fn book_all(&mut self, group: &[&Plane], routes: impl IntoIterator<Item = Option<Route>>) {
        for (plane, route) in group.iter().zip(routes) {
            self.bookings.replace(plane.callsign.letter, route);
        }
    }

    /// Routes each plane home round the others' ways out, and says whether all get there.
    fn go_on_alone(&mut self, sky: Sky, group: &[&Plane]) -> bool {
        for plane in group {
            if !self.gets_home(plane) {
                let way_out = self.unbook(sky, plane);
                if !self.book(sky, plane, Goal::Home(plane.fuel as u16), SEARCH_BUDGET) {
                    self.bookings.replace(plane.callsign.letter, way_out);
                }
            }
        }
        group.iter().all(|plane| self.gets_home(plane))
    }
}
