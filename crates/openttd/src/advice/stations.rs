//! Low ratings, and cargo that piles up or is lost.

use super::{
    Case, HORIZON, Kind, counted, figure,
    lift::{Lift, sentence},
    network::{Dock, Line, Network, TICKS_A_YEAR},
};
use crate::{
    economy::station::{CYCLE_TICKS, TERMS, percent},
    save::{Pile, Station},
};

/// What an old, slow vehicle holds by always waiting. Anything less can be mended.
pub(super) const FAIR_RATING: i64 = 170;

/// The units waiting from which the rating suffers.
const PILE: i64 = 202;

struct Stand<'a, 'b> {
    network: &'b Network<'a>,
    dock: Dock,
    station: &'a Station,
    pile: &'a Pile,
    cargo: String,
}

pub(super) fn cases(network: &Network) -> Vec<Case> {
    let stands = network.stations().flat_map(|(id, station)| {
        let stand = move |(&slot, pile)| Stand {
            network,
            dock: (id, slot),
            station,
            pile,
            cargo: network.save.cargo_name(slot),
        };
        station.piles.iter().map(stand)
    });
    network.until_stopped(stands).filter_map(|stand| stand.case()).collect()
}

impl Stand<'_, '_> {
    fn case(&self) -> Option<Case> {
        let loads =
            self.network.loaders(self.dock).filter_map(|(line, _)| line.capacity.get(&self.dock.1).copied());
        match (self.network.main_line(self.dock), loads.max()) {
            (Some(line), Some(load)) if self.pile.goods.waiting >= PILE.max(load * 3 / 2) => {
                Some(self.piling(line))
            }
            (Some(_), _) => self.low_rating(),
            (None, _) => self.uncollected(),
        }
    }

    fn found(&self, kind: Kind, what: &str, plural: &str) -> Case {
        Case::new(kind, (&self.station.name, self.station.spot), what, plural)
    }

    fn yearly_loss(&self) -> f64 {
        self.pile.goods.mean_loss(self.network.save.rules) * TICKS_A_YEAR / CYCLE_TICKS as f64
    }

    /// The rating's terms, what is lost, and where the cargo wants to go.
    fn cause(&self) -> String {
        let save = self.network.save;
        let mut parts = Vec::new();
        let mut queues: Vec<_> =
            self.pile.by_next_stop.iter().filter_map(|&(next, units)| Some((units, next?))).collect();
        queues.sort_unstable_by(|a, b| b.cmp(a));
        let queue = |&(units, next): &(i64, usize)| {
            format!("{} for {}", figure(units as f64), save.stations[&next].name)
        };
        if !queues.is_empty() {
            let others = if queues.len() > 3 {
                format!(", and others for {}", counted(queues.len() - 3, "more stop"))
            } else {
                String::new()
            };
            parts.push(format!(
                "Of those units, there are {}{others}.",
                queues.iter().take(3).map(queue).collect::<Vec<_>>().join(", ")
            ));
        }
        if self.yearly_loss() >= 10.0 {
            parts.push(format!("It loses about {} units a year.", figure(self.yearly_loss())));
        }
        parts.push(match save.doubts.cargoes {
            true => format!("It is rated {}%.", percent(self.pile.goods.rating)),
            false => self.network.explain_rating(self.dock),
        });
        parts.join(" ")
    }

