//! Results on standard output: tables for people, JSON and CSV for programs.

use std::{
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anstyle::Style;
use comfy_table::{CellAlignment, presets};
use diagnostic::{Diagnostic, printable};
pub(crate) use input::{names::title, numbers::percent};
use serde::Serialize;

use crate::failure::{Failure, Result};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

#[derive(clap::Args)]
pub(crate) struct FormatArg {
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) format: Format,
}

impl Format {
    /// The one that a command line asks for, whatever its command.
    pub(crate) fn asked_by(words: &clap::ArgMatches) -> Self {
        match words.subcommand() {
            Some((_, inner)) => Self::asked_by(inner),
            None => words.try_get_one("format").ok().flatten().copied().unwrap_or_default(),
        }
    }
}

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);

/// Whether any of a result has been written.
pub(crate) fn has_begun() -> bool {
    HAS_BEGUN.load(Relaxed)
}

pub(crate) const BOLD: Style = Style::new().bold();

/// Writes text, with its styles only where they are wanted.
pub(crate) fn print(text: &str) -> Result {
    write(anstream::stdout().lock(), text.as_bytes())
}

/// Writes bytes as they are.
pub(crate) fn print_bytes(bytes: &[u8]) -> Result {
    write(io::stdout().lock(), bytes)
}

fn write(mut out: impl Write, bytes: &[u8]) -> Result {
    HAS_BEGUN.store(true, Relaxed);
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Diagnostic::new(format!("cannot write the result: {error}")).into(),
    })
}

pub(crate) fn print_json(result: &impl Serialize) -> Result {
    let mut json = serde_json::to_string_pretty(result).expect("results have only text for keys");
    // JSON leaves DEL and the C1 controls bare, and a terminal would obey them.
    while let Some(control) = json.chars().find(|&c| c >= '\u{7f}' && c.is_control()) {
        json = json.replace(control, &format!("\\u{:04x}", control as u32));
    }
    print_bytes((json + "\n").as_bytes())
}

/// Writes rows as CSV, the first being the header.
pub(crate) fn print_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| inert(cell))).expect("every row has the header's length");
    }
    print(&String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any write")))
}

/// A JSON value as one cell.
fn cell(value: &serde_json::Value) -> String {
    if value.is_null() {
        String::new()
    } else {
        value.as_str().map_or_else(|| value.to_string(), String::from)
    }
}

pub(crate) fn fields(record: &impl Serialize) -> serde_json::Map<String, serde_json::Value> {
    match serde_json::to_value(record) {
        Ok(serde_json::Value::Object(fields)) => fields,
        _ => unreachable!("a record has named fields"),
    }
}

/// Writes flat records as CSV, under their fields' names.
pub(crate) fn print_records(records: &[impl Serialize]) -> Result {
    let header = records.first().map(|first| fields(first).keys().cloned().collect());
    print_csv(
        header.into_iter().chain(records.iter().map(|record| fields(record).values().map(cell).collect())),
    )
}

/// A cell that no spreadsheet will run as a formula.
fn inert(cell: &str) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
    format!("{}{}", if is_formula { "'" } else { "" }, printable(cell))
}

/// Aligned columns. Text goes to the left and figures to the right.
pub(crate) struct Table {
    table: comfy_table::Table,
    headings: Vec<usize>,
    /// One letter a column: `l` or `r`. Columns beyond it go to the right.
    alignment: String,
}

impl Table {
    pub(crate) fn new(alignment: &str) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        Self { table, headings: Vec::new(), alignment: alignment.into() }
    }

    pub(crate) fn heading(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.headings.push(self.table.row_count());
        self.row(cells);
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.table.add_row(cells.into_iter().map(|cell| printable(cell.as_ref()).into_owned()));
    }

    pub(crate) fn gap(&mut self) {
        self.row([""]);
    }

    pub(crate) fn draw(mut self) -> String {
        for (index, column) in self.table.column_iter_mut().enumerate() {
            let is_left = self.alignment.as_bytes().get(index) == Some(&b'l');
            column.set_padding((0, 2)).set_cell_alignment(if is_left {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
        }
        let line = |(index, line): (usize, String)| {
            let style = if self.headings.contains(&index) { BOLD } else { Style::new() };
            format!("{style}{}{style:#}\n", line.trim_end())
        };
        self.table.lines().enumerate().map(line).collect()
    }
}

/// A paragraph that fits the terminal, hanging under a label.
pub(crate) fn wrapped(label: &str, text: &str) -> String {
    let width = terminal_size::terminal_size().map_or(100, |(width, _)| usize::from(width.0).clamp(40, 120));
    let margin = " ".repeat(label.len());
    let options = textwrap::Options::new(width).initial_indent(label).subsequent_indent(&margin);
    textwrap::fill(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
