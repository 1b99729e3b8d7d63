//! `examples`: the files under `examples/`, built into the binary.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use diagnostic::{Diagnostic, names};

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
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Clone, Copy)]
pub(crate) struct Example {
    path: &'static str,
    bytes: &'static [u8],
}

macro_rules! examples {
    ($($path:literal),* $(,)?) => {
        &[$(Example { path: $path, bytes: include_bytes!(concat!("../examples/", $path)) }),*]
    };
}

const EXAMPLES: &[Example] = examples![
    "battle/aleryos-ambush.toml",
    "battle/aleryos-fortress.toml",
    "battle/aleryos-landing.toml",
    "battle/ferion-dogfight.toml",
    "battle/ferion-invasion.toml",
    "battle/ferion-ministers.toml",
    "battle/ferion-campaign.toml",
    "battle/ogame-raid.toml",
    "battle/ogame-alliance.toml",
    "battle/ogame-armada.toml",
    "battle/ogame-guesses.toml",
    "battle/ogame-report.txt",
    "battle/ogame-fleet.txt",
    "atc/airstrip.field",
    "atc/estuary.field",
    "atc/twin-cities.field",
    "atc/rush-hour.field",
    "atc/maelstrom.field",
    "atc/default.field",
    "atc/manual.field",
    "openttd/coal-line.toml",
    "openttd/town-bus.toml",
    "openttd/two-towns.toml",
    "openttd/farm-and-factory.toml",
    "openttd/neglected-company.sav",
];

fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
}

impl Example {
    pub(crate) fn name(self) -> &'static str {
        stem(self.path)
    }

    /// The comment on its first line.
    fn about(self) -> &'static str {
        let text =
            str::from_utf8(self.bytes).unwrap_or("A saved game of OpenTTD, with much for `advise` to find");
        text.lines().next().unwrap_or("").trim_start_matches(['#', ' '])
    }

    fn print(self) -> Result {
        if str::from_utf8(self.bytes).is_err() && io::stdout().is_terminal() {
            let (name, error) = (self.name(), Diagnostic::new("this example is a saved game, and no text"));
            return Err(error
                .hint(format!("keep it with `theorycraft examples {name} > {name}.sav`"))
                .into());
        }
        output::print_bytes(self.bytes)
    }
}

/// The example with this name or path.
pub(crate) fn named(name: &str) -> Option<Example> {
    EXAMPLES.iter().copied().find(|example| names::fold(example.name()) == names::fold(stem(name)))
}

impl Args {
    pub(crate) fn run(self) -> Result {
        if let Some(name) = &self.name {
            let known: Vec<_> = EXAMPLES.iter().map(|example| example.name()).collect();
            return named(name).ok_or_else(|| names::unknown("example", name, &known))?.print();
        }
        let entry =
            |example: &Example| serde_json::json!({ "name": example.name(), "about": example.about() });
        let entries: Vec<_> = EXAMPLES.iter().map(entry).collect();
        match self.output.format {
            Format::Json => output::print_json(&serde_json::json!({ "examples": entries })),
            Format::Csv => output::print_records(&entries),
            Format::Table => {
                let mut table = Table::new("ll");
                EXAMPLES.iter().for_each(|example| table.row([example.name(), example.about()]));
                output::print(&format!("{}\nPrint one with `theorycraft examples NAME`.\n", table.draw()))
            }
        }
    }
}
