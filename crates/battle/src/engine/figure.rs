//! A unit's figures, as a player is shown them.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

/// A unit's figures by their keys, which differ from game to game.
pub type UnitRow = IndexMap<&'static str, Figure>;

/// One figure of a unit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Figure {
    /// A name.
    Text(String),
    /// A count.
    Whole(u64),
    /// An amount.
    Number(f64),
    /// A chance from 0 to 1.
    Chance(f64),
    /// A number for each of some other units.
    Against(IndexMap<String, u64>),
    /// Not stated.
    None,
}
