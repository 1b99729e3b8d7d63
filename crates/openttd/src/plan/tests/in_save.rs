//! Plans for saved games, against what those games allow and have made.

use diagnostic::Result;

use crate::{
    plan::*,
    route::{Forecast, Route, RouteRequest, forecast},
    save::{Ground, Output, Save},
    tests::{example, shared_save},
};

fn by(mode: Mode) -> Request {
    Request { modes: vec![mode], runs: Some(1), ..Request::default() }
}

fn join(save: &Save, places: [&str; 2], request: &Request) -> Result<Plan> {
    between(save, 0, places, None, request, &false.into())
}

const TOWNS: [&str; 2] = ["Seburg", "Grudingstone"];

fn next(save: &Save, request: &Request) -> Result<Plan> {
    next_builds(save, 0, None, request, &false.into())
}

fn rerun(route: &Proposal) -> Forecast {
    let request = RouteRequest { seed: 1, runs: Some(1), threads: None };
    forecast(&Route::parse(&route.route).unwrap(), &request, &false.into(), |_, _| ()).unwrap()
}

/// The tiles of the first mine that stands, and of the power station furthest from it.
fn mine_and_plant(save: &Save) -> [(usize, String); 2] {
    let of_type = |kind| save.industries.iter().filter(move |(_, it)| it.type_id == kind && it.level > 0);
    let mine = of_type(0).next().unwrap();
    let plant = of_type(1).max_by_key(|(_, plant)| plant.spot.distance(mine.1.spot)).unwrap();
    [mine, plant].map(|(&id, industry)| (id, industry.spot.to_string()))
}

#[test]
fn a_farms_cargoes_are_tried_alone_and_in_one_train() {
    let mut save = example();
    let [(farm, from), (factory, to)] = mine_and_plant(&save);
    let [grain, livestock] = [6, 4];
    let farm = save.industries.get_mut(&farm).unwrap();
    farm.outputs = [(grain, 8), (livestock, 16)]
        .map(|(slot, rate)| Output { slot, rate, produced: 0, transported: 0 })
        .into();
    save.industries.get_mut(&factory).unwrap().accepts = vec![livestock, grain];

    let plan = join(&save, [&from, &to], &Request { budget: Some(1 << 30), ..by(Mode::Train) }).unwrap();

    let mut loads = Vec::from_iter(plan.routes.iter().map(|route| (route.cargo, route.second_cargo)));
    loads.dedup();
    assert_eq!(loads, [("Grain", Some("Livestock")), ("Livestock", None), ("Grain", None)]);
    assert!(rerun(&plan.routes[0]).cargo.iter().filter(|flow| flow.loaded > 0.0).count() == 2);
}

#[test]
fn a_station_has_free_tiles_of_its_own_size_and_a_rail_type() {
    let save = example();
    for route in join(&save, TOWNS, &by(Mode::Train)).unwrap().routes {
        assert_eq!(route.rail_type, Some(Engine::with_id(route.engine_id.into()).unwrap().rail()));
        let [here, there] = route.stations[..] else { panic!("{:?}", route.stations) };
        assert_eq!(here.north.distance(there.north), route.distance);
        for StationSite { north, south, .. } in [here, there] {
            let tiles = Vec::from_iter(
                (north.0..=south.0).flat_map(|x| (north.1..=south.1).map(move |y| Spot(x, y))),
            );
            assert_eq!(tiles.len() as i64, route.platform.unwrap() * route.platforms.unwrap());
            assert!(tiles.iter().all(|&spot| save.map.ground(spot) == Ground::Open));
        }
    }
}

#[test]
fn a_town_that_refuses_stations_gets_none_or_is_won_over_first() {
    let mut save = example();
    save.options.is_council_permissive = false;
    save.towns.values_mut().for_each(|town| _ = town.ratings.insert(0, -300));

    let sites = next(&save, &by(Mode::Road)).unwrap().routes.into_iter().flat_map(|route| route.stations);
    assert_eq!(sites.filter(|site| save.refuses_stations(0, site.north)).count(), 0);
    // Each tile of trees gives 7 points, and stations are allowed from -199.
    let first = &join(&save, TOWNS, &by(Mode::Train)).unwrap().routes[0].first;
    assert!(
        first[0].starts_with("Seburg rates you Very Poor") && first[0].contains("15 bare tiles"),
        "{first:?}"
    );
}

