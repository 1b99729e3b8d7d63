//! A scenario from what a player already has: a pasted report or list, or a spreadsheet.

mod pasted;
mod pieces;
mod sheet;
#[cfg(test)]
mod tests;
mod words;

use std::ops::Range;

use diagnostic::{Diagnostic, Result};
use input::old::Document;
use serde::Serialize;
use serde_json::Value;

use crate::{Game, Scenario, Side, draft::Draft};

/// A scenario's keys, with their values.
pub type Keys = serde_json::Map<String, Value>;

/// What a text says of one side, or of both if it is a sheet with a `side` column.
#[derive(Clone, Debug, Serialize)]
pub struct Import {
    /// Whose units they are.
    pub rules: Game,
    /// Whose they are. Unless it is set, the defender if the text shows resources or what cannot fly, and otherwise the attacker.
    pub side: Side,
    /// The groups.
    pub units: Vec<Keys>,
    /// The research, if any is shown.
    pub tech: Option<Keys>,
    /// The resources, if any are shown.
    pub resources: Option<Keys>,
    /// The share of them that can be plundered, if it is shown.
    pub plunder: Option<f64>,
    /// Those of `fleet`, `defence` and `research` that a pasted text does not show.
    pub unseen: Vec<&'static str>,
    /// Where each group is in a sheet.
    #[serde(skip)]
    rows: Vec<Range<usize>>,
    #[serde(skip)]
    warnings: Vec<Diagnostic>,
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Object(keys) => {
            keys.iter().filter(|(key, _)| *key != "side").map(|(key, value)| (key, inline(value))).collect()
        }
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into)
        }
        // A line end within a name would put its group on two lines.
        text => text.as_str().unwrap_or_default().replace(['\n', '\r'], " ").into(),
    }
}

/// The game that a scenario's text names, if it does.
pub fn rules_of(scenario: &str) -> Result<Option<Game>> {
    Document::parse(scenario)?.root().read("rules", |rules| rules.choice("game", &Game::NAMES))
}

impl Import {
    /// Reads a text. Without `rules`, a sheet's columns tell its game.
    pub fn read(text: &str, rules: Option<Game>) -> Result<Self> {
        match (sheet::read(text, rules)?, rules) {
            (Some(sheet), _) => Ok(sheet),
            (None, None | Some(Game::Ogame)) => pasted::read(text),
            (None, Some(game)) => Err(Diagnostic::new(format!("this is no sheet of {game}'s groups"))
                .hint("give it a header with `name`, `count` and the other keys of a group")),
        }
    }

    /// What is in doubt when it goes into the scenario `base`.
    pub fn warnings(&self, base: Option<&str>) -> Vec<Diagnostic> {
        let side = self.side;
        let document = base.and_then(|base| Document::parse(base).ok());
        let has_tech = document.is_some_and(|it| {
            it.root().get(side.key()).and_then(|side| side.table().ok()?.get("tech")).is_some()
        });
        let matters = |&part: &&str| if part == "research" { !has_tech } else { side == Side::Defender };
        let unseen: Vec<_> = self.unseen.iter().copied().filter(matters).collect();
        let hint = match side {
            Side::Defender => {
                "what is not shown is taken as 0; send more probes, or add [[guesses]] to the scenario"
            }
            Side::Attacker => "it is taken as 0; add lines such as `Weapons Technology 12`",
        };
        let warning =
            Diagnostic::new(format!("this text shows no {}", unseen.join(" or "))).hint(hint).warning();
        let keeps_tech = has_tech && side == Side::Defender && self.unseen.contains(&"research");
        let kept = keeps_tech.then(|| {
            Diagnostic::new("this text shows no research, so the defender's stays as it was").warning()
        });
        self.warnings.iter().cloned().chain(kept).chain((!unseen.is_empty()).then_some(warning)).collect()
    }

    /// The groups of `side`, each with its place.
    fn groups(&self, side: Side) -> impl Iterator<Item = (usize, &Keys)> {
        self.units.iter().enumerate().filter(move |(_, group)| {
            group.get("side").and_then(Value::as_str).unwrap_or(self.side.key()) == side.key()
        })
    }

    fn section(&self, side: Side) -> Option<String> {
        let line = |before: &str, keys: &Keys, after: &str| {
            format!("{before}{}{after}\n", inline(&keys.clone().into()))
        };
        let groups: String = self.groups(side).map(|(_, group)| line("  ", group, ",")).collect();
        let tech = self.tech.iter().map(|tech| line("tech = ", tech, ""));
        let resources = self
            .resources
            .iter()
            .filter(|_| side == Side::Defender)
            .map(|resources| line("resources = ", resources, ""));
        let is_told = !groups.is_empty() || side == self.side && self.rows.is_empty();
        is_told.then(|| {
            format!("\n[{}]\n{}units = [\n{groups}]\n", side.key(), tech.chain(resources).collect::<String>())
        })
    }

    /// A scenario's text with these groups, in place of any that `base` has.
    pub fn scenario(&self, base: Option<&str>) -> Result<String> {
        let sections = Side::BOTH.into_iter().filter_map(|own| Some((own, self.section(own)?)));
        let mut draft = if let Some(base) = base {
            let mut draft = Draft::new(base)?;
            for (side, section) in sections {
                draft.replace(side, &section)?;
            }
            draft
        } else {
            let rules = format!("rules = \"{}\"\n", Game::NAMES[self.rules as usize].0);
            Draft::new(&sections.fold(rules, |text, (_, section)| text + &section))?
        };
        if let (Some(share), Side::Defender) = (self.plunder, self.side) {
            draft.set("settings.plunder", share)?;
        }
        Ok(draft.text())
    }

    /// Finds what a scenario would refuse in these groups, and points at its row.
    pub fn check(&self, base: Option<&str>) -> Result<()> {
        // A sheet may name designs that only the scenario has.
        if base.is_some_and(|base| base.to_lowercase().contains("designs")) {
            return Ok(());
        }
        let mut text = self.scenario(None)?;
        if self.section(Side::Attacker).is_none() {
            text +=
                &format!("[[attacker.units]]\nname = \"cruiser\"\ncount = 1\n{}", self.rules.keys().stand_in);
        }
        Scenario::parse(&text).map(drop).map_err(|mut error| {
            let above = |span: Range<usize>| text[..span.start + 1].matches("\n  {").count().checked_sub(1);
            let group = error
                .span
                .take()
                .and_then(above)
                .and_then(|at| Side::BOTH.into_iter().flat_map(|own| self.groups(own)).nth(at));
            error.span = group.and_then(|(index, _)| self.rows.get(index).cloned());
            error
        })
    }
}
