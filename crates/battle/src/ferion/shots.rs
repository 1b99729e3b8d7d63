//! Ferion's fleets, attack by attack, with damage from a table and few branches on the dice.

use std::hint::select_unpredictable;

use dice::{Dice, Roll, Threshold, cut, cut_word, trials::Halt};

use super::{
    Battle,
    rules::{self, CRITICAL_CHANCE, MAX_CYCLES, SWITCH_CHANCE},
    siege::Siege,
};
use crate::{
    Outcome, Side, Sides, Winner,
    outcome::{Fought, Unfinished},
    ruleset::FastEngine,
    tally::Log,
};

pub(super) const MAX_PAIRS: u64 = 1 << 18;
pub(super) const SHIP_BYTES: u64 = 20;

/// A ship as a target: its hit points less one, then its group. So it is negative once destroyed.
#[derive(Clone, Copy)]
pub(super) struct Hull(i64);

impl Hull {
    const GROUP_BITS: u32 = 11;

    #[inline(always)]
    pub(super) fn lives(self) -> bool {
        self.0 >= 0
    }

    #[inline(always)]
    pub(super) fn group(self) -> usize {
        self.0 as usize % (1 << Self::GROUP_BITS)
    }

    #[inline(always)]
    pub(super) fn less(self, damage: u64) -> Self {
        Self(self.0 - ((damage as i64) << Self::GROUP_BITS))
    }
}

/// A ship as a shooter.
#[derive(Clone, Copy)]
pub(super) struct Ship {
    pub(super) hull: u32,
    target: u32,
}

pub(super) struct Fleet {
    /// The first is no ship: it is the target, never alive, of those that have yet to pick one.
    pub(super) hulls: Vec<Hull>,
    /// The living in the order listed, and those destroyed since the last [`muster`](Self::muster).
    pub(super) ships: Vec<Ship>,
    living: usize,
    /// Ordinary and critical damage, for each of this side's groups against each enemy group.
    damage: Vec<Vec<[u64; 2]>>,
}

impl Fleet {
    fn reset(&mut self, battle: &Battle, side: Side) {
        self.hulls.clear();
        self.hulls.push(Hull(-1));
        for (index, group) in (0..).zip(&battle.groups[side]) {
            let hull = Hull((group.design.hit_points as i64 - 1) << Hull::GROUP_BITS | index);
            self.hulls.resize(self.hulls.len() + group.count as usize, hull);
        }
        self.ships.clear();
        self.ships.extend((1..self.hulls.len() as u32).map(|hull| Ship { hull, target: 0 }));
        self.living = self.ships.len();
    }

    /// Clears the destroyed from the list.
    #[inline(always)]
    fn muster(&mut self) {
        if self.living < self.ships.len() {
            let mut kept = 0;
            for index in 0..self.ships.len() {
                let ship = self.ships[index];
                self.ships[kept] = ship;
                kept += usize::from(self.hulls[ship.hull as usize].lives());
            }
            self.ships.truncate(kept);
        }
    }

    /// The attacks of the listed ships in `turns`, which must be alive. Says whether any did damage.
    #[inline(always)]
    fn attack(&mut self, turns: std::ops::Range<usize>, enemy: &mut Self, dice: &mut Dice) -> bool {
        const SWITCH: Threshold = Threshold::new(SWITCH_CHANCE);
        const CRITICAL_IN: u32 = (1.0 / CRITICAL_CHANCE) as u32;

        let (hulls, listed, mut living) = (&mut enemy.hulls[..], &enemy.ships[..], enemy.living);
        let mut any_damage = false;
        for ship in &mut self.ships[turns] {
            let damage = &self.damage[self.hulls[ship.hull as usize].group()];
            if living == 0 {
                break;
            } else if damage.is_empty() {
                continue;
            }
            let (place, bits) = cut_word(dice.word(), listed.len() as u64);
            let (critical, bits) = cut((bits >> 32) as u32, CRITICAL_IN);
            let keeps = hulls[ship.target as usize].lives() & !SWITCH.passes(bits);
            let mut target = select_unpredictable(keeps, ship.target, listed[place as usize].hull);
            while !hulls[target as usize].lives() {
                target = listed[dice.below(listed.len())].hull;
            }
            let hull = &mut hulls[target as usize];
            *hull = hull.less(damage[hull.group()][usize::from(critical == 0)]);
            living -= usize::from(!hull.lives());
            (ship.target, any_damage) = (target, true);
        }
        enemy.living = living;
        any_damage
    }
}

