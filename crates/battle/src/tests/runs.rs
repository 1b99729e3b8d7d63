//! What a seed promises, and when a job stops.

use std::{num::NonZeroUsize, ops::ControlFlow, sync::atomic::AtomicBool};

use super::{every_path, forced, random, request, scenario};
use crate::{OddsRequest, Watch, odds, odds_watched, other_readings};

const DUEL: &str = r#"rules = "ogame"
    attacker.units = [{ name = "battleship", count = 1 }]
    defender.units = [{ name = "battleship", count = 1 }]"#;

#[test]
fn a_seed_gives_the_same_odds_on_any_threads_and_instructions() {
    random::check(random::any_game(), 24, |text| {
        let scenario = scenario(text);
        for offer in every_path(&scenario) {
            // A claim of slowness makes the blocks small, so that the threads share them.
            let offer = crate::ruleset::Offer { time: 50_000.0, ..offer };
            let other = OddsRequest { threads: NonZeroUsize::new(3), vectors: false, ..request(5, 150) };
            assert_eq!(forced(&scenario, offer, &request(5, 150)), forced(&scenario, offer, &other));
        }
    });
}

#[test]
fn an_open_job_stops_at_its_precision_and_its_runs_repeat_it() {
    let duel = scenario(DUEL);
    let open = odds(&duel, &OddsRequest { precision: 0.4, ..OddsRequest::default() }).unwrap();
    assert!((0.0038..=0.004).contains(&open.outcomes.attacker.margin()), "{open:?}");
    assert_eq!(odds(&duel, &request(0, open.runs)), Ok(open));
}

#[test]
fn a_job_ended_early_gives_the_odds_of_its_first_runs() {
    let duel = scenario(DUEL);
    let progress = &mut |_| ControlFlow::Break(());
    let early =
        odds_watched(&duel, &request(3, 1 << 30), Watch { cancel: &AtomicBool::new(false), progress })
            .unwrap();
    assert_eq!(odds(&duel, &request(3, early.runs)), Ok(early));
}

#[test]
fn a_job_that_does_not_fit_in_memory_is_refused() {
    let error = odds(&scenario(DUEL), &OddsRequest { memory: 1, ..request(1, 1) }).unwrap_err();
    assert!(error.message.contains("memory"), "{error}");
}

#[test]
fn only_unset_switches_that_matter_are_named() {
    let switches = |top: &str| {
        let ships = "[{ name = \"f\", count = 12, attack_ships = 100, shields = 60, hit_points = 500 }]";
        let mirror = scenario(&format!(
            "rules = \"ferion\"\n{top}\nattacker.units = {ships}\ndefender.units = {ships}"
        ));
        let request = request(1, 20_000);
        let others =
            other_readings(&mirror, &odds(&mirror, &request).unwrap(), &request, &AtomicBool::new(false));
        others.into_iter().map(|other| other.switch).collect::<Vec<_>>()
    };
    // Between equal fleets the whole first strike is worth far more than five points.
    assert_eq!(switches("log_base = 2"), ["order = \"interleaved\""]);
    assert_eq!(switches("log_base = 2\norder = \"sides\""), [""; 0]);
}

#[test]
fn the_largest_battles_neither_overflow_nor_lose_units() {
    let text = r#"rules = "aleryos"
        attacker.bonus = { attack = 10000, hull = 10000, shield = 10000 }
        attacker.units = [{ name = "a", count = 1e12, hull = 1e10, shield = 1e10, shots = 1000, damage = 1e10, cost = 1e15, critical = { chance = 0.5, multiplier = 1000 } }]
        defender.units = [{ name = "d", count = 1e12, hull = 1e10, shield = 1e10, damage = 1e10 }]"#;
    let found = odds(&scenario(text), &request(1, 2)).unwrap();
    assert_eq!((found.attacker.units[0].survivors.min, found.defender.units[0].survivors.max), (1e12, 0.0));
    assert!((found.attacker.damage.unwrap().hull / 1e22 - 1.0).abs() < 1e-9);

    // A share `s` of the launchers becomes `s / e^(1/s)` in a round: 0.37, then 0.024, then 10⁻²⁰.
    let text = r#"rules = "ogame"
        rapid_fire = false
        attacker.units = [{ name = "deathstar", count = 1e12 }]
        defender.units = [{ name = "rocket_launcher", count = 1e12 }]"#;
    let found = odds(&scenario(text), &request(1, 2)).unwrap();
    assert_eq!((found.outcomes.attacker.p, found.attacker.units[0].survivors.min), (1.0, 1e12));
    assert_eq!(found.rounds.mean, 3.0);
}
