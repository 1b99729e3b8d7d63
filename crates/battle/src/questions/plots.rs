//! The odds as pictures.

use chart::{Chart, HeatMap, Size};
use input::numbers::percent;

use super::{
    summary::Odds,
    sweep::{Point, Sweep},
};
use crate::engine::Side;

/// A picture is passed on without the answer, so it carries the readings itself.
fn reading_notes(odds: &Odds) -> Vec<String> {
    let lead = (!odds.readings.is_empty()).then(|| {
        let usual = percent(odds.outcomes.attacker.p);
        format!("The game's manual leaves some rules open. By the usual reading, drawn here, the attacker wins {usual} of the time.")
    });
    let others = odds.readings.iter().map(|it| format!("It is {} with {}.", percent(it.win.p), it.label()));
    lead.into_iter().chain(others).collect()
}

/// How a side's losses vary from battle to battle.
pub fn loss_plot(odds: &Odds, side: Side, size: Size) -> String {
    let bars = odds.losses[side]
        .histogram(40)
        .into_iter()
        .map(|[from, to, share]| [from.max(0.0), to, 100.0 * share]);
    let x_label = if odds.side(side).value_lost.is_some() { "Value lost" } else { "Units lost" }.into();
    let title = format!("The {}'s losses", side.key());
    Chart {
        title,
        x_label,
        y_label: "% of battles".into(),
        bars: bars.collect(),
        notes: reading_notes(odds),
        ..Chart::default()
    }
    .svg(size)
}

/// The attacker's chance, as a line over one figure or a heat map over two.
pub fn sweep_plot(sweep: &Sweep, size: Size) -> String {
    let title = "The attacker's chance of winning".to_owned();
    if let [across, down] = &sweep.axes[..] {
        // A sweep that was stopped is drawn as far as it has whole columns.
        let columns = sweep.points.len() / down.values.len();
        let chances = sweep.points[..columns * down.values.len()].iter().map(|point| point.win.p).collect();
        return HeatMap {
            title: if sweep.readings.is_empty() {
                title
            } else {
                title + ", by the usual reading of the open rules"
            },
            columns: (across.title(), across.values[..columns].into()),
            rows: (down.title(), down.values.clone()),
            chances,
        }
        .svg(size);
    }
    let mut points: Vec<_> = sweep.points.iter().collect();
    points.sort_by(|a, b| a.at[0].total_cmp(&b.at[0]));
    let line = |name: &str, chance: fn(&Point) -> f64| {
        (name.to_owned(), points.iter().map(|point| (point.at[0], 100.0 * chance(point))).collect())
    };
    let mut lines = vec![line("Win", |point| point.win.p)];
    if points.iter().any(|point| point.draw > 0.0) {
        lines.push(line("Draw", |point| point.draw));
    }
    if !sweep.readings.is_empty() {
        lines.extend([
            line("Worst reading", |point| point.lowest_win),
            line("Best reading", |point| point.highest_win),
        ]);
    }
    let band =
        points.iter().map(|point| [point.at[0], 100.0 * point.win.low, 100.0 * point.win.high]).collect();
    Chart {
        title,
        x_label: sweep.axes[0].title(),
        y_label: "%".into(),
        lines,
        band: Some(("95% interval".into(), band)),
        ..Chart::default()
    }
    .svg(size)
}
