//! How much the odds owe to our reading of the rules that a game's manual leaves open.

use diagnostic::{Code, Result};
use dice::Rate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{AnyBattle, Job, Ruleset, Side, Tally, tally},
    scenario::Scenario,
};

/// A reading is told of if it moves a chance by more than this, and by more than luck could.
const WORTH_TELLING: f64 = 0.02;

/// With fewer runs, no difference can be told from luck.
const FEWEST_RUNS: u64 = 12;

/// These know a chance to a point either way, which is all that a reading needs.
const MOST_RUNS: u64 = 10_000;

/// Another way to read the game's rules, and what it does to the odds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The line of a scenario that chooses it, or one line for each of several rules.
    pub switch: String,
    /// The chance with that line.
    pub win: Rate,
}

impl Reading {
    pub(super) fn new(switch: String, win: Rate) -> Self {
        Self { switch, win }
    }

    /// Its switch on one line.
    pub fn label(&self) -> String {
        self.switch.replace('\n', " and ")
    }

    /// Whether its chance differs from another by enough to matter.
    pub(crate) fn differs(win: Rate, from: Rate) -> bool {
        (win.p - from.p).abs() > WORTH_TELLING && (win.low > from.high || win.high < from.low)
    }
}

/// `None` for a reading under which the battle meets a limit, or that the job did not get to.
pub(super) fn try_reading(battle: &dyn Ruleset, job: Job) -> Result<Option<Tally>> {
    match tally(battle, job) {
        Err(error) if [Code::Limit, Code::Stopped].contains(&error.code) => Ok(None),
        tally => tally.map(Some),
    }
}

/// The readings that move the attacker's chance: each open rule by itself, and then the worst of them together.
pub(super) fn other_readings(battle: &dyn Ruleset, usual: &Tally, job: Job) -> Result<Vec<Reading>> {
    let rules = battle.open_rules();
    let others = rules.iter().map(|rule| rule.others.len() as u64).sum::<u64>();
    if usual.runs() < FEWEST_RUNS || others == 0 {
        return Ok(Vec::new());
    }
    // Together they take about as long as the odds did.
    let job = job.with_runs((usual.runs() / others).max((usual.runs() / 3).min(1000)).min(MOST_RUNS));
    let win = usual.success(Side::Attacker);

    let mut readings = Vec::new();
    let mut harmful = Vec::new();
    for rule in &rules {
        let mut worst: Option<(&str, Tally)> = None;
        for (value, other) in &rule.others {
            let Some(tally) = try_reading(&**other, job)? else { continue };
            readings.push(Reading::new(format!("{} = {value}", rule.key), tally.success(Side::Attacker)));
            if tally.compare(worst.as_ref().map_or(usual, |(_, worst)| worst), Side::Attacker).is_lt() {
                worst = Some((value, tally));
            }
        }
        harmful.extend(worst.map(|(value, _)| format!("{} = {value}", rule.key)));
    }
    let lowest = readings.iter().map(|reading| reading.win).fold(win, |a, b| if b.p < a.p { b } else { a });
    readings.retain(|reading| Reading::differs(reading.win, win));

    readings.extend(worst_together(battle, harmful, lowest, job)?);
    Ok(readings)
}

/// Some switches together, if that is worse than `lowest`. Those that add nothing to it are left out.
fn worst_together(
    battle: &dyn Ruleset,
    mut switches: Vec<String>,
    lowest: Rate,
    job: Job,
) -> Result<Option<Reading>> {
    let chance = |switches: &[String]| -> Result<Option<Rate>> {
        let Some(battle) = with_switches(battle, switches).filter(|_| switches.len() > 1) else {
            return Ok(None);
        };
        Ok(try_reading(&*battle, job)?.map(|tally| tally.success(Side::Attacker)))
    };
    let is_worse = |win: Rate, than: Rate| win.p < than.p && Reading::differs(win, than);
    let Some(mut win) = chance(&switches)?.filter(|&all| is_worse(all, lowest)) else { return Ok(None) };
    for index in (0..switches.len()).rev() {
        let fewer = [&switches[..index], &switches[index + 1..]].concat();
        if let Some(without) = chance(&fewer)?.filter(|&without| !is_worse(win, without)) {
            switches = fewer;
            win = without;
        }
    }
    Ok(Some(Reading::new(switches.join("\n"), win)))
}

fn with_switches(battle: &dyn Ruleset, switches: &[String]) -> Option<AnyBattle> {
    switches.iter().try_fold(battle.duplicate(), |battle, switch| {
        battle.open_rules().into_iter().find_map(|rule| {
            let mut others = rule.others.into_iter();
            others.find(|(value, _)| format!("{} = {value}", rule.key) == *switch).map(|(_, battle)| battle)
        })
    })
}

/// Every combination of the readings that a side does not know, but the usual one. Each has its switch.
pub(crate) fn every_reading(battle: &dyn Ruleset, side: Side) -> Vec<(String, AnyBattle)> {
    let mut all = vec![(String::new(), battle.duplicate())];
    for key in battle.open_rules().iter().filter(|rule| rule.known_to != Some(side)).map(|rule| rule.key) {
        for index in 0..all.len() {
            let before = all[index].0.clone();
            let others = all[index]
                .1
                .open_rules()
                .into_iter()
                .filter(|rule| rule.key == key)
                .flat_map(|rule| rule.others);
            all.extend(
                others.map(|(value, battle)| {
                    (format!("{before}\n{key} = {value}").trim_start().into(), battle)
                }),
            );
        }
    }
    all.split_off(1)
}

/// The same for each of a scenario's guesses, or those that its earlier battles allow.
pub(super) fn readings_to_hold_under(scenario: &Scenario, side: Side) -> Vec<(String, AnyBattle)> {
    let all = || scenario.battles().flat_map(|(_, battle)| every_reading(battle, side)).collect();
    scenario.readings_left.clone().unwrap_or_else(all)
}

/// The readings that move the odds of a scenario, from as many trials as take a moment. `None` if that is too few to tell.
pub fn readings_of(scenario: &Scenario, guess: Option<&str>, job: Job) -> Result<Option<Vec<Reading>>> {
    const A_MOMENT: f64 = 5e7;
    let battle = scenario.against(guess)?;
    let runs = ((A_MOMENT / battle.choose(job.engine)?.time) as u64).min(MOST_RUNS);
    if battle.open_rules().iter().all(|rule| rule.others.is_empty()) {
        return Ok(Some(Vec::new()));
    } else if runs < FEWEST_RUNS {
        return Ok(None);
    }
    let job = job.with_runs(runs);
    try_reading(battle, job)?.map(|usual| other_readings(battle, &usual, job)).transpose()
}
