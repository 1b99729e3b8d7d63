//! What pulls a train or a road vehicle, and what holds it back.

use std::collections::BTreeMap;

use super::{Consist, Mode, RailType};
use crate::Settings;

/// Whether a vehicle's mode uses the realistic model.
pub fn is_realistic(mode: Mode, settings: &Settings) -> bool {
    (if mode == Mode::Train { settings.train_model } else { settings.road_model }) == 1
}

/// What a vehicle with a certain load can pull against.
#[derive(Clone, Debug)]
pub struct Forces {
    pub(super) is_train: bool,
    pub(super) is_maglev: bool,
    pub(super) is_realistic: bool,
    pub(super) top_speed: i64,
    /// Each unit's, in tonnes.
    pub(super) weights: Vec<i64>,
    /// In tonnes.
    pub mass: i64,
    horsepower: i64,
    /// In newtons.
    pub tractive_effort: i64,
    drag: i64,
    steepness: i64,
}

impl Forces {
    /// For a vehicle with these loads in its holds.
    pub fn new(consist: &Consist, loads: impl IntoIterator<Item = i64>, settings: &Settings) -> Self {
        let (weights, is_train) = (consist.weights(loads, settings), consist.mode() == Mode::Train);
        let adhesion: i64 = weights
            .iter()
            .zip(&consist.holds)
            .filter(|(_, hold)| hold.is_powered)
            .map(|(weight, _)| weight)
            .sum();
        let drag = (2048 / consist.engine.speed()).max(1);
        Self {
            is_train,
            is_maglev: consist.rail() == RailType::Maglev,
            is_realistic: is_realistic(consist.mode(), settings),
            top_speed: consist.engine.top_speed,
            mass: weights.iter().sum::<i64>().max(1),
            horsepower: consist.power(),
            tractive_effort: adhesion * 76 * 9800 / 256,
            drag: drag + 3 * drag * weights.len() as i64 / 20,
            steepness: if is_train { settings.train_steepness } else { settings.road_steepness },
            weights,
        }
    }

    /// In 256ths of a unit of speed an update, with so many tonnes going uphill less those going down.
    #[inline]
    pub fn acceleration(&self, speed: i64, tonnes_uphill: i64) -> i64 {
        if !self.is_realistic {
            return if self.is_train { 2 * (4 * (self.horsepower / self.mass)).clamp(1, 255) } else { 256 };
        }
        let (speed, mass, watts) =
            (if self.is_train { speed } else { speed / 2 }, self.mass, 746 * self.horsepower);
        let rolling = match (self.is_train, self.is_maglev) {
            (_, true) => 0,
            (true, _) => 10 * mass + mass * (15 * (512 + speed) / 512),
            (false, _) => 10 * mass + mass * (75 * (128 + speed) / 128),
        };
        let air = if self.is_train { 14 } else { 6 } * self.drag * speed * speed / 1000;
        let resistance = rolling + air + 100 * tonnes_uphill * self.steepness;
        let force = match (speed > 0, self.is_maglev) {
            (true, false) => self.tractive_effort.min(18 * watts / (5 * speed)),
            (true, true) => watts / 25,
            (false, false) => self.tractive_effort.min(watts).max(8 * mass + resistance),
            (false, true) => watts.max(8 * mass + resistance),
        };
        match (force - resistance) / (4 * mass) {
            0 => (force - resistance).signum(),
            acceleration => acceleration,
        }
    }
}

/// The accelerations on the level that have been worked out, for each vehicle and load.
#[derive(Default)]
pub struct Accelerations(BTreeMap<[i64; 5], Vec<i64>>);

impl Accelerations {
    /// They hold for one mode and one set of settings.
    pub(super) fn of<'a>(&'a mut self, forces: &'a Forces) -> OnTheLevel<'a> {
        let key =
            [forces.mass, forces.tractive_effort, forces.horsepower, forces.drag, forces.is_maglev.into()];
        OnTheLevel { forces, known: self.0.entry(key).or_default() }
    }
}

/// The acceleration at each speed, worked out some way ahead. It takes two divisions, which each update would wait for.
pub(super) struct OnTheLevel<'a> {
    forces: &'a Forces,
    known: &'a mut Vec<i64>,
}

impl OnTheLevel<'_> {
    #[inline(always)]
    pub(super) fn at(&mut self, speed: i64) -> i64 {
        self.known.get(speed as usize).copied().unwrap_or_else(|| self.work_out(speed))
    }

    #[inline(never)]
    fn work_out(&mut self, speed: i64) -> i64 {
        let speeds = self.known.len() as i64..=(speed + 31).min(self.forces.top_speed).max(speed);
        self.known.extend(speeds.map(|speed| self.forces.acceleration(speed, 0)));
        self.known[speed as usize]
    }
}
