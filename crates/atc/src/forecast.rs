//! What will go wrong if nobody gives another order.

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

impl Sky<'_> {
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
