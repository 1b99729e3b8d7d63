//! The rating that a dock holds on average, from the vehicles that call there.

use super::pickup;
use crate::economy::station::{CYCLE_TICKS, TERMS};

/// From a pile of 200 units, which costs nothing, to one of over 3,000.
const MOST_POINTS_FOR_A_PILE: f64 = 130.0;

/// What the vehicles that call at a dock add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Service {
    pub(super) calls: f64,
    pub(super) vehicles: f64,
    /// How many stand there with room, on average.
    pub(super) standing: f64,
    /// The points for speed and age, and the share of ships, each weighted by the calls.
    pub(super) points: f64,
    pub(super) ships: f64,
    /// The units that leave, and the same weighted by how crowded their hops are.
    pub(super) leaving: f64,
    pub(super) crowding: f64,
}

impl Service {
    pub(super) fn rating(self, supply: f64, year: f64) -> f64 {
        let calls = self.calls.max(1e-6);
        let squared = self.standing * self.standing;
        // Several vehicles are sometimes there together, and then sometimes none is.
        let attended = if self.vehicles > 1.5 {
            self.standing / (1.0 + squared * squared).sqrt().sqrt()
        } else {
            self.standing
        };
        let attended = attended.min(0.999);
        let gap = (1.0 - attended) * year / calls * if self.vehicles > 1.5 { 1.0 + attended } else { 1.0 };
        // After a ship, the time since the last pickup counts a quarter.
        let cycle = CYCLE_TICKS as f64 * (1.0 + 3.0 * self.ships / calls);
        let pickups = pickup::points(gap * attended / (1.0 - attended) / cycle, gap / cycle);

        // What builds up between two calls: the game judges half of it, and is half way there on average.
        let backlog = supply * gap / year / 4.0 * (1.0 - attended);
        let between_calls = ((backlog - 70.0) / 15.0).clamp(0.0, 40.0);
        // One overloaded hop is enough, so a small share of the cargo counts for more than its share.
        let overloaded = MOST_POINTS_FOR_A_PILE * (self.crowding / self.leaving.max(1e-6)).sqrt();
        pickups + TERMS[2].1 as f64 - between_calls.max(overloaded) + self.points / calls
    }
}
