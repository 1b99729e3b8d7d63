//! What follows OGame's battle: rebuilt defences, debris, plunder and the chance of a moon.

use diagnostic::Result;
use dice::{Coin, Dice, Summary};
use input::old::Value;
use serde::{Deserialize, Serialize};

use super::{Battle, Catalogue, Group, RESOURCES};
use crate::{Outcome, Side, Sides, SpoilsOdds, Winner};

const RECYCLER_CARGO: f64 = 20_000.0;

/// The server's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    ship_debris: f64,
    defence_debris: f64,
    deuterium_debris: bool,
    rebuild: f64,
    plunder: f64,
    moon_cap: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ship_debris: 0.3,
            defence_debris: 0.0,
            deuterium_debris: false,
            rebuild: 0.7,
            plunder: 0.5,
            moon_cap: 0.2,
        }
    }
}

impl Settings {
    pub(super) fn read(value: Value) -> Result<Self> {
        let keys = ["ship_debris", "defence_debris", "deuterium_debris", "rebuild", "plunder", "moon_cap"];
        let (table, usual) = (value.table()?.allow(&keys)?, Self::default());
        let share = |key, usual| table.read(key, Value::fraction).map(|share| share.unwrap_or(usual));
        Ok(Self {
            ship_debris: share("ship_debris", usual.ship_debris)?,
            defence_debris: share("defence_debris", usual.defence_debris)?,
            deuterium_debris: table.read("deuterium_debris", Value::flag)?.unwrap_or(usual.deuterium_debris),
            rebuild: share("rebuild", usual.rebuild)?,
            plunder: share("plunder", usual.plunder)?,
            moon_cap: share("moon_cap", usual.moon_cap)?,
        })
    }
}

/// Metal, crystal and deuterium.
pub(super) fn resources(value: Value) -> Result<[f64; 3]> {
    let table = value.table()?.allow(&RESOURCES)?;
    let [metal, crystal, deuterium] =
        RESOURCES.map(|key| table.read(key, |amount| amount.whole(0..=1_000_000_000_000_000)));
    Ok([metal?, crystal?, deuterium?].map(|amount| amount.unwrap_or(0) as f64))
}

/// What one battle, or one raid, leaves behind. Lists are of metal, crystal and deuterium.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spoils {
    /// The debris field.
    pub debris: [f64; 3],
    /// What the attacker carries off.
    pub plunder: [f64; 3],
    /// The cost of what each side lost, and did not have rebuilt.
    pub lost: Sides<f64>,
    /// For a planet that has no moon.
    pub moon_chance: f64,
}

impl Spoils {
    pub(crate) const COLUMNS: usize = 15;

    /// The place of each side's profit among the [`columns`](Self::columns).
    pub(crate) const PROFITS: Sides<usize> = Sides { attacker: 5, defender: 7 };

    /// The recyclers that the debris takes.
    pub fn recyclers(&self) -> f64 {
        (self.debris.iter().sum::<f64>() / RECYCLER_CARGO).ceil()
    }

    /// What a side gains if it collects the debris, and if it does not.
    pub fn profit(&self, side: Side) -> [f64; 2] {
        let plunder = self.plunder.iter().sum::<f64>() * if side == Side::Attacker { 1.0 } else { -1.0 };
        [self.debris.iter().sum(), 0.0].map(|debris| debris + plunder - self.lost[side])
    }

    /// Those of a whole raid, where these are its latest wave's.
    pub(crate) fn after(self, earlier: Self) -> Self {
        let sum = |a: [f64; 3], b: [f64; 3]| std::array::from_fn(|at| a[at] + b[at]);
        Self {
            debris: sum(self.debris, earlier.debris),
            plunder: sum(self.plunder, earlier.plunder),
            lost: Sides::new(|side| self.lost[side] + earlier.lost[side]),
            moon_chance: self.moon_chance + earlier.moon_chance * (1.0 - self.moon_chance),
        }
    }

    pub(crate) fn columns(&self) -> [f64; Self::COLUMNS] {
        let ([debris, plunder], [attacker, defender]) =
            ([self.debris, self.plunder], Side::BOTH.map(|side| self.profit(side)));
        // A sample is finest in whole numbers, so the moon's chance is kept in percent.
        let sums = [
            debris.iter().sum(),
            self.recyclers(),
            plunder.iter().sum(),
            100.0 * self.moon_chance,
            self.lost.defender,
        ];
        let mut all = [&sums[..], &attacker, &defender, &debris, &plunder].into_iter().flatten().copied();
        std::array::from_fn(|_| all.next().unwrap_or(0.0))
    }

    pub(crate) fn odds(columns: [Summary; Self::COLUMNS]) -> SpoilsOdds {
        let Summary { mean, sd, min, p5, median, p95, max, .. } = columns[3];
        let mut moon_chance = columns[3];
        let it = &mut moon_chance;
        [it.mean, it.sd, it.min, it.p5, it.median, it.p95, it.max] =
            [mean, sd, min, p5, median, p95, max].map(|percent| percent / 100.0);
        SpoilsOdds {
            debris: columns[0],
            recyclers: columns[1],
            plunder: columns[2],
            moon_chance,
            defender_loss: columns[4],
            attacker_profit: columns[5],
            attacker_profit_without_debris: columns[6],
            defender_profit: columns[7],
            defender_profit_without_debris: columns[8],
            debris_by_resource: [9, 10, 11].map(|at| columns[at].mean),
            plunder_by_resource: [12, 13, 14].map(|at| columns[at].mean),
        }
    }
}

#[derive(Clone, Copy)]
struct Stake {
    count: u64,
    cost: [f64; 3],
    cargo: f64,
    is_defence: bool,
}

/// All that the spoils of one battle depend on, but its outcome.
pub(crate) struct Aftermath {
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
            on_offer: battle.resources.map(|amount| whole(amount * battle.settings.plunder)),
            has_last_load: battle.catalogue == Catalogue::V7,
        }
    }

    /// What a hold takes of what is on offer.
    fn plunder(&self, mut room: f64) -> [f64; 3] {
        let (mut taken, loads) = ([0.0; 3], [(0, 3.0), (1, 2.0), (2, 1.0), (0, 2.0), (1, 1.0), (0, 1.0)]);
        for (resource, part) in loads.into_iter().take(5 + usize::from(self.has_last_load)) {
            let load = (room / part).floor().min(self.on_offer[resource] - taken[resource]);
            (taken[resource], room) = (taken[resource] + load, room - load);
        }
        taken
    }

    /// `rebuilt` is told how many of each of the defender's groups come back.
    pub(crate) fn spoils(&self, outcome: &Outcome, dice: &mut Dice, mut rebuilt: impl FnMut(u64)) -> Spoils {
        let (mut spoils, mut wrecks, settings) = (Spoils::default(), [[0.0; 3]; 2], self.settings);
        let mut rebuilds = Coin::new(settings.rebuild);
        for side in Side::BOTH {
            for (group, &left) in self.groups[side].iter().zip(&outcome.survivors[side]) {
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
            spoils.debris[resource] =
                whole(ships[resource] * settings.ship_debris + defences[resource] * settings.defence_debris);
        }
        spoils.moon_chance =
            ((spoils.debris.iter().sum::<f64>() / 100_000.0).floor() / 100.0).min(settings.moon_cap);
        if outcome.winner == Winner::Attacker {
            let holds = self.groups.attacker.iter().zip(&outcome.survivors.attacker);
            spoils.plunder = self.plunder(holds.map(|(group, &left)| group.cargo * left as f64).sum());
        }
        spoils
    }
}
