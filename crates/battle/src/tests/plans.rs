//! The planner, held to a search of every fleet.

use super::{job, scenario, setup};
use crate::{
    Job, Scenario, Side,
    engine::tally,
    questions::plan::{Fleet, Goal, Plan, PlanRequest, plan},
};

const CASES: [&str; 6] = [
    r#"rules = "ogame"
    attacker.units = [{ name = "light fighter", count = 60 }, { name = "cruiser", count = 14 }, { name = "battleship", count = 6 }]
    defender.units = [{ name = "rocket launcher", count = 50 }, { name = "gauss cannon", count = 3 }]"#,
    r#"rules = "ogame"
    attacker.units = [{ name = "small cargo", count = 10 }, { name = "heavy fighter", count = 25 }, { name = "bomber", count = 4 }, { name = "destroyer", count = 3 }]
    defender.units = [{ name = "cruiser", count = 4 }, { name = "light laser", count = 30 }, { name = "small shield dome", count = 1 }]"#,
    r#"rules = "aleryos"
    attacker.units = [
      { name = "wasp", count = 40, hull = 300, damage = 90, dodge = 0.4, cost = 210 },
      { name = "lance", count = 12, hull = 1500, shield = 300, damage = 700, cost = 1150 },
      { name = "flak", count = 12, hull = 900, shots = 4, damage = 70, cost = 640 }]
    defender.units = [{ name = "guard", count = 6, hull = 1400, shield = 400, shots = 2, damage = 150 }, { name = "drone", count = 10, hull = 120, damage = 30, dodge = 0.3 }]"#,
    r#"rules = "aleryos"
    attacker.units = [
      { name = "decoy", count = 30, kind = "civilian", hull = 200, dodge = 0.5, cost = 45 },
      { name = "gunship", count = 20, hull = 700, shots = 2, damage = 260, cost = 800 },
      { name = "ram", count = 6, hull = 4000, damage = 900, cost = 2300 }]
    defender.units = [{ name = "turret", count = 8, kind = "defence", hull = 1600, damage = 520 }]"#,
    r#"rules = "ferion"
    attacker.units = [
      { name = "escort", count = 16, attack_ships = 140, shields = 90, hit_points = 650, cost = 900 },
      { name = "bomber", count = 14, attack_planets = 260, shields = 50, hit_points = 800, cost = 1300 },
      { name = "hybrid", count = 10, attack_ships = 90, attack_planets = 120, hit_points = 700, cost = 1050 }]
    defender.units = [{ name = "sentinel", count = 5, attack_ships = 150, shields = 120, hit_points = 600 }]
    defender.planet = { attack_ships = 600, shields = 300, energy = 4000, troops = 8000 }"#,
    r#"rules = "ferion"
    attacker.units = [
      { name = "dart", count = 30, attack_ships = 60, hit_points = 200, cost = 230 },
      { name = "bulwark", count = 10, attack_ships = 70, shields = 400, hit_points = 900, cost = 870 },
      { name = "hammer", count = 10, attack_ships = 330, hit_points = 450, cost = 990 }]
    defender.units = [{ name = "raider", count = 9, attack_ships = 120, shields = 100, hit_points = 520 }]"#,
];

/// With the open rules settled, so that only the search is tested.
fn settled(text: &str) -> String {
    let switches = match scenario(text).game() {
        crate::Game::Aleryos => {
            "max_rounds = 8\nattacker_firing_order = \"listed\"\ndefender_firing_order = \"listed\"\ndefender.dock_protection = 0"
        }
        crate::Game::Ferion => "log_base = \"e\"\norder = \"sides\"",
        _ => "",
    };
    if text.contains("defender =") {
        format!("log_base = \"e\"\n{text}")
    } else {
        format!("{switches}\n{text}")
    }
}

fn planned(text: &str, request: PlanRequest) -> Plan {
    plan(&scenario(&settled(text)), request, Job { runs: None, threads: None, ..job(0, 1) }, |_, _| ())
        .unwrap()
}

fn counts(plan: &Plan) -> Vec<u64> {
    plan.fleet.units.iter().map(|group| group.count).collect()
}

fn win(scenario: &Scenario, counts: &[u64], runs: u64) -> f64 {
    let battle = scenario.battle().with_counts(Side::Attacker, counts);
    tally(&*battle, job(77, runs)).unwrap().success(Side::Attacker).p
}

