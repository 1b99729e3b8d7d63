//! The search: many random fleets are sized, the best of each kind climb on few trials, and then fewer on more.

use std::{convert::Infallible, ops::ControlFlow};

use diagnostic::{Code, Diagnostic, Result};
use dice::{Roll, Stream, crew, trials::Halt};

use super::{
    fleet::{Fleet, Squadron},
    judge::{FALLS_SHORT, Judge, Terms},
    moves::{MOST_SHIPS, between},
    problem::{Case, Problem},
};

/// The estimated nanoseconds of a whole search, and the share of them for the random fleets.
const WORK: f64 = 2.6e9;
const START_SHARE: f64 = 0.2;
const START_BLOCKS: u64 = 12;
const START_TRIALS: u64 = 64;

/// A fleet that costs this much more than the best so far is not sized further.
const PROMISING: f64 = 1.35;

/// A fleet of another kind is followed while it costs up to about this share more, or wins this much less.
const NEAR: f64 = 0.25;

pub(super) struct Stage {
    /// How many climbs there are, and how many kinds of fleet they start from.
    climbs: usize,
    kinds: usize,
    trials: f64,
    strictness: f64,
    share: f64,
}

pub(super) const STAGES: [Stage; 3] = [
    Stage { climbs: 12, kinds: 8, trials: 256.0, strictness: 0.0, share: 0.33 },
    Stage { climbs: 8, kinds: 4, trials: 1500.0, strictness: 0.0, share: 0.27 },
    Stage { climbs: 6, kinds: 3, trials: 10_000.0, strictness: 1.0, share: 0.2 },
];

/// A climb should have the time for so many whole runs of trials. A slow battle gets fewer trials.
const RUNS_A_CLIMB: f64 = 12.0;

/// A fleet and its score.
pub(super) type Leader = (Fleet, f64);

pub(super) struct Search<'a> {
    pub(super) problem: &'a Problem<'a>,
    /// Its share of the usual work.
    pub(super) effort: f64,
    pub(super) threads: usize,
    pub(super) fleets_tried: u64,
}

impl Problem<'_> {
    /// Within the budget, if there is one.
    fn affordable(&self, fleet: Fleet) -> Fleet {
        match &self.request.budget {
            Some(budget) => self.yard.within(fleet, budget),
            None => fleet,
        }
    }

    /// What a fleet of this mix may cost in all.
    fn allowance(&self, fleet: &[Squadron]) -> Option<f64> {
        let budget = self.request.budget.as_ref()?;
        Some(self.yard.total(fleet) / self.yard.cost(fleet).share_of(budget))
    }

    /// The fewest ships of a mix that are enough, if they cost less than `most`. Without a `most`, any that falls short is kept.
    fn sized(&self, judge: &mut Judge, mix: &[Squadron], most: Option<f64>) -> Option<Leader> {
        let mut at = |sum: f64, bar: f64| {
            let fleet = self.affordable(self.yard.recounted(mix, sum));
            judge.challenge(&fleet, bar).map(|score| (fleet, score))
        };
        if let Some(sum) = self.allowance(mix) {
            return at(sum, f64::MAX);
        }
        let mut short = 0.0;
        let mut enough = most.unwrap_or_else(|| self.yard.total(mix));
        let mut best = at(enough, if most.is_some() { FALLS_SHORT } else { f64::MAX })?;
        while best.1 >= FALLS_SHORT {
            let larger = at(2.0 * enough, best.1 + 0.02).filter(|_| best.0[0].count < MOST_SHIPS);
            let Some(larger) = larger.filter(|(fleet, score)| *score < best.1 || fleet[0].count < 1 << 10)
            else {
                return Some(best);
            };
            short = enough;
            enough *= 2.0;
            best = larger;
        }
        while enough - short > 0.03 * enough {
            let middle = f64::midpoint(short.max(enough / 2.0), enough);
            match at(middle, best.1) {
                Some(smaller) => (enough, best) = (middle, smaller),
                None if self.yard.recounted(mix, middle) == best.0 && middle > self.yard.total(&best.0) => {
                    enough = middle
                }
                None => short = middle,
            }
        }
        Some(best)
    }

    /// The fleet as this judge scores it or, if it then falls short, the least more that does not.
    pub(super) fn reinforced(&self, judge: &mut Judge, fleet: &[Squadron], dice: &mut Stream) -> Leader {
        const TRIES: i32 = 30;
        let own = (fleet.to_vec(), judge.challenge(fleet, f64::MAX).unwrap_or(f64::MAX));
        if own.1 < FALLS_SHORT || self.request.budget.is_some() {
            return own;
        }
        let mut larger = (0..TRIES).map(|step| {
            let sum = self.yard.total(fleet) * (1.0 + 0.002 * libm::pow(1.3, step.into()));
            if step % 3 == 2 {
                self.yard.recounted(fleet, sum)
            } else {
                self.yard.spend(fleet.to_vec(), sum, dice)
            }
        });
        larger
            .find_map(|fleet| judge.challenge(&fleet, FALLS_SHORT).map(|score| (fleet, score)))
            .unwrap_or(own)
    }

    /// Takes each change that is better, as long as it stays unlike the fleets to `avoid`.
    fn climb(
        &self,
        judge: &mut Judge,
        start: &[Squadron],
        avoid: &[Leader],
        work: f64,
        dice: &mut Stream,
    ) -> Leader {
        let (mut fleet, mut score) = self.reinforced(judge, start, dice);
        let end = judge.work + work;
        while judge.work < end && !self.job.is_cancelled() {
            let mut next = self.yard.changed(&fleet, dice);
            while dice.chance(0.3) && !next.is_empty() {
                next = self.yard.changed(&next, dice);
            }
            if !next.is_empty() {
                let step = if dice.chance(0.2) { 0.0 } else { between(0.0005, 0.05, dice) };
                let cheapest = self.yard.total(&fleet)
                    * if score < FALLS_SHORT { 1.0 - step } else { 1.0 + 10.0 * step };
                let sum = self.allowance(&next).unwrap_or(cheapest);
                let is_left_as_it_is = self.yard.total(&next) <= sum && dice.chance(0.4);
                next =
                    self.affordable(if is_left_as_it_is { next } else { self.yard.spend(next, sum, dice) });
            }
            if next.is_empty() || !avoid.iter().all(|(other, _)| self.yard.are_unlike(&next, other)) {
                next.clear();
            }
            if let Some(better) = judge.challenge(&next, score) {
                (fleet, score) = (next, better);
            }
        }
        (fleet, score)
    }

    /// The best of each kind that is near the best of all, the best first.
    pub(super) fn kinds(&self, mut all: Vec<Leader>, most: usize) -> Vec<Leader> {
        all.sort_by(|a, b| a.1.total_cmp(&b.1).then_with(|| a.0.cmp(&b.0)));
        let mut kinds: Vec<Leader> = Vec::new();
        for leader in all {
            let is_near = kinds
                .first()
                .is_none_or(|best| leader.1 < best.1 + NEAR * if most > STAGES[1].kinds { 2.0 } else { 1.0 });
            if kinds.len() < most
                && is_near
                && kinds.iter().all(|(other, _)| self.yard.are_unlike(&leader.0, other))
            {
                kinds.push(leader);
            }
        }
        kinds
    }
}

