//! Low ratings, and cargo that piles up or is left.

use std::collections::BTreeSet;

use input::numbers::counted;

use super::{
    super::{
        finding::{Case, Kind, Planned},
        model::{Dock, payment},
        review::{Bottleneck, Review},
        todo::{Deed, Plan},
        words::figure,
    },
    rating,
};
use crate::{
    economy::station::percent,
    save::{Pile, Station},
};

/// What an old, slow vehicle holds by always waiting. Anything less can be mended.
const FAIR_RATING: i64 = 170;

/// The units waiting from which the rating suffers.
const PILE: i64 = 202;

/// Less cargo than this in a year is not worth a finding.
const TRICKLE: f64 = 24.0;

struct Stand<'a, 'b> {
    review: &'b Review<'a>,
    plan: &'b Plan<'b>,
    dock: Dock,
    station: &'a Station,
    pile: &'a Pile,
    cargo: String,
    loaders: BTreeSet<usize>,
}

pub(super) fn cases(review: &Review, plan: &Plan) -> Vec<Case> {
    let mut stands = Vec::new();
    for (&id, station) in &review.save.stations {
        for (&slot, pile) in &station.piles {
            let loaders = review.model.loaders((id, slot));
            if station.owner == review.company || !loaders.is_empty() {
                stands.push(Stand {
                    review,
                    plan,
                    dock: (id, slot),
                    station,
                    pile,
                    cargo: review.save.cargo_name(slot),
                    loaders,
                });
            }
        }
    }
    stands.sort_by_key(|stand| -stand.pile.total());
    review.until_stopped(stands).filter_map(|stand| stand.case()).collect()
}

/// The steps of the plan that bring more of a dock's cargo to its destination.
pub(super) fn steps_for(review: &Review, plan: &Plan, dock: Dock) -> Option<Planned> {
    let loaders = review.model.loaders(dock);
    let station = &review.save.stations[&dock.0];
    plan.remedy(review, |deed| match deed {
        Deed::Vehicles { line, change } => loaders.contains(line) && change.sold.is_empty(),
        Deed::FullLoad { route, .. } => review.routes[route].iter().any(|line| loaders.contains(line)),
        Deed::Statue { town } => *town == station.town && station.owner == review.company,
    })
}

impl Stand<'_, '_> {
    fn case(&self) -> Option<Case> {
        let holds = self.loaders.iter().flat_map(|&line| &self.review.model.lines[line].holds);
        match holds.filter(|(slot, _)| *slot == self.dock.1).map(|&(_, capacity)| capacity as i64).max() {
            Some(load) if self.pile.goods.waiting >= PILE.max(load * 3 / 2) => Some(self.piling()),
            Some(_) => self.low_rating(),
            None => self.uncollected(),
        }
    }

    fn found(&self, kind: Kind, what: &str, plural: &str) -> Case {
        Case::new(kind, (&self.station.name, self.station.spot), what, plural)
    }

    fn rating(&self) -> String {
        match self.review.save.doubts.cargoes || self.review.save.doubts.patch_pack {
            true => format!("It is rated {}%.", percent(self.pile.goods.rating)),
            false => rating::explained(self.pile.goods, self.station.owner == self.review.company),
        }
    }

    /// Under cargo distribution, the next stops that the pile waits for, with the longest queue first.
    fn queues(&self) -> Vec<(i64, usize)> {
        let mut queues =
            Vec::from_iter(self.pile.by_next_stop.iter().filter_map(|&(next, units)| Some((units, next?))));
        queues.sort_unstable_by(|a, b| b.cmp(a));
        queues
    }

    fn piling(&self) -> Case {
        const NAMED: usize = 3;
        let review = self.review;
        let queues = self.queues();
        let mut cause = Vec::new();
        let named = queues
            .iter()
            .take(NAMED)
            .map(|&(units, next)| format!("{} for {}", figure(units as f64), review.station_name(next)));
        let others = (queues.len() > NAMED)
            .then(|| format!("and others for {}", counted(queues.len() - NAMED, "more stop")));
        cause.extend((!queues.is_empty()).then(|| {
            format!("Of those units, there are {}.", Vec::from_iter(named.chain(others)).join(", "))
        }));

        // The line to the stop that most are waiting for is the one that overflows.
        let next = queues.first().map(|&(_, next)| next);
        let goes_there = |line: usize| {
            (0..review.model.lines[line].stops.len())
                .any(|leg| Some(review.model.lines[line].ends(leg)) == next.map(|next| [self.dock.0, next]))
        };
        let line = self
            .loaders
            .iter()
            .copied()
            .max_by_key(|&line| (goes_there(line), review.model.lines[line].vehicles.len()))
            .unwrap_or(0);
        let hops =
            review.save.hops.range((self.dock.1, self.dock.0, 0)..(self.dock.1, self.dock.0, usize::MAX));
        let taken: f64 = hops
            .filter(|((.., to), _)| next.is_none_or(|next| next == *to))
            .map(|(_, hop)| hop.carried)
            .sum();
        let bound = next.map_or(String::new(), |next| format!(" to {}", review.station_name(next)));
        cause.extend(
            (taken > 0.0)
                .then(|| format!("Your vehicles take about {} a year from there{bound}.", figure(taken))),
        );
        cause.push(self.rating());

        let remedy = match review.bottleneck(line) {
            Some(Bottleneck::Berth(place)) => {
                format!("More vehicles would only queue, because {} is full. Enlarge it first.", review.station_name(review.model.lines[line].stops[place].station))
            }
            Some(Bottleneck::Way) => "More vehicles would only queue, because their way is congested or is a single track. Widen it first.".into(),
            None if review.routes[&review.model.lines[line].route].iter().map(|&it| review.model.lines[it].vehicles.len()).sum::<usize>() == 1 && review.model.lines[line].train_length().is_some() => {
                "Give its train more wagons, or make sure that the line has signals and room for a second train.".into()
            }
            None => "More vehicles would not pay, or cannot be bought now.".into(),
        };
        let what = format!("has {} {} waiting", figure(self.pile.total() as f64), self.cargo);
        let case = self.found(Kind::CargoPilingUp, &what, "piles of cargo are building up at stations");
        case.because(cause.join(" ")).remedy(remedy).or_planned(steps_for(review, self.plan, self.dock))
    }

