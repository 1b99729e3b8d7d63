//! The rules against recordings of the real game, and against the wiki's figures.
//!
//! Each check of a recording runs on a few rows that are kept here, and as an ignored test on the whole
//! file, which it finds in the folder that `THEORYCRAFT_SHARED` names.

mod chance;
mod economy;
mod later;
mod runs;
mod short_cuts;
mod upkeep;
mod wiki;

use std::collections::HashMap;

use crate::save::Save;

pub(crate) const EXAMPLE_SAVE: &[u8] = include_bytes!("../../../../examples/openttd/neglected-company.sav");

pub(crate) fn example() -> Save {
    Save::read(EXAMPLE_SAVE, &false.into()).unwrap()
}

/// A save among the recordings, such as `saves/title-14.1`.
pub(crate) fn shared_save(name: &str) -> Save {
    Save::read(std::fs::File::open(shared_path(&format!("{name}.sav"))).unwrap(), &false.into()).unwrap()
}

pub(crate) struct Row(HashMap<String, String>);

impl Row {
    pub(crate) fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub(crate) fn int(&self, column: &str) -> i64 {
        self.text(column).parse().unwrap_or(0)
    }

    /// A cell's items, each of which is some numbers between colons.
    fn items<const N: usize>(&self, column: &str) -> Vec<[i64; N]> {
        let item = |item: &str| {
            item.split(':').map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
        };
        self.text(column).split_whitespace().map(item).collect()
    }
}

fn rows(text: &str) -> Vec<Row> {
    let rows: Vec<Row> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(|row| Row(row.unwrap())).collect();
    assert!(!rows.is_empty());
    rows
}

pub(crate) fn shared_path(path: &str) -> String {
    format!("{}/openttd/{path}", std::env::var("THEORYCRAFT_SHARED").expect("THEORYCRAFT_SHARED is not set"))
}

pub(crate) fn shared(path: &str) -> String {
    std::fs::read_to_string(shared_path(path)).unwrap()
}

pub(crate) fn recorded(name: &str) -> Vec<Row> {
    rows(&shared(&format!("recorded/{name}.csv")))
}
