//! A game as a player meets it: keys go in, and the screen shows it as it last drew it.

use std::sync::Arc;

use crate::{Cause, Command, Field, Game, Key, Keyboard, Prompt, Sky, prompt::Typed};

/// What a front end must do after a key, besides drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// Nothing.
    Quiet,
    /// Ring the bell.
    Bell,
    /// Start the timer's interval again: the key ran an update.
    Updated,
}

/// A game with its input area, its screen and its history.
#[derive(Clone, Debug)]
pub struct Console {
    game: Game,
    prompt: Prompt,
    /// The game when the radar was last drawn.
    radar: Option<Game>,
    /// The game when the panel was last drawn, if a command has been entered since the radar was.
    panel: Option<Game>,
    history: String,
}

impl Console {
    /// A new game.
    pub fn new(field: Arc<Field>, seed: i32, keyboard: Keyboard) -> Self {
        Self::of(Game::new(field, seed), keyboard)
    }

    pub(crate) fn of(game: Game, keyboard: Keyboard) -> Self {
        let mut console =
            Self { game, prompt: Prompt::new(keyboard), radar: None, panel: None, history: String::new() };
        console.redraw();
        console
    }

    /// A game that goes on from where a replay's keys leave it.
    pub fn resumed(field: Arc<Field>, seed: i32, keys: &str, keyboard: Keyboard) -> Self {
        let mut console = Self::new(field, seed, Keyboard::default());
        keys.bytes().for_each(|key| _ = console.press(key.into()));
        Self { prompt: Prompt::new(keyboard), ..console }
    }

    /// The game as it really is.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The input area.
    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    /// The planes on the radar. `None` if the game was lost before anything was drawn.
    pub fn radar(&self) -> Option<Sky<'_>> {
        self.radar.as_ref().map(Game::seen)
    }

    /// The planes in the panel.
    pub fn panel(&self) -> Option<Sky<'_>> {
        self.panel.as_ref().map(Game::sky).or(self.radar())
    }

    /// The keys that would play this game again: a line for each command, and an empty one for each update.
    pub fn history(&self) -> &str {
        &self.history
    }

    /// Takes a key. A lost game takes none.
    pub fn press(&mut self, key: Key) -> Response {
        if self.game.loss().is_some() {
            return Response::Quiet;
        }
        match self.prompt.press(key) {
            Typed::Echoed => {}
            Typed::Bell => return Response::Bell,
            Typed::Command(command) => self.enter(command),
            Typed::Update => {
                self.update();
                return Response::Updated;
            }
        }
        Response::Quiet
    }

    /// Takes the last refusal off the screen.
    pub fn forget_refusal(&mut self) {
        self.prompt.forget_refusal();
    }

    fn enter(&mut self, command: Command) {
        match self.game.obey(command) {
            Ok(()) => self.history += &format!("{command}\n"),
            Err(refusal) => self.prompt.refuse(refusal),
        }
        self.panel = Some(self.game.clone());
    }

    /// Runs an update, as the timer does. A half-typed command stays.
    pub fn update(&mut self) {
        if self.game.loss().is_none() {
            self.game.update();
            self.history.push('\n');
            self.redraw();
        }
    }

    fn redraw(&mut self) {
        // QUIRK: any loss but a collision leaves the screen as it was before the update.
        if self.game.loss().is_none_or(|loss| matches!(loss.cause, Cause::Collision(_))) {
            (self.radar, self.panel) = (Some(self.game.clone()), None);
        }
    }
}
