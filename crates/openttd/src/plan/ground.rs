//! Whether a station fits on some tiles of a save's map.

use super::{Way, passage::neighbours};
use crate::{
    save::{Ground, Map, Spot, Tile},
    vehicles::Mode,
};

/// The owner of a town's roads.
const TOWN: usize = 15;

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) north: Spot,
    pub(super) size: [i64; 2],
}

impl Area {
    pub(super) fn south(self) -> Spot {
        Spot(self.north.0 + self.size[0] - 1, self.north.1 + self.size[1] - 1)
    }

    /// With so many more tiles at each end of x, and of y.
    pub(super) fn grown(self, [x, y]: [i64; 2]) -> Self {
        Self {
            north: Spot(self.north.0 - x, self.north.1 - y),
            size: [self.size[0] + 2 * x, self.size[1] + 2 * y],
        }
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = Spot> {
        let Self { north: Spot(x, y), size: [width, height] } = self;
        (y..y + height).flat_map(move |y| (x..x + width).map(move |x| Spot(x, y)))
    }
}

/// How well some tiles suit a station.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Ready,
    NeedsEarthworks,
}

impl Way {
    /// The sizes that its station can have, each with the tiles that its track needs beyond it.
    pub(super) fn footprints(self) -> Vec<[[i64; 2]; 2]> {
        match (self.platforms, self.airport) {
            (Some([count, length]), _) => vec![[[length, count], [1, 0]], [[count, length], [0, 1]]],
            (_, Some(airport)) if airport.name == "small" => vec![[[4, 3], [0, 0]]],
            (_, Some(_)) => vec![[[6, 6], [0, 0]]],
            _ => vec![[[1, 1], [0, 0]]],
        }
    }
}

fn is_open(map: &Map, area: Area) -> bool {
    area.tiles().all(|spot| map.ground(spot) == Ground::Open && !map.is_under_bridge(spot))
}

fn is_level(map: &Map, area: Area) -> bool {
    let height = map.height(area.north);
    Area { size: area.size.map(|side| side + 1), ..area }.tiles().all(|corner| map.height(corner) == height)
}

/// Whether a company may put a drive-through stop on a tile: a level, straight, two-way road of its own or a town's.
fn is_street(map: &Map, spot: Spot, company: usize) -> bool {
    let is_straight = |tile: Tile| tile.kind == Tile::ROAD && matches!(tile.m5, 0b0101 | 0b1010);
    map.ground(spot) == Ground::Road
        && !map.is_under_bridge(spot)
        && is_level(map, Area { north: spot, size: [1, 1] })
        && map
            .way_at(spot)
            .is_some_and(|tile| is_straight(tile) && [company, TOWN].contains(&tile.owner.into()))
}

/// A dock needs a bank that slopes straight down to two tiles of open water.
fn dock(map: &Map, spot @ Spot(x, y): Spot) -> Option<Fit> {
    let is_by_land = neighbours(spot).iter().any(|&next| map.ground(next) == Ground::Open);
    if map.ground(spot) != Ground::Water || !is_by_land || map.is_under_bridge(spot) {
        return None;
    }
    let [north, west, east, south] = map.corners(spot);
    let downhill = match [north - west, north - east] {
        [dx @ (-1 | 1), 0] if west == south => Some([dx, 0]),
        [0, dy @ (-1 | 1)] if east == south => Some([0, dy]),
        _ => None,
    };
    let is_afloat =
        |spot| map.ground(spot) == Ground::Water && is_level(map, Area { north: spot, size: [1, 1] });
    let has_water = |[dx, dy]: [i64; 2]| (1..=2).all(|step| is_afloat(Spot(x + step * dx, y + step * dy)));
    Some(if downhill.is_some_and(has_water) { Fit::Ready } else { Fit::NeedsEarthworks })
}

/// Whether a company's station can stand on an area, with the `approach` free on one side of it or the other.
pub(super) fn fit(map: &Map, company: usize, mode: Mode, area: Area, approach: [i64; 2]) -> Option<Fit> {
    let shifted = |side: i64| Area {
        north: Spot(area.north.0 + side * approach[0], area.north.1 + side * approach[1]),
        ..area
    };
    let fit = match mode {
        Mode::Ship => dock(map, area.north)?,
        Mode::Road if is_street(map, area.north, company) => Fit::Ready,
        _ if !is_open(map, area) || !(is_open(map, shifted(1)) || is_open(map, shifted(-1))) => return None,
        _ if is_level(map, area) => Fit::Ready,
        _ => Fit::NeedsEarthworks,
    };
    // It would become a part of a station that it touched.
    area.grown([1, 1]).tiles().all(|spot| map.ground(spot) != Ground::Station).then_some(fit)
}
