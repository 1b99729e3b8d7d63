//! The odds over a range of one or two of a scenario's figures.

use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Diagnostic, Result, quoted};
use dice::{Rate, trials};
use input::{names, numbers};
use serde::Serialize;
use serde_json::json;

use crate::{OddsRequest, Scenario, Watch, draft::Draft, import::Keys, odds::choose, odds_watched};

const MAX_POINTS: usize = 10_000;

/// A figure, and the values to give it.
#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct Axis {
    /// Such as `attacker.cruiser`, `attacker.tech.weapons` or `defender.planet.energy`.
    pub figure: String,
    /// In order.
    pub values: Vec<f64>,
}

/// The odds at each point, with the last axis changing fastest.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sweep {
    /// The same for every point.
    pub seed: u64,
    /// One or two.
    pub axes: Vec<Axis>,
    /// Their product.
    pub points: Vec<Point>,
}

/// The odds at one point. With guesses at the defender, against the worst.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Point {
    /// One for each axis.
    pub at: Vec<f64>,
    /// The battles fought.
    pub runs: u64,
    /// The attacker's chance.
    pub win: Rate,
    /// The chance of a draw.
    pub draw: f64,
    /// The attacker's average loss: its value, or its units if none has a cost.
    pub attacker_loss: f64,
    /// The defender's.
    pub defender_loss: f64,
    /// The attacker's, with the debris, in OGame.
    pub profit: Option<f64>,
}

impl Axis {
    /// Reads `FIGURE=FROM..TO`, `FIGURE=FROM..TO:STEP` or `FIGURE=A,B,C`.
    pub fn parse(typed: &str) -> Result<Self> {
        let error = |why: &str| {
            Diagnostic::new(format!("{} {why}", quoted(typed))).hint(
                "write attacker.cruiser=50..100, attacker.cruiser=50..100:5 or attacker.tech.weapons=8,10,12",
            )
        };
        let number = |text: &str| {
            numbers::read_decimal(text.trim())
                .ok()
                .filter(|it| it.is_finite())
                .ok_or_else(|| error("has a number that cannot be read"))
        };
        let (figure, values) = typed.rsplit_once('=').ok_or_else(|| error("has no values"))?;
        let Some((from, rest)) = values.split_once("..") else {
            if values
                .split(',')
                .any(|value| value.len() == 3 && value.starts_with('0') && !value.contains('.'))
            {
                return Err(error("has a comma within a number"));
            }
            return Ok(Self {
                figure: figure.trim().into(),
                values: values.split(',').map(number).collect::<Result<_>>()?,
            });
        };
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        let (is_whole, from, to) = (!from.contains('.') && !to.contains('.'), number(from)?, number(to)?);
        let step = step.map(number).transpose()?.unwrap_or(if is_whole {
            ((to - from) / 20.0).ceil().max(1.0)
        } else {
            (to - from) / 20.0
        });
        let steps = ((to - from) / step + 1e-9).floor();
        if step <= 0.0 || !(0.0..MAX_POINTS as f64).contains(&steps) {
            return Err(error("must rise, in at most 10,000 steps"));
        }
        let value = |index| ((from + step * f64::from(index)) * 1e9).round() / 1e9;
        Ok(Self { figure: figure.trim().into(), values: (0..=steps as u32).map(value).collect() })
    }
}

/// Every combination of the axes' values.
pub fn grid(axes: &[Axis]) -> Result<Vec<Vec<f64>>> {
    let count = axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
    if !(1..=2).contains(&axes.len()) || !(1..=MAX_POINTS).contains(&count) {
        let error = Diagnostic::new("a sweep varies one or two figures, over at most 10,000 points in all");
        return Err(error.hint("use fewer figures or larger steps"));
    }
    let figure = |axis: &Axis| names::fold(&axis.figure).trim_end_matches(".count").to_owned();
    if axes.len() == 2 && figure(&axes[0]) == figure(&axes[1]) {
        return Err(Diagnostic::new(format!("{} is varied twice", quoted(&axes[0].figure)))
            .hint("name two different figures"));
    }
    let extend = |points: Vec<Vec<f64>>, axis: &Axis| {
        points
            .iter()
            .flat_map(|point| axis.values.iter().map(move |&value| [&point[..], &[value]].concat()))
            .collect()
    };
    Ok(axes.iter().fold(vec![Vec::new()], extend))
}

