//! The space battles of Aleryos, Ferion and OGame.
//!
//! A [`Scenario`] is read from text, and [`odds`] fights it many times. Each game has its own folder,
//! with its rules' arithmetic, a plain engine that reads like the rules, and fast engines that have the
//! same distribution of results.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod aim;
mod aleryos;
mod columns;
mod crowd;
mod draft;
mod event;
mod ferion;
pub mod import;
mod log;
mod luck;
mod margin;
mod odds;
mod ogame;
mod outcome;
pub mod plan;
mod plots;
mod raid;
mod readings;
pub mod report;
mod roster;
mod ruleset;
mod scenario;
mod side;
pub mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod units;
mod wrecks;

pub use aleryos::DamageSplit;
pub use columns::columns;
pub use draft::{designs_file, with_designs};
use event::Sink;
use event::{Actor, Effect, Event, UnitId};
pub use ferion::campaign;
pub use luck::{Luck, luck};
pub use margin::{Margin, margin};
pub use odds::{Engine, OddsRequest, Progress, Watch, odds, odds_watched};
pub use ogame::Spoils;
use outcome::Outcome;
pub use outcome::{PlanetState, Winner};
pub use plots::loss_plot;
pub use readings::{OtherReading, other_readings};
pub use scenario::{Game, Scenario};
pub use side::{Side, Sides};
pub use tally::{GroupOdds, Odds, Outcomes, PlanetOdds, SideOdds, SpoilsOdds};
pub use units::{Figure, UnitSheet, catalogue_sheet, scenario_sheet};
