//! `atc autopilot`.

use std::{collections::VecDeque, path::PathBuf};

use ask::{
    Answer,
    atc::{AtcSeed, AutopilotRequest, AutopilotResult, FieldFile, MOST_GAMES, MOST_PLANES},
};
use atc::{AutopilotGame, Command, Flight, Game};
use diagnostic::{Diagnostic, printable};
use input::{
    Value, Whole,
    numbers::{counted, grouped},
};

use super::{
    GameArgs, fields,
    watch::{Timeline, watch},
};
use crate::{
    failure::Result,
    files::{Destination, Force},
    job,
    output::{self, Format, FormatArg, Table},
};

/// With more games than this, only those that went wrong get a row.
const MOST_ROWS: usize = 20;

/// How many updates the player can step back through while watching.
const REMEMBERED_UPDATES: usize = 10_000;

/// Let the autopilot fly. It sees and types only what a player can
#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(
    after_help = "Examples:\n  theorycraft atc autopilot -g maelstrom --watch\n  theorycraft atc autopilot --games 8 --planes 5000"
)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Stop once this many planes are safe [default: 1000, or never with --watch]
    #[arg(long, value_name = "N", value_parser = count::<MOST_PLANES>)]
    planes: Option<Whole<1, MOST_PLANES>>,
    /// Fly this many games. Their seeds count up from the one that -r gives
    #[arg(long, value_name = "N", value_parser = count::<MOST_GAMES>, conflicts_with_all = ["watch", "keys", "save"])]
    games: Option<Whole<1, MOST_GAMES>>,
    /// Show the game on the radar
    #[arg(long)]
    watch: bool,
    /// With --watch, use the original's screen
    #[arg(long, requires = "watch")]
    classic: bool,
    /// Write the keys that play this game. Each command is a line, and each update is an empty line
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Write the game as a replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// How many games to fly at once. The result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count::<1024>)]
    threads: Option<Whole<1, 1024>>,
    #[command(flatten)]
    output: FormatArg,
}

fn count<const MOST: u64>(typed: &str) -> std::result::Result<Whole<1, MOST>, Diagnostic> {
    Value::new("N", typed).read()
}

/// A game that is flown as it is watched.
struct LiveGame {
    flown: AutopilotGame,
    planes: u64,
    recent: VecDeque<(Game, Vec<Command>)>,
}

impl Timeline for LiveGame {
    fn at(&mut self, clock: u64) -> (Game, Vec<Command>) {
        while self.flown.game().sky().clock <= clock.max(1) && !self.flown.is_over(self.planes) {
            let before = self.flown.game().clone();
            self.recent.push_back((before, self.flown.step()));
            self.recent.drain(..self.recent.len().saturating_sub(REMEMBERED_UPDATES));
        }
        let index = self.recent.partition_point(|(game, _)| game.sky().clock < clock);
        self.recent.get(index).cloned().unwrap_or_else(|| (self.flown.game().clone(), Vec::new()))
    }

    fn last_clock(&self) -> Option<u64> {
        self.flown.is_over(self.planes).then(|| self.flown.game().sky().clock)
    }
}

impl Args {
    pub(super) fn run(self) -> Result {
        let field = fields::find(self.game.field.as_deref())?.read()?;
        let claim = |path: &Option<PathBuf>| path.as_deref().map(|path| self.force.claim(path)).transpose();
        let keys_file = claim(&self.keys)?;
        let replay_file = claim(&self.save)?;
        let is_recorded = keys_file.is_some() || replay_file.is_some();
        let mut answer =
            if self.watch { self.watch(field, is_recorded) } else { self.ask(field, is_recorded) }?;

        if let Some(replay) = answer.figures.replay.take() {
            if let Some(file) = &keys_file {
                file.write(replay.keys(self.game.layout.get()).as_bytes())?;
            }
            if let Some(file) = &replay_file {
                file.write(replay.to_json().as_bytes())?;
            }
        }
        match self.output.format {
            _ if keys_file.iter().chain(&replay_file).any(Destination::is_standard_output) => Ok(()),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_records(&answer.figures.games),
            Format::Table => output::print(&report(&answer.figures)),
        }
    }

    fn ask(&self, field: FieldFile, is_recorded: bool) -> Result<Answer<AutopilotResult>> {
        let request = AutopilotRequest {
            field: Some(field),
            seed: Some(AtcSeed(self.game.seed(self.classic)?)),
            planes: self.planes,
            games: self.games,
            threads: self.threads,
            record: Some(is_recorded),
        };
        job::ask(request, None, if self.games.is_some_and(|games| games.0 > 1) { "games" } else { "planes" })
    }

    fn watch(&self, field: FieldFile, is_recorded: bool) -> Result<Answer<AutopilotResult>> {
        let (field, warnings) = fields::open(field)?;
        let mut flown = AutopilotGame::new(field.field.clone(), self.game.seed(self.classic)?);
        if is_recorded {
            flown.record();
        }
        let planes = self.planes.map_or(u64::MAX, |planes| planes.0);
        let mut live = LiveGame { flown, planes, recent: VecDeque::new() };
        watch(&field.field, &mut live, self.game.layout.get(), self.classic)?;
        Ok(Answer { figures: AutopilotResult::of_game(&field, &live.flown), warnings })
    }
}

fn report(result: &AutopilotResult) -> String {
    let AutopilotResult { field, total, lost, games, .. } = result;
    let losses = match (games.len() as u64, *lost) {
        (1, 0) => "It did not lose the game.".into(),
        (1, _) => "Then it lost the game.".into(),
        (games, 0) => format!("It lost none of its {}.", counted(games, "game")),
        (games, lost) => format!("It lost {} of its {}.", grouped(lost as f64, 0), counted(games, "game")),
    };
    let headline = format!(
        "On {}, the autopilot brought {} home in {}. {losses}\n",
        printable(field),
        counted(total.safe, "plane"),
        counted(total.updates, "update"),
    );
    let has_row = |game: &&Flight| games.len() <= MOST_ROWS || game.loss.is_some() || game.stalled;
    let rows = Vec::from_iter(games.iter().filter(has_row).map(row));
    if rows.is_empty() {
        return headline;
    }
    let mut table = Table::new("rrrrrrl");
    table.heading([
        "Seed",
        "Planes safe",
        "Updates",
        "Updates per plane",
        "Commands",
        "Most in the air",
        "Result",
    ]);
    rows.into_iter().for_each(|row| table.row(row));
    format!("{headline}\n{}", table.draw())
}

fn row(game: &Flight) -> [String; 7] {
    let whole = |number: u64| grouped(number as f64, 0);
    let pace = if game.safe == 0 { "-".into() } else { grouped(game.updates as f64 / game.safe as f64, 2) };
    let end = match &game.loss {
        Some(loss) => loss,
        None if game.stalled => "The airports are full of planes that cannot leave.",
        None => "Not lost.",
    };
    [
        game.seed.to_string(),
        whole(game.safe),
        whole(game.updates),
        pace,
        whole(game.commands),
        game.most_flying.to_string(),
        end.into(),
    ]
}
