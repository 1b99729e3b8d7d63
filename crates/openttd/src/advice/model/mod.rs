//! What a company earns in a year, and what it would earn after a change.
//!
//! The model is a steady state, and its times are the save's own measurements. `line` sorts vehicles into lines and
//! times their legs, and `fleet` is what a change can alter of a line. `trade` gathers the lines that share cargo,
//! and `flow` works out what they carry. `berth` finds the stations that are full. `company` puts it all together.

mod berth;
mod company;
mod fleet;
mod flow;
mod journey;
mod line;
mod pickup;
mod producer;
mod service;
mod trade;
mod wear;

pub(super) use company::{Model, State, Trial};
pub(super) use fleet::{Change, Fleet};
pub(super) use flow::payment;
pub(super) use line::{Line, Member};
pub(super) use producer::yearly_output;
pub(super) use trade::Dock;
pub(super) use wear::Condition;
