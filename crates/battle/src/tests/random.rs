//! Random scenarios, as text, that use every rule.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngSeed, TestRunner},
};

/// Runs `test` on `cases` scenarios, the same ones every time.
pub(super) fn check(scenarios: impl Strategy<Value = String>, cases: u32, test: impl Fn(&str)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    let run = |text: String| {
        test(&text);
        Ok(())
    };
    TestRunner::new(config).run(&scenarios, run).unwrap();
}

pub(super) fn any_game() -> impl Strategy<Value = String> {
    prop_oneof![aleryos(), ferion(), ogame()]
}

fn side(name: &str, own_keys: &str, groups: &[String]) -> String {
    let groups =
        groups.iter().enumerate().map(|(at, keys)| format!("[[{name}.units]]\nname = \"g{at}\"\n{keys}\n"));
    format!("[{name}]\n{own_keys}\n{}", groups.collect::<String>())
}

pub(super) fn aleryos() -> impl Strategy<Value = String> {
    let group = |kinds: &'static [&'static str]| {
        let critical = select(&["", "", "critical = { chance = 0.3, multiplier = 2.5 }"][..]);
        let figures = (2..12, 0..6, 1..5, 1..9, 0..7, 1..4);
        (select(kinds), 1..25, figures, any::<bool>(), critical).prop_map(|(kind, count, figures, monarch, critical)| {
            let (hull, shield, shots, damage, dodge, weight) = figures;
            let (count, hull) = if kind == "aegis" { (count % 3 + 1, hull * 6) } else { (count, hull) };
            format!(
                "kind = \"{kind}\"\ncount = {count}\nhull = {hull}00\nshield = {}\nshots = {shots}\ndamage = {}\n\
                 dodge = 0.{dodge}\nweight = {weight}\nmonarch = {monarch}\n{critical}",
                shield * 90,
                damage * 25,
            )
        })
    };
    let attackers = vec(group(&["ship", "ship", "ship", "ship", "ship", "civilian", "aegis"]), 1..4);
    let defenders = vec(group(&["ship", "civilian", "defence", "defence", "aegis"]), 1..5);
    let switches = (select(&["space", "space", "ground"][..]), 3..9, select(&[0.0, 0.0, 0.3][..]));
    (attackers, defenders, switches).prop_map(|(attackers, defenders, (targeting, rounds, docks))| {
        let sides = side("attacker", "", &attackers)
            + &side("defender", &format!("dock_protection = {docks}"), &defenders);
        format!("rules = \"aleryos\"\ntargeting = \"{targeting}\"\nmax_rounds = {rounds}\n{sides}")
    })
}

pub(super) fn ferion() -> impl Strategy<Value = String> {
    let group = |most: u32| {
        (1..most, 0..5, 0..4, 0..4, 2..9, select(&[100, 100, 45][..])).prop_map(|(count, ships, planets, shields, hull, health)| {
            format!(
                "count = {count}\nattack_ships = {}\nattack_planets = {}\nshields = {}\nhit_points = {hull}00\nhealth = {health}",
                ships * 55,
                planets * 60,
                shields * 70,
            )
        })
    };
    let planet = (0..4, 0..4, select(&["troops = 5000\npopulation = 9", "population = 3000"][..]), 0..6)
        .prop_map(|(attack, energy, garrison, buildings)| {
            format!(
                "[defender.planet]\nattack_ships = {}\nshields = 200\nenergy = {}\n{garrison}\n\
                 buildings = {buildings}\ndefence_buildings = 2\n",
                attack * 350,
                energy * 900,
            )
        });
    let ministers = (subsequence(&["vesper", "olyx"][..], 0..=2), subsequence(&["bonucus"][..], 0..=1));
    let order = select(&["sides", "sides", "interleaved"][..]);
    let fleets = (vec(group(12), 1..4), vec(group(8), 0..4));
    (fleets, proptest::option::weighted(0.7, planet), ministers, order).prop_map(
        |(fleets, planet, ministers, order)| {
            let attacker = side("attacker", &format!("ministers = {:?}", ministers.0), &fleets.0);
            let defender = side("defender", &format!("ministers = {:?}", ministers.1), &fleets.1);
            format!(
                "rules = \"ferion\"\norder = \"{order}\"\n{attacker}{defender}{}",
                planet.unwrap_or_default()
            )
        },
    )
}

pub(super) fn ogame() -> impl Strategy<Value = String> {
    let groups = |is_attacker: bool| {
        let units = crate::rules::ogame::Catalogue::V7
            .units()
            .filter(move |unit| !is_attacker || unit.kind.can_attack());
        // Cheap units come in numbers, so that most battles are close.
        let group = (
            select(units.filter(|unit| !unit.kind.is_dome()).collect::<Vec<_>>()),
            1..12u64,
            [0..12u8, 0..12, 0..12],
        );
        let keys = group.prop_map(|(unit, worth, [weapons, shielding, armour]): (_, _, [u8; 3])| {
            let count = (worth * 40_000 / unit.structure).clamp(1, 70);
            let tech = format!("{{ weapons = {weapons}, shielding = {shielding}, armour = {armour} }}");
            format!("unit = \"{}\"\ncount = {count}\ntech = {tech}", unit.key)
        });
        vec(keys, 1..5)
    };
    (groups(true), groups(false), any::<bool>(), proptest::bool::weighted(0.8)).prop_map(
        |(attackers, mut defenders, dome, rapid)| {
            defenders.extend(dome.then(|| "unit = \"small_shield_dome\"\ncount = 1".to_owned()));
            format!(
                "rules = \"ogame\"\nrapid_fire = {rapid}\n{}{}",
                side("attacker", "", &attackers),
                side("defender", "", &defenders)
            )
        },
    )
}
