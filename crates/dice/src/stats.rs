//! What many trials say: a rate with its interval, or a figure's mean, spread and percentiles.

use serde::{Deserialize, Serialize};

/// How often something happened, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Rate {
    /// The share of the trials, from 0 to 1.
    pub p: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Rate {
    /// Wilson's interval, which unlike `p ± 2σ` stays honest at 0% and 100%.
    pub fn new(times: u64, trials: u64) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        let n = trials as f64;
        let p = times as f64 / n;
        let centre = (p + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        let low = if times == 0 { 0.0 } else { centre - reach };
        Self { p, low, high: if times == trials { 1.0 } else { centre + reach } }
    }

    /// The distance from `p` to the further end of the interval.
    pub fn margin(self) -> f64 {
        (self.p - self.low).max(self.high - self.p)
    }
}

/// How a figure varies from trial to trial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    /// The average.
    pub mean: f64,
    /// The standard deviation of one trial.
    pub sd: f64,
    /// The least seen.
    pub min: f64,
    /// One trial in twenty is this low or lower.
    pub p5: f64,
    /// Half of the trials are this low or lower.
    pub median: f64,
    /// Only one trial in twenty is higher.
    pub p95: f64,
    /// The most seen.
    pub max: f64,
}

/// A figure's values over any number of trials, in bounded memory.
///
/// A percentile is always a value that occurred. It is exact for whole numbers that span less than
/// 2,048, and otherwise within a thousandth of the span.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    count: u64,
    /// Sums are of the distance from the first value, so that a small spread survives a huge mean.
    first: f64,
    sum: f64,
    squares: f64,
    min: f64,
    max: f64,
    origin: f64,
    buckets_per_unit: f64,
    buckets: Vec<Bucket>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bucket {
    count: u64,
    least: f64,
}

impl Sample {
    const BUCKETS: f64 = 2048.0;

