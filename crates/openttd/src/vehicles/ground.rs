//! What trains and road vehicles share: forces, the speed update, and steps along a leg.

use super::{Consist, Mode, Motion, RailType, Sighting};
use crate::Settings;

/// No limit.
pub(super) const FREE: i32 = i32::MAX;

/// One position on a leg, and what the step onto it does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) tile: u16,
    /// Whether the heading here is a diagonal, which makes the next step dearer.
    pub(super) is_diagonal: bool,
    /// The slope of its tile.
    pub(super) slope: i8,
    /// Whether the step onto it takes some unit onto another slope.
    pub(super) changes_slope: bool,
    /// For the original models: the eighths of a turn and the height that the step onto it makes.
    pub(super) bend: u8,
    pub(super) rise: i8,
    /// For a train on the platform where it is to stop: the tiles left, this one included.
    pub(super) platform_tiles: u8,
    /// The limit that the speed eases down to while here.
    pub(super) limit: i32,
    /// What the step onto it cuts the speed to at once.
    pub(super) cut: i32,
}

impl Step {
    pub(super) fn new(tile: usize, heading: u8, slope: i8) -> Self {
        let (tile, is_diagonal) = (tile as u16, heading % 2 == 1);
        Self {
            tile,
            is_diagonal,
            slope,
            changes_slope: false,
            bend: 0,
            rise: 0,
            platform_tiles: 0,
            limit: FREE,
            cut: FREE,
        }
    }

    /// Whether a vehicle at this speed passes it straight, with nothing to change that.
    fn is_open(&self, speed: i64) -> bool {
        let is_even = !self.is_diagonal && !self.changes_slope && self.bend == 0 && self.rise == 0;
        is_even && self.platform_tiles == 0 && i64::from(self.limit.min(self.cut)) >= speed
    }

    #[inline]
    fn limit_at(&self, speed: i64) -> i64 {
        let (limit, tiles) = (i64::from(self.limit), i64::from(self.platform_tiles));
        if tiles == 0 {
            return limit;
        }
        let shed = speed / (tiles + 1);
        limit.min((25 * tiles).max(if limit > speed - shed { speed - shed / 10 } else { 120 }))
    }
}

/// Every position from one stop to the next.
#[derive(Clone, Debug)]
pub struct Leg {
    /// It starts with those that a train's other units stand on, and ends with the arrival.
    pub(super) steps: Vec<Step>,
    pub(super) start: usize,
    /// The updates in which it does not move yet.
    pub(super) delay: u64,
    /// Whether it starts with no fraction of speed, as a train does that has turned.
    pub(super) clears_fraction: bool,
}

/// Whether a vehicle's mode uses the realistic model.
pub fn is_realistic(mode: Mode, settings: &Settings) -> bool {
    (if mode == Mode::Train { settings.train_model } else { settings.road_model }) == 1
}

/// What a vehicle with a certain load can pull against.
#[derive(Clone, Debug)]
pub struct Forces {
    is_train: bool,
    is_maglev: bool,
    is_realistic: bool,
    top_speed: i64,
    /// Each unit's, in tonnes.
    weights: Vec<i64>,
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

    /// The speed after a step's bend and rise, in the original models.
    #[inline]
    fn jolted(&self, mut speed: i64, step: &Step) -> i64 {
        match step.bend {
            0 => {}
            1 if self.is_maglev => {}
            1 => speed -= speed / 4,
            _ => speed -= speed / 2,
        }
        match step.rise {
            1.. if self.is_train => speed - speed / 4,
            1.. => speed * 232 / 256,
            ..=-1 if speed + 2 <= self.top_speed => speed + 2,
            _ => speed,
        }
    }
}

/// How a leg went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// From the tick of leaving to that of arriving.
    pub ticks: u64,
    /// If the vehicle was too weak and went at the crawl that the game allows it: whether that was uphill.
    pub crawled: Option<bool>,
}

