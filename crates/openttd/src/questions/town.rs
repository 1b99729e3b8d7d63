//! A town's opinion of a company, and its growth.

use diagnostic::Result;
use input::{Value, names};
use schemars::JsonSchema;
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
    world::at_most,
};

/// The game's type of a house that is neither small nor large.
const MIDDLING_HOUSE: usize = 6;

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

/// A local authority's opinion of you, and its town's growth.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "TownRating")]
pub struct Answer {
    /// Your rating in the end, from -1000 to 1000.
    pub rating: i64,
    /// What the game calls that rating.
    pub label: &'static str,
    /// Whether you may build a station.
    pub station_allowed: bool,
    /// How the rating now changes in a month.
    pub monthly_change: i64,
    /// The months until you may build a station, if waiting ever helps.
    pub months_until_station: Option<i64>,
    /// The tiles to plant with trees instead.
    pub trees_until_station: i64,
    /// The bribes to pay instead, if none is found out.
    pub bribes_until_station: i64,
    /// The price of one bribe in pounds, at low costs and before inflation.
    pub bribe_price: i64,
    /// The days between the town's tries at growing, if it grows.
    pub growth_days: Option<f64>,
    /// The rating after each deed, and after the months.
    pub steps: Vec<Step>,
    /// Each result is the days between tries at growing.
    pub what_if: Vec<WhatIf>,
}

/// One kind of deed, or the months that pass.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "TownStep")]
pub struct Step {
    /// The deed's name, or `months`.
    pub step: String,
    /// How many times it was done.
    pub done: i64,
    /// How many times the town refused it.
    pub refused: i64,
    /// The rating after it.
    pub rating: i64,
}

fn read_deed(typed: &str, rules: Rules) -> Result<(Deed, i64)> {
    let (name, times) = typed.split_once([':', '=']).unwrap_or((typed, "1"));
    let times = Value::new(name, times)
        .whole(0..=100_000)
        .map_err(|error| error.hint("write a deed as clear-trees:12"))?;
    let house = names::fold(name)
        .strip_prefix("house")
        .and_then(|id| if id.is_empty() { Some(MIDDLING_HOUSE) } else { id.parse().ok() });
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
    let deed =
        match house.map(|id| within("house", id, 0..=House::LAST_TYPE)).transpose()?.and_then(House::of_type)
        {
            Some(house) => Deed::Demolish(house),
            None => names::choose("deed", name, &deeds)?,
        };
    Ok((deed, times))
}

/// The days between tries at growing, on average, if it grows at all.
fn growth_days(growth: Growth) -> Option<f64> {
    (growth.chance() > 0.0).then(|| growth.interval() as f64 / TICKS_A_DAY as f64 / growth.chance())
}

/// Does the deeds, lets the months pass, and looks ahead.
pub fn answer(request: &Request) -> Result<Answer> {
    let growth = request.growth;
    let mut rating = within("rating", request.rating, -1000..=1000)?;
    let active = within("active", growth.active_stations, 0..=64_000)?;
    let idle = within("idle", request.idle_stations, 0..=64_000)?;
    at_most("deeds", request.deeds.len(), 200)?;
    within("houses", growth.houses, 0..=1_000_000)?;
    within("growth", growth.setting, 0..=4)?;
    let mut steps = Vec::new();
    for typed in &request.deeds {
        let (deed, times) = read_deed(typed, request.rules).map_err(|error| error.of_key("deeds"))?;
        let mut done = 0;
        while done < times && rating >= deed.needs(request.tolerance) {
            rating = deed.done(rating);
            done += 1;
        }
        steps.push(Step {
            step: typed.split([':', '=']).next().unwrap_or(typed).into(),
            done,
            refused: times - done,
            rating,
        });
    }
    let month = |rating| town::after_month(rating, active, idle);
    if within("months", request.months, 0..=12_000)? > 0 {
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
