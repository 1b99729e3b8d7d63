//! Which of many planets to raid, and with what.

use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::plan::{Fleet, Goal, PlanRequest, flight, plan};
use crate::{engine::Job, scenario::Scenario};

/// Each target's share of the work of one plan, so that twenty take seconds.
const EFFORT: f64 = 0.1;

/// A planet that was spied on.
pub struct Target {
    /// What its report calls it.
    pub name: String,
    /// Where it is.
    pub coordinates: Option<String>,
    /// All the player's ships against it, or why that cannot be fought.
    pub scenario: Result<Scenario>,
}

/// The targets, each with its fleet. Each is planned as if it were the only one.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TargetRanking")]
pub struct Ranking {
    /// What they are ranked by.
    pub goal: Goal,
    /// The least chance of winning.
    pub win: f64,
    /// The seed that gives this ranking again.
    pub seed: u64,
    /// The best first. Those that cannot be beaten follow, and then those that could not be planned.
    pub targets: Vec<Ranked>,
}

/// One target.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "RankedTarget")]
pub struct Ranked {
    /// Its report's place in the text, from 1.
    pub report: usize,
    /// What its report calls it.
    pub name: String,
    /// Where it is.
    pub coordinates: Option<String>,
    /// Whether its fleet wins as often as was asked.
    pub is_enough: bool,
    /// What to send. If nothing is enough, it is the fleet with the best odds.
    pub fleet: Option<Fleet>,
    /// Why it has no fleet, or no chance.
    pub why: Option<String>,
    /// What its plan takes for granted.
    pub assumptions: Vec<String>,
}

fn unplanned(error: &Diagnostic) -> String {
    let hint = error.hint.as_ref().map_or(String::new(), |hint| format!(": {hint}"));
    let stop = if hint.ends_with('?') { "" } else { "." };
    format!("It was not planned, because {}{hint}{stop}", error.message)
}

/// Without a `goal`, they go by profit an hour if every flight is known, and else by profit. `progress` counts targets.
pub fn rank(
    targets: Vec<Target>,
    win: f64,
    goal: Option<Goal>,
    job: Job,
    mut progress: impl FnMut(u64, u64),
) -> Result<Ranking> {
    let mut scenarios = targets.iter().filter_map(|target| target.scenario.as_ref().ok());
    let are_timed = scenarios.all(|scenario| flight(scenario.battle()).is_some());
    let goal = goal.unwrap_or(if are_timed { Goal::ProfitAnHour } else { Goal::Profit });
    if !goal.is_profit() {
        return Err(Diagnostic::new("targets are ranked by `profit` or by `profit_an_hour`")
            .code(Code::OutOfRange)
            .of_key("goal"));
    }
    let request = PlanRequest { win, goal, effort: EFFORT, ..PlanRequest::default() };
    let all = targets.len() as u64;
    let mut ranked = Vec::new();
    for (report, Target { name, coordinates, scenario }) in (1..).zip(targets) {
        let blank = Ranked {
            report,
            name,
            coordinates,
            is_enough: false,
            fleet: None,
            why: None,
            assumptions: Vec::new(),
        };
        ranked.push(match scenario.and_then(|scenario| plan(&scenario, request, job, |_, _| ())) {
            Ok(plan) => Ranked {
                is_enough: plan.is_enough,
                fleet: Some(plan.fleet),
                why: plan.why,
                assumptions: plan.assumptions,
                ..blank
            },
            Err(error) if error.code == Code::Stopped || error.key.as_deref() == Some("win") => {
                return Err(error);
            }
            Err(error) => Ranked { why: Some(unplanned(&error)), ..blank },
        });
        progress(report as u64, all);
    }
    tell_of_twins(&mut ranked);
    let merit = |target: &Ranked| {
        let of_fleet = |fleet: &Fleet| match goal {
            _ if !target.is_enough => Some(fleet.win.p),
            Goal::ProfitAnHour => fleet.profit_an_hour,
            _ => fleet.profit,
        };
        (target.is_enough, target.fleet.as_ref().and_then(of_fleet))
    };
    ranked.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
    Ok(Ranking { goal, win, seed: job.seed, targets: ranked })
}

/// A planet is often spied on twice, and the older report may promise what has since been taken.
fn tell_of_twins(targets: &mut [Ranked]) {
    for index in 0..targets.len() {
        let own = &targets[index];
        let is_twin = |other: &&Ranked| {
            other.report != own.report
                && other.coordinates.is_some()
                && (&other.coordinates, &other.name) == (&own.coordinates, &own.name)
        };
        let told = targets.iter().find(is_twin).map(|twin| {
            format!(
                "This is report {}, and report {} is of the same planet. Go by the newer one.",
                own.report, twin.report
            )
        });
        targets[index].assumptions.splice(..0, told);
    }
}
