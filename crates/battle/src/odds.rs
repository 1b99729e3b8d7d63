//! The odds of a battle: how many trials to fight, on which engine, on how many threads.

use std::{
    num::NonZeroUsize,
    ops::{ControlFlow, Range},
    sync::atomic::AtomicBool,
};

use diagnostic::{Diagnostic, Result};
use dice::{
    Dice, Stream, Vectors,
    trials::{self, Halt},
};
use serde::Serialize;

use crate::{
    Odds, Scenario,
    log::Log,
    outcome::Fought,
    ruleset::{FastEngine, Offer, Regime, Ruleset},
    scenario::Battle,
    tally::Tally,
};

/// Which engine fights. Both give the same distribution of results, from different dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The tuned one.
    #[default]
    Fast,
    /// The one that reads like the rules and rolls every shot.
    Plain,
}

/// How to work out the odds. The same scenario, seed, engine and runs always give the same result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OddsRequest {
    /// What the dice start from.
    pub seed: u64,
    /// How many battles to fight. With `None`, as many as `precision` needs.
    pub runs: Option<u64>,
    /// How closely to know the attacker's chance, in percentage points either way.
    pub precision: f64,
    /// Which engine fights.
    pub engine: Engine,
    /// How many threads to use. With `None`, one a core.
    pub threads: Option<NonZeroUsize>,
    /// The bytes that the threads may use between them.
    pub memory: u64,
    /// Whether to use the widest vector instructions that the processor has.
    pub vectors: bool,
}

impl Default for OddsRequest {
    fn default() -> Self {
        Self {
            seed: 0,
            runs: None,
            precision: 0.5,
            engine: Engine::Fast,
            threads: None,
            memory: 4 << 30,
            vectors: true,
        }
    }
}

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Battles fought.
    pub done: u64,
    /// Battles in all, as far as can be told yet.
    pub expected: u64,
}

/// How a front end follows a job and ends it early. An early end gives the odds so far.
pub struct Watch<'a> {
    /// Set, from any thread, to stop at once.
    pub cancel: &'a AtomicBool,
    /// Told of each step, and may say that it is enough.
    pub progress: &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send),
}

/// Fights a battle many times and sums up the results.
pub fn odds(scenario: &Scenario, request: &OddsRequest) -> Result<Odds> {
    let progress = &mut |_| ControlFlow::Continue(());
    odds_watched(scenario, request, Watch { cancel: &AtomicBool::new(false), progress })
}

/// As [`odds`], under a front end's watch. With several guesses at the defender, its progress starts anew for each.
pub fn odds_watched(scenario: &Scenario, request: &OddsRequest, watch: Watch) -> Result<Odds> {
    let mut all = Vec::new();
    for (guess, battle) in scenario.battles() {
        let watch = Watch { cancel: watch.cancel, progress: watch.progress };
        let tally = tally(battle, choose(battle, request.engine)?, request, watch)?;
        all.push(Odds { guess: guess.map(String::from), ..tally.odds(scenario.game(), request) });
    }
    let loss = |odds: &Odds| odds.losses.attacker.summary().mean;
    let worse = |a: &&Odds, b: &&Odds| {
        a.outcomes.attacker.p.total_cmp(&b.outcomes.attacker.p).then(loss(b).total_cmp(&loss(a)))
    };
    let worst = all.iter().min_by(worse).unwrap_or(&all[0]).clone();
    Ok(Odds { guesses: if worst.guess.is_some() { all } else { Vec::new() }, ..worst })
}

pub(crate) fn plain_offer(battle: &dyn Ruleset) -> Result<Offer> {
    battle.offers().into_iter().find(|offer| offer.regime == Regime::Plain).ok_or_else(|| {
        Diagnostic::new("the plain engine keeps a record of each unit, and has a limit of 100,000,000 a side")
            .hint("use the fast engine")
    })
}

pub(crate) fn choose(battle: &dyn Ruleset, engine: Engine) -> Result<Offer> {
    let quickest = battle.offers().into_iter().min_by(|a, b| a.time.total_cmp(&b.time));
    quickest.filter(|_| engine == Engine::Fast).map_or_else(|| plain_offer(battle), Ok)
}

