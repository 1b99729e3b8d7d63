//! The recordings in which every row stands alone, and must agree exactly.

use dice::Script;

use super::{Row, recorded, rows};
use crate::{
    Climate, Date, Rules, Settings,
    economy::{
        Cargo,
        company::Standing,
        construction::{AIRPORTS, Infrastructure, Item, monthly_fee},
        houses::House,
        payment::{self, Inflation, Piece},
        sharing::{self, Candidate},
        station::{Goods, JOLTS},
        town::{self, Deed, Growth, Tolerance},
    },
    vehicles::{
        Engine, RailType,
        loading::{Load, Packet},
    },
};

macro_rules! recordings {
    ($($name:ident: $folder:literal, $check:ident;)*) => {$(
        mod $name {
            use super::*;

            fn assert_all(rows: Vec<Row>) {
                let wrong: Vec<_> = rows.iter().filter(|row| !$check(row)).map(|row| &row.0).collect();
                assert!(wrong.is_empty(), "{} rows differ, the first being {:?}", wrong.len(), wrong[0]);
            }

            #[test]
            fn a_few_rows_agree() {
                assert_all(rows(include_str!(concat!("../../samples/", stringify!($name), ".csv"))));
            }

            #[test]
            #[ignore = "needs the recordings"]
            fn every_row_agrees() {
                assert_all(recorded(concat!($folder, stringify!($name))));
            }
        }
    )*};
}

recordings! {
    income: "economy/", is_paid;
    income_inflation: "economy/", is_paid;
    deliveries: "economy/", is_delivered;
    station_rating: "economy/", is_rated;
    station_shares: "economy/", is_shared;
    company_rating: "economy/", is_scored;
    town_deeds: "economy/", is_judged;
    town_months: "economy/", has_turned;
    town_growth: "economy/", has_turned;
    construction: "economy/", is_priced;
    vehicles: "", is_listed;
}

fn is_paid(row: &Row) -> bool {
    let cargo = Cargo::named(row.text("cargo"), Climate::named(row.text("climate")).unwrap()).unwrap();
    let inflated = |_| {
        Inflation::at(
            Date { year: row.int("year"), month: row.int("month") },
            row.int("start_year"),
            row.int("interest"),
        )
    };
    let piece = Piece {
        cargo,
        units: 1,
        distance: row.int("distance"),
        age: payment::age_after(row.int("days"), Rules::V13),
    };
    piece.income(row.0.get("interest").map_or(Inflation::NONE, inflated), Rules::V13) == row.int("income")
}

fn is_delivered(row: &Row) -> bool {
    let (cargo, mut load, mut paid) =
        (Cargo::named(row.text("cargo"), Climate::Temperate).unwrap(), Load::default(), 0);
    for (index, [units, age]) in row.items("packets").into_iter().enumerate() {
        load.add(Packet { units, origin: (index, 0), loaded_in: -age });
    }
    for [tick, units] in row.items("unloads") {
        let period = (tick - row.int("next_ageing") + 184).div_euclid(185).max(0);
        load.remove(units, |packet| {
            paid += Piece {
                cargo,
                units: packet.units,
                distance: row.int("distance"),
                age: (period - packet.loaded_in).min(255),
            }
            .income(Inflation::NONE, Rules::V13);
        });
    }
    paid == row.int("paid")
}

/// What each possible roll of the loss leaves, with its chance.
pub(super) fn losses(goods: Goods) -> Vec<(Goods, f64)> {
    let heavy =
        if goods.rating <= 64 && goods.waiting >= 200 { if goods.waiting < 400 { 8 } else { 32 } } else { 1 };
    let light = if goods.waiting > 0 { (128 - goods.rating).max(0) as f64 / 128.0 } else { 0.0 };
    let seconds = if light > 0.0 {
        (0..4)
            .map(|roll| (vec![127, roll], light / 4.0))
            .chain((goods.rating > 0).then(|| (vec![0], 1.0 - light)))
            .collect()
    } else {
        vec![(vec![], 1.0)]
    };
    let outcome = |first: usize, (second, chance): &(Vec<usize>, f64)| {
        let mut after = goods;
        after.lose(Rules::V13, &mut Script::new([&[first][..usize::from(heavy > 1)], second].concat()));
        (after, chance / heavy as f64)
    };
    (0..heavy).flat_map(|first| seconds.iter().map(move |second| outcome(first, second))).collect()
}

