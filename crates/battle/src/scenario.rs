//! A battle as a player describes it.

use std::fmt;

use diagnostic::{Diagnostic, Document, Result};
use dice::{Stream, trials::Halt};
use serde::Serialize;

use crate::{Outcome, Sink, aleryos, ferion, ogame, roster::Keys, ruleset::Ruleset};

/// A game whose battles can be fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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
    pub(crate) const ALL: [Self; 3] = [Self::Aleryos, Self::Ferion, Self::Ogame];

    pub(crate) fn keys(self) -> &'static Keys {
        match self {
            Self::Aleryos => &aleryos::KEYS,
            Self::Ferion => &ferion::KEYS,
            Self::Ogame => &ogame::KEYS,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Aleryos => "Aleryos",
            Self::Ferion => "Ferion",
            Self::Ogame => "OGame",
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Battle {
    Aleryos(aleryos::Battle),
    Ferion(ferion::Battle),
    Ogame(ogame::Battle),
}

/// A battle that has been checked and can be fought.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) battle: Battle,
    warnings: Vec<Diagnostic>,
}

impl Scenario {
    /// Reads a scenario file's text.
    pub fn parse(text: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        let root = document.root();
        let games = [("aleryos", Game::Aleryos), ("ferion", Game::Ferion), ("ogame", Game::Ogame)];
        let Some(rules) = root.get("rules") else {
            root.allow(&Game::ALL.map(|game| game.keys().top).concat())?;
            return Err(root
                .error("`rules` is missing")
                .hint("start the file with `rules = \"aleryos\"`, `\"ferion\"` or `\"ogame\"`"));
        };
        let mut warnings = Vec::new();
        let battle = match rules.choice("game", &games)? {
            Game::Aleryos => Battle::Aleryos(aleryos::read(root, &mut warnings)?),
            Game::Ferion => Battle::Ferion(ferion::read(root, &mut warnings)?),
            Game::Ogame => Battle::Ogame(ogame::read(root, &mut warnings)?),
        };
        Ok(Self { battle, warnings })
    }

    /// Whose rules it is fought by.
    pub fn game(&self) -> Game {
        match self.battle {
            Battle::Aleryos(_) => Game::Aleryos,
            Battle::Ferion(_) => Game::Ferion,
            Battle::Ogame(_) => Game::Ogame,
        }
    }

    /// What in the text is valid but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn ruleset(&self) -> &dyn Ruleset {
        match &self.battle {
            Battle::Aleryos(battle) => battle,
            Battle::Ferion(battle) => battle,
            Battle::Ogame(battle) => battle,
        }
    }
}

/// Fights the trial that the plain engine counts as number `trial` of `seed`, and tells `sink` of it.
pub fn fight(scenario: &Scenario, seed: u64, trial: u64, sink: &mut impl Sink) -> Result<Outcome> {
    crate::odds::plain_offer(scenario.ruleset())?;
    let (dice, halt) = (&mut Stream::new(seed, trial), Halt::never());
    Ok(match &scenario.battle {
        Battle::Aleryos(battle) => aleryos::plain::fight(battle, dice, sink, halt),
        Battle::Ferion(battle) => ferion::plain::fight(battle, dice, sink, halt),
        Battle::Ogame(battle) => ogame::plain::fight(battle, dice, sink, halt),
    }?)
}
