//! The enemies that one guess allows, under one reading of the open rules.

use std::sync::Arc;

use diagnostic::Result;
use dice::{Roll, Stream};

use crate::{
    engine::AnyBattle,
    scenario::{Loss, Range, Template},
};

/// Nanoseconds to read one battle from its template, and to make its engine's tables.
pub(crate) const SET_UP: f64 = 50_000.0;

/// For each range, a share of the way from its lower end to its upper.
pub(super) type Shares = Vec<f64>;

#[derive(Clone)]
pub(crate) struct Possible {
    /// The lines of its reading, and empty for the usual one.
    pub(crate) switch: String,
    pub(crate) today: Template,
    pub(crate) ranges: Arc<[Range]>,
    pub(super) losses: Vec<Loss>,
    /// A sample of those that could have fought the earlier battles. Without one, the ranges allow any.
    pub(super) kept: Option<Arc<[Shares]>>,
}

pub(super) fn uniform(dice: &mut Stream) -> f64 {
    const STEPS: usize = 1 << 30;
    dice.below(STEPS) as f64 / STEPS as f64
}

impl Possible {
    /// The enemy that a seed's trial meets.
    pub(super) fn shares(&self, seed: u64, trial: u64) -> Shares {
        // Another stream than the trial's own dice.
        let dice = &mut Stream::new(!seed, trial);
        match &self.kept {
            Some(kept) => kept[dice.below(kept.len())].clone(),
            None => self.ranges.iter().map(|_| uniform(dice)).collect(),
        }
    }

    pub(crate) fn is_narrowed(&self) -> bool {
        self.kept.is_some()
    }

    pub(crate) fn template(&self, shares: &[f64]) -> Template {
        self.today.filled(&self.ranges, shares)
    }

    pub(crate) fn battle(&self, shares: &[f64]) -> Result<AnyBattle> {
        self.template(shares).battle()
    }

    /// The enemy that has the average of each figure.
    pub(crate) fn middle(&self) -> Shares {
        let mean = |at: usize| {
            self.kept
                .as_ref()
                .map_or(0.5, |kept| kept.iter().map(|it| it[at]).sum::<f64>() / kept.len() as f64)
        };
        (0..self.ranges.len()).map(mean).collect()
    }

    /// One that is likely to be hard for any fleet.
    pub(crate) fn largest(&self) -> Shares {
        let size = |shares: &&Shares| shares.iter().sum::<f64>();
        let kept = self.kept.iter().flat_map(|kept| kept.iter()).max_by(|a, b| size(a).total_cmp(&size(b)));
        kept.cloned().unwrap_or_else(|| vec![1.0; self.ranges.len()])
    }

    /// The same enemies in another battle of today's.
    pub(crate) fn meeting(&self, today: Template) -> Result<Self> {
        Ok(Self { today: today.after_losses(&self.losses).with_switch(&self.switch)?, ..self.clone() })
    }
}
