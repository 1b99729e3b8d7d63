//! The exact distribution of an industry's future, month by month: a small Markov chain.

use super::industry::{Life, Service, original, smooth};

/// The chance of each rate from 0 to 255. A rate of 0 is a closed industry.
pub type Chances = [f64; 256];

/// One month of one output: from each rate, the chances of a run of rates that starts at some least one.
struct Month(Vec<(usize, Vec<f64>)>);

impl Month {
    fn smooth(life: Life, service: Service, most: i64, closes: bool) -> Self {
        let [up, down] = smooth::chances(life, service);
        let row = |rate: i64| {
            let least = (rate - smooth::step(rate, *smooth::SIZES.end())).clamp(1, most) - 1;
            let mut row = Vec::new();
            let mut add = |to: i64, chance: f64| {
                let to = to.clamp(1, most);
                let index = (if closes && to == 1 { 0 } else { to } - least) as usize;
                row.resize(row.len().max(index + 1), 0.0);
                row[index] += chance;
            };
            add(rate, 1.0 - up - down);
            let each = 1.0 / smooth::SIZES.count() as f64;
            for step in smooth::SIZES.map(|size| smooth::step(rate, size)) {
                add(rate + step, up * each);
                add(rate - step, down * each);
            }
            (least as usize, row)
        };
        Self([(0, vec![1.0])].into_iter().chain((1..256).map(row)).collect())
    }

    fn after(&self, before: &Chances) -> Chances {
        let mut after = [0.0; 256];
        for (&chance, (least, row)) in before.iter().zip(&self.0).filter(|(chance, _)| **chance > 1e-18) {
            after[*least..].iter_mut().zip(row).for_each(|(after, share)| *after += chance * share);
        }
        after
    }

    fn run(&self, rate: i64, months: usize) -> Vec<Chances> {
        let now = std::array::from_fn(|other| f64::from(other as i64 == rate));
        std::iter::successors(Some(now), |before| Some(self.after(before))).take(months + 1).collect()
    }
}

/// An output's rate in the smooth economy, now and after each month.
///
/// `other` is the rate of the industry's other output, if it has one, and the most that can reach.
pub fn smooth(
    life: Life,
    service: Service,
    rate: i64,
    other: Option<[i64; 2]>,
    months: usize,
) -> Vec<Chances> {
    let closes = matches!(life, Life::Grows | Life::Dwindles) && other.is_none();
    let month = Month::smooth(life, service, 255, closes);
    let mut future = month.run(rate, months);
    let Some([other_rate, most]) = other else { return future };

    // The two move independently, and it closes when both are first at 1. So find when that first
    // is, and take away what would have followed from there.
    let other_month = Month::smooth(life, service, most, false);
    let (other, from_one, other_from_one) =
        (other_month.run(other_rate, months), month.run(1, months), other_month.run(1, months));
    let back_at_one: Vec<f64> =
        from_one.iter().zip(&other_from_one).map(|(own, other)| own[1] * other[1]).collect();
    let mut closing = vec![0.0; months + 1];
    for now in 1..=months {
        let earlier: f64 = (1..now).map(|then| closing[then] * back_at_one[now - then]).sum();
        closing[now] = (future[now][1] * other[now][1] - earlier).max(0.0);
    }
    let mut unreal = [0.0; 256];
    for now in 1..=months {
        unreal = month.after(&unreal);
        unreal[1] += closing[now];
        future[now].iter_mut().zip(&unreal).for_each(|(chance, unreal)| *chance -= unreal);
        future[now][0] = unreal.iter().sum();
    }
    future
}

/// An output's rate in the original economy, now and after each month. `level` is an index of the levels.
pub fn original(
    life: Life,
    service: Service,
    base: i64,
    level: usize,
    [tiles, industries]: [i64; 2],
    months: usize,
) -> Vec<Chances> {
    let [up, down] = original::chances(life, service).map(|chance| chance * original::picked(industries));
    // Closed, then each level.
    let mut levels: [f64; 7] = std::array::from_fn(|index| f64::from(index == level + 1));
    let mut drawn = 0;
    let month = |month: usize| {
        while drawn < (month as f64 * original::draws_a_month(tiles)) as u64 {
            let before = levels;
            for from in 1..7 {
                levels[from] -= before[from] * (up + down);
                levels[(from + 1).min(6)] += before[from] * up;
                levels[from - 1] += before[from] * down;
            }
            drawn += 1;
        }
        let mut chances = [0.0; 256];
        let rates = [0].into_iter().chain(original::LEVELS.map(|level| original::rate(base, level)));
        rates.zip(levels).for_each(|(rate, chance)| chances[rate as usize] += chance);
        chances
    };
    (0..=months).map(month).collect()
}
