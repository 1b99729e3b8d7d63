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

    /// Whether any of the [`Spoils::rarities`] can happen. Most battles are quicker for leaving their columns out.
    fn has_rarities(&self) -> bool;

    /// The attacker's, if it is known.
    fn flight(&self) -> Option<Flight>;

    /// The fleets of each side that has several.
    fn parties(&self) -> &[Party];

    /// `survivors` are the attacker's.
    fn share_of_plunder(&self, party: &Party, survivors: &[u64]) -> f64;

    fn holds(&self) -> Holds;
}

/// The way to a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "RaidFlight")]
pub struct Flight {
    /// How long it takes one way.
    pub seconds: u64,
    /// The deuterium that it takes, there and back.
    pub fuel: f64,
}

impl Flight {
    /// A profit, for each hour that the fleet is away.
    pub fn an_hour(self, profit: f64) -> f64 {
        profit * 3600.0 / (2 * self.seconds.max(1)) as f64
    }
}

/// One of several players on a side.
pub(crate) struct Party {
    pub(crate) side: Side,
    /// Its number on that side.
    pub(crate) fleet: usize,
    pub(crate) name: String,
    /// Its groups' places in the scenario.
    pub(crate) groups: Vec<usize>,
    pub(crate) flight: Option<Flight>,
}

/// What it takes to carry the plunder away. Groups are the attacker's, by their place in the scenario.
pub(crate) struct Holds {
    pub(crate) on_offer: f64,
    /// What one of each group carries.
    pub(crate) each: Vec<f64>,
    /// The groups that are made for it.
    pub(crate) freighters: Vec<usize>,
}

/// What one battle, or one raid, leaves behind. Lists are of metal, crystal and deuterium.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spoils {
    /// The debris field, after any reapers have taken their share.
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
    /// The deuterium of the attacker's flight. It is 0 if the flight is not known.
    #[serde(default)]
    pub fuel: f64,
    /// What each side's reapers take of the debris at once.
    #[serde(default)]
    pub reaped: Sides<f64>,
    /// The value of the ships that each side's space dock can repair.
    #[serde(default)]
    pub repairable: Sides<f64>,
    /// The chance that the attacker's deathstars destroy the moon.
    #[serde(default)]
    pub moon_destroyed: f64,
    /// The chance that the attacker's fleet is lost in trying that.
    #[serde(default)]
    pub deathstars_backfire: f64,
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

    /// The places of the debris and the plunder among the columns.
    pub(crate) const DEBRIS: usize = 0;
    pub(crate) const PLUNDER: usize = 2;

    /// So many more columns hold the [`rarities`](Self::rarities).
    pub(crate) const RARITIES: usize = 6;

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

    /// The same if it does not.
    pub fn profit_without_debris(&self, side: Side) -> f64 {
        let plunder = self.plunder.iter().sum::<f64>();
        let taken = if side == Side::Attacker { plunder - self.fuel } else { -plunder };
        taken + self.reaped[side] + self.repairable[side] - self.lost[side]
    }

    /// Those of a whole raid, where these are its latest wave's.
    pub(super) fn after(self, earlier: Self) -> Self {
        let sum = |a: [f64; 3], b: [f64; 3]| std::array::from_fn(|at| a[at] + b[at]);
        let each = |a: Sides<f64>, b: Sides<f64>| Sides::new(|side| a[side] + b[side]);
        let either = |a: f64, b: f64| a + b * (1.0 - a);
        Self {
            debris: sum(self.debris, earlier.debris),
            plunder: sum(self.plunder, earlier.plunder),
            lost: each(self.lost, earlier.lost),
            moon_chance: either(self.moon_chance, earlier.moon_chance),
            fuel: self.fuel + earlier.fuel,
            reaped: each(self.reaped, earlier.reaped),
            repairable: each(self.repairable, earlier.repairable),
            moon_destroyed: either(self.moon_destroyed, earlier.moon_destroyed),
            deathstars_backfire: either(self.deathstars_backfire, earlier.deathstars_backfire),
            ..self
        }
    }

    /// The figures that most battles do not have, with the chances in percent.
    pub(super) fn rarities(&self) -> [f64; Self::RARITIES] {
        let Self { reaped, repairable, .. } = *self;
        [
            reaped.attacker,
            reaped.defender,
            repairable.attacker,
            repairable.defender,
            100.0 * self.moon_destroyed,
            100.0 * self.deathstars_backfire,
        ]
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