impl Leg {
    /// Runs the leg. `watch` sees the end of each tick but the last, and gives the ticks to stand still, if any.
    #[inline]
    pub fn run(&self, forces: &Forces, motion: &mut Motion, mut watch: impl FnMut(Sighting) -> u64) -> Run {
        let uphill = |at: usize| -> i64 {
            forces
                .weights
                .iter()
                .enumerate()
                .map(|(unit, weight)| weight * i64::from(self.steps[at.saturating_sub(8 * unit)].slope))
                .sum()
        };
        let (updates_a_tick, slowest) = if forces.is_train { (2, 2) } else { (1, 4) };
        let slowest = if forces.is_realistic { slowest } else { 0 };
        let (mut speed, mut progress) = (0, motion.progress);
        let mut fraction = if self.clears_fraction { 0 } else { motion.fraction };
        let (mut at, mut tonnes_uphill, mut crawled) = (self.start, uphill(self.start), None);
        // The acceleration is worked out only when the speed or the slope has changed.
        let (mut known_speed, mut acceleration) = (-1, 0);
        let (mut shown, mut delay, mut tick) = (0, self.delay, 0);
        // On open track, a tick that leaves the speed as it is comes to one sum.
        let (top, mut open_until) = (forces.top_speed, 0);
        let reported = |speed: i64| if forces.is_train { speed } else { speed / 2 };
        loop {
            if open_until <= at {
                let ahead = &self.steps[at..self.steps.len() - 1];
                open_until = at + ahead.iter().take_while(|step| step.is_open(top)).count();
            }
            let gained = fraction + updates_a_tick * acceleration;
            let total = (progress + updates_a_tick * (3 * speed / 4)) as usize;
            let cruises = (speed == known_speed && speed > slowest && shown == reported(speed))
                && (gained >> 8 == 0 || speed == top && gained >= 0)
                && at + total / 192 < open_until;
            if cruises {
                (at, progress, fraction) = (at + total / 192, (total % 192) as i64, gained & 255);
            }
            for _ in 0..if cruises { 0 } else { updates_a_tick } {
                if delay > 0 {
                    delay -= 1;
                    continue;
                }
                if speed != known_speed {
                    (known_speed, acceleration) = (speed, forces.acceleration(speed, tonnes_uphill));
                    if speed <= slowest && acceleration < 0 {
                        crawled = Some(tonnes_uphill > 0);
                    }
                }
                let limit = self.steps[at].limit_at(speed).min(forces.top_speed);
                let ceiling = if speed > limit { limit.max(speed - speed / 10 - 1) } else { limit };
                speed = (speed + ((fraction + acceleration) >> 8)).min(ceiling).max(slowest);
                fraction = (fraction + acceleration) & 255;
                progress += 3 * speed / 4;

                // QUIRK: a train's speed is reported anew only when it takes a step or stands.
                let mut is_refreshed = !forces.is_train || speed == 0;
                while let cost = if self.steps[at].is_diagonal { 256 } else { 192 }
                    && progress >= cost
                {
                    (progress, at, is_refreshed) = (progress - cost, at + 1, true);
                    if at == self.steps.len() - 1 {
                        *motion = Motion {
                            speed: 0,
                            fraction,
                            progress: if forces.is_train { progress & 255 } else { 191 },
                        };
                        return Run { ticks: tick, crawled };
                    }
                    let step = &self.steps[at];
                    speed = speed.min(step.cut.into());
                    if !forces.is_realistic {
                        speed = forces.jolted(speed, step);
                    } else if step.changes_slope {
                        (tonnes_uphill, known_speed) = (uphill(at), -1);
                    }
                }
                if is_refreshed {
                    shown = reported(speed);
                }
            }
            let standing = watch(Sighting { tick, speed: shown, tile: self.steps[at].tile.into() });
            if standing > 0 {
                (speed, shown) = (0, 0);
            }
            tick += 1 + standing;
        }
    }
}