    /// Adds the values of further trials.
    pub fn extend(&mut self, values: &[f64]) {
        if let (0, Some(&first)) = (self.count, values.first()) {
            *self = Self { first, min: first, max: first, buckets_per_unit: 1.0, ..Self::default() };
            self.stretch(first, first);
        }
        let (mut least, mut most) = ([self.min; 4], [self.max; 4]);
        let (mut sums, mut squares) = ([0.0; 4], [0.0; 4]);
        let (fours, rest) = values.as_chunks::<4>();
        let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(self.first));
        for four in [fours, &[last]] {
            for four in four {
                for (at, &value) in four.iter().enumerate() {
                    least[at] = if value < least[at] { value } else { least[at] };
                    most[at] = if value > most[at] { value } else { most[at] };
                    sums[at] += value - self.first;
                    squares[at] += (value - self.first) * (value - self.first);
                }
            }
        }
        self.sum += sums.iter().sum::<f64>();
        self.squares += squares.iter().sum::<f64>();
        self.count += values.len() as u64;
        let (least, most) =
            (least.into_iter().fold(self.min, f64::min), most.into_iter().fold(self.max, f64::max));
        if least < self.min || most > self.max {
            self.stretch(least, most);
        }
        match &mut self.buckets[..] {
            [only] if least == most => *only = Bucket { count: self.count, least },
            _ => values.iter().for_each(|&value| self.file(Bucket { count: 1, least: value })),
        }
    }

    #[inline]
    fn file(&mut self, new: Bucket) {
        let index = ((new.least - self.origin) * self.buckets_per_unit) as u32;
        let bucket = &mut self.buckets[index as usize];
        bucket.count += new.count;
        bucket.least = if new.least < bucket.least { new.least } else { bucket.least };
    }

    #[cold]
    fn stretch(&mut self, min: f64, max: f64) {
        (self.min, self.max) = (min, max);
        while (self.max - self.min) * self.buckets_per_unit >= Self::BUCKETS {
            self.buckets_per_unit /= 2.0;
        }
        self.origin = (self.min * self.buckets_per_unit).floor() / self.buckets_per_unit;
        let needed = ((self.max - self.origin) * self.buckets_per_unit) as usize + 1;
        let empty = vec![Bucket { count: 0, least: f64::INFINITY }; needed];
        for bucket in std::mem::replace(&mut self.buckets, empty) {
            if bucket.count > 0 {
                self.file(bucket);
            }
        }
    }

    /// The least value that `percent` of the trials do not exceed.
    fn percentile(&self, percent: u64) -> f64 {
        let mut seen = 0;
        let reaches = |bucket: &&Bucket| {
            seen += bucket.count;
            seen * 100 >= self.count * percent
        };
        self.buckets.iter().find(reaches).map_or(self.max, |bucket| bucket.least)
    }

    /// The share of the trials below a value, with half of those that equal it.
    pub fn rank(&self, value: f64) -> f64 {
        let weight = |bucket: &Bucket| {
            bucket.count as f64 * (f64::from(bucket.least < value) + f64::from(bucket.least <= value))
        };
        self.buckets.iter().map(weight).sum::<f64>() / (2 * self.count) as f64
    }

    /// At most so many bars, each as where it starts and ends, and its share of the trials.
    pub fn histogram(&self, most: usize) -> Vec<[f64; 3]> {
        let values: Vec<_> = self.buckets.iter().filter(|bucket| bucket.count > 0).collect();
        // Losses come in steps of a unit's cost, and a bar that is no multiple of the step would make a comb.
        let step =
            values.windows(2).map(|pair| pair[1].least - pair[0].least).reduce(f64::min).unwrap_or(1.0);
        let width = step * ((self.max - self.min + step) / step / most as f64).ceil();
        let mut bars = Vec::new();
        for bucket in values {
            let index = ((bucket.least - self.min) / width + 1e-9) as usize;
            let start = |index: usize| self.min - step / 2.0 + index as f64 * width;
            bars.extend((bars.len()..=index).map(|index| [start(index), start(index + 1), 0.0]));
            bars[index][2] += bucket.count as f64 / self.count as f64;
        }
        bars
    }

    /// Sums up the trials so far, of which there must be one at least.
    pub fn summary(&self) -> Summary {
        let n = self.count as f64;
        let variance = (self.squares - self.sum * self.sum / n) / (n - 1.0).max(1.0);
        Summary {
            mean: (self.first * n + self.sum) / n,
            sd: variance.max(0.0).sqrt(),
            min: self.min,
            p5: self.percentile(5),
            median: self.percentile(50),
            p95: self.percentile(95),
            max: self.max,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(values: impl Iterator<Item = f64>) -> Summary {
        let mut sample = Sample::default();
        values.collect::<Vec<_>>().chunks(7).for_each(|chunk| sample.extend(chunk));
        sample.summary()
    }

    #[test]
    fn an_interval_ends_where_the_rate_seen_is_z_errors_away() {
        for (times, trials) in [(81, 263), (0, 20), (1, 29), (50, 50)] {
            let rate = Rate::new(times, trials);
            for end in [rate.low, rate.high].into_iter().filter(|&end| end != rate.p) {
                let errors = (rate.p - end).abs() / (end * (1.0 - end) / trials as f64).sqrt();
                assert!((errors - 1.96).abs() < 1e-3, "{rate:?}");
            }
            assert!(rate.low < rate.high);
        }
    }

    #[test]
    fn a_small_spread_survives_a_huge_mean() {
        let found = summary((1..=100).rev().map(|i| 1e12 + f64::from(i)));
        assert_eq!((found.mean - 1e12, found.p5 - 1e12, found.p95 - 1e12), (50.5, 5.0, 95.0));
        assert!((found.sd * found.sd - 100.0 * 101.0 / 12.0).abs() < 1e-9);
    }

    #[test]
    fn percentiles_of_a_wide_span_are_within_a_thousandth_of_it() {
        let found = summary((0..100_000).map(|i| f64::from(i * 7919 % 100_000 - 20_000)));
        assert!((found.p5 + 15_000.0).abs() <= 100.0 && (found.p95 - 75_000.0).abs() <= 100.0, "{found:?}");
    }
}
