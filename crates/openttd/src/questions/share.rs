//! How a producer's output is divided.

use diagnostic::Result;
use serde::Serialize;

use super::WhatIf;
use crate::{
    Rules,
    economy::{
        industry::Service,
        sharing::{self, Candidate},
    },
    within,
};

#[derive(Clone, Debug)]
pub struct Request {
    pub rules: Rules,
    pub amount: i64,
    pub stations: Vec<Candidate>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    pub amount: i64,
    /// What the first station gets.
    pub first_units: f64,
    pub transported: f64,
    pub service: Service,
    pub stations: Vec<Share>,
    /// Each result is the first station's units.
    pub what_if: Vec<WhatIf>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Share {
    pub company: u8,
    pub rating: i64,
    pub units: i64,
    /// The 256ths of a unit that carry over to the next offer.
    pub fraction: i64,
}

/// Divides one offer, or a month's.
pub fn answer(request: &Request) -> Result<Answer> {
    within("the amount", request.amount, 1..=65_535)?;
    within("the number of stations", request.stations.len(), 1..=64)?;
    request.stations.iter().try_for_each(|station| within("a rating", station.rating, 0..=255).map(drop))?;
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
            with_rating("with a statue", request.stations[0].rating + 26),
            with_rating("rated 100%", 255),
        ],
    })
}
