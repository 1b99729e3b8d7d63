//! `openttd`, as a user runs it.

mod common;

use common::{answer, json, run};

const OIL: &str = "openttd income --cargo oil --units 200 --distance 20 --days 10";

#[test]
fn money_and_speeds_follow_the_game_but_json_stays_in_pounds() {
    assert!(answer(&format!("{OIL} --currency usd"), "").starts_with("Oil pays $4,316 "));
    assert_eq!(json(&format!("{OIL} --currency usd"), "")["income"], 2158);
    assert_eq!(json(&format!("{OIL} --rules wiki"), "")["income"], 2160);
    assert_eq!(json("openttd speed 80 --speed-unit mph", "")["speed"], 128);
    assert_eq!(json("openttd company --loan 500,000 --cash 10,000,000 --currency eur", "")["rating"], 25);
}

#[test]
fn every_command_answers_with_no_flags_in_every_format() {
    for command in ["income", "station", "share", "town", "company", "industry", "speed", "vehicles"] {
        for format in ["table", "csv", "json"] {
            let out = answer(&format!("openttd {command} --format {format}"), "");
            assert!(out.lines().count() > 1, "{command} {format}");
        }
    }
}

#[test]
fn a_spreadsheet_is_read_as_people_save_it() {
    let clean = "cargo,units,distance,days\noil,200,20,10\nmail,100,100,100\n";
    let saved = "\u{feff}My routes;;;\r\n\r\nCargo;UNITS; Distance ;Days;\r\noil;200;20;10;\r\n;;;\r\nmail;100;100;100\r\n";
    let rows = json("openttd income --rules 13 --days 999 --batch -", clean);
    assert_eq!([&rows["rows"][0]["income"], &rows["rows"][1]["income"]], [2158, 5098]);
    assert_eq!(json("openttd income --rules 13 --batch -", saved), rows);
    assert!(
        answer("openttd share --batch - --format csv", "name,ratings\n=1+1,67 50\n").contains("\n'=1+1,")
    );
}

#[test]
fn bad_input_names_its_cause() {
    for (words, input, cause) in [
        ("income --cargo cole", "", "Did you mean `Coal`"),
        ("income --batch -", "cargo,distanse\ncoal,5\n", "Did you mean `distance`"),
        ("income --batch -", "cargo,days\ncoal,5\ncoal,soon\n", "Line 3"),
        ("income --batch -", "days,Days\n1,2\n", "Two columns"),
        ("station --rating 140", "", "out of the game's range"),
        ("speed --set vehicle.plane_sped=1", "", "Did you mean `vehicle.plane_speed`"),
        ("industry --plot fan.png", "", "Plots are SVG"),
    ] {
        let done = run(&format!("openttd {words}"), input);
        assert!(
            done.status == Some(1) && done.out.is_empty() && done.err.contains(cause),
            "{words}: {}",
            done.err
        );
    }
}

#[test]
fn an_overflow_is_reproduced_with_a_warning() {
    let done = run("openttd income --rules 13 --cargo valuables --units 60000 --distance 4000 --days 1", "");
    assert!(done.status == Some(0) && done.err.contains("overflows"), "{}", done.err);
}

#[test]
fn the_example_routes_pay_and_repeat_on_any_number_of_threads() {
    for name in ["coal-line", "town-bus", "two-towns", "farm-and-factory"] {
        let file = answer(&format!("examples {name}"), "");
        let [one, two] = [1, 2]
            .map(|threads| json(&format!("openttd route - --runs 4 --seed 1 --threads {threads}"), &file));
        assert_eq!(one, two);
        assert!(one["profit"]["mean"].as_f64().unwrap() > 0.0, "{name}");
    }
}

const SAVE: &[u8] = include_bytes!("../examples/openttd/neglected-company.sav");

#[test]
fn a_planned_route_file_gives_the_plans_own_figures() {
    let plan =
        json("openttd plan --cargo coal --distance 50 --production 100 --year 1950 --mode road --seed 4", "");
    let best = &plan["routes"][0];

    let route =
        json(&format!("openttd route - --seed 4 --runs {}", best["runs"]), best["route"].as_str().unwrap());

    assert_eq!((&route["profit"]["mean"], &route["line_cost"]), (&best["profit"], &best["line_cost"]));
}

#[test]
fn a_save_is_listed_advised_and_planned_in_every_format() {
    // The example was played with 3 trains and 20 road vehicles.
    assert_eq!(json("openttd save -", SAVE)["vehicles"].as_array().unwrap().len(), 23);
    assert_eq!(answer("openttd save - --list vehicles --format csv", SAVE).lines().count(), 24);
    assert!(answer("openttd save - --list vehicles", SAVE).contains("Train 3"));
    assert!(answer("openttd advise -", SAVE).contains("Train 1 is worn out"));
    assert!(answer("openttd advise - --format csv", SAVE).starts_with("finding,kind,name"));
    let plan = json("openttd plan - --from Plenfinghill --to 25x190 --mode road --budget 30000", SAVE);
    assert!(plan["routes"][0]["cost"].as_i64().unwrap() <= 30_000);
}

#[test]
fn half_a_save_gives_no_advice() {
    let done = run("openttd advise -", &SAVE[..SAVE.len() / 2]);

    assert_eq!((done.status, done.out.as_str()), (Some(1), ""));
    assert!(done.err.contains("truncated or damaged") && done.err.contains("autosave"));
}
