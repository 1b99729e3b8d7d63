//! The Poisson distribution, in the form that sorts a whole crowd by its counts.

/// For each count, the chance of going beyond it once it is reached.
///
/// Of `n` things that have all reached a count, a binomial number go on. So a few draws
/// give every thing in a crowd its own Poisson count.
#[derive(Clone, Debug, Default)]
pub struct Poisson {
    least: u64,
    onward: Vec<f64>,
}

impl Poisson {
    /// Counts less likely than this, next to the likeliest, would not turn up in a lifetime of draws.
    const NEGLIGIBLE: f64 = 1e-24;

    /// Makes this the distribution with the given mean.
    pub fn set_mean(&mut self, mean: f64) {
        let masses = &mut self.onward;
        masses.clear();
        let mode = mean as u64;
        let (mut count, mut mass) = (mode, 1.0);
        while count > 0 && mass > Self::NEGLIGIBLE {
            mass *= count as f64 / mean;
            masses.push(mass);
            count -= 1;
        }
        masses.reverse();
        self.least = count;

        (count, mass) = (mode, 1.0);
        while mass > Self::NEGLIGIBLE {
            masses.push(mass);
            count += 1;
            mass *= mean / count as f64;
        }

        let mut beyond = 0.0;
        for mass in masses.iter_mut().rev() {
            let reached = beyond + *mass;
            (*mass, beyond) = (beyond / reached, reached);
        }
    }

    /// Each count from the least, with the chance of going beyond it. The last chance is 0.
    pub fn steps(&self) -> impl Iterator<Item = (u64, f64)> {
        (self.least..).zip(self.onward.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_multiply_out_to_the_poisson_law() {
        for mean in [1e-9, 0.3, 1.0, 7.5, 4000.0] {
            let mut poisson = Poisson::default();
            poisson.set_mean(mean);
            let mut reached = 1.0;
            for (count, onward) in poisson.steps() {
                let k = count as f64;
                let law = libm::exp(k * libm::log(mean) - mean - libm::lgamma(k + 1.0));
                assert!((reached * (1.0 - onward) - law).abs() < 1e-12, "{count} at a mean of {mean}");
                reached *= onward;
            }
            assert_eq!(reached, 0.0);
        }
    }
}
