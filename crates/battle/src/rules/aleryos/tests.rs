//! Aleryos's rules, one by one. A rule with no dice in it is checked on every engine.

use dice::{Script, trials::Halt};

use super::{
    Battle, plain,
    rules::{Design, Shares},
};
use crate::{
    engine::{Actor, DamageSplit, Effect, Event},
    questions::Odds,
    tests::{is_about, on_every_path, scenario},
};

/// A scenario whose groups have these keys, and a count of 1 unless they give one.
fn text(top: &str, attacker: &[&str], defender: &[&str]) -> String {
    let units = |groups: &[&str]| {
        let count = |keys: &str| if keys.contains("count") { "" } else { "count = 1," };
        (0..)
            .zip(groups)
            .map(|(n, keys)| format!("{{ name = \"{n}\", {} {keys} }},", count(keys)))
            .collect::<String>()
    };
    format!(
        "rules = \"aleryos\"\n{top}\nattacker.units = [{}]\ndefender.units = [{}]",
        units(attacker),
        units(defender)
    )
}

fn battle(text: &str) -> Battle {
    crate::tests::battle(text)
}

fn design(top: &str, keys: &str) -> Design {
    battle(&text(top, &[&format!("hull = 100, {keys}")], &[])).groups.attacker[0].design
}

/// The group, unit and effect of each shot.
fn shots(text: &str, rolls: &[usize]) -> Vec<(u16, u32, Effect)> {
    let mut events = Vec::new();
    plain::fight(&battle(text), &mut Script::new(rolls), &mut events, Halt::never()).unwrap();
    let shot = |event| match event {
        Event::Shot { to: Actor::Unit(to), effect, .. } => Some((to.group, to.number, effect)),
        _ => None,
    };
    events.into_iter().filter_map(shot).collect()
}

fn hit(shield: u64, hull: u64) -> Effect {
    Effect::Hit { shield: 1000 * shield, hull: 1000 * hull, critical: false }
}

fn fired(odds: &Odds) -> DamageSplit {
    odds.attacker.damage.unwrap()
}

fn left(odds: &Odds) -> Vec<f64> {
    odds.defender.units.iter().map(|group| group.survivors.mean).collect()
}

const ONE_ROUND: &str = "max_rounds = 1";
const TURRET: &str = "kind = \"defence\", hull = 1000, shots = 0";
const AEGIS: &str = "kind = \"aegis\", hull = 30, shots = 0";

#[test]
fn attack_is_split_equally_over_the_shots() {
    assert_eq!(design("", "shots = 3, attack = 600").damage, 200_000);
    assert_eq!(design("", "damage = 0.125").damage, 125);
}

#[test]
fn a_sides_bonus_raises_all_its_groups() {
    let unit =
        design("attacker.bonus = { attack = 10, hull = 50, shield = 25 }", "damage = 200, shield = 40");
    assert_eq!((unit.damage, unit.hull, unit.shield), (220_000, 150_000, 50_000));
}

fn dodge(chassis: &str, load: u32, more: &str) -> f64 {
    let keys = format!("chassis = \"{chassis}\", chassis_mass = 100, component_mass = {load}, {more}");
    (design("", &keys).dodge * 1e6).round() / 1e4
}

#[test]
fn each_chassis_has_its_cap_in_english_and_french() {
    for (english, french, cap) in [
        ("fighter", "chasseur", 70.0),
        ("interceptor", "intercepteur", 65.0),
        ("transport", "transporteur", 60.0),
        ("escort", "escorteur", 55.0),
        ("shuttle", "navette", 50.0),
        ("frigate", "Frégate", 47.5),
        ("corvette", "corvette", 45.0),
        ("cruiser", "croiseur", 40.0),
        ("heavy cruiser", "croiseur-lourd", 35.0),
        ("battleship", "CUIRASSÉ", 32.5),
        ("destroyer", "destroyer", 30.0),
    ] {
        assert_eq!((dodge(english, 0, ""), dodge(french, 0, "")), (cap, cap));
    }
}

#[test]
fn a_destroyer_of_twice_its_chassis_mass_dodges_20_percent() {
    let destroyer = design("", "chassis = \"destroyer\", chassis_mass = 150000, total_mass = 300000");
    assert!((destroyer.dodge - 0.2).abs() < 1e-12);
    assert_eq!(dodge("destroyer", 900, ""), 0.0);
}

