//! A station's rating term by term, and the ways to lift it.

use super::{
    HORIZON, counted, listed,
    network::{Dock, Line, Network, TICKS_A_YEAR},
};
use crate::{
    TICKS_A_DAY,
    economy::{
        station::{CYCLE_TICKS, Goods, TERMS, percent},
        town,
    },
    vehicles::Mode,
};

/// The days between pickups that cost no points.
const FREE_DAYS: f64 = 10.0;

/// What new vehicles give over the three years in which they count.
const YOUTH: i64 = (33 + 20 + 10) / 3;

/// For each of the rating's [`TERMS`]: why it loses points, and what wins them back.
const TERMS_IN_WORDS: [(&str, &str); 5] = [
    ("its vehicles are slow", "faster vehicles"),
    ("pickups are rare", "more pickups"),
    ("much cargo is waiting", "less waiting cargo"),
    ("its vehicles are old", "newer vehicles"),
    ("you have no statue in the town", "a statue"),
];

/// Something that a player can do for a rating.
pub(super) struct Lift {
    pub(super) action: String,
    pub(super) points: i64,
    pub(super) cost: f64,
    pub(super) yearly_cost: f64,
}

impl Lift {
    /// Its cost a year, with what is paid once spread over the years.
    pub(super) fn burden(&self) -> f64 {
        self.cost / HORIZON + self.yearly_cost
    }
}

impl Network<'_> {
    fn goods(&self, (station, slot): Dock) -> Goods {
        self.save.stations[&station].piles[&slot].goods
    }

    /// The points of each term. That of pickups changes by the day, so its average is taken from the rating itself.
    pub(super) fn terms(&self, dock: Dock) -> [i64; 5] {
        let (goods, mut terms) = (self.goods(dock), self.goods(dock).terms());
        terms[1] = (goods.rating - (terms.iter().sum::<i64>() - terms[1])).clamp(0, TERMS[1].1);
        terms
    }

    /// The main cause of a rating, and what each term could still add.
    pub(super) fn explain_rating(&self, dock: Dock) -> String {
        let goods = self.goods(dock);
        let lacking = TERMS.iter().zip(self.terms(dock)).map(|((_, most), points)| percent(most - points));
        let mut gains: Vec<_> = lacking.zip(TERMS_IN_WORDS).filter(|&(gain, _)| gain > 0).collect();
        gains.sort_by_key(|&(gain, _)| -gain);
        let mut text = format!("It is rated {}%", percent(goods.rating));
        let Some((_, (cause, _))) = gains.first() else { return text + "." };
        text += &format!(", mainly because {cause}.");
        if goods.since_pickup > 0 {
            let days = goods.since_pickup * CYCLE_TICKS as i64 / TICKS_A_DAY as i64;
            text += &format!(" The last pickup was {} ago.", counted(days, "day"));
        }
        let gains: Vec<_> = gains.iter().map(|(gain, (_, cure))| format!("{gain} with {cure}")).collect();
        text + &format!(" In percentage points, it could rise by {}.", listed(&gains))
    }

    /// So many more vehicles like those of a line.
    pub(super) fn more(&self, line: &Line, count: f64, points: i64, why: &str) -> Lift {
        let [price, running] = self.costs(line);
        let action = format!("add {} like {}{why}", counted(count as i64, line.noun()), line.first().name);
        Lift { action, points, cost: count * price, yearly_cost: count * running }
    }

    fn pickups(&self, dock: Dock, line: &Line, points: i64) -> Lift {
        let waits = self.loaders(dock).any(|(_, stop)| stop.waits_for_full_load);
        if self.save.cargo(dock.1).is_some_and(|cargo| cargo.is_freight()) || waits {
            // A vehicle is always loading once the others can carry everything without it.
            let excess = self.supply(dock) + self.gain(dock, points) - self.room(dock);
            let count = (excess / line.throughput(dock.1).max(1.0) + 1.0).ceil().max(f64::from(waits));
            let mut lift = self.more(line, count, points, " so that one is always loading");
            lift.action = match (waits, count > 0.0) {
                (true, _) => lift.action,
                (false, true) => format!("order a full load there, and {}", lift.action),
                (false, false) => {
                    format!("order a full load there, so that a {} is always loading", line.noun())
                }
            };
            return lift;
        }
        let free = FREE_DAYS * TICKS_A_DAY as f64 * if line.first().mode == Mode::Ship { 4.0 } else { 1.0 };
        let calls: f64 = self
            .loaders(dock)
            .map(|(line, _)| line.vehicles.len() as f64 * TICKS_A_YEAR / line.round_trip())
            .sum();
        let missing = (TICKS_A_YEAR / free - calls) * line.round_trip() / TICKS_A_YEAR;
        let why = format!(" so that one calls every {:.0} days", free / TICKS_A_DAY as f64);
        match missing.ceil() {
            count @ 1.0.. => self.more(line, count, points, &why),
            _ => Lift {
                action: format!("space the calls with a timetable{why}"),
                points,
                cost: 0.0,
                yearly_cost: 0.0,
            },
        }
    }

    /// The ways to lift a dock's rating, with the cheapest points first.
    pub(super) fn lifts(&self, dock: Dock) -> Vec<Lift> {
        let (save, [_, pickup, waiting, age, statue]) = (self.save, self.terms(dock));
        let mut lifts = Vec::new();
        if let Some(line) = self.main_line(dock) {
            lifts.push(self.pickups(dock, line, TERMS[1].1 - pickup));
            lifts.push(self.more(line, 1.0, TERMS[2].1 - waiting, " to clear what waits"));
            let renewal =
                line.vehicles.iter().map(|vehicle| self.costs(line)[0] - vehicle.value() as f64).sum::<f64>();
            let action = format!("renew its {} every three years", counted(line.vehicles.len(), line.noun()));
            lifts.push(Lift { action, points: YOUTH - age, cost: 0.0, yearly_cost: renewal.max(0.0) / 3.0 });
        }
        lifts.push(Lift {
            action: format!("build a statue in {}", save.towns[&save.stations[&dock.0].town].name),
            points: TERMS[4].1 - statue,
            cost: town::action_price("statue", save.settings.construction_cost, save.inflation).unwrap_or(0)
                as f64,
            yearly_cost: 0.0,
        });
        lifts.retain(|lift| lift.points >= 8);
        lifts.sort_by(|a, b| (a.burden() / a.points as f64).total_cmp(&(b.burden() / b.points as f64)));
        lifts
    }
}

/// Some words as a sentence.
pub(super) fn sentence(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}
