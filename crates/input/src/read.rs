//! Filling a type that derives `Deserialize` from a [`Value`], with the place and a hint for each mistake.

use std::{cell::Cell, fmt};

use diagnostic::{Diagnostic, Result};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use crate::{Content, Value, names};

/// The name of a struct's field that takes all the keys that the others do not: `#[serde(rename = "..")]`.
///
/// serde's own `flatten` would lose their places.
pub const REST: &str = "..";

/// The name under which [`read_with`] asks for a whole value.
const WHOLE_VALUE: &str = "$input::Value";

thread_local! {
    // serde passes only plain data between a format and a type, so these two are handed over beside it.
    static VALUE: Cell<Option<Value>> = const { Cell::new(None) };
    static ERROR: Cell<Option<Diagnostic>> = const { Cell::new(None) };
}

impl Value {
    /// Reads it as a `T`. Keys and choices match in any letter case, and an unknown key is an error.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Reader::new(self)).map_err(|error| self.place(error.into_diagnostic(self)))
    }
}

/// The body of a `Deserialize` for a type that reads itself from a [`Value`]. It works only under [`Value::read`].
pub fn read_with<'de, D: de::Deserializer<'de>, T>(
    deserializer: D,
    read: impl FnOnce(Value) -> Result<T>,
) -> std::result::Result<T, D::Error> {
    deserializer.deserialize_newtype_struct(WHOLE_VALUE, de::IgnoredAny)?;
    let value = VALUE.take().ok_or_else(|| de::Error::custom("this type is read only by `Value::read`"))?;
    read(value).map_err(|error| {
        ERROR.set(Some(error));
        de::Error::custom("")
    })
}

impl<'de> de::Deserialize<'de> for Value {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        read_with(deserializer, Ok)
    }
}

/// The keys of a struct, with those of its [`REST`].
pub fn keys_of<T: DeserializeOwned>() -> Vec<&'static str> {
    match T::deserialize(Reader { is_asking_keys: true, ..Reader::new(&Value::default()) }) {
        Err(Error::Keys(keys)) => keys,
        _ => Vec::new(),
    }
}

#[derive(Debug)]
enum Error {
    Told(Diagnostic),
    /// The table that lacks it is not yet known.
    Missing(&'static str),
    /// The answer to [`keys_of`].
    Keys(Vec<&'static str>),
}

impl Error {
    fn into_diagnostic(self, table: &Value) -> Diagnostic {
        match self {
            Self::Told(error) => error,
            Self::Missing(key) => table.missing(key),
            Self::Keys(_) => Diagnostic::new("only the keys were asked for"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Told(ERROR.take().unwrap_or_else(|| Diagnostic::new(message.to_string())))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Self {
        Self::Told(error)
    }
}

type Read<T> = std::result::Result<T, Error>;

struct Reader<'a> {
    value: &'a Value,
    /// For a [`REST`], the keys that the structs around it take.
    taken: Vec<&'static str>,
    is_asking_keys: bool,
}

impl<'a> Reader<'a> {
    fn new(value: &'a Value) -> Self {
        Self { value, taken: Vec::new(), is_asking_keys: false }
    }

    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        let value = self.value;
        seed.deserialize(self).map_err(|error| match error {
            Error::Keys(_) => error,
            _ => value.place(error.into_diagnostic(value)).into(),
        })
    }
}

/// A table's keys with their values, or a list's entries.
struct Entries<'a> {
    rest: std::vec::IntoIter<(&'a str, Reader<'a>)>,
    next: Option<(&'a str, Reader<'a>)>,
}

impl<'a> Entries<'a> {
    fn new(entries: impl IntoIterator<Item = (&'a str, Reader<'a>)>) -> Self {
        Self { rest: Vec::from_iter(entries).into_iter(), next: None }
    }

    fn of(values: &'a [Value]) -> Self {
        Self::new(values.iter().map(|value| (value.key.as_str(), Reader::new(value))))
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.next = self.rest.next();
        self.next.as_ref().map(|&(key, _)| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let (key, reader) = self.next.take().expect("serde asks for a key before its value");
        reader.read(seed).map_err(|error| match error {
            Error::Told(error) if key != REST && (error.span.is_none() || error.key.is_none()) => {
                error.of_key(key).into()
            }
            other => other,
        })
    }
}

impl<'de> de::SeqAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.rest.next().map(|(_, reader)| reader.read(seed)).transpose()
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty => $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.value.whole(<$type>::MIN..=<$type>::MAX)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match &self.value.content {
            Content::Text { .. } => self.deserialize_str(visitor),
            Content::Number { number, .. } if number.fract() == 0.0 => self.deserialize_i64(visitor),
            Content::Number { .. } => self.deserialize_f64(visitor),
            Content::Switch(switch) => visitor.visit_bool(*switch),
            Content::List(_) => self.deserialize_seq(visitor),
            Content::Table(_) => self.deserialize_map(visitor),
        }
    }

    whole_numbers!(
        deserialize_u8: u8 => visit_u8, deserialize_u16: u16 => visit_u16, deserialize_u32: u32 => visit_u32,
        deserialize_u64: u64 => visit_u64, deserialize_i32: i32 => visit_i32, deserialize_i64: i64 => visit_i64
    );

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.value.number(f64::MIN..=f64::MAX)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.value.switch()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(self.value.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Read<V::Value> {
        if name != WHOLE_VALUE {
            return visitor.visit_newtype_struct(self);
        }
        VALUE.set(Some(self.value.clone()));
        visitor.visit_unit()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(Entries::of(self.value.list()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        if self.value.list().len() != length {
            return Err(self.value.must_be(&format!("a list of {length}")).into());
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(Entries::of(self.value.table()?.entries()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let own = || fields.iter().copied().filter(|&field| field != REST);
        let known: Vec<_> = self.taken.iter().copied().chain(own()).collect();
        let given = own().filter_map(|field| Some((field, Reader::new(self.value.get(field)?))));
        if fields.contains(&REST) {
            // The rest goes first, since a misspelt key explains more than the key that it leaves missing.
            let rest = (REST, Reader { taken: known, ..self });
            return visitor.visit_map(Entries::new([rest].into_iter().chain(given)));
        } else if self.is_asking_keys {
            return Err(Error::Keys(known));
        }
        self.value.allow(&known)?;
        visitor.visit_map(Entries::new(given))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let choices: Vec<_> = variants.iter().map(|&variant| (variant, variant)).collect();
        let what = names::title(&self.value.key).to_lowercase();
        visitor.visit_enum(self.value.choice(&what, &choices)?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i128 u128 f32 char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}
