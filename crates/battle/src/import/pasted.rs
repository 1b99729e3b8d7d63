//! An espionage report or a fleet list, as it is pasted.

use std::collections::BTreeMap;

use diagnostic::{Diagnostic, Result, quoted};
use input::numbers;

use super::{
    Import,
    pieces::{Piece, pieces},
    words::{Meaning, Part, TECHS, Words, tells_of_too_few_probes},
};
use crate::{
    Game, Side,
    ogame::{RESOURCES, Unit},
    roster::MAX_COUNTED,
};

/// Names that mean nothing are compared with those that do, which is slow.
const MOST_STRANGERS: usize = 2000;

struct Reader<'a> {
    words: Words,
    part: Option<Part>,
    seen: Vec<Part>,
    units: BTreeMap<u64, (Unit, u64)>,
    tech: [Option<u64>; 3],
    resources: [Option<u64>; 3],
    loot: Option<u64>,
    /// Names with a count that mean nothing, and the part that each is in.
    strangers: Vec<(Piece<'a>, Option<Part>)>,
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
            Some(_) => Err(self.error(
                &format!("is past the limit of {}", numbers::grouped(most as f64, 0)),
                "check the number",
            )),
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
        let twice = || name.error("is listed twice", "paste one report at a time, or add the counts up");
        let count_of = |most| {
            count
                .ok_or_else(|| {
                    name.error("has no count", "put it after the name, or alone on the next line")
                })?
                .count(most)
        };
        match self.words.meaning(name.text) {
            Some(Meaning::Unit(unit)) => {
                self.seen.push(if unit.kind.is_defence() { Part::Defence } else { Part::Fleet });
                self.units.insert(unit.id, (unit, count_of(MAX_COUNTED)?)).map_or(Ok(()), |_| Err(twice()))
            }
            Some(Meaning::Tech(tech)) => {
                self.seen.push(Part::Research);
                // A combat report gives ten percent a level.
                let level = count
                    .and_then(Piece::percent)
                    .filter(|percent| percent % 10 == 0)
                    .map_or_else(|| count_of(1000), |percent| Ok(percent / 10));
                self.tech[tech].replace(level?).map_or(Ok(()), |_| Err(twice()))
            }
            Some(Meaning::Resource(resource)) if self.part != Some(Part::Debris) => self.resources[resource]
                .replace(count_of(1000 * MAX_COUNTED)?)
                .map_or(Ok(()), |_| Err(twice())),
            Some(Meaning::Heading(part)) => {
                // With a total beside it, it is a summary's line, and the units may never follow.
                self.seen.extend(count.is_none_or(|total| total.text == "0").then_some(part));
                self.part = Some(part);
                Ok(())
            }
            Some(Meaning::Loot) => {
                self.loot = count.and_then(Piece::percent).filter(|&percent| percent <= 100).or(self.loot);
                Ok(())
            }
            None if count.is_some_and(|count| !count.text.ends_with('%')) => {
                self.strangers.push((name.clone(), self.part));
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
                        || pieces.len() == 1 && matches!(self.part, Some(Part::Fleet | Part::Defence)) =>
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
            [first, ..] if !self.units.is_empty() || self.part.is_some() => {
                self.warnings.push(first.error(what, hint).warning())
            }
            _ => {}
        }
        Ok(())
    }

    /// Refuses a counted name that should have been a unit's.
    fn check_strangers(&self) -> Result<()> {
        let is_list = self.part.is_none() && self.resources == [None; 3] && !self.units.is_empty();
        for (index, (name, part)) in self.strangers.iter().enumerate() {
            let hint = match self.words.resembled(name.text) {
                Some(known) => format!("did you mean `{known}`?"),
                None if is_list
                    || index == MOST_STRANGERS
                    || matches!(part, Some(Part::Fleet | Part::Defence)) =>
                {
                    "use the English or German name, as `battle units` lists them, or remove the line".into()
                }
                None => continue,
            };
            return Err(name.error("is no name that OGame has", hint));
        }
        Ok(())
    }
}

pub(super) fn read(text: &str) -> Result<Import> {
    let mut reader = Reader {
        words: Words::new(),
        part: None,
        seen: Vec::new(),
        units: BTreeMap::new(),
        tech: [None; 3],
        resources: [None; 3],
        loot: None,
        strangers: Vec::new(),
        warnings: Vec::new(),
    };
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#'));
    let mut lines =
        lines.map(|line| (line, pieces(line, text))).filter(|(_, pieces)| !pieces.is_empty()).peekable();
    while let Some((line, mut pieces)) = lines.next() {
        let is_labelled = matches!(reader.words.meaning(pieces[0].text), Some(Meaning::Label));
        if is_labelled && pieces.len() == 1 && reader.part.is_none() {
            // The name is on the next line, unless a list starts there.
            lines.next_if(|(_, next)| next.len() == 1 && reader.is_counted(&next[0]));
        }
        if tells_of_too_few_probes(line) {
            reader.seen.pop_if(|last| reader.part == Some(*last));
            continue;
        } else if is_labelled || has_coordinates(line) {
            reader.heading(&pieces)?;
            continue;
        }
        if !pieces[0].is_number && pieces.last().is_some_and(|last| !last.is_number) {
            pieces.extend(
                lines
                    .next_if(|(_, next)| next.len() == 1 && next[0].is_number)
                    .into_iter()
                    .flat_map(|(_, next)| next),
            );
        }
        reader.line(&pieces)?;
    }
    reader.check_strangers()?;
    let Reader { seen, units, tech, resources, loot, mut warnings, .. } = reader;
    if units.is_empty() && tech == [None; 3] && resources == [None; 3] {
        return Err(Diagnostic::new("there is no unit, research or resource of OGame in this text")
            .hint("paste an espionage report, a list such as `250 x cruiser`, or a CSV with the columns `name` and `count`"));
    }

    let parts = [("fleet", Part::Fleet), ("defence", Part::Defence), ("research", Part::Research)];
    let figures = |keys: [&str; 3], values: [Option<u64>; 3]| {
        keys.into_iter().zip(values).map(|(key, value)| (key.into(), value.unwrap_or(0).into())).collect()
    };
    let is_planet = resources != [None; 3] || units.values().any(|(unit, _)| !unit.kind.can_attack());
    let group = |(unit, count): (Unit, u64)| {
        [("name".into(), unit.key.into()), ("count".into(), count.into())].into_iter().collect()
    };
    warnings.truncate(10);
    Ok(Import {
        rules: Game::Ogame,
        side: if is_planet { Side::Defender } else { Side::Attacker },
        units: units.into_values().map(group).collect(),
        tech: seen.contains(&Part::Research).then(|| figures(TECHS, tech)),
        resources: (resources != [None; 3]).then(|| figures(RESOURCES, resources)),
        unseen: parts.into_iter().filter(|(_, part)| !seen.contains(part)).map(|(key, _)| key).collect(),
        plunder: loot.map(|percent| percent as f64 / 100.0),
        rows: Vec::new(),
        warnings,
    })
}