#[test]
fn the_companys_means_and_the_games_limits_hold() {
    let mut save = example();
    save.options.max_loan = 0;
    save.companies.get_mut(&0).unwrap().money = 100;
    assert_eq!(join(&save, TOWNS, &by(Mode::Train)).unwrap().left_out[0].obstacle, Obstacle::OverBudget);

    save.options.has_infinite_money = true;
    save.options.train_length = 2;
    let plan = join(&save, TOWNS, &Request { platform: Some(4), ..by(Mode::Train) }).unwrap();
    assert!(plan.budget.is_none() && !plan.routes.is_empty());
    assert!(plan.routes.iter().all(|route| route.wagons <= 3 && save.sells(0, route.engine_id.into())));

    save.options.most_vehicles = [0; 4];
    assert_eq!(join(&save, TOWNS, &by(Mode::Train)).unwrap().left_out[0].obstacle, Obstacle::VehicleLimit);
}

#[test]
fn a_route_is_charged_for_making_the_companys_track_dearer() {
    let mut save = example();
    save.settings.maintenance = 1;
    let best = &join(&save, TOWNS, &by(Mode::Train)).unwrap().routes[0];
    // These are the counts of the game's Infrastructure window.
    let owned = "\nrail = 296\nroad = 253\nstations = 26";
    assert!(best.route.contains(owned), "{}", best.route);
    let alone = Proposal { route: best.route.replace(owned, ""), ..best.clone() };
    assert!(best.upkeep == rerun(best).upkeep && best.upkeep > rerun(&alone).upkeep);
}

#[test]
fn the_sandboxs_fixed_ratings_hold_in_a_plan() {
    let mut save = example();
    save.options.are_ratings_fixed = true;
    assert_eq!(join(&save, TOWNS, &by(Mode::Train)).unwrap().routes[0].rating_percent, 100.0);
}

#[test]
fn what_a_save_does_not_hold_gets_no_figure() {
    let refusal = |change: fn(&mut Save)| {
        let mut save = example();
        change(&mut save);
        join(&save, TOWNS, &by(Mode::Train)).unwrap_err().message
    };
    assert!(refusal(|save| save.doubts.patch_pack = true).contains("Patch Pack"));
    assert!(refusal(|save| save.doubts.cargoes = true).contains("industries or cargoes"));
    assert!(refusal(|save| save.doubts.houses = true).contains("its houses"));
    assert!(refusal(|save| save.doubts.engines = (0..256).collect()).contains("NewGRFs' vehicles"));

    let mut save = example();
    save.doubts.engines = (0..116).collect();
    assert_eq!(join(&save, TOWNS, &by(Mode::Train)).unwrap().left_out[0].obstacle, Obstacle::UnknownModels);
}

#[test]
#[ignore = "needs the saves"]
fn a_mine_is_planned_at_what_it_makes() {
    for name in ["scale-25", "scale-100", "scale-300", "wall-60"] {
        let mut save = shared_save(&format!("cases/{name}"));
        save.industries.values_mut().for_each(|industry| industry.stations.clear());
        let [_, (_, plant)] = mine_and_plant(&save);
        for mine in save.industries.values().filter(|it| it.type_id == 0) {
            let plan = join(&save, [&mine.spot.to_string(), &plant], &by(Mode::Train)).unwrap();
            let planned = rerun(&plan.routes[0]).cargo[0].produced / 12.0;
            // Last month had 8 or 9 batches, and small batches leave in lumps of 6 units.
            let made = mine.outputs[0].produced as f64;
            assert!((planned - made).abs() <= (0.12 * made).max(6.0), "{name}: {planned} for {made}");
        }
    }
}

#[test]
#[ignore = "needs the saves"]
fn warbournes_farm_is_planned_for_its_livestock() {
    let places = ["Great Pefingbridge Farm", "Mentbourne Bridge Factory"];
    let best = &join(&shared_save("saves/warbourne-12.2"), places, &Request::default()).unwrap().routes[0];
    assert!([Some(best.cargo), best.second_cargo].contains(&Some("Livestock")) && best.profit > 100_000.0);
}

#[test]
#[ignore = "needs the saves"]
fn prozone_gets_only_stations_that_its_towns_allow() {
    let save = shared_save("saves/openttdcoop-prozone5");
    let plan = next(&save, &by(Mode::Train)).unwrap();
    assert!(plan.routes.len() >= 8);
    for route in plan.routes {
        assert!(route.rail_type.is_some() && route.stations.len() == 2);
        assert!(route.stations.iter().all(|site| !save.refuses_stations(0, site.north)));
    }
}

#[test]
#[ignore = "needs the saves"]
fn a_game_of_the_patch_pack_is_not_planned() {
    assert!(
        next(&shared_save("cases/jgrpp"), &Request::default()).unwrap_err().message.contains("Patch Pack")
    );
}
