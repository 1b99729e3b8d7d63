//! One group's fire in sixteen lanes: aimed in vector code, and then landed in loops with no branch on the dice.
//!
//! A target's rank among the living tells its group. So rapid fire is settled before any shot lands, and a shot that
//! destroys even a fresh unit is set apart, to land as a bare store.

use std::hint::select_unpredictable;

use dice::{Dice, cut_lanes};
use fearless_simd::{i32x16, prelude::*};

use super::{
    gun::{Gun, LOW, PERCENT},
    rules::SOUND_ABOVE,
};
use crate::engine::{LANES, Lanewise, WRECK, each_of_eight, percentiles};

/// The shots that wait to land. A power of two, so that an index into them needs no check.
const WAITING: usize = 1024;

/// What is left of a target's 32 bits can roll for rapid fire while the targets times the rapid fire are at most this.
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
    /// The units that one trial begins with.
    pub(super) opening: usize,
}

impl Ranks {
    /// The rank after so many of its groups.
    #[inline(always)]
    pub(super) fn after(&self, groups: usize) -> &Lanewise {
        groups.checked_sub(1).map_or(&[0; LANES], |last| &self.ends[last])
    }
}

/// As many of the lanes as a vector holds.
#[inline(always)]
fn load<S: Simd>(simd: S, part: usize, lanes: &Lanewise) -> S::i32s {
    S::i32s::from_slice(simd, &lanes[part * S::i32s::LEN..][..S::i32s::LEN])
}

/// Those of a group that have yet to end their chains.
pub(super) trait Shooters {
    /// Given the lanes of a vector whose shots would end a chain, says which of its lanes fire.
    fn fire<S: Simd>(&mut self, simd: S, part: usize, would_end: S::mask32s) -> S::mask32s;

    fn are_left<S: Simd>(&self, simd: S) -> bool;
}

/// Each lane is a trial.
impl Shooters for Lanewise {
    #[inline(always)]
    fn fire<S: Simd>(&mut self, simd: S, part: usize, would_end: S::mask32s) -> S::mask32s {
        let left = load(simd, part, self);
        would_end.select(left - 1, left).store_slice(&mut self[part * S::i32s::LEN..][..S::i32s::LEN]);
        left.simd_gt(0)
    }

    #[inline(always)]
    fn are_left<S: Simd>(&self, simd: S) -> bool {
        i32x16::from_slice(simd, self).simd_gt(0).any_true()
    }
}

/// The lanes are the next shots of one trial.
impl Shooters for u32 {
    #[inline(always)]
    fn fire<S: Simd>(&mut self, simd: S, _: usize, would_end: S::mask32s) -> S::mask32s {
        let mut ends = would_end.to_bitmask();
        if ends.count_ones() < *self {
            *self -= ends.count_ones();
            return S::mask32s::splat(simd, true);
        }
        let mut fired = 0;
        for _ in 0..std::mem::take(self) {
            (fired, ends) = (ends ^ (ends - 1), ends & (ends - 1));
        }
        S::mask32s::from_bitmask(simd, fired)
    }

    #[inline(always)]
    fn are_left<S: Simd>(&self, _: S) -> bool {
        *self > 0
    }
}

/// Where shots are to land.
#[repr(align(64))]
struct Places([u32; WAITING + LANES]);

impl Places {
    /// Adds the `chosen` after the first `count`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, count: &mut usize, places: S::i32s, chosen: S::mask32s) {
        places.compress(chosen).cast_unsigned().store_slice(&mut self.0[*count % WAITING..][..S::i32s::LEN]);
        *count += chosen.to_bitmask().count_ones() as usize;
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
    /// The gun's, with the rank after each group in place of its number.
    rapid_fire: Vec<[Lanewise; 2]>,
}

impl Salvo {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            hits: Places([0; _]),
            deathblows: Places([0; _]),
            rolls: [0; _],
            rapid_fire: Vec::new(),
        })
    }

    /// Fires until the `shooters` have ended their chains.
    #[inline(always)]
    pub(super) fn fire<S: Simd>(
        &mut self,
        simd: S,
        gun: &Gun,
        mut shooters: impl Shooters,
        enemy: &mut Ranks,
        dice: &mut Dice,
    ) {
        let (firsts, sizes) = (enemy.firsts, *enemy.after(enemy.ends.len()));
        let frail = *enemy.after(gun.outright);
        self.rapid_fire.clear();
        self.rapid_fire
            .extend(gun.rapid_fire.iter().map(|&(group, under)| [enemy.ends[group], [under; LANES]]));
        // Most guns have just one, which is better off in registers.
        let [last_end, last_chance] = self.rapid_fire.pop().unwrap_or_default();
        let shares_bits =
            enemy.opening as u64 * u64::from(gun.most_rapid_fire) <= SHARES_BITS || gun.rapid_fire.is_empty();
        let (spent_a_step, scale) = if shares_bits { (LANES, sizes) } else { (2 * LANES, [1; LANES]) };

        let (mut hits, mut deathblows) = (0, 0);
        loop {
            let bits = dice.in_hand(2 * LANES);
            let mut spent = 0;
            for bits in bits[..bits.len().min(WAITING / 2)].chunks_exact(spent_a_step) {
                let (picks, spares) = (&bits[..LANES], &bits[spent_a_step - LANES..]);
                for part in 0..LANES / S::i32s::LEN {
                    let lanes = part * S::i32s::LEN..(part + 1) * S::i32s::LEN;
                    let pick = S::u32s::from_slice(simd, &picks[lanes.clone()]);
                    let rank = cut_lanes::<S>(pick, load(simd, part, &sizes).cast_unsigned()).cast_signed();

                    let mut under = S::i32s::splat(simd, 0);
                    for [end, chance] in &self.rapid_fire {
                        under = rank.simd_lt(load(simd, part, end)).select(load(simd, part, chance), under);
                    }
                    under = rank
                        .simd_lt(load(simd, part, &last_end))
                        .select(load(simd, part, &last_chance), under);
                    let roll =
                        S::u32s::from_slice(simd, &spares[lanes]) * load(simd, part, &scale).cast_unsigned();
                    let fires = shooters.fire(simd, part, (roll >> 1).cast_signed().simd_ge(under));

                    let (place, frail) = (rank + load(simd, part, &firsts), load(simd, part, &frail));
                    self.hits.add::<S>(&mut hits, place, fires & rank.simd_ge(frail));
                    self.deathblows.add::<S>(&mut deathblows, place, fires & rank.simd_lt(frail));
                }
                spent += spent_a_step;
                if !shooters.are_left(simd) {
                    break;
                }
            }
            dice.spend(spent);
            let is_over = !shooters.are_left(simd);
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

    #[inline(always)]
    fn roll<S: Simd>(&mut self, simd: S, hits: usize, dice: &mut Dice) {
        let lanes = S::u32s::LEN;
        let bits = dice.halves(hits.next_multiple_of(LANES)).chunks_exact(lanes);
        for (bits, rolls) in bits.zip(self.rolls.chunks_exact_mut(lanes)) {
            let percent = percentiles::<S>(S::u32s::from_slice(simd, bits)).min(SOUND_ABOVE as u32);
            let (low, high) = S::u32s::splat(simd, LOW as u32 + 1).interleave(percent << (PERCENT - 32));
            let (first, second) = rolls.split_at_mut(lanes / 2);
            low.bitcast::<S::i64s>().store_slice(first);
            high.bitcast::<S::i64s>().store_slice(second);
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
