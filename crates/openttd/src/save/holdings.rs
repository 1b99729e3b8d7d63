//! All that a company has built, as its upkeep counts it.

use super::{Save, Tile};
use crate::{
    economy::construction::{AIRPORTS, Infrastructure, Item},
    vehicles::{Mode, RailType},
};

impl Save {
    /// Nothing, unless upkeep is on. Canals are left out, and a tunnel or a bridge counts as its two ends.
    pub fn infrastructure(&self, company: usize) -> Infrastructure {
        let mut owned = Infrastructure::default();
        let is_counted = |tile: &&Tile| usize::from(tile.owner) == company;
        for &tile in self.map.ways().iter().take_while(|_| self.settings.maintenance == 1).filter(is_counted)
        {
            let rail =
                self.rail_types.get(usize::from(tile.m8 & 63)).copied().flatten().unwrap_or(RailType::Rail);
            let pieces = i64::from((tile.m5 & 63).count_ones());
            match (tile.kind, tile.m5 >> 6) {
                (Tile::RAIL, 0) => owned.add(Item::Track(rail), pieces),
                (Tile::RAIL, 1) => {
                    owned.add(Item::Track(rail), pieces);
                    owned.add(Item::Signal, (tile.m3 >> 4).count_ones().into());
                }
                (Tile::RAIL, _) | (Tile::ROAD, 1) => owned.add(Item::Track(rail), 1),
                (Tile::ROAD, _) => owned.add(Item::Road, 1),
                (Tile::PORTAL, _) => {
                    owned.add(if tile.m5 >> 2 & 3 == 0 { Item::Track(rail) } else { Item::Road }, 1)
                }
                _ => match self.map.part(tile) {
                    0 | 7 => owned.add(Item::RailStation(rail, 1, 1), 1),
                    2 | 3 => owned.add(Item::Stop, 1),
                    5 => owned.add(Item::StopOnRoad, 1),
                    _ => {}
                },
            }
        }
        let airports = self
            .stations
            .values()
            .filter(|it| it.owner == company && it.centres[Mode::Aircraft as usize].is_some());
        airports
            .filter_map(|station| AIRPORTS.get(station.airport))
            .for_each(|&airport| owned.add(Item::Airport(airport), 1));
        owned
    }
}
