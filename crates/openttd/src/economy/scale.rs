//! The settings of OpenTTD 14 that scale what industries and houses make.

use dice::Roll;

use super::industry::{Life, PRODUCTION_TICKS};
use crate::Settings;

/// The highest rate that an industry can have.
const TOP_RATE: i64 = 255;

/// A batch that the scale rounds down to nothing is 1 once in so many times.
// QUIRK: the game rounds this down too, so above 50% it is every time.
fn rescued_once_in(percent: i64) -> i64 {
    (100 / percent).max(1)
}

/// A batch of `amount` at a scale in percent.
pub fn batch(amount: i64, percent: i64, dice: &mut impl Roll) -> i64 {
    match amount * percent / 100 {
        0 if amount > 0 => i64::from(dice.below(rescued_once_in(percent) as usize) == 0),
        scaled => scaled,
    }
}

/// The mean of such batches.
pub fn mean_batch(amount: i64, percent: i64) -> f64 {
    match amount * percent / 100 {
        0 if amount > 0 => 1.0 / rescued_once_in(percent) as f64,
        scaled => scaled as f64,
    }
}

/// How an industry's rate becomes the units that the game shows for a month.
#[derive(Clone, Copy, Debug)]
pub struct Yield {
    /// The scale that applies to it.
    pub percent: i64,
    batches_a_month: f64,
}

impl Yield {
    /// For an industry whose production has this life. With `None`, for cargo that no industry makes.
    ///
    /// A processor makes what it is given, whatever the scale.
    pub fn of(life: Option<Life>, settings: &Settings) -> Self {
        let is_scaled = life.is_some_and(|life| life != Life::Processes);
        Self {
            percent: if is_scaled { settings.industry_scale } else { 100 },
            batches_a_month: settings.ticks_a_year() / 12.0 / PRODUCTION_TICKS as f64,
        }
    }

    /// What a rate makes in an average month.
    pub fn monthly(self, rate: i64) -> f64 {
        mean_batch(rate, self.percent) * self.batches_a_month
    }

    /// The most that the game can show, in a month of ten batches.
    pub fn most(self) -> i64 {
        10 * (TOP_RATE * self.percent / 100)
    }

    /// The rate that comes nearest to so many units a month. Of several that make the same, it is the middle one.
    pub fn rate_for(self, production: f64) -> i64 {
        let miss = |rate: i64| (self.monthly(rate) - production).abs();
        let nearest = (1..=TOP_RATE).rev().min_by(|&a, &b| miss(a).total_cmp(&miss(b))).unwrap_or(1);
        let alike = (1..nearest).rev().take_while(|&rate| self.monthly(rate) == self.monthly(nearest));
        nearest - alike.count() as i64 / 2
    }
}
