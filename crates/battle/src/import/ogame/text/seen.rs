//! Whether a part that lists nothing is empty, or was not seen. Where the text cannot tell, it was not seen.

use diagnostic::{Code, Diagnostic};

use super::{blocks::Block, lines::Entry};
use crate::import::{
    found::TECH_KEYS,
    ogame::{
        player::Player,
        words::{Meaning, Section},
    },
};

/// A side's blocks, each in its place.
pub(super) struct Layout<'a, 'b> {
    pub(super) blocks: &'b [Block<'a>],
    pub(super) has_title: bool,
    /// Whether it has a title or resources, and so starts where a report does.
    pub(super) is_report: bool,
}

impl Layout<'_, '_> {
    /// The blocks under the resources, or from the first units on.
    pub(super) fn body(&self) -> &[Block<'_>] {
        let units = self.blocks.iter().position(Block::is_of_units).unwrap_or(self.blocks.len());
        let resources = self.blocks[..units].iter().rposition(Block::has_resources);
        &self.blocks[resources.map_or(units, |at| at + 1)..]
    }

    /// Probes that see buildings or research have seen the fleet and the defence.
    fn goes_on(&self) -> bool {
        let is_level = |entry: &Entry| {
            matches!(
                entry.meaning,
                Some(Meaning::Tech(_) | Meaning::Level | Meaning::SpaceDock | Meaning::MoonBuilding)
            )
        };
        let shows_levels = |block: &Block| match block.named {
            Some(Section::Buildings | Section::Research) => block.entries.iter().any(|it| !it.is_percent()),
            _ => (self.has_title || block.heading.is_some()) && block.entries.iter().any(is_level),
        };
        let is_doubtful = |block: &Block| {
            block.section.is_none() && (block.has_sentence || block.entries.iter().any(is_no_level))
        };
        let before = self.body().iter().take_while(|block| !shows_levels(block));
        self.is_report && self.blocks.iter().any(shows_levels) && !before.into_iter().any(is_doubtful)
    }

    /// Whether nothing under a known heading says that it was not seen.
    fn is_plainly_empty(&self, index: usize) -> bool {
        let block = &self.blocks[index];
        let may_be_sentence = self.blocks.get(index + 1).is_some_and(Block::is_bare_caption);
        match &block.total {
            _ if block.has_sentence => false,
            Some(total) => total.text == "0",
            None => !may_be_sentence || block.named != Some(Section::Research) && self.goes_on(),
        }
    }

    /// For the fleet or the defence.
    pub(super) fn shows(&self, section: Section) -> bool {
        let is_read = |block: &&Block| !matches!(block.section, Some(Section::Repairs | Section::Lifeforms));
        let is_headed = |&index: &usize| self.blocks[index].section == Some(section);
        let headed = Vec::from_iter((0..self.blocks.len()).filter(is_headed).take(2));
        let is_guessed_repairs =
            |block: &Block| block.section == Some(Section::Repairs) && block.named.is_none();
        match self.body() {
            _ if self.blocks.iter().filter(is_read).any(|block| block.lists(section)) => true,
            _ if section == Section::Fleet && self.blocks.iter().any(is_guessed_repairs) => {
                !headed.is_empty()
            }
            _ if !headed.is_empty() => headed.into_iter().all(|index| self.is_plainly_empty(index)),
            [fleet, next, ..]
                if section == Section::Fleet && fleet.is_bare_caption() && next.lists(Section::Defence) =>
            {
                true
            }
            _ => self.goes_on(),
        }
    }

    /// Whether a level that is not listed is 0. `None` if research has no heading, as in a typed list.
    pub(super) fn is_research_whole(&self, player: &Player) -> Option<bool> {
        let is_headed = |block: &Block| {
            block.section == Some(Section::Research)
                && block.heading.is_some()
                && (self.is_report || block.named.is_some())
        };
        let index = self.blocks.iter().rposition(is_headed)?;
        let block = &self.blocks[index];
        let is_closed = match &self.blocks[index + 1..] {
            _ if block.entries.iter().any(|entry| entry.is_percent() && entry.section().is_none()) => true,
            // That may be the start of a name.
            [last] => !last.is_bare_caption() || !last.entries.is_empty(),
            rest => !rest.is_empty(),
        };
        Some(if TECH_KEYS.iter().all(|key| player.levels.contains_key(key)) {
            true
        } else if block.entries.iter().any(Entry::is_stranger) {
            // Any of them may be the missing level, in a language that is not known.
            false
        } else if block.entries.iter().all(Entry::is_percent) {
            is_closed && self.is_plainly_empty(index)
        } else {
            // Armour is the last of the three in every version.
            is_closed || player.levels.contains_key("armour")
        })
    }

    /// A doubt about a report that stops where it could have been cut. `end` is where its text ends.
    pub(super) fn cut_short(&self, end: usize) -> Option<Diagnostic> {
        let hint = "if the report goes on in the game, copy all of it";
        let mut blocks = self.blocks.iter().rev().filter(|_| self.has_title);
        let last =
            blocks.next().and_then(|last| if last.is_bare_caption() { blocks.next() } else { Some(last) })?;
        let entry = last.entries.last();
        let doubt = match entry.and_then(|entry| Some((entry.meaning?, entry.count.as_ref()?))) {
            Some((Meaning::Tech(_), level)) => (level.text.len() == 1 && level.span.end == end)
                .then(|| level.error("ends the text, and may have lost a digit", hint))?,
            _ if !last.is_of_units() || last.total.is_some() || last.has_sentence => return None,
            _ if entry.is_some_and(Entry::is_percent) => return None,
            _ => entry
                .map(|it| &it.name)
                .or(last.heading.as_ref())?
                .error("ends the report, so units may be missing", hint),
        };
        Some(doubt.code(Code::Ambiguous))
    }
}

/// Whether an unknown name has a count that is too great for a level.
pub(super) fn is_no_level(entry: &Entry) -> bool {
    /// No building or research gets this far, so a greater number counts something else.
    const HIGHEST_LEVEL: u64 = 150;
    entry.is_stranger() && entry.count.as_ref().is_some_and(|count| count.count(HIGHEST_LEVEL).is_err())
}
