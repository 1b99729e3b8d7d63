//! Types for the fields of what is read: each has its range, or remembers its place.

use std::{borrow::Cow, ops::Deref};

use diagnostic::{Code, Diagnostic, Result};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{Deserialize, DeserializeOwned, Deserializer};

use crate::{Value, read_with};

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Whole<const LEAST: u64, const MOST: u64>(pub u64);

/// A number from 0 to `MOST`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amount<const MOST: u64>(pub f64);

/// A chance from 0 to 1, typed as `0.25` or as `"25%"`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chance(pub f64);

/// Makes a type readable by a function of its [`Value`], with the schema of a plainer type.
///
/// `readable!(Cargo as String, |value| Cargo::named(value.text()?))`. An error gets the value's place.
#[macro_export]
macro_rules! readable {
    ($([$($generics:tt)*])? $type:ident $(<$($argument:ident),*>)? as $plain:ty, $read:expr) => {
        impl<'de, $($($generics)*)?> ::serde::Deserialize<'de> for $type $(<$($argument),*>)? {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> ::std::result::Result<Self, D::Error> {
                let read: fn(&$crate::Value) -> ::diagnostic::Result<Self> = $read;
                $crate::read_with(from, |value| read(&value))
            }
        }

        impl<$($($generics)*)?> ::schemars::JsonSchema for $type $(<$($argument),*>)? {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                generator.subschema_for::<$plain>()
            }
        }
    };
}

readable!([const LEAST: u64, const MOST: u64] Whole<LEAST, MOST> as u64, |value| value.whole(LEAST..=MOST).map(Self));
readable!([const MOST: u64] Amount<MOST> as f64, |value| value.number(0.0..=MOST as f64).map(Self));
readable!(Chance as f64, |value| value.chance().map(Self));

/// A field with the value that it was read from, for a mistake that shows only beside other fields.
#[derive(Clone, Debug)]
pub struct Given<T> {
    /// What was read.
    pub value: T,
    /// What it was read from.
    pub source: Value,
}

impl<T> Given<T> {
    /// An error that points at it.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.source.error(message)
    }
}

impl<T> Deref for Given<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        read_with(from, |source| Ok(Self { value: source.read()?, source }))
    }
}

impl<T: JsonSchema> JsonSchema for Given<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// Refuses a table that has both of two keys that say the same thing.
pub fn either(table: &Value, first: &str, second: &str) -> Result<()> {
    let Some((_, extra)) = table.get(first).zip(table.get(second)) else { return Ok(()) };
    let error = extra.error(format!("`{first}` and `{second}` are both given")).code(Code::Conflict);
    Err(error.of_key(second).hint("they state the same thing in two ways; keep one"))
}
