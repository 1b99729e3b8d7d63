//! One battle, kept whole: who fought, every event, and how it ended.

mod check;
mod field;
mod file;
mod pick;
mod playback;
mod record;
mod stored;

pub use field::{ShieldRuns, shields_by_round};
pub(crate) use file::FORMAT;
pub use file::{Fire, Fleet, Group, MAX_EVENTS, Planet, Report, Round, Squad, Wave};
pub use pick::{Pick, fight};
pub use playback::{Frame, GroupFrame, Playback};
pub(crate) use record::record;
pub use stored::Stored;
