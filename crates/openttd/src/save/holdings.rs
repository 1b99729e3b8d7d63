//! All that a company has built, as its upkeep counts it.

use std::collections::BTreeMap;

use super::{Save, Spot, Tile};
use crate::{
    economy::construction::{AIRPORTS, Infrastructure, Item},
    vehicles::{Mode, RailType},
};

/// The pieces that each tile of a tunnel or a bridge counts as.
const SPAN_FACTOR: i64 = 4;

/// The pieces that a level crossing's track counts as, and each tile of a lock or a ship depot.
const CROSSING_FACTOR: i64 = 2;
const WATERWORKS_FACTOR: i64 = 2;

/// The road type or tram type of a tile that has none.
const NO_TYPE: u8 = 63;

/// The save version from which kinds of water are numbered 0 to 3.
const WATER_KINDS_VERSION: u16 = 342;

struct Count<'a> {
    save: &'a Save,
    company: usize,
    owned: Infrastructure,
    /// The northern ends of tunnels and bridges that have not met their other end: by axis, row and a tunnel's level.
    open_spans: BTreeMap<(u8, i64, Option<i64>), Spot>,
}

impl Count<'_> {
    fn owns(&self, owner: u8) -> bool {
        usize::from(owner) == self.company
    }

    /// A NewGRF's rail type is taken to cost what plain rail does.
    fn add_track(&mut self, tile: Tile, pieces: i64) {
        let rail = self.save.rail_types.get(usize::from(tile.m8 & 63)).copied().flatten();
        self.owned.track[rail.unwrap_or(RailType::Rail) as usize] +=
            pieces * i64::from(self.owns(tile.owner));
    }

    /// A tile's road and its tramway can each have an owner of their own.
    fn add_halves(&mut self, tile: Tile, [road_owner, tram_owner]: [u8; 2], [roads, tramways]: [i64; 2]) {
        let has_road = tile.m4 & 63 != NO_TYPE && self.owns(road_owner);
        let has_tramway = (tile.m8 >> 6 & 63) as u8 != NO_TYPE && self.owns(tram_owner);
        self.owned.half_roads += roads * i64::from(has_road);
        self.owned.half_tramways += tramways * i64::from(has_tramway);
    }

    /// For so many tiles of straight road that is not plain: a crossing, a stop, a tunnel or a bridge.
    fn add_straight_road(&mut self, tile: Tile, tiles: i64) {
        self.add_halves(tile, [tile.m7 & 31, tile.m3 >> 4], [2 * tiles; 2]);
    }

    fn rail(&mut self, tile: Tile) {
        const PARALLEL: [u8; 2] = [0b001100, 0b110000];
        let pieces = i64::from((tile.m5 & 63).count_ones());
        match tile.m5 >> 6 {
            3 => self.add_track(tile, 1),
            _ if PARALLEL.contains(&(tile.m5 & 63)) => self.add_track(tile, pieces),
            // A junction counts as the square of its pieces.
            _ => self.add_track(tile, pieces * pieces),
        }
        if tile.m5 >> 6 == 1 && self.owns(tile.owner) {
            self.owned.signals += i64::from((tile.m3 >> 4).count_ones());
        }
    }

    fn road(&mut self, tile: Tile) {
        let halves = |bits: u8| i64::from((bits & 15).count_ones());
        match tile.m5 >> 6 {
            0 => self.add_halves(tile, [tile.owner, tile.m3 >> 4], [tile.m5, tile.m3].map(halves)),
            1 => {
                self.add_track(tile, CROSSING_FACTOR);
                self.add_straight_road(tile, 1);
            }
            _ => self.add_halves(tile, [tile.owner; 2], [2; 2]),
        }
    }

    fn station(&mut self, tile: Tile) {
        const AIRPORT: u8 = 1;
        const BUOY: u8 = 6;
        let part = self.save.map.part(tile);
        self.owned.stations += i64::from(self.owns(tile.owner) && part != AIRPORT && part != BUOY);
        match part {
            0 | 7 if !self.save.map.is_blocked(tile) => self.add_track(tile, 1),
            2 | 3 | 8 => self.add_straight_road(tile, 1),
            5 | BUOY => self.owned.canals += i64::from(tile.is_canal && self.owns(tile.owner)),
            _ => {}
        }
    }

    /// Tiles come row by row, so a span's northern end is met first.
    fn portal(&mut self, tile: Tile) {
        let spot = self.save.map.spot_of(tile);
        let towards = tile.m5 & 3;
        let level = self.save.map.corners(spot).into_iter().min().filter(|_| tile.m5 & 128 == 0);
        let line = (towards & 1, if towards & 1 == 0 { spot.1 } else { spot.0 }, level);
        if towards == 1 || towards == 2 {
            self.open_spans.insert(line, spot);
        } else if let Some(start) = self.open_spans.remove(&line) {
            let pieces = SPAN_FACTOR * (start.distance(spot) + 1);
            match tile.m5 >> 2 & 3 {
                0 => self.add_track(tile, pieces),
                1 => self.add_straight_road(tile, pieces),
                _ => self.owned.canals += pieces * i64::from(self.owns(tile.owner)),
            }
        }
    }

    fn water(&mut self, tile: Tile) {
        let [lock, depot] = if self.save.version >= WATER_KINDS_VERSION { [2, 3] } else { [1, 8] };
        let is_middle = tile.m5 >> 2 & 3 == 0;
        let pieces = match tile.m5 >> 4 {
            kind if kind == lock && is_middle => 3 * WATERWORKS_FACTOR,
            kind => i64::from(tile.is_canal) + WATERWORKS_FACTOR * i64::from(kind == depot),
        };
        self.owned.canals += pieces * i64::from(self.owns(tile.owner));
    }
}

impl Save {
    /// What a company pays upkeep for, which is nothing unless upkeep is on.
    pub fn infrastructure(&self, company: usize) -> Infrastructure {
        if self.settings.maintenance == 0 {
            return Infrastructure::default();
        }
        let mut count =
            Count { save: self, company, owned: Infrastructure::default(), open_spans: BTreeMap::new() };
        for &tile in self.map.ways() {
            match tile.kind {
                Tile::RAIL => count.rail(tile),
                Tile::ROAD => count.road(tile),
                Tile::PORTAL => count.portal(tile),
                _ => count.station(tile),
            }
        }
        self.map.waters().iter().for_each(|&tile| count.water(tile));
        let with_airports = self
            .stations
            .values()
            .filter(|it| it.owner == company && it.centres[Mode::Aircraft as usize].is_some());
        for &airport in with_airports.filter_map(|station| AIRPORTS.get(station.airport)) {
            count.owned.add(Item::Airport(airport), 1);
        }
        count.owned
    }
}
