//! Ferion's rules, one by one.

use dice::{Script, trials::Halt};

use super::{
    Battle, plain,
    rules::{Formula, critical},
};
use crate::{
    Scenario,
    engine::{Actor, Effect, Event, Outcome, PlanetState, Side, Winner},
    tests::{is_about, on_every_path, scenario},
};

fn text(top: &str, attacker: &[&str], defender: &[&str]) -> String {
    let units = |groups: &[&str]| {
        (0..).zip(groups).map(|(n, keys)| format!("{{ name = \"{n}\", {keys} }},")).collect::<String>()
    };
    format!(
        "rules = \"ferion\"\n{top}\nattacker.units = [{}]\ndefender.units = [{}]",
        units(attacker),
        units(defender)
    )
}

fn battle(text: &str) -> Battle {
    crate::tests::battle(text)
}

/// The outcome, and each shot as `a0>d1:10`: who, at whom, for how much.
fn scripted(text: &str, rolls: &[usize]) -> (Outcome, String) {
    let mut events = Vec::new();
    let outcome = plain::fight(&battle(text), &mut Script::new(rolls), &mut events, Halt::never()).unwrap();
    let name = |actor| match actor {
        Actor::Unit(id) => format!("{}{}", if id.side == Side::Attacker { 'a' } else { 'd' }, id.number),
        Actor::Planet => "p".into(),
    };
    let shot = |event| match event {
        Event::Shot { from, to, effect: Effect::Hit { shield, hull, .. } } => {
            Some(format!("{}>{}:{}", name(from), name(to), shield + hull))
        }
        _ => None,
    };
    (outcome, events.into_iter().filter_map(shot).collect::<Vec<_>>().join(" "))
}

/// A roll that is no critical hit, no switch of target, and no loss of a building or population.
const NO: usize = 99;
const BOMBER: &str = "count = 1, hit_points = 10, attack_planets = 100";

#[test]
fn damage_follows_the_formula_in_each_base() {
    let formulas = [Formula::NATURAL, Formula::with_base(2.0), Formula::with_base(10.0)];
    let table = [0.0, 100.0, 1000.0].map(|shields| formulas.map(|formula| formula.damage(100.0, shields)));
    assert_eq!(table, [[100, 100, 100], [60, 50, 77], [30, 23, 49]]);
    assert_eq!(Formula::with_base(10.0).damage(100.0, 99_900.0), 25);
}

#[test]
fn a_hit_does_at_least_one_unless_there_is_no_attack() {
    assert_eq!([0.5, 0.0].map(|attack| Formula::NATURAL.damage(attack, 1e9)), [1, 0]);
}

#[test]
fn an_observed_hit_is_given_again_under_every_reading_that_is_left() {
    // The wiki's own two examples.
    for (shields, damage) in [(100.0, 54), (1000.0, 15)] {
        let top = format!("observed_hit = {{ attack = 100, shields = {shields}, damage = {damage} }}");
        let usual = battle(&text(&top, &[BOMBER], &[]));
        let [(_, ends), _] = usual.switches.others();
        assert_eq!(ends.len(), 2);
        for switches in ends.into_iter().map(|(_, end)| end).chain([usual.switches]) {
            assert_eq!(switches.formula.damage(100.0, shields), damage);
        }
    }
}

#[test]
fn five_hits_in_a_hundred_do_half_as_much_again_rounded_up() {
    assert_eq!([60, 69].map(critical), [90, 104]);
    let duel = text(
        "",
        &["count = 1, hit_points = 1, attack_ships = 11"],
        &["count = 1, hit_points = 17, attack_ships = 1"],
    );
    assert_eq!(scripted(&duel, &[4]).1, "a0>d0:17");
    assert_eq!(scripted(&duel, &[5, NO]).1, "a0>d0:11 d0>a0:1");
    on_every_path(&duel, 100_000, |odds| is_about(odds.outcomes.attacker.p, 0.05, 100_000));
}

#[test]
fn a_damaged_ship_starts_with_its_share_of_hit_points() {
    let battle = battle(&text("", &["count = 1, hit_points = 500, health = 33.3"], &[]));
    assert_eq!(battle.groups.attacker[0].design.hit_points, 167);
}

#[test]
fn all_attackers_go_first_unless_the_order_is_interleaved() {
    let ships = ["count = 2, hit_points = 1, attack_ships = 1"];
    assert_eq!(scripted(&text("", &ships, &ships), &[1, NO, NO]).1, "a0>d1:1 a1>d0:1");
    // The second attacker is destroyed before its turn.
    let (outcome, shots) = scripted(&text("order = \"interleaved\"", &ships, &ships), &[1, NO, 1, NO, NO]);
    assert_eq!((shots.as_str(), outcome.rounds), ("a0>d1:1 d0>a1:1 a0>d0:1", 2));
}

#[test]
fn a_ship_keeps_its_target_but_for_two_times_in_a_hundred() {
    let hunt = text("", &["count = 1, hit_points = 1, attack_ships = 1"], &["count = 2, hit_points = 3"]);
    let rolls = [[0, NO].as_slice(), &[2, NO], &[1, 1, NO], &[NO, NO], &[NO, NO], &[NO]].concat();
    assert_eq!(scripted(&hunt, &rolls).1, "a0>d0:1 a0>d0:1 a0>d1:1 a0>d1:1 a0>d1:1 a0>d0:1");
}

