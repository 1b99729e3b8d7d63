//! The odds over all the enemies that are possible, and what they hang on.

use std::ops::ControlFlow;

use diagnostic::Result;
use dice::{Rate, Sample, Vectors, crew, trials::Halt};
use schemars::JsonSchema;
use serde::Serialize;

use super::possible::{Possible, SET_UP};
use crate::engine::{
    Engine, Job, Log, Player, Progress, Side, Tally, Unfinished, Watcher, Winner, most_runs, runs_for, tally,
};
use crate::scenario::Range;

/// Nanoseconds of work in a block.
const BLOCK_TIME: f64 = 2e6;

/// After earlier battles, more trials than so many for each enemy that is kept would tell nothing new.
const RUNS_A_KEPT_ENEMY: u64 = 10;

/// The chance against the worst corner comes from so many trials at most.
const CORNER_RUNS: u64 = 10_000;

const LIKELY: f64 = 0.9;

/// A figure matters if it moves the chance by more than this, and by more than luck could.
const WORTH_TELLING: f64 = 0.02;

/// What is not known of the enemy.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Unknowns {
    /// The side that `worst` is the worst for: the one with no ranges of its own.
    pub side: Side,
    /// Each figure that is a range.
    pub figures: Vec<Unknown>,
    /// The attacker's chance against the enemy that has each figure's `worst`.
    pub worst_win: Rate,
    /// The figure that moves the chance most, if any moves it.
    pub matters_most: Option<String>,
    /// Whether earlier battles have narrowed the ranges.
    pub is_narrowed: bool,
}

/// One figure that is a range.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Unknown {
    /// As a sweep names it, such as `defender.Sentinel.shields`.
    pub figure: String,
    /// Its ends as they are stated.
    pub range: [f64; 2],
    /// The ends between which it lies nine times in ten, or as nearly that as whole numbers allow.
    pub likely: [f64; 2],
    /// It is as likely to be above this as below.
    pub median: f64,
    /// Its value in the worst corner or, after earlier battles, in the hardest enemy that is left.
    pub worst: f64,
    /// The attacker's chance if it is in the lowest third of its values.
    pub win_if_low: Rate,
    /// The same for the highest third.
    pub win_if_high: Rate,
}

/// Trials that each met an enemy of their own.
pub(crate) struct Spread {
    pub(crate) tally: Tally,
    /// For each range, its value in every trial, and in those that the attacker won.
    values: Vec<[Sample; 2]>,
}

