//! What a battle leaves to be taken.

use dice::Dice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::side::{Side, Sides};

/// The rules for what follows a battle, in a game that has some.
pub(crate) trait Aftermath: Send + Sync {
    /// `rebuilt` is told how many of each of the defender's groups come back.
    fn spoils(
        &self,
        is_won: bool,
        survivors: &Sides<Vec<u64>>,
        dice: &mut Dice,
        rebuilt: &mut dyn FnMut(u64),
    ) -> Spoils;
}

/// What one battle, or one raid, leaves behind. Lists are of metal, crystal and deuterium.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spoils {
    /// The debris field.
    pub debris: [f64; 3],
    /// What the attacker carries off.
    pub plunder: [f64; 3],
    /// The cost of what each side lost, and did not have rebuilt.
    pub lost: Sides<f64>,
    /// For a planet that has no moon.
    pub moon_chance: f64,
    /// How much of the debris one recycler carries.
    #[serde(default = "unstated_recycler_hold")]
    pub recycler_hold: f64,
}

/// What a stored report means if it does not say.
fn unstated_recycler_hold() -> f64 {
    20_000.0
}

impl Spoils {
    /// The names of its [`columns`](Self::columns).
    pub(crate) const KEYS: [&str; 15] = [
        "debris",
        "recyclers",
        "plunder",
        "moon_percent",
        "defender_loss_after_rebuilding",
        "attacker_profit",
        "attacker_profit_without_debris",
        "defender_profit",
        "defender_profit_without_debris",
        "debris.metal",
        "debris.crystal",
        "debris.deuterium",
        "plunder.metal",
        "plunder.crystal",
        "plunder.deuterium",
    ];

    /// So many of the columns are sums, and the rest are by resource.
    pub(crate) const SUMS: usize = 9;

    /// The place of each side's profit among the columns.
    pub(crate) const PROFITS: Sides<usize> = Sides { attacker: 5, defender: 7 };

    /// The recyclers that the debris takes.
    pub fn recyclers(&self) -> f64 {
        (self.debris.iter().sum::<f64>() / self.recycler_hold).ceil()
    }

    /// What a side gains if it collects the debris.
    pub fn profit(&self, side: Side) -> f64 {
        self.debris.iter().sum::<f64>() + self.profit_without_debris(side)
    }

    fn profit_without_debris(&self, side: Side) -> f64 {
        let plunder = self.plunder.iter().sum::<f64>();
        (if side == Side::Attacker { plunder } else { -plunder }) - self.lost[side]
    }

    /// Those of a whole raid, where these are its latest wave's.
    pub(super) fn after(self, earlier: Self) -> Self {
        let sum = |a: [f64; 3], b: [f64; 3]| std::array::from_fn(|at| a[at] + b[at]);
        Self {
            debris: sum(self.debris, earlier.debris),
            plunder: sum(self.plunder, earlier.plunder),
            lost: Sides::new(|side| self.lost[side] + earlier.lost[side]),
            moon_chance: self.moon_chance + earlier.moon_chance * (1.0 - self.moon_chance),
            ..self
        }
    }

    pub(super) fn columns(&self) -> [f64; Self::KEYS.len()] {
        let Self { debris, plunder, .. } = *self;
        [
            debris.iter().sum(),
            self.recyclers(),
            plunder.iter().sum(),
            // A sample is finest in whole numbers, so the moon's chance is kept in percent.
            100.0 * self.moon_chance,
            self.lost.defender,
            self.profit(Side::Attacker),
            self.profit_without_debris(Side::Attacker),
            self.profit(Side::Defender),
            self.profit_without_debris(Side::Defender),
            debris[0],
            debris[1],
            debris[2],
            plunder[0],
            plunder[1],
            plunder[2],
        ]
    }
}
