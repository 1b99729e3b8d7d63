//! `battle/import`.

use battle::{Game, Side, import::ImportSummary};
use diagnostic::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::scenario::Assembly;
use crate::{Context, Question, Text};

/// Asks for a scenario from a pasted OGame report or fleet list, or from a spreadsheet's CSV.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleImportRequest")]
pub struct ImportRequest {
    /// What was pasted.
    pub text: Text,
    /// Whose units they are. By default they are the defender's if the text shows a planet.
    pub side: Option<Side>,
    /// A CSV's game. By default its columns tell.
    pub rules: Option<Game>,
    /// A scenario to put the units into.
    pub scenario: Option<Text>,
    /// A second text, for the attacker. `text` is then the defender's.
    pub attacker: Option<Text>,
}

/// What a text says, and the scenario that it makes.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BattleImport")]
pub struct Imported {
    /// What `text` says.
    #[serde(flatten)]
    pub found: ImportSummary,
    /// The scenario's text.
    pub scenario: String,
}

impl Question for ImportRequest {
    const NAME: &'static str = "battle/import";
    type Figures = Imported;

    fn answer(self, context: &mut Context) -> Result<Imported> {
        let mut assembly = Assembly::start(context, self.scenario.as_ref(), None)?;
        if let Some(attacker) = &self.attacker {
            assembly.import(context, "attacker", attacker, self.rules, Some(Side::Attacker))?;
        }
        let side = self.side.or(self.attacker.map(|_| Side::Defender));
        let found = assembly.import(context, "text", &self.text, self.rules, side)?.summary();
        let written = assembly.finish()?;
        // Every other question refuses what was not seen, so the player hears of it now.
        context.warn(written.setup.check().err().filter(|error| error.code == diagnostic::Code::Unseen));
        Ok(Imported { found, scenario: written.to_text()? })
    }
}
