//! Every question: its request type, its answer type, and the schema of both.
//!
//! The command line builds a [`Question`] and calls [`ask`]. The server and Python call [`ask_json`], which reads the
//! same type from JSON. Nothing here opens a file.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

pub mod atc;
pub mod battle;
pub mod examples;
mod job;
mod memory;
pub mod openttd;
mod question;
mod remark;
mod schema;
mod text;

use diagnostic::{Code, Diagnostic, quoted};
pub use job::{Context, FILE, File, Job, MAX_FILE_BYTES, new_seed};
pub use memory::{free_memory, free_memory_for};
pub use question::{Answer, Entry, Question, Reply, ask, read_request};
pub use remark::{PathStep, Remark};
pub use schema::schema;
pub use text::Text;

/// JSON's keys, with their values.
pub type Keys = serde_json::Map<String, serde_json::Value>;

/// Every question.
pub fn questions() -> impl Iterator<Item = Entry> {
    [battle::QUESTIONS, openttd::QUESTIONS, atc::QUESTIONS, examples::QUESTIONS]
        .into_iter()
        .flatten()
        .copied()
}

/// Answers the question with this name, such as `battle/odds`, in JSON.
pub fn ask_json(name: &str, keys: Keys, job: Job) -> Reply<String> {
    let question = questions().find(|question| question.name == name).ok_or_else(|| {
        let error =
            Diagnostic::new(format!("there is no question {}", quoted(name))).code(Code::UnknownQuestion);
        error.hint("the manual's page on the API lists them")
    })?;
    (question.ask)(keys, job)
}
