//! `openttd`, as a user runs it.

mod common;

use std::fs;

use common::{answer, json, run};
use serde_json::{Value, json};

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
        ("income --batch -", "cargo,days\ncoal,5\ncoal,soon\n", "standard input:3"),
        ("income --batch -", "days,Days\n1,2\n", "Two columns"),
        ("station --rating 140", "", "out of the game's range"),
        ("speed --set vehicle.plane_sped=1", "", "Did you mean `vehicle.plane_speed`"),
        ("industry --plot fan.png", "", "Pictures are SVG"),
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
fn a_load_that_fills_many_vehicles_is_paid_in_full() {
    let paid = json("openttd income --rules 13 --cargo valuables --units 60000 --distance 4000 --days 1", "");
    // The game's formula, with its price for valuables and a time factor of 255.
    assert_eq!(paid["income"], (4000_i64 * 255 * 60_000 * 7509) >> 21);
}

#[test]
fn a_factorys_production_is_asked_for() {
    assert!(refusal("industry factory", "").contains("`production`"));
    // 10 units every 256 ticks are 88 a month.
    assert_eq!(json("openttd industry factory --production 88", "")["rate"], 10);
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
    assert!(answer("openttd advise -", SAVE).contains("Replace Train 1 with"));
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

/// The message of a command that must be refused.
fn refusal(words: &str, input: impl AsRef<[u8]>) -> String {
    let done = run(&format!("openttd {words}"), input);
    assert_eq!((done.status, done.out.as_str()), (Some(1), ""), "{words}: {}", done.err);
    done.err
}

const PLAN: &str = "plan --cargo coal --distance 80 --production 150 --year 1960 --seed 1";

#[test]
fn no_file_is_replaced_without_force() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("mine.svg");
    fs::write(&mine, "mine").unwrap();
    let plan = format!("{PLAN} --mode ship");
    for (words, flag) in [
        ("income", "--plot"),
        ("station", "--plot"),
        ("industry", "--plot"),
        ("speed --vehicle 9", "--plot"),
        ("route examples/openttd/coal-line.toml --runs 1", "--plot"),
        (&plan, "--plot"),
        (&plan, "--output"),
        ("advise examples/openttd/neglected-company.sav", "--map"),
    ] {
        let words = format!("{words} {flag} {}", mine.display());
        assert!(refusal(&words, "").contains("--force"), "{words}");
        assert_eq!(fs::read(&mine).unwrap(), b"mine");
    }
    answer(&format!("openttd income --plot {} --force", mine.display()), "");
    // Now it is our own picture, which may be drawn again.
    answer(&format!("openttd station --plot {}", mine.display()), "");
    assert!(fs::read_to_string(&mine).unwrap().contains("Station rating"));
}

#[test]
fn a_save_is_never_replaced_by_its_own_plan() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("game.sav");
    fs::write(&save, SAVE).unwrap();
    for force in ["", "--force"] {
        refusal(&format!("plan {0} --output {0} {force}", save.display()), "");
        assert_eq!(fs::read(&save).unwrap(), SAVE);
    }
}

#[test]
fn a_path_is_checked_before_the_input_is_read_and_a_dash_is_standard_output() {
    for words in ["route - --plot", "plan - --output", "plan - --plot", "advise - --map"] {
        assert!(refusal(&format!("{words} no/such/folder.svg"), "junk").contains("Cannot write"), "{words}");
    }
    assert!(answer("openttd income --plot -", "").trim_end().ends_with("</svg>"));
    assert!(answer("openttd advise - --map -", SAVE).trim_end().ends_with("</svg>"));
    let route = answer(&format!("openttd {PLAN} --mode ship --output -"), "");
    assert_eq!(json("openttd route - --runs 1", route)["cargo"][0]["cargo"], "Coal");
}

#[test]
fn a_sheet_has_no_column_or_cell_that_is_silently_ignored() {
    for (sheet, cause) in [
        ("name,cargo,route length,days\nNorth,coal,300,40\n", "Did you mean `distance`"),
        ("cargo,journey time\ncoal,40\n", "Did you mean `days`"),
        ("cargo,xyzzy\ncoal,40\n", "Unknown column `xyzzy`"),
        ("cargo,,days\ncoal,300,40\n", "column with no name"),
    ] {
        assert!(refusal("income --batch -", sheet).contains(cause), "{sheet}");
    }
    let own = json("openttd income --batch -", ",cargo,Note owner\n0,coal,Ann\n");
    assert_eq!(own["rows"][0]["in_noteowner"], "Ann");
    let with_total = run("openttd income --batch - --format json", "name,units\na,5\nTotal,5\n");
    let warning = &serde_json::from_str::<Value>(&with_total.out).unwrap()["warnings"][0];
    assert_eq!((&warning["code"], &warning["line"]), (&json!("unused"), &json!(3)));
}

