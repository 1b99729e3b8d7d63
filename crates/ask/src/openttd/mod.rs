//! The questions about OpenTTD. A calculator's keys are also its flags and its form's fields.

mod company;
mod explanation;
mod forms;
mod game;
mod income;
mod industry;
mod plan;
mod route;
mod save;
mod share;
mod speed;
mod station;
#[cfg(test)]
mod tests;
mod town;
mod vehicles;

pub use company::CompanyRequest;
use diagnostic::{Code, Diagnostic, Result};
pub use explanation::{Block, Explained, Explanation};
pub use forms::{Field, form};
pub use income::IncomeRequest;
pub use industry::IndustryRequest;
pub use plan::RoutePlanRequest;
pub use route::RouteRequest;
pub use save::{AdviceRequest, MappedAdvice, SaveRequest};
use serde_json::Value;
pub use share::ShareRequest;
pub use speed::SpeedRequest;
pub use station::StationRequest;
pub use town::TownRequest;
pub use vehicles::{Catalogue, VehiclesRequest};

use crate::{Entry, Question};

/// The questions of this module.
pub const QUESTIONS: &[Entry] = &[
    calculator::<IncomeRequest>(),
    calculator::<StationRequest>(),
    calculator::<ShareRequest>(),
    calculator::<TownRequest>(),
    calculator::<CompanyRequest>(),
    calculator::<IndustryRequest>(),
    calculator::<SpeedRequest>(),
    calculator::<VehiclesRequest>(),
    calculator::<RouteRequest>(),
    calculator::<RoutePlanRequest>(),
    Entry::of::<SaveRequest>(),
    Entry::of::<AdviceRequest>(),
    Entry::of::<forms::FormsRequest>(),
];

/// A question that is asked from a form, where a field that is left empty is not given.
const fn calculator<Q: Question>() -> Entry {
    Entry {
        ask: |mut keys, job| {
            keys.retain(|_, value| match value {
                Value::String(text) => !text.trim().is_empty(),
                Value::Array(items) => !items.is_empty(),
                Value::Object(keys) => !keys.is_empty(),
                _ => true,
            });
            (Entry::of::<Q>().ask)(keys, job)
        },
        ..Entry::of::<Q>()
    }
}

/// Refuses the first of these keys that is given, since it would change nothing. `why` follows its name.
fn refuse_any<const N: usize>(keys: [(&str, bool); N], why: &str, hint: &str) -> Result<()> {
    keys.into_iter().find(|&(_, is_given)| is_given).map_or(Ok(()), |(key, _)| {
        Err(Diagnostic::new(format!("`{key}` {why}")).code(Code::Conflict).of_key(key).hint(hint))
    })
}

/// A figure with its thousands marked.
fn rounded(figure: f64) -> String {
    input::numbers::grouped(figure, 0)
}
