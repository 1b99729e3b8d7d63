//! `battle/plan`.

use battle::{
    Side,
    questions::plan::{self, Goal, Plan},
};
use diagnostic::Result;
use input::Amount;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ScenarioKeys, WinChance};
use crate::{Context, Question};

/// Asks what to send, or what to build. The scenario's counts are the most that the player has.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattlePlanRequest")]
pub struct PlanRequest {
    /// The least chance of winning or, for the defender, of holding. It is 0.95 by default.
    pub win: Option<WinChance>,
    /// What to make the best of.
    #[serde(default)]
    pub goal: Goal,
    /// Whose units to choose.
    #[serde(default)]
    pub side: Side,
    /// A sum to build the strongest mix for, whatever the scenario's counts.
    pub budget: Option<Amount<{ u64::MAX }>>,
    /// The battle.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub battle: ScenarioKeys,
}

/// A plan, and the battle that it leads to.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PlannedBattle")]
pub struct Planned {
    /// The plan.
    #[serde(flatten)]
    pub plan: Plan,
    /// The scenario's text, with the chosen fleet in it.
    pub scenario: String,
}

impl Question for PlanRequest {
    const NAME: &'static str = "battle/plan";
    type Figures = Planned;

    fn answer(self, context: &mut Context) -> Result<Planned> {
        let mut written = self.battle.read(context)?;
        let terms = plan::PlanRequest {
            win: self.win.map_or(plan::PlanRequest::default().win, |win| win.0),
            goal: self.goal,
            side: self.side,
            budget: self.budget.map(|budget| budget.0),
            ..<_>::default()
        };
        if terms.budget.is_some() {
            written.setup.offer_designs(terms.side);
        }
        let scenario = written.check(context)?;
        let job = self.battle.dice.job(&context.job, None);
        let plan = plan::plan(&scenario, terms, job, &mut *context.job.progress)?;
        written.setup.set_counts(terms.side, plan.fleet.units.iter().map(|group| group.count));
        Ok(Planned { plan, scenario: written.to_text()? })
    }
}
