//! The track and the roads of a save, and the ways that a company's vehicles take over them.
//!
//! `tile` reads what the map's bits mean, `graph` joins tiles into stretches, and `search` finds the shortest way.
//! `legs` does that for every leg of every vehicle's orders, and `fault` says what is wrong where there is no way.

mod fault;
mod graph;
mod legs;
mod search;
#[cfg(test)]
pub(crate) mod tests;
mod tile;

pub use fault::{Cause, Fault};
pub use graph::{Graph, Run};
pub use legs::{Break, Network};
pub use search::Way;
pub use tile::{Place, Surface};
