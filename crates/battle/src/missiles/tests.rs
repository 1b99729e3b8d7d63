use diagnostic::{Code, Result};

use super::{Launch, MissileFlight, Missiles, check, fire};
use crate::tests::setup;

/// With armour 10, their hulls are 400, 400 and 20,000. That is 200,000 in all.
const DEFENCE: &str = r#"rules = "ogame"
    [defender]
    tech = { weapons = 0, shielding = 99, armour = 10 }
    anti_ballistic_missiles = 3
    coordinates = "1:10:4"
    units = [
        { name = "plasma turret", count = 4 },
        { name = "light laser", count = 100 },
        { name = "rocket launcher", count = 200 },
        { name = "cruiser", count = 500 },
    ]
"#;

fn fired(text: &str, weapons: Option<u64>, launch: Launch) -> Result<Missiles> {
    fire(&check(setup(text), weapons)?, None, launch)
}

/// With weapons 10, a missile does 24,000.
fn salvo(missiles: u64, target: &str) -> Missiles {
    fired(DEFENCE, Some(10), Launch { missiles: Some(missiles), target: Some(target), ..Launch::default() })
        .unwrap()
}

fn destroyed(found: &Missiles) -> Vec<u64> {
    found.defences.iter().map(|group| group.destroyed.unwrap()).collect()
}

#[test]
fn a_defence_is_cleared_by_its_hull_and_one_more_missile_for_each_that_is_stopped() {
    let found = salvo(12, "light laser");
    assert_eq!((found.damage, found.to_clear), (24_000, 9 + 3));
    assert_eq!(found.cost, [150_000.0, 30_000.0, 120_000.0]);
    assert_eq!(Vec::from_iter(found.defences.iter().map(|group| group.missiles)), [4, 2, 4]);
    assert_eq!(destroyed(&found), [200, 100, 4]);
    assert_eq!(found.salvo.unwrap().value_destroyed, 300.0 * 2000.0 + 4.0 * 130_000.0);
    assert_ne!(destroyed(&salvo(11, "light laser")), [200, 100, 4]);
}

#[test]
fn the_damage_is_pooled_on_the_target_and_the_order_of_the_rest_is_told_only_where_it_matters() {
    let stopped = salvo(2, "plasma turret");
    assert_eq!((destroyed(&stopped), stopped.salvo.unwrap().stopped), (vec![0, 0, 0], 2));
    let used_up = salvo(3 + 2, "rocket launcher");
    assert_eq!((destroyed(&used_up), used_up.assumptions.len()), (vec![120, 0, 0], 0));
    // Two turrets take 40,000 of 48,000, and the rest could go to either light defence.
    let left_over = salvo(3 + 2, "plasma turret");
    assert_eq!((destroyed(&left_over), left_over.assumptions.len()), (vec![20, 0, 2], 1));
}

#[test]
fn missiles_reach_five_systems_a_level_less_one_within_their_galaxy() {
    let from = |coordinates: &str| {
        let attacker =
            format!("[attacker]\ncoordinates = '{coordinates}'\ntech = {{ weapons = 0, impulse_drive = 4 }}");
        fired(&format!("{DEFENCE}{attacker}\n[settings]\nfleet_speed = 2"), None, Launch::default()).unwrap()
    };
    let furthest = from("1:29:1");
    assert_eq!((furthest.range, furthest.why), (Some(19), None));
    assert_eq!(furthest.flight, Some(MissileFlight { systems: 19, seconds: 585, impulse_drive: 4 }));
    assert!(from("1:30:1").why.unwrap().contains("needs Impulse Drive 5"));
    assert!(from("2:10:4").why.unwrap().contains("another galaxy"));
    assert_eq!(from("1:499:1").flight.unwrap().systems, 10);
}

#[test]
fn only_what_missiles_depend_on_must_be_known() {
    let unseen = |part: &str| {
        let text = format!("rules = 'ogame'\ndefender.unseen = ['{part}']");
        fired(&text, Some(5), Launch::default()).map(|found| found.to_clear).map_err(|error| error.code)
    };
    assert_eq!(["fleet", "defence", "research"].map(unseen), [Ok(0), Err(Code::Unseen), Err(Code::Unseen)]);
    assert_eq!(fired(DEFENCE, None, Launch::default()).unwrap_err().code, Code::Missing);
    assert_eq!(fired("rules = 'ferion'", Some(5), Launch::default()).unwrap_err().code, Code::WrongFile);
    let at_ships = Launch { missiles: Some(1), target: Some("cruiser"), ..Launch::default() };
    assert_eq!(fired(DEFENCE, Some(5), at_ships).unwrap_err().code, Code::UnknownName);
}

#[test]
fn of_several_guesses_the_answer_is_for_the_hardest() {
    let guess = |name, count| {
        format!("[[guesses]]\nname = '{name}'\nunits = [{{ name = 'gauss cannon', count = {count} }}]\n")
    };
    let text = [DEFENCE.into(), guess("few", 1), guess("many", 40), guess("some", 9)].concat();
    let found = fired(&text, Some(10), Launch::default()).unwrap();
    // Forty cannons add 280,000.
    assert_eq!((found.guess.as_deref(), found.to_clear), (Some("many"), 20 + 3));
}
