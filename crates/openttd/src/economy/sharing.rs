//! How a producer's offer is divided among the stations that cover it.

use std::cmp::Reverse;

use crate::Rules;

/// A station that may take the cargo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Its owner.
    pub company: u8,
    /// Its rating for the cargo, from 0 to 255.
    pub rating: i64,
}

fn best_first(stations: &[Candidate]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..stations.len()).filter(|&index| stations[index].rating > 0).collect();
    order.sort_by_key(|&index| Reverse(stations[index].rating));
    order
}

/// The 256ths of a unit that a station gets of an offer when it has no rival.
pub fn alone(amount: i64, rating: i64) -> i64 {
    amount * (rating + 1)
}

/// The 256ths of a unit that each station gets of an offer of at most 255.
pub fn shares(amount: i64, stations: &[Candidate]) -> Vec<i64> {
    let (order, mut shares) = (best_first(stations), vec![0; stations.len()]);
    let Some(&top) = order.first() else { return shares };
    let (mut best, mut sum) = ([0; 256], [0; 256]);
    for &Candidate { company, rating } in stations {
        best[usize::from(company)] = rating.max(best[usize::from(company)]);
        sum[usize::from(company)] += rating;
    }
    let (pool, all_best) = (alone(amount, stations[top].rating), best.iter().sum::<i64>());
    for &index in &order {
        let company = usize::from(stations[index].company);
        shares[index] = pool * best[company] * stations[index].rating / all_best / sum[company];
    }
    let left = pool - shares.iter().sum::<i64>();
    order.iter().take(left as usize).for_each(|&index| shares[index] += 1);
    shares
}

/// The whole units that each station gets by the wiki's page, which describes the game before 1.1.
pub fn wiki_shares(amount: i64, stations: &[Candidate]) -> Vec<i64> {
    let (order, mut units) = (best_first(stations), vec![0; stations.len()]);
    let Some(&first) = order.first() else { return units };
    let (best, halved) =
        (stations[first].rating, order.get(1).map_or(0, |&second| stations[second].rating / 2));
    let allotted = ((best * amount + 1) / (best + halved)).min(amount);
    units[first] = (allotted * best + 254) / 255;
    if let Some(&second) = order.get(1) {
        units[second] = ((amount - allotted) * halved + 254) / 255;
    }
    units
}

/// The 256ths of a unit that each station gets, by the game's rule or the wiki's.
pub fn shares_under(rules: Rules, amount: i64, stations: &[Candidate]) -> Vec<i64> {
    match rules {
        Rules::Wiki => wiki_shares(amount, stations).into_iter().map(|units| units << 8).collect(),
        _ => shares(amount, stations),
    }
}
