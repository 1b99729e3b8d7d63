//! Which trial of a seed to report.

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use diagnostic::{Diagnostic, Result};
use dice::{Stream, Vectors, trials};

use super::{Report, record};
use crate::{
    OddsRequest, Scenario, Side, Winner,
    odds::{Player, plain_offer},
    outcome::{Fought, Unfinished},
    ruleset::Regime,
    scenario::Battle,
};

/// Every trial's merit is kept, to find the middle one.
const MOST_RUNS: u64 = 10_000_000;

/// A trial by its number, or by how it went for the attacker among a run of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Trial(u64),
    Typical,
    Best,
    Worst,
}

/// The trials of a run, from the attacker's worst to best: by the result, then its loss, then the defender's.
fn ranked(battle: &Battle, runs: u64, threads: usize, seed: u64, cancel: &AtomicBool) -> Fought<Vec<u64>> {
    let (mut merits, mut failure) = (Vec::new(), None);
    let new_player = || {
        let mut player = Player::new(battle, Regime::Plain, Vectors::best());
        move |trial: u64, halt: trials::Halt| {
            let log = player.play(seed, 0, trial..trial + 1, halt)?;
            let [own, enemy] = Side::BOTH.map(|side| log.side(side).last().map_or(0.0, |lost| lost[0]));
            let result = log.wins(Winner::Attacker) as f64 - log.wins(Winner::Defender) as f64;
            Ok(([result, -own, enemy], trial))
        }
    };
    trials::run(runs, threads, cancel, new_player, |merit: Fought<_>| {
        match merit {
            Ok(merit) => merits.push(merit),
            Err(reason) => failure = Some(reason),
        }
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    merits.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
    match failure.or(merits.is_empty().then_some(Unfinished::Halted)) {
        Some(reason) => Err(reason),
        None => Ok(merits.into_iter().map(|(_, trial)| trial).collect()),
    }
}

/// Fights the trial that the plain engine counts under that number for the request's seed.
///
/// A run has the request's runs, or else 1,000, and fewer if the battle is slow.
pub fn fight(
    scenario: &Scenario,
    guess: Option<&str>,
    pick: Pick,
    request: &OddsRequest,
    cancel: &AtomicBool,
) -> Result<Report> {
    let battle = scenario.against(guess)?;
    let offer = plain_offer(battle)?;
    let threads = crate::odds::threads_for(offer, request)?;
    let trial = match (pick, request.runs.unwrap_or(((4e9 / offer.time) as u64).clamp(3, 1000))) {
        (Pick::Trial(trial), _) => trial,
        (_, runs @ 1..=MOST_RUNS) => {
            let trials = ranked(battle, runs, threads, request.seed, cancel)?;
            trials[match pick {
                Pick::Worst => 0,
                Pick::Best => trials.len() - 1,
                _ => trials.len() / 2,
            }]
        }
        _ => {
            return Err(
                Diagnostic::new("a trial is picked from a run of 1 to 10,000,000").hint("use fewer runs")
            );
        }
    };
    let report = record(battle, &mut Stream::new(request.seed, trial), trials::Halt::on(cancel))?;
    Ok(Report { seed: request.seed.to_string(), trial, ..report })
}
