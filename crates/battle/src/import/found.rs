//! What a pasted text or a sheet says.

use diagnostic::Diagnostic;
use input::Value;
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
    /// At least one.
    pub(super) parts: Vec<Part>,
    /// The share of the resources that can be plundered.
    pub(super) plunder: Option<f64>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// What a text says of one side.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub(super) side: Side,
    /// Whether the text names the side. If not, it is only the one that its units look like.
    pub(super) is_named: bool,
    pub(super) units: Vec<Value>,
    /// The levels that are shown.
    pub(super) tech: Option<Value>,
    /// Whether those are all the research there is, as under a report's heading.
    pub(super) is_tech_whole: bool,
    pub(super) resources: Option<Value>,
    pub(super) unseen: Vec<&'static str>,
    /// Where it starts in the text.
    pub(super) start: std::ops::Range<usize>,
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
    /// The research, if any is shown.
    pub tech: Option<Keys>,
    /// The resources, if any are shown.
    pub resources: Option<Keys>,
    /// Those of `fleet`, `defence` and `research` that a pasted text does not show.
    pub unseen: Vec<&'static str>,
}

fn keys(table: &Value) -> Keys {
    table.entries().iter().map(|entry| (entry.key.clone(), entry.to_json())).collect()
}

impl Part {
    /// The research with a 0 for each level that is not shown.
    pub(super) fn whole_tech(&self) -> Option<Value> {
        let level = |key| self.tech.as_ref()?.get(key).cloned();
        let levels = TECH_KEYS.map(|key| level(key).unwrap_or(Value::new(key, 0.0)));
        self.tech.as_ref().map(|_| Value::new("tech", input::Content::Table(levels.into())))
    }

    fn summary(&self) -> ImportedSide {
        ImportedSide {
            side: self.side,
            units: self.units.iter().map(keys).collect(),
            tech: self.whole_tech().as_ref().map(keys),
            resources: self.resources.as_ref().map(keys),
            unseen: self.unseen.clone(),
        }
    }
}

/// The keys of a side's `tech`.
pub(super) const TECH_KEYS: [&str; 3] = ["weapons", "shielding", "armour"];

impl Import {
    /// All of it, for programs.
    pub fn summary(&self) -> ImportSummary {
        let sides: Vec<_> = self.parts.iter().map(Part::summary).collect();
        let mut first = sides[0].clone();
        if self.parts[0].is_named {
            let marked = |side: Side, group: &Keys| {
                Keys::from_iter([("side".into(), side.key().into())].into_iter().chain(group.clone()))
            };
            first.units =
                sides.iter().flat_map(|it| it.units.iter().map(|group| marked(it.side, group))).collect();
        }
        ImportSummary { rules: self.rules, first, plunder: self.plunder, sides }
    }
}
