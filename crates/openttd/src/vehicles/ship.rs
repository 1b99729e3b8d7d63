//! A ship on straight water.

use super::{Motion, Sighting, Watch, line::Trip};
use crate::Rules;

impl Motion {
    /// One tick of a ship's, and the steps that it takes.
    fn sail(&mut self, top_speed: i64, rules: Rules) -> i64 {
        self.speed = (self.speed + 1).min(top_speed);
        if rules >= Rules::V14 {
            let progress = self.progress + 3 * self.speed / 4;
            self.progress = progress % 192;
            return progress / 192;
        }
        let progress = self.progress - (self.speed + 1);
        self.progress = progress & 255;
        i64::from(progress < 0)
    }
}

/// Sails a leg that starts at tick `now`, and gives its ticks. `watch` is as for a train.
pub fn run(
    trip: Trip,
    top_speed: i64,
    now: u64,
    rules: Rules,
    motion: &mut Motion,
    mut watch: impl FnMut(Sighting) -> Watch,
) -> u64 {
    // A ship arrives on its first step inside the tile.
    let mooring = |tile: usize, is_outward: bool| 16 * tile as i64 + if is_outward { 1 } else { 14 };
    let way = |is_outward: bool| if is_outward { 1 } else { -1 };
    let end = mooring(trip.to.first, trip.is_outward());
    let (mut at, mut heading) = trip
        .from
        .map_or((8, 1), |(from, came_outward)| (mooring(from.first, came_outward), way(came_outward)));
    let (start, mut eighths_left, mut tick) = (at, 0, 0);
    let mut next_look = 0;
    motion.speed = 0;
    loop {
        if trip.from.is_none() && tick < 2 {
            // It loses its first tick in the depot.
        } else if eighths_left > 0 {
            eighths_left -= u8::from((now + tick).is_multiple_of(8));
        } else if heading != way(trip.is_outward()) && at != start {
            (heading, eighths_left, motion.speed) = (-heading, 4, 0);
        } else {
            at += heading * motion.sail(top_speed, rules);
            if (at - end) * way(trip.is_outward()) >= 0 {
                return tick;
            }
        }
        if tick >= next_look {
            let Watch { standing, next } =
                watch(Sighting { tick, speed: motion.speed / 2, tile: (at / 16) as usize });
            if standing > 0 {
                motion.speed = 0;
            }
            (tick, next_look) = (tick + standing, next);
        }
        tick += 1;
    }
}
