//! The questions as the front ends put them: what is given, its defaults, and how the answer is explained.
//!
//! The page and Python both go through [`answer`], with JSON in and JSON out. The command line shares its parts.
//! Nothing here opens a file.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

pub mod atc;
pub mod battle;
pub mod examples;
pub mod job;
mod mistake;
pub mod openttd;
mod request;

use std::sync::atomic::AtomicBool;

use diagnostic::{Diagnostic, quoted};
pub use mistake::Mistake;
use request::Request;

/// JSON's keys, with their values.
pub type Keys = serde_json::Map<String, serde_json::Value>;

/// An answer's JSON, or why there is none.
pub type Answer = Result<String, Box<Mistake>>;

/// How a front end bounds and follows a question.
pub struct Job<'a> {
    /// Set, from any thread, to stop at once.
    pub cancel: &'a AtomicBool,
    /// Told the steps that are done, and their number.
    pub progress: &'a mut (dyn FnMut(u64, u64) + Send),
    /// The bytes that it may use.
    pub memory: u64,
    /// The size of its charts.
    pub charts: chart::Size,
}

/// Answers a question such as `battle/odds`. `file` is the save, report or replay of one that takes such a file.
pub fn answer(question: &str, keys: Keys, file: Option<&[u8]>, job: Job) -> Answer {
    let request = Request { keys, file };
    match question.split_once('/').unwrap_or((question, "")) {
        ("battle", name) => battle::answer(name, request, job),
        ("openttd", name) => openttd::answer(name, request, job),
        ("atc", name) => atc::answer(name, request, job),
        ("examples", "") => request.reply(&serde_json::json!({ "examples": examples::listing() })),
        _ => Err(unknown(question)),
    }
}

fn unknown(question: &str) -> Box<Mistake> {
    Diagnostic::new(format!("there is no question {}", quoted(question)))
        .hint("docs/page.md lists them")
        .into()
}