pub(super) struct Shots<'a> {
    battle: &'a Battle,
    fleets: Sides<Fleet>,
    siege: Option<Siege>,
    outcome: Outcome,
}

impl<'a> Shots<'a> {
    pub(super) fn new(battle: &'a Battle) -> Self {
        let fleets = Sides::new(|side| {
            let row = |attack: f64| {
                let targets = battle.groups[side.enemy()].iter().filter(|_| attack > 0.0);
                targets
                    .map(|target| battle.damage(attack, target.design.shields))
                    .map(|hit| [hit, rules::critical(hit)])
                    .collect()
            };
            let damage = battle.groups[side].iter().map(|group| row(group.design.attack_ships)).collect();
            Fleet { hulls: Vec::new(), ships: Vec::new(), living: 0, damage }
        });
        let siege = battle.planet.map(|planet| Siege::new(battle, planet));
        Self { battle, fleets, siege, outcome: Outcome::opening(&battle.groups) }
    }

    /// One cycle, and whether it did damage.
    fn cycle(&mut self, dice: &mut Dice) -> bool {
        let mut any_damage = false;
        if self.battle.is_interleaved == Some(true) {
            for turn in 0..self.fleets.attacker.living.max(self.fleets.defender.living) {
                for side in Side::BOTH {
                    let (own, enemy) = self.fleets.facing(side);
                    if own.ships.get(turn).is_some_and(|ship| own.hulls[ship.hull as usize].lives()) {
                        any_damage |= own.attack(turn..turn + 1, enemy, dice);
                    }
                }
            }
            Side::BOTH.into_iter().for_each(|side| self.fleets[side].muster());
        } else {
            for side in Side::BOTH {
                let (own, enemy) = self.fleets.facing(side);
                any_damage |= own.attack(0..own.living, enemy, dice);
                enemy.muster();
            }
        }
        any_damage
    }
}

/// Counts a cycle, unless the battle should not go on.
#[inline(always)]
pub(super) fn begin_cycle(outcome: &mut Outcome, halt: Halt) -> Fought {
    if outcome.rounds == MAX_CYCLES {
        return Err(rules::drags_on().into());
    }
    outcome.rounds += 1;
    Unfinished::check(halt)
}

impl FastEngine for Shots<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        self.outcome.rounds = 0;
        Side::BOTH.into_iter().for_each(|side| self.fleets[side].reset(self.battle, side));
        while self.fleets.attacker.living > 0 && self.fleets.defender.living > 0 {
            begin_cycle(&mut self.outcome, halt)?;
            if !self.cycle(dice) {
                break;
            }
        }
        for side in Side::BOTH {
            let (Fleet { hulls, ships, .. }, counts) =
                (&self.fleets[side], &mut self.outcome.survivors[side]);
            counts.fill(0);
            ships.iter().for_each(|ship| counts[hulls[ship.hull as usize].group()] += 1);
        }

        let mut has_won = self.fleets.defender.living == 0;
        self.outcome.planet = self.battle.planet.map(|planet| planet.state);
        if let Some(siege) = self.siege.as_ref().filter(|_| has_won) {
            has_won = siege.lay(&mut self.fleets.attacker, &mut self.outcome, dice, halt)?;
        }
        self.outcome.winner = if has_won { Winner::Attacker } else { Winner::Defender };
        log.record(&self.outcome);
        Ok(())
    }
}
