//! The questions in `ask` as WebAssembly. A program answers one question, and is then thrown away with its memory.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod browser;

use std::sync::atomic::AtomicBool;

use ask::{Entry, Host, Job};
use browser::Message;
use dice::{Budget, crew};

/// The other workers that the page has put on the same question.
struct Workers;

impl crew::Crew for Workers {
    fn seat(&self) -> (usize, usize) {
        (browser::seat(), browser::seats())
    }

    fn is_turn_over(&self) -> bool {
        browser::is_turn_over()
    }

    fn exchange(&self, message: &[u8]) -> Vec<Vec<u8>> {
        browser::send(Message::Blocks, message);
        browser::wait_for_crew();
        std::iter::from_fn(browser::receive).collect()
    }
}

/// Takes a question's name, its keys and any file from the inbox, and posts the answer.
pub fn answer(games: &[&[Entry]]) {
    std::panic::set_hook(Box::new(|panic| browser::send(Message::Panic, panic.to_string().as_bytes())));
    crew::join(Box::new(Workers));

    let name = browser::receive().and_then(|name| String::from_utf8(name).ok()).expect("the page names it");
    let keys = browser::receive().and_then(|keys| serde_json::from_slice(&keys).ok()).expect("and its keys");
    let file = browser::receive();
    let job = Job {
        // The page stops a job by ending its workers.
        cancel: &AtomicBool::new(false),
        progress: &mut |done, all| browser::progress(done as f64 / all as f64),
        memory: &Budget::new(browser::memory_bytes().into()),
        host: Host { clock: browser::clock, random: || browser::random() },
        charts: chart::Size::Card,
        file: file.as_deref().map(|bytes| ask::File { name: None, bytes: Box::new(bytes) }),
    };
    match ask::ask_among(games, &name, keys, job) {
        Ok(answer) => browser::send(Message::Answer, answer.as_bytes()),
        Err(error) => browser::send(Message::Error, serde_json::json!(error).to_string().as_bytes()),
    }
}
