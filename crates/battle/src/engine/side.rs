//! The two sides of a battle.

use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side that came to the place.
    #[default]
    Attacker,
    /// The side that holds it.
    Defender,
}

impl Side {
    /// The attacker, then the defender.
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    /// The other side.
    #[must_use]
    pub fn enemy(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }

    /// The side's name in a scenario.
    pub fn key(self) -> &'static str {
        match self {
            Self::Attacker => "attacker",
            Self::Defender => "defender",
        }
    }
}

/// Something that each side has one of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Sides<T> {
    /// The attacker's.
    pub attacker: T,
    /// The defender's.
    pub defender: T,
}

impl<T> Sides<T> {
    pub(crate) fn new(mut make: impl FnMut(Side) -> T) -> Self {
        Self { attacker: make(Side::Attacker), defender: make(Side::Defender) }
    }

    pub(crate) fn try_new<E>(mut make: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self { attacker: make(Side::Attacker)?, defender: make(Side::Defender)? })
    }

    pub(crate) fn map<'a, U>(&'a self, mut convert: impl FnMut(&'a T) -> U) -> Sides<U> {
        Sides::new(|side| convert(&self[side]))
    }

    /// A side's own, and its enemy's.
    #[inline(always)]
    pub(crate) fn facing(&mut self, side: Side) -> (&mut T, &mut T) {
        match side {
            Side::Attacker => (&mut self.attacker, &mut self.defender),
            Side::Defender => (&mut self.defender, &mut self.attacker),
        }
    }
}

impl<T> Sides<Vec<T>> {
    /// The attacker's, then the defender's.
    pub(crate) fn all(&self) -> impl Iterator<Item = &T> {
        self.attacker.iter().chain(&self.defender)
    }

    /// The ways to pair an attacker's with a defender's.
    pub(crate) fn pairs(&self) -> u64 {
        (self.attacker.len() * self.defender.len()) as u64
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Attacker => &self.attacker,
            Side::Defender => &self.defender,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        self.facing(side).0
    }
}
