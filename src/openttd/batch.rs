//! `--batch`: a spreadsheet whose columns are flags, answered row by row.

use std::path::Path;

use ask::{
    Keys, Question, Remark, Text,
    openttd::{Explained, Field, form},
};
use diagnostic::{Code, Diagnostic, quoted};
use input::{
    Content, Value, names,
    numbers::{self, Unreadable},
    sheet::{self, Row},
};

use super::records::Records;
use crate::{
    failure::{self, Failure, Result},
    job,
    output::{self, Format, Table},
    source,
};

/// Columns that are the player's own, and pass through. So does any whose name starts with `note`.
const LABELS: [&str; 4] = ["name", "note", "notes", "comment"];

/// What the first cell of a row of sums says.
const TOTALS: [&str; 3] = ["total", "totals", "sum"];

/// So many warnings are drawn with their line. JSON has them all.
const MOST_WARNINGS: usize = 10;

struct Column {
    /// A request's key, or else the player's own name for it.
    name: String,
    is_key: bool,
}

struct Sheet {
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// The mark before the decimals, if some cell shows it.
    decimal_mark: Option<char>,
}

/// The key whose name is like a column's, or else whose help has most of the column's words.
fn nearest<'a>(column: &str, fields: &'a [Field]) -> Option<&'a str> {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphabetic())
            .filter(|word| word.len() > 3)
            .map(str::to_lowercase)
            .collect()
    };
    let shared =
        |field: &Field| words(column).iter().filter(|word| words(&field.help).contains(word)).count();
    let by_help = fields.iter().rev().filter(|field| shared(field) > 0).max_by_key(|field| shared(field));
    names::nearest(column, fields.iter().map(|field| field.key.as_str()))
        .or(by_help.map(|field| field.key.as_str()))
}

impl Column {
    fn named(typed: &str, fields: &[Field]) -> diagnostic::Result<Self> {
        let name = names::fold(typed);
        if let Some(field) = fields.iter().find(|field| names::fold(&field.key) == name) {
            return Ok(Self { name: field.key.clone(), is_key: true });
        } else if name.is_empty() || LABELS.contains(&name.as_str()) || name.starts_with("note") {
            return Ok(Self { name, is_key: false });
        }
        let known = nearest(typed, fields).map_or_else(
            || {
                format!(
                    "use one of `{}`.",
                    Vec::from_iter(fields.iter().map(|it| it.key.as_str())).join("`, `")
                )
            },
            |key| format!("did you mean `{key}`?"),
        );
        let error = Diagnostic::new(format!("unknown column {}", quoted(typed))).code(Code::UnknownKey);
        Err(error.hint(format!("{known} To keep a column of your own, start its name with `note`")))
    }
}

impl Sheet {
    fn read(text: &str, fields: &[Field]) -> diagnostic::Result<Self> {
        let known: Vec<_> = fields.iter().map(|field| field.key.as_str()).chain(LABELS).collect();
        let (header, mut rows) = sheet::read(text, &known)?.ok_or_else(|| {
            let error = Diagnostic::new("the sheet has no header that names a flag of this command");
            error
                .code(Code::Missing)
                .hint(format!("start it with a row that has some of `{}`", known.join("`, `")))
        })?;
        let mut columns: Vec<Column> = Vec::new();
        for typed in &header.cells {
            let column = Column::named(typed, fields).map_err(|error| error.at(header.span.clone()))?;
            if !column.name.is_empty() && columns.iter().any(|other| other.name == column.name) {
                let error = Diagnostic::new(format!("two columns are named {}", quoted(&column.name)));
                return Err(error.code(Code::Conflict).at(header.span).hint("keep one of them"));
            }
            columns.push(column);
        }
        rows.retain(|row| !row.cells[0].starts_with("```"));
        let cells = rows.iter().filter(|row| !is_total(row)).flat_map(|row| columns.iter().zip(&row.cells));
        let figures = cells.filter(|(column, _)| column.is_key && column.name != "rules");
        let decimal_mark = numbers::decimal_mark(figures.map(|(_, cell)| cell.as_str()));
        Ok(Self { columns, rows, decimal_mark })
    }

    /// A cell, where a number such as `14.000` is settled by the sheet's other numbers or else left in doubt.
    fn content(&self, cell: &str) -> Content {
        match (numbers::read_decimal(cell), self.decimal_mark) {
            (Err(Unreadable::Ambiguous { decimals, .. }), Some(mark)) if cell.contains(mark) => {
                decimals.into()
            }
            (Err(Unreadable::Ambiguous { decimals, .. }), None) if cell.ends_with(".000") => {
                Content::Number { typed: cell.into(), number: decimals, is_doubtful: true }
            }
            _ => Content::Text { text: cell.into(), decimal_mark: self.decimal_mark },
        }
    }

