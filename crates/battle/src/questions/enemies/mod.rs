//! An enemy that is only half known: the ones that it may be, and the odds against them.

mod belief;
mod hardest;
mod narrow;
mod odds;
mod possible;

pub(crate) use belief::{Belief, Candidate};
pub(crate) use odds::{Spread, spread};
pub use odds::{Unknown, Unknowns};
pub(crate) use possible::{Possible, SET_UP};
