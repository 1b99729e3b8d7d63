//! How long a fleet flies, and the deuterium that it burns there and back.

use super::{catalogue::Kind, player::Boosts, settings::Settings};
use crate::engine::Flight;

/// The keys of the drives, each with what a level adds to a ship's speed.
pub(super) const DRIVES: [(&str, f64); 3] =
    [("combustion_drive", 0.1), ("impulse_drive", 0.2), ("hyperspace_drive", 0.3)];
const COMBUSTION: usize = 0;
const IMPULSE: usize = 1;
const HYPERSPACE: usize = 2;

/// A ship's drives, the best first: which it is, the level from which it is fitted, the base speed and the base consumption.
fn drives(kind: Kind) -> &'static [(usize, u64, f64, f64)] {
    use Kind::*;
    match kind {
        SmallCargo => &[(IMPULSE, 5, 10_000.0, 20.0), (COMBUSTION, 0, 5000.0, 10.0)],
        LargeCargo => &[(COMBUSTION, 0, 7500.0, 50.0)],
        LightFighter => &[(COMBUSTION, 0, 12_500.0, 20.0)],
        HeavyFighter => &[(IMPULSE, 0, 10_000.0, 75.0)],
        Cruiser => &[(IMPULSE, 0, 15_000.0, 300.0)],
        Battleship => &[(HYPERSPACE, 0, 10_000.0, 500.0)],
        ColonyShip => &[(IMPULSE, 0, 2500.0, 1000.0)],
        Recycler => {
            &[(HYPERSPACE, 15, 6000.0, 900.0), (IMPULSE, 17, 4000.0, 600.0), (COMBUSTION, 0, 2000.0, 300.0)]
        }
        EspionageProbe => &[(COMBUSTION, 0, 100_000_000.0, 1.0)],
        Bomber => &[(HYPERSPACE, 8, 5000.0, 700.0), (IMPULSE, 0, 4000.0, 700.0)],
        Destroyer => &[(HYPERSPACE, 0, 5000.0, 1000.0)],
        Deathstar => &[(HYPERSPACE, 0, 100.0, 1.0)],
        Battlecruiser => &[(HYPERSPACE, 0, 10_000.0, 250.0)],
        Reaper => &[(HYPERSPACE, 0, 7000.0, 1100.0)],
        Pathfinder => &[(HYPERSPACE, 0, 12_000.0, 300.0)],
        _ => &[],
    }
}

/// One type of ship in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Engine {
    pub(super) speed: f64,
    pub(super) consumption: f64,
}

impl Engine {
    /// `None` for what has no known drive, or if a level that it depends on is not stated.
    pub(super) fn new(
        kind: Kind,
        levels: [Option<u64>; 3],
        boosts: &Boosts,
        settings: &Settings,
    ) -> Option<Self> {
        for &(drive, least, speed, consumption) in drives(kind) {
            let level = levels[drive]?;
            if level >= least {
                // The hair keeps a product such as 300 × 0.7 from falling short of its whole number.
                let burnt = consumption * settings.fuel_factor.0 * (1.0 - boosts.fuel_saved) + 1e-9;
                return Some(Self {
                    speed: speed * (1.0 + level as f64 * DRIVES[drive].1 + boosts.speed),
                    consumption: burnt.floor().max(1.0),
                });
            }
        }
        None
    }
}

/// The flight of so many of each type of ship, at a throttle in percent.
pub(super) fn fly(ships: &[(u64, Engine)], distance: u64, throttle: u64, settings: &Settings) -> Flight {
    const PACE: f64 = 35_000.0;
    let distance = distance as f64;
    let server = settings.fleet_speed.0 as f64;
    let slowest = ships.iter().map(|(_, engine)| engine.speed).fold(f64::MAX, f64::min);
    let effort = |speed: f64| PACE * (10.0 * distance / speed).sqrt();
    let seconds = ((10.0 * effort(slowest) / throttle as f64 + 10.0) / server).round().max(1.0);
    let burnt = |&(count, engine): &(u64, Engine)| {
        // In tenths of its own top speed. A flight of a second or two can round to no time at all.
        let tenths = effort(engine.speed) / (seconds * server - 10.0).max(0.5);
        let load = tenths / 10.0 + 1.0;
        (count as f64 * engine.consumption * distance / PACE * load * load).max(1.0)
    };
    Flight { seconds: seconds as u64, fuel: ships.iter().map(burnt).sum::<f64>().round() }
}
