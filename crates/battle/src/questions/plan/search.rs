//! The search: many leaders climb on few trials, then fewer on more, and fresh trials judge the last.

use std::{cmp::Ordering, convert::Infallible, ops::ControlFlow};

use diagnostic::{Code, Diagnostic, Result};
use dice::{Stream, crew, trials};

use super::{
    answer::{Fleet, Plan},
    problem::{Counts, Problem},
    race::{Merit, Race, Terms},
};

/// The estimated nanoseconds that a search may take: the first if they pay for plenty of trials, else up to the second.
const WORK: [f64; 2] = [2.5e9, 5.5e9];
const PLENTY_OF_TRIALS: f64 = 40_000.0;

/// However slow they are.
const LEAST_TRIALS: f64 = 2500.0;

/// One stage of the search.
struct Stage {
    climbs: usize,
    /// The share of the affordable trials that one fleet gets.
    trials: f64,
    /// The standard errors by which a fleet's wins must exceed those asked for.
    strictness: f64,
}

const STAGES: [Stage; 3] = [
    Stage { climbs: 12, trials: 0.0005, strictness: 0.0 },
    Stage { climbs: 4, trials: 0.002, strictness: 0.0 },
    Stage { climbs: 2, trials: 0.008, strictness: 1.3 },
];

/// Each stage's share of the work. The rest confirms the winner.
const STAGE_SHARE: f64 = 0.3;

/// A climb gets nowhere on fewer trials.
const TRIALS_A_CLIMB: f64 = 1200.0;

/// So many trials show how many freighters a fleet loses.
const TOP_UP_RUNS: u64 = 500;

/// Progress is told in so many steps.
const STEPS: u64 = 1000;

/// A near tie is within this share of the winner's merit, and differs from it in this share of its cost.
pub(super) const NEAR: f64 = 0.05;
const UNLIKE: f64 = 0.04;

/// A climb ends after so many moves in a row that gain nothing.
const MOST_IDLE_MOVES: u32 = 2500;

type Leader = (Counts, Merit);

fn best_first(a: &Leader, b: &Leader) -> Ordering {
    b.1.partial_cmp(&a.1).unwrap_or(Ordering::Equal).then_with(|| a.0.cmp(&b.0))
}

/// The first of the fleets that is enough, or else the last as it is.
fn first_enough(race: &mut Race, fleets: impl IntoIterator<Item = Counts>) -> Leader {
    let mut last = Vec::new();
    for counts in fleets {
        if let Some(merit) = race.challenge(&counts, Merit::JUST_ENOUGH) {
            return (counts, merit);
        }
        last = counts;
    }
    let merit = race.challenge(&last, Merit::NONE);
    (last, merit.unwrap_or(Merit::NONE))
}

fn climb(problem: &Problem, race: &mut Race, start: &Counts, work: f64, dice: &mut Stream) -> Leader {
    let mut leader = (start.clone(), race.challenge(start, Merit::NONE).unwrap_or(Merit::NONE));
    if !leader.1.is_enough && problem.request.budget.is_none() {
        leader = [first_enough(race, problem.reinforced(start)), leader]
            .into_iter()
            .min_by(best_first)
            .expect("there are two");
    }
    let mut idle = 0;
    while idle < MOST_IDLE_MOVES && race.work < work && !trials::Halt::on(problem.job.cancel).is_asked() {
        let counts = problem.neighbour(&leader.0, leader.1.is_enough, dice);
        // A profit has the plunder in it, and so weighs each freighter by itself.
        let counts = if problem.request.goal.is_profit() { counts } else { problem.with_holds(counts) };
        match race.challenge(&counts, leader.1) {
            Some(merit) => (leader, idle) = ((counts, merit), 0),
            None => idle += 1,
        }
    }
    leader
}

/// Estimated nanoseconds for one trial against every guess.
fn time(problem: &Problem, counts: &[u64]) -> Result<f64> {
    let battles = problem.battles.iter().map(|battle| battle.with_counts(problem.request.side, counts));
    battles.map(|battle| Ok(battle.choose(problem.job.engine)?.time)).sum()
}

/// Where the climbs begin, the best first.
fn starts(problem: &Problem, terms: Terms, threads: usize) -> Vec<Leader> {
    let favourites: Vec<_> = [None]
        .into_iter()
        .chain((0..problem.limits.len()).filter(|&group| problem.limits[group] > 0).map(Some))
        .take(64)
        .collect();
    let start = |index: u64, _: trials::Halt| {
        let race = &mut Race::new(problem, terms);
        let favourite = favourites[index as usize];
        Ok::<_, Infallible>(match problem.request.budget {
            Some(budget) => first_enough(race, [problem.bought(budget, favourite)]),
            None => first_enough(race, problem.ladder(favourite).map(|counts| problem.with_holds(counts))),
        })
    };
    let mut starts = Vec::new();
    crew::run(
        favourites.len() as u64,
        threads,
        problem.job.cancel,
        || start,
        |Ok(start)| {
            starts.push(start);
            ControlFlow::Continue(())
        },
    );
    starts.sort_by(best_first);
    starts.dedup();
    starts
}

/// The best few of the rivals that are near the winner in merit, and unlike it and each other.
fn near_ties(problem: &Problem, winner: &Leader, mut rivals: Vec<Leader>) -> Vec<Counts> {
    rivals.sort_by(best_first);
    let mut chosen = vec![winner.0.clone()];
    let Merit { is_enough, score } = winner.1;
    let near = score - NEAR * score.abs()..=score;
    for (counts, _) in
        rivals.into_iter().filter(|(_, merit)| merit.is_enough == is_enough && near.contains(&merit.score))
    {
        let beyond = |a: &Counts, b: &Counts| {
            problem.cost(&a.iter().zip(b).map(|(a, b)| a.saturating_sub(*b)).collect::<Counts>())
        };
        let is_unlike = |other: &Counts| {
            beyond(&counts, other).min(beyond(other, &counts)) > UNLIKE * problem.cost(other)
        };
        if chosen.len() < 5 && chosen.iter().all(is_unlike) {
            chosen.push(counts);
        }
    }
    chosen.split_off(1)
}

