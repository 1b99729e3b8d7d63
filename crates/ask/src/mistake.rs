//! A diagnostic, with what a form needs to show it beside the field at fault.

use diagnostic::{Diagnostic, Document, Step};
use serde::Serialize;
use serde_json::Value;

/// An error or a warning.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Mistake {
    /// The cause, in one line.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    /// The request's key at fault, then the keys and indices within its value, as far as they are known.
    pub path: Vec<Value>,
    /// The line within that key's text, from 1.
    pub line: Option<usize>,
    /// All of it, as the command line draws it.
    pub text: String,
}

impl Mistake {
    /// A remark on the text that a request's key holds.
    pub(crate) fn within(key: &str, text: &str, remark: &Diagnostic) -> Self {
        let at = remark.span.as_ref().map(|span| text.floor_char_boundary(span.start));
        let document = at.and_then(|_| Document::parse(text).ok());
        let steps =
            document.iter().zip(at).flat_map(|(document, at)| document.path_to(at)).map(|step| match step {
                Step::Key(key) => key.into(),
                Step::Entry(index) => index.into(),
            });
        Self {
            message: remark.message.clone(),
            hint: remark.hint.clone(),
            path: (!key.is_empty()).then(|| key.into()).into_iter().chain(steps).collect(),
            line: at.map(|at| text[..at].matches('\n').count() + 1),
            text: remark.render(key, text, false),
        }
    }

    /// A fault in a request's key as a whole.
    pub(crate) fn at(key: &str, remark: Diagnostic) -> Box<Self> {
        let mut remark = remark;
        remark.span = None;
        Box::new(Self::within(key, "", &remark))
    }
}

impl From<Diagnostic> for Box<Mistake> {
    fn from(error: Diagnostic) -> Self {
        Mistake::at("", error)
    }
}
