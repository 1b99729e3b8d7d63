//! The generator that decides when and where planes come: glibc's `random()`.

/// An additive generator with lags of 31 and 3.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Random {
    recent: [u32; 32],
    next: usize,
}

impl Random {
    pub(crate) fn new(seed: i32) -> Self {
        let mut first = [i64::from(if seed == 0 { 1 } else { seed }); 31];
        for i in 1..31 {
            first[i] = (16807 * first[i - 1]).rem_euclid(i32::MAX.into());
        }
        let mut random = Self { recent: [0; 32], next: 34 % 32 };
        for i in 0..34 {
            random.recent[i % 32] = first[i % 31] as u32;
        }
        for _ in 34..344 {
            random.draw();
        }
        random
    }

    pub(crate) fn draw(&mut self) -> u32 {
        let back = |lag: usize| self.recent[(self.next + 32 - lag) % 32];
        let sum = back(31).wrapping_add(back(3));
        self.recent[self.next % 32] = sum;
        self.next = (self.next + 1) % 32;
        sum >> 1
    }

    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.draw() % bound
    }
}

/// Reads a number as the original reads its seed: as far as the digits go, and the low 32 bits of that.
pub fn read_seed(text: &str) -> i32 {
    let text = text.trim_start_matches([' ', '\t', '\n', '\x0b', '\x0c', '\r']);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text).chars().map_while(|digit| digit.to_digit(10));
    digits.fold(0i64, |value, digit| value.saturating_mul(10).saturating_add(sign * i64::from(digit))) as i32
}

/// Seeds that count up from `first` and all give different games. So 1 is left out after 0, which glibc takes as 1.
pub fn seeds_from(first: i32) -> impl Iterator<Item = i32> {
    let later = (1..=u32::MAX).map(move |step| first.wrapping_add_unsigned(step));
    std::iter::once(first).chain(later.filter(|&seed| seed != 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draws_are_glibcs() {
        for (seed, draws) in [
            (0, [1804289383, 846930886, 1681692777]),
            (1, [1804289383, 846930886, 1681692777]),
            (42, [71876166, 708592740, 1483128881]),
            (-7, [1013596334, 188151887, 775240502]),
        ] {
            let mut random = Random::new(seed);
            assert_eq!([(); 3].map(|()| random.draw()), draws);
        }
    }

    #[test]
    fn seeds_that_count_up_never_give_a_game_twice() {
        let four = |first| Vec::from_iter(seeds_from(first).take(4));
        assert_eq!([four(-1), four(0), four(1)], [[-1, 0, 2, 3], [0, 2, 3, 4], [1, 2, 3, 4]]);
    }

    #[test]
    fn a_seed_is_read_as_atoi_reads_it() {
        let typed = [" -7", "+12abc", "x", "4294967301", "99999999999999999999", "-99999999999999999999"];
        assert_eq!(typed.map(read_seed), [-7, 12, 0, 5, -1, 0]);
    }
}
