//! A spreadsheet of groups: a row for each, under the scenario's own keys.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Content, Value, names, sheet::Row};

use super::{
    found::{Import, MAX_LEVEL, Part, TECH_KEYS},
    ogame::{Meaning, Words},
    totals,
};
use crate::{
    engine::{GROUP_KEYS, MAX_GROUPS, Side},
    rules::Game,
};

/// Other headings for a key. Those of no key are passed over.
const ALIASES: [(&str, &str); 15] = [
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
    ("comments", ""),
    ("remark", ""),
    ("remarks", ""),
    ("description", ""),
];

/// Other headings for a key of one game.
const GAMES_ALIASES: [(Game, &str, &str); 7] = [
    (Game::Ferion, "attack", "attack_ships"),
    (Game::Ferion, "shield", "shields"),
    (Game::Ferion, "hitpoints", "hit_points"),
    (Game::Ferion, "hp", "hit_points"),
    (Game::Aleryos, "shields", "shield"),
    (Game::Aleryos, "hit_points", "hull"),
    (Game::Ogame, "armor", "armour"),
];

/// The columns that tell a sheet's game, whatever its others are.
const TELLING: [(&str, Game); 2] = [("hull", Game::Aleryos), ("hit_points", Game::Ferion)];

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
    fn new(heading: &str, game: Option<Game>) -> Self {
        let key = heading.to_lowercase().replace([' ', '-', '.'], "_");
        let alias = GAMES_ALIASES.iter().find(|&&(owner, alias, _)| Some(owner) == game && alias == key);
        let key = alias.map_or(key, |&(.., meant)| meant.into());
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
            let error = names::unknown(&format!("{game} column"), &header.cells[index], &keys);
            let nearest = error.hint.clone().unwrap_or_default();
            let stop = if nearest.ends_with('?') { "" } else { "." };
            error
                .code(Code::UnknownKey)
                .hint(format!("{nearest}{stop} To have it passed over, head it `notes`"))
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

fn meaning_of(group: &Value) -> Option<Meaning> {
    Words::all().meaning(group.get("unit").or(group.get("name"))?.text().ok()?)
}

/// Gives an OGame group the catalogue's name for its unit, and says whether that never leaves its planet.
fn translate(group: &mut Value) -> bool {
    let Some(Meaning::Unit(unit)) = meaning_of(group) else { return false };
    let name = group.get("unit").or(group.get("name")).cloned().unwrap_or_default();
    group.set(Value { content: unit.key.into(), ..name });
    !unit.kind.can_attack()
}

/// Makes research of the OGame rows that name it, and marks what no row shows, as for a typed list.
fn note_unseen(part: &mut Part) -> Result<()> {
    for row in std::mem::take(&mut part.units) {
        let Some(Meaning::Tech(key)) = meaning_of(&row) else {
            part.units.push(row);
            continue;
        };
        let level = row.get("count").ok_or_else(|| row.missing("count"))?.whole(0..=MAX_LEVEL)?;
        let tech = part.tech.get_or_insert_with(|| Value::new("tech", Content::Table(Vec::new())));
        if tech.get(key).is_some() {
            return Err(row.error("this research is listed twice").code(Code::Conflict).hint("keep one row"));
        }
        tech.set(Value::new(key, level as f64));
    }
    let is_defence = |group: &Value| match meaning_of(group) {
        Some(Meaning::Unit(unit)) => unit.kind.is_defence(),
        _ => group.get("kind").is_some_and(|kind| kind.text() == Ok("defence")),
    };
    let has_levels = |group: &Value| {
        group.get("tech").is_some_and(|tech| TECH_KEYS.iter().all(|key| tech.get(key).is_some()))
    };
    let shown = [
        ("fleet", !part.units.iter().all(is_defence)),
        ("defence", part.units.iter().any(is_defence)),
        ("research", part.tech.is_some() || part.units.iter().all(has_levels)),
    ];
    part.unseen = shown.into_iter().filter(|&(_, is_shown)| !is_shown).map(|(key, _)| key).collect();
    Ok(())
}

/// Sorts groups by their `side`. Cells that were merged leave it in their first row only.
fn by_side(groups: &[Value], game: Game) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::new();
    let mut named = None;
    let has_sides = groups.iter().any(|group| group.get("side").is_some());
    for mut group in groups.iter().cloned() {
        let stays_home = game == Game::Ogame && translate(&mut group);
        match group.take("side") {
            Some(side) => named = Some(side.read::<Side>()?),
            None if named.is_none() && has_sides => {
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
    if game == Game::Ogame {
        parts.iter_mut().try_for_each(note_unseen)?;
    }
    Ok(parts)
}

fn columns_of(header: &Row, game: Option<Game>) -> Vec<Column> {
    let mut columns: Vec<_> = header.cells.iter().map(|heading| Column::new(heading, game)).collect();
    if columns.iter().all(|column| column.key != "name") {
        columns
            .iter_mut()
            .filter(|column| column.key == "unit")
            .for_each(|column| column.key = "name".into());
    }
    columns
}

/// The game of a telling column, or else the one that knows most of the columns.
fn game_of(header: &Row) -> Game {
    let columns = columns_of(header, None);
    let told = TELLING.into_iter().find(|(key, _)| columns.iter().any(|column| column.key == *key));
    let unknown_to = |game: &Game| {
        let keys = keys_of(*game);
        columns_of(header, Some(*game)).iter().filter(|column| !keys.contains(&column.key.as_str())).count()
    };
    told.map(|(_, game)| game).or(Game::ALL.iter().copied().min_by_key(unknown_to)).unwrap_or(Game::Ogame)
}

/// `None` if the text has no header of such a sheet.
pub(super) fn read(text: &str, rules: Option<Game>) -> Result<Option<Import>> {
    let known: Vec<_> =
        Game::ALL.iter().flat_map(|&game| keys_of(game)).chain(ALIASES.map(|(alias, _)| alias)).collect();
    let Some((header, mut rows)) = input::sheet::read(text, &known)? else { return Ok(None) };
    let plain: Vec<_> = header.cells.iter().map(|heading| Column::new(heading, None)).collect();
    let has = |key: &str| plain.iter().any(|column| column.key == key);
    if !(has("count") || has("name") && plain.len() > 1) {
        return Ok(None);
    }
    let game = rules.unwrap_or_else(|| game_of(&header));
    let columns = columns_of(&header, Some(game));
    check_columns(&columns, &header, game)?;

    rows.retain(|row| !row.cells[0].starts_with("```"));
    if let Some(extra) = rows.get(2 * MAX_GROUPS) {
        let error =
            Diagnostic::new("this sheet has more than the limit of 2,000 groups a side").code(Code::Limit);
        return Err(error.at(extra.span.clone()).hint("put equal units in one row"));
    }
    let groups = rows.iter().map(|row| group(row, &columns, &header)).collect::<Result<_>>()?;
    let mut groups = Value::new("units", Content::List(groups));
    settle_numbers(&mut groups);
    // A private server's unit has a `weapon` of its own, and any name.
    let is_unit =
        |row: &Value| (game == Game::Ogame && row.get("weapon").is_none()).then(|| meaning_of(row).is_some());
    let (groups, warnings) = totals::leave_out(groups.list(), is_unit);
    if groups.is_empty() {
        let error = Diagnostic::new("there is no group under this header").code(Code::Missing);
        return Err(error.at(header.span).hint("add a row for each group"));
    }
    let columns = columns.into_iter().map(|column| column.key).collect();
    Ok(Some(Import { columns, ..Import::new(game, by_side(&groups, game)?, warnings) }))
}
