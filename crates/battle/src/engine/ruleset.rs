//! What a game must supply for its battles to be fought many times.

use std::{any::Any, fmt::Debug};

use dice::{Dice, Roll, Stream, Vectors, trials::Halt};
use input::Value;

use super::{
    crowd::Crowding,
    event::Sink,
    figure::UnitRow,
    log::Log,
    outcome::{Fought, Outcome},
    planet::{PlanetOutline, PlanetState},
    roster::{Group, Listing},
    side::{Side, Sides},
    spoils::Aftermath,
};

/// A battle of any game.
pub(crate) type AnyBattle = Box<dyn Ruleset>;

/// A game's groups, and the engine that fights them as its rules read. It is the oracle of the fast ones.
pub(crate) trait PlainEngine {
    /// The figures of one unit.
    type Design;

    /// Each side's groups, in the order in which they fire.
    fn groups(&self) -> &Sides<Vec<Group<Self::Design>>>;

    fn groups_mut(&mut self) -> &mut Sides<Vec<Group<Self::Design>>>;

    /// Fights one wave, and tells `sink` of every shot.
    fn fight(&self, dice: &mut impl Roll, sink: &mut impl Sink, halt: Halt) -> Fought<Outcome>;
}

/// One game's battle, checked and ready to fight. A new game needs only the first four methods.
pub(crate) trait Ruleset: Erased {
    /// So many of its engines' whole amounts make a point.
    fn scale(&self) -> u64;

    /// Each group's figures after research and bonuses.
    fn figures(&self) -> Sides<Vec<UnitRow>>;

    /// Each group's units as a report shows them.
    fn builds(&self) -> Sides<Vec<Build>>;

    /// The regimes that can fight one wave of this battle.
    fn offers(&self) -> Vec<Offer>;

    /// The engine for an offered regime, or `None` for the plain one.
    fn fast(&self, _regime: Regime, _vectors: Vectors) -> Option<Box<dyn FastEngine + '_>> {
        None
    }

    /// The units that fight and the shots that open the battle, on average. It is 0 in a game that cannot [`sum_up`](Self::sum_up).
    fn opening_events(&self) -> f64 {
        0.0
    }

    /// Fights one wave on a fast engine, and tells `sink` each round's totals in place of its shots.
    fn sum_up(&self, dice: &mut Stream, sink: &mut dyn Sink, halt: Halt) -> Fought<Outcome> {
        self.plain(dice, Some(sink), halt)
    }

    /// The rules that the game's manual leaves open and the scenario does not settle.
    fn open_rules(&self) -> Vec<OpenRule> {
        Vec::new()
    }

    /// What was worked out from the scenario, that a player should know beside its odds.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// The rule that keeps the attacker from winning, if one does. `left` is each group's survivors on average.
    fn obstacle(&self, _left: &Sides<Vec<f64>>) -> Option<String> {
        None
    }

    /// The damage of an ordinary hit by one of a side's groups on one of the enemy's. `None` in place of a group is the planet.
    fn hit(&self, _side: Side, _by: Option<usize>, _on: Option<usize>) -> Option<f64> {
        None
    }

    /// What one of a side's groups does in this battle, as a sentence for a player who might build it.
    fn merit(&self, _side: Side, _group: usize) -> Option<String> {
        None
    }

    /// A side as a scenario would have it, in a game whose reports show the enemy's designs.
    fn revealed(&self, _side: Side) -> Option<Value> {
        None
    }

    /// The defender's groups that leave before a wave's battle, and come back after it.
    fn fleeing(&self) -> Vec<usize> {
        Vec::new()
    }

    /// The planet, if one takes part.
    fn planet(&self) -> Option<PlanetOutline> {
        None
    }

    /// Changes that planet.
    fn set_planet(&mut self, _state: PlanetState) {}

    /// What follows the battle, in a game that has such rules. Later waves then fly even after a win, for the plunder.
    fn aftermath(&self) -> Option<Box<dyn Aftermath>> {
        None
    }

    /// Each unit's hull at the start, in a game where damage lasts from one battle to the next. Empty while all are as built.
    ///
    /// Only the plain engine heeds them.
    fn wounds(&self) -> Option<&Sides<Vec<u64>>> {
        None
    }

    /// Takes over what a wave leaves to the next, beyond the counts and the planet. `hulls` are the defender's survivors'.
    fn carry_over(&mut self, _outcome: &Outcome, _hulls: Vec<u64>) {}
}

