//! The fleets that are worth a try: where to start, and what lies near a leader.

use std::iter::successors;

use dice::{Roll, Stream};

use super::{
    answer::Goal,
    problem::{Counts, Problem},
};

/// A move shifts from this share of a fleet's cost to all of it, evenly on a log scale.
const SMALLEST_STEP: f64 = 0.003;

/// How often a move keeps the mix and changes only the size.
const RESIZE_CHANCE: f64 = 0.15;

/// A move gives what it has freed to one of these numbers of groups.
const GROUPS_TO_GROW: [usize; 8] = [0, 1, 1, 1, 2, 2, 3, 4];

/// What a first fleet spends on each other group, for each unit of cost on its favourite.
const MINOR_SHARE: f64 = 0.02;

/// From 0 to 1.
fn fraction(dice: &mut Stream) -> f64 {
    dice.below(1 << 20) as f64 / f64::from(1 << 20)
}

impl Problem<'_> {
    fn each(&self, count: impl Fn(usize) -> f64) -> Counts {
        self.limits.iter().enumerate().map(|(group, &limit)| (count(group) as u64).min(limit)).collect()
    }

    /// The whole budget spent on one group, or evenly on all.
    pub(super) fn bought(&self, budget: f64, only: Option<usize>) -> Counts {
        let sum = |group| {
            only.map_or(budget / self.prices.len() as f64, |only| if only == group { budget } else { 0.0 })
        };
        self.each(|group| sum(group) / self.prices[group])
    }

    /// Ever larger fleets, up to all that there is, that lean on one group or on none.
    pub(super) fn ladder(&self, favourite: Option<usize>) -> impl Iterator<Item = Counts> {
        let cheapest =
            self.prices.iter().copied().filter(|&price| price > 0.0).reduce(f64::min).unwrap_or(1.0);
        let weight =
            move |group| if favourite.is_none_or(|favourite| favourite == group) { 1.0 } else { MINOR_SHARE };
        let rung = move |sum: f64| (sum, self.each(|group| sum * weight(group) / self.prices[group]));
        successors(Some(rung(cheapest)), move |(sum, last)| (*last != self.limits).then(|| rung(2.0 * sum)))
            .map(|(_, counts)| counts)
    }

    /// A fleet, then the same with more and more added, and at last all that there is.
    pub(super) fn reinforced(&self, counts: &Counts) -> Vec<Counts> {
        // From a fifth of a percent to about 70%.
        let growths = successors(Some(0.002), |growth| Some(growth * 1.7)).take(12);
        let grown = [0.0]
            .into_iter()
            .chain(growths)
            .map(|growth| self.each(|group| (counts[group] as f64 * (1.0 + growth)).ceil()));
        let mut fleets: Vec<_> = grown.chain([self.limits.clone()]).collect();
        fleets.dedup();
        fleets
    }

    /// A fleet that differs from the leader by anything from a unit to the whole.
    pub(super) fn neighbour(&self, leader: &Counts, is_enough: bool, dice: &mut Stream) -> Counts {
        let cost = self.cost(leader);
        let step = libm::pow(SMALLEST_STEP, fraction(dice));
        let must_be_cheaper = is_enough && self.request.goal == Goal::Cost;
        if self.request.budget.is_none() && dice.chance(RESIZE_CHANCE) {
            let factor = if must_be_cheaper || dice.chance(0.5) { 1.0 - step / 2.0 } else { 1.0 + step };
            return self.each(|group| (leader[group] as f64 * factor).round());
        }
        let mut counts = leader.clone();
        let groups = leader.len();
        let present: Vec<_> = (0..groups).filter(|&group| leader[group] > 0).collect();
        let takes =
            if must_be_cheaper || self.request.budget.is_some() { 1 + dice.below(2) } else { dice.below(3) };
        for _ in 0..takes.min(present.len()) {
            let group = present[dice.below(present.len())];
            let taken = (step * cost / self.prices[group]) as u64 + 1 + u64::from(dice.chance(0.2));
            counts[group] = counts[group].saturating_sub(taken);
        }
        let freed = cost - self.cost(&counts);
        let ceiling = match self.request.budget {
            Some(budget) => budget,
            None if must_be_cheaper => {
                cost * (1.0 - 1e-9)
                    - freed * 0.3 * fraction(dice) * fraction(dice) * f64::from(dice.chance(0.5))
            }
            None => cost + step * cost + self.prices[dice.below(groups)],
        };
        let gifts = GROUPS_TO_GROW[dice.below(GROUPS_TO_GROW.len())];
        for left in (0..gifts).rev() {
            let group = dice.below(groups);
            let share = if left == 0 || dice.chance(0.5) { 1.0 } else { fraction(dice) };
            let more = (share * (ceiling - self.cost(&counts)) / self.prices[group]) as u64;
            counts[group] = counts[group].saturating_add(more).min(self.limits[group]);
        }
        counts
    }
}
