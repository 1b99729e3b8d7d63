//! Clearing destroyed units out of an array, four at a time.

use fearless_simd::{i64x4, prelude::*};

/// Units looked at together.
const STEP: usize = 4;

/// Keeps, in their order and made `ready`, the units above `wreck`, which must be 0 or more.
#[inline(always)]
pub(crate) fn clear<S: Simd>(
    simd: S,
    units: &mut Vec<i64>,
    wreck: i64,
    ready: impl Fn(i64x4<S>) -> i64x4<S>,
) {
    let steps = units.len().div_ceil(STEP);
    units.extend_from_slice(&[0; STEP]);
    let (all, mut kept) = (&mut units[..], 0);
    for step in 0..steps {
        let these = i64x4::from_slice(simd, &all[step * STEP..][..STEP]);
        let lives = these.simd_gt(wreck);
        ready(these).compress(lives).store_slice(&mut all[kept..][..STEP]);

        kept += lives.to_bitmask().count_ones() as usize;
    }
    units.truncate(kept);
}
