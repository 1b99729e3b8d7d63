//! The exact distribution of an industry's future, month by month: a small Markov chain.

use super::industry::{Life, Service, original, smooth};

/// The chance of each rate from 0 to 255. A rate of 0 is a closed industry.
pub type Chances = [f64; 256];

/// The rates whose chances are summed together, in registers.
const BLOCK: usize = 8;

/// One month of one output. For each block of rates: the least rate that leads into it, and the chances from there on.
struct Month(Vec<(usize, Vec<[f64; BLOCK]>)>);

impl Month {
    fn smooth(life: Life, service: Service, most: i64, closes: bool) -> Self {
        let [up, down] = smooth::chances(life, service);
        let mut blocks = vec![(0, Vec::new()); 256 / BLOCK];
        let mut add = |from: usize, to: usize, chance: f64| {
            let (least, rows) = &mut blocks[to / BLOCK];
            *least = if rows.is_empty() { from } else { *least };
            rows.resize(from - *least + 1, [0.0; BLOCK]);
            rows[from - *least][to % BLOCK] += chance;
        };
        add(0, 0, 1.0);
        let each = 1.0 / smooth::SIZES.count() as f64;
        for rate in 1..=most {
            let steps = smooth::SIZES.map(|size| smooth::step(rate, size));
            let changes = steps.flat_map(|step| [(step, up * each), (-step, down * each)]);
            for (change, chance) in changes.chain([(0, 1.0 - up - down)]) {
                let to = (rate + change).clamp(1, most);
                add(rate as usize, if closes && to == 1 { 0 } else { to as usize }, chance);
            }
        }
        Self(blocks)
    }

    fn after(&self, before: &Chances) -> Chances {
        let mut after = [0.0; 256];
        for (after, (least, rows)) in after.as_chunks_mut().0.iter_mut().zip(&self.0) {
            let mut sums = [0.0; BLOCK];
            for (chance, row) in before[*least..].iter().zip(rows) {
                sums.iter_mut().zip(row).for_each(|(sum, share)| *sum += chance * share);
            }
            // Subnormal numbers would be slow.
            *after = sums.map(|sum| if sum < 1e-100 { 0.0 } else { sum });
        }
        after
    }

    fn run(&self, rate: i64, months: usize) -> impl Iterator<Item = Chances> {
        let now = std::array::from_fn(|other| f64::from(other as i64 == rate));
        std::iter::successors(Some(now), |before| Some(self.after(before))).take(months + 1)
    }

    /// The mean of a figure a month later, by the rate now, if `later` gives it by the rate then.
    fn before(&self, later: &[f64; 256]) -> [f64; 256] {
        let mut now = [0.0; 256];
        for (later, (least, rows)) in later.as_chunks::<BLOCK>().0.iter().zip(&self.0) {
            for (mean, row) in now[*least..].iter_mut().zip(rows) {
                *mean += row.iter().zip(later).map(|(chance, figure)| chance * figure).sum::<f64>();
            }
        }
        now
    }

    /// The chance of a rate of 1, now and after each month.
    fn at_one(&self, rate: i64, months: usize) -> Vec<f64> {
        self.run(rate, months).map(|chances| chances[1]).collect()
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
    let mut future = Vec::with_capacity(months + 1);
    future.extend(month.run(rate, months));
    let Some([other_rate, most]) = other else { return future };

    // The two move independently, and it closes when both are first at 1. So find when that first
    // is, and take away what would have followed from there.
    let own = [future.iter().map(|chances| chances[1]).collect(), month.at_one(1, months)];
    let [other, other_from_one] = if [other_rate, most] == [rate, 255] {
        own.clone()
    } else {
        let other_month = Month::smooth(life, service, most, false);
        [other_rate, 1].map(|rate| other_month.at_one(rate, months))
    };
    let back_at_one: Vec<f64> = own[1].iter().zip(other_from_one).map(|(own, other)| own * other).collect();
    let mut closing = vec![0.0; months + 1];
    for now in 1..=months {
        let earlier: f64 = (1..now).map(|then| closing[then] * back_at_one[now - then]).sum();
        closing[now] = (own[0][now] * other[now] - earlier).max(0.0);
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

/// The mean rate after so many months of the smooth economy, for every rate now.
pub fn outlook(life: Life, service: Service, months: usize) -> [f64; 256] {
    let month = Month::smooth(life, service, 255, true);
    (0..months).fold(std::array::from_fn(|rate| rate as f64), |later, _| month.before(&later))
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
