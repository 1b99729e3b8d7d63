//! Ferion's fleets, attack by attack, with damage from a table and few branches on the dice.

use std::{hint::black_box, ops::Range};

use dice::{Dice, Roll, Threshold, cut_word, trials::Halt};

use super::{
    Battle,
    rules::{self, CRITICAL_CHANCE, MAX_CYCLES, SWITCH_CHANCE},
    siege::Siege,
};
use crate::{
    Outcome, Side, Sides,
    outcome::{Fought, Unfinished},
    ruleset::FastEngine,
    tally::Log,
};

pub(super) const MAX_PAIRS: u64 = 1 << 18;
pub(super) const SHIP_BYTES: u64 = (2 * size_of::<Hull>() + size_of::<Ship>() + 1) as u64;

/// A ship as a target: its hit points less one, then its group. So it is negative once destroyed.
#[derive(Clone, Copy)]
pub(super) struct Hull(i64);

impl Hull {
    const GROUP_BITS: u32 = 11;

    pub(super) fn new(hit_points: u64, group: usize) -> Self {
        Self((hit_points as i64 - 1) << Self::GROUP_BITS | group as i64)
    }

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
struct Ship {
    hull: u32,
    target: u32,
    group: u16,
    is_critical: bool,
}

struct Fleet {
    /// The first is no ship: it is the target, never alive, of those that have yet to pick one.
    hulls: Vec<Hull>,
    /// The same as each hull says, in an array small enough to stay in the cache.
    is_alive: Vec<bool>,
    /// The living in the order listed, and those destroyed since the last [`muster`](Self::muster).
    ships: Vec<Ship>,
    living: usize,
    /// Ordinary and critical damage, for each of this side's groups against each enemy group.
    damage: Vec<Vec<[u64; 2]>>,
}

impl Fleet {
    fn reset(&mut self, battle: &Battle, side: Side) {
        self.hulls.clear();
        self.hulls.push(Hull(-1));
        for (index, group) in (0..).zip(&battle.groups[side]) {
            let hull = Hull::new(group.design.hit_points, index);
            self.hulls.resize(self.hulls.len() + group.count as usize, hull);
        }
        self.is_alive.clear();
        self.is_alive.extend(self.hulls.iter().map(|hull| hull.lives()));
        self.ships.clear();
        self.ships.extend((1..).zip(&self.hulls[1..]).map(|(index, hull)| Ship {
            hull: index,
            target: 0,
            group: hull.group() as u16,
            is_critical: false,
        }));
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
                kept += usize::from(self.is_alive[ship.hull as usize]);
            }
            self.ships.truncate(kept);
        }
    }

    /// The attacks of the listed ships in `turns`, which must be alive. Says whether any did damage.
    #[inline(always)]
    fn attack(&mut self, turns: Range<usize>, enemy: &mut Self, dice: &mut Dice) -> bool {
        const SWITCH: Threshold = Threshold::new(SWITCH_CHANCE);
        const CRITICAL_PERCENT: u64 = (100.0 * CRITICAL_CHANCE) as u64;
        const WAVE: usize = 64;

        let (hulls, listed, mut living) = (&mut enemy.hulls[..], &enemy.ships[..], enemy.living);
        let is_alive = &mut enemy.is_alive[..hulls.len()];
        let mut any_damage = false;
        for wave in self.ships[turns].chunks_mut(WAVE) {
            if living == 0 {
                break;
            }
            // A wave aims before it fires, in loops short enough to fetch many targets from memory at once.
            let (words, mut picks, mut picking) = (dice.words(wave.len()), [(0, 0); WAVE], 0);
            for (index, (ship, &word)) in wave.iter_mut().zip(words).enumerate() {
                let (place, bits) = cut_word(word, listed.len() as u64);
                let (roll, bits) = cut_word(bits, 100);
                ship.is_critical = roll < CRITICAL_PERCENT;
                picks[picking % WAVE] = (index as u32, place as u32);
                picking += usize::from(!is_alive[ship.target as usize] | SWITCH.passes((bits >> 32) as u32));
            }
            for &(index, place) in &picks[..picking] {
                wave[index as usize].target = listed[place as usize].hull;
            }
            black_box(wave.iter().fold(0, |sum, ship| sum ^ hulls[ship.target as usize].0));

            for ship in wave {
                let damage = &self.damage[usize::from(ship.group)];
                if damage.is_empty() {
                    continue;
                }
                while !is_alive[ship.target as usize] {
                    ship.target = listed[dice.below(listed.len())].hull;
                }
                let hull = hulls[ship.target as usize];
                let hull = hull.less(damage[hull.group()][usize::from(ship.is_critical)]);
                (hulls[ship.target as usize], is_alive[ship.target as usize]) = (hull, hull.lives());
                (living, any_damage) = (living - usize::from(!hull.lives()), true);
                if living == 0 {
                    break;
                }
            }
        }
        enemy.living = living;
        any_damage
    }
}

pub(super) struct Shots<'a> {
    battle: &'a Battle,
    fleets: Sides<Fleet>,
    siege: Siege,
    besiegers: Vec<Hull>,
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
            Fleet { hulls: Vec::new(), is_alive: Vec::new(), ships: Vec::new(), living: 0, damage }
        });
        Self {
            battle,
            fleets,
            siege: Siege::new(battle),
            besiegers: Vec::new(),
            outcome: Outcome::opening(&battle.groups),
        }
    }

    /// One cycle, and whether it did damage.
    fn cycle(&mut self, dice: &mut Dice) -> bool {
        let mut any_damage = false;
        if self.battle.is_interleaved == Some(true) {
            for turn in 0..self.fleets.attacker.living.max(self.fleets.defender.living) {
                for side in Side::BOTH {
                    let (own, enemy) = self.fleets.facing(side);
                    if own.ships.get(turn).is_some_and(|ship| own.is_alive[ship.hull as usize]) {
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
            let counts = &mut self.outcome.survivors[side];
            counts.fill(0);
            self.fleets[side].ships.iter().for_each(|ship| counts[usize::from(ship.group)] += 1);
        }

        self.besiegers.clear();
        if self.battle.planet.is_some() {
            let Fleet { ships, hulls, .. } = &self.fleets.attacker;
            self.besiegers.extend(ships.iter().map(|ship| hulls[ship.hull as usize]));
        }
        self.siege.conclude(&mut self.besiegers, &mut self.outcome, dice, halt)?;
        log.record(&self.outcome);
        Ok(())
    }
}
