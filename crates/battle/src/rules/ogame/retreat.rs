//! Tactical retreat: a small player's ships flee from a far stronger fleet.

use input::numbers::trimmed;

use super::{
    battle::{Battle, Group, Retreat},
    catalogue::Kind::*,
};
use crate::engine::Side;

/// From so many points, a player's ships no longer flee.
pub(super) const MOST_POINTS: u64 = 500_000;

/// The ratio from which they flee, without the Admiral and with him.
const RATIOS: [f64; 2] = [5.0, 3.0];

fn weight(group: &Group) -> f64 {
    let share = match group.design.kind {
        SmallCargo | LargeCargo | ColonyShip | Recycler => 0.25,
        kind if kind.is_warship() => 1.0,
        _ => 0.0,
    };
    share * group.count as f64 * group.cost.total().unwrap_or(0.0)
}

impl Battle {
    /// How many times the defender's fleet the attacker's heaviest wave weighs.
    pub(super) fn ratio(&self) -> f64 {
        let attackers = &self.groups.attacker;
        let waves =
            attackers.chunk_by(|a, b| a.wave == b.wave).map(|wave| wave.iter().map(weight).sum::<f64>());
        waves.fold(0.0, f64::max) / self.groups.defender.iter().map(weight).sum::<f64>()
    }

    fn fleeing_ratio(&self) -> f64 {
        RATIOS[usize::from(self.target.has_admiral)]
    }

    /// The defender's groups that are outweighed and able to flee. Deathstars, probes and allies stay.
    pub(super) fn outweighed(&self) -> Vec<usize> {
        if self.target.retreat == Retreat::Never || self.ratio() < self.fleeing_ratio() {
            return Vec::new();
        }
        let can_flee = |group: &Group| {
            let is_own = self.crews[Side::Defender][group.place].fleet == self.target.owner;
            is_own && weight(group) > 0.0 && group.design.kind != Deathstar
        };
        self.groups
            .defender
            .iter()
            .enumerate()
            .filter(|(_, group)| can_flee(group))
            .map(|(index, _)| index)
            .collect()
    }

    pub(super) fn retreat_in_words(&self) -> Option<String> {
        let ratios = format!(
            "The attacker outweighs the defender's fleet {} to 1, and ships flee from {} to 1.",
            trimmed(self.ratio(), 1),
            self.fleeing_ratio()
        );
        (!self.outweighed().is_empty()).then(|| match self.target.retreat {
            Retreat::Always => format!("{ratios} So the defender's ships leave before the battle, and make no debris."),
            Retreat::Supposed => format!("{ratios} They are taken to flee here, which pays less. They stay if the defender has 500,000 points, or tactical retreat off."),
            _ => format!(
                "{ratios} They are taken to stay here, but a defender with under 500,000 points may have tactical retreat on. Its ships would then make no debris."
            ),
        })
    }
}
