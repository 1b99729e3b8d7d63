//! How near to their ceilings the designs of each family have come so far.
//!
//! A ceiling knows nothing of trains that bunch, or of a rating that falls while the only one is away. Those cost all
//! designs with the same orders and as many vehicles much the same share.

use std::collections::BTreeMap;

use super::design::Design;

/// A family is judged once so many of it have been tried, and the next may do so much better than its best.
/// In 51 searches of seven saves, this left out a quarter of the runs and never the best design.
const ENOUGH: usize = 12;
const DOUBT: f64 = 1.06;

/// By family: how many were tried, and the highest share of its ceiling that one reached.
#[derive(Default)]
pub(super) struct Record(BTreeMap<(usize, bool, usize), (usize, f64)>);

fn family(design: &Design) -> (usize, bool, usize) {
    (design.link.way.mode as usize, design.full_load, design.count)
}

impl Record {
    pub(super) fn add(&mut self, design: &Design, score: f64) {
        let (tried, best) = self.0.entry(family(design)).or_default();
        (*tried, *best) = (*tried + 1, best.max(score / design.ceiling));
    }

    /// The most that a design is still expected to score.
    pub(super) fn hope(&self, design: &Design) -> f64 {
        match self.0.get(&family(design)) {
            Some(&(ENOUGH.., best)) => design.ceiling * (DOUBT * best).min(1.0),
            _ => design.ceiling,
        }
    }
}
