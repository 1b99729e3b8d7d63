//! One value as text, a switch or a number.

use std::ops::RangeInclusive;

use diagnostic::{Code, Diagnostic, Result, quoted};

use crate::{
    Content, Value, names,
    numbers::{self, Unreadable, trimmed},
};

/// Past this, a double no longer holds every whole number.
const MAX_EXACT: f64 = 9_007_199_254_740_992.0;

impl Value {
    fn typed(&self) -> &str {
        match &self.content {
            Content::Text { text: typed, .. } | Content::Number { typed, .. } => typed.trim(),
            Content::Switch(true) => "true",
            Content::Switch(false) => "false",
            Content::List(_) | Content::Table(_) => "",
        }
    }

    /// The error for a value that is not what its key wants, such as "a whole number".
    pub fn must_be(&self, wanted: &str) -> Diagnostic {
        let found = match self.content {
            Content::Table(_) => "a table".to_owned(),
            Content::List(_) => "a list".to_owned(),
            _ if self.typed().is_empty() => "empty".to_owned(),
            _ => quoted(self.typed()),
        };
        self.error(format!("{} must be {wanted}, but is {found}", quoted(&self.key)))
    }

    /// The value as text, without spaces at its ends. A bare number counts as its digits.
    pub fn text(&self) -> Result<&str> {
        match self.content {
            Content::Text { .. } | Content::Number { .. } => Ok(self.typed()),
            _ => Err(self.must_be("text").hint("put it in \"quotes\"")),
        }
    }

    /// The choice that the value names. `what` is the kind of thing chosen.
    pub fn choice<T: Clone>(&self, what: &str, choices: &[(&str, T)]) -> Result<T> {
        names::choose(what, self.text()?, choices).map_err(|error| self.place(error))
    }

    /// The value as a switch.
    pub fn switch(&self) -> Result<bool> {
        match self.typed().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(self.must_be("true or false").hint(format!("write `{} = true`", self.key))),
        }
    }

    /// The value as a number within `range`. One like `14.000` is refused if both its readings are in range.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = match (self.readings(), &self.content) {
            (Ok(number), _) => number,
            (Err(Unreadable::NotANumber), _) => return Err(self.no_number()),
            (
                Err(Unreadable::Ambiguous { thousands, decimals }),
                Content::Text { text, decimal_mark: Some(mark) },
            ) => {
                if text.contains(*mark) {
                    decimals
                } else {
                    thousands
                }
            }
            (Err(Unreadable::Ambiguous { thousands, decimals }), _) if !range.contains(&thousands) => {
                decimals
            }
            (Err(Unreadable::Ambiguous { thousands, decimals }), _) => {
                return Err(self.ambiguous(thousands, decimals));
            }
        };
        self.within(number, range)
    }

    /// The value as a number of percent within `range`, with or without its sign.
    pub fn percent(&self, range: RangeInclusive<f64>) -> Result<f64> {
        self.without_percent_sign().as_ref().unwrap_or(self).number(range)
    }

    /// The value as a chance from 0 to 1, which as text may be a percentage.
    pub fn chance(&self) -> Result<f64> {
        let chance = match self.without_percent_sign() {
            Some(percent) => percent.number(0.0..=100.0).map(|percent| percent / 100.0),
            None => self.number(0.0..=1.0),
        };
        chance.map_err(|error| error.hint("write a chance as 0.25 or as \"25%\""))
    }

    /// The value as a whole number within `range`.
    pub fn whole<T: Into<i128> + TryFrom<i128> + Copy>(&self, range: RangeInclusive<T>) -> Result<T> {
        let (least, most) = ((*range.start()).into(), (*range.end()).into());
        let number = match self.readings() {
            // In quotes or in a cell, only the thousands make it whole.
            Err(Unreadable::Ambiguous { thousands, .. }) if matches!(self.content, Content::Text { .. }) => {
                thousands
            }
            Err(Unreadable::Ambiguous { thousands, decimals }) => {
                return Err(self.ambiguous(thousands, decimals));
            }
            Err(Unreadable::NotANumber) => return Err(self.no_number()),
            Ok(number) => number,
        };
        self.within(number, least as f64..=most as f64)?;
        let whole = match numbers::read_whole(self.typed()) {
            Some(exact) if number >= MAX_EXACT => exact as i128,
            _ if number.fract() == 0.0 => number as i128,
            _ => return Err(self.must_be("a whole number").hint("round it up or down")),
        };
        T::try_from(whole).map_err(|_| self.must_be(&format!("at most {most}")).code(Code::OutOfRange))
    }

    fn without_percent_sign(&self) -> Option<Self> {
        let Content::Text { text, decimal_mark } = &self.content else { return None };
        let text = text.trim().strip_suffix('%')?.to_owned();
        Some(Self { content: Content::Text { text, decimal_mark: *decimal_mark }, ..self.clone() })
    }

    fn readings(&self) -> std::result::Result<f64, Unreadable> {
        let number = match self.content {
            Content::Number { number, is_doubtful: false, .. } => number,
            Content::Number { .. } | Content::Text { .. } => numbers::read_decimal(self.typed())?,
            _ => return Err(Unreadable::NotANumber),
        };
        if number.is_finite() { Ok(number) } else { Err(Unreadable::NotANumber) }
    }

    fn no_number(&self) -> Diagnostic {
        self.must_be("a number").hint("write it in digits, as 1250 or 1.25")
    }

    fn ambiguous(&self, thousands: f64, decimals: f64) -> Diagnostic {
        let message = format!("{} could mean {thousands} or {decimals}", quoted(self.typed()));
        let hint = format!("write either {thousands} or {}", clear(decimals));
        self.error(message).code(Code::Ambiguous).hint(hint)
    }

    fn within(&self, number: f64, range: RangeInclusive<f64>) -> Result<f64> {
        if range.contains(&number) {
            // Adding zero turns a typed -0 into 0.
            return Ok(number + 0.0);
        }
        let [least, most] = [range.start(), range.end()].map(|&end| trimmed(end, 6));
        let error = if number > *range.end() {
            self.must_be(&format!("within the limit of {most}"))
        } else if *range.start() == 0.0 {
            self.error(format!("{} cannot be negative", quoted(&self.key)))
        } else {
            self.must_be(&format!("at least {least}"))
        };
        let hint = match *range.end() {
            ..MAX_EXACT => format!("use a number from {least} to {most}"),
            _ => "check the number".to_owned(),
        };
        Err(error.code(Code::OutOfRange).hint(hint))
    }
}

/// A number in digits that nobody reads as thousands: 12.345 gets a fourth decimal.
pub(crate) fn clear(number: f64) -> String {
    let digits = number.to_string();
    if numbers::read_decimal(&digits).is_ok() { digits } else { digits + "0" }
}
