//! `battle units`: OGame's catalogue, or a scenario's derived figures.

use std::path::PathBuf;

use battle::{Figure, UnitSheet};
use input::numbers::{grouped, trimmed};

use super::scenario::Joined;
use crate::{
    failure::Result,
    output::{self, Format, FormatArg, Table, title},
    source::Source,
};

/// OGame's catalogue, or a scenario's units after technology, bonuses and mass
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft battle units\n  theorycraft examples aleryos-ambush | theorycraft battle units -"
)]
pub(crate) struct Args {
    /// The scenario, or - for standard input [default: list OGame's catalogue]
    file: Option<PathBuf>,
    /// Which of OGame's catalogues to list
    #[arg(long, default_value = "v7", value_parser = ["v7", "classic"], ignore_case = true, conflicts_with = "file")]
    catalogue: String,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let sheet = match &self.file {
            Some(file) => battle::scenario_sheet(&Joined::new(Source::read(file)?, file)?.parse()?),
            None => battle::catalogue_sheet(&self.catalogue)?,
        };
        match self.output.format {
            Format::Table => output::print(&draw(&sheet)),
            Format::Json => output::print_json(&sheet),
            Format::Csv => {
                let header = sheet.units[0].iter().map(|&(key, _)| key.to_owned()).collect();
                let rows = sheet.units.iter().map(|row| row.iter().map(|(_, figure)| bare(figure)).collect());
                output::print_csv([header].into_iter().chain(rows))
            }
        }
    }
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
    let is_single = |(_, figure): &&(_, Figure)| !matches!(figure, Figure::Against(_));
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
        let name = row.iter().find(|&&(key, _)| key == "name").map(|(_, name)| format!("  {}", bare(name)));
        for (_, figure) in row {
            let Figure::Against(others) = figure else { continue };
            for (line, others) in others.chunks(3).enumerate() {
                let label = name.clone().filter(|_| line == 0).unwrap_or_default();
                lists.row([label, bare(&Figure::Against(others.to_vec()))]);
            }
        }
    }
    table.draw() + &lists.draw()
}
