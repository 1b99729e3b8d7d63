//! TOML, CSV, names and numbers as people type them.
//!
//! A file, a request or a row of a sheet becomes a [`Value`], in which everything knows its place.
//! [`Value::read`] then fills any type that derives `Deserialize`, forgiving what can be read in only one way.
//!
//! ```
//! # use theorycraft_input as input;
//! #[derive(serde::Deserialize)]
//! struct Group {
//!     count: input::Whole<1, 99_999>,
//! }
//!
//! let group: Group = input::Value::parse("Count = \"1.2k\"")?.read()?;
//! assert_eq!(group.count.0, 1200);
//! # Ok::<(), diagnostic::Diagnostic>(())
//! ```
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod amounts;
mod convert;
mod fields;
pub mod names;
pub mod numbers;
mod parse;
mod read;
mod rewrite;
mod scalar;
pub mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub use fields::{Amount, Chance, Given, Whole, either};
pub use read::{REST, keys_of, read_with};
pub use text::{MAX_TEXT_BYTES, check_text, decode};
pub use value::{Content, Step, Value};
