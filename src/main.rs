//! The command line: flags in, one library call, text out.

mod atc;
mod battle;
mod examples;
mod failure;
mod files;
mod job;
mod keyboard;
mod manual;
mod openttd;
mod output;
mod serve;
mod source;
mod terminal;
mod transport;

use std::{path::PathBuf, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};

/// Exact, fast simulators that tell a strategy player what will happen before they commit.
#[derive(Parser)]
#[command(name = "theorycraft", version, max_term_width = 100)]
#[command(after_help = "Example:\n  theorycraft examples ogame-raid | theorycraft battle odds -")]
enum Command {
    /// Space battles in Aleryos, Ferion and OGame
    #[command(
        subcommand,
        after_help = "Example:\n  theorycraft examples ferion-invasion | theorycraft battle odds -"
    )]
    Battle(battle::Command),
    Atc(atc::Args),
    /// OpenTTD's mechanics: calculators, forecasts and a route simulator
    #[command(subcommand, after_help = "Example:\n  theorycraft openttd income --cargo coal --distance 80")]
    Openttd(Box<openttd::Command>),
    Serve(serve::Args),
    Examples(examples::Args),
    Completions(manual::Completions),
    Man(manual::Man),
    Schema(manual::Schema),
}

fn main() -> ExitCode {
    files::report_size_limit();
    // Through a link named `atc`, the program is the game.
    let program = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let is_atc = program.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("atc"));
    let words = if is_atc { atc::Args::command() } else { Command::command() }.get_matches();
    let command = if is_atc {
        atc::Args::from_arg_matches(&words).map(Command::Atc)
    } else {
        Command::from_arg_matches(&words)
    };
    let done = match command.unwrap_or_else(|error| error.exit()) {
        Command::Battle(command) => command.run(),
        Command::Atc(args) => args.run(),
        Command::Openttd(command) => command.run(),
        Command::Serve(args) => args.run(),
        Command::Examples(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
        Command::Schema(args) => args.run(),
    };
    if done.is_ok() && job::was_interrupted() {
        failure::warn(diagnostic::Diagnostic::new("stopped early; this is the result so far"));
    }
    done.map_or_else(|failure| failure.report(output::Format::asked_by(&words)), |()| ExitCode::SUCCESS)
}
