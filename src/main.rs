//! The command line: flags in, one library call, text out.

mod battle;
mod examples;
mod failure;
mod input;
mod job;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// Exact, fast simulators that tell a strategy player what will happen before they commit.
#[derive(Parser)]
#[command(name = "theorycraft", version, max_term_width = 100)]
#[command(after_help = "Example:\n  theorycraft examples ogame-raid | theorycraft battle odds -")]
enum Command {
    /// Space battles in Aleryos, Ferion and OGame
    #[command(subcommand)]
    Battle(battle::Command),
    Examples(examples::Args),
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Battle(command) => command.run(),
        Command::Examples(args) => args.run(),
    };
    done.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
