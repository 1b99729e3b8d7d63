//! Each regime, forced, against the reference results in the folder that `THEORYCRAFT_SHARED` names.

use std::{fs, path::PathBuf};

use serde_json::Value;

use super::{every_path, forced, job, scenario};
use crate::rules::ogame::Catalogue;

pub(super) fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("THEORYCRAFT_SHARED").expect("THEORYCRAFT_SHARED is not set")).join(path)
}

/// Each figure that a reference has, as a JSON pointer with its mean and spread.
fn figures(at: String, value: &Value, found: &mut Vec<(String, f64, f64)>) {
    match (value["p"].as_f64(), value["mean"].as_f64(), value) {
        (Some(p), ..) => found.push((at, p, (p * (1.0 - p)).sqrt())),
        (_, Some(mean), _) => found.push((at, mean, value["sd"].as_f64().unwrap())),
        (.., Value::Object(parts)) => {
            parts.iter().for_each(|(key, part)| figures(format!("{at}/{key}"), part, found))
        }
        (.., Value::Array(parts)) => {
            (0..).zip(parts).for_each(|(key, part)| figures(format!("{at}/{key}"), part, found))
        }
        _ => {}
    }
}

#[test]
#[ignore = "needs the reference battles"]
fn every_regime_agrees_with_the_reference_battles() {
    let files =
        ["battle/cases", "battle/bench"].into_iter().flat_map(|folder| fs::read_dir(shared(folder)).unwrap());
    let files: Vec<_> =
        files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "toml").collect();
    assert!(!files.is_empty());
    let mut faults = Vec::new();
    for path in files {
        let scenario = scenario(&fs::read_to_string(&path).unwrap());
        let reference: Value =
            serde_json::from_slice(&fs::read(path.with_extension("expected.json")).unwrap()).unwrap();
        let (mut wanted, their_runs) = (Vec::new(), reference["runs"].as_f64().unwrap());
        figures(String::new(), &reference, &mut wanted);
        wanted.retain(|(at, ..)| at != "/shots");

        for offer in every_path(&scenario) {
            let runs = (2e8 / offer.time).clamp(4.0, 10_000.0).round();
            let mut found = Vec::new();
            let odds = forced(&scenario, offer, crate::Job { threads: None, ..job(1, runs as u64) });
            figures(String::new(), &serde_json::to_value(odds).unwrap(), &mut found);
            for (at, want, want_sd) in &wanted {
                let &(_, mean, sd) = found.iter().find(|(ours, ..)| ours == at).unwrap();
                let noise = (1.0 / runs + 1.0 / their_runs).sqrt();
                let is_mean_off = (mean - want).abs() > 4.5 * (sd.max(*want_sd) * noise + 2.0 / runs);
                // Where few battles leave any survivors, the spread rests on those few, and is less sure by at least this much.
                let rarity = (want_sd / want / 2.0).max(1.0);
                let is_spread_off =
                    *want_sd >= 1.0 && (sd / want_sd - 1.0).abs() > 0.05 + 4.5 * noise * rarity;
                if is_mean_off || is_spread_off {
                    faults.push(format!(
                        "{} {:?} {at}: {mean} ± {sd}, not {want} ± {want_sd}",
                        path.display(),
                        offer.regime
                    ));
                }
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
#[ignore = "needs the reference tables"]
fn the_catalogues_equal_the_reference_tables() {
    let (mut units, mut rapid_fire) = (Vec::new(), Vec::new());
    for (name, catalogue) in [("classic", Catalogue::Classic), ("v7", Catalogue::V7)] {
        for unit in catalogue.units() {
            let (kind, [metal, crystal, deuterium]) =
                (if unit.kind.is_defence() { "defence" } else { "ship" }, unit.cost);
            let figures = [metal, crystal, deuterium, unit.structure, unit.shield, unit.weapon, unit.cargo];
            units.push(format!(
                "{name},{},{},{kind},{}",
                unit.id,
                unit.key,
                figures.map(|n| n.to_string()).join(",")
            ));
            for target in catalogue.units() {
                let shots = catalogue.rapid_fire(unit.kind, target.kind);
                rapid_fire.extend((shots > 1).then(|| {
                    format!("{name},{},{},{},{},{shots}", unit.id, unit.key, target.id, target.key)
                }));
            }
        }
    }
    for (ours, file) in [(units, "battle/ogame-units.csv"), (rapid_fire, "battle/ogame-rapid-fire.csv")] {
        assert_eq!(ours, fs::read_to_string(shared(file)).unwrap().lines().skip(1).collect::<Vec<_>>());
    }
}
