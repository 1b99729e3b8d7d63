//! The families of faults. Each gives a case for every place or vehicle that has one.

mod acceptance;
mod bottlenecks;
mod company;
mod industries;
mod rating;
mod slowdowns;
mod stations;
mod towns;
mod track;
mod upkeep;
mod vehicles;

pub(super) use acceptance::at_risk;

use super::{finding::Case, review::Review, todo::Plan};

/// A step's gain counts in the first case that it mends, so the families that are nearest to its cause come first.
pub(super) fn all(review: &Review, plan: &Plan) -> Vec<Case> {
    let families: [fn(&Review, &Plan) -> Vec<Case>; 10] = [
        track::cases,
        vehicles::cases,
        bottlenecks::cases,
        slowdowns::cases,
        stations::cases,
        acceptance::cases,
        industries::cases,
        towns::cases,
        upkeep::cases,
        company::cases,
    ];
    review.until_stopped(families).flat_map(|cases| cases(review, plan)).collect()
}
