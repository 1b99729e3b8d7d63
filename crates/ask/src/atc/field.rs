//! A field as a request names it, and `atc/fields`.

use std::sync::Arc;

use atc::{BUILT_IN, Field, LESSONS, Lesson, Reading};
use diagnostic::{Diagnostic, Result};
use input::{Content, Value, names, readable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, Question, Remark, Reply, Text, remark::Source};

/// The key that every request has its field under.
const KEY: &str = "field";

/// A field's name and text, which have not been checked yet.
#[derive(Clone, Debug)]
pub struct FieldFile {
    /// What scores, replays and results call it.
    pub name: String,
    /// The file.
    pub text: Text,
}

/// A built-in field's name, a field file's text, or such a text with a name of its own.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum AtcField {
    NameOrText(String),
    Named(NamedField),
}

/// A field file's text, with its name.
#[derive(Deserialize, JsonSchema)]
struct NamedField {
    /// What the result and the replay call it.
    name: String,
    /// What is in the file.
    text: Text,
}

readable!(FieldFile as AtcField, |value| match &value.content {
    // No name has a line break or a semicolon, and every field has the latter.
    Content::Text { text, .. } if text.contains([';', '\n', '\r']) => {
        Ok(Self { name: "own field".into(), text: text.as_str().into() })
    }
    Content::Table(_) => value.read().map(|NamedField { name, text }| Self { name, text }),
    _ => names::choose(KEY, value.text()?, &BUILT_IN.map(|field| (field.0, field))).map(Self::built_in),
});

impl Default for FieldFile {
    fn default() -> Self {
        Self::built_in(BUILT_IN[0])
    }
}

/// A field that can be played.
pub struct OpenField {
    /// What scores, replays and results call it.
    pub name: String,
    /// Its text, as a replay keeps it.
    pub text: String,
    /// Its map.
    pub field: Arc<Field>,
}

impl FieldFile {
    fn built_in((name, text): (&str, &str)) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads the JSON of a request's `field`.
    pub fn from_json(json: &serde_json::Value) -> Reply<Self> {
        Ok(Value::from_json(KEY, json).read().map_err(|error| error.of_key(KEY))?)
    }

    /// Whether any line ends with a carriage return alone, as on the old Mac OS.
    pub(super) fn has_lone_returns(&self) -> bool {
        self.text.text.split('\r').skip(1).any(|line| !line.starts_with('\n'))
    }

    fn with_line_feeds(mut self) -> Self {
        if self.has_lone_returns() {
            self.text.text = self.text.text.replace("\r\n", "\n").replace('\r', "\n");
        }
        self
    }

    /// Reads all of it, whatever is wrong, so that each remark can be shown in its line.
    pub(super) fn read_all(self, context: &mut Context) -> (Self, Reading) {
        let file = self.with_line_feeds();
        context.cite(KEY, &file.text);
        let mut reading = Field::read(&file.text.text);
        reading.remarks.iter_mut().for_each(|remark| remark.key = Some(KEY.into()));
        (file, reading)
    }

    /// The field with its warnings, or its first error.
    fn checked(self, reading: Reading) -> Result<(OpenField, Vec<Diagnostic>)> {
        let (field, warnings) = reading.into_result().map_err(|error| error.of_key(KEY))?;
        Ok((OpenField { name: self.name, text: self.text.text, field: field.into() }, warnings))
    }

    /// Opens it for a question, whose answer gets its warnings.
    pub(super) fn read(self, context: &mut Context) -> Result<OpenField> {
        let (file, reading) = self.read_all(context);
        let (field, warnings) = file.checked(reading)?;
        context.warn(warnings);
        Ok(field)
    }

    /// Opens it for a game that the front end runs itself, with the warnings that a question would have.
    pub fn open(self) -> Reply<(OpenField, Vec<Remark>)> {
        let file = self.with_line_feeds();
        let Text { name, text } = file.text.clone();
        let reading = Field::read(&text);
        let sources = [Source { key: KEY, name, text, start: 0 }];
        let locate = |remark| Remark::locate(remark, &sources);
        let (field, warnings) = file.checked(reading).map_err(locate)?;
        Ok((field, warnings.into_iter().map(locate).collect()))
    }
}

/// Asks for the names of the built-in fields, and for the lessons.
#[derive(Deserialize, JsonSchema)]
pub struct FieldsRequest {}

/// The fields that come with the game.
#[derive(Serialize, JsonSchema)]
pub struct FieldList {
    /// Their names. The first is the default.
    pub fields: Vec<&'static str>,
    /// The lessons, in order.
    pub lessons: Vec<ListedLesson>,
}

/// One of the set skies that teach the game.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AtcLesson")]
pub struct ListedLesson {
    /// What `atc/play` calls it.
    pub name: &'static str,
    /// What it teaches.
    pub title: &'static str,
    /// What the player is told.
    pub briefing: &'static str,
}

impl Question for FieldsRequest {
    const NAME: &'static str = "atc/fields";
    type Figures = FieldList;

    fn answer(self, _: &mut Context) -> Result<FieldList> {
        let listed = |&Lesson { name, title, briefing, .. }: &Lesson| ListedLesson { name, title, briefing };
        Ok(FieldList {
            fields: BUILT_IN.map(|(name, _)| name).into(),
            lessons: LESSONS.iter().map(listed).collect(),
        })
    }
}
