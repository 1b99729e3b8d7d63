//! The raid around the six rounds. Expected figures are worked by hand from the rules, or are from real reports.

use super::super::{Battle, coordinates::Coordinates, settings::Settings};
use crate::{
    Scenario,
    engine::{Flight, Side},
    questions::{Odds, SpoilsOdds},
    tests::{battle, job, odds, on_every_path, scenario},
};

/// Each side is its keys, and its units as `count name`.
fn text(top: &str, attacker: (&str, &[&str]), defender: (&str, &[&str])) -> String {
    let side = |key: &str, (keys, units): (&str, &[&str])| {
        let group = |unit: &&str| {
            let (count, rest) = unit.split_once(' ').unwrap();
            let (name, more) =
                rest.split_once(',').map_or((rest, String::new()), |(name, more)| (name, format!(",{more}")));
            format!("{{ name = '{name}', count = {count}{more} }},")
        };
        format!("[{key}]\n{keys}\nunits = [{}]\n", units.iter().map(group).collect::<String>())
    };
    format!("rules = 'ogame'\n{top}\n{}{}", side("attacker", attacker), side("defender", defender))
}

fn fought(text: &str) -> Odds {
    odds(&scenario(text), job(1, 20)).unwrap()
}

fn spoils(text: &str) -> SpoilsOdds {
    fought(text).spoils.unwrap()
}

/// The weapon and the hold of the attacker's one group.
fn weapon_and_cargo(top: &str, keys: &str, unit: &str) -> [u64; 2] {
    let design =
        battle::<Battle>(&text(top, (keys, &[&format!("1 {unit}")]), ("", &[]))).groups.attacker[0].design;
    [design.weapon, design.cargo]
}

fn flight(top: &str, keys: &str, units: &[&str]) -> Option<Flight> {
    spoils(&text(
        top,
        (&format!("coordinates = '1:100:8'\n{keys}"), units),
        ("coordinates = '[1:120:4]'", &[]),
    ))
    .flight
}

#[test]
fn lifeforms_add_to_research_as_a_share_of_the_base() {
    assert_eq!(
        weapon_and_cargo("", "tech.weapons = 25\nlifeforms.destroyer = 50", "destroyer"),
        [8000, 3000]
    );
    assert_eq!(
        weapon_and_cargo(
            "",
            "lifeforms.Destroyer = { weapon = 50, cargo = 10 }",
            "destroyer, bonus.weapon = 20"
        ),
        [2400, 2200]
    );
}

#[test]
fn a_general_among_warriors_has_three_more_levels_and_a_booster_can_add_one() {
    let weapon =
        |top, keys: &str| weapon_and_cargo(top, &format!("tech.weapons = 10\n{keys}"), "battleship")[0];

    assert_eq!(weapon("", "class = 'General'\nalliance_class = 'warriors'"), 2300);
    assert_eq!(weapon("", "class = 'general'\nclass_booster = 49.9"), 2200);
    assert_eq!(weapon("", "class = 'general'\nclass_booster = 50"), 2300);
    assert_eq!(weapon("settings.classes = false", "class = 'general'"), 2000);
}

#[test]
fn holds_grow_with_hyperspace_and_with_the_class() {
    let cargo = |top, keys, unit| weapon_and_cargo(top, keys, unit)[1];

    assert_eq!(cargo("", "tech.hyperspace = 15", "recycler"), 35_000);
    assert_eq!(cargo("", "tech.hyperspace = 15\nclass = 'general'", "recycler"), 39_000);
    assert_eq!(
        cargo("settings.hyperspace_cargo = '2%'", "tech.hyperspace = 10\nclass = 'collector'", "large cargo"),
        36_250
    );
    assert_eq!(
        [cargo("", "", "espionage probe"), cargo("settings.probe_cargo = true", "", "espionage probe")],
        [0, 5]
    );
}

#[test]
fn a_hold_of_8000_at_a_rich_planet_loads_as_in_real_reports() {
    let rich = "resources = { metal = 90000, crystal = 90000, deuterium = 90000 }";
    let taken =
        spoils(&text("", ("tech.hyperspace = 12", &["1 small cargo"]), (rich, &[]))).plunder_by_resource;

    assert_eq!(taken, [2666.0, 2667.0, 2667.0]);
}

#[test]
fn a_discoverer_takes_three_quarters_from_an_inactive_player() {
    let taken = |class, keys| {
        spoils(&text("", (class, &["9 large cargo"]), (&format!("resources.metal = 1000\n{keys}"), &[])))
            .plunder
            .mean
    };

    assert_eq!(
        [
            taken("class = 'discoverer'", "inactive = true"),
            taken("class = 'discoverer'", ""),
            taken("", "inactive = true")
        ],
        [750.0, 500.0, 500.0]
    );
}

