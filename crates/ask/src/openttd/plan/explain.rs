//! A plan in words.

use std::collections::BTreeSet;

use chart::Chart;
use input::{names::title, numbers::counted};
use openttd::{
    Currency,
    plan::{LeftOut, Obstacle, Plan, Proposal, StationSite},
    vehicles::Mode,
};

use crate::openttd::{Explanation, rounded};

/// What a plan was asked about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Figures,
    TwoPlaces,
    WholeMap,
}

/// The chart shows the first years of the best few routes.
const CHARTED_ROUTES: usize = 4;
const CHARTED_YEARS: f64 = 5.0;

pub(super) fn explain(plan: &Plan, scope: Scope, currency: Currency, size: chart::Size) -> Explanation {
    let within =
        plan.budget.map_or(String::new(), |budget| format!(" within {}", currency.show(budget as f64)));
    let Some(best) = plan.routes.first() else {
        let furthest = plan.left_out.iter().max_by_key(|it| (it.obstacle, std::cmp::Reverse(it.least_cost)));
        let why = furthest.map_or(String::new(), |furthest| format!(" {}", left_out(furthest, currency)));
        let mut explanation = Explanation::new(format!("No route{within} makes a profit.{why}"));
        let others =
            plan.left_out.iter().filter(|it| furthest.is_some_and(|furthest| furthest.mode != it.mode));
        explanation.list(
            others.filter(|it| it.obstacle != Obstacle::NothingToCarry).map(|it| left_out(it, currency)),
        );
        explanation.list(&plan.notes);
        return explanation;
    };
    let task = match scope {
        Scope::Figures => "The best route has".into(),
        _ => format!("Carry {} from {} to {} with", load(best), best.from, best.to),
    };
    let mut explanation = Explanation::new(format!(
        "{task} {}. It makes about {} a year.",
        fleet(best),
        currency.roughly(best.profit)
    ));
    explanation.table(
        "ll",
        ["Vehicles", "Stations", "Profit a year", "Cost", "Pays back in", "Rating"],
        plan.routes.iter().flat_map(|route| rows(route, scope, currency)),
    );
    let mut told = BTreeSet::new();
    explanation.list(plan.routes.iter().flat_map(|route| &route.first).filter(|&step| told.insert(step)));
    if best.upkeep > 0.0 {
        let upkeep = currency.roughly(best.upkeep);
        explanation
            .say(format!("The profits are after upkeep. The best route adds about {upkeep} a year to it."));
    }
    explanation.list(plan.left_out.iter().map(|it| left_out(it, currency)));
    let searched = format!(
        "These are the best of {} designs{within}, of which {} were simulated.",
        rounded(plan.designs as f64),
        rounded(plan.simulated as f64)
    );
    let seed = format!("The simulations used the seed {}.", plan.seed);
    explanation.list([&searched].into_iter().chain(&plan.notes).chain([&seed]));

    let balance = |(rank, route): (u32, &Proposal)| {
        let at = |years: f64| (years, (route.profit * years - route.cost as f64) * currency.rate as f64);
        (format!("{rank}. {}", route.engine), vec![at(0.0), at(CHARTED_YEARS)])
    };
    let chart = Chart {
        title: "Profit so far, less the cost".into(),
        x_label: "Years".into(),
        y_label: currency.code.into(),
        lines: (1..).zip(&plan.routes).take(CHARTED_ROUTES).map(balance).collect(),
        ..Chart::default()
    };
    explanation.draw(chart, size);
    explanation
}

