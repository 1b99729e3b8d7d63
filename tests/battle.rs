//! `battle` and `examples`, from the command line.

mod common;

use common::{answer, json, run};

const RAID: &str = include_str!("../examples/battle/ogame-raid.toml");

#[test]
fn every_example_is_built_in_and_its_odds_fit_one_screen() {
    for file in std::fs::read_dir("examples/battle").unwrap() {
        let path = file.unwrap().path();
        let text = answer(&format!("examples {}", path.file_stem().unwrap().display()), "");
        assert_eq!(text, std::fs::read_to_string(&path).unwrap());
        let table = answer("battle odds - --runs 8 --seed 1", &text);
        assert!(table.lines().next().unwrap().contains("of the time"), "{table}");
        assert!(
            table.lines().count() <= 24 && table.lines().all(|line| line.chars().count() <= 80),
            "{table}"
        );
    }
}

#[test]
fn the_printed_runs_and_seed_repeat_the_answer() {
    let first = answer("battle odds - --precision 2", RAID);
    let flags = first.rsplit_once("Repeat: ").unwrap().1;
    assert_eq!(answer(&format!("battle odds - {flags} --threads 1 --no-simd"), RAID), first);
}

#[test]
fn a_reading_that_matters_is_named_until_the_scenario_sets_it() {
    let siege = include_str!("../benches/battles/ferion-siege.toml");
    let table = |text: &str| answer("battle odds - --runs 20000 --seed 1", text);
    assert!(
        table(siege).contains("% with log_base = 2\n") && table(siege).contains("% with log_base = 10\n")
    );
    assert!(!table(&format!("log_base = \"e\"\n{siege}")).contains("log_base"));
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_answer() {
    let odds = |bytes: Vec<u8>| answer("battle odds - --runs 50 --seed 1", bytes);
    let marked = format!("\u{feff}{}", RAID.replace('\n', "\r\n").replace("count", "Count"));
    assert_eq!(odds(marked.encode_utf16().flat_map(u16::to_le_bytes).collect()), odds(RAID.into()));
    assert_eq!(odds(marked.into()), odds(RAID.into()));
}

#[test]
fn a_mistake_has_status_1_with_its_line_and_bad_usage_has_status_2() {
    let done = run("battle odds -", RAID.replace("\"cruiser\"", "\"crusier\""));
    assert_eq!((done.status, done.out.as_str()), (Some(1), ""));
    assert!(
        done.err.contains("standard input:8:") && done.err.contains("did you mean `cruiser`?"),
        "{}",
        done.err
    );
    assert_eq!(run("battle odds no-such-file.toml", "").status, Some(1));
    assert_eq!(run("battle odds -", [0xff, 0x00, 0x80]).status, Some(1));
    assert_eq!(run("battle odds - --runs 0", RAID).status, Some(2));
}

#[test]
fn names_stay_text() {
    let scenario = r#"rules = "ferion"
        attacker.units = [{ name = "=1+1\u001b[2J\u009b", count = 1, hit_points = 1 }]"#;
    for command in ["odds - --runs 1", "units -"] {
        for format in ["table", "csv", "json"] {
            let out = answer(&format!("battle {command} --format {format}"), scenario);
            assert!(
                out.contains("1+1") && !out.contains(['\x1b', '\u{9b}']) && !out.contains(",=1"),
                "{out}"
            );
        }
    }
}

#[test]
fn units_shows_the_catalogue_and_derived_figures() {
    let cruiser = &json("battle units", "")["units"][4];
    assert_eq!((&cruiser["name"], &cruiser["rapid_fire"]["light_fighter"]), (&"cruiser".into(), &6.into()));
    let convoy = json("battle units -", include_str!("../examples/battle/aleryos-ambush.toml"));
    // A transport that carries 3.5 times its mass has a base of 25%, doubled for a civilian.
    assert_eq!(convoy["units"][3]["dodge"], 0.5);
}
