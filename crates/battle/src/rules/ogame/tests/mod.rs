//! OGame's rules, one by one.

mod raid;

use dice::{Script, trials::Halt};

use super::{
    Battle, Catalogue,
    catalogue::Kind::{self, *},
    plain,
    rules::{Design, Tech},
};
use crate::{
    Scenario,
    engine::{Effect, Event, Outcome, Winner},
    tests::{is_about, on_every_path},
};

fn design(kind: Kind, weapons: u64, shielding: u64, armour: u64) -> Design {
    Design::new(
        Catalogue::V7.units().find(|unit| unit.kind == kind).unwrap(),
        Tech { weapons, shielding, armour },
        [0; 4],
    )
}

/// Shield and hull, in points, after so many shots in one round.
fn after(shots: u64, gun: Design, target: Design) -> (u64, u64) {
    let (mut shield, mut hull) = (target.full_shield(), target.full_hull());
    for _ in 0..shots {
        let (from_shield, from_hull) = target.damage(gun.weapon, shield);
        (shield, hull) = (shield - from_shield, hull - from_hull);
    }
    (shield / 100, hull / 100)
}

fn text(top: &str, attacker: &[(&str, u64)], defender: &[(&str, u64)]) -> String {
    let units = |groups: &[(&str, u64)]| {
        groups
            .iter()
            .map(|(name, count)| format!("{{ name = \"{name}\", count = {count} }},"))
            .collect::<String>()
    };
    format!(
        "rules = \"ogame\"\n{top}\nattacker.units = [{}]\ndefender.units = [{}]",
        units(attacker),
        units(defender)
    )
}

fn battle(text: &str) -> Battle {
    crate::tests::battle(text)
}

fn scripted(text: &str, rolls: &[usize]) -> (Outcome, Vec<Effect>) {
    let mut events = Vec::new();
    let outcome = plain::fight(&battle(text), &mut Script::new(rolls), &mut events, Halt::never()).unwrap();
    let effect = |event| if let Event::Shot { effect, .. } = event { Some(effect) } else { None };
    (outcome, events.into_iter().filter_map(effect).collect())
}

#[test]
fn each_level_of_technology_adds_a_tenth_rounded_down() {
    let figures = |unit: Design| (unit.weapon, unit.shield, unit.hull);
    assert_eq!(figures(design(LightFighter, 3, 3, 3)), (65, 13, 520));
    assert_eq!(figures(design(SmallCargo, 1, 0, 0)), (5, 10, 400));
    assert_eq!(figures(design(EspionageProbe, 20, 20, 0)), (0, 0, 100));
}

#[test]
fn a_shot_under_one_percent_of_the_shield_bounces() {
    assert_eq!(
        after(1000, design(LightFighter, 0, 0, 0), design(LargeShieldDome, 0, 0, 0)),
        (10_000, 10_000)
    );
}

#[test]
fn a_shot_of_exactly_one_percent_counts() {
    let after = |shots| after(shots, design(LightFighter, 10, 0, 0), design(LargeShieldDome, 0, 0, 0));
    assert_eq!([after(99), after(100), after(101)], [(100, 10_000), (0, 10_000), (0, 9_900)]);
}

#[test]
fn a_shield_loses_whole_percents() {
    let after = |shots| after(shots, design(HeavyFighter, 0, 0, 0), design(LargeShieldDome, 0, 0, 0));
    assert_eq!([after(99), after(100)], [(100, 10_000), (0, 9_950)]);
}

#[test]
fn nothing_bounces_off_a_shield_that_is_down() {
    assert_eq!(design(LargeShieldDome, 0, 0, 0).damage(1, 0), (0, 100));
}

#[test]
fn the_third_shot_of_a_fighter_on_a_fighter_has_a_chance_of_35_percent() {
    let fighter = design(LightFighter, 0, 0, 0);
    let hulls = [1, 2, 3].map(|shots| after(shots, fighter, fighter).1);
    assert_eq!(hulls, [360, 310, 260]);
    assert_eq!(hulls.map(|hull| fighter.explosion_percent(100 * hull)), [0, 0, 35]);
}

#[test]
fn the_chance_of_an_explosion_is_rounded_down_and_starts_at_exactly_70_percent() {
    let launcher = design(RocketLauncher, 0, 0, 1);
    assert_eq!(after(1, design(LightFighter, 12, 0, 0), launcher), (0, 130));
    assert_eq!([13_000, 15_400, 15_401].map(|hull| launcher.explosion_percent(hull)), [40, 30, 0]);
}

#[test]
fn every_engine_explodes_that_launcher_four_times_in_ten() {
    // A second hit leaves 40 of 220 and a third nothing, so the battle ends in round 1 only by the first roll.
    let top = "attacker.tech = { weapons = 12, armour = 99 }\ndefender.tech = { armour = 1 }";
    let duel = text(top, &[("light_fighter", 1)], &[("rocket_launcher", 1)]);
    let mean_rounds = 1.0 + 0.6 + 0.6 * 0.19;
    on_every_path(&duel, 100_000, |odds| {
        (odds.rounds.mean - mean_rounds).abs() < 4.5 * odds.rounds.sd / 316.0
    });
}

