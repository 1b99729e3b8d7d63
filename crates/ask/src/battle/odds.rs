//! `battle/odds`.

use std::{collections::BTreeMap, ops::ControlFlow, time::Duration};

use battle::{
    Engine, Progress, Side,
    questions::{self, Luck, Margin, Odds},
};
use diagnostic::{Code, Diagnostic, Result};
use input::Amount;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Runs, ScenarioKeys, WinChance};
use crate::{Context, Host, Question};

/// How long each guess at the defender is fought for, when neither the runs nor the precision are given.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(2);

/// Asks for the chance of winning a battle, and what it will cost.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleOddsRequest")]
pub struct OddsRequest {
    /// How many battles to fight.
    pub runs: Option<Runs>,
    /// Without `runs`, how closely to know the attacker's chance: 0.5 percentage points either way by default.
    pub precision: Option<f64>,
    /// The most time to fight for. It is 2 if neither `runs` nor `precision` is given.
    pub seconds: Option<Amount<1_000_000_000>>,
    /// Which engine fights. The odds are the same.
    #[serde(default)]
    pub engine: Engine,
    /// Whether to use the processor's widest vector instructions, as it does by default. The answer is the same.
    pub simd: Option<bool>,
    /// Whether to try the other readings of the game's open rules, as it does by default.
    pub readings: Option<bool>,
    /// Asks how much larger the defence could be, and still be beaten with this chance.
    pub margin: Option<WinChance>,
    /// The survivors of a real battle, by group, to be told how lucky it was.
    #[serde(default)]
    pub actual: BTreeMap<String, u64>,
    /// Whether to draw how the attacker's losses vary.
    #[serde(default)]
    pub plot: bool,
    /// The battle.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub battle: ScenarioKeys,
}

/// The odds, and what else was asked.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BattleOdds")]
pub struct OddsResult {
    /// The odds.
    #[serde(flatten)]
    pub odds: Odds,
    /// How much larger the defence could be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<Margin>,
    /// How lucky a real battle was.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub luck: Vec<Luck>,
    /// The attacker's losses, as SVG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plot: Option<String>,
}

/// Passes progress on, and ends each guess's battles when its time is up.
pub(super) fn within(
    time_limit: Option<Duration>,
    Host { clock, .. }: Host,
    tell: &mut (dyn FnMut(u64, u64) + Send),
) -> impl FnMut(Progress) -> ControlFlow<()> + Send {
    let mut start = clock();
    let mut done_before = 0;
    move |Progress { done, expected }| {
        let is_next_guess = done <= std::mem::replace(&mut done_before, done);
        if is_next_guess {
            start = clock();
        }
        let share_spent = time_limit.map_or(0.0, |limit| (clock() - start).div_duration_f64(limit));
        tell(done, expected.min((done as f64 / share_spent) as u64).max(done));
        if share_spent < 1.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Question for OddsRequest {
    const NAME: &'static str = "battle/odds";
    type Figures = OddsResult;

    fn answer(self, context: &mut Context) -> Result<OddsResult> {
        let written = self.battle.read(context)?;
        let scenario = written.check(context)?;
        if !written.setup.has_defender() {
            let warning = Diagnostic::new("the scenario has no defender, so there is nothing to beat")
                .code(Code::NoUnits);
            context.warn([warning.hint("add its groups under [[defender.units]]").warning()]);
        }
        let actual = Vec::from_iter(self.actual);
        if !actual.is_empty() {
            scenario.refuse_ranges("tell luck").map_err(|error| error.of_key("actual"))?;
        }
        let usual = self.battle.dice.job(&context.job, self.runs);
        let job = battle::Job {
            precision: self.precision.unwrap_or(usual.precision),
            engine: self.engine,
            vectors: self.simd.unwrap_or(true),
            ..usual
        };
        let has_aim = self.runs.is_some() || self.precision.is_some();
        let time_limit = self.seconds.map(|seconds| Duration::from_secs_f64(seconds.0));
        let time_limit = time_limit.or((!has_aim).then_some(USUAL_TIME_LIMIT));

        let watcher = &mut within(time_limit, context.job.host, context.job.progress);
        let odds = questions::odds_watched(&scenario, job, self.readings.unwrap_or(true), watcher)?;
        let margin = match self.margin.map(|win| questions::margin(&scenario, win.0, job)) {
            // The odds so far are still worth having.
            Some(_) if job.is_cancelled() => None,
            margin => margin.transpose()?,
        };
        Ok(OddsResult {
            luck: questions::luck(&odds, &actual).map_err(|error| error.of_key("actual"))?,
            plot: self.plot.then(|| questions::loss_plot(&odds, Side::Attacker, context.job.charts)),
            margin,
            odds,
        })
    }
}
