//! What each line of a report or a list is, before the report's layout is known.

use std::{collections::VecDeque, ops::Range};

use super::{
    classes,
    pieces::{Piece, pieces},
    reports,
};
use crate::{
    engine::Side,
    import::ogame::words::{Class, Meaning, Section, Words},
};

/// What a part says when the probes could not see it. In other languages any sentence there means that.
const TOO_FEW_PROBES: [&str; 2] = ["unable to retrieve", "keine verlässlichen"];

/// No heading or name has this many words.
const WORDS_OF_A_SENTENCE: usize = 7;

/// A name, and the number beside it.
pub(super) struct Entry<'a> {
    pub(super) name: Piece<'a>,
    pub(super) meaning: Option<Meaning>,
    pub(super) count: Option<Piece<'a>>,
    /// Whether other words stand before it, as in the lifeform research `Overclocking: Heavy Fighter`.
    pub(super) is_prefixed: bool,
}

pub(super) enum Item<'a> {
    /// What follows is this side's.
    Side(Side, Range<usize>),
    /// A known heading, with its total if it is a summary's.
    Heading(Section, Piece<'a>, Option<Piece<'a>>),
    /// A few unknown words, which may be a heading.
    Caption(Piece<'a>),
    Sentence,
    /// Numbers with no words beside them, line after line.
    Numbers(Vec<Piece<'a>>),
    /// A number that is left over on a line of counted names.
    Stray(Piece<'a>),
    Entry(Entry<'a>),
    /// A line that names a planet or a player, and any names in it that look like counted units.
    Named {
        is_player: bool,
        line: &'a str,
        counted: Vec<Piece<'a>>,
    },
    /// A class, unless its name is not known, and the start of its line.
    Class(Option<Class>, Piece<'a>),
}

struct Line<'a> {
    text: &'a str,
    /// At least one.
    pieces: Vec<Piece<'a>>,
}

fn meaning(piece: &Piece) -> Option<Meaning> {
    if piece.is_number { None } else { Words::all().meaning(piece.text) }
}

fn is_counted(piece: &Piece) -> bool {
    matches!(meaning(piece), Some(Meaning::Unit(_) | Meaning::Tech(_)))
}

pub(super) fn is_prose(words: &str) -> bool {
    words.split_whitespace().nth(WORDS_OF_A_SENTENCE - 1).is_some()
}

impl<'a> Line<'a> {
    fn is_numbers(&self) -> bool {
        self.pieces.iter().all(|piece| piece.is_number) && !self.has_coordinates()
    }

    /// Whether it has coordinates or a time of day, as a report's first lines do.
    fn has_coordinates(&self) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        let parts: Vec<_> = self.text.split(':').collect();
        parts.windows(3).any(|it| {
            it[0].ends_with(is_digit) && it[1].parse::<u16>().is_ok() && it[2].starts_with(is_digit)
        })
    }

    /// Whether it is a page's number such as `2/14`, or a date.
    fn is_furniture(&self) -> bool {
        let parts = |mark| Vec::from_iter(self.pieces[0].text.split(mark).map(str::len));
        self.is_numbers() && self.pieces.len() == 1 && (parts('/').len() == 2 || parts('.') == [2, 2, 4])
    }

    fn is_sentence(&self) -> bool {
        let ends_as_one = self.text.trim_end().ends_with(['.', '!', '。']);
        (ends_as_one || is_prose(self.text))
            && self.pieces.iter().all(|it| !it.is_number && meaning(it).is_none())
    }

    /// The side that it starts, as `Attacker` or `Defender: Oddny [3:221:8]` does.
    fn side(&self) -> Option<Side> {
        let first_word = || Words::all().meaning(self.pieces[0].text.split(' ').next()?);
        if let Meaning::Side(side) = meaning(&self.pieces[0]).or_else(first_word)? {
            Some(side)
        } else {
            None
        }
    }

    /// `Player: Oddny` has its label apart, and `Player Oddny` does not.
    fn label(&self) -> Option<Meaning> {
        let first_word = Words::all().meaning(self.pieces[0].text.split(' ').next()?);
        let label = meaning(&self.pieces[0]).or(first_word.filter(|it| matches!(it, Meaning::Player)));
        label.filter(|it| matches!(it, Meaning::Player | Meaning::Label))
    }

    fn named(&self) -> Item<'a> {
        let counted = self.pieces.windows(2).filter(|pair| pair[1].is_number && is_counted(&pair[0]));
        Item::Named {
            is_player: matches!(self.label(), Some(Meaning::Player)),
            line: self.text,
            counted: counted.map(|pair| pair[0].clone()).collect(),
        }
    }
}

/// Pairs the names of a line with its numbers, which all come after their names or all before them.
fn pair_up<'a>(pieces: &[Piece<'a>], items: &mut Vec<Item<'a>>) {
    let is_count_first = pieces.first().is_some_and(|first| first.is_number);
    let has_counted = pieces.iter().any(is_counted);
    let is_only_words = pieces.iter().all(|piece| !piece.is_number);
    let mut is_prefixed = false;
    let mut rest = pieces;
    while let [first, others @ ..] = rest {
        let (name, count, others) = match others {
            [name, others @ ..] if is_count_first && first.is_number && !name.is_number => {
                (name, Some(first), others)
            }
            [count, others @ ..] if !is_count_first && !first.is_number && count.is_number => {
                (first, Some(count), others)
            }
            _ => (first, None, others),
        };
        let count = count.cloned();
        match meaning(name) {
            _ if name.is_number => items.extend(has_counted.then(|| Item::Stray(name.clone()))),
            Some(Meaning::Heading(section)) => {
                items.push(Item::Heading(section, name.clone(), count.clone()))
            }
            Some(Meaning::Unseen) => items.push(Item::Sentence),
            None if count.is_none() && is_prose(name.text) => items.push(Item::Sentence),
            None if count.is_none() => {
                items.extend((is_only_words && !is_prefixed).then(|| Item::Caption(name.clone())))
            }
            meaning => items.push(Item::Entry(Entry {
                name: name.clone(),
                meaning,
                count: count.clone(),
                is_prefixed,
            })),
        }
        is_prefixed = count.is_none() && meaning(name).is_none();
        rest = others;
    }
}

