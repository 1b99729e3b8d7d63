//! The questions about atc.

mod autopilot;
mod check;
mod field;
mod play;
mod radar;
mod replay;
mod review;

pub use autopilot::{AtcSeed, AutopilotRequest, AutopilotResult, MOST_GAMES, MOST_PLANES};
pub use check::{CheckRequest, FieldCheck, FieldRemark, RemarkLevel};
pub use field::{FieldFile, FieldList, FieldsRequest, OpenField};
pub use play::{Keystrokes, PlayRequest};
pub use radar::{RadarFrame, RadarMap};
pub use replay::{ReplayRequest, ReplayedGame};
pub use review::{GivenOrder, Review, ReviewRequest, WayOut};

use crate::Entry;

/// The questions of this module.
pub const QUESTIONS: &[Entry] = &[
    Entry::of::<FieldsRequest>(),
    Entry::of::<CheckRequest>(),
    Entry::of::<AutopilotRequest>(),
    Entry::of::<ReplayRequest>(),
    Entry::of::<ReviewRequest>(),
    Entry::of::<PlayRequest>(),
];
