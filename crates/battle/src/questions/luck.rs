//! A real battle's losses among all that it could have had.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::names;
use schemars::JsonSchema;
use serde::Serialize;

use super::summary::Odds;
use crate::engine::Side;

/// How one side fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Luck {
    /// Which.
    pub side: Side,
    /// The value that it lost, or the units if none has a cost.
    pub lost: f64,
    /// What it loses on average.
    pub expected: f64,
    /// The share of battles in which it loses more, with half of those in which it loses the same.
    pub luckier_than: f64,
}

/// Ranks the survivors of a real battle. A name is one of the attacker's groups, unless it starts with `defender.`.
pub fn luck(odds: &Odds, survivors: &[(String, u64)]) -> Result<Vec<Luck>> {
    let mut left = Side::BOTH.map(|side| vec![None; odds.side(side).units.len()]);
    for (typed, count) in survivors {
        let prefixed = |side: Side| {
            typed
                .split_once('.')
                .filter(|(first, _)| names::fold(first) == side.key())
                .map(|(_, name)| (side, name))
        };
        let (side, name) = Side::BOTH.into_iter().find_map(prefixed).unwrap_or((Side::Attacker, typed));
        let groups = &odds.side(side).units;
        let index = names::choose(
            &format!("{} group", side.key()),
            name,
            &groups.iter().map(|group| &group.name[..]).zip(0_usize..).collect::<Vec<_>>(),
        )?;
        if *count > groups[index].count {
            let error = Diagnostic::new(format!(
                "the group {} has {} units, so {count} cannot be left",
                quoted(name),
                groups[index].count
            ));
            return Err(error
                .code(Code::OutOfRange)
                .hint("give the survivors, not the losses, of this scenario's battle"));
        }
        left[side as usize][index] = Some(*count);
    }
    let rank = |side: Side| {
        let own = odds.side(side);
        let sample = &odds.losses[side];
        let mut lost = 0.0;
        for (group, left) in own.units.iter().zip(&left[side as usize]).filter(|(group, _)| group.count > 0) {
            let missing = || Diagnostic::new(format!("the survivors of {} are missing", quoted(&group.name)));
            let left = left.ok_or_else(|| {
                missing()
                    .code(Code::Missing)
                    .hint("give every group of a side, with 0 for one that was wiped out")
            })?;
            lost += (group.count - left) as f64 * group.cost.unwrap_or(f64::from(own.value_lost.is_none()));
        }
        Ok(Luck { side, lost, expected: sample.summary().mean, luckier_than: 1.0 - sample.rank(lost) })
    };
    Side::BOTH.into_iter().filter(|&side| left[side as usize].iter().any(Option::is_some)).map(rank).collect()
}
