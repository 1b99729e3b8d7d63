//! A figure to vary, and its values.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::Value;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) const MAX_POINTS: usize = 10_000;

/// A range with no step of its own is cut into about so many.
const USUAL_STEPS: f64 = 20.0;

/// A figure, and the values to give it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Axis {
    /// Such as `attacker.cruiser`, `attacker.tech.weapons` or `defender.planet.energy`.
    pub figure: String,
    /// In order.
    pub values: Vec<f64>,
}

fn refusal(typed: &str, why: &str) -> Diagnostic {
    Diagnostic::new(format!("{} {why}", quoted(typed)))
        .hint("write attacker.cruiser=50..100, attacker.cruiser=50..100:5 or attacker.tech.weapons=8,10,12")
}

/// Whether the commas of a list look like those of `1,500,2,500`.
fn has_thousands(items: &[&str]) -> bool {
    let is_group = |item: &str| item.len() == 3 && item.bytes().all(|byte| byte.is_ascii_digit());
    items.iter().skip(1).any(|item| is_group(item) && item.starts_with('0'))
        || items.windows(3).any(|it| it[0].len() < 3 && is_group(it[1]) && it[2].len() < 3)
}

impl Axis {
    /// Reads `FIGURE=FROM..TO`, `FIGURE=FROM..TO:STEP` or `FIGURE=A,B,C`. A range has both its ends.
    pub fn parse(typed: &str) -> Result<Self> {
        let (figure, values) = typed.rsplit_once('=').ok_or_else(|| refusal(typed, "has no values"))?;
        let figure = figure.trim();
        let number = |text: &str| Value::new(figure, text).number(f64::MIN..=f64::MAX);
        let Some((from, rest)) = values.split_once("..") else {
            let items: Vec<_> = values.split(',').collect();
            if has_thousands(&items) {
                return Err(refusal(typed, "seems to have a comma within a number").code(Code::Ambiguous));
            }
            return Ok(Self {
                figure: figure.into(),
                values: items.into_iter().map(number).collect::<Result<_>>()?,
            });
        };
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        // An end that is written with decimals, as in 1.0..2.0, asks for steps that have them.
        let has_decimals =
            |end: &str| end.contains(['.', ',']) && end.trim_end().ends_with(|c: char| c.is_ascii_digit());
        let is_whole = !has_decimals(from) && !has_decimals(to);
        let [from, to] = [number(from)?, number(to)?];
        let usual = (to - from) / USUAL_STEPS;
        let step =
            step.map_or(Ok(if is_whole || from == to { usual.ceil().max(1.0) } else { usual }), number)?;
        let steps = ((to - from) / step - 1e-9).ceil();
        if step <= 0.0 || to < from || steps >= MAX_POINTS as f64 {
            return Err(refusal(typed, "must rise, in at most 10,000 steps").code(Code::OutOfRange));
        }
        let value = |index| ((from + step * f64::from(index)) * 1e9).round() / 1e9;
        Ok(Self { figure: figure.into(), values: (0..steps as u32).map(value).chain([to]).collect() })
    }
}
