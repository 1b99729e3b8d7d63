//! Each trial's own figures, for those who want more than their summary.

use std::sync::atomic::AtomicBool;

use diagnostic::{Diagnostic, Result};

use crate::{
    OddsRequest, Scenario, Side, Watch, Winner,
    log::Log,
    odds::{choose, tally_with},
    ruleset::Ruleset,
    scenario::Battle,
};

fn names(battle: &Battle) -> Vec<String> {
    let of_side = |side: Side| {
        let survivors = battle.listings()[side]
            .clone()
            .into_iter()
            .map(move |group| format!("{}.{}", side.key(), group.name));
        survivors.chain([format!("{}_loss", side.key())])
    };
    let extras = match battle {
        Battle::Ferion(battle) if battle.planet.is_some() => {
            "energy troops population buildings defence_buildings"
        }
        Battle::Ogame(_) => {
            "debris recyclers plunder moon_percent defender_loss_after_rebuilding attacker_profit attacker_profit_without_debris defender_profit"
        }
        _ => "",
    };
    ["result".into(), "rounds".into()]
        .into_iter()
        .chain(Side::BOTH.into_iter().flat_map(of_side))
        .chain(extras.split_whitespace().map(String::from))
        .collect()
}

/// The trials that [`odds`](crate::odds) counts for the same request, a named column for each figure.
///
/// `result` is 1 for the attacker's win, 0 for a draw and -1 for its loss.
pub fn columns(
    scenario: &Scenario,
    guess: Option<&str>,
    request: &OddsRequest,
    cancel: &AtomicBool,
) -> Result<Vec<(String, Vec<f64>)>> {
    let battle = scenario.against(guess)?;
    let (names, runs) = (names(battle), request.runs.unwrap_or(0));
    if runs.saturating_mul(8 * names.len() as u64) > request.memory {
        return Err(Diagnostic::new("so many trials' own figures do not fit in the free memory")
            .hint("use fewer runs"));
    }
    let mut columns: Vec<_> =
        names.into_iter().map(|name| (name, Vec::with_capacity(runs as usize))).collect();
    let keep = |log: &Log| {
        columns[0].1.extend(
            log.winners
                .iter()
                .map(|&winner| f64::from(winner == Winner::Attacker) - f64::from(winner == Winner::Defender)),
        );
        columns[1..].iter_mut().zip(log.columns()).for_each(|((_, all), more)| all.extend_from_slice(more));
    };
    let watch = Watch { cancel, progress: &mut |_| std::ops::ControlFlow::Continue(()) };
    tally_with(battle, choose(battle, request.engine)?, request, watch, keep)?;
    Ok(columns)
}
