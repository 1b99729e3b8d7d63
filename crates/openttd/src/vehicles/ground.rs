//! What trains and road vehicles share: the speed update and the steps along a leg.

use std::hint::select_unpredictable;

use super::{
    Motion, Sighting, Watch,
    forces::{Accelerations, Forces},
};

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
    steps: Vec<Step>,
    /// The steps that are not open at its vehicle's top speed, in order. The last always is one.
    closed: Vec<usize>,
    start: usize,
    /// The updates in which it does not move yet.
    delay: u64,
    /// Whether it starts with no fraction of speed, as a train does that has turned.
    clears_fraction: bool,
}

impl Forces {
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
    pub(super) fn new(
        steps: Vec<Step>,
        start: usize,
        delay: u64,
        clears_fraction: bool,
        top_speed: i64,
    ) -> Self {
        let closed =
            (0..steps.len()).filter(|&at| at + 1 == steps.len() || !steps[at].is_open(top_speed)).collect();
        Self { steps, closed, start, delay, clears_fraction }
    }

    /// What counts here of the motion that is left from the last leg.
    pub fn start_from(&self, motion: Motion) -> Motion {
        Motion { speed: 0, fraction: if self.clears_fraction { 0 } else { motion.fraction }, ..motion }
    }

    /// Runs the leg. `watch` sees the end of each tick that it asks for, but for the last.
    #[inline]
    pub fn run(
        &self,
        forces: &Forces,
        known: &mut Accelerations,
        motion: &mut Motion,
        mut watch: impl FnMut(Sighting) -> Watch,
    ) -> Run {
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
        let Motion { mut speed, mut fraction, mut progress } = self.start_from(*motion);
        let (mut at, mut tonnes_uphill, mut crawled) = (self.start, uphill(self.start), None);
        // The acceleration is worked out only when the speed or the slope has changed.
        let (mut known_speed, mut acceleration) = (-1, 0);
        let (mut shown, mut delay, mut tick) = (0, self.delay, 0);
        let (top, mut closed, mut next_look) =
            (forces.top_speed, self.closed.iter().copied().peekable(), 0_u64);
        let mut on_the_level = known.of(forces);
        let reported = |speed: i64| if forces.is_train { speed } else { speed / 2 };
        let a_tick = |speed: i64| updates_a_tick * (3 * speed / 4);
        loop {
            while closed.next_if(|&step| step < at).is_some() {}
            let open_until = closed.peek().copied().unwrap_or(at);
            let room = |at: usize, progress: i64| (open_until as i64 - at as i64) * 192 - progress - 1;

            // On open track, nothing but the speed needs looking at while it changes quickly.
            if tick < next_look && delay == 0 && tonnes_uphill == 0 {
                while tick < next_look
                    && (slowest + 1..top).contains(&speed)
                    && acceleration >= 16
                    && room(at, progress) >= a_tick(top)
                {
                    for _ in 0..updates_a_tick {
                        acceleration = on_the_level.at(speed);
                        speed = (speed + ((fraction + acceleration) >> 8)).min(top).max(slowest);
                        fraction = (fraction + acceleration) & 255;
                        let total = (progress + 3 * speed / 4) as u32;
                        shown =
                            select_unpredictable(total >= 192 || !forces.is_train, reported(speed), shown);
                        (at, progress) = (at + total as usize / 192, (total % 192).into());
                    }
                    (tick, known_speed) = (tick + 1, -1);
                }
            }

            // And the ticks that leave the speed as it is come to one sum.
            let gain = updates_a_tick * acceleration;
            let cruises = (speed == known_speed && speed > slowest && shown == reported(speed))
                && ((fraction + gain) >> 8 == 0 || speed == top && gain >= 0)
                && room(at, progress) >= a_tick(speed).max(1);
            if cruises {
                let steady = match gain {
                    ..=-1 => fraction / -gain,
                    1.. if speed < top => (255 - fraction) / gain,
                    _ => i64::MAX,
                };
                let unseen = next_look.saturating_sub(tick).min(i32::MAX as u64) as i64;
                let ticks = steady.min(unseen + 1).min(room(at, progress) / a_tick(speed).max(1));
                let total = progress + ticks * a_tick(speed);
                (at, progress, fraction) =
                    (at + total as usize / 192, total % 192, (fraction + ticks * gain) & 255);
                tick += ticks as u64 - 1;
            }
            for _ in 0..if cruises { 0 } else { updates_a_tick } {
                if delay > 0 {
                    delay -= 1;
                    continue;
                }
                if speed != known_speed {
                    known_speed = speed;
                    acceleration = if tonnes_uphill == 0 {
                        on_the_level.at(speed)
                    } else {
                        forces.acceleration(speed, tonnes_uphill)
                    };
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
            if tick >= next_look {
                let Watch { standing, next } =
                    watch(Sighting { tick, speed: shown, tile: self.steps[at].tile.into() });
                if standing > 0 {
                    (speed, shown) = (0, 0);
                }
                (tick, next_look) = (tick + standing, next);
            }
            tick += 1;
        }
    }
}
