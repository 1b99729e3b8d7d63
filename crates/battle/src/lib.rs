//! The space battles of Aleryos, Ferion and OGame.
//!
//! A [`Scenario`] is read from text, and [`odds`] fights it many times. Each game has its own folder,
//! with its rules' arithmetic, a plain engine that reads like the rules, and fast engines that have the
//! same distribution of results.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod aim;
mod aleryos;
mod crowd;
mod event;
mod ferion;
mod odds;
mod ogame;
mod outcome;
mod readings;
mod roster;
mod ruleset;
mod scenario;
mod side;
mod tally;
#[cfg(test)]
mod tests;
mod units;
mod wrecks;

pub use aleryos::DamageSplit;
pub use event::{Actor, Effect, Event, Sink, UnitId};
pub use odds::{Engine, OddsRequest, Progress, Watch, odds, odds_watched};
pub use outcome::{Outcome, PlanetState, Winner};
pub use readings::{OtherReading, other_readings};
pub use scenario::{Game, Scenario, fight};
pub use side::{Side, Sides};
pub use tally::{GroupOdds, Odds, Outcomes, PlanetOdds, SideOdds};
pub use units::{Figure, UnitSheet, catalogue_sheet, scenario_sheet};
