//! One group's fire in sixteen lanes: aimed in vector code, and then landed in loops with no branch on the dice.
//!
//! A target's rank among the living tells its group. So rapid fire is settled before any shot lands, and a shot that
//! destroys even a fresh unit is set apart, to land as a bare store.

use std::{hint::select_unpredictable, ops::Range};

use dice::{Dice, cut_lanes};
use fearless_simd::{i32x16, mask32x16, prelude::*, u32x16};

use super::{
    gun::{Gun, LOW, PERCENT},
    rules::SOUND_ABOVE,
};
use crate::engine::{LANES, Lanewise, WRECK, each_of_eight, each_part, percentiles};

/// The shots that wait to land. A power of two, so that an index into them needs no check.
const WAITING: usize = 1024;

/// What is left of a target's 32 bits can roll for a chance of one in so many, while the targets times that are at most this.
/// No chance is then out by more than 2⁻¹⁶ of itself.
const SHARES_BITS: u64 = 1 << 16;

/// One side's units in all the lanes.
pub(super) struct Ranks {
    /// Each trial's, the frailest group first. Wrecks follow them.
    pub(super) units: Vec<i64>,
    /// Where a lane's units start.
    pub(super) firsts: Lanewise,
    /// For each group, the rank after its last unit.
    pub(super) ends: Vec<Lanewise>,
}

impl Ranks {
    /// The rank after so many of its groups.
    #[inline(always)]
    pub(super) fn after(&self, groups: usize) -> &Lanewise {
        groups.checked_sub(1).map_or(&[0; LANES], |last| &self.ends[last])
    }
}

/// Those of a group that have yet to end their chains.
pub(super) trait Shooters<S: Simd> {
    /// Given the lanes whose shots would end a chain, says which lanes fire.
    fn fire(&mut self, simd: S, would_end: mask32x16<S>) -> mask32x16<S>;

    fn are_left(&self) -> bool;
}

/// Each lane is a trial.
impl<S: Simd> Shooters<S> for i32x16<S> {
    #[inline(always)]
    fn fire(&mut self, _: S, would_end: mask32x16<S>) -> mask32x16<S> {
        let fires = self.simd_gt(0);
        *self += would_end.to_vector();
        fires
    }

    #[inline(always)]
    fn are_left(&self) -> bool {
        self.simd_gt(0).any_true()
    }
}

/// The lanes are the next shots of one trial.
impl<S: Simd> Shooters<S> for u32 {
    #[inline(always)]
    fn fire(&mut self, simd: S, would_end: mask32x16<S>) -> mask32x16<S> {
        let mut ends = would_end.to_bitmask();
        if ends.count_ones() < *self {
            *self -= ends.count_ones();
            return mask32x16::splat(simd, true);
        }
        let mut fired = 0;
        for _ in 0..std::mem::take(self) {
            (fired, ends) = (ends ^ (ends - 1), ends & (ends - 1));
        }
        mask32x16::from_bitmask(simd, fired)
    }

    #[inline(always)]
    fn are_left(&self) -> bool {
        *self > 0
    }
}

/// One of the processor's own vectors that a wide one is made of.
#[inline(always)]
fn part_of<S: Simd>(simd: S, lanes: i32x16<S>, part: usize) -> S::i32s {
    S::i32s::from_slice(simd, &lanes.as_slice()[part * S::i32s::LEN..][..S::i32s::LEN])
}

/// A rank below each lane's size.
#[inline(always)]
fn ranks<S: Simd>(simd: S, bits: &[u32], sizes: Lanewise) -> i32x16<S> {
    let (lanes, mut ranks) = (S::u32s::LEN, [0; LANES]);
    each_part::<S>(
        #[inline(always)]
        |part| {
            let sizes = S::i32s::from_slice(simd, &sizes[part * lanes..][..lanes]).cast_unsigned();
            let rank = cut_lanes::<S>(S::u32s::from_slice(simd, &bits[part * lanes..][..lanes]), sizes);
            rank.cast_signed().store_slice(&mut ranks[part * lanes..][..lanes]);
        },
    );
    i32x16::load_array(simd, ranks)
}

