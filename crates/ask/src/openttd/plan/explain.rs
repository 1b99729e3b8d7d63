//! A plan in words.

use chart::Chart;
use openttd::{
    Currency,
    plan::{LeftOut, Obstacle, Plan, Proposal},
    vehicles::Mode,
};

use crate::openttd::{Explanation, counted, rounded};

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
        return explanation;
    };
    let task = match scope {
        Scope::Figures => "The best route has".into(),
        _ => format!("Carry {} from {} to {} with", best.cargo.to_lowercase(), best.from, best.to),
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
    explanation.list(plan.left_out.iter().map(|it| left_out(it, currency)));
    let searched = format!(
        "These are the best of {} designs{within}, of which {} were simulated.",
        rounded(plan.designs as f64),
        rounded(plan.simulated as f64)
    );
    let again = format!("To get this answer again, use the seed {}.", plan.seed);
    explanation.list([&searched].into_iter().chain(&plan.notes).chain([&again]));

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

/// A route's own row, below its places if each route has its own, and above its subsidy if it has one.
fn rows(route: &Proposal, scope: Scope, currency: Currency) -> Vec<[String; 6]> {
    let alone =
        |text: String| std::array::from_fn(|column| if column == 0 { text.clone() } else { String::new() });
    let mut rows = Vec::new();
    if scope == Scope::WholeMap {
        rows.push(alone(format!(
            "{} from {} to {}, {} tiles",
            route.cargo, route.from, route.to, route.distance
        )));
    }
    rows.push([
        format!("{}{}", if scope == Scope::WholeMap { "  " } else { "" }, fleet(route)),
        stations(route),
        currency.show(route.profit),
        currency.show(route.cost as f64),
        route.payback_years.map_or("never".into(), |years| format!("{years:.1} years")),
        format!("{:.0}%", route.rating_percent),
    ]);
    if let Some((sum, months)) = route.subsidy.zip(route.subsidy_months_left) {
        rows.push(alone(format!(
            "  A subsidy adds about {}, if won within {}.",
            currency.roughly(sum),
            counted(months, "month")
        )));
    }
    rows
}

fn left_out(left_out: &LeftOut, currency: Currency) -> String {
    let vehicle = ["train", "road vehicle", "ship", "aircraft"][left_out.mode as usize];
    match left_out.obstacle {
        Obstacle::NothingToCarry => {
            "The map has no such cargo that is still unserved and has somewhere to go.".into()
        }
        Obstacle::NotOnSale => format!("No {vehicle} that is on sale can carry the cargo."),
        Obstacle::VehicleLimit => format!("The game's limit allows the company no further {vehicle}."),
        Obstacle::NoRoom => format!(
            "No {vehicle} can be used, because there is no room for its stations or no way between them."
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
    let wagons = match (route.wagons, route.mail_wagons) {
        (0, _) => String::new(),
        (wagons, 0) => format!(" with {}", counted(wagons as i64, "wagon")),
        (wagons, mail) => format!(" with {wagons} wagons, {mail} for mail"),
    };
    format!("{} x {engines}{}{wagons}", route.vehicles, route.engine)
}

fn stations(route: &Proposal) -> String {
    let kind = match (route.platform, route.airport, route.mode) {
        (Some(tiles), ..) => counted(tiles, "tile"),
        (_, Some(airport), _) => format!("{airport} airport"),
        (.., Mode::Ship) => "dock".into(),
        _ => "stop".into(),
    };
    kind + if route.full_load { ", full load" } else { "" }
}
