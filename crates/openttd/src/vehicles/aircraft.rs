//! An aircraft's leg: the straight flight, and a measured allowance for the airports.

use super::Engine;
use crate::{Settings, TICKS_A_DAY, economy::construction::Airport};

/// A broken-down aircraft flies no faster than this.
pub const BROKEN_SPEED: i64 = 320;

/// Its speed over the ground when taxiing.
pub const TAXI_SPEED: i64 = 50;

/// The listed speed that an aircraft gains in a day.
pub fn gain_a_day(engine: &Engine) -> f64 {
    (2 * 77 * engine.acceleration * TICKS_A_DAY as i64) as f64 / 256.0
}

/// The ticks of a straight flight over so many tiles along each axis.
pub fn flight_ticks(dx: i64, dy: i64, speed: i64, settings: &Settings) -> f64 {
    let (diagonal, straight) = (dx.abs().min(dy.abs()), (dx.abs() - dy.abs()).abs());
    let progress = speed / settings.plane_speed;
    (straight as f64 / progress as f64 + diagonal as f64 / (3 * progress / 4) as f64) * 16.0 * 256.0 / 2.0
}

/// The ticks spent on and around the two airports of a leg.
///
/// Measured for the small and the city airport; the others are taken to be like one of those.
pub fn overhead(airport: Airport, is_outward: bool, is_diagonal: bool, settings: &Settings) -> f64 {
    let at_default = match airport.name {
        "small" | "commuter" => [511.0, 1330.0],
        _ if is_diagonal => [916.0, 901.0],
        _ => [716.0, 931.0],
    };
    let at_full_speed = [611.0 / 716.0, 666.0 / 931.0][usize::from(is_outward)];
    let share = at_full_speed + (1.0 - at_full_speed) * (settings.plane_speed - 1) as f64 / 3.0;
    at_default[usize::from(is_outward)] * share
}

/// The ticks from the hangar to the first terminal.
pub fn first_taxi(airport: Airport) -> u64 {
    if airport.name == "small" { 133 } else { 272 }
}
