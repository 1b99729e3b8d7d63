//! Whatever OGame's players copy: reports and lists as text, what the game exports, and a server's settings.

mod api;
mod player;
mod read;
mod server;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub(super) use read::{read, read_export, targets};
pub(super) use server::SERVER_TAG;
pub(super) use words::{Meaning, Words};
