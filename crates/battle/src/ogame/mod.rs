//! OGame: six rounds, shields that come back, explosions and rapid fire.

mod aftermath;
mod catalogue;
mod own;
mod packed;
pub(crate) mod plain;
mod read;
mod rules;
mod shots;
#[cfg(test)]
mod tests;
mod volleys;

use std::collections::BTreeMap;

pub(crate) use aftermath::Aftermath;
pub use aftermath::Spoils;
pub(crate) use catalogue::{Catalogue, RESOURCES, Unit};
use dice::Vectors;
pub(crate) use read::{KEYS, read};
use rules::Design;

use crate::{
    Figure, Side, Sides,
    crowd::Crowding,
    roster::{self, Listing, MAX_RECORDED},
    ruleset::{Build, FastEngine, Offer, Regime, Ruleset},
};

type Group = roster::Group<Design>;

#[derive(Clone, Debug)]
pub(crate) struct Battle {
    pub(crate) groups: Sides<Vec<Group>>,
    catalogue: Catalogue,
    has_rapid_fire: bool,
    /// What groups state themselves: by the shooter's `guns` and the target's `model`.
    own_rapid_fire: BTreeMap<(u16, u16), u32>,
    settings: aftermath::Settings,
    /// On the planet.
    pub(crate) resources: [f64; 3],
}

impl Battle {
    fn rapid_fire(&self, shooter: Design, target: Design) -> u32 {
        match self.own_rapid_fire.get(&(shooter.guns, target.model)) {
            _ if !self.has_rapid_fire => 1,
            Some(&shots) => shots,
            None => self.catalogue.rapid_fire(shooter.kind, target.kind),
        }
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
            [
                ("weapon", design.weapon),
                ("shield", design.shield),
                ("hull", design.hull),
                ("cargo", design.cargo),
            ]
            .map(|(key, points)| (key, Figure::Whole(points)))
            .to_vec()
        };
        self.groups.map(|groups| groups.iter().map(row).collect())
    }

    fn builds(&self) -> Sides<Vec<Build>> {
        let build = |Group { design, .. }: &Group| Build {
            full_hull: design.full_hull(),
            hull: design.full_hull(),
            shield: design.full_shield(),
        };
        self.groups.map(|groups| groups.iter().map(build).collect())
    }

    fn aftermath(&self) -> Option<Aftermath> {
        Some(Aftermath::new(self))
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

    fn fast(&self, regime: Regime, _: Vectors) -> Box<dyn FastEngine + '_> {
        match regime {
            Regime::Volleys(crowding) => Box::new(volleys::Volleys::new(self, crowding)),
            _ => Box::new(shots::Shots::new(self)),
        }
    }
}
