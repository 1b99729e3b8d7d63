//! The fast engines against their oracle, the plain one.

use super::{every_path, forced, job, random, scenario};
use crate::{
    DamageSplit, Engine, Scenario,
    engine::{Offer, Regime},
    questions::Odds,
};

/// A figure's error is measured from how it varies between batches, which holds for spreads too.
const BATCHES: u64 = 24;
const RUNS: u64 = 320;

/// Each mean and variance of the odds, by name, with the size of one step in it.
fn figures(odds: &Odds) -> Vec<(String, f64, f64)> {
    let mut figures =
        vec![("win".into(), odds.outcomes.attacker.p, 1.0), ("draw".into(), odds.outcomes.draw.p, 1.0)];
    let mut summaries = vec![("rounds".to_owned(), odds.rounds)];
    for (name, side) in [("attacker", &odds.attacker), ("defender", &odds.defender)] {
        summaries.extend(side.units.iter().map(|group| (format!("{name} {}", group.name), group.survivors)));
        if let Some(DamageSplit { raw, critical, dodged, aegis, shield, hull, overkill }) = side.damage {
            let parts = [raw, critical, dodged, aegis, shield, hull, overkill].into_iter().enumerate();
            figures.extend(parts.map(|(part, amount)| (format!("{name} damage {part}"), amount, raw / 10.0)));
        }
    }
    if let Some(planet) = &odds.planet {
        let parts =
            [planet.energy, planet.troops, planet.population, planet.buildings, planet.defence_buildings];
        summaries.extend(parts.into_iter().enumerate().map(|(part, left)| (format!("planet {part}"), left)));
    }
    for (name, summary) in summaries {
        let step = (summary.max - summary.min).max(1.0);
        figures.extend([
            (format!("{name} variance"), summary.sd * summary.sd, step * step),
            (name, summary.mean, step),
        ]);
    }
    figures
}

struct Estimate {
    name: String,
    mean: f64,
    variance: f64,
    /// What one rare trial can move it by.
    grain: f64,
}

fn estimates(scenario: &Scenario, offer: Offer) -> Vec<Estimate> {
    let batches: Vec<_> =
        (0..BATCHES).map(|seed| figures(&forced(scenario, offer, job(seed, RUNS)))).collect();
    let n = BATCHES as f64;
    let estimate = |at: usize| {
        let values = || batches.iter().map(|batch| batch[at].1);
        let mean = values().sum::<f64>() / n;
        let variance = values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (n - 1.0) / n;
        let grain = batches.iter().map(|batch| batch[at].2).fold(0.0, f64::max) / (n * RUNS as f64);
        Estimate { name: batches[0][at].0.clone(), mean, variance, grain }
    };
    (0..batches[0].len()).map(estimate).collect()
}

/// The figures in which each fast path on `fast` differs from the plain engine on `plain`.
fn disagreements(fast: &Scenario, plain: &Scenario) -> Vec<String> {
    let oracle = estimates(plain, plain.battle().choose(Engine::Plain).unwrap());
    let mut found = Vec::new();
    let mut offers = every_path(fast);
    // A claim of slowness makes the blocks small. OGame's lanes then fight one trial together, or some stay idle.
    let lanes =
        offers.iter().find(|offer| offer.regime == Regime::Lanes && fast.game().rulebook().key == "ogame");
    let slowed = lanes.map(|&offer| [500_000.0, 125_000.0].map(|time| Offer { time, ..offer }));
    offers.extend(slowed.into_iter().flatten());
    for offer in offers.into_iter().filter(|offer| offer.regime != Regime::Plain) {
        for (ours, theirs) in estimates(fast, offer).iter().zip(&oracle) {
            let allowed = 5.5 * (ours.variance + theirs.variance).sqrt() + 2.0 * ours.grain.max(theirs.grain);
            if (ours.mean - theirs.mean).abs() > allowed {
                found
                    .push(format!("{:?}: {} is {}, not {}", offer.regime, ours.name, ours.mean, theirs.mean));
            }
        }
    }
    found
}

