//! The map: the ground of every tile, and what stands on the few that matter.

use std::{io::Read, ops::Range};

use diagnostic::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::file::{Chunk, damaged};

/// A tile's x and y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[schemars(rename = "MapTile")]
pub struct Spot(pub i64, pub i64);

impl Spot {
    /// Along the axes, as payments measure it.
    pub fn distance(self, other: Self) -> i64 {
        (self.0 - other.0).abs() + (self.1 - other.1).abs()
    }

    pub fn squared_distance(self, other: Self) -> i64 {
        (self.0 - other.0).pow(2) + (self.1 - other.1).pow(2)
    }
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

/// What a tile is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Bare, or with trees.
    Open,
    Rail,
    Road,
    House,
    Station,
    Water,
    Industry,
    /// An object, the end of a bridge or tunnel, or the border.
    Other,
}

/// A tile of a house, industry or station.
#[derive(Clone, Copy, Debug)]
pub struct Building {
    pub spot: Spot,
    pub structure: Structure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    House {
        town: usize,
        kind: usize,
        is_finished: bool,
    },
    Industry(usize),
    /// Its part is 0 for rail, 1 airport, 2 lorry stop, 3 bus stop, 4 oil rig, 5 dock, and more for a waypoint.
    Station {
        id: usize,
        part: u8,
    },
}

/// A tile that is built on, with its value in each of the game's layers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    number: u32,
    pub kind: u8,
    pub owner: u8,
    /// Whether its water is a canal's, if it has water.
    pub is_canal: bool,
    pub m2: u16,
    pub m3: u8,
    pub m4: u8,
    pub m5: u8,
    pub m6: u8,
    pub m7: u8,
    pub m8: u16,
}

impl Tile {
    pub const RAIL: u8 = 1;
    pub const ROAD: u8 = 2;
    const HOUSE: u8 = 3;
    pub const STATION: u8 = 5;
    const WATER: u8 = 6;
    const INDUSTRY: u8 = 8;
    /// The end of a tunnel or a bridge.
    pub const PORTAL: u8 = 9;

    /// The owners from this one on are no company.
    const TOWN: u8 = 15;

    fn set_owner(&mut self, byte: u8) {
        self.owner = byte & 31;
        self.is_canal = byte >> 5 & 3 == 1;
    }
}

/// Puts a byte of a layer into its tile. Of two bytes, the high one comes first.
type Fill = fn(&mut Tile, u8);

/// The layers that are kept for built tiles, each with its bytes a tile.
const LAYERS: [(&[u8; 4], usize, Fill); 8] = [
    (b"MAPO", 1, Tile::set_owner),
    (b"MAP2", 2, |tile, byte| tile.m2 = tile.m2 << 8 | u16::from(byte)),
    (b"M3LO", 1, |tile, byte| tile.m3 = byte),
    (b"M3HI", 1, |tile, byte| tile.m4 = byte),
    (b"MAP5", 1, |tile, byte| tile.m5 = byte),
    (b"MAPE", 1, |tile, byte| tile.m6 = byte),
    (b"MAP7", 1, |tile, byte| tile.m7 = byte),
    (b"MAP8", 2, |tile, byte| tile.m8 = tile.m8 << 8 | u16::from(byte)),
];

#[derive(Debug, Default)]
pub struct Map {
    pub size: [i64; 2],
    version: u16,
    kinds: Vec<u8>,
    heights: Vec<u8>,
    /// Houses, industries and stations, in the order of their numbers.
    buildings: Vec<Tile>,
    /// Likewise all that may have track or road.
    ways: Vec<Tile>,
    /// Likewise the water that a company owns.
    waters: Vec<Tile>,
}

fn ground(kind: u8) -> Ground {
    use Ground::*;
    [Open, Rail, Road, House, Open, Station, Water, Other, Industry]
        .get(usize::from(kind >> 4))
        .copied()
        .unwrap_or(Other)
}

impl Map {
    /// The chunks that [`read`](Self::read) takes.
    pub(super) const CHUNKS: [&[u8; 4]; 11] =
        [b"MAPS", b"MAPT", b"MAPH", b"MAPO", b"MAP2", b"M3LO", b"M3HI", b"MAP5", b"MAPE", b"MAP7", b"MAP8"];

