//! What one tile holds: its pieces of track or road, its signals, and what it is a part of.

use crate::{
    save::{Map, Spot, Tile},
    vehicles::RailType,
};

/// A side of a tile: 0 is north-east, and the others follow clockwise. The opposite one is `edge ^ 2`.
pub(super) type Edge = u8;

/// The two edges that each piece joins: along x, along y, and round the north, south, west and east corner.
pub(super) const PIECES: [[Edge; 2]; 6] = [[0, 2], [3, 1], [3, 0], [2, 1], [3, 2], [0, 1]];

/// For each edge, a bit for each piece that touches it.
const TOUCHING: [u8; 4] = [0b100101, 0b101010, 0b011001, 0b010110];

/// The place of the signal that governs a train which leaves a piece by each of its [`PIECES`]' edges.
const SIGNAL_PLACES: [[u8; 2]; 6] = [[3, 2], [2, 3], [2, 3], [0, 1], [3, 2], [1, 0]];

/// The one type of signal that a train may pass from behind.
const PATH_SIGNAL: u16 = 4;

/// The speed limit of each type of bridge, in km-ish/h.
const BRIDGE_SPEEDS: [i64; 13] = [32, 48, 64, 80, 96, 112, 160, 208, 240, 256, 320, 512, 608];

pub(super) fn beyond(Spot(x, y): Spot, edge: Edge) -> Spot {
    [Spot(x - 1, y), Spot(x, y + 1), Spot(x + 1, y), Spot(x, y - 1)][usize::from(edge)]
}

/// Whether going from one piece to the next turns a train by 90°.
pub(super) fn is_right_angle(from: u8, to: u8) -> bool {
    from >= 2 && to >= 2 && from / 2 != to / 2
}

/// What vehicles run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    /// The company's own track.
    Rail,
    /// Anybody's roads.
    Road,
}

/// Something that an order can send a vehicle to, with its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// A rail station.
    Platform(u16),
    /// A station's stops for lorries.
    LorryStop(u16),
    /// Its stops for buses.
    BusStop(u16),
    /// A waypoint.
    Waypoint(u16),
    /// A depot.
    Depot(u16),
}

/// How a tile's pieces lead on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Open,
    /// A depot, a bay or the end of a road. It has one door, and vehicles turn round inside.
    Pocket(Edge),
    /// The end of a tunnel or a bridge, with the edge that points at the other end.
    Portal(Edge),
}

/// What a signal or a one-way road means to a vehicle that comes along a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    None,
    /// A signal that it heeds, and may have to wait at.
    Signal,
    /// It cannot pass.
    Barred,
}

/// A tile of one surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) tile: Tile,
    pub(super) pieces: u8,
    pub(super) shape: Shape,
    pub(super) place: Option<Place>,
}

