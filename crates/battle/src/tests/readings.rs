//! The rules that a game's manual leaves open, and the causes of hopeless results.

use std::ops::ControlFlow;

use super::{job, odds, scenario, setup};
use crate::{
    Job, Scenario,
    questions::{
        Axis, Odds, margin, odds_watched,
        plan::{PlanRequest, plan},
        sweep,
    },
};

fn with_readings(text: &str) -> Odds {
    odds_watched(&scenario(text), job(1, 20_000), true, &mut |_| ControlFlow::Continue(())).unwrap()
}

fn switches(text: &str) -> Vec<String> {
    with_readings(text).readings.into_iter().map(|reading| reading.switch).collect()
}

#[test]
fn only_unset_switches_that_matter_are_named() {
    let mirror = |top: &str| {
        let ships = "[{ name = \"f\", count = 12, attack_ships = 100, shields = 60, hit_points = 500 }]";
        format!("rules = \"ferion\"\n{top}\nattacker.units = {ships}\ndefender.units = {ships}")
    };
    // Between equal fleets the whole first strike is worth far more than five points.
    assert_eq!(switches(&mirror("log_base = 2")), ["order = \"interleaved\""]);
    assert_eq!(switches(&mirror("log_base = 2\norder = \"sides\"")), [""; 0]);
}

/// A hit of 100 on shields of 100 does 60 in base e, 50 in base 2 and 77 in base 10. The guard kills with every hit.
fn against_a_guard(top: &str, darts: u32) -> String {
    format!(
        r#"rules = "ferion"
        order = "sides"
        {top}
        attacker.units = [{{ name = "dart", count = {darts}, attack_ships = 100, hit_points = 1, cost = 1 }}]
        defender.units = [{{ name = "guard", count = 1, attack_ships = 1e6, shields = 100, hit_points = 1250 }}]"#
    )
}

#[test]
fn a_plan_meets_its_chance_under_every_reading() {
    let open = scenario(&against_a_guard("", 20));
    let found = plan(&open, PlanRequest::default(), Job { runs: None, ..job(1, 1) }, |_, _| ()).unwrap();
    // Six darts fire 21 times, which is 1,260 in base e and 1,050 in base 2. Seven fire 28 times.
    let usual = found.usual_fleet.unwrap();
    assert_eq!((found.fleet.cost, found.fleet.win.p, usual.fleet.cost), (7.0, 1.0, 6.0));
    assert_eq!(usual.worst.switch, "log_base = 2");
}

#[test]
fn a_sweep_and_a_margin_have_the_readings_too() {
    let text = against_a_guard("", 6);
    let axes = [Axis::parse("attacker.dart=6,20").unwrap()];
    let found = sweep(&setup(&text), &axes, job(1, 1000), |_, _| ()).unwrap();
    assert!(
        found.points[0].win.p == 1.0
            && found.points[0].lowest_win < 0.01
            && found.points[1].lowest_win == 1.0
    );
    assert_eq!((found.readings.len(), found.readings[0].reading.switch.as_str()), (1, "log_base = 2"));

    let found = margin(&scenario(&text), 0.95, job(1, 1)).unwrap();
    assert!(found.factor < 1.0 && found.usual_factor > Some(1.0), "{found:?}");
}

#[test]
fn a_rounded_hit_allows_a_range_of_bases() {
    let hit = |attack, damage| format!("{{ attack = {attack}, shields = {attack}, damage = {damage} }}");
    // 5 / (1 + log 2) is above 2 and at most 3 for any base from 1.59 to 2.82, so base e stays and base 10 is out.
    let found = with_readings(&against_a_guard(&format!("observed_hit = {}", hit(5, 3)), 6));
    assert_eq!(found.outcomes.attacker.p, 1.0);
    assert!(found.assumptions[0].contains("from 1.59 to 2.82"), "{:?}", found.assumptions);
    assert_eq!(found.readings[0].switch, "log_base = 1.59");

    let narrowed = against_a_guard(&format!("observed_hit = [{}, {}]", hit(5, 3), hit(100, 50)), 6);
    assert!(with_readings(&narrowed).outcomes.attacker.p < 0.01);
    let at_odds = against_a_guard(&format!("observed_hit = [{}, {}]", hit(5, 3), hit(100, 77)), 6);
    assert_eq!(Scenario::parse(&at_odds).unwrap_err().code, diagnostic::Code::Conflict);
}

#[test]
fn the_order_in_which_aleryos_groups_fire_is_an_open_rule() {
    // If the lance fires first, the Aegis draws the 50 shots that destroy it. After the flak, it has no charges left.
    let text = |top: &str| {
        format!(
            r#"rules = "aleryos"
            max_rounds = 1
            {top}
            attacker.units = [
              {{ name = "flak", count = 1, hull = 1, shots = 400, damage = 1 }},
              {{ name = "lance", count = 1, hull = 1, shots = 60, damage = 10, monarch = true }}]
            defender.units = [
              {{ name = "aegis", count = 1, kind = "aegis", hull = 500 }},
              {{ name = "wall", count = 1, kind = "defence", hull = 1 }}]"#
        )
    };
    let stated = with_readings(&text("attacker_firing_order = \"reversed\""));
    let open = with_readings(&text(""));
    assert_eq!((stated.outcomes.attacker.p, stated.readings.len()), (1.0, 0));
    assert!(open.outcomes.attacker.p < 0.001 && open.readings[0].win.p == 1.0, "{open:?}");
    assert_eq!(open.readings[0].switch, "attacker_firing_order = \"heaviest first\"");
}

#[test]
fn a_hopeless_result_says_why() {
    let cases = [
        ("ferion", "hit_points = 9, attack_planets = 5", "hit_points = 9", "stalemate"),
        ("aleryos", "hull = 9, damage = 900", "kind = \"aegis\", hull = 9", "no weapon that hurts an Aegis"),
        ("aleryos", "hull = 9, damage = 1", "hull = 900, shots = 0", "rounds run out"),
        ("ogame", "unit = \"light fighter\"", "unit = \"large shield dome\"", "bounces"),
        ("ogame", "unit = \"light fighter\"", "unit = \"cruiser\"", "outgunned"),
    ];
    for (rules, attacker, defender, cause) in cases {
        let group = |keys| format!("[{{ name = \"a\", count = 1, {keys} }}]");
        let text = format!(
            "rules = \"{rules}\"\nattacker.units = {}\ndefender.units = {}",
            group(attacker),
            group(defender)
        );
        let planned =
            plan(&scenario(&text), PlanRequest::default(), Job { runs: None, ..job(1, 1) }, |_, _| ());
        for why in [odds(&scenario(&text), job(1, 500)).unwrap().why, planned.unwrap().why] {
            assert!(why.as_ref().is_some_and(|why| why.contains(cause)), "{text}: {why:?}");
        }
    }
}
