//! What users stored with a release opens in every later one. A file under `samples/` is never changed, only joined.

mod common;

use common::{answer, json, run};

#[test]
fn a_report_without_readings_does_not_claim_that_none_matters() {
    assert!(json("battle replay tests/samples/report-1.json", "")["readings"].is_null());
    assert!(answer("battle replay tests/samples/report-1.json", "").contains("does not say whether"));
}

#[test]
fn every_sample_opens_with_what_it_holds() {
    // The command, the file, a place in the answer, and what the file says is there.
    let samples = [
        ("battle odds --runs 1", "aleryos-1.toml", "/defender/units/2/name", "\"Aegis\""),
        ("battle units", "ferion-1.toml", "/units/0/hit_points", "560"),
        ("battle odds --runs 1", "ogame-1.toml", "/spoils/plunder_by_resource/0", "67500.0"),
        ("battle campaign", "campaign-1.toml", "/planets/0/queue/0", "\"Dock\""),
        ("battle replay", "report-1.json", "/planet/population", "8"),
        ("openttd route --runs 1", "route-1.toml", "/runs", "1"),
        ("atc autopilot --planes 1 -r 1 -g", "field-1.field", "/safe", "1"),
        ("atc replay", "replay-1.json", "/seed", "1"),
    ];
    for (command, file, place, expected) in samples {
        // A later release may find more to warn of.
        let done = run(&format!("{command} tests/samples/{file} --format json"), "");
        assert_eq!(done.status, Some(0), "{file}: {}", done.err);
        let found: serde_json::Value = serde_json::from_str(&done.out).unwrap();
        assert_eq!(found.pointer(place).unwrap().to_string(), expected, "{file}");
    }
    assert!(answer("atc -s --score-file tests/samples/scores-1", "").contains("ada"));
    // The page's tests open the addresses.
    let names = std::fs::read_dir("tests/samples").unwrap().map(|file| file.unwrap().file_name());
    let others = names.filter(|name| !name.to_string_lossy().starts_with("addresses-"));
    assert_eq!(others.count(), samples.len() + 1);
}
