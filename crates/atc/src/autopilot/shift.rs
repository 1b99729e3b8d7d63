//! A whole game under the autopilot.

use std::sync::Arc;

use serde::Serialize;

use crate::{Autopilot, Command, Field, Game};

/// A game and the autopilot that flies it.
pub struct Shift {
    game: Game,
    autopilot: Autopilot,
    seed: i32,
    commands: u64,
    most_flying: usize,
    idle_updates: u64,
}

/// How a game under the autopilot went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Flight {
    /// The game's seed.
    pub seed: i32,
    /// The planes that arrived.
    pub safe: u64,
    /// The clock at the end.
    pub updates: u64,
    /// The original's message, if the game was lost.
    pub loss: Option<String>,
    /// Whether it ended because planes that can never get home hold every letter.
    pub stalled: bool,
    /// The commands given.
    pub commands: u64,
    /// The most planes in the air at once.
    pub most_flying: usize,
}

impl Shift {
    /// A new game.
    pub fn new(field: Arc<Field>, seed: i32) -> Self {
        let autopilot = Autopilot::new(&field);
        Self { game: Game::new(field, seed), autopilot, seed, commands: 0, most_flying: 0, idle_updates: 0 }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn is_stalled(&self) -> bool {
        self.idle_updates > 1000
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

        let flying = self.game.seen().flying().count();
        let is_idle = flying == 0 && self.game.seen().parked().count() >= 25;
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
