//! A spreadsheet's CSV as people save it: any separator, with titles and empty rows.

use std::ops::Range;

use crate::{Result, check_text, names};

/// A row that has something in it.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: u64,
    /// Its bytes there.
    pub span: Range<usize>,
    /// Without spaces at their ends.
    pub cells: Vec<String>,
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let row = |record: csv::StringRecord| {
        let (line, byte) =
            record.position().map_or((0, 0), |position| (position.line(), position.byte() as usize));
        // A record's position is where the last one ended, which can be before empty lines.
        let rest = text[byte..].trim_start_matches(['\r', '\n']);
        let start = text.len() - rest.len();
        Row {
            line: line + text[byte..start].matches('\n').count() as u64,
            span: start..start + rest.find(['\r', '\n']).unwrap_or(rest.len()),
            cells: record.iter().map(String::from).collect(),
        }
    };
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).map(row)
}

/// The header and the rows below it. The header is the early row that names most of the `columns`, if any names one.
pub fn read(text: &str, columns: &[&str]) -> Result<Option<(Row, Vec<Row>)>> {
    check_text(text)?;
    let is_column = |cell: &&String| columns.iter().any(|column| names::fold(column) == names::fold(cell));
    let candidates = b",;\t|".iter().flat_map(|&separator| {
        let scored = move |(index, row): (usize, Row)| {
            (row.cells.iter().filter(is_column).count(), separator, index, row)
        };
        rows(text, separator).take(20).enumerate().map(scored)
    });
    let best =
        candidates.filter(|&(known, ..)| known > 0).min_by_key(|&(known, ..)| std::cmp::Reverse(known));
    Ok(best.map(|(_, separator, index, header)| (header, rows(text, separator).skip(index + 1).collect())))
}
