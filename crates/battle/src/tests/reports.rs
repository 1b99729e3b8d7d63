//! Reports: what they add up to, and what a stored one must hold.

use super::{job, odds, random, scenario};
use crate::{
    Engine, Job, Side, Winner,
    report::{Pick, Playback, Report, Stored, fight},
};

const SAMPLE: &str = include_str!("../../../../tests/samples/report-1.json");

fn fought(text: &str, pick: Pick, runs: u64) -> Report {
    fight(&scenario(text), None, pick, job(9, runs), &mut |_, _| ()).unwrap()
}

/// The scenario, and the same with its first group in a second wave.
fn with_waves(text: &str) -> [String; 2] {
    [text.into(), text.replacen("name = \"g0\"", "name = \"g0\"\nwave = 2", 1)]
}

#[test]
fn a_reports_events_lead_to_its_final_state() {
    random::check(random::any_game(), 90, |text| {
        for text in with_waves(text) {
            let report = fought(&text, Pick::Trial(3), 1);
            // Reading plays every event, and compares each unit and the planet with the engine's own.
            assert_eq!(Report::parse(&report.to_json()).as_ref(), Ok(&report), "{text}");
            let mut playback = Playback::new(&report);
            let last = playback.frame(usize::MAX, 1);
            assert_eq!(
                last.groups.defender.iter().map(|it| it.alive).collect::<Vec<_>>(),
                report.defender.units.iter().map(|it| it.survivors).collect::<Vec<_>>()
            );
            assert_eq!(last.planet, report.planet);
            assert_eq!(playback.frame(1, 1), Playback::new(&report).frame(1, 1));
        }
    });
}

#[test]
fn the_first_fights_add_up_to_the_plain_odds() {
    random::check(random::any_game(), 45, |text| {
        for text in with_waves(text) {
            let odds = odds(&scenario(&text), Job { engine: Engine::Plain, ..job(9, 8) }).unwrap();
            let reports: Vec<_> = (0..8).map(|trial| fought(&text, Pick::Trial(trial), 1)).collect();
            let mean = |of: &dyn Fn(&Report) -> f64| reports.iter().map(of).sum::<f64>() / 8.0;
            assert_eq!(mean(&|it| f64::from(it.winner == Winner::Attacker)), odds.outcomes.attacker.p);
            assert_eq!(
                odds.spoils.map(|it| it.attacker_profit.mean),
                odds.spoils.map(|_| mean(&|it| it.spoils.unwrap().profit(Side::Attacker)))
            );
            for side in Side::BOTH {
                for group in &odds.side(side).units {
                    let left = |it: &Report| {
                        it.fleets()[side].iter().find(|it| it.name == group.name).unwrap().survivors
                    };
                    assert_eq!(mean(&|it| left(it) as f64), group.survivors.mean);
                }
            }
        }
    });
}

#[test]
fn the_best_typical_and_worst_are_those_of_the_run() {
    let text = r#"rules = "ogame"
        attacker.units = [{ name = "light fighter", count = 150 }]
        defender.units = [{ name = "rocket launcher", count = 60 }]"#;
    let left = odds(&scenario(text), Job { engine: Engine::Plain, ..job(9, 101) }).unwrap().attacker.units[0]
        .survivors;
    let picked = [Pick::Worst, Pick::Typical, Pick::Best]
        .map(|pick| fought(text, pick, 101).attacker.units[0].survivors as f64);
    assert_eq!(picked, [left.min, left.median, left.max]);
}

#[test]
fn a_battle_too_large_for_events_is_kept_round_by_round() {
    let text = r#"rules = "ogame"
        attacker.units = [{ name = "light fighter", count = 400000 }]
        defender.units = [{ name = "rocket launcher", count = 300000 }]"#;
    let report = Report::parse(&fought(text, Pick::Trial(0), 1).to_json()).unwrap();
    assert_eq!(
        (report.waves[0].events.as_ref(), report.waves[0].rounds[0].fire.attacker.shots),
        (None, 400_000)
    );
    assert_eq!(
        Playback::new(&report).frame(6, 1).groups.attacker[0].alive,
        report.attacker.units[0].survivors
    );
}

#[test]
fn version_1_opens_and_a_damaged_or_newer_report_is_refused() {
    let report = Report::parse(SAMPLE).unwrap();
    assert_eq!((report.place.as_deref(), report.winner), (Some("Outpost"), Winner::Attacker));
    let refusal = |text: &str| Report::parse(text).unwrap_err().to_string();
    assert!(refusal(&SAMPLE.replace("\"version\":1", "\"version\":2")).contains("newer"));
    assert!(refusal(&SAMPLE[..SAMPLE.len() / 2]).contains("damaged"));
    assert!(
        refusal(&SAMPLE.replace("\"winner\":\"attacker\"", "\"winner\":\"defender\"")).contains("its result")
    );
    assert!(
        refusal(&SAMPLE.replace("\"events\":[", &format!("\"events\":[{}", "[],".repeat(7_000_000))))
            .contains("limit")
    );
    let mut forged = report;
    forged.waves[0].events.as_mut().unwrap().retain(|event| event.0 != Stored::POPULATION_LOST);
    assert!(refusal(&forged.to_json()).contains("do not lead to its end"));
}

#[test]
fn an_ogame_round_is_summed_up_as_the_game_does() {
    let first_round = |attacker: &str, defender: &str| {
        let text = format!("rules = 'ogame'\nattacker.units = [{attacker}]\ndefender.units = [{defender}]");
        let fire = fought(&text, Pick::Trial(0), 1).waves[0].rounds[0].fire.attacker;
        (fire.shots, fire.strength.unwrap(), fire.absorbed.unwrap())
    };
    // A shot of 150 takes 1% of the dome's 10,000, and counts as absorbed in full.
    let dome = "{ name = 'large shield dome', count = 1 }";
    assert_eq!(first_round("{ name = 'heavy fighter', count = 10 }", dome), (10, 1500.0, 1500.0));
    // The first shot takes the shield of 20 and the hull. The others are wasted, and still count.
    let launcher = "{ name = 'rocket launcher', count = 1 }";
    assert_eq!(first_round("{ name = 'battleship', count = 3 }", launcher), (3, 3000.0, 20.0));
}
