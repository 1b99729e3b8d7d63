//! Dice rolled by the hundred, for the fast engines.

use fearless_simd::{dispatch, prelude::*, u64x4, u64x8};
use rand::Rng;

use crate::{Roll, Vectors, stream::seeder};

/// Generators run side by side. Fixed, so that a seed gives the same words on any instruction set.
const LANES: usize = 8;

/// Random words from eight xoshiro256++ generators, made a bufferful at a time.
#[repr(C, align(64))]
pub struct Dice {
    words: [u64; Self::BATCH],
    used: usize,
    state: [[u64; LANES]; 4],
    vectors: Vectors,
}

impl Dice {
    /// The most words that can be taken at once.
    pub const BATCH: usize = 512;

    /// The dice that a seed gives its block of trials number `index`.
    pub fn new(seed: u64, index: u64, vectors: Vectors) -> Self {
        let mut seeder = seeder(seed, index);
        let state = [(); 4].map(|()| [(); LANES].map(|()| seeder.next_u64()));
        Self { words: [0; Self::BATCH], used: Self::BATCH, state, vectors }
    }

    /// The instruction set that these dice were made with.
    pub fn vectors(&self) -> Vectors {
        self.vectors
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.used = 0;
        dispatch!(self.vectors.level(), simd => generate(simd, &mut self.state, &mut self.words));
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.words(1)[0]
    }

    /// `count` words, at most [`BATCH`](Self::BATCH).
    #[inline(always)]
    pub fn words(&mut self, count: usize) -> &[u64] {
        if self.used + count > Self::BATCH {
            self.refill();
        }
        self.used += count;
        &self.words[self.used - count..self.used]
    }

    /// `count` half words, at most twice [`BATCH`](Self::BATCH).
    #[inline(always)]
    pub fn halves(&mut self, count: usize) -> &[u32] {
        &bytemuck::cast_slice(self.words(count.div_ceil(2)))[..count]
    }

    /// The half words that are in hand, which are at least `least`. They come again until they are [spent](Self::spend).
    #[inline(always)]
    pub fn in_hand(&mut self, least: usize) -> &[u32] {
        if self.used + least.div_ceil(2) > Self::BATCH {
            self.refill();
        }
        bytemuck::cast_slice(&self.words[self.used..])
    }

    /// Uses up so many of the half words in hand.
    #[inline(always)]
    pub fn spend(&mut self, halves: usize) {
        self.used += halves.div_ceil(2);
    }

    /// A number from 0 up to but not including 1.
    #[inline(always)]
    pub fn uniform(&mut self) -> f64 {
        (self.word() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }
}

#[inline(always)]
fn generate<S: Simd>(simd: S, state: &mut [[u64; LANES]; 4], words: &mut [u64]) {
    // Narrow vectors have too few registers for all the generators at once.
    if S::u64s::LEN < 4 {
        generate_some::<S, u64x4<S>>(simd, 0, state, words);
        generate_some::<S, u64x4<S>>(simd, 4, state, words);
    } else {
        generate_some::<S, u64x8<S>>(simd, 0, state, words);
    }
}

/// Runs as many of the generators, from `first` on, as a `V` holds.
#[inline(always)]
fn generate_some<S: Simd, V: SimdInt<S, Element = u64>>(
    simd: S,
    first: usize,
    state: &mut [[u64; LANES]; 4],
    words: &mut [u64],
) {
    let lanes = first..first + V::LEN;
    let (mut a, mut b) =
        (V::from_slice(simd, &state[0][lanes.clone()]), V::from_slice(simd, &state[1][lanes.clone()]));
    let (mut c, mut d) =
        (V::from_slice(simd, &state[2][lanes.clone()]), V::from_slice(simd, &state[3][lanes.clone()]));
    for words in words.as_chunks_mut::<LANES>().0 {
        let sum = a + d;
        ((sum << 23 | sum >> 41) + a).store_slice(&mut words[lanes.clone()]);
        let shifted = b << 17;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = d << 45 | d >> 19;
    }
    for (part, new) in state.iter_mut().zip([a, b, c, d]) {
        new.store_slice(&mut part[lanes.clone()]);
    }
}

impl Roll for Dice {
    #[inline(always)]
    fn below(&mut self, sides: usize) -> usize {
        cut_word(self.word(), sides as u64).0 as usize
    }

    #[inline(always)]
    fn chance(&mut self, chance: f64) -> bool {
        self.uniform() < chance
    }
}

/// Cuts a roll of a die with `sides` sides from 32 random bits, and returns it with the bits left over.
///
/// The sides are uneven by `sides / 2³²`, so this is for a few thousand at most.
#[inline(always)]
pub fn cut(bits: u32, sides: u32) -> (u32, u32) {
    let product = u64::from(bits) * u64::from(sides);
    ((product >> 32) as u32, product as u32)
}

/// As [`cut`], in each lane of a vector. The bits left over are `bits * sides`.
#[inline(always)]
pub fn cut_lanes<S: Simd>(bits: S::u32s, sides: S::u32s) -> S::u32s {
    let (low, high) = bits.widening_mul(sides);
    low.bitcast::<S::u32s>().unzip_high(high.bitcast::<S::u32s>())
}

/// As [`cut`], from 64 bits.
#[inline(always)]
pub fn cut_word(bits: u64, sides: u64) -> (u64, u64) {
    let product = u128::from(bits) * u128::from(sides);
    ((product >> 64) as u64, product as u64)
}

/// A chance, to the nearest 2⁻³¹, in the form that tests random bits with one comparison.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threshold(i32);

impl Threshold {
    /// The threshold for a chance from 0 to 1.
    pub const fn new(chance: f64) -> Self {
        Self(((chance * (1u64 << 31) as f64 + 0.5) as i64 - 1) as i32)
    }

    /// True with that chance, given random bits.
    #[inline(always)]
    pub fn passes(self, bits: u32) -> bool {
        (bits >> 1) as i32 <= self.0
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn each_lane_is_the_published_generator_on_any_instruction_set() {
        for vectors in [Vectors::best(), Vectors::baseline()] {
            let mut dice = Dice::new(7, 3, vectors);
            let mut lanes: [_; LANES] = std::array::from_fn(|lane| {
                let seed = dice.state.map(|part| part[lane].to_le_bytes());
                Xoshiro256PlusPlus::from_seed(seed.as_flattened().try_into().unwrap())
            });
            for i in 0..3 * Dice::BATCH {
                assert_eq!(dice.word(), lanes[i % LANES].next_u64());
            }
        }
    }

    #[test]
    fn neighbouring_seeds_and_blocks_share_no_stream() {
        let firsts = (0..1600).map(|i| Dice::new(i / 40, i % 40, Vectors::best()).word());
        assert_eq!(firsts.collect::<std::collections::HashSet<_>>().len(), 1600);
    }

    #[test]
    fn thresholds_of_never_and_always_have_no_exception() {
        assert!(!Threshold::new(0.0).passes(0));
        assert!(Threshold::new(1.0).passes(u32::MAX));
        assert!(Threshold::new(0.5).passes(u32::MAX / 2) && !Threshold::new(0.5).passes(u32::MAX / 2 + 1));
    }
}
