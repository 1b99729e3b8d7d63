//! Where a side's fire went.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::side::Sides;

/// One side's fire, in a game that accounts for it: `raw + critical = dodged + aegis + shield + hull + overkill`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DamageSplit {
    /// The power of all shots fired.
    pub raw: f64,
    /// What critical hits added.
    pub critical: f64,
    /// What was dodged.
    pub dodged: f64,
    /// What an Aegis stopped.
    pub aegis: f64,
    /// What shields took.
    pub shield: f64,
    /// What hulls took.
    pub hull: f64,
    /// What landed on units with no hull left.
    pub overkill: f64,
}

impl DamageSplit {
    /// Each part with its key: the two that are fired, and then the five that it comes to.
    pub fn parts(&self) -> [(&'static str, f64); 7] {
        [
            ("raw", self.raw),
            ("critical", self.critical),
            ("dodged", self.dodged),
            ("aegis", self.aegis),
            ("shield", self.shield),
            ("hull", self.hull),
            ("overkill", self.overkill),
        ]
    }

    #[inline(always)]
    fn combine(self, other: &Self, with: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            raw: with(self.raw, other.raw),
            critical: with(self.critical, other.critical),
            dodged: with(self.dodged, other.dodged),
            aegis: with(self.aegis, other.aegis),
            shield: with(self.shield, other.shield),
            hull: with(self.hull, other.hull),
            overkill: with(self.overkill, other.overkill),
        }
    }

    fn add(&mut self, more: &Self) {
        *self = self.combine(more, |a, b| a + b);
    }

    pub(crate) fn since(self, earlier: &Self) -> Self {
        self.combine(earlier, |now, then| now - then)
    }

    /// From a battle's fixed point over all trials to points in the average one.
    pub(crate) fn points_a_trial(self, scale: u64, trials: u64) -> Self {
        self.combine(&self, |total, _| total / (scale as f64 * trials as f64))
    }

    /// Completes a split for an engine that knows only what the enemy lost in all, and of that in hull.
    pub(crate) fn settle(&mut self, lost: f64, hull: f64) {
        (self.shield, self.hull) = (lost - hull, hull);
        self.overkill = (self.raw + self.critical - self.dodged - self.aegis - lost).max(0.0);
    }
}

pub(super) fn add_damage(total: &mut Option<Sides<DamageSplit>>, more: &Sides<DamageSplit>) {
    let total = total.get_or_insert_default();
    total.attacker.add(&more.attacker);
    total.defender.add(&more.defender);
}
