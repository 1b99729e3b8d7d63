//! A spreadsheet of groups: a row for each, under the scenario's own keys.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Content, Value, names, sheet::Row};

use super::{
    found::{Import, Part, TECH_KEYS},
    ogame::{Meaning, Words},
};
use crate::{
    engine::{GROUP_KEYS, MAX_GROUPS, Side},
    rules::Game,
};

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

/// What a heading means.
#[derive(PartialEq)]
struct Column {
    /// Empty for one that is passed over.
    key: String,
    /// The key within that, if it holds a table.
    part: Option<String>,
}

impl Column {
    fn new(heading: &str) -> Self {
        let key = heading.to_lowercase().replace([' ', '-', '.'], "_");
        let within = |table: &str| {
            let part = key.strip_prefix(table)?.strip_prefix('_')?;
            Some(Self { key: table.into(), part: Some(part.into()) })
        };
        match ALIASES.iter().find(|(alias, _)| *alias == key) {
            Some(&(_, meant)) => Self { key: meant.into(), part: None },
            None if TECH_KEYS.contains(&key.as_str()) => Self { key: "tech".into(), part: Some(key) },
            None => TABLES.into_iter().find_map(within).unwrap_or(Self { key, part: None }),
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.key == other.key && (self.part == other.part || self.part.is_none() || other.part.is_none())
    }
}

fn keys_of(game: Game) -> Vec<&'static str> {
    [&GROUP_KEYS[..], &(game.rulebook().keys)().group, &["side"]].concat()
}

fn check_columns(columns: &[Column], header: &Row, game: Game) -> Result<()> {
    let keys = keys_of(game);
    for (index, column) in columns.iter().enumerate().filter(|(_, column)| !column.key.is_empty()) {
        let error = if !keys.contains(&column.key.as_str()) {
            names::unknown(&format!("{game} column"), &header.cells[index], &keys).code(Code::UnknownKey)
        } else if columns[..index].iter().any(|other| other.overlaps(column)) {
            Diagnostic::new(format!("two columns give {}", quoted(&column.key)))
                .code(Code::Conflict)
                .hint("remove one")
        } else {
            continue;
        };
        return Err(error.at(header.span.clone()));
    }
    Ok(())
}

/// A row as a group, with every cell still text.
fn group(row: &Row, columns: &[Column], header: &Row) -> Result<Value> {
    let table = |key: &str| Value::new(key, Content::Table(Vec::new())).at(row.span.clone());
    let mut group = table("units");
    for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let Some(column) = columns.get(index).filter(|_| !header.cells[index].is_empty()) else {
            let error = group.error(format!("{} is under no heading", quoted(cell))).code(Code::Syntax);
            return Err(
                error.hint("a number with a comma in it needs quotes, where commas set off the cells")
            );
        };
        // A line end within a name would put its group on two lines.
        let value =
            |key: &str| Value::new(key, cell.replace(['\n', '\r'], " ").as_str()).at(row.span.clone());
        if let Some(part) = &column.part {
            let mut parts = group.take(&column.key).unwrap_or_else(|| table(&column.key));
            parts.set(value(part));
            group.set(parts);
        } else if !column.key.is_empty() {
            group.set(value(&column.key));
        }
    }
    Ok(group)
}

/// Makes numbers of the cells that clearly are. The others stay text, for the scenario's reader to explain.
fn settle_numbers(groups: &mut Value) {
    groups.settle_marks();
    groups.visit(&mut |cell| {
        let number = match cell.key.as_str() {
            "name" | "unit" | "fleet" => None,
            "count" => cell.whole(0..=u64::MAX).ok().map(|count| count as f64),
            _ => cell.number(f64::MIN..=f64::MAX).ok(),
        };
        number.into_iter().for_each(|number| cell.content = number.into());
    });
}