#[test]
fn distances_take_the_shorter_way_round() {
    let distance = |to, settings: &Settings| Coordinates([1, 10, 8]).distance(Coordinates(to), settings);
    let flat = Settings { circular_galaxy: false, circular_system: false, ..Settings::default() };

    assert_eq!(
        [[1, 10, 8], [1, 10, 4], [1, 30, 8], [1, 499, 1], [9, 1, 1]].map(|to| distance(to, &<_>::default())),
        [5, 1020, 4600, 3650, 20_000]
    );
    assert_eq!([[1, 499, 1], [9, 1, 1]].map(|to| distance(to, &flat)), [49_155, 160_000]);
}

#[test]
fn a_hundred_battleships_fly_twenty_systems_in_4081_seconds_for_26286_deuterium() {
    let attacker = ("coordinates = '1:100:8'\ntech.hyperspace_drive = 8", &["100 battleship"][..]);
    let spoils = spoils(&text("", attacker, ("coordinates = '1:120:4'\nresources.metal = 100000", &[])));

    assert_eq!(spoils.flight, Some(Flight { seconds: 4081, fuel: 26_286.0 }));
    assert_eq!(spoils.attacker_profit.mean, 50_000.0 - 26_286.0);
}

#[test]
fn the_throttle_the_server_and_the_class_change_a_flight() {
    let fly = |top, keys: &str| {
        flight(top, &format!("tech.hyperspace_drive = 8\n{keys}"), &["100 battleship"]).unwrap()
    };

    // At half speed the factor of 4 becomes 2.25.
    assert_eq!(fly("", "throttle = 50"), Flight { seconds: 8152, fuel: 14_786.0 });
    assert_eq!(fly("settings = { fleet_speed = 4, fuel_factor = 0.5 }", "").seconds, 1020);
    // A speed of 44,000, and 375 deuterium a ship.
    assert_eq!(fly("", "class = 'general'"), Flight { seconds: 3589, fuel: 19_712.0 });
}

#[test]
fn a_small_cargo_changes_its_drive_at_impulse_5() {
    let seconds = |impulse| {
        flight(
            "",
            &format!("tech = {{ combustion_drive = 10, impulse_drive = {impulse} }}"),
            &["1 small cargo"],
        )
        .unwrap()
        .seconds
    };

    // Its speed goes from 10,000 to 20,000.
    assert_eq!([seconds(4), seconds(5)], [7517, 5318]);
}

#[test]
fn a_drive_that_is_not_given_is_not_level_0() {
    let text = text(
        "",
        ("coordinates = '1:1:1'", &["5 cruiser"]),
        ("coordinates = '1:2:1'", &["1 rocket launcher"]),
    );

    assert_eq!(spoils(&text).flight, None);
    assert!(scenario(&text).warnings()[0].message.contains("no fuel is counted"));
}

#[test]
fn research_that_only_one_side_has_was_forgotten() {
    let warnings = |keys| {
        scenario(&text(
            "",
            ("tech = { weapons = 9, shielding = 9, armour = 9 }", &["5 cruiser"]),
            (keys, &["9 light laser"]),
        ))
        .warnings()
        .to_vec()
    };

    assert!(warnings("")[0].message.contains("defender's research is not given"));
    assert!(warnings("tech.weapons = 3")[0].message.contains("shielding and armour"));
    assert!(warnings("tech = { weapons = 0, shielding = 0, armour = 0 }").is_empty());
}

#[test]
fn the_ratio_is_that_of_a_real_report() {
    let defender = ["9199 small cargo", "3137 large cargo", "13087 espionage probe", "50 plasma turret"];
    let ratio =
        battle::<Battle>(&text("", ("", &["6000 battleship", "4000 small cargo"]), ("", &defender))).ratio();

    assert_eq!((ratio * 1000.0).round(), 19_559.0);
}

#[test]
fn outweighed_ships_flee_and_leave_the_rest_to_fight() {
    let defender = ["30 light fighter", "4 espionage probe", "2 rocket launcher"];
    let left = |odds: &Odds| Vec::from_iter(odds.defender.units.iter().map(|group| group.survivors.mean));
    let flees = |keys, battleships| {
        left(&fought(&text("", ("", &[&format!("{battleships} battleship")]), (keys, &defender))))[0] == 30.0
    };

    on_every_path(&text("", ("", &["10 battleship"]), ("retreats = true", &defender)), 20, |odds| {
        left(odds) == [30.0, 0.0, 0.0]
            && odds.outcomes.attacker.p == 1.0
            && odds.spoils.unwrap().debris.mean == 1200.0
    });
    assert!(!flees("retreats = true", 9) && flees("retreats = true\nadmiral = true", 6));
    assert!(
        flees("points = 499999", 10)
            && !flees("points = 500000", 10)
            && !flees("points = 9\ninactive = true", 10)
    );
}

#[test]
fn a_retreat_that_is_not_known_is_told_of_and_not_taken() {
    let odds = fought(&text("", ("", &["10 battleship"]), ("", &["30 light fighter"])));

    assert_eq!(odds.defender.units[0].survivors.max, 0.0);
    assert!(odds.assumptions[0].contains("5 to 1"));
}

#[test]
fn the_engineer_halves_the_defences_that_are_lost() {
    let lost = spoils(&text("", ("", &["200 deathstar"]), ("engineer = true", &["10000 rocket launcher"])))
        .defender_loss
        .mean;

    assert!((lost / 20_000_000.0 - 0.15).abs() < 0.005, "{lost}");
}

