//! `examples`: files to start from.

use std::io::{self, IsTerminal};

use ask::examples;
use diagnostic::Diagnostic;

use crate::{
    failure::Result,
    output::{self, Format, FormatArg, Table},
};

/// List the built-in examples, or print one to start from
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples\n  theorycraft examples ferion-invasion > mine.toml"
)]
pub(crate) struct Args {
    /// The example to print
    name: Option<String>,
    /// Write it to this file. Unlike `>`, that keeps a saved game whole in every shell
    #[arg(long, value_name = "FILE", requires = "name")]
    save: Option<std::path::PathBuf>,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        if let Some(name) = &self.name {
            let example = examples::named(name)?;
            if let Some(path) = &self.save {
                return crate::files::write_whole(path, example.bytes);
            }
            if str::from_utf8(example.bytes).is_err() && io::stdout().is_terminal() {
                let (name, error) =
                    (example.name(), Diagnostic::new("this example is a saved game, and no text"));
                return Err(error
                    .hint(format!("keep it with `theorycraft examples {name} --save {name}.sav`"))
                    .into());
            }
            return output::print_bytes(example.bytes);
        }
        let entries = examples::listing();
        match self.output.format {
            Format::Json => output::print_json(&serde_json::json!({ "examples": entries })),
            Format::Csv => output::print_records(&entries),
            Format::Table => {
                let mut table = Table::new("ll");
                entries.iter().for_each(|entry| {
                    table.row(["name", "about"].map(|key| entry[key].as_str().unwrap_or_default()))
                });
                output::print(&format!("{}\nPrint one with `theorycraft examples NAME`.\n", table.draw()))
            }
        }
    }
}