/// Fights a job's trials. `inspect` is shown each one.
pub(crate) fn spread(
    possible: &Possible,
    job: Job,
    watcher: Watcher,
    mut inspect: impl FnMut(&Log) + Send,
) -> Result<Spread> {
    let enough = possible.kept.as_ref().filter(|_| job.runs.is_none() && !possible.ranges.is_empty());
    let most = most_runs(job)?.min(enough.map_or(u64::MAX, |kept| RUNS_A_KEPT_ENEMY * kept.len() as u64));
    let largest = possible.battle(&possible.largest())?;
    // For a single trial, a fast engine's tables can cost more than they save.
    let plain = largest.choose(Engine::Plain).ok().filter(|plain| plain.time < SET_UP / 2.0);
    let engine = if plain.is_some() { Engine::Plain } else { job.engine };
    let offer = largest.choose(engine)?;
    let lease = job.lease(offer.memory)?;
    let block_size = ((BLOCK_TIME / (SET_UP + offer.time)) as u64).max(1);
    let fight = |trial: u64, halt: Halt| -> Result<Log> {
        let battle = possible.battle(&possible.shares(job.seed, trial))?;
        let mut player = Player::new(&*battle, battle.choose(engine)?.regime, Vectors::best());
        Ok(player.play(job.seed, trial, trial..trial + 1, halt)?)
    };
    let play = |block: u64, halt: Halt| {
        (block * block_size..most.min((block + 1) * block_size))
            .map(|trial| fight(trial, halt))
            .collect::<Result<Vec<_>>>()
    };

    let mut spread = Spread { tally: Tally::default(), values: vec![<_>::default(); possible.ranges.len()] };
    let mut failure = None;
    // A limit of time starts here, so that narrowing the ranges does not use it up.
    let _ = watcher(Progress { done: 0, expected: most });
    crew::run(
        most.div_ceil(block_size),
        lease.threads,
        job.cancel,
        || play,
        |logs| {
            let Ok(logs) = logs.map_err(|error| failure = Some(error)) else { return ControlFlow::Break(()) };
            for log in &logs {
                let shares = possible.shares(job.seed, spread.tally.runs());
                let samples = if log.winners[0] == Winner::Attacker { 2 } else { 1 };
                for ((range, share), values) in possible.ranges.iter().zip(shares).zip(&mut spread.values) {
                    values[..samples].iter_mut().for_each(|sample| sample.extend(&[range.at(share)]));
                }
                inspect(log);
                spread.tally.add(log);
            }
            let done = spread.tally.runs();
            let expected = job.runs.unwrap_or_else(|| runs_for(job.precision, &spread.tally)).min(most);
            watcher(Progress { done, expected })?;
            if done < expected { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    match failure {
        None if spread.tally.runs() > 0 => Ok(spread),
        error => Err(error.unwrap_or_else(|| Unfinished::Halted.into())),
    }
}

/// The central interval of some sorted values whose share of them is nearest to `LIKELY`.
fn likely(values: &[f64]) -> [f64; 2] {
    let tail = ((1.0 - LIKELY) / 2.0 * values.len() as f64) as usize;
    let [low, high] = [values[tail], values[values.len() - 1 - tail]];
    let lows = [Some(low), values.iter().copied().find(|&value| value > low)];
    let highs = [Some(high), values.iter().copied().rfind(|&value| value < high)];
    let error = |[low, high]: [f64; 2]| {
        let within = values.iter().filter(|value| (low..=high).contains(value)).count();
        (within as f64 / values.len() as f64 - LIKELY).abs()
    };
    let all =
        lows.into_iter().flatten().flat_map(|low| highs.into_iter().flatten().map(move |high| [low, high]));
    all.min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or([low, high])
}

impl Spread {
    /// The attacker's chance in the trials in which a range is at most `low`, and in those in which it is at least `high`.
    fn chances_beyond(&self, range: usize, [low, high]: [f64; 2]) -> [Rate; 2] {
        let counts = [self.tally.runs(), self.tally.wins(Winner::Attacker)];
        // A rank counts half of the values that are equal, so the ends are moved a hair inwards.
        let hair = 1e-6 * (1.0 + high.abs());
        let below = |limit: f64| {
            [0, 1].map(|at| {
                if counts[at] == 0 {
                    0
                } else {
                    (self.values[range][at].rank(limit) * counts[at] as f64).round() as u64
                }
            })
        };
        let [lows, lows_won] = below(low + hair);
        let [others, others_won] = below(high - hair);
        [(lows_won, lows), (counts[1] - others_won, counts[0] - others)]
            .map(|(won, all)| Rate::new(won.min(all), all.max(1)))
    }

    /// The chance that an answer has for all the enemies that could be, of which those that are kept are only a sample.
    pub(crate) fn widened(rate: Rate, possible: &Possible) -> Rate {
        let Some(kept) = possible.kept.as_ref().filter(|_| !possible.ranges.is_empty()) else { return rate };
        let mut wide = Rate::new((rate.p * kept.len() as f64).round() as u64, kept.len() as u64);
        (wide.p, wide.low, wide.high) = (rate.p, wide.low.min(rate.low), wide.high.max(rate.high));
        wide
    }

    pub(crate) fn unknowns(&self, possible: &Possible, side: Side, job: Job) -> Result<Unknowns> {
        const EVEN_SAMPLE: usize = 600;
        let worst = possible.hardest(side, job)?;
        let runs = self.tally.runs().min(CORNER_RUNS);
        let worst_win = tally(&*possible.battle(&worst)?, job.with_runs(runs))?.rate(Winner::Attacker);
        let unknown = |(at, range): (usize, &Range)| {
            let mut values: Vec<f64> = match &possible.kept {
                Some(kept) => kept.iter().map(|shares| range.at(shares[at])).collect(),
                None => {
                    (0..EVEN_SAMPLE).map(|step| range.at((step as f64 + 0.5) / EVEN_SAMPLE as f64)).collect()
                }
            };
            values.sort_by(f64::total_cmp);
            let third = values.len() / 3;
            let [win_if_low, win_if_high] =
                self.chances_beyond(at, [values[third], values[values.len() - 1 - third]]);
            Unknown {
                figure: range.figure.clone(),
                range: range.ends,
                likely: likely(&values),
                median: values[values.len() / 2],
                worst: range.at(worst[at]),
                win_if_low,
                win_if_high,
            }
        };
        let figures = Vec::from_iter(possible.ranges.iter().enumerate().map(unknown));
        let swing = |it: &Unknown| (it.win_if_low.p - it.win_if_high.p).abs();
        let is_real = |it: &&Unknown| {
            swing(it) > WORTH_TELLING
                && (it.win_if_low.low > it.win_if_high.high || it.win_if_low.high < it.win_if_high.low)
        };
        let most = figures.iter().filter(is_real).max_by(|a, b| swing(a).total_cmp(&swing(b)));
        Ok(Unknowns {
            side,
            worst_win,
            matters_most: most.map(|it| it.figure.clone()),
            is_narrowed: possible.kept.is_some(),
            figures,
        })
    }
}
