//! What to send, or to build: a search among fleets, on the exact engines.

mod answer;
mod holds;
mod moves;
mod planner;
mod problem;
mod race;
mod search;

pub use answer::{Fleet, Goal, Group, Plan, PlanRequest, UsualFleet};
pub use planner::plan;
pub(super) use problem::flight;
