//! Espionage reports as text.

use serde_json::json;

use super::{FOREIGN_REPORT, REPORT, read, try_read};
use crate::import::{
    Import,
    ogame::words::{Meaning, Words, fold, listed},
};

const HEAD: &str = "Raport [1:2:3]\nViri\n900\n800\n700\n60\n";
const RESEARCH: &str = "Raziskave\nTehnologija orožja 3\nTehnologija oklepa 2\n";
const NOT_SEEN: &str = "Iz tega pregleda nismo mogli dobiti zanesljivih podatkov.\n";

#[test]
fn a_report_of_today_is_read_whole() {
    let report = read(REPORT);
    assert_eq!(report.warnings, [""; 0]);
    assert_eq!(
        report.found["keys"],
        json!({
            "tech": { "weapons": 12, "shielding": 11, "armour": 13, "hyperspace": 7 },
            "name": "Fernhold", "coordinates": "2:77:9", "class": "general", "alliance_class": "warriors",
            "inactive": true, "anti_ballistic_missiles": 20, "space_dock": 3,
            "resources": { "metal": 640_250, "crystal": 310_500, "deuterium": 88_000 },
        })
    );
    assert_eq!((&report.found["plunder"], &report.found["unseen"]), (&json!(0.75), &json!([])));
    assert_eq!(report.found["units"].as_array().unwrap().len(), 4, "the battleships are in the dock");
    // Levels 15, 14 and 16.
    assert_eq!(report.figures("defender", "cruiser")[..3], [1000, 120, 7020]);
}

#[test]
fn the_layout_stands_in_for_headings_that_are_not_known() {
    let [english, foreign] = [REPORT, FOREIGN_REPORT].map(read);
    for key in ["units", "tech", "resources", "plunder", "unseen"] {
        assert_eq!(foreign.found[key], english.found[key], "{key}");
    }
    assert_eq!((&foreign.found["keys"]["class"], foreign.warnings.len()), (&json!("general"), 0));
}

#[test]
fn a_part_is_empty_only_where_the_layout_shows_that() {
    let cases = [
        (format!("Ladjevje\nObramba\nZgradbe\nRudnik 4\n{RESEARCH}"), json!([])),
        (format!("Zgradbe\nRudnik 4\n{RESEARCH}"), json!([])),
        (
            format!("Ladjevje\nKrižarka 2\nObramba\n{NOT_SEEN}Raziskave\n{NOT_SEEN}"),
            json!(["defence", "research"]),
        ),
        (format!("Ladjevje\nObramba\nRaketnik 2\nRaziskave\n{NOT_SEEN}"), json!(["research"])),
        ("Ladjevje\nObramba\n".into(), json!(["fleet", "defence", "research"])),
        // Finnish, whose defences have no known names.
        ("Laivueet\nRisteilijä 2\nPuolustus\nRaketinheitin 40\n".into(), json!(["defence", "research"])),
        (format!("Ladjevje\nObramba\nNeznano 4000\n{RESEARCH}"), json!(["fleet", "defence"])),
        (format!("Ladjevje\nObramba\n{RESEARCH}Neznana tehnologija 5\n"), json!(["research"])),
        ("Fleets: 0 Defence: No data\n".into(), json!(["defence", "research"])),
    ];
    for (body, unseen) in cases {
        assert_eq!(read(&format!("{HEAD}{body}")).found["unseen"], unseen, "{body}");
    }
}

#[test]
fn ships_under_a_second_unknown_heading_are_in_the_dock() {
    let report = read(&format!("{HEAD}Ladjevje\nKrižarka 2\nPopravila\nBombnik 90\nObramba\n{RESEARCH}"));
    assert_eq!(report.found["units"], json!([{ "name": "cruiser", "count": 2 }]));
    assert!(report.warns_of("under repair"));
    let doubtful = read(&format!("{HEAD}Ladjevje\nPopravila\nBombnik 90\nObramba\n{RESEARCH}"));
    assert_eq!((&doubtful.found["units"], &doubtful.found["unseen"]), (&json!([]), &json!(["fleet"])));
}

#[test]
fn a_shortened_amount_is_a_lower_bound() {
    let amounts =
        [("4.229Mn", 4_229_000), ("2.9Mn", 2_900_000), ("1,234M", 1_234_000), ("1,5 Mrd", 1_500_000_000)];
    for (shown, least) in amounts {
        let report = read(&format!("Resources\n{shown}\n1.000\n0\n-250\nFleets\nDefence"));
        assert_eq!(report.found["resources"], json!({ "metal": least, "crystal": 1000, "deuterium": 0 }));
        assert!(report.warns_of("lower bound"));
    }
    assert!(read("Metal: 2.9Mn").warns_of("up to 99,999 more"));
}

#[test]
fn lifeform_research_is_no_fleet_and_is_not_passed_over() {
    for heading in ["Lifeform Research", "Raziskave življenjskih oblik"] {
        let report = read(&REPORT.replace("Comments", &format!("{heading}\nOverclocking: Heavy Fighter\n9")));
        assert_eq!(report.found["units"], read(REPORT).found["units"]);
        assert!(report.warns_of("may make these units stronger"), "{heading}");
    }
}

#[test]
fn every_name_of_every_language_has_its_one_meaning() {
    let mut keys = std::collections::HashMap::new();
    for (key, name) in listed().filter(|(key, _)| !key.starts_with("class.") && !key.starts_with("alliance."))
    {
        assert_eq!(keys.insert(fold(name), key).unwrap_or(key), key, "{name}");
        for text in [format!("{name}\n12"), format!("12 x {}", name.to_uppercase())] {
            match Words::all().meaning(name).unwrap() {
                Meaning::Unit(unit) if !unit.kind.is_dome() => {
                    assert_eq!(read(&text).found["units"], json!([{ "name": key, "count": 12 }]));
                }
                Meaning::Tech(_) => assert_eq!(read(&text).found["keys"]["tech"], json!({ key: 12 })),
                _ => {}
            }
        }
    }
}

#[test]
fn another_planet_keeps_nothing_of_the_last() {
    let mut setup = read(REPORT).setup;
    let next =
        "Espionage report from Elm [2:78:1]\nMetal: 1 Crystal: 2 Deuterium: 3\nFleets\nCruiser 1\nDefence\n";
    Import::read(next, None, None).unwrap().put_into(&mut setup, 0..0).unwrap();
    let keys = Vec::from_iter(setup.sides.defender.keys.entries().iter().map(|entry| entry.key.as_str()));
    assert_eq!(keys, ["name", "resources", "coordinates", "unseen"]);
}

#[test]
fn a_report_key_is_answered_with_what_to_paste() {
    let error = try_read(&format!("https://sim.example/en?SR_KEY=sr-de-170-{}", "3f".repeat(20)), None).err();
    assert!(error.is_some_and(|error| error.contains("key") && error.contains("select all its text")));
}
