//! Seeded streams, trials on all cores and summary statistics. Knows no game.
//!
//! Everything here gives the same numbers on any machine, instruction set and number of threads.
//! This crate is internal to theorycraft and makes no promise of stability.

mod binomial;
mod bulk;
mod coin;
pub mod crew;
mod memory;
mod poisson;
mod stats;
mod stream;
pub mod trials;
mod vectors;

pub use bulk::{Dice, Threshold, cut, cut_lanes, cut_word};
pub use coin::Coin;
pub use memory::{Budget, Lease, Shortage};
pub use poisson::Poisson;
pub use stats::{Rate, Sample, Summary};
pub use stream::{Roll, Script, Stream};
pub use vectors::Vectors;
