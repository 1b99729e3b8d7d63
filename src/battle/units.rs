//! `battle units`: OGame's catalogue, or a scenario's derived figures.

use std::path::PathBuf;

use ask::battle::UnitsRequest;
use battle::{Catalogue, Figure, questions::UnitSheet};
use input::numbers::{grouped, trimmed};

use super::{scenario, words};
use crate::{
    failure::Result,
    job,
    output::{self, Format, FormatArg, Table, title},
};

/// So many entries of a list go on one line.
const ENTRIES_A_LINE: usize = 3;

/// OGame's catalogue, or a scenario's units after technology, bonuses and mass
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft battle units\n  theorycraft examples aleryos-ambush | theorycraft battle units -"
)]
pub(crate) struct Args {
    /// The scenario, or - for standard input [default: list OGame's catalogue]
    file: Option<PathBuf>,
    /// Which of OGame's catalogues to list: v7 or classic [default: v7]
    #[arg(long, value_parser = |name: &str| input::Value::new("catalogue", name).read::<Catalogue>(), conflicts_with = "file")]
    catalogue: Option<Catalogue>,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (scenario, designs) = self.file.as_deref().map(scenario::with_designs).transpose()?.unzip();
        let request = UnitsRequest { scenario, designs: designs.flatten(), catalogue: self.catalogue };
        let answer = job::ask(request, None, "units")?;
        let sheet = &answer.figures;
        match self.output.format {
            Format::Table => output::print(&draw(sheet)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(rows(sheet)),
        }
    }
}

/// A row for each unit. What another reading changes has columns of its own at the right.
fn rows(sheet: &UnitSheet) -> Vec<Vec<String>> {
    let mut header = Vec::from_iter(sheet.units[0].keys().map(|&key| key.to_owned()));
    let mut rows = Vec::from_iter(sheet.units.iter().map(|row| Vec::from_iter(row.values().map(bare))));
    for reading in &sheet.readings {
        header.extend(reading.units[0].keys().map(|key| format!("{key} with {}", reading.switch)));
        for (row, changed) in rows.iter_mut().zip(&reading.units) {
            row.extend(changed.values().map(bare));
        }
    }
    [header].into_iter().chain(rows).collect()
}

/// A line for each figure that another reading changes.
fn readings(sheet: &UnitSheet) -> String {
    let mut lines = Vec::new();
    for reading in &sheet.readings {
        for (usual, changed) in sheet.units.iter().zip(&reading.units) {
            for (key, figure) in changed.iter().filter(|&(key, figure)| usual[key] != *figure) {
                let name = bare(&usual["name"]);
                lines.push(format!(
                    "With {}, {name}'s {}: {}",
                    reading.switch,
                    key.replace('_', " "),
                    bare(figure)
                ));
            }
        }
    }
    words::open_rules("These figures would change.", lines)
}

fn bare(figure: &Figure) -> String {
    match figure {
        Figure::Text(text) => text.clone(),
        Figure::Whole(number) => number.to_string(),
        Figure::Number(number) | Figure::Chance(number) => number.to_string(),
        Figure::Against(others) => {
            others.iter().map(|(name, number)| format!("{name} {number}")).collect::<Vec<_>>().join(", ")
        }
        Figure::None => String::new(),
    }
}

/// The single figures in one table, and below it each list, which would make the table too wide.
fn draw(sheet: &UnitSheet) -> String {
    let is_single = |(_, figure): &(_, &Figure)| !matches!(figure, Figure::Against(_));
    let columns = || sheet.units[0].iter().filter(is_single);
    let alignment: String =
        columns().map(|(_, figure)| if matches!(figure, Figure::Text(_)) { 'l' } else { 'r' }).collect();
    let (mut table, mut lists) = (Table::new(&alignment), Table::new("ll"));
    table.heading(columns().map(|(key, _)| title(key)));
    for (key, _) in sheet.units[0].iter().filter(|column| !is_single(column)) {
        lists.gap();
        lists.heading([title(key)]);
    }
    for row in &sheet.units {
        table.row(row.iter().filter(is_single).map(|(_, figure)| match figure {
            Figure::Whole(number) => grouped(*number as f64, 0),
            Figure::Number(number) => trimmed(*number, 3),
            Figure::Chance(chance) => trimmed(chance * 100.0, 2) + "%",
            other => bare(other),
        }));
        for figure in row.values() {
            let Figure::Against(others) = figure else { continue };
            let mut label = format!("  {}", bare(&row["name"]));
            let entries = Vec::from_iter(others.iter().map(|(name, number)| format!("{name} {number}")));
            entries
                .chunks(ENTRIES_A_LINE)
                .for_each(|line| lists.row([std::mem::take(&mut label), line.join(", ")]));
        }
    }
    words::spaced([table.draw() + &lists.draw(), words::paragraphs(&sheet.assumptions), readings(sheet)])
}
