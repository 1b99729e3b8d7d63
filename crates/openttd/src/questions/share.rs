//! How a producer's output is divided.

use diagnostic::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::WhatIf;
use crate::{
    Rules,
    economy::{
        industry::Service,
        sharing::{self, Candidate},
    },
    within,
    world::at_most,
};

/// What a statue in the town adds to a station's rating.
const STATUE_POINTS: i64 = 26;

#[derive(Clone, Debug)]
pub struct Request {
    pub rules: Rules,
    pub amount: i64,
    /// At least one.
    pub stations: Vec<Candidate>,
}

/// How a producer's output is divided.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Shares")]
pub struct Answer {
    /// The units produced.
    pub amount: i64,
    /// What the first station gets.
    pub first_units: f64,
    /// The units that all stations get together.
    pub transported: f64,
    /// How well the industry counts as served.
    pub service: Service,
    /// Each station, yours first.
    pub stations: Vec<Share>,
    /// Each result is the first station's units.
    pub what_if: Vec<WhatIf>,
}

/// One station's share.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "StationShare")]
pub struct Share {
    /// 0 is you, and the rivals count from 1.
    pub company: u8,
    /// Its rating, out of 255.
    pub rating: i64,
    /// The whole units that it gets.
    pub units: i64,
    /// The 256ths of a unit that carry over to the next offer.
    pub fraction: i64,
}

/// Divides one offer, or a month's.
pub fn answer(request: &Request) -> Result<Answer> {
    within("amount", request.amount, 1..=65_535)?;
    at_most("ratings", request.stations.len(), 64)?;
    request.stations.iter().try_for_each(|station| within("ratings", station.rating, 0..=255).map(drop))?;

    let shares = |stations: &[Candidate]| sharing::shares_under(request.rules, request.amount, stations);
    let given = shares(&request.stations);
    let with_rating = |change, rating: i64| {
        let mut stations = request.stations.clone();
        stations[0].rating = rating.min(255);
        WhatIf::new(change, shares(&stations)[0] as f64 / 256.0)
    };
    let share = |(station, share): (&Candidate, &i64)| Share {
        company: station.company,
        rating: station.rating,
        units: share >> 8,
        fraction: share & 255,
    };
    Ok(Answer {
        amount: request.amount,
        first_units: given[0] as f64 / 256.0,
        transported: given.iter().sum::<i64>() as f64 / 256.0,
        service: Service::of(given.iter().sum(), request.amount << 8),
        stations: request.stations.iter().zip(&given).map(share).collect(),
        what_if: vec![
            with_rating("with a statue", request.stations[0].rating + STATUE_POINTS),
            with_rating("rated 100%", 255),
        ],
    })
}
