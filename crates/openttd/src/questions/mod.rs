//! The calculators. Each is a request, a call, and an answer that shows how its figure comes about.

#![expect(missing_docs, reason = "a request's fields are described by the keys that fill them")]

pub mod company;
pub mod income;
pub mod industry;
pub mod share;
pub mod speed;
pub mod station;
pub mod town;
pub mod vehicles;

use schemars::JsonSchema;
use serde::Serialize;

/// A change that a player could make, and what the figure would then be.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct WhatIf {
    /// The change, in words.
    pub change: String,
    /// The figure after that change.
    pub result: f64,
}

impl WhatIf {
    fn new(change: impl Into<String>, result: f64) -> Self {
        Self { change: change.into(), result }
    }
}
