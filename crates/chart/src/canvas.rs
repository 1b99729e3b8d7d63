//! What every chart has: a page, a title, axes and text.

use std::fmt::{self, Write};

use input::numbers::trimmed;

use crate::{SVG_START, Size, escape};

const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#333}.page{fill:#fff}.grid{stroke:#888;opacity:.3}\
    @media(prefers-color-scheme:dark){text{fill:#ddd}.page{fill:#16191d}}";

/// A range that ends on round numbers.
pub(crate) struct Axis {
    least: f64,
    step: f64,
    steps: u32,
}

impl Axis {
    pub(crate) fn spanning(values: impl Iterator<Item = f64> + Clone, most_steps: f64) -> Self {
        let least = values.clone().reduce(f64::min).unwrap_or(0.0);
        let span = Some(values.fold(least, f64::max) - least).filter(|&span| span > 1e-6).unwrap_or(1.0);
        let powers = std::iter::successors(Some(1e-6), |power| Some(power * 10.0)).take(300);
        let step = powers
            .flat_map(|power| [power, 2.0 * power, 5.0 * power])
            .find(|step| span / step <= most_steps)
            .unwrap_or(1.0);
        let start = (least / step + 1e-9).floor() * step;
        Self { least: start, step, steps: ((least + span - start) / step - 1e-9).ceil() as u32 }
    }

    pub(crate) fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        from + (to - from) * (value - self.least) / (self.step * f64::from(self.steps))
    }

    pub(crate) fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|step| self.least + self.step * f64::from(step))
    }
}

/// A number short enough for an axis.
pub(crate) fn label(number: f64) -> String {
    match [(1e12, " tn"), (1e9, " bn"), (1e6, " M")].into_iter().find(|&(scale, _)| number.abs() >= scale) {
        Some((scale, name)) => trimmed(number / scale, 3) + name,
        None => trimmed(number, 4),
    }
}

/// An SVG being drawn, and the edges of its plot.
pub(crate) struct Canvas {
    svg: String,
    pub(crate) size: Size,
    pub(crate) left: f64,
    pub(crate) right: f64,
    pub(crate) top: f64,
    pub(crate) bottom: f64,
}

impl Canvas {
    /// `keys` is the number of entries in the legend. `notes` are lines for the foot of a picture.
    pub(crate) fn new(
        size: Size,
        [title, x_label, y_label]: [&str; 3],
        keys: usize,
        notes: &[String],
    ) -> Self {
        let (width, height, [left, right, top, bottom]) = match size {
            Size::Picture => {
                (800, 440 + 20 * notes.len(), [84.0, if keys > 0 { 630.0 } else { 760.0 }, 64.0, 384.0])
            }
            Size::Card => (480, 280 + 20 * keys.div_ceil(2), [74.0, 440.0, 34.0, 230.0]),
        };
        let mut canvas = Self { svg: String::new(), size, left, right, top, bottom };
        let title = escape(title);
        canvas.add(format_args!(
            r#"{SVG_START} viewBox="0 0 {width} {height}" width="{width}" role="img"><title>{title}</title><style>{STYLE}</style>"#
        ));
        if size == Size::Picture {
            canvas.add(format_args!(r#"<rect class="page" width="800" height="{height}"/><text x="16" y="26" style="font-size:16px;font-weight:bold">{title}</text>"#));
            for (line, note) in notes.iter().enumerate() {
                canvas.text(16.0, bottom + 64.0 + 20.0 * line as f64, "start", note);
            }
        }
        canvas.text(if size == Size::Picture { 16.0 } else { 0.0 }, top - 16.0, "start", y_label);
        canvas.text((left + right) / 2.0, bottom + 42.0, "middle", x_label);
        canvas
    }

    pub(crate) fn add(&mut self, element: fmt::Arguments) {
        writeln!(self.svg, "{element}").expect("a string takes any write");
    }

    pub(crate) fn text(&mut self, x: f64, y: f64, anchor: &str, text: &str) {
        self.add(format_args!(
            r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{}</text>"#,
            escape(text)
        ));
    }

    /// Names an entry of the legend, and gives where its swatch, 20 wide, starts.
    pub(crate) fn key(&mut self, index: usize, name: &str) -> (f64, f64) {
        let (x, y) = match self.size {
            Size::Picture => (644.0, self.top + 8.0 + 20.0 * index as f64),
            Size::Card => {
                (self.left + 200.0 * (index % 2) as f64, self.bottom + 60.0 + 20.0 * (index / 2) as f64)
            }
        };
        // Long names tend to differ at their ends, so it is the middle that goes.
        let letters = Vec::from_iter(name.chars());
        let name = match letters.len() {
            ..=23 => name.into(),
            all => String::from_iter(letters[..11].iter().chain(&['…']).chain(&letters[all - 11..])),
        };
        self.text(x + 26.0, y + 4.0, "start", &name);
        (x, y)
    }

    pub(crate) fn finish(self) -> String {
        self.svg + "</svg>\n"
    }
}
