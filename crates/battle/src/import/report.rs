//! One of our own reports, as the enemy of the next battle.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::Value;

use super::found::{Import, Part};
use crate::{
    engine::Side,
    report::{FORMAT, Report},
};

/// A report names its format within so many bytes.
const HEAD: usize = 200;

/// One side as it was before the battle: the defender, unless `side` says otherwise. `None` if the text is no report.
pub(super) fn read(text: &str, side: Option<Side>) -> Option<Result<Import>> {
    let is_report = text[..text.floor_char_boundary(HEAD)].contains(FORMAT);
    is_report.then(|| import(&Report::parse(text)?, side.unwrap_or(Side::Defender)))
}

fn import(report: &Report, side: Side) -> Result<Import> {
    let Some(designs) = &report.designs else {
        let error = Diagnostic::new("this report does not hold its units' figures").code(Code::WrongFile);
        return Err(error.hint(
            "only Ferion's and Aleryos's do, and not those of release 0.1.0; `battle replay` still shows it",
        ));
    };
    let mut keys = Value::from_json(side.key(), &designs[side].clone().into());
    keys.visit(&mut |value| *value = std::mem::take(value).at(0..1));
    let units = keys.take("units").map_or(Vec::new(), |units| units.list().into());
    let groups = report.fleets()[side];
    let losses = groups.iter().filter(|it| it.survivors < it.count);
    let losses = Vec::from_iter(losses.map(|it| format!("{} of {}", it.survivors, quoted(&it.name))));
    let warning = (!losses.is_empty()).then(|| {
        let message = format!(
            "the {} is taken as it was before that battle, which left it {}",
            side.key(),
            losses.join(" and ")
        );
        Diagnostic::new(message)
            .code(Code::Approximate)
            .hint("lower those counts if it has not rebuilt its losses")
    });
    let part = Part { side, units, keys, is_whole: true, ..Part::default() };
    Ok(Import::new(report.rules, vec![part], warning.into_iter().collect()))
}
