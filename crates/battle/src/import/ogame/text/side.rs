//! What a report or a list says of one side.

use diagnostic::{Code, Diagnostic, Result};
use input::{Value, numbers::grouped};

use super::{
    blocks::{self, Block},
    lines::{Entry, Item},
    pieces::Piece,
    seen::Layout,
    strangers,
};
use crate::{
    engine::MAX_COUNTED,
    import::{
        found::{MAX_LEVEL, MAX_RESOURCE},
        ogame::{
            player::{Player, Stack, switch},
            words::{Class, Meaning, Section},
        },
    },
};

/// The shares of a planet's resources that the game lets a raid take, in percent.
const LOOT_SHARES: [u64; 3] = [50, 75, 100];

/// How many bare numbers a report has for its resources: with energy, and with food and population too.
const RESOURCE_RUNS: [usize; 2] = [4, 6];

/// A combat report gives research as a bonus.
const PERCENT_A_LEVEL: u64 = 10;

#[derive(Default)]
pub(super) struct Shown {
    pub(super) player: Player,
    /// In percent.
    pub(super) loot: Option<u64>,
    pub(super) unseen: Vec<&'static str>,
    pub(super) warnings: Vec<Diagnostic>,
    /// Whether it is laid out as the game's reports are, and no typed list is.
    pub(super) has_layout: bool,
    /// Whether research is given in percent, which includes the classes'.
    has_percentages: bool,
    has_shortened: bool,
}

fn listed_twice(name: &Piece) -> Diagnostic {
    let hint = "add the counts up; or, if these are several reports, copy each with its first line";
    name.error("is listed twice", hint).code(Code::Conflict)
}

impl<'a> Entry<'a> {
    fn number(&self) -> Result<&Piece<'a>> {
        let hint = "put it after the name, or alone on the next line";
        self.count.as_ref().ok_or_else(|| self.name.error("has no count", hint).code(Code::Missing))
    }
}

/// Whether a player's name has a mark such as `(i)` or `(v I)`.
fn has_mark(line: &str, letter: &str) -> bool {
    let marks = line.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    marks.flat_map(|marks| marks.split([' ', ','])).any(|mark| mark.eq_ignore_ascii_case(letter))
}

impl Shown {
    pub(super) fn is_empty(&self) -> bool {
        self.player.stacks.is_empty() && self.player.levels.is_empty() && !self.player.has_resources()
    }

    fn warn(&mut self, code: Code, warning: Diagnostic) {
        self.warnings.push(warning.code(code));
    }

