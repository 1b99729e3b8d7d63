//! `atc`: the original's flags, and our commands beside them.

mod autopilot;
mod check;
mod fields;
mod learn;
mod play;
mod records;
mod replay;
mod review;
mod session;
mod view;
mod watch;

use std::{
    ffi::OsString,
    path::PathBuf,
    time::{SystemTime, UNIX_EPOCH},
};

use atc::{Keyboard, Layout};
use diagnostic::{Code, Diagnostic, quoted};
use serde::Serialize;
use serde_json::Value;

use crate::{
    failure::{self, Result},
    files, output,
};

/// The air traffic controller game of atc(6)
#[derive(clap::Parser)]
#[command(
    name = "atc",
    version,
    args_override_self = true,
    args_conflicts_with_subcommands = true,
    max_term_width = 100
)]
#[command(after_help = "Examples:\n  theorycraft atc -g airstrip --coach\n  theorycraft atc --classic -r 42")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: GameArgs,
    /// Print the original's usage line
    #[arg(short, long, visible_short_alias = '?')]
    usage: bool,
    /// List the fields
    #[arg(short, long)]
    list: bool,
    /// Print the scores
    #[arg(short, long, visible_short_alias = 't')]
    scores: bool,
    /// Print the folder for your own fields
    #[arg(short, long)]
    path: bool,
    /// Use exactly the original's screen and keys
    #[arg(long)]
    classic: bool,
    /// Practise: Tab shows the next order and its reason, and space pauses. The game is not scored
    #[arg(long)]
    coach: bool,
    /// Keep scores in this file, which several players may share
    #[arg(long, value_name = "FILE")]
    score_file: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    Learn(learn::Args),
    Review(review::Args),
    Autopilot(autopilot::Args),
    Replay(replay::Args),
    Check(check::Args),
}

/// Which game, and on which keyboard.
#[derive(clap::Args)]
struct GameArgs {
    /// The field to play: a name that -l lists, or a file
    #[arg(short = 'g', long, visible_short_alias = 'f', value_name = "FIELD", allow_hyphen_values = true)]
    field: Option<PathBuf>,
    /// The seed. It gives the same game as in the original atc [default: the current time]
    #[arg(short = 'r', long, allow_hyphen_values = true)]
    seed: Option<OsString>,
    #[command(flatten)]
    layout: LayoutFlag,
}

#[derive(clap::Args)]
struct LayoutFlag {
    /// Your keyboard's layout. The keys around s are the eight directions
    #[arg(long, value_enum, default_value = "qwerty", ignore_case = true)]
    layout: LayoutArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutArg {
    Qwerty,
    Qwertz,
    Azerty,
}

fn unix_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

impl GameArgs {
    /// The original reads a seed only as far as its digits go, so that all words give one game. Only a classic game does that.
    fn seed(&self, is_classic: bool) -> Result<i32> {
        let Some(typed) = &self.seed else { return Ok(unix_time() as i32) };
        let typed = typed.to_string_lossy();
        if !is_classic && typed.trim().parse::<i128>().is_err() {
            let error =
                Diagnostic::new(format!("the seed {} is not a whole number in digits", quoted(&typed)));
            return Err(error.code(Code::Syntax).hint("write it like `-r 1000`").into());
        }
        Ok(atc::read_seed(&typed))
    }
}

impl LayoutFlag {
    fn get(&self) -> Layout {
        match self.layout {
            LayoutArg::Qwerty => Layout::Qwerty,
            LayoutArg::Qwertz => Layout::Qwertz,
            LayoutArg::Azerty => Layout::Azerty,
        }
    }
}

/// Some of the keys of each record as the rows of a CSV, under their names.
fn columns(keys: &[&str], records: &[impl Serialize]) -> Vec<Vec<String>> {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let rows =
        records.iter().map(output::fields).map(|all| keys.iter().map(|&key| cell(&all[key])).collect());
    std::iter::once(keys.iter().map(|&key| key.into()).collect()).chain(rows).collect()
}

fn folder() -> Result<PathBuf> {
    Ok(files::data_folder()?.join("atc"))
}

impl Args {
    pub(crate) fn run(self) -> Result {
        match self.command {
            Some(Command::Learn(args)) => args.run(),
            Some(Command::Review(args)) => args.run(),
            Some(Command::Autopilot(args)) => args.run(),
            Some(Command::Replay(args)) => args.run(),
            Some(Command::Check(args)) => args.run(),
            None if self.usage || self.scores || self.list || self.path => self.inform(),
            None => {
                let keyboard = Keyboard { layout: self.game.layout.get(), is_classic: self.classic };
                let seed = self.game.seed(self.classic)?;
                let field = fields::find_to_play(self.game.field.as_deref(), self.classic)?;
                play::play(&field, seed, keyboard, self.coach, self.score_file.as_deref())
            }
        }
    }

    fn inform(&self) -> Result {
        if self.usage {
            failure::tell(
                "Usage: atc -[u?lstp] [-[gf] game_name] [-r random seed]\nSee --help for the rest.",
            );
        }
        if self.scores {
            records::show_scores(self.score_file.as_deref())?;
        }
        if self.list {
            let names = fields::listed()
                .into_iter()
                .map(|field| format!("\t{}\n", diagnostic::printable(&field.name)));
            output::print(&format!("available games:\n{}", names.collect::<String>()))?;
        }
        if self.path {
            let folder = fields::own_folder()?;
            // Made so that it can be opened at once; the path is the answer either way.
            let _ = std::fs::create_dir_all(&folder);
            output::print(&format!("{}\n", folder.display()))?;
        }
        Ok(())
    }
}
