//! Aleryos: eight rounds, shields that fade and break, dodging, and the Weave Aegis.

mod cover;
mod lanes;
pub(crate) mod plain;
mod read;
mod rules;
mod split;
#[cfg(test)]
mod tests;
mod volleys;

use dice::Vectors;
pub(crate) use read::{KEYS, read};
pub(crate) use rules::shield_tenths;
use rules::{Design, Kind, MAX_ROUNDS};
pub use split::DamageSplit;

use crate::{
    Figure, Side, Sides,
    crowd::Crowding,
    roster::{self, Listing, MAX_RECORDED},
    ruleset::{Build, FastEngine, Offer, Regime, Ruleset},
    scenario,
};

type Group = roster::Group<Design>;

#[derive(Clone, Debug)]
pub(crate) struct Battle {
    pub(crate) groups: Sides<Vec<Group>>,
    is_on_ground: bool,
    /// The switches are `None` where the scenario leaves them to our reading.
    max_rounds: Option<u64>,
    dock_protection: Option<f64>,
}

impl Battle {
    fn max_rounds(&self) -> u64 {
        self.max_rounds.unwrap_or(MAX_ROUNDS)
    }

    fn dock_protection(&self) -> f64 {
        self.dock_protection.unwrap_or(0.0)
    }

    /// Whether dock protection, when it holds, keeps this group out of the battle.
    fn docks(side: Side, design: Design) -> bool {
        side == Side::Defender && design.kind.is_fleet()
    }

    /// That, for each of the defender's groups.
    pub(crate) fn docking(&self) -> Vec<bool> {
        self.groups.defender.iter().map(|group| Self::docks(Side::Defender, group.design)).collect()
    }

    /// Units are hit in turn on the ground, and Aegises cover in turn, so those keep their order.
    fn crowding(&self, design: Design, elsewhere: Crowding) -> Crowding {
        if self.is_on_ground || design.kind == Kind::Aegis { Crowding::ARRAYS } else { elsewhere }
    }
}

impl Ruleset for Battle {
    fn listings(&self) -> Sides<Vec<&Listing>> {
        self.groups.listings()
    }

    fn figures(&self) -> Sides<Vec<Vec<(&'static str, Figure)>>> {
        let points = |thousandths: i64| Figure::Number(thousandths as f64 / 1000.0);
        let row = |Group { design, .. }: &Group| {
            let kind = Kind::NAMES.into_iter().find(|&(_, kind)| kind == design.kind);
            vec![
                ("kind", kind.map_or(Figure::None, |(name, _)| Figure::Text(name.into()))),
                ("hull", points(design.hull)),
                ("shield", points(design.shield)),
                ("shots", Figure::Whole(design.shots)),
                ("damage", points(design.damage)),
                ("dodge", Figure::Chance((design.dodge * 1e12).round() / 1e12)),
            ]
        };
        self.groups.map(|groups| groups.iter().map(row).collect())
    }

    fn builds(&self) -> Sides<Vec<Build>> {
        let build = |&Group { design: Design { hull, shield, .. }, .. }: &Group| Build {
            full_hull: hull as u64,
            hull: hull as u64,
            shield: shield as u64,
        };
        self.groups.map(|groups| groups.iter().map(build).collect())
    }

    fn offers(&self) -> Vec<Offer> {
        let (units, pairs) = (self.groups.units(), self.groups.pairs() as f64);
        let shots =
            6.0 * self.groups.all().map(|group| (group.count * (group.design.shots + 1)) as f64).sum::<f64>();
        let memory = |group: &Group| self.crowding(group.design, Crowding::TUNED).memory(group.count);
        let mut offers = vec![Offer {
            regime: Regime::Volleys(Crowding::TUNED),
            time: 4000.0 * pairs
                + (1.5 * shots)
                    .min(300.0 * (shots * pairs).sqrt() + if self.is_on_ground { shots } else { 0.0 }),
            memory: self.groups.all().map(memory).sum(),
        }];
        if self.groups.most_units() <= MAX_RECORDED {
            offers.push(Offer {
                regime: Regime::Plain,
                time: 20.0 * shots,
                memory: plain::UNIT_BYTES * units,
            });
        }
        if lanes::grain(self).is_some() {
            let aegises: u64 = self
                .groups
                .all()
                .filter(|group| group.design.kind == Kind::Aegis)
                .map(|group| group.count)
                .sum();
            let time = shots * (0.5 + 0.004 * units as f64 + 0.03 * pairs + 0.2 * aegises as f64);
            offers.push(Offer { regime: Regime::Lanes, time, memory: 1 << 20 });
        }
        offers
    }

    fn fast(&self, regime: Regime, vectors: Vectors) -> Box<dyn FastEngine + '_> {
        match regime {
            Regime::Volleys(crowding) => Box::new(volleys::Volleys::new(self, crowding)),
            _ => fearless_simd::dispatch!(vectors.level(), simd => Box::new(lanes::Lanes::new(simd, self))),
        }
    }

    fn other_readings(&self) -> Vec<(&'static str, scenario::Battle)> {
        let mut others = Vec::new();
        if self.max_rounds.is_none() {
            others.push(("max_rounds = 6", Self { max_rounds: Some(6), ..self.clone() }));
        }
        let can_dock = self.groups.defender.iter().any(|group| group.design.kind.is_fleet());
        if self.dock_protection.is_none() && can_dock && !self.is_on_ground {
            others.push(("dock_protection = 1", Self { dock_protection: Some(1.0), ..self.clone() }));
        }
        others.into_iter().map(|(switch, battle)| (switch, scenario::Battle::Aleryos(battle))).collect()
    }
}
