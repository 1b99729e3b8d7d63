//! Room for the plunder. A fleet that wins and leaves the resources behind is not what a raider wants.

use diagnostic::Result;

use super::problem::{Counts, Problem};
use crate::engine::Spoils;

/// A fleet has room enough if it carries this share of the plunder, over the battles that it wins.
const NEARLY_ALL: f64 = 0.99;

/// Freighters are added so many times at most, since each time some more of them are shot down.
const MOST_TOP_UPS: usize = 8;

impl Problem<'_> {
    /// What some ships carry.
    fn room(&self, counts: &[u64]) -> f64 {
        self.holds
            .iter()
            .flat_map(|holds| holds.each.iter().zip(counts))
            .map(|(each, &count)| each * count as f64)
            .sum()
    }

    /// The same fleet, with freighters added until it has room for all that is on offer, as far as there are any.
    pub(super) fn with_holds(&self, counts: Counts) -> Counts {
        let on_offer = self.holds.as_ref().map_or(0.0, |holds| holds.on_offer);
        self.with_room(counts, on_offer)
    }

    /// It takes more of the kind that it has the most room in, and then the cheapest room.
    fn with_room(&self, mut counts: Counts, wanted: f64) -> Counts {
        let Some(holds) = self.holds.as_ref().filter(|_| self.room(&counts) < wanted) else { return counts };
        let mut freighters = holds.freighters.clone();
        let preference =
            |group: usize| (counts[group] as f64 * holds.each[group], holds.each[group] / self.prices[group]);
        freighters
            .sort_by(|&a, &b| preference(b).partial_cmp(&preference(a)).unwrap_or(std::cmp::Ordering::Equal));
        for group in freighters {
            let more = ((wanted - self.room(&counts)) / holds.each[group]).ceil() as u64;
            counts[group] = counts[group].saturating_add(more).min(self.limits[group]);
        }
        counts
    }

    /// The same fleet, with freighters added for those that the battle costs it.
    pub(super) fn topped_up(&self, mut counts: Counts, runs: u64) -> Result<Counts> {
        let Some(holds) = self.holds.as_ref().filter(|holds| holds.on_offer > 0.0) else { return Ok(counts) };
        for _ in 0..MOST_TOP_UPS {
            let (battle, tally) = self.worst_battle(&counts, runs)?;
            let on_offer = battle.aftermath().map_or(holds.on_offer, |it| it.holds().on_offer);
            let taken = tally.extras[Spoils::PLUNDER].summary().mean / tally.success(self.request.side).p;
            // What is added suffers the same share of losses.
            let more =
                self.with_room(counts.clone(), self.room(&counts) * on_offer / taken.max(on_offer / 2.0));
            if taken >= NEARLY_ALL * on_offer || more == counts {
                break;
            }
            counts = more;
        }
        Ok(counts)
    }
}
