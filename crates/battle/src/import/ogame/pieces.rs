//! A pasted line, cut into names and numbers.

use std::ops::Range;

/// What would scale a number, if it were read.
const SCALES: [&str; 15] = [
    "k",
    "kk",
    "m",
    "mn",
    "mio",
    "mrd",
    "b",
    "bn",
    "t",
    "tsd",
    "thousand",
    "million",
    "millions",
    "millionen",
    "billion",
];

#[derive(Clone, Debug)]
pub(super) struct Piece<'a> {
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
    pub(super) is_number: bool,
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{202f}')
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic()).next().unwrap_or("")
}

/// The length of the number at the start of `text`, with all that clings to it and could change its value.
fn number_length(text: &str) -> usize {
    let is_inside = |&(at, c): &(usize, char)| {
        let is_mark = is_space(c) || ".,'’_-–+/e".contains(c);
        c.is_numeric() || is_mark && starts_with_digit(&text[at + c.len_utf8()..])
    };
    let end = text.char_indices().find(|it| !is_inside(it)).map_or(text.len(), |(at, _)| at);
    let rest = text[end..].trim_start_matches(is_space);
    let word = first_word(rest);
    let is_glued = rest.len() == text.len() - end;
    // No name is this short, so `12O` is a slip and no twelve.
    let is_slip = is_glued && (1..4).contains(&word.len()) && !word.eq_ignore_ascii_case("x");
    match word {
        _ if rest.starts_with(['%', '?']) => text.len() - rest.len() + 1,
        _ if is_slip || SCALES.contains(&word.to_lowercase().as_str()) => {
            text.len() - rest.len() + word.len()
        }
        _ => end,
    }
}

/// A name without the `x` that stands between it and its count.
fn without_times(name: &str) -> &str {
    let name = name.trim_end_matches([' ', '-', '_', '\u{a0}', '\u{202f}']);
    let is_times = |word: &str| word.eq_ignore_ascii_case("x");
    match (name.split_once(is_space), name.rsplit_once(is_space)) {
        (Some((first, rest)), _) if is_times(first) => rest.trim_start(),
        (_, Some((rest, last))) if is_times(last) => rest.trim_end(),
        _ if is_times(name) => &name[..0],
        _ => name,
    }
}

/// The pieces of a line that is a part of `whole`.
pub(super) fn pieces<'a>(line: &'a str, whole: &str) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let is_signed = "-−.~<>".contains(first) && starts_with_digit(after);
        let (length, is_number) = match first {
            _ if is_signed => (first.len_utf8() + number_length(after), true),
            _ if first.is_numeric() => (number_length(rest), true),
            _ if first.is_alphabetic() => {
                let goes_on = |&(at, c): &(usize, char)| {
                    c.is_alphabetic()
                        || is_space(c)
                        || c == '_'
                        || c == '\u{308}'
                        || c == '-' && !starts_with_digit(&rest[at + 1..])
                };
                (rest.char_indices().find(|it| !goes_on(it)).map_or(rest.len(), |(at, _)| at), false)
            }
            _ => {
                rest = after;
                continue;
            }
        };
        let text = if is_number { &rest[..length] } else { without_times(&rest[..length]) };
        let start = text.as_ptr().addr() - whole.as_ptr().addr();
        pieces.extend((!text.is_empty()).then_some(Piece {
            text,
            span: start..start + text.len(),
            is_number,
        }));
        rest = &rest[length..];
    }
    pieces
}
