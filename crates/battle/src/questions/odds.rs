//! The odds of a battle.

use std::{num::NonZeroUsize, ops::ControlFlow, sync::atomic::AtomicBool};

use diagnostic::{Code, Result};
use dice::Budget;

use super::{hopeless, readings::other_readings, summary::Odds};
use crate::{
    engine::{Engine, Job, Ruleset, Side, Tally, Watcher, tally_with},
    scenario::Scenario,
};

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
    /// Whether to try the other readings of the rules that the game's manual leaves open.
    pub readings: bool,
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
            readings: true,
        }
    }
}

/// Fights a battle many times and sums up the results.
pub fn odds(scenario: &Scenario, request: &OddsRequest) -> Result<Odds> {
    let OddsRequest { seed, runs, precision, engine, threads, memory, vectors, readings } = *request;
    let job = Job {
        seed,
        runs,
        precision,
        engine,
        threads,
        vectors,
        memory: &Budget::new(memory),
        cancel: &AtomicBool::new(false),
    };
    odds_watched(scenario, job, readings, &mut |_| ControlFlow::Continue(()))
}

/// The odds, or those so far if the job is stopped. With several guesses at the defender, progress starts anew for each.
pub fn odds_watched(scenario: &Scenario, job: Job, tries_readings: bool, watcher: Watcher) -> Result<Odds> {
    let fought = fight_guesses(scenario, job, watcher)?;
    let odds_of = |it: &Fought| Odds {
        guess: it.guess.map(String::from),
        ..Odds::new(scenario.game(), it.battle, &it.tally, job)
    };
    let worst = worst_of(&fought);
    Ok(Odds {
        guesses: fought.iter().filter(|it| it.guess.is_some()).map(odds_of).collect(),
        guesses_not_reached: scenario
            .battles()
            .skip(fought.len())
            .filter_map(|(guess, _)| guess.map(String::from))
            .collect(),
        readings: if tries_readings { other_readings(worst.battle, &worst.tally, job)? } else { Vec::new() },
        why: hopeless::why(worst.battle, &worst.tally, Side::Attacker),
        ..odds_of(worst)
    })
}

/// The trials against one guess.
pub(super) struct Fought<'a> {
    guess: Option<&'a str>,
    pub(super) battle: &'a dyn Ruleset,
    pub(super) tally: Tally,
}

/// Fights each guess in turn, as far as the job gets. There is at least one.
pub(super) fn fight_guesses<'a>(
    scenario: &'a Scenario,
    job: Job,
    watcher: Watcher,
) -> Result<Vec<Fought<'a>>> {
    let mut fought = Vec::new();
    for (guess, battle) in scenario.battles() {
        match tally_with(battle, battle.choose(job.engine)?, job, watcher, |_| ()) {
            Err(error) if error.code == Code::Stopped && !fought.is_empty() => break,
            tally => fought.push(Fought { guess, battle, tally: tally? }),
        }
    }
    Ok(fought)
}

/// The guess that the attacker beats least often, or else loses most to.
pub(super) fn worst_of<'a, 'b>(fought: &'b [Fought<'a>]) -> &'b Fought<'a> {
    fought.iter().min_by(|a, b| a.tally.compare(&b.tally, Side::Attacker)).unwrap_or(&fought[0])
}
