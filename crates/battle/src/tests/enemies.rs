//! Enemies that are only half known, and what earlier battles tell of them.

use std::num::NonZeroUsize;

use diagnostic::Code;
use dice::{Roll, Stream};

use super::{is_about, job, odds, scenario};
use crate::{Job, questions::Odds};

const KEYS: [&str; 4] = ["count", "attack_ships", "shields", "hit_points"];
const RANGES: [[usize; 2]; 4] = [[8, 16], [100, 250], [50, 200], [400, 900]];

fn battle(lancers: u32, enemy: [String; 4]) -> String {
    let figures = Vec::from_iter(KEYS.iter().zip(enemy).map(|(key, figure)| format!("{key} = {figure}")));
    format!(
        "rules = 'ferion'\nlog_base = 'e'\norder = 'sides'\n\
        attacker.units = [{{ name = 'Lancer', count = {lancers}, attack_ships = 180, shields = 100, hit_points = 650 }}]\n\
        defender.units = [{{ name = 'Stranger', {} }}]\n",
        figures.join(", ")
    )
}

fn half_known(earlier: &str) -> String {
    battle(12, RANGES.map(|[low, high]| format!("'{low}..{high}'"))) + earlier
}

fn odds_of(text: &str, seed: u64, runs: u64) -> Odds {
    odds(&scenario(text), job(seed, runs)).unwrap()
}

#[test]
fn the_odds_over_a_range_are_the_average_of_its_enemies() {
    let with_count = |count: &str| battle(12, [count, "180", "100", "650"].map(String::from));
    let each = ["11", "12", "13"].map(|count| odds_of(&with_count(count), 1, 100_000).outcomes.attacker.p);
    for range in ["'11..13'", "'11 to 13'", "[11, 13]"] {
        let over = odds_of(&with_count(range), 2, 3000);
        assert!(is_about(over.outcomes.attacker.p, each.iter().sum::<f64>() / 3.0, 3000), "{over:#?}");
        let unknowns = over.unknowns.unwrap();
        assert_eq!(unknowns.figures[0].worst, 13.0);
        assert!(is_about(unknowns.worst_win.p, each[2], 3000));
    }
}

#[test]
fn the_unknown_that_matters_most_is_the_one_with_room_to_matter() {
    let text = battle(12, ["12", "'178..182'", "100", "'200..1500'"].map(String::from));
    let most = odds_of(&text, 1, 2000).unknowns.unwrap().matters_most;
    assert_eq!(most.as_deref(), Some("defender.Stranger.hit_points"));
}

#[test]
fn survivors_rule_out_every_smaller_enemy() {
    let text = half_known("earlier_battles = [{ sent = '2 Lancer', survivors = { Stranger = 15 } }]");
    let count = &odds_of(&text, 1, 200).unknowns.unwrap().figures[0];
    assert!(count.likely[0] >= 15.0, "{count:?}");
}

#[test]
fn a_battle_that_no_enemy_could_give_means_that_the_guess_is_wrong() {
    let text = half_known("earlier_battles = [{ sent = '2 Lancer', survivors = { Stranger = 30 } }]");
    let error = odds(&scenario(&text), job(1, 100)).unwrap_err();
    assert_eq!(error.code, Code::Contradicted);
    assert!(error.message.contains("guess at the enemy is wrong"));
}

#[test]
fn a_slip_in_the_players_own_figures_is_not_blamed_on_the_guess() {
    for seen in ["survivors = { Lancer = 3 }", "winner = 'attacker', survivors = { Lancer = 0 }"] {
        let text = half_known(&format!("earlier_battles = [{{ sent = '2 Lancer', {seen} }}]"));
        let error = crate::Scenario::parse(&text).and_then(|it| odds(&it, job(1, 100))).unwrap_err();
        assert_eq!(error.code, Code::Conflict);
    }
}

#[test]
#[ignore = "slow"]
fn a_probe_gives_honest_intervals_and_truer_odds_for_200_hidden_enemies() {
    const ENEMIES: u64 = 200;
    let mut held = [0.0; 4];
    let [mut error_before, mut error_after] = [0.0; 2];
    let before = odds_of(&half_known(""), 1, 10_000).outcomes.attacker.p;
    for seed in 0..ENEMIES {
        let dice = &mut Stream::new(seed, 0);
        let hidden = RANGES.map(|[low, high]| low + dice.below(high - low + 1));
        let real = |lancers| battle(lancers, hidden.map(|figure| figure.to_string()));
        let probe = odds_of(&real(8), 1000 + seed, 1);
        let [ours, theirs] = [&probe.attacker, &probe.defender].map(|side| side.units[0].survivors.mean);
        let seen = format!(
            "earlier_battles = [{{ sent = '8 Lancer', cycles = {}, survivors = {{ Lancer = {ours}, Stranger = {theirs} }} }}]",
            probe.rounds.mean
        );
        let job = Job { threads: NonZeroUsize::new(2), ..job(seed, 600) };
        let after = odds(&scenario(&half_known(&seen)), job).unwrap();
        for ((held, truth), unknown) in held.iter_mut().zip(hidden).zip(after.unknowns.unwrap().figures) {
            let [low, high] = unknown.likely;
            *held += f64::from((low..=high).contains(&(truth as f64))) / ENEMIES as f64;
        }
        let truth = odds_of(&real(12), seed, 4000).outcomes.attacker.p;
        error_before += (before - truth).abs() / ENEMIES as f64;
        error_after += (after.outcomes.attacker.p - truth).abs() / ENEMIES as f64;
    }
    println!(
        "The intervals hold {held:.3?}. The odds are off by {error_before:.3}, and then by {error_after:.3}."
    );
    assert!((0.85..=0.95).contains(&(held.iter().sum::<f64>() / 4.0)));
    assert!(error_after < error_before / 2.0);
}
