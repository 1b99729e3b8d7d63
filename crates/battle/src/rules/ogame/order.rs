//! The order in which a side's groups fire.

use super::{
    battle::{Battle, FiringOrder},
    catalogue::{Catalogue, Kind, Kind::*},
};
use crate::engine::{OpenRule, Side};

/// Reports since version 7 list ships in this order. Whether they also fire in it is not known.
const FLEET_SCREEN: [Kind; 15] = [
    LightFighter,
    HeavyFighter,
    Cruiser,
    Battleship,
    Battlecruiser,
    Bomber,
    Destroyer,
    Deathstar,
    Reaper,
    Pathfinder,
    SmallCargo,
    LargeCargo,
    ColonyShip,
    Recycler,
    EspionageProbe,
];

impl Battle {
    /// Wave by wave and fleet by fleet, with the planet's owner first.
    pub(super) fn sort_groups(&mut self) {
        let order = self.firing_order.unwrap_or_default();
        for side in Side::BOTH {
            self.groups[side].sort_by_key(|group| {
                let fleet = self.crews[side][group.place].fleet;
                let kind = group.design.kind;
                let on_screen = FLEET_SCREEN
                    .iter()
                    .position(|&listed| listed == kind)
                    .filter(|_| order == FiringOrder::FleetScreen);
                (
                    group.wave,
                    side == Side::Defender && fleet != self.target.owner,
                    fleet,
                    on_screen.unwrap_or(FLEET_SCREEN.len()),
                    kind,
                )
            });
        }
    }

    /// The other order, if it is open and puts some ships elsewhere.
    pub(super) fn other_order(&self) -> Option<OpenRule> {
        let mut other = Self { firing_order: Some(FiringOrder::FleetScreen), ..self.clone() };
        other.sort_groups();
        let present = |battle: &Self| {
            Vec::from_iter(battle.groups.all().filter(|group| group.count > 0).map(|group| group.place))
        };
        let is_open = self.firing_order.is_none()
            && self.catalogue == Catalogue::V7
            && present(self) != present(&other);
        is_open.then(|| OpenRule::new("firing_order", [("\"fleet_screen\"".into(), other)]))
    }
}
