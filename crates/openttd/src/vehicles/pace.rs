//! How long a vehicle takes over any distance of straight, flat line, without running it.
//!
//! It leaves out braking and bends, so a real leg takes a little longer.

use super::{Consist, Forces, Mode, aircraft, line::TILE_STEPS};
use crate::{Rules, Settings, TICKS_A_DAY, economy::construction::Airport};

/// A vehicle's way up to speed, and its speed from then on.
#[derive(Clone, Debug)]
pub struct Pace {
    /// The tiles covered and the ticks taken, as each speed is reached.
    start: Vec<[f64; 2]>,
    ticks_a_tile: f64,
}

impl Pace {
    /// From a standstill, full or empty.
    pub fn of(vehicle: &Consist, is_full: bool, settings: &Settings, rules: Rules) -> Self {
        let (mode, mut speed, mut start) = (vehicle.mode(), vehicle.engine.top_speed, vec![[0.0; 2]]);
        if matches!(mode, Mode::Train | Mode::Road) {
            let loads = vehicle.holds.iter().map(|hold| hold.capacity * i64::from(is_full));
            let forces = Forces::new(vehicle, loads, settings);
            let [mut tiles, mut ticks] = [0.0; 2];
            speed = 0;
            while speed < vehicle.engine.top_speed
                && let acceleration @ 1.. = forces.acceleration(speed, 0)
            {
                let updates = 256.0 / acceleration as f64;
                speed += 1;
                tiles += updates * (3 * speed / 4) as f64 / (192 * TILE_STEPS) as f64;
                ticks += updates / if mode == Mode::Train { 2.0 } else { 1.0 };
                start.push([tiles, ticks]);
            }
        }
        let tiles_a_day = mode.tiles_a_day((speed / mode.units_a_kmish()).max(4), settings, rules);
        Self { start, ticks_a_tile: TICKS_A_DAY as f64 / tiles_a_day }
    }

    /// The ticks for so many tiles along an axis.
    pub fn ticks(&self, tiles: f64) -> f64 {
        let is_passed = |&[covered, _]: &[f64; 2]| covered <= tiles;
        let is_at_speed = self.start.last().is_some_and(is_passed);
        let reached =
            if is_at_speed { self.start.len() } else { self.start.partition_point(is_passed).max(1) };
        let [covered, ticks] = self.start[reached - 1];
        ticks + (tiles - covered) * self.ticks_a_tile
    }

    /// The ticks from one stop to another that lies so far off along each axis. `airport` is for an aircraft.
    pub fn leg(&self, [dx, dy]: [i64; 2], airport: Option<Airport>, settings: &Settings) -> f64 {
        let (dx, dy) = (dx.abs() as f64, dy.abs() as f64);
        let Some(airport) = airport else { return self.ticks(dx + dy) };
        let overheads =
            [true, false].map(|is_outward| aircraft::overhead(airport, is_outward, false, settings));
        self.ticks(dx.max(dy) + dx.min(dy) / 3.0) + (overheads[0] + overheads[1]) / 2.0
    }
}
