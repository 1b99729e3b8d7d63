//! `--batch`: a spreadsheet whose columns are flags, answered row by row.

use std::path::Path;

use clap::{Args, FromArgMatches};
use diagnostic::{Diagnostic, quoted};
use input::{names, sheet};

use super::asked::{Asked, Files};
use crate::{
    failure::{self, Failure, Result},
    output::{self, Format, Table},
    source::Source,
};
use ask::openttd::{Question, Report};

/// Columns that are the player's own, and pass through.
const LABELS: [&str; 4] = ["name", "note", "notes", "comment"];
const NOT_COLUMNS: [&str; 3] = ["batch", "plot", "format"];

/// A row's line in the file, and its cells.
type Row = (u64, Vec<String>);

/// The header and the rows below it.
fn read(text: &str, columns: &[&str]) -> diagnostic::Result<(Vec<String>, Vec<Row>)> {
    let (header, rows) = sheet::read(text, columns)?.ok_or_else(|| {
        Diagnostic::new("no row names a flag of this command")
            .hint(format!("start with a header of some of: {}", columns.join(", ")))
    })?;
    Ok((header.cells, rows.into_iter().map(|row| (row.line, row.cells)).collect()))
}

/// Asks with the flags of the command line, and then the row's, which win.
fn answer<Q: Question, F: Files>(
    command: &mut clap::Command,
    flags: &[Option<clap::Arg>],
    cells: &[String],
) -> Result<Report> {
    let mut words: Vec<_> = std::env::args_os().skip(2).collect();
    for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let error = || Diagnostic::new(format!("{} is in a column with no name", quoted(cell)));
        let flag = flags
            .get(index)
            .ok_or_else(|| error().hint("put quotes round a cell that has a separator in it"))?;
        if let Some(flag) = flag {
            words.extend(ask::openttd::word(flag, cell)?.map(Into::into));
        }
    }
    let asked =
        command.try_get_matches_from_mut(words).and_then(|matches| Asked::<Q, F>::from_arg_matches(&matches));
    let asked = asked.map_err(|error| {
        Diagnostic::new(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    asked.ask()
}

pub(super) fn run<Q: Question, F: Files>(path: &Path, format: Format) -> Result {
    let source = Source::read(path)?;
    let mut command = Asked::<Q, F>::augment_args(clap::Command::new("batch")).args_override_self(true);
    let known: Vec<_> =
        (command.get_arguments().filter_map(|flag| Some((flag.get_long()?, Some(flag.clone())))))
            .filter(|(long, _)| !NOT_COLUMNS.contains(long))
            .chain(LABELS.map(|label| (label, None)))
            .collect();
    let columns: Vec<_> = known.iter().map(|&(name, _)| name).collect();
    let (mut header, rows) = read(&source.text, &columns).map_err(|error| source.blame(error))?;

    let mut flags = Vec::new();
    for index in 0..header.len() {
        let name = &header[index];
        let flag = match names::choose("column", name, &known) {
            Ok(flag) => flag,
            Err(_) if name.is_empty() => None,
            Err(error) if names::nearest(name, columns.iter().copied()).is_some() => {
                return Err(source.blame(error));
            }
            Err(_) => {
                failure::warn(Diagnostic::new(format!(
                    "column {} is no flag, and changes no answer",
                    quoted(name)
                )));
                None
            }
        };
        let name = flag.as_ref().and_then(clap::Arg::get_long).map_or(names::fold(name), String::from);
        if !name.is_empty() && header[..index].contains(&name) {
            return Err(source.blame(Diagnostic::new(format!("two columns are named {}", quoted(&name)))));
        }
        header[index] = name;
        flags.push(flag);
    }

    let (mut table, mut records) = (Table::new(&"l".repeat(header.len() + 1)), Vec::new());
    table.heading(header.iter().map(|name| output::title(name)).chain(["Answer".into()]));
    for (line, mut cells) in rows {
        let is_asked = flags.iter().zip(&cells).any(|(flag, cell)| flag.is_some() && !cell.is_empty());
        if crate::job::was_interrupted() {
            break;
        } else if cells[0].starts_with("```") {
            continue;
        } else if !is_asked || ["total", "totals", "sum"].contains(&names::fold(&cells[0]).as_str()) {
            failure::warn(Diagnostic::new(format!(
                "line {line} is a total or sets no flag, and is left out"
            )));
            continue;
        }

        let report = answer::<Q, F>(&mut command, &flags, &cells).map_err(|failure| match failure {
            Failure::Told(why) => {
                let place = source.render(&Diagnostic::new(format!("line {line} has no answer")));
                Failure::Told(format!("{place}\n{why}"))
            }
            other => other,
        })?;
        if let Some(warning) = &report.warning {
            failure::warn(Diagnostic::new(format!("line {line}: {}", warning.message)));
        }
        cells.resize(header.len(), String::new());
        let named = header.iter().zip(&cells).filter(|(name, _)| !name.is_empty());
        let mut record: serde_json::Map<_, _> = named
            .map(|(name, cell)| (format!("in_{}", name.replace('-', "_")), cell.as_str().into()))
            .collect();
        record.extend(report.figures());
        records.push(record);
        table.row(cells.into_iter().chain([report.verdict]));
    }
    if records.is_empty() {
        return Err(source.blame(Diagnostic::new("there is no row to answer below the header")));
    }
    match format {
        Format::Table => output::print(&table.draw()),
        Format::Json => output::print_json(&serde_json::json!({ "rows": records })),
        Format::Csv => output::print_records(&records),
    }
}
