//! One chance, tried over and over: 64 flips from about a dozen words, or a rare one from the gaps between its times.

use crate::Dice;

/// A biased coin. It keeps flips in hand, so it must not outlive the trials of one block.
pub struct Coin {
    chance: f64,
    flips: u64,
    left: u32,
    /// For a rare chance: the flips that are known to fail before the next comes up.
    gap: Option<u64>,
}

const RARE: f64 = 0.01;

impl Coin {
    /// One that comes up with this chance.
    pub fn new(chance: f64) -> Self {
        Self { chance, flips: 0, left: 0, gap: None }
    }

    /// Compares 64 random numbers with the chance, a bit of each at a time, until each has differed from it.
    fn refill(&mut self, dice: &mut Dice) {
        const WORDS: usize = 12;
        let (mut digits, mut undecided) = ((self.chance * (1_u128 << 64) as f64) as u64, u64::MAX);
        (self.flips, self.left) = (0, 64);
        while undecided != 0 {
            for &word in dice.words(WORDS) {
                let digit = (digits as i64 >> 63) as u64;
                self.flips |= undecided & digit & !word;
                (undecided, digits) = (undecided & !(word ^ digit), digits << 1);
            }
        }
    }

    /// How many of `tries` come up.
    #[inline(always)]
    pub fn count(&mut self, tries: u64, dice: &mut Dice) -> u64 {
        if let Some(gap) = self.gap.as_mut().filter(|gap| **gap >= tries) {
            *gap -= tries;
            0
        } else if tries < 64 && self.chance >= RARE {
            self.flip(tries, dice)
        } else {
            self.count_slowly(tries, dice)
        }
    }

    fn count_slowly(&mut self, tries: u64, dice: &mut Dice) -> u64 {
        if self.chance >= RARE {
            return match tries {
                ..=126 => self.flip(tries / 2, dice) + self.flip(tries - tries / 2, dice),
                _ => dice.binomial(tries, self.chance),
            };
        }
        let count = match self.gap {
            Some(gap) => 1 + dice.binomial(tries - gap - 1, self.chance),
            None => dice.binomial(tries, self.chance),
        };
        let gap = libm::log(1.0 - dice.uniform()) / libm::log1p(-self.chance);
        self.gap = Some(if self.chance > 0.0 { gap as u64 } else { u64::MAX });
        count
    }

    /// The same for fewer than 64.
    #[inline(always)]
    fn flip(&mut self, tries: u64, dice: &mut Dice) -> u64 {
        if tries as u32 > self.left {
            self.refill(dice);
        }
        let count = (self.flips & ((1 << tries) - 1)).count_ones();
        (self.flips, self.left) = (self.flips >> tries, self.left - tries as u32);
        count.into()
    }
}

#[test]
fn counts_have_the_binomials_mean_and_variance() {
    let mut dice = Dice::new(1, 0, crate::Vectors::best());
    for (chance, tries) in [
        (0.0, 9),
        (0.05, 1),
        (0.05, 14),
        (0.7, 63),
        (0.7, 64),
        (0.4, 125),
        (0.4, 127),
        (1.0, 9),
        (0.009, 20),
        (2e-9, 1 << 30),
    ] {
        let (mut coin, mut sample) = (Coin::new(chance), crate::Sample::default());
        sample.extend(&Vec::from_iter((0..200_000).map(|_| coin.count(tries, &mut dice) as f64)));
        let (found, mean) = (sample.summary(), tries as f64 * chance);
        let sd = (mean * (1.0 - chance)).sqrt();
        assert!(
            (found.mean - mean).abs() <= 0.01 * sd && (found.sd - sd).abs() <= 0.02 * sd,
            "{chance} {tries} {found:?}"
        );
    }
}