/// The odds at one point, on one thread. Without a number of runs it has up to 4,000, and fewer if it is slow.
pub fn point(
    text: &str,
    axes: &[Axis],
    at: &[f64],
    request: &OddsRequest,
    cancel: &AtomicBool,
) -> Result<Point> {
    let mut draft = Draft::new(text)?;
    let changed = axes.iter().zip(at).try_for_each(|(axis, &value)| draft.set(&axis.figure, value));
    let scenario = changed.and_then(|()| Scenario::parse(&draft.text())).map_err(|mut error| {
        let settings: Vec<_> =
            axes.iter().zip(at).map(|(axis, value)| format!("{} = {value}", axis.figure)).collect();
        if error.message.starts_with("unknown key") {
            error.hint = error
                .hint
                .map(|hint| format!("{hint} (a group must be in the scenario, if only with `count = 0`)"));
        }
        (error.message, error.span) = (format!("with {}: {}", settings.join(" and "), error.message), None);
        error
    })?;
    let affordable = (1e8 / choose(&scenario.battle, request.engine)?.time) as u64;
    let runs = request.runs.or(Some(affordable.clamp(20, 4000)));
    let request = OddsRequest { runs, threads: NonZeroUsize::new(1), ..request.clone() };
    let odds =
        odds_watched(&scenario, &request, Watch { cancel, progress: &mut |_| ControlFlow::Continue(()) })?;
    Ok(Point {
        at: at.into(),
        runs: odds.runs,
        win: odds.outcomes.attacker,
        draw: odds.outcomes.draw.p,
        attacker_loss: odds.losses.attacker.summary().mean,
        defender_loss: odds.losses.defender.summary().mean,
        profit: odds.spoils.map(|spoils| spoils.attacker_profit.mean),
    })
}

/// Works out every point from the same seed. `progress` is told those done, and their number.
pub fn sweep(
    text: &str,
    axes: &[Axis],
    request: &OddsRequest,
    cancel: &AtomicBool,
    mut progress: impl FnMut(u64, u64) + Send,
) -> Result<Sweep> {
    let (grid, mut points) = (grid(axes)?, Vec::new());
    let memory = choose(&Scenario::parse(text)?.battle, request.engine)?.memory;
    let threads = trials::threads_within(request.threads, memory, request.memory).max(1);
    let play = |index: u64, _: trials::Halt| point(text, axes, &grid[index as usize], request, cancel);
    trials::run(
        grid.len() as u64,
        threads,
        cancel,
        || play,
        |point| {
            let flow = if point.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            points.push(point);
            progress(points.len() as u64, grid.len() as u64);
            flow
        },
    );
    if cancel.load(Relaxed) {
        return Err(Diagnostic::new("stopped before the sweep ended"));
    }
    Ok(Sweep { seed: request.seed, axes: axes.into(), points: points.into_iter().collect::<Result<_>>()? })
}

impl Sweep {
    /// A flat record for each point.
    pub fn rows(&self) -> Vec<Keys> {
        let row = |point: &Point| {
            let figures = json!({
                "win": point.win.p, "low": point.win.low, "high": point.win.high, "draw": point.draw, "attacker_loss": point.attacker_loss,
                "defender_loss": point.defender_loss, "profit": point.profit, "runs": point.runs,
            });
            let whole = |value: f64| {
                if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
            };
            let at =
                self.axes.iter().zip(&point.at).map(|(axis, &value)| (axis.figure.clone(), whole(value)));
            at.chain(
                figures.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())),
            )
            .collect()
        };
        self.points.iter().map(row).collect()
    }
}
