//! `battle/design`.

use battle::{
    Cost, Side,
    questions::design::{self, Design},
};
use diagnostic::{Code, Diagnostic, Result};
use input::{Value, readable};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ScenarioKeys, WinChance, scenario::blame};
use crate::{Context, Question};

/// A share of a planet, typed as `0.9`, `90%` or `90`.
#[derive(Clone, Copy, Debug)]
pub struct Share(pub f64);

impl Share {
    /// Reads one from 0 to 100%.
    pub fn read(value: &Value) -> Result<Self> {
        value.chance().or_else(|_| value.percent(1.0..=100.0).map(|percent| percent / 100.0)).map(Self)
    }
}

readable!(Share as f64, Share::read);

/// Asks which ships to design in the scenario's shipyard, and how many to build.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleDesignRequest")]
pub struct DesignRequest {
    /// The least chance of winning or, for the defender, of holding. It is 0.95 by default.
    pub win: Option<WinChance>,
    /// What to build the strongest fleet for, in place of the cheapest that meets a chance.
    pub budget: Option<Cost>,
    /// The player's side.
    #[serde(default)]
    pub side: Side,
    /// Whether to design the enemy's ships instead: the fleet that would destroy the player's own.
    #[serde(default)]
    pub counter: bool,
    /// Whether the side's groups stay, and fight beside the new ones. By default the new ones take their place.
    #[serde(default)]
    pub keep: bool,
    /// The least share of a Ferion planet's buildings, and of its population, that its capture should leave.
    pub intact: Option<Share>,
    /// The battle.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub battle: ScenarioKeys,
}

impl Question for DesignRequest {
    const NAME: &'static str = "battle/design";
    type Figures = Design;

    fn answer(self, context: &mut Context) -> Result<Design> {
        let conflicts = [
            (
                "win",
                self.win.is_some() && self.budget.is_some(),
                "a `budget` is spent on the best odds, so it takes no `win`",
            ),
            (
                "keep",
                self.keep && self.counter,
                "a `counter` is the enemy's whole fleet, so there is nothing to `keep`",
            ),
        ];
        if let Some((key, _, message)) = conflicts.into_iter().find(|&(_, is_given, _)| is_given) {
            return Err(Diagnostic::new(message).code(Code::Conflict).of_key(key).hint("leave one out"));
        }
        let mut written = self.battle.read(context)?;
        let scenario = written.setup.check_figures().map_err(|error| blame("scenario", error))?;
        context.warn(scenario.warnings().iter().cloned());
        if self.counter {
            written.setup.turn_round(self.side)?;
        }
        let request = design::DesignRequest {
            win: self.win.map_or(design::DesignRequest::default().win, |win| win.0),
            side: if self.counter { Side::Attacker } else { self.side },
            budget: self.budget,
            intact: self.intact.map(|share| share.0),
            keeps_fleet: self.keep,
        };
        let job = self.battle.dice.job(&context.job, None);
        design::design(&written.setup, &written.text, &request, job, &mut *context.job.progress)
    }
}
