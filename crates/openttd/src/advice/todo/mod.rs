//! One plan: the steps that pay, in an order in which none undoes another and no gain counts twice.

mod choose;
mod deed;
mod new_route;
mod options;
mod step;

pub(super) use choose::Plan;
pub(super) use deed::Deed;
pub use step::{Action, Step};
