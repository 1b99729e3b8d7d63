//! The shipyards, and the search for what to build.

use super::{job, odds, scenario, setup};
use crate::{
    Cost, Scenario, Side,
    questions::design::{Design, DesignRequest, design},
};

const PARTS: &str = r#"rules = "aleryos"
max_rounds = 8
dock_protection = 0
attacker_firing_order = "listed"
defender_firing_order = "listed"
shipyard.chassis = [
  { name = "Fighter", mass = 400, hull = 150, slots = 2, cost = { iron = 400, crystal = 100 } },
  { name = "Frigate", mass = 3000, hull = 800, slots = 4, cost = { iron = 2000, crystal = 500 } },
]
shipyard.components = [
  { name = "Laser", mass = 250, shots = 2, damage = 40, cost = { crystal = 450 } },
  { name = "Cannon", mass = 1400, damage = 230, cost = { iron = 1100 } },
  { name = "Plating", mass = 900, hull = 400, cost = { iron = 600 } },
]
defender.units = [{ name = "Patrol", count = 25, chassis = "Frigate", components = "2 Laser, 1 Cannon, 1 Plating" }]
"#;

const PRICES: &str = r#"rules = "ferion"
log_base = "e"
order = "sides"
shipyard = { base_cost = 100, most_cost = 900, price = { attack_ships = 2, attack_planets = 1, shields = 1, hit_points = 0.5 } }
"#;

fn designed(text: &str, request: DesignRequest) -> Design {
    design(&setup(text), text, &request, job(1, 0), |_, _| ()).unwrap()
}

/// The attacker's chance, on dice that no search has seen.
fn chance(text: &str, runs: u64) -> f64 {
    odds(&scenario(text), job(99, runs)).unwrap().outcomes.attacker.p
}

#[test]
fn a_ship_is_the_sum_of_its_parts() {
    let built = format!(
        "{PARTS}attacker.units = [{{ name = 'A', count = 40, chassis = 'frigate', components = {{ laser = 3, plating = 1 }} }}]"
    );
    let by_hand = format!(
        "{PARTS}attacker.units = [{{ name = 'A', count = 40, chassis = 'frigate', chassis_mass = 3000, \
        component_mass = 1650, hull = 1200, shots = 6, damage = 40, cost = {{ iron = 2600, crystal = 1850 }} }}]"
    );
    let [built, by_hand] = [built, by_hand].map(|text| odds(&scenario(&text), job(3, 300)).unwrap());
    assert_eq!(built, by_hand);
}

#[test]
fn a_ship_that_cannot_be_built_is_refused() {
    let refusal = |top: &str, keys: &str| {
        let text = format!("{top}attacker.units = [{{ name = 'A', count = 1, {keys} }}]");
        Scenario::parse(&text).err().unwrap().message
    };
    assert!(refusal(PARTS, "chassis = 'Fighter', components = '3 Laser'").contains("need 3 slots"));
    assert!(refusal(PARTS, "chassis = 'Fighter', components = '1 Lazer'").contains("Lazer"));
    assert!(refusal(PARTS, "chassis = 'Fighter', components = '1 Laser', hull = 5").contains("follows from"));
}

/// What the cheapest fleet of one design costs that wins 95% of the time.
fn cheapest_of_every_design(parts: &str, all_chassis: &[(&str, u32, u32)]) -> f64 {
    let mut cheapest = f64::INFINITY;
    for &(chassis, slots, price) in all_chassis {
        let loads = (0..125).map(|code| [code % 5, code / 5 % 5, code / 25]);
        for [lasers, cannons, plates] in loads.filter(|load| load.iter().sum::<u32>() <= slots) {
            let price = f64::from(price + 450 * lasers + 1100 * cannons + 600 * plates);
            let is_enough = |count: &u32| {
                let text = format!(
                    "{parts}attacker.units = [{{ name = 'A', count = {count}, chassis = '{chassis}', \
                    components = {{ Laser = {lasers}, Cannon = {cannons}, Plating = {plates} }} }}]"
                );
                lasers + cannons > 0 && chance(&text, 100) > 0.85 && chance(&text, 2000) >= 0.95
            };
            let most = (cheapest / price).min(400.0) as u32;
            if let Some(count) = (1..=most).rev().take_while(is_enough).last() {
                cheapest = price * f64::from(count);
            }
        }
    }
    cheapest
}

#[test]
#[ignore = "slow"]
fn an_aleryos_fleet_is_within_two_percent_of_trying_every_design() {
    let chassis = [("Frigate", 4, 2500), ("Fighter", 2, 500)];
    // With cheap decoys on offer, a mix beats every single design by far, which would hide a weak search.
    let no_decoys = Vec::from_iter(PARTS.lines().filter(|line| !line.contains("Fighter"))).join("\n") + "\n";
    for (parts, chassis) in [(no_decoys.as_str(), &chassis[..1]), (PARTS, &chassis)] {
        let cheapest = cheapest_of_every_design(parts, chassis);
        let found = designed(parts, DesignRequest::default());
        println!("Every design: {cheapest}. The search: {}.", found.best.cost);
        assert!(cheapest.is_finite() && found.is_enough && found.best.cost <= 1.02 * cheapest);
        assert!(chance(&found.best.scenario, 20_000) > 0.943);
    }
}

#[test]
fn a_budget_holds_for_each_resource() {
    let budget = Cost::read(&::input::Value::new("budget", "iron=90k, crystal=10k")).unwrap();
    let found = designed(PARTS, DesignRequest { budget: Some(budget), ..DesignRequest::default() });
    for fleet in found.alternatives.iter().chain([&found.best]) {
        assert!(fleet.resources["iron"] <= 90_000.0 && fleet.resources["crystal"] <= 10_000.0, "{fleet:#?}");
    }
    assert!(found.best.cost > 85_000.0);
}

#[test]
fn a_ferion_defence_holds_in_the_worst_corner_at_the_shipyards_prices() {
    let raiders =
        "attacker.units = [{ name = 'R', count = '5..8', attack_ships = '90..140', hit_points = 500 }]";
    let found = designed(
        &format!("{PRICES}{raiders}"),
        DesignRequest { side: Side::Defender, ..DesignRequest::default() },
    );
    let mut cost = 0.0;
    for group in &found.best.units {
        let points = |key: &str| group.parts.get(key).map_or(0.0, |&points| points as f64);
        let price = 100.0 + 2.0 * points("attack_ships") + points("shields") + 0.5 * points("hit_points");
        assert!(price <= 900.0 && points("attack_planets") == 0.0, "{group:?}");
        cost += price * group.count as f64;
    }
    assert_eq!(found.best.cost, cost);
    let corner = found.best.scenario.replace("5..8", "8").replace("90..140", "140");
    assert!(corner != found.best.scenario && chance(&corner, 20_000) < 0.057);
}

#[test]
#[ignore = "slow"]
fn a_design_holds_against_every_enemy_that_an_earlier_battle_leaves() {
    let battle = "attacker.units = [{ name = 'Scout', count = 1, attack_ships = 10, hit_points = 50 }]
        defender.units = [{ name = 'Guard', count = '6..8', attack_ships = 150, shields = 100, hit_points = '600..800' }]";
    let text = format!("{PRICES}{battle}\nearlier_battles = [{{ sent = '1 Scout', winner = 'defender' }}]");
    let found = designed(&text, DesignRequest::default());
    let known =
        Vec::from_iter(found.best.scenario.lines().filter(|line| !line.contains("earlier"))).join("\n");
    assert!(chance(&known.replace("6..8", "8").replace("600..800", "790"), 20_000) > 0.93, "{known}");
}
