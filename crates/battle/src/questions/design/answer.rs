//! What a search for designs is asked, and what it gives.

use dice::Rate;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    engine::{Cost, Side},
    questions::readings::Reading,
};

/// What to look for.
#[derive(Clone, Debug)]
pub struct DesignRequest {
    /// The least chance of winning or, for the defender, of not being beaten.
    pub win: f64,
    /// Whose ships to design.
    pub side: Side,
    /// What to build the strongest fleet for. Without it, the cheapest that meets the chance is built.
    pub budget: Option<Cost>,
    /// The least share of a planet's buildings, and of its population, that its capture should leave.
    pub intact: Option<f64>,
    /// Whether the side's groups stay, and fight beside the new ones.
    pub keeps_fleet: bool,
}

impl Default for DesignRequest {
    fn default() -> Self {
        Self { win: 0.95, side: Side::Attacker, budget: None, intact: None, keeps_fleet: false }
    }
}

/// What to build.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BattleDesign")]
pub struct Design {
    /// Whose ships they are.
    pub side: Side,
    /// The chance that was asked for. `None` with a budget.
    pub wanted: Option<f64>,
    /// The budget, with all resources added up.
    pub budget: Option<f64>,
    /// The share of the planet that was to be left.
    pub wanted_intact: Option<f64>,
    /// The seed that gives this answer again.
    pub seed: u64,
    /// Whether it does all that was asked. If not, it is the best that was found.
    pub is_enough: bool,
    /// The best fleet.
    #[serde(flatten)]
    pub best: Build,
    /// Good fleets of other kinds.
    pub alternatives: Vec<Build>,
    /// What a little more of each figure would add to the best fleet, the best buy first.
    pub worth: Vec<Worth>,
    /// The readings of the game's open rules under which the best fleet's chance is another than under the usual one.
    pub readings: Vec<Reading>,
    /// The best fleet under the usual reading alone, if that is clearly better. Its odds are under that reading.
    pub usual_fleet: Option<Build>,
    /// What it takes for granted, such as the worst corner of the enemy's ranges.
    pub assumptions: Vec<String>,
    /// How many fleets were tried.
    pub fleets_tried: u64,
}

/// One fleet to build. Its odds are from new trials against the worst guess, under the worst reading.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "DesignedFleet")]
pub struct Build {
    /// All resources added up.
    pub cost: f64,
    /// Each resource, if the prices name them.
    pub resources: IndexMap<String, f64>,
    /// Each design.
    pub units: Vec<Group>,
    /// Its chance of winning or, for the defender, of not being beaten.
    pub win: Rate,
    /// Its average loss.
    pub loss: f64,
    /// The share of the planet's buildings or population, whichever is less, that its capture leaves on average.
    pub intact: Option<f64>,
    /// Why it wins, or why it has no chance.
    pub why: String,
    /// The battles behind these figures.
    pub runs: u64,
    /// The scenario's text, with this fleet in it.
    pub scenario: String,
}

/// So many ships of one design.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "DesignedGroup")]
pub struct Group {
    /// A name for it, after its role.
    pub name: String,
    /// How many to build.
    pub count: u64,
    /// What one costs, all resources added up.
    pub cost: f64,
    /// Its chassis, in a game that has them.
    pub chassis: Option<String>,
    /// Its points of each figure, or its number of each component.
    pub parts: IndexMap<String, u64>,
}

/// What more of one thing would add.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "DesignWorth")]
pub struct Worth {
    /// The design.
    pub group: String,
    /// A figure, a component, or `count`.
    pub part: String,
    /// How much more of it, on each ship.
    pub more: u64,
    /// What that costs for the whole fleet.
    pub cost: f64,
    /// What it adds to the chance.
    pub gain: f64,
    /// The same for one unit of cost.
    pub gain_per_cost: f64,
    /// Whether the shipyard's limits allow it. If not, something else must make room.
    pub fits: bool,
}
