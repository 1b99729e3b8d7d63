//! `atc/check`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use atc::{Field, GateKind, Reading, screen};
use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FieldFile, RadarMap};
use crate::{Context, Question, Remark};

/// Every pair of gates is tried, so a field with more than this many is not.
const MOST_GATES: usize = 200;

/// A command gives the number of an exit, airport or beacon as one digit.
const MOST_NAMED: usize = 10;

/// Asks for every mistake in a field.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "FieldCheckRequest")]
pub struct CheckRequest {
    /// The field to check.
    pub field: FieldFile,
}

/// What is wrong with a field, and what it looks like.
#[derive(Serialize, JsonSchema)]
pub struct FieldCheck {
    /// Whether it can be played.
    pub valid: bool,
    /// Every error and every warning.
    pub remarks: Vec<FieldRemark>,
    /// The field, if it can be played.
    pub map: Option<RadarMap>,
    /// The same as the game's screen draws it.
    pub radar: Option<String>,
}

/// An error or a warning about a field.
#[derive(Serialize, JsonSchema)]
pub struct FieldRemark {
    /// Which of the two it is.
    pub level: RemarkLevel,
    /// What it says, and where.
    #[serde(flatten)]
    pub remark: Remark,
}

/// Whether a remark keeps a field from being played.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RemarkLevel {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// A warning for each destination that some planes cannot reach, even in an empty sky.
pub(super) fn impossible_flights(field: &Field, cancel: &AtomicBool) -> Vec<Diagnostic> {
    if field.gates.len() > MOST_GATES {
        let message = format!(
            "the flights were not checked, because the field has more than {MOST_GATES} exits and airports"
        );
        return vec![Diagnostic::new(message).code(Code::Limit)];
    }
    let flights = Vec::from_iter(atc::doomed_flights(field, cancel));
    let warning = |flights: &[(atc::Gate, atc::Gate)]| {
        let origins = Vec::from_iter(flights.iter().map(|(origin, _)| origin.to_string()));
        let hint = "keep a cell inside the border at both ends of each runway and in front of each exit, \
                    and leave planes room to climb and descend";
        Diagnostic::new(format!("no plane can get to {} from {}", flights[0].1, origins.join(" or ")))
            .hint(hint)
    };
    flights.chunk_by(|a, b| a.1 == b.1).map(warning).collect()
}

fn out_of_reach(field: &Field) -> impl Iterator<Item = Diagnostic> {
    let counts = [
        ("exits", field.gates_of(GateKind::Exit).len()),
        ("airports", field.gates_of(GateKind::Airport).len()),
        ("beacons", field.beacons.len()),
    ];
    counts.into_iter().filter(|&(_, count)| count > MOST_NAMED).map(|(what, count)| {
        Diagnostic::new(format!("the field has {count} {what}, but a command can name only the first ten"))
            .code(Code::Limit)
    })
}

fn radar(field: &Field) -> String {
    let line = |row: Vec<(char, _)>| {
        String::from_iter(row.into_iter().map(|(character, _)| character)).trim_end().to_owned() + "\n"
    };
    screen::map(field).into_iter().map(line).collect()
}

impl Question for CheckRequest {
    const NAME: &'static str = "atc/check";
    type Figures = FieldCheck;

    fn answer(self, context: &mut Context) -> Result<FieldCheck> {
        let has_lone_returns = self.field.has_lone_returns();
        let (_, Reading { field, mut remarks }) = self.field.read_all(context);
        if let Some(field) = &field {
            let old_mac = has_lone_returns.then(|| {
                Diagnostic::new("the lines end with a carriage return (CR) alone, as on old Macs")
                    .code(Code::Syntax)
                    .hint(
                        "theorycraft reads them; for the original atc, save the file with Unix line endings",
                    )
            });
            let flights = impossible_flights(field, context.job.cancel);
            if context.job.cancel.load(Relaxed) {
                return Err(Diagnostic::new("the check was stopped before its end").code(Code::Stopped));
            }
            let doubts = old_mac.into_iter().chain(flights).chain(out_of_reach(field));
            remarks.extend(doubts.map(Diagnostic::warning));
        }
        context.warn(remarks.iter().filter(|remark| remark.is_warning).cloned());
        let located = |remark: Diagnostic| FieldRemark {
            level: if remark.is_warning { RemarkLevel::Warning } else { RemarkLevel::Error },
            remark: context.remark(remark),
        };
        Ok(FieldCheck {
            valid: field.is_some(),
            remarks: remarks.into_iter().map(located).collect(),
            map: field.as_ref().map(RadarMap::of),
            radar: field.as_ref().map(radar),
        })
    }
}
