//! The base of the logarithm in the damage formula, which the game's wiki does not state.

use std::f64::consts::E;

use diagnostic::{Code, Result};
use input::{Amount, Given, Value};
use serde::Deserialize;

use super::rules::Formula;

/// The bases that a program is likely to use, the likeliest first.
const USUAL: [f64; 3] = [E, 2.0, 10.0];

/// Hits that bound the base on one side only are taken to bound it here on the other.
const WIDEST: [f64; 2] = [1.1, 100.0];

/// What is known of the base.
#[derive(Clone, Copy, Debug)]
pub(super) enum LogBase {
    Unknown,
    /// Hits from real reports allow any from the first to the second.
    Between(f64, f64),
    Stated(f64),
}

/// An ordinary hit from a real report.
#[derive(Deserialize)]
pub(super) struct Hit {
    attack: Amount<1_000_000_000_000>,
    shields: Amount<1_000_000_000_000>,
    damage: Amount<1_000_000_000_000>,
}

impl Hit {
    /// The lowest base is left out and the highest is not, since damage is rounded up.
    fn bases(&self) -> Option<[f64; 2]> {
        let Self { attack: Amount(attack), shields: Amount(shields), damage: Amount(damage) } = *self;
        let base_for =
            |exact: f64| libm::exp(libm::log(shields / attack + 1.0) / (attack / exact - 1.0).max(0.0));
        (shields / attack >= 1e-9 && damage >= 1.0 && damage - 1.0 < attack)
            .then(|| [damage - 1.0, damage].map(base_for))
    }
}

impl LogBase {
    pub(super) fn read(stated: Option<&Value>, hits: &[Given<Hit>]) -> Result<Self> {
        let mut known = Self::Unknown;
        let [mut lowest, mut highest] = [1.0, f64::INFINITY];
        for hit in hits {
            let hint = "take an ordinary hit on a ship with shields, whose damage is under the attack";
            let [low, high] =
                hit.bases().ok_or_else(|| hit.error("no base of the logarithm gives this hit").hint(hint))?;
            (lowest, highest) = (low.max(lowest), high.min(highest));
            if lowest >= highest {
                let error = hit.error("no base of the logarithm gives both this hit and those before it");
                return Err(error
                    .code(Code::Conflict)
                    .hint("check its figures, and leave out critical and killing hits"));
            }
            let low = if lowest > 1.0 { lowest } else { WIDEST[0].min(highest.sqrt()) };
            let high = if highest.is_finite() { highest } else { WIDEST[1].max(2.0 * lowest) };
            known = Self::Between(inside(low, high), inside(high, low));
        }
        let Some(stated) = stated else { return Ok(known) };
        let base = match stated.text()? {
            "e" | "E" => E,
            // Nobody means thousands by 2.718.
            _ => stated.number(1.000_001..=999.0).or_else(|_| stated.number(1.000_001..=1e12)).map_err(
                |error| error.hint("use a base above 1, such as 2 or 10, or \"e\" for the natural logarithm"),
            )?,
        };
        match known {
            Self::Between(low, high) if base <= lowest || base > highest => Err(stated
                .error(format!(
                    "this base does not give the observed hits, which need one from {low} to {high}"
                ))
                .code(Code::Conflict)
                .hint("leave out `log_base` or `observed_hit`")),
            _ => Ok(Self::Stated(base)),
        }
    }

    fn base(self) -> f64 {
        match self {
            Self::Unknown => E,
            Self::Stated(base) => base,
            Self::Between(low, high) => USUAL
                .into_iter()
                .find(|base| (low..=high).contains(base))
                .unwrap_or(inside((low * high).sqrt(), high)),
        }
    }

    pub(super) fn formula(self) -> Formula {
        if self.base() == E { Formula::NATURAL } else { Formula::with_base(self.base()) }
    }

    /// The other bases that are worth trying.
    pub(super) fn others(self) -> Vec<f64> {
        let mut bases = match self {
            Self::Unknown => USUAL.into(),
            Self::Between(low, high) => vec![low, high],
            Self::Stated(_) => Vec::new(),
        };
        bases.retain(|&base| base != self.base());
        bases
    }

    pub(super) fn assumption(self) -> Option<String> {
        let Self::Between(low, high) = self else { return None };
        let used = if self.base() == E { "e (2.718)".into() } else { self.base().to_string() };
        Some(format!("The observed hits fit any log base from {low} to {high}. These figures use {used}."))
    }
}

/// A short number just beside `end`, on the side of `other`, so that a player who types it stays within the range.
fn inside(end: f64, other: f64) -> f64 {
    let mut steps = 100.0;
    while steps * (other - end).abs() < 20.0 && steps < 1e12 {
        steps *= 10.0;
    }
    (if other > end { (end * steps).floor() + 1.0 } else { (end * steps).ceil() - 1.0 }) / steps
}
