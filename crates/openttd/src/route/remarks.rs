//! What would improve a route or why it does not pay, and what its forecast takes for granted.

use diagnostic::quoted;

use super::{Forecast, Route, Stop};
use crate::{
    economy::Cargo,
    vehicles::{Mode, loading::Order},
};

/// An industry counts as well served from this share transported.
const GOOD_PERCENT: f64 = 60.0;

pub(super) fn approximations(route: &Route) -> Vec<&'static str> {
    let may_not_be_sold = route.fleets.iter().any(|(vehicle, _)| {
        route.year > vehicle.engine.year() + vehicle.engine.life || route.year <= vehicle.engine.year() + 1
    });
    let is_shared = route.fleets.len() > 1 || route.fleets[0].1 > 1;
    let notes = [
        (
            route.settings.breakdowns > 0,
            "Breakdowns follow the route's reliability and service interval. The time for a service is not counted.",
        ),
        (
            may_not_be_sold,
            "This vehicle may not be on sale in your game in that year, because each game draws its own dates.",
        ),
        // Ships pass through each other in the game too.
        (
            is_shared && route.mode() != Mode::Ship,
            "Vehicles wait for a free platform, but never for each other on the way, so a crowded line earns less in the game.",
        ),
        (
            is_shared && !route.stops.iter().any(|stop| stop.order.waits_for_cargo()),
            "The vehicles all leave the depot together, and may stay in a bunch. Spaced out, they can get better ratings.",
        ),
        (
            route.mode() == Mode::Aircraft,
            "The time at each airport is an average, which was measured for small and city airports.",
        ),
        (
            route.settings.wallclock == 1,
            "On the wallclock, a year in these figures is a period of 12 minutes, and a month is a minute.",
        ),
        (
            route.settings.economy == 0,
            "The original economy changes industries as often as on a map of 256 x 256 tiles with 55 industries.",
        ),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
}

/// Why cargo that is produced earns nothing.
fn wasted_cargo(route: &Route) -> Vec<String> {
    let is_visited = |index: usize| route.orders.contains(&index);
    let is_carried = |cargo| route.fleets.iter().any(|(vehicle, _)| vehicle.room_for(cargo) > 0);
    let is_accepted = |cargo, from: usize| {
        route.orders.iter().any(|&to| to != from && route.stops[to].accepts.contains(&cargo))
    };
    let made = |stop: &Stop| Vec::from_iter(Cargo::all(route.climate).filter(|&cargo| stop.makes(cargo)));
    let mut reasons = Vec::new();
    if route.stops.iter().all(|stop| made(stop).is_empty()) {
        reasons.push("No stop has any cargo. Give one a `production` or a `population`.".into());
    }
    for (index, stop) in route.stops.iter().enumerate() {
        let name = quoted(&stop.name);
        let (carried, left): (Vec<_>, Vec<_>) = made(stop).into_iter().partition(|&cargo| is_carried(cargo));
        if !is_visited(index) {
            reasons.push(format!("No vehicle calls at {name}, because it is not in the `orders`."));
        } else if stop.order == Order::NoLoading && !carried.is_empty() {
            reasons
                .push(format!("The cargo at {name} is never picked up, because its order is `no loading`."));
        } else {
            // A bus leaves the mail, and nobody is surprised.
            let is_missed =
                |cargo: &&Cargo| carried.is_empty() || stop.supplies.iter().any(|it| it.cargo == **cargo);
            for cargo in left.iter().filter(is_missed) {
                reasons.push(format!("No vehicle can carry the {} from {name}.", cargo.name.to_lowercase()));
            }
            for cargo in carried.iter().filter(|&&cargo| !is_accepted(cargo, index)) {
                reasons.push(format!(
                    "No other stop accepts the {} from {name}. Add it to a stop's `accepts`.",
                    cargo.name.to_lowercase()
                ));
            }
        }
    }
    reasons
}

pub(super) fn advice(route: &Route, forecast: &Forecast) -> Vec<String> {
    let mut advice = wasted_cargo(route);
    if forecast.round_trip_ticks.is_none() {
        advice.push("No round trip ends within the run. Give it more `years`, or a smaller vehicle.".into());
    } else if forecast.profit.mean <= 0.0 && forecast.income > 0.0 {
        advice.push("The running costs are more than the cargo pays. Try fewer or cheaper vehicles, more cargo or a longer line.".into());
    }
    if route.mode() == Mode::Train
        && route.fleets.iter().any(|(train, _)| train.holds.len() > 2 * route.stops[0].berth.length)
    {
        advice.push(
            "The train is longer than its platforms, which makes every stop several times as long.".into(),
        );
    }
    let poorly_rated = forecast.cargo.iter().filter(|flow| flow.rating_percent < GOOD_PERCENT);
    if let Some(worst) = poorly_rated.min_by(|a, b| a.rating_percent.total_cmp(&b.rating_percent)) {
        advice.push(format!(
            "Stop {} gets only {:.0}% of the {}. Call there more often, or keep a vehicle loading.",
            quoted(&worst.stop),
            worst.transported_percent,
            worst.cargo.to_lowercase()
        ));
    }
    if forecast
        .queueing_ticks
        .zip(forecast.round_trip_ticks)
        .is_some_and(|(queueing, all)| 4 * queueing > all)
    {
        advice.push("Vehicles wait for a platform for over a quarter of the round trip. Fewer of them would carry the same cargo for less.".into());
    }
    advice
}
