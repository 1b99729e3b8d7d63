//! Each fault is put into the example save, and must be found with its cause.

use super::*;
use crate::{
    save::{Stop, Vehicle},
    tests::EXAMPLE_SAVE,
};

fn example() -> Save {
    Save::read(EXAMPLE_SAVE, &false.into()).unwrap()
}

fn vehicle<'a>(save: &'a mut Save, name: &str) -> &'a mut Vehicle {
    save.vehicles.values_mut().find(|vehicle| vehicle.name == name).unwrap()
}

fn case(save: &Save, kind: Kind, name: &str) -> Case {
    let findings = advise(save, None, &false.into())
        .unwrap()
        .findings
        .into_iter()
        .filter(|finding| finding.kind == kind);
    findings.flat_map(|finding| finding.cases).find(|case| case.name.starts_with(name)).expect("it is found")
}

fn losing(save: &mut Save, name: &str, pounds: i64) {
    vehicle(save, name).profits = [0, -pounds << 8];
}

#[test]
fn findings_come_in_the_order_of_their_worth() {
    let worths: Vec<_> = advise(&example(), None, &false.into())
        .unwrap()
        .findings
        .iter()
        .map(|it| it.estimated_worth)
        .collect();

    assert!(worths.len() > 5 && worths.is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_stopped_vehicle_is_worth_what_its_fellows_earn() {
    let mut save = example();
    save.vehicles.values_mut().for_each(|vehicle| vehicle.profits[1] = 3000 << 8);
    vehicle(&mut save, "Road Vehicle 3").is_stopped = true;
    vehicle(&mut save, "Road Vehicle 4").is_lost = true;
    losing(&mut save, "Road Vehicle 4", 500);

    assert_eq!(case(&save, Kind::VehicleStopped, "Road Vehicle 3").estimated_worth, Some(3000.0));
    assert_eq!(case(&save, Kind::VehicleLost, "Road Vehicle 4").estimated_worth, Some(3500.0));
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
fn a_full_load_at_a_dry_mine_is_waiting_for_cargo() {
    let mut save = example();
    losing(&mut save, "Road Vehicle 3", 500);
    save.industries
        .values_mut()
        .flat_map(|industry| &mut industry.outputs)
        .for_each(|output| output.produced = 8);
    save.stations
        .values_mut()
        .flat_map(|station| station.piles.values_mut())
        .for_each(|pile| pile.goods.waiting = 0);

    assert!(case(&save, Kind::VehicleWaiting, "Road Vehicle 3").cause.contains("could carry"));
}

#[test]
fn a_transfer_chain_is_judged_as_a_whole() {
    let mut save = example();
    let [first, last] = ["Train 1", "Train 2"].map(|name| vehicle(&mut save, name).stops[0]);
    vehicle(&mut save, "Train 1").stops = [first, Stop { transfers: true, loads: false, ..last }].into();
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
    save.towns.values_mut().for_each(|town| (town.is_growing, town.lacks) = (false, vec!["food"]));

    assert!(case(&save, Kind::TownNotGrowing, "").remedy.contains("food"));
}

#[test]
fn under_cargo_distribution_a_pile_is_told_by_next_stop() {
    let mut save = example();
    let [from, to] = [0, 1].map(|place| vehicle(&mut save, "Train 3").stops[place].station);
    save.options.distribution[0] = true;
    let pile = save.stations.get_mut(&from).unwrap().piles.get_mut(&0).unwrap();
    (pile.goods.waiting, pile.by_next_stop) = (900, vec![(Some(to), 900)]);

    let cause = case(&save, Kind::CargoPilingUp, &save.stations[&from].name).cause;
    assert!(cause.contains(&format!("900 for {}", save.stations[&to].name)));
}

#[test]
fn names_stay_text_in_the_picture() {
    let mut save = example();
    save.stations.values_mut().for_each(|station| station.name = "<script>\u{1b}".into());
    save.towns.values_mut().for_each(|town| town.name = "</svg>&".into());

    let svg = picture(&save, &advise(&save, None, &false.into()).unwrap());

    assert!(svg.contains("&lt;script&gt;") && !svg.contains(['\u{1b}']) && !svg.contains("<script"));
    assert_eq!(svg.matches("</svg>").count(), 1);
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
