//! From a TOML file's text to its values.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    Content, Value, check_text,
    numbers::{self, Unreadable},
};

impl Value {
    /// Parses a TOML file, or says where it stops being one.
    pub fn parse(text: &str) -> Result<Self> {
        check_text(text)?;
        let table = DeTable::parse(text).map_err(|error| {
            let message = format!("this is not valid TOML: {}", error.message());
            let span = error.span().unwrap_or(0..0);
            Diagnostic::new(message).code(Code::Syntax).hint(syntax_hint(text, &error)).at(span)
        })?;
        let mut root = Self::new("", entries(table.get_ref(), text)).at(0..0);
        root.settle_marks();
        root.settle_bare_decimals();
        Ok(root)
    }

    /// In a file that has an amount such as 550.5, 12.345 is one too. Nobody types 14.000 for fourteen, so that stays in doubt.
    fn settle_bare_decimals(&mut self) {
        let mut has_decimals = false;
        self.visit(&mut |value| {
            if let Content::Number { number, is_doubtful: false, .. } = value.content {
                has_decimals |= number > 10.0 && number.fract() != 0.0;
            }
        });
        self.visit(&mut |value| {
            if let Content::Number { typed, is_doubtful, .. } = &mut value.content {
                *is_doubtful &= !has_decimals || typed.ends_with('0');
            }
        });
    }
}

fn entries(table: &DeTable, text: &str) -> Content {
    Content::Table(table.iter().map(|(key, it)| value(key.get_ref(), key.span(), it, text)).collect())
}

fn value(key: &str, key_span: Range<usize>, parsed: &Spanned<DeValue>, text: &str) -> Value {
    let typed = text.get(parsed.span()).unwrap_or_default();
    let bare = |number: Option<f64>| Content::Number {
        typed: typed.into(),
        number: number.unwrap_or(f64::NAN),
        is_doubtful: matches!(numbers::read_decimal(typed), Err(Unreadable::Ambiguous { .. })),
    };
    let content = match parsed.get_ref() {
        DeValue::String(text) => Content::from(&**text),
        DeValue::Integer(it) if it.radix() == 10 => bare(it.as_str().parse().ok()),
        DeValue::Integer(it) => bare(u64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)),
        DeValue::Float(it) => bare(it.as_str().parse().ok()),
        DeValue::Boolean(switch) => Content::Switch(*switch),
        DeValue::Datetime(_) => typed.into(),
        DeValue::Array(list) => {
            Content::List(list.iter().map(|entry| value(key, key_span.clone(), entry, text)).collect())
        }
        DeValue::Table(table) => entries(table, text),
    };
    Value { key: key.into(), key_span: Some(key_span), span: Some(parsed.span()), content }
}

pub(crate) fn syntax_hint(text: &str, error: &toml::de::Error) -> &'static str {
    let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or("").trim();
    let value = line.split_once('=').map(|(_, value)| value.trim());
    if error.message().contains("duplicate") {
        "give each key once; each entry of a list starts with its own [[heading]] in double brackets"
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "use straight quotes (\") in place of curly ones"
    } else if text[at..].starts_with('\r') || text[..at].ends_with('\r') {
        "its lines end in a lone carriage return; save it with Unix or Windows line endings"
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}']) {
        "this line has a no-break or other special space, as text copied from a web page does; retype it"
    } else if line.starts_with("```") {
        "remove the ``` lines that came with the copied text"
    } else if line.starts_with('[') {
        "a heading stands alone on its line, as [section] or [[section.list]]"
    } else if value.is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit() || c == '.')) {
        "write a number as 12500 or 0.25: no unit, no marks between its thousands, a point before its decimals"
    } else if value.is_some() {
        "text goes in \"quotes\", and `true` and `false` are in lower case"
    } else {
        "each line is `key = value`, a [heading], or a comment that starts with #"
    }
}
