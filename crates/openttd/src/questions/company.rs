//! The performance rating, part by part.

use serde::Serialize;

use crate::economy::company::{HEADQUARTERS, PARTS, Part, Standing, TITLES};

#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    pub rating: i64,
    pub title: &'static str,
    pub next_title: Option<&'static str>,
    pub points_to_next_title: Option<i64>,
    pub points_to_next_headquarters: Option<i64>,
    pub parts: Vec<PartScore>,
    /// The unfinished parts whose next point takes the smallest step, next to what they have.
    pub nearest: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PartScore {
    pub part: &'static str,
    pub value: i64,
    pub target: i64,
    pub points: i64,
    pub most: i64,
    pub to_next_point: Option<i64>,
    #[serde(skip)]
    pub is_money: bool,
}

/// Rates a company.
pub fn answer(standing: &Standing) -> Answer {
    let score = |(part, value): (&Part, i64)| {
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
            is_money: part.is_money,
        }
    };
    let (rating, parts): (_, Vec<_>) =
        (standing.rating(), PARTS.iter().zip(standing.values()).map(score).collect());
    let mut open: Vec<_> = parts
        .iter()
        .filter_map(|part| Some((part.to_next_point? as f64 / part.value.max(1) as f64, part.part)))
        .collect();
    open.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rank = TITLES.partition_point(|&(from, _)| from <= rating);
    Answer {
        rating,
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