#[inline(always)]
fn store_rolls<S: Simd>(simd: S, bits: S::u32s, rolls: &mut [i64]) {
    let percent = percentiles::<S>(bits).min(SOUND_ABOVE as u32);
    let (low, high) = S::u32s::splat(simd, LOW as u32 + 1).interleave(percent << (PERCENT - 32));
    let (first, second) = rolls.split_at_mut(S::i64s::LEN);
    low.bitcast::<S::i64s>().store_slice(first);
    high.bitcast::<S::i64s>().store_slice(second);
}

/// Where shots are to land.
#[repr(align(64))]
struct Places([u32; WAITING + LANES]);

impl Places {
    /// Adds the `chosen` after the first `count`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, count: &mut usize, places: i32x16<S>, chosen: mask32x16<S>) {
        each_part::<S>(
            #[inline(always)]
            |part| {
                let chosen = S::mask32s::from_vector(part_of(simd, chosen.to_vector(), part));
                let room = &mut self.0[*count % WAITING..][..S::i32s::LEN];
                part_of(simd, places, part).compress(chosen).cast_unsigned().store_slice(room);
                *count += chosen.to_bitmask().count_ones() as usize;
            },
        );
    }

    /// The first `count`, in eights. Those too many fall on the last of the units, which is no trial's.
    #[inline(always)]
    fn in_eights(&mut self, count: usize, units: &[i64]) -> &[[u32; 8]] {
        self.0[count..][..8].fill(units.len() as u32 - 1);
        self.0[..count.next_multiple_of(8)].as_chunks().0
    }
}

#[repr(C, align(64))]
pub(super) struct Salvo {
    hits: Places,
    deathblows: Places,
    /// For each hit, what a unit must be under to explode.
    rolls: [i64; WAITING],
}

