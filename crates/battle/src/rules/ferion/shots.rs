//! Ferion's fleets, attack by attack, with damage from a table and few branches on the dice.

use std::{
    hint::{black_box, select_unpredictable},
    iter::repeat_n,
    ops::Range,
};

use dice::{Dice, Roll, Threshold, cut_word, trials::Halt};

use super::{
    battle::{Battle, Group},
    rules::{CRITICAL_CHANCE, SWITCH_CHANCE},
    siege::{Besieger, Siege, begin_cycle},
};
use crate::engine::{FastEngine, Fought, Log, Outcome, Side, Sides};

pub(super) const SHIP_BYTES: u64 = 13 + size_of::<Besieger>() as u64;

/// The group of a ship that is destroyed.
const WRECKED: u8 = u8::MAX;

/// Records are narrow, because a large fleet's time goes in fetching its targets from memory.
pub(super) fn can_fight(battle: &Battle) -> bool {
    battle.groups.attacker.len().max(battle.groups.defender.len()) <= WRECKED.into()
        && battle.groups.all().all(|group| group.design.hit_points < 1 << 31)
}

#[derive(Default)]
struct Fleet {
    /// By ship. The first is none: it is the target, never alive, of those that have yet to pick one.
    hit_points: Vec<i32>,
    groups: Vec<u8>,
    /// The living, and those destroyed since the last [`muster`](Self::muster). Those that take turns come first, in order.
    listed: Vec<u32>,
    /// The target of each that is listed.
    targets: Vec<u32>,
    living: usize,
    /// How many of the listed take turns, and the last ship that does.
    turns: usize,
    last_with_turn: u32,
    /// Ordinary and critical damage, for each of this side's groups that is armed, against each enemy group.
    damage: Vec<Vec<[i32; 2]>>,
}

impl Fleet {
    fn reset(&mut self, groups: &[Group], is_interleaved: bool) {
        self.hit_points.resize(1, 0);
        self.groups.resize(1, WRECKED);
        // An unarmed ship's turn matters only where turns alternate.
        for takes_turns in [true, false] {
            (self.turns, self.last_with_turn) = (self.groups.len() - 1, self.groups.len() as u32 - 1);
            for (index, group) in groups.iter().enumerate() {
                if takes_turns == (is_interleaved || group.design.attack_ships > 0.0) {
                    self.hit_points.extend(repeat_n(group.design.hit_points as i32, group.count as usize));
                    self.groups.extend(repeat_n(index as u8, group.count as usize));
                }
            }
        }
        self.living = self.groups.len() - 1;
        self.listed.clear();
        self.listed.extend(1..self.groups.len() as u32);
        self.targets.clear();
        self.targets.resize(self.living, 0);
    }

    /// Clears the destroyed from the list, unless they are few beside the ships that take no turn.
    #[inline(always)]
    fn muster(&mut self) {
        if self.listed.len() - self.living > (self.listed.len() - self.turns) / 8 {
            let (listed, mut kept) = (&mut self.listed[..], 0);
            let targets = &mut self.targets[..listed.len()];
            for index in 0..listed.len() {
                let ship = listed[index];
                (listed[kept], targets[kept]) = (ship, targets[index]);
                kept += usize::from(self.groups[ship as usize] != WRECKED);
            }
            self.listed.truncate(kept);
            self.targets.truncate(kept);
            self.turns = self.listed.partition_point(|&ship| ship <= self.last_with_turn);
        }
    }

