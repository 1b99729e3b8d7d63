//! The odds as pictures.

use chart::{Chart, HeatMap, Size};

use crate::{Odds, Side, sweep::Sweep};

/// How a side's losses vary from battle to battle.
pub fn loss_plot(odds: &Odds, side: Side, size: Size) -> String {
    let bars = odds.losses[side]
        .histogram(40)
        .into_iter()
        .map(|[from, to, share]| [from.max(0.0), to, 100.0 * share]);
    let x_label = if odds.side(side).value_lost.is_some() { "Value lost" } else { "Units lost" }.into();
    let title = format!("The {}'s losses", side.key());
    Chart { title, x_label, y_label: "% of battles".into(), bars: bars.collect(), ..Chart::default() }
        .svg(size)
}

impl Sweep {
    /// The attacker's chance, as a line over one figure or a heat map over two.
    pub fn plot(&self, size: Size) -> String {
        let (title, axis) = ("The attacker's chance of winning".into(), |at: usize| {
            (self.axes[at].figure.clone(), self.axes[at].values.clone())
        });
        if self.axes.len() == 2 {
            return HeatMap {
                title,
                columns: axis(0),
                rows: axis(1),
                chances: self.points.iter().map(|point| point.win.p).collect(),
            }
            .svg(size);
        }
        let mut points: Vec<_> = self.points.iter().collect();
        points.sort_by(|a, b| a.at[0].total_cmp(&b.at[0]));
        let mut lines =
            vec![("Win".into(), points.iter().map(|point| (point.at[0], 100.0 * point.win.p)).collect())];
        if points.iter().any(|point| point.draw > 0.0) {
            lines.push((
                "Draw".into(),
                points.iter().map(|point| (point.at[0], 100.0 * point.draw)).collect(),
            ));
        }
        let band =
            points.iter().map(|point| [point.at[0], 100.0 * point.win.low, 100.0 * point.win.high]).collect();
        Chart {
            title,
            x_label: axis(0).0,
            y_label: "%".into(),
            lines,
            band: Some(("95% interval".into(), band)),
            bars: Vec::new(),
        }
        .svg(size)
    }
}
