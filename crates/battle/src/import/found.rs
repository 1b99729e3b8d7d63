//! What a pasted text or a sheet says.

use std::ops::Range;

use diagnostic::{Diagnostic, Result};
use input::{Content, Value};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{engine::Side, rules::Game};

/// A scenario's keys, with their values.
type Keys = serde_json::Map<String, serde_json::Value>;

/// What a text says of one side or of both.
#[derive(Clone, Debug)]
pub struct Import {
    /// Whose units they are.
    pub rules: Game,
    /// None, if it has only a server's settings.
    pub(super) parts: Vec<Part>,
    /// The keys of `settings` that it gives.
    pub(super) settings: Value,
    pub(super) rapid_fire: Option<bool>,
    /// What a combat report says was left of each group, named as [`luck`](crate::questions::luck) takes them.
    pub survivors: Vec<(String, u64)>,
    /// The keys that a sheet's header names.
    pub(super) columns: Vec<String>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// One of the espionage reports in a text.
#[derive(Clone, Debug)]
pub struct Target {
    /// The planet's name, or else the player's. Empty if the report has neither.
    pub name: String,
    /// As `3:141:7`.
    pub coordinates: Option<String>,
    /// Where it starts in the text.
    pub start: Range<usize>,
    /// What it says of the defender, or why it cannot be read. Its places are counted from the start of the whole text.
    pub import: Result<Import>,
}

/// What a text says of one side.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub(super) side: Side,
    /// Whether the text names the side. If not, it is only the one that its units look like.
    pub(super) is_named: bool,
    /// Whether it is all that the side has, so that none of its other keys stays.
    pub(super) is_whole: bool,
    pub(super) units: Vec<Value>,
    /// The levels that are shown.
    pub(super) tech: Option<Value>,
    /// Whether those are all the research there is, as under a report's heading.
    pub(super) is_tech_whole: bool,
    /// The side's other keys that are shown.
    pub(super) keys: Value,
    pub(super) unseen: Vec<&'static str>,
    /// Where it starts in the text.
    pub(super) start: Range<usize>,
}

/// What a pasted text or a sheet says.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ImportSummary {
    /// Whose units they are.
    pub rules: Game,
    /// Its one side. Of two it is the first, but with the groups of both, each marked with its `side`.
    #[serde(flatten)]
    pub first: ImportedSide,
    /// The share of the resources that can be plundered, if it is shown.
    pub plunder: Option<f64>,
    /// The keys of `settings` that it gives, such as those of a server.
    pub settings: Keys,
    /// Each side that it tells of.
    pub sides: Vec<ImportedSide>,
}

/// What a text says of one side.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ImportedSide {
    /// Unless it is stated, the defender if the text shows resources or what cannot fly, and otherwise the attacker.
    pub side: Side,
    /// The groups.
    pub units: Vec<Keys>,
    /// The levels of weapons, shielding and armour, if any research is shown.
    pub tech: Option<Keys>,
    /// The resources, if any are shown.
    pub resources: Option<Keys>,
    /// All the side's keys that are shown, such as `class`, `lifeforms` and the whole of `tech`, as a scenario has them.
    pub keys: Keys,
    /// Those of `fleet`, `defence` and `research` that a pasted text does not show.
    pub unseen: Vec<&'static str>,
}

pub(super) fn table(key: &str, entries: impl IntoIterator<Item = Value>) -> Value {
    Value::new(key, Content::Table(entries.into_iter().collect()))
}

fn keys(table: &Value) -> Keys {
    table.entries().iter().map(|entry| (entry.key.clone(), entry.to_json())).collect()
}

impl Part {
    /// The research with a 0 for each level that a battle needs and that is not shown.
    pub(super) fn whole_tech(&self) -> Option<Value> {
        let shown = self.tech.as_ref()?;
        let levels = TECH_KEYS.map(|key| shown.get(key).cloned().unwrap_or(Value::new(key, 0.0)));
        Some(table("tech", levels).over(shown))
    }

    /// The levels that are known.
    pub(super) fn known_tech(&self) -> Option<Value> {
        if self.is_tech_whole { self.whole_tech() } else { self.tech.clone() }
    }

    /// Whether a level that a battle needs is not known.
    pub(super) fn lacks_research(&self) -> bool {
        let is_partial = |tech: &Value| TECH_KEYS.iter().any(|key| tech.get(key).is_none());
        self.unseen.contains(&"research") || !self.is_tech_whole && self.tech.as_ref().is_some_and(is_partial)
    }

    fn summary(&self) -> ImportedSide {
        let tech = if self.unseen.contains(&"research") { self.tech.clone() } else { self.whole_tech() };
        ImportedSide {
            side: self.side,
            units: self.units.iter().map(keys).collect(),
            tech: tech
                .map(|tech| keys(&table("", TECH_KEYS.iter().filter_map(|key| tech.get(key).cloned())))),
            keys: keys(&table("", self.known_tech()).over(&self.keys)),
            resources: self.keys.get("resources").map(keys),
            unseen: self.unseen.clone(),
        }
    }
}

/// The highest level of research that a scenario takes.
pub(super) const MAX_LEVEL: u64 = 1000;

/// The most of a resource that a scenario takes.
pub(super) const MAX_RESOURCE: u64 = 1_000_000_000_000_000;

/// The keys of a side's `tech` that every battle needs.
pub(super) const TECH_KEYS: [&str; 3] = ["weapons", "shielding", "armour"];

impl Import {
    pub(super) fn new(rules: Game, parts: Vec<Part>, warnings: Vec<Diagnostic>) -> Self {
        Self {
            rules,
            parts,
            settings: Value::default(),
            rapid_fire: None,
            survivors: Vec::new(),
            columns: Vec::new(),
            warnings,
        }
    }

    /// The sides that it tells of.
    pub fn sides(&self) -> Vec<Side> {
        self.parts.iter().map(|part| part.side).collect()
    }

    /// Whether it is a spreadsheet's.
    pub fn is_sheet(&self) -> bool {
        !self.columns.is_empty()
    }

    /// All of it, for programs.
    pub fn summary(&self) -> ImportSummary {
        let sides: Vec<_> = self.parts.iter().map(Part::summary).collect();
        let mut first = sides.first().cloned().unwrap_or_else(|| Part::default().summary());
        if self.parts.len() > 1 || self.is_sheet() && self.parts[0].is_named {
            let marked = |side: Side, group: &Keys| {
                Keys::from_iter([("side".into(), side.key().into())].into_iter().chain(group.clone()))
            };
            first.units =
                sides.iter().flat_map(|it| it.units.iter().map(|group| marked(it.side, group))).collect();
        }
        let plunder = self.settings.get("plunder").and_then(|share| share.chance().ok());
        ImportSummary { rules: self.rules, first, plunder, settings: keys(&self.settings), sides }
    }
}
