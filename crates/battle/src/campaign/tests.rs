use std::sync::atomic::AtomicBool;

use super::{Campaign, Story};
use crate::{
    report::Report,
    tests::{is_about, job},
};

/// A gun does 10 a hit, or 15 with luck, and a hulk only takes them.
fn campaign(ministers: &str, planet: &str, fleets: &[(&str, &str, &str, u32)], orders: &str) -> String {
    let fleet = |(index, (owner, at, design, count))| {
        format!(
            "{{ name = \"F{index}\", owner = \"{owner}\", at = \"{at}\", units = [{{ name = \"{design}\", count = {count} }}] }}"
        )
    };
    let fleets: Vec<_> = fleets.iter().copied().enumerate().map(fleet).collect();
    format!(
        r#"designs = [{{ name = "gun", attack_ships = 10, attack_planets = 10, hit_points = 1, cost = 3 }}, {{ name = "hulk", attack_ships = 1, hit_points = 100 }}]
        players = [{{ name = "Ada", ministers = [{ministers}], conquest_queue = ["Dock"] }}, {{ name = "Bors" }}, {{ name = "Cy" }}]
        planets = [{{ name = "Keep", at = [2, 2], owner = "Bors", queue = ["Farm"], {planet} }}]
        fleets = [{}]
        orders = [{orders}]"#,
        fleets.join(",")
    )
}

fn told(text: &str, viewer: Option<&str>) -> Story {
    let campaign =
        Campaign::parse(text).unwrap_or_else(|error| panic!("{}", error.render("test", text, false)));
    campaign.story(viewer, 1, 0, &AtomicBool::new(false)).unwrap()
}

const ASSAULT: &str = r#"{ day = 1, fleet = "F0", attack = "Keep" }"#;

#[test]
fn all_of_a_players_ships_at_the_place_join_and_no_others() {
    let fleets = [
        ("Ada", "1:1", "gun", 2),
        ("Ada", "Keep", "hulk", 3),
        ("Ada", "1:1", "gun", 50),
        ("Bors", "2:2", "gun", 1),
        ("Cy", "Keep", "gun", 9),
    ];
    let story = told(&campaign("", "troops = 10", &fleets, ASSAULT), None);
    let report = &story.reports[0].1;
    assert_eq!(
        report.fleets().map(|groups| groups.iter().map(|it| it.count).collect::<Vec<_>>()),
        crate::Sides { attacker: vec![2, 3], defender: vec![1] }
    );
    assert_eq!(
        (report.day, report.place.as_deref(), report.players.defender.as_str()),
        (Some(1), Some("Keep (2:2)"), "Bors")
    );
    assert_eq!(Report::parse(&report.to_json()).as_ref(), Ok(report));
    let links: Vec<_> = story.news.iter().map(|news| (news.player.as_str(), news.report.as_ref())).collect();
    assert_eq!(links, ["Ada", "Bors"].map(|player| (player, Some(&story.reports[0].0))));
}

#[test]
fn damage_carries_over_to_the_next_battle() {
    let fleets = [("Ada", "1:1", "gun", 1), ("Ada", "1:1", "gun", 1), ("Bors", "Keep", "hulk", 1)];
    let story = told(
        &campaign(
            "",
            "troops = 10",
            &fleets,
            &format!("{ASSAULT}, {{ day = 5, fleet = \"F1\", attack = [2, 2] }}"),
        ),
        None,
    );
    let [first, second] = [0, 1].map(|at| &story.reports[at].1.waves[0].groups.defender[0]);
    assert!(
        [[[1, 90, 0]], [[1, 85, 0]]].iter().any(|left| first.after == left) && second.before == first.after
    );
}

