//! What will go wrong if nobody gives another order.

use std::fmt;

use input::numbers::counted;

use crate::{Cause, Loss, Plane, Sky};

/// A loss that is coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trouble {
    /// In how many updates.
    pub updates: u64,
    /// What it would be.
    pub loss: Loss,
}

impl Trouble {
    /// Whether it befalls this plane.
    pub fn involves(&self, plane: &Plane) -> bool {
        self.loss.plane == plane.callsign || self.loss.cause == Cause::Collision(plane.callsign)
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = match self.loss.cause {
            Cause::Collision(other) => &format!("collides with {other}"),
            Cause::Fuel => "runs out of fuel",
            Cause::Crash => "crashes",
            Cause::WrongAltitude => "exits too low",
            Cause::WrongDirection => "lands the wrong way",
            Cause::WrongAirport | Cause::LandedInstead => "lands in the wrong place",
            Cause::WrongExit | Cause::ExitedInstead | Cause::LeftArena => "flies off the radar",
        };
        write!(f, "{} {fate} in {}", self.loss.plane, counted(self.updates, "update"))
    }
}

impl Sky<'_> {
    /// How many updates ahead a player is warned of trouble.
    pub const WARNING: u64 = 4;

    /// The trouble that is near, and the planes that are low on fuel, each in a few words.
    pub fn warnings(self) -> Vec<String> {
        let thirsty = self.flying().filter(|plane| plane.is_low_on_fuel());
        let fuel =
            thirsty.map(|it| format!("{} has fuel for {}", it.callsign, counted(it.fuel.max(0), "move")));
        self.forecast(Self::WARNING).iter().map(Trouble::to_string).chain(fuel).collect()
    }

    /// The first trouble of each plane within so many updates, the soonest first.
    pub fn forecast(self, horizon: u64) -> Vec<Trouble> {
        let mut planes: Vec<Plane> =
            self.flying().chain(self.parked().filter(|plane| plane.cleared > 0)).copied().collect();
        let mut troubles = Vec::new();
        for updates in 1..=horizon {
            planes.retain_mut(|plane| {
                let moved =
                    if plane.moves_at(self.clock + updates) { plane.fly(self.field) } else { Ok(false) };
                troubles.extend(
                    moved.err().map(|cause| Trouble { updates, loss: Loss { plane: plane.callsign, cause } }),
                );
                moved == Ok(false)
            });
            for (index, plane) in planes.iter().enumerate() {
                for other in planes[index + 1..].iter().filter(|other| plane.pose.gap(other.pose) <= 1) {
                    let loss = Loss { plane: plane.callsign, cause: Cause::Collision(other.callsign) };
                    troubles.push(Trouble { updates, loss });
                }
            }
            planes.retain(|plane| !troubles.iter().any(|trouble| trouble.involves(plane)));
        }
        troubles
    }
}
