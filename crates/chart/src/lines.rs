//! Lines, with a band or bars behind them.

use crate::{
    Size,
    canvas::{Axis, Canvas, label},
};

const COLOURS: [&str; 6] = ["#2f7ed8", "#e07b1a", "#2e9e5b", "#c8445a", "#8a63c9", "#8c8c8c"];
const DASHES: [&str; 2] = ["none", "6 4"];

/// A chart with two axes.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// Above the plot.
    pub title: String,
    /// What runs across.
    pub x_label: String,
    /// What runs up. The axis always includes 0.
    pub y_label: String,
    /// Each line's name and points.
    pub lines: Vec<(String, Vec<(f64, f64)>)>,
    /// A band behind the first line: its name, and at each x its low and high.
    pub band: Option<(String, Vec<[f64; 3]>)>,
    /// Where each bar starts and ends, and its height.
    pub bars: Vec<[f64; 3]>,
    /// Lines at the foot of a picture. A card leaves them to the page around it.
    pub notes: Vec<String>,
}

impl Chart {
    /// The picture.
    pub fn svg(&self, size: Size) -> String {
        let keys = self.lines.len() + usize::from(self.band.is_some());
        let mut canvas = Canvas::new(size, [&self.title, &self.x_label, &self.y_label], keys, &self.notes);
        let Canvas { left, right, top, bottom, .. } = canvas;
        let band = self.band.iter().flat_map(|(_, band)| band);
        let outline =
            band.clone().map(|&[x, low, _]| (x, low)).chain(band.rev().map(|&[x, _, high]| (x, high)));
        let corners = self.bars.iter().flat_map(|&[from, to, height]| [(from, height), (to, height)]);
        let all =
            self.lines.iter().flat_map(|(_, points)| points).copied().chain(outline.clone()).chain(corners);
        let steps = if size == Size::Card { 5.0 } else { 7.0 };
        let (across, up) = (
            Axis::spanning(all.clone().map(|(x, _)| x), steps),
            Axis::spanning(all.map(|(_, y)| y).chain([0.0]), steps),
        );
        let (x, y) = (|x| across.place(x, left, right), |y| up.place(y, bottom, top));
        let path = |points: &mut dyn Iterator<Item = (f64, f64)>| {
            points.map(|(a, b)| format!("{:.1},{:.1} ", x(a), y(b))).collect::<String>()
        };

        for tick in up.ticks() {
            canvas.add(format_args!(r#"<path class="grid" d="M{left} {:.1}H{right}"/>"#, y(tick)));
            canvas.text(left - 8.0, y(tick) + 4.0, "end", &label(tick));
        }
        across.ticks().for_each(|tick| canvas.text(x(tick), bottom + 20.0, "middle", &label(tick)));
        for &[from, to, height] in &self.bars {
            let (width, colour) = ((x(to) - x(from) - 1.0).max(1.0), COLOURS[0]);
            canvas.add(format_args!(
                r#"<path fill="{colour}" d="M{:.1} {bottom}V{:.1}h{width:.1}V{bottom}z"/>"#,
                x(from),
                y(height)
            ));
        }
        if let Some((name, _)) = &self.band {
            let (points, (key, row), colour) =
                (path(&mut outline.clone()), canvas.key(self.lines.len(), name), COLOURS[0]);
            canvas.add(format_args!(r#"<g fill="{colour}" opacity="0.25"><polygon points="{points}"/><path d="M{key} {row}v-5h20v10h-20z"/></g>"#));
        }
        for (index, (name, points)) in self.lines.iter().enumerate() {
            let (colour, dashes) =
                (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
            let (points, (key, row)) = (path(&mut points.iter().copied()), canvas.key(index, name));
            canvas.add(format_args!(
                r#"<g fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"><polyline points="{points}"/><path d="M{key} {row}h20"/></g>"#
            ));
        }
        canvas.finish()
    }
}
