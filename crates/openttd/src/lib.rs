//! OpenTTD's economy and vehicles, and the questions that players ask of them.
//!
//! [`economy`] and [`vehicles`] are the game's rules, in its own integer arithmetic, for the base set
//! without NewGRFs. [`route`] lets them act on each other over years, and [`questions`] answers with reasons.
//! Money is in pounds and speeds are in km-ish/h throughout.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

pub mod advice;
pub mod economy;
pub mod network;
pub mod plan;
pub mod questions;
pub mod route;
pub mod save;
#[cfg(test)]
mod tests;
pub mod typed;
mod units;
pub mod vehicles;
mod world;

pub use units::{Currency, SpeedUnit};
pub use world::{Climate, Date, Rules, Settings, TICKS_A_DAY, at_most, within};
