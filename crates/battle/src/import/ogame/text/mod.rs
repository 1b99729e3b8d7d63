//! Reports and lists as people read them: a text is cut into reports, lines and blocks, and those are then understood.

mod blocks;
mod classes;
mod lines;
mod numbers;
mod pieces;
mod read;
mod reports;
mod seen;
mod side;
mod strangers;

pub(super) use read::read;
pub(super) use reports::are_coordinates;
