//! Games that people played, and what is known to be true of them.

use super::{plan::assert_is_sound, *};
use crate::{tests::shared_save, vehicles::Mode};

#[test]
#[ignore = "needs the saves"]
fn every_companys_plan_is_sound() {
    let played = ["title-13.0", "title-14.1", "title-15.1", "warbourne-12.2", "openttdcoop-prozone5"];
    let cases = ["aircraft-off-the-map", "jgrpp", "scale-25", "scale-100", "scale-300", "upkeep", "wall-60"];
    let names = played
        .map(|name| format!("saves/{name}"))
        .into_iter()
        .chain(cases.map(|name| format!("cases/{name}")));
    for save in names.map(|name| shared_save(&name)) {
        for id in save.companies.keys() {
            assert_is_sound(&save, &advise(&save, Some(id + 1), false, &false.into()).unwrap());
        }
    }
}

fn named<'a>(advice: &'a Advice, name: &'a str) -> impl Iterator<Item = (Kind, &'a Case)> {
    let all =
        advice.findings.iter().flat_map(|finding| finding.cases.iter().map(|case| (finding.kind, case)));
    all.filter(move |(_, case)| case.name == name)
}

#[test]
#[ignore = "needs the saves"]
fn a_full_hub_is_the_finding_and_gets_no_more_trains() {
    let save = shared_save("saves/warbourne-12.2");
    let advice = advised(&save);
    let hub = cases(&advice, Kind::StationFull).find(|case| case.name == "Warbourne Cross North").unwrap();
    let calls_there = |id: usize| {
        let train = &save.vehicles[&id];
        train.mode == Mode::Train && train.ordered_stations().any(|id| save.stations[&id].name == hub.name)
    };

    assert!(
        !advice
            .todo
            .iter()
            .any(|step| matches!(step.action, Action::Clone { vehicle, .. } if calls_there(vehicle)))
    );
    assert!(advice.todo.iter().any(|step| matches!(step.action, Action::Statue { .. })));
}

/// That is the same game, years later. What it has measured of its hub is a little different.
#[test]
#[ignore = "needs the saves"]
fn that_hub_gets_no_flood_of_trains_on_another_day() {
    let save = shared_save("cases/aircraft-off-the-map");
    let trains = |step: &Step| match step.action {
        Action::Clone { vehicle, count } if save.vehicles[&vehicle].mode == Mode::Train => count,
        _ => 0,
    };

    assert!(advised(&save).todo.iter().map(trains).sum::<usize>() <= 4);
}

#[test]
#[ignore = "needs the saves"]
fn an_overflow_further_on_and_an_endless_wait_are_told_as_such() {
    let advice = advised(&shared_save("saves/title-14.1"));

    assert!(named(&advice, "Canby East").all(|(_, case)| case.cause.contains("overflows further on")));
    assert_eq!(named(&advice, "Canby East").count(), 1);
    assert!(named(&advice, "Train 29").any(|(_, case)| case.cause.contains("3,868 days")));
}

/// In trials of this game, that station stopped accepting goods after a statue had taken the place of a shop.
#[test]
#[ignore = "needs the saves"]
fn deliveries_that_hang_on_a_few_houses_are_found_and_get_no_statue() {
    let advice = advised(&shared_save("saves/warbourne-12.2"));

    assert!(cases(&advice, Kind::AcceptanceAtRisk).any(|case| case.name == "Fort Fronham North"));
    assert!(advice.todo.iter().all(|step| step.group != "Fort Fronham"));
}

/// With six more trains, this network of single tracks locked up in one trial of four.
#[test]
#[ignore = "needs the saves"]
fn no_train_is_added_to_a_shared_single_track() {
    let save = shared_save("saves/title-14.1");
    let adds_a_train = |step: &Step| matches!(step.action, Action::Clone { vehicle, .. } if save.vehicles[&vehicle].mode == Mode::Train);

    assert!(!advised(&save).todo.iter().any(adds_a_train));
}

#[test]
#[ignore = "needs the saves"]
fn stuck_trains_are_found_and_a_device_is_not() {
    let advice = advised(&shared_save("saves/openttdcoop-prozone5"));
    let kinds = |name| Vec::from_iter(named(&advice, name).map(|(kind, _)| kind));

    assert_eq!(["Train 2087", "Train 177"].map(kinds), [[Kind::TrafficJam]; 2]);
    assert_eq!(kinds("Train 2156"), []);
}

#[test]
#[ignore = "needs the saves"]
fn on_the_wallclock_the_date_is_the_calendars_and_losses_go_by_the_economy() {
    let save = shared_save("cases/wall-60");
    let advice = advised(&save);
    let losing = save.vehicles.values().filter(|it| it.profit_last_year() < 0);

    assert!(advice.date.starts_with("1990-"));
    assert!(losing.clone().count() == 25 && losing.clone().all(|it| named(&advice, &it.name).count() == 1));
}

#[test]
#[ignore = "needs the saves"]
fn the_model_follows_the_cargo_scales() {
    for name in ["scale-25", "scale-100", "scale-300"] {
        let save = shared_save(&format!("cases/{name}"));
        let mines =
            save.industries.values().flat_map(|it| it.outputs.iter().map(move |&output| (it, output)));
        let modelled: f64 =
            mines.clone().map(|(mine, output)| model::yearly_output(&save, mine, output)).sum();
        let made: i64 = mines.map(|(_, output)| 12 * output.produced).sum();

        // A month has eight or nine batches.
        assert!((0.88..1.12).contains(&(modelled / made as f64)), "{name}: {modelled} against {made}");
    }
}

#[test]
#[ignore = "needs the saves"]
fn upkeep_is_read_from_the_books() {
    let found = |name| {
        Vec::from_iter(cases(&advised(&shared_save(name)), Kind::UpkeepHigh).map(|case| case.title.clone()))
    };

    assert!(found("cases/upkeep").iter().any(|title| title.contains("87%")));
    assert_eq!(found("cases/scale-100"), [""; 0]);
}
