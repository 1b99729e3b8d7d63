//! What is wrong with an input, where, and what to try.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod code;

use std::{borrow::Cow, fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
pub use code::Code;

/// A value, or what is wrong with the input that should have given it.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// A mistake in an input, or a doubt about one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its kind, for programs.
    pub code: Code,
    /// The cause, in one line.
    pub message: String,
    /// The bytes of the input that are at fault.
    pub span: Option<Range<usize>>,
    /// The key at fault, for an input that has no bytes to point at.
    pub key: Option<Box<str>>,
    /// What to try.
    pub hint: Option<String>,
    /// Whether the work went on in spite of it.
    pub is_warning: bool,
}

impl Diagnostic {
    /// An error with no place and no hint yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            code: Code::Invalid,
            message: message.into(),
            span: None,
            key: None,
            hint: None,
            is_warning: false,
        }
    }

    /// Says what kind it is, if not [`Code::Invalid`].
    #[must_use]
    pub fn code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    /// Names the key at fault.
    #[must_use]
    pub fn of_key(self, key: &str) -> Self {
        Self { key: Some(key.into()), ..self }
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

    /// Draws it with the line at fault, or else the name, for an input called `name` that holds `text`.
    pub fn render(&self, name: &str, text: &str, colour: bool) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let span = self.span.as_ref().filter(|span| text.get(span.start..span.end).is_some());
        let place = if span.is_none() && !name.is_empty() { format!("{name}: ") } else { String::new() };
        let title = printable(&(place + &sentence(&self.message))).into_owned();
        let mut group = Group::with_title(level.primary_title(title));
        if let Some(span) = span {
            // A table can span pages, and its first line is enough to find it.
            let first_line = text[span.clone()].lines().next().unwrap_or("");
            let mark = AnnotationKind::Primary.span(span.start..span.start + first_line.len());
            group = group.element(Snippet::source(text).path(printable(name)).annotation(mark));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(sentence(&printable(hint))));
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

/// A message as it is shown: with a capital letter and a full stop.
pub fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}{}", first.to_uppercase(), if text.ends_with(['.', '?', '!']) { "" } else { "." })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rendered_error_has_the_line_the_cause_and_the_hint() {
        let error = Diagnostic::new("too few").at(10..11).hint("add some");
        let drawn = error.render("raid.toml", "a = 1\nb = 0\n", false);
        for part in ["error: Too few.", "raid.toml:2:5", "b = 0", "help: Add some."] {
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
