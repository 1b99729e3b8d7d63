//! One battle as it is written, from which a search makes thousands of variants.

use diagnostic::Result;
use input::Value;

use super::{
    designs::shipyard,
    ranges::Range,
    setup::{EARLIER_BATTLES, SHIPYARD, Setup},
};
use crate::engine::{AnyBattle, AnyShipyard, Side};

/// A setup with one guess at most, whose shipyard has been read.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub(crate) setup: Setup,
    pub(crate) shipyard: Option<AnyShipyard>,
}

impl Template {
    /// One for each guess, or the only one.
    pub(crate) fn each_guess(setup: &Setup) -> Result<Vec<Self>> {
        let shipyard = shipyard(setup.game, &setup.top)?;
        let mut plain = Setup { guesses: Vec::new(), ..setup.clone() };
        for key in [SHIPYARD, EARLIER_BATTLES] {
            plain.top.take(key);
        }
        let guesses = setup.guesses.iter().map(Some).chain(setup.guesses.is_empty().then_some(None));
        let template = |guess: Option<&_>| Self {
            setup: Setup { guesses: guess.into_iter().cloned().collect(), ..plain.clone() },
            shipyard: shipyard.clone(),
        };
        Ok(guesses.map(template).collect())
    }

    pub(crate) fn guess(&self) -> Option<&str> {
        self.setup.guesses.first().map(|guess| guess.name.as_str())
    }

    /// It must have no range left.
    pub(crate) fn battle(&self) -> Result<AnyBattle> {
        self.setup.battle(self.setup.guesses.first(), self.shipyard.as_deref(), &mut Vec::new())
    }

    pub(crate) fn filled(&self, ranges: &[Range], shares: &[f64]) -> Self {
        Self { setup: self.setup.filled(ranges, shares), shipyard: self.shipyard.clone() }
    }

    /// With these groups as all that a side has.
    pub(crate) fn with_units(mut self, side: Side, units: Vec<Value>) -> Self {
        self.setup.sides[side].units = units;
        if side == Side::Defender {
            self.setup.guesses.iter_mut().for_each(|guess| guess.side.units.clear());
        }
        self
    }

    /// With a reading's lines at the top of its file.
    pub(crate) fn with_switch(mut self, switch: &str) -> Result<Self> {
        if switch.is_empty() {
            return Ok(self);
        }
        let mut lines = Value::parse(switch)?;
        lines.visit(&mut |value| (value.span, value.key_span) = (None, None));
        for side in Side::BOTH {
            let keys = &mut self.setup.sides[side].keys;
            lines.take(side.key()).iter().flat_map(Value::entries).for_each(|entry| keys.set(entry.clone()));
        }
        lines.entries().iter().for_each(|entry| self.setup.top.set(entry.clone()));
        Ok(self)
    }
}
