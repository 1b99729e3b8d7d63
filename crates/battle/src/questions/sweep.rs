//! The odds over a range of one or two of a scenario's figures.

use std::{num::NonZeroUsize, ops::ControlFlow};

use diagnostic::{Code, Diagnostic, Result, quoted};
use dice::{Budget, Rate, crew, trials};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    axis::{Axis, MAX_POINTS},
    enemies::{Belief, SET_UP},
    hopeless,
    odds::{fight_guesses, worst_of},
    readings::Reading,
};
use crate::{
    engine::{Job, Side, Winner},
    scenario::{FigurePath, Scenario, Setup},
};

/// Without a number of runs, a point has as many as take so many estimated nanoseconds, within these bounds.
const WORK: f64 = 1e8;
const FEWEST_RUNS: u64 = 20;
const MOST_RUNS: u64 = 4000;

/// The odds at each point, with the last axis changing fastest.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Sweep {
    /// The same for every point.
    pub seed: u64,
    /// One or two.
    pub axes: Vec<Axis>,
    /// Their product, or as much of it as was done when the job was stopped.
    pub points: Vec<Point>,
    /// The other ways to read the game's open rules, at each point where they move the attacker's chance.
    pub readings: Vec<PointReading>,
}

/// The odds at one point. With guesses at the defender, against the worst.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SweepPoint")]
pub struct Point {
    /// One for each axis.
    pub at: Vec<f64>,
    /// The battles fought.
    pub runs: u64,
    /// The attacker's chance.
    pub win: Rate,
    /// The lowest that another reading of the game's open rules makes it.
    pub lowest_win: f64,
    /// The highest.
    pub highest_win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// What the attacker's units cost, if they have a cost. It follows a shipyard's prices.
    pub attacker_cost: Option<f64>,
    /// The defender's.
    pub defender_cost: Option<f64>,
    /// The attacker's average loss: its value, or its units if none has a cost.
    pub attacker_loss: f64,
    /// The defender's.
    pub defender_loss: f64,
    /// The attacker's, with the debris, in OGame.
    pub profit: Option<f64>,
    /// Why the attacker has no chance, if it has none.
    pub why: Option<String>,
}

/// A reading at one point of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PointReading {
    /// The point's value on each axis.
    pub at: Vec<f64>,
    /// The reading, and the chance there.
    #[serde(flatten)]
    pub reading: Reading,
}

/// Every combination of the axes' values.
fn grid(axes: &[Axis]) -> Result<Vec<Vec<f64>>> {
    let count = axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
    if !(1..=2).contains(&axes.len()) || !(1..=MAX_POINTS).contains(&count) {
        let error = Diagnostic::new("a sweep varies one or two figures, over 1 to 10,000 points in all");
        return Err(error.code(Code::Limit).hint("use fewer figures or larger steps"));
    }
    let extend = |points: Vec<Vec<f64>>, axis: &Axis| {
        points
            .iter()
            .flat_map(|point| axis.values.iter().map(move |&value| [&point[..], &[value]].concat()))
            .collect()
    };
    Ok(axes.iter().fold(vec![Vec::new()], extend))
}

/// A scenario, and the figures of it that vary.
struct Varied<'a> {
    setup: &'a Setup,
    axes: &'a [Axis],
    paths: Vec<FigurePath>,
    /// The earlier battles were fought with the figures as they are stated.
    belief: Option<Belief>,
}

impl Varied<'_> {
    fn at(&self, values: &[f64]) -> Result<(Scenario, Option<Belief>)> {
        let mut setup = self.setup.clone();
        let contents = self.axes.iter().zip(values).map(|(axis, &value)| axis.content(value));
        let changed =
            self.paths.iter().zip(contents).try_for_each(|(path, content)| setup.set_figure(path, content));
        let checked =
            |()| Ok((setup.check()?, self.belief.as_ref().map(|belief| belief.meeting(&setup)).transpose()?));
        changed.and_then(checked).map_err(|mut error: Diagnostic| {
            let settings = self
                .axes
                .iter()
                .zip(values)
                .map(|(axis, &value)| format!("{} = {}", axis.figure, axis.label(value)));
            error.message = format!("with {}: {}", Vec::from_iter(settings).join(" and "), error.message);
            error.span = None;
            error.of_key("vary")
        })
    }
}

