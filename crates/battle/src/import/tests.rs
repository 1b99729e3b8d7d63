use serde_json::{Value, json};

use super::Import;
use crate::{
    Game, Setup, Side,
    questions::unit_sheet,
    tests::{scenario, setup},
};

fn read(text: &str) -> Result<Value, String> {
    let checked = Import::read(text, None, None).and_then(|import| {
        import.put_into(&mut Setup::blank(import.rules), 0..text.len() + 1).map(|_| import)
    });
    checked.map(|import| json!(import.summary())).map_err(|error| error.render("text", text, false))
}

/// The scenario `base` with a text's groups in it.
fn imported(base: &str, text: &str, side: Option<Side>) -> String {
    let mut setup = setup(base);
    let start = base.len() + 1;
    Import::read(text, None, side).unwrap().put_into(&mut setup, start..start + text.len() + 1).unwrap();
    setup.save_over(base).unwrap()
}

#[test]
#[ignore = "needs the reference samples"]
fn every_pasted_sample_gives_its_expected_units() {
    let folder = std::path::Path::new(&std::env::var("THEORYCRAFT_SHARED").unwrap()).join("battle/pasted");
    let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let samples: Vec<_> = paths.filter(|path| path.extension().unwrap() == "txt").collect();
    assert!(samples.len() >= 5);
    for path in samples {
        let expected: Value =
            serde_json::from_str(&std::fs::read_to_string(path.with_extension("expected.json")).unwrap())
                .unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        for form in [text.replace('\n', "\r\n"), text.to_uppercase(), text.replace('\t', ""), text] {
            let found = read(&form).unwrap();
            expected
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(&found[key], value, "{key} of {form}"));
        }
    }
}

#[test]
fn a_count_is_read_however_it_is_set_beside_its_name() {
    let forms = [
        "Cruiser 1.250",
        "cruiser: 1,250",
        "Kreuzer\t1 250",
        "CRUISERS\n\n1\u{202f}250",
        "1250x cruiser",
        "1\u{a0}250 × Cruiser",
        "- Cruiser x 1250.",
        "cruiser;1250",
        "Player: Bomber 7\nCruiser1.250",
        "Moon Bomber 2 [1:2:3]\nCruiser - 1250\nMetal Mine 20",
    ];
    for form in forms {
        assert_eq!(
            read(form).map(|it| it["units"].clone()),
            Ok(json!([{ "name": "cruiser", "count": 1250 }])),
            "{form}"
        );
    }
}

#[test]
fn a_line_that_looks_like_a_unit_is_never_dropped_or_read_as_less() {
    let lines = [
        "Cruiser 3.09",
        "Cruiser 1,2M",
        "Cruiser 12 k",
        "Cruiser 12 34",
        "Cruiser 1.000,000",
        "Cruiser -5",
        "Cruiser 5-10",
        "Cruiser 12O",
        "Cruiser 1e3",
        "Cruiser",
        "Cruiser 5 (3)",
        "Cruiser\t5\t300",
        "Crusier 5",
        "Corvette 5",
        "Bomber 9",
        "Cruiser 2000000000000",
        "Weapon Technology 9",
    ];
    for line in lines {
        for heading in ["My ships", "Fleets"] {
            let error = read(&format!("{heading}\nBomber 1\n{line}\n")).unwrap_err();
            assert!(error.contains("text:3:"), "{line}: {error}");
        }
    }
    assert!(read("Metal Mine 20").unwrap_err().contains("no unit"));
}

#[test]
fn a_sheet_as_people_save_it_gives_the_clean_ones_groups() {
    let clean = read("name,count,hull,damage,dodge,cost.iron\nWasp,1200,300,90,0.25,40\n").unwrap();
    assert_eq!(
        clean["units"],
        json!([{ "name": "Wasp", "count": 1200, "hull": 300, "damage": 90, "dodge": 0.25, "cost": { "iron": 40 } }])
    );
    let forms = [
        "Our fleet;;\r\n;;\r\nName;COUNT;Hull;Damage;Dodge;Cost iron\r\n\r\nWasp;1.200;300;90;0,25;40\r\n;;;;;\r\n",
        "Ship\tQuantity\thull\tdamage\tdodge\tcost_iron\tNotes\n Wasp \t1 200\t300\t90\t0.25\t40\tnew",
        "name,count,hull,damage,dodge,cost.iron\n\"Wasp\",\"1,200\",300,90,\"0,25\",40",
    ];
    forms.into_iter().for_each(|form| assert_eq!(read(form).as_ref(), Ok(&clean)));
    for (row, cause) in [
        ("Wasp,1,200,300", "no heading"),
        ("Wasp,1.5,300", "whole number"),
        ("Wasp,,300", "nothing in the column `count`"),
        ("Wasp,1,1.250", "could mean 1250 or 1.25"),
    ] {
        let error = read(&format!("name,count,hull\nBee,1,5\n{row}")).unwrap_err();
        assert!(error.contains(cause) && error.contains("text:3:"), "{error}");
    }
}

