//! The parts of a side that a pasted text did not show. They are asked for, and never taken as zero.

use diagnostic::{Code, Result};
use input::Given;
use serde::Deserialize;

use super::battle::Group;
use crate::engine::Side;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Part {
    Fleet,
    Defence,
    Research,
}

/// What a side has been given since it was imported.
pub(super) struct Known<'a> {
    pub(super) groups: &'a [Group],
    pub(super) has_every_level: bool,
    /// A guess stands for all that was not seen.
    pub(super) is_guess: bool,
}

/// Refuses a side that has a part which is still not known.
pub(super) fn check(side: Side, unseen: &Given<Vec<Part>>, known: &Known) -> Result<()> {
    let has =
        |is_defence| known.groups.iter().any(|it| it.count > 0 && it.design.kind.is_defence() == is_defence);
    let missing = unseen.iter().filter(|_| !known.is_guess).filter_map(|part| match part {
        Part::Fleet => (!has(false)).then_some("fleet"),
        Part::Defence => (!has(true)).then_some("defence"),
        Part::Research => (!known.has_every_level).then_some("research"),
    });
    let (parts, verb) = match &missing.collect::<Vec<_>>()[..] {
        [] => return Ok(()),
        [only] => (only.to_string(), "is"),
        [others @ .., last] => (format!("{} and {last}", others.join(", ")), "are"),
    };
    let remedy = match side {
        Side::Attacker => "give all three levels, with lines such as `Weapons Technology 12`",
        Side::Defender => "send more probes, fill in what you know, or add guesses to the scenario",
    };
    let error = unseen.error(format!("the {}'s {parts} {verb} not known", side.key())).code(Code::Unseen);
    Err(error.hint(remedy))
}