    /// The keys that a row gives.
    fn keys(&self, row: &Row) -> diagnostic::Result<Value> {
        let mut keys = Value::default();
        for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            match self.columns.get(index) {
                Some(column) if column.is_key => keys.set(Value::new(&column.name, self.content(cell))),
                // A first column with no name holds the rows' own names or numbers.
                Some(column) if !column.name.is_empty() || index == 0 => {}
                _ => {
                    let error =
                        Diagnostic::new(format!("the cell {} is in a column with no name", quoted(cell)));
                    let hint = "name the column, or put quotes round a cell that has a separator in it";
                    return Err(error.code(Code::UnknownKey).hint(hint));
                }
            }
        }
        Ok(keys)
    }
}

fn is_total(row: &Row) -> bool {
    TOTALS.contains(&names::fold(&row.cells[0]).as_str())
}

fn render(diagnostic: &Diagnostic, file: &Text) -> String {
    diagnostic.render(file.name.as_deref().unwrap_or_default(), &file.text, true)
}

/// What was said of a row's request, as said of its line.
fn of_row(remark: &Remark, row: &Row) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(&remark.message).code(remark.code).at(row.span.clone());
    diagnostic.hint.clone_from(&remark.hint);
    diagnostic
}

/// Answers each row. Its cells are laid over `flags`, the keys that the command line gives.
pub(super) fn run<Q: Question<Figures = Explained<A>>, A: Records>(
    path: &Path,
    flags: &Value,
    format: Format,
) -> Result {
    // A mistake in a flag is no row's fault.
    flags.read::<Q>()?;
    let file = source::text(path)?;
    let blame = |error: Diagnostic| Failure::in_file(error, &file);
    let sheet = Sheet::read(&file.text, &form::<Q>()).map_err(blame)?;
    let cancel = job::interruption();
    let memory = &ask::free_memory();

    let mut table = Table::new(&"l".repeat(sheet.columns.len() + 1));
    table.heading(sheet.columns.iter().map(|column| output::title(&column.name)).chain(["Answer".into()]));
    let mut records = Vec::new();
    let mut warnings = Vec::new();
    for row in sheet.rows.iter().take_while(|_| !job::was_interrupted()) {
        let blame_row = |error: Diagnostic| blame(error.at(row.span.clone()));
        let mut warn = |remark: Remark| {
            if warnings.len() < MOST_WARNINGS {
                failure::tell(&render(&of_row(&remark, row).warning(), &file));
            }
            warnings.push(Remark { line: Some(row.line as usize), ..remark });
        };
        let mut keys = if is_total(row) { Value::default() } else { sheet.keys(row).map_err(blame_row)? };
        if keys.entries().is_empty() {
            let warning = Diagnostic::new("this row is left out, because it is a total or gives no figure");
            warn(*Box::from(warning.code(Code::Unused).warning()));
            continue;
        }
        keys.set(Value::new("explain", Content::Switch(format == Format::Table)));
        let request: Q = keys.over(flags).read().map_err(blame_row)?;
        let job = ask::Job {
            cancel,
            progress: &mut |_, _| (),
            memory,
            host: ask::SYSTEM,
            charts: chart::Size::Picture,
            file: None,
        };
        let answer = ask::ask(request, job).map_err(|error| blame(of_row(&error, row)))?;
        answer.warnings.into_iter().for_each(warn);

        let cells =
            || row.cells.iter().map(String::as_str).chain(std::iter::repeat("")).take(sheet.columns.len());
        let named = sheet.columns.iter().zip(cells()).filter(|(column, _)| !column.name.is_empty());
        let mut record: Keys =
            named.map(|(column, cell)| (format!("in_{}", column.name), cell.into())).collect();
        record.extend(answer.figures.figures.figures());
        records.push(record);
        if let Some(explanation) = answer.figures.explanation {
            table.row(cells().chain([explanation.verdict.as_str()]));
        }
    }
    if warnings.len() > MOST_WARNINGS {
        failure::warn(Diagnostic::new(format!(
            "{} more warnings are left out",
            warnings.len() - MOST_WARNINGS
        )));
    }
    if records.is_empty() {
        return Err(blame(Diagnostic::new("there is no row to answer below the header").code(Code::Missing)));
    }
    match format {
        Format::Table => output::print(&table.draw()),
        Format::Json => output::print_json(&serde_json::json!({ "rows": records, "warnings": warnings })),
        Format::Csv => output::print_records(&records),
    }
}
