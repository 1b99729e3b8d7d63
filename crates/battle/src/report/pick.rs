//! Which trial of a seed to report.

use std::{num::NonZeroUsize, ops::ControlFlow};

use diagnostic::{Code, Diagnostic, Result};
use dice::{Stream, Vectors, crew, trials};

use super::{
    file::{MAX_EVENTS, Report},
    record::record,
    stored::Stored,
};
use crate::{
    engine::{Engine, Fought, Job, Offer, Player, Regime, Ruleset, Side, Unfinished, Winner},
    scenario::Scenario,
};

/// Every trial's merit is kept, to find the middle one.
const MOST_RUNS: u64 = 10_000_000;

/// Without a number of runs, a trial is picked from as many as take so many estimated nanoseconds, up to 1,000.
const WORK: f64 = 4e9;

/// Told the battles that are done, and their number.
type Steps<'a> = &'a mut (dyn FnMut(u64, u64) + Send);

/// A trial by its number, or by how it went for the attacker among a run of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The one with this number, from 0.
    Trial(u64),
    /// The middle one.
    Typical,
    /// The attacker's best.
    Best,
    /// The attacker's worst.
    Worst,
}

/// The trials of a run, from the attacker's worst to best: by the result, then its loss, then the defender's.
fn ranked(battle: &dyn Ruleset, runs: u64, threads: usize, job: Job, progress: Steps) -> Fought<Vec<u64>> {
    let mut merits = Vec::new();
    let mut failure = None;
    let new_player = || {
        let mut player = Player::new(battle, Regime::Plain, Vectors::best());
        player.most_events = MAX_EVENTS as f64;
        move |trial: u64, halt: trials::Halt| {
            let log = player.play(job.seed, 0, trial..trial + 1, halt)?;
            let result = log.wins(Winner::Attacker) as f64 - log.wins(Winner::Defender) as f64;
            Ok(([result, -log.losses(Side::Attacker)[0], log.losses(Side::Defender)[0]], trial))
        }
    };
    crew::run(runs, threads, job.cancel, new_player, |merit: Fought<_>| {
        match merit {
            Ok(merit) => merits.push(merit),
            Err(reason) => failure = Some(reason),
        }
        progress(merits.len() as u64, runs + 1);
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    merits.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
    match failure.or(merits.is_empty().then_some(Unfinished::Halted)) {
        Some(reason) => Err(reason),
        None => Ok(merits.into_iter().map(|(_, trial)| trial).collect()),
    }
}

fn picked(battle: &dyn Ruleset, offer: Offer, pick: Pick, job: Job, progress: Steps) -> Result<u64> {
    let runs = job.runs.unwrap_or(((WORK / offer.time) as u64).clamp(3, 1000));
    if let Pick::Trial(trial) = pick {
        return Ok(trial);
    } else if !(1..=MOST_RUNS).contains(&runs) {
        let error =
            Diagnostic::new("a battle is picked from a run of 1 to 10,000,000").code(Code::OutOfRange);
        return Err(error.of_key("runs").hint("use fewer runs"));
    }
    let lease = job.lease(offer.memory)?;
    let trials = ranked(battle, runs, lease.threads, job, progress)?;
    Ok(match pick {
        Pick::Worst => trials[0],
        Pick::Best => trials[trials.len() - 1],
        _ => trials[trials.len() / 2],
    })
}

/// Fights the trial that the plain engine counts under that number for the job's seed.
///
/// A wave that opens with more events than a report holds is fought on the fast engine, from the same seed and number.
pub fn fight(
    scenario: &Scenario,
    guess: Option<&str>,
    pick: Pick,
    job: Job,
    progress: Steps,
) -> Result<Report> {
    /// No event takes the plain engine less, so its time bounds their number.
    const NANOSECONDS_AN_EVENT: f64 = 10.0;
    let battle = scenario.against(guess)?;
    let is_summed_up = battle.opening_events() > MAX_EVENTS as f64;
    let offer = battle.choose(if is_summed_up { Engine::Fast } else { Engine::Plain })?;
    progress(0, 1);
    let trial = picked(battle, offer, pick, job, progress)?;

    // The list of events doubles as it grows, and is then written out.
    let events = ((offer.time / NANOSECONDS_AN_EVENT) as u64).min(MAX_EVENTS);
    let alone = Job { threads: NonZeroUsize::new(1), ..job };
    let _lease = alone.lease(offer.memory + 3 * events * size_of::<Stored>() as u64)?;
    let report = record(
        scenario.game(),
        battle,
        MAX_EVENTS as f64,
        &mut Stream::new(job.seed, trial),
        trials::Halt::on(job.cancel),
    )?;
    Ok(Report { seed: job.seed.to_string(), trial, ..report })
}
