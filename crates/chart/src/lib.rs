//! Lines and bands as SVG that suits both light and dark pages.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

use std::fmt;

use diagnostic::{numbers::trimmed, printable};

const COLOURS: [&str; 6] = ["#2f7ed8", "#e07b1a", "#2e9e5b", "#c8445a", "#8a63c9", "#8c8c8c"];
const DASHES: [&str; 2] = ["none", "6 4"];
const STYLE: &str = "text{font:13px sans-serif;fill:#333}.page{fill:#fff}.grid{stroke:#888;opacity:.3}\
    @media(prefers-color-scheme:dark){text{fill:#ddd}.page{fill:#16191d}}";

/// The plot's edges, in a picture of 800 by 440.
const LEFT: f64 = 84.0;
const RIGHT: f64 = 630.0;
const TOP: f64 = 64.0;
const BOTTOM: f64 = 384.0;

/// A chart. Its `Display` is the SVG.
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
}

/// A range that ends on round numbers.
struct Axis {
    least: f64,
    step: f64,
    steps: u32,
}

impl Axis {
    fn spanning(values: impl Iterator<Item = f64> + Clone) -> Self {
        let least = values.clone().reduce(f64::min).unwrap_or(0.0);
        let most = values.fold(least + 1.0, f64::max);
        let powers = std::iter::successors(Some(0.1), |power| Some(power * 10.0)).take(300);
        let step = powers
            .flat_map(|power| [power, 2.0 * power, 5.0 * power])
            .find(|step| (most - least) / step <= 7.0)
            .unwrap_or(1.0);
        let least = (least / step).floor() * step;
        Self { least, step, steps: ((most - least) / step).ceil() as u32 }
    }

    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        from + (to - from) * (value - self.least) / (self.step * f64::from(self.steps))
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|step| self.least + self.step * f64::from(step))
    }
}

/// A user's text as the content of an SVG element.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "")
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let band = self.band.iter().flat_map(|(_, band)| band);
        let outline =
            band.clone().map(|&[x, low, _]| (x, low)).chain(band.rev().map(|&[x, _, high]| (x, high)));
        let all = self.lines.iter().flat_map(|(_, points)| points).copied().chain(outline.clone());
        let (across, up) =
            (Axis::spanning(all.clone().map(|(x, _)| x)), Axis::spanning(all.map(|(_, y)| y).chain([0.0])));
        let (x, y) = (|x| across.place(x, LEFT, RIGHT), |y| up.place(y, BOTTOM, TOP));
        let path = |points: &mut dyn Iterator<Item = (f64, f64)>| {
            points.map(|(a, b)| format!("{:.1},{:.1} ", x(a), y(b))).collect::<String>()
        };
        let text = |x: f64, y: f64, anchor: &str, text: &str| {
            format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{}</text>"#, escape(text))
        };

        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 440" width="800" role="img">"#
        )?;
        writeln!(
            f,
            r#"<title>{}</title><style>{STYLE}</style><rect class="page" width="800" height="440"/>"#,
            escape(&self.title)
        )?;
        writeln!(
            f,
            r#"<text x="16" y="26" style="font-size:16px;font-weight:bold">{}</text>"#,
            escape(&self.title)
        )?;
        writeln!(
            f,
            "{}{}",
            text(16.0, 50.0, "start", &self.y_label),
            text((LEFT + RIGHT) / 2.0, 426.0, "middle", &self.x_label)
        )?;
        for tick in up.ticks() {
            let label = text(LEFT - 8.0, y(tick) + 4.0, "end", &trimmed(tick, 1));
            writeln!(f, r#"<path class="grid" d="M{LEFT} {:.1}H{RIGHT}"/>{label}"#, y(tick))?;
        }
        for tick in across.ticks() {
            writeln!(f, "{}", text(x(tick), BOTTOM + 20.0, "middle", &trimmed(tick, 1)))?;
        }
        let key = |row: usize| TOP + 8.0 + 20.0 * row as f64;
        if let Some((name, _)) = &self.band {
            let (points, row) = (path(&mut outline.clone()), key(self.lines.len()));
            let swatch = format!(r#"<rect x="644" y="{}" width="20" height="10"/>"#, row - 5.0);
            let label = text(670.0, row + 4.0, "start", name);
            writeln!(
                f,
                r#"<g fill="{}" opacity="0.25"><polygon points="{points}"/>{swatch}</g>{label}"#,
                COLOURS[0]
            )?;
        }
        for (index, (name, points)) in self.lines.iter().enumerate() {
            let (colour, dashes) =
                (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
            let (points, row) = (path(&mut points.iter().copied()), key(index));
            write!(f, r#"<g fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}">"#)?;
            writeln!(
                f,
                r#"<polyline points="{points}"/><path d="M644 {row}h20"/></g>{}"#,
                text(670.0, row + 4.0, "start", name)
            )?;
        }
        writeln!(f, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_span_the_plot_and_names_stay_text() {
        let svg =
            Chart { lines: vec![("<script>&".into(), vec![(0.0, 0.0), (50.0, 100.0)])], ..Chart::default() }
                .to_string();
        assert!(
            svg.contains("84.0,384.0 630.0,64.0")
                && svg.contains("&lt;script&gt;&amp;")
                && !svg.contains("<script"),
            "{svg}"
        );
    }
}
