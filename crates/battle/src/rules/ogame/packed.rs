//! A unit as one word, for large battles: its hull above, and below it its shield in percent.
//!
//! The hull is kept as `2 × hundredths - 1`. So a living unit is above its low bits alone, and "at
//! most so many percent" is a plain "less than" on the whole word.

use std::hint::select_unpredictable;

use super::rules::{self, Design};
use crate::engine::WRECK;

const LOW_BITS: u32 = 16;

/// The low bits. A unit with nothing above them is a wreck.
pub(super) const LOW: i64 = (1 << LOW_BITS) - 1;

pub(super) fn pack(hull: u64, low: u64) -> i64 {
    ((2 * hull - 1) << LOW_BITS | low) as i64
}

pub(super) fn hull(unit: i64) -> u64 {
    ((unit >> LOW_BITS) + 1) as u64 / 2
}

/// What a shot takes off a unit that has `percent` of its shield.
#[inline(always)]
pub(super) fn loss(weapon: u64, target: Design, percent: u64) -> i64 {
    let (shield, hull) = target.damage(weapon, percent * target.shield);
    let percents = shield.checked_div(target.shield).unwrap_or(0);
    ((2 * hull.min(target.full_hull())) << LOW_BITS | percents) as i64
}

/// For a roll from 0 to 99: what a unit must be under to explode, for each point of its full hull.
#[inline(always)]
pub(super) fn explodes_under(roll: u32) -> u32 {
    (2 * rules::explodes_at(roll)) << LOW_BITS
}

/// A damaged unit whose full hull is `hull` points, or a wreck if it explodes.
#[inline(always)]
pub(super) fn after_roll(unit: i64, explodes_under: u32, hull: u32) -> i64 {
    select_unpredictable(unit < i64::from(explodes_under) * i64::from(hull), WRECK, unit)
}
