//! Dice rolled one at a time, for engines that read like their rules.

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A source of single rolls.
pub trait Roll {
    /// A whole number from 0 up to but not including `sides`.
    fn below(&mut self, sides: usize) -> usize;

    /// True with probability `chance`.
    fn chance(&mut self, chance: f64) -> bool;
}

/// The dice of one trial.
#[derive(Clone)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream that a seed gives its trial number `index`.
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Xoshiro256PlusPlus::from_rng(&mut seeder(seed, index)))
    }

    /// A seed that follows from this stream.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Bulk dice that follow from this stream, for a draw that it cannot make itself.
    pub fn bulk(&mut self) -> crate::Dice {
        crate::Dice::new(self.seed(), 0, crate::Vectors::best())
    }
}

/// Scrambles twice, so that neighbouring seeds and indices share no trials.
pub(crate) fn seeder(seed: u64, index: u64) -> SplitMix64 {
    let scramble = |word| SplitMix64::seed_from_u64(word).next_u64();
    SplitMix64::seed_from_u64(scramble(scramble(seed) ^ index))
}

impl Roll for Stream {
    #[inline]
    fn below(&mut self, sides: usize) -> usize {
        self.0.random_range(0..sides)
    }

    #[inline]
    fn chance(&mut self, chance: f64) -> bool {
        self.0.random_bool(chance)
    }
}

/// Dice that fall as a test says, and fail it if they are asked for more rolls or fewer.
///
/// A roll for a chance is a percentile: it succeeds when it is under the chance in percent.
/// A roll whose result is certain takes no entry.
pub struct Script(std::vec::IntoIter<usize>);

impl Script {
    /// Dice that give these rolls, in order.
    pub fn new(rolls: impl Into<Vec<usize>>) -> Self {
        Self(rolls.into().into_iter())
    }
}

impl Roll for Script {
    fn below(&mut self, sides: usize) -> usize {
        let roll = if sides == 1 { 0 } else { self.0.next().expect("the script ran out of rolls") };
        assert!(roll < sides, "the script rolled {roll} on a die with {sides} sides");
        roll
    }

    fn chance(&mut self, chance: f64) -> bool {
        chance >= 1.0 || chance > 0.0 && (self.below(100) as f64) < chance * 100.0 - 1e-9
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        assert!(std::thread::panicking() || self.0.len() == 0, "unused rolls: {:?}", self.0.as_slice());
    }
}
