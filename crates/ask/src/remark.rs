//! A diagnostic, with what a form needs to show it beside the field at fault.

use diagnostic::{Code, Diagnostic, sentence};
use input::{Step, Value};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{FILE, Text};

/// An error or a warning.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Remark {
    /// Its kind, which stays the same in every release.
    pub code: Code,
    /// The cause, in one sentence.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    /// The request's key at fault, then the keys and indices within its value, as far as they are known.
    pub path: Vec<PathStep>,
    /// The line within that key's text, from 1.
    pub line: Option<usize>,
    /// All of it, as the command line draws it.
    pub text: String,
    /// The same in colour, and with the file's name in place of its key.
    #[serde(skip)]
    pub for_terminal: String,
}

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum PathStep {
    /// To a key's value.
    Key(String),
    /// To an entry of a list, from 0.
    Index(usize),
}

/// A text of a request. The places of all its texts are counted on from one to the next.
pub(crate) struct Source {
    pub(crate) key: &'static str,
    pub(crate) name: Option<String>,
    pub(crate) text: String,
    pub(crate) start: usize,
}

impl Remark {
    /// A mistake in a file that a front end reads by itself.
    pub fn in_file(diagnostic: Diagnostic, file: &Text) -> Self {
        let source = Source { key: FILE, name: file.name.clone(), text: file.text.clone(), start: 0 };
        Self::locate(diagnostic.of_key(FILE), &[source])
    }

    /// Finds the text that a diagnostic points into, by its place or else by its key.
    pub(crate) fn locate(mut diagnostic: Diagnostic, sources: &[Source]) -> Self {
        let source = match &mut diagnostic.span {
            Some(span) => sources.iter().rfind(|source| source.start <= span.start).inspect(|source| {
                *span = span.start - source.start..span.end.saturating_sub(source.start);
            }),
            None => sources.iter().find(|source| Some(source.key) == diagnostic.key.as_deref()),
        };
        let key = source.map_or(diagnostic.key.as_deref(), |source| Some(source.key));
        let text = source.map_or("", |source| &source.text);
        let at = source.and(diagnostic.span.as_ref()).map(|span| text.floor_char_boundary(span.start));

        let mut path = Vec::from_iter(key.map(|key| PathStep::Key(key.into())));
        if let Some((at, Ok(root))) = at.map(|at| (at, Value::parse(text))) {
            path.extend(root.path_to(at).into_iter().flatten().map(|step| match step {
                Step::Key(key) => PathStep::Key(key.into()),
                Step::Entry(index) => PathStep::Index(index),
            }));
            // A key that is missing has no place, so the error points at its table.
            let missing =
                diagnostic.key.as_deref().filter(|&key| diagnostic.code == Code::Missing && key != FILE);
            path.extend(missing.map(|key| PathStep::Key(key.into())));
        }
        let label = source.filter(|_| at.is_some()).map_or("", |source| source.key);
        Self {
            code: diagnostic.code,
            message: sentence(&diagnostic.message),
            hint: diagnostic.hint.as_deref().map(sentence),
            path,
            line: at.map(|at| text[..at].matches('\n').count() + 1),
            text: diagnostic.render(label, text, false),
            for_terminal: diagnostic.render(
                source.and_then(|it| it.name.as_deref()).unwrap_or(label),
                text,
                true,
            ),
        }
    }
}

impl From<Diagnostic> for Box<Remark> {
    fn from(error: Diagnostic) -> Self {
        Box::new(Remark::locate(error, &[]))
    }
}