#[test]
fn an_import_replaces_one_side_and_keeps_the_rest() {
    let base = "rules = \"ogame\"\n[attacker]\ntech = { weapons = 3 }\n[[attacker.units]]\nname = \"bomber\"\ncount = 1\n[[defender.units]]\nname = \"ion cannon\"\ncount = 4";
    let text = imported(base, "7 cruisers", None);
    let typed = base.replace("bomber", "cruiser").replace("count = 1", "count = 7");
    assert_eq!(unit_sheet(&scenario(&text)), unit_sheet(&scenario(&typed)));
}

#[test]
fn a_part_that_the_probes_missed_is_unseen_though_it_has_a_heading() {
    for part in ["Fleets\nWe were unable to retrieve any reliable information", "Fleets: 1.200.000"] {
        assert_eq!(
            read(&format!("Metal: 5\n{part}\nDefence\nResearch\nArmour 1")).unwrap()["unseen"],
            json!(["fleet"])
        );
    }
}

#[test]
fn loot_and_research_in_percent_are_taken_over() {
    let text = imported(
        &Setup::blank_text(Game::Ogame),
        "Metal: 5\nBeute: 75%\nWaffen: 120%\n30 Schlachtschiffe",
        None,
    );
    assert!(
        ["plunder = 0.75", "weapons = 12", "\"battleship\", count = 30"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    assert!(read("Weapons Technology 12 (+2)").is_err());
}

#[test]
fn a_blank_side_is_that_of_the_row_above() {
    let units = &read("side,name,count\nattacker,cruiser,1\n,bomber,2\ndefender,ion cannon,3\n,reaper,4")
        .unwrap()["units"];
    assert_eq!([&units[1]["side"], &units[3]["side"]], ["attacker", "defender"]);
}

#[test]
fn one_amount_with_decimals_settles_a_sheets_other_amounts() {
    let hull = |other: &str| {
        read(&format!("name,count,hull,damage\nWasp,1,\"2,600\",{other}"))
            .map(|it| it["units"][0]["hull"].clone())
    };
    assert_eq!([hull("550.5"), hull("\"550,5\"")], [Ok(json!(2600)), Ok(json!(2.6))]);
    assert!(hull("550").unwrap_err().contains("could mean 2600 or 2.6"));
}

#[test]
fn a_text_with_both_sides_gives_two_sides() {
    let text = "Attacker Ada [1:2:3]\nWeapons: 120% Shields: 110% Armour: 100%\nCruiser 40\n\
                Defender Bors [4:5:6]\nWeapons: 50% Shields: 40% Armour: 30%\nCruiser 5\nRocket Launcher 300";
    let sides = &read(text).unwrap()["sides"];
    let told = |side: &Value| {
        (side["side"].clone(), side["tech"]["weapons"].clone(), side["units"][0]["count"].clone())
    };
    assert_eq!(
        [told(&sides[0]), told(&sides[1])],
        [("attacker", 12, 40), ("defender", 5, 5)].map(|(a, b, c)| (json!(a), json!(b), json!(c)))
    );
}

#[test]
fn what_the_probes_did_not_see_is_never_taken_as_empty() {
    let base = "rules = \"ogame\"\nattacker.units = [{ name = \"light fighter\", count = 1 }]\n";
    let text = imported(base, "Metal: 90.000\nFleets\nSmall Cargo 2", Some(Side::Defender));
    let error = setup(&text).check().unwrap_err();
    assert_eq!(
        (error.code, error.message.as_str()),
        (diagnostic::Code::Unseen, "the defender's defence and research are not known")
    );

    let mut taken_as_empty = setup(&text);
    taken_as_empty.take_unseen_as_empty();
    assert!(taken_as_empty.check().is_ok());
    let guess = "\n[[guesses]]\nname = \"a few\"\nunits = [{ name = \"rocket launcher\", count = 9 }]";
    assert!(setup(&(text + guess)).check().is_ok());
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let report = include_str!("../../../../tests/samples/report-1.json");
    for (text, kind) in
        [("PK\u{3}\u{4}\0\0[Content_Types].xml\0xl/workbook.xml", "CSV"), (report, "battle replay")]
    {
        let error = Import::read(text, None, None).unwrap_err();
        assert!(error.code == diagnostic::Code::WrongFile && error.to_string().contains(kind), "{error}");
    }
}

const RAIDER: &str = "rules = \"ogame\"\nattacker.units = [{ name = \"cruiser\", count = 1 }]\n";

/// Why a defender's text cannot be fought.
fn refusal(text: &str) -> Option<String> {
    setup(&imported(RAIDER, text, Some(Side::Defender))).check().err().map(|error| error.message)
}

#[test]
fn an_ogame_sheet_without_research_is_as_unknown_as_a_list() {
    let rows = "name,count\nlight fighter,90\nrocket launcher,260\n";
    assert_eq!(refusal(rows).unwrap(), "the defender's research is not known");
    assert_eq!(refusal(&format!("{rows}Weapons Technology,3\n")), refusal(rows));
    assert_eq!(refusal(&format!("{rows}Weapons Technology,3\nShielding,2\nArmour,1")), None);
    assert_eq!(refusal("name,count,weapons,shielding,armour\ncruiser,9,1,2,3\nion cannon,2,1,2,3"), None);
}

#[test]
fn a_total_is_told_by_its_figures_or_its_name() {
    let groups = |rows: &str| {
        let found =
            read(&format!("name,count,hull,damage\nKestrel,40,1200,150\nIronside,8,6500,420\n{rows}"));
        found.unwrap()["units"].as_array().unwrap().len()
    };
    for total in
        ["Yhteensä,48,7700,570", "Razem,48,,", "All,48,100000,9360", "Total:,1,,", "Average,24,3850,285"]
    {
        assert_eq!((groups(total), groups(&format!("{total}\nWasp,3,10,10"))), (2, 3), "{total}");
    }
    assert_eq!(groups("Wasp,48,300,90"), 3);
    assert_eq!(read("name,count\ncruiser,1\nbomber,2\nreaper,3\nRazem,6").unwrap()["units"][2]["count"], 3);
}

#[test]
fn research_that_was_cut_off_is_not_level_0() {
    let start = "Metal: 5\nFleets\nCruiser 2\nDefence\nResearch\n";
    for cut in ["", "Weapons Tech", "Laser Technology 4", "Weapons Technology 11\nShielding Technology 10"] {
        assert_eq!(
            refusal(&format!("{start}{cut}")).unwrap(),
            "the defender's research is not known",
            "{cut}"
        );
    }
    for whole in ["Armour Technology 12", "Laser Technology 4\nChance of counter-espionage: 0%"] {
        assert_eq!(refusal(&format!("{start}{whole}")), None, "{whole}");
    }
}

#[test]
fn a_report_takes_the_place_of_the_guesses_at_what_it_shows() {
    let guesses = "[[guesses]]\nname = \"guns\"\nunits = [{ name = \"ion cannon\", count = 9 }]\n";
    let after = |report: &str| imported(&format!("{RAIDER}{guesses}"), report, Some(Side::Defender));
    assert!(after("Metal: 5\nFleets\nCruiser 2").contains("ion cannon"));
    assert!(!after("Metal: 5\nFleets\nCruiser 2\nDefence\nLight Laser 1").contains("guesses"));
}

#[test]
fn a_sheets_header_is_explained_in_its_own_game() {
    let ferion = read("Name,Count,Hit points,Attack,Shield,Remarks\nWasp,2,300,90,10,new").unwrap();
    assert_eq!((&ferion["rules"], &ferion["units"][0]["attack_ships"]), (&json!("ferion"), &json!(90)));
    assert!(read("name,hull,damage\nWasp,300,90").unwrap_err().contains("no column `count`"));
    assert!(read("name,count,hull,Owner\nWasp,1,300,me").unwrap_err().contains("`notes`"));
}

#[test]
fn a_scenario_with_a_slip_is_never_taken_for_a_list() {
    assert!(Import::read_unless_toml("rules = ogame\ncruiser 5").is_none());
    assert!(Import::read_unless_toml("# 5 cruisers\rrules = 'ogame'\r").is_none());
    assert!(Import::read_unless_toml("cruiser 5").is_some());
    let designs = Import::designs("name,count,hull\nWasp,2,300", None).unwrap().unwrap();
    assert_eq!(designs.to_json(), json!({ "designs": [{ "name": "Wasp", "hull": 300 }] }));
}

#[test]
fn several_reports_are_told_apart() {
    let text = "Espionage report from Ash [1:2:3]\nMetal: 5\nFleets\nCruiser 2\n\
                Espionage action on Home [1:1:1]\nChance of counter-espionage: 0%\n\
                Espionage report from Elm 2 [1:2:4]\nMetal: 7\nFleets\nCrusier 2\n";
    let targets = Import::targets(text).unwrap();
    let told = targets.iter().map(|it| (&it.name[..], it.coordinates.as_deref().unwrap(), it.import.is_ok()));
    assert_eq!(Vec::from_iter(told), [("Ash", "1:2:3", true), ("Elm 2", "1:2:4", false)]);
    assert!(read(text).unwrap_err().contains("battle targets"));
}
