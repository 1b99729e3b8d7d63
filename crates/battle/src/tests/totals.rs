//! A report that the fast engine sums up, against one that the plain engine makes from every shot.

use dice::{Sample, Stream, trials::Halt};

use super::{job, random, scenario};
use crate::{
    Side,
    report::{Pick, Report, fight, record},
};

/// Each round's figures by name. A round that was not fought has none.
fn figures(report: &Report) -> Vec<(String, f64)> {
    let mut figures = vec![("rounds".into(), report.rounds as f64)];
    for round in &report.waves[0].rounds {
        let planet = round.planet.iter().flat_map(|planet| planet.figures()).enumerate();
        figures.extend(planet.map(|(part, left)| (format!("planet {} {part}", round.round), left as f64)));
        for side in Side::BOTH {
            let fire = round.fire[side];
            let mut parts =
                vec![("shots", fire.shots as f64), ("shields", fire.shield), ("hulls", fire.hull)];
            parts.extend(fire.strength.map(|amount| ("strength", amount)));
            parts.extend(fire.absorbed.map(|amount| ("absorbed", amount)));
            parts.extend(fire.split.iter().flat_map(|split| split.parts()));
            parts.push(("survivors", round.survivors[side].iter().sum::<u64>() as f64));
            figures.extend(
                parts.into_iter().map(|(name, amount)| (format!("{side:?} {} {name}", round.round), amount)),
            );
        }
    }
    figures
}

fn assert_agrees(text: &str, trials: u64) {
    let scenario = scenario(text);
    let mut seen = indexmap::IndexMap::<String, [Vec<f64>; 2]>::new();
    for (engine, most_events) in [f64::INFINITY, 0.0].into_iter().enumerate() {
        for trial in 0..trials {
            let dice = &mut Stream::new(1, trial);
            let report =
                record(scenario.game(), scenario.battle(), most_events, dice, Halt::never()).unwrap();
            assert!(report.waves[0].events.is_some() == (engine == 0) || report.rounds == 0);
            assert!(trial > 0 || Report::parse(&report.to_json()).is_ok(), "{text}");
            figures(&report)
                .into_iter()
                .for_each(|(name, amount)| seen.entry(name).or_default()[engine].push(amount));
        }
    }
    for (name, amounts) in seen {
        let [plain, fast] = amounts.map(|mut amounts| {
            amounts.resize(trials as usize, 0.0);
            let mut sample = Sample::default();
            sample.extend(&amounts);
            sample.summary()
        });
        let error = plain.sd.hypot(fast.sd) / (trials as f64).sqrt();
        let rare = (plain.max - plain.min).max(fast.max - fast.min) / trials as f64;
        let allowed = 5.0 * error + 2.0 * rare + 1e-6;
        assert!(
            (plain.mean - fast.mean).abs() <= allowed,
            "{name} is {}, not {}, in {text}",
            fast.mean,
            plain.mean
        );
    }
}

#[test]
fn each_rounds_totals_agree_in_small_battles() {
    random::check(random::ogame(), 10, |text| assert_agrees(text, 300));
    random::check(random::ferion(), 16, |text| assert_agrees(text, 200));
    random::check(random::aleryos(), 10, |text| assert_agrees(text, 200));
}

#[test]
fn ogames_totals_agree_on_counts_of_equal_units_and_under_heavy_fire() {
    // The lasers' shields outlast their hulls, so wrecks go on absorbing. The domes take hundreds of shots each.
    assert_agrees(
        r#"rules = "ogame"
        attacker.units = [{ name = "light_fighter", count = 5000 }, { name = "cruiser", count = 500 }]
        defender.units = [{ name = "light_laser", count = 2500 }, { name = "ion_cannon", count = 700 }]"#,
        100,
    );
    assert_agrees(
        r#"rules = "ogame"
        attacker.units = [{ name = "small_cargo", count = 200 }, { name = "light_fighter", count = 420 }]
        defender.units = [{ name = "ion_cannon", count = 1 }, { name = "small_shield_dome", count = 1 }, { name = "large_shield_dome", count = 1 }]"#,
        300,
    );
}

#[test]
fn a_battle_too_large_for_the_plain_engine_has_a_report_that_opens() {
    let ogame = r#"rules = "ogame"
        attacker.units = [{ name = "deathstar", count = 1e10 }]
        defender.units = [{ name = "plasma_turret", count = 2e10 }]"#;
    let aleryos = r#"rules = "aleryos"
        attacker.units = [{ name = "a", count = 1e10, hull = 1e6, damage = 200000 }]
        defender.units = [{ name = "d", count = 2e10, hull = 10000, damage = 1 }]"#;
    for text in [ogame, aleryos] {
        let report = fight(&scenario(text), None, Pick::Typical, job(1, 3), &mut |_, _| ()).unwrap();
        let first = &report.waves[0].rounds[0];
        assert_eq!((first.fire.attacker.shots, first.fire.defender.shots), (10_000_000_000, 20_000_000_000));
        // One shot destroys a target, and there is half a shot for each.
        assert!((first.survivors.defender[0] as f64 / 2e10 - libm::exp(-0.5)).abs() < 1e-4);
        assert_eq!(Report::parse(&report.to_json()).as_ref(), Ok(&report));

        let mut damaged = report;
        damaged.waves[0].rounds.last_mut().unwrap().survivors.defender[0] = 20_000_000_000;
        assert!(Report::parse(&damaged.to_json()).unwrap_err().message.contains("rounds do not lead"));
    }
}
