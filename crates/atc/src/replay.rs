//! A recorded game, and going back and forth in it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Command, Field, Game, Keyboard, Layout, Prompt, prompt::Typed};

const FORMAT: &str = "theorycraft-atc-replay";
const VERSION: u32 = 1;

/// All that it takes to play a game again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AtcReplay")]
pub struct Replay {
    /// Always `theorycraft-atc-replay`.
    format: String,
    /// The version of the format.
    version: u32,
    /// The field's name.
    pub name: String,
    /// The field file's text.
    pub field: String,
    /// The seed.
    pub seed: i32,
    /// How the game ended, by which a damaged file is told.
    result: Ending,
    /// A line for each command, and an empty one for each update.
    keys: String,
}

/// How a recorded game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AtcEnding")]
struct Ending {
    /// The planes that arrived.
    safe: u64,
    /// The updates.
    clock: u64,
    /// The game's message, if it was lost.
    loss: Option<String>,
}

impl Ending {
    fn of(game: &Game) -> Self {
        Self {
            safe: game.sky().safe,
            clock: game.sky().clock,
            loss: game.loss().map(|loss| loss.to_string()),
        }
    }
}

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("this replay is damaged: {why}"))
        .code(Code::Damaged)
        .hint("use another copy of it, if you have one")
}

/// Says what a file is that does not name our format.
fn other_file(text: &str) -> Diagnostic {
    let error = |message, hint| Diagnostic::new(message).code(Code::WrongFile).hint(hint);
    // Its start is enough, and a replay may be longer than a typed text.
    match input::check_text(&text[..text.floor_char_boundary(input::MAX_TEXT_BYTES)]) {
        Err(known) if known.code == Code::WrongFile => known,
        _ if Field::parse(text).is_ok() => {
            error("this is a field, not a replay", "play it with `atc -g FILE`")
        }
        _ => error(
            "this is not a replay of atc",
            "with no file, `atc replay` and `atc review` take your last game",
        ),
    }
}

impl Replay {
    /// The record of a game that `keys` have brought to `end`.
    pub fn new(name: &str, field: &str, seed: i32, keys: &str, end: &Game) -> Self {
        let (name, field, keys) = (name.into(), field.into(), keys.into());
        Self { format: FORMAT.into(), version: VERSION, name, field, seed, result: Ending::of(end), keys }
    }

    /// The file's text.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a replay is plain data") + "\n"
    }

    /// The keys that play the game on this keyboard: a line for each command, and an empty one for each update.
    pub fn keys(&self, layout: Layout) -> String {
        let retyped = |line: &str| Command::typed(line).map_or(String::new(), |command| command.keys(layout));
        self.keys.lines().map(|line| retyped(line) + "\n").collect()
    }

    /// Reads a replay file's text.
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }
        let unreadable = |error| if text.contains(FORMAT) { damaged(error) } else { other_file(text) };
        match serde_json::from_str(text).map_err(unreadable)? {
            Header { format, .. } if format != FORMAT => Err(other_file(text)),
            Header { version, .. } if version > VERSION.into() => {
                let message = format!(
                    "this replay is from a newer theorycraft: its version is {version}, and this one reads {VERSION}"
                );
                Err(Diagnostic::new(message).code(Code::NewerVersion).hint("update theorycraft"))
            }
            _ => serde_json::from_str(text).map_err(damaged),
        }
    }
}

/// A place in a replay: the game just after an update, and where its next keys start.
#[derive(Clone)]
struct Moment {
    game: Game,
    offset: usize,
}

impl Moment {
    /// Plays the commands up to the next update, and that update. `None` if there is none.
    fn advance(&mut self, keys: &str, mut tell: impl FnMut(Command)) -> Option<Result<()>> {
        let mut prompt = Prompt::new(Keyboard::default());
        let (mut game, rest) = (self.game.clone(), &keys.as_bytes()[self.offset..]);
        for (read, &byte) in (1..).zip(rest) {
            match prompt.press(byte.into()) {
                Typed::Echoed => {}
                Typed::Command(command) if game.obey(command).is_ok() => tell(command),
                Typed::Update if game.loss().is_none() => {
                    game.update();
                    *self = Self { game, offset: self.offset + read };
                    return Some(Ok(()));
                }
                _ => {
                    return Some(Err(damaged(format!(
                        "its keys make no sense at update {}",
                        game.sky().clock
                    ))));
                }
            }
        }
        None
    }
}

/// A replay that can show any of its updates.
pub struct Playback {
    keys: String,
    /// A moment every so many updates, from which to play forward.
    bookmarks: Vec<Moment>,
    spacing: u64,
    last_clock: u64,
}

impl Playback {
    /// Plays a replay through once, and checks that it ends as it says.
    pub fn new(replay: Replay) -> Result<Self> {
        Self::unless_cancelled(replay, &AtomicBool::new(false))
    }

    /// The same, but it gives up once `cancel` is set.
    pub fn unless_cancelled(replay: Replay, cancel: &AtomicBool) -> Result<Self> {
        let field = Field::parse(&replay.field)
            .map_err(|error| damaged(format!("its field has an error: {}", error.message)))?;
        let spacing = (replay.keys.len() as u64 / 4096).max(64);
        let mut moment = Moment { game: Game::new(Arc::new(field), replay.seed), offset: 0 };
        let mut bookmarks = vec![moment.clone()];
        while let Some(played) = moment.advance(&replay.keys, |_| {}) {
            played?;
            if cancel.load(Relaxed) {
                return Err(Diagnostic::new("the replay was stopped before its end").code(Code::Stopped));
            }
            if (moment.game.sky().clock - 1).is_multiple_of(spacing) {
                bookmarks.push(moment.clone());
            }
        }
        if Ending::of(&moment.game) != replay.result {
            return Err(damaged("its keys do not lead to its result"));
        }
        Ok(Self { keys: replay.keys, bookmarks, spacing, last_clock: replay.result.clock })
    }

    /// The clock when the game ended. It starts at 1.
    pub fn last_clock(&self) -> u64 {
        self.last_clock
    }

    fn moment(&self, clock: u64) -> Moment {
        let clock = clock.clamp(1, self.last_clock);
        let mut moment = self.bookmarks[((clock - 1) / self.spacing) as usize].clone();
        for _ in moment.game.sky().clock..clock {
            moment.advance(&self.keys, |_| {});
        }
        moment
    }

    /// The game just after the update that set the clock, and the commands that were given next.
    pub fn at(&self, clock: u64) -> (Game, Vec<Command>) {
        let mut moment = self.moment(clock);
        let (game, mut commands) = (moment.game.clone(), Vec::new());
        moment.advance(&self.keys, |command| commands.push(command));
        (game, commands)
    }

    /// The keys that lead to that update.
    pub(crate) fn keys_before(&self, clock: u64) -> &str {
        &self.keys[..self.moment(clock).offset]
    }
}
