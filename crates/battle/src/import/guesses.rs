//! A scenario's guesses stand for what was not seen, so a text that shows it takes their place.

use diagnostic::{Code, Diagnostic};
use input::Value;

use super::{
    found::Part,
    ogame::{Meaning, Words},
};
use crate::scenario::Setup;

/// `fleet` or `defence`. `None` for an ally's ships, which may come after any report.
fn section_of(group: &Value) -> Option<&'static str> {
    let name = group.get("unit").or(group.get("name"))?.text().ok()?;
    let is_defence = match Words::all().meaning(name) {
        Some(Meaning::Unit(unit)) => unit.kind.is_defence(),
        _ => group.get("kind").is_some_and(|kind| kind.text() == Ok("defence")),
    };
    if is_defence { Some("defence") } else { group.get("fleet").is_none().then_some("fleet") }
}

/// Takes out of the guesses all that an OGame defender's text shows, and drops them if nothing else is left.
pub(super) fn settle(setup: &mut Setup, shown: &Part) -> Option<Diagnostic> {
    let mut is_changed = false;
    for guess in setup.guesses.iter_mut().map(|guess| &mut guess.side) {
        let groups_before = guess.units.len();
        guess.units.retain(|group| section_of(group).is_none_or(|it| shown.unseen.contains(&it)));
        is_changed |= guess.units.len() < groups_before;
        let keys = shown.keys.entries().iter().map(|entry| entry.key.as_str()).filter(|&key| key != "name");
        let research = (!shown.lacks_research()).then_some("tech");
        for key in keys.chain(research) {
            is_changed |= guess.keys.take(key).is_some();
        }
    }
    let only_name = 1;
    let are_empty =
        setup.guesses.iter().all(|it| it.side.units.is_empty() && it.side.keys.entries().len() == only_name);
    let message = match (is_changed, are_empty) {
        (false, _) => return None,
        (true, true) => "this text shows what the scenario guessed at, so the guesses are left out",
        (true, false) => {
            "this text shows a part of what the scenario guessed at, so the guesses keep only the rest"
        }
    };
    setup.guesses.retain(|_| !are_empty);
    Some(Diagnostic::new(message).code(Code::Unused).at(shown.start.clone()))
}
