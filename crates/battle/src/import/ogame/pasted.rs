//! An espionage report or a fleet list, as it is pasted.

use std::{collections::BTreeMap, ops::Range};

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Content, Value, numbers};

use super::{
    pieces::{Piece, pieces},
    reports,
    words::{Meaning, Section, Words, tells_of_too_few_probes},
};
use crate::{
    engine::{MAX_COUNTED, Side},
    import::found::{Import, Part, TECH_KEYS, Target},
    rules::{
        Game,
        ogame::{RESOURCES, Unit},
    },
};

/// Names that mean nothing are compared with those that do, which is slow.
const MOST_STRANGERS: usize = 2000;

/// Reads what a text says of one side.
struct Reader<'a> {
    words: &'a Words,
    /// The side that a heading has named, and where this part of the text starts.
    side: Option<Side>,
    start: Range<usize>,
    has_research_heading: bool,
    /// Whether the report goes on after its research.
    is_closed: bool,
    section: Option<Section>,
    seen: Vec<Section>,
    units: BTreeMap<u64, (Unit, u64, Range<usize>)>,
    tech: [Option<u64>; 3],
    resources: [Option<u64>; 3],
    loot: Option<u64>,
    /// Names with a count that mean nothing, and the section that each is in.
    strangers: Vec<(Piece<'a>, Option<Section>)>,
    warnings: Vec<Diagnostic>,
}

impl Piece<'_> {
    fn error(&self, what: &str, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::new(format!("{} {what}", quoted(self.text))).at(self.span.clone()).hint(hint)
    }

    fn percent(&self) -> Option<u64> {
        self.text.strip_suffix('%')?.trim().parse().ok()
    }

    fn count(&self, most: u64) -> Result<u64> {
        match numbers::read_whole(&self.text.replace('’', "'")) {
            Some(count) if count <= most.into() => Ok(count as u64),
            Some(_) => Err(self
                .error(
                    &format!("is past the limit of {}", numbers::grouped(most as f64, 0)),
                    "check the number",
                )
                .code(Code::OutOfRange)),
            None => {
                Err(self.error("is no whole number", "write it in full, as 1200000, 1.200.000 or 1,200,000"))
            }
        }
    }
}

/// Whether a line has coordinates or a time of day, as a report's heading does.
fn has_coordinates(line: &str) -> bool {
    let ends_in_digit = |text: &str| text.ends_with(|c: char| c.is_ascii_digit());
    let parts: Vec<_> = line.split(':').collect();
    parts.windows(3).any(|it| {
        ends_in_digit(it[0])
            && it[1].parse::<u16>().is_ok()
            && it[2].starts_with(|c: char| c.is_ascii_digit())
    })
}

impl<'a> Reader<'a> {
    fn is_counted(&self, piece: &Piece) -> bool {
        !piece.is_number
            && matches!(self.words.meaning(piece.text), Some(Meaning::Unit(_) | Meaning::Tech(_)))
    }

