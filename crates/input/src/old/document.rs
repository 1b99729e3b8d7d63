//! A TOML file, read key by key so that every mistake has its place.

use std::ops::Range;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use diagnostic::{Diagnostic, Result, quoted};

use super::Value;
use crate::{check_text, names};

/// A parsed TOML file.
pub struct Document<'a> {
    text: &'a str,
    root: Spanned<DeTable<'a>>,
}

impl<'a> Document<'a> {
    /// Parses the text, or says where it stops being TOML.
    pub fn parse(text: &'a str) -> Result<Self> {
        check_text(text)?;
        match DeTable::parse(text) {
            Ok(root) => Ok(Self { text, root }),
            Err(error) => {
                let span = error.span().unwrap_or(0..0);
                let message = format!("this is not valid TOML: {}", error.message());
                Err(Diagnostic::new(message).hint(crate::parse::syntax_hint(text, &error)).at(span))
            }
        }
    }

    /// The way to the innermost key, value or heading that holds a byte of the text.
    pub fn path_to(&self, at: usize) -> Vec<Step<'_>> {
        self.root
            .get_ref()
            .iter()
            .find_map(|(key, value)| descend(Step::Key(key.get_ref()), key.span(), value, at))
            .unwrap_or_default()
    }

    /// The keys outside any section.
    pub fn root(&self) -> Table<'_> {
        Table { text: self.text, entries: self.root.get_ref(), base: None, span: (0, 0) }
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

fn descend<'a>(
    step: Step<'a>,
    key: Range<usize>,
    value: &'a Spanned<DeValue>,
    at: usize,
) -> Option<Vec<Step<'a>>> {
    let deeper = match value.get_ref() {
        DeValue::Table(table) => {
            table.iter().find_map(|(key, value)| descend(Step::Key(key.get_ref()), key.span(), value, at))
        }
        DeValue::Array(list) => {
            list.iter().enumerate().find_map(|(index, value)| descend(Step::Entry(index), 0..0, value, at))
        }
        _ => None,
    };
    let rest = deeper.or_else(|| (key.contains(&at) || value.span().contains(&at)).then(Vec::new))?;
    Some([vec![step], rest].concat())
}

/// A section of a file, or an inline table. Keys match whatever their case.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub(crate) text: &'a str,
    pub(crate) entries: &'a DeTable<'a>,
    /// Where a key is looked for that it does not give itself.
    pub(crate) base: Option<&'a DeTable<'a>>,
    pub(crate) span: (usize, usize),
}

/// Whether a typed key is this one, in any case and with spaces or hyphens for underscores.
pub fn same_key(typed: &str, key: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' || byte == b' ' { b'_' } else { byte.to_ascii_lowercase() };
    typed.trim().bytes().map(plain).eq(key.bytes().map(plain))
}

impl<'a> Table<'a> {
    /// Every key's value, in the file's order.
    pub fn values(self) -> impl Iterator<Item = Value<'a>> {
        self.entries.iter().map(move |(key, value)| Value { text: self.text, key, value })
    }

    /// Refuses any key but these, and one given twice in different letter case.
    pub fn allow(self, keys: &[&str]) -> Result<Self> {
        self.allow_or_explain(keys, |_| None)
    }

    /// Like [`allow`](Self::allow), where `explain` may know better than the spelling why a key is amiss.
    pub fn allow_or_explain(self, keys: &[&str], explain: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let mut seen = vec![false; keys.len()];
        for (typed, _) in self.entries.iter() {
            let Some(known) = keys.iter().position(|key| same_key(typed.get_ref(), key)) else {
                let mut error = names::unknown("key", typed.get_ref(), keys).at(typed.span());
                if let Some(reason) = explain(&typed.get_ref().to_ascii_lowercase()) {
                    error.message = format!("{}: {reason}", error.message);
                }
                return Err(error);
            };
            if std::mem::replace(&mut seen[known], true) {
                let message = format!("{} is given twice", quoted(keys[known]));
                return Err(Diagnostic::new(message)
                    .at(typed.span())
                    .hint("spell it the same way throughout"));
            }
        }
        Ok(self)
    }

    /// The value of a key, if it is given.
    pub fn get(self, key: &str) -> Option<Value<'a>> {
        self.all(key).next()
    }

    /// Its own value of a key, and then that of the table that it is laid over.
    pub fn all(self, key: &str) -> impl DoubleEndedIterator<Item = Value<'a>> {
        let layers = [Some(self.entries), self.base].into_iter().flatten();
        layers.filter_map(move |entries| {
            Self { entries, ..self }.values().find(|value| same_key(value.key(), key))
        })
    }

    /// The same table, with another's keys where it has none.
    #[must_use]
    pub fn over(self, base: Option<Self>) -> Self {
        Self { base: base.map(|base| base.entries), ..self }
    }

    /// The value of a key that must be given. `example` is a value to show in the hint.
    pub fn require(self, key: &str, example: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| {
            self.error(format!("`{key}` is missing")).hint(format!("add a line such as `{key} = {example}`"))
        })
    }

    /// Reads a key's value, if it is given.
    pub fn read<T>(self, key: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The one that is given of two keys that say the same thing.
    pub fn either(self, first: &str, second: &str) -> Result<(Option<Value<'a>>, Option<Value<'a>>)> {
        match (self.get(first), self.get(second)) {
            (Some(_), Some(extra)) => Err(extra
                .error(format!("`{first}` and `{second}` are both given"))
                .hint("they state the same thing in two ways; keep one")),
            given => Ok(given),
        }
    }

    /// Where the table starts.
    pub fn span(self) -> Range<usize> {
        self.span.0..self.span.1
    }

    /// An error that points at the table's heading.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.span())
    }
}
