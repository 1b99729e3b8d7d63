//! The base set's vehicles: what they cost, and how they move, load and break down.

pub mod aircraft;
pub mod breakdowns;
mod consist;
mod engine;
pub mod ground;
pub mod line;
pub mod loading;
pub mod pace;
pub mod rail;
pub mod road;
pub mod ship;

pub use consist::{Consist, Hold};
pub use engine::{Engine, Mode, RailType};

/// Where a vehicle is at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The ticks since it left.
    pub tick: u64,
    /// In km-ish/h, as the game reports it.
    pub speed: i64,
    /// Its tile, by its place along the line.
    pub tile: usize,
}

/// What a vehicle keeps of its motion, through a stop too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motion {
    /// In its mode's own unit.
    pub speed: i64,
    /// 256ths of a unit of speed.
    pub fraction: i64,
    /// Towards the next step.
    pub progress: i64,
}
