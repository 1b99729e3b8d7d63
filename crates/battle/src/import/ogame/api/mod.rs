//! What the game and its add-ons export for simulators.

mod combat;
mod espionage;
mod fields;
mod fleet;
mod json;
mod prefill;
mod read;

pub(super) use read::read;
