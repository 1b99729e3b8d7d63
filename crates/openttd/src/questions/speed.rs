//! How fast things go: units, acceleration, curves and slopes.

use diagnostic::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Rules, Settings, SpeedUnit, TICKS_A_DAY,
    vehicles::{
        Consist, Forces, Mode, Motion, RailType, Sighting, Watch, aircraft, is_realistic,
        line::{self, Berth, Trip},
        rail, road,
    },
    within,
};

/// The trial line is level for so many tiles, and then climbs for so many.
const LEVEL: usize = 300;
const CLIMB: usize = 120;

#[derive(Clone, Debug)]
pub struct Request {
    pub rules: Rules,
    pub settings: Settings,
    pub mode: Mode,
    pub speed: i64,
    pub vehicle: Option<Consist>,
}

/// How fast a vehicle goes. Speeds are in km-ish/h unless a key names its unit.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Speed")]
pub struct Answer {
    /// The kind of vehicle.
    pub mode: Mode,
    /// The speed, or the vehicle's top speed.
    pub speed: i64,
    /// The same as the game shows it in km/h.
    pub kmh: i64,
    /// The same in mph.
    pub mph: i64,
    /// The tiles that it covers in a day.
    pub tiles_a_day: f64,
    /// What it gains in a day where that is constant, as it is for ships and aircraft.
    pub gain_a_day: Option<f64>,
    /// A train or a road vehicle from a standing start, full and empty, in each acceleration model.
    pub runs: Vec<Run>,
    /// What limits its speed, in the realistic model.
    pub curves: Vec<Curve>,
}

/// A train or a road vehicle, from a standing start.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "SpeedRun")]
pub struct Run {
    /// The acceleration model: `realistic` or `original`.
    pub model: &'static str,
    /// `full` or `empty`.
    pub load: &'static str,
    /// Its weight.
    pub tonnes: i64,
    /// The speed that it reaches on level ground.
    pub level_speed: i64,
    /// The days until it is at 90% of that speed.
    pub days: f64,
    /// The tiles until then.
    pub tiles: usize,
    /// The speed that it keeps on a long slope.
    pub slope_speed: i64,
    #[serde(skip)]
    pub curve: Vec<(usize, i64)>,
}

/// A place where a vehicle must slow down.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "SpeedLimit")]
pub struct Curve {
    /// The place, in words.
    pub curve: String,
    /// The speed allowed there.
    pub limit: i64,
    /// The same for a tilting train.
    pub tilting: Option<i64>,
}

fn run(vehicle: &Consist, is_full: bool, settings: &Settings, rules: Rules) -> Result<Run> {
    let start = 3 + vehicle.holds.len();
    let mut tiles = line::lay(&vec![0; start + LEVEL + CLIMB + 3])?;
    tiles[start + LEVEL..][..CLIMB].iter_mut().for_each(|tile| tile.slope = 1);
    let trip = Trip {
        from: Some((Berth { first: start, length: 1 }, true)),
        to: Berth { first: tiles.len() - 1, length: 1 },
    };
    let leg = if vehicle.mode() == Mode::Train { rail::leg } else { road::leg }(
        &tiles, trip, vehicle, settings, rules,
    );
    let forces =
        Forces::new(vehicle, vehicle.holds.iter().map(|hold| i64::from(is_full) * hold.capacity), settings);
    let mut seen = Vec::new();
    leg.run(&forces, &mut Default::default(), &mut Motion::default(), |sighting| {
        seen.push(Sighting { tile: sighting.tile - start, ..sighting });
        Watch::default()
    });
    let on = |tiles: std::ops::Range<usize>| {
        seen.iter().filter(move |seen| tiles.contains(&seen.tile)).map(|seen| seen.speed)
    };
    let (level_speed, top) = (on(0..LEVEL).max().unwrap_or(0), LEVEL + CLIMB - 10..LEVEL + CLIMB);
    let nearly = seen.iter().find(|seen| 10 * seen.speed >= 9 * level_speed).unwrap_or(&seen[0]);
    Ok(Run {
        model: if is_realistic(vehicle.mode(), settings) { "realistic" } else { "original" },
        load: if is_full { "full" } else { "empty" },
        tonnes: forces.mass,
        level_speed,
        days: nearly.tick as f64 / TICKS_A_DAY as f64,
        tiles: nearly.tile,
        slope_speed: (on(top.clone()).sum::<i64>() as f64 / on(top).count() as f64).round() as i64,
        curve: seen
            .chunk_by(|a, b| a.tile == b.tile)
            .map(|on_tile| (on_tile[0].tile, on_tile[0].speed))
            .take(LEVEL + CLIMB)
            .collect(),
    })
}

fn curves(mode: Mode, speed: i64, rail: RailType) -> Vec<Curve> {
    let curve = |curve: &str, limit| Curve { curve: curve.into(), limit, tilting: None };
    let spaced = |spacing: i64| Curve {
        curve: if spacing == 0 {
            "a 90° bend".into()
        } else {
            format!("45° bends {spacing} half tiles apart")
        },
        limit: rail::curve_limit(spacing, rail, false),
        tilting: Some(rail::curve_limit(spacing, rail, true)),
    };
    match mode {
        Mode::Train => (0..=12)
            .map(spaced)
            .filter(|curve| curve.limit < speed)
            .chain([curve("in a depot", rail::DEPOT_LIMIT.into())])
            .collect(),
        Mode::Road => vec![curve("round a corner", 3 * speed / 4), curve("turning round", speed / 2)],
        Mode::Ship => Vec::new(),
        Mode::Aircraft => vec![
            curve("taxiing, over the ground", aircraft::TAXI_SPEED),
            curve("broken down", aircraft::BROKEN_SPEED),
        ],
    }
}

/// Converts a speed, and tries a vehicle in both acceleration models if there is one.
pub fn answer(request: &Request) -> Result<Answer> {
    let (vehicle, speed) = (request.vehicle.as_ref(), within("speed", request.speed, 0..=65_535)?);
    let mut runs = Vec::new();
    if let Some(vehicle) = vehicle.filter(|vehicle| matches!(vehicle.mode(), Mode::Train | Mode::Road)) {
        for (model, is_full) in [(1, true), (1, false), (0, true), (0, false)] {
            runs.push(run(
                vehicle,
                is_full,
                &Settings { train_model: model, road_model: model, ..request.settings },
                request.rules,
            )?);
        }
    }
    Ok(Answer {
        mode: request.mode,
        speed,
        kmh: SpeedUnit::Kmh.shown(speed),
        mph: SpeedUnit::Mph.shown(speed),
        tiles_a_day: request.mode.tiles_a_day(speed, &request.settings, request.rules),
        gain_a_day: match request.mode {
            Mode::Ship => Some(TICKS_A_DAY as f64 / 2.0),
            Mode::Aircraft => vehicle.map(|vehicle| aircraft::gain_a_day(vehicle.engine)),
            Mode::Train | Mode::Road => None,
        },
        curves: curves(request.mode, speed, vehicle.map_or(RailType::Rail, Consist::rail)),
        runs,
    })
}