fn is_rated(row: &Row) -> bool {
    let (is_rated, mut rating) = (row.int("rated_after") == 1, row.int("rating_before"));
    for event in row.text("events").split_whitespace() {
        let (name, distance) = event.split_once('@').unwrap_or((event, "0"));
        let index =
            ["advert_small", "advert_medium", "advert_large", "exclusive_rights", "", "", "bribe_failed"]
                .iter()
                .position(|&known| known == name)
                .unwrap();
        if index == 6 || row.int("rated_before") + row.int("accepted") > 0 {
            rating = JOLTS[index].applied(rating, distance.parse().unwrap());
        }
    }
    let was_abandoned = !is_rated && row.int("rated_before") == 1;
    let mut goods = Goods {
        rating,
        is_rated: is_rated || was_abandoned,
        since_pickup: row.int("since_pickup") - 1,
        last_speed: row.int("last_speed"),
        last_age: row.int("last_age"),
        has_statue: row.int("statue") == 1,
        backlog: row.int("backlog_before"),
        ..Goods::default()
    };
    goods.cycle(true, Rules::V13, &mut Script::new([]));
    let is_left = |(after, _): &(Goods, f64)| {
        (after.waiting, after.backlog) == (row.int("waiting_after"), row.int("backlog_after"))
    };
    let is_possible = !is_rated
        || row.text("waiting_before").is_empty()
        || losses(Goods { waiting: row.int("waiting_before"), ..goods }).iter().any(is_left);
    goods.rating == row.int("rating_after") && goods.is_rated == is_rated && is_possible
}

fn is_shared(row: &Row) -> bool {
    let stations = row.items::<3>("stations");
    let candidates: Vec<_> =
        stations.iter().map(|&[company, rating, _]| Candidate { company: company as u8, rating }).collect();
    let received = |(share, &[.., fraction]): (i64, &[i64; 3])| {
        let mut goods = Goods { fraction, ..Goods::default() };
        [goods.receive(share), goods.fraction]
    };
    sharing::shares(row.int("amount"), &candidates)
        .into_iter()
        .zip(&stations)
        .map(received)
        .eq(row.items("results"))
}

fn is_scored(row: &Row) -> bool {
    let standing = Standing {
        stations: row.int("station_parts"),
        cargo_types: row.int("cargo_types"),
        cash: row.int("cash"),
        loan: row.int("loan"),
        ..Standing::default()
    };
    standing.with_books(&row.items("vehicles"), &row.items("quarters")).rating() == row.int("rating")
}

fn is_judged(row: &Row) -> bool {
    let (detail, before) = (row.int("detail"), row.int("rating_before"));
    let deed = match row.text("deed") {
        "clear_tree" | "plant_tree" | "station" if detail >= town::REACH => {
            return (row.int("allowed"), row.int("rating_after")) == (1, before);
        }
        "bribe" => {
            return [Deed::Bribe, Deed::BribeDiscovered]
                .map(|deed| deed.done(before))
                .contains(&row.int("rating_after"));
        }
        "clear_tree" => Deed::ClearTrees,
        "plant_tree" => Deed::PlantTrees,
        "station" => Deed::BuildStation,
        "bridge" => Deed::RemoveBridge,
        "road" if detail >= 2 => Deed::RemoveRoad,
        "road" => Deed::RemoveRoadEnd,
        _ => Deed::Demolish(House::of_type(detail as usize).unwrap()),
    };
    let tolerance = [Tolerance::Lenient, Tolerance::Tolerant, Tolerance::Hostile, Tolerance::Permissive]
        [row.int("tolerance") as usize];
    (row.int("allowed"), row.int("rating_after"))
        == if before >= deed.needs(tolerance) { (1, deed.done(before)) } else { (0, before) }
}

