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
        if !text.contains("[attacker") {
            continue;
        }
        let table = answer("battle odds - --runs 8 --seed 1", &text);
        assert!(table.contains("of the time"), "{table}");
        assert!(
            table.lines().count() <= 40 && table.lines().all(|line| line.chars().count() <= 100),
            "{table}"
        );
    }
}

#[test]
fn the_printed_runs_and_seed_repeat_the_answer() {
    let first = answer("battle odds - --precision 2", RAID);
    let flags = first.rsplit_once("again, use ").unwrap().1;
    assert_eq!(answer(&format!("battle odds - {flags} --threads 1 --no-simd"), RAID), first);
}

#[test]
fn a_reading_that_matters_is_named_until_the_scenario_sets_it() {
    let siege = include_str!("../benches/battles/ferion-siege.toml");
    let table = |text: &str| answer("battle odds - --runs 20000 --seed 1", text);
    assert!(
        table(siege).contains("time with log_base = 2\n")
            && table(siege).contains("time with log_base = 10\n")
    );
    assert!(!table(&format!("log_base = \"e\"\n{siege}")).contains("log_base"));
}

#[test]
fn every_command_and_format_has_the_readings() {
    // Six darts do 1,260 in base e, and 1,050 in base 2.
    let scenario = r#"rules = "ferion"
        attacker.units = [{ name = "dart", count = 6, attack_ships = 100, hit_points = 1 }]
        defender.units = [{ name = "guard", count = 1, attack_ships = 1e6, shields = 100, hit_points = 1250 }]"#;
    for command in ["odds", "fight", "plan", "units", "sweep --vary attacker.dart=6"] {
        for format in ["table", "json", "csv"] {
            let out = answer(&format!("battle {command} - --format {format}"), scenario);
            assert!(out.contains("log_base = 2"), "{command}: {out}");
        }
    }
    let report = answer("battle fight - --save -", scenario);
    for format in ["table", "json", "csv"] {
        assert!(answer(&format!("battle replay - --format {format}"), &report).contains("log_base = 2"));
    }
    assert!(answer("battle odds - --runs 200 --plot -", scenario).contains("with log_base = 2.</text>"));
    // 100 / (1 + log2(100 / 100 + 1))
    assert_eq!(json("battle units -", scenario)["readings"][0]["units"][0]["damage_a_hit"]["guard"], 50);
}

#[test]
fn what_was_not_seen_is_refused_until_it_is_taken_as_empty() {
    for command in ["odds", "plan", "fight", "sweep --vary attacker.cruiser=1"] {
        let words = format!("battle {command} --attacker examples/battle/ogame-fleet.txt --defender -");
        let done = run(&words, "Metal: 90.000\nCrystal: 5.000");
        assert!(done.status == Some(1) && done.err.contains("--unseen-as-empty"), "{}", done.err);
        answer(&format!("{words} --unseen-as-empty"), "Metal: 90.000\nCrystal: 5.000");
    }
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
        done.err.contains("standard input:8:") && done.err.contains("Did you mean `cruiser`?"),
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
        attacker.units = [{ name = "=1+1\u001b[2J\u009b", count = 1, attack_ships = 0, hit_points = 1 }]
        defender.units = [{ name = "Hulk", count = 0, attack_ships = 0, hit_points = 1 }]"#;
    for command in ["odds - --runs 1", "units -", "fight -", "plan -"] {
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
fn a_pasted_report_leads_to_a_plan_a_report_and_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let [plan, report] =
        ["plan.toml", "report.json"].map(|name| folder.path().join(name).display().to_string());
    let spied = "Ash [1:2:3]\nResources\n90.000 0 0 0\nFleets\nDefence\nRocket Launcher 20\nResearch\nWeapons Technology 2\nShielding Technology 2\nArmour Technology 2\nComments";
    let planned = json(
        &format!(
            "battle plan --attacker examples/battle/ogame-fleet.txt --defender - --seed 1 --save {plan}"
        ),
        spied,
    );
    let odds = json(&format!("battle odds {plan} --runs 20000 --seed 2"), "");
    assert!(
        odds["outcomes"]["attacker"]["high"].as_f64() > Some(0.95)
            && odds["attacker"]["units"][2]["count"] == planned["units"][2]["count"]
    );
    assert_eq!(
        json(&format!("battle fight {plan} --worst --save {report}"), ""),
        json(&format!("battle replay {report}"), "")
    );
}

#[test]
fn a_players_view_of_a_campaign_is_the_same_whatever_the_unfought_fleet() {
    let known = include_str!("../examples/battle/ferion-campaign.toml");
    // The calendar is everyone's, so the hidden order falls within the days that the campaign already has.
    let hidden = "[[fleets]]\nname = 'Secret'\nowner = 'Bors'\nat = '9:9'\nunits = [{ name = 'Bomber', count = 3 }]\n\
                  [[orders]]\nday = 2\nfleet = 'Secret'\nmove = 'Haven'";
    for format in ["table", "json", "csv"] {
        let view = |flags: &str, text: &str| {
            answer(&format!("battle campaign - --seed 1 --format {format} {flags}"), text)
        };
        assert_eq!(view("--as ada", known), view("--as ada", &format!("{known}{hidden}")));
        assert!(view("", &format!("{known}{hidden}")).contains("Secret"));
    }
}

#[test]
fn a_mistake_in_a_file_of_designs_is_shown_in_that_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ours.toml"), "[[designs]]\nname = 'Dart'\nhit_points = -1").unwrap();
    std::fs::write(
        folder.path().join("raid.toml"),
        "rules = 'ferion'\ndesigns_file = 'ours.toml'\nattacker.units = [{ name = 'dart', count = 1 }]",
    )
    .unwrap();
    assert!(
        run(&format!("battle odds {}/raid.toml", folder.path().display()), "").err.contains("ours.toml:3:")
    );
}