#[test]
fn only_a_civilian_of_the_players_design_doubles_its_dodge() {
    let civilian = "kind = \"civilian\"";
    assert_eq!([250, 50, 500].map(|load| dodge("shuttle", load, civilian)), [50.0, 70.0, 0.0]);
    for design in ["catalogue", "legacy"] {
        assert_eq!(dodge("shuttle", 250, &format!("{civilian}, design = \"{design}\"")), 25.0);
    }
}

#[test]
fn a_defence_never_dodges_and_a_civilian_never_fires() {
    assert_eq!(dodge("fighter", 0, "kind = \"defence\""), 0.0);
    let convoy = text("", &["hull = 1, damage = 1"], &["kind = \"civilian\", hull = 3, damage = 9"]);
    assert_eq!(scenario(&convoy).warnings().len(), 1);
    on_every_path(&convoy, 20, |odds| odds.outcomes.attacker.p == 1.0 && odds.rounds.mean == 3.0);
}

#[test]
fn a_shield_is_set_from_its_original_value_each_round() {
    assert_eq!(
        (1..=8).map(|round| design("", "shield = 1").shield_in(round)).collect::<Vec<_>>(),
        [1000, 900, 800, 700, 600, 500, 400, 300]
    );
    // It ends round 1 at 1, starts round 2 at 900, breaks, and is 0 in round 3.
    let siege =
        text("max_rounds = 3", &["hull = 1, damage = 999"], &["hull = 9000, shield = 1000, shots = 0"]);
    assert_eq!(shots(&siege, &[]), [(0, 0, hit(999, 0)), (0, 0, hit(900, 99)), (0, 0, hit(0, 999))]);
    on_every_path(&siege, 20, |odds| (fired(odds).shield, fired(odds).hull) == (1899.0, 1098.0));
}

#[test]
fn a_shield_taken_to_exactly_zero_is_broken() {
    let siege = text("max_rounds = 2", &["hull = 1, damage = 50"], &["hull = 900, shield = 50, shots = 0"]);
    on_every_path(&siege, 20, |odds| (fired(odds).shield, fired(odds).hull) == (50.0, 50.0));
}

#[test]
fn three_shots_on_a_target_that_one_kills_make_two_of_overkill() {
    let strike = text("", &["hull = 1, shots = 3, damage = 100"], &["hull = 100, shots = 0"]);
    on_every_path(&strike, 20, |odds| {
        (fired(odds).raw, fired(odds).hull, fired(odds).overkill) == (300.0, 100.0, 200.0)
    });
}

#[test]
fn a_destroyed_unit_still_fires_and_mutual_destruction_is_a_draw() {
    let ship = "hull = 1, damage = 1";
    on_every_path(&text("", &[ship], &[ship]), 20, |odds| odds.outcomes.draw.p == 1.0 && left(odds) == [0.0]);
}

#[test]
fn the_battle_stops_after_eight_rounds() {
    let ship = "hull = 9, damage = 1";
    on_every_path(&text("", &[ship], &[ship]), 20, |odds| {
        odds.outcomes.draw.p == 1.0 && odds.rounds.mean == 8.0
    });
}

#[test]
fn twelve_targets_share_500_shots_with_a_binomial_spread() {
    let volley = text(
        ONE_ROUND,
        &["hull = 1, shots = 500, damage = 1"],
        &["hull = 42, shots = 0", "count = 11, hull = 1e4, shots = 0"],
    );
    let (mut mass, mut under_42) = (libm::pow(11.0 / 12.0, 500.0), 0.0);
    for hits in (0..42).map(f64::from) {
        (under_42, mass) = (under_42 + mass, mass * (500.0 - hits) / (hits + 1.0) / 11.0);
    }
    on_every_path(&volley, 10_000, |odds| is_about(left(odds)[0], under_42, 10_000));
}

#[test]
fn a_dodged_shot_does_nothing_and_only_a_landed_one_can_be_critical() {
    let gun = "hull = 1, shots = 3, damage = 10, critical = { chance = 0.2, multiplier = 3 }";
    let volley = text(ONE_ROUND, &[gun], &["hull = 99, shots = 0, dodge = 0.4"]);
    let critical = Effect::Hit { shield: 0, hull: 30_000, critical: true };
    assert_eq!(
        shots(&volley, &[39, 40, 19, 40, 20]),
        [(0, 0, Effect::Dodged), (0, 0, critical), (0, 0, hit(0, 10))]
    );
    on_every_path(&volley, 20_000, |odds| {
        is_about(fired(odds).dodged / 30.0, 0.4, 60_000)
            && is_about(fired(odds).critical / 60.0, 0.6 * 0.2, 60_000)
    });
}