#[test]
fn a_planet_recovers_by_the_day_up_to_its_capacity_or_else_there_is_a_warning() {
    let fleets = [("Ada", "1:1", "gun", 1), ("Ada", "1:1", "gun", 1)];
    let siege = |planet: &str, day| {
        told(
            &campaign(
                "",
                &format!("attack_ships = 5, energy = 100, troops = 50{planet}"),
                &fleets,
                &format!("{ASSAULT}, {{ day = {day}, fleet = \"F1\", attack = \"Keep\" }}"),
            ),
            None,
        )
    };
    let regained = |story: &Story| {
        let [first, second] = [0, 1].map(|at| story.reports[at].1.waves[0].planet.unwrap());
        (second.before.energy - first.after.energy, second.before.energy, story.warnings.len())
    };
    assert!(matches!(regained(&siege(", energy_per_day = 2", 4)), (6, _, 0)));
    assert!(matches!(regained(&siege(", energy_per_day = 2, energy_capacity = 120", 99)), (_, 120, 0)));
    assert!(matches!(regained(&siege("", 4)), (0, _, 1)));
}

#[test]
fn a_battle_clears_the_orders_of_every_fleet_in_it() {
    let fleets = [("Ada", "1:1", "hulk", 1), ("Ada", "1:1", "hulk", 1), ("Ada", "1:1", "hulk", 1)];
    let orders = r#"{ day = 1, fleet = "F0", attack = ["Keep", "7:7"] }, { day = 1, fleet = "F1", move = ["Keep", "7:7"] }, { day = 1, fleet = "F2", move = ["3:3", "7:7"] }"#;
    // Hulks cannot bombard, so it is a stalemate.
    let story = told(&campaign("", "troops = 10", &fleets, orders), None);
    assert_eq!(
        story.fleets.iter().map(|fleet| fleet.at.as_str()).collect::<Vec<_>>(),
        ["Keep (2:2)", "Keep (2:2)", "7:7"]
    );
    assert_eq!(story.planets[0].owner, "Bors");
}

#[test]
fn a_planet_changes_owner_with_orin_and_olyx_acting() {
    let taken = |ministers| {
        told(
            &campaign(
                ministers,
                "energy = 5, troops = 0, defence_buildings = 4000",
                &[("Ada", "1:1", "gun", 1)],
                ASSAULT,
            ),
            None,
        )
        .planets
        .remove(0)
    };
    let (bare, served) = (taken(""), taken("\"orin\", \"olyx\""));
    assert_eq!(
        (bare.owner.as_str(), bare.queue, bare.state.unwrap().defence_buildings),
        ("Ada", Some(vec![]), 0)
    );
    assert_eq!(served.queue, Some(vec!["Dock".into()]));
    assert!(is_about(served.state.unwrap().defence_buildings as f64 / 4000.0, 0.5, 4000));
}

#[test]
fn a_player_learns_nothing_of_what_they_have_not_fought() {
    let seen = |hidden: (&str, &str, &str, u32), orders: &str| {
        let fleets =
            [("Ada", "1:1", "gun", 30), ("Bors", "Keep", "hulk", 4), hidden, ("Cy", "8:8", "gun", 5)];
        let story = told(
            &campaign(
                "",
                "troops = 400",
                &fleets,
                &format!("{orders}{{ day = 2, fleet = \"F0\", attack = \"Keep\" }}"),
            ),
            Some("ada"),
        );
        (serde_json::to_string(&story).unwrap(), story.reports, story.warnings)
    };
    let busy = r#"{ day = 1, fleet = "F2", attack = "8:8" }, { day = 9, fleet = "F2", move = "1:1" }, "#;
    // The calendar is no secret, so both end on one day.
    let calm = r#"{ day = 9, fleet = "F3", move = "7:7" }, "#;
    assert_eq!(seen(("Bors", "9:9", "gun", 1), calm), seen(("Bors", "5:5", "hulk", 77), busy));
}

#[test]
fn a_players_own_planet_is_shown_as_it_is_on_the_last_day() {
    let planet = "energy = 10, energy_capacity = 100, energy_per_day = 3, troops = 5";
    let orders = r#"{ day = 11, fleet = "F0", move = "7:7" }"#;
    let story = told(&campaign("", planet, &[("Ada", "1:1", "gun", 1)], orders), Some("Bors"));
    assert_eq!((story.planets[0].seen, story.planets[0].state.unwrap().energy), (Some(11), 10 + 10 * 3));
}

