//! What follows OGame's battle: rebuilt defences, debris, plunder and the chance of a moon.

use dice::{Coin, Dice};

use super::{
    battle::{Battle, Group},
    catalogue::Catalogue,
    settings::Settings,
};
use crate::engine::{self, Side, Sides, Spoils};

const RECYCLER_HOLD: f64 = 20_000.0;

/// The debris that makes one percent of a moon's chance.
const DEBRIS_A_PERCENT: f64 = 100_000.0;

const METAL: usize = 0;
const CRYSTAL: usize = 1;
const DEUTERIUM: usize = 2;

/// The order of loading: each resource takes up to one in so many parts of the room left. The last came with version 7.
const LOADS: [(usize, f64); 6] =
    [(METAL, 3.0), (CRYSTAL, 2.0), (DEUTERIUM, 1.0), (METAL, 2.0), (CRYSTAL, 1.0), (METAL, 1.0)];

#[derive(Clone, Copy)]
struct Stake {
    count: u64,
    cost: [f64; 3],
    cargo: f64,
    is_defence: bool,
}

/// All that the spoils of one battle depend on, but its outcome.
pub(super) struct Aftermath {
    groups: Sides<Vec<Stake>>,
    settings: Settings,
    on_offer: [f64; 3],
    has_last_load: bool,
}

/// Rounds down, but not for the hair by which a double can fall short of a whole number.
fn whole(amount: f64) -> f64 {
    (amount * (1.0 + 1e-15)).floor()
}

impl Aftermath {
    pub(super) fn new(battle: &Battle) -> Self {
        let stake = |group: &Group| Stake {
            count: group.count,
            cost: std::array::from_fn(|resource| group.cost.0[resource].1),
            cargo: group.design.cargo as f64,
            is_defence: group.design.kind.is_defence(),
        };
        Self {
            groups: battle.groups.map(|groups| groups.iter().map(stake).collect()),
            settings: battle.settings,
            on_offer: battle.resources.map(|amount| whole(amount * battle.settings.plunder.0)),
            has_last_load: battle.catalogue == Catalogue::V7,
        }
    }

    /// What a hold takes of what is on offer.
    fn plunder(&self, mut room: f64) -> [f64; 3] {
        let mut taken = [0.0; 3];
        for &(resource, part) in &LOADS[..LOADS.len() - usize::from(!self.has_last_load)] {
            let load = (room / part).floor().min(self.on_offer[resource] - taken[resource]);
            (taken[resource], room) = (taken[resource] + load, room - load);
        }
        taken
    }
}

impl engine::Aftermath for Aftermath {
    fn spoils(
        &self,
        is_won: bool,
        survivors: &Sides<Vec<u64>>,
        dice: &mut Dice,
        rebuilt: &mut dyn FnMut(u64),
    ) -> Spoils {
        let settings = self.settings;
        let mut spoils = Spoils { recycler_hold: RECYCLER_HOLD, ..Spoils::default() };
        let mut wrecks = [[0.0; 3]; 2];
        let mut rebuilds = Coin::new(settings.rebuild.0);
        for side in Side::BOTH {
            for (group, &left) in self.groups[side].iter().zip(&survivors[side]) {
                let back = if group.is_defence { rebuilds.count(group.count - left, dice) } else { 0 };
                if side == Side::Defender {
                    rebuilt(back);
                }
                for (wrecked, cost) in wrecks[usize::from(group.is_defence)].iter_mut().zip(group.cost) {
                    let lost = (group.count - left - back) as f64 * cost;
                    (*wrecked, spoils.lost[side]) = (*wrecked + lost, spoils.lost[side] + lost);
                }
            }
        }
        let [ships, defences] = wrecks;
        for resource in 0..2 + usize::from(settings.deuterium_debris) {
            spoils.debris[resource] = whole(
                ships[resource] * settings.ship_debris.0 + defences[resource] * settings.defence_debris.0,
            );
        }
        spoils.moon_chance =
            ((spoils.debris.iter().sum::<f64>() / DEBRIS_A_PERCENT).floor() / 100.0).min(settings.moon_cap.0);
        if is_won {
            let holds = self.groups.attacker.iter().zip(&survivors.attacker);
            spoils.plunder = self.plunder(holds.map(|(group, &left)| group.cargo * left as f64).sum());
        }
        spoils
    }
}
