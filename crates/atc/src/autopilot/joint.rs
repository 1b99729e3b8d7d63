//! A search of several planes' moves together, for when routing one after another finds no way.
//!
//! Whichever plane is routed first takes its own best way, and that may be just where another has to be.
//! This tries every combination of moves, so within its budget it finds a way out if there is one.

use std::{collections::HashSet, hash::BuildHasher};

use rustc_hash::FxBuildHasher;

use super::{
    bookings::{Bookings, Route},
    distances::Distances,
    search::{Move, moves},
};
use crate::{Field, Letter, Plane, Pose};

/// A plane whose moves the search chooses.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub(super) plane: &'a Plane,
    pub(super) distances: &'a Distances,
}

/// Why no routes were found.
pub(super) struct Blocked {
    /// The plane outside the group whose route was most often in the way, if any was.
    pub(super) by: Option<Letter>,
}

/// One search, depth first. In each update the members move one after another.
pub(super) struct JointSearch<'a> {
    field: &'a Field,
    clock: u64,
    /// The routes of all other planes.
    bookings: &'a Bookings,
    members: &'a [Member<'a>],
    /// Where each member is, and `None` once it is home.
    poses: Vec<Option<Pose>>,
    fuel: Vec<u16>,
    /// The pose that each turn so far has led to. Turn `t` is member `t % members.len()`'s.
    path: Vec<Option<Pose>>,
    /// The hashes of the positions that have been tried.
    tried: HashSet<u64, FxBuildHasher>,
    /// How often each letter's route was in the way.
    blame: [u32; 26],
}

impl<'a> JointSearch<'a> {
    pub(super) fn new(
        field: &'a Field,
        clock: u64,
        bookings: &'a Bookings,
        members: &'a [Member<'a>],
    ) -> Self {
        Self {
            field,
            clock,
            bookings,
            members,
            poses: members.iter().map(|member| Some(member.plane.pose)).collect(),
            fuel: members.iter().map(|member| member.plane.fuel as u16).collect(),
            path: Vec::new(),
            tried: HashSet::default(),
            blame: [0; 26],
        }
    }

    /// The positions that it has tried.
    pub(super) fn effort(&self) -> usize {
        self.tried.len()
    }

    /// A route for each member that is safe for so many updates, and leaves it the fuel to get home.
    pub(super) fn find(&mut self, updates: usize, budget: usize) -> Result<Vec<Route>, Blocked> {
        if self.extend(updates * self.members.len(), budget) {
            return Ok((0..self.members.len()).map(|member| self.route(member)).collect());
        }
        let worst = (0..26).map(Letter).max_by_key(|letter| self.blame[letter.index()]);
        Err(Blocked { by: worst.filter(|letter| self.blame[letter.index()] > 0) })
    }

    /// Takes turns until there are `turns` of them, or leaves all as it was.
    fn extend(&mut self, turns: usize, budget: usize) -> bool {
        let turn = self.path.len();
        if turn == turns || self.poses.iter().all(Option::is_none) {
            return true;
        }
        if self.effort() >= budget || !self.tried.insert(FxBuildHasher.hash_one((turn, &self.poses))) {
            return false;
        }
        let member = turn % self.members.len();
        let clock = self.clock + 1 + (turn / self.members.len()) as u64;
        let Some(from) = self.poses[member] else { return self.take_turn(None, turns, budget) };
        let Member { plane, distances } = self.members[member];
        if !plane.moves_at(clock) {
            return self.is_clear(member, from, clock) && self.take_turn(Some(from), turns, budget);
        }

        let fuel = self.fuel[member];
        let mut options = Vec::new();
        moves(self.field, plane.destination, distances, from, |next| options.push(next));
        options.retain(|next| next.left < fuel);
        options.sort_by_key(|next| (next.left, next.preference));
        for Move { pose, left, .. } in options {
            let is_home = left == 0;
            if is_home || self.is_clear(member, pose, clock) {
                self.poses[member] = (!is_home).then_some(pose);
                self.fuel[member] = fuel - 1;
                if self.take_turn(Some(pose), turns, budget) {
                    return true;
                }
                self.poses[member] = Some(from);
                self.fuel[member] = fuel;
            }
        }
        false
    }

    fn take_turn(&mut self, pose: Option<Pose>, turns: usize, budget: usize) -> bool {
        self.path.push(pose);
        self.extend(turns, budget) || {
            self.path.pop();
            false
        }
    }

    /// Whether a member here is clear of the other planes, and of the members that stay or have moved already.
    fn is_clear(&mut self, member: usize, pose: Pose, clock: u64) -> bool {
        let is_settled =
            |other: usize| other < member || other > member && !self.members[other].plane.moves_at(clock);
        let is_near = |other: usize| self.poses[other].is_some_and(|other| other.gap(pose) <= 1);
        if (0..self.members.len()).any(|other| is_settled(other) && is_near(other)) {
            return false;
        }
        let is_clear = self.bookings.is_clear(pose, clock);
        if !is_clear {
            self.bookings.near(pose, clock).for_each(|letter| self.blame[letter.index()] += 1);
        }
        is_clear
    }

    fn route(&self, member: usize) -> Route {
        let plane = self.members[member].plane;
        let later = self.path.iter().skip(member).step_by(self.members.len()).flatten();
        Route {
            destination: plane.destination,
            clock: self.clock,
            poses: [plane.pose].into_iter().chain(later.copied()).collect(),
            gets_home: self.poses[member].is_none(),
        }
    }
}
