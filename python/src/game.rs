//! One game of atc, played by its own commands.

use ask::atc::{AtcSeed, FieldFile, OpenField, RadarFrame};
use atc::{Autopilot, Command, Replay, screen};
use pyo3::prelude::*;

use crate::{from_json, mistake, raised, to_json, value_error};

/// The line of a history that stands for asking the autopilot, whose later advice depends on it.
const ASKED: &str = "?";

/// The field that the JSON of a request's `field` names, and the JSON of its warnings.
pub fn open_field(json: &str) -> PyResult<(OpenField, String)> {
    let opened = FieldFile::from_json(&from_json(json)?).and_then(FieldFile::open);
    let (field, warnings) = opened.map_err(|error| raised(&error))?;
    Ok((field, to_json(&warnings)))
}

#[pyclass(module = "theorycraft._native")]
pub struct Game {
    game: atc::Game,
    autopilot: Autopilot,
    field: OpenField,
    seed: i32,
    #[pyo3(get)]
    warnings: String,
    /// A line for each command and each piece of advice, and an empty one for each update.
    #[pyo3(get)]
    history: String,
}

#[pymethods]
impl Game {
    /// Both are JSON, as in a request.
    #[new]
    fn new(field: &str, seed: &str) -> PyResult<Self> {
        let (field, warnings) = open_field(field)?;
        let seed = input::Value::from_json("seed", &from_json(seed)?).read();
        let AtcSeed(seed) = seed.map_err(mistake)?;
        Ok(Self {
            autopilot: Autopilot::new(&field.field),
            game: atc::Game::new(field.field.clone(), seed),
            field,
            seed,
            warnings,
            history: String::new(),
        })
    }

    fn command(&mut self, keys: &str) -> PyResult<()> {
        let command = Command::typed(keys).ok_or_else(|| {
            value_error(&format!(
                "{} is not a whole command, such as `aa9` or `btd`",
                diagnostic::quoted(keys)
            ))
        })?;
        self.game.loss().map_or(Ok(()), |loss| Err(value_error(&format!("the game is over: {loss}"))))?;
        self.game.obey(command).map_err(|refusal| value_error(refusal.message))?;
        self.history += &format!("{command}\n");
        Ok(())
    }

    fn update(&mut self) {
        self.history.extend(self.game.loss().is_none().then_some('\n'));
        self.game.update();
    }

    fn advice(&mut self) -> Vec<String> {
        if self.game.loss().is_some() {
            return Vec::new();
        }
        self.history += &format!("{ASKED}\n");
        self.autopilot.commands(self.game.seen()).iter().map(Command::to_string).collect()
    }

    /// Does again what another game's history holds.
    fn repeat(&mut self, history: &str) -> PyResult<()> {
        for line in history.lines() {
            match line {
                "" => self.update(),
                ASKED => _ = self.advice(),
                keys => self.command(keys)?,
            }
        }
        Ok(())
    }

    fn frame(&self) -> String {
        to_json(&RadarFrame::of(&self.game, &[]))
    }

    fn text(&self) -> String {
        screen::text(self.game.seen())
    }

    fn replay(&self) -> String {
        let keys = self.history.replace(&format!("{ASKED}\n"), "");
        Replay::new(&self.field.name, &self.field.text, self.seed, &keys, &self.game).to_json()
    }
}
