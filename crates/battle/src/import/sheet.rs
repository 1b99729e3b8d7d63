//! A spreadsheet of groups: a row for each, under the scenario's own keys.

use diagnostic::{Diagnostic, Result, quoted};
use input::{names, numbers, sheet::Row};
use serde_json::Value;

use super::{
    Import, Keys,
    words::{Meaning, TECHS, Words},
};
use crate::{Game, Side, roster::MAX_GROUPS};

/// Other headings for a key. Those of no key are passed over.
const ALIASES: [(&str, &str); 11] = [
    ("ship", "name"),
    ("schiff", "name"),
    ("type", "name"),
    ("number", "count"),
    ("amount", "count"),
    ("quantity", "count"),
    ("qty", "count"),
    ("anzahl", "count"),
    ("notes", ""),
    ("note", ""),
    ("comment", ""),
];

/// The keys that hold tables, whose parts have headings such as `cost.iron` or `cost iron`.
const TABLES: [&str; 5] = ["cost", "tech", "bonus", "critical", "rapid_fire"];

/// A heading's key, and its part if the key holds a table.
fn column(heading: &str) -> (String, Option<String>) {
    let key = heading.to_lowercase().replace([' ', '-', '.'], "_");
    let part_of =
        |table: &str| Some((table.to_owned(), Some(key.strip_prefix(table)?.strip_prefix('_')?.to_owned())));
    match ALIASES.iter().find(|(alias, _)| *alias == key) {
        Some((_, meant)) => (meant.to_string(), None),
        None if TECHS.contains(&key.as_str()) => ("tech".into(), Some(key)),
        None => TABLES.into_iter().find_map(part_of).unwrap_or((key, None)),
    }
}

/// What is not clearly one number stays text, for the scenario's reader to explain.
fn figure(key: &str, cell: &str) -> Value {
    let cell = if ["health", "bonus"].contains(&key) { cell.trim_end_matches(['%', ' ']) } else { cell };
    let whole = numbers::read_whole(cell).filter(|_| key == "count").map(|whole| whole as f64);
    match whole.or(numbers::read_decimal(cell).ok()).filter(|number| number.is_finite() && key != "name") {
        Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => (number as i64).into(),
        Some(number) if key != "count" => number.into(),
        _ => cell.into(),
    }
}

/// `None` if the text has no header of such a sheet.
pub(super) fn read(text: &str, rules: Option<Game>) -> Result<Option<Import>> {
    let known =
        [Game::ALL.map(|game| game.keys().group).concat(), ALIASES.map(|(alias, _)| alias).to_vec()].concat();
    let Some((header, mut rows)) = input::sheet::read(text, &known)? else { return Ok(None) };
    let mut columns: Vec<_> = header.cells.iter().map(|heading| column(heading)).collect();
    let has = |key: &str| columns.iter().any(|(column, _)| column == key);
    if !(has("count") || has("name") && columns.len() > 1) {
        return Ok(None);
    }
    let rules = rules.unwrap_or(if has("hit_points") {
        Game::Ferion
    } else if has("hull") {
        Game::Aleryos
    } else {
        Game::Ogame
    });
    let at = |row: &Row, error: Diagnostic| error.at(row.span.clone());
    if !has("name") {
        columns.iter_mut().filter(|(key, _)| key == "unit").for_each(|(key, _)| *key = "name".into());
    }
    let keys = [rules.keys().group, &["side"]].concat();
    for (index, column) in columns.iter().enumerate().filter(|(_, (key, _))| !key.is_empty()) {
        if !keys.contains(&column.0.as_str()) {
            return Err(at(&header, names::unknown(&format!("{rules} column"), &header.cells[index], &keys)));
        } else if columns[..index].iter().any(|other| {
            other.0 == column.0 && (other.1 == column.1 || other.1.is_none() || column.1.is_none())
        }) {
            return Err(at(
                &header,
                Diagnostic::new(format!("two columns give {}", quoted(&column.0))).hint("remove one"),
            ));
        }
    }
    rows.retain(|row| !row.cells[0].starts_with("```"));
    let is_total = |row: &mut Row| {
        row.cells
            .iter()
            .any(|cell| ["total", "totals", "sum", "summe", "gesamt"].contains(&names::fold(cell).as_str()))
    };
    let warnings = rows
        .pop_if(is_total)
        .map(|row| at(&row, Diagnostic::new("this row is taken as a total, and left out").warning()));
    if let Some(extra) = rows.get(2 * MAX_GROUPS) {
        return Err(at(
            extra,
            Diagnostic::new("this sheet has more than the limit of 2,000 groups a side")
                .hint("put equal units in one row"),
        ));
    } else if rows.is_empty() {
        return Err(at(
            &header,
            Diagnostic::new("there is no row under this header").hint("add one for each group"),
        ));
    }

    let (words, mut units) = (Words::new(), Vec::new());
    for row in &rows {
        // Cells that were merged leave the side in their first row only.
        let mut group = Keys::from_iter(
            units.last().and_then(|above: &Keys| above.get("side")).map(|side| ("side".into(), side.clone())),
        );
        for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let Some((key, part)) = columns.get(index).filter(|_| !header.cells[index].is_empty()) else {
                let error = Diagnostic::new(format!("{} is under no heading", quoted(cell)));
                return Err(at(
                    row,
                    error.hint("a number with a comma in it needs quotes, where commas set off the cells"),
                ));
            };
            match (key.as_str(), part, words.meaning(cell)) {
                ("", ..) => {}
                ("side", ..) => {
                    let side = names::choose("side", cell, &Side::BOTH.map(|side| (side.key(), side)))
                        .map_err(|error| at(row, error))?;
                    group.insert(key.clone(), side.key().into());
                }
                ("name" | "unit", _, Some(Meaning::Unit(unit))) if rules == Game::Ogame => {
                    _ = group.insert(key.clone(), unit.key.into())
                }
                (_, Some(part), _) => group.entry(key).or_insert(Value::Null)[part] = figure(key, cell),
                _ => _ = group.insert(key.clone(), figure(key, cell)),
            }
        }
        units.push(group);
    }
    let stays_home = |group: &Keys| {
        let unit = group
            .get("unit")
            .or(group.get("name"))
            .and_then(Value::as_str)
            .and_then(|name| words.meaning(name));
        rules == Game::Ogame && matches!(unit, Some(Meaning::Unit(unit)) if !unit.kind.can_attack())
    };
    let side = if units.iter().any(stays_home) { Side::Defender } else { Side::Attacker };
    let rows = rows.into_iter().map(|row| row.span).collect();
    Ok(Some(Import {
        rules,
        side,
        units,
        tech: None,
        resources: None,
        plunder: None,
        unseen: Vec::new(),
        rows,
        warnings: warnings.into_iter().collect(),
    }))
}
