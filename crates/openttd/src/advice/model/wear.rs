//! What age does to a vehicle: it breaks down more, and stations rate it lower.

use crate::{
    save::{Save, Service, Vehicle},
    vehicles::{Engine, Mode, breakdowns},
};

/// Gains are for the second and third year from now, when a change has settled. This is the middle of those.
const YEARS_AHEAD: f64 = 2.0;

/// A vehicle that is due for a service takes about so many more days to find a depot.
const DAYS_TO_A_DEPOT: f64 = 30.0;

/// The points of a rating for a vehicle that was built this year, last year and the year before.
const YOUTH: [f64; 3] = [33.0, 20.0, 10.0];

/// How a vehicle fares on average, from one service to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    /// Its breakdowns for each tick on the move.
    pub(crate) breakdown_rate: f64,
    /// What its age adds to a rating.
    pub(super) points: f64,
}

fn breakdown_rate(save: &Save, like: &Vehicle, engine: usize, decay: f64) -> f64 {
    const SAMPLES: i32 = 8;
    let serviced = save.models.get(&engine).map_or(like.reliability, |model| model.reliability) as f64;
    let days = match like.service {
        Service::AfterDays(days) => days as f64 + DAYS_TO_A_DEPOT,
        Service::AfterPercent(percent) => {
            serviced * percent as f64 / 100.0 / decay.max(1.0) + DAYS_TO_A_DEPOT
        }
    };
    // One that is long overdue finds no depot, and goes on as it is.
    let days =
        if like.days_since_service as f64 > 2.0 * days { 2.0 * like.days_since_service as f64 } else { days };
    let at =
        |sample| (serviced - decay * days * (f64::from(sample) + 0.5) / f64::from(SAMPLES)).max(0.0) as i64;
    (0..SAMPLES).map(|sample| breakdowns::rate(at(sample), like.mode, &save.settings)).sum::<f64>()
        / f64::from(SAMPLES)
}

/// The mean points for a vehicle that was built in a year, over the second and third year from now.
fn youth_ahead(save: &Save, built_in: i64) -> f64 {
    const SAMPLES: i32 = 8;
    let (date, _) = save.calendar;
    let now = (date.year - built_in) as f64 + (date.month as f64 - 0.5) / 12.0;
    let age = |sample| {
        now + (YEARS_AHEAD - 1.0 + 2.0 * (f64::from(sample) + 0.5) / f64::from(SAMPLES))
            * save.settings.calendar_pace()
    };
    (0..SAMPLES).filter_map(|sample| YOUTH.get(age(sample) as usize)).sum::<f64>() / f64::from(SAMPLES)
}

impl Condition {
    /// As the save's measurements found it.
    pub(crate) fn now(save: &Save, vehicle: &Vehicle) -> Self {
        Self {
            breakdown_rate: breakdown_rate(save, vehicle, vehicle.units[0].engine, vehicle.decay as f64),
            points: YOUTH
                .get((save.calendar.0.year - vehicle.build_year).max(0) as usize)
                .copied()
                .unwrap_or(0.0),
        }
    }

    /// As it will be if nothing is done.
    pub(crate) fn ahead(save: &Save, vehicle: &Vehicle) -> Self {
        let model = save.engine(vehicle.units[0].engine);
        if let Some(engine) = model.filter(|_| is_renewed_by_the_game(save, vehicle)) {
            return Self::new(save, vehicle, engine);
        }
        // The decay doubles when its life is over, and each year after that, five times in all.
        let doublings = |age: f64| ((age - vehicle.max_age as f64) / 366.0 + 1.0).clamp(0.0, 5.0) as u32;
        let age = vehicle.age as f64;
        let more = doublings(age + 365.0 * YEARS_AHEAD * save.settings.calendar_pace()) - doublings(age);
        Self {
            breakdown_rate: breakdown_rate(
                save,
                vehicle,
                vehicle.units[0].engine,
                (vehicle.decay << more) as f64,
            ),
            points: youth_ahead(save, vehicle.build_year),
        }
    }

    /// Of one that is bought now, and serviced as `like` is.
    pub(crate) fn new(save: &Save, like: &Vehicle, engine: &Engine) -> Self {
        Self {
            breakdown_rate: breakdown_rate(save, like, engine.id.into(), engine.decay as f64),
            points: youth_ahead(save, save.calendar.0.year),
        }
    }
}

/// The game renews a vehicle only in a depot, and with breakdowns off some never go to one.
fn is_renewed_by_the_game(save: &Save, vehicle: &Vehicle) -> bool {
    let days_ahead = 365.0 * YEARS_AHEAD;
    save.renews(vehicle, (days_ahead * save.settings.calendar_pace()) as i64)
        && (vehicle.days_since_service as f64) < days_ahead
}

/// The ticks of a leg that would take `moving` without breakdowns. `speed` is the vehicle's top speed.
pub(super) fn with_breakdowns(moving: f64, breakdown_rate: f64, mode: Mode, speed: i64) -> f64 {
    moving * (1.0 + breakdowns::slowdown(breakdown_rate, mode, speed, moving))
}
