//! A road vehicle's way between two stops: corners, and turning round.

use super::{
    Consist,
    ground::{FREE, Leg, Step},
    is_realistic,
    line::{Heading, TILE_STEPS, Tile, Trip},
};
use crate::{Rules, Settings};

/// Where a vehicle halts in a drive-through stop.
const HALT: usize = 11;

/// The straight, diagonal and straight steps of a corner, by the heading in and whether it turns to +x or +y.
#[rustfmt::skip]
const CORNERS: [[[[usize; 3]; 2]; 4]; 2] = [
    // Driving on the left: from +x, +y, -x and -y.
    [[[6, 4, 5], [3, 3, 3]], [[3, 3, 2], [6, 4, 6]], [[3, 4, 1], [6, 5, 5]], [[6, 5, 4], [3, 4, 2]]],
    // On the right.
    [[[3, 3, 2], [5, 5, 5]], [[6, 4, 5], [2, 4, 2]], [[7, 4, 5], [3, 4, 2]], [[4, 3, 2], [6, 5, 5]]],
];

struct Way<'a> {
    steps: Vec<Step>,
    heading: Heading,
    /// The height of the present tile's first edge, and of the last step.
    heights: (i64, i64),
    top_speed: Option<i32>,
    settings: &'a Settings,
    rules: Rules,
}

impl Way<'_> {
    fn step(&mut self, index: usize, heading: Heading, slope: i8, height: i64, is_turning_round: bool) {
        let limit = self.top_speed.map_or(FREE, |top| match heading % 2 {
            _ if is_turning_round => top / 2,
            1 => 3 * top / 4,
            _ => FREE,
        });
        let changes_slope = self.steps.last().is_some_and(|last| last.slope != slope);
        let (bend, rise) = (u8::from(heading != self.heading), (height - self.heights.1) as i8);
        self.steps.push(Step { limit, changes_slope, bend, rise, ..Step::new(index, heading, slope) });
        (self.heading, self.heights.1) = (heading, height);
    }

    /// Crosses a tile, without its first `skipped` steps.
    fn cross(&mut self, index: usize, tile: Tile, skipped: usize) {
        let [before, diagonal, after] = CORNERS[self.settings.road_side as usize]
            [usize::from(tile.entry / 2)][usize::from(tile.exit < 4)];
        // A change of heading takes a step of its own.
        let (straight, corner) = (
            [(tile.entry, TILE_STEPS)],
            [(tile.entry, before), (tile.across(), 1 + diagonal), (tile.exit, 1 + after)],
        );
        let runs = if tile.is_straight() { &straight[..] } else { &corner };
        let headings = runs.iter().flat_map(|&(heading, steps)| std::iter::repeat_n(heading, steps));
        for (step, heading) in headings.enumerate().skip(skipped) {
            self.step(index, heading, tile.slope, self.heights.0 + tile.height(step, self.rules), false);
        }
        self.heights.0 += 8 * i64::from(tile.slope);
    }

    /// Turns round at the far edge of a tile, and goes back over it.
    fn turn_round(&mut self, index: usize, tile: Tile) {
        for (step, eighths) in [1, 2, 2, 2, 2, 3, 4].into_iter().enumerate() {
            self.step(index, (tile.exit + eighths) % 8, 0, self.heights.1, step < 5);
        }
        self.cross(index, tile.reversed(), 2);
    }
}

/// A road vehicle's leg.
pub fn leg(tiles: &[Tile], trip: Trip, vehicle: &Consist, settings: &Settings, rules: Rules) -> Leg {
    let facing =
        |index: usize, is_outward: bool| if is_outward { tiles[index] } else { tiles[index].reversed() };
    let (mut at, came_outward) =
        trip.from.map_or((0, true), |(from, came_outward)| (from.first, came_outward));
    let top_speed = is_realistic(vehicle.mode(), settings).then_some(vehicle.engine.top_speed as i32);
    let mut way = Way {
        steps: Vec::new(),
        heading: facing(at, came_outward).entry,
        heights: (0, 0),
        top_speed,
        settings,
        rules,
    };

    way.cross(at, facing(at, came_outward), if trip.from.is_some() { HALT } else { 6 });
    if trip.turns() && !came_outward && at == 3 {
        // At the first stop it turns on a stub beside the road, to keep out of the depot.
        at -= 1;
        let stub = Tile { entry: 4, exit: 2, ..tiles[at] };
        way.cross(at, stub, 0);
        way.turn_round(at, stub);
    } else if trip.turns() {
        way.turn_round(at, facing(at, came_outward));
    }
    while at != trip.to.first {
        at = if trip.is_outward() { at + 1 } else { at - 1 };
        way.cross(at, facing(at, trip.is_outward()), 0);
    }
    // The step after the halt is the arrival.
    way.steps.truncate(way.steps.len() - TILE_STEPS + HALT + 2);
    Leg::new(way.steps, 0, if trip.from.is_some() { 0 } else { 2 }, false, vehicle.engine.top_speed)
}
