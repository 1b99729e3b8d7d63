//! Fractions that stand where a percentage is meant.

use std::collections::HashSet;

use diagnostic::{Code, Diagnostic, quoted};
use input::{Value, names, numbers::trimmed};

use super::lineup::Lineup;

/// The warning for a number of percent that may be a fraction, and so a hundred times too small.
pub(crate) fn may_be_fraction(key: &str, number: f64) -> Diagnostic {
    let as_read = trimmed(number, 6);
    let as_fraction = trimmed(100.0 * number, 4);
    Diagnostic::new(format!(
        "{} is in percent, so this is read as {as_read}% and not as {as_fraction}%",
        quoted(key)
    ))
    .code(Code::Ambiguous)
    .hint(format!("write {as_fraction} for {as_fraction}%, or \"{as_read}%\" if that is meant"))
}

/// One with a percent sign is no plain number, and leaves no doubt. `1.0` is how a whole is written as a fraction.
fn fraction(value: &Value) -> Option<f64> {
    let number = value.number(-1.0..=1.0).ok()?;
    let has_decimals = value.text().ok()?.contains(['.', ',']);
    (number != 0.0 && (number.abs() < 1.0 || has_decimals)).then_some(number)
}

fn look_within(value: &Value, path: &str, warnings: &mut Vec<Diagnostic>) {
    warnings.extend(fraction(value).map(|number| value.place(may_be_fraction(path, number))));
    for part in value.entries() {
        look_within(part, &format!("{path}.{}", part.key), warnings);
    }
}

impl Lineup<'_> {
    /// Warns of each fraction at or under one of these keys, in the side, its groups and their designs.
    pub(crate) fn doubt_fractions(&self, percent_keys: &[&str], warnings: &mut Vec<Diagnostic>) {
        let groups = || self.units.iter().chain(self.guessed);
        let name_of = |table: &Value| Some(names::fold(table.get("name")?.text().ok()?));
        let fielded: HashSet<_> = groups().map(name_of).collect();
        let designs = self.designs.iter().filter(|design| fielded.contains(&name_of(design)));
        let tables = [&self.keys].into_iter().chain(groups()).chain(designs);
        for value in tables.flat_map(Value::entries) {
            if percent_keys.iter().any(|key| names::same_key(&value.key, key)) {
                look_within(value, &value.key, warnings);
            }
        }
    }
}
