//! A scenario's text being changed, with its comments and layout kept.

use std::{collections::HashSet, ops::Range};

use diagnostic::{Diagnostic, Result, quoted};
use input::{names, old::Document, old::same_key};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use crate::Side;

#[derive(Clone, Debug)]
pub(crate) struct Draft(DocumentMut);

/// A table's key as it was typed, or else as given.
fn typed_key(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(typed, _)| typed).find(|typed| same_key(typed, key)).unwrap_or(key).into()
}

fn child<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Item> {
    table.get_mut(&typed_key(table, key))
}

/// The tables of a list, whichever way it is written.
fn entries(list: &mut Item) -> Vec<&mut dyn TableLike> {
    match list {
        Item::ArrayOfTables(tables) => tables.iter_mut().map(|table| table as _).collect(),
        Item::Value(Value::Array(values)) => {
            values.iter_mut().filter_map(|value| Some(value.as_inline_table_mut()? as _)).collect()
        }
        lone => lone.as_table_like_mut().into_iter().collect(),
    }
}

fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match child(table, key) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => _ = table.insert(key, value.into()),
    }
}

/// Follows a path of keys and of groups' names, making the tables that are missing.
fn set_at(table: &mut dyn TableLike, path: &[&str], value: Value) -> Result<()> {
    let [step, rest @ ..] = path else { return Ok(()) };
    let is_named = |entry: &mut &mut dyn TableLike| {
        child(*entry, "name").and_then(|name| name.as_str().map(names::fold)) == Some(names::fold(step))
    };
    // A group's own research replaces its side's whole, so it starts as a copy.
    let tech = child(table, "tech").and_then(|tech| tech.clone().into_value().ok());
    let lists = ["units", "designs", "guesses"].map(|list| typed_key(table, list));
    let listed = table
        .iter_mut()
        .filter(|(key, _)| lists.iter().any(|list| list == key.get()))
        .flat_map(|(_, list)| entries(list));
    if let Some(entry) = listed.into_iter().find_map(|mut entry| is_named(&mut entry).then_some(entry)) {
        if let Some(tech) = tech.filter(|_| {
            rest.first().is_some_and(|key| same_key(key, "tech")) && child(entry, "tech").is_none()
        }) {
            entry.insert("tech", tech.into());
        }
        return set_at(entry, if rest.is_empty() { &["count"] } else { rest }, value);
    }
    if rest.is_empty() {
        set(table, step, value);
        return Ok(());
    }
    let inner = table.entry(&typed_key(table, step)).or_insert(Value::InlineTable(<_>::default()).into());
    let error =
        || Diagnostic::new(format!("{} has no figures of its own", quoted(step))).hint("end the path there");
    set_at(inner.as_table_like_mut().ok_or_else(error)?, rest, value)
}

impl Draft {
    pub(crate) fn new(text: &str) -> Result<Self> {
        Document::parse(text)?;
        text.parse().map(Self).map_err(|error| Diagnostic::new(format!("this is not valid TOML: {error}")))
    }

    /// Sets a figure by a path such as `attacker.cruiser` or `defender.planet.energy`.
    pub(crate) fn set(&mut self, path: &str, number: f64) -> Result<()> {
        let value = if number.fract() == 0.0 && number.abs() < 1e15 {
            Value::from(number as i64)
        } else {
            number.into()
        };
        set_at(self.0.as_table_mut(), &path.split('.').map(str::trim).collect::<Vec<_>>(), value)
    }

    pub(crate) fn set_counts(&mut self, side: Side, counts: &[u64]) {
        let section = child(self.0.as_table_mut(), side.key()).and_then(Item::as_table_like_mut);
        let groups = section.and_then(|section| child(section, "units")).map_or(Vec::new(), entries);
        groups.into_iter().zip(counts).for_each(|(group, &count)| set(group, "count", (count as i64).into()));
    }

    /// Gives a side an empty group of each priced design that is not `fielded`, and says whether there was one.
    pub(crate) fn offer_designs(&mut self, side: Side, fielded: impl Iterator<Item = String>) -> bool {
        let fielded: HashSet<_> =
            fielded.map(|name| names::fold(name.split(" (wave ").next().unwrap_or(&name))).collect();
        let designs = child(self.0.as_table_mut(), "designs").map_or(Vec::new(), entries).into_iter();
        let names = designs.filter_map(|design| {
            child(design, "cost").is_some().then(|| child(design, "name")?.as_str().map(String::from))?
        });
        let names: Vec<_> = names.filter(|name| !fielded.contains(&names::fold(name))).collect();
        let section = child(self.0.as_table_mut(), side.key()).and_then(Item::as_table_like_mut);
        let Some(units) = section.and_then(|section| child(section, "units")) else { return false };
        for name in &names {
            let group = InlineTable::from_iter([("name", Value::from(name)), ("count", 0.into())]);
            match units {
                Item::ArrayOfTables(tables) => tables.push(group.into_table()),
                Item::Value(Value::Array(values)) => values.push(group),
                _ => return false,
            }
        }
        !names.is_empty()
    }

    /// Takes the keys that another text gives a side, in place of its own.
    pub(crate) fn replace(&mut self, side: Side, other: &str) -> Result<()> {
        let (key, mut other) = (typed_key(self.0.as_table(), side.key()), Self::new(other)?);
        let section = self.0.entry(&key).or_insert(toml_edit::table()).as_table_like_mut();
        let Some((section, new)) = section.zip(other.0.remove(side.key())) else { return Ok(()) };
        for (key, value) in new.as_table_like().into_iter().flat_map(TableLike::iter) {
            section.remove(&typed_key(section, key));
            section.insert(key, value.clone());
        }
        Ok(())
    }

    pub(crate) fn text(&self) -> String {
        self.0.to_string()
    }
}

/// The file of designs that a scenario or campaign names, and where it does.
pub fn designs_file(text: &str) -> Result<Option<(String, Range<usize>)>> {
    Document::parse(text)?.root().read("designs_file", |file| Ok((file.text()?.into(), file.span())))
}

/// A text with the designs that it names at its end. The rest keeps its places, and the designs start one byte past it.
///
/// An error is in the designs' text.
pub fn with_designs(text: &str, designs: &str) -> Result<String> {
    let listed = Document::parse(designs)?;
    listed.root().allow(&["designs"])?;
    if !designs
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        .is_some_and(|line| line.starts_with("[["))
    {
        return Err(Diagnostic::new("this is no file of designs")
            .hint("start each design with a [[designs]] heading"));
    }
    let line =
        designs_file(text)?.map_or(0, |(_, span)| text[..span.start].rfind('\n').map_or(0, |end| end + 1));
    let mut whole = format!("{text}\n{designs}");
    // The line becomes a comment of the same length.
    let comment = "# copied in ";
    whole.replace_range(line..whole.ceil_char_boundary(line + comment.len()), comment);
    Ok(whole)
}
