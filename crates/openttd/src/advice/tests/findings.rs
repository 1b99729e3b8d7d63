//! Each fault is put into the example save, and must be found with its cause.

use super::*;
use crate::{
    network::tests::{BLOCK, BOTH_WAYS, ON_THE_LINE, bridge, signal, track, vehicle},
    save::{Goal, Loading, Order, Spot, Stop},
    tests::example,
};

const A_DAY: i64 = crate::TICKS_A_DAY as i64;

fn losing(save: &mut Save, name: &str, pounds: i64) {
    vehicle(save, name).profits = [0, -pounds << 8];
}

fn stops(save: &mut Save, name: &str) -> Vec<Stop> {
    vehicle(save, name).orders.iter().filter_map(|order| order.goal.stop()).collect()
}

fn change_orders(save: &mut Save, name: &str, change: impl FnOnce(&mut Vec<Order>)) {
    let mut orders = vehicle(save, name).orders.to_vec();
    change(&mut orders);
    vehicle(save, name).orders = orders.into();
}

/// Puts Train 1 on the line of Train 2.
fn two_trains_on_one_track() -> Save {
    let mut save = example();
    let orders = vehicle(&mut save, "Train 2").orders.clone();
    let train = vehicle(&mut save, "Train 1");
    train.orders = orders;
    train.spot = Spot(90, 80);
    save
}

#[test]
fn broken_track_comes_first_with_its_tile_and_its_trains() {
    let mut save = example();
    track(&mut save, ON_THE_LINE, &[]);
    let advice = advised(&save);
    let Finding { kind, cases, .. } = &advice.findings[0];

    assert_eq!((*kind, cases[0].xy), (Kind::TrackBroken, Some(ON_THE_LINE)));
    assert_eq!(save.vehicles[&cases[0].vehicles[0]].name, "Train 2");
    assert!(advice.todo.iter().all(|step| vehicle_of(step) != Some(cases[0].vehicles[0])));
}

#[test]
fn two_trains_on_a_single_track_need_signals_but_not_half_way() {
    let mut save = two_trains_on_one_track();
    assert!(case(&save, Kind::TooFewSignals, "The line").cause.contains("2 trains"));

    assert!(advised(&save).todo.iter().all(|step| !matches!(step.action, Action::Clone { vehicle, .. } if save.vehicles[&vehicle].name.starts_with("Train"))));

    signal(&mut save, ON_THE_LINE, BLOCK, BOTH_WAYS);
    assert_eq!(case(&save, Kind::TrainsHeadOn, "The signal").xy, Some(ON_THE_LINE));
}

#[test]
fn a_train_that_overhangs_its_platform_is_told_how_long_it_must_be() {
    let mut save = example();
    let units = &mut vehicle(&mut save, "Train 2").units;
    units.resize(20, units[1]);

    assert!(case(&save, Kind::PlatformShort, "Drindingstone Halt").remedy.contains("10 tiles"));
}

#[test]
fn a_wooden_bridge_slows_an_express() {
    let mut save = example();
    bridge(&mut save);

    assert!(case(&save, Kind::BridgeSlow, "The bridge").cause.contains("32 km/h"));
}

#[test]
fn a_timetable_that_holds_a_full_train_is_found() {
    let mut save = example();
    change_orders(&mut save, "Train 3", |orders| orders.iter_mut().for_each(|order| order.hold = 40 * A_DAY));

    assert!(case(&save, Kind::TimetableHolds, "The timetable").cause.contains("40 days"));
}

#[test]
fn a_train_that_has_stood_for_two_years_is_stuck_and_an_empty_one_is_a_device() {
    let mut save = example();
    losing(&mut save, "Train 3", 900);
    let train = vehicle(&mut save, "Train 3");
    train.speed = 0;
    train.order_ticks = 730 * A_DAY;
    assert!(case(&save, Kind::TrafficJam, "Train 3").cause.contains("earns nothing"));

    vehicle(&mut save, "Train 3").units.truncate(1);
    assert!(advised(&save).findings.iter().flat_map(|it| &it.cases).all(|case| case.name != "Train 3"));
}

#[test]
fn a_vehicle_whose_cargo_nobody_accepts_has_nowhere_to_deliver() {
    let mut save = example();
    losing(&mut save, "Train 1", 800);
    save.stations.values_mut().for_each(|station| station.accepts = 0);

    assert!(
        case(&save, Kind::VehicleWithoutWork, "Train 1").cause.contains("None of its stops accepts coal")
    );
}

#[test]
fn a_station_that_is_only_passed_is_no_stop() {
    let mut save = example();
    losing(&mut save, "Train 1", 800);
    let last = stops(&mut save, "Train 1")[1];
    change_orders(&mut save, "Train 1", |orders| orders[1].goal = Goal::Via(last.station));

    assert!(case(&save, Kind::VehicleWithoutWork, "Train 1").cause.contains("fewer than two stations"));
}

