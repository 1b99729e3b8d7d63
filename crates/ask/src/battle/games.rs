//! What a form needs: each game's fields, and a scenario's keys to fill them with.

use battle::{Form, Game};
use diagnostic::Result;
use input::Value;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Context, Keys, Question, Text};

/// Asks which games have battles, and what their players fill in.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "BattleGamesRequest")]
pub(super) struct GamesRequest {}

/// The games.
#[derive(Serialize, JsonSchema)]
pub(super) struct BattleGames {
    /// Each one, the best known first.
    games: Vec<BattleGameForm>,
}

/// One game.
#[derive(Serialize, JsonSchema)]
struct BattleGameForm {
    /// Its name in a scenario.
    rules: Game,
    /// Its name as players write it.
    name: String,
    /// What it calls a round.
    round_name: &'static str,
    /// Its fields.
    #[serde(flatten)]
    form: Form,
}

impl Question for GamesRequest {
    const NAME: &'static str = "battle/games";
    type Figures = BattleGames;

    fn answer(self, _: &mut Context) -> Result<BattleGames> {
        let form = |&rules: &Game| BattleGameForm {
            rules,
            name: rules.to_string(),
            round_name: rules.round_name(),
            form: rules.form(),
        };
        Ok(BattleGames { games: Game::ALL.iter().map(form).collect() })
    }
}

/// Asks for a scenario both as text and as keys. Its figures are not checked.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "BattleReadRequest")]
pub(super) struct ReadRequest {
    /// Either of the two.
    scenario: Text,
}

/// A scenario in both forms.
#[derive(Serialize, JsonSchema)]
pub(super) struct ScenarioFile {
    /// Its keys.
    keys: Keys,
    /// Its text.
    text: String,
}

impl Question for ReadRequest {
    const NAME: &'static str = "battle/read";
    type Figures = ScenarioFile;

    fn answer(self, context: &mut Context) -> Result<ScenarioFile> {
        let root = context.read("scenario", &self.scenario, |text, _| Value::parse(text))?;
        let keys = root.entries().iter().map(|entry| (entry.key.clone(), entry.to_json())).collect();
        Ok(ScenarioFile { keys, text: self.scenario.text })
    }
}
