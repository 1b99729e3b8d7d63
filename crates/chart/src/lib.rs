//! Lines, histograms and heat maps as SVG that suits both light and dark pages.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod canvas;
mod heat;
mod lines;

use diagnostic::printable;
pub use heat::HeatMap;
pub use lines::Chart;

/// How each of our pictures begins. It tells one of ours, which may be drawn again, from a player's file.
pub const SVG_START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" data-by="theorycraft""#;

/// Where a chart is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// In a file of its own, with its title and a background.
    Picture,
    /// Within a page, legible at a phone's width.
    Card,
}

/// A user's text as the content of an SVG element.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_span_the_plot_and_names_stay_text() {
        let svg =
            Chart { lines: vec![("<script>&".into(), vec![(0.0, 0.0), (50.0, 100.0)])], ..Chart::default() }
                .svg(Size::Picture);
        assert!(
            svg.contains("84.0,384.0 630.0,64.0")
                && svg.contains("&lt;script&gt;&amp;")
                && !svg.contains("<script"),
            "{svg}"
        );
    }
}
