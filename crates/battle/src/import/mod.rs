//! A scenario from what a player already has: a pasted report or list, or a spreadsheet.

mod found;
mod merge;
mod ogame;
mod sheet;
#[cfg(test)]
mod tests;

pub use found::{Import, ImportSummary, ImportedSide};