    /// Takes in the lines that stand outside the layout.
    fn note(&mut self, item: &Item, has_begun: bool) -> Result<()> {
        match item {
            Item::Class(Some(Class::Player(class)), _) => self.player.class = Some(class),
            Item::Class(Some(Class::Alliance(class)), _) => self.player.alliance_class = Some(class),
            Item::Class(None, line) => {
                let hint =
                    "a General and Warriors fight better, so set the class yourself if it is one of those";
                self.warn(Code::UnknownName, line.error("is not followed by a class that is known", hint));
            }
            Item::Named { is_player, line, counted } => {
                if *is_player && has_mark(line, "v") {
                    let error = Diagnostic::new("this player is in vacation mode, and cannot be attacked")
                        .code(Code::Conflict);
                    return Err(error
                        .hint("to see the odds all the same, take the `v` from behind the player's name"));
                }
                if *is_player && has_mark(line, "i") {
                    self.player.planet.set(switch("inactive", true));
                }
                let unread = |name: &Piece| {
                    name.error(
                        "is in a heading line, and is not read",
                        "if it is a unit, put it on a line of its own",
                    )
                };
                match &counted[..] {
                    // The report has lost its line ends.
                    [first, _, _, ..] => return Err(unread(first)),
                    [first, ..] if has_begun => self.warn(Code::Unused, unread(first)),
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn resource(&mut self, resource: usize, number: &Piece) -> Result<()> {
        let amount = number.amount(MAX_RESOURCE)?;
        self.player.resources[resource] = Some(amount.least);
        if amount.slack > 0 && !std::mem::replace(&mut self.has_shortened, true) {
            let what = format!(
                "is shortened, so it is a lower bound: there may be up to {} more",
                grouped(amount.slack as f64, 0)
            );
            let hint = "the game shows each exact amount when you point at it";
            self.warn(Code::Approximate, number.error(&what, hint));
        }
        Ok(())
    }

    /// Resources have pictures for names, so they are copied as bare numbers. A second run of those is the debris.
    fn numbers(&mut self, block: &Block, is_report: bool) -> Result<()> {
        let is_listing = block.is_of_units() || block.section == Some(Section::Research);
        let is_early = self.player.stacks.is_empty() && !is_listing;
        let run = &block.numbers;
        let bare = run.first().filter(|_| is_listing || !is_early && block.section.is_none());
        if let Some(stray) = block.strays.first().or(bare) {
            return Err(stray.error("is a number with no name", "give each name one number"));
        } else if !is_report
            || !is_early
            || self.player.has_resources()
            || block.named == Some(Section::Debris)
        {
            return Ok(());
        }
        let hint = "copy the whole report again, or write the amounts as `Metal: 5000`";
        match &run[..] {
            [first, _] => {
                return Err(first.error("is one of only two amounts, which cannot be the resources", hint));
            }
            [metal, crystal, deuterium, ..] => {
                [metal, crystal, deuterium]
                    .into_iter()
                    .enumerate()
                    .try_for_each(|(at, it)| self.resource(at, it))?;
                if !RESOURCE_RUNS.contains(&run.len()) {
                    let what = format!(
                        "is taken as the metal, but the game has 4 or 6 amounts here, not {}",
                        run.len()
                    );
                    self.warn(Code::Ambiguous, metal.error(&what, hint));
                } else if block.follows_stranger {
                    let what = "is taken as the metal, but the line above it is not understood";
                    self.warn(Code::Ambiguous, metal.error(what, hint));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn entry(&mut self, entry: &Entry, section: Option<Section>) -> Result<()> {
        let Entry { name, meaning: Some(meaning), .. } = entry else { return Ok(()) };
        let is_twice = match *meaning {
            Meaning::Unit(unit) if section == Some(Section::Repairs) && !unit.kind.is_defence() => false,
            Meaning::Unit(unit) => {
                let stack =
                    Stack { unit, count: entry.number()?.count(MAX_COUNTED)?, span: name.span.clone() };
                self.player.stacks.insert(unit.id, stack).is_some()
            }
            Meaning::Tech(key) => {
                let number = entry.number()?;
                let percent = number.percent().filter(|percent| percent % PERCENT_A_LEVEL == 0);
                let percent = percent.filter(|&percent| percent <= MAX_LEVEL * PERCENT_A_LEVEL);
                self.has_percentages |= percent.is_some();
                let level = percent.map_or_else(|| number.count(MAX_LEVEL), |it| Ok(it / PERCENT_A_LEVEL))?;
                self.player.levels.insert(key, level).is_some()
            }
            Meaning::Resource(at) if section != Some(Section::Debris) => {
                let is_twice = self.player.resources[at].is_some();
                self.resource(at, entry.number()?).map(|()| is_twice)?
            }
            _ => self.aside(entry).map(|()| false)?,
        };
        if is_twice { Err(listed_twice(name)) } else { Ok(()) }
    }

    /// Takes in what is neither a unit, research nor a resource.
    fn aside(&mut self, entry: &Entry) -> Result<()> {
        let counted = |key, most| -> Result<_> {
            Ok(Value::new(key, entry.number()?.count(most)? as f64).at(entry.name.span.clone()))
        };
        match entry.meaning {
            Some(Meaning::AntiBallisticMissiles) => {
                self.player.planet.set(counted("anti_ballistic_missiles", MAX_COUNTED)?)
            }
            Some(Meaning::SpaceDock) => self.player.planet.set(counted("space_dock", MAX_LEVEL)?),
            Some(Meaning::MoonBuilding) => self.player.planet.set(switch("is_moon", true)),
            Some(Meaning::Loot) => {
                match entry.count.as_ref().and_then(Piece::percent).filter(|&it| it <= 100) {
                    Some(percent) => self.loot = Some(percent),
                    None => self.warn(
                        Code::Unused,
                        entry.name.error("has no share, and is not read", "write it as `Loot: 75%`"),
                    ),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// In any language, a report's head has the share of loot and then the chance of counter-espionage.
    fn find_loot(&mut self, blocks: &[Block]) {
        let head = blocks
            .iter()
            .take_while(|block| !block.is_of_units() && block.section != Some(Section::Research));
        let is_share = |entry: &&Entry| {
            entry.is_percent()
                || entry.is_stranger() && entry.number().is_ok_and(|it| it.amount(MAX_RESOURCE).is_err())
        };
        let mut shares = head.flat_map(|block| &block.entries).filter(is_share);
        let Some(first) = shares.next().filter(|first| first.meaning.is_none()) else { return };
        let share = first.count.as_ref().and_then(Piece::percent).filter(|share| LOOT_SHARES.contains(share));
        let is_followed = shares.next().is_some();
        if is_followed && share.is_some() {
            self.loot = share;
        } else if is_followed || share.is_some_and(|share| share > LOOT_SHARES[0]) {
            let hint = "if it is the share of loot, write the line as `Loot: 75%`";
            self.warn(Code::UnknownName, first.name.error("is not known, and is not read", hint));
        }
    }

    /// Warns of what is left out and may matter.
    fn tell_left_out(&mut self, blocks: &[Block]) {
        let guessed =
            blocks.iter().find(|block| block.section == Some(Section::Repairs) && block.named.is_none());
        if let Some(heading) = guessed.and_then(|block| block.heading.as_ref()) {
            let what = "is taken as the heading of ships under repair, which do not fight";
            self.warn(Code::Ambiguous, heading.error(what, "if they do fight, remove this line"));
        }
        let lifeforms = blocks.iter().filter(|block| block.section == Some(Section::Lifeforms));
        let numbers =
            lifeforms.flat_map(|it| it.entries.iter().filter_map(|it| it.count.as_ref()).chain(&it.numbers));
        let is_above_0 = |number: &&Piece| number.text.contains(|c| ('1'..='9').contains(&c));
        if let Some(number) = numbers.into_iter().find(is_above_0).filter(|_| !self.player.stacks.is_empty())
        {
            let warning =
                Diagnostic::new("lifeform research may make these units stronger, and is not read from text");
            let hint = "paste the API's JSON of this report, or give the bonuses as `lifeforms`";
            self.warn(Code::Approximate, warning.at(number.span.clone()).hint(hint));
        }
    }

    /// `end` is where the text ends.
    pub(super) fn read(items: Vec<Item>, has_title: bool, end: usize) -> Result<Self> {
        let mut shown = Self::default();
        let mut has_begun = false;
        for item in &items {
            shown.note(item, has_begun)?;
            has_begun |= matches!(
                item,
                Item::Heading(..) | Item::Entry(Entry { meaning: Some(Meaning::Unit(_)), .. })
            );
        }
        let mut blocks = blocks::gather(items.into_iter());
        let has_units = blocks.iter().any(|block| block.entries.iter().any(|it| it.section().is_some()));
        let is_headed = blocks.iter().any(|block| block.named == Some(Section::Resources));
        let is_named = |block: &Block| block.has_resources() && block.numbers.is_empty();
        // Bare numbers alone may be anything.
        let is_report = has_title
            || blocks.iter().any(|it| is_named(it) || it.has_resources() && (has_units || is_headed));
        blocks::place(&mut blocks, is_report);
        for block in blocks.iter().filter(|block| block.section != Some(Section::Lifeforms)) {
            shown.numbers(block, is_report)?;
            block.entries.iter().try_for_each(|entry| shown.entry(entry, block.section))?;
        }

        let layout = Layout { blocks: &blocks, has_title, is_report };
        shown.warnings.extend(
            strangers::check(&layout)?
                .into_iter()
                .chain(strangers::lost_research(&blocks, &shown.player))
                .chain(layout.cut_short(end)),
        );
        shown.tell_left_out(&blocks);
        if shown.loot.is_none() && is_report {
            shown.find_loot(&blocks);
        }
        if shown.has_percentages {
            shown.player.take_off_class_levels();
        }
        let is_research_whole = layout.is_research_whole(&shown.player);
        shown.has_layout = is_research_whole.is_some() || blocks.iter().any(|block| block.numbers.len() > 1);
        shown.player.is_research_whole = is_research_whole == Some(true);
        let parts = [
            ("fleet", layout.shows(Section::Fleet)),
            ("defence", layout.shows(Section::Defence)),
            ("research", is_research_whole.unwrap_or(!shown.player.levels.is_empty())),
        ];
        shown.unseen = parts.into_iter().filter(|&(_, is_shown)| !is_shown).map(|(part, _)| part).collect();
        Ok(shown)
    }
}
