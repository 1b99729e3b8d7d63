//! From a text to its reports, and from each to its one side or two.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};
use input::Value;

use super::{
    lines::{self, Item},
    reports::{self, Title},
    side::Shown,
};
use crate::{
    engine::Side,
    import::found::{Import, Part, Target},
    rules::Game,
};

/// The lines of one side, with the side that a heading has named and that heading's place.
struct SideText<'a> {
    named: Option<Side>,
    start: Range<usize>,
    items: Vec<Item<'a>>,
}

/// One for each side that the text names, after one for what comes before the first.
fn by_side<'a>(items: Vec<Item<'a>>, start: Range<usize>) -> Vec<SideText<'a>> {
    let mut sides = vec![SideText { named: None, start, items: Vec::new() }];
    for item in items {
        match item {
            Item::Side(side, start) => sides.push(SideText { named: Some(side), start, items: Vec::new() }),
            _ => sides.last_mut().expect("it starts with one").items.push(item),
        }
    }
    sides
}

/// The first character of the first line that is read.
fn start_of(text: &str, place: &Range<usize>) -> Range<usize> {
    let first = reports::lines(&text[place.clone()]).find(|(_, line)| !line.trim().is_empty());
    let start = place.start + first.map_or(0, |(start, _)| start);
    start..text.ceil_char_boundary(start + 1)
}

fn give_title(shown: &mut Shown, title: &Title, start: &Range<usize>) {
    shown.player.coordinates = Some(title.coordinates.into());
    if !title.name().is_empty() {
        shown.player.planet.set(Value::new("name", title.name()));
    }
    if (title.is_of_report() || shown.has_layout) && shown.player.resources.contains(&None) {
        let warning =
            Diagnostic::new("this report does not show all three resources, so the plunder may be greater");
        shown.warnings.push(warning.code(Code::Missing).at(start.clone()).hint("copy the whole report"));
    }
}

/// `None` if there is nothing of OGame's in it.
fn report(
    text: &str,
    place: Range<usize>,
    title: Option<&Title>,
    given: Option<Side>,
) -> Result<Option<Import>> {
    let start = start_of(text, &place);
    let mut sides = Vec::new();
    for SideText { named, start, items } in by_side(lines::items(text, place), start) {
        let title = title.filter(|_| named.is_none());
        let mut shown = Shown::read(items, title.is_some(), text.len())?;
        let is_planet = shown.player.has_resources()
            || title.is_some_and(Title::is_of_report)
            || shown.player.stacks.values().any(|stack| !stack.unit.kind.can_attack());
        if is_planet && shown.has_layout && title.is_none() && named.is_none() {
            let warning = Diagnostic::new(
                "this report lacks its first line, so its coordinates and classes may be lost",
            );
            shown
                .warnings
                .push(warning.code(Code::Missing).at(start.clone()).hint("copy it from its title on"));
        }
        if !shown.is_empty() {
            title.into_iter().for_each(|title| give_title(&mut shown, title, &start));
            sides.push((named, is_planet, start, shown));
        }
    }

    let mut import = Import::new(Game::Ogame, Vec::new(), Vec::new());
    // What stands above the only heading is the other side's.
    let above = sides.get(1).and_then(|(named, ..)| named.map(Side::enemy));
    for (named, is_planet, start, shown) in sides {
        let named = named.or(above);
        let side = named.or(given).unwrap_or(if is_planet { Side::Defender } else { Side::Attacker });
        if import.parts.iter().any(|earlier| earlier.side == side) {
            let error =
                Diagnostic::new(format!("this text has a second {}", side.key())).code(Code::Conflict);
            return Err(error
                .at(start)
                .hint("paste one fleet for each side, or the API's JSON of the combat report"));
        }
        import.parts.push(Part {
            is_named: named.is_some(),
            unseen: shown.unseen,
            ..shown.player.part(side, start)
        });
        shown
            .loot
            .into_iter()
            .for_each(|percent| import.settings.set(Value::new("plunder", percent as f64 / 100.0)));
        import.warnings.extend(shown.warnings);
    }
    Ok((!import.parts.is_empty()).then_some(import))
}

/// Each report of a text. Other messages between them are passed over.
pub(crate) fn read(text: &str, side: Option<Side>) -> Vec<Target> {
    let reports = reports::split(text);
    let mut targets = Vec::new();
    for (index, (title, place)) in reports.iter().enumerate() {
        let start = start_of(text, place);
        // A window's title may repeat the first line of its report.
        let next = reports.get(index + 1).and_then(|(next, _)| next.as_ref());
        let is_lost = |title: &&Title| {
            title.is_of_report() && next.is_none_or(|it| it.coordinates != title.coordinates)
        };
        let lost = title.as_ref().filter(is_lost).map(|_| {
            let error =
                Diagnostic::new("this report has no unit, research or resource in it").code(Code::Missing);
            Err(error.at(start.clone()).hint("copy the whole report"))
        });
        targets.extend(report(text, place.clone(), title.as_ref(), side).transpose().or(lost).map(
            |import| Target {
                name: title.as_ref().map_or("", Title::name).into(),
                coordinates: title.as_ref().map(|title| title.coordinates.into()),
                start,
                import,
            },
        ));
    }
    targets
}
