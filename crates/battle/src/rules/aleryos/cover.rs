//! The Aegises' charges in one round, for the engine that deals volleys.

use super::{
    battle::Group,
    rules::{AEGIS_CHARGES, Kind},
};
use crate::engine::{Crowd, Side, State, WRECK};

/// Whose turn it is to cover the defences. Those listed before it are spent or destroyed.
pub(super) struct Cover {
    group: usize,
    unit: usize,
    charges: u64,
}

impl Cover {
    /// The cover of a side at the start of a round. Only the defender has any.
    pub(super) fn new(side: Side) -> Self {
        Self { group: if side == Side::Defender { 0 } else { usize::MAX }, unit: 0, charges: AEGIS_CHARGES }
    }

    /// Moves on to the first Aegis with a charge and a hull, and says whether there is one.
    pub(super) fn holds(&mut self, groups: &[Group], crowds: &mut [Crowd]) -> bool {
        while let Some(group) = groups.get(self.group) {
            match crowds[self.group].loose().get(self.unit).filter(|_| group.design.kind == Kind::Aegis) {
                Some(&aegis) if aegis != WRECK && self.charges > 0 => return true,
                Some(_) => self.unit += 1,
                None => (self.group, self.unit) = (self.group + 1, 0),
            }
            self.charges = AEGIS_CHARGES;
        }
        false
    }

    /// Spends charges of the Aegis that [`holds`](Self::holds) on up to `shots`. Gives it, and how many.
    pub(super) fn spend<'a>(&mut self, shots: u64, crowds: &'a mut [Crowd]) -> (&'a mut State, u64) {
        let drawn = shots.min(self.charges);
        self.charges -= drawn;
        (&mut crowds[self.group].loose()[self.unit], drawn)
    }
}
