//! The performance rating, part by part.

use schemars::JsonSchema;
use serde::Serialize;

use crate::economy::company::{HEADQUARTERS, PARTS, Part, Standing, TITLES};

/// A company's performance rating.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Performance")]
pub struct Answer {
    /// From 0 to 1,000.
    pub rating: i64,
    /// The title that the game gives for it.
    pub title: &'static str,
    /// The next title up.
    pub next_title: Option<&'static str>,
    /// The points that it still takes.
    pub points_to_next_title: Option<i64>,
    /// The points until the headquarters grow.
    pub points_to_next_headquarters: Option<i64>,
    /// The nine parts of the rating.
    pub parts: Vec<PartScore>,
    /// The unfinished parts whose next point takes the smallest step, next to what they have.
    pub nearest: Vec<&'static str>,
    /// The least that the rating can be, whatever the parts that were not given.
    pub lowest_rating: i64,
    /// The most that it can be.
    pub highest_rating: i64,
}

/// One part of the performance rating.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "PerformancePart")]
pub struct PartScore {
    /// What it measures.
    pub part: &'static str,
    /// The company's figure. Money is in pounds.
    pub value: i64,
    /// The figure that earns all of its points.
    pub target: i64,
    /// The points that it earns now.
    pub points: i64,
    /// The most points that it can earn.
    pub most: i64,
    /// How much more earns the next point.
    pub to_next_point: Option<i64>,
    /// Whether its figure was given. If not, `rating` takes the figure as 0.
    pub is_given: bool,
    #[serde(skip)]
    pub is_money: bool,
}

/// Rates a company. `given` says which of the [`PARTS`] are known.
pub fn answer(standing: &Standing, given: [bool; 9]) -> Answer {
    let score = |((part, value), is_given): ((&Part, i64), bool)| {
        let points = part.points(value);
        let to_next_point = (points < part.weight)
            .then(|| ((points + 1) * part.target + part.weight - 1) / part.weight - value);
        PartScore {
            part: part.name,
            value,
            target: part.target,
            points,
            most: part.weight,
            to_next_point,
            is_given,
            is_money: part.is_money,
        }
    };
    let rating = standing.rating();
    let parts: Vec<_> = PARTS.iter().zip(standing.values()).zip(given).map(score).collect();
    let unknown = || parts.iter().filter(|part| !part.is_given);
    let mut open: Vec<_> = parts
        .iter()
        .filter(|part| part.is_given)
        .filter_map(|part| Some((part.to_next_point? as f64 / part.value.max(1) as f64, part.part)))
        .collect();
    open.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rank = TITLES.partition_point(|&(from, _)| from <= rating);
    Answer {
        rating,
        lowest_rating: rating - unknown().map(|part| part.points).sum::<i64>(),
        highest_rating: rating + unknown().map(|part| part.most - part.points).sum::<i64>(),
        title: TITLES[rank - 1].1,
        next_title: TITLES.get(rank).map(|&(_, title)| title),
        points_to_next_title: TITLES.get(rank).map(|&(from, _)| from - rating),
        points_to_next_headquarters: HEADQUARTERS
            .into_iter()
            .find(|&from| from > rating)
            .map(|from| from - rating),
        nearest: open.into_iter().take(3).map(|(_, part)| part).collect(),
        parts,
    }
}
