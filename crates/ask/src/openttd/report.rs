//! A calculator's answer, for programs and for people.

use chart::Chart;
use diagnostic::Diagnostic;
use openttd::questions::WhatIf;
use serde::Serialize;

use crate::Keys;

/// An answer with its reasons.
pub struct Report {
    /// For programs.
    pub answer: serde_json::Value,
    /// The list in the answer that CSV shows, if not its own figures.
    pub rows: Option<&'static str>,
    /// In one line.
    pub verdict: String,
    /// How that comes about.
    pub reasons: Vec<Block>,
    /// Its picture.
    pub chart: Option<Chart>,
    /// A doubt about it.
    pub warning: Option<Diagnostic>,
}

/// A part of an explanation.
#[derive(Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Block {
    Text {
        text: String,
    },
    Table {
        /// One letter a column: `l` or `r`. Columns beyond it go to the right.
        alignment: &'static str,
        heading: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

impl Report {
    pub(super) fn new(answer: &impl Serialize, verdict: String) -> Self {
        let answer = serde_json::to_value(answer).expect("answers have only text for keys");
        Self { answer, rows: None, verdict, reasons: Vec::new(), chart: None, warning: None }
    }

    pub(super) fn say(&mut self, paragraph: impl Into<String>) {
        self.reasons.push(Block::Text { text: paragraph.into() });
    }

    /// Adds a table, unless it has no rows.
    pub(super) fn table<const N: usize>(
        &mut self,
        alignment: &'static str,
        heading: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().map(Vec::from).collect();
        self.reasons.extend((!rows.is_empty()).then(|| Block::Table {
            alignment,
            heading: heading.map(String::from).into(),
            rows,
        }));
    }

    pub(super) fn what_if(&mut self, figure: &str, changes: &[WhatIf], show: impl Fn(f64) -> String) {
        let row = |what_if: &WhatIf| [what_if.change.clone(), show(what_if.result)];
        self.table("l", ["What if", figure], changes.iter().map(row));
    }

    pub(super) fn with_rows(self, key: &'static str) -> Self {
        Self { rows: Some(key), ..self }
    }

    /// The answer without its lists, and with the mean of each spread.
    pub fn figures(&self) -> Keys {
        let fields = self.answer.as_object().into_iter().flatten().filter(|(_, value)| !value.is_array());
        fields.map(|(key, value)| (key.clone(), value.get("mean").unwrap_or(value).clone())).collect()
    }
}