/// Gives an OGame group the catalogue's name for its unit, and says whether that never leaves its planet.
fn translate(group: &mut Value, words: &Words) -> bool {
    let key = if group.get("unit").is_some() { "unit" } else { "name" };
    let Some(name) = group.get(key) else { return false };
    let Some(Meaning::Unit(unit)) = name.text().ok().and_then(|name| words.meaning(name)) else {
        return false;
    };
    group.set(Value { content: unit.key.into(), ..name.clone() });
    !unit.kind.can_attack()
}

/// Sorts groups by their `side`. Cells that were merged leave it in their first row only.
fn by_side(groups: &[Value], game: Game) -> Result<Vec<Part>> {
    let words = Words::new();
    let mut parts: Vec<Part> = Vec::new();
    let mut named = None;
    for mut group in groups.iter().cloned() {
        let stays_home = game == Game::Ogame && translate(&mut group, &words);
        match group.take("side") {
            Some(side) => named = Some(side.read::<Side>()?),
            None if named.is_none() && groups.iter().any(|other| other.get("side").is_some()) => {
                return Err(group
                    .error("this row has nothing in the column `side`")
                    .code(Code::Missing)
                    .hint("write attacker or defender there"));
            }
            None => {}
        }
        let index =
            parts.iter().position(|part| named.is_none_or(|side| part.side == side)).unwrap_or(parts.len());
        if index == parts.len() {
            let start = group.span.clone().unwrap_or_default();
            parts.push(Part {
                side: named.unwrap_or_default(),
                is_named: named.is_some(),
                start,
                ..Part::default()
            });
        }
        if stays_home && named.is_none() {
            parts[index].side = Side::Defender;
        }
        parts[index].units.push(group);
    }
    Ok(parts)
}

fn is_total(row: &Row) -> bool {
    row.cells
        .iter()
        .any(|cell| ["total", "totals", "sum", "summe", "gesamt"].contains(&names::fold(cell).as_str()))
}

/// `None` if the text has no header of such a sheet.
pub(super) fn read(text: &str, rules: Option<Game>) -> Result<Option<Import>> {
    let known: Vec<_> =
        Game::ALL.iter().flat_map(|&game| keys_of(game)).chain(ALIASES.map(|(alias, _)| alias)).collect();
    let Some((header, mut rows)) = input::sheet::read(text, &known)? else { return Ok(None) };
    let mut columns: Vec<_> = header.cells.iter().map(|heading| Column::new(heading)).collect();
    let has = |key: &str| columns.iter().any(|column| column.key == key);
    if !(has("count") || has("name") && columns.len() > 1) {
        return Ok(None);
    } else if !has("name") {
        columns
            .iter_mut()
            .filter(|column| column.key == "unit")
            .for_each(|column| column.key = "name".into());
    }
    let unknown_to = |game: &Game| {
        let keys = keys_of(*game);
        columns.iter().filter(|column| !keys.contains(&column.key.as_str())).count()
    };
    let game = rules.or(Game::ALL.iter().copied().min_by_key(unknown_to)).unwrap_or(Game::Ogame);
    check_columns(&columns, &header, game)?;

    rows.retain(|row| !row.cells[0].starts_with("```"));
    let total = rows.pop_if(|row| is_total(row));
    if let Some(extra) = rows.get(2 * MAX_GROUPS) {
        let error =
            Diagnostic::new("this sheet has more than the limit of 2,000 groups a side").code(Code::Limit);
        return Err(error.at(extra.span.clone()).hint("put equal units in one row"));
    } else if rows.is_empty() {
        let error = Diagnostic::new("there is no row under this header").code(Code::Missing);
        return Err(error.at(header.span).hint("add one for each group"));
    }
    let groups = rows.iter().map(|row| group(row, &columns, &header)).collect::<Result<_>>()?;
    let mut groups = Value::new("units", Content::List(groups));
    settle_numbers(&mut groups);
    let left_out = |row: Row| {
        Diagnostic::new("this row is taken as a total, and left out").code(Code::Unused).at(row.span)
    };
    Ok(Some(Import {
        rules: game,
        parts: by_side(groups.list(), game)?,
        plunder: None,
        warnings: total.map(left_out).into_iter().collect(),
    }))
}
