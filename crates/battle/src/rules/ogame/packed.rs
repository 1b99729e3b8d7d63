//! A unit as one word, for large battles, and what a shot does to it.
//!
//! Its low bits are its shield in percent. Above them is its hull, as `2 × hundredths - 1`. So a living unit is above
//! its low bits alone, and "at most so many percent" is a plain "less than" on the whole word.

use std::hint::select_unpredictable;

use super::rules::{Design, HUNDREDTHS, SOUND_ABOVE};
use crate::engine::{Class, Repair, Shot, State, Stride, WRECK};

const LOW_BITS: u32 = 16;

/// The low bits. A unit with nothing above them is a wreck.
const LOW: i64 = (1 << LOW_BITS) - 1;

pub(super) const FULL_SHIELD: Repair = Repair { wrecks_up_to: LOW, above: LOW, kept: !LOW, set: 100 };

pub(super) fn fresh(design: Design) -> State {
    ((2 * design.full_hull() - 1) << LOW_BITS | 100) as i64
}

fn hull(unit: State) -> u64 {
    ((unit >> LOW_BITS) + 1) as u64 / 2
}

/// One group's weapon against another group's units.
#[derive(Clone)]
pub(super) struct Blow {
    target: Design,
    /// A unit has at most so many percent of its hull if it is under so many times this.
    one_percent: i64,
    /// By the target's shield.
    loss: [i64; 128],
}

impl Blow {
    pub(super) fn new(weapon: u64, target: Design) -> Self {
        // A shield that absorbs the shot loses the same whatever is left of it.
        let absorbed = (100 * weapon).checked_div(target.shield).unwrap_or(u64::MAX).min(100);
        let mut loss = [absorbed as i64; 128];
        for percent in 0..=absorbed {
            let (_, hull) = target.damage(weapon, percent * target.shield);
            loss[percent as usize] = ((2 * hull.min(target.full_hull())) << LOW_BITS | percent) as i64;
        }
        Self { target, one_percent: ((2 * target.hull) << LOW_BITS) as i64, loss }
    }

    #[inline(always)]
    fn loss(&self, unit: State) -> i64 {
        self.loss[unit as usize % 128]
    }
}

impl Shot for Blow {
    const ROLL: Option<u32> = Some(SOUND_ABOVE as u32);

    #[inline(always)]
    fn hit(&mut self, unit: State, roll: u32) -> State {
        let damaged = unit - self.loss(unit);
        select_unpredictable(damaged < i64::from(roll) * self.one_percent, WRECK, damaged)
    }

    #[inline(always)]
    fn stride(&mut self, Class { state: unit, .. }: Class, most: u64) -> Stride {
        let (loss, least_sound) = (self.loss(unit), SOUND_ABOVE as i64 * self.one_percent);
        let state = unit - loss;
        if state <= LOW {
            Stride::certain(1, WRECK)
        } else if state < least_sound {
            Stride {
                explosion_percent: self.target.explosion_percent(hull(state)) as usize,
                ..Stride::certain(1, state)
            }
        } else if most > 1 && loss & LOW == 0 {
            // The shield no longer changes, so the hits that leave the hull sound can land at once.
            let hits = (unit - least_sound).checked_div(loss).map_or(most, |fit| most.min(fit as u64));
            Stride::certain(hits, unit - hits as i64 * loss)
        } else {
            Stride::certain(1, state)
        }
    }
}

/// A shot that destroys even a fresh unit. It needs no roll, and does the same wherever it comes in the order.
#[derive(Clone)]
pub(super) struct Deathblow;

impl Shot for Deathblow {
    const ROLL: Option<u32> = None;

    #[inline(always)]
    fn hit(&mut self, _: State, _: u32) -> State {
        WRECK
    }

    #[inline(always)]
    fn stride(&mut self, _: Class, most: u64) -> Stride {
        Stride::certain(most, WRECK)
    }
}

/// A blow that adds up what it does, in hundredths, for a report. A wreck keeps its shield, which goes on absorbing.
#[derive(Clone)]
pub(super) struct Counted {
    blow: Blow,
    weapon: u64,
    pub(super) shield: f64,
    pub(super) hull: f64,
    pub(super) absorbed: f64,
}

impl Counted {
    pub(super) fn new(weapon: u64, target: Design) -> Self {
        Self { blow: Blow::new(weapon, target), weapon, shield: 0.0, hull: 0.0, absorbed: 0.0 }
    }

    /// Adds so many hits on units in one state, and gives what is left of one that is destroyed.
    #[inline(always)]
    fn count(&mut self, unit: State, hits: f64) -> State {
        let (loss, percent) = (self.blow.loss(unit), self.blow.target.shield as i64);
        self.absorbed += hits * ((unit & LOW) * percent).min((HUNDREDTHS * self.weapon) as i64) as f64;
        self.shield += hits * select_unpredictable(unit > LOW, (loss & LOW) * percent, 0) as f64;
        self.hull += hits * (loss >> (LOW_BITS + 1)).min(hull(unit) as i64) as f64;
        (unit - loss) & LOW
    }
}

impl Shot for Counted {
    const ROLL: Option<u32> = Blow::ROLL;

    #[inline(always)]
    fn hit(&mut self, unit: State, roll: u32) -> State {
        self.blow.hit(unit, roll).max(self.count(unit, 1.0))
    }

    #[inline(always)]
    fn stride(&mut self, class: Class, most: u64) -> Stride {
        let is_unchanged_wreck = class.state <= LOW && self.blow.loss(class.state) & LOW == 0;
        let stride =
            if is_unchanged_wreck { Stride::certain(most, WRECK) } else { self.blow.stride(class, most) };
        let wreck = self.count(class.state, stride.hits as f64 * class.count as f64);
        Stride { state: stride.state.max(wreck), wreck, ..stride }
    }
}
