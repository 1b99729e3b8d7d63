//! A file's text, as a request holds it.

use input::{Content, readable};

/// A file's text. In JSON, a TOML file may also be given as an object of its keys.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// What the file is called, for a terminal's messages.
    pub name: Option<String>,
    /// What is in it.
    pub text: String,
}

/// A file's text or, for a TOML file, an object of its keys.
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum TextOrKeys {
    Text(String),
    Keys(crate::Keys),
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { name: None, text: text.into() }
    }
}

readable!(Text as TextOrKeys, |value| match &value.content {
    Content::Text { text, .. } => Ok(text.as_str().into()),
    Content::Table(_) => Ok(input::Value { key: String::new(), ..value.clone() }.to_toml().as_str().into()),
    _ => Err(value.must_be("a file's text or its keys")),
});
