//! A pasted line, cut into names and numbers.

use std::ops::Range;

use input::numbers::read_whole;
use unicode_normalization::char::is_combining_mark;

/// What follows a shortened number in the game's languages, by its power of ten.
const SCALES: [(u32, &str); 4] = [
    (3, "k tsd thousand тыс"),
    (6, "m mn kk mio mil mln mill million millions millionen м млн"),
    (9, "b bn md mld mrd billion млрд"),
    (12, "t"),
];

/// What may touch a number. Anything else there may have been one of its digits.
const SEPARATORS: &str = ".,:;：=()[]{}|/\\*×•·\"'`’«»-–—+!";

pub(super) fn scale_of(word: &str) -> Option<u32> {
    let word = word.to_lowercase();
    SCALES.into_iter().find(|(_, words)| words.split(' ').any(|known| known == word)).map(|(power, _)| power)
}

fn is_junk(c: char) -> bool {
    !c.is_alphanumeric() && !c.is_whitespace() && !SEPARATORS.contains(c) && !is_invisible(c)
}

/// A soft hyphen, a byte-order mark, or a mark of direction or of no width.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{feff}' | '\u{200b}'..='\u{200f}')
}

#[derive(Clone, Debug)]
pub(super) struct Piece<'a> {
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
    pub(super) is_number: bool,
}

impl<'a> Piece<'a> {
    /// The numbers that it is, where its spaces cannot be those between groups of digits.
    pub(super) fn apart(&self) -> Vec<Self> {
        let is_scaled_after = self.text.rsplit(' ').next().is_some_and(|last| !starts_with_digit(last));
        if is_scaled_after || read_whole(self.text).is_some() {
            return vec![self.clone()];
        }
        let part = |text: &'a str| {
            let start = self.span.start + text.as_ptr().addr() - self.text.as_ptr().addr();
            Self { text, span: start..start + text.len(), is_number: true }
        };
        self.text.split(' ').map(part).collect()
    }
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
        _ if is_glued && rest.starts_with(is_junk) => text.ceil_char_boundary(end + 1),
        _ if is_slip || scale_of(word).is_some() => text.len() - rest.len() + word.len(),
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
        // What a damaged first digit leaves of a number is no number.
        let mark = usize::from(is_junk(first) && after.starts_with(['.', ',']));
        let is_signed = (is_junk(first) || "-.".contains(first)) && starts_with_digit(&after[mark..]);
        let (length, is_number) = match first {
            _ if is_signed => (first.len_utf8() + number_length(after), true),
            _ if first.is_numeric() => (number_length(rest), true),
            _ if first.is_alphabetic() => {
                let goes_on = |&(at, c): &(usize, char)| {
                    c.is_alphabetic()
                        || is_space(c)
                        || c == '_'
                        || is_combining_mark(c)
                        || is_junk(c)
                            && rest[at + c.len_utf8()..]
                                .trim_start_matches(' ')
                                .starts_with(char::is_alphabetic)
                        || "`'’".contains(c) && rest[at + c.len_utf8()..].starts_with(char::is_alphabetic)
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
