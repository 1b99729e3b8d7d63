//! What to build: designs and their counts, searched together on the exact engines.

mod answer;
mod fleet;
mod judge;
mod moves;
mod problem;
mod report;
mod search;

pub use answer::{Build, Design, DesignRequest, Group, Worth};
pub use report::design;
