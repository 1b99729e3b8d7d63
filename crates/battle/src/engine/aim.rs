//! Shots aimed at random by the hundred, in vector code, ahead of the loops that land them.

use dice::{Dice, cut};

/// The most shots aimed at once.
pub(crate) const VOLLEY: usize = 256;

/// Each shot's target, and the rolls that go with it.
pub(crate) struct Aim {
    pub(crate) places: [u32; VOLLEY],
    /// What the game makes of a roll from 0 to 99.
    pub(crate) rolls: [u32; VOLLEY],
}

impl Default for Aim {
    fn default() -> Self {
        Self { places: [0; VOLLEY], rolls: [0; VOLLEY] }
    }
}

impl Aim {
    /// Picks one of `targets` for each of the first `shots`.
    #[inline(always)]
    pub(crate) fn pick(&mut self, shots: usize, targets: usize, dice: &mut Dice) {
        for (place, &bits) in self.places.iter_mut().zip(dice.halves(shots)) {
            *place = cut(bits, targets as u32).0;
        }
    }

    /// Rolls from 0 to 99 for each of the first `shots`, and keeps what `reading` makes of it.
    #[inline(always)]
    pub(crate) fn roll(&mut self, shots: usize, dice: &mut Dice, reading: impl Fn(u32) -> u32) {
        for (roll, &bits) in self.rolls.iter_mut().zip(dice.halves(shots)) {
            *roll = reading(cut(bits, 100).0);
        }
    }
}
