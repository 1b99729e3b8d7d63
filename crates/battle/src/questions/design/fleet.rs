//! Designs with their counts, and what they cost.

use input::{Value, names};
use serde::{Deserialize, Serialize};

use crate::engine::{AnyShipyard, Blueprint, Cost, Useful};

/// Two fleets are of different kinds if they spend this share of their cost differently, or one has so many times the ships.
const OTHER_SPENDING: f64 = 0.22;
const OTHER_SIZE: f64 = 1.3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Squadron {
    pub(super) blueprint: Blueprint,
    pub(super) count: u64,
}

/// In the order in which they fire.
pub(super) type Fleet = Vec<Squadron>;

/// A shipyard, as far as one battle has a use for it.
pub(super) struct Yard {
    pub(super) shipyard: AnyShipyard,
    pub(super) useful: Useful,
}

impl Yard {
    pub(super) fn is_fine(&self) -> bool {
        self.shipyard.prices().is_fine
    }

    pub(super) fn part_price(&self, part: usize) -> f64 {
        self.shipyard.prices().parts[part].cost.total().unwrap_or(0.0)
    }

    pub(super) fn frame_price(&self, frame: usize) -> f64 {
        self.shipyard.prices().frames[frame].cost.total().unwrap_or(0.0)
    }

    /// Of one ship, with all resources added up.
    pub(super) fn price(&self, Blueprint { frame, parts }: &Blueprint) -> f64 {
        self.frame_price(*frame)
            + parts.iter().enumerate().map(|(part, &count)| self.part_price(part) * count as f64).sum::<f64>()
    }

    pub(super) fn total(&self, fleet: &[Squadron]) -> f64 {
        fleet.iter().map(|it| self.price(&it.blueprint) * it.count as f64).sum()
    }

    pub(super) fn cost(&self, fleet: &[Squadron]) -> Cost {
        let mut cost = Cost::default();
        fleet.iter().for_each(|it| cost.add(&self.shipyard.prices().cost(&it.blueprint), it.count as f64));
        cost.rounded()
    }

    /// The share of a fleet's cost that goes to each frame, and then to each part.
    fn spending(&self, fleet: &[Squadron]) -> Vec<f64> {
        let prices = self.shipyard.prices();
        let mut shares = vec![0.0; prices.frames.len() + prices.parts.len()];
        let total = self.total(fleet);
        for Squadron { blueprint: Blueprint { frame, parts }, count } in fleet {
            shares[*frame] += self.frame_price(*frame) * *count as f64 / total;
            for (part, &fitted) in parts.iter().enumerate() {
                shares[prices.frames.len() + part] +=
                    self.part_price(part) * fitted as f64 * *count as f64 / total;
            }
        }
        shares
    }

    /// Whether a player would see two fleets as different answers.
    pub(super) fn are_unlike(&self, one: &[Squadron], other: &[Squadron]) -> bool {
        let [few, many] = [one, other].map(|fleet| fleet.iter().map(|it| it.count as f64).sum::<f64>());
        let moved =
            self.spending(one).iter().zip(self.spending(other)).map(|(a, b)| (a - b).abs()).sum::<f64>()
                / 2.0;
        moved > OTHER_SPENDING
            || (few / many).max(many / few) > OTHER_SIZE
            || one.len() != other.len() && one.len().min(other.len()) == 1
    }

    /// Each squadron's role, made different from the others and from the names that are taken.
    pub(super) fn names(&self, fleet: &[Squadron], taken: &[String]) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for squadron in fleet {
            let role = self.shipyard.role(&squadron.blueprint);
            let is_free = |name: &String| {
                !taken.iter().chain(&names).any(|other| names::fold(other) == names::fold(name))
            };
            let name = (1..)
                .map(|number| if number == 1 { role.clone() } else { format!("{role} {number}") })
                .find(is_free);
            names.extend(name);
        }
        names
    }
}

/// A group of a scenario, with these keys for its design.
pub(super) fn group(name: &str, count: u64, design: &Value) -> Value {
    Value::table_of("units", [Value::new("name", name), Value::new("count", count as f64)]).over(design)
}