pub(super) fn search(problem: &Problem, mut progress: impl FnMut(u64, u64) + Send) -> Result<Plan> {
    let request = problem.request;
    let seed = problem.job.seed;
    let stated = problem.battles[0].choose(problem.job.engine)?;
    let lease = problem.job.lease(stated.memory)?;
    let threads = lease.threads;
    let terms = |stage: u64, trials, strictness| Terms {
        seed: seed.wrapping_add(stage + 1),
        trials,
        strictness,
        slowest: (20.0 * stated.time).max(WORK[1] / 500.0),
    };
    let mut leaders = starts(problem, terms(0, 16, 0.0), threads);
    let Some((first, _)) = leaders.first().filter(|(_, merit)| *merit > Merit::NONE) else {
        return Err(Diagnostic::new("no fleet's battle can be fought within the limits")
            .code(Code::Limit)
            .hint("`battle odds` tells which limit is met"));
    };
    let time = time(problem, first)? + 200.0;
    let affordable = (request.effort * PLENTY_OF_TRIALS.clamp(WORK[0] / time, WORK[1] / time))
        .max(request.effort.sqrt() * LEAST_TRIALS);
    // The rarer result comes once in so many trials.
    let rare = 1.0 / request.win.min(1.0 - request.win);

    let mut rivals = Vec::new();
    let mut fleets_tried = 0;
    let mut steps = 0;
    for (stage, Stage { climbs, trials: share, strictness }) in (1..).zip(STAGES) {
        // A slow battle has fewer climbs, so that each gets somewhere.
        let climbs = climbs.min((affordable * STAGE_SHARE / TRIALS_A_CLIMB) as usize & !1).max(2);
        let trials = (affordable * share).max(rare * stage as f64).clamp(16.0, 60_000.0) as u64;
        let play = |index: u64, _: trials::Halt| {
            let mut race = Race::new(problem, terms(stage, trials, strictness));
            let start = &leaders[index as usize % leaders.len()].0;
            let dice = &mut Stream::new(seed, !(stage << 8 | index));
            let leader =
                climb(problem, &mut race, start, affordable * time * STAGE_SHARE / climbs as f64, dice);
            Ok::<_, Infallible>((leader, race.tried))
        };
        let mut next = Vec::new();
        crew::run(
            climbs as u64,
            threads,
            problem.job.cancel,
            || play,
            |Ok((leader, tried))| {
                next.push(leader);
                fleets_tried += tried.len() as u64;
                steps += (STAGE_SHARE * STEPS as f64) as u64 / climbs as u64;
                rivals.extend(tried.into_iter().filter_map(|(counts, merit)| Some((counts, merit?))));
                progress(steps, STEPS);
                ControlFlow::Continue(())
            },
        );
        next.sort_by(best_first);
        next.dedup_by(|a, b| a.0 == b.0);
        leaders = if next.is_empty() { leaders } else { next };
    }

    drop(lease);
    let runs = (affordable / 25.0).max(10.0 * rare).clamp(100.0, 100_000.0) as u64;
    let mut winner = leaders.swap_remove(0);
    if winner.1.is_enough && !request.goal.is_profit() {
        winner.0 = problem.topped_up(winner.0, runs.min(TOP_UP_RUNS))?;
    }
    let tries = if winner.1.is_enough { usize::MAX } else { 1 };
    let fleet = problem.confirm_or_reinforce(problem.reinforced(&winner.0).into_iter().take(tries), runs)?;
    winner.0 = fleet.counts();
    let is_enough = fleet.win.p >= request.win;
    let others = |fleets: Vec<Counts>| {
        let runs = (runs / fleets.len().max(4) as u64).max(50);
        fleets.iter().map(|counts| problem.confirm(counts, runs)).collect::<Result<Vec<Fleet>>>()
    };
    let mut near_ties = if is_enough || request.budget.is_some() {
        let ties = near_ties(problem, &winner, rivals).into_iter();
        others(
            ties.map(|counts| {
                if request.goal.is_profit() {
                    Ok(counts)
                } else {
                    problem.topped_up(counts, runs.min(TOP_UP_RUNS))
                }
            })
            .collect::<Result<_>>()?,
        )?
    } else {
        Vec::new()
    };
    near_ties.retain(|tie| request.budget.is_some() || tie.win.p >= request.win);
    near_ties.truncate(3);
    let designs = (0..problem.limits.len()).filter(|&group| problem.limits[group] > 0);
    let mut alone = others(
        designs
            .filter_map(|group| Some(problem.bought(request.budget?, Some(group))))
            .filter(|it| it.iter().any(|&count| count > 0))
            .collect(),
    )?;
    alone.sort_by(|a, b| {
        b.win
            .p
            .total_cmp(&a.win.p)
            .then(b.enemy_loss.total_cmp(&a.enemy_loss))
            .then(a.loss.total_cmp(&b.loss))
    });
    Ok(Plan {
        request,
        seed,
        is_enough,
        is_priced: problem.is_priced,
        fleet,
        near_ties,
        alone,
        usual_win: None,
        readings: Vec::new(),
        usual_fleet: None,
        assumptions: Vec::new(),
        why: None,
        fleets_tried,
    })
}
