//! The questions about battles.

mod campaign;
mod design;
mod fight;
mod games;
mod import;
mod missiles;
mod odds;
mod plan;
mod scenario;
mod sweep;
mod targets;
mod terms;
mod trials;
mod units;

pub use campaign::{CampaignRequest, CampaignResult};
pub use design::{DesignRequest, Share};
pub use fight::{FightRequest, ReplayRequest, Reported, Standing};
pub use import::{Fought, ImportRequest, Imported};
pub use missiles::{Level, MissileCount, MissilesRequest};
pub use odds::{OddsRequest, OddsResult};
pub use plan::{PlanRequest, Planned};
pub use scenario::{ScenarioKeys, designs_file};
pub use sweep::{SweepRequest, Swept, Varied};
pub use targets::TargetsRequest;
pub use terms::{Dice, Runs, WinChance};
pub use trials::{Trials, TrialsRequest};
pub use units::UnitsRequest;

use crate::Entry;

/// The questions of this module.
pub const QUESTIONS: &[Entry] = &[
    Entry::of::<OddsRequest>(),
    Entry::of::<PlanRequest>(),
    Entry::of::<DesignRequest>(),
    Entry::of::<TargetsRequest>(),
    Entry::of::<FightRequest>(),
    Entry::of::<ReplayRequest>(),
    Entry::of::<SweepRequest>(),
    Entry::of::<CampaignRequest>(),
    Entry::of::<ImportRequest>(),
    Entry::of::<UnitsRequest>(),
    Entry::of::<MissilesRequest>(),
    Entry::of::<games::ReadRequest>(),
    Entry::of::<games::GamesRequest>(),
];
