//! A request's keys, taken one by one so that any left over can be refused.

use diagnostic::{Diagnostic, quoted};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Keys, Remark};

pub(crate) type Result<T> = std::result::Result<T, Box<Remark>>;

pub(crate) struct Request<'a> {
    pub(crate) keys: Keys,
    pub(crate) file: Option<&'a [u8]>,
}

/// A file's text, and the key that gave it.
pub(crate) struct Text {
    pub(crate) key: &'static str,
    pub(crate) text: String,
}

impl Text {
    /// An error with a place is in this text, and any other is the request's.
    pub(crate) fn blame(&self, error: Diagnostic) -> Box<Remark> {
        Box::new(Remark::within(if error.span.is_some() { self.key } else { "" }, &self.text, &error))
    }

    pub(crate) fn remarks(&self, warnings: &[Diagnostic]) -> Vec<Remark> {
        warnings.iter().take(10).map(|warning| Remark::within(self.key, &self.text, warning)).collect()
    }
}

/// TOML has no null, so a key that is null is left out.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(keys) => keys
            .into_iter()
            .filter(|(_, it)| !it.is_null())
            .map(|(key, it)| (key, without_nulls(it)))
            .collect(),
        Value::Array(list) => list.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

impl<'a> Request<'a> {
    /// A key's value, unless it is null or left out.
    pub(crate) fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let value = self.keys.shift_remove(key).unwrap_or_default();
        serde_json::from_value(value)
            .map_err(|error| Remark::at(key, Diagnostic::new(format!("`{key}` cannot be read: {error}"))))
    }

    pub(crate) fn switch(&mut self, key: &str) -> Result<bool> {
        Ok(self.take(key)?.unwrap_or(false))
    }

    /// A TOML file, given as its text or as its keys.
    pub(crate) fn text(&mut self, key: &'static str) -> Result<Option<Text>> {
        let text = match self.take(key)? {
            None => return Ok(None),
            Some(Value::String(text)) => text,
            Some(keys) => toml::to_string(&without_nulls(keys)).map_err(|error| {
                Remark::at(key, Diagnostic::new(format!("`{key}` is neither text nor keys: {error}")))
            })?,
        };
        Ok(Some(Text { key, text }))
    }

    pub(crate) fn required_text(&mut self, key: &'static str) -> Result<Text> {
        self.text(key)?.ok_or_else(|| Remark::at(key, Diagnostic::new(format!("`{key}` is missing"))))
    }

    /// The seed, which may be text since JavaScript's numbers cannot hold every one, or a new one.
    pub(crate) fn seed(&mut self) -> Result<u64> {
        let Some(given) = self.take::<Value>("seed")? else { return Ok(crate::new_seed()) };
        let seed = given.as_u64().or_else(|| given.as_str()?.trim().parse().ok());
        seed.ok_or_else(|| {
            Remark::at("seed", Diagnostic::new("the seed must be a whole number from 0 to 2⁶⁴ - 1"))
        })
    }

    pub(crate) fn file(&self) -> Result<&'a [u8]> {
        self.file
            .ok_or_else(|| Diagnostic::new("this question needs a file").hint("send it as the body").into())
    }

    /// Refuses the keys that have not been taken.
    pub(crate) fn finish(&self) -> Result<()> {
        let unknown = |key: &String| {
            Remark::at(key, Diagnostic::new(format!("this question has no key {}", quoted(key))))
        };
        self.keys.keys().next().map(unknown).map_or(Ok(()), Err)
    }

    pub(crate) fn reply(&self, answer: &impl Serialize) -> crate::Reply<String> {
        self.reply_with(answer, Keys::new())
    }

    /// The command line's JSON, with more keys beside it.
    pub(crate) fn reply_with(&self, answer: &impl Serialize, more: impl Serialize) -> crate::Reply<String> {
        #[derive(Serialize)]
        struct Both<A, B> {
            #[serde(flatten)]
            answer: A,
            #[serde(flatten)]
            more: B,
        }
        self.finish()?;
        Ok(serde_json::to_string(&Both { answer, more }).expect("answers have only text for keys"))
    }
}

impl Remark {
    pub(crate) fn within(key: &'static str, text: &str, remark: &Diagnostic) -> Self {
        Self::locate(
            remark.clone(),
            &[crate::remark::Source { key, name: None, text: text.into(), start: 0 }],
        )
    }

    pub(crate) fn at(key: &str, mut remark: Diagnostic) -> Box<Self> {
        remark.span = None;
        if key.is_empty() { remark } else { remark.of_key(key) }.into()
    }
}

/// The questions that are not yet a [`Question`](crate::Question).
pub(crate) fn answer(question: &str, keys: Keys, mut job: crate::Job) -> crate::Reply<String> {
    let file = job.file.take().map(|mut file| {
        let mut bytes = Vec::new();
        _ = file.bytes.read_to_end(&mut bytes);
        bytes
    });
    let request = Request { keys, file: file.as_deref() };
    match question.split_once('/').unwrap_or((question, "")) {
        ("battle", name) => crate::battle::answer(name, request, job),

        _ => Err(crate::unknown(question)),
    }
}
