//! What a player can build ships from, in a game whose players design their own.

use std::{fmt::Debug, sync::Arc};

use diagnostic::Result;
use input::Value;
use serde::{Deserialize, Serialize};

use super::{cost::Cost, ruleset::Ruleset, side::Side};

pub(crate) type AnyShipyard = Arc<dyn Shipyard>;

/// Something with a price: what a ship is built on, or one of the things that go into it.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) cost: Cost,
}

#[derive(Clone, Debug)]
pub(crate) struct PriceList {
    pub(crate) frames: Vec<Item>,
    pub(crate) parts: Vec<Item>,
    /// Of one ship.
    pub(crate) most_cost: Option<Cost>,
    /// Whether the parts are single points of a figure, of which a ship has hundreds.
    pub(crate) is_fine: bool,
}

/// One design: a frame, and so many of each part.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Blueprint {
    pub(crate) frame: usize,
    pub(crate) parts: Vec<u64>,
}

/// The frames and the parts that are of any use in one battle.
pub(crate) struct Useful {
    pub(crate) frames: Vec<usize>,
    pub(crate) parts: Vec<usize>,
}

impl PriceList {
    pub(crate) fn cost(&self, blueprint: &Blueprint) -> Cost {
        let mut cost = self.frames[blueprint.frame].cost.clone();
        self.parts.iter().zip(&blueprint.parts).for_each(|(part, &count)| cost.add(&part.cost, count as f64));
        cost.rounded()
    }

    pub(crate) fn is_too_dear(&self, blueprint: &Blueprint) -> bool {
        self.most_cost.as_ref().is_some_and(|most| !self.cost(blueprint).is_within(most))
    }
}

pub(crate) trait Shipyard: Debug + Send + Sync {
    fn prices(&self) -> &PriceList;

    /// Gives a written group the figures that follow from its parts, and returns its cost if the shipyard can tell it.
    fn fit(&self, group: &mut Value) -> Result<Option<Cost>>;

    /// Refuses a shipyard that leaves the size of a ship open, or has nothing for this side.
    fn useful(&self, side: Side, battle: &dyn Ruleset) -> Result<Useful>;

    /// A frame with the least that a ship must have.
    fn bare(&self, frame: usize) -> Blueprint {
        Blueprint { frame, parts: vec![0; self.prices().parts.len()] }
    }

    fn can_build(&self, blueprint: &Blueprint) -> bool;

    /// A group's keys in the game's own figures, even for a design that cannot be built. `None` if it has none.
    fn figures(&self, blueprint: &Blueprint) -> Option<Value>;

    /// A group's keys as a player writes them for this shipyard.
    fn written(&self, blueprint: &Blueprint) -> Value;

    /// What the game has and this shipyard cannot build, in sentences.
    fn omissions(&self) -> Vec<String> {
        Vec::new()
    }

    /// What such a ship is for, as a name for it.
    fn role(&self, blueprint: &Blueprint) -> String;
}
