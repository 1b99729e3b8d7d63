//! What a game must supply for its battles to be fought many times.

use dice::{Dice, Vectors, trials::Halt};

use crate::{
    Figure, Sides, crowd::Crowding, log::Log, ogame::Aftermath, outcome::Fought, roster::Listing,
    scenario::Battle,
};

/// A way of fighting a battle. All give the same distribution of results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Regime {
    /// As the rules read.
    Plain,
    /// One trial in each vector lane.
    Lanes,
    /// Shot by shot, from tables.
    Shots,
    /// Volleys dealt in bulk, over arrays of units and counts of equal ones.
    Volleys(Crowding),
}

/// A regime that can fight a battle, and roughly what it takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub(crate) regime: Regime,
    /// Nanoseconds a trial. It chooses the regime and the size of a block, so it shapes what a seed gives.
    pub(crate) time: f64,
    /// Bytes a thread.
    pub(crate) memory: u64,
}

/// A unit's figures, in its game's fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Build {
    pub(crate) full_hull: u64,
    /// What it starts with.
    pub(crate) hull: u64,
    pub(crate) shield: u64,
}

/// One game's battle, checked and ready to fight.
pub(crate) trait Ruleset: Sync {
    /// Each side's groups.
    fn listings(&self) -> Sides<Vec<&Listing>>;

    /// Each group's derived figures, by name.
    fn figures(&self) -> Sides<Vec<Vec<(&'static str, Figure)>>>;

    /// Each group's units as a report shows them.
    fn builds(&self) -> Sides<Vec<Build>>;

    /// What follows the battle, in a game that has such rules.
    fn aftermath(&self) -> Option<Aftermath> {
        None
    }

    /// The regimes that can fight this battle.
    fn offers(&self) -> Vec<Offer>;

    /// The engine for an offered regime other than the plain one.
    fn fast(&self, regime: Regime, vectors: Vectors) -> Box<dyn FastEngine + '_>;

    /// The same battle with each unset switch flipped, and the line that flips it.
    fn other_readings(&self) -> Vec<(&'static str, Battle)> {
        Vec::new()
    }
}

/// An engine with its tables and scratch space, for one thread.
pub(crate) trait FastEngine {
    /// Fights one trial, or a few at once, but no more than the log has room for.
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought;
}
