//! `atc autopilot`.

use std::{collections::VecDeque, ops::ControlFlow, path::PathBuf, sync::atomic::Ordering::Relaxed};

use atc::{Command, Flight, Game, Layout, Replay, Shift};
use diagnostic::{Diagnostic, printable};
use dice::trials::{self, Halt};
use input::numbers::grouped;

use super::{
    GameArgs,
    fields::{self, Chosen},
    watch::{Reel, watch},
};
use crate::{
    failure::{self, Result},
    files,
    job::{self, ThreadsArg},
    output::{self, Format, FormatArg, Table},
};

/// Let the autopilot fly, with only what a player can see and type
#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(
    after_help = "Examples:\n  theorycraft atc autopilot -g maelstrom --watch\n  theorycraft atc autopilot --games 8 --planes 5000"
)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Stop once this many planes are safe [default: 1000, or never with --watch]
    #[arg(long, value_name = "N", value_parser = job::count)]
    planes: Option<u64>,
    /// Fly this many games, on seeds that count up from -r
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000), conflicts_with_all = ["watch", "keys", "save"])]
    games: Option<u32>,
    /// Show the game on the radar
    #[arg(long)]
    watch: bool,
    /// With --watch, use the original's screen
    #[arg(long, requires = "watch")]
    classic: bool,
    /// Write the keys that play this game: a line a command, and an empty line an update
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Write the game as a replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    output: FormatArg,
}

/// One game, with as much of its past as is wanted.
struct Recording {
    shift: Shift,
    planes: u64,
    /// Each command, and `None` for each update.
    script: Option<Vec<Option<Command>>>,
    /// The last updates, to step back through.
    recent: VecDeque<(Game, Vec<Command>)>,
}

impl Recording {
    fn step(&mut self) -> Vec<Command> {
        let commands = self.shift.step();
        if let Some(script) = &mut self.script {
            script.extend(commands.iter().copied().map(Some).chain([None]));
        }
        commands
    }

    fn keys(&self, layout: Layout) -> String {
        let line =
            |command: &Option<Command>| command.map_or(String::new(), |command| command.keys(layout)) + "\n";
        self.script.iter().flatten().map(line).collect()
    }
}

impl Reel for Recording {
    fn at(&mut self, clock: u64) -> (Game, Vec<Command>) {
        const REMEMBERED: usize = 10_000;
        while self.shift.game().sky().clock <= clock.max(1) && !self.shift.is_over(self.planes) {
            let moment = (self.shift.game().clone(), self.step());
            self.recent.push_back(moment);
            self.recent.drain(..self.recent.len().saturating_sub(REMEMBERED));
        }
        let index = self.recent.partition_point(|(game, _)| game.sky().clock < clock);
        self.recent.get(index).cloned().unwrap_or_else(|| (self.shift.game().clone(), Vec::new()))
    }

    fn last_clock(&self) -> Option<u64> {
        self.shift.is_over(self.planes).then(|| self.shift.game().sky().clock)
    }
}

impl Args {
    pub(super) fn run(self) -> Result {
        let chosen = fields::find(self.game.field.as_deref())?.load()?;
        let (seed, planes) =
            (self.game.seed(), self.planes.unwrap_or(if self.watch { u64::MAX } else { 1000 }));
        let flights = match self.games {
            Some(games) => self.fly_many(&chosen, seed, planes, games),
            None => vec![self.fly_one(&chosen, seed, planes)?],
        };
        if flights.iter().any(|flight| flight.stalled) {
            let hint = "`theorycraft atc check` shows which flights are impossible";
            failure::warn(
                Diagnostic::new("planes that can never get home hold every letter, so no more come")
                    .hint(hint),
            );
        }
        self.report(&chosen, &flights)
    }

