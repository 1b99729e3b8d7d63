//! What the game and its add-ons export.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{API_2, read, try_read};
use crate::{Side, import::Import};

pub(super) const SERVER: &str = "<?xml version=\"1.0\"?>\n<serverData timestamp=\"1\"><name>Test</name>\
    <speedFleetWar>3</speedFleetWar><galaxies>6</galaxies><rapidFire>0</rapidFire><defToTF>1</defToTF>\
    <debrisFactor>0.7</debrisFactor><debrisFactorDef>0.2</debrisFactorDef><donutGalaxy>0</donutGalaxy>\
    <probeCargo>5</probeCargo><cargoHyperspaceTechMultiplier>2</cargoHyperspaceTechMultiplier>\
    <wfMinimumLossPercentage>5</wfMinimumLossPercentage></serverData>";

pub(super) fn espionage_report() -> Value {
    json!({ "RESULT_CODE": 1000, "RESULT_DATA": {
        "generic": {
            "defender_planet_name": "Fernhold", "defender_planet_coordinates": "2:77:9", "defender_planet_type": 3,
            "defender_character_class_id": 0, "defender_alliance_class_id": "1", "loot_percentage": 100,
            "failed_ships": false, "failed_defense": true, "failed_research": false,
        },
        "details": {
            "resources": { "metal": 1000.6, "crystal": "200", "deuterium": 30 },
            "ships": [{ "ship_type": 213, "count": "4" }],
            "defense": [],
            "research": [{ "research_type": 109, "level": 24 }],
            "lifeformBonuses": { "BaseStatsBooster": { "213": { "weapon": 0.5 } } },
        },
    } })
}

pub(super) fn link() -> String {
    let levels = json!({ "109": { "level": 13 }, "110": { "level": 13 }, "111": { "level": 13 }, "114": { "level": 10 } });
    let battle = json!({
        "0": [{ "planet": { "galaxy": "1", "system": "2", "position": "3" }, "class": 2, "allianceClass": 1,
                "research": levels, "ships": { "209": { "count": 5 } } }],
    });
    format!("https://sim.example/en#prefill={}", BASE64_STANDARD.encode(battle.to_string()))
}

#[test]
fn api_2_is_a_fleet_or_a_planet_with_its_bonuses() {
    // A General with a booster of 50% has three levels more.
    assert_eq!(read(API_2).figures("attacker", "cruiser"), [940, 127, 6885, 1400]);
    assert_eq!(read(API_2).found["units"], json!([{ "name": "cruiser", "count": 30 }]));
    let planet = try_read(API_2, Some(Side::Defender)).unwrap();
    assert_eq!(planet.figures("defender", "rocket_launcher")[..3], [224, 56, 560]);
}

#[test]
fn api_1_says_what_it_leaves_out() {
    let fleet =
        read("coords;2:70:4|characterClassId;1|109;5|110;5|111;5|114;10|115;6|117;0|118;0|203;8|401;30\n");
    assert_eq!(fleet.figures("attacker", "large_cargo"), [7, 37, 1800, 43_750]);
    assert!(fleet.warns_of("API 2"));
    assert_eq!(read("coords;2:70:4|characterClassId;1|109;5").found["keys"]["tech"], json!({ "weapons": 5 }));
}

#[test]
fn the_apis_espionage_report_tells_unseen_from_empty() {
    let text = espionage_report().to_string();
    let report = read(&text);
    assert_eq!((&report.found["unseen"], &report.found["plunder"]), (&json!(["defence"]), &json!(1.0)));
    assert_eq!(report.found["keys"]["is_moon"], true);
    assert_eq!(report.figures("defender", "destroyer")[0], 8000);
    let names =
        Vec::from_iter(Import::targets(&format!("{text}\n{text}")).unwrap().into_iter().map(|it| it.name));
    assert_eq!(names, ["Fernhold"; 2]);
}

#[test]
fn a_combat_reports_percentages_include_the_classes() {
    let fleet = |owner: &str, class: u8, percent: u8, row: Value| {
        json!({
            "fleet_owner": owner, "fleet_owner_character_class_id": class, "fleet_composition": [row],
            "fleet_weapon_percentage": percent, "fleet_shield_percentage": percent, "fleet_armor_percentage": percent,
        })
    };
    let cruisers = |count| json!({ "ship_type": 206, "count": count });
    let text = json!({
        "generic": { "combat_rounds": 1 },
        "attackers": [
            fleet("Ada", 2, 120, json!({ "ship_type": 206, "count": 10, "weapon": 980, "shield": 122, "armor": 6615 })),
            fleet("Bors", 0, 50, cruisers(5)),
        ],
        "defenders": [fleet("Cleo", 0, 0, json!({ "ship_type": 401, "count": "70" }))],
        "rounds": [{ "attacker_ships": [cruisers(9), cruisers(4)], "defender_ships": [] }],
    })
    .to_string();
    let report = read(&text);
    assert_eq!(report.found["keys"]["tech"]["weapons"], 10);
    assert_eq!(report.figures("attacker", "cruiser")[..3], [980, 122, 6615]);
    assert_eq!(report.figures("attacker", "cruiser of Bors"), [600, 75, 4050, 800]);
    let survivors =
        [("attacker.cruiser", 10), ("attacker.cruiser of Bors", 3), ("defender.rocket_launcher", 0)];
    assert_eq!(
        Import::read(&text, None, None).unwrap().survivors,
        survivors.map(|(name, left)| (name.into(), left))
    );
}

#[test]
fn a_links_levels_include_the_classes() {
    let fleet = read(&link());
    assert_eq!(fleet.figures("attacker", "recycler"), [2, 23, 3680, 34_000]);
    let with_key = read(r#"{"0":[{"ships":{"206":{"count":1}}}],"1":[{"research":{},"defence":{}}]}"#);
    assert!(with_key.warns_of("does not hold the defender") && with_key.found["sides"][1].is_null());
}

#[test]
fn a_servers_settings_become_the_scenarios() {
    let server = read(SERVER);
    assert_eq!(
        server.found["settings"],
        json!({
            "ship_debris": 0.7, "defence_debris": 0.2, "hyperspace_cargo": 0.02, "probe_cargo": true, "fleet_speed": 3,
            "galaxies": 6, "circular_galaxy": false, "wreck_least_share": 0.05,
        })
    );
    assert_eq!(server.setup.top.get("rapid_fire").unwrap().switch(), Ok(false));
    assert!(try_read(&SERVER.replace("0.7", "7"), None).is_err());
}
