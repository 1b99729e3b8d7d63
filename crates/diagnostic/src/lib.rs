//! What is wrong with an input, where, and what to try.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod document;
pub mod names;
pub mod numbers;
pub mod sheet;
mod value;
pub mod words;

use std::{borrow::Cow, fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
pub use document::{Document, Step, Table, same_key};
pub use value::Value;

/// The most bytes of a scenario, route, field or pasted text.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// A value, or what is wrong with the input that should have given it.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// A mistake in an input, or a doubt about one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The cause, in one line.
    pub message: String,
    /// The bytes of the input that are at fault.
    pub span: Option<Range<usize>>,
    /// What to try.
    pub hint: Option<String>,
    /// Whether the work went on in spite of it.
    pub is_warning: bool,
}

impl Diagnostic {
    /// An error with no place and no hint yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, hint: None, is_warning: false }
    }

    /// Points at the bytes at fault.
    #[must_use]
    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Adds what to try.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Makes it a warning.
    #[must_use]
    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    /// Draws it with the line at fault, for an input called `name` that holds `text`.
    pub fn render(&self, name: &str, text: &str, colour: bool) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        if let Some(span) = self.span.as_ref().filter(|span| text.get(span.start..span.end).is_some()) {
            // A table can span pages, and its first line is enough to find it.
            let first_line = text[span.clone()].lines().next().unwrap_or("");
            let mark = AnnotationKind::Primary.span(span.start..span.start + first_line.len());
            group = group.element(Snippet::source(text).path(printable(name)).annotation(mark));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(printable(hint)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Diagnostic {}

/// Spells out the characters that a terminal would obey, so that a user's text stays text.
pub fn printable(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(obeyed) {
        return text.into();
    }
    text.chars().map(|c| if obeyed(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Quotes what a user typed, cut short if it would swamp a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Refuses what cannot be a typed input: an empty file, a binary one, or one past the size limit.
pub fn check_text(text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Diagnostic::new("the file is larger than the limit of 4 MiB")
            .hint("check that this is the file you meant"));
    }
    if let Some(at) = text.find('\0') {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Diagnostic::new(format!("this is a binary file, not text: line {line} has a NUL byte"))
            .hint("save it as plain text, in UTF-8"));
    }
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Diagnostic::new(format!("line {line} has bytes that are not UTF-8 text"))
            .hint("the file is binary or in an older encoding; save it as plain text, in UTF-8"));
    }
    if text.trim().is_empty() {
        return Err(Diagnostic::new("the file is empty")
            .at(0..0)
            .hint("`theorycraft examples` lists files to start from"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rendered_error_has_the_line_the_cause_and_the_hint() {
        let error = Diagnostic::new("too few").at(10..11).hint("add some");
        let drawn = error.render("raid.toml", "a = 1\nb = 0\n", false);
        for part in ["error: too few", "raid.toml:2:5", "b = 0", "help: add some"] {
            assert!(drawn.contains(part), "{part} is missing from\n{drawn}");
        }
    }

    #[test]
    fn escape_sequences_never_reach_the_terminal() {
        let text = "name = \"\x1b[2J\"";
        let drawn = Diagnostic::new("bad \x1b[2J").at(7..13).hint("\x1b]0;").render("\x1b", text, false);
        assert!(!drawn.contains('\x1b'), "{drawn:?}");
    }
}
