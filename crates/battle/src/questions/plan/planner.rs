//! A plan that holds under every reading of the game's open rules.
//!
//! Few readings matter to any one battle. So the search starts with the usual reading alone, and is run again with
//! whichever other is worst for its fleet, until none is bad enough.

use diagnostic::{Code, Diagnostic, Result};

use super::{
    answer::{Fleet, Goal, Plan, PlanRequest, UsualFleet},
    problem::Problem,
    search::{NEAR, search},
};
use crate::{
    engine::{AnyBattle, Job},
    questions::{
        hopeless,
        readings::{Reading, readings_to_hold_under, try_reading},
    },
    scenario::Scenario,
};

/// After so many searches, the last one's fleet is reinforced instead.
const MOST_SEARCHES: u64 = 4;

/// A fleet meets each reading in this share of the trials that confirmed it, and at least in so many.
const SCREENING_SHARE: u64 = 8;
const FEWEST_SCREENING_RUNS: u64 = 50;

/// The last check has so many of the readings that looked worst, since luck has a say in their order.
const FINALISTS: usize = 3;

/// The readings that are not the usual one, against each guess.
struct Others(Vec<(String, AnyBattle)>);

impl Others {
    /// Each with a fleet's chance under it, the worst first.
    fn screen(&self, problem: &Problem, fleet: &Fleet) -> Result<Vec<(Reading, &AnyBattle)>> {
        let side = problem.request.side;
        let job = problem.job.with_runs((fleet.runs / SCREENING_SHARE).max(FEWEST_SCREENING_RUNS));
        let mut tried = Vec::new();
        for (switch, battle) in &self.0 {
            tried.extend(
                try_reading(&*battle.with_counts(side, &fleet.counts()), job)?
                    .map(|tally| (switch, battle, tally)),
            );
        }
        tried.sort_by(|a, b| a.2.compare(&b.2, side));
        Ok(tried
            .into_iter()
            .map(|(switch, battle, tally)| (Reading::new(switch.clone(), tally.success(side)), battle))
            .collect())
    }
}

/// Whether a reading is so bad for a plan's fleet that another might do better.
fn calls_for_a_search(plan: &Plan, reading: &Reading) -> bool {
    match plan.request.budget {
        Some(_) => reading.win.p < plan.fleet.win.p && Reading::differs(reading.win, plan.fleet.win),
        None => plan.is_enough && reading.win.high < plan.request.win,
    }
}

/// Searches for a fleet. `progress` is told the steps done, and their number.
pub fn plan(
    scenario: &Scenario,
    request: PlanRequest,
    job: Job,
    progress: impl FnMut(u64, u64) + Send,
) -> Result<Plan> {
    let (scenario, assumptions) = &scenario.at_its_hardest(request.side, job)?;
    let others = Others(readings_to_hold_under(scenario, request.side));
    let plan = under_every_reading(Problem::new(scenario, request, job)?, &others, progress);
    if job.is_cancelled() {
        return Err(Diagnostic::new("the search was stopped before the plan was made").code(Code::Stopped));
    }
    plan.map(|plan| Plan { assumptions: [&assumptions[..], &plan.assumptions].concat(), ..plan })
}

fn under_every_reading(
    mut problem: Problem,
    others: &Others,
    mut progress: impl FnMut(u64, u64) + Send,
) -> Result<Plan> {
    let guesses = problem.battles.len();
    let mut plan = search(&problem, &mut progress)?;
    let mut screened = others.screen(&problem, &plan.fleet)?;
    let usual = screened.first().filter(|_| plan.is_enough || plan.request.budget.is_some());
    let usual = usual.map(|(worst, _)| UsualFleet { fleet: plan.fleet.clone(), worst: worst.clone() });

    for searches in 1..MOST_SEARCHES {
        let Some((_, worst)) = screened.first().filter(|(reading, _)| calls_for_a_search(&plan, reading))
        else {
            break;
        };
        problem.battles.push((*worst).clone());
        let next = search(&problem, |done, all| progress(searches * all + done, (searches + 1) * all))?;
        plan = Plan { fleets_tried: plan.fleets_tried + next.fleets_tried, ..next };
        screened = others.screen(&problem, &plan.fleet)?;
    }

    if !screened.is_empty() {
        problem.battles.extend(screened.iter().take(FINALISTS).map(|&(_, battle)| battle.clone()));
        confirm_all(&problem, &mut plan)?;
        plan.usual_fleet = usual.filter(|usual| usual.fleet.counts() != plan.fleet.counts());
    }
    if plan.is_enough && plan.request.goal == Goal::Cost && plan.request.budget.is_none() {
        take_a_cheaper_tie(&problem, &mut plan)?;
    }
    let counts = plan.fleet.counts();
    let (battle, tally) = problem.worst_battle(&counts, plan.fleet.runs.min(1000))?;
    let battle = battle.with_counts(plan.request.side, &counts);
    plan.why = hopeless::why(&*battle, &tally, plan.request.side);
    plan.assumptions = if plan.request.goal.is_profit() {
        battle
    } else {
        problem.battles[0].with_counts(plan.request.side, &counts)
    }
    .assumptions();

    if !screened.is_empty() {
        problem.battles.truncate(guesses);
        tell_readings(&problem, others, &mut plan)?;
    }
    Ok(plan)
}

/// Freighters and reinforcements are added after the search, and can leave its winner dearer than a rival.
fn take_a_cheaper_tie(problem: &Problem, plan: &mut Plan) -> Result<()> {
    plan.near_ties.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    while plan.near_ties.first().is_some_and(|tie| tie.cost < plan.fleet.cost) {
        let tie = problem.confirm(&plan.near_ties.remove(0).counts(), plan.fleet.runs)?;
        if tie.win.p >= plan.request.win {
            plan.near_ties.push(std::mem::replace(&mut plan.fleet, tie));
        }
    }
    plan.near_ties.retain(|tie| tie.cost <= (1.0 + NEAR) * plan.fleet.cost);
    Ok(())
}

/// Gives the fleet and its rivals their odds under the worst readings.
fn confirm_all(problem: &Problem, plan: &mut Plan) -> Result<()> {
    let has_budget = plan.request.budget.is_some();
    let fleets = problem.reinforced(&plan.fleet.counts()).into_iter();
    let tries = if plan.is_enough && !has_budget { usize::MAX } else { 1 };
    plan.fleet = problem.confirm_or_reinforce(fleets.take(tries), plan.fleet.runs)?;
    plan.is_enough = plan.fleet.win.p >= plan.request.win;
    for rival in plan.near_ties.iter_mut().chain(&mut plan.alone) {
        *rival = problem.confirm(&rival.counts(), rival.runs)?;
    }
    plan.near_ties.retain(|tie| has_budget || tie.win.p >= plan.request.win);
    Ok(())
}

/// Lists each single reading that moves the fleet's chance, and the worst of all. `problem` has the usual reading alone.
fn tell_readings(problem: &Problem, others: &Others, plan: &mut Plan) -> Result<()> {
    let usual_win = problem.confirm(&plan.fleet.counts(), plan.fleet.runs)?.win;
    for (rank, (reading, _)) in others.screen(problem, &plan.fleet)?.into_iter().enumerate() {
        let is_new = plan.readings.iter().all(|told| told.switch != reading.switch);
        if is_new && (rank == 0 || !reading.switch.contains('\n')) && Reading::differs(reading.win, usual_win)
        {
            plan.readings.push(reading);
        }
    }
    plan.usual_win = Reading::differs(usual_win, plan.fleet.win).then_some(usual_win);
    Ok(())
}
