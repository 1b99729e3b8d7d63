//! The best route from an industry that nobody serves. It is a quick estimate, which `plan` can then refine.

use input::numbers::counted;

use super::super::{
    model::{payment, yearly_output},
    review::Review,
    words::{figure, noun},
};
use crate::{
    economy::{
        Cargo,
        construction::{Infrastructure, Item},
        station::Goods,
    },
    plan::is_overland,
    save::{Industry, Save, Spot},
    vehicles::{Consist, Engine, Mode, pace::Pace},
};

const DISTANCES: std::ops::RangeInclusive<i64> = 12..=250;

/// The sources with the most to carry that are looked at.
const SOURCES: usize = 12;

/// The wagons of a train, which then fits a platform of five tiles.
const WAGONS: usize = 8;
const PLATFORM: i64 = 5;

/// A real line is longer and slower than a straight, flat one, and costs more to build.
const SLOWER: f64 = 1.25;
const DEARER: f64 = 1.5;

/// The rating of a station at which some vehicle is always loading, before the points for speed.
const ALWAYS_LOADING: f64 = 170.0;

/// It must pay for itself within so many years.
const YEARS: f64 = 5.0;

pub(super) struct NewRoute {
    pub(super) ends: [Spot; 2],
    pub(super) text: String,
    pub(super) cost: f64,
    pub(super) profit: f64,
}

/// The quickest train and the roomiest lorry on sale for a cargo.
fn vehicles(review: &Review, cargo: Cargo) -> Vec<(Consist, Pace)> {
    let save = review.save;
    let consist = |engine: &'static Engine| {
        let wagon = (engine.mode == Mode::Train)
            .then(|| Consist::wagon_for(cargo, engine, save.climate))
            .transpose()
            .ok()?;
        Consist::new(
            engine,
            1,
            &wagon.map_or(Vec::new(), |wagon| vec![wagon; WAGONS]),
            Some(cargo),
            save.climate,
        )
        .ok()
    };
    let best = |mode: Mode| {
        let engines = save
            .on_sale(review.company)
            .map(|(engine, _)| engine)
            .filter(|it| it.mode == mode && !it.is_wagon);
        engines.filter_map(consist).max_by_key(|it| (it.capacity() * it.engine.speed(), it.power()))
    };
    let has_room = |mode: &Mode| {
        save.options.most_vehicles[*mode as usize]
            > review.vehicles().filter(|(_, it)| it.mode == *mode).count() as i64
    };
    let consists = [Mode::Train, Mode::Road].into_iter().filter(has_room).filter_map(best);
    consists
        .map(|it| (Pace::of(&it, true, &save.settings, save.rules), it))
        .map(|(pace, it)| (it, pace))
        .collect()
}

fn works(consist: &Consist, distance: i64) -> Vec<(Item, i64)> {
    let rail = consist.rail();
    match consist.mode() {
        Mode::Train => {
            vec![
                (Item::Track(rail), 2 * distance),
                (Item::Signal, distance / 4),
                (Item::RailStation(rail, 2, PLATFORM), 2),
                (Item::RailDepot(rail), 1),
            ]
        }
        _ => vec![(Item::Road, distance), (Item::Stop, 4), (Item::RoadDepot, 1)],
    }
}

fn estimate(
    review: &Review,
    cargo: Cargo,
    made: f64,
    [from, to]: [&Industry; 2],
    (consist, pace): &(Consist, Pace),
    mut owned: Infrastructure,
) -> NewRoute {
    let Save { settings, inflation, rules, .. } = review.save;
    let distance = from.spot.distance(to.spot);
    let speed = Goods { last_speed: consist.mode().rated_speed(consist.engine.speed()), ..Goods::default() }
        .terms()[0];
    let units = made * (ALWAYS_LOADING + speed as f64) / 256.0;
    let loads = units / consist.capacity() as f64;
    let leg = SLOWER * pace.ticks(distance as f64);
    let count = (loads * 2.0 * (leg + consist.handling_ticks(settings) as f64) / review.year() + 1.0).ceil();
    let income = units * payment(review.save, Some(cargo), distance, leg + review.year() / loads / 2.0);

    let works = works(consist, distance);
    let building: i64 =
        works.iter().map(|&(item, count)| count * item.cost(settings, *inflation, *rules)).sum();
    let upkeep_before = owned.upkeep(settings, *inflation);
    works.iter().for_each(|&(item, count)| owned.add(item, count));
    let upkeep = 12 * (owned.upkeep(settings, *inflation) - upkeep_before);
    let place = |it: &Industry| {
        if it.name.ends_with(&it.spot.to_string()) {
            it.name.clone()
        } else {
            format!("{} at {}", it.name, it.spot)
        }
    };
    let track = ["plain track", "electric track", "monorail", "maglev track"][consist.rail() as usize];
    let train = if consist.mode() == Mode::Train {
        format!(", each with {WAGONS} wagons, on {track}")
    } else {
        String::new()
    };
    NewRoute {
        ends: [from.spot, to.spot],
        text: format!(
            "Carry {} from {} to {}, {} tiles away, with {} of the model {}{train}.",
            cargo.name.to_lowercase(),
            place(from),
            place(to),
            figure(distance as f64),
            counted(count as u64, noun(consist.mode())),
            consist.engine.name
        ),
        cost: DEARER * building as f64 + count * consist.price(settings, *inflation) as f64,
        profit: income - count * consist.running_cost(settings, *inflation) as f64 / 256.0 - upkeep as f64,
    }
}

pub(super) fn best(review: &Review, cash: f64) -> Option<NewRoute> {
    let save = review.save;
    let can_build = |it: &&Industry| {
        it.level > 0 && it.own_station.is_none() && !save.refuses_stations(review.company, it.spot)
    };
    let outputs = save
        .industries
        .values()
        .filter(can_build)
        .flat_map(|it| it.outputs.iter().map(move |&output| (it, output)));
    // A new industry has had nothing taken yet, even where vehicles are waiting for it.
    let is_awaited = |it: &Industry, slot| {
        it.stations.iter().any(|&id| review.model.at(&review.model.now, (id, slot)).is_some())
    };
    let unserved = outputs.filter(|&(it, output)| {
        output.transported == 0 && output.rate > 0 && !is_awaited(it, output.slot) && !save.doubts.patch_pack
    });
    let mut sources =
        Vec::from_iter(unserved.filter_map(|(it, output)| {
            Some((it, save.cargo(output.slot)?, yearly_output(save, it, output)))
        }));
    sources.sort_by(|a, b| (b.2 * b.1.price as f64).total_cmp(&(a.2 * a.1.price as f64)));

    let owned = save.infrastructure(review.company);
    let mut routes = Vec::new();
    for (from, cargo, made) in review.until_stopped(sources).take(SOURCES) {
        let vehicles = vehicles(review, cargo);
        let takers = save.industries.values().filter(|to| {
            to.accepts.contains(&cargo.slot) && DISTANCES.contains(&from.spot.distance(to.spot))
        });
        for to in takers.filter(can_build).filter(|to| is_overland(&save.map, from.spot, to.spot)) {
            routes.extend(
                vehicles.iter().map(|vehicle| estimate(review, cargo, made, [from, to], vehicle, owned)),
            );
        }
    }
    let net = |route: &NewRoute| route.profit - route.cost / YEARS;
    routes.retain(|route| route.cost <= cash && net(route) > 0.0 && route.profit >= review.least_gain());
    routes.into_iter().max_by(|a, b| net(a).total_cmp(&net(b)))
}