impl Search<'_> {
    fn on_all_cores(
        &mut self,
        count: u64,
        work: impl Fn(u64) -> (Vec<Leader>, u64) + Sync,
    ) -> Result<Vec<Leader>> {
        let mut all = Vec::new();
        let keep = |Ok((leaders, tried)): std::result::Result<(Vec<Leader>, u64), Infallible>| {
            all.extend(leaders);
            self.fleets_tried += tried;
            ControlFlow::Continue(())
        };
        crew::run(count, self.threads, self.problem.job.cancel, || |index, _: Halt| Ok(work(index)), keep);
        if self.problem.job.is_cancelled() {
            return Err(Diagnostic::new("the search was stopped before it had a design").code(Code::Stopped));
        }
        Ok(all)
    }

    /// Random fleets, each of the size that it needs.
    pub(super) fn starts(&mut self, cases: &[Case]) -> Result<Vec<Leader>> {
        let Self { problem, effort, .. } = *self;
        let seed = problem.job.seed;
        let all = self.on_all_cores(START_BLOCKS, |block| {
            let judge =
                &mut Judge::new(problem, Terms { cases, seed, trials: START_TRIALS, strictness: -0.5 });
            let dice = &mut Stream::new(seed, !block);
            let mut leaders: Vec<Leader> = Vec::new();
            while judge.work < effort * WORK * START_SHARE / START_BLOCKS as f64
                && !problem.job.is_cancelled()
            {
                let costs = leaders
                    .iter()
                    .filter(|(_, score)| *score < FALLS_SHORT)
                    .map(|(fleet, _)| problem.yard.total(fleet));
                let most = costs.reduce(f64::min).map(|least| PROMISING * least);
                leaders.extend(problem.sized(judge, &problem.yard.any_fleet(dice), most));
            }
            (problem.kinds(leaders, STAGES[0].kinds), judge.fleets_tried())
        })?;
        if all.is_empty() {
            let error =
                Diagnostic::new("every fleet that was tried meets a limit of the battle's").code(Code::Limit);
            return Err(error.hint(
                "check the shipyard's prices, or divide the enemy's counts and the budget by the same number",
            ));
        }
        Ok(problem.kinds(all, STAGES[0].kinds))
    }

    /// One stage. Most climbs start from the best fleet, and the rest each from one of another kind.
    pub(super) fn climb(
        &mut self,
        number: usize,
        cases: &[Case],
        leaders: Vec<Leader>,
    ) -> Result<Vec<Leader>> {
        let Self { problem, effort, .. } = *self;
        let Stage { climbs, kinds, trials, strictness, share } = STAGES[number];
        let leaders = problem.kinds(leaders, kinds);
        let work = effort * WORK * share / climbs as f64;
        let trials = problem.affordable_trials(cases, &leaders[0].0, work / RUNS_A_CLIMB, trials);
        let seed = Stream::new(problem.job.seed, number as u64).seed();
        self.on_all_cores(climbs as u64, |index| {
            let judge = &mut Judge::new(problem, Terms { cases, seed, trials, strictness });
            let index = index as usize;
            // In the first stage each may go where it will, since nobody knows yet which kind is best.
            let kind = if index < leaders.len() {
                index
            } else if number == 0 {
                index % leaders.len()
            } else {
                0
            };
            let avoid = if number == 0 { &[] } else { &leaders[..kind] };
            let leader =
                problem.climb(judge, &leaders[kind].0, avoid, work, &mut Stream::new(seed, !(index as u64)));
            (vec![leader], judge.fleets_tried())
        })
    }
}
