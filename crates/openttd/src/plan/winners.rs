//! Which of the designs that were run in full are proposed.

use super::{Proposal, Rank, Request};

/// Profits within this share of each other are a tie, since another seed could turn them round.
pub(super) const TIE: f64 = 0.005;

/// The best route of each `kind`, the best first. A tie goes to the one that earns most after `interest` on its cost, in percent.
pub(super) fn best_of_each<K: PartialEq>(
    mut routes: Vec<Proposal>,
    kind: impl Fn(&Proposal) -> K,
    interest: i64,
    request: &Request,
) -> Vec<Proposal> {
    let score = |route: &Proposal| request.score(route.profit, route.payback_years);
    let after_interest = |route: &Proposal| route.profit - (route.cost * interest) as f64 / 100.0;
    routes.sort_by(|a, b| score(b).total_cmp(&score(a)));
    // Each with the highest profit of its kind.
    let mut winners: Vec<(Proposal, f64)> = Vec::new();
    for route in routes {
        let profit = route.profit;
        match winners.iter_mut().find(|(winner, _)| kind(winner) == kind(&route)) {
            None => winners.push((route, profit)),
            Some((winner, highest)) => {
                let is_tied = request.rank == Rank::Profit && profit >= (1.0 - TIE) * *highest;
                if is_tied && after_interest(&route) > after_interest(winner) {
                    *winner = route;
                }
            }
        }
    }
    winners.sort_by(|a, b| score(&b.0).total_cmp(&score(&a.0)));
    winners.into_iter().map(|(route, _)| route).collect()
}