impl Salvo {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { hits: Places([0; _]), deathblows: Places([0; _]), rolls: [0; _] })
    }

    /// Fires until the `shooters` have ended their chains.
    #[inline(always)]
    pub(super) fn fire<S: Simd>(
        &mut self,
        simd: S,
        gun: &Gun,
        mut shooters: impl Shooters<S>,
        enemy: &mut Ranks,
        dice: &mut Dice,
    ) {
        let (firsts, sizes) = (enemy.firsts, *enemy.after(enemy.ends.len()));
        let frail = *enemy.after(gun.outright);
        // Most guns have just one change of chance, which is better off in registers.
        let (&(last_group, last_chance), others) = gun.rapid_fire.split_last().unwrap_or((&(0, 0), &[]));
        let last_end = enemy.ends[last_group];
        let shares_bits = i32x16::from_slice(simd, &sizes).reduce_max() as u64
            * u64::from(gun.most_rapid_fire)
            <= SHARES_BITS
            || gun.rapid_fire.is_empty();
        let (spent_a_step, scale) = if shares_bits { (LANES, sizes) } else { (2 * LANES, [1; LANES]) };

        let (mut hits, mut deathblows) = (0, 0);
        loop {
            let bits = dice.in_hand(2 * LANES);
            let mut spent = 0;
            for bits in bits[..bits.len().min(WAITING / 2)].chunks_exact(spent_a_step) {
                let rank = ranks(simd, &bits[..LANES], sizes);
                let mut under = i32x16::splat(simd, 0);
                for &(group, chance) in others {
                    under = rank
                        .simd_lt(i32x16::from_slice(simd, &enemy.ends[group]))
                        .select(i32x16::splat(simd, chance), under);
                }
                under = rank
                    .simd_lt(i32x16::from_slice(simd, &last_end))
                    .select(i32x16::splat(simd, last_chance), under);
                let roll = u32x16::from_slice(simd, &bits[spent_a_step - LANES..])
                    * i32x16::from_slice(simd, &scale).cast_unsigned();
                let fires = shooters.fire(simd, !(roll >> 1).cast_signed().simd_lt(under));

                let (place, is_frail) = (
                    rank + i32x16::from_slice(simd, &firsts),
                    rank.simd_lt(i32x16::from_slice(simd, &frail)),
                );
                self.hits.add(simd, &mut hits, place, fires & !is_frail);
                if gun.outright > 0 {
                    self.deathblows.add(simd, &mut deathblows, place, fires & is_frail);
                }
                spent += spent_a_step;
                if !shooters.are_left() {
                    break;
                }
            }
            dice.spend(spent);
            let is_over = !shooters.are_left();
            if is_over || hits + deathblows >= WAITING / 2 - LANES {
                self.roll(simd, hits, dice);
                self.land(gun, hits, deathblows, &mut enemy.units);
                (hits, deathblows) = (0, 0);
            }
            if is_over {
                return;
            }
        }
    }

    /// Lands so many shots at random on some ranks of one trial. If those are frail, each is a deathblow.
    #[inline(always)]
    pub(super) fn spread<S: Simd>(
        &mut self,
        simd: S,
        gun: &Gun,
        mut shots: usize,
        (ranks, are_frail): (Range<u32>, bool),
        units: &mut [i64],
        dice: &mut Dice,
    ) {
        let lanes = S::u32s::LEN;
        let size = S::u32s::splat(simd, ranks.len() as u32);
        // No explosion is as rare as one in four.
        let shares_bits = !are_frail && 4 * ranks.len() as u64 <= SHARES_BITS;
        while shots > 0 {
            let bits = dice.in_hand(LANES).as_chunks::<LANES>().0;
            let these = shots.min(LANES * bits.len()).min(WAITING / 2);
            let places = if are_frail { &mut self.deathblows } else { &mut self.hits };
            let room =
                places.0.as_chunks_mut::<LANES>().0.iter_mut().zip(self.rolls.as_chunks_mut::<LANES>().0);
            for (bits, (places, rolls)) in bits[..these.div_ceil(LANES)].iter().zip(room) {
                each_part::<S>(
                    #[inline(always)]
                    |part| {
                        let bits = S::u32s::from_slice(simd, &bits[part * lanes..][..lanes]);
                        (cut_lanes::<S>(bits, size) + ranks.start)
                            .store_slice(&mut places[part * lanes..][..lanes]);
                        if shares_bits {
                            store_rolls(simd, bits * size, &mut rolls[part * lanes..][..lanes]);
                        }
                    },
                );
            }
            dice.spend(these.next_multiple_of(LANES));
            let hits = if are_frail { 0 } else { these };
            if !shares_bits {
                self.roll(simd, hits, dice);
            }
            self.land(gun, hits, these - hits, units);
            shots -= these;
        }
    }

    #[inline(always)]
    fn roll<S: Simd>(&mut self, simd: S, hits: usize, dice: &mut Dice) {
        let lanes = S::u32s::LEN;
        let rolls = self.rolls[..hits.next_multiple_of(2 * LANES)].as_chunks_mut::<{ 2 * LANES }>().0;
        for (bits, rolls) in dice.halves(rolls.len() * LANES).as_chunks::<LANES>().0.iter().zip(rolls) {
            each_part::<S>(
                #[inline(always)]
                |part| {
                    // What is left of 32 bits after one roll is enough for another.
                    let bits = S::u32s::from_slice(simd, &bits[part * lanes..][..lanes]);
                    store_rolls(simd, bits, &mut rolls[part * lanes..][..lanes]);
                    store_rolls(simd, bits * 100, &mut rolls[LANES + part * lanes..][..lanes]);
                },
            );
        }
    }

    #[inline(never)]
    fn land(&mut self, gun: &Gun, hits: usize, deathblows: usize, units: &mut [i64]) {
        for &places in self.deathblows.in_eights(deathblows, units) {
            each_of_eight(
                #[inline(always)]
                |shot| units[places[shot] as usize] = WRECK,
            );
        }
        let losses = &gun.losses[..1 << gun.low_bits];
        for (&places, rolls) in self.hits.in_eights(hits, units).iter().zip(self.rolls.as_chunks::<8>().0) {
            each_of_eight(
                #[inline(always)]
                |shot| {
                    let unit = &mut units[places[shot] as usize];
                    let low = *unit as usize & (losses.len() - 1);
                    let damaged = *unit - losses[low];
                    *unit = select_unpredictable(damaged < rolls[shot], low as i64, damaged);
                },
            );
        }
    }
}
