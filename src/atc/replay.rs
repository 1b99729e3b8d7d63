//! `atc replay`.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use ask::atc::{ReplayRequest, ReplayedGame};
use atc::{Command, Game, Layout, Playback, Replay};
use diagnostic::printable;
use input::numbers::counted;

use super::{
    records,
    watch::{Timeline, watch},
};
use crate::{
    failure::Result,
    job,
    output::{self, Format, FormatArg},
    source,
};

/// Watch a recorded game. You can pause it, step through it and change its speed
///
/// With --format json or csv, or when the output is not a terminal, it only prints how the game ended.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft atc autopilot --planes 20 --save game.json\n  theorycraft atc replay game.json"
)]
pub(super) struct Args {
    /// The replay's file [default: your last game]
    file: Option<PathBuf>,
    /// Use the original's screen
    #[arg(long)]
    classic: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl Timeline for Playback {
    fn at(&mut self, clock: u64) -> (Game, Vec<Command>) {
        Self::at(self, clock)
    }

    fn last_clock(&self) -> Option<u64> {
        Some(Self::last_clock(self))
    }
}

fn summary(game: &ReplayedGame) -> String {
    format!(
        "On {} with seed {}, the game ended after {} with {} safe.\n{}\n",
        printable(&game.field),
        game.seed,
        counted(game.updates, "update"),
        counted(game.safe, "plane"),
        game.loss.as_deref().unwrap_or("It was not lost."),
    )
}

fn show(path: &Path, is_classic: bool) -> Result {
    let bytes = source::read_at_most(path, ask::MAX_FILE_BYTES)?;
    let playback = Replay::parse(&input::decode(&bytes)).and_then(Playback::new);
    let mut playback = playback.map_err(|error| source::blame(path, error))?;
    let (start, _) = Playback::at(&playback, 1);
    watch(start.field(), &mut playback, Layout::Qwerty, is_classic)
}

impl Args {
    pub(super) fn run(self) -> Result {
        let path = self.file.map_or_else(records::last_replay, Ok)?;
        if self.output.format == Format::Table && io::stdout().is_terminal() {
            return show(&path, self.classic);
        }
        let answer = job::ask(ReplayRequest::default(), Some(source::file(&path)?), "")?;
        match self.output.format {
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(super::columns(
                &["field", "seed", "safe", "updates", "loss"],
                &[answer.figures],
            )),
            Format::Table => output::print(&summary(&answer.figures)),
        }
    }
}