fn has_turned(row: &Row) -> bool {
    let mut stations = row.items::<3>("stations");
    stations.retain(|&[_, distance, _]| distance <= town::zone(row.int("houses")));
    let count = |company: Option<i64>, is_active| {
        stations
            .iter()
            .filter(|&&[owner, _, cycles]| {
                company.is_none_or(|company| company == owner) && (cycles <= town::ACTIVE_CYCLES) == is_active
            })
            .count() as i64
    };
    let is_rated = |company: i64| {
        let after = town::after_month(
            row.int(&format!("rating{company}_before")),
            count(Some(company), true),
            count(Some(company), false),
        );
        after == row.int(&format!("rating{company}_after"))
    };
    let setting = row.0.get("setting").map_or(2, |_| row.int("setting"));
    let growth = Growth {
        houses: row.int("houses"),
        active_stations: count(None, true),
        is_city: row.int("city") == 1,
        is_funded: row.int("funded_months") > 0,
        is_starved: false,
        setting,
    };
    is_rated(0)
        && (row.0.contains_key("setting") || is_rated(1))
        && growth.interval() - 1 == row.int("growth_rate")
}

fn is_priced(row: &Row) -> bool {
    let settings = Settings {
        construction_cost: row.int("construction_cost"),
        vehicle_costs: row.int("vehicle_costs"),
        maintenance: row.int("infrastructure_maintenance"),
        ..Settings::default()
    };
    let inflation = Inflation { prices: row.int("price_index"), ..Inflation::NONE };
    let rail = |name| {
        RailType::ALL
            [["rail", "electric", "monorail", "maglev"].iter().position(|&known| known == name).unwrap()]
    };
    let (item, count) = match row.text("item").split('_').collect::<Vec<_>>()[..] {
        ["month"] => {
            let mut owned = Infrastructure::default();
            // 76 station tiles, of which 68 are platforms, and 20 pieces of each kind of track.
            RailType::ALL.into_iter().for_each(|rail| {
                [(Item::RailStation(rail, 1, 17), 1), (Item::Track(rail), 3)]
                    .into_iter()
                    .for_each(|(item, count)| owned.add(item, count))
            });
            [(Item::StopOnRoad, 8), (Item::Signal, 1), (Item::Road, 15), (Item::Canal, 9)]
                .into_iter()
                .for_each(|(item, count)| owned.add(item, count));
            AIRPORTS.into_iter().for_each(|airport| owned.add(Item::Airport(airport), 1));
            return owned.upkeep(&settings, inflation) + monthly_fee(inflation) == row.int("cost");
        }
        ["track" | "diagonal", kind] => (Item::Track(rail(kind)), 1),
        ["depot", "road"] => (Item::RoadDepot, 1),
        ["depot", "ship"] => (Item::ShipDepot, 1),
        ["depot", kind] => (Item::RailDepot(rail(kind)), 1),
        ["station", "1x5", kind] => (Item::RailStation(rail(kind), 1, 5), 1),
        ["station", _, kind] => (Item::RailStation(rail(kind), 3, 4), 1),
        ["airport", kind] => (Item::Airport(AIRPORTS[kind.parse::<usize>().unwrap()]), 1),
        [_, "stop", "on", _] => (Item::StopOnRoad, 1),
        [_, "stop", _] => (Item::Stop, 1),
        ["road", ..] => (Item::Road, 10),
        ["signal"] => (Item::Signal, 1),
        ["dock"] => (Item::Dock, 1),
        _ => (Item::Canal, 1),
    };
    count * item.cost(&settings, inflation, Rules::V13) == row.int("cost")
}

fn is_listed(row: &Row) -> bool {
    let climate = Climate::named(row.text("climate")).unwrap();
    let engine = Engine::named(row.text("engine_id"), climate, None).unwrap();
    let costs = |(setting, level): (i64, &str)| {
        let settings = Settings { construction_cost: setting, vehicle_costs: setting, ..Settings::default() };
        let ours = (
            engine.price(&settings, Inflation::NONE),
            engine.listed_running_cost(&settings, Inflation::NONE) >> 8,
        );
        ours == (row.int(&format!("price_{level}")), row.int(&format!("running_cost_{level}")))
    };
    let holds = |cargo: Cargo| {
        let refit = row
            .text("refits")
            .split_whitespace()
            .find_map(|refit| refit.strip_prefix(cargo.label)?[1..].parse().ok());
        engine.capacity(cargo, climate)
            == if row.text("cargo") == cargo.label { row.int("capacity") } else { refit.unwrap_or(0) }
    };
    engine.speed() == row.int("speed")
        && (0..).zip(["low", "medium", "high"]).all(costs)
        && Cargo::all(climate).all(holds)
}