    /// The line to strengthen: under cargo distribution, the one to the stop that most are waiting for.
    fn busiest<'c>(&'c self, main: &'c Line<'c>) -> &'c Line<'c> {
        let next = self.pile.by_next_stop.iter().max_by_key(|(_, units)| units).and_then(|&(next, _)| next);
        let goes_there = |line: &&Line| line.stops.iter().any(|stop| Some(stop.station) == next);
        let lines = self.network.loaders(self.dock).map(|(line, _)| line);
        lines.filter(goes_there).max_by_key(|line| line.vehicles.len()).unwrap_or(main)
    }

    fn piling(&self, main: &Line) -> Case {
        let (network, line, waiting) = (self.network, self.busiest(main), self.pile.total() as f64);
        let points = TERMS[2].1 - network.terms(self.dock)[2];
        let more = self.yearly_loss() + network.gain(self.dock, points);
        // Enough for what a better rating brings, and to clear the pile in two years.
        let count = ((more + waiting / 2.0) / line.throughput(self.dock.1).max(1.0)).ceil().max(1.0);
        let (lift, value) = (network.more(line, count, points, ""), network.unit_value(self.dock));
        let pile_pays = value.map_or(String::new(), |value| {
            format!(" The pile itself would pay {}.", network.about(value * waiting))
        });
        let what = format!("has {} {} waiting", figure(waiting), self.cargo);
        self.found(Kind::CargoPilingUp, &what, "piles of cargo are building up at stations")
            .because(self.cause())
            .remedy(sentence(&format!("{}, if the line has room", lift.action)) + &pile_pays)
            .worth(value.map(|value| (more + waiting / HORIZON) * value - lift.yearly_cost))
            .cost(lift.cost)
    }

    fn low_rating(&self) -> Option<Case> {
        let (network, rating) = (self.network, self.pile.goods.rating);
        if rating >= FAIR_RATING || network.gain(self.dock, 255) < 12.0 {
            return None;
        }
        let what = format!("has a rating of {}% for {}", percent(rating), self.cargo);
        let case = self.found(Kind::LowRating, &what, "station ratings are low").because(self.cause());
        let (lifts, value) = (network.lifts(self.dock), network.unit_value(self.dock));
        let worth =
            |lift: &Lift| value.map(|value| network.gain(self.dock, lift.points) * value - lift.yearly_cost);
        let pays = |lift: &&Lift| worth(lift).is_none_or(|worth| worth > lift.cost / HORIZON);
        let (Some(cheapest), false) = (lifts.first(), network.save.doubts.cargoes) else {
            return Some(case.remedy("Call more often, or keep a vehicle loading."));
        };
        let lift = lifts.iter().find(pays);
        let said = |lift: &Lift| {
            format!("{}, for a rating of {}%", lift.action, percent((rating + lift.points).min(255)))
        };
        Some(match lift {
            Some(lift) => case.remedy(sentence(&said(lift))).worth(worth(lift)).cost(lift.cost),
            None => case
                .remedy(format!(
                    "So little comes that no remedy pays. The cheapest is to {}.",
                    said(cheapest)
                ))
                .worth(0.0),
        })
    }

    fn uncollected(&self) -> Option<Case> {
        let (network, (id, slot)) = (self.network, self.dock);
        // A vehicle can call without an order to, and then the last pickup is recent.
        if self.pile.total() < 20 || self.pile.goods.since_pickup <= 21 {
            return None;
        }
        let neighbours = network.lines.iter().filter(|line| line.stops.iter().any(|stop| stop.station == id));
        let takers = neighbours
            .flat_map(|line| line.stops.iter().map(move |stop| (stop.station, line.round_trip() / 2.0)));
        let takers = takers.filter(|&(to, _)| to != id && network.save.stations[&to].accepts(slot));
        let best = takers
            .filter_map(|(to, ticks)| Some((network.payment(self.dock, to, ticks)?, to)))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let what = format!(
            "has {} {} that no vehicle is ordered to load",
            figure(self.pile.total() as f64),
            self.cargo
        );
        let case = self
            .found(Kind::CargoUncollected, &what, "stations hold cargo that no vehicle is ordered to load")
            .because(self.cause());
        Some(match best {
            Some((value, to)) => {
                let units = network.supply(self.dock)
                    + network.gain(self.dock, (FAIR_RATING - self.pile.goods.rating).max(0));
                case.remedy(format!("Carry it to {}, which accepts it.", network.save.stations[&to].name))
                    .worth(units * value)
            }
            None => {
                case.remedy("Give it a route to a station that accepts it; `openttd plan` finds the best.")
            }
        })
    }
}
