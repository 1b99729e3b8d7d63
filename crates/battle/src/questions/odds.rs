//! The odds of a battle.

use std::{num::NonZeroUsize, ops::ControlFlow, sync::atomic::AtomicBool};

use diagnostic::{Code, Diagnostic, Result};
use dice::Budget;

use super::{
    enemies::{Belief, Candidate, Spread, spread},
    hopeless,
    readings::{Reading, other_readings},
    summary::{Odds, Outcomes},
};
use crate::{
    engine::{AnyBattle, Engine, Job, Side, Tally, Watcher, tally_with},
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
    let belief = scenario.half_known().map(|setup| Belief::new(setup, None, job)).transpose()?;
    let fought = fight_guesses(scenario, belief.as_ref(), job, watcher)?;
    let odds_of = |it: &Fought| {
        let mut odds = Odds {
            guess: it.guess.map(String::from),
            ..Odds::new(scenario.game(), &*it.battle, it.tally(), job)
        };
        if let Trials::Spread(_, guess) = it.trials {
            let Outcomes { attacker, draw, defender } = &mut odds.outcomes;
            [attacker, draw, defender]
                .into_iter()
                .for_each(|rate| *rate = Spread::widened(*rate, &guess.main));
        }
        odds
    };
    let worst = worst_of(&fought);
    let mut odds = Odds {
        guesses: fought.iter().filter(|it| it.guess.is_some()).map(odds_of).collect(),
        guesses_not_reached: guess_names(scenario, belief.as_ref())
            .skip(fought.len())
            .flatten()
            .map(String::from)
            .collect(),
        readings: if tries_readings { worst.readings(job)? } else { Vec::new() },
        why: hopeless::why(&*worst.battle, worst.tally(), Side::Attacker),
        ..odds_of(worst)
    };
    if let (Some(belief), Trials::Spread(spread, guess)) = (&belief, &worst.trials) {
        odds.assumptions.splice(..0, belief.findings.iter().cloned());
        let has_unknowns = !guess.main.ranges.is_empty() && !job.is_cancelled();
        odds.unknowns = has_unknowns.then(|| spread.unknowns(&guess.main, belief.side, job)).transpose()?;
    }
    Ok(odds)
}

enum Trials<'a> {
    Exact(Tally),
    Spread(Spread, &'a Candidate),
}

/// The trials against one guess.
pub(super) struct Fought<'a> {
    guess: Option<&'a str>,
    /// With ranges, it has the average of each.
    pub(super) battle: AnyBattle,
    trials: Trials<'a>,
}

impl Fought<'_> {
    pub(super) fn tally(&self) -> &Tally {
        match &self.trials {
            Trials::Exact(tally) | Trials::Spread(Spread { tally, .. }, _) => tally,
        }
    }

    /// The readings that move the attacker's chance. Those that earlier battles rule out are not among them.
    pub(super) fn readings(&self, job: Job) -> Result<Vec<Reading>> {
        const MOST_RUNS: u64 = 2000;
        let Trials::Spread(_, Candidate { main, others }) = &self.trials else {
            return other_readings(&*self.battle, self.tally(), job);
        };
        let usual = Spread::widened(self.tally().success(Side::Attacker), main);
        let job = job.with_runs((self.tally().runs() / 3).clamp(1, MOST_RUNS));
        let mut readings: Vec<Reading> = Vec::new();
        for other in others.iter().take_while(|_| !job.is_cancelled()) {
            let tally = spread(other, job, &mut |_| ControlFlow::Continue(()), |_| ())?.tally;
            let win = Spread::widened(tally.success(Side::Attacker), other);
            // Several rules together are told only if that is worse than any of them alone.
            let is_news = other.switch.lines().count() == 1
                || readings
                    .iter()
                    .map(|it| it.win)
                    .chain([usual])
                    .all(|told| win.p < told.p && Reading::differs(win, told));
            if is_news && Reading::differs(win, usual) {
                readings.push(Reading::new(other.switch.clone(), win));
            }
        }
        Ok(readings)
    }
}

fn guess_names<'a>(
    scenario: &'a Scenario,
    belief: Option<&'a Belief>,
) -> impl Iterator<Item = Option<&'a str>> {
    let is_left = move |name: &Option<&str>| {
        belief.is_none_or(|it| it.guesses.iter().any(|left| left.main.today.guess() == *name))
    };
    scenario.battles().map(|(name, _)| name).filter(is_left)
}

/// Fights each guess in turn, as far as the job gets. There is at least one.
pub(super) fn fight_guesses<'a>(
    scenario: &'a Scenario,
    belief: Option<&'a Belief>,
    job: Job,
    watcher: Watcher,
) -> Result<Vec<Fought<'a>>> {
    let mut fight = |guess: Option<&'a str>| {
        let Some(belief) = belief else {
            let battle = scenario.against(guess)?;
            let tally = tally_with(battle, battle.choose(job.engine)?, job, watcher, |_| ())?;
            return Ok(Fought { guess, battle: battle.duplicate(), trials: Trials::Exact(tally) });
        };
        let candidate @ Candidate { main, .. } = belief.guess(guess)?;
        let trials = Trials::Spread(spread(main, job, watcher, |_| ())?, candidate);
        Ok::<_, Diagnostic>(Fought { guess, battle: main.battle(&main.middle())?, trials })
    };
    let mut fought = Vec::new();
    for guess in guess_names(scenario, belief) {
        match fight(guess) {
            Err(error) if error.code == Code::Stopped && !fought.is_empty() => break,
            result => fought.push(result?),
        }
    }
    Ok(fought)
}

/// The guess that the attacker beats least often, or else loses most to.
pub(super) fn worst_of<'a, 'b>(fought: &'b [Fought<'a>]) -> &'b Fought<'a> {
    fought.iter().min_by(|a, b| a.tally().compare(b.tally(), Side::Attacker)).unwrap_or(&fought[0])
}
