//! Waves, guesses, spoils, and the questions that are asked of the odds.

use super::{is_about, job, odds, on_every_path, scenario, setup};
use crate::{
    Figure, Scenario, Setup, add_designs,
    questions::{Axis, luck, margin, sweep, unit_sheet},
};

/// Attackers go first, and every hit kills.
fn ships(count: u32, more: &str) -> String {
    format!("{{ name = \"s\", count = {count}, attack_ships = 10, hit_points = 1{more} }}")
}

fn duel(attackers: &str, rest: &str) -> String {
    format!("rules = \"ferion\"\nattacker.units = [{attackers}]\n{rest}")
}

#[test]
fn a_wave_meets_what_the_last_one_left() {
    // Each dart hits once for 10 or 15 and dies, so the third wave needs the damage of the first two.
    let dart = |wave| ships(1, &format!(", wave = {wave}"));
    let text = duel(
        &[1, 2, 3].map(dart).join(","),
        "defender.units = [{ name = \"d\", count = 1, attack_ships = 9, hit_points = 30 }]",
    );
    on_every_path(&text, 4000, |odds| {
        odds.outcomes.attacker.p == 1.0
            && odds.waves[0].p == 0.0
            && is_about(odds.waves[1].p, 0.05 * 0.05, 4000)
    });
}

#[test]
fn each_raid_of_ogame_takes_half_of_what_is_left_as_its_holds_allow() {
    let raid = |units: &str| {
        format!(
            "rules = \"ogame\"\nattacker.units = [{units}]\ndefender.resources = {{ metal = 80000, crystal = 40000, deuterium = 8000 }}"
        )
    };
    let plunder = |units: &str, expected| {
        on_every_path(&raid(units), 4, |odds| odds.spoils.unwrap().plunder_by_resource == expected)
    };
    plunder(
        "{ name = \"large cargo\", count = 9 }, { name = \"large cargo\", count = 9, wave = 2 }",
        [60_000.0, 30_000.0, 6000.0],
    );
    // Of 15,000: a third in metal, half the rest in crystal, 4,000 deuterium, and the last 1,000 half and half.
    plunder("{ name = \"small cargo\", count = 3 }", [5500.0, 5500.0, 4000.0]);
}

#[test]
fn wrecks_make_debris_and_a_moon_and_defences_come_back() {
    let text = r#"rules = "ogame"
        attacker.units = [{ name = "deathstar", count = 300 }]
        defender.units = [{ name = "light fighter", count = 250 }, { name = "rocket launcher", count = 100 }]"#;
    on_every_path(text, 300, |odds| {
        let spoils = odds.spoils.unwrap();
        let launchers_lost = (spoils.defender_loss.mean - 250.0 * 4000.0) / 2000.0;
        (spoils.debris_by_resource, spoils.recyclers.mean, spoils.moon_chance.max)
            == ([225_000.0, 75_000.0, 0.0], 15.0, 0.03)
            && spoils.attacker_profit.mean == 300_000.0
            && is_about(launchers_lost / 100.0, 0.3, 30_000)
    });
}

#[test]
fn a_bonus_adds_to_the_technologys_percentage_and_a_servers_unit_has_its_own_figures() {
    let text = r#"rules = "ogame"
        attacker.tech = { weapons = 10 }
        attacker.units = [{ name = "cruiser", count = 1, bonus = { weapon = 25 } }, { name = "Titan", count = 1, weapon = 7000, structure = 90000 }]"#;
    let sheet = unit_sheet(&scenario(text));
    let weapon = |row: usize| sheet.units[row]["weapon"].clone();
    assert_eq!([weapon(0), weapon(1)], [Figure::Whole(900), Figure::Whole(14_000)]);
}

#[test]
fn the_odds_are_the_worst_guesss_and_the_margin_is_over_all() {
    let text = duel(
        &ships(70, ""),
        &format!(
            "guesses = [{{ name = \"many\", units = [{}] }}, {{ name = \"few\", units = [{}] }}]",
            ships(100, ""),
            ships(2, "")
        ),
    );
    let found = odds(&scenario(&text), job(1, 10)).unwrap();
    assert_eq!(
        (found.guess.as_deref(), found.guesses.len(), found.attacker.units[0].survivors.mean),
        (Some("many"), 2, 40.0)
    );
    // Taking turns, the attacker wins while the defence is under 1.618 times its number: 113 ships.
    let factor = margin(&scenario(&format!("order = \"sides\"\n{text}")), 0.95, job(1, 10)).unwrap().factor;
    assert!((1.125..1.135).contains(&factor), "{factor}");
}