    /// JGRPP's one chunk in place of all but the first.
    pub(super) const WHOLE: &[u8; 4] = b"WMAP";

    pub(super) fn read(&mut self, chunk: Chunk<impl Read>, version: u16) -> Result<()> {
        let tiles = (self.size[0] * self.size[1]) as usize;
        match &chunk.name {
            b"MAPS" => {
                chunk.records(1, |_, map| self.size = [map.word("dim_x"), map.word("dim_y")])?;
                self.version = version;
                let is_possible = |side: &i64| (64..=4096).contains(side) && side.count_ones() == 1;
                self.size
                    .iter()
                    .all(is_possible)
                    .then_some(())
                    .ok_or_else(|| damaged("its map has no possible size"))
            }
            b"MAPT" | Self::WHOLE if !self.kinds.is_empty() => Err(damaged("it has two maps")),
            _ if tiles == 0 => Err(damaged("its map comes before its size")),
            b"MAPH" => chunk.layer(tiles, |_, piece| self.heights.extend_from_slice(piece)),
            b"MAPT" => {
                chunk.layer(tiles, |_, piece| self.kinds.extend_from_slice(piece))?;
                for number in 0..tiles {
                    self.keep(Tile {
                        number: number as u32,
                        kind: self.kinds[number] >> 4,
                        ..Tile::default()
                    });
                }
                Ok(())
            }
            Self::WHOLE => self.read_whole(chunk, tiles),
            name => {
                let (_, width, fill) =
                    LAYERS.into_iter().find(|(known, ..)| *known == name).unwrap_or(LAYERS[0]);
                let finds_waters = name == b"MAPO";
                let mut places = [0; 3];
                chunk.layer(width * tiles, |start, piece| {
                    if finds_waters {
                        self.keep_waters(start, piece);
                    }
                    for (list, next) in
                        [&mut self.buildings, &mut self.ways, &mut self.waters].into_iter().zip(&mut places)
                    {
                        // A piece can end between a tile's two bytes, so this counts bytes and not tiles.
                        while let Some(tile) = list.get_mut(*next >> (width - 1))
                            && let Some(&byte) =
                                piece.get(tile.number as usize * width + (*next & (width - 1)) - start)
                        {
                            fill(tile, byte);
                            *next += 1;
                        }
                    }
                })
            }
        }
    }

    #[inline]
    fn keep(&mut self, tile: Tile) {
        if matches!(tile.kind, Tile::HOUSE | Tile::STATION | Tile::INDUSTRY) {
            self.buildings.push(tile);
        }
        if matches!(tile.kind, Tile::RAIL | Tile::ROAD | Tile::STATION | Tile::PORTAL) {
            self.ways.push(tile);
        }
    }

    /// Most water is sea, so a tile of it is kept only once its owner is known.
    fn keep_waters(&mut self, start: usize, owners: &[u8]) {
        let tiles = (start as u32..).zip(owners.iter().zip(self.kinds.iter().skip(start)));
        let owned = tiles.filter(|&(_, (owner, kind))| kind >> 4 == Tile::WATER && owner & 31 < Tile::TOWN);
        self.waters.extend(owned.map(|(number, _)| Tile { number, kind: Tile::WATER, ..Tile::default() }));
    }

    /// Eight bytes for each tile, and then four more for each, with the low byte of a pair first.
    fn read_whole(&mut self, chunk: Chunk<impl Read>, tiles: usize) -> Result<()> {
        let mut bytes = Vec::new();
        chunk.layer(12 * tiles, |_, piece| bytes.extend_from_slice(piece))?;
        let (main, extra) = bytes.split_at(8 * tiles);
        let both = main.as_chunks().0.iter().zip(extra.as_chunks().0);
        for (number, (&[kind, height, m2_low, m2_high, owner, m3, m4, m5], &[m6, m7, m8_low, m8_high])) in
            (0..).zip(both)
        {
            self.kinds.push(kind);
            self.heights.push(height);
            let [m2, m8] = [[m2_low, m2_high], [m8_low, m8_high]].map(u16::from_le_bytes);
            let mut tile = Tile { number, kind: kind >> 4, m2, m3, m4, m5, m6, m7, m8, ..Tile::default() };
            tile.set_owner(owner);
            self.keep(tile);
            self.waters.extend((tile.kind == Tile::WATER && tile.owner < Tile::TOWN).then_some(tile));
        }
        Ok(())
    }

