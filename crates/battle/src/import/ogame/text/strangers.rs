//! Names that mean nothing. Most are buildings in another language, and one that may be a unit is never passed over.

use diagnostic::{Code, Diagnostic, Result};

use super::{
    blocks::Block,
    lines::{Entry, is_prose},
    pieces::Piece,
    seen::{Layout, is_no_level},
};
use crate::import::ogame::{
    player::Player,
    words::{Meaning, Section, Words},
};

/// Each is compared with every known name, which is slow. A whole report has under 200.
const MOST_STRANGERS: usize = 500;

fn refuse(name: &Piece, meant: Option<&str>) -> Diagnostic {
    let hint = meant.map_or_else(
        || "use the game's own name, or the English one that `battle units` lists, or remove the line".into(),
        |meant| format!("did you mean `{meant}`?"),
    );
    name.error("is not one of OGame's names", hint).code(Code::UnknownName)
}

fn check_block(block: &Block, must_be_unit: bool, is_report: bool) -> Result<()> {
    let words = Words::all();
    let is_unit = |meaning| matches!(meaning, Meaning::Unit(_));
    let is_read = |meaning| is_unit(meaning) || matches!(meaning, Meaning::Resource(_) | Meaning::SpaceDock);
    let caption = block.heading.as_ref().filter(|_| block.named.is_none());
    if let Some(caption) = caption {
        // A line may have been broken within a name.
        let whole = block.entries.first().map(|first| [caption.text, first.name.text].concat());
        let is_counted = |meaning| is_unit(meaning) || matches!(meaning, Meaning::Tech(_));
        let broken =
            whole.filter(|_| block.entries[0].is_stranger()).and_then(|it| words.resembled(&it, is_counted));
        let uncounted = || words.resembled(caption.text, is_unit).filter(|_| must_be_unit);
        broken.or_else(uncounted).map_or(Ok(()), |meant| Err(refuse(caption, Some(meant))))?;
    }
    for Entry { name, .. } in block.entries.iter().filter(|entry| entry.is_stranger()) {
        let meant = if must_be_unit {
            words.resembled(name.text, |_| true).or_else(|| words.unit_within(name.text))
        } else {
            words.resembled(name.text, is_read)
        };
        if meant.is_some() || must_be_unit && !(is_report && is_prose(name.text)) {
            return Err(refuse(name, meant));
        }
    }
    Ok(())
}

/// Warns of a name that is like that of a research which is not listed.
pub(super) fn lost_research(blocks: &[Block], player: &Player) -> Option<Diagnostic> {
    let is_missing = |meaning| matches!(meaning, Meaning::Tech(key) if !player.levels.contains_key(key));
    let research = blocks.iter().filter(|block| block.section == Some(Section::Research));
    let mut strangers = research.flat_map(|block| &block.entries).filter(|entry| entry.is_stranger());
    strangers.find_map(|it| Some(refuse(&it.name, Some(Words::all().resembled(it.name.text, is_missing)?))))
}

/// Refuses a name that should have been a unit's, or warns of names that may be those of unseen defences.
pub(super) fn check(layout: &Layout) -> Result<Option<Diagnostic>> {
    let blocks = layout.blocks;
    let unknown = blocks.iter().flat_map(|block| {
        let caption = block.heading.as_ref().filter(|_| block.named.is_none());
        caption.into_iter().chain(block.entries.iter().filter(|it| it.is_stranger()).map(|it| &it.name))
    });
    if let Some(extra) = unknown.into_iter().nth(MOST_STRANGERS) {
        let hint = "paste only the report, without the rest of the page";
        return Err(extra
            .error("is one of too many lines that mean nothing in OGame", hint)
            .code(Code::WrongFile));
    }

    let last_units = blocks.iter().rposition(Block::is_of_units);
    let is_list =
        !layout.is_report && last_units.is_some() && blocks.iter().all(|block| block.named.is_none());
    let body_start = blocks.len() - layout.body().len();
    for (index, block) in blocks.iter().enumerate().filter(|(_, it)| it.section != Some(Section::Lifeforms)) {
        let is_among_units =
            index >= body_start && last_units.is_some_and(|last| index < last) && block.named.is_none();
        let has_units = block.lists(Section::Fleet) || block.lists(Section::Defence);
        let is_summary = block.total.is_some() && !has_units;
        let must_be_unit = is_list || !is_summary && (has_units || block.is_of_units() || is_among_units);
        check_block(block, must_be_unit, layout.is_report)?;
    }

    let unplaced = layout.body().iter().filter(|block| block.section.is_none());
    match unplaced.flat_map(|block| &block.entries).find(|entry| is_no_level(entry)) {
        Some(entry) if layout.shows(Section::Defence) => Err(refuse(&entry.name, None)),
        entry => Ok(entry.map(|entry| refuse(&entry.name, None))),
    }
}
