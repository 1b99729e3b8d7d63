//! From a search to its answer: the fleets checked in new trials, why they win, and what more would be worth.
//!
//! Few readings of the open rules matter to any one battle. So a search starts with the usual one, and takes up the one
//! that is worst for its leader between stages.

use std::ops::ControlFlow;

use diagnostic::{Diagnostic, Result};
use dice::Stream;

use super::{
    answer::{Build, Design, DesignRequest, Group, Worth},
    fleet::{Fleet, Squadron, group},
    judge::{FALLS_SHORT, Judge, Record, Terms},
    problem::{Case, Problem},
    search::{Leader, STAGES, Search},
};
use crate::{
    engine::{AnyBattle, Job, Side, Tally, tally_with},
    questions::{hopeless, readings::Reading},
    scenario::Setup,
};

/// The most trials that check a fleet, that compare readings, and that weigh one more part; and the nanoseconds that they may take.
const CHECKING: (f64, f64) = (40_000.0, 1e8);
const SCREENING: (f64, f64) = (1500.0, 1.5e7);
const WEIGHING: (f64, f64) = (10_000.0, 1e7);

const MOST_ANSWERS: usize = 3;

/// One more of a figure is as much as this share of a ship's price buys.
const A_LITTLE: f64 = 0.04;

/// The search under the usual reading alone has this share of the work, and is shown if it does better by this share.
const USUAL_EFFORT: f64 = 0.3;
const CLEARLY_BETTER: f64 = 0.02;

/// A fleet's trials in one case.
struct Tried<'a> {
    case: &'a Case,
    battle: AnyBattle,
    tally: Tally,
    record: Record,
}

struct Reporter<'a> {
    problem: &'a Problem<'a>,
    setup: &'a Setup,
    text: &'a str,
    /// Whether a fleet must hold under every reading, or only under the usual one.
    is_wary: bool,
}

