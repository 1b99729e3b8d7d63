//! Where one espionage report ends and the next begins.

use std::ops::Range;

use crate::import::ogame::words::{Meaning, Words};

/// What stands before the planet's name. In other languages the whole line is the name.
const LEADS: [&str; 9] = [
    "espionage report from",
    "resources on",
    "resources at",
    "spionagebericht von",
    "rohstoffe auf",
    "rapport d`espionnage de",
    "informe de espionaje de",
    "rapporto di spionaggio da",
    "raport szpiegowski z",
];

/// A report's first line.
#[derive(Clone)]
pub(super) struct Title<'a> {
    /// All that is before the coordinates.
    words: &'a str,
    pub(super) coordinates: &'a str,
}

pub(crate) fn are_coordinates(text: &str) -> bool {
    let is_number = |part: &str| part.parse::<u16>().is_ok_and(|number| number > 0) && !part.starts_with('+');
    text.split(':').count() == 3 && text.split(':').all(is_number)
}

impl<'a> Title<'a> {
    pub(super) fn of(line: &'a str) -> Option<Self> {
        line.match_indices('[').find_map(|(at, _)| {
            let rest = &line[at + 1..];
            let end = rest.find(|c: char| !c.is_ascii_digit() && c != ':')?;
            let is_whole = rest[end..].starts_with(']') && are_coordinates(&rest[..end]);
            is_whole.then(|| Self { words: line[..at].trim(), coordinates: &rest[..end] })
        })
    }

    fn lead(&self) -> Option<&'static str> {
        let starts_with =
            |lead: &str| self.words.get(..lead.len()).is_some_and(|it| it.eq_ignore_ascii_case(lead));
        LEADS.into_iter().find(|lead| starts_with(lead))
    }

    /// Whether it is surely a report's, and no other message's.
    pub(super) fn is_of_report(&self) -> bool {
        self.lead().is_some()
    }

    pub(super) fn name(&self) -> &'a str {
        self.words[self.lead().map_or(0, str::len)..].trim()
    }

    /// A report may name its own planet again, but then in other words.
    fn starts_another(&self, current: &Self) -> bool {
        let first_word = |title: &Self| title.words.split_whitespace().next();
        self.coordinates != current.coordinates
            || self.is_of_report()
            || first_word(self) == first_word(current)
    }
}

/// The lines of a text that are no comments, each with the place at which it starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

fn names_a_side(line: &str) -> bool {
    let first_word = line.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    matches!(first_word.and_then(|word| Words::all().meaning(word)), Some(Meaning::Side(_)))
}

/// The text, cut before each title. A combat report has coordinates for both its sides, and stays whole.
pub(super) fn split(text: &str) -> Vec<(Option<Title<'_>>, Range<usize>)> {
    let mut reports = vec![(None, 0..text.len())];
    let mut has_sides = false;
    for (start, line) in lines(text) {
        let title = Title::of(line);
        has_sides = names_a_side(line) || has_sides && !title.as_ref().is_some_and(Title::is_of_report);
        let (current, place) = reports.last_mut().expect("it starts with one");
        if let Some(title) = title.filter(|_| !has_sides)
            && current.as_ref().is_none_or(|current| title.starts_another(current))
        {
            place.end = start;
            reports.push((Some(title), start..text.len()));
        }
    }
    reports
}
