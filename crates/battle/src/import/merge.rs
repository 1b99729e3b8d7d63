//! From a text to the groups that it shows, and from those into a scenario.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};
use input::{Content, Value};

use super::{
    found::{Import, Part, TECH_KEYS},
    ogame, sheet,
};
use crate::{
    engine::Side,
    rules::Game,
    scenario::{Setup, SideSetup},
};

impl Import {
    /// Reads a text. Without `rules`, a sheet's columns tell its game. `side` is whose it is, unless it names both.
    pub fn read(text: &str, rules: Option<Game>, side: Option<Side>) -> Result<Self> {
        let mut import = match (sheet::read(text, rules)?, rules) {
            (Some(sheet), _) => sheet,
            (None, None | Some(Game::Ogame)) => ogame::read(text)?,
            (None, Some(game)) => {
                let error =
                    Diagnostic::new(format!("this is no sheet of {game}'s groups")).code(Code::WrongFile);
                return Err(error.hint("give it a header with `name`, `count` and the other keys of a group"));
            }
        };
        match (&mut import.parts[..], side) {
            ([only], Some(side)) if only.is_named && only.side != side => {
                let message =
                    format!("this text is the {}'s, and is given as the {}'s", only.side.key(), side.key());
                let error = Diagnostic::new(message).code(Code::Conflict).at(only.start.clone());
                return Err(error.hint("swap the two files, or change the side that this one names"));
            }
            ([only], Some(side)) => only.side = side,
            _ => {}
        }
        Ok(import)
    }

    /// Puts its groups in place of those that `setup` has for the same sides, and gives its doubts.
    ///
    /// `place` is where its text lies among the scenario's texts. A mistake in its groups is an error here.
    pub fn put_into(&self, setup: &mut Setup, place: Range<usize>) -> Result<Vec<Diagnostic>> {
        let shift = |span: &Range<usize>| span.start + place.start..span.end + place.start;
        let mut warnings = self.warnings.clone();
        for part in &self.parts {
            warnings.extend(part.put_into(&mut setup.sides[part.side], place.start));
        }
        warnings.iter_mut().for_each(|warning| warning.span = warning.span.as_ref().map(shift));
        if let Some(share) =
            self.plunder.filter(|_| self.parts.iter().any(|part| part.side == Side::Defender))
        {
            let mut settings =
                setup.top.take("settings").unwrap_or(Value::new("settings", Content::Table(Vec::new())));
            settings.set(Value::new("plunder", share));
            setup.top.set(settings);
        }

        // The rest of the scenario may be unfinished, and what was not seen may yet be guessed at.
        let mut trial = setup.clone();
        trial.take_unseen_as_empty();
        let is_own = |error: &Diagnostic| error.span.as_ref().is_some_and(|span| place.contains(&span.start));
        match trial.check() {
            Err(error) if is_own(&error) && error.code == Code::Missing => Err(empty_cell(error)),
            Err(error) if is_own(&error) && error.code != Code::NoUnits => Err(error),
            _ => Ok(warnings),
        }
    }
}

/// A key that a row lacks is a cell that is empty, or a column that is not there.
fn empty_cell(mut error: Diagnostic) -> Diagnostic {
    let Some(key) = error.key.clone() else { return error };
    error.message = format!("this row has nothing in the column `{key}`");
    error.hint("fill in that cell, or remove the row")
}

impl Part {
    /// What it does not show of a side's research stays as it was.
    fn put_into(&self, side: &mut SideSetup, offset: usize) -> Option<Diagnostic> {
        side.units = self.units.iter().map(|group| group.clone().shifted(offset)).collect();
        let kept = side.keys.get("tech").cloned();
        let tech = if self.is_tech_whole { self.whole_tech() } else { self.tech.clone() };
        if let Some(tech) = tech {
            side.keys.set(tech.over(&kept.clone().unwrap_or_default()));
        }
        if let Some(resources) = self.resources.clone().filter(|_| self.side == Side::Defender) {
            side.keys.set(resources);
        }

        // A sheet is a scenario in another form, so what it leaves out has the scenario's defaults.
        let is_partial = self
            .tech
            .as_ref()
            .is_some_and(|tech| !self.is_tech_whole && tech.entries().len() < TECH_KEYS.len());
        let lacks_research = is_partial || self.unseen.contains(&"research");
        let mut unseen = Vec::from_iter(
            self.unseen.iter().copied().filter(|&part| part != "research" && self.side == Side::Defender),
        );
        unseen.extend((lacks_research && kept.is_none()).then_some("research"));
        side.keys.take("unseen");
        if !unseen.is_empty() {
            let parts = unseen.into_iter().map(|part| Value::new("unseen", part)).collect();
            side.keys.set(Value::new("unseen", Content::List(parts)).at(self.start.clone()).shifted(offset));
        }
        (lacks_research && kept.is_some() && self.side == Side::Defender).then(|| {
            let warning = Diagnostic::new(
                "this text does not show the defender's research, so it stays as the scenario has it",
            );
            warning.code(Code::Unseen).at(self.start.clone())
        })
    }
}
