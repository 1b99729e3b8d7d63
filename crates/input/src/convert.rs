//! Values from JSON, and back to JSON or TOML with the same meaning.

use serde_json::Value as Json;

use crate::{Content, Value, scalar::clear};

impl Value {
    /// A program's JSON, under `key`. What is null is left out.
    pub fn from_json(key: &str, json: &Json) -> Self {
        let content = match json {
            Json::Null => Content::Table(Vec::new()),
            Json::Bool(switch) => Content::Switch(*switch),
            Json::Number(it) => Content::Number {
                typed: it.to_string(),
                number: it.as_f64().unwrap_or(f64::NAN),
                is_doubtful: false,
            },
            Json::String(text) => text.as_str().into(),
            Json::Array(list) => Content::List(
                list.iter().filter(|it| !it.is_null()).map(|it| Self::from_json(key, it)).collect(),
            ),
            Json::Object(keys) => Content::Table(
                keys.iter()
                    .filter(|(_, it)| !it.is_null())
                    .map(|(key, it)| Self::from_json(key, it))
                    .collect(),
            ),
        };
        Self::new(key, content)
    }

    /// As JSON. A number in doubt stays as it was typed, so that it is in doubt when it comes back.
    pub fn to_json(&self) -> Json {
        match &self.content {
            Content::Text { text, .. } | Content::Number { typed: text, is_doubtful: true, .. } => {
                text.as_str().into()
            }
            Content::Number { typed, number, .. } if !number.is_finite() => typed.as_str().into(),
            Content::Number { number, .. } => as_integer(*number).map_or((*number).into(), Json::from),
            Content::Switch(switch) => (*switch).into(),
            Content::List(entries) => entries.iter().map(Self::to_json).collect(),
            Content::Table(entries) => entries.iter().map(|it| (it.key.clone(), it.to_json())).collect(),
        }
    }

    /// As a TOML value on one line.
    pub fn to_inline(&self) -> toml_edit::Value {
        match &self.content {
            Content::Text { text, .. } | Content::Number { typed: text, is_doubtful: true, .. } => {
                text.into()
            }
            Content::Number { number, .. } => match as_integer(*number) {
                Some(whole) => whole.into(),
                None => clear(*number).parse().unwrap_or_else(|_| (*number).into()),
            },
            Content::Switch(switch) => (*switch).into(),
            Content::List(entries) => entries.iter().map(Self::to_inline).collect(),
            Content::Table(entries) => entries.iter().map(|it| (&it.key, it.to_inline())).collect(),
        }
    }

    /// A table as a TOML file, with a heading for each table in it and for each entry of a list of tables.
    pub fn to_toml(&self) -> String {
        toml_edit::DocumentMut::from(self.to_section()).to_string()
    }

    fn to_section(&self) -> toml_edit::Table {
        let item = |value: &Self| match &value.content {
            Content::Table(_) if self.key.is_empty() => toml_edit::Item::Table(value.to_section()),
            Content::List(entries) if !entries.is_empty() && entries.iter().all(Self::is_table) => {
                toml_edit::Item::ArrayOfTables(entries.iter().map(Self::to_section).collect())
            }
            _ => value.to_inline().into(),
        };
        let mut section: toml_edit::Table = self.entries().iter().map(|it| (&it.key, item(it))).collect();
        section.set_implicit(!section.is_empty());
        section
    }
}

fn as_integer(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 1e18).then_some(number as i64)
}
