//! `atc replay`.

use std::path::PathBuf;

use atc::{Command, Game, Layout, Playback, Replay};

use super::{
    records,
    watch::{Reel, watch},
};
use crate::{
    failure::Result,
    output::{self, Format, FormatArg},
    source::Source,
};

const MAX_BYTES: usize = 256 << 20;

/// Watch a recorded game, with pause, step, back and speed
///
/// With --format json or csv, or without a terminal, it prints how the game ended.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft atc autopilot --planes 20 --save game.json\n  theorycraft atc replay game.json"
)]
pub(super) struct Args {
    /// The replay [default: your last game]
    file: Option<PathBuf>,
    /// Use the original's screen
    #[arg(long)]
    classic: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl Reel for Playback {
    fn at(&mut self, clock: u64) -> (Game, Vec<Command>) {
        Self::at(self, clock)
    }

    fn last_clock(&self) -> Option<u64> {
        Some(Self::last_clock(self))
    }
}

impl Args {
    pub(super) fn run(self) -> Result {
        let source = Source::read_at_most(&self.file.map_or_else(records::last_replay, Ok)?, MAX_BYTES)?;
        let replay = Replay::parse(&source.text).map_err(|error| source.blame(error))?;
        let (name, seed) = (replay.name.clone(), replay.seed);
        let mut playback = Playback::new(replay).map_err(|error| source.blame(error))?;
        let (end, _) = Playback::at(&playback, u64::MAX);
        if self.output.format == Format::Table && std::io::IsTerminal::is_terminal(&std::io::stdout()) {
            return watch(end.field(), &mut playback, Layout::Qwerty, self.classic);
        }
        let (sky, loss) = (end.sky(), end.loss().map(|loss| loss.to_string()));
        let summary = serde_json::json!({ "field": name, "seed": seed, "safe": sky.safe, "updates": sky.clock, "loss": loss });
        output::print_record(self.output.format, &summary)
    }
}