#[test]
fn a_sweep_changes_the_figures_that_it_names() {
    let axes = ["attacker.S=6..7:1", "defender.s.count=5,10"].map(|axis| Axis::parse(axis).unwrap());
    let text = duel(&ships(1, ""), &format!("defender.units = [{}]", ships(1, "")));
    let run = |axes: &[Axis]| sweep(&setup(&text), axes, job(1, 5), |_, _| ());
    assert_eq!(
        run(&axes).unwrap().points.iter().map(|point| point.win.p).collect::<Vec<_>>(),
        [1.0, 0.0, 1.0, 1.0]
    );
    assert!(
        run(&[Axis::parse("attacker.s.shelds=1,2").unwrap()]).unwrap_err().to_string().contains("`shields`")
    );
}

#[test]
fn luck_ranks_a_real_battle_among_the_trials() {
    // Only a critical hit, one in twenty, ends it before the defender fires.
    let text = duel(
        &ships(1, ""),
        "defender.units = [{ name = \"d\", count = 1, attack_ships = 9, hit_points = 15 }]",
    );
    let found = odds(&scenario(&text), job(1, 40_000)).unwrap();
    let rank = |left| luck(&found, &[("S".into(), left)]).map(|luck| luck[0].luckier_than);
    assert!(
        (rank(1).unwrap() - 0.975).abs() < 0.003
            && (rank(0).unwrap() - 0.475).abs() < 0.003
            && rank(2).is_err()
    );
}

#[test]
fn a_group_takes_its_figures_from_the_design_of_its_name() {
    let text = "rules = \"ferion\"\ndesigns_file = \"ours.toml\"\nattacker.units = [{ name = \"dart\", count = 2, cost = 5 }]";
    assert!(Scenario::parse(text).unwrap_err().message.contains("another file"));
    let mut root = input::Value::parse(text).unwrap();
    add_designs(
        &mut root,
        &input::Value::parse("[[designs]]\nname = \"Dart\"\nhit_points = 9\ncost = 7").unwrap(),
    )
    .unwrap();
    let whole = Setup::read(root).unwrap().check().unwrap();
    assert_eq!(odds(&whole, job(1, 1)).unwrap().attacker.units[0].cost, Some(5.0));
}

#[test]
fn a_slip_in_a_designs_name_is_called_that() {
    let text = duel("{ name = \"Drat\", count = 2 }", "designs = [{ name = \"Dart\", hit_points = 9 }]");
    assert!(Scenario::parse(&text).unwrap_err().hint.unwrap().ends_with("did you mean `Dart`?"));
}

#[test]
fn each_guess_needs_a_name_of_its_own() {
    for guesses in ["{ name = \" \" }", "{ name = \"a\" }, { name = \"A\" }"] {
        let error = Scenario::parse(&duel(&ships(1, ""), &format!("guesses = [{guesses}]"))).unwrap_err();
        assert_eq!(error.message, "this guess has no name of its own");
    }
}

#[test]
fn a_guess_can_add_to_a_group_that_is_known() {
    let text = duel(
        &ships(9, ""),
        &format!("defender.units = [{0}]\nguesses = [{{ name = \"more\", units = [{0}] }}]", ships(3, "")),
    );
    let names = Vec::from_iter(
        odds(&scenario(&text), job(1, 1)).unwrap().defender.units.into_iter().map(|group| group.name),
    );
    assert_eq!(names, ["s", "s (guessed)"]);
}

#[test]
fn a_sweep_asks_what_was_typed() {
    let text = include_str!("../../../../examples/battle/ogame-raid.toml");
    let win = |typed| {
        sweep(&setup(text), &[Axis::parse(typed).unwrap()], job(1, 99), |_, _| ()).unwrap().points[0].win
    };
    // The cruisers already have this level, and must keep their others.
    assert_eq!(win("attacker.cruiser.tech.weapons=11..12"), win("attacker.cruiser=68"));
    assert!(Axis::parse("attacker.cruiser=1,000,2,000").is_err());
}

