//! Fighting one battle many times, in blocks, on all cores.

use std::ops::{ControlFlow, Range};

use diagnostic::{Code, Diagnostic, Result};
use dice::{Dice, Stream, Vectors, crew, trials::Halt};

use super::{
    job::{Job, Progress, Watcher},
    log::Log,
    outcome::{Fought, Unfinished, Winner},
    ruleset::{FastEngine, Offer, Regime, Ruleset},
    tally::Tally,
};

const MAX_RUNS: u64 = 1_000_000_000_000;

/// Nanoseconds of work in a block: enough to be worth handing out, and little enough to stop on time.
const BLOCK_TIME: f64 = 1e6;
const LARGEST_BLOCK: u64 = 1024;

/// Fights blocks of one battle's trials, on one thread.
pub(crate) struct Player<'a> {
    battle: &'a dyn Ruleset,
    /// `None` for the plain one.
    engine: Option<Box<dyn FastEngine + 'a>>,
    /// See [`raid`](dyn Ruleset::raid).
    pub(crate) most_events: f64,
    blank: Log,
    vectors: Vectors,
}

impl<'a> Player<'a> {
    pub(crate) fn new(battle: &'a dyn Ruleset, regime: Regime, vectors: Vectors) -> Self {
        let blank = Log::blank(&battle.listings(), battle.aftermath(), battle.waves());
        Self {
            battle,
            engine: battle.raid_engine(regime, vectors),
            most_events: f64::INFINITY,
            blank,
            vectors,
        }
    }

    /// The fast engine's dice follow from the block's number, and the plain one's from each trial's.
    pub(crate) fn play(&mut self, seed: u64, block: u64, trials: Range<u64>, halt: Halt) -> Fought<Log> {
        let mut log =
            self.blank.with_room((trials.end - trials.start) as usize, Dice::new(!seed, block, self.vectors));
        if let Some(engine) = &mut self.engine {
            let mut dice = Dice::new(seed, block, self.vectors);
            while log.room() > 0 {
                engine.fight(&mut dice, halt, &mut log)?;
            }
        } else {
            for trial in trials {
                log.record(&self.battle.raid(self.most_events, &mut Stream::new(seed, trial), None, halt)?);
            }
        }
        Ok(log)
    }
}

/// Fights a job's trials on its engine's quickest regime.
pub(crate) fn tally(battle: &dyn Ruleset, job: Job) -> Result<Tally> {
    tally_with(battle, battle.choose(job.engine)?, job, &mut |_| ControlFlow::Continue(()), |_| ())
}

/// The same on a given regime. `inspect` is shown each block that is counted.
pub(crate) fn tally_with(
    battle: &dyn Ruleset,
    offer: Offer,
    job: Job,
    watcher: Watcher,
    mut inspect: impl FnMut(&Log) + Send,
) -> Result<Tally> {
    let most = most_runs(job)?;
    let lease = job.lease(offer.memory)?;
    let block_size = ((BLOCK_TIME / offer.time) as u64).clamp(1, LARGEST_BLOCK).next_power_of_two();
    let vectors = if job.vectors { Vectors::best() } else { Vectors::baseline() };
    let new_player = || {
        let mut player = Player::new(battle, offer.regime, vectors);
        move |block: u64, halt: Halt| {
            player.play(job.seed, block, block * block_size..most.min((block + 1) * block_size), halt)
        }
    };

    let mut tally = Tally::default();
    let mut failure = None;
    crew::run(most.div_ceil(block_size), lease.threads, job.cancel, new_player, |log| {
        let Ok(log) = log.map_err(|reason| failure = Some(reason)) else { return ControlFlow::Break(()) };
        inspect(&log);
        tally.add(&log);
        let expected = job.runs.unwrap_or_else(|| runs_for(job.precision, &tally));
        watcher(Progress { done: tally.runs(), expected })?;
        if tally.runs() < expected { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match failure {
        None if tally.runs() > 0 => Ok(tally),
        reason => Err(reason.unwrap_or(Unfinished::Halted).into()),
    }
}

pub(crate) fn most_runs(job: Job) -> Result<u64> {
    let refuse = |key, message| Err(Diagnostic::new(message).code(Code::OutOfRange).of_key(key));
    match job.runs {
        Some(runs @ 1..=MAX_RUNS) => Ok(runs),
        Some(_) => refuse("runs", "the number of runs must be from 1 to 1,000,000,000,000"),
        None if (0.001..=50.0).contains(&job.precision) => Ok(MAX_RUNS),
        None => refuse("precision", "the precision must be from 0.001 to 50 percentage points"),
    }
}

/// The runs that should bring the attacker's chance to `precision`, and the percentiles to rest.
pub(crate) fn runs_for(precision: f64, tally: &Tally) -> u64 {
    /// One battle in 20 lies beyond a percentile, so this many put 50 there.
    const ENOUGH_FOR_PERCENTILES: f64 = 1000.0;
    let excess = tally.rate(Winner::Attacker).margin() * 100.0 / precision;
    let least = (ENOUGH_FOR_PERCENTILES * (0.5 / precision).min(1.0)) as u64;
    ((tally.runs() as f64 * excess * excess).ceil() as u64).max(least)
}
