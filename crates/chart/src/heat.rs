//! A chance over a grid, as colours.

use crate::{
    Size,
    canvas::{Canvas, label},
};

/// From 0 to 1. They differ in lightness too, for those who do not see the hues.
const SHADES: [[f64; 3]; 3] = [[179.0, 74.0, 20.0], [240.0, 232.0, 214.0], [29.0, 96.0, 178.0]];

/// A grid of chances.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// Above the plot.
    pub title: String,
    /// What runs across, and its values.
    pub columns: (String, Vec<f64>),
    /// What runs up, and its values.
    pub rows: (String, Vec<f64>),
    /// From 0 to 1, a column at a time.
    pub chances: Vec<f64>,
}

fn colour(chance: f64) -> String {
    let (end, share) = (SHADES[if chance < 0.5 { 0 } else { 2 }], (2.0 * chance - 1.0).abs());
    let [red, green, blue] =
        std::array::from_fn(|at| (SHADES[1][at] + share * (end[at] - SHADES[1][at])) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl HeatMap {
    /// The picture.
    pub fn svg(&self, size: Size) -> String {
        let (keys, (columns, rows)) = ([1.0, 0.75, 0.5, 0.25, 0.0], (&self.columns.1, &self.rows.1));
        let mut canvas = Canvas::new(size, [&self.title, &self.columns.0, &self.rows.0], keys.len(), &[]);
        let Canvas { left, right, top, bottom, .. } = canvas;
        let (width, height) = ((right - left) / columns.len() as f64, (bottom - top) / rows.len() as f64);
        for (index, &chance) in self.chances.iter().enumerate() {
            let (x, y) = (
                left + width * (index / rows.len()) as f64,
                bottom - height * (index % rows.len() + 1) as f64,
            );
            let (fill, width, height) = (colour(chance), width + 0.5, height + 0.5);
            canvas.add(format_args!(
                r#"<path fill="{fill}" d="M{x:.1} {y:.1}h{width:.1}v{height:.1}h-{width:.1}z"/>"#
            ));
        }
        for (index, &value) in columns.iter().enumerate().step_by((56.0 / width).ceil() as usize) {
            canvas.text(left + width * (index as f64 + 0.5), bottom + 20.0, "middle", &label(value));
        }
        for (index, &value) in rows.iter().enumerate().step_by((24.0 / height).ceil() as usize) {
            canvas.text(left - 8.0, bottom - height * (index as f64 + 0.5) + 4.0, "end", &label(value));
        }
        for (index, chance) in keys.into_iter().enumerate() {
            let (x, y) = canvas.key(index, &format!("{}%", 100.0 * chance));
            canvas.add(format_args!(r#"<path fill="{}" d="M{x} {y}v-7h20v14h-20z"/>"#, colour(chance)));
        }
        canvas.finish()
    }
}
