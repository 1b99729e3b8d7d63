//! `atc check`.

use std::path::PathBuf;

use atc::{Field, GateKind, Reading, screen};
use diagnostic::Diagnostic;

use super::fields;
use crate::{
    failure::{self, Result},
    output::{self, Format, FormatArg},
};

/// Every pair of gates is tried, so a field with more than this many is not.
const MAX_GATES: usize = 200;

/// Report every mistake in a field, show its map, and warn of flights that can never get home
#[derive(clap::Args)]
#[command(after_help = "Example:\n  theorycraft examples airstrip > mine\n  theorycraft atc check mine")]
pub(super) struct Args {
    /// A name from -l, a file, or - for standard input
    field: PathBuf,
    #[command(flatten)]
    output: FormatArg,
}

fn doubts(field: &Field) -> Vec<Diagnostic> {
    let mut doubts = Vec::new();
    if field.gates.len() > MAX_GATES {
        doubts.push(Diagnostic::new(format!(
            "with over {MAX_GATES} exits and airports, the flights were not tried"
        )));
    } else {
        let doomed: Vec<_> = atc::doomed_flights(field).collect();
        for flights in doomed.chunk_by(|a, b| a.1 == b.1) {
            let origins: Vec<String> = flights.iter().map(|(origin, _)| origin.to_string()).collect();
            let message =
                format!("a plane for {} can never get home from {}", flights[0].1, origins.join(", "));
            let hint = "a runway needs an inside cell before and after it, an exit must point at one, and a plane needs room to climb or descend";
            doubts.push(Diagnostic::new(message).hint(hint));
        }
    }
    let counts = [GateKind::Exit, GateKind::Airport].map(|kind| field.gates_of(kind).len());
    for (what, _) in [("exits", counts[0]), ("airports", counts[1]), ("beacons", field.beacons.len())]
        .into_iter()
        .filter(|&(_, count)| count > 10)
    {
        doubts.push(Diagnostic::new(format!("commands can name only the first ten {what}")));
    }
    doubts.into_iter().map(Diagnostic::warning).collect()
}

fn preview(field: &Field) -> String {
    let row = |row: &Vec<(char, _)>| {
        row.iter().map(|&(character, _)| character).collect::<String>().trim_end().to_owned() + "\n"
    };
    let [exits, airports] = [GateKind::Exit, GateKind::Airport].map(|kind| field.gates_of(kind).len());
    format!(
        "{}{} x {}; exits: {exits}, airports: {airports}, beacons: {}. An update every {} s, and a plane about every {}.\n",
        screen::map(field).iter().map(row).collect::<String>(),
        field.width,
        field.height,
        field.beacons.len(),
        field.update,
        field.newplane,
    )
}

impl Args {
    pub(super) fn run(self) -> Result {
        let source = fields::find(Some(&self.field))?.source()?;
        let Reading { field, mut remarks } = Field::read(&source.text);
        remarks.extend(field.iter().flat_map(doubts));
        if self.output.format == Format::Table {
            output::print(&field.as_ref().map_or(String::new(), preview))?;
            remarks.iter().for_each(|remark| failure::tell(&source.render(remark)));
        } else {
            let remark = |remark: &Diagnostic| {
                let line =
                    remark.span.as_ref().map(|span| source.text[..span.start].matches('\n').count() + 1);
                let level = if remark.is_warning { "warning" } else { "error" };
                serde_json::json!({ "level": level, "line": line, "message": remark.message, "hint": remark.hint })
            };
            let remarks: Vec<_> = remarks.iter().map(remark).collect();
            match self.output.format {
                Format::Csv => output::print_records(&remarks)?,
                _ => {
                    output::print_json(&serde_json::json!({ "valid": field.is_some(), "remarks": remarks }))?
                }
            }
        }
        match remarks.iter().filter(|remark| !remark.is_warning).count() {
            0 => Ok(()),
            errors => Err(Diagnostic::new(format!("the field cannot be played; mistakes: {errors}")).into()),
        }
    }
}