    /// Where a tile number is. One off the map, as an aircraft can have, is put on its edge.
    pub(super) fn spot(&self, tile: i64) -> Spot {
        let width = self.size[0].max(1);
        Spot(tile & (width - 1), (tile >> width.trailing_zeros()).min(self.size[1] - 1))
    }

    fn index(&self, Spot(x, y): Spot) -> Option<usize> {
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y))
            .then(|| (y * self.size[0] + x) as usize)
    }

    pub fn ground(&self, spot: Spot) -> Ground {
        self.index(spot).map_or(Ground::Other, |index| ground(self.kinds[index]))
    }

    /// Levels above the sea.
    pub fn height(&self, spot: Spot) -> i64 {
        self.index(spot).map_or(0, |index| self.heights[index].into())
    }

    /// The heights of a tile's north, west, east and south corners.
    pub fn corners(&self, Spot(x, y): Spot) -> [i64; 4] {
        [Spot(x, y), Spot(x + 1, y), Spot(x, y + 1), Spot(x + 1, y + 1)].map(|corner| self.height(corner))
    }

    pub fn is_under_bridge(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|index| self.kinds[index] >> 2 & 3 != 0)
    }

    pub fn is_desert(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|index| self.kinds[index] & 3 == 1)
    }

    pub fn building(&self, index: usize) -> Building {
        let tile = self.buildings[index];
        let id = usize::from(tile.m2);
        let structure = match tile.kind {
            Tile::HOUSE => {
                let kind = if self.version >= 348 {
                    tile.m8 & 0xfff
                } else {
                    u16::from(tile.m4) | u16::from(tile.m3 & 64) << 2
                };
                Structure::House { town: id, kind: kind.into(), is_finished: tile.m3 & 128 != 0 }
            }
            Tile::INDUSTRY => Structure::Industry(id),
            _ => Structure::Station { id, part: self.part(tile) },
        };
        Building { spot: self.spot_of(tile), structure }
    }

    /// Which part of a station a tile is, as [`Structure::Station`] counts them.
    pub fn part(&self, station: Tile) -> u8 {
        station.m6 >> 3 & if self.version >= 337 { 15 } else { 7 }
    }

    /// Whether a NewGRF has closed a station's tile to trains. Saves before OpenTTD 14 do not say.
    pub fn is_blocked(&self, station: Tile) -> bool {
        match self.version {
            ..=303 => false,
            304..=334 => station.m6 & 1 == 1,
            _ => station.m3 & 1 == 1,
        }
    }

    pub fn spot_of(&self, tile: Tile) -> Spot {
        self.spot(tile.number.into())
    }

    /// The tiles that may have track or road, row by row.
    pub fn ways(&self) -> &[Tile] {
        &self.ways
    }

    /// The one of those at a place.
    pub fn way_at(&self, spot: Spot) -> Option<Tile> {
        let number = self.index(spot)? as u32;
        self.ways.binary_search_by_key(&number, |tile| tile.number).ok().map(|index| self.ways[index])
    }

    /// The canals, locks and ship depots of all companies.
    pub(super) fn waters(&self) -> &[Tile] {
        &self.waters
    }

    pub fn buildings(&self) -> impl Iterator<Item = Building> {
        (0..self.buildings.len()).map(|index| self.building(index))
    }

    /// The indexes of the buildings in row `y`, from one x to another.
    pub fn buildings_in_row(&self, y: i64, [from, to]: [i64; 2]) -> Range<usize> {
        let before = |x: i64| {
            let tile = y * self.size[0] + x.clamp(0, self.size[0]);
            self.buildings.partition_point(|other| i64::from(other.number) < tile)
        };
        before(from)..before(to + 1)
    }
}

#[cfg(test)]
impl Map {
    /// Changes the track or road on a tile, or builds some there.
    pub(crate) fn rebuild(&mut self, spot: Spot, change: impl FnOnce(&mut Tile)) {
        let number = self.index(spot).unwrap() as u32;
        let index = self.ways.binary_search_by_key(&number, |tile| tile.number).unwrap_or_else(|index| {
            self.ways.insert(index, Tile { number, ..Tile::default() });
            index
        });
        change(&mut self.ways[index]);
    }
}
