//! The questions about atc.

mod autopilot;
mod check;
mod field;
mod radar;
mod replay;

pub use autopilot::{AtcSeed, AutopilotRequest, AutopilotResult, MOST_GAMES, MOST_PLANES};
pub use check::{CheckRequest, FieldCheck, FieldRemark, RemarkLevel};
pub use field::{FieldFile, FieldList, FieldsRequest, OpenField};
pub use radar::{RadarFrame, RadarMap};
pub use replay::{ReplayRequest, ReplayedGame};

use crate::Entry;

/// The questions of this module.
pub const QUESTIONS: &[Entry] = &[
    Entry::of::<FieldsRequest>(),
    Entry::of::<CheckRequest>(),
    Entry::of::<AutopilotRequest>(),
    Entry::of::<ReplayRequest>(),
];