    /// A station that loses cargo counts its pile against the stations where that cargo began.
    fn overflow(&self) -> Option<(Dock, i64)> {
        let (id, slot) = self.dock;
        let elsewhere = self.review.save.stations.iter().filter(|&(&other, _)| other != id);
        let piles = elsewhere.filter_map(|(&other, station)| {
            Some(((other, slot), *station.piles.get(&slot)?.by_source.get(&id)?))
        });
        piles.max_by_key(|&(_, units)| units).filter(|&(_, units)| {
            self.pile.goods.backlog > self.pile.total().max(PILE / 2) && units > PILE / 2
        })
    }

    fn low_rating(&self) -> Option<Case> {
        let review = self.review;
        let rating = self.pile.goods.rating;
        let [_, supply] = review.model.at(&review.model.now, self.dock)?;
        if rating >= FAIR_RATING || supply < TRICKLE {
            return None;
        }
        let what = format!("has a low rating for {}", self.cargo);
        let case = self.found(Kind::LowRating, &what, "station ratings are low");
        let Some((further_on, units)) = self.overflow() else {
            let case = case.because(self.rating()).remedy("No remedy that can be bought now would pay.");
            return Some(case.or_planned(steps_for(review, self.plan, self.dock)));
        };
        let name = review.station_name(further_on.0);
        let cause = format!(
            "It is rated {}%. Its {} overflows further on: {} units of it wait at {name}, and the game counts them against this station.",
            percent(rating),
            self.cargo,
            figure(units as f64)
        );
        let remedy = format!("Carry more from {name}. More vehicles here would not help.");
        let steps = steps_for(review, self.plan, further_on)
            .map(|steps| Planned { text: format!("{remedy} {}", steps.text), ..steps });
        Some(case.because(cause).remedy(remedy).or_planned(steps))
    }

    fn uncollected(&self) -> Option<Case> {
        /// After so many cycles, no points are left for pickups.
        const NO_PICKUP: i64 = 21;
        let review = self.review;
        let (id, slot) = self.dock;
        // A vehicle can call without an order to, and then the last pickup is recent.
        if (self.pile.total() as f64) < TRICKLE || self.pile.goods.since_pickup <= NO_PICKUP {
            return None;
        }
        let neighbours = review
            .model
            .lines
            .iter()
            .zip(&review.model.now.fleets)
            .filter(|(line, _)| line.stops.iter().any(|stop| stop.station == id));
        let takers = neighbours.flat_map(|(line, fleet)| {
            line.stops
                .iter()
                .map(move |stop| (&review.save.stations[&stop.station], fleet.quickest_round() / 2.0))
        });
        let paid = |&(to, ticks): &(&Station, f64)| {
            payment(review.save, review.save.cargo(slot), to.spot.distance(self.station.spot), ticks)
        };
        let best = takers
            .filter(|(to, _)| to.spot != self.station.spot && to.accepts(slot))
            .max_by(|a, b| paid(a).total_cmp(&paid(b)));
        let what = format!(
            "has {} {} that no vehicle is ordered to load",
            figure(self.pile.total() as f64),
            self.cargo
        );
        let case = self
            .found(Kind::CargoUncollected, &what, "stations hold cargo that no vehicle is ordered to load")
            .because(self.rating());
        let Some(best) = best else {
            return Some(case.remedy("Give it a route to a station that accepts it."));
        };
        let worth = review.save.cargo(slot).map(|_| paid(&best) * self.pile.total() as f64);
        let pays = worth
            .map_or(String::new(), |worth| format!(" What waits now would pay {}.", review.about(worth)));
        Some(case.remedy(format!("Carry it to {}, which accepts it.{pays}", best.0.name)))
    }
}
