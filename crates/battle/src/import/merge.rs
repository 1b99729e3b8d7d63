//! From what a text says into a scenario.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};
use input::{Content, Value};

use super::{
    found::{Import, Part, TECH_KEYS, table},
    guesses,
};
use crate::{
    engine::Side,
    rules::Game,
    scenario::{Setup, SideSetup},
};

impl Import {
    /// Puts its groups in place of those that `setup` has for the same sides, and gives its doubts.
    ///
    /// `place` is where its text lies among the scenario's texts. A mistake in its groups is an error here.
    pub fn put_into(&self, setup: &mut Setup, place: Range<usize>) -> Result<Vec<Diagnostic>> {
        let shift = |span: &Range<usize>| span.start + place.start..span.end + place.start;
        let mut warnings = self.warnings.clone();
        for part in &self.parts {
            if part.side == Side::Defender && part.is_elsewhere(&setup.sides.defender) {
                setup.forget_report();
            }
            warnings.extend(part.put_into(&mut setup.sides[part.side], place.start));
            if self.rules == Game::Ogame && part.side == Side::Defender {
                warnings.extend(guesses::settle(setup, part));
            }
        }
        warnings.iter_mut().for_each(|warning| warning.span = warning.span.as_ref().map(shift));
        let mut settings = self.settings.clone().shifted(place.start);
        if self.sides() == [Side::Attacker] {
            settings.take("plunder");
        }
        if !settings.entries().is_empty() {
            let mut merged = setup.top.get("settings").cloned().unwrap_or_else(|| table("settings", []));
            settings.entries().iter().for_each(|setting| merged.set(setting.clone()));
            setup.top.set(merged);
        }
        if let Some(is_on) = self.rapid_fire {
            setup.top.set(Value::new("rapid_fire", Content::Switch(is_on)));
        }

        // The rest of the scenario may be unfinished, and what was not seen may yet be guessed at.
        let mut trial = setup.clone();
        trial.take_unseen_as_empty();
        let is_own = |error: &Diagnostic| error.span.as_ref().is_some_and(|span| place.contains(&span.start));
        match trial.check() {
            Err(error) if is_own(&error) && error.code == Code::Missing => Err(self.empty_cell(error)),
            Err(error) if is_own(&error) && error.code != Code::NoUnits => Err(error),
            _ => Ok(warnings),
        }
    }

    /// A key that a row lacks is a cell that is empty, or a column that is not there.
    fn empty_cell(&self, mut error: Diagnostic) -> Diagnostic {
        let Some(key) = error.key.clone().filter(|_| self.is_sheet()) else { return error };
        if self.columns.iter().any(|column| **column == *key) {
            error.message = format!("this row has nothing in the column `{key}`");
            return error.hint("fill in that cell, or remove the row");
        }
        error.message = format!("this sheet has no column `{key}`");
        error.hint(match &*key {
            "count" => "add one; or, if the rows are designs, name the file as a scenario's `designs_file`",
            _ => "add one, with a value in each row",
        })
    }
}

/// Whether the scenario has research for a side, and does not itself call that unseen.
fn knows_research(side: &SideSetup) -> bool {
    let unseen = side.keys.get("unseen").map_or(&[][..], Value::list);
    let is_whole = |tech: &Value| TECH_KEYS.iter().all(|key| tech.get(key).is_some());
    let is_unseen = unseen.iter().any(|part| part.text() == Ok("research"));
    side.keys.get("tech").is_some_and(|tech| !is_unseen || is_whole(tech))
}

/// Whether a key says what a scenario means by leaving it out.
fn is_usual(entry: &Value) -> bool {
    match (entry.key.as_str(), &entry.content) {
        ("class" | "alliance_class", _) => entry.text() == Ok("none"),
        ("class_booster", Content::Number { number, .. }) => *number == 0.0,
        ("throttle", Content::Number { number, .. }) => *number == 100.0,
        ("is_moon", Content::Switch(is_moon)) => !is_moon,
        ("lifeforms", _) => entry.entries().is_empty(),
        _ => false,
    }
}

impl Part {
    /// Whether the scenario's side is at other coordinates, and so may be anybody.
    fn is_elsewhere(&self, side: &SideSetup) -> bool {
        let [own, other] = [&self.keys, &side.keys].map(|keys| keys.get("coordinates")?.text().ok());
        own.zip(other).is_some_and(|(own, other)| own != other.trim_matches(['[', ']']))
    }

    /// What it does not show of a side's keys stays as it was.
    fn put_into(&self, side: &mut SideSetup, offset: usize) -> Option<Diagnostic> {
        let is_defender = self.side == Side::Defender;
        if self.is_whole {
            side.keys = Value::default();
        }
        // An attacker's research may come without its ships.
        if is_defender || !self.units.is_empty() || !self.unseen.contains(&"fleet") {
            side.units = self.units.iter().map(|group| group.clone().shifted(offset)).collect();
        }
        let keeps_research = self.lacks_research() && knows_research(side);
        if let Some(tech) = self.known_tech() {
            let kept = side.keys.get("tech").filter(|_| !self.is_tech_whole || !is_defender).cloned();
            side.keys.set(tech.over(&kept.unwrap_or_default()));
        }
        for entry in self.keys.entries() {
            if is_usual(entry) {
                side.keys.take(&entry.key);
            } else {
                let place = entry.span.clone().unwrap_or_else(|| self.start.clone());
                side.keys.set(entry.clone().at(place).shifted(offset));
            }
        }

        let mut unseen =
            Vec::from_iter(self.unseen.iter().copied().filter(|&it| it != "research" && is_defender));
        let is_bare_planet = is_defender && unseen.is_empty() && self.units.is_empty();
        unseen.extend((self.lacks_research() && !keeps_research && !is_bare_planet).then_some("research"));
        side.keys.take("unseen");
        if !unseen.is_empty() {
            let parts = unseen.into_iter().map(|part| Value::new("unseen", part)).collect();
            side.keys.set(Value::new("unseen", Content::List(parts)).at(self.start.clone()).shifted(offset));
        }
        (keeps_research && is_defender).then(|| {
            let warning = Diagnostic::new(
                "this text does not show the defender's research, so it stays as the scenario has it",
            );
            warning.code(Code::Unseen).at(self.start.clone())
        })
    }
}
