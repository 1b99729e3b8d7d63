//! What is true of a game whatever the battle.

use diagnostic::{Diagnostic, Result};
use input::Value;

use super::{
    form::Form, lineup::Draft, outcome::Winner, ruleset::AnyBattle, shipyard::AnyShipyard, side::Sides,
};

/// A game, as the rest of the crate knows it.
pub(crate) struct Rulebook {
    /// Its name in a scenario's `rules`.
    pub(crate) key: &'static str,
    /// Its name as players write it.
    pub(crate) name: &'static str,
    /// What it calls a round.
    pub(crate) round_name: &'static str,
    pub(crate) most_rounds: u64,
    pub(crate) keys: fn() -> Keys,
    /// The keys of a side or a group whose numbers are in percent, also in the tables under them.
    pub(crate) percent_keys: &'static [&'static str],
    /// Checks a draft. What is valid but probably not meant goes into the list.
    pub(crate) read: fn(&Draft, &mut Vec<Diagnostic>) -> Result<AnyBattle>,
    /// Reads a `[shipyard]`, in a game whose players design their own ships.
    pub(crate) shipyard: Option<fn(&Value) -> Result<AnyShipyard>>,
    /// The shield that a living unit starts a round with. `None` in a game whose shields never wear down.
    pub(crate) shield_in_round: Option<ShieldRule>,
    /// Who has won, given whether each side still stands. A planet that has not fallen stands.
    pub(crate) winner: fn(Sides<bool>) -> Winner,
    pub(crate) form: Form,
}

/// The plain engine and the replays share it, so that they cannot disagree.
pub(crate) type ShieldRule = fn(round: u64, full: u64, left: u64) -> u64;

/// A game's own keys, by where they go.
pub(crate) struct Keys {
    pub(crate) top: Vec<&'static str>,
    pub(crate) sides: Sides<Vec<&'static str>>,
    pub(crate) group: Vec<&'static str>,
}
