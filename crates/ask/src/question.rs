//! The one path from a request to its answer.

use diagnostic::Result;
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Context, Job, Keys, Remark};

/// A request, which knows how to work out its answer.
pub trait Question: DeserializeOwned + JsonSchema {
    /// Its route in the page's API, such as `battle/odds`.
    const NAME: &'static str;

    /// What it finds.
    type Figures: Serialize + JsonSchema;

    /// Works it out. Front ends call [`ask`].
    fn answer(self, context: &mut Context) -> Result<Self::Figures>;
}

/// What a question found, with the doubts about it.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "{T}Answer")]
pub struct Answer<T> {
    /// The question's own keys.
    #[serde(flatten)]
    pub figures: T,
    /// What was valid, but was probably not meant or is not known.
    pub warnings: Vec<Remark>,
}

/// An answer, or why there is none.
pub type Reply<T> = std::result::Result<T, Box<Remark>>;

/// Answers a question.
pub fn ask<Q: Question>(question: Q, job: Job) -> Reply<Answer<Q::Figures>> {
    let mut context = Context::new(job);
    match question.answer(&mut context) {
        Ok(figures) => Ok(Answer { figures, warnings: context.warnings() }),
        Err(error) => Err(Box::new(context.remark(error))),
    }
}

/// Reads a request from JSON's keys.
pub fn read_request<Q: Question>(keys: Keys) -> Reply<Q> {
    Ok(input::Value::from_json("request", &keys.into()).read()?)
}

/// A question as the front ends that speak JSON see it.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Its route.
    pub name: &'static str,
    pub(crate) ask: fn(Keys, Job) -> Reply<String>,
    /// The site has no use for them, and is much smaller without.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) schemas: crate::schema::Schemas,
}

impl Entry {
    pub(crate) const fn of<Q: Question>() -> Self {
        Self {
            name: Q::NAME,
            ask: |keys, job| {
                let answer = ask(read_request::<Q>(keys)?, job)?;
                Ok(serde_json::to_string(&answer).expect("answers have only text for keys"))
            },
            #[cfg(not(target_family = "wasm"))]
            schemas: crate::schema::Schemas::of::<Q>(),
        }
    }
}
