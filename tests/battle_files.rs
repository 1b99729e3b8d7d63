//! What the battle commands do with a player's files.

mod common;

use std::fs;

use common::{answer, json, run};

const RAID: &str = "examples/battle/ogame-raid.toml";

/// Each command that writes a file, up to that file's name, with the ending that it takes.
fn writers(scenario: &str) -> [(String, &'static str); 5] {
    [
        (format!("battle fight {scenario} --save"), "json"),
        (format!("battle plan {scenario} --win 0.01 --save"), "toml"),
        ("battle import examples/battle/ogame-report.txt --save".into(), "toml"),
        (format!("battle odds {scenario} --runs 9 --plot"), "svg"),
        (format!("battle sweep {scenario} --vary attacker.cruiser=1,2 --runs 9 --plot"), "svg"),
    ]
}

const SKIRMISH: &str = r#"rules = "ogame"
    attacker.units = [{ name = "cruiser", count = 2 }]
    defender.units = [{ name = "light laser", count = 2 }]"#;

#[test]
fn no_file_is_replaced_without_force() {
    let folder = tempfile::tempdir().unwrap();
    for (command, ending) in writers("-") {
        let path = folder.path().join(format!("mine.{ending}"));
        fs::write(&path, "mine").unwrap();
        let done = run(&format!("{command} {}", path.display()), SKIRMISH);
        assert!(done.status == Some(1) && done.err.contains("--force"), "{command}: {}", done.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
        answer(&format!("{command} {} --force", path.display()), SKIRMISH);
        assert_ne!(fs::read_to_string(&path).unwrap(), "mine");
    }
}

#[test]
fn an_input_is_not_replaced_even_with_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("raid.toml").display().to_string();
    for (command, text) in [("fight", SKIRMISH), ("plan", SKIRMISH), ("import", "7 cruisers")] {
        fs::write(&path, text).unwrap();
        let done = run(&format!("battle {command} {path} --save {path} --force"), "");
        assert!(done.status == Some(1) && done.err.contains("which this command reads"), "{}", done.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_missing_folder_is_told_before_the_work() {
    // This would take years.
    let done = run(&format!("battle odds {RAID} --runs 1e12 --plot no/such/folder.svg"), "");
    assert!(done.status == Some(1) && done.err.contains("no/such/folder.svg"), "{}", done.err);
    for (command, ending) in writers("-") {
        let done = run(&format!("{command} no/such/folder.{ending}"), SKIRMISH);
        assert_eq!((done.status, done.out.as_str()), (Some(1), ""), "{command}");
    }
}

#[test]
fn a_dash_is_standard_output_and_has_nothing_else() {
    for (command, ending) in writers("-") {
        let out = answer(&format!("{command} -"), SKIRMISH);
        let start = match ending {
            "json" => "{\"format\"",
            "toml" => "rules = ",
            _ => "<svg",
        };
        assert!(out.starts_with(start) && !out.contains("--seed"), "{command}: {out}");
    }
    assert!(!fs::exists("-").unwrap());
}

#[test]
fn a_campaigns_reports_do_not_replace_those_of_another_playing() {
    let folder = tempfile::tempdir().unwrap();
    let play = |seed| {
        format!(
            "battle campaign examples/battle/ferion-campaign.toml --seed {seed} --save {}",
            folder.path().display()
        )
    };
    let news = json(&play(1), "")["news"].clone();
    let name = news.as_array().unwrap().iter().find_map(|item| item["report"].as_str()).unwrap();
    let report = fs::read(folder.path().join(name)).unwrap();
    answer(&play(1), "");
    assert!(run(&play(2), "").err.contains("--force"));
    assert_eq!(fs::read(folder.path().join(name)).unwrap(), report);
}