impl Reporter<'_> {
    /// In each case, the worst first. The dice had no part in the search.
    fn try_all<'a>(
        &self,
        cases: &'a [Case],
        fleet: &[Squadron],
        (most, time): (f64, f64),
    ) -> Result<Vec<Tried<'a>>> {
        let Problem { job, request, .. } = self.problem;
        let job = job.with_runs(self.problem.affordable_trials(cases, fleet, time, most));
        let mut all = Vec::new();
        for (case, battle) in cases.iter().filter_map(|case| Some((case, self.problem.battle(case, fleet)?)))
        {
            let mut record = Record::default();
            let watcher = &mut |_| ControlFlow::Continue(());
            let tally = tally_with(&*battle, battle.choose(job.engine)?, job, watcher, |log| {
                record.add(log, &*battle, request.side)
            })?;
            all.push(Tried { case, battle, tally, record });
        }
        all.sort_by(|a, b| a.tally.compare(&b.tally, request.side));
        Ok(all)
    }

    /// The cases that are worst for a fleet: the very worst, and any of the next that luck could have put behind it.
    fn worst_cases(&self, cases: &[Case], fleet: &[Squadron]) -> Result<Vec<Case>> {
        let cases = &mut if self.is_wary { self.problem.with_readings(cases, fleet)? } else { cases.into() };
        // A fleet soon fits itself to one enemy, and then another of those that are left is the hardest.
        if self.problem.is_narrowed() {
            let mut hardest = self.problem.usual_cases(fleet)?;
            hardest.retain(|new| !cases.iter().any(|old| old.is_same(new)));
            cases.extend(hardest);
        }
        let tried = if cases.len() > 1 { self.try_all(cases, fleet, SCREENING)? } else { Vec::new() };
        let Some(worst) = tried.first() else { return Ok(cases.clone()) };
        let win = |it: &Tried| it.tally.success(self.problem.request.side);
        Ok(tried
            .iter()
            .take(2)
            .filter(|it| win(it).low <= win(worst).high)
            .map(|it| it.case.clone())
            .collect())
    }

    /// Whether the groups that are kept meet the chance with no help.
    fn needs_nothing(&self, cases: &[Case]) -> Result<bool> {
        let DesignRequest { side, win, .. } = *self.problem.request;
        let worst = self.worst_cases(cases, &[])?;
        Ok(self.try_all(&worst, &[], WEIGHING)?.first().is_some_and(|it| it.tally.success(side).low >= win))
    }

    /// Every stage of a search that must hold in all these cases.
    fn search(
        &self,
        search: &mut Search,
        cases: &[Case],
        mut leaders: Vec<Leader>,
        mut step: impl FnMut(),
    ) -> Result<Vec<Fleet>> {
        let problem = self.problem;
        let mut active: Vec<Case> = Vec::new();
        for stage in 0..STAGES.len() {
            leaders.sort_by(|a, b| a.1.total_cmp(&b.1));
            let worst = self.worst_cases(cases, &leaders[0].0)?;
            let is_new = |old: &Case| !worst.iter().any(|it| it.is_same(old));
            active = worst.iter().cloned().chain(active.into_iter().filter(is_new).take(1)).collect();
            leaders = search.climb(stage, &active, leaders)?;
            step();
        }
        // A leader may owe its place to luck, so each meets new dice, and is reinforced if it needs that.
        let checked = |(fleet, _): Leader| {
            let cases = &self.worst_cases(cases, &fleet)?;
            let trials = problem.affordable_trials(cases, &fleet, CHECKING.1 / 2.0, CHECKING.0);
            let terms = Terms { cases, seed: !problem.job.seed, trials, strictness: 1.5 };
            Ok(problem.reinforced(&mut Judge::new(problem, terms), &fleet, &mut Stream::new(terms.seed, 0)))
        };
        let leaders =
            problem.kinds(leaders, MOST_ANSWERS + 1).into_iter().map(checked).collect::<Result<_>>()?;
        let mut leaders = problem.kinds(leaders, MOST_ANSWERS);
        let is_enough = leaders[0].1 < FALLS_SHORT;
        leaders.truncate(if is_enough { MOST_ANSWERS } else { 1 });
        Ok(leaders.into_iter().map(|(fleet, _)| fleet).collect())
    }

    fn scenario(&self, fleet: &[Squadron], names: &[String]) -> Result<String> {
        let Problem { yard, request, .. } = self.problem;
        let mut setup = self.setup.clone();
        if !request.keeps_fleet {
            // An earlier battle may name one of them.
            let count = if setup.has_history() { setup.sides[request.side].units.len() } else { 0 };
            setup.sides[request.side].units.truncate(count);
            setup.set_counts(request.side, std::iter::repeat(0));
        }
        let written =
            |(it, name): (&Squadron, &String)| group(name, it.count, &yard.shipyard.written(&it.blueprint));
        setup.sides[request.side].units.extend(fleet.iter().zip(names).map(written));
        setup.save_over(self.text)
    }

    fn build(&self, cases: &[Case], fleet: &[Squadron]) -> Result<Build> {
        let Problem { yard, request, kept, taken, .. } = self.problem;
        let worst = self.worst_cases(cases, fleet)?;
        let Tried { battle, tally, record, .. } = self.try_all(&worst, fleet, CHECKING)?.swap_remove(0);
        let names = yard.names(fleet, taken);
        let prices = yard.shipyard.prices();
        let unit = |(Squadron { blueprint, count }, name): (&Squadron, &String)| Group {
            name: name.clone(),
            count: *count,
            cost: prices.cost(blueprint).total().unwrap_or(0.0),
            chassis: (!prices.is_fine).then(|| prices.frames[blueprint.frame].name.clone()),
            parts: prices
                .parts
                .iter()
                .map(|part| part.name.clone())
                .zip(blueprint.parts.iter().copied())
                .filter(|&(_, count)| count > 0)
                .collect(),
        };
        let built =
            battle.listings()[request.side].iter().map(|group| group.place >= kept.len()).collect::<Vec<_>>();
        let merits = (0..built.len())
            .filter(|&group| built[group])
            .filter_map(|group| battle.merit(request.side, group));
        let cost = yard.cost(fleet);
        Ok(Build {
            cost: cost.total().unwrap_or(0.0),
            resources: cost.resources().collect(),
            units: fleet.iter().zip(&names).map(unit).collect(),
            win: tally.success(request.side),
            loss: tally.mean_loss(request.side),
            intact: battle
                .planet()
                .filter(|it| request.side == Side::Attacker && it.state.buildings > 0)
                .map(|it| record.intact(it)),
            why: hopeless::why(&*battle, &tally, request.side)
                .unwrap_or_else(|| Vec::from_iter(merits).join(" ")),
            runs: tally.runs(),
            scenario: self.scenario(fleet, &names)?,
        })
    }

    fn worth(&self, cases: &[Case], fleet: &[Squadron]) -> Result<Vec<Worth>> {
        let Problem { yard, request, taken, .. } = self.problem;
        let worst = &self.worst_cases(cases, fleet)?[..1];
        let chance = |fleet: &[Squadron]| {
            Ok::<_, Diagnostic>(
                self.try_all(worst, fleet, WEIGHING)?.first().map(|it| it.tally.success(request.side).p),
            )
        };
        let now = chance(fleet)?.unwrap_or(0.0);
        let mut all = Vec::new();
        for (index, name) in yard.names(fleet, taken).into_iter().enumerate() {
            for part in yard.useful.parts.iter().copied().map(Some).chain([None]) {
                let mut larger = fleet.to_vec();
                let Squadron { blueprint, count } = &mut larger[index];
                let more = match part {
                    Some(part) if yard.is_fine() => A_LITTLE * yard.price(blueprint) / yard.part_price(part),
                    Some(_) => 1.0,
                    None => A_LITTLE * *count as f64,
                };
                let more = more.ceil() as u64;
                *part.map_or(count, |part| &mut blueprint.parts[part]) += more;
                let cost = yard.total(&larger) - yard.total(fleet);
                let Some(gain) = chance(&larger)?.map(|win| win - now).filter(|_| cost > 0.0) else {
                    continue;
                };
                all.push(Worth {
                    group: name.clone(),
                    part: part.map_or("count".into(), |part| yard.shipyard.prices().parts[part].name.clone()),
                    more,
                    cost: (cost * 1e6).round() / 1e6,
                    gain,
                    gain_per_cost: gain / cost,
                    fits: yard.shipyard.can_build(&larger[index].blueprint),
                });
            }
        }
        all.sort_by(|a, b| b.gain_per_cost.total_cmp(&a.gain_per_cost));
        Ok(all)
    }

    /// Each single reading that moves a fleet's chance, and the worst of all.
    fn readings(&self, cases: &[Case], fleet: &[Squadron]) -> Result<Vec<Reading>> {
        let cases = &self.problem.with_readings(cases, fleet)?;
        let tried = if cases.iter().all(|case| case.is_usual) {
            Vec::new()
        } else {
            self.try_all(cases, fleet, (WEIGHING.0, CHECKING.1))?
        };
        let win = |it: &Tried| it.tally.success(self.problem.request.side);
        let Some(usual) = tried.iter().find(|it| it.case.is_usual).map(win) else { return Ok(Vec::new()) };
        let mut readings: Vec<Reading> = Vec::new();
        for (rank, it) in
            tried.iter().enumerate().filter(|(_, it)| !it.case.is_usual && Reading::differs(win(it), usual))
        {
            let is_new = readings.iter().all(|told| told.switch != it.case.switch);
            readings.extend(
                (is_new && (rank == 0 || it.case.switch.lines().count() == 1))
                    .then(|| Reading::new(it.case.switch.clone(), win(it))),
            );
        }
        Ok(readings)
    }
}

