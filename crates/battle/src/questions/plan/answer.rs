//! What a plan is asked for, and what it gives.

use dice::Rate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{Flight, Side},
    questions::readings::Reading,
};

/// What makes one winning fleet better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "BattleGoal")]
pub enum Goal {
    /// It costs less.
    #[default]
    Cost,
    /// It loses less, with its fuel.
    Loss,
    /// It gains more, with the debris and after its fuel.
    Profit,
    /// It gains more for each hour that it is away.
    ProfitAnHour,
}

impl Goal {
    pub(crate) fn is_profit(self) -> bool {
        matches!(self, Self::Profit | Self::ProfitAnHour)
    }
}

/// What to look for.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BattlePlanTerms")]
pub struct PlanRequest {
    /// The least chance of winning or, for the defender, of not being beaten.
    pub win: f64,
    /// What to make the best of.
    pub goal: Goal,
    /// Whose fleet to choose.
    pub side: Side,
    /// A sum to build the strongest mix for, whatever the scenario's counts.
    pub budget: Option<f64>,
    /// The share of the usual work that the search may take.
    #[serde(skip)]
    pub effort: f64,
}

impl Default for PlanRequest {
    fn default() -> Self {
        Self { win: 0.95, goal: Goal::Cost, side: Side::Attacker, budget: None, effort: 1.0 }
    }
}

/// The fleet to choose, and its rivals.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BattlePlan")]
pub struct Plan {
    /// What was asked.
    pub request: PlanRequest,
    /// The seed that gives this plan again.
    pub seed: u64,
    /// Whether it wins as often as was asked. If not, it has the best odds that were found.
    pub is_enough: bool,
    /// Whether the groups have costs. If not, each unit counts as 1.
    pub is_priced: bool,
    /// The choice.
    #[serde(flatten)]
    pub fleet: Fleet,
    /// Other mixes that do nearly as well.
    pub near_ties: Vec<Fleet>,
    /// With a budget, all of it spent on each design in turn.
    pub alone: Vec<Fleet>,
    /// The chosen fleet's chance under the usual reading of the game's open rules, if another lowers it.
    pub usual_win: Option<Rate>,
    /// The readings under which its chance is another than that.
    pub readings: Vec<Reading>,
    /// The fleet that would do under the usual reading alone, if it is another.
    pub usual_fleet: Option<UsualFleet>,
    /// What was worked out from the scenario, such as the range of a rule that real hits allow.
    pub assumptions: Vec<String>,
    /// Why there is no chance, if there is none.
    pub why: Option<String>,
    /// How many fleets were tried.
    pub fleets_tried: u64,
}

/// A fleet, with its odds from trials that had no part in the search. They are against the worst guess, under the worst reading.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "PlannedFleet")]
pub struct Fleet {
    /// All resources added up.
    pub cost: f64,
    /// Every group of the side, in the scenario's order.
    pub units: Vec<Group>,
    /// Its chance of winning or, for the defender, of not being beaten.
    pub win: Rate,
    /// Its average loss.
    pub loss: f64,
    /// The enemy's.
    pub enemy_loss: f64,
    /// Its average profit with the debris and after its fuel, in OGame.
    pub profit: Option<f64>,
    /// The same for each hour that it is away, if its flight is known.
    pub profit_an_hour: Option<f64>,
    /// What the attacker carries off on average, in OGame.
    pub plunder: Option<f64>,
    /// The debris that it leaves on average, which takes recyclers to collect.
    pub debris: Option<f64>,
    /// The attacker's flight, if that is known.
    pub flight: Option<Flight>,
    /// The battles behind these figures.
    pub runs: u64,
}

/// So many of one group.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "PlannedGroup")]
pub struct Group {
    /// Its name.
    pub name: String,
    /// How many to send or build.
    pub count: u64,
}

/// The best fleet if the game's open rules are as we usually read them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct UsualFleet {
    /// The fleet, with its odds under that reading.
    #[serde(flatten)]
    pub fleet: Fleet,
    /// The reading that is worst for it, and its chance then.
    pub worst: Reading,
}
