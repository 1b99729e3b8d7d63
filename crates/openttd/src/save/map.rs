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

/// The layers that are kept for buildings, each with its bytes a tile.
const LAYERS: [(&[u8; 4], usize); 5] = [(b"MAP2", 2), (b"M3LO", 1), (b"M3HI", 1), (b"MAPE", 1), (b"MAP8", 2)];

#[derive(Debug, Default)]
pub struct Map {
    pub size: [i64; 2],
    version: u16,
    kinds: Vec<u8>,
    heights: Vec<u8>,
    /// The tile number of each building, in order, and its value in each of the [`LAYERS`].
    buildings: Vec<(u32, [u16; 5])>,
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
    pub(super) const CHUNKS: [&[u8; 4]; 8] =
        [b"MAPS", b"MAPT", b"MAPH", b"MAP2", b"M3LO", b"M3HI", b"MAPE", b"MAP8"];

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
            _ if tiles == 0 => Err(damaged("its map comes before its size")),
            b"MAPH" => chunk.layer(tiles, |_, piece| self.heights.extend_from_slice(piece)),
            b"MAPT" => {
                chunk.layer(tiles, |_, piece| self.kinds.extend_from_slice(piece))?;
                let is_built = |&(_, kind): &(u32, &u8)| matches!(kind >> 4, 3 | 5 | 8);
                self.buildings =
                    (0..).zip(&self.kinds).filter(is_built).map(|(tile, _)| (tile, [0; 5])).collect();
                Ok(())
            }
            name => {
                let layer = LAYERS.iter().position(|(known, _)| *known == name).unwrap_or(0);
                let (width, mut next) = (LAYERS[layer].1, 0);
                chunk.layer(width * tiles, |start, piece| {
                    // A piece can end between a tile's two bytes, so this counts bytes and not tiles.
                    while let Some((tile, values)) = self.buildings.get_mut(next / width)
                        && let Some(&byte) = piece.get(*tile as usize * width + next % width - start)
                    {
                        values[layer] = values[layer] << 8 | u16::from(byte);
                        next += 1;
                    }
                })
            }
        }
    }

    /// Where a tile number is. One off the map, as an aircraft can have, is put on its edge.
    pub(super) fn spot(&self, tile: i64) -> Spot {
        let width = self.size[0].max(1);
        Spot(tile % width, (tile / width).min(self.size[1] - 1))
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

    pub fn is_desert(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|index| self.kinds[index] & 3 == 1)
    }

    pub fn building(&self, index: usize) -> Building {
        let (tile, [id, low, high, extra, eighth]) = self.buildings[index];
        let id = usize::from(id);
        let structure = match ground(self.kinds[tile as usize]) {
            Ground::House => {
                let kind = if self.version >= 348 { eighth & 0xfff } else { high | (low & 64) << 2 };
                Structure::House { town: id, kind: kind.into(), is_finished: low & 128 != 0 }
            }
            Ground::Industry => Structure::Industry(id),
            _ => {
                Structure::Station { id, part: (extra >> 3) as u8 & if self.version >= 337 { 15 } else { 7 } }
            }
        };
        Building { spot: self.spot(tile.into()), structure }
    }

    pub fn buildings(&self) -> impl Iterator<Item = Building> {
        (0..self.buildings.len()).map(|index| self.building(index))
    }

    /// The indexes of the buildings in row `y`, from one x to another.
    pub fn buildings_in_row(&self, y: i64, [from, to]: [i64; 2]) -> Range<usize> {
        let before = |x: i64| {
            let tile = y * self.size[0] + x.clamp(0, self.size[0]);
            self.buildings.partition_point(|&(other, _)| i64::from(other) < tile)
        };
        before(from)..before(to + 1)
    }
}
