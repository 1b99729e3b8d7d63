//! `battle`: Aleryos, Ferion and OGame.

mod campaign;
mod campaign_table;
mod design;
mod design_table;
mod fight;
mod import;
mod missiles;
mod odds;
mod odds_csv;
mod odds_table;
mod plan;
mod plan_table;
mod replay;
mod report_table;
mod scenario;
mod spoils_table;
mod sweep;
mod targets;
mod units;
mod unknowns_table;
mod words;

use ask::battle::WinChance;

use crate::{failure::Result, files::Destination};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Odds(odds::Args),
    Plan(plan::Args),
    Design(design::Args),
    Targets(targets::Args),
    Fight(fight::Args),
    Replay(replay::Args),
    Sweep(sweep::Args),
    Campaign(campaign::Args),
    Import(import::Args),
    Units(units::Args),
    Missiles(missiles::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Odds(args) => args.run(),
            Self::Plan(args) => args.run(),
            Self::Design(args) => args.run(),
            Self::Targets(args) => args.run(),
            Self::Fight(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Sweep(args) => args.run(),
            Self::Campaign(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Units(args) => args.run(),
            Self::Missiles(args) => args.run(),
        }
    }
}

fn chance(typed: &str) -> diagnostic::Result<WinChance> {
    WinChance::read(&input::Value::new("win", typed))
}

/// Writes a file if one was asked for, and prints the answer unless that file is standard output.
fn save_and_print(file: Option<(Destination, impl AsRef<[u8]>)>, print: impl FnOnce() -> Result) -> Result {
    let Some((destination, content)) = file else { return print() };
    // Neither a full disk nor a closed pipe may cost the other its result.
    let saved = destination.write(content.as_ref());
    saved.and(if destination.is_standard_output() { Ok(()) } else { print() })
}
