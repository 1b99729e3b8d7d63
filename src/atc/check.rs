//! `atc check`.

use std::path::PathBuf;

use ask::atc::{CheckRequest, FieldCheck, FieldRemark, RadarMap, RemarkLevel};
use diagnostic::Diagnostic;
use input::numbers::counted;

use super::fields;
use crate::{
    failure::{self, Result},
    job,
    output::{self, Format, FormatArg},
};

/// Show a field's map, every mistake in it, and any flight that is impossible
#[derive(clap::Args)]
#[command(after_help = "Example:\n  theorycraft examples airstrip --save mine\n  theorycraft atc check mine")]
pub(super) struct Args {
    /// A name that `atc -l` lists, a file, or - for standard input
    field: PathBuf,
    #[command(flatten)]
    output: FormatArg,
}

fn description(map: &RadarMap) -> String {
    format!(
        "The field is {} cells wide and {} high, with {}, {} and {}.\n\
         It has an update every {}, and a new plane about every {}.\n",
        map.width,
        map.height,
        counted(map.exits.len(), "exit"),
        counted(map.airports.len(), "airport"),
        counted(map.beacons.len(), "beacon"),
        counted(map.update, "second"),
        counted(map.newplane, "update"),
    )
}

fn print_csv(remarks: &[FieldRemark]) -> Result {
    const COLUMNS: [&str; 5] = ["level", "line", "message", "hint", "code"];
    output::print_csv(super::columns(&COLUMNS, remarks))
}

impl Args {
    pub(super) fn run(self) -> Result {
        let field = fields::find(Some(&self.field))?.read()?;
        let answer = job::ask(CheckRequest { field }, None, "")?;
        let FieldCheck { valid, remarks, map, radar } = &answer.figures;
        let errors = Vec::from_iter(remarks.iter().filter(|remark| remark.level == RemarkLevel::Error));
        match self.output.format {
            Format::Json => output::print_json(&answer)?,
            Format::Csv => print_csv(remarks)?,
            Format::Table => {
                errors.iter().for_each(|error| failure::tell(&error.remark.for_terminal));
                if let (Some(radar), Some(map)) = (radar, map) {
                    output::print(&format!("{radar}{}", description(map)))?;
                }
            }
        }
        if *valid {
            return Ok(());
        }
        let mistakes = counted(errors.len(), "mistake");
        Err(Diagnostic::new(format!("the field cannot be played, because it has {mistakes}")).into())
    }
}