/// Searches for what to build. `text` is the scenario's own, whose comments each answer keeps. `progress` is told the steps done, and their number.
pub fn design(
    setup: &Setup,
    text: &str,
    request: &DesignRequest,
    job: Job,
    mut progress: impl FnMut(u64, u64),
) -> Result<Design> {
    /// What a thread needs for the battles of a search, which leaves out any that is larger.
    const BYTES_A_THREAD: u64 = 32 << 20;
    let problem = &Problem::new(setup, request, job)?;
    let reporter = Reporter { problem, setup, text, is_wary: true };
    let threads = job.lease(BYTES_A_THREAD)?.threads;
    let mut done = 0;
    let mut step = || {
        done += 1;
        progress(done, STAGES.len() as u64 + 3);
    };

    let search = &mut Search { problem, effort: 1.0, threads, fleets_tried: 0 };
    let starts = search.starts(&problem.first_cases())?;
    let mut cases = problem.cases(&starts[0].0)?;
    step();
    let fleets = reporter.search(search, &cases, starts.clone(), &mut step)?;
    if problem.is_narrowed() {
        cases = problem.cases(&fleets[0])?;
    }
    let mut assumptions = problem.assumptions(&cases);
    if request.keeps_fleet && request.budget.is_none() && reporter.needs_nothing(&cases)? {
        assumptions
            .insert(0, "The ships that you have are enough by themselves, so you need build nothing.".into());
    }
    let mut builds = fleets.iter().map(|fleet| reporter.build(&cases, fleet)).collect::<Result<Vec<_>>>()?;
    let best = builds.remove(0);
    let readings = reporter.readings(&cases, &fleets[0])?;
    step();

    let mut usual_fleet = None;
    if !readings.is_empty() {
        let usual = Vec::from_iter(cases.iter().filter(|case| case.is_usual).cloned());
        search.effort = USUAL_EFFORT;
        let reporter = Reporter { is_wary: false, ..reporter };
        let build = reporter.build(&usual, &reporter.search(search, &usual, starts, || ())?[0])?;
        let is_cheaper = request.budget.is_none() && build.cost < (1.0 - CLEARLY_BETTER) * best.cost;
        usual_fleet = is_cheaper.then_some(build);
    }
    let meets_chance = |build: &Build| request.budget.is_some() || build.win.high >= request.win;
    let is_intact = request.intact.zip(best.intact).is_none_or(|(wanted, left)| left + 0.005 >= wanted);
    Ok(Design {
        side: request.side,
        wanted: request.budget.is_none().then_some(request.win),
        budget: request.budget.as_ref().and_then(|budget| budget.total()),
        wanted_intact: request.intact,
        seed: job.seed,
        is_enough: meets_chance(&best) && is_intact,
        alternatives: builds.into_iter().filter(meets_chance).collect(),
        worth: reporter.worth(&cases, &fleets[0])?,
        best,
        readings,
        usual_fleet,
        assumptions,
        fleets_tried: search.fleets_tried,
    })
}
