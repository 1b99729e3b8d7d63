//! The words of a field file.

use std::ops::Range;

use crate::{Heading, read_seed};

pub(super) const DEFINITIONS: [&str; 4] = ["width", "height", "update", "newplane"];
pub(super) const STATEMENTS: [&str; 4] = ["exit", "airport", "beacon", "line"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(i32),
    /// An index into [`DEFINITIONS`].
    Definition(usize),
    Statement(&'static str),
    Direction(Heading),
    /// Punctuation, or junk.
    Other(char),
    End,
}

/// The token that starts at or after `from`, and its place. The longest match wins.
pub(super) fn next(text: &str, from: usize) -> (Token, Range<usize>) {
    let mut rest = text[from..].trim_start();
    while rest.starts_with('#') {
        rest = rest.trim_start_matches(|c| c != '\n').trim_start();
    }
    let start = text.len() - rest.len();
    let begins = |word: &&str| rest.get(..word.len()).is_some_and(|typed| typed.eq_ignore_ascii_case(word));
    let (token, length) = match rest.chars().next() {
        // Pointing at the last thing written says more than pointing past it.
        None => return (Token::End, from..from),
        Some('0'..='9') => {
            (Token::Number(read_seed(rest)), rest.bytes().take_while(u8::is_ascii_digit).count())
        }
        Some(_) if let Some(index) = DEFINITIONS.iter().position(begins) => {
            (Token::Definition(index), DEFINITIONS[index].len())
        }
        Some(_) if let Some(word) = STATEMENTS.into_iter().find(begins) => {
            (Token::Statement(word), word.len())
        }
        Some(first) => {
            match Heading::KEYS.iter().position(|&key| char::from(key) == first.to_ascii_lowercase()) {
                Some(index) => (Token::Direction(Heading::new(index as i32)), 1),
                None => (Token::Other(first), first.len_utf8()),
            }
        }
    };
    (token, start..start + length)
}
