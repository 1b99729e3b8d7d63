//! What would improve a route, and what its forecast takes for granted.

use super::{Forecast, Route};
use crate::vehicles::Mode;

pub(super) fn approximations(route: &Route) -> Vec<&'static str> {
    let is_old = route.fleets.iter().any(|(vehicle, _)| {
        route.year > vehicle.engine.year() + vehicle.engine.life || route.year <= vehicle.engine.year() + 1
    });
    let notes = [
        (
            route.settings.breakdowns > 0,
            "Reliability and the service interval are as stated, and a service takes no time.",
        ),
        (
            is_old,
            "A vehicle is taken to be on sale from its earliest date for good; in your game it may not be.",
        ),
        (
            route.fleets.len() > 1 || route.fleets[0].1 > 1,
            "Vehicles queue for a platform, but do not meet on the line.",
        ),
        (
            route.mode() == Mode::Aircraft,
            "Time at the airports is an allowance measured for two kinds of airport.",
        ),
        (route.settings.economy == 0, "The original economy is that of a 256 x 256 map with 50 industries."),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
}

pub(super) fn advice(route: &Route, forecast: &Forecast, has_overflow: bool) -> Vec<String> {
    let mut advice = Vec::new();
    let round_trip = forecast.round_trip_ticks.unwrap_or(0);
    if forecast.round_trip_ticks.is_none() {
        advice.push("No round trip ends within the run; give it more `years`, or a smaller vehicle.".into());
    }
    if route.mode() == Mode::Train
        && route.fleets.iter().any(|(train, _)| train.holds.len() > 2 * route.stops[0].berth.length)
    {
        advice.push(
            "The train is longer than its platforms, which makes every stop several times as long.".into(),
        );
    }
    if let Some(worst) = forecast
        .cargo
        .iter()
        .filter(|flow| flow.rating_percent < 60.0)
        .min_by(|a, b| a.rating_percent.total_cmp(&b.rating_percent))
    {
        let (cargo, stop) = (worst.cargo.to_lowercase(), &worst.stop);
        advice.push(format!(
            "{stop} gets only {:.0}% of the {cargo}. Call more often, or keep a vehicle loading.",
            worst.transported_percent
        ));
    }
    if forecast.queueing_ticks.is_some_and(|ticks| 4 * ticks > round_trip) {
        advice.push("Over a quarter of the round trip is spent queueing; fewer vehicles or more platforms would cost less for the same cargo.".into());
    }
    if has_overflow {
        advice.push(
            "Some deliveries overflow the game's arithmetic and pay wrongly, as they do in the game.".into(),
        );
    }
    advice
}
