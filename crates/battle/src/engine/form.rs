//! The fields that a page asks a game's players for.

use schemars::JsonSchema;
use serde::Serialize;

use super::side::Sides;

/// One game's form.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BattleForm")]
pub struct Form {
    /// The built-in example that it starts with, if there is one.
    pub example: Option<&'static str>,
    /// The keys at the top of a scenario.
    pub top: &'static [Field],
    /// Each side's own keys.
    pub sides: Sides<&'static [Section]>,
    /// A group's usual keys. One that its side also has is the side's, unless the group gives it.
    pub group: &'static [Field],
    /// A group's rarer keys.
    pub more: &'static [Field],
    /// The keys of `shipyard`, in a game that has one.
    pub shipyard: &'static [Field],
    /// The lists within `shipyard`. Each heading is a list's key, and its fields are those of one entry.
    pub shipyard_lists: &'static [Section],
}

/// Fields under a heading.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BattleSection")]
pub struct Section {
    /// What they have in common.
    pub heading: &'static str,
    /// In order.
    pub fields: &'static [Field],
}

/// One thing to fill in.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BattleField")]
pub struct Field {
    /// A path into the scenario, with points between its steps.
    pub key: &'static str,
    /// What a player calls it.
    pub label: &'static str,
    /// What is entered.
    pub kind: FieldKind,
    /// What it is when it is left empty, in a player's words.
    pub usual: Option<&'static str>,
    /// For a choice, what can be chosen.
    pub choices: &'static [&'static str],
    /// What a group that is added starts with.
    pub start: Option<&'static str>,
}

/// What a field takes.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "BattleFieldKind")]
pub enum FieldKind {
    /// A number.
    Number,
    /// A name.
    Text,
    /// Yes or no.
    Switch,
    /// Yes or no: whether the last step of the key is in the list that the steps before it lead to.
    Member,
    /// One of its choices.
    Choice,
}

impl Field {
    pub(crate) const NAME: Self = Self::number("name", "Name").kind(FieldKind::Text);
    pub(crate) const COUNT: Self = Self::number("count", "Count").start("10");
    pub(crate) const COST: Self = Self::number("cost", "Cost");
    pub(crate) const WAVE: Self = Self::number("wave", "Wave").usual("1");

    pub(crate) const fn number(key: &'static str, label: &'static str) -> Self {
        Self { key, label, kind: FieldKind::Number, usual: None, choices: &[], start: None }
    }

    pub(crate) const fn text(key: &'static str, label: &'static str) -> Self {
        Self::number(key, label).kind(FieldKind::Text)
    }

    pub(crate) const fn switch(key: &'static str, label: &'static str) -> Self {
        Self::number(key, label).kind(FieldKind::Switch)
    }

    pub(crate) const fn member(key: &'static str, label: &'static str) -> Self {
        Self::number(key, label).kind(FieldKind::Member)
    }

    pub(crate) const fn choice(
        key: &'static str,
        label: &'static str,
        choices: &'static [&'static str],
    ) -> Self {
        Self { choices, ..Self::number(key, label).kind(FieldKind::Choice) }
    }

    pub(crate) const fn usual(self, usual: &'static str) -> Self {
        Self { usual: Some(usual), ..self }
    }

    pub(crate) const fn start(self, start: &'static str) -> Self {
        Self { start: Some(start), ..self }
    }

    const fn kind(self, kind: FieldKind) -> Self {
        Self { kind, ..self }
    }
}