/// As many threads as are wanted and fit in memory.
pub(crate) fn threads_for(offer: Offer, request: &OddsRequest) -> Result<usize> {
    Some(trials::threads_within(request.threads, offer.memory, request.memory))
        .filter(|&threads| threads > 0)
        .ok_or_else(|| {
            let needed = offer.memory.div_ceil(1 << 20);
            Diagnostic::new(format!("this battle needs {needed} MiB of memory, which is more than is free"))
                .hint("close other programs, or divide both sides' counts by the same number")
        })
}

/// Fights blocks of one battle's trials, on one thread.
pub(crate) struct Player<'a> {
    battle: &'a Battle,
    /// `None` for the plain one.
    engine: Option<Box<dyn FastEngine + 'a>>,
    blank: Log,
    vectors: Vectors,
}

impl<'a> Player<'a> {
    pub(crate) fn new(battle: &'a Battle, regime: Regime, vectors: Vectors) -> Self {
        let engine = (regime != Regime::Plain).then(|| battle.fast(regime, vectors));
        Self { battle, engine, blank: Log::blank(battle), vectors }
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
                log.record(&self.battle.fight(&mut Stream::new(seed, trial), &mut (), halt)?);
            }
        }
        Ok(log)
    }
}

pub(crate) fn tally<'a>(
    battle: &'a Battle,
    offer: Offer,
    request: &OddsRequest,
    watch: Watch,
) -> Result<Tally<'a>> {
    tally_with(battle, offer, request, watch, |_| ())
}

/// `inspect` is shown each block that is counted.
pub(crate) fn tally_with<'a>(
    battle: &'a Battle,
    offer: Offer,
    request: &OddsRequest,
    watch: Watch,
    mut inspect: impl FnMut(&Log) + Send,
) -> Result<Tally<'a>> {
    let most = most_runs(request)?;
    let threads = threads_for(offer, request)?;

    // About a millisecond's work: enough to be worth handing out, little enough to stop on time.
    let block_size = ((1e6 / offer.time) as u64).clamp(1, 1024).next_power_of_two();
    let vectors = if request.vectors { Vectors::best() } else { Vectors::baseline() };
    let mut tally = Tally::new(battle.listings());
    let new_player = || {
        let mut player = Player::new(battle, offer.regime, vectors);
        move |block: u64, halt: Halt| {
            player.play(request.seed, block, block * block_size..most.min((block + 1) * block_size), halt)
        }
    };

    let mut failure = None;
    trials::run(most.div_ceil(block_size), threads, watch.cancel, new_player, |log| {
        match log {
            Ok(log) => {
                inspect(&log);
                tally.add(&log);
            }
            Err(reason) => {
                failure = Some(reason);
                return ControlFlow::Break(());
            }
        }
        let expected = request.runs.unwrap_or_else(|| runs_for(request.precision, &tally));
        (watch.progress)(Progress { done: tally.runs(), expected })?;
        if tally.runs() < expected { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match failure {
        None if tally.runs() > 0 => Ok(tally),
        reason => Err(reason.unwrap_or(crate::outcome::Unfinished::Halted).into()),
    }
}

fn most_runs(request: &OddsRequest) -> Result<u64> {
    const MAX_RUNS: u64 = 1_000_000_000_000;
    match request.runs {
        Some(runs @ 1..=MAX_RUNS) => Ok(runs),
        Some(_) => Err(Diagnostic::new("the number of runs must be from 1 to 1,000,000,000,000")),
        None if (0.001..=50.0).contains(&request.precision) => Ok(MAX_RUNS),
        None => Err(Diagnostic::new("the precision must be from 0.001 to 50 percentage points")),
    }
}

/// The runs that should bring the attacker's chance to `precision`, and the percentiles to rest.
fn runs_for(precision: f64, tally: &Tally) -> u64 {
    let excess = tally.win_rate().margin() * 100.0 / precision;
    let enough_for_percentiles = (500.0 / precision).min(1000.0) as u64;
    ((tally.runs() as f64 * excess * excess).ceil() as u64).max(enough_for_percentiles)
}
