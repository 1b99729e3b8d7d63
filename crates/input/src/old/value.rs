//! One value of a TOML file, as the type that its key asks for.

use std::ops::{Range, RangeInclusive};

use toml::{
    Spanned,
    de::{DeString, DeValue},
};

use diagnostic::{Diagnostic, Result, quoted};

use super::Table;
use crate::{
    names,
    numbers::{self, Unreadable, trimmed},
};

/// A value that knows its key and its place in the file.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(crate) text: &'a str,
    pub(crate) key: &'a Spanned<DeString<'a>>,
    pub(crate) value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    /// The key, as it was typed.
    pub fn key(self) -> &'a str {
        self.key.get_ref()
    }

    /// Where the value is.
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    /// An error that points at the value.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.span())
    }

    fn typed(self) -> &'a str {
        self.value.get_ref().as_str().map_or(&self.text[self.span()], str::trim)
    }

    fn must_be(self, wanted: &str) -> Diagnostic {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table".to_owned(),
            DeValue::Array(_) => "a list".to_owned(),
            _ => quoted(self.typed()),
        };
        self.error(format!("{} must be {wanted}, but is {found}", quoted(self.key())))
    }

    /// Whether the value has keys of its own.
    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// Whether the value is in quotes.
    pub fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    /// The value as a section or an inline table.
    pub fn table(self) -> Result<Table<'a>> {
        let hint = || format!("write `{} = {{ key = value }}`, or a heading in single brackets", self.key());
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table").hint(hint()))?;
        Ok(Table { text: self.text, entries, base: None, span: (self.span().start, self.span().end) })
    }

    /// The entries of a list. A lone value is a list of one.
    pub fn list(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(entries) => entries.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// The value as text, without spaces at its ends. A bare number counts as its digits.
    pub fn text(self) -> Result<&'a str> {
        match self.value.get_ref() {
            DeValue::String(_) | DeValue::Integer(_) | DeValue::Float(_) => Ok(self.typed()),
            _ => Err(self.must_be("text").hint("put it in \"quotes\"")),
        }
    }

    /// The choice that the value names. `what` is the kind of thing chosen.
    pub fn choice<T: Clone>(self, what: &str, choices: &[(&str, T)]) -> Result<T> {
        names::choose(what, self.text()?, choices).map_err(|error| error.at(self.span()))
    }

    /// The value as a switch.
    pub fn flag(self) -> Result<bool> {
        match self.typed().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(self.must_be("true or false").hint(format!("write `{} = true`", self.key()))),
        }
    }

    /// The value as a finite number within `range`.
    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64> {
        self.within(self.any_number()?, range)
    }

    /// The value as a chance from 0 to 1, which in quotes may be a percentage.
    pub fn fraction(self) -> Result<f64> {
        let percent = self.typed().strip_suffix('%').and_then(|text| numbers::read_decimal(text.trim()).ok());
        let number = percent.map_or_else(|| self.any_number(), |percent| Ok(percent / 100.0))?;
        self.within(number, 0.0..=1.0).map_err(|error| error.hint("write a chance as 0.25 or as \"25%\""))
    }

    /// The value as a whole number within `range`, which must lie below 2⁵³.
    pub fn whole(self, range: RangeInclusive<u64>) -> Result<u64> {
        let number = match numbers::read_whole(self.typed()) {
            // A bare 12.000 is twelve to TOML and twelve thousand to half of the players.
            Some(thousands) if self.value.get_ref().is_float() => {
                let hint = format!("if the point sets off thousands, write {thousands}");
                return Err(self.must_be("a whole number").hint(hint));
            }
            Some(whole) => whole as f64,
            None => self.any_number()?,
        };
        if number.fract() != 0.0 {
            return Err(self.must_be("a whole number").hint("round it up or down"));
        }
        Ok(self.within(number, *range.start() as f64..=*range.end() as f64)? as u64)
    }

    fn any_number(self) -> Result<f64> {
        let read = match self.value.get_ref() {
            DeValue::Integer(n) if n.radix() != 10 => {
                u64::from_str_radix(n.as_str(), n.radix()).map(|n| n as f64).or(Err(Unreadable::NotANumber))
            }
            DeValue::Integer(n) => n.as_str().parse().or(Err(Unreadable::NotANumber)),
            DeValue::Float(n) => n.as_str().parse().or(Err(Unreadable::NotANumber)),
            DeValue::String(text) => numbers::read_decimal(text.trim()),
            _ => Err(Unreadable::NotANumber),
        };
        let hint = "write it in digits and without quotes, as 1250 or 1.25";
        match read {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(self.must_be("a finite number").hint(hint)),
            Err(Unreadable::NotANumber) => Err(self.must_be("a number").hint(hint)),
            Err(Unreadable::Ambiguous { .. }) => Err(self
                .error(format!("the mark in {} could set off thousands or decimals", quoted(self.typed())))
                .hint(hint)),
        }
    }

    fn within(self, number: f64, range: RangeInclusive<f64>) -> Result<f64> {
        let (least, most) = (trimmed(*range.start(), 6), trimmed(*range.end(), 6));
        let error = if number > *range.end() {
            self.must_be(&format!("within the limit of {most}"))
        } else if number >= *range.start() {
            // Adding zero turns a typed -0 into 0.
            return Ok(number + 0.0);
        } else if *range.start() == 0.0 {
            self.error(format!("{} cannot be negative", quoted(self.key())))
        } else {
            self.must_be(&format!("at least {least}"))
        };
        Err(error.hint(format!("use a number from {least} to {most}")))
    }
}
