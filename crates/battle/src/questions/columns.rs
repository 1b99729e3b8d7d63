//! Each trial's own figures, for those who want more than their summary.

use std::ops::ControlFlow;

use diagnostic::{Code, Diagnostic, Result};

use super::enemies::{Belief, spread};
use crate::{
    engine::{Job, Log, PlanetState, Ruleset, Side, Spoils, Winner, tally_with},
    scenario::Scenario,
};

fn names(battle: &dyn Ruleset) -> Vec<String> {
    let mut names = vec!["result".into(), "rounds".into()];
    for side in Side::BOTH {
        names.extend(battle.listings()[side].iter().map(|group| format!("{}.{}", side.key(), group.name)));
        names.push(format!("{}_loss", side.key()));
    }
    let planet = battle.planet().into_iter().flat_map(|_| PlanetState::KEYS);
    let spoils = battle.aftermath().into_iter().flat_map(|_| Spoils::KEYS.into_iter().take(Spoils::SUMS));
    names.extend(planet.chain(spoils).map(String::from));
    names
}

/// The trials that the odds count for the same job, a named column for each figure.
///
/// `result` is 1 for the attacker's win, 0 for a draw and -1 for its loss.
pub fn columns(scenario: &Scenario, guess: Option<&str>, job: Job) -> Result<Vec<(String, Vec<f64>)>> {
    let battle = scenario.against(guess)?;
    let names = names(battle);
    let runs = job.runs.unwrap_or(0);
    if runs.saturating_mul((size_of::<f64>() * names.len()) as u64) > job.memory.total() {
        let error = Diagnostic::new("so many trials' own figures do not fit in the free memory");
        return Err(error.code(Code::Memory).hint("use fewer runs"));
    }
    let mut columns: Vec<_> =
        names.into_iter().map(|name| (name, Vec::with_capacity(runs as usize))).collect();
    let keep = |log: &Log| {
        let result =
            |&winner: &Winner| f64::from(winner == Winner::Attacker) - f64::from(winner == Winner::Defender);
        columns[0].1.extend(log.winners.iter().map(result));
        columns[1..].iter_mut().zip(log.columns()).for_each(|((_, all), more)| all.extend_from_slice(more));
    };
    let watcher = &mut |_| ControlFlow::Continue(());
    match scenario.half_known() {
        Some(setup) => _ = spread(&Belief::new(setup, None, job)?.guess(guess)?.main, job, watcher, keep)?,
        None => _ = tally_with(battle, battle.choose(job.engine)?, job, watcher, keep)?,
    }
    Ok(columns)
}
