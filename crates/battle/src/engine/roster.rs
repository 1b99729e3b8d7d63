//! What every battle has: two sides, each a list of named, counted groups.

use std::ops::Deref;

use super::{
    cost::Cost,
    side::{Side, Sides},
};

pub(crate) const MAX_GROUPS: usize = 2000;

/// The most units a side where equal ones can be kept as a count.
pub(crate) const MAX_COUNTED: u64 = 1_000_000_000_000;

/// The most units a side where each needs its own record.
pub(crate) const MAX_RECORDED: u64 = 100_000_000;

/// What every game says of a group.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub(crate) name: String,
    /// Its place in the scenario's list, from 0. A game may fire its groups in another order.
    pub(crate) place: usize,
    pub(crate) count: u64,
    pub(crate) cost: Cost,
    /// The wave that it attacks in, from 0.
    pub(crate) wave: usize,
    /// The most that there can be on its side: 1 of a shield dome.
    pub(crate) most: u64,
}

/// So many units of one design.
#[derive(Clone, Debug)]
pub(crate) struct Group<D> {
    pub(crate) listing: Listing,
    pub(crate) design: D,
}

impl<D> Deref for Group<D> {
    type Target = Listing;

    fn deref(&self) -> &Listing {
        &self.listing
    }
}

impl<D> Sides<Vec<Group<D>>> {
    /// The units of both sides.
    pub(crate) fn units(&self) -> u64 {
        self.all().map(|group| group.count).sum()
    }

    /// The units of the larger side.
    pub(crate) fn most_units(&self) -> u64 {
        units(&self.attacker).max(units(&self.defender))
    }
}

pub(crate) fn units<D>(groups: &[Group<D>]) -> u64 {
    groups.iter().map(|group| group.count).sum()
}

/// One unit of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnitId {
    /// Whose it is.
    pub(crate) side: Side,
    /// Its group's place in the order of firing.
    pub(crate) group: u16,
    /// Its place in the group.
    pub(crate) number: u32,
}

impl UnitId {
    /// The units of a side whose groups have these counts, in order.
    pub(crate) fn all(side: Side, counts: impl Iterator<Item = u64>) -> impl Iterator<Item = Self> {
        (0..)
            .zip(counts)
            .flat_map(move |(group, count)| (0..count as u32).map(move |number| Self { side, group, number }))
    }
}
