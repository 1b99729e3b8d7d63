//! `completions`, `man` and `schema`, all made from the program's own definitions.

use std::path::PathBuf;

use clap::{Command, CommandFactory};

use crate::{
    failure::Result,
    files::{self, Force},
    output,
};

/// Print the script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  theorycraft completions bash > theorycraft.bash")]
pub(crate) struct Completions {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Command::command(), "theorycraft", &mut script);
        output::print_bytes(&script)
    }
}

/// Print the main man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  theorycraft man man1")]
pub(crate) struct Man {
    /// The folder to write them in, such as ~/.local/share/man/man1
    folder: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

fn page(command: &Command) -> Vec<u8> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page).expect("a vector takes any write");
    page
}

fn with_subcommands(command: &Command) -> Vec<&Command> {
    [command].into_iter().chain(command.get_subcommands().flat_map(with_subcommands)).collect()
}

impl Man {
    pub(crate) fn run(self) -> Result {
        let mut command = crate::Command::command().disable_help_subcommand(true);
        command.build();
        let Some(folder) = self.folder.filter(|folder| folder != "-") else {
            return output::print_bytes(&page(&command));
        };
        files::make_folder(&folder)?;
        // Every page is checked before the first is written, so that two releases' pages are never mixed.
        let mut pages = Vec::new();
        for command in with_subcommands(&command) {
            let name = command.get_display_name().unwrap_or(command.get_name());
            let page = page(command);
            pages.push((self.force.claim_for(&folder.join(format!("{name}.1")), &page)?, page));
        }
        pages.iter().try_for_each(|(file, page)| file.write(page))
    }
}

/// Print the JSON Schema of every question's request and answer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  theorycraft schema > theorycraft.schema.json")]
pub(crate) struct Schema {}

impl Schema {
    pub(crate) fn run(self) -> Result {
        output::print_bytes(format!("{:#}\n", ask::schema().as_value()).as_bytes())
    }
}
