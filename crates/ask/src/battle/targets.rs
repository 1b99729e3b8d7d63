//! `battle/targets`.

use std::collections::HashSet;

use battle::{
    Game,
    import::Import,
    questions::{
        plan::{Goal, PlanRequest},
        targets::{self, Ranking, Target},
    },
};
use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ScenarioKeys, WinChance};
use crate::{Context, Question, Text};

/// Asks which of many OGame planets to raid, and with what. The attacker's counts are the ships that the player has.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "BattleTargetsRequest")]
pub struct TargetsRequest {
    /// The espionage reports, one after another.
    pub reports: Text,
    /// The least chance of winning. It is 0.95 by default.
    pub win: Option<WinChance>,
    /// `profit` or `profit_an_hour`. It is the second if every flight is known.
    pub goal: Option<Goal>,
    /// The attacker and the server. Each report takes the defender's place.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub battle: ScenarioKeys,
}

impl Question for TargetsRequest {
    const NAME: &'static str = "battle/targets";
    type Figures = Ranking;

    fn answer(self, context: &mut Context) -> Result<Ranking> {
        if self.battle.defender.is_some() {
            let error =
                Diagnostic::new("the reports are the defenders").code(Code::Conflict).of_key("defender");
            return Err(error.hint("put that report among the others"));
        }
        let mut own = self.battle.read(context)?.setup;
        if own.game() != Game::Ogame {
            let message =
                format!("targets are ranked from OGame's reports, and these rules are {}'s", own.game());
            return Err(Diagnostic::new(message).code(Code::Conflict).of_key("scenario"));
        }
        own.forget_defender();
        // A mistake in the player's own fleet would otherwise be told of every target.
        own.check()?;
        let (reports, start) =
            context.read("reports", &self.reports, |text, start| Ok((Import::targets(text)?, start)))?;

        let mut warnings = Vec::new();
        let mut against = |import: Import| {
            let mut setup = own.clone();
            warnings.extend(import.put_into(&mut setup, start..start + self.reports.text.len() + 1)?);
            if self.battle.unseen_as_empty {
                setup.take_unseen_as_empty();
            }
            let scenario = setup.check()?;
            warnings.extend_from_slice(scenario.warnings());
            Ok(scenario)
        };
        let target = |report: battle::import::Target| Target {
            name: report.name,
            coordinates: report.coordinates,
            scenario: report.import.and_then(&mut against),
        };
        let targets = Vec::from_iter(reports.into_iter().map(target));
        let mut told = HashSet::new();
        context.warn(
            warnings
                .into_iter()
                .filter(|warning| told.insert((warning.span.clone(), warning.message.clone()))),
        );

        let win = self.win.map_or(PlanRequest::default().win, |win| win.0);
        targets::rank(
            targets,
            win,
            self.goal,
            self.battle.dice.job(&context.job, None),
            &mut *context.job.progress,
        )
    }
}