/// A route's own row. In a save it is below what it carries, and above its sites and any subsidy.
fn rows(route: &Proposal, scope: Scope, currency: Currency) -> Vec<[String; 6]> {
    let alone =
        |text: String| std::array::from_fn(|column| if column == 0 { text.clone() } else { String::new() });
    let mut rows = Vec::new();
    let places = if scope == Scope::WholeMap {
        format!(" from {} to {}", route.from, route.to)
    } else {
        String::new()
    };
    if scope != Scope::Figures {
        rows.push(alone(format!("{}{places}, {}", title(&load(route)), counted(route.distance, "tile"))));
    }
    rows.push([
        format!("{}{}", if scope == Scope::Figures { "" } else { "  " }, fleet(route)),
        stations(route),
        currency.show(route.profit),
        currency.show(route.cost as f64),
        route.payback_years.map_or("never".into(), |years| format!("{years:.1} years")),
        format!("{:.0}%", route.rating_percent),
    ]);
    rows.extend(
        route
            .stations
            .iter()
            .zip(["Load", "Deliver"])
            .map(|(site, task)| alone(format!("  {task} {}", tiles(site)))),
    );
    if let Some((sum, months)) = route.subsidy.zip(route.subsidy_months_left) {
        rows.push(alone(format!(
            "  A subsidy adds about {}, if won within {}.",
            currency.roughly(sum),
            counted(months, "month")
        )));
    }
    rows
}

/// Mail that rides with passengers goes without saying.
fn load(route: &Proposal) -> String {
    let second = route.second_cargo.filter(|_| route.mail_wagons == 0);
    Vec::from_iter([route.cargo].into_iter().chain(second)).join(" and ").to_lowercase()
}

fn tiles(site: &StationSite) -> String {
    let StationSite { north, south, .. } = site;
    let place = match (site.exists, north == south) {
        (true, _) => format!("at its own station, by {north}"),
        (_, true) => format!("at {north}"),
        _ => format!("on the tiles from {north} to {south}"),
    };
    place + if site.needs_earthworks { ", after earthworks." } else { "." }
}

fn left_out(left_out: &LeftOut, currency: Currency) -> String {
    let vehicle = ["train", "road vehicle", "ship", "aircraft"][left_out.mode as usize];
    match left_out.obstacle {
        Obstacle::NothingToCarry => {
            "The map has no such cargo that is still unserved and has somewhere to go.".into()
        }
        Obstacle::NotOnSale => format!("No {vehicle} that is on sale can carry the cargo."),
        Obstacle::UnknownModels => format!(
            "No {vehicle} of the base set is on sale for the cargo, and what a NewGRF's can do is not in the save."
        ),
        Obstacle::VehicleLimit => format!("The game's limit allows the company no further {vehicle}."),
        Obstacle::NoRoom => format!(
            "No {vehicle} can be used, because its stations have no site that is allowed, or no way between them."
        ),
        Obstacle::NoProfit => format!("No {vehicle} earns more than its running costs here."),
        Obstacle::OverBudget => format!(
            "The cheapest {vehicle} route that might pay costs {}, which is over the budget.",
            currency.show(left_out.least_cost.unwrap_or_default() as f64)
        ),
        Obstacle::TooWeak => {
            format!("No {vehicle} that might pay is strong enough to move a full load along this line.")
        }
    }
}

fn fleet(route: &Proposal) -> String {
    let engines = if route.engines > 1 { "double " } else { "" };
    let wagons = match (route.wagons, route.second_cargo) {
        (0, _) => String::new(),
        (wagons, None) => format!(" with {}", counted(wagons, "wagon")),
        (wagons, Some(second)) => {
            format!(" with {wagons} wagons, {} for {}", route.second_cargo_wagons, second.to_lowercase())
        }
    };
    format!("{} x {engines}{}{wagons}", route.vehicles, route.engine)
}

fn stations(route: &Proposal) -> String {
    let kind = match (route.platform.zip(route.platforms).zip(route.rail_type), route.airport, route.mode) {
        (Some(((tiles, platforms), rail)), ..) => {
            let track = ["rail", "electric", "monorail", "maglev"][rail as usize];
            format!("{track}, {platforms} x {}", counted(tiles, "tile"))
        }
        (_, Some(airport), _) => format!("{airport} airport"),
        (.., Mode::Ship) => "dock".into(),
        _ => "stop".into(),
    };
    kind + if route.full_load { ", full load" } else { "" }
}
