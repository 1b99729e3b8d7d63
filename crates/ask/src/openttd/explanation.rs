//! A calculator's answer in words, tables and a chart.

use chart::Chart;
use openttd::questions::WhatIf;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// A calculator's figures, and what they mean.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{T}")]
pub struct Explained<T> {
    /// The calculator's own keys.
    #[serde(flatten)]
    pub figures: T,
    /// The answer in words, if `explain` asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// An answer in words, in the player's currency and units.
#[derive(Serialize, JsonSchema)]
pub struct Explanation {
    /// The answer itself, in a sentence or two.
    pub verdict: String,
    /// How it comes about.
    pub reasons: Vec<Block>,
    /// Its chart, if it has one.
    pub plot: Option<Plot>,
}

/// A part of an explanation.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "ExplanationBlock")]
pub enum Block {
    /// Some sentences.
    Text(Paragraph),
    /// A table.
    Table(Table),
}

/// Some sentences of an explanation.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExplanationText")]
pub struct Paragraph {
    /// One or more lines.
    pub text: String,
}

/// A table of an explanation.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExplanationTable")]
pub struct Table {
    /// One letter a column: `l` for left or `r` for right. Columns beyond it go to the right.
    pub alignment: &'static str,
    /// The columns' names.
    pub heading: Vec<String>,
    /// The cells of each row.
    pub rows: Vec<Vec<String>>,
}

/// The chart of an explanation.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExplanationPlot")]
pub struct Plot {
    /// What it shows.
    pub title: String,
    /// The picture, as SVG.
    #[schemars(with = "String")]
    pub svg: Drawing,
}

/// A chart that is drawn only when it is used, which it is not in a terminal.
pub struct Drawing {
    chart: Chart,
    size: chart::Size,
}

impl Drawing {
    /// The text of its SVG.
    pub fn draw(&self) -> String {
        self.chart.svg(self.size)
    }
}

impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.draw())
    }
}

impl Explanation {
    pub(super) fn new(verdict: String) -> Self {
        Self { verdict, reasons: Vec::new(), plot: None }
    }

    pub(super) fn say(&mut self, paragraph: impl Into<String>) {
        self.reasons.push(Block::Text(Paragraph { text: paragraph.into() }));
    }

    /// Adds a paragraph with each sentence on its own line, unless there is none.
    pub(super) fn list(&mut self, sentences: impl IntoIterator<Item = impl Into<String>>) {
        let lines: Vec<String> = sentences.into_iter().map(Into::into).collect();
        if !lines.is_empty() {
            self.say(lines.join("\n"));
        }
    }

    /// Adds a table, unless it has no rows.
    pub(super) fn table<const N: usize>(
        &mut self,
        alignment: &'static str,
        heading: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().map(Vec::from).collect();
        if !rows.is_empty() {
            self.reasons.push(Block::Table(Table {
                alignment,
                heading: heading.map(String::from).into(),
                rows,
            }));
        }
    }

    pub(super) fn what_if(&mut self, heading: [&str; 2], changes: &[WhatIf], show: impl Fn(f64) -> String) {
        let row = |what_if: &WhatIf| [what_if.change.clone(), show(what_if.result)];
        self.table("l", heading, changes.iter().map(row));
    }

    pub(super) fn draw(&mut self, chart: Chart, size: chart::Size) {
        self.plot = Some(Plot { title: chart.title.clone(), svg: Drawing { chart, size } });
    }
}