    fn fly_one(&self, chosen: &Chosen, seed: i32, planes: u64) -> Result<Flight> {
        let script = (self.keys.is_some() || self.save.is_some()).then(Vec::new);
        let mut recording = Recording {
            shift: Shift::new(chosen.field.clone(), seed),
            planes,
            script,
            recent: VecDeque::new(),
        };
        if self.watch {
            watch(&chosen.field, &mut recording, self.game.layout(), self.classic)?;
        } else {
            let cancel = job::interruption();
            job::with_progress("planes", |bar| {
                bar.set_length(planes);
                while !recording.shift.is_over(planes) && !cancel.load(Relaxed) {
                    recording.step();
                    if recording.shift.game().sky().clock.is_multiple_of(1024) {
                        bar.set_position(recording.shift.game().sky().safe);
                    }
                }
            });
        }
        if let Some(path) = &self.keys {
            files::write_whole(path, recording.keys(self.game.layout()).as_bytes())?;
        }
        if let Some(path) = &self.save {
            let replay = Replay::new(
                &chosen.name,
                &chosen.text,
                seed,
                &recording.keys(Layout::Qwerty),
                recording.shift.game(),
            );
            files::write_whole(path, replay.to_json().as_bytes())?;
        }
        Ok(recording.shift.flight())
    }

    fn fly_many(&self, chosen: &Chosen, seed: i32, planes: u64, games: u32) -> Vec<Flight> {
        let fly = |game: u64, halt: Halt| {
            let mut shift = Shift::new(chosen.field.clone(), seed.wrapping_add(game as i32));
            while !shift.is_over(planes) && !halt.is_asked() {
                shift.step();
            }
            shift.flight()
        };
        let threads = trials::threads_within(self.threads.get(), 1 << 20, u64::MAX);
        let mut flights = Vec::new();
        job::with_progress("games", |bar| {
            bar.set_length(games.into());
            let count = |flight| {
                flights.push(flight);
                bar.inc(1);
                ControlFlow::Continue(())
            };
            trials::run(games.into(), threads, job::interruption(), || fly, count);
        });
        flights
    }

    fn report(&self, chosen: &Chosen, flights: &[Flight]) -> Result {
        let total = |of: fn(&Flight) -> u64| flights.iter().map(of).sum::<u64>();
        let (safe, updates, lost) = (
            total(|flight| flight.safe),
            total(|flight| flight.updates),
            total(|flight| flight.loss.is_some().into()),
        );
        match (self.output.format, self.games) {
            (Format::Json, None) => output::print_json(&flights[0]),
            (Format::Json, Some(_)) => {
                let loss = flights.iter().find_map(|flight| flight.loss.as_ref());
                output::print_json(
                    &serde_json::json!({ "safe": safe, "updates": updates, "lost": lost, "loss": loss, "games": flights }),
                )
            }
            (Format::Csv, _) => output::print_records(flights),
            (Format::Table, _) => {
                let mut table = Table::new("rrrrrrl");
                table.heading(["Seed", "Safe", "Updates", "A plane", "Commands", "Most flying", "End"]);
                let count = |number: u64| grouped(number as f64, 0);
                // Of many games, the lost ones are those worth a row.
                for flight in flights.iter().filter(|flight| flights.len() <= 20 || flight.loss.is_some()) {
                    let pace = if flight.safe == 0 {
                        "-".into()
                    } else {
                        grouped(flight.updates as f64 / flight.safe as f64, 2)
                    };
                    let end = flight
                        .loss
                        .clone()
                        .unwrap_or_else(|| if flight.stalled { "stalled" } else { "no loss" }.into());
                    let most = flight.most_flying.to_string();
                    table.row([
                        flight.seed.to_string(),
                        count(flight.safe),
                        count(flight.updates),
                        pace,
                        count(flight.commands),
                        most,
                        end,
                    ]);
                }
                let (name, games) = (printable(&chosen.name), flights.len());
                let headline = format!(
                    "{} planes safe on {name} in {} updates; games lost: {lost} of {games}.\n",
                    count(safe),
                    count(updates)
                );
                output::print(&if games > 20 && lost == 0 {
                    headline
                } else {
                    format!("{headline}\n{}", table.draw())
                })
            }
        }
    }
}
