//! Saving a changed file with its comments and layout.

use diagnostic::{Code, Diagnostic, Result};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::{Content, Value};

impl Value {
    /// The TOML file `text` as it must be to say what this table says. What has not changed stays as it was typed.
    ///
    /// A part of this table is known for a part of the file by its place, so it must have been parsed from `text`.
    pub fn rewrite(&self, text: &str) -> Result<String> {
        let before = Self::parse(text)?;
        let mut document: DocumentMut = text.parse().map_err(|error| {
            Diagnostic::new(format!("this is not valid TOML: {error}")).code(Code::Syntax)
        })?;
        rewrite_table(document.as_table_mut(), &before, self);
        Ok(document.to_string())
    }

    /// As a new entry: a heading for a side's table, and a line for each table of a list.
    fn to_item(&self) -> Item {
        match &self.content {
            Content::Table(entries)
                if entries.iter().any(|entry| matches!(entry.content, Content::List(_))) =>
            {
                Item::Table(entries.iter().map(|entry| (&entry.key, entry.to_item())).collect())
            }
            Content::List(entries) if entries.iter().any(Self::is_table) => {
                let mut list = toml_edit::Array::new();
                entries.iter().for_each(|entry| list.push_formatted(entry.to_inline().decorated("\n  ", "")));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
                toml_edit::value(list)
            }
            _ => self.to_inline().into(),
        }
    }
}

fn rewrite_table(table: &mut dyn TableLike, before: &Value, after: &Value) {
    for gone in before.entries().iter().filter(|old| after.get(&old.key).is_none()) {
        table.remove(&gone.key);
    }
    for new in after.entries() {
        let old = before.get(&new.key);
        let is_rewritten =
            old.is_some_and(|old| table.get_mut(&old.key).is_some_and(|item| rewrite_item(item, old, new)));
        if !is_rewritten {
            old.and_then(|old| table.remove(&old.key));
            table.insert(&new.key, new.to_item());
        }
    }
}

/// Says whether it could be changed in place.
fn rewrite_item(item: &mut Item, old: &Value, new: &Value) -> bool {
    match (&old.content, &new.content, item) {
        (before, after, _) if before == after => {}
        (Content::Table(_), Content::Table(_), item) if old.span == new.span => {
            item.as_table_like_mut().into_iter().for_each(|table| rewrite_table(table, old, new));
        }
        (Content::List(before), Content::List(after), item) if goes_on_from(before, after) => {
            rewrite_list(item, before, after);
        }
        (_, Content::Table(_) | Content::List(_), _) => return false,
        (_, _, Item::Value(value)) => {
            let decor = value.decor().clone();
            *value = new.to_inline();
            *value.decor_mut() = decor;
        }
        _ => return false,
    }
    true
}

/// Whether a list has the file's own tables, perhaps with more after them.
fn goes_on_from(before: &[Value], after: &[Value]) -> bool {
    !before.is_empty()
        && before.len() <= after.len()
        && before.iter().zip(after).all(|(old, new)| old.is_table() && old.span == new.span)
}

fn rewrite_list(item: &mut Item, before: &[Value], after: &[Value]) {
    let added = after[before.len()..].iter().map(Value::to_inline);
    let tables: Vec<&mut dyn TableLike> = match item {
        Item::ArrayOfTables(tables) => {
            tables.extend(added.filter_map(|entry| Item::from(entry).into_table().ok()));
            tables.iter_mut().map(|table| table as _).collect()
        }
        Item::Value(toml_edit::Value::Array(values)) => {
            values.extend(added);
            values.iter_mut().filter_map(|value| Some(value.as_inline_table_mut()? as _)).collect()
        }
        _ => Vec::new(),
    };
    for ((table, old), new) in tables.into_iter().zip(before).zip(after) {
        rewrite_table(table, old, new);
    }
}