    fn entry(&mut self, name: &Piece<'a>, count: Option<&Piece>) -> Result<()> {
        let twice = || {
            name.error("is listed twice", "paste one report at a time, or add the counts up")
                .code(Code::Conflict)
        };
        let count_of = |most| {
            count
                .ok_or_else(|| {
                    name.error("has no count", "put it after the name, or alone on the next line")
                        .code(Code::Missing)
                })?
                .count(most)
        };
        let is_other_heading =
            matches!(self.words.meaning(name.text), Some(Meaning::Heading(it)) if it != Section::Research);
        self.is_closed |= self.has_research_heading
            && !self.is_counted(name)
            && (is_other_heading || count.and_then(Piece::percent).is_some());
        match self.words.meaning(name.text) {
            Some(Meaning::Unit(unit)) => {
                self.seen.push(if unit.kind.is_defence() { Section::Defence } else { Section::Fleet });
                self.units
                    .insert(unit.id, (unit, count_of(MAX_COUNTED)?, name.span.clone()))
                    .map_or(Ok(()), |_| Err(twice()))
            }
            Some(Meaning::Tech(tech)) => {
                self.seen.push(Section::Research);
                // A combat report gives ten percent a level.
                let level = count
                    .and_then(Piece::percent)
                    .filter(|percent| percent % 10 == 0)
                    .map_or_else(|| count_of(1000), |percent| Ok(percent / 10));
                self.tech[TECH_KEYS.iter().position(|key| *key == tech).unwrap_or(0)]
                    .replace(level?)
                    .map_or(Ok(()), |_| Err(twice()))
            }
            Some(Meaning::Resource(resource)) if self.section != Some(Section::Debris) => self.resources
                [resource]
                .replace(count_of(1000 * MAX_COUNTED)?)
                .map_or(Ok(()), |_| Err(twice())),
            Some(Meaning::Heading(section)) => {
                // With a total beside it, it is a summary's line, and the units may never follow.
                self.seen.extend(count.is_none_or(|total| total.text == "0").then_some(section));
                self.has_research_heading |= section == Section::Research;
                self.section = Some(section);
                Ok(())
            }
            Some(Meaning::Loot) => {
                self.loot = count.and_then(Piece::percent).filter(|&percent| percent <= 100).or(self.loot);
                Ok(())
            }
            None if count.is_some_and(|count| !count.text.ends_with('%')) => {
                self.strangers.push((name.clone(), self.section));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn line(&mut self, pieces: &[Piece<'a>]) -> Result<()> {
        let is_count_first = pieces[0].is_number;
        let has_counted = pieces.iter().any(|piece| self.is_counted(piece));
        let mut rest = pieces;
        while let [first, others @ ..] = rest {
            rest = match (first.is_number, others) {
                (true, [name, others @ ..]) if is_count_first && !name.is_number => {
                    self.entry(name, Some(first)).map(|()| others)?
                }
                (false, [count, others @ ..]) if !is_count_first && count.is_number => {
                    self.entry(first, Some(count)).map(|()| others)?
                }
                (false, _) => self.entry(first, None).map(|()| others)?,
                (true, _)
                    if has_counted
                        || pieces.len() == 1
                            && matches!(self.section, Some(Section::Fleet | Section::Defence)) =>
                {
                    return Err(first.error("is a number with no name", "give each name one number"));
                }
                (true, _) => others,
            };
        }
        Ok(())
    }

    /// A heading's names are those of players and planets, unless the report has lost its line ends.
    fn heading(&mut self, pieces: &[Piece]) -> Result<()> {
        let counted: Vec<_> = pieces
            .windows(2)
            .filter(|pair| pair[1].is_number && self.is_counted(&pair[0]))
            .map(|pair| &pair[0])
            .collect();
        let (what, hint) =
            ("is in a heading line, and is not read", "if it is a unit, put it on a line of its own");
        match counted[..] {
            [first, _, _, ..] => return Err(first.error(what, hint)),
            [first, ..] if !self.units.is_empty() || self.section.is_some() => {
                self.warnings.push(first.error(what, hint).code(Code::Unused))
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses a counted name that should have been a unit's.
    fn check_strangers(&self) -> Result<()> {
        let is_list = self.section.is_none() && self.resources == [None; 3] && !self.units.is_empty();
        for (index, (name, section)) in self.strangers.iter().enumerate() {
            let hint = match self.words.resembled(name.text) {
                Some(known) => format!("did you mean `{known}`?"),
                None if is_list
                    || index == MOST_STRANGERS
                    || matches!(section, Some(Section::Fleet | Section::Defence)) =>
                {
                    "use the English or German name, as `battle units` lists them, or remove the line".into()
                }
                None => continue,
            };
            return Err(name.error("is no name that OGame has", hint).code(Code::UnknownName));
        }
        Ok(())
    }
}

impl<'a> Reader<'a> {
    fn new(words: &'a Words, side: Option<Side>, start: Range<usize>) -> Self {
        Self {
            words,
            side,
            start,
            has_research_heading: false,
            is_closed: false,
            section: None,
            seen: Vec::new(),
            units: BTreeMap::new(),
            tech: [None; 3],
            resources: [None; 3],
            loot: None,
            strangers: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn is_empty(&self) -> bool {
        self.units.is_empty() && self.tech == [None; 3] && self.resources == [None; 3]
    }

    fn part(&self) -> Part {
        let sections =
            [("fleet", Section::Fleet), ("defence", Section::Defence), ("research", Section::Research)];
        let has_resources = self.resources != [None; 3];
        let is_planet = has_resources || self.units.values().any(|(unit, ..)| !unit.kind.can_attack());
        let group = |(unit, count, span): &(Unit, u64, Range<usize>)| {
            let keys = [Value::new("name", unit.key), Value::new("count", *count as f64)];
            Value::new("units", Content::Table(keys.map(|key| key.at(span.clone())).into())).at(span.clone())
        };
        let table = |name, keys: [&str; 3], figures: [Option<u64>; 3]| {
            let entries =
                keys.into_iter().zip(figures).filter_map(|(key, it)| Some(Value::new(key, it? as f64)));
            Value::new(name, Content::Table(entries.collect()))
        };
        // Armour is the last of the three in every layout.
        let is_cut = self.has_research_heading && !self.is_closed && self.tech[2].is_none();
        let resources =
            has_resources.then(|| table("resources", RESOURCES, self.resources.map(|it| it.or(Some(0)))));
        Part {
            side: self.side.unwrap_or(if is_planet { Side::Defender } else { Side::Attacker }),
            is_named: self.side.is_some(),
            units: self.units.values().map(group).collect(),
            tech: self.seen.contains(&Section::Research).then(|| table("tech", TECH_KEYS, self.tech)),
            is_tech_whole: self.has_research_heading && !is_cut,
            keys: Value::new("", Content::Table(resources.into_iter().collect())),
            unseen: sections
                .into_iter()
                .filter(|(_, it)| !self.seen.contains(it) || is_cut && *it == Section::Research)
                .map(|(key, _)| key)
                .collect(),
            start: self.start.clone(),
        }
    }
}

/// The side that a line starts, as `Attacker` or `Defender: Oddny [3:221:8]` does, and the pieces after that word.
fn side_heading<'a, 'b>(words: &Words, pieces: &'b [Piece<'a>]) -> Option<(Side, &'b [Piece<'a>])> {
    let first_word = pieces[0].text.split(' ').next()?;
    match words.meaning(pieces[0].text).or_else(|| words.meaning(first_word))? {
        Meaning::Side(side) => Some((side, &pieces[1..])),
        _ => None,
    }
}

/// A reader for each side that the text names, after one for what comes before the first.
fn read_sides<'a>(text: &'a str, place: Range<usize>, words: &'a Words) -> Result<Vec<Reader<'a>>> {
    let lines = text[place].split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
    let mut lines =
        lines.map(|line| (line, pieces(line, text))).filter(|(_, pieces)| !pieces.is_empty()).peekable();
    let mut done = Vec::new();
    let mut reader =
        Reader::new(words, None, lines.peek().map_or(0..0, |(_, pieces)| pieces[0].span.clone()));
    while let Some((line, mut pieces)) = lines.next() {
        if let Some((side, rest)) = side_heading(words, &pieces) {
            done.push(std::mem::replace(&mut reader, Reader::new(words, Some(side), pieces[0].span.clone())));
            if !has_coordinates(line)
                && rest.iter().any(|piece| piece.is_number)
                && rest.iter().any(|it| reader.is_counted(it))
            {
                reader.line(rest)?;
            }
            continue;
        }
        let is_labelled = matches!(words.meaning(pieces[0].text), Some(Meaning::Label));
        if is_labelled && pieces.len() == 1 && reader.section.is_none() {
            // The name is on the next line, unless a list starts there.
            lines.next_if(|(_, next)| next.len() == 1 && reader.is_counted(&next[0]));
        }
        if tells_of_too_few_probes(line) {
            reader.seen.pop_if(|last| reader.section == Some(*last));
        } else if is_labelled || has_coordinates(line) {
            reader.heading(&pieces)?;
        } else {
            if !pieces[0].is_number && pieces.last().is_some_and(|last| !last.is_number) {
                let count = lines.next_if(|(_, next)| next.len() == 1 && next[0].is_number);
                pieces.extend(count.into_iter().flat_map(|(_, next)| next));
            }
            reader.line(&pieces)?;
        }
    }
    done.push(reader);
    Ok(done)
}

fn nothing_known() -> Diagnostic {
    Diagnostic::new("there is no unit, research or resource of OGame in this text")
        .code(Code::WrongFile)
        .hint("paste an espionage report, a list such as `250 x cruiser`, or a CSV with the columns `name` and `count`")
}

/// Each report of a text. Other messages between them are passed over.
fn each(text: &str) -> Vec<Target> {
    let target = |(title, place): (Option<reports::Title>, Range<usize>)| {
        Some(Target {
            name: title.as_ref().map_or("", |title| title.name()).into(),
            coordinates: title.map(|title| title.coordinates.into()),
            start: place.start..place.start,
            import: read_one(text, place).transpose()?,
        })
    };
    reports::split(text).into_iter().filter_map(target).collect()
}

pub(crate) fn targets(text: &str) -> Result<Vec<Target>> {
    let mut targets = each(text);
    for import in targets.iter_mut().filter_map(|target| target.import.as_mut().ok()) {
        import.parts.retain(|part| !part.is_named || part.side == Side::Defender);
        import.parts.iter_mut().for_each(|part| part.side = Side::Defender);
    }
    if targets.is_empty() { Err(nothing_known()) } else { Ok(targets) }
}

pub(crate) fn read(text: &str) -> Result<Import> {
    let mut reports = each(text);
    if let Some(second) = reports.get(1) {
        let error = Diagnostic::new(format!("this text has {} reports", reports.len())).code(Code::Conflict);
        return Err(error
            .at(second.start.clone())
            .hint("paste one at a time, or rank them all with `battle targets`"));
    }
    reports.pop().ok_or_else(nothing_known)?.import
}

fn read_one(text: &str, place: Range<usize>) -> Result<Option<Import>> {
    let mut readers = read_sides(text, place, Words::all())?;
    readers.iter().try_for_each(Reader::check_strangers)?;
    readers.retain(|reader| !reader.is_empty());
    let mut parts: Vec<Part> = Vec::new();
    for reader in &readers {
        let mut part = reader.part();
        // What stands above the only heading is the other side's.
        if let (None, Some(Reader { side: Some(next), .. })) = (reader.side, readers.get(1)) {
            part = Part { side: next.enemy(), is_named: true, ..part };
        }
        if parts.iter().any(|earlier| earlier.side == part.side) {
            let error =
                Diagnostic::new(format!("this text has a second {}", part.side.key())).code(Code::Conflict);
            return Err(error
                .at(part.start)
                .hint("paste one fleet for each side, and add allies to the scenario"));
        }
        parts.push(part);
    }
    let plunder = readers.iter().find_map(|reader| reader.loot).map(|percent| percent as f64 / 100.0);
    let warnings = readers.into_iter().flat_map(|reader| reader.warnings).collect();
    Ok((!parts.is_empty()).then(|| Import { plunder, ..Import::new(Game::Ogame, parts, warnings) }))
}
