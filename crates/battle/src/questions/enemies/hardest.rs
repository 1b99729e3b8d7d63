//! The one enemy that a plan must hold against, or that a replay shows.

use diagnostic::Result;
use input::numbers::trimmed;

use super::{
    belief::Belief,
    possible::{Possible, Shares},
};
use crate::{
    engine::{Job, Ruleset, Side, Tally, tally},
    scenario::{Range, Scenario},
};

/// So many enemies are compared, each in the trials that take these nanoseconds.
const COMPARED: usize = 120;
const TIME_EACH: f64 = 3e5;
const RUNS: [u64; 2] = [8, 400];

/// More of a figure is taken to be worse unless less of it is worse by this much, which luck seldom makes it.
const CLEARLY: f64 = 0.03;

/// How much the share destroyed, less the share lost, counts beside the chance. It still moves where that is 0 or 1.
const EDGE_WEIGHT: f64 = 0.5;

/// A figure at the top of its range counts as this much harder, so that luck does not decide between equals.
const TIE_BREAK: f64 = 0.002;

/// How well a side does in some trials of a battle.
fn strength(battle: &dyn Ruleset, tally: &Tally, side: Side) -> f64 {
    let left = tally.mean_survivors();
    let share_left = |side: Side| {
        let all: f64 = battle.listings()[side].iter().map(|group| group.count as f64).sum();
        left[side].iter().sum::<f64>() / all.max(1.0)
    };
    let planet_left = battle.planet().map_or(0.0, |planet| {
        let all: u64 = planet.state.figures()[..3].iter().sum();
        tally.extras.iter().take(3).map(|left| left.summary().mean).sum::<f64>() / all.max(1) as f64
    });
    let edge = share_left(Side::Attacker) - share_left(Side::Defender) - planet_left;
    tally.success(side).p + EDGE_WEIGHT * if side == Side::Attacker { edge } else { -edge }
}

impl Possible {
    fn strength(&self, shares: &[f64], side: Side, job: Job) -> Result<f64> {
        let battle = self.battle(shares)?;
        let runs = ((TIME_EACH / battle.choose(job.engine)?.time) as u64).clamp(RUNS[0], RUNS[1]);
        Ok(strength(&*battle, &tally(&*battle, job.with_runs(runs))?, side))
    }

    /// From the hardest for a side to the easiest.
    fn ranked(&self, enemies: Vec<Shares>, side: Side, job: Job) -> Result<Vec<Shares>> {
        let tried = |shares: Shares| {
            Ok((self.strength(&shares, side, job)? - TIE_BREAK * shares.iter().sum::<f64>(), shares))
        };
        let mut all = enemies.into_iter().map(tried).collect::<Result<Vec<_>>>()?;
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(all.into_iter().map(|(_, shares)| shares).collect())
    }

    fn sample(&self, count: usize, job: Job) -> Vec<Shares> {
        let count = if self.ranges.is_empty() { 1 } else { count as u64 };
        (0..count).map(|trial| self.shares(job.seed, trial)).collect()
    }

    /// Those that no other exceeds in every figure, the largest first, and a few more in case less of a figure is harder.
    fn strongest(&self, kept: &[Shares], job: Job) -> Vec<Shares> {
        let mut by_size = Vec::from_iter(kept);
        by_size.sort_by(|a, b| b.iter().sum::<f64>().total_cmp(&a.iter().sum()));
        let mut front: Vec<Shares> = Vec::new();
        for enemy in by_size {
            let exceeds = |other: &Shares| {
                (self.ranges.iter().zip(other).zip(enemy)).all(|((range, &a), &b)| range.at(a) >= range.at(b))
            };
            if front.len() < COMPARED && !front.iter().any(exceeds) {
                front.push(enemy.clone());
            }
        }
        [front, self.sample(COMPARED / 8, job)].concat()
    }

