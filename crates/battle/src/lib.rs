//! The space battles of Aleryos, Ferion and OGame.
//!
//! ```text
//! engine ← rules ← scenario ← questions, report, campaign, import, missiles
//! ```
//!
//! `engine` is what all games share, and names none. Each folder of `rules` is one game. A [`Setup`] is what a player
//! wrote, and a [`Scenario`] is the same once it has been checked. The rest are the things that can be asked of one.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

pub mod campaign;
mod engine;
pub mod import;
pub mod missiles;
pub mod questions;
pub mod report;
mod rules;
mod scenario;
#[cfg(test)]
mod tests;

pub use engine::{
    Cost, DamageSplit, Engine, Figure, Flight, Form, Job, PlanetState, Progress, Side, Sides, Spoils,
    UnitRow, Watcher, Winner,
};
pub use rules::{Game, ogame::Catalogue};
pub use scenario::{Scenario, Setup, add_designs, designs_file};