/// Takes the number that is alone on the next line, if it is the count of the name that ends this one.
fn take_count<'a>(line: &Line<'a>, next: &mut VecDeque<Line<'a>>) -> Option<Piece<'a>> {
    let name = line.pieces.last().filter(|last| !last.is_number && !line.pieces[0].is_number)?;
    let has_one_count = !matches!(meaning(name), None | Some(Meaning::Heading(_)));
    let is_row =
        next.front().is_some_and(|next| next.pieces[0].is_number && next.pieces[0].apart().len() > 1);
    let starts_a_run = !has_one_count && (is_row || next.get(1).is_some_and(Line::is_numbers));
    next.pop_front_if(|next| next.is_numbers() && next.pieces.len() == 1 && !starts_a_run)?.pieces.pop()
}

/// The lines of the report at `place`.
pub(super) fn items(text: &str, place: Range<usize>) -> Vec<Item<'_>> {
    let lines = reports::lines(&text[place]).map(|(_, line)| Line { text: line, pieces: pieces(line, text) });
    let mut lines: VecDeque<_> =
        lines.filter(|line| !line.pieces.is_empty() && !line.is_furniture()).collect();
    let mut items = Vec::new();
    while let Some(mut line) = lines.pop_front() {
        let first = line.pieces[0].clone();
        let value = lines.front().filter(|_| classes::is_bare_label(line.text)).map(|next| next.text);
        let classes = classes::read(&[line.text, value.unwrap_or_default()].concat());
        items.extend(classes.iter().map(|&class| Item::Class(class, first.clone())));
        let is_of_classes = !classes.is_empty() && line.pieces.iter().all(|piece| !piece.is_number);
        if let Some(side) = line.side() {
            items.push(Item::Side(side, first.span));
            let rest = &line.pieces[1..];
            if !line.has_coordinates() && rest.iter().any(|it| it.is_number) && rest.iter().any(is_counted) {
                pair_up(rest, &mut items);
            }
        } else if TOO_FEW_PROBES.iter().any(|words| line.text.to_lowercase().contains(words)) {
            pair_up(&line.pieces[..1], &mut items);
            items.push(Item::Sentence);
        } else if line.label().is_some() || line.has_coordinates() {
            // The name is on the next line, unless a list starts there.
            let is_bare = line.pieces.len() == 1 && meaning(&first).is_some();
            if is_bare && !lines.get(1).is_some_and(Line::is_numbers) {
                let is_name = |next: &Line| {
                    !matches!(meaning(&next.pieces[0]), Some(Meaning::Heading(_)))
                        && next.pieces.iter().all(|it| !it.is_number)
                };
                line.text = lines.pop_front_if(|next| is_name(next)).map_or(line.text, |next| next.text);
            }
            items.push(line.named());
        } else if is_of_classes {
            lines.pop_front_if(|_| value.is_some() && classes[0].is_some());
        } else if line.is_numbers() {
            let numbers = line.pieces.iter().flat_map(Piece::apart);
            match items.last_mut() {
                Some(Item::Numbers(run)) => run.extend(numbers),
                _ => items.push(Item::Numbers(numbers.collect())),
            }
        } else {
            line.pieces.extend(take_count(&line, &mut lines));
            if line.is_sentence() { items.push(Item::Sentence) } else { pair_up(&line.pieces, &mut items) }
        }
    }
    items
}
