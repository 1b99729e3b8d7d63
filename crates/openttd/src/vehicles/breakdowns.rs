//! Reliability and breakdowns.

use dice::Roll;

use super::{Engine, Mode, aircraft::BROKEN_SPEED};
use crate::{Settings, TICKS_A_DAY};

/// The risk at which a vehicle breaks down, by 64ths of reliability.
const THRESHOLDS: [u8; 64] = [
    3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 13, 13, 13, 13, 14, 15,
    16, 17, 19, 21, 25, 28, 31, 34, 37, 40, 44, 48, 52, 56, 60, 64, 68, 72, 80, 90, 100, 110, 120, 130, 140,
    150, 170, 190, 210, 230, 250, 250, 250,
];

/// About what a vehicle loses in getting back up to speed.
pub const RESTART_TICKS: u64 = 60;

fn threshold(reliability: i64, mode: Mode, is_reduced: bool) -> u32 {
    let allowances = i64::from(is_reduced) + i64::from(mode == Mode::Ship);
    THRESHOLDS[((reliability + 26_214 * allowances).min(65_535) >> 10) as usize].into()
}

/// A vehicle's breakdowns for each tick on the move, at a steady reliability out of 65,535.
pub fn rate(reliability: i64, mode: Mode, settings: &Settings) -> f64 {
    // The risk gains 2 a day on average.
    let ticks_between =
        f64::from(threshold(reliability, mode, settings.breakdowns == 1)) / 2.0 * TICKS_A_DAY as f64;
    f64::from(settings.breakdowns > 0) / ticks_between
}

/// About how much longer breakdowns at that rate make a leg of so many ticks, for a vehicle with this top speed.
pub fn slowdown(rate: f64, mode: Mode, speed: i64, leg: f64) -> f64 {
    const MEAN_STANDSTILL: u64 = 383;
    match mode {
        // It flies on slowly until it lands, which is half of the leg on average.
        Mode::Aircraft => (rate * leg).min(1.0) / 2.0 * (speed as f64 / BROKEN_SPEED as f64 - 1.0).max(0.0),
        _ => rate * (MEAN_STANDSTILL + RESTART_TICKS) as f64,
    }
}

/// How near a vehicle is to breaking down.
#[derive(Clone, Copy, Debug)]
pub struct Wear {
    /// Its reliability after a service, out of 65,535.
    serviced: i64,
    service_days: u64,
    last_service: u64,
    risk: u32,
    is_reduced: bool,
    /// It grows old by the calendar, but is serviced and breaks down by the books' days.
    calendar_slowness: f64,
    engine: &'static Engine,
}

impl Wear {
    /// A new vehicle, which is serviced every so many days.
    pub fn new(engine: &'static Engine, reliability: f64, service_days: u64, settings: &Settings) -> Self {
        let serviced = (reliability * 65_535.0) as i64;
        Self {
            serviced,
            service_days,
            last_service: 0,
            risk: 0,
            is_reduced: settings.breakdowns == 1,
            calendar_slowness: settings.calendar_slowness(),
            engine,
        }
    }

    /// A day on the move, so many days after it was bought. Gives the ticks that it stands, which are 0 unless it breaks down.
    #[inline(never)]
    pub fn day(&mut self, age: u64, dice: &mut impl Roll) -> u64 {
        if age / self.service_days > self.last_service {
            self.last_service = age / self.service_days;
            self.risk = if self.is_reduced { 0 } else { self.risk / 4 };
        }
        let doublings =
            ((age as f64 / self.calendar_slowness) as i64 / 366 - self.engine.life + 1).clamp(0, 5);
        let reliability =
            (self.serviced - (age % self.service_days) as i64 * (self.engine.decay << doublings)).max(0);
        self.risk += if dice.below(25) == 0 { 26 } else { 1 };
        if self.risk < threshold(reliability, self.engine.mode, self.is_reduced) {
            return 0;
        }
        self.risk = 0;
        256 + 2 * dice.below(128) as u64
    }
}
