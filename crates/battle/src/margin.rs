//! How much larger a defence could be, and still be beaten.

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use diagnostic::Result;
use serde::Serialize;

use crate::{
    OddsRequest, Scenario, Side, Watch,
    odds::{choose, tally},
    roster::MAX_RECORDED,
    ruleset::Ruleset,
    scenario::Battle,
};

/// The factors that are tried.
const RANGE: [f64; 2] = [1.0 / 128.0, 128.0];

/// How far a defence can grow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Margin {
    /// The chance of winning that is wanted.
    pub win: f64,
    /// What every guess at the defence can be multiplied by. Under 1 it is already too large, and 0 if any is.
    pub factor: f64,
    /// Whether no larger one was tried.
    pub is_at_least: bool,
}

/// Every count of the defender is multiplied, but for its domes; so are a planet's energy and troops.
fn scaled(battle: &Battle, factor: f64) -> Battle {
    let times = |figure: u64| (figure as f64 * factor).round() as u64;
    let counts: Vec<_> = battle
        .listings()
        .defender
        .iter()
        .map(|it| if it.most == 1 { it.count } else { times(it.count) })
        .collect();
    let mut battle = battle.with_counts(Side::Defender, &counts);
    if let Battle::Ferion(crate::ferion::Battle { planet: Some(planet), .. }) = &mut battle {
        let garrison =
            if planet.has_troops { &mut planet.state.troops } else { &mut planet.state.population };
        (*garrison, planet.state.energy) = (times(*garrison), times(planet.state.energy));
    }
    battle
}

/// Finds the largest defence that is beaten with a chance of `win`, to within half a percent of its size.
pub fn margin(scenario: &Scenario, win: f64, request: &OddsRequest, cancel: &AtomicBool) -> Result<Margin> {
    let is_beaten = |factor: f64| -> Result<bool> {
        for (_, battle) in scenario.battles() {
            let battle = scaled(battle, factor);
            if battle.listings().defender.iter().map(|group| group.count).sum::<u64>() > MAX_RECORDED
                && factor > 1.0
            {
                return Ok(false);
            }
            let offer = choose(&battle, request.engine)?;
            let request =
                OddsRequest { runs: Some(((2e8 / offer.time) as u64).clamp(40, 10_000)), ..request.clone() };
            let watch = Watch { cancel, progress: &mut |_| ControlFlow::Continue(()) };
            if tally(&battle, offer, &request, watch)?.win_rate().p < win {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let (grows, mut factor) = (is_beaten(1.0)?, 1.0);
    let step = if grows { 2.0 } else { 0.5 };
    while is_beaten(factor * step)? == grows {
        factor *= step;
        if RANGE.contains(&factor) {
            return Ok(Margin { win, factor: if grows { factor } else { 0.0 }, is_at_least: grows });
        }
    }
    let [mut beaten, mut holds] = if grows { [factor, 2.0 * factor] } else { [factor / 2.0, factor] };
    while holds / beaten > 1.005 {
        let middle = (beaten * holds).sqrt();
        *(if is_beaten(middle)? { &mut beaten } else { &mut holds }) = middle;
    }
    Ok(Margin { win, factor: beaten, is_at_least: false })
}