    /// The worst corner of the ranges for a side or, after earlier battles, the hardest of the enemies that are left.
    pub(crate) fn hardest(&self, side: Side, job: Job) -> Result<Shares> {
        if let Some(kept) = &self.kept {
            return Ok(self.ranked(self.strongest(kept, job), side, job)?.swap_remove(0));
        }
        // Each figure is tried beside the middle of the others, where the battle is least likely to be one-sided.
        let worse_end = |at: usize| {
            let [low, high] = [0.0, 1.0].map(|end| {
                let mut shares = self.middle();
                shares[at] = end;
                self.strength(&shares, side, job)
            });
            let is_own = self.ranges[at].side == Some(side);
            let usual_gain = if is_own { -CLEARLY } else { CLEARLY };
            Ok(f64::from(low? + usual_gain >= high?))
        };
        (0..self.ranges.len()).map(worse_end).collect()
    }

    /// An enemy's figures in a sentence, such as "defender.Sentinel.count = 12".
    pub(crate) fn in_words(&self, shares: &[f64]) -> String {
        let figure =
            |(range, &share): (&Range, &f64)| format!("{} = {}", range.figure, trimmed(range.at(share), 2));
        Vec::from_iter(self.ranges.iter().zip(shares).map(figure)).join(", ")
    }
}

impl Belief {
    /// The sentences that go with an answer which holds against the hardest enemy.
    pub(crate) fn assumptions(&self, hardest: impl Iterator<Item = String>) -> Vec<String> {
        let which = if self.findings.is_empty() {
            "the worst corner of the ranges"
        } else {
            "the hardest enemy that is left"
        };
        let told = hardest
            .filter(|figures| !figures.is_empty())
            .map(|figures| format!("These figures are against {which}: {figures}."));
        self.findings.iter().cloned().chain(told).collect()
    }
}

impl Scenario {
    /// The same against the hardest enemy for a side that each guess allows, and what to say of that.
    pub(crate) fn at_its_hardest(&self, side: Side, job: Job) -> Result<(Self, Vec<String>)> {
        let Some(setup) = self.half_known() else { return Ok((self.clone(), Vec::new())) };
        let belief = Belief::new(setup, Some(side), job)?;
        let mut battles = Vec::new();
        let mut in_words = Vec::new();
        for main in belief.guesses.iter().map(|guess| &guess.main) {
            let shares = main.hardest(side, job)?;
            battles.push((main.today.guess().map(String::from), main.battle(&shares)?));
            in_words.push(main.in_words(&shares));
        }
        let mut hardest = self.with_battles(battles);
        if belief.guesses[0].main.is_narrowed() {
            let others = belief.guesses.iter().flat_map(|guess| &guess.others);
            let reading =
                |other: &Possible| Ok((other.switch.clone(), other.battle(&other.hardest(side, job)?)?));
            hardest.readings_left = Some(others.map(reading).collect::<Result<_>>()?);
        }
        Ok((hardest, belief.assumptions(in_words.into_iter())))
    }

    /// The same against one of the enemies that a guess allows: that of a trial, or the one at a `rank` from 0, the hardest, to 1.
    ///
    /// With it comes that enemy in words, which are empty if there is no range.
    pub fn against_one_enemy(
        self,
        guess: Option<&str>,
        trial: u64,
        rank: Option<f64>,
        job: Job,
    ) -> Result<(Self, String)> {
        let Some(setup) = self.half_known() else { return Ok((self, String::new())) };
        self.against(guess)?;
        let belief = Belief::new(setup, None, job)?;
        let main = &belief.guess(guess)?.main;
        let shares = match rank {
            None => main.shares(job.seed, trial),
            Some(rank) => {
                let mut ranked = main.ranked(main.sample(COMPARED, job), Side::Attacker, job)?;
                ranked.swap_remove((rank * (ranked.len() - 1) as f64) as usize)
            }
        };
        let battle = (main.today.guess().map(String::from), main.battle(&shares)?);
        Ok((self.with_battles(vec![battle]), main.in_words(&shares)))
    }
}