    /// The attacks of the listed ships in `turns`. Says whether any did damage.
    #[inline(always)]
    fn attack(&mut self, turns: Range<usize>, enemy: &mut Self, dice: &mut Dice) -> bool {
        const SWITCH: Threshold = Threshold::new(SWITCH_CHANCE);
        const CRITICAL_PERCENT: u64 = (100.0 * CRITICAL_CHANCE) as u64;
        const WAVE: usize = 64;

        let (groups, listed, mut living) = (&mut enemy.groups[..], &enemy.listed[..], enemy.living);
        let (hit_points, mut any_damage) = (&mut enemy.hit_points[..groups.len()], false);
        for (ships, targets) in
            self.listed[turns.clone()].chunks(WAVE).zip(self.targets[turns].chunks_mut(WAVE))
        {
            if living == 0 {
                break;
            }
            // A wave aims before it fires, in loops short enough to fetch many targets from memory at once.
            let (mut picks, mut picking, mut is_critical) = ([(0, 0); WAVE], 0, [false; WAVE]);
            for (index, (&target, &word)) in targets.iter().zip(dice.words(ships.len())).enumerate() {
                let (place, bits) = cut_word(word, listed.len() as u64);
                let (roll, bits) = cut_word(bits, 100);
                is_critical[index % WAVE] = roll < CRITICAL_PERCENT;
                picks[picking % WAVE] = (index as u32, place as u32);
                picking +=
                    usize::from((groups[target as usize] == WRECKED) | SWITCH.passes((bits >> 32) as u32));
            }
            for &(index, place) in &picks[..picking] {
                targets[index as usize] = listed[place as usize];
            }
            black_box(targets.iter().fold(0, |sum, &target| sum ^ hit_points[target as usize]));

            for ((&ship, target), is_critical) in ships.iter().zip(targets).zip(is_critical) {
                let row = self.damage.get(usize::from(self.groups[ship as usize]));
                let Some(damage) = row.filter(|row| !row.is_empty()) else { continue };
                while groups[*target as usize] == WRECKED {
                    *target = listed[dice.below(listed.len())];
                }
                let (left, group) = (&mut hit_points[*target as usize], &mut groups[*target as usize]);
                *left -= damage[usize::from(*group)][usize::from(is_critical)];
                *group = select_unpredictable(*left > 0, *group, WRECKED);
                (living, any_damage) = (living - usize::from(*left <= 0), true);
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
    besiegers: Vec<Besieger>,
    outcome: Outcome,
}

impl<'a> Shots<'a> {
    pub(super) fn new(battle: &'a Battle) -> Self {
        let fleets = Sides::new(|side| Fleet { damage: battle.damage_table(side), ..Fleet::default() });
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
        if self.battle.is_interleaved() {
            for turn in 0..self.fleets.attacker.living.max(self.fleets.defender.living) {
                for side in Side::BOTH {
                    let (own, enemy) = self.fleets.facing(side);
                    if own.listed.get(turn).is_some_and(|&ship| own.groups[ship as usize] != WRECKED) {
                        any_damage |= own.attack(turn..turn + 1, enemy, dice);
                    }
                }
            }
            Side::BOTH.into_iter().for_each(|side| self.fleets[side].muster());
        } else {
            for side in Side::BOTH {
                let (own, enemy) = self.fleets.facing(side);
                any_damage |= own.attack(0..own.turns, enemy, dice);
                enemy.muster();
            }
        }
        any_damage
    }
}

impl FastEngine for Shots<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        self.outcome.rounds = 0;
        Side::BOTH.into_iter().for_each(|side| {
            self.fleets[side].reset(&self.battle.groups[side], self.battle.is_interleaved())
        });
        while self.fleets.attacker.living > 0 && self.fleets.defender.living > 0 {
            begin_cycle(&mut self.outcome, halt)?;
            if !self.cycle(dice) {
                break;
            }
        }
        for side in Side::BOTH {
            let counts = &mut self.outcome.survivors[side];
            counts.fill(0);
            let Fleet { listed, groups, .. } = &self.fleets[side];
            let living = listed.iter().map(|&ship| groups[ship as usize]).filter(|&group| group != WRECKED);
            living.for_each(|group| counts[usize::from(group)] += 1);
        }

        self.besiegers.clear();
        if self.battle.planet.is_some() {
            let Fleet { listed, hit_points, groups, .. } = &self.fleets.attacker;
            let besieger =
                |ship: usize| Besieger { hit_points: hit_points[ship] as u32, group: groups[ship].into() };
            self.besiegers.extend(
                listed
                    .iter()
                    .map(|&ship| ship as usize)
                    .filter(|&ship| groups[ship] != WRECKED)
                    .map(besieger),
            );
        }
        self.siege.conclude(&mut self.besiegers, &mut self.outcome, dice, halt)?;
        log.record(&self.outcome);
        Ok(())
    }
}
