//! Each battle's own figures. They are too many for JSON, so only Python asks, and takes them as arrays.

use battle::{
    Engine,
    questions::{self, Reading},
};
use diagnostic::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Runs, ScenarioKeys};
use crate::{Context, Question};

/// Asks for the battles that the odds count for the same seed and runs.
#[derive(Deserialize, JsonSchema)]
pub struct TrialsRequest {
    runs: Runs,
    guess: Option<String>,
    #[serde(default)]
    engine: Engine,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    battle: ScenarioKeys,
}

/// The battles.
#[derive(Serialize, JsonSchema)]
pub struct Trials {
    /// The seed that gives them again.
    pub seed: u64,
    /// The other ways to read the game's open rules that move the odds.
    pub readings: Vec<Reading>,
    /// Each figure's name, and its value in every battle.
    #[serde(skip)]
    pub columns: Vec<(String, Vec<f64>)>,
}

impl Question for TrialsRequest {
    const NAME: &'static str = "battle/trials";
    type Figures = Trials;

    fn answer(self, context: &mut Context) -> Result<Trials> {
        let scenario = self.battle.read(context)?.check(context)?;
        let guess = self.guess.as_deref();
        let job = battle::Job { engine: self.engine, ..self.battle.dice.job(&context.job, Some(self.runs)) };
        Ok(Trials {
            seed: job.seed,
            columns: questions::columns(&scenario, guess, job)?,
            readings: questions::readings_of(&scenario, guess, job)?.unwrap_or_default(),
        })
    }
}
