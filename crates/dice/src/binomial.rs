//! Exact binomial and multinomial draws, for up to 2⁵³ tries.
//!
//! The engines draw once from each of millions of distributions, so set-up counts as much as the draw.
//! `benches/binomial.rs` compares this with `rand_distr`.

use libm::{exp, log, log1p};

use crate::{Dice, Threshold};

impl Dice {
    /// How many of `tries` succeed, each with probability `chance`.
    #[inline]
    pub fn binomial(&mut self, tries: u64, chance: f64) -> u64 {
        if tries == 0 || chance <= 0.0 {
            0
        } else if chance >= 1.0 {
            tries
        } else if chance > 0.5 {
            tries - self.rarer_outcomes(tries, 1.0 - chance)
        } else {
            self.rarer_outcomes(tries, chance)
        }
    }

    fn rarer_outcomes(&mut self, tries: u64, chance: f64) -> u64 {
        const FEW: usize = 16;
        if tries > FEW as u64 {
            return self.among_many(tries as i64 as f64, chance);
        }
        // Always the same number of rolls, so that there is no branch.
        let (threshold, rolls) = (Threshold::new(chance), self.halves(FEW));
        (0..FEW)
            .map(|index| u32::from(threshold.passes(rolls[index]) & ((index as i32) < tries as i32)))
            .sum::<u32>()
            .into()
    }

    #[inline]
    fn among_many(&mut self, n: f64, p: f64) -> u64 {
        if n * p < 14.0 { self.by_inversion(n, p) } else { self.by_rejection(n, p) }
    }

    /// Walks up the distribution from zero.
    fn by_inversion(&mut self, n: f64, p: f64) -> u64 {
        let mut roll = self.uniform();
        // The chance of none is at least 1 - np, which often settles it without a logarithm.
        if roll < 1.0 - n * p {
            return 0;
        }
        let odds = p / (1.0 - p);
        let (mut k, mut mass) = (0.0, exp(n * log1p(-p)));
        while roll >= mass && k < n && mass > 1e-19 {
            roll -= mass;
            mass *= odds * (n - k) / (k + 1.0);
            k += 1.0;
        }
        k as i64 as u64
    }

    /// Transformed rejection with squeezes (Hörmann, "The generation of binomial random variates", 1993).
    fn by_rejection(&mut self, n: f64, p: f64) -> u64 {
        let variance = n * p * (1.0 - p);
        let spread = variance.sqrt();
        let b = 1.15 + 2.53 * spread;
        let a = -0.0873 + 0.0248 * b + 0.01 * p;
        loop {
            let (u, v) = (self.uniform() - 0.5, self.uniform());
            let edge = 0.5 - u.abs();
            let point = (2.0 * a / edge + b) * u + n * p + 0.5;
            if edge >= 0.07 && v * b <= 0.92 * b - 4.2 {
                return point as i64 as u64;
            }
            if !(0.0..n + 1.0).contains(&point) {
                continue;
            }
            let (k, mode) = (point as i64 as f64, ((n + 1.0) * p) as i64 as f64);
            let height = log(v * (2.83 + 5.1 / b) * spread / (a / (edge * edge) + b));

            let gap = (k - mode).abs();
            let guess = -gap * gap / (2.0 * variance);
            let doubt = gap / variance * (((gap / 3.0 + 0.625) * gap + 1.0 / 6.0) / variance + 0.5);
            let is_settled = gap < variance / 2.0 - 1.0 && (height - guess).abs() > doubt;
            if height <= if is_settled { guess } else { log_mass_ratio(n, p, k, mode) } {
                return k as i64 as u64;
            }
        }
    }

    /// Deals `count` things at random in proportion to `weights`, and tells `give` each share above zero.
    pub fn deal(&mut self, count: u64, weights: &[f64], mut give: impl FnMut(&mut Self, usize, u64)) {
        let Some(last) = weights.iter().rposition(|&weight| weight > 0.0) else { return };
        let (mut left, mut weight_left) = (count, weights.iter().sum::<f64>());
        for (index, &weight) in weights[..=last].iter().enumerate() {
            if left == 0 {
                break;
            }
            let share = if index == last { left } else { self.binomial(left, weight / weight_left) };
            (left, weight_left) = (left - share, weight_left - weight);
            if share > 0 {
                give(self, index, share);
            }
        }
    }

    /// How many tries fail before `successes` have succeeded, each with probability `chance`.
    pub fn failures_before(&mut self, successes: u64, chance: f64) -> u64 {
        if successes == 0 || chance >= 1.0 {
            return 0;
        }
        // The negative binomial is a Poisson count whose mean is a gamma variate, and a Poisson
        // count is a binomial one with so many tries that no double can tell them apart.
        const COUNTLESS: f64 = 1e32;
        let mean = self.gamma(successes as f64) * (1.0 - chance) / chance;
        self.among_many(COUNTLESS, mean / COUNTLESS)
    }

    /// Marsaglia and Tsang's method, for a shape of at least 1.
    fn gamma(&mut self, shape: f64) -> f64 {
        let d = shape - 1.0 / 3.0;
        loop {
            let (x, u) = (self.normal(), self.uniform());
            let step = x / (9.0 * d).sqrt();
            let growth = step * (3.0 + step * (3.0 + step));
            let squeeze = 1.0 - 0.0331 * (x * x) * (x * x);
            if step > -1.0 && (u < squeeze || log(u) < x * x / 2.0 + d * (log1p(growth) - growth)) {
                return d + d * growth;
            }
        }
    }

    fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * log(square) / square).sqrt();
            }
        }
    }
}

/// `ln(P(k) / P(mode))`, arranged so that no two terms of the size of `n` have to cancel.
fn log_mass_ratio(n: f64, p: f64, k: f64, mode: f64) -> f64 {
    let gap = k - mode;
    gap * log((n - mode + 1.0) * p / ((mode + 1.0) * (1.0 - p)))
        - (k + 0.5) * log1p(gap / (mode + 1.0))
        - (n - k + 0.5) * log1p(-gap / (n - mode + 1.0))
        + (stirling_error(mode) + stirling_error(n - mode) - stirling_error(k) - stirling_error(n - k))
}

/// What Stirling's formula leaves out of `ln k!`.
fn stirling_error(k: f64) -> f64 {
    let x = k + 1.0;
    if k < 10.0 {
        return libm::lgamma(x) - (k + 0.5) * log(x) + x - log(std::f64::consts::TAU) / 2.0;
    }
    let inverse = 1.0 / x;
    (1.0 / 12.0 - (1.0 / 360.0 - inverse * inverse / 1260.0) * inverse * inverse) * inverse
}

#[cfg(test)]
mod tests {
    use crate::{Dice, Sample, Vectors};

    const DRAWS: usize = 400_000;

    /// Pearson's test against masses worked out from the ratio of each to the one before.
    fn assert_follows(name: &str, first: f64, ratio: impl Fn(f64) -> f64, draw: impl Fn(&mut Dice) -> u64) {
        let mut dice = Dice::new(1, 0, Vectors::best());
        let mut seen = vec![0.0; 4000];
        (0..DRAWS).for_each(|_| seen[draw(&mut dice) as usize] += 1.0);
        let (mut mass, mut observed, mut expected, mut statistic, mut cells) =
            (first, 0.0, 0.0, 0.0, 0.0_f64);
        for (k, seen) in seen.iter().enumerate() {
            (observed, expected) = (observed + seen, expected + mass * DRAWS as f64);
            mass *= ratio(k as f64);
            if expected >= 20.0 {
                statistic += (observed - expected) * (observed - expected) / expected;
                (observed, expected, cells) = (0.0, 0.0, cells + 1.0);
            }
        }
        assert!(statistic < cells + 5.0 * (2.0 * cells).sqrt(), "{name}: {statistic} over {cells} cells");
        assert!(observed < 50.0, "{name}: {observed} draws in the far tail");
    }

    #[test]
    fn every_method_follows_the_binomial_law() {
        let trillion = 1_000_000_000_000;
        for (tries, p) in [
            (5, 0.3),
            (16, 0.9),
            (17, 0.5),
            (28, 0.5),
            (100, 0.004),
            (100, 0.139),
            (100, 0.141),
            (100, 0.83),
            (1000, 0.4),
            (trillion, 3e-12),
            (trillion, 2e-10),
        ] {
            let n = tries as f64;
            let ratio = |k| (n - k) / (k + 1.0) * p / (1.0 - p);
            let none = libm::exp(n * libm::log1p(-p));
            assert_follows(&format!("{tries} tries at {p}"), none, ratio, |dice| dice.binomial(tries, p));
        }
    }

    #[test]
    fn failures_follow_the_negative_binomial_law() {
        for (successes, p) in [(1, 0.5), (2, 0.02), (7, 0.9), (300, 0.4)] {
            let r = successes as f64;
            let ratio = |k| (k + r) / (k + 1.0) * (1.0 - p);
            let draw = |dice: &mut Dice| dice.failures_before(successes, p);
            assert_follows(&format!("{successes} successes at {p}"), libm::pow(p, r), ratio, draw);
        }
    }

    fn assert_moments(mean: f64, variance: f64, draw: impl Fn(&mut Dice) -> u64) {
        let mut dice = Dice::new(2, 0, Vectors::best());
        let mut sample = Sample::default();
        sample.extend(&(0..DRAWS).map(|_| draw(&mut dice) as f64).collect::<Vec<_>>());
        let (found, sd, error) = (sample.summary(), variance.sqrt(), 1.0 / (DRAWS as f64).sqrt());
        assert!((found.mean - mean).abs() < 4.5 * sd * error, "{found:?} for a mean of {mean}");
        assert!((found.sd / sd - 1.0).abs() < 4.5 * error / 2f64.sqrt(), "{found:?} for a spread of {sd}");
    }

    #[test]
    fn huge_counts_keep_their_mean_and_spread() {
        for n in [3e9, 1e12, 1e15] {
            assert_moments(n * 0.3, n * 0.3 * 0.7, |dice| dice.binomial(n as u64, 0.3));
        }
        assert_moments(1e12 * 999.0, 1e12 * 999.0 * 1000.0, |dice| dice.failures_before(1e12 as u64, 0.001));
    }

    #[test]
    fn a_deal_gives_out_everything_in_proportion() {
        assert_moments(1000.0 * 0.3, 1000.0 * 0.3 * 0.7, |dice| {
            let mut shares = [0; 5];
            dice.deal(1000, &[1.0, 0.0, 3.0, 6.0, 0.0], |_, index, share| shares[index] = share);
            assert_eq!((shares[1], shares[4], shares.iter().sum::<u64>()), (0, 0, 1000));
            shares[2]
        });
    }
}
