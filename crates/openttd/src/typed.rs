//! The game's names, lists and settings as people type them, in a file, a flag or a request.

use std::collections::BTreeMap;

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Content, Value, numbers, read_with, readable};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};

use crate::{
    Climate, Currency, Rules, Settings, SpeedUnit, economy::industry::Service, vehicles::Mode, within,
};

/// These have more than one name each, which their `named` knows.
macro_rules! read_by_name {
    ($($type:ty),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                read_with(from, |value| Self::named(value.text()?))
            }
        }
    )*};
}

read_by_name!(Rules, Climate, Mode, Service, SpeedUnit);
readable!(Currency as String, |value| Currency::named(value.text()?));

/// The schema of a key that takes either of two forms.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline, description = "")]
#[expect(missing_docs, reason = "only its schema is used")]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

/// A whole number of percent, with or without its sign.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Percent(pub i64);

readable!(Percent as i64, |value| {
    let digits = value.text().map_or(value.content.clone(), |text| text.trim_end_matches('%').into());
    Value { content: digits, ..value.clone() }.read().map(Self)
});

/// A sum in the player's currency, with or without its sign.
#[derive(Clone, Copy, Debug)]
pub struct Money {
    amount: i64,
    mark: Option<&'static str>,
}

readable!(Money as i64, |value| {
    let typed = value.text().unwrap_or_default();
    let (sign, unsigned) = typed.strip_prefix('-').map_or((1, typed), |rest| (-1, rest));
    let Some((digits, mark)) = Currency::unmarked(unsigned) else {
        return Ok(Self { amount: value.read()?, mark: None });
    };
    let amount: i64 = Value { content: digits.into(), ..value.clone() }.read()?;
    Ok(Self { amount: amount.saturating_mul(sign), mark: Some(mark) })
});

impl Money {
    /// The game has no sum beyond this.
    pub const MOST: i64 = 999_999_999_999_999;

    /// In pounds, if it is at least `least` and not marked as another currency's.
    pub fn in_pounds(self, key: &'static str, currency: Currency, least: i64) -> Result<i64> {
        if let Some(mark) = self.mark.filter(|mark| !currency.has_mark(mark)) {
            let error =
                Diagnostic::new(format!("`{key}` is in {mark}, but the `currency` is {}", currency.code));
            return Err(error.code(Code::Conflict).of_key(key).hint("set the `currency` to your game's"));
        }
        Ok(within(key, self.amount, least..=Self::MOST)? / currency.rate)
    }
}

/// A list, or a text whose items are set off by commas, semicolons or spaces.
#[derive(Clone, Debug, Serialize)]
pub struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

readable!([T: DeserializeOwned + JsonSchema] List<T> as Either<Vec<T>, String>, |value| {
    if let Content::Text { text, decimal_mark: Some(',') } = &value.content
        && text.contains(',')
        && numbers::read_decimal(text).is_ok()
    {
        let error = value.error(format!("{} could be one number or a list of two", quoted(text)));
        return Err(error.code(Code::Ambiguous).hint("use whole numbers, with spaces between them"));
    }
    let items = value.list().iter().flat_map(|entry| split(entry, &[',', ';', ' ']));
    items.map(|item| item.read()).collect::<Result<_>>().map(Self)
});

/// The parts of a text, between its `separators`. Any other value is its own only part.
pub fn split(value: &Value, separators: &[char]) -> Vec<Value> {
    let Content::Text { text, .. } = &value.content else { return vec![value.clone()] };
    let part = |text: &str| Value {
        content: text.into(),
        key: value.key.clone(),
        key_span: None,
        span: value.span.clone(),
    };
    // Spaces beside these marks set nothing off.
    let tight = |text: String, mark| text.split(mark).map(str::trim).collect::<Vec<_>>().join(mark);
    let text = ["=", ":", "+"].into_iter().fold(text.replace(" %", "%"), tight);
    text.split(separators).filter(|part| !part.is_empty()).map(part).collect()
}

readable!(Settings as Either<BTreeMap<String, i64>, String>, |value| {
    let mut settings = Settings::default();
    for entry in value.list().iter().flat_map(|entry| split(entry, &[',', ';', ' '])) {
        if entry.is_table() {
            settings.read_table("", &entry)?;
        } else {
            let (name, number) = entry.text()?.split_once('=').ok_or_else(|| entry.must_be("NAME=NUMBER"))?;
            settings.read_one(name, &Value::new(name, number))?;
        }
    }
    Ok(settings)
});

impl Settings {
    /// TOML makes a dotted name into tables of its own, so `prefix` has the names of those around this one.
    fn read_table(&mut self, prefix: &str, table: &Value) -> Result<()> {
        table.entries().iter().try_for_each(|value| {
            let name = format!("{prefix}{}", value.key);
            if value.is_table() {
                self.read_table(&format!("{name}."), value)
            } else {
                self.read_one(&name, value)
            }
        })
    }

    fn read_one(&mut self, name: &str, value: &Value) -> Result<()> {
        let number = value.switch().map(i64::from).or_else(|_| value.read())?;
        self.set(name, number).map_err(|error| value.place(error))
    }
}
