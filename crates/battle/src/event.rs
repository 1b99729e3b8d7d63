//! What the plain engines tell of a battle as it unfolds.

use crate::{DamageSplit, Outcome, Side, Sides, scenario::Battle};

/// One unit of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnitId {
    /// Whose it is.
    pub(crate) side: Side,
    /// Its group's place in the side's list.
    pub(crate) group: u16,
    /// Its place in the group.
    pub(crate) number: u32,
}

impl UnitId {
    /// The units of a side whose groups have these counts, in the order listed.
    pub(crate) fn all(side: Side, counts: impl Iterator<Item = u64>) -> impl Iterator<Item = Self> {
        (0..)
            .zip(counts)
            .flat_map(move |(group, count)| (0..count as u32).map(move |number| Self { side, group, number }))
    }
}

/// What fires, or is fired at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    /// A ship or a defence.
    Unit(UnitId),
    /// Ferion's planet.
    Planet,
}

/// What a shot did. Amounts are in the game's fixed point: thousandths in Aleryos, points in Ferion
/// and hundredths in OGame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// The target dodged it.
    Dodged,
    /// It ended on an Aegis that it cannot hurt.
    Stopped,
    /// The target was already destroyed.
    Wasted,
    /// It landed.
    Hit {
        /// What it took of the shield, or of a planet's energy.
        shield: u64,
        /// What it took of the hull, or of a planet's troops.
        hull: u64,
        /// Whether it was a critical hit.
        critical: bool,
    },
}

/// Something that happened in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// Dock protection kept the defender's fleet out.
    Docked,
    /// A round or cycle began; the first is 1.
    Round(u64),
    /// A shot was fired.
    Shot {
        /// Who fired.
        from: Actor,
        /// Where it ended.
        to: Actor,
        /// What it did there.
        effect: Effect,
    },
    /// A unit was destroyed.
    Destroyed(UnitId),
    /// The planet lost a building.
    BuildingLost {
        /// Whether it was a defence building.
        defence: bool,
    },
    /// The planet lost one population.
    PopulationLost,
    /// The planet changed owner.
    Captured,
}

impl Event {
    pub(crate) fn shot(from: UnitId, to: UnitId, effect: Effect) -> Self {
        Self::Shot { from: Actor::Unit(from), to: Actor::Unit(to), effect }
    }
}

/// Where events go. With `()` they compile away.
pub(crate) trait Sink {
    /// Takes the next event.
    fn record(&mut self, event: Event);

    /// A wave is about to be fought.
    fn begin(&mut self, _wave: &Battle) {}

    /// Where each side's fire has gone so far, after a round of Aleryos.
    fn fire(&mut self, _damage: &Sides<DamageSplit>) {}

    /// A unit that fought and is left at the end, with its hull and shield.
    fn survivor(&mut self, _unit: UnitId, _state: [u64; 2]) {}

    /// The wave is over. `rebuilt` is how many of each of the defender's groups come back.
    fn end(&mut self, _outcome: &Outcome, _rebuilt: &[u64]) {}
}

impl Sink for () {
    fn record(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn record(&mut self, event: Event) {
        self.push(event);
    }
}
