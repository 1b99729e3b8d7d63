//! A controller that books each plane a whole route clear of the others, and steers it along.
//!
//! A newcomer that finds no route has its neighbours routed anew, and failing that their moves are planned together.
//!
//! It sees only a [`Sky`], which has no generator in it, and gives only commands that a player could type.

mod bookings;
mod distances;
mod game;
mod joint;
mod rescue;
mod search;
mod thrift;

use bookings::{Bookings, Route};
use distances::Distances;
pub use distances::doomed_flights;
pub use game::{AutopilotGame, Flight};
use rustc_hash::FxHashMap;
use search::{Goal, Search, Task};
use thrift::Thrift;

use crate::{Action, Command, Course, Field, Gate, Letter, Plane, Pose, Sky, Steer};

/// Nodes for one search, beyond those that a straight run needs, and for all searches of one update.
const SEARCH_BUDGET: usize = 1500;
const UPDATE_BUDGET: usize = 12_000;

/// A take-off can wait, so it gets a short search, and only a route at most this much longer than the best.
const TAKE_OFF_BUDGET: usize = 100;
const TAKE_OFF_DETOUR: u16 = 6;

/// The destinations whose distances are kept.
const MOST_TABLES: usize = 64;

/// Room for the nodes of the largest search, and for the bookings.
const SEARCH_BYTES: u64 = 8 << 20;

/// The autopilot of one game.
pub struct Autopilot {
    bookings: Bookings,
    distances: FxHashMap<Gate, Distances>,
    search: Search,
    /// For a coach, which looks first for a route that takes few orders.
    thrift: Option<Thrift>,
}

impl Autopilot {
    /// An autopilot for games on this field. It can take over at any moment.
    pub fn new(field: &Field) -> Self {
        Self {
            bookings: Bookings::new(field),
            distances: FxHashMap::default(),
            search: Search::default(),
            thrift: None,
        }
    }

    /// One whose routes take few orders, if there are such.
    pub(crate) fn thrifty(field: &Field) -> Self {
        Self { thrift: Some(Thrift::default()), ..Self::new(field) }
    }

    /// Makes it as good as new, but for its tables of distances.
    pub(crate) fn forget_routes(&mut self) {
        (0..26).for_each(|letter| _ = self.bookings.replace(Letter(letter), None));
    }

    /// Whether a plane could not get home even in an empty sky.
    pub(crate) fn is_doomed(&mut self, sky: Sky, plane: &Plane) -> bool {
        self.fewest_moves(sky, plane) > plane.fuel as u16
    }

    /// The most memory that one needs on this field.
    pub fn most_bytes(field: &Field) -> u64 {
        let tables = field.gates.len().min(MOST_TABLES + 1) as u64;
        SEARCH_BYTES + tables * Distances::bytes(field)
    }

    /// The commands to give before the next update.
    pub fn commands(&mut self, sky: Sky) -> Vec<Command> {
        self.plan(sky);
        sky.flying().chain(sky.parked()).flat_map(|plane| self.steer(plane)).collect()
    }

    /// The next command for the plane that would come to grief soonest without one.
    pub fn advice(&mut self, sky: Sky) -> Option<Command> {
        let troubles = sky.forecast(2 * sky.field.fuel() as u64 + 2);
        let urgency = |command: &Command| {
            let trouble = troubles
                .iter()
                .find(|trouble| sky.plane(command.letter).is_some_and(|plane| trouble.involves(plane)));
            trouble.map_or(u64::MAX, |trouble| trouble.updates)
        };
        self.commands(sky).into_iter().min_by_key(urgency)
    }

    pub(crate) fn plan(&mut self, sky: Sky) {
        self.search.effort = 0;
        for letter in (0..26).map(Letter) {
            self.bookings.follow(letter, sky.plane(letter), sky.clock);
        }
        let mut unrouted: Vec<&Plane> = sky.flying().filter(|plane| !self.gets_home(plane)).collect();
        for plane in &unrouted {
            self.unbook(sky, plane);
        }
        unrouted.retain(|plane| !self.reroute_with_neighbours(sky, plane));
        if !unrouted.is_empty() && !self.rescue(sky, &unrouted) {
            unrouted.iter().for_each(|plane| self.buy_time(sky, plane));
        }
        // A plane that has no route home yet needs all the room that there is.
        if sky.flying().all(|plane| self.gets_home(plane)) {
            self.clear_take_offs(sky);
        }
    }

    pub(crate) fn gets_home(&self, plane: &Plane) -> bool {
        self.bookings.route(plane.callsign.letter).is_some_and(|route| route.gets_home)
    }

    /// Gives up all of a plane's route that an order can change, and returns what it was.
    fn unbook(&mut self, sky: Sky, plane: &Plane) -> Option<Route> {
        self.bookings.replace(plane.callsign.letter, Some(Route::certain(plane, sky.clock)))
    }

    /// Makes sure that there is a table of distances for each of these planes.
    fn measure(&mut self, sky: Sky, planes: &[&Plane]) {
        // Only a field with very many gates ever fills this.
        if self.distances.len() > MOST_TABLES {
            self.distances.retain(|&home, _| sky.flying().any(|plane| plane.destination == home));
        }
        for &&Plane { destination, .. } in planes {
            self.distances.entry(destination).or_insert_with(|| Distances::to(sky.field, destination));
        }
    }

    fn fewest_moves(&mut self, sky: Sky, plane: &Plane) -> u16 {
        self.measure(sky, &[plane]);
        self.distances[&plane.destination].from(plane.pose, sky.field)
    }

