//! The keys that all questions with battles in them share.

use std::num::NonZeroUsize;

use diagnostic::Code;
use input::{Value, Whole, readable};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Job;

/// A number of battles.
pub type Runs = Whole<1, 1_000_000_000_000>;

/// The dice, and the threads that roll them.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Dice {
    /// The seed of the dice. The same seed gives the same answer. A new one is chosen if it is left out.
    pub seed: Option<u64>,
    /// How many threads to use, one for each core by default. The answer is the same.
    pub threads: Option<Whole<1, 1024>>,
}

impl Dice {
    pub(super) fn job<'a>(self, lent: &Job<'a>, runs: Option<Runs>) -> battle::Job<'a> {
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        battle::Job {
            runs: runs.map(|runs| runs.0),
            threads: self.threads.and_then(|threads| NonZeroUsize::new(cores.min(threads.0 as usize))),
            ..battle::Job::new(self.seed.unwrap_or_else(|| lent.host.new_seed()), lent.memory, lent.cancel)
        }
    }
}

/// A chance of winning to aim at, typed as `0.95`, `95%` or `95`.
#[derive(Clone, Copy, Debug)]
pub struct WinChance(pub f64);

impl WinChance {
    /// Reads one that battles can show.
    pub fn read(value: &Value) -> diagnostic::Result<Self> {
        let chance = value.chance().or_else(|_| value.number(1.0..=100.0).map(|percent| percent / 100.0));
        // 99.9 / 100 is a hair above 0.999.
        let chance = chance.ok().filter(|chance| (0.001..=0.999 + 1e-12).contains(chance));
        chance.map(|chance| Self(chance.min(0.999))).ok_or_else(|| {
            let error = value.must_be("a chance from 0.1% to 99.9%").code(Code::OutOfRange);
            error.hint("write it as 0.95 or as 95%; no number of battles can show that a win is certain")
        })
    }
}

readable!(WinChance as f64, WinChance::read);
