//! What a seed promises, and when a job stops.

use std::{num::NonZeroUsize, ops::ControlFlow};

use super::{every_path, forced, job, odds, random, scenario};
use crate::{Job, engine::Offer, questions::odds_watched};

const DUEL: &str = r#"rules = "ogame"
    attacker.units = [{ name = "battleship", count = 1 }]
    defender.units = [{ name = "battleship", count = 1 }]"#;

#[test]
fn a_seed_gives_the_same_odds_on_any_threads_and_instructions() {
    random::check(random::any_game(), 24, |text| {
        let scenario = scenario(text);
        for offer in every_path(&scenario) {
            // A claim of slowness makes the blocks small, so that the threads share them.
            let offer = Offer { time: 50_000.0, ..offer };
            let other = Job { threads: NonZeroUsize::new(3), vectors: false, ..job(5, 150) };
            assert_eq!(forced(&scenario, offer, job(5, 150)), forced(&scenario, offer, other));
        }
    });
}

#[test]
fn a_seed_gives_the_same_on_any_instructions_where_thousands_fire_at_once() {
    let scenario = scenario(include_str!("../../../../benches/battles/bench-medium.toml"));
    for offer in every_path(&scenario) {
        assert_eq!(
            forced(&scenario, offer, job(5, 4)),
            forced(&scenario, offer, Job { vectors: false, ..job(5, 4) })
        );
    }
}

#[test]
fn an_open_job_stops_at_its_precision_and_its_runs_repeat_it() {
    let duel = scenario(DUEL);
    let open = odds(&duel, Job { precision: 0.4, runs: None, ..job(0, 1) }).unwrap();
    assert!((0.0038..=0.004).contains(&open.outcomes.attacker.margin()), "{open:?}");
    assert_eq!(odds(&duel, job(0, open.runs)), Ok(open));
}

#[test]
fn a_job_ended_early_gives_the_odds_of_its_first_runs() {
    let duel = scenario(DUEL);
    let progress = &mut |_| ControlFlow::Break(());
    let early = odds_watched(&duel, job(3, 1 << 30), false, progress).unwrap();
    assert_eq!(odds(&duel, job(3, early.runs)), Ok(early));
}

#[test]
fn a_job_that_does_not_fit_in_memory_is_refused() {
    let error = odds(&scenario(DUEL), Job { memory: &dice::Budget::new(1), ..job(1, 1) }).unwrap_err();
    assert!(error.message.contains("memory"), "{error}");
}

#[test]
fn the_largest_battles_neither_overflow_nor_lose_units() {
    let text = r#"rules = "aleryos"
        attacker.bonus = { attack = 10000, hull = 10000, shield = 10000 }
        attacker.units = [{ name = "a", count = 1e12, hull = 1e10, shield = 1e10, shots = 1000, damage = 1e10, cost = 1e15, critical = { chance = 0.5, multiplier = 1000 } }]
        defender.units = [{ name = "d", count = 1e12, hull = 1e10, shield = 1e10, damage = 1e10 }]"#;
    let found = odds(&scenario(text), job(1, 2)).unwrap();
    assert_eq!((found.attacker.units[0].survivors.min, found.defender.units[0].survivors.max), (1e12, 0.0));
    assert!((found.attacker.damage.unwrap().hull / 1e22 - 1.0).abs() < 1e-9);

    // A share `s` of the launchers becomes `s / e^(1/s)` in a round: 0.37, then 0.024, then 10⁻²⁰.
    let text = r#"rules = "ogame"
        rapid_fire = false
        attacker.units = [{ name = "deathstar", count = 1e12 }]
        defender.units = [{ name = "rocket_launcher", count = 1e12 }]"#;
    let found = odds(&scenario(text), job(1, 2)).unwrap();
    assert_eq!((found.outcomes.attacker.p, found.attacker.units[0].survivors.min), (1.0, 1e12));
    assert_eq!(found.rounds.mean, 3.0);
}
