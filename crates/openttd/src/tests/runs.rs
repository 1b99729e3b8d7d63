//! Vehicles against recorded runs, tick by tick, and whole routes against recorded years.

use std::sync::atomic::AtomicBool;

use super::{Row, recorded, shared};
use crate::{
    Date, TICKS_A_DAY,
    economy::{payment::Inflation, station::Goods},
    route::{Forecast, Route, RouteRequest, Way, forecast},
    vehicles::{
        Consist, Mode, Motion, Watch,
        loading::{Call, Load, Order},
    },
};

pub(super) fn run(text: &str, runs: u64) -> Forecast {
    let route = Route::parse(text).unwrap_or_else(|error| panic!("{}", error.render("route", text, false)));
    forecast(
        &route,
        &RouteRequest { seed: 1, runs: Some(runs), threads: None },
        &AtomicBool::new(false),
        |_, _| {},
    )
    .unwrap()
}

pub(super) const STEADY: &str = "settings = { difficulty.vehicle_breakdowns = 0, economy.type = 2 }";

/// A recorded route as a route file.
fn route_of(listed: &serde_json::Value, rules: &str) -> Route {
    let keys = |keys: &[&str]| {
        keys.iter()
            .filter(|key| !listed[**key].is_null())
            .map(|key| format!("{key} = {}\n", listed[*key]))
            .collect::<String>()
    };
    let each = |key: &str| listed[key].as_array().cloned().unwrap_or_default();
    let hills: String = each("hills")
        .iter()
        .map(|hill| {
            format!(
                "hills = [{{ after = {}, climb = {}, level = {} }}]\n",
                hill[0].as_i64().unwrap() - 23,
                hill[1],
                hill[2]
            )
        })
        .collect();
    let settings: String = listed["settings"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect();
    let (year, cargo) = (listed["year"].as_i64().unwrap_or(1990), listed["cargo"].as_str().unwrap_or("COAL"));
    let (vehicle, line) = (
        keys(&["engine", "wagon", "wagons"]),
        keys(&["path", "platform", "distance", "distance_y", "airport"]),
    );
    let text = format!(
        "rules = {rules}\nyear = {year}\ncargo = \"{cargo}\"\nproduction = 99\n[vehicle]\n{vehicle}[line]\n{line}{hills}[settings]\n{settings}"
    );
    let mut route = Route::parse(&text).unwrap();
    if listed["full_load"] == false {
        route.stops[0].order = Order::Load;
    }
    route
}

/// Replays a run, taking from the recording only the cargo that there was at the first stop.
fn replay(route: &Route, rows: &[Row], last_tick: u64) -> Result<(), String> {
    let (vehicle, origin) = (&route.fleets[0].0, [rows[0].int("x"), rows[0].int("y")]);
    let (ways, mut motion, mut loads) =
        (Way::all(route, vehicle), Motion::default(), vec![Load::default(); vehicle.holds.len()]);
    let at = |tick: u64| rows.partition_point(|row| row.int("tick") <= tick as i64).max(1) - 1;
    let is_ferry = vehicle.holds[0].cargo.is_some_and(|cargo| !cargo.is_freight());
    let mut ours: Vec<[i64; 5]> = Vec::new();
    let state = |speed, tile: usize, state, loads: &[Load]| {
        [
            speed,
            origin[0] + route.tiles[tile].x,
            origin[1] + route.tiles[tile].y,
            state,
            loads.iter().map(|load| load.units).sum(),
        ]
    };
    for number in 0..5 {
        let way = &ways[Way::index(number, 2)];
        let sighted = way.travel(
            loads.iter().map(|load| load.units),
            ours.len() as u64,
            (&mut motion, &mut Default::default()),
            |seen| {
                ours.push(state(seen.speed, seen.tile, 0, &loads));
                Watch::default()
            },
        );
        sighted.map_err(|error| error.to_string())?;
        let stop = number % 2;
        let mut call = Call::new(
            vehicle,
            route.stops[stop].order,
            (stop, 0),
            way.trip.to.length,
            &route.settings,
            route.rules,
        );
        call.set_aside(vehicle, &mut loads, |_| true);
        let mut wait = Some(1);
        while let Some(ticks) = wait.filter(|_| ours.len() as u64 <= last_tick) {
            ours.extend(vec![state(0, way.last_tile(), 3, &loads); ticks as usize]);
            let (row, now) = (at(ours.len() as u64), ours.len() as i64);
            let taken = if rows[row].int("tick") == now {
                (rows[row].int("load") - rows[row - 1].int("load")).max(0)
            } else {
                0
            };
            let kept: i64 = loads.iter().map(|load| load.reserved).sum();
            // The second town's passengers were not recorded, so the ferry's loading is taken as it was.
            let waiting = if is_ferry {
                taken + 99 * i64::from(taken == 10)
            } else {
                i64::from(stop == 0) * (rows[row].int("waiting_at_a") + taken - kept).max(0)
            };
            wait = call
                .round(
                    vehicle,
                    &mut loads,
                    &mut [Goods { waiting, ..Goods::default() }; 12],
                    [0, 0],
                    |_, _, _| {},
                )
                .wait;
        }
    }
    for tick in 1..=last_tick.min(rows[rows.len() - 1].int("tick") as u64) {
        let recorded = ["speed", "x", "y", "state", "load"].map(|column| rows[at(tick)].int(column));
        if ours.get(tick as usize) != Some(&recorded) {
            return Err(format!("at tick {tick}, {:?} for {recorded:?}", ours.get(tick as usize)));
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs the recordings"]
fn every_tick_and_every_years_cost_is_as_recorded() {
    let listing: Vec<serde_json::Value> =
        serde_json::from_str(&shared("oracle/vehicles/routes.json")).unwrap();
    let (years, vehicles, mut faults) = (recorded("run-years"), recorded("run-routes"), Vec::new());
    let later = [
        ("14.1", "ship-slow", u64::MAX),
        ("15.1", "ship-slow", 5000),
        ("15.1", "train-hill-original", u64::MAX),
        ("15.1", "truck-hill-original", u64::MAX),
    ];
    for listed in &listing {
        let (id, route) = (listed["id"].as_str().unwrap(), route_of(listed, "13"));
        let vehicle = &route.fleets[0].0;
        if vehicle.mode() != Mode::Aircraft {
            faults.extend(
                replay(&route, &recorded(&format!("run-{id}")), u64::MAX)
                    .err()
                    .map(|fault| format!("{id}: {fault}")),
            );
        }
        for (release, _, last_tick) in later.into_iter().filter(|later| later.1 == id) {
            let rows = recorded(&format!("run-{release}-{id}"));
            faults.extend(
                replay(&route_of(listed, release), &rows, last_tick)
                    .err()
                    .map(|fault| format!("{release} {id}: {fault}")),
            );
        }
        let (index, mut start) =
            (vehicles.iter().find(|row| row.text("route") == id).unwrap().int("vehicle_index") as u64, 0);
        for year in years.iter().filter(|row| row.text("route") == id) {
            let ticks = TICKS_A_DAY
                * (1..=12).map(|month| Date { year: year.int("year"), month }.days()).sum::<u64>();
            let charged = -(-Consist::charged(
                vehicle.running_cost(&route.settings, Inflation::NONE),
                index,
                start..start + ticks,
            ) >> 8);
            faults.extend(
                (charged != year.int("running_cost")).then(|| format!("{id}: {charged} for {:?}", year.0)),
            );
            start += ticks;
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn legs_take_their_recorded_ticks() {
    for (vehicle, line, ticks) in [
        ("engine = 124", "distance = 40", [1312, 101, 1030]),
        ("engine = 8, wagons = 3", "path = \"x60\", platform = 2", [1326, 241, 1270]),
        (
            "engine = 9, wagons = 9",
            "path = \"x70\", platform = 5, hills = [{ after = 32, climb = 4, level = 8 }]",
            [1875, 241, 1540],
        ),
        ("engine = 211", "distance = 30", [2519, 161, 2519]),
    ] {
        let found = run(
            &format!(
                "rules = 13\nyear = 1990\ncargo = \"coal\"\nproduction = 200\nvehicle = {{ {vehicle} }}\nline = {{ {line} }}\n{STEADY}"
            ),
            1,
        );
        let ours = [found.loaded_ticks, found.unloading_ticks, found.empty_ticks].map(Option::unwrap);
        assert!(ours.iter().zip(ticks).all(|(ours, ticks)| ours.abs_diff(ticks) <= 4), "{vehicle}: {ours:?}");
    }
    for (engine, line, ticks) in [
        (216, "distance = 100, airport = 0", [3066, 2247]),
        (223, "distance = 100, distance_y = 100", [2058, 2073]),
    ] {
        let found = run(
            &format!(
                "year = 1990\ncargo = \"PASS\"\nproduction = 900\nvehicle.engine = {engine}\nline = {{ {line} }}\n{STEADY}"
            ),
            1,
        );
        assert!(
            [found.loaded_ticks, found.empty_ticks]
                .iter()
                .zip(ticks)
                .all(|(ours, ticks)| ours.unwrap().abs_diff(ticks) <= 2),
            "{found:?}"
        );
    }
}

pub(super) fn assert_near(name: &str, ours: f64, recorded: f64, tolerance: f64) {
    assert!((ours - recorded).abs() <= tolerance, "{name}: {ours}, recorded {recorded}");
}

/// Each row is the units loaded, their tolerance in percent, the rating and its tolerance, and any figure for those waiting.
fn assert_town_route(text: &str, [calls, income]: [f64; 2], totals: &[(&str, f64)], stops: &[[f64; 5]]) {
    let found = run(text, 40);
    assert_near("calls", found.calls, calls, 0.03 * calls);
    assert_near("income", found.income, income, 0.03 * income);
    for &(cargo, loaded) in totals {
        assert_near(
            cargo,
            found.cargo.iter().filter(|flow| flow.cargo == cargo).map(|flow| flow.loaded).sum(),
            loaded,
            0.03 * loaded,
        );
    }
    assert_eq!(found.cargo.len(), stops.len());
    for (flow, &[loaded, percent, rating, points, waiting]) in found.cargo.iter().zip(stops) {
        assert_near(&flow.stop, flow.loaded, loaded, percent / 100.0 * loaded);
        assert_near("rating", flow.rating_percent, rating, points);
        assert_near(
            "waiting",
            flow.waiting * waiting.signum().max(0.0),
            waiting.max(0.0),
            0.2 * waiting.abs(),
        );
    }
}

#[test]
fn the_three_stop_bus_is_as_recorded() {
    let stops = [[66.5, 25.0, 51.0, 7.0, 2.8], [888.0, 5.0, 56.4, 2.0, 664.4], [283.1, 5.0, 53.0, 2.0, 11.5]];
    assert_town_route(
        include_str!("../../../../examples/openttd/town-bus.toml"),
        [48.0, 3209.0],
        &[("Passengers", 1237.5)],
        &stops,
    );
}

#[test]
fn the_two_town_train_is_as_recorded() {
    let stops = [
        [461.3, 5.0, 39.4, 2.0, 23.4],
        [146.5, 7.0, 38.7, 2.0, -1.0],
        [566.9, 5.0, 39.6, 2.0, 29.2],
        [195.8, 7.0, 38.9, 2.0, -1.0],
    ];
    let totals = [("Passengers", 1028.2), ("Mail", 342.3)];
    assert_town_route(
        include_str!("../../../../examples/openttd/two-towns.toml"),
        [17.8, 35_579.0],
        &totals,
        &stops,
    );
}

#[test]
fn each_mistake_in_a_route_says_just_what_it_is() {
    let route = |top: &str, vehicle: &str, line: &str| {
        format!(
            "year = 1950\ncargo = \"coal\"\nproduction = 120\n{top}\nvehicle = {{ {vehicle} }}\nline = {{ distance = 60, {line} }}"
        )
    };
    let train = "engine = \"Kirby Paul Tank\", wagons = 4";
    for (text, says) in [
        (route("", "engine = \"Kirby Pual Tank\"", ""), "did you mean `Kirby Paul Tank (Steam)`"),
        (route("", &format!("{train}, wagon = \"Oil Tanker\""), ""), "the Oil Tanker cannot carry coal"),
        (route("", "engine = \"SH '125'\", wagons = 4", ""), "not on sale until 1977"),
        (route("climate = \"arctic\"", train, ""), "not on sale in the arctic climate"),
        (route("settings.economy.tpye = 1", train, ""), "did you mean `economy.type`"),
        (route("settings.economy.type = 3", train, ""), "out of the game's range"),
        (route("", train, "hills = [{ after = 55, climb = 4 }]"), "past the end"),
        (
            route("", "engine = 0, wagons = 30", "hills = [{ after = 20, climb = 12 }]"),
            "cannot climb its hill",
        ),
    ] {
        let done = Route::parse(&text)
            .and_then(|route| forecast(&route, &RouteRequest::default(), &AtomicBool::new(false), |_, _| {}));
        let error = done.map(drop).expect_err(says).to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn the_wikis_payments_rise_with_inflation_too() {
    let income = |payments: u8| {
        let route = "rules = 'wiki'\nyear = 1950\ncargo = 'coal'\nproduction = 120\nvehicle = { engine = 9, wagons = 4 }\nline.distance = 60";
        run(&format!("{route}\ninflation = {{ prices = 1, payments = {payments} }}\n{STEADY}"), 1).income
    };
    assert_eq!(income(2), 2.0 * income(1));
}

#[test]
fn a_farm_closes_only_when_both_outputs_are_at_their_least() {
    let closes = |production: &str| {
        let route = "year = 1950\nyears = 2\nvehicle = { engine = 9, wagons = 1, cargo = 'grain' }\nline.distance = 20";
        run(&format!("{route}\nstops = [{{ production = {{ {production} }} }}, {{}}]"), 20).closure_chance
    };
    // Nine units a month is a rate of 1, at which a lone output closes unless it rises in its first month.
    assert!(closes("coal = 9") > 0.8);
    assert_eq!(closes("grain = 9, livestock = 200"), 0.0);
    assert!(closes("grain = 9, livestock = 9") > 0.8);
}
