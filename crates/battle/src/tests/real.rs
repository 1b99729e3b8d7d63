//! OGame's reports beside those of official servers, in the folder that `THEORYCRAFT_SHARED` names.

use std::{fs, ops::RangeInclusive};

use dice::Sample;
use input::Value;
use serde_json::{Value as Json, json};

use super::{job, references::shared, scenario, setup};
use crate::{
    Figure, Scenario, Side,
    questions::unit_sheet,
    report::{Fire, Pick, fight},
};

const RUNS: u64 = 100;

/// Of about a hundred figures, none should be further from our mean.
const MOST_DEVIATIONS: f64 = 4.0;

/// The battle with the figures that its report shows, in whole points. Version 11 takes a point off some weapons.
fn with_shields_rounded(text: &str, shown: &Json, round_shield: fn(f64) -> f64) -> Scenario {
    let mut setup = setup(text);
    let mut ours = unit_sheet(&scenario(text)).units.into_iter();
    for side in Side::BOTH {
        for group in &mut setup.sides[side].units {
            let row = ours.next().unwrap();
            let shown = &shown[side.key()][group.get("name").unwrap().text().unwrap()];
            for (key, round) in [("weapon", f64::floor as fn(f64) -> f64), ("shield", round_shield)] {
                let points = round(shown[key].as_f64().unwrap());
                assert!(
                    matches!(row[key], Figure::Whole(own) if own.abs_diff(points as u64) <= 1),
                    "{row:?}"
                );
                group.set(Value::new(key, points));
            }
            group.set(Value::from_json("tech", &json!({ "weapons": 0, "shielding": 0 })));
        }
    }
    setup.check().unwrap()
}

fn spread(figures: &[f64]) -> RangeInclusive<f64> {
    let mut sample = Sample::default();
    sample.extend(figures);
    let summary = sample.summary();
    summary.mean - MOST_DEVIATIONS * summary.sd..=summary.mean + MOST_DEVIATIONS * summary.sd
}

#[test]
#[ignore = "needs the real battles"]
fn the_shots_strength_and_absorbed_of_real_battles_lie_within_our_spread() {
    let files = fs::read_dir(shared("battle/real")).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(files.filter(|path| path.extension().unwrap() == "toml"));
    assert!(!files.is_empty());
    let mut faults = Vec::new();
    for path in files {
        let real: Json = serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        // Versions 6 and 7 round a fractional shield up at some step that their reports do not show, and we round it down.
        let ours = [f64::floor, f64::ceil].map(|round_shield| {
            let scenario = with_shields_rounded(&text, &real["figures_shown"], round_shield);
            let rounds = |trial| {
                fight(&scenario, None, Pick::Trial(trial), job(1, 1), &mut |_, _| ())
                    .unwrap()
                    .waves
                    .remove(0)
                    .rounds
            };
            Vec::from_iter((0..RUNS).map(rounds))
        });
        for (index, round) in real["by_round"].as_array().unwrap().iter().enumerate() {
            for side in Side::BOTH {
                let mut compare = |owner: Side, key: &str, of: fn(Fire) -> f64| {
                    let [down, up] = ours.each_ref().map(|battles| {
                        let reached = battles.iter().filter_map(|rounds| rounds.get(index));
                        spread(&Vec::from_iter(reached.map(|round| of(round.fire[side]))))
                    });
                    let ours = down.start().min(*up.start())..=down.end().max(*up.end());
                    let real = round[owner.key()][key].as_f64().unwrap();
                    let place = format!("{}, round {}, {}'s {key}", path.display(), index + 1, owner.key());
                    faults.extend((!ours.contains(&real)).then(|| format!("{place}: {real}, not {ours:?}")));
                };
                compare(side, "shots", |fire| fire.shots as f64);
                compare(side, "strength", |fire| fire.strength.unwrap());
                compare(side.enemy(), "absorbed_by_own_shields", |fire| fire.absorbed.unwrap());
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
