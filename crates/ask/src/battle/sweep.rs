//! `battle/sweep`.

use battle::questions::{self, Axis, Sweep};
use diagnostic::Result;
use input::readable;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Runs, ScenarioKeys};
use crate::{Context, Question};

/// A figure to vary.
#[derive(Clone, Debug)]
pub struct Varied(pub Axis);

/// A figure to vary: text such as `attacker.cruiser=50..100:5`, or the figure and its values.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum TextOrAxis {
    Text(String),
    Axis(Axis),
}

readable!(Varied as TextOrAxis, |value| {
    if value.is_table() { value.read() } else { Axis::parse(value.text()?) }.map(Self)
});

/// Asks for the odds as one or two of a scenario's figures vary.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleSweepRequest")]
pub struct SweepRequest {
    /// One figure or two.
    pub vary: Vec<Varied>,
    /// How many battles to fight at each point: 4,000 by default, and fewer if that is slow.
    pub runs: Option<Runs>,
    /// Whether to draw a line, or for two figures a heat map.
    #[serde(default)]
    pub plot: bool,
    /// The battle.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub battle: ScenarioKeys,
}

/// A sweep, with its picture.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BattleSweep")]
pub struct Swept {
    /// The odds at each point.
    #[serde(flatten)]
    pub sweep: Sweep,
    /// The attacker's chance, as SVG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plot: Option<String>,
}

impl Question for SweepRequest {
    const NAME: &'static str = "battle/sweep";
    type Figures = Swept;

    fn answer(self, context: &mut Context) -> Result<Swept> {
        let written = self.battle.read(context)?;
        written.check(context)?;
        let axes = Vec::from_iter(self.vary.into_iter().map(|varied| varied.0));
        context.warn(axes.iter().filter_map(|axis| axis.doubt(written.setup.game())));
        let job = self.battle.dice.job(&context.job, self.runs);
        let sweep = questions::sweep(&written.setup, &axes, job, &mut *context.job.progress)?;
        Ok(Swept { plot: self.plot.then(|| questions::sweep_plot(&sweep, context.job.charts)), sweep })
    }
}
