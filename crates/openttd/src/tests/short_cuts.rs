//! What a run skips to save time, against the same run with nothing skipped.

use super::runs::{STEADY, run};
use crate::{
    route::{Route, Way},
    vehicles::{Motion, Watch},
};

#[test]
fn a_leg_is_the_same_whether_or_not_each_tick_is_watched() {
    let vehicles = [
        "engine = \"Ginzu 'A4'\", wagons = 9",
        "engine = \"Lev1 'Leviathan' (Electric)\", wagons = 3",
        "engine = 'Kirby Paul Tank', wagons = 3",
        "engine = 'Balogh Coal Truck'",
    ];
    let lines = [
        "distance = 150",
        "distance = 90, hills = [{ after = 17, climb = 2, level = 3 }]",
        "path = 'x30 yx6 x25'",
    ];
    for (vehicle, line, model) in
        vehicles.iter().flat_map(|it| lines.map(|line| [(it, line, 0), (it, line, 1)])).flatten()
    {
        let models = format!("train_acceleration_model = {model}, roadveh_acceleration_model = {model}");
        let text = format!(
            "year = 2040\ncargo = 'coal'\nproduction = 99\nvehicle = {{ {vehicle} }}\nline = {{ {line} }}\nsettings.vehicle = {{ {models} }}"
        );
        let route =
            Route::parse(&text).unwrap_or_else(|error| panic!("{}", error.render("route", &text, false)));
        let consist = &route.fleets[0].0;
        for (number, way) in Way::all(&route, consist).iter().enumerate() {
            let [every_tick, seldom] = [false, true].map(|is_seldom| {
                let (mut seen, mut next, mut motion) =
                    (Vec::new(), 30, Motion { progress: 77, fraction: 9, speed: 0 });
                let loads = consist.holds.iter().map(|hold| hold.capacity * (number as i64 % 2));
                let ticks = way.travel(loads, 0, (&mut motion, &mut Default::default()), |sighting| {
                    let mut standing = 0;
                    if sighting.tick >= next {
                        seen.push(sighting);
                        next = sighting.tick + 74;
                        standing = if seen.len() % 17 == 0 { 300 } else { 0 };
                    }
                    Watch { standing, next: if is_seldom { next } else { 0 } }
                });
                (ticks, motion, seen)
            });
            assert_eq!(every_tick, seldom, "{text}");
            assert!(number == 0 || seldom.2.len() > 3);
        }
    }
}

#[test]
fn vehicles_that_idle_earn_what_they_do_with_every_round_run() {
    // Rounds are skipped only where all the vehicles are of one kind.
    let train = "engine = 'Floss 47', wagons = [{ cargo = 'passengers', count = 4 }, { cargo = 'mail' }]";
    let stop = "{ order = 'full load any', houses = [2, 6, 6, 7, 8, 17, 26, 28, 28] }";
    for settings in [STEADY, ""] {
        let [skipping, running] = [format!("{{ {train}, count = 2 }}"), format!("{{ {train} }}, {{ {train} }}")].map(|vehicles| {
            let text = format!("year = 1990\nvehicles = [{vehicles}]\nstops = [{stop}, {stop}]\nline = {{ distance = 30, platforms = 2 }}\n{settings}");
            let forecast = run(&text, 2);
            assert!(forecast.loading_ticks > Some(1000));
            serde_json::json!([forecast.years, forecast.cargo, forecast.round_trip_ticks])
        });
        assert_eq!(skipping, running);
    }
}
