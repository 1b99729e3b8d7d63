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
pub mod openttd;
mod question;
mod remark;
#[cfg(not(target_family = "wasm"))]
mod schema;
#[cfg(not(target_family = "wasm"))]
mod system;
mod text;

use diagnostic::{Code, Diagnostic, quoted};
pub use job::{Context, FILE, File, Host, Job, MAX_FILE_BYTES};
pub use question::{Answer, Entry, Question, Reply, ask, read_request};
pub use remark::{PathStep, Remark};
pub use text::Text;
#[cfg(not(target_family = "wasm"))]
pub use {
    schema::schema,
    system::{SYSTEM, free_memory, free_memory_for},
};

/// JSON's keys, with their values.
pub type Keys = serde_json::Map<String, serde_json::Value>;

const ALL: [&[Entry]; 4] = [battle::QUESTIONS, openttd::QUESTIONS, atc::QUESTIONS, examples::QUESTIONS];

/// Every question.
pub fn questions() -> impl Iterator<Item = Entry> {
    ALL.into_iter().flatten().copied()
}

/// Answers the question with this name, such as `battle/odds`, in JSON.
pub fn ask_json(name: &str, keys: Keys, job: Job) -> Reply<String> {
    ask_among(&ALL, name, keys, job)
}

/// The same for a program that has only some games' questions in it.
pub fn ask_among(games: &[&[Entry]], name: &str, keys: Keys, job: Job) -> Reply<String> {
    let question =
        games.iter().copied().flatten().find(|question| question.name == name).ok_or_else(|| {
            let error =
                Diagnostic::new(format!("there is no question {}", quoted(name))).code(Code::UnknownQuestion);
            error.hint("the manual's page on the API lists them")
        })?;
    (question.ask)(keys, job)
}
