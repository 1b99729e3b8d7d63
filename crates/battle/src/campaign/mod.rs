//! Ferion's campaign: fleets that follow orders by the day, and the battles that come of it.

mod idle;
mod model;
mod outlook;
mod play;
mod read;
mod story;
#[cfg(test)]
mod tests;

pub use model::Campaign;
pub use outlook::{Holder, Outlook, OutlookReading, PlanetOutlook, PlayerOutlook};
pub use story::{FleetView, GroupView, News, PlanetView, Story, StoryReading};
