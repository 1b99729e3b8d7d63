//! Figures that are only known to lie between two ends, such as `count = "8..14"`.

use diagnostic::{Code, Result};
use input::{Content, Value, names, numbers};

use super::setup::{Setup, SideSetup, name_of};
use crate::engine::Side;

const MOST_RANGES: usize = 100;

/// The keys whose text may look like a range, and is none.
const NAMES: [&str; 5] = ["name", "unit", "fleet", "chassis", "coordinates"];

/// Every value between the ends is taken as equally likely.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    /// As a sweep names it, such as `defender.Sentinel.shields`.
    pub(crate) figure: String,
    /// Whose it is. `None` for a design's.
    pub(crate) side: Option<Side>,
    pub(crate) ends: [f64; 2],
    /// It is if both ends are written without decimals.
    is_whole: bool,
    is_percent: bool,
    source: Value,
}

/// The two ends of `8..14`, `8 to 14`, `8-14` or `[8, 14]`, as they are typed.
fn typed_ends(value: &Value) -> Option<[&str; 2]> {
    let is_number = |end: &&str| {
        numbers::read_decimal(end.trim_end_matches(['%', ' '])) != Err(numbers::Unreadable::NotANumber)
    };
    let ends = match &value.content {
        Content::List(ends) => {
            <&[Value; 2]>::try_from(&ends[..]).ok()?.each_ref().map(|end| end.text().unwrap_or(""))
        }
        Content::Text { text, .. } if !is_number(&text.trim()) => {
            let (low, high) =
                ["...", "..", "…", " to ", "–", "-"].into_iter().find_map(|mark| text.split_once(mark))?;
            [low.trim(), high.trim()]
        }
        _ => return None,
    };
    Some(ends).filter(|ends| {
        ends.iter().all(is_number) && !NAMES.iter().any(|key| names::same_key(&value.key, key))
    })
}

impl Range {
    /// `None` if the value is no range.
    pub(super) fn read(value: &Value, figure: String, side: Option<Side>) -> Option<Result<Self>> {
        let typed = typed_ends(value)?;
        let read = |end: &str| {
            let end = Value { content: end.trim_end_matches(['%', ' ']).into(), ..value.clone() };
            // Like a lone count, `1,500` can only be whole.
            let whole = end
                .whole(i64::MIN..=i64::MAX)
                .ok()
                .filter(|_| !end.text().is_ok_and(|it| it.ends_with(".0")));
            whole.map_or_else(
                || Ok((end.number(f64::MIN..=f64::MAX)?, false)),
                |whole| Ok((whole as f64, true)),
            )
        };
        let range = |[(low, is_whole), (high, is_also_whole)]: [(f64, bool); 2]| {
            if low > high {
                return Err(value
                    .must_be("a range that rises")
                    .code(Code::OutOfRange)
                    .hint("write the lower end first"));
            }
            let is_percent = typed[1].ends_with('%');
            Ok(Self {
                figure,
                side,
                ends: [low, high],
                is_whole: is_whole && is_also_whole,
                is_percent,
                source: value.clone(),
            })
        };
        Some(read(typed[0]).and_then(|low| range([low, read(typed[1])?])))
    }

    /// The value at a share of the way from the lower end, which is 0, to the upper.
    pub(crate) fn at(&self, share: f64) -> f64 {
        let [low, high] = self.ends;
        if self.is_whole {
            (low + (share * (high - low + 1.0)).floor()).min(high)
        } else {
            low + share * (high - low)
        }
    }

    fn is_from(&self, value: &Value) -> bool {
        value.span == self.source.span && value.key == self.source.key && value.content == self.source.content
    }

    fn content(&self, number: f64) -> Content {
        // More decimals keep 12.345% from being read as thousands.
        if self.is_percent { format!("{number:.6}%").as_str().into() } else { number.into() }
    }
}

fn gather(table: &Value, prefix: &str, side: Option<Side>, ranges: &mut Vec<Range>) -> Result<()> {
    for value in table.entries() {
        let figure = format!("{prefix}.{}", value.key);
        gather(value, &figure, side, ranges)?;
        ranges.extend(Range::read(value, figure, side).transpose()?);
        if ranges.len() > MOST_RANGES {
            let error = value.error(format!("the scenario has more than the limit of {MOST_RANGES} ranges"));
            return Err(error.code(Code::Limit).hint("give one number for the figures that matter least"));
        }
    }
    Ok(())
}

impl Setup {
    pub(crate) fn ranges(&self) -> Result<Vec<Range>> {
        let mut ranges = Vec::new();
        let sides = Side::BOTH.map(|side| (side.key(), side, &self.sides[side]));
        let guesses = self.guesses.iter().map(|guess| (guess.name.as_str(), Side::Defender, &guess.side));
        for (owner, side, SideSetup { keys, units }) in sides.into_iter().chain(guesses) {
            for group in units {
                gather(
                    group,
                    &format!("{owner}.{}", name_of(group).unwrap_or_default()),
                    Some(side),
                    &mut ranges,
                )?;
            }
            gather(keys, owner, Some(side), &mut ranges)?;
        }
        for design in &self.designs {
            gather(design, name_of(design).unwrap_or_default(), None, &mut ranges)?;
        }
        Ok(ranges)
    }

    /// The same with a number in place of each range, at its share of the way.
    pub(crate) fn filled(&self, ranges: &[Range], shares: &[f64]) -> Self {
        let mut setup = self.clone();
        let mut fill = |value: &mut Value| {
            if let Some((range, &share)) = ranges.iter().zip(shares).find(|(range, _)| range.is_from(value)) {
                value.content = range.content(range.at(share));
            }
        };
        let Self { sides, guesses, designs, .. } = &mut setup;
        let owners = [&mut sides.attacker, &mut sides.defender]
            .into_iter()
            .chain(guesses.iter_mut().map(|it| &mut it.side));
        let tables = owners.flat_map(|SideSetup { keys, units }| units.iter_mut().chain([keys]));
        tables.chain(designs).for_each(|table| table.visit(&mut fill));
        setup
    }
}

/// The player's own side is the one that they have no doubt about.
pub(crate) fn players_side(ranges: &[Range]) -> Side {
    let has_doubt = |side| ranges.iter().any(|range| range.side == Some(side));
    if has_doubt(Side::Attacker) && !has_doubt(Side::Defender) { Side::Defender } else { Side::Attacker }
}
