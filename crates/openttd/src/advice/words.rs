//! Figures and lists within a sentence.

use input::numbers::grouped;

use crate::{TICKS_A_DAY, vehicles::Mode};

pub(super) fn figure(number: f64) -> String {
    grouped(number, 0)
}

/// "1 train" or "3 trains".
pub(super) fn counted(count: impl TryInto<u32>, thing: &str) -> String {
    let count = count.try_into().unwrap_or(u32::MAX);
    format!("{} {thing}{}", figure(count.into()), if count == 1 || thing == "aircraft" { "" } else { "s" })
}

pub(super) fn days(ticks: f64) -> String {
    counted((ticks / TICKS_A_DAY as f64).round() as i64, "day")
}

pub(super) fn noun(mode: Mode) -> &'static str {
    ["train", "road vehicle", "ship", "aircraft"][mode as usize]
}

/// "A", "A and B", or "A, B and C".
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The same, with a count in place of all but the first few.
pub(super) fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const NAMED: usize = 4;
    let others = names.len().saturating_sub(NAMED);
    let names = names.take(NAMED).map(String::from);
    listed(&Vec::from_iter(names.chain((others > 0).then(|| format!("{} more", figure(others as f64))))))
}