#[test]
fn a_cycle_without_damage_is_a_stalemate_that_the_defender_wins() {
    let stalls = |odds: &crate::questions::Odds| odds.outcomes.defender.p == 1.0 && odds.rounds.mean == 1.0;
    on_every_path(&text("defender.planet.troops = 1", &[BOMBER], &[BOMBER]), 20, stalls);
    on_every_path(
        &text("defender.planet.troops = 1", &["count = 1, hit_points = 1, attack_ships = 9"], &[]),
        20,
        stalls,
    );
}

#[test]
fn energy_goes_first_through_the_shields_and_does_not_spill_over() {
    let planet = "defender.planet = { shields = 100, energy = 70, troops = 150 }";
    let (outcome, shots) = scripted(&text(planet, &[BOMBER], &[]), &[NO; 4]);
    assert_eq!((shots.as_str(), outcome.winner), ("a0>p:60 a0>p:10 a0>p:100 a0>p:50", Winner::Attacker));
}

#[test]
fn the_planet_fires_once_a_cycle_but_not_once_it_is_captured() {
    let siege = |troops| {
        text(&format!("defender.planet = {{ attack_ships = 10, troops = {troops} }}"), &[BOMBER], &[])
    };
    on_every_path(&siege(100), 20, |odds| {
        odds.planet.unwrap().captured.p == 1.0 && odds.attacker.units[0].survivors.min == 1.0
    });
    on_every_path(&siege(151), 20, |odds| odds.outcomes.defender.p == 1.0 && odds.rounds.max == 1.0);
}

#[test]
fn a_hit_on_the_troops_destroys_a_building_or_else_may_kill() {
    let planet = "defender.planet = { troops = 300, population = 5, buildings = 2, defence_buildings = 1 }";
    let rolls = [[NO, 3, 1].as_slice(), &[NO, 4, 3], &[NO, 4, 4]].concat();
    let left = PlanetState { population: 4, buildings: 1, ..PlanetState::default() };
    assert_eq!(scripted(&text(planet, &[BOMBER], &[]), &rolls).0.planet, Some(left));
}

#[test]
fn without_troops_the_population_takes_the_damage() {
    let (outcome, shots) = scripted(&text("defender.planet.population = 130", &[BOMBER], &[]), &[NO, 0, NO]);
    assert_eq!((shots.as_str(), outcome.winner), ("a0>p:100 a0>p:29", Winner::Attacker));
}

#[test]
fn vesper_halves_the_chances_and_olyx_saves_half_of_the_defence_buildings() {
    for (ministers, chance) in [("[]", 0.04), ("[\"vesper\", \"orin\"]", 0.02)] {
        let top = format!(
            "attacker.ministers = {ministers}\ndefender.planet = {{ troops = 1, population = 1, buildings = 1 }}"
        );
        on_every_path(&text(&top, &[BOMBER], &[]), 100_000, |odds| {
            let planet = odds.planet.unwrap();
            is_about(1.0 - planet.buildings.mean, chance, 100_000)
                && is_about(1.0 - planet.population.mean, (1.0 - chance) * chance, 100_000)
        });
    }
    let top = "attacker.ministers = [\"olyx\"]\ndefender.planet = { troops = 0, defence_buildings = 10 }";
    on_every_path(&text(top, &[BOMBER], &[]), 5000, |odds| {
        is_about(odds.planet.unwrap().defence_buildings.mean / 10.0, 0.5, 50_000)
    });
}

#[test]
fn under_bonucus_the_planet_keeps_its_target_but_for_three_times_in_a_hundred() {
    let top = "defender.ministers = [\"bonucus\"]\ndefender.planet = { attack_ships = 1, troops = 1 }";
    let rolls = [[0, NO].as_slice(), &[3, NO], &[2, 1, NO], &[NO, NO], &[NO, NO], &[NO]].concat();
    let (_, shots) = scripted(&text(top, &["count = 2, hit_points = 3"], &[]), &rolls);
    assert_eq!(shots, "p>a0:1 p>a0:1 p>a1:1 p>a1:1 p>a1:1 p>a0:1");
}

#[test]
fn a_minister_on_the_wrong_side_earns_a_warning() {
    assert_eq!(scenario(&text("defender.ministers = [\"olyx\"]", &[BOMBER], &[])).warnings().len(), 1);
}

#[test]
fn a_battle_that_would_drag_on_is_refused() {
    let ships = ["count = 5, hit_points = 1e12, attack_ships = 1"];
    assert!(Scenario::parse(&text("", &ships, &ships)).unwrap_err().message.contains("10,000,000 cycles"));
    // This one could end in time if every hit were critical, so it is fought until the limit.
    let ships = ["count = 1, hit_points = 1.9e7, attack_ships = 1"];
    let error =
        crate::tests::odds(&scenario(&text("", &ships, &ships)), crate::tests::job(1, 1)).unwrap_err();
    assert!(error.message.contains("10,000,000 cycles"));
}