#[test]
fn a_sheets_numbers_are_read_unless_they_could_mean_two_things() {
    let first = |sheet: &str, key: &str| json("openttd income --batch -", sheet)["rows"][0][key].clone();
    // At 112 km/h a train covers 4.05 tiles a day.
    assert_eq!(first("name,cargo,distance,speed\nNorth,coal,80,112.0\n", "days"), 20);
    assert_eq!(first("units;speed\n14.000;112.0\n", "units"), 14);
    assert_eq!(first("units;speed\n14.000;112,0\n", "units"), 14_000);
    assert_eq!(first("units;speed\n14,000;112\n", "units"), 14_000);
    assert!(refusal("income --batch -", "units\n14.000\n").contains("could mean 14000 or 14"));
    assert!(refusal("share --batch -", "amount;ratings\n100;67,0\n").contains("one number or a list"));
}

#[test]
fn a_flag_that_would_change_nothing_is_refused() {
    for (words, key) in [
        ("income --interest 4", "interest"),
        ("income --start-year 1900", "start_year"),
        ("station --capacity 30", "capacity"),
        ("industry --industries 200", "industries"),
        ("industry sawmill --production 90 --scale 50", "scale"),
        ("speed --wagons 4", "wagons"),
        ("speed 80 --vehicle 9", "speed"),
        (&format!("{PLAN} --mode road --platform 5"), "platform"),
        (&format!("{PLAN} --mode ship --hills 20:2:2"), "hills"),
        (&format!("{PLAN} --from Here"), "from"),
        ("plan - --year 1990", "year"),
    ] {
        assert!(refusal(words, SAVE).contains(&format!("`{key}`")), "{words}");
    }
}

#[test]
fn a_part_of_the_company_that_is_left_out_is_not_taken_as_known() {
    let rated = json("openttd company --vehicles 120 --delivered 20,000", "");
    // 100 and 200 points are known, and the other seven parts can give 500.
    assert_eq!([&rated["lowest_rating"], &rated["highest_rating"]], [300, 800]);
    // New columns come last, so that a program which counts them still finds the old ones.
    assert!(answer("openttd company --format csv", "").starts_with("rating,title,"));
}

#[test]
fn a_hill_that_does_not_fit_is_an_error() {
    for hills in ["70:4:3", "0:4:3", "10:4:3,12:4:3", "2:4:3 --platform 5"] {
        assert!(refusal(&format!("{PLAN} --hills {hills}"), "").contains("does not fit"), "{hills}");
    }
    assert_eq!(json(&format!("openttd {PLAN} --mode road --hills 69:4:3"), "")["routes"][0]["mode"], "road");
}

#[test]
fn a_plan_with_no_route_says_why() {
    let why = |words: &str, input: &[u8]| json(&format!("openttd {words}"), input)["left_out"][0].clone();
    assert_eq!(
        why(&format!("{PLAN} --mode train --platform 64").replace("80", "30"), b"")["obstacle"],
        "no_room"
    );
    assert_eq!(
        why("plan --cargo coal --distance 3 --production 9 --year 1960 --mode ship", b"")["obstacle"],
        "no_profit"
    );
    assert_eq!(why("plan - --mode road --budget 10", SAVE)["obstacle"], "over_budget");

    let least = why(&format!("{PLAN} --mode road --budget 10"), b"")["least_cost"].clone();
    assert_eq!(json(&format!("openttd {PLAN} --mode road --budget {least}"), "")["routes"][0]["cost"], least);
    assert!(answer(&format!("openttd {PLAN} --budget 10"), "").contains("cheapest"));
}

#[test]
fn a_plan_is_the_same_each_time_without_a_seed() {
    let plan = || answer("openttd plan - --mode road --format json", SAVE);
    assert_eq!(plan(), plan());
}

const TRAINS: &str = "year = 1950\ncargo = 'coal'\nproduction = 120\nvehicle = { engine = 9, wagons = 7, count = 4 }\n[line]\ndistance = 60\n";

#[test]
fn several_trains_get_two_signalled_tracks() {
    let cost = |file: &str| json("openttd route - --runs 1", file)["line_cost"].as_i64().unwrap();
    let alone = TRAINS.replace("count = 4", "count = 1");
    assert_eq!(cost(TRAINS), cost(&format!("{alone}tracks = 2")));
    assert!(cost(TRAINS) > cost(&alone));
    assert!(
        run("openttd route - --runs 1", format!("{TRAINS}tracks = 1")).err.contains("cannot share one track")
    );
}

#[test]
fn a_route_that_earns_nothing_says_why() {
    for (stops, cause) in [
        ("{}, {}", "No stop has any cargo"),
        ("{ production = { wood = 90 } }, {}", "No vehicle can carry the wood"),
        ("{ production = 90 }, { accepts = [] }", "No other stop accepts the coal"),
        ("{ production = 90, order = 'no loading' }, {}", "never picked up"),
    ] {
        let forecast = json(
            "openttd route - --runs 1",
            TRAINS.replace("production = 120", &format!("stops = [{stops}]")),
        );
        assert!(forecast["income"] == 0.0 && forecast["advice"].to_string().contains(cause), "{stops}");
    }
}

#[test]
fn a_newer_saves_warning_is_in_every_answer() {
    let mut newer = SAVE.to_vec();
    newer[4..6].copy_from_slice(&400_u16.to_be_bytes());
    for words in ["save -", "advise -", "plan - --mode ship"] {
        let done = run(&format!("openttd {words} --format json"), &newer);
        assert_eq!(serde_json::from_str::<Value>(&done.out).unwrap()["warnings"][0]["code"], "newer_version");
    }
}