/// The cost of the first fleet that wins 95% of the time, of all in order of cost.
fn cheapest_of_all(scenario: &Scenario) -> f64 {
    let mut fleets = vec![(0.0, Vec::new())];
    for group in scenario.battle().as_listed(Side::Attacker) {
        let with = |(cost, counts): (f64, Vec<u64>)| {
            (0..=group.count)
                .map(move |n| (cost + n as f64 * group.cost.total().unwrap(), [&counts[..], &[n]].concat()))
        };
        fleets = fleets.into_iter().flat_map(with).collect();
    }
    fleets.sort_by(|a, b| a.0.total_cmp(&b.0));
    let sieves = [(32, 0.6), (1000, 0.92), (100_000, 0.95)];
    fleets[1..]
        .iter()
        .find(|(_, counts)| sieves.iter().all(|&(runs, least)| win(scenario, counts, runs) >= least))
        .unwrap()
        .0
}

#[test]
fn the_plan_costs_within_two_percent_of_the_cheapest_of_all_fleets() {
    for text in CASES {
        let (plan, cheapest) = (planned(text, PlanRequest::default()), cheapest_of_all(&scenario(text)));
        println!("planned {}, cheapest {cheapest}", plan.fleet.cost);
        assert!(plan.is_enough && plan.fleet.cost <= 1.02 * cheapest, "{plan:?} against {cheapest}");
        assert!(win(&scenario(text), &counts(&plan), 50_000) > 0.947, "{plan:?}");
    }
}

fn duel(attacker: &str, defender: &str) -> String {
    format!("rules = \"ferion\"\nattacker.units = [{attacker}]\n{defender}")
}

#[test]
fn a_plan_beats_every_guess_or_says_that_none_is_enough() {
    // Attackers go first, and every hit kills.
    let ships = |count| format!("{{ name = \"s\", count = {count}, attack_ships = 10, hit_points = 1 }}");
    let guesses = format!(
        "guesses = [{{ name = \"few\", units = [{}] }}, {{ name = \"many\", units = [{}] }}]",
        ships(2),
        ships(10)
    );
    // Seven leave 3 of 10, who leave 4, who end it. Six leave 4, who leave 2, who leave 2, who end it.
    assert_eq!(counts(&planned(&duel(&ships(20), &guesses), PlanRequest::default())), [7]);
    let short = planned(&duel(&ships(6), &guesses), PlanRequest::default());
    assert_eq!((short.is_enough, short.fleet.win.p, counts(&short)), (false, 0.0, vec![6]));
    // Ten leave nobody to fire back.
    let careful =
        planned(&duel(&ships(20), &guesses), PlanRequest { goal: Goal::Loss, ..PlanRequest::default() });
    assert_eq!((careful.fleet.loss, counts(&careful)), (0.0, vec![10]));
    // Seven leave 5 of 12, who leave 2, who leave 3, who end it. Of 11 they leave 4, who leave 3, who leave 1, who leaves 2.
    let holding = planned(
        &duel(&ships(7), &format!("defender.units = [{}]", ships(30))),
        PlanRequest { side: Side::Defender, ..PlanRequest::default() },
    );
    assert_eq!(counts(&holding), [12]);
}

#[test]
fn a_budget_buys_the_mix_where_no_design_wins_alone() {
    let designs = r#"{ name = "fighter", count = 1, attack_ships = 100, hit_points = 300, cost = 10 }, { name = "bomber", count = 0, attack_planets = 100, hit_points = 300, cost = 10 }"#;
    let enemy = "defender = { units = [{ name = \"d\", count = 3, attack_ships = 50, hit_points = 200 }], planet = { troops = 900 } }";
    let plan = planned(&duel(designs, enemy), PlanRequest { budget: Some(125.0), ..PlanRequest::default() });
    assert!(plan.fleet.cost <= 125.0 && plan.fleet.win.p == 1.0, "{plan:?}");
    assert_eq!(
        plan.alone.iter().map(|fleet| (fleet.cost, fleet.win.p)).collect::<Vec<_>>(),
        [(120.0, 0.0); 2]
    );
}

#[test]
fn the_most_profit_takes_just_the_holds_for_the_plunder() {
    let text = r#"rules = "ogame"
        attacker.units = [{ name = "large cargo", count = 40 }]
        defender.resources = { metal = 500000 }"#;
    let plan = planned(text, PlanRequest { goal: Goal::Profit, ..PlanRequest::default() });
    assert_eq!((plan.fleet.profit, counts(&plan)), (Some(250_000.0), vec![10]));
}

