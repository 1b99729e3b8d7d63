//! The books that one run of a route keeps.

use serde::{Deserialize, Serialize};

/// A sum, and how many things went into it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Mean(pub(super) f64, pub(super) f64);

impl Mean {
    pub(super) fn add(&mut self, Self(sum, count): Self) {
        *self = Self(self.0 + sum, self.1 + count);
    }

    pub(super) fn get(self) -> Option<f64> {
        (self.1 > 0.0).then(|| self.0 / self.1)
    }
}

/// What happened to one cargo at one stop in the steady years.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Flow {
    pub(super) produced: f64,
    pub(super) transported: f64,
    pub(super) loaded: f64,
    pub(super) lost: f64,
    pub(super) rating: Mean,
    pub(super) waiting: Mean,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Year {
    pub(super) income: i64,
    /// In 256ths.
    pub(super) running_cost: i64,
    pub(super) upkeep: i64,
    pub(super) calls: i64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub(super) years: Vec<Year>,
    /// By stop, then the cargo's slot.
    pub(super) flows: Vec<[Flow; 12]>,
    /// For the vehicles' first round and for the later ones, by order: ticks on the way there, queueing and staying, and the income.
    pub(super) calls: [Vec<[Mean; 4]>; 2],
    pub(super) breakdowns: u64,
    pub(super) has_closure: bool,
}

impl Ledger {
    /// What one vehicle earns in a tick, once each call has been seen so many times after the first round.
    pub(super) fn income_a_tick(&self, least_seen: f64) -> Option<f64> {
        let (mut income, mut ticks) = (0.0, 0.0);
        for [travelling, queueing, staying, paid] in &self.calls[1] {
            if staying.1 < least_seen {
                return None;
            }
            income += paid.0 / staying.1;
            ticks += travelling.get()? + queueing.get()? + staying.get()?;
        }
        Some(income / ticks)
    }
}
