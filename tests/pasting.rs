//! Pasted texts and sheets, from the command line.

mod common;

use common::{answer, json, run};
use serde_json::json;

const SIDES: &str = "--attacker examples/battle/ogame-export.txt --defender examples/battle/ogame-report.txt";

#[test]
fn a_text_in_a_scenarios_place_is_fought_or_named() {
    let done = run("battle odds examples/battle/ogame-report.txt", "");
    assert!(done.err.contains("espionage report") && done.err.contains("--defender"), "{}", done.err);
    let sheet = "side,name,count,hull,damage\nattacker,Wasp,9,100,90\ndefender,Gnat,1,10,0";
    assert_eq!(json("battle odds - --runs 20", sheet)["outcomes"]["attacker"]["p"], 1.0);
}

#[test]
fn a_file_of_designs_may_be_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("raid.toml");
    std::fs::write(folder.path().join("ours.csv"), "name,hull,damage\nWasp,300,90").unwrap();
    let text =
        "rules = 'aleryos'\ndesigns_file = 'ours.csv'\nattacker.units = [{ name = 'Wasp', count = 2 }]";
    std::fs::write(&scenario, text).unwrap();
    assert!(run(&format!("battle units {}", scenario.display()), "").out.contains("300"));
}

#[test]
fn a_servers_settings_change_the_answer() {
    let server = "<serverData><debrisFactor>0</debrisFactor></serverData>";
    let odds = |words: &str| answer(&format!("battle odds {SIDES} --runs 2 --seed 1 {words}"), server);
    assert_ne!(odds("--server -"), odds(""));
    assert_eq!(run(&format!("battle odds {SIDES} --server -"), "5 cruisers").status, Some(1));
}

#[test]
fn a_combat_report_is_told_how_lucky_it_was() {
    let fleet = |id, count| {
        json!([{
            "fleet_weapon_percentage": 0, "fleet_shield_percentage": 0, "fleet_armor_percentage": 0,
            "fleet_composition": [{ "ship_type": id, "count": count }],
        }])
    };
    // A rocket launcher cannot scratch a deathstar, so losing one is the worst of luck.
    let report = json!({
        "attackers": fleet(214, 1), "defenders": fleet(401, 1),
        "rounds": [{ "attacker_ships": [], "defender_ships": [] }],
    });
    let luck = &json("battle import - --seed 1", report.to_string())["fought"]["luck"][0];
    assert_eq!([&luck["lost"], &luck["expected"], &luck["luckier_than"]], [1e7, 0.0, 0.0]);
}