#[test]
fn a_budget_may_go_to_a_design_that_no_group_has() {
    let designs = "designs = [{ name = \"big\", attack_ships = 900, hit_points = 900, cost = 20 }]";
    let enemy = "defender.units = [{ name = \"d\", count = 9, attack_ships = 50, hit_points = 200 }]";
    let wish = PlanRequest { budget: Some(60.0), ..PlanRequest::default() };
    let text = duel(
        "{ name = \"small\", count = 1, attack_ships = 1, hit_points = 1, cost = 10 }",
        &format!("{designs}\n{enemy}"),
    );
    let mut offered = setup(&text);
    offered.offer_designs(Side::Attacker);
    assert_eq!(counts(&planned(&offered.save_over(&text).unwrap(), wish)), [0, 3]);
}

/// A raider's ships, 20 systems from a planet.
fn raid_on(defender: &str) -> String {
    format!(
        "rules = 'ogame'\n[attacker]\ncoordinates = '1:100:8'\ntech = {{ combustion_drive = 6, impulse_drive = 5, hyperspace_drive = 5 }}\n\
         units = [{{ name = 'small cargo', count = 200 }}, {{ name = 'large cargo', count = 200 }}, {{ name = 'battleship', count = 200 }}]\n\
         [defender]\ncoordinates = '1:120:8'\n{defender}"
    )
}

fn quick_plan(defender: &str, goal: Goal) -> Fleet {
    let request = PlanRequest { goal, effort: 0.01, ..PlanRequest::default() };
    plan(&scenario(&raid_on(defender)), request, job(1, 1), |_, _| ()).unwrap().fleet
}

#[test]
fn the_cheapest_raid_has_room_for_the_plunder_even_after_its_losses() {
    let fleet =
        quick_plan("resources.metal = 1000000\nunits = [{ name = 'light laser', count = 150 }]", Goal::Cost);

    assert!(fleet.plunder.unwrap() >= 0.97 * 500_000.0 * fleet.win.p, "{fleet:?}");
}

#[test]
fn large_cargo_burns_least_and_small_cargo_pays_most_an_hour() {
    // Per unit of room a large one burns half as much, and with the impulse drive a small one flies at 20,000 against 12,000.
    let counts = |goal| {
        Vec::from_iter(quick_plan("resources.metal = 1000000", goal).units.iter().map(|group| group.count))
    };

    assert_eq!([Goal::Profit, Goal::ProfitAnHour].map(counts), [[0, 20, 0], [100, 0, 0]]);
}

#[test]
fn a_fleet_that_is_the_prize_is_not_scared_away() {
    // They weigh 1,700,000, so they flee from 142 battleships. Yet the more are sent, the fewer are lost.
    let battleships = |keys: &str| {
        let fleet =
            quick_plan(&format!("{keys}\nunits = [{{ name = 'battlecruiser', count = 20 }}]"), Goal::Profit);
        assert!(fleet.profit.unwrap() > 0.0, "{fleet:?}");
        fleet.units[2].count
    };

    assert!(battleships("") < 142 && battleships("retreats = false") >= 142);
}

#[test]
fn targets_are_ranked_and_one_that_cannot_be_read_spoils_no_other() {
    use crate::questions::targets::{Target, rank};
    let defenders = [
        "resources.metal = 100000",
        "units = [{ name = 'deathstar', count = 50 }]",
        "unseen = ['defence']",
        "resources.metal = 900000",
    ];
    let target = |defender| Target {
        name: String::new(),
        coordinates: None,
        scenario: crate::Scenario::parse(&raid_on(defender)),
    };
    let ranking = rank(defenders.map(target).into(), 0.95, None, job(1, 1), |_, _| ()).unwrap();

    assert_eq!(ranking.goal, Goal::ProfitAnHour);
    assert_eq!(Vec::from_iter(ranking.targets.iter().map(|target| target.report)), [4, 1, 2, 3]);
    assert!(ranking.targets.iter().all(|target| target.assumptions.is_empty()));
    assert!(ranking.targets[3].why.as_ref().unwrap().contains("defence is not known"));
}

#[test]
fn two_reports_of_one_planet_point_to_each_other() {
    use crate::questions::targets::{Target, rank};
    let target = |defender| Target {
        name: "Farm".into(),
        coordinates: Some("1:120:8".into()),
        scenario: crate::Scenario::parse(&raid_on(defender)),
    };
    let ranking = rank(
        ["resources.metal = 90000", "resources.metal = 900"].map(target).into(),
        0.95,
        None,
        job(1, 1),
        |_, _| (),
    )
    .unwrap();

    assert!(
        ranking.targets[0].assumptions[0].contains("This is report 1, and report 2 is of the same planet")
    );
}