#[test]
fn shields_come_back_each_round_and_six_rounds_make_a_draw() {
    let (outcome, effects) = scripted(&text("", &[("heavy_fighter", 1)], &[("small_shield_dome", 1)]), &[]);
    assert_eq!((outcome.winner, outcome.rounds), (Winner::Draw, 6));
    // 150 is 7.5% of 2,000 and takes 7%.
    assert!(
        effects.iter().step_by(2).all(|&hit| hit == Effect::Hit { shield: 14_000, hull: 0, critical: false })
    );
}

#[test]
fn hull_damage_stays_and_a_destroyed_unit_still_fires_for_a_draw() {
    // Each takes 800 of 6,000 a round, and rolls from the third.
    let (outcome, _) = scripted(&text("", &[("battleship", 1)], &[("battleship", 1)]), &[40, 40, 52, 52]);
    assert_eq!((outcome.winner, outcome.rounds, outcome.survivors.attacker[0]), (Winner::Draw, 4, 0));
}

#[test]
fn a_probe_sets_off_a_damaged_unit() {
    // The cruiser leaves 500 of 800 and the roll of 99 spares it. The probe does no damage, but rolls again.
    let raid = text("", &[("cruiser", 1), ("espionage_probe", 1)], &[("heavy_laser", 1)]);
    let (outcome, effects) = scripted(&raid, &[99, 36, 0]);
    assert_eq!(effects[1], Effect::Hit { shield: 0, hull: 0, critical: false });
    assert_eq!((outcome.winner, outcome.rounds), (Winner::Attacker, 1));
}

#[test]
fn rapid_fire_goes_on_even_after_a_wasted_shot_unless_it_is_off() {
    let raid = |top| text(top, &[("cruiser", 1)], &[("rocket_launcher", 1)]);
    let (_, effects) = scripted(&raid(""), &[9, 1, 0]);
    assert_eq!(effects[1..3], [Effect::Wasted; 2]);
    assert_eq!(scripted(&raid("rapid_fire = false"), &[]).1.len(), 2);
}

#[test]
fn every_engine_follows_a_chain_of_rapid_fire() {
    // After one launcher, the cruiser finds the other before its chain ends with a chance of 0.45 / 0.55.
    let raid = text("attacker.tech = { armour = 99 }", &[("cruiser", 1)], &[("rocket_launcher", 2)]);
    on_every_path(&raid, 50_000, |odds| is_about(2.0 - odds.rounds.mean, 0.45 / 0.55, 50_000));
}

#[test]
fn a_group_may_have_its_own_technology_and_has_the_sides_for_the_rest() {
    let fleets = battle(
        r#"rules = "ogame"
        attacker.tech = { weapons = 10, armour = 10 }
        attacker.units = [{ name = "cruiser", count = 1 }, { name = "ally", unit = "cruiser", count = 1, tech = { weapons = 5 } }]"#,
    );
    let figures: Vec<_> =
        fleets.groups.attacker.iter().map(|group| (group.design.weapon, group.design.hull)).collect();
    assert_eq!(figures, [(800, 5400), (600, 5400)]);
}

#[test]
fn the_catalogues_differ_in_units_prices_and_rapid_fire() {
    let error = Scenario::parse(&text("catalogue = \"classic\"", &[("reaper", 1)], &[])).unwrap_err();
    assert!(error.message.contains("not in the classic catalogue"));
    let differences = |catalogue: Catalogue| {
        (
            catalogue.rapid_fire(Bomber, PlasmaTurret),
            catalogue.units().find(|unit| unit.kind == IonCannon).unwrap().cost,
        )
    };
    assert_eq!(
        [Catalogue::Classic, Catalogue::V7].map(differences),
        [(1, [2000, 6000, 0]), (5, [5000, 3000, 0])]
    );
}

#[test]
fn defences_cannot_attack_and_a_planet_has_one_dome_of_each_size() {
    let error =
        |attacker, defender| Scenario::parse(&text("", &[attacker], &[defender])).unwrap_err().message;
    for stays in ["rocket_launcher", "solar_satellite", "crawler"] {
        assert!(error((stays, 1), ("cruiser", 1)).contains("cannot attack"));
    }
    assert!(error(("cruiser", 1), ("small_shield_dome", 2)).contains("at most one"));
}

#[test]
fn the_planets_owner_fires_first_and_each_fleet_in_the_catalogues_order() {
    let fleets = battle(
        r#"rules = "ogame"
        attacker.units = [{ name = "cruiser", count = 1 }]
        defender.units = [
          { name = "bomber", count = 1, fleet = "ally" }, { name = "small cargo", count = 1, fleet = "ally" },
          { name = "ion cannon", count = 1, fleet = "owner" }, { name = "cruiser", count = 1, fleet = "owner" }]"#,
    );
    let order = Vec::from_iter(fleets.groups.defender.iter().map(|group| group.design.kind));
    assert_eq!(order, [Cruiser, IonCannon, SmallCargo, Bomber]);
}

#[test]
fn the_value_lost_is_what_the_destroyed_cost() {
    on_every_path(&text("rapid_fire = false", &[("cruiser", 1)], &[("deathstar", 1)]), 10, |odds| {
        let lost: Vec<f64> = odds.attacker.resources_lost.iter().map(|&(_, amount)| amount).collect();
        odds.attacker.value_lost.unwrap().mean == 29_000.0 && lost == [20_000.0, 7_000.0, 2_000.0]
    });
}
