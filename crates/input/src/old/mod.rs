//! Reading TOML key by key, for the readers that have yet to move to [`Value::read`](crate::Value::read).

mod document;
mod value;

pub use document::{Document, Step, Table, same_key};
pub use value::Value;