#[test]
fn an_aegis_covers_defences_but_not_ships_and_only_the_defenders() {
    let volley =
        text(ONE_ROUND, &["hull = 1, shots = 3, damage = 10"], &[TURRET, "hull = 99, shots = 0", AEGIS]);
    assert_eq!(
        shots(&volley, &[0, 1, 2]),
        [(2, 0, Effect::Stopped), (1, 0, hit(0, 10)), (2, 0, Effect::Stopped)]
    );
    let reversed = text(ONE_ROUND, &[TURRET, AEGIS], &["hull = 1, damage = 10"]);
    assert_eq!(shots(&reversed, &[0]), [(0, 0, hit(0, 10))]);
}

#[test]
fn each_aegis_has_a_hundred_charges_a_round() {
    // Equal weights give the turret 250 of the 750 shots in each round.
    let volley = text(
        "targeting = \"ground\"\nmax_rounds = 2",
        &["hull = 1, shots = 750, damage = 1"],
        &[TURRET, AEGIS, AEGIS],
    );
    on_every_path(&volley, 20, |odds| (fired(odds).hull, fired(odds).aegis) == (100.0, 1400.0));
}

#[test]
fn monarch_weapons_wear_down_the_first_aegis_and_then_the_next() {
    let volley =
        text(ONE_ROUND, &["hull = 1, shots = 3, damage = 30, monarch = true"], &[TURRET, AEGIS, AEGIS]);
    assert_eq!(shots(&volley, &[0, 0, 0]), [(1, 0, hit(0, 30)), (2, 0, hit(0, 30)), (0, 0, hit(0, 30))]);
}

#[test]
fn a_docked_fleet_survives_while_the_defences_fight() {
    let (raider, fleet) = ("hull = 5, shots = 99, damage = 999", "count = 3, hull = 1, damage = 9");
    on_every_path(&text("defender.dock_protection = 1", &[raider], &[fleet, TURRET]), 20, |odds| {
        odds.outcomes.attacker.p == 1.0 && left(odds) == [3.0, 0.0]
    });
    on_every_path(&text("defender.dock_protection = 0.4", &[raider], &[fleet]), 10_000, |odds| {
        is_about(odds.outcomes.attacker.p, 0.4, 10_000)
            && (odds.rounds.mean + odds.outcomes.attacker.p - 1.0).abs() < 1e-9
    });
}

#[test]
fn ground_shots_go_by_largest_remainder_with_ties_to_the_first() {
    assert_eq!(Shares::default().apportion(10, [1, 1, 1].into_iter()), [4, 3, 3]);
    assert_eq!(Shares::default().apportion(7, [5, 0, 12, 3].into_iter()), [2, 0, 4, 1]);
}

#[test]
fn ground_shots_go_round_a_group_and_carry_on_from_the_last_firing_group() {
    let guns = ["hull = 1, shots = 4, damage = 1", "hull = 1, shots = 4, damage = 2"];
    let landing = text(
        "targeting = \"ground\"\nmax_rounds = 1",
        &guns,
        &["count = 3, hull = 3, shots = 0", "hull = 9, shots = 0, weight = 3"],
    );
    let targets: Vec<_> = shots(&landing, &[]).into_iter().map(|(group, unit, _)| (group, unit)).collect();
    assert_eq!(targets, [(0, 0), (0, 1), (1, 0), (1, 0), (0, 2), (0, 0), (1, 0), (1, 0)]);
    on_every_path(&landing, 20, |odds| left(odds) == [2.0, 1.0]);
}

#[test]
fn a_units_shots_add_up_to_its_attack() {
    // A broken shield stays down, so the second round's 1,000 goes to the hull, and is just enough.
    let text = text(
        "max_rounds = 2",
        &["hull = 1, shots = 3, attack = 1000"],
        &["hull = 1000, shield = 1000, shots = 0"],
    );
    on_every_path(&text, 8, |odds| odds.outcomes.attacker.p == 1.0);
}

#[test]
fn a_chassis_has_its_hungarian_name_too() {
    let dodge = |chassis: &str| {
        design("", &format!("chassis = \"{chassis}\", chassis_mass = 9, component_mass = 0")).dodge
    };
    let names =
        "Vadász Elfogó Szállító Kísérő Űrsikló Fregatt Korvett Cirkáló Nehézcirkáló Csatahajó Romboló";
    let dodges = Vec::from_iter(names.split(' ').map(dodge));
    assert!(dodges[0] == 0.7 && dodges.is_sorted_by(|a, b| a >= b), "{dodges:?}");
    assert_eq!([dodge("Romboló"), dodge("rombolo")], [dodge("destroyer"); 2]);
}
