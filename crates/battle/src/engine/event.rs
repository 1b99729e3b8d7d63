//! What the plain engines tell of a battle as it unfolds.

use super::{
    damage::DamageSplit,
    planet::PlanetState,
    roster::UnitId,
    side::{Side, Sides},
};

/// What fires, or is fired at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    /// A ship or a defence.
    Unit(UnitId),
    /// The defender's planet.
    Planet,
}

/// What a shot did. Amounts are in the battle's fixed point.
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
    /// This one of the defender's groups stays out of the battle.
    Docked(usize),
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

/// One side's fire in a round, in the battle's fixed point, as its game's own reports sum it up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Barrage {
    /// The weapons of all its shots, wasted ones too.
    pub(crate) strength: f64,
    /// What the enemy's shields stopped of that.
    pub(crate) absorbed: f64,
}

/// What one side's shots did in a round, in the battle's fixed point, from an engine that has no events.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) shots: u64,
    pub(crate) shield: f64,
    pub(crate) hull: f64,
}

/// Where events go. With `()` they compile away.
pub(crate) trait Sink {
    /// Takes the next event.
    fn record(&mut self, event: Event);

    /// Where each side's fire has gone so far, after each round of a game that accounts for it.
    fn fire(&mut self, _damage: &Sides<DamageSplit>) {}

    /// A side has fired all its shots of the round, in a game whose reports sum them up.
    fn barrage(&mut self, _side: Side, _barrage: Barrage) {}

    /// In place of a side's shots and what they destroyed in a round: their totals, and the enemy's survivors.
    fn totals(&mut self, _side: Side, _totals: Totals, _survivors: &[u64]) {}

    /// In place of what happened to the planet in a round: what is left of it.
    fn planet(&mut self, _state: PlanetState) {}

    /// A unit that fought and is left at the end, with its hull and shield.
    fn survivor(&mut self, _unit: UnitId, _state: [u64; 2]) {}
}

impl Sink for () {
    fn record(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn record(&mut self, event: Event) {
        self.push(event);
    }
}

impl Sink for &mut dyn Sink {
    fn record(&mut self, event: Event) {
        (**self).record(event);
    }

    fn fire(&mut self, damage: &Sides<DamageSplit>) {
        (**self).fire(damage);
    }

    fn barrage(&mut self, side: Side, barrage: Barrage) {
        (**self).barrage(side, barrage);
    }

    fn totals(&mut self, side: Side, totals: Totals, survivors: &[u64]) {
        (**self).totals(side, totals, survivors);
    }

    fn planet(&mut self, state: PlanetState) {
        (**self).planet(state);
    }

    fn survivor(&mut self, unit: UnitId, state: [u64; 2]) {
        (**self).survivor(unit, state);
    }
}

/// Passes events on, and notes the hulls of the units that are left.
#[derive(Default)]
pub(crate) struct Wounds<'a> {
    pub(crate) sink: Option<&'a mut dyn Sink>,
    pub(crate) hulls: Sides<Vec<u64>>,
}

impl Sink for Wounds<'_> {
    #[inline]
    fn record(&mut self, event: Event) {
        self.sink.iter_mut().for_each(|sink| sink.record(event));
    }

    fn fire(&mut self, damage: &Sides<DamageSplit>) {
        self.sink.iter_mut().for_each(|sink| sink.fire(damage));
    }

    fn barrage(&mut self, side: Side, barrage: Barrage) {
        self.sink.iter_mut().for_each(|sink| sink.barrage(side, barrage));
    }

    fn survivor(&mut self, unit: UnitId, state: [u64; 2]) {
        self.hulls[unit.side].push(state[0]);
        self.sink.iter_mut().for_each(|sink| sink.survivor(unit, state));
    }
}