#[test]
fn a_range_has_both_its_ends() {
    for (typed, [first, last]) in
        [("a=1..100", [1.0, 100.0]), ("a=0..10:3", [0.0, 10.0]), ("a=0.5..0.9", [0.5, 0.9])]
    {
        let values = Axis::parse(typed).unwrap().values;
        assert_eq!([values[0], values[values.len() - 1]], [first, last]);
        assert!(values.is_sorted_by(|a, b| a < b), "{values:?}");
    }
}

#[test]
fn a_group_is_varied_by_the_name_that_the_results_show() {
    let groups = "{ name = \"Mk.2\", count = 1 }, { name = \"Mk.2\", count = 1, wave = 2 }";
    let rest = format!(
        "designs = [{{ name = \"Mk.2\", attack_ships = 10, hit_points = 1 }}]\ndefender.units = [{}]",
        ships(5, "")
    );
    let wins = |typed| {
        let found = sweep(&setup(&duel(groups, &rest)), &[Axis::parse(typed).unwrap()], job(1, 5), |_, _| ());
        Vec::from_iter(found.unwrap().points.iter().map(|point| point.win.p))
    };
    assert_eq!(wins("attacker.Mk.2=1,5"), [0.0, 1.0]);
    assert_eq!(wins("attacker.mk.2 (wave 2)=1,4"), [0.0, 1.0]);
    assert_eq!(wins("Mk.2.hit_points=1,1000"), [0.0, 1.0]);
}

#[test]
fn research_that_a_group_or_a_guess_does_not_give_is_the_sides() {
    let text = r#"rules = "ogame"
        attacker.tech = { weapons = 10, shielding = 10, armour = 10 }
        attacker.units = [{ name = "cruiser", count = 1, tech = { weapons = 11 } }]
        defender.tech = { weapons = 5, shielding = 5, armour = 5 }
        guesses = [{ name = "more", tech = { armour = 10 }, units = [{ name = "gauss cannon", count = 1 }] }]"#;
    let sheet = unit_sheet(&scenario(text));
    let figures = |row: usize| ["weapon", "shield", "hull"].map(|key| sheet.units[row][key].clone());
    // A cruiser has 400, 50 and 2,700, a gauss cannon 1,100, 200 and 3,500, and a level adds a tenth.
    assert_eq!(
        [figures(0), figures(1)],
        [[840, 100, 5400], [1650, 300, 7000]].map(|it| it.map(Figure::Whole))
    );
}

#[test]
fn ogame_fires_a_fleet_in_its_own_order_however_it_is_listed() {
    let [fighters, cruisers] =
        ["{ name = \"light fighter\", count = 90 }", "{ name = \"cruiser\", count = 20 }"];
    let fought = |first: &str, second: &str| {
        let text = format!(
            "rules = \"ogame\"\nattacker.units = [{first}, {second}]\ndefender.units = [{{ name = \"heavy laser\", count = 90 }}]"
        );
        assert_eq!(scenario(&text).warnings(), []);
        odds(&scenario(&text), job(1, 200)).unwrap()
    };
    let [sorted, reversed] = [fought(fighters, cruisers), fought(cruisers, fighters)];
    assert_eq!(
        (&sorted.defender, &sorted.attacker.units[0]),
        (&reversed.defender, &reversed.attacker.units[1])
    );
}

#[test]
fn a_job_that_is_stopped_keeps_the_guesses_that_it_reached() {
    let guess = |name: &str| format!("{{ name = \"{name}\", units = [{}] }}", ships(2, ""));
    let text = duel(&ships(9, ""), &format!("guesses = [{}, {}]", guess("first"), guess("second")));
    let cancel = &std::sync::atomic::AtomicBool::new(false);
    let stop = &mut |_| {
        cancel.store(true, std::sync::atomic::Ordering::Relaxed);
        std::ops::ControlFlow::Continue(())
    };
    let found = crate::questions::odds_watched(
        &scenario(&text),
        crate::Job { cancel, ..job(1, 1 << 30) },
        true,
        stop,
    )
    .unwrap();
    assert_eq!((found.guess.as_deref(), found.outcomes.attacker.p), (Some("first"), 1.0));
    assert_eq!(found.guesses_not_reached, ["second"]);
}
