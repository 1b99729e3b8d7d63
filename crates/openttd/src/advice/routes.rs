//! Each route, with what limits it.

use schemars::JsonSchema;
use serde::Serialize;

use super::review::{Bottleneck, Review};
use crate::{TICKS_A_DAY, vehicles::Mode};

/// From this share of a leg's room, its vehicles are taken to be full.
pub(super) const FULL: f64 = 0.93;

/// The vehicles that have the same stops.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "AdvisedRoute")]
pub struct Route {
    /// Its vehicles and its ends.
    pub name: String,
    /// The ids of those that are running.
    pub vehicles: Vec<usize>,
    /// The days of a round, with any waiting for cargo.
    pub round_trip_days: f64,
    /// The share of a round that is lost to other traffic.
    pub delay_share: f64,
    /// The cargo for its fullest leg, over the room there. Above 1, cargo is left behind.
    pub load_share: f64,
    /// What keeps it from carrying more.
    pub limit: Limit,
    /// The station whose platforms, airport or stop that is.
    pub limited_at: Option<usize>,
    /// What it should be paid in a year, going by its measured times and its supply.
    pub estimated_income: f64,
    /// What its books show for last year. Credits for transfers are in it.
    pub income_last_year: f64,
}

/// What keeps a route from carrying more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RouteLimit")]
pub enum Limit {
    /// It carries all that it gets.
    Supply,
    /// Its vehicles are full, and there is room for more of them.
    Vehicles,
    /// A rail station is full.
    Platforms,
    /// An airport is.
    Airport,
    /// A road stop is.
    Stop,
    /// Its track or road is.
    Line,
}

pub(super) fn routes(review: &Review) -> Vec<Route> {
    let model = review.model;
    let route = |lines: &Vec<usize>| {
        let main = *lines.iter().max_by_key(|&&line| model.lines[line].vehicles.len())?;
        let line = &model.lines[main];
        let work = model.work(&model.now, main);
        let members = || {
            lines
                .iter()
                .flat_map(|&line| model.lines[line].vehicles.iter().map(move |&member| (line, member)))
        };
        let round = model.now.fleets[main].count * review.year() / work.rounds.max(1e-3);
        let (limit, limited_at) = match review.bottleneck(main) {
            _ if work.fullest.2 < FULL => (Limit::Supply, None),
            None => (Limit::Vehicles, None),
            Some(Bottleneck::Way) => (Limit::Line, None),
            Some(Bottleneck::Berth(place)) => {
                let limit = match line.first.mode {
                    Mode::Train => Limit::Platforms,
                    Mode::Aircraft => Limit::Airport,
                    _ => Limit::Stop,
                };
                (limit, Some(line.stops[place].station))
            }
        };
        let hundredths = |share: f64| (share.min(10.0) * 100.0).round() / 100.0;
        let booked = members()
            .map(|(line, (_, it))| it.profit_last_year() as f64 + model.now.fleets[line].running_cost);
        let income = lines.iter().map(|&line| model.work(&model.now, line).income).sum::<f64>();
        Some(Route {
            name: review.route_name(line.route),
            vehicles: members().map(|(_, (id, _))| id).collect(),
            round_trip_days: (round / TICKS_A_DAY as f64).round(),
            delay_share: hundredths(line.legs.iter().map(|leg| leg.delay).sum::<f64>() / round.max(1.0)),
            load_share: hundredths(work.fullest.2),
            limit,
            limited_at,
            estimated_income: (income * if review.save.doubts.cargoes { model.trust(main) } else { 1.0 })
                .round(),
            income_last_year: booked.sum::<f64>().round(),
        })
    };
    let known = review.routes.values().filter(|_| !review.save.doubts.patch_pack);
    known.filter_map(route).filter(|route| !route.vehicles.is_empty()).collect()
}
