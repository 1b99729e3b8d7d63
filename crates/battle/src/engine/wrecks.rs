//! Clearing destroyed units out of an array, eight at a time.

use fearless_simd::{i64x8, prelude::*};

/// Units looked at together.
const STEP: usize = 8;

/// Keeps, in their order and made `ready`, the units above `wreck`, which must be 0 or more.
///
/// For each step, `tell` is given the units kept before it, and a bit for each of its own that lives.
#[inline(always)]
pub(crate) fn clear<S: Simd>(
    simd: S,
    units: &mut Vec<i64>,
    wreck: i64,
    ready: impl Fn(i64x8<S>) -> i64x8<S>,
    mut tell: impl FnMut(usize, u8),
) {
    let steps = units.len().div_ceil(STEP);
    units.extend_from_slice(&[0; STEP]);
    let (all, mut kept) = (&mut units[..], 0);
    for step in 0..steps {
        let these = i64x8::from_slice(simd, &all[step * STEP..][..STEP]);
        let lives = these.simd_gt(wreck);
        ready(these).compress(lives).store_slice(&mut all[kept..][..STEP]);
        tell(kept, lives.to_bitmask() as u8);
        kept += lives.to_bitmask().count_ones() as usize;
    }
    units.truncate(kept);
}

/// As [`clear`], for units that lie group by group, whose `counts` it brings up to date. `marks` is scratch space.
#[inline(always)]
pub(crate) fn clear_groups<S: Simd>(
    simd: S,
    units: &mut Vec<i64>,
    counts: &mut [u64],
    marks: &mut Vec<(u32, u8)>,
    wreck: i64,
    ready: impl Fn(i64x8<S>) -> i64x8<S>,
) {
    marks.resize(marks.len().max(units.len() / STEP + 1), (0, 0));
    let (all, mut slots) = (units.len(), marks.iter_mut());
    clear(simd, units, wreck, ready, |kept, lives| {
        slots.next().into_iter().for_each(|slot| *slot = (kept as u32, lives))
    });
    let (mut end, mut kept_before) = (0, 0);
    for count in counts {
        end += *count as usize;
        let (kept, lives) = marks[end / STEP];
        let kept = if end == all {
            units.len() as u32
        } else {
            kept + (lives & ((1 << (end % STEP)) - 1)).count_ones()
        };
        (*count, kept_before) = ((kept - kept_before).into(), kept);
    }
}
