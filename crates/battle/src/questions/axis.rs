//! A figure to vary, and its values.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Content, Value, names, numbers::trimmed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{engine::may_be_fraction, rules::Game};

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
    /// For a figure that is a name, such as a chassis, the names. The values are then places in this list, from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

fn refusal(typed: &str, why: &str) -> Diagnostic {
    Diagnostic::new(format!("{} {why}", quoted(typed)))
        .hint("write attacker.cruiser=50..100, attacker.cruiser=50..100:5 or attacker.tech.weapons=8,10,12")
}

/// Two items of a list that may be one number, as in `500,1,500`.
///
/// `10,100,500` is a list, since it runs one way and its commas are all alike.
fn split_thousands<'a>(items: &[&'a str]) -> Option<[&'a str; 2]> {
    let numbers = Vec::from_iter(items.iter().filter_map(|item| item.trim().parse::<f64>().ok()));
    let runs_one_way = numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b);
    let is_plain_list = runs_one_way && !items[1..].iter().any(|item| item.starts_with(' '));
    items.windows(2).map(|pair| [pair[0].trim(), pair[1].trim_end()]).find(|[first, second]| {
        let is_group = second.len() == 3 && second.bytes().all(|byte| byte.is_ascii_digit());
        is_group && (second.starts_with('0') || first.len() < 3 && *first != "0" && !is_plain_list)
    })
}

impl Axis {
    /// One of its values as a player would write it.
    pub fn label(&self, value: f64) -> String {
        self.names.get(value as usize).cloned().unwrap_or_else(|| trimmed(value, 6))
    }

    pub(super) fn content(&self, value: f64) -> Content {
        self.names.get(value as usize).map_or(value.into(), |name| name.as_str().into())
    }

    /// Its name on a chart, whose axis has only numbers.
    pub(super) fn title(&self) -> String {
        let key =
            Vec::from_iter(self.names.iter().enumerate().map(|(place, name)| format!("{place} {name}")));
        if key.is_empty() { self.figure.clone() } else { key.join(", ") }
    }

    /// A warning if the figure is in percent, and its values all look like fractions.
    pub fn doubt(&self, game: Game) -> Option<Diagnostic> {
        let is_percent = |step| game.rulebook().percent_keys.iter().any(|key| names::same_key(step, key));
        let fraction = self.values.iter().find(|value| value.fract() != 0.0)?;
        let is_doubtful = self.figure.split('.').skip(1).any(is_percent)
            && self.values.iter().all(|value| value.abs() <= 1.0);
        is_doubtful.then(|| {
            may_be_fraction(&self.figure, *fraction)
                .of_key("vary")
                .hint("give the values in percent, as in 10..50")
        })
    }

    /// Reads `FIGURE=FROM..TO`, `FIGURE=FROM..TO:STEP` or `FIGURE=A,B,C`. A range has both its ends. A chassis takes names.
    pub fn parse(typed: &str) -> Result<Self> {
        let (figure, values) = typed.rsplit_once('=').ok_or_else(|| refusal(typed, "has no values"))?;
        let figure = figure.trim();
        let number = |text: &str| Value::new(figure, text).number(f64::MIN..=f64::MAX);
        if figure.rsplit('.').next().is_some_and(|key| names::same_key(key, "chassis")) {
            let names = Vec::from_iter(values.split(',').map(|name| name.trim().to_owned()));
            return Ok(Self {
                figure: figure.into(),
                values: (0..names.len()).map(|place| place as f64).collect(),
                names,
            });
        }
        let Some((from, rest)) = values.split_once("..").or_else(|| values.split_once(" to ")) else {
            let items: Vec<_> = values.split(',').collect();
            if let Some([first, second]) = split_thousands(&items) {
                let pair = quoted(&format!("{first},{second}"));
                let error = Diagnostic::new(format!(
                    "{pair} could mean {first}{second}, or the two values {first} and {second}"
                ));
                return Err(error
                    .code(Code::Ambiguous)
                    .hint("write no comma within a number, and list the values in order"));
            }
            return Ok(Self {
                figure: figure.into(),
                values: items.into_iter().map(number).collect::<Result<_>>()?,
                names: Vec::new(),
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
        Ok(Self {
            figure: figure.into(),
            values: (0..steps as u32).map(value).chain([to]).collect(),
            names: Vec::new(),
        })
    }
}