#[test]
fn an_order_to_attack_and_to_move_is_carried_out_as_written() {
    let news = |steps| {
        let orders = format!("{{ day = 1, fleet = \"F0\", {steps} }}");
        let story = told(&campaign("", "troops = 1", &[("Ada", "1:1", "gun", 1)], &orders), None);
        Vec::from_iter(story.news.into_iter().map(|news| news.text))
    };
    let [attack, flight] = ["F0 found no enemy at 8:8.", "F0 reached 9:9."];
    assert_eq!(news(r#"attack = "8:8", move = "9:9""#), [attack, flight]);
    assert_eq!(news(r#"move = "9:9", attack = "8:8""#), [flight, attack]);
}

#[test]
fn the_odds_say_who_holds_each_planet_and_at_what_loss() {
    // Only a critical hit, one in twenty, takes the planet before it fires.
    let campaign =
        Campaign::parse(&campaign("", "attack_ships = 5, troops = 15", &[("Ada", "1:1", "gun", 1)], ASSAULT))
            .unwrap();
    let outlook = campaign.outlook(job(0, 8000), |_, _| ()).unwrap();
    let held = &outlook.planets[0].holders[0];
    assert!(held.player == "Bors" && is_about(held.chance.p, 0.95, 8000));
    assert!((outlook.players[0].value_lost.mean - 3.0 * held.chance.p).abs() < 1e-9);
}

#[test]
fn an_unknown_player_fleet_or_place_is_named_with_its_line() {
    let text = campaign("", "troops = 1", &[("Ada", "1:1", "gun", 1)], ASSAULT);
    let slips = [
        ("owner = \"Ada\"", "owner = \"Adda\"", "player `Adda`", 4),
        ("fleet = \"F0\"", "fleet = \"F9\"", "fleet `F9`", 5),
        ("attack = \"Keep\"", "attack = \"Kep\"", "place `Kep`", 5),
    ];
    for (right, wrong, named, line) in slips {
        let text = text.replace(right, wrong);
        let error = Campaign::parse(&text).unwrap_err().render("war", &text, false);
        assert!(
            error.contains(&format!("Unknown {named}")) && error.contains(&format!("war:{line}:")),
            "{error}"
        );
    }
}

#[test]
fn what_a_planet_or_a_fleet_leaves_out_is_told_to_those_who_know_it() {
    let text = campaign("", "attack_ships = 0, energy = 0", &[("Ada", "1:1", "gun", 1)], ASSAULT);
    let text = text.replace("cost = 3", "health = 0.5");
    for viewer in [None, Some("Ada")] {
        let warnings = told(&text, viewer).warnings;
        let [garrison, health] = &warnings[..] else { panic!("{warnings:?}") };
        assert!(garrison.message.contains("`Keep` has no `troops`") && health.message.contains("not as 50%"));
        assert_eq!(garrison.span.is_some(), viewer.is_none());
    }
    assert_eq!(told(&text, Some("Cy")).warnings, []);
}

#[test]
fn the_odds_say_why_an_attack_never_meets_an_enemy() {
    let idle = |fleets: &[_], orders| {
        let campaign = Campaign::parse(&campaign("", "troops = 1", fleets, orders)).unwrap();
        campaign.outlook(job(0, 20), |_, _| ()).unwrap().idle_orders.concat()
    };
    let raider = ("Ada", "1:1", "gun", 1);
    let into_space = r#"{ day = 1, fleet = "F0", attack = "9:9" }"#;
    assert!(idle(&[raider], into_space).contains("F0 never finds an enemy at 9:9: there is no planet"));
    assert!(idle(&[("Bors", "1:1", "gun", 1)], ASSAULT).contains("Bors holds that planet"));
    assert_eq!(idle(&[raider, ("Cy", "9:9", "gun", 1)], into_space), "");
    assert_eq!(idle(&[raider], ASSAULT), "");
}
