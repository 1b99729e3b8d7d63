//! Shots aimed at random by the hundred, in vector code, ahead of the loops that land them.

use dice::{Dice, cut_lanes};
use fearless_simd::prelude::*;

/// The most shots aimed at once.
pub(crate) const VOLLEY: usize = 256;

/// Dice are spent for so many lanes, whatever the instruction set, so that a seed gives the same on all.
pub(crate) const LANES: usize = 16;

/// A number for each lane.
pub(crate) type Lanewise = [i32; LANES];

/// Each shot's target, and its roll from 0 to 99.
#[repr(align(64))]
pub(crate) struct Aim {
    pub(crate) places: [u32; VOLLEY],
    pub(crate) rolls: [u32; VOLLEY],
}

impl Default for Aim {
    fn default() -> Self {
        Self { places: [0; VOLLEY], rolls: [0; VOLLEY] }
    }
}

impl Aim {
    /// Picks one of `targets` for each of the first `shots`. With a `highest` that matters, each gets a roll too.
    #[inline(always)]
    pub(crate) fn pick<S: Simd>(
        &mut self,
        simd: S,
        shots: usize,
        targets: usize,
        highest: Option<u32>,
        dice: &mut Dice,
    ) {
        let lanes = S::u32s::LEN;
        let targets = S::u32s::splat(simd, targets as u32);
        let aimed = self.places.chunks_exact_mut(lanes).zip(self.rolls.chunks_exact_mut(lanes));
        for (bits, (places, rolls)) in
            dice.halves(shots.next_multiple_of(LANES)).chunks_exact(lanes).zip(aimed)
        {
            let bits = S::u32s::from_slice(simd, bits);
            cut_lanes::<S>(bits, targets).store_slice(places);
            if let Some(highest) = highest {
                percentiles::<S>(bits * targets).min(highest).store_slice(rolls);
            }
        }
    }
}

/// Rolls from 0 to 99. The chance of one under any mark is right to 2⁻²⁵.
#[inline(always)]
pub(crate) fn percentiles<S: Simd>(bits: S::u32s) -> S::u32s {
    ((bits >> 7) * 100) >> 25
}

/// Does something for 0 to 7, with no loop even in a build for size.
#[inline(always)]
pub(crate) fn each_of_eight(mut step: impl FnMut(usize)) {
    step(0);
    step(1);
    step(2);
    step(3);
    step(4);
    step(5);
    step(6);
    step(7);
}

/// Does something for each of the processor's own vectors that the widest is made of, likewise.
#[inline(always)]
pub(crate) fn each_part<S: Simd>(mut step: impl FnMut(usize)) {
    each_of_eight(
        #[inline(always)]
        |part| {
            if part < LANES / S::u32s::LEN {
                step(part);
            }
        },
    );
}
