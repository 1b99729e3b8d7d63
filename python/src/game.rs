//! One game of atc, played by its own commands.

use std::sync::Arc;

use atc::{Autopilot, Command, Field, Replay, screen};
use pyo3::prelude::*;

use crate::{mistake, value_error};

/// The field with this name or text, and its name and text.
pub fn field(given: &str) -> PyResult<(Arc<Field>, (&str, &str))> {
    let (name, text) = ask::atc::field(given).map_err(|error| mistake(&error, "", ""))?;
    Ok((Field::parse(text).map_err(|error| mistake(&error, "field", text))?.into(), (name, text)))
}

#[pyclass(module = "theorycraft._native")]
pub struct Game {
    game: atc::Game,
    autopilot: Autopilot,
    given: String,
    seed: i32,
    /// A line for each command, and an empty one for each update.
    #[pyo3(get)]
    keys: String,
}

#[pymethods]
impl Game {
    #[new]
    fn new(field: &str, seed: i32) -> PyResult<Self> {
        let (map, _) = self::field(field)?;
        Ok(Self {
            autopilot: Autopilot::new(&map),
            game: atc::Game::new(map, seed),
            given: field.into(),
            seed,
            keys: String::new(),
        })
    }

    fn command(&mut self, keys: &str) -> PyResult<()> {
        let command = Command::typed(keys).ok_or_else(|| {
            value_error(&format!("{} is no whole command, such as `aa9` or `btd`", diagnostic::quoted(keys)))
        })?;
        self.game.loss().map_or(Ok(()), |loss| Err(value_error(&format!("the game is over: {loss}"))))?;
        self.game.obey(command).map_err(|refusal| value_error(refusal.message))?;
        self.keys += &format!("{command}\n");
        Ok(())
    }

    fn update(&mut self) {
        self.keys.extend(self.game.loss().is_none().then_some('\n'));
        self.game.update();
    }

    fn advice(&mut self) -> Vec<String> {
        let commands = self.game.loss().is_none().then(|| self.autopilot.commands(self.game.seen()));
        commands.iter().flatten().map(Command::to_string).collect()
    }

    fn frame(&self) -> String {
        ask::atc::frame(&self.game, &[]).to_string()
    }

    fn text(&self) -> String {
        screen::text(self.game.seen())
    }

    fn replay(&self) -> PyResult<String> {
        let (_, (name, text)) = field(&self.given)?;
        Ok(Replay::new(name, text, self.seed, &self.keys, &self.game).to_json())
    }
}