#[test]
fn reapers_take_a_quarter_of_the_debris_as_far_as_their_holds_allow() {
    // Satellites make 600 crystal of debris each, and cannot hurt a reaper.
    let reaped = |units: &[&str], satellites| {
        spoils(&text("", ("", units), ("", &[&format!("{satellites} solar satellite")])))
    };
    let roomy = reaped(&["50 reaper"], 100);
    let full = reaped(&["1 reaper", "50 deathstar"], 1000);

    assert_eq!(
        [roomy.reaped.attacker, roomy.debris.mean, roomy.attacker_profit.mean],
        [15_000.0, 45_000.0, 60_000.0]
    );
    assert_eq!([full.reaped.attacker, full.debris.mean], [10_000.0, 590_000.0]);
    assert!((full.moon_chance.mean - 0.06).abs() < 1e-9);
}

#[test]
fn a_wreck_field_is_that_of_a_real_report() {
    let repairable = |defender: &[&str]| {
        spoils(&text("settings.ship_debris = '80%'", ("", &["900 deathstar"]), ("space_dock = 7", defender)))
            .repairable
            .defender
    };

    assert_eq!(
        repairable(&["9199 small cargo", "3137 large cargo", "13087 espionage probe"]),
        975.0 * 4000.0 + 332.0 * 12_000.0
    );
    // That is a loss of 148,000.
    assert_eq!(repairable(&["37 small cargo"]), 0.0);
}

#[test]
fn four_deathstars_destroy_a_moon_of_8100_km_one_time_in_five() {
    let spoils =
        spoils(&text("", ("", &["4 deathstar"]), ("moon_diameter = 8100", &["500 solar satellite"])));

    assert!((spoils.moon_destroyed - 0.2).abs() < 1e-9 && (spoils.deathstars_backfire - 0.45).abs() < 1e-9);
    assert_eq!(spoils.moon_chance.max, 0.0);
}

#[test]
fn each_ally_pays_its_own_fuel_and_carries_by_its_holds() {
    let ally = "100 theirs, unit = 'battleship', fleet = 'Ada', coordinates = '1:140:1', class = 'collector'";
    let attacker = (
        "coordinates = '1:120:5'\ntech = { hyperspace_drive = 8, combustion_drive = 6 }",
        &["2 large cargo", ally][..],
    );
    let odds = fought(&text("", attacker, ("coordinates = '1:120:4'\nresources.metal = 80000", &[])));
    let [own, ada] = &odds.fleets[..] else { panic!("{:?}", odds.fleets) };

    assert_eq!((ada.name.as_str(), ada.side, ada.flight.unwrap().fuel), ("Ada", Side::Attacker, 26_286.0));
    assert_eq!([own.plunder, ada.plunder], [10_000.0, 30_000.0]);
    assert_eq!(odds.spoils.unwrap().flight.unwrap().fuel, own.flight.unwrap().fuel + 26_286.0);
    assert!(odds.assumptions[0].starts_with("\"Ada\" is taken to have the main fleet's drives."));
}

#[test]
fn the_order_of_the_fleet_screen_is_open_only_where_it_differs() {
    let units = ["5 small cargo", "5 battlecruiser", "5 bomber"];
    let open =
        |top, units| scenario(&text(top, ("", units), ("", &["9 light laser"]))).battle().open_rules().len();
    let on_screen: Battle = battle(&text("firing_order = 'fleet_screen'", ("", &units), ("", &[])));

    assert_eq!(Vec::from_iter(on_screen.groups.attacker.iter().map(|group| group.place)), [1, 2, 0]);
    assert_eq!(
        [
            open("", &units),
            open("firing_order = 'id'", &units),
            open("catalogue = 'classic'", &units),
            open("", &units[..1])
        ],
        [1, 0, 0, 0]
    );
}

#[test]
fn slips_in_the_new_keys_are_named() {
    let refusal = |keys| Scenario::parse(&text("", (keys, &["1 cruiser"]), ("", &[]))).unwrap_err();

    assert!(refusal("coordinates = '1:204'").message.contains("as coordinates"));
    assert!(refusal("throttle = 55").message.contains("steps of 10%"));
    assert!(refusal("lifeforms.crusier = 5").hint.unwrap().contains("cruiser"));
}

#[test]
fn an_ally_that_would_delay_the_others_too_much_must_start_the_attack() {
    let is_told = |from: &str| {
        let ally = format!("1 theirs, unit = 'cruiser', fleet = 'Ada', coordinates = '{from}'");
        let text = text(
            "",
            ("coordinates = '1:100:1'\ntech.impulse_drive = 5", &["1 cruiser", &ally]),
            ("coordinates = '1:120:4'", &[]),
        );
        fought(&text).assumptions.iter().any(|it| it.contains("must start the attack"))
    };

    // The time goes with the root of the distance, so 30% more is from 4,600 to about 7,780.
    assert!(!is_told("1:170:1") && is_told("1:176:1"));
}
