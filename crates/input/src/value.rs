//! What an input says, as a tree in which every value knows its key and its place.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result, quoted};

use crate::{names, numbers};

/// A value of a file, a request or a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// Its key as it was typed. A list's entries have the list's.
    pub key: String,
    /// Where the key is. `None` for what came from no text.
    pub key_span: Option<Range<usize>>,
    /// Where the value is.
    pub span: Option<Range<usize>>,
    /// What it holds.
    pub content: Content,
}

/// The kinds of value.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Text, which may yet be read as a number or a switch.
    Text {
        /// As it was typed.
        text: String,
        /// The mark before the decimals, if the rest of the file shows it.
        decimal_mark: Option<char>,
    },
    /// A bare number.
    Number {
        /// As it was typed.
        typed: String,
        /// As its format reads it.
        number: f64,
        /// Whether a person typed it, as `14.000`, and may have meant the point to set off thousands.
        is_doubtful: bool,
    },
    /// `true` or `false`.
    Switch(bool),
    /// Values in order.
    List(Vec<Value>),
    /// Values under their keys.
    Table(Vec<Value>),
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self::Text { text: text.into(), decimal_mark: None }
    }
}

impl From<f64> for Content {
    fn from(number: f64) -> Self {
        Self::Number { typed: number.to_string(), number, is_doubtful: false }
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::new("", Content::Table(Vec::new()))
    }
}

/// One step into a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// To a key's value.
    Key(&'a str),
    /// To an entry of a list.
    Entry(usize),
}

impl Value {
    /// A value that came from no text.
    pub fn new(key: &str, content: impl Into<Content>) -> Self {
        Self { key: key.into(), key_span: None, span: None, content: content.into() }
    }

    /// A table that came from no text.
    pub fn table_of(key: &str, entries: impl IntoIterator<Item = Self>) -> Self {
        Self::new(key, Content::Table(entries.into_iter().collect()))
    }

    /// The same value, with these bytes as its place.
    #[must_use]
    pub fn at(self, span: Range<usize>) -> Self {
        Self { key_span: Some(span.clone()), span: Some(span), ..self }
    }

    /// An error that points at the value.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place(Diagnostic::new(message))
    }

    /// Points an error at the value, unless it has a place of its own.
    pub fn place(&self, mut error: Diagnostic) -> Diagnostic {
        error.span = error.span.or_else(|| self.span.clone());
        error
    }

    /// The error for a key that this table lacks.
    pub fn missing(&self, key: &str) -> Diagnostic {
        let error = self.error(format!("`{key}` is missing")).code(Code::Missing).of_key(key);
        error.hint(format!("give `{key}` a value"))
    }

    /// Whether it has keys of its own.
    pub fn is_table(&self) -> bool {
        matches!(self.content, Content::Table(_))
    }

    /// A table's values, in their order. Anything else has none.
    pub fn entries(&self) -> &[Self] {
        if let Content::Table(entries) = &self.content { entries } else { &[] }
    }

    /// Refuses anything but a table.
    pub fn table(&self) -> Result<&Self> {
        let hint = || format!("write `{} = {{ key = value }}`, or a heading in single brackets", self.key);
        if self.is_table() { Ok(self) } else { Err(self.must_be("a table").hint(hint())) }
    }

    /// A list's entries. A lone value is a list of one.
    pub fn list(&self) -> &[Self] {
        if let Content::List(entries) = &self.content { entries } else { std::slice::from_ref(self) }
    }

    /// The value of a key, whatever its letter case.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| names::same_key(&entry.key, key))
    }

    /// Takes a key out of a table.
    pub fn take(&mut self, key: &str) -> Option<Self> {
        let Content::Table(entries) = &mut self.content else { return None };
        let index = entries.iter().position(|entry| names::same_key(&entry.key, key))?;
        Some(entries.remove(index))
    }

    /// Puts a value under its key, in place of any that is there. Anything but a table first becomes one.
    pub fn set(&mut self, value: Self) {
        let Content::Table(entries) = &mut self.content else {
            self.content = Content::Table(vec![value]);
            return;
        };
        match entries.iter_mut().find(|entry| names::same_key(&entry.key, &value.key)) {
            Some(entry) => *entry = value,
            None => entries.push(value),
        }
    }

    /// The same table, with `base`'s keys where it has none, in the tables within it too.
    #[must_use]
    pub fn over(mut self, base: &Self) -> Self {
        if let Content::Table(entries) = &mut self.content {
            for inherited in base.entries() {
                match entries.iter_mut().find(|own| names::same_key(&own.key, &inherited.key)) {
                    Some(own) => *own = std::mem::take(own).over(inherited),
                    None => entries.push(inherited.clone()),
                }
            }
        }
        self
    }

    /// Refuses a table that has any key but these, or one of them twice in different letter case.
    pub fn allow(&self, keys: &[&str]) -> Result<&Self> {
        let mut seen = vec![false; keys.len()];
        for entry in self.table()?.entries() {
            let error = match keys.iter().position(|key| names::same_key(&entry.key, key)) {
                None => names::unknown("key", &entry.key, keys).code(Code::UnknownKey),
                Some(known) if std::mem::replace(&mut seen[known], true) => {
                    let error = Diagnostic::new(format!("{} is given twice", quoted(keys[known])));
                    error.code(Code::Conflict).hint("keep one, and spell it the same way throughout")
                }
                Some(_) => continue,
            };
            let mut error = error.of_key(&entry.key);
            error.span.clone_from(&entry.key_span);
            return Err(error);
        }
        Ok(self)
    }

    /// Shows `visit` this value and all within it.
    pub fn visit(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        if let Content::List(entries) | Content::Table(entries) = &mut self.content {
            entries.iter_mut().for_each(|entry| entry.visit(visit));
        }
    }

    /// Lets the numbers among its texts that can be read in only one way settle those like `2,600`.
    pub fn settle_marks(&mut self) {
        let mut texts = Vec::new();
        self.visit(&mut |value| {
            if let Content::Text { text, .. } = &value.content
                && !names::same_key(&value.key, "name")
            {
                texts.push(text.trim().to_owned());
            }
        });
        let shown = numbers::decimal_mark(texts.iter().map(String::as_str));
        self.visit(&mut |value| {
            if let Content::Text { decimal_mark, .. } = &mut value.content {
                *decimal_mark = shown;
            }
        });
    }

    /// Moves every place on by `offset`, so that values from several texts can be told apart by their places.
    #[must_use]
    pub fn shifted(mut self, offset: usize) -> Self {
        self.visit(&mut |value| {
            for span in [&mut value.key_span, &mut value.span].into_iter().flatten() {
                *span = span.start + offset..span.end + offset;
            }
        });
        self
    }

    /// The way to the innermost key, value or heading that holds a byte of the text.
    pub fn path_to(&self, at: usize) -> Option<Vec<Step<'_>>> {
        let inner = match &self.content {
            Content::Table(entries) => entries.iter().find_map(|entry| {
                let is_on_key = entry.key_span.as_ref().is_some_and(|span| span.contains(&at));
                Some((Step::Key(&entry.key), entry.path_to(at).or(is_on_key.then(Vec::new))?))
            }),
            Content::List(entries) => {
                entries.iter().enumerate().find_map(|(index, it)| Some((Step::Entry(index), it.path_to(at)?)))
            }
            _ => None,
        };
        let is_here = || self.span.as_ref().is_some_and(|span| span.contains(&at)).then(Vec::new);
        inner.map(|(step, rest)| [vec![step], rest].concat()).or_else(is_here)
    }
}
