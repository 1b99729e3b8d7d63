//! How one battle ended.

use diagnostic::Diagnostic;
use dice::trials::Halt;
use serde::{Deserialize, Serialize};

use crate::{DamageSplit, Sides, Spoils, UnitId, roster::Group};

/// Who won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// What can change on a Ferion planet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlanetState {
    /// The first line of defence.
    pub energy: u64,
    /// The second line, unless the population is.
    pub troops: u64,
    /// The people.
    pub population: u64,
    /// The buildings that give no attack or shields.
    pub buildings: u64,
    /// Those that do.
    pub defence_buildings: u64,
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
    /// What is left of Ferion's planet.
    pub(crate) planet: Option<PlanetState>,
    /// Where each side's fire went in Aleryos, in thousandths.
    pub(crate) damage: Option<Sides<DamageSplit>>,
    /// What OGame's battle leaves behind.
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
            Unfinished::Halted => Self::new("stopped before the first battle ended"),
            Unfinished::Refused(error) => *error,
        }
    }
}

/// The result of fighting.
pub(crate) type Fought<T = ()> = Result<T, Unfinished>;
