//! JSON as the game writes it: a number may be text, and an empty table may be an empty list.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result, quoted};
use serde_json::Value as Json;

pub(super) const COPY_AGAIN: &str = "copy it from the game again, whole";

/// A value, with the way to it for a message.
#[derive(Clone)]
pub(super) struct Node<'a> {
    json: &'a Json,
    /// Its key, or its place in a list.
    pub(super) key: String,
    path: String,
    /// Where the whole export starts in the text.
    pub(super) start: Range<usize>,
}

impl<'a> Node<'a> {
    pub(super) fn root(json: &'a Json, start: Range<usize>) -> Self {
        Self { json, key: String::new(), path: String::new(), start }
    }

    fn child(&self, key: String, json: &'a Json) -> Self {
        let path = if self.path.is_empty() { key.clone() } else { format!("{}.{key}", self.path) };
        Self { json, key, path, start: self.start.clone() }
    }

    /// An error or a warning whose message starts with the value's path.
    pub(super) fn error(&self, what: &str) -> Diagnostic {
        Diagnostic::new(format!("{} {what}", quoted(&self.path))).at(self.start.clone()).hint(COPY_AGAIN)
    }

    pub(super) fn get(&self, key: &str) -> Option<Self> {
        self.json.get(key).filter(|json| !json.is_null()).map(|json| self.child(key.into(), json))
    }

    pub(super) fn need(&self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| self.child(key.into(), self.json).error("is missing").code(Code::Missing))
    }

    /// The values of a table or a list.
    pub(super) fn children(&self) -> Result<Vec<Self>> {
        match self.json {
            Json::Object(keys) => Ok(keys.iter().map(|(key, json)| self.child(key.clone(), json)).collect()),
            Json::Array(list) => {
                Ok(list.iter().enumerate().map(|(at, json)| self.child(at.to_string(), json)).collect())
            }
            _ => Err(self.error("is no table or list")),
        }
    }

    /// Those of a key, which may be left out.
    pub(super) fn children_of(&self, key: &str) -> Result<Vec<Self>> {
        self.get(key).map_or(Ok(Vec::new()), |node| node.children())
    }

    /// The value of `key` if it is a table, and otherwise itself.
    pub(super) fn or_within(&self, key: &str) -> Result<Self> {
        if self.json.is_object() { self.need(key) } else { Ok(self.clone()) }
    }

    pub(super) fn text(&self) -> Option<&'a str> {
        self.json.as_str()
    }

    pub(super) fn number(&self) -> Result<f64> {
        let number = self.json.as_f64().or_else(|| self.text()?.trim().parse().ok());
        let number = number.or(self.json.as_bool().map(f64::from)).filter(|number| number.is_finite());
        number.ok_or_else(|| self.error("is no number"))
    }

    pub(super) fn whole(&self, most: u64) -> Result<u64> {
        match self.number()? {
            number if number.fract() == 0.0 && (0.0..=most as f64).contains(&number) => Ok(number as u64),
            _ => Err(self.error(&format!("is no whole number from 0 to {most}")).code(Code::OutOfRange)),
        }
    }

    /// Its key as one of the game's ids.
    pub(super) fn id(&self) -> Result<u64> {
        self.key.parse().map_err(|_| self.error("is not one of OGame's ids").code(Code::UnknownName))
    }

    /// A key within it that is one letter away from one of `known`, which is then missing.
    pub(super) fn damaged_key(&self, known: &[&str]) -> Option<Diagnostic> {
        let is_slip_for = |key: &str, meant: &str| {
            let is_near = || strsim::levenshtein(key, meant) == 1;
            key.len().abs_diff(meant.len()) <= 2 && is_near() && self.json.get(meant).is_none()
        };
        self.children().ok()?.into_iter().find_map(|child| {
            let is_word = child.key.parse::<u64>().is_err() && !known.contains(&child.key.as_str());
            match known.iter().find(|meant| is_word && is_slip_for(&child.key, meant)) {
                Some(meant) => Some(
                    child
                        .error(&format!("is not read, and may be a damaged `{meant}`"))
                        .code(Code::UnknownKey),
                ),
                None => child.damaged_key(known),
            }
        })
    }
}
