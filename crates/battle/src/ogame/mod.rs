//! OGame: six rounds, shields that come back, explosions and rapid fire.

mod catalogue;
mod packed;
pub(crate) mod plain;
mod read;
mod rules;
mod shots;
#[cfg(test)]
mod tests;
mod volleys;

pub(crate) use catalogue::Catalogue;
use dice::{Stream, Vectors, trials::Halt};
pub(crate) use read::{KEYS, read};
use rules::Design;

use crate::{
    Figure, Outcome, Side, Sides,
    crowd::Crowding,
    outcome::Fought,
    roster::{self, Listing, MAX_RECORDED},
    ruleset::{FastEngine, Offer, Regime, Ruleset},
};

type Group = roster::Group<Design>;

#[derive(Clone, Debug)]
pub(crate) struct Battle {
    groups: Sides<Vec<Group>>,
    catalogue: Catalogue,
    has_rapid_fire: bool,
}

impl Battle {
    fn rapid_fire(&self, shooter: Design, target: Design) -> u32 {
        if self.has_rapid_fire { self.catalogue.rapid_fire(shooter.kind, target.kind) } else { 1 }
    }

    /// The shots that a side fires in the first round, on average.
    fn opening_shots(&self, side: Side) -> f64 {
        let targets = &self.groups[side.enemy()];
        let of_group = |shooter: &Group| {
            let ending = |target: &Group| {
                target.count as f64 / f64::from(self.rapid_fire(shooter.design, target.design))
            };
            shooter.count as f64 * roster::units(targets) as f64
                / targets.iter().map(ending).sum::<f64>().max(1e-9)
        };
        self.groups[side].iter().map(of_group).sum()
    }
}

impl Ruleset for Battle {
    fn listings(&self) -> Sides<Vec<&Listing>> {
        self.groups.listings()
    }

    fn figures(&self) -> Sides<Vec<Vec<(&'static str, Figure)>>> {
        let row = |Group { design, .. }: &Group| {
            [("weapon", design.weapon), ("shield", design.shield), ("hull", design.hull)]
                .map(|(key, points)| (key, Figure::Whole(points)))
                .to_vec()
        };
        self.groups.map(|groups| groups.iter().map(row).collect())
    }

    fn offers(&self) -> Vec<Offer> {
        let (units, pairs) = (self.groups.units(), self.groups.pairs());
        let shots =
            3.0 * (self.opening_shots(Side::Attacker) + self.opening_shots(Side::Defender) + units as f64);
        let crowding = Crowding::TUNED;
        let mut offers = vec![Offer {
            regime: Regime::Volleys(crowding),
            time: 3000.0 * pairs as f64 + (0.8 * shots).min(1500.0 * (shots * pairs as f64).sqrt()),
            memory: 64 * pairs + self.groups.all().map(|group| crowding.memory(group.count)).sum::<u64>(),
        }];
        if self.groups.most_units() <= MAX_RECORDED {
            offers.push(Offer {
                regime: Regime::Plain,
                time: 20.0 * shots,
                memory: plain::UNIT_BYTES * units,
            });
        }
        if shots::can_fight(self) {
            offers.push(Offer { regime: Regime::Shots, time: 2.0 * shots, memory: shots::memory(self) });
        }
        offers
    }

    fn plain(&self, dice: &mut Stream, halt: Halt) -> Fought<Outcome> {
        plain::fight(self, dice, &mut (), halt)
    }

    fn fast(&self, regime: Regime, _: Vectors) -> Box<dyn FastEngine + '_> {
        match regime {
            Regime::Volleys(crowding) => Box::new(volleys::Volleys::new(self, crowding)),
            _ => Box::new(shots::Shots::new(self)),
        }
    }
}
