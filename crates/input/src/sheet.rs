//! A spreadsheet's CSV as people save it: any separator, with titles and empty rows.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};

use crate::{check_text, names, numbers::grouped};

const MAX_COLUMNS: usize = 64;
const MAX_ROWS: usize = 50_000;

/// Empty cells cost little in a file, but as much as any other in an answer.
const MAX_CELLS: usize = 500_000;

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
    let columns: Vec<_> = columns.iter().map(|column| names::fold(column)).collect();
    let is_column = |cell: &&String| columns.contains(&names::fold(cell));
    let candidates = b",;\t|".iter().flat_map(|&separator| {
        let scored = move |(index, row): (usize, Row)| {
            (row.cells.iter().filter(is_column).count(), separator, index, row)
        };
        rows(text, separator).take(20).enumerate().map(scored)
    });
    let best =
        candidates.filter(|&(known, ..)| known > 0).min_by_key(|&(known, ..)| std::cmp::Reverse(known));
    let Some((_, separator, index, mut header)) = best else { return Ok(None) };
    header.cells.truncate(header.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    let rows: Vec<_> = rows(text, separator).skip(index + 1).take(MAX_ROWS + 1).collect();
    let too_large = |row: &Row, most: usize, what: &str| {
        let message = format!("this sheet has more than the limit of {} {what}", grouped(most as f64, 0));
        Diagnostic::new(message).code(Code::Limit).at(row.span.clone())
    };
    if header.cells.len() > MAX_COLUMNS {
        return Err(too_large(&header, MAX_COLUMNS, "columns").hint("remove those that are not needed"));
    } else if let Some(extra) = rows.get(MAX_ROWS) {
        return Err(too_large(extra, MAX_ROWS, "rows").hint("split it"));
    } else if let Some(extra) = rows.get(MAX_CELLS / header.cells.len()) {
        return Err(too_large(extra, MAX_CELLS, "cells").hint("split it"));
    }
    Ok(Some((header, rows)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_is_read_up_to_its_limits_and_refused_past_them() {
        let refusal = |columns: usize, rows: usize| {
            let text = format!("{},,,\n{}", "name,".repeat(columns), "a\n".repeat(rows));
            read(&text, &["name"]).err().map(|error| error.message)
        };
        assert_eq!([refusal(64, 1), refusal(10, 50_000)], [None, None]);
        assert!(refusal(11, 50_000).unwrap().ends_with("limit of 500,000 cells"));
        assert!(refusal(65, 1).unwrap().ends_with("limit of 64 columns"));
        assert!(refusal(1, 50_001).unwrap().ends_with("limit of 50,000 rows"));
    }
}