#[test]
fn a_full_load_at_a_dry_mine_is_waiting_for_cargo() {
    let mut save = example();
    losing(&mut save, "Road Vehicle 3", 500);
    save.industries
        .values_mut()
        .flat_map(|industry| &mut industry.outputs)
        .for_each(|output| output.rate = 1);

    assert!(case(&save, Kind::VehicleWaiting, "Road Vehicle 3").cause.contains("too little cargo"));
}

#[test]
fn a_transfer_chain_is_judged_as_a_whole() {
    let mut save = example();
    let hub = stops(&mut save, "Train 2")[0];
    let transfer = Stop { transfers: true, loading: Loading::Nothing, ..hub };
    change_orders(&mut save, "Train 1", |orders| orders[1].goal = Goal::Stop(transfer));
    vehicle(&mut save, "Train 1").profits[1] = 9000 << 8;
    losing(&mut save, "Train 2", 4000);
    let on_paper = case(&save, Kind::VehicleInChain, "Train 2");
    losing(&mut save, "Train 2", 10_000);
    let real = case(&save, Kind::VehicleInChain, "Train 2");

    assert!(on_paper.cause.contains("2 vehicles made £5,000") && on_paper.estimated_worth.is_none());
    assert_eq!(real.estimated_worth, Some(1000.0));
}

#[test]
fn an_announced_closure_is_told() {
    let mut save = example();
    save.industries.values_mut().for_each(|industry| industry.level = 0);

    assert!(case(&save, Kind::IndustryClosing, "").cause.contains("announced"));
}

#[test]
fn the_last_industry_of_its_type_cannot_close() {
    let mut save = example();
    save.settings.economy = 1;
    save.industries
        .values_mut()
        .flat_map(|industry| &mut industry.outputs)
        .for_each(|output| output.rate = 1);
    assert_eq!(cases(&advised(&save), Kind::IndustryClosing).count(), 4);

    save.industries.values_mut().zip(100..).for_each(|(industry, type_id)| industry.type_id = type_id);
    assert_eq!(cases(&advised(&save), Kind::IndustryClosing).count(), 0);
}

#[test]
fn idle_stations_turn_a_council_in_a_known_month() {
    let mut save = example();
    let town = save.towns.values().find(|town| save.stations_in(town).count() == 1).unwrap().name.clone();
    save.stations.values_mut().for_each(|station| station.is_active = false);
    save.towns.values_mut().for_each(|town| _ = town.ratings.insert(0, -150));

    // It gains 5 and loses 15 a month, and refuses at -200.
    assert!(case(&save, Kind::TownRefusing, &town).title.ends_with("in 5 months"));
}

#[test]
fn a_town_without_food_is_told_what_it_needs() {
    let mut save = example();
    for town in save.towns.values_mut() {
        town.is_growing = false;
        town.lacks = vec!["food"];
    }

    assert!(case(&save, Kind::TownNotGrowing, "").remedy.contains("food"));
}

#[test]
fn under_cargo_distribution_a_pile_is_told_by_next_stop() {
    let mut save = example();
    let [from, to] = [0, 1].map(|place| stops(&mut save, "Train 3")[place].station);
    save.options.distribution[0] = true;
    let pile = save.stations.get_mut(&from).unwrap().piles.get_mut(&0).unwrap();
    pile.goods.waiting = 900;
    pile.by_next_stop = vec![(Some(to), 900)];

    let cause = case(&save, Kind::CargoPilingUp, &save.stations[&from].name).cause;
    assert!(cause.contains(&format!("900 for {}", save.stations[&to].name)));
}

#[test]
fn a_rating_is_explained_by_its_largest_loss() {
    let save = example();
    // The game gives 130 of 255 points for pickups, and this station had its last nearly three months ago.
    assert!(
        case(&save, Kind::LowRating, "Drindingstone East").cause.contains("mainly because pickups are rare")
    );
    // A loan of £100,000 is two fifths of the £250,000 that loses all 50 points.
    assert!(case(&save, Kind::CompanyRating, "").cause.contains("20 for your loan"));
}

#[test]
fn a_first_company_without_vehicles_is_passed_over_and_that_is_said() {
    let mut save = example();
    let playing =
        save.companies.insert(0, crate::save::Company { name: "Idle & Co".into(), ..<_>::default() });
    save.companies.insert(1, playing.unwrap());
    save.vehicles.values_mut().for_each(|vehicle| vehicle.owner = 1);
    let advice = advised(&save);

    assert_eq!(advice.company_id, 1);
    assert!(advice.notes[0].starts_with("Idle & Co has no vehicles"));
}

#[test]
fn names_stay_text_in_the_picture() {
    let mut save = example();
    save.stations.values_mut().for_each(|station| station.name = "<script>\u{1b}".into());
    save.towns.values_mut().for_each(|town| town.name = "</svg>&".into());

    let svg = picture(&save, &advised(&save));

    assert!(svg.contains("&lt;script&gt;") && !svg.contains(['\u{1b}']) && !svg.contains("<script"));
    assert_eq!(svg.matches("</svg>").count(), 1);
}
