//! `battle/fight` and `battle/replay`.

use battle::{
    Sides, Winner, questions,
    report::{self, Pick, Report, ShieldRuns},
};
use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Runs, ScenarioKeys};
use crate::{Context, Question};

/// How a battle went for the attacker, among a run of them.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "BattlePick")]
pub enum Standing {
    /// The middle one.
    Typical,
    /// The best.
    Best,
    /// The worst.
    Worst,
}

/// Asks for one battle's report.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleFightRequest")]
pub struct FightRequest {
    /// Which of the seed's battles, from 0.
    pub trial: Option<u64>,
    /// Which battle of a run, in place of `trial`.
    pub pick: Option<Standing>,
    /// The length of that run: 1,000 by default, and fewer if that is slow.
    pub runs: Option<Runs>,
    /// Which guess at the defender to fight.
    pub guess: Option<String>,
    /// The attacker's and the defender's names.
    pub players: Option<[String; 2]>,
    /// Where it is fought.
    pub place: Option<String>,
    /// The day that it is fought on.
    pub day: Option<u64>,
    /// Whether the answer has every event, as it does by default, or only each round's totals.
    pub events: Option<bool>,
    /// The battle.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub battle: ScenarioKeys,
}

/// Asks for a stored report to be checked. The report is the request's file.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleReplayRequest")]
pub struct ReplayRequest {
    /// Whether the answer has every event, as it does by default, or only each round's totals.
    pub events: Option<bool>,
}

/// A report, with what it takes to show it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ReportedBattle")]
pub struct Reported {
    /// The report, as it is stored.
    #[serde(flatten)]
    pub report: Report,
    /// What its game calls a round.
    pub round_name: &'static str,
    /// For each wave and each of its rounds, every unit's shield at the start, as runs of `[units, shield]`.
    ///
    /// A wave has none without events, or in a game whose shields never wear down.
    pub shields: Vec<Vec<ShieldRuns>>,
}

impl Reported {
    pub(super) fn new(report: Report, has_events: Option<bool>) -> Self {
        let report = if has_events == Some(false) { report.summary() } else { report };
        Self { round_name: report.rules.round_name(), shields: report::shields_by_round(&report), report }
    }

    /// The same round by round, without its events.
    #[must_use]
    pub fn summary(self) -> Self {
        Self::new(self.report, Some(false))
    }
}

impl FightRequest {
    fn pick(&self) -> Result<Pick> {
        let refuse =
            |key, message, hint| Err(Diagnostic::new(message).code(Code::Conflict).of_key(key).hint(hint));
        match (self.pick, self.trial) {
            (Some(_), Some(_)) => {
                refuse("pick", "a battle is chosen by `trial` or by `pick`, not both", "leave one out")
            }
            (Some(Standing::Typical), None) => Ok(Pick::Typical),
            (Some(Standing::Best), None) => Ok(Pick::Best),
            (Some(Standing::Worst), None) => Ok(Pick::Worst),
            (None, trial) => Ok(Pick::Trial(trial.unwrap_or(0))),
        }
    }
}

impl Question for FightRequest {
    const NAME: &'static str = "battle/fight";
    type Figures = Reported;

    fn answer(self, context: &mut Context) -> Result<Reported> {
        let scenario = self.battle.read(context)?.check(context)?;
        let guess = self.guess.as_deref();
        let job = self.battle.dice.job(&context.job, self.runs);
        let pick = self.pick()?;
        let rank = self.pick.map(|standing| match standing {
            Standing::Worst => 0.0,
            Standing::Typical => 0.5,
            Standing::Best => 1.0,
        });
        let (scenario, enemy) = scenario.against_one_enemy(guess, self.trial.unwrap_or(0), rank, job)?;
        if !enemy.is_empty() {
            let message =
                format!("this battle, and any odds beside it, are against one enemy of the ranges: {enemy}");
            context.warn([Diagnostic::new(message)
                .code(Code::Approximate)
                .hint("the odds over all of them differ")
                .warning()]);
        }
        let mut report = report::fight(&scenario, guess, pick, job, &mut *context.job.progress)?;
        report.place = self.place;
        report.day = self.day;
        if let Some([attacker, defender]) = self.players {
            report.players = Sides { attacker, defender };
        }

        let left = |groups: &[report::Group]| groups.iter().map(|group| group.survivors as f64).collect();
        let left = Sides { attacker: left(&report.attacker.units), defender: left(&report.defender.units) };
        report.why =
            questions::obstacle(&scenario, guess, &left)?.filter(|_| report.winner != Winner::Attacker);
        report.readings = questions::readings_of(&scenario, guess, job)?;
        Ok(Reported::new(report, self.events))
    }
}

impl Question for ReplayRequest {
    const NAME: &'static str = "battle/replay";
    type Figures = Reported;

    fn answer(self, context: &mut Context) -> Result<Reported> {
        Ok(Reported::new(context.read_stored(Report::parse)?, self.events))
    }
}
