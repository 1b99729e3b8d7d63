//! Figures and sentences that several commands show in the same way.

use anstyle::AnsiColor;
use battle::questions::Reading;
use dice::Rate;
use input::numbers::grouped;

use crate::output::{percent, wrapped};

/// A longer name would push a table's figures off the screen.
const LONGEST_NAME: usize = 32;

pub(super) const RANGES: &str = "Ranges are 95% confidence intervals.";
pub(super) const CASES: &str =
    "One battle in 20 goes worse than the bad case, and one better than the good case.";

/// In full below a thousand million, and from there to four digits, so that the columns fit.
pub(super) fn amount(number: f64, decimals: usize) -> String {
    let scales = [(1e15, " quadr."), (1e12, " tn"), (1e9, " bn")];
    let Some((scale, name)) = scales.into_iter().find(|&(scale, _)| number.abs() >= scale) else {
        return grouped(number, decimals);
    };
    let whole_digits = ((number.abs() / scale) as u64).ilog10() as usize + 1;
    grouped(number / scale, 4_usize.saturating_sub(whole_digits)) + name
}

/// A name as a row of a table.
pub(super) fn indented(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("  {}…", &name[..end]),
        None => format!("  {name}"),
    }
}

/// In percent, rounded outwards, so that the range shown holds the true one.
pub(super) fn range(rate: Rate) -> String {
    format!("{:.1} to {:.1}%", (rate.low * 1000.0).floor() / 10.0, (rate.high * 1000.0).ceil() / 10.0)
}

/// Each sentence as a paragraph.
pub(super) fn paragraphs(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    sentences.into_iter().map(|sentence| wrapped("", sentence.as_ref())).collect()
}

/// What the other readings of the game's open rules do. `lead` starts the sentence that each line ends.
pub(super) fn open_rules(lead: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| wrapped("  ", &line)).collect();
    if lines.is_empty() {
        return lines;
    }
    let style = AnsiColor::Yellow.on_default();
    format!(
        "{style}The game's manual leaves some rules open, and they matter here.{style:#}\n{}{lines}{}",
        wrapped("", lead),
        wrapped("", "If you know how the game does it, put that line at the top of the file.")
    )
}

pub(super) fn readings(lead: &str, readings: &[Reading]) -> String {
    open_rules(
        lead,
        readings.iter().map(|it| format!("{} of the time with {}", percent(it.win.p), it.label())),
    )
}

/// The parts that are there, with an empty line between them.
pub(super) fn spaced(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}

pub(super) fn repeat(flags: &str) -> String {
    format!("To get this answer again, use {flags}\n")
}