#[test]
fn units_shows_the_catalogue_and_derived_figures() {
    let cruiser = &json("battle units", "")["units"][4];
    assert_eq!((&cruiser["name"], &cruiser["rapid_fire"]["light_fighter"]), (&"cruiser".into(), &6.into()));
    let convoy = json("battle units -", include_str!("../examples/battle/aleryos-ambush.toml"));
    // A transport that carries 3.5 times its mass has a base of 25%, doubled for a civilian.
    assert_eq!(convoy["units"][3]["dodge"], 0.5);
}

#[test]
fn a_program_that_asks_for_json_gets_the_errors_code() {
    let typo = RAID.replace("\"cruiser\"", "\"crusier\"");
    for (command, input, code) in [
        ("battle odds -", typo.as_str(), "unknown_name"),
        ("battle odds no-such-file.toml", "", "cannot_read"),
        ("battle odds -", "designs_file = 'none.toml'", "cannot_read"),
        ("openttd income --batch -", "distanse,cargo\n5,coal", "unknown_key"),
        ("atc replay -", "{}", "wrong_file"),
    ] {
        let done = run(&format!("{command} --format json"), input);
        let told: serde_json::Value = serde_json::from_str(&done.out).expect(command);
        assert_eq!((done.status, told["error"]["code"].as_str()), (Some(1), Some(code)), "{command}");
        assert_eq!(done.err, run(command, input).err);
    }
}

#[test]
fn a_fraction_in_a_sheet_or_a_sweep_is_doubted_as_in_a_scenario() {
    let sheet = "side,name,count,attack_ships,hit_points,health\nattacker,Dart,1,1,100,0.8\ndefender,Mule,1,1,100,100";
    assert!(run("battle odds --runs 1 --attacker -", sheet).err.contains("0.8% and not as 80%"));
    answer("battle odds --runs 1 --attacker -", sheet.replace("0.8", "0.8%"));
    let sweep = "battle sweep - --runs 1 --vary attacker.cruiser.bonus.weapon";
    assert!(run(&format!("{sweep}=0,0.25"), RAID).err.contains("0.25% and not as 25%"));
    answer(&format!("{sweep}=0.5,25"), RAID);
}

#[test]
fn missiles_need_only_a_report_and_the_attackers_weapons() {
    let spied = "Espionage report from Mine [1:2:3]\nMetal: 90.000\nCrystal: 0\nDeuterium: 0\nFleets\nDefence\n\
                 Rocket Launcher 130\nResearch\nWeapons Technology 1\nShielding Technology 1\nArmour Technology 10";
    let words = "battle missiles --defender - --weapons 10";
    assert!(run("battle missiles --defender -", spied).err.contains("Weapons Technology is not known"));
    // 130 hulls of 400 take three missiles of 24,000.
    let words = format!("{words} --anti-ballistic-missiles 2 --salvo 3");
    let found = json(&words, spied);
    assert_eq!((&found["to_clear"], &found["defences"][0]["destroyed"]), (&5.into(), &60.into()));
    assert!(answer(&words, spied).contains("It takes 5 missiles"));
    assert!(answer(&format!("{words} --format csv"), spied).contains("to_clear,,,,5,"));
    assert!(run("battle missiles -", RAID).err.contains("anti-ballistic missiles are not known"));
}

#[test]
fn a_small_bonus_that_the_game_exports_is_not_doubted() {
    let export = r#"{"coords": "1:2:3", "researches": {"109": 0, "110": 0, "111": 0},
        "ships": {"206": {"amount": 5, "weapon": 0.003, "shield": 0.003, "armor": 0.003, "cargo": 0.003, "speed": 0.003}}}"#;
    let scenario = json("battle import -", export)["scenario"].as_str().unwrap().to_owned();
    // 400 and 0.3% of that.
    assert_eq!(json("battle units -", scenario)["units"][0]["weapon"], 401);
}

#[test]
fn odds_against_nobody_are_told_as_such() {
    let alone = "rules = 'ogame'\nattacker.units = [{ name = 'cruiser', count = 1 }]";

    assert!(run("battle odds - --runs 1", alone).err.contains("no defender"));
}

#[test]
fn a_player_in_vacation_mode_is_no_target() {
    let spied =
        "Espionage report from Holiday [1:2:3]\nPlayer: Vic(v i)\nResources\n900\n0\n0\n0\nFleets\nDefence\n";

    assert!(run("battle import -", spied).err.contains("vacation mode"));
    assert!(!run("battle import -", spied.replace("v i", "i")).err.contains("vacation mode"));
}
