//! How much the odds owe to our reading of rules that a game leaves open.

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use dice::Rate;
use serde::Serialize;

use crate::{
    Odds, OddsRequest, Scenario, Watch,
    odds::{choose, tally},
    ruleset::Ruleset,
};

/// A switch that the scenario left unset, and that would change the odds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OtherReading {
    /// The line that flips it.
    pub switch: &'static str,
    /// The attacker's chance with that line.
    pub win: Rate,
}

/// The unset switches that would move the attacker's chance in `odds` by over five points.
pub fn other_readings(
    scenario: &Scenario,
    odds: &Odds,
    request: &OddsRequest,
    cancel: &AtomicBool,
) -> Vec<OtherReading> {
    if odds.runs < 12 {
        // Too few to tell any difference from chance.
        return Vec::new();
    }
    // A slow battle was given few runs, and its other readings get fewer still.
    let runs = if odds.runs > 10_000 { odds.runs.min(20_000) } else { odds.runs.div_ceil(3) };
    let request = OddsRequest { runs: Some(runs), ..request.clone() };
    let win = odds.outcomes.attacker;
    let flip = |(switch, battle): (_, crate::scenario::Battle)| {
        let watch = Watch { cancel, progress: &mut |_| ControlFlow::Continue(()) };
        // A reading under which the battle meets a limit has no odds to show.
        let other = tally(&battle, choose(&battle, request.engine).ok()?, &request, watch).ok()?.win_rate();
        let is_beyond_chance = other.low > win.high || other.high < win.low;
        ((other.p - win.p).abs() > 0.05 && is_beyond_chance).then_some(OtherReading { switch, win: other })
    };
    let battle = scenario.battles().find(|(guess, _)| *guess == odds.guess.as_deref());
    battle.into_iter().flat_map(|(_, battle)| battle.other_readings()).filter_map(flip).collect()
}