fn assert_agrees(text: &str) {
    let scenario = scenario(text);
    assert_eq!(disagreements(&scenario, &scenario), [""; 0]);
}

#[test]
fn aleryos_fast_agrees_with_plain() {
    random::check(random::aleryos(), 20, assert_agrees);
}

#[test]
fn ferion_fast_agrees_with_plain() {
    random::check(random::ferion(), 30, assert_agrees);
}

#[test]
fn ogame_fast_agrees_with_plain() {
    random::check(random::ogame(), 14, assert_agrees);
}

#[test]
fn units_under_hundreds_of_hits_each_agree_with_plain() {
    assert_agrees(
        r#"rules = "ogame"
        attacker.units = [{ name = "light_fighter", count = 75 }, { name = "espionage_probe", count = 200 }]
        attacker.tech = { weapons = 10, armour = 200 }
        defender.units = [{ name = "ion_cannon", count = 1 }, { name = "small_shield_dome", count = 1 }]
        defender.tech = { armour = 40 }"#,
    );
    assert_agrees(
        r#"rules = "aleryos"
        max_rounds = 2
        attacker.units = [{ name = "swarm", count = 1, hull = 1, shots = 700, damage = 1 }]
        defender.units = [{ name = "wall", count = 9, hull = 100, shield = 20, shots = 0, dodge = 0.1 }]"#,
    );
}

#[test]
fn long_chains_of_rapid_fire_agree_with_plain() {
    assert_agrees(
        r#"rules = "ogame"
        attacker.units = [{ name = "cruiser", count = 5 }, { name = "deathstar", count = 1 }]
        defender.units = [
            { name = "espionage_probe", count = 100 }, { name = "light_fighter", count = 14 },
            { name = "rocket_launcher", count = 8 }, { name = "plasma_turret", count = 6 },
        ]"#,
    );
}

#[test]
fn groups_whose_shots_are_counted_by_bands_agree_with_plain() {
    assert_agrees(
        r#"rules = "ogame"
        attacker.units = [{ name = "cruiser", count = 410 }, { name = "light_fighter", count = 60 }]
        defender.units = [
            { name = "rocket_launcher", count = 150 }, { name = "light_fighter", count = 100 },
            { name = "gauss_cannon", count = 130 },
        ]"#,
    );
}

#[test]
fn ferions_larger_fleets_agree_with_plain_in_either_order() {
    for order in ["sides", "interleaved"] {
        assert_agrees(&format!(
            r#"rules = "ferion"
            order = "{order}"
            attacker.units = [
                {{ name = "hulk", count = 20, hit_points = 150 }},
                {{ name = "fighter", count = 66, attack_ships = 100, shields = 60, hit_points = 200 }},
            ]
            defender.units = [{{ name = "guard", count = 70, attack_ships = 130, shields = 20, hit_points = 240 }}]"#
        ));
    }
}

#[test]
fn a_bias_of_one_percent_is_caught() {
    let with_dodge = |dodge: f64| {
        scenario(&format!(
            r#"rules = "aleryos"
            attacker.units = [{{ name = "a", count = 20, hull = 900, shots = 3, damage = 100 }}]
            defender.units = [{{ name = "d", count = 20, hull = 900, damage = 100, dodge = {dodge} }}]"#
        ))
    };
    assert!(!disagreements(&with_dodge(0.505), &with_dodge(0.5)).is_empty());
}

#[test]
fn the_damage_split_adds_up() {
    random::check(random::aleryos(), 200, |text| {
        let scenario = scenario(text);
        for offer in every_path(&scenario) {
            let odds = forced(&scenario, offer, job(1, 3));
            for split in [odds.attacker.damage.unwrap(), odds.defender.damage.unwrap()] {
                let fates = [split.dodged, split.aegis, split.shield, split.hull, split.overkill];
                assert!(fates.iter().all(|&part| part >= 0.0), "{offer:?}: {split:?}");
                assert!(
                    (split.raw + split.critical - fates.iter().sum::<f64>()).abs() < 1e-6,
                    "{offer:?}: {split:?}"
                );
            }
        }
    });
}
