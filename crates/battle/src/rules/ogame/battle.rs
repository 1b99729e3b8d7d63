//! An OGame battle that has been checked.

use std::collections::BTreeMap;

use super::{catalogue::Catalogue, rules::Design, settings::Settings};
use crate::engine::{self, Side, Sides};

pub(super) type Group = engine::Group<Design>;

#[derive(Clone, Debug)]
pub(super) struct Battle {
    pub(super) groups: Sides<Vec<Group>>,
    pub(super) catalogue: Catalogue,
    pub(super) has_rapid_fire: bool,
    /// What groups state themselves: by the shooter's `guns` and the target's `model`.
    pub(super) own_rapid_fire: BTreeMap<(u16, u16), u32>,
    pub(super) settings: Settings,
    /// Metal, crystal and deuterium on the planet.
    pub(super) resources: [f64; 3],
}

impl Battle {
    pub(super) fn rapid_fire(&self, shooter: Design, target: Design) -> u32 {
        match self.own_rapid_fire.get(&(shooter.guns, target.model)) {
            _ if !self.has_rapid_fire => 1,
            Some(&shots) => shots,
            None => self.catalogue.rapid_fire(shooter.kind, target.kind),
        }
    }

    /// The shots that a side fires in the first round, on average.
    pub(super) fn opening_shots(&self, side: Side) -> f64 {
        let targets = &self.groups[side.enemy()];
        let of_group = |shooter: &Group| {
            let ending = |target: &Group| {
                target.count as f64 / f64::from(self.rapid_fire(shooter.design, target.design))
            };
            shooter.count as f64 * engine::units(targets) as f64
                / targets.iter().map(ending).sum::<f64>().max(1e-9)
        };
        self.groups[side].iter().map(of_group).sum()
    }
}
