//! What all rulesets share. Nothing here names a game.
//!
//! A game describes itself in a [`Rulebook`], which reads a [`Draft`] into a battle. That battle is a [`Ruleset`]: it
//! has a plain engine that reads like the rules, and may offer fast ones with the same distribution of results.

mod aim;
mod classes;
mod cost;
mod crowd;
mod damage;
mod event;
mod figure;
mod form;
mod job;
mod lineup;
mod log;
mod outcome;
mod percents;
mod planet;
mod raid;
mod roster;
mod rulebook;
mod ruleset;
mod shipyard;
mod shot;
mod side;
mod spoils;
mod tally;
mod trials;
pub(crate) mod wrecks;

pub(crate) use aim::{LANES, Lanewise, each_of_eight, each_part, percentiles};
pub use cost::Cost;
pub(crate) use crowd::{Crowd, Crowding, Repair, Scratch};
pub use damage::DamageSplit;
pub(crate) use event::{Actor, Barrage, Effect, Event, Sink, Totals, Wounds};
pub use figure::{Figure, UnitRow};
pub use form::Form;
pub(crate) use form::{Field, Section};
pub use job::{Engine, Job, Progress, Watcher};
pub(crate) use lineup::{Draft, Entry, GROUP_KEYS, Lineup};
pub(crate) use log::Log;
pub use outcome::Winner;
pub(crate) use outcome::{Fought, Outcome, Unfinished};
pub(crate) use percents::may_be_fraction;
pub(crate) use planet::PlanetOutline;
pub use planet::PlanetState;
pub(crate) use raid::Witness;
pub(crate) use roster::{Group, MAX_COUNTED, MAX_GROUPS, MAX_RECORDED, UnitId, units};
pub(crate) use rulebook::{Keys, Rulebook};
pub(crate) use ruleset::{AnyBattle, Build, FastEngine, Offer, OpenRule, PlainEngine, Regime, Ruleset};
pub(crate) use shipyard::{AnyShipyard, Blueprint, Item, PriceList, Shipyard, Useful};
pub(crate) use shot::{Class, Shot, State, Stride, WRECK};
pub use side::{Side, Sides};
pub(crate) use spoils::{Aftermath, Holds, Party};
pub use spoils::{Flight, Spoils};
pub(crate) use tally::Tally;
pub(crate) use trials::{Player, most_runs, runs_for, tally, tally_with};
