//! A scenario from what a player already has: a pasted report or list, or a spreadsheet.

mod found;
mod guesses;
mod merge;
mod ogame;
mod read;
mod report;
mod sheet;
#[cfg(test)]
mod tests;
mod totals;

pub use found::{Import, ImportSummary, ImportedSide, Target};
