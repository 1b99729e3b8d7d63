//! The rating that a service settles at.

use diagnostic::Result;
use dice::Stream;
use schemars::JsonSchema;
use serde::Serialize;

use super::WhatIf;
use crate::{
    Rules, Settings,
    economy::{
        sharing,
        station::{self, Goods, JOLTS, TERMS},
    },
    vehicles::Mode,
    within,
};

const DAYS_A_CYCLE: f64 = 2.5;
const CYCLES: usize = 4000;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub rules: Rules,
    pub settings: Settings,
    pub mode: Mode,
    pub speed: i64,
    pub age: i64,
    /// The days between pickups; 0 if a vehicle is always loading.
    pub interval: i64,
    pub statue: bool,
    /// Units a month on offer. With `None`, what is waiting stays as it is.
    pub production: Option<i64>,
    pub capacity: Option<i64>,
    pub waiting: i64,
    /// The rating now, out of 255.
    pub rating: i64,
    pub seed: u64,
}

/// The rating that a steady service settles at.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "StationRating")]
pub struct Answer {
    /// The average rating, out of 255.
    pub rating: i64,
    /// The same as the game shows it.
    pub percent: i64,
    /// The lowest that it falls to between pickups.
    pub lowest_percent: i64,
    /// The highest that it rises to.
    pub highest_percent: i64,
    /// The days until it first reaches the average.
    pub days_to_settle: f64,
    /// The units that wait, on average.
    pub waiting: f64,
    /// The units that are lost in a month.
    pub lost_a_month: f64,
    /// The seed of the dice for lost cargo.
    pub seed: u64,
    /// The terms that add up to the rating.
    pub terms: Vec<Term>,
    /// Each result is a rating in percent.
    pub what_if: Vec<WhatIf>,
    /// What advertising, a crash and the like do to it.
    pub events: Vec<Event>,
    #[serde(skip)]
    pub curve: Vec<(f64, f64)>,
}

/// One term of a station's rating.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RatingTerm")]
pub struct Term {
    /// What it measures.
    pub term: &'static str,
    /// Its average, in points out of 255.
    pub points: f64,
    /// The most that it can give.
    pub most: i64,
}

/// Something that moves a rating at once.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RatingEvent")]
pub struct Event {
    /// What happens.
    pub event: &'static str,
    /// The rating right after it.
    pub percent: i64,
    /// The days until the rating is back where it was.
    pub days: f64,
}

/// The goods after each cycle, and the units that it lost.
fn serve(request: &Request) -> Vec<(Goods, i64)> {
    let mut goods = Goods {
        rating: request.rating,
        is_rated: true,
        has_statue: request.statue,
        was_ship: request.mode == Mode::Ship,
        waiting: request.waiting,
        ..Goods::default()
    };
    let (dice, mut next_pickup) = (&mut Stream::new(request.seed, 0), 0.0);
    let cycle = |cycle: usize| {
        match request.production {
            Some(units) if goods.is_candidate(true) => {
                _ = goods.receive(
                    (sharing::alone(units, goods.rating) as f64 * DAYS_A_CYCLE
                        / request.settings.days_a_month()) as i64,
                )
            }
            Some(_) => {}
            None => goods.waiting = request.waiting,
        }
        while next_pickup <= cycle as f64 * DAYS_A_CYCLE {
            (goods.since_pickup, goods.last_speed, goods.last_age, goods.is_rated) =
                (0, request.mode.rated_speed(request.speed), request.age, true);
            goods.waiting -=
                request.production.map_or(0, |_| goods.waiting.min(request.capacity.unwrap_or(i64::MAX)));
            next_pickup += if request.interval == 0 { DAYS_A_CYCLE } else { request.interval as f64 };
        }
        let lost = goods.cycle(true, request.rules, dice);
        (goods, lost)
    };
    (0..CYCLES).map(cycle).collect()
}

fn settled(cycles: &[(Goods, i64)], figure: impl Fn(&(Goods, i64)) -> i64) -> f64 {
    cycles[CYCLES / 4..].iter().map(figure).sum::<i64>() as f64 / (CYCLES - CYCLES / 4) as f64
}

/// Runs a steady service, with vehicles that do not age, for some 27 years, and averages the last 20.
pub fn answer(request: &Request) -> Result<Answer> {
    within("speed", request.speed, 1..=65_535)?;
    within("age", request.age, 0..=255)?;
    within("interval", request.interval, 0..=2000)?;
    within("waiting", request.waiting, 0..=32_768)?;
    within("rating", request.rating, 0..=255)?;
    within("production", request.production.unwrap_or(0), 0..=100_000)?;
    within("capacity", request.capacity.unwrap_or(1), 1..=1_000_000)?;

    let cycles = serve(request);
    let rating_of = |cycles: &[(Goods, i64)]| settled(cycles, |(goods, _)| goods.rating).round() as i64;
    let (rating, steady) = (rating_of(&cycles), cycles[CYCLES / 4..].iter().map(|(goods, _)| goods.rating));
    let (lowest, highest) = (steady.clone().min().unwrap_or(rating), steady.max().unwrap_or(rating));
    let is_there = |now: i64| if request.rating < rating { now >= rating } else { now <= rating };
    let cycles_to_settle = if request.rating == rating {
        0
    } else {
        1 + cycles.iter().position(|(goods, _)| is_there(goods.rating)).unwrap_or(CYCLES)
    };

    let changes = [
        ("a statue in the town", Request { statue: true, ..*request }),
        ("a new vehicle", Request { age: 0, ..*request }),
        ("a vehicle half as fast again", Request { speed: request.speed * 3 / 2, ..*request }),
        ("calls twice as often", Request { interval: request.interval / 2, ..*request }),
        ("a vehicle always loading", Request { interval: 0, waiting: 0, capacity: None, ..*request }),
    ];
    let what_if = changes
        .map(|(change, request)| WhatIf::new(change, station::percent(rating_of(&serve(&request))) as f64));
    let event = |jolt: &station::Jolt| {
        let after = jolt.applied(rating, 0);
        Event {
            event: jolt.name,
            percent: station::percent(after),
            days: (((after - rating).abs() + 1) / 2) as f64 * DAYS_A_CYCLE,
        }
    };
    let term = |(index, (term, most)): (usize, _)| Term {
        term,
        most,
        points: settled(&cycles, |(goods, _)| goods.terms()[index]),
    };
    let shown = [request.rating].into_iter().chain(cycles.iter().map(|(goods, _)| goods.rating)).take(292);
    Ok(Answer {
        rating,
        percent: station::percent(rating),
        lowest_percent: station::percent(lowest),
        highest_percent: station::percent(highest),
        days_to_settle: cycles_to_settle as f64 * DAYS_A_CYCLE,
        waiting: settled(&cycles, |(goods, _)| goods.waiting),
        lost_a_month: settled(&cycles, |&(_, lost)| lost) * request.settings.days_a_month() / DAYS_A_CYCLE,
        seed: request.seed,
        terms: TERMS.into_iter().enumerate().map(term).collect(),
        what_if: what_if
            .into_iter()
            .filter(|what_if| what_if.result > station::percent(rating) as f64)
            .collect(),
        events: JOLTS.iter().map(event).collect(),
        curve: shown
            .enumerate()
            .map(|(cycle, rating)| (cycle as f64 * DAYS_A_CYCLE, station::percent(rating) as f64))
            .collect(),
    })
}
