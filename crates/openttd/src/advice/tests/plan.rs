//! What every plan must keep to, whatever the game.

use std::collections::BTreeSet;

use super::*;
use crate::tests::example;

/// The game would accept every step, none undoes another, and the findings claim no gain twice.
pub(super) fn assert_is_sound(save: &Save, advice: &Advice) {
    let company = advice.company_id;
    let mut changed = BTreeSet::new();
    let mut spent = 0.0;
    for step in &advice.todo {
        spent += step.estimated_cost;
        assert!(
            save.options.has_infinite_money || spent <= save.companies[&company].money.max(0) as f64,
            "{step:?}"
        );
        let is_on_sale =
            |id| save.vehicles[&id].units.iter().all(|it| !it.is_bought || save.sells(company, it.engine));
        match step.action {
            Action::Clone { vehicle, .. } | Action::Renew { vehicle } => {
                assert!(is_on_sale(vehicle), "{step:?}")
            }
            Action::Engine { engine, .. } => assert!(save.sells(company, engine.into()), "{step:?}"),
            Action::Statue { town } => assert_eq!(save.towns[&town].statues >> company & 1, 0),
            _ => {}
        }
        if let Some(vehicle) = vehicle_of(step).filter(|_| !matches!(step.action, Action::FullLoad { .. })) {
            assert!(changed.insert(vehicle), "a second step for one vehicle: {step:?}");
        }
    }
    for route in &advice.routes {
        let has = |is_meant: fn(&Action) -> bool| {
            advice.todo.iter().any(|it| {
                is_meant(&it.action) && vehicle_of(it).is_some_and(|id| route.vehicles.contains(&id))
            })
        };
        let is_enlarged = has(|action| matches!(action, Action::Clone { .. }));
        assert!(!(is_enlarged && has(|action| matches!(action, Action::Sell { .. }))), "{route:?}");
        assert!(!is_enlarged || matches!(route.limit, Limit::Vehicles | Limit::Supply), "{route:?}");
    }
    let planned = advice.findings.iter().filter(|finding| finding.priority == Priority::Planned);
    let claimed: f64 = planned.filter_map(|finding| finding.estimated_worth).sum();
    let promised: f64 = advice.todo.iter().map(|step| step.estimated_gain.max(0.0)).sum();
    assert!(claimed <= 1.001 * promised + 10.0, "{claimed} of {promised}");
}

#[test]
fn the_examples_plan_is_sound_however_little_cash_there_is() {
    for money in [-5000, 0, 20_000, 60_000, 200_000, 5_000_000] {
        let mut save = example();
        save.companies.get_mut(&0).unwrap().money = money;

        assert_is_sound(&save, &advised(&save));
    }
}

#[test]
fn nothing_is_bought_that_is_no_longer_sold_or_past_the_games_limit() {
    let buys = |save: &Save| {
        let is_purchase = |it: &&Step| {
            matches!(it.action, Action::Clone { .. } | Action::Renew { .. } | Action::Engine { .. })
        };
        advised(save).todo.iter().filter(is_purchase).count()
    };
    let mut retired = example();
    retired.models.values_mut().for_each(|model| model.on_sale = 0);
    let mut limited = example();
    limited.options.most_vehicles = [3, 20, 0, 0];

    assert!(buys(&example()) > 0);
    assert_eq!([buys(&retired), buys(&limited)], [0, 0]);
}

#[test]
fn a_statue_is_not_built_for_stations_that_are_nobodys() {
    let statues = |save: &Save| {
        advised(save).todo.iter().filter(|it| matches!(it.action, Action::Statue { .. })).count()
    };
    let mut save = example();
    save.companies.get_mut(&0).unwrap().money = 5_000_000;
    assert!(statues(&save) > 0);

    save.stations.values_mut().for_each(|station| station.owner = 16);
    assert_eq!(statues(&save), 0);
}

#[test]
fn no_route_is_promised_more_than_its_mine_could_pay() {
    let advice = advised(&example());
    let group = |step: &&Step| step.group.contains("Drindingstone Branch");
    // The mine makes 768 tonnes a year, and a tonne pays under £30 over those 45 tiles.
    assert!(advice.todo.iter().filter(group).map(|step| step.estimated_gain).sum::<f64>() < 768.0 * 30.0);
}

#[test]
fn the_model_agrees_with_the_examples_books() {
    let advice = advised(&example());
    let [modelled, booked]: [f64; 2] = [|it: &Route| it.estimated_income, |it: &Route| it.income_last_year]
        .map(|of| advice.routes.iter().map(of).sum());

    assert!((0.85..1.15).contains(&(modelled / booked)), "{modelled} against {booked}");
}

#[test]
fn a_vehicle_that_the_game_would_swap_in_the_depot_is_left_to_the_game() {
    let is_changed = |save: &Save| {
        let is_swap = |step: &&Step| !matches!(step.action, Action::Clone { .. } | Action::FullLoad { .. });
        advised(save)
            .todo
            .iter()
            .filter(is_swap)
            .filter_map(vehicle_of)
            .any(|id| save.vehicles[&id].name == "Train 1")
    };
    let mut save = example();
    assert!(is_changed(&save));

    // The Kirby Paul Tank is to become a Floss '47'.
    save.companies.get_mut(&0).unwrap().replacements = vec![[0, 14]];
    assert!(!is_changed(&save));
}

#[test]
fn idle_cash_repays_the_loan() {
    let mut save = example();
    save.companies.get_mut(&0).unwrap().money = 5_000_000;
    let advice = advised(&save);
    let last = advice.todo.last().unwrap();

    // The loan is £100,000, at 2%.
    assert_eq!((&last.action, last.estimated_gain), (&Action::Repay { amount: 100_000 }, 2000.0));
}

#[test]
fn vehicles_are_named_by_their_numbers() {
    let mut save = example();
    crate::network::tests::vehicle(&mut save, "Road Vehicle 2").name = "Old Betty".into();
    let named = |numbers: &[i64]| {
        let lorries = save.vehicles.values().filter(|it| it.mode == crate::vehicles::Mode::Road);
        words::vehicle_names(lorries.filter(|it| numbers.contains(&it.number)), usize::MAX)
    };

    assert_eq!(named(&[7]), "Road Vehicle 7");
    assert_eq!(named(&[1, 2, 4, 5, 6, 9, 10]), "Road Vehicles 1, 4 to 6, 9, 10 and Old Betty");
}
