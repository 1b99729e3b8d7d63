//! The games, one in each folder. This is the only list of them.

pub(crate) mod aleryos;
pub(crate) mod ferion;
pub(crate) mod ogame;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Form, Rulebook};

/// A game whose battles can be fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "BattleGame")]
#[non_exhaustive]
pub enum Game {
    /// Aleryos.
    Aleryos,
    /// Ferion.
    Ferion,
    /// OGame.
    Ogame,
}

impl Game {
    /// Every game. Where a file would suit several, it is taken for the first.
    pub const ALL: &[Self] = &[Self::Ogame, Self::Aleryos, Self::Ferion];

    pub(crate) fn rulebook(self) -> &'static Rulebook {
        match self {
            Self::Aleryos => &aleryos::RULEBOOK,
            Self::Ferion => &ferion::RULEBOOK,
            Self::Ogame => &ogame::RULEBOOK,
        }
    }

    /// Each by its name in a scenario.
    pub fn by_key() -> Vec<(&'static str, Self)> {
        Self::ALL.iter().map(|&game| (game.rulebook().key, game)).collect()
    }

    /// What it calls a round.
    pub fn round_name(self) -> &'static str {
        self.rulebook().round_name
    }

    /// Whether its shields wear down under fire.
    pub fn has_shield_points(self) -> bool {
        self.rulebook().shield_in_round.is_some()
    }

    /// The fields that a page asks its players for.
    pub fn form(self) -> Form {
        self.rulebook().form
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rulebook().name)
    }
}
