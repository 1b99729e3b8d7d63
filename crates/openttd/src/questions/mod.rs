//! The calculators. Each is a request, a call, and an answer that shows how its figure comes about.

#![expect(missing_docs, reason = "the fields are the flags and JSON keys that docs/openttd.md describes")]

pub mod company;
pub mod income;
pub mod industry;
pub mod share;
pub mod speed;
pub mod station;
pub mod town;
pub mod vehicles;

/// A change that a player could make, and what the figure would then be.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct WhatIf {
    pub change: String,
    pub result: f64,
}

impl WhatIf {
    fn new(change: impl Into<String>, result: f64) -> Self {
        Self { change: change.into(), result }
    }
}
