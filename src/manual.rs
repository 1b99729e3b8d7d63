//! `completions` and `man`, both made from the flags' own definitions.

use std::path::{Path, PathBuf};

use clap::{Command, CommandFactory};

use crate::{failure::Result, files, output};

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
    /// Where to write them, such as ~/.local/share/man/man1
    folder: Option<PathBuf>,
}

fn page(command: &Command) -> Vec<u8> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page).expect("a vector takes any write");
    page
}

fn write_pages(command: &Command, folder: &Path) -> Result {
    let name = command.get_display_name().unwrap_or(command.get_name());
    files::write_whole(&folder.join(format!("{name}.1")), &page(command))?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}

impl Man {
    pub(crate) fn run(self) -> Result {
        let mut command = crate::Command::command().disable_help_subcommand(true);
        command.build();
        let Some(folder) = &self.folder else { return output::print_bytes(&page(&command)) };
        files::make_folder(folder)?;
        write_pages(&command, folder)
    }
}
