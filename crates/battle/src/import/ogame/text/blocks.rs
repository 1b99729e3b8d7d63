//! A side's text as blocks, each a heading with what is under it. Where a heading is not known, the layout tells what it is.

use super::{
    lines::{Entry, Item},
    pieces::Piece,
};
use crate::import::ogame::words::{Meaning, Section};

#[derive(Default)]
pub(super) struct Block<'a> {
    pub(super) heading: Option<Piece<'a>>,
    /// What the heading says, if it is known.
    pub(super) named: Option<Section>,
    /// What the block is taken for.
    pub(super) section: Option<Section>,
    /// The figure beside a summary's heading.
    pub(super) total: Option<Piece<'a>>,
    pub(super) has_sentence: bool,
    /// The bare numbers under the heading.
    pub(super) numbers: Vec<Piece<'a>>,
    /// Whether they follow an unknown name with a number, which may be one of them that was damaged.
    pub(super) follows_stranger: bool,
    /// The numbers among its entries that belong to none.
    pub(super) strays: Vec<Piece<'a>>,
    pub(super) entries: Vec<Entry<'a>>,
}

impl Entry<'_> {
    /// The part of a report that lists it, where that is plain.
    pub(super) fn section(&self) -> Option<Section> {
        match self.meaning? {
            Meaning::Unit(unit) if !unit.kind.is_defence() => Some(Section::Fleet),
            Meaning::Unit(_) | Meaning::AntiBallisticMissiles | Meaning::InterplanetaryMissiles => {
                Some(Section::Defence)
            }
            Meaning::Tech(_) => Some(Section::Research),
            _ => None,
        }
    }

    pub(super) fn is_percent(&self) -> bool {
        self.count.as_ref().is_some_and(|count| count.text.ends_with('%'))
    }

    /// Whether it is counted like a unit, and has a name that means nothing.
    pub(super) fn is_stranger(&self) -> bool {
        self.meaning.is_none() && !self.is_percent()
    }
}

impl Block<'_> {
    pub(super) fn lists(&self, section: Section) -> bool {
        self.entries.iter().any(|entry| entry.section() == Some(section))
    }

    pub(super) fn is_of_units(&self) -> bool {
        matches!(self.section, Some(Section::Fleet | Section::Defence))
    }

    pub(super) fn has_resources(&self) -> bool {
        let is_resource = |entry: &Entry| matches!(entry.meaning, Some(Meaning::Resource(_)));
        self.numbers.len() > 1 && !self.is_of_units() || self.entries.iter().any(is_resource)
    }

    /// Whether it is an unknown heading with nothing under it, or else a short sentence in an unknown language.
    pub(super) fn is_bare_caption(&self) -> bool {
        let is_empty =
            self.entries.iter().all(Entry::is_percent) && self.numbers.is_empty() && !self.has_sentence;
        self.heading.is_some() && self.named.is_none() && is_empty
    }
}

/// Sorts the items that belong under a heading.
pub(super) fn gather<'a>(items: impl Iterator<Item = Item<'a>>) -> Vec<Block<'a>> {
    let mut blocks = vec![Block::default()];
    for item in items {
        let block = blocks.last_mut().expect("it starts with one");
        match item {
            Item::Heading(section, heading, total) => {
                blocks.push(Block {
                    heading: Some(heading),
                    named: Some(section),
                    total,
                    ..Block::default()
                });
            }
            Item::Caption(heading) => blocks.push(Block { heading: Some(heading), ..Block::default() }),
            Item::Sentence => block.has_sentence = true,
            Item::Numbers(numbers) if block.entries.iter().any(|it| it.section().is_some()) => {
                block.strays.extend(numbers)
            }
            Item::Numbers(numbers) if block.entries.is_empty() && block.numbers.is_empty() => {
                block.numbers = numbers
            }
            Item::Numbers(numbers) => {
                let follows_stranger = block.entries.last().is_some_and(Entry::is_stranger);
                blocks.push(Block { numbers, follows_stranger, ..Block::default() });
            }
            Item::Stray(number) => block.strays.push(number),
            Item::Entry(entry) if block.numbers.len() > 1 => {
                blocks.push(Block { entries: vec![entry], ..Block::default() })
            }
            Item::Entry(entry) => block.entries.push(entry),
            Item::Side(..) | Item::Named { .. } | Item::Class(..) => {}
        }
    }
    blocks
}

/// Says what each block is. In a report, the order is resources, debris, fleet, repairs, defence, buildings,
/// research and lifeforms.
pub(super) fn place(blocks: &mut [Block], is_report: bool) {
    let first_resources = blocks.iter().position(Block::has_resources).filter(|_| is_report);
    let mut has_research = false;
    for index in 0..blocks.len() {
        let (before, [block, ..]) = blocks.split_at_mut(index) else { break };
        // Above the resources, a ship's name after other words is a player's.
        if first_resources.is_some_and(|first| index < first) {
            block.entries.retain(|entry| !entry.is_prefixed || entry.count.is_some());
        }
        let last = before.last();
        let is_after = |section| last.is_some_and(|last| last.section == Some(section));
        let is_unknown = is_report && block.heading.is_some() && block.named.is_none();
        let is_plain = |entry: &Entry| entry.section().is_some() && !entry.is_prefixed && !entry.is_percent();
        // The fleet's heading is the first under the resources.
        let is_after_empty_fleet =
            matches!(&*before, [.., resources, it] if resources.has_resources() && it.is_bare_caption());
        let is_lifeforms = is_after(Section::Lifeforms)
            && (has_research || block.named != Some(Section::Research))
            || is_unknown && has_research && !block.is_bare_caption() && !block.entries.iter().any(is_plain);
        block.section = if is_lifeforms {
            Some(Section::Lifeforms)
        } else if is_unknown
            && block.lists(Section::Fleet)
            && (is_after(Section::Fleet) || is_after_empty_fleet)
        {
            Some(Section::Repairs)
        } else {
            let told = block.named.filter(|named| !matches!(named, Section::Resources | Section::End));
            told.or(block.entries.iter().find_map(Entry::section)).or(block.named)
        };
        has_research |= block.section == Some(Section::Research);
    }
}
