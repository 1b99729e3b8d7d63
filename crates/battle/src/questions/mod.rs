//! What can be asked of a scenario.

mod axis;
mod columns;
pub mod design;
mod enemies;
mod hopeless;
mod luck;
mod margin;
mod odds;
pub mod plan;
mod plots;
mod readings;
mod spoils;
mod summary;
mod sweep;
pub mod targets;
mod units;

pub use axis::Axis;
pub use columns::columns;
pub use enemies::{Unknown, Unknowns};
pub use hopeless::obstacle;
pub use luck::{Luck, luck};
pub use margin::{Margin, margin};
pub use odds::{OddsRequest, odds, odds_watched};
pub use plots::{loss_plot, sweep_plot};
pub use readings::{Reading, readings_of};
pub use spoils::SpoilsOdds;
pub use summary::{AllyOdds, GroupOdds, Odds, Outcomes, PlanetOdds, SideOdds};
pub use sweep::{Point, PointReading, Sweep, sweep};
pub use units::{UnitReading, UnitSheet, unit_sheet};
