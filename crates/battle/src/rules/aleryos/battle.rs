//! An Aleryos battle that has been checked.

use serde::Deserialize;

use super::rules::{Design, Kind, MAX_ROUNDS};
use crate::engine::{self, Crowding, Side, Sides};

pub(super) type Group = engine::Group<Design>;

#[derive(Clone, Debug)]
pub(super) struct Battle {
    pub(super) groups: Sides<Vec<Group>>,
    /// So many of its amounts make a point: thousandths, or finer where an attack would not divide among its shots.
    pub(super) scale: u64,
    pub(super) is_on_ground: bool,
    /// The switches are `None` where the scenario leaves them to our reading.
    pub(super) max_rounds: Option<u64>,
    pub(super) dock_protection: Option<f64>,
    pub(super) firing_order: Sides<Option<FiringOrder>>,
}

/// Which of a side's groups fires first.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum FiringOrder {
    #[serde(rename = "listed")]
    Listed,
    #[serde(rename = "reversed")]
    Reversed,
    #[serde(rename = "heaviest first")]
    HeaviestFirst,
    #[serde(rename = "lightest first")]
    LightestFirst,
}

impl Battle {
    pub(super) fn max_rounds(&self) -> u64 {
        self.max_rounds.unwrap_or(MAX_ROUNDS)
    }

    pub(super) fn dock_protection(&self) -> f64 {
        self.dock_protection.unwrap_or(0.0)
    }

    /// Whether dock protection, when it holds, keeps this group out of the battle.
    pub(super) fn docks(side: Side, design: Design) -> bool {
        side == Side::Defender && design.kind.is_fleet()
    }

    /// Units are hit in turn on the ground, and Aegises cover in turn, so those keep their order.
    pub(super) fn crowding(&self, design: Design, elsewhere: Crowding) -> Crowding {
        if self.is_on_ground || design.kind == Kind::Aegis { Crowding::ARRAYS } else { elsewhere }
    }

    pub(super) fn set_firing_order(&mut self, side: Side, order: FiringOrder) {
        self.firing_order[side] = Some(order);
        self.groups[side].sort_by_key(|group| {
            let place = group.place as i64;
            match order {
                FiringOrder::Listed => (0, place),
                FiringOrder::Reversed => (0, -place),
                FiringOrder::HeaviestFirst => (-group.design.damage, place),
                FiringOrder::LightestFirst => (group.design.damage, place),
            }
        });
    }
}
