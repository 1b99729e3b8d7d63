//! The base set's vehicles: what they cost, and how they move, load and break down.

pub mod aircraft;
pub mod breakdowns;
mod consist;
mod engine;
mod forces;
pub mod ground;
pub mod line;
pub mod loading;
pub mod pace;
pub mod rail;
pub mod road;
pub mod ship;

pub use consist::{Consist, Hold};
pub use engine::{Engine, Mode, RailType};
pub use forces::{Accelerations, Forces, is_realistic};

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

/// What one who watches a vehicle makes of a [`Sighting`]. By default it goes on, and is seen again after the next tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    /// The ticks that it is to stand still.
    pub standing: u64,
    /// It need not be seen again before this tick.
    pub next: u64,
}

impl Watch {
    /// It goes on, and need not be seen again.
    pub const AWAY: Self = Self { standing: 0, next: u64::MAX };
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
