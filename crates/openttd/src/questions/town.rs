//! A town's opinion of a company, and its growth.

use diagnostic::{Diagnostic, Result};
use input::names;
use serde::Serialize;

use super::WhatIf;
use crate::{
    Rules, TICKS_A_DAY,
    economy::{
        houses::House,
        payment::Inflation,
        town::{self, Deed, Growth, Tolerance},
    },
    within,
};

#[derive(Clone, Debug)]
pub struct Request {
    pub rules: Rules,
    pub rating: i64,
    /// Each is a name, and after a colon how many times; a house's type follows its name, as in `house12`.
    pub deeds: Vec<String>,
    pub months: i64,
    pub idle_stations: i64,
    pub tolerance: Tolerance,
    pub growth: Growth,
}

#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    pub rating: i64,
    pub label: &'static str,
    pub station_allowed: bool,
    pub monthly_change: i64,
    pub months_until_station: Option<i64>,
    pub trees_until_station: i64,
    pub bribes_until_station: i64,
    pub bribe_price: i64,
    pub growth_days: Option<f64>,
    pub steps: Vec<Step>,
    /// Each result is the days between tries at growing.
    pub what_if: Vec<WhatIf>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub step: String,
    pub done: i64,
    pub refused: i64,
    pub rating: i64,
}

fn read_deed(typed: &str, rules: Rules) -> Result<(Deed, i64)> {
    let (name, times) = typed.split_once([':', '=']).unwrap_or((typed, "1"));
    let times = times.trim().parse().map_err(|_| {
        Diagnostic::new(format!("{} has no whole number after its colon", diagnostic::quoted(typed)))
            .hint("write a deed as clear-trees:12")
    })?;
    let house = names::fold(name)
        .strip_prefix("house")
        .and_then(|id| if id.is_empty() { Some(6) } else { id.parse().ok() });
    let deeds = [
        ("clear-trees", Deed::ClearTrees),
        ("plant-trees", Deed::PlantTrees),
        ("road-end", Deed::RemoveRoadEnd),
        ("road", Deed::RemoveRoad),
        ("bridge", Deed::RemoveBridge),
        ("tunnel", Deed::RemoveBridge),
        ("upgrade-bridge", if rules >= Rules::V15 { Deed::UpgradeBridge } else { Deed::BuildStation }),
        ("station", Deed::BuildStation),
        ("bribe", Deed::Bribe),
        ("bribe-discovered", Deed::BribeDiscovered),
    ];
    let deed = match house
        .map(|id| within("the house's type", id, 0..=House::LAST_TYPE))
        .transpose()?
        .and_then(House::of_type)
    {
        Some(house) => Deed::Demolish(house),
        None => names::choose("deed", name, &deeds)?,
    };
    Ok((deed, within("the number of deeds", times, 0..=100_000)?))
}

/// The days between tries at growing, on average, if it grows at all.
fn growth_days(growth: Growth) -> Option<f64> {
    (growth.chance() > 0.0).then(|| growth.interval() as f64 / TICKS_A_DAY as f64 / growth.chance())
}

/// Does the deeds, lets the months pass, and looks ahead.
pub fn answer(request: &Request) -> Result<Answer> {
    let (mut rating, growth) = (within("the rating", request.rating, -1000..=1000)?, request.growth);
    let (active, idle) = (
        within("the number of active stations", growth.active_stations, 0..=64_000)?,
        within("the number of idle stations", request.idle_stations, 0..=64_000)?,
    );
    within("the number of houses", growth.houses, 0..=1_000_000)?;
    within("the growth setting", growth.setting, 0..=4)?;
    let mut steps = Vec::new();
    for typed in &request.deeds {
        let (deed, times, mut done) =
            read_deed(typed, request.rules).map(|(deed, times)| (deed, times, 0))?;
        while done < times && rating >= deed.needs(request.tolerance) {
            (rating, done) = (deed.done(rating), done + 1);
        }
        steps.push(Step {
            step: typed.split([':', '=']).next().unwrap_or(typed).into(),
            done,
            refused: times - done,
            rating,
        });
    }
    let month = |rating| town::after_month(rating, active, idle);
    if within("the number of months", request.months, 0..=12_000)? > 0 {
        rating = (0..request.months).fold(rating, |rating, _| month(rating));
        steps.push(Step { step: "months".into(), done: request.months, refused: 0, rating });
    }

    let needed = Deed::BuildStation.needs(request.tolerance);
    let until = |step: &dyn Fn(i64) -> i64| {
        std::iter::successors(Some(rating), |&rating| Some(step(rating)))
            .take(1000)
            .position(|rating| rating >= needed)
            .map(|steps| steps as i64)
    };
    let changes = [
        ("food, and in desert water, each month", Growth { is_starved: false, ..growth }),
        ("one more active station", Growth { active_stations: active + 1, ..growth }),
        ("five active stations", Growth { active_stations: 5, ..growth }),
        ("funded buildings", Growth { is_funded: true, ..growth }),
    ];
    let quicker = |(change, other)| {
        growth_days(other)
            .filter(|&days| growth_days(growth).is_none_or(|now| days < now))
            .map(|days| WhatIf::new(change, days))
    };
    Ok(Answer {
        rating,
        label: town::label(rating),
        station_allowed: rating >= needed,
        monthly_change: month(rating) - rating,
        months_until_station: until(&month),
        trees_until_station: until(&|rating| Deed::PlantTrees.done(rating)).unwrap_or(0),
        bribes_until_station: until(&|rating| Deed::Bribe.done(rating)).unwrap_or(0),
        bribe_price: town::action_price("bribe", 0, Inflation::NONE).unwrap_or(0),
        growth_days: growth_days(growth),
        what_if: changes.into_iter().filter_map(quicker).collect(),
        steps,
    })
}
