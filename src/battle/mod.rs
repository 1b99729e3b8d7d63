//! `battle`: Aleryos, Ferion and OGame.

mod odds;
mod odds_csv;
mod odds_table;
mod units;

use std::path::Path;

use battle::Scenario;

use crate::{failure::Result, input::Source};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Odds(odds::Args),
    Units(units::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Odds(args) => args.run(),
            Self::Units(args) => args.run(),
        }
    }
}

fn read_scenario(path: &Path) -> Result<Scenario> {
    let source = Source::read(path)?;
    let scenario = Scenario::parse(&source.text).map_err(|error| source.blame(error))?;
    source.warn(scenario.warnings());
    Ok(scenario)
}
