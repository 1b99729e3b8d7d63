//! How one battle ended.

use diagnostic::{Code, Diagnostic};
use dice::trials::Halt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    damage::DamageSplit,
    planet::PlanetState,
    roster::{Group, UnitId},
    side::Sides,
    spoils::Spoils,
};

/// Who won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// The attacker.
    Attacker,
    /// The defender.
    Defender,
    /// Neither.
    #[default]
    Draw,
}

impl Winner {
    /// A side wins when only the other is wiped out.
    pub(crate) fn by_survival(stands: Sides<bool>) -> Self {
        match (stands.attacker, stands.defender) {
            (true, false) => Self::Attacker,
            (false, true) => Self::Defender,
            _ => Self::Draw,
        }
    }
}

/// How one battle ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    /// Who won.
    pub(crate) winner: Winner,
    /// The rounds or cycles that were fought.
    pub(crate) rounds: u64,
    /// What is left of each group.
    pub(crate) survivors: Sides<Vec<u64>>,
    /// What is left of the planet.
    pub(crate) planet: Option<PlanetState>,
    /// Where each side's fire went, in the battle's fixed point.
    pub(crate) damage: Option<Sides<DamageSplit>>,
    /// What the battle leaves behind.
    pub(crate) spoils: Option<Spoils>,
    /// In a raid of several waves, a bit for each that the attacker won.
    pub(crate) waves_won: u32,
}

impl Outcome {
    /// A battle not yet begun.
    pub(crate) fn opening<D>(groups: &Sides<Vec<Group<D>>>) -> Self {
        let survivors = groups.map(|groups| groups.iter().map(|group| group.count).collect());
        Self { survivors, ..Self::default() }
    }

    /// Takes a unit off the survivors.
    pub(crate) fn lose(&mut self, unit: UnitId) {
        self.survivors[unit.side][usize::from(unit.group)] -= 1;
    }
}

/// Why a battle was not fought to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    /// Its result is no longer wanted.
    Halted,
    /// It met a limit.
    Refused(Box<Diagnostic>),
}

impl Unfinished {
    pub(crate) fn check(halt: Halt) -> Fought {
        if halt.is_asked() { Err(Self::Halted) } else { Ok(()) }
    }
}

impl From<Diagnostic> for Unfinished {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(Box::new(error))
    }
}

impl From<Unfinished> for Diagnostic {
    fn from(reason: Unfinished) -> Self {
        match reason {
            Unfinished::Halted => {
                Self::new("the job was stopped before its first battle ended").code(Code::Stopped)
            }
            Unfinished::Refused(error) => *error,
        }
    }
}

/// The result of fighting.
pub(crate) type Fought<T = ()> = Result<T, Unfinished>;
