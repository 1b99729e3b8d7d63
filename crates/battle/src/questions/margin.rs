//! How much larger a defence could be, and still be beaten.

use diagnostic::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::readings::readings_to_hold_under;
use crate::{
    engine::{AnyBattle, Job, MAX_RECORDED, Ruleset, Side, tally},
    scenario::Scenario,
};

/// The least and the greatest factor that is tried.
const RANGE: [f64; 2] = [1.0 / 128.0, 128.0];

/// The search ends when a factor that is beaten and one that holds are this near.
const CLOSE_ENOUGH: f64 = 1.005;

/// Estimated nanoseconds for the trials of one factor.
const WORK: f64 = 2e8;

/// How far a defence can grow.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Margin {
    /// The chance of winning that is wanted.
    pub win: f64,
    /// What the defence can be multiplied by, whatever the guess, the reading and the ranges. Under 1 it is already too large, and 0 if any is.
    pub factor: f64,
    /// Whether no larger one was tried.
    pub is_at_least: bool,
    /// The factor under the usual reading of the game's open rules, if it is larger.
    pub usual_factor: Option<f64>,
    /// The switch of the reading that sets the factor, if it is not the usual one.
    pub reading: Option<String>,
}

/// Every count of the defender is multiplied, but for its domes; so are a planet's energy and troops.
fn scaled(battle: &dyn Ruleset, factor: f64) -> AnyBattle {
    let times = |figure: u64| (figure as f64 * factor).round() as u64;
    let mut battle = battle.duplicate();
    battle
        .listings_mut()
        .defender
        .into_iter()
        .filter(|it| it.most > 1)
        .for_each(|it| it.count = times(it.count));
    if let Some(mut planet) = battle.planet() {
        planet.state.energy = times(planet.state.energy);
        let garrison = planet.state.garrison(planet.has_troops);
        *garrison = times(*garrison);
        battle.set_planet(planet.state);
    }
    battle
}

fn is_beaten(battle: &dyn Ruleset, factor: f64, win: f64, job: Job) -> Result<bool> {
    let battle = scaled(battle, factor);
    if factor > 1.0 && battle.listings().defender.iter().map(|group| group.count).sum::<u64>() > MAX_RECORDED
    {
        return Ok(false);
    }
    let runs = ((WORK / battle.choose(job.engine)?.time) as u64).clamp(40, 10_000);
    Ok(tally(&*battle, job.with_runs(runs))?.success(Side::Attacker).p >= win)
}

/// Doubles or halves the factor until the answer changes, and then closes in.
fn largest(is_beaten: impl Fn(f64) -> Result<bool>) -> Result<f64> {
    let grows = is_beaten(1.0)?;
    let step = if grows { 2.0 } else { 0.5 };
    let mut factor = 1.0;
    while is_beaten(factor * step)? == grows {
        factor *= step;
        if RANGE.contains(&factor) {
            return Ok(if grows { factor } else { 0.0 });
        }
    }
    let [mut beaten, mut holds] = if grows { [factor, 2.0 * factor] } else { [factor / 2.0, factor] };
    while holds / beaten > CLOSE_ENOUGH {
        let middle = (beaten * holds).sqrt();
        *(if is_beaten(middle)? { &mut beaten } else { &mut holds }) = middle;
    }
    Ok(beaten)
}

/// Finds the largest defence that is beaten with a chance of `win`, to within half a percent of its size.
pub fn margin(scenario: &Scenario, win: f64, job: Job) -> Result<Margin> {
    let (scenario, _) = &scenario.at_its_hardest(Side::Attacker, job)?;
    let beats_every_guess = |factor| {
        scenario
            .battles()
            .try_fold(true, |so_far, (_, battle)| Ok(so_far && is_beaten(battle, factor, win, job)?))
    };
    let usual = largest(beats_every_guess)?;
    let mut margin = Margin { win, factor: usual, is_at_least: false, usual_factor: None, reading: None };
    for (switch, battle) in readings_to_hold_under(scenario, Side::Attacker) {
        if margin.factor > 0.0 && !is_beaten(&*battle, margin.factor, win, job)? {
            let factor =
                largest(|factor| Ok(factor < margin.factor && is_beaten(&*battle, factor, win, job)?))?;
            margin = Margin { factor, usual_factor: Some(usual), reading: Some(switch), ..margin };
        }
    }
    Ok(Margin { is_at_least: margin.factor == RANGE[1], ..margin })
}
