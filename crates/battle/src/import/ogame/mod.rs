//! What OGame's players paste: an espionage report or a list of ships.

mod pasted;
mod pieces;
mod reports;
mod words;

pub(super) use pasted::{read, targets};
pub(super) use words::{Meaning, Words};
