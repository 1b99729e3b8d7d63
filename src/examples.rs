//! `examples`: files to start from.

use std::io::{self, IsTerminal};

use ask::examples;
use diagnostic::Diagnostic;

use crate::{
    failure::Result,
    files::Force,
    job,
    output::{self, Format, FormatArg, Table},
};

/// List the built-in examples, or print one to start from
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples\n  theorycraft examples ferion-invasion --save mine.toml"
)]
pub(crate) struct Args {
    /// The example to print
    name: Option<String>,
    /// Write it to this file. Use this for a saved game, which some shells damage with `>`
    #[arg(long, value_name = "FILE", requires = "name")]
    save: Option<std::path::PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        if let Some(name) = &self.name {
            let example = examples::named(name)?;
            if let Some(path) = &self.save {
                return self.force.claim_for(path, example.bytes)?.write(example.bytes);
            }
            if str::from_utf8(example.bytes).is_err() && io::stdout().is_terminal() {
                let name = example.name();
                let error = Diagnostic::new("this example is a saved game, which cannot be shown as text");
                return Err(error
                    .hint(format!("keep it with `theorycraft examples {name} --save {name}.sav`"))
                    .into());
            }
            return output::print_bytes(example.bytes);
        }
        let answer = job::ask(examples::ExamplesRequest {}, None, "")?;
        match self.output.format {
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_records(&answer.figures.examples),
            Format::Table => {
                let mut table = Table::new("ll");
                answer.figures.examples.iter().for_each(|example| table.row([example.name, example.about]));
                output::print(&format!("{}\nPrint one with `theorycraft examples NAME`.\n", table.draw()))
            }
        }
    }
}
