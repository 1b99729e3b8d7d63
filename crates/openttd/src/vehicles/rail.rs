//! A train's way between two stops: curves, the depot and the platform.

use super::{
    Consist, RailType,
    ground::{FREE, Leg, Step},
    is_realistic,
    line::{Berth, Heading, TILE_STEPS, Tile, Trip},
};
use crate::{Rules, Settings};

/// The steps from one unit to the next.
pub(super) const UNIT_STEPS: usize = 8;

/// The limit in and out of a depot.
pub const DEPOT_LIMIT: i32 = 61;

/// The limit on a curve whose bends are so many units apart; 0 is a 90° bend.
pub fn curve_limit(spacing: i64, rail: RailType, tilts: bool) -> i64 {
    let base = if spacing == 0 { 61 } else { 232 - (13 - spacing.min(12)).pow(2) };
    let limit = base + base / 2 * [0, 0, 1, 2][rail as usize];
    if tilts { limit + limit / 5 } else { limit }
}

fn eighths(from: Heading, to: Heading) -> i8 {
    ((to + 12 - from) % 8) as i8 - 4
}

/// The spacing that limits a train whose units have these headings, if any does.
pub fn curve_spacing(headings: &[Heading]) -> Option<i64> {
    let turns = headings.windows(2).map(|pair| eighths(pair[1], pair[0]));
    let bends: Vec<(i64, i8)> = (0..).zip(turns).filter(|&(_, turn)| turn != 0).collect();
    match bends[..] {
        _ if bends.iter().any(|(_, turn)| turn.abs() > 1) => Some(0),
        _ if bends.windows(2).any(|pair| pair[1].0 - pair[0].0 == 1) => Some(1),
        [] | [_] => None,
        [(_, first), (_, second)] if first != second => None,
        [(first, _), .., (last, _)] => Some((last - first) / (bends.len() as i64 - 1)),
    }
}

fn steps_of(tile: &Tile) -> usize {
    if tile.is_straight() { TILE_STEPS } else { TILE_STEPS / 2 }
}

/// Where a train's front stops at a berth, in steps from the end of the line that it comes from.
fn stopping_point(tiles: &[Tile], berth: Berth, is_outward: bool) -> usize {
    let passed = if is_outward { &tiles[..berth.first + berth.length] } else { &tiles[berth.first..] };
    passed.iter().map(steps_of).sum::<usize>() - 4
}

/// A train's leg.
pub fn leg(tiles: &[Tile], trip: Trip, train: &Consist, settings: &Settings, rules: Rules) -> Leg {
    let (is_outward, tail) = (trip.is_outward(), UNIT_STEPS * (train.holds.len() - 1));
    let (mut steps, mut headings) =
        (Vec::with_capacity(TILE_STEPS * tiles.len()), Vec::with_capacity(TILE_STEPS * tiles.len()));
    let (mut edge, mut height) = (0, 0);
    for order in 0..tiles.len() {
        let index = if is_outward { order } else { tiles.len() - 1 - order };
        let tile = if is_outward { tiles[index] } else { tiles[index].reversed() };
        let heading = tile.across();
        let first = steps.len();
        steps.resize(first + steps_of(&tile), Step::new(index, heading, tile.slope));
        steps[first].bend = headings.last().map_or(0, |&last| eighths(last, heading).unsigned_abs());
        headings.resize(steps.len(), heading);
        // On a level tile, only the step onto it can change the height.
        let uneven = if tile.slope == 0 { 1 } else { TILE_STEPS };
        for (along, step) in steps[first..].iter_mut().take(uneven).enumerate() {
            let rise = edge + tile.height(along, rules) - height;
            (step.rise, height) = (rise as i8, height + rise);
        }
        edge += 8 * i64::from(tile.slope);
    }

    let end = stopping_point(tiles, trip.to, is_outward);
    let start = match trip.from {
        None => 4,
        // On turning round, the last unit's place becomes the front.
        Some((from, came_outward)) if trip.turns() => {
            steps.len() - 1 - stopping_point(tiles, from, came_outward).saturating_sub(tail)
        }
        Some((from, _)) => stopping_point(tiles, from, is_outward),
    };
    steps.truncate(end + 1);
    for left in 1..=TILE_STEPS - 4 {
        steps[end - left].cut = 20 * left as i32 - 15;
    }
    if is_realistic(train.mode(), settings) {
        add_limits(&mut steps, &headings, train, trip);
    }
    let delay = match trip.from {
        None => 2 + 36,
        Some(_) => 1 + u64::from(trip.turns()),
    };
    Leg::new(steps, start.min(end - 1), delay, trip.turns(), train.engine.top_speed)
}

fn add_limits(steps: &mut [Step], headings: &[Heading], train: &Consist, trip: Trip) {
    let (units, end) = (train.holds.len(), steps.len() - 1);
    // Tiles and units are whole multiples of eight steps long, so nothing changes in between.
    let (mut since_bend, mut since_slope) = (units, units);
    for at in (UNIT_STEPS..=end).step_by(UNIT_STEPS) {
        since_bend = if steps[at].bend > 0 { 0 } else { since_bend + 1 };
        since_slope = if steps[at].slope != steps[at - 1].slope { 0 } else { since_slope + 1 };
        steps[at].changes_slope = since_slope < units;
        if since_bend < units {
            let headings: Vec<Heading> =
                (0..units).map(|unit| headings[at.saturating_sub(UNIT_STEPS * unit)]).collect();
            let limit = curve_spacing(&headings)
                .map_or(FREE, |spacing| curve_limit(spacing, train.rail(), false) as i32);
            steps[at..].iter_mut().take(UNIT_STEPS).for_each(|step| step.limit = limit);
        }
    }
    if trip.from.is_none() {
        let in_depot = steps.iter_mut().take(4 + UNIT_STEPS * (units - 1) + 1);
        in_depot.for_each(|step| step.limit = step.limit.min(DEPOT_LIMIT));
    }
    for (back, step) in (3..TILE_STEPS * trip.to.length).zip(steps.iter_mut().rev()) {
        step.platform_tiles = (back / TILE_STEPS + 1) as u8;
    }
}