    /// Searches for a route, and books it if there is one.
    fn book(&mut self, sky: Sky, plane: &Plane, goal: Goal, budget: usize) -> bool {
        let budget = budget + 2 * usize::from(self.fewest_moves(sky, plane).min(sky.field.fuel() as u16));
        let distances = &self.distances[&plane.destination];
        let task = Task { field: sky.field, clock: sky.clock, plane, distances, bookings: &self.bookings };
        let thrifty = match (goal, &mut self.thrift) {
            (Goal::Home(_), Some(thrift)) => thrift.find(task),
            _ => None,
        };
        let route = thrifty.or_else(|| self.search.find(task, goal, budget));
        let is_found = route.is_some();
        if is_found {
            self.bookings.replace(plane.callsign.letter, route);
        }
        is_found
    }

    /// Routes a plane home. If the others leave it no way, more and more of the nearest are routed anew with it.
    fn reroute_with_neighbours(&mut self, sky: Sky, plane: &Plane) -> bool {
        if self.gets_home(plane) {
            return true;
        }
        if self.is_doomed(sky, plane) {
            return false;
        }
        // A prop that cannot move yet may be in the way of a route that was booked before it came.
        let hits_it = |other: &Plane| {
            let next = self.bookings.route(other.callsign.letter).and_then(|route| route.poses.get(1));
            other.callsign != plane.callsign && next.is_some_and(|next| next.gap(plane.pose) <= 1)
        };
        let is_in_the_way = !plane.moves_at(sky.clock + 1) && sky.flying().any(hits_it);
        if !is_in_the_way && self.book(sky, plane, Goal::Home(plane.fuel as u16), SEARCH_BUDGET) {
            return true;
        }
        let mut nearest: Vec<&Plane> =
            sky.flying().filter(|other| other.callsign == plane.callsign || self.gets_home(other)).collect();
        nearest.sort_by_key(|other| other.pose.gap(plane.pose));
        (2..=nearest.len()).any(|count| self.reroute(sky, &mut nearest[..count].to_vec()))
    }

    /// Routes all of `planes` home, one after another, or leaves their routes as they were.
    fn reroute(&mut self, sky: Sky, planes: &mut [&Plane]) -> bool {
        let old: Vec<_> =
            planes.iter().map(|plane| (plane.callsign.letter, self.unbook(sky, plane))).collect();
        for _ in 0..2 * planes.len() {
            if self.search.effort > UPDATE_BUDGET + 50 * sky.field.fuel() as usize {
                break;
            }
            match planes
                .iter()
                .position(|plane| !self.book(sky, plane, Goal::Home(plane.fuel as u16), SEARCH_BUDGET / 3))
            {
                None => return true,
                // Even with first pick it has no way, so something else must move.
                Some(0) => break,
                Some(stuck) => planes[..=stuck].rotate_right(1),
            }
            planes.iter().for_each(|plane| _ = self.unbook(sky, plane));
        }
        old.into_iter().for_each(|(letter, route)| _ = self.bookings.replace(letter, route));
        false
    }

    /// Keeps a plane that has no way home flying for as long as it can, to try again at each update.
    fn buy_time(&mut self, sky: Sky, plane: &Plane) {
        let horizons = [8, 4, 2, 1].map(|moves| moves.min(plane.fuel.max(1) as u16));
        _ = horizons.into_iter().any(|moves| self.book(sky, plane, Goal::Survive(moves), SEARCH_BUDGET / 3));
    }

    fn clear_take_offs(&mut self, sky: Sky) {
        // A prop that is cleared before an odd update would sit on the runway as if flying.
        for plane in sky.parked().filter(|plane| plane.moves_at(sky.clock + 1)) {
            let fewest = self.fewest_moves(sky, plane);
            if !self.gets_home(plane) && fewest <= plane.fuel as u16 {
                let most = (fewest + TAKE_OFF_DETOUR).min(plane.fuel as u16);
                self.book(sky, plane, Goal::Home(most), TAKE_OFF_BUDGET);
            }
        }
    }

    /// Where each of a plane's coming moves is to take it.
    pub(crate) fn way(&self, plane: &Plane) -> impl Iterator<Item = &Pose> {
        let poses = self.bookings.route(plane.callsign.letter).into_iter().flat_map(|route| &route.poses);
        poses.skip_while(|&&pose| pose == plane.pose).step_by(1 + usize::from(plane.callsign.is_prop))
    }

    /// The commands, if any, without which a plane would leave its route at its next move.
    fn steer(&self, plane: &Plane) -> impl Iterator<Item = Command> {
        let letter = plane.callsign.letter;
        let mut ahead = self.way(plane);
        let (unordered, mut actions) = (plane.next_pose(), [None; 2]);
        match ahead.next() {
            Some(next) => {
                if next.heading != unordered.heading {
                    actions[0] = Some(Action::Steer(Steer::Course(Course::Heading(next.heading)), None));
                }
                if next.altitude != unordered.altitude {
                    // Clear it to the end of this climb or descent, which saves a command at each step.
                    let (change, mut cleared) =
                        (next.altitude.wrapping_sub(plane.pose.altitude), next.altitude);
                    while change != 0
                        && ahead.next().is_some_and(|pose| pose.altitude == cleared.wrapping_add(change))
                    {
                        cleared = cleared.wrapping_add(change);
                    }
                    actions[1] = Some(Action::Altitude(cleared));
                }
            }
            // Someone else has cleared it for a take-off that has no route.
            None if self.bookings.route(letter).is_none() && plane.cleared > 0 => {
                actions[1] = Some(Action::Altitude(0))
            }
            None => {}
        }
        actions.into_iter().flatten().map(move |action| Command { letter, action })
    }
}
