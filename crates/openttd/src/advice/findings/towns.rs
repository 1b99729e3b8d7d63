//! Councils that refuse building, or soon will, and towns that do not grow.

use input::numbers::counted;

use super::super::{
    finding::{Case, Kind, Priority},
    model::Dock,
    review::Review,
    todo::Plan,
    words::figure,
};
use crate::{
    economy::town::{self, Deed, STATION_RATING},
    save::Town,
};

/// How far ahead a falling rating is followed.
const MONTHS: usize = 24;

/// A growing town soon adds about this share to its stations' traffic.
const NEW_TRAFFIC: f64 = 0.05;

/// The tiles of trees that an ordinary station clears.
const CLEARING: usize = 3;

pub(super) fn cases(review: &Review, _: &Plan) -> Vec<Case> {
    let known = review
        .save
        .towns
        .iter()
        .filter_map(|(&id, town)| Some((id, town, *town.ratings.get(&review.company)?)));
    review
        .until_stopped(known)
        .flat_map(|(id, town, rating)| [refusing(review, town, rating), not_growing(review, id, town)])
        .flatten()
        .collect()
}

fn price(review: &Review, action: &str) -> i64 {
    town::action_price(action, review.save.settings.construction_cost, review.save.inflation).unwrap_or(0)
}

fn refusing(review: &Review, town: &Town, rating: i64) -> Option<Case> {
    let own = review.save.stations_in(town).filter(|station| station.owner == review.company);
    let (active, idle): (Vec<_>, Vec<_>) = own.partition(|station| station.is_active);
    let months = std::iter::successors(Some(rating), |&rating| {
        Some(town::after_month(rating, active.len() as i64, idle.len() as i64))
    });
    let is_refused = |rating: &i64| *rating < STATION_RATING;
    let turn = months.take(MONTHS + 1).position(|later| is_refused(&later) != is_refused(&rating));
    let after_clearing = (0..CLEARING).fold(rating, |rating, _| Deed::ClearTrees.done(rating));
    let what = match (is_refused(&rating), turn) {
        _ if review.save.options.is_council_permissive => return None,
        (true, Some(months)) => format!("refuses new stations for {} more", counted(months, "month")),
        (true, None) => "refuses new stations".into(),
        (false, Some(months)) => format!("will refuse new stations in {}", counted(months, "month")),
        (false, None) if is_refused(&after_clearing) => {
            "will refuse new stations once a few trees are cleared".into()
        }
        (false, None) => return None,
    };
    let cause = format!(
        "It rates you {rating} ({}), and a station needs {STATION_RATING}. You have {} there, and {} idle. Each month, an active one adds 12 and an idle one takes 15 away.",
        town::label(rating),
        counted(active.len(), "active station"),
        idle.len()
    );
    let trees = std::iter::successors(Some(rating), |&rating| Some(Deed::PlantTrees.done(rating)))
        .take_while(|&rating| rating < 0)
        .count();
    let remedies = [
        idle.first().map(|station| format!("Serve or remove {}.", station.name)),
        (trees > 0).then(|| {
            format!(
                "Planting trees on {} of bare land near it brings the rating to 0.",
                counted(trees, "tile")
            )
        }),
    ];
    let mut remedy = remedies.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let bribe = (review.save.options.allows_bribes && is_refused(&rating)).then(|| price(review, "bribe"));
    remedy.extend(
        bribe.map(|bribe| format!(" A bribe adds 200 to the rating, and costs {}.", review.money(bribe))),
    );
    let case = Case::new(
        Kind::TownRefusing,
        (&town.name, town.spot),
        &what,
        "towns refuse new stations, or soon will",
    );
    Some(case.because(cause).remedy(remedy).priority(if is_refused(&rating) {
        Priority::Notable
    } else {
        Priority::Minor
    }))
}

/// The passengers and mail at the company's stations in a town.
fn docks(review: &Review, town: usize) -> impl Iterator<Item = Dock> {
    let stations =
        review.stations().filter(move |(_, station)| station.town == town && !station.houses.is_empty());
    stations.flat_map(|(id, _)| [(id, 0), (id, 2)])
}

fn not_growing(review: &Review, id: usize, town: &Town) -> Option<Case> {
    let save = review.save;
    let setting = save.options.town_growth;
    let income: f64 = docks(review, id)
        .filter_map(|dock| {
            Some(review.model.at(&review.model.now, dock)?[1] * review.model.unit_value(dock)?)
        })
        .sum();
    if town.is_growing || income <= 0.0 {
        return None;
    }
    let active = save.stations_in(town).filter(|station| station.is_active).count();
    let (plural, cause, remedy) = if setting == 0 {
        let funding = review.money(price(review, "fund buildings"));
        let remedy = format!(
            "Raise the town growth speed in the settings, or fund new buildings at {funding} for three months."
        );
        ("towns do not grow, as growth is off", "Town growth is off in this game's settings.".into(), remedy)
    } else if !town.lacks.is_empty() {
        let needs = town.lacks.join(" and ");
        let remedy = format!("Deliver some {needs} to one of its stations in every month.");
        (
            "towns do not grow for want of deliveries",
            format!("It needs {needs} each month, and got too little in the last."),
            remedy,
        )
    } else if active == 0 {
        let cause = format!(
            "No active station has its sign within {} tiles of the centre, so it grows in only one month of twelve.",
            town::zone(town.houses).isqrt()
        );
        (
            "towns do not grow for want of a station in them",
            cause,
            "Serve a bus stop near its centre at least every 50 days; five make it grow fastest.".into(),
        )
    } else {
        return None;
    };
    let case = Case::new(Kind::TownNotGrowing, (&town.name, town.spot), "does not grow", plural);
    let case =
        case.because(format!("{cause} It has {} people.", figure(town.population as f64))).remedy(remedy);
    Some(case.priority(if setting > 0 && income * NEW_TRAFFIC >= review.least_gain() {
        Priority::Notable
    } else {
        Priority::Minor
    }))
}
