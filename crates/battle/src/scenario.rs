//! A battle as a player describes it.

use std::{collections::HashSet, fmt};

use diagnostic::{Diagnostic, Result, quoted};
use dice::{Stream, trials::Halt};
use input::{names, old::Document, old::Value};
use serde::{Deserialize, Serialize};

use crate::{
    Outcome, Side, Sides, Sink, aleryos, ferion, ogame,
    outcome::Fought,
    roster::{Keys, Listing, Root},
    ruleset::Ruleset,
};

const MAX_GUESSES: usize = 32;

/// A game whose battles can be fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// Each by its name in a scenario.
    pub const NAMES: [(&str, Self); 3] =
        [("aleryos", Self::Aleryos), ("ferion", Self::Ferion), ("ogame", Self::Ogame)];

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

impl Battle {
    fn read(game: Game, root: Root, warnings: &mut Vec<Diagnostic>) -> Result<Self> {
        Ok(match game {
            Game::Aleryos => Self::Aleryos(aleryos::read(root, warnings)?),
            Game::Ferion => Self::Ferion(ferion::read(root, warnings)?),
            Game::Ogame => Self::Ogame(ogame::read(root, warnings)?),
        })
    }

    pub(crate) fn game(&self) -> Game {
        match self {
            Self::Aleryos(_) => Game::Aleryos,
            Self::Ferion(_) => Game::Ferion,
            Self::Ogame(_) => Game::Ogame,
        }
    }

    /// Its game's rules, which fight it as one wave.
    pub(crate) fn rules(&self) -> &dyn Ruleset {
        match self {
            Self::Aleryos(battle) => battle,
            Self::Ferion(battle) => battle,
            Self::Ogame(battle) => battle,
        }
    }

    /// One wave, on its game's plain engine.
    pub(crate) fn plain(&self, dice: &mut Stream, sink: &mut impl Sink, halt: Halt) -> Fought<Outcome> {
        match self {
            Self::Aleryos(battle) => aleryos::plain::fight(battle, dice, sink, halt),
            Self::Ferion(battle) => ferion::plain::fight(battle, dice, sink, halt),
            Self::Ogame(battle) => ogame::plain::fight(battle, dice, sink, halt),
        }
    }

    pub(crate) fn listings_mut(&mut self) -> Sides<Vec<&mut Listing>> {
        match self {
            Self::Aleryos(battle) => battle.groups.listings_mut(),
            Self::Ferion(battle) => battle.groups.listings_mut(),
            Self::Ogame(battle) => battle.groups.listings_mut(),
        }
    }

    /// The same battle with other numbers on one side.
    pub(crate) fn with_counts(&self, side: Side, counts: &[u64]) -> Self {
        let mut battle = self.clone();
        battle.listings_mut()[side].iter_mut().zip(counts).for_each(|(group, &count)| group.count = count);
        battle
    }
}

/// A battle that has been checked and can be fought.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// With guesses at the defender, against the first.
    pub(crate) battle: Battle,
    guesses: Vec<(String, Battle)>,
    warnings: Vec<Diagnostic>,
}

impl Scenario {
    /// Reads a scenario file's text.
    pub fn parse(text: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        let table = document.root();
        if let Some(file) = table.get("designs_file") {
            let error =
                file.error("this scenario's designs are in another file, which cannot be read from here");
            return Err(error.hint("put that file's [[designs]] at the end of this one"));
        }
        let Some(rules) = table.get("rules") else {
            table.allow(&Game::ALL.map(|game| game.keys().top).concat())?;
            return Err(table
                .error("`rules` is missing")
                .hint("start the file with `rules = \"aleryos\"`, `\"ferion\"` or `\"ogame\"`"));
        };
        let (game, mut warnings, mut guesses) = (rules.choice("game", &Game::NAMES)?, Vec::new(), Vec::new());
        for guess in table.get("guesses").map_or(Vec::new(), Value::list) {
            let name = guess.table()?.require("name", "\"turtle\"")?;
            let folded = names::fold(name.text()?);
            if folded.is_empty()
                || guesses.iter().any(|(other, _): &(String, _)| names::fold(other) == folded)
            {
                return Err(name
                    .error("this guess has no name of its own")
                    .hint("give each guess another `name`"));
            }
            if guesses.len() == MAX_GUESSES {
                let error = name.error(format!("there are more than the limit of {MAX_GUESSES} guesses"));
                return Err(error.hint("keep the strongest"));
            }
            let battle = Battle::read(game, Root { table, guess: Some(guess.table()?) }, &mut warnings)?;
            guesses.push((name.text()?.to_owned(), battle));
        }
        let battle = match guesses.first() {
            Some((_, first)) => first.clone(),
            None => Battle::read(game, Root { table, guess: None }, &mut warnings)?,
        };
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert((warning.span.clone(), warning.message.clone())));
        Ok(Self { battle, guesses, warnings })
    }

    /// Whose rules it is fought by.
    pub fn game(&self) -> Game {
        self.battle.game()
    }

    /// What in the text is valid but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The battle against each guess, or the one battle.
    pub(crate) fn battles(&self) -> impl Iterator<Item = (Option<&str>, &Battle)> + Clone {
        let guessed = self.guesses.iter().map(|(name, battle)| (Some(name.as_str()), battle));
        guessed.chain(self.guesses.is_empty().then_some((None, &self.battle)))
    }

    /// The battle against the guess with this name, which is needed only if there are several.
    pub(crate) fn against(&self, guess: Option<&str>) -> Result<&Battle> {
        let known: Vec<_> = self.guesses.iter().map(|(name, battle)| (name.as_str(), battle)).collect();
        match (guess, known.len()) {
            (None, ..=1) => Ok(&self.battle),
            (Some(_), 0) => Err(Diagnostic::new("this scenario has no guesses").hint("leave the guess out")),
            (Some(guess), _) => names::choose("guess", guess, &known),
            (None, _) => {
                let names: Vec<_> = known.iter().map(|(name, _)| quoted(name)).collect();
                let error = Diagnostic::new("this scenario has several guesses at the defender");
                Err(error.hint(format!("choose a guess: {}", names.join(", "))))
            }
        }
    }
}