/// What any [`PlainEngine`] can do without its types being known.
pub(crate) trait Erased: Any + Debug + Send + Sync {
    /// Each side's groups, in the order in which they fire.
    fn listings(&self) -> Sides<Vec<&Listing>>;
    fn listings_mut(&mut self) -> Sides<Vec<&mut Listing>>;
    fn duplicate(&self) -> AnyBattle;
    /// One wave on the plain engine. Without a sink its events compile away.
    fn plain(&self, dice: &mut Stream, sink: Option<&mut dyn Sink>, halt: Halt) -> Fought<Outcome>;
}

impl<T: PlainEngine + Ruleset + Clone> Erased for T {
    fn listings(&self) -> Sides<Vec<&Listing>> {
        self.groups().map(|groups| groups.iter().map(|group| &group.listing).collect())
    }

    fn listings_mut(&mut self) -> Sides<Vec<&mut Listing>> {
        let Sides { attacker, defender } = self.groups_mut();
        let [attacker, defender] =
            [attacker, defender].map(|groups| groups.iter_mut().map(|group| &mut group.listing).collect());
        Sides { attacker, defender }
    }

    fn duplicate(&self) -> AnyBattle {
        Box::new(self.clone())
    }

    fn plain(&self, dice: &mut Stream, sink: Option<&mut dyn Sink>, halt: Halt) -> Fought<Outcome> {
        match sink {
            Some(mut sink) => self.fight(dice, &mut sink, halt),
            None => self.fight(dice, &mut (), halt),
        }
    }
}

impl Clone for AnyBattle {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl dyn Ruleset {
    /// A side's groups in the order of the scenario.
    pub(crate) fn as_listed(&self, side: Side) -> Vec<&Listing> {
        let mut groups = std::mem::take(&mut self.listings()[side]);
        groups.sort_by_key(|group| group.place);
        groups
    }

    /// The same battle with other numbers on one side, in the order of the scenario.
    pub(crate) fn with_counts(&self, side: Side, counts: &[u64]) -> AnyBattle {
        let mut battle = self.duplicate();
        battle.listings_mut()[side].iter_mut().for_each(|group| group.count = counts[group.place]);
        battle
    }
}

/// A rule that can be read in more than one way.
pub(crate) struct OpenRule {
    /// The key that settles it.
    pub(crate) key: &'static str,
    /// The side that knows how it is, and need not plan for the other readings.
    pub(crate) known_to: Option<Side>,
    /// Whether it can take much of a profit while it leaves the chance as it is.
    pub(crate) moves_profit: bool,
    /// Each other reading: the key's value as TOML, and the battle with that.
    pub(crate) others: Vec<(String, AnyBattle)>,
}

impl OpenRule {
    pub(crate) fn new<B: Ruleset>(key: &'static str, others: impl IntoIterator<Item = (String, B)>) -> Self {
        let others = others.into_iter().map(|(value, battle)| (value, Box::new(battle) as AnyBattle));
        Self { key, known_to: None, moves_profit: false, others: others.collect() }
    }
}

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
    /// Nanoseconds a trial, fitted to the benchmarks. It chooses the regime and the size of a block, so it shapes what a seed gives.
    pub(crate) time: f64,
    /// Bytes a thread.
    pub(crate) memory: u64,
}

/// A unit's figures, in its battle's fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Build {
    pub(crate) full_hull: u64,
    /// What it starts with.
    pub(crate) hull: u64,
    pub(crate) shield: u64,
}

/// An engine with its tables and scratch space, for one thread.
pub(crate) trait FastEngine {
    /// Fights one trial, or a few at once, but no more than the log has room for.
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought;
}
