//! `battle/import`.

use std::time::Duration;

use battle::{
    Game, Scenario, Side,
    import::ImportSummary,
    questions::{self, Luck},
};
use diagnostic::Result;
use input::Whole;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Dice, odds::within, scenario::Assembly};
use crate::{Context, Question, Text};

/// Asks for a scenario from whatever OGame lets a player copy, or from a spreadsheet's CSV.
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
    /// An OGame server's `serverData.xml`, to take the settings from.
    pub server: Option<Text>,
    /// The dice for a combat report's luck.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub dice: Dice,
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
    /// How lucky the battle of a combat report was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fought: Option<Fought>,
}

/// A real battle among all the ways that it could have gone.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BattleFought")]
pub struct Fought {
    /// How each side fared.
    pub luck: Vec<Luck>,
    /// How many battles it was compared with.
    pub runs: u64,
    /// The seed of their dice.
    pub seed: u64,
}

/// Enough to rank a battle to about a percentage point, unless that would take longer than these seconds.
const LUCK_RUNS: u64 = 10_000;
const LUCK_SECONDS: f64 = 2.0;

fn rank(
    context: &mut Context,
    scenario: &Scenario,
    survivors: &[(String, u64)],
    dice: Dice,
) -> Result<Fought> {
    let job = dice.job(&context.job, Some(Whole(LUCK_RUNS)));
    // A seed must give the same answer on any machine.
    let time_limit = dice.seed.is_none().then(|| Duration::from_secs_f64(LUCK_SECONDS));
    let odds = questions::odds_watched(
        scenario,
        job,
        false,
        &mut within(time_limit, context.job.host, context.job.progress),
    )?;
    Ok(Fought { luck: questions::luck(&odds, survivors)?, runs: odds.runs, seed: job.seed })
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
        let import = assembly.import(context, "text", &self.text, self.rules, side)?;
        assembly.import_server(context, self.server.as_ref())?;
        let written = assembly.finish()?;
        let fought = match written.setup.check() {
            Ok(scenario) if !import.survivors.is_empty() => {
                Some(rank(context, &scenario, &import.survivors, self.dice)?)
            }
            checked => {
                // Every other question refuses what was not seen, so the player hears of it now.
                context.warn(checked.err().filter(|error| error.code == diagnostic::Code::Unseen));
                None
            }
        };
        Ok(Imported { found: import.summary(), scenario: written.to_text()?, fought })
    }
}