/// The odds at one point, on one thread.
fn point(
    (scenario, belief): &(Scenario, Option<Belief>),
    at: &[f64],
    job: Job,
) -> Result<(Point, Vec<Reading>)> {
    let affordable = (WORK
        / (scenario.battle().choose(job.engine)?.time + belief.as_ref().map_or(0.0, |_| SET_UP)))
        as u64;
    let runs = job.runs.unwrap_or(affordable.clamp(FEWEST_RUNS, MOST_RUNS));
    // The sweep has already set its memory aside.
    let memory = &Budget::new(job.memory.total());
    let job = Job { threads: NonZeroUsize::new(1), memory, ..job.with_runs(runs) };
    let fought = fight_guesses(scenario, belief.as_ref(), job, &mut |_| ControlFlow::Continue(()))?;
    let worst = worst_of(&fought);
    let tally = worst.tally();
    let readings = worst.readings(job)?;
    let win = tally.rate(Winner::Attacker);
    let chances = || readings.iter().map(|reading| reading.win.p);
    let cost = |side: Side| {
        let groups = &worst.battle.listings()[side];
        groups
            .iter()
            .filter_map(|group| Some(group.cost.total()? * group.count as f64))
            .reduce(|sum, cost| sum + cost)
    };
    let point = Point {
        at: at.into(),
        runs: tally.runs(),
        win,
        lowest_win: chances().fold(win.p, f64::min),
        highest_win: chances().fold(win.p, f64::max),
        draw: tally.rate(Winner::Draw).p,
        attacker_cost: cost(Side::Attacker),
        defender_cost: cost(Side::Defender),
        attacker_loss: tally.mean_loss(Side::Attacker),
        defender_loss: tally.mean_loss(Side::Defender),
        profit: tally.mean_profit(Side::Attacker),
        why: hopeless::why(&*worst.battle, tally, Side::Attacker),
    };
    Ok((point, readings))
}

/// Works out every point from the same seed. `progress` is told those done, and their number.
pub fn sweep(
    setup: &Setup,
    axes: &[Axis],
    job: Job,
    mut progress: impl FnMut(u64, u64) + Send,
) -> Result<Sweep> {
    let of_vary = |error: Diagnostic| error.of_key("vary");
    let grid = grid(axes).map_err(of_vary)?;
    let stated = setup.check()?;
    let paths = axes.iter().map(|axis| setup.find_figure(&stated, &axis.figure).map_err(of_vary));
    let paths = paths.collect::<Result<_>>()?;
    let belief = stated.half_known().map(|setup| Belief::new(setup, None, job)).transpose()?;
    let varied = Varied { setup, axes, paths, belief };
    if varied.paths.len() == 2 && varied.paths[0] == varied.paths[1] {
        let error =
            Diagnostic::new(format!("{} is varied twice", quoted(&axes[0].figure))).code(Code::Conflict);
        return Err(of_vary(error.hint("name two different figures")));
    }
    // A value that is out of range is most likely at an end, and is better told at once.
    let memory_at = |values: &Vec<f64>| Ok(varied.at(values)?.0.battle().choose(job.engine)?.memory);
    let ends = [&grid[0], &grid[grid.len() - 1]].map(memory_at).into_iter().collect::<Result<Vec<u64>>>()?;
    let lease = job.lease(ends[0].max(ends[1]))?;

    let mut sweep = Sweep { seed: job.seed, axes: axes.into(), points: Vec::new(), readings: Vec::new() };
    let mut failure = None;
    let play = |index: u64, _: trials::Halt| {
        let at = &grid[index as usize];
        point(&varied.at(at)?, at, job)
    };
    crew::run(
        grid.len() as u64,
        lease.threads,
        job.cancel,
        || play,
        |found| {
            let Ok((point, readings)) = found.map_err(|error| failure = Some(error)) else {
                return ControlFlow::Break(());
            };
            sweep
                .readings
                .extend(readings.into_iter().map(|reading| PointReading { at: point.at.clone(), reading }));
            sweep.points.push(point);
            progress(sweep.points.len() as u64, grid.len() as u64);
            ControlFlow::Continue(())
        },
    );
    let stopped =
        || Diagnostic::new("the sweep was stopped before its first point ended").code(Code::Stopped);
    failure.or(sweep.points.is_empty().then(stopped)).map_or(Ok(sweep), Err)
}
