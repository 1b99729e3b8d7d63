//! A Ferion battle that has been checked.

use super::{
    rules::{self, Design, MAX_CYCLES, Ministers, Planet},
    switches::{Order, Switches},
};
use crate::engine::{self, Side, Sides};

pub(crate) type Group = engine::Group<Design>;

#[derive(Clone, Debug)]
pub(crate) struct Battle {
    pub(crate) groups: Sides<Vec<Group>>,
    /// Each ship's own, where they differ within a group. Only the plain engine looks at them.
    pub(crate) hit_points: Sides<Vec<u64>>,
    pub(crate) planet: Option<Planet>,
    pub(crate) ministers: Ministers,
    pub(crate) switches: Switches,
}

impl Battle {
    pub(super) fn is_interleaved(&self) -> bool {
        self.switches.order == Some(Order::Interleaved)
    }

    pub(super) fn damage(&self, attack: f64, shields: f64) -> u64 {
        self.switches.formula.damage(attack, shields)
    }

    /// An ordinary and a critical hit by each of a side's groups on each enemy group; none if it is unarmed.
    ///
    /// No hit is more than its target's hit points, which must fit 31 bits.
    pub(super) fn damage_table(&self, side: Side) -> Vec<Vec<[i32; 2]>> {
        let row = |&Group { design: Design { attack_ships, .. }, .. }: &Group| {
            let hits = |Group { design: target, .. }: &Group| {
                let damage = self.damage(attack_ships, target.shields);
                [damage, rules::critical(damage)].map(|hit| hit.min(target.hit_points) as i32)
            };
            self.groups[side.enemy()].iter().filter(|_| attack_ships > 0.0).map(hits).collect()
        };
        self.groups[side].iter().map(row).collect()
    }

    /// The fewest cycles in which the fleets, and then the siege, can come to an end. 0 for a stalemate.
    pub(super) fn least_cycles(&self) -> [f64; 2] {
        let total = |side: Side, of: &dyn Fn(Design) -> f64| {
            self.groups[side].iter().map(|group| group.count as f64 * of(group.design)).sum::<f64>()
        };
        let hit_points = |side| total(side, &|ship| ship.hit_points as f64);
        let weakest =
            self.groups.map(|groups| groups.iter().map(|group| group.design.shields).reduce(f64::min));
        let hardest_hit = |attack: f64, side: Side| {
            rules::critical(self.damage(attack, weakest[side].unwrap_or(0.0))) as f64
        };
        let sooner = |a: f64, b: f64| Some(a.min(b)).filter(|cycles| cycles.is_finite()).unwrap_or(0.0);
        let to_wipe_out =
            |side: Side| hit_points(side) / total(side.enemy(), &|ship| hardest_hit(ship.attack_ships, side));
        let siege = self.planet.map_or(0.0, |planet| {
            let bombard = |shields| {
                total(Side::Attacker, &|ship| {
                    rules::critical(self.damage(ship.attack_planets, shields)) as f64
                })
            };
            let mut state = planet.state;
            let garrison = *planet.garrison(&mut state) as f64;
            // Twice the damage allows for the population that a hit can kill.
            let to_capture = state.energy as f64 / bombard(planet.shields) + garrison / bombard(0.0) / 2.0;
            sooner(to_capture, hit_points(Side::Attacker) / hardest_hit(planet.attack_ships, Side::Attacker))
        });
        [sooner(to_wipe_out(Side::Attacker), to_wipe_out(Side::Defender)), siege]
    }

    /// Whether it is already certain that the battle outlasts the limit.
    pub(super) fn is_endless(&self) -> bool {
        let [fleets, siege] = self.least_cycles();
        let is_undefended = engine::units(&self.groups.defender) == 0;
        (if is_undefended { siege } else { fleets }) > MAX_CYCLES as f64
    }
}