impl Cell {
    pub(super) fn new(map: &Map, tile: Tile, surface: Surface, company: usize) -> Option<Self> {
        let open = |pieces: u8, place| Some(Self { tile, pieces, shape: Shape::Open, place });
        let straight = |axis: u8, place| open(1 << (axis & 1), place);
        let pocket = |door: Edge, place| Some(Self { shape: Shape::Pocket(door), ..straight(door, place)? });
        let portal = || Some(Self { shape: Shape::Portal(tile.m5 & 3), ..straight(tile.m5, None)? });
        let is_own = usize::from(tile.owner) == company;
        let id = tile.m2;
        match (surface, tile.kind) {
            (Surface::Rail, _) if !is_own => None,
            (Surface::Rail, Tile::RAIL) if tile.m5 >> 6 == 3 => pocket(tile.m5 & 3, Some(Place::Depot(id))),
            (Surface::Rail, Tile::RAIL) => open(tile.m5 & 63, None),
            // A level crossing stores the road's axis.
            (Surface::Rail, Tile::ROAD) if tile.m5 >> 6 == 1 => straight(!tile.m5, None),
            (Surface::Rail, Tile::STATION) if !map.is_blocked(tile) => match map.part(tile) {
                0 => straight(tile.m5, Some(Place::Platform(id))),
                7 => straight(tile.m5, Some(Place::Waypoint(id))),
                _ => None,
            },
            (Surface::Rail, Tile::PORTAL) if tile.m5 >> 2 & 3 == 0 => portal(),
            (Surface::Rail, _) => None,

            // There may be tram track alone.
            (Surface::Road, _) if tile.m4 & 63 == 63 => None,
            (Surface::Road, Tile::ROAD) => match tile.m5 >> 6 {
                0 => {
                    // The half-roads are stored the other way round from the edges.
                    let edges = (tile.m5 << 4).reverse_bits();
                    let joined =
                        (0..6).filter(|&piece| PIECES[piece].iter().all(|edge| edges >> edge & 1 == 1));
                    match edges.count_ones() {
                        0 => None,
                        1 => pocket(edges.trailing_zeros() as Edge, None),
                        _ => open(joined.map(|piece| 1 << piece).sum(), None),
                    }
                }
                1 => straight(tile.m5, None),
                _ => pocket(tile.m5 & 3, Some(Place::Depot(id))).filter(|_| is_own),
            },
            (Surface::Road, Tile::STATION) => {
                let place = match map.part(tile) {
                    2 => Place::LorryStop(id),
                    3 => Place::BusStop(id),
                    8 => Place::Waypoint(id),
                    _ => return None,
                };
                if tile.m5 < 4 { pocket(tile.m5, Some(place)) } else { straight(tile.m5, Some(place)) }
            }
            (Surface::Road, Tile::PORTAL) if tile.m5 >> 2 & 3 == 1 => portal(),
            (Surface::Road, _) => None,
        }
    }

    /// A bit for each piece that a vehicle can take if it comes from the neighbour at an edge.
    pub(super) fn entered_by(&self, edge: Edge) -> u8 {
        match self.shape {
            Shape::Pocket(door) if edge != door => 0,
            Shape::Portal(far) if edge == far => 0,
            _ => self.pieces & TOUCHING[usize::from(edge)],
        }
    }

    /// What a vehicle meets on a piece, on its way to the edge `exit`.
    pub(super) fn sign(&self, surface: Surface, piece: u8, exit: Edge) -> Sign {
        let Tile { kind, m2, m3, m5, .. } = self.tile;
        match (surface, kind, m5 >> 6) {
            (Surface::Rail, Tile::RAIL, 1) => {
                let place =
                    SIGNAL_PLACES[usize::from(piece)][usize::from(PIECES[usize::from(piece)][1] == exit)];
                let is_there = |place: u8| m3 >> (4 + place) & 1 == 1;
                let signal_type = if piece == 3 || piece == 5 { m2 >> 4 } else { m2 } & 7;
                match (is_there(place), is_there(place ^ 1)) {
                    (true, _) => Sign::Signal,
                    (false, true) if signal_type != PATH_SIGNAL => Sign::Barred,
                    _ => Sign::None,
                }
            }
            // One bit closes the road towards the north-east or south-east, and the other the way back.
            (Surface::Road, Tile::ROAD, 0) if m5 >> (4 + exit / 2) & 1 == 1 => Sign::Barred,
            _ => Sign::None,
        }
    }

    /// A bit for its rail type, or none for a NewGRF's, which is taken to suit every train.
    pub(super) fn rail_bit(&self, types: &[Option<RailType>]) -> u8 {
        types.get(usize::from(self.tile.m8 & 63)).copied().flatten().map_or(0, |rail| 1 << rail as u8)
    }

    pub(super) fn is_bridge(&self) -> bool {
        self.tile.kind == Tile::PORTAL && self.tile.m5 & 128 != 0
    }

    pub(super) fn bridge_speed(&self) -> Option<i64> {
        BRIDGE_SPEEDS.get(usize::from(self.tile.m6 >> 2 & 15)).copied().filter(|_| self.is_bridge())
    }
}
