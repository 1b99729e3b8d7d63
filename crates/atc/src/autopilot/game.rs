//! A whole game under the autopilot.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Autopilot, Command, Field, Game, Replay};

/// No plane comes while this many wait, since the last letter issued is never issued next.
const MOST_WAITING: usize = 25;

/// A game has stalled after this many updates with full airports and an empty sky.
const STALLED_UPDATES: u64 = 1000;

/// A game and the autopilot that flies it.
pub struct AutopilotGame {
    game: Game,
    autopilot: Autopilot,
    seed: i32,
    commands: u64,
    most_flying: usize,
    idle_updates: u64,
    /// If the game is recorded: a line for each command, and an empty one for each update.
    keys: Option<String>,
}

/// How a game under the autopilot went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Flight {
    /// The game's seed.
    pub seed: i32,
    /// The planes that arrived.
    pub safe: u64,
    /// The clock at the end.
    pub updates: u64,
    /// The original's message, if the game was lost.
    pub loss: Option<String>,
    /// Whether it ended because the airports were full of planes that can never get home.
    pub stalled: bool,
    /// The commands given.
    pub commands: u64,
    /// The most planes in the air at once.
    pub most_flying: usize,
}

impl AutopilotGame {
    /// A new game.
    pub fn new(field: Arc<Field>, seed: i32) -> Self {
        let autopilot = Autopilot::new(&field);
        Self {
            game: Game::new(field, seed),
            autopilot,
            seed,
            commands: 0,
            most_flying: 0,
            idle_updates: 0,
            keys: None,
        }
    }

    /// Keeps the keys for a replay. Call it before the first step.
    pub fn record(&mut self) {
        self.keys = Some(String::new());
    }

    /// The game so far, if it is recorded, on the field of this name and text.
    pub fn replay(&self, name: &str, field: &str) -> Option<Replay> {
        Some(Replay::new(name, field, self.seed, self.keys.as_ref()?, &self.game))
    }

    /// The size of the recorded keys as JSON, where a line break takes two bytes.
    pub fn replay_bytes(&self) -> usize {
        self.keys.as_ref().map_or(0, |keys| keys.len() + (self.commands + self.game.sky().clock) as usize)
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn is_stalled(&self) -> bool {
        self.idle_updates > STALLED_UPDATES
    }

    /// Whether the game is lost, has stalled, or has brought `planes` home.
    pub fn is_over(&self, planes: u64) -> bool {
        self.game.loss().is_some() || self.is_stalled() || self.game.sky().safe >= planes
    }

    /// Gives the autopilot's commands, which it returns, and runs one update.
    pub fn step(&mut self) -> Vec<Command> {
        if self.game.loss().is_some() {
            return Vec::new();
        }
        let commands = self.autopilot.commands(self.game.seen());
        for &command in &commands {
            let obeyed = self.game.obey(command);
            debug_assert_eq!(obeyed, Ok(()), "{command}");
        }
        self.game.update();
        if let Some(keys) = &mut self.keys {
            keys.extend(commands.iter().map(|command| format!("{command}\n")));
            keys.push('\n');
        }

        let flying = self.game.seen().flying().count();
        let is_idle = flying == 0 && self.game.seen().parked().count() >= MOST_WAITING;
        self.idle_updates = if is_idle { self.idle_updates + 1 } else { 0 };
        self.most_flying = self.most_flying.max(flying);
        self.commands += commands.len() as u64;
        commands
    }

    /// How it has gone so far.
    pub fn flight(&self) -> Flight {
        Flight {
            seed: self.seed,
            safe: self.game.sky().safe,
            updates: self.game.sky().clock,
            loss: self.game.loss().map(|loss| loss.to_string()),
            stalled: self.is_stalled(),
            commands: self.commands,
            most_flying: self.most_flying,
        }
    }
}
