//! Clearing destroyed units out of an array, eight at a time.

use fearless_simd::prelude::*;

use super::aim::each_part;

/// The units that are looked at together. So many wrecks must follow the units of an array, and are put there again.
pub(crate) const STEP: usize = 8;

/// Keeps, in their order and made `ready`, those of the first `size` units that are above `wreck`, which must be 0 or more.
///
/// For each step, `tell` is given its number, the units kept before it, and a bit for each of its own that lives.
#[inline(always)]
pub(crate) fn clear<S: Simd>(
    simd: S,
    (units, size): (&mut [i64], usize),
    wreck: i64,
    ready: impl Fn(S::i64s) -> S::i64s,
    mut tell: impl FnMut(usize, usize, u64),
) -> usize {
    let lanes = S::i64s::LEN;
    let mut kept = 0;
    for step in 0..size / STEP + 1 {
        let these: [i64; STEP] = units[step * STEP..][..STEP].try_into().unwrap_or_default();
        let room = &mut units[kept..kept + STEP];
        let (mut living, mut more) = (0, 0);
        each_part::<S>(
            #[inline(always)]
            |part| {
                let these = S::i64s::from_slice(simd, &these[part * lanes..][..lanes]);
                let lives = these.simd_gt(wreck);
                ready(these).compress(lives).store_slice(&mut room[more..][..lanes]);
                living |= lives.to_bitmask() << (part * lanes);
                more += (lives.to_bitmask() & ((1 << lanes) - 1)).count_ones() as usize;
            },
        );
        tell(step, kept, living);
        kept += more;
    }
    units[kept..][..STEP].fill(0);
    kept
}

/// What [`clear`] has told of each step, from which a rank before it gives the rank after.
pub(crate) struct Marks(Vec<u32>);

impl Marks {
    pub(crate) fn new(most_units: usize) -> Self {
        Self(vec![0; most_units / STEP + 1])
    }

    /// As [`clear`]. Gives a function from a rank, up to the size, to the number of units before it that were kept.
    #[inline(always)]
    pub(crate) fn clear<S: Simd>(
        &mut self,
        simd: S,
        units: (&mut [i64], usize),
        wreck: i64,
        ready: impl Fn(S::i64s) -> S::i64s,
    ) -> impl Fn(usize) -> u32 {
        let marks = &mut self.0[..=units.1 / STEP];
        clear(simd, units, wreck, ready, |step, kept, lives| {
            marks[step] = (kept << STEP) as u32 | lives as u32
        });
        #[inline(always)]
        move |rank| {
            let mark = marks[rank / STEP];
            (mark >> STEP) + (mark & ((1 << (rank % STEP)) - 1)).count_ones()
        }
    }
}
