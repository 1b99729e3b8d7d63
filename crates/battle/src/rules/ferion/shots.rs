//! Ferion's fleets, attack by attack, with hardly a branch on the dice.

use std::{
    hint::{black_box, select_unpredictable},
    iter::{repeat_n, repeat_with},
    ops::Range,
};

use dice::{Dice, Roll, trials::Halt};

use super::{
    battle::{Battle, Group},
    damage::Damage,
    rules::{CRITICAL_CHANCE, SWITCH_CHANCE},
    siege::{Besieger, Siege, begin_cycle},
};
use crate::engine::{Event, FastEngine, Fought, Log, MAX_RECORDED, Outcome, Side, Sides, Sink, Totals};

pub(super) const SHIP_BYTES: u64 = (size_of::<Ship>() + size_of::<Turn>() + size_of::<Besieger>()) as u64;

/// The attacks whose dice are taken together.
const WAVE: usize = 64;

/// So many of an attack's 64 random bits settle its switch and its critical hit. The others pick a target.
const ROLL_BITS: u32 = (MAX_RECORDED as u32).ilog2() + 1;

/// The rolls that switch are the lowest. Those that are critical lie across their end, so that the two are independent.
const SWITCHES: u32 = rolls(SWITCH_CHANCE);
const FIRST_CRITICAL: u32 = SWITCHES - rolls(SWITCH_CHANCE * CRITICAL_CHANCE);

const fn rolls(chance: f64) -> u32 {
    (chance * (1 << ROLL_BITS) as f64 + 0.5) as u32
}

/// Records are narrow, because a large fleet's time goes in fetching its targets from memory.
pub(super) fn can_fight(battle: &Battle) -> bool {
    battle.groups.all().all(|group| group.design.hit_points < 1 << 31)
}

#[derive(Clone, Copy)]
struct Ship {
    hit_points: i32,
    group: u32,
}

#[derive(Clone, Copy)]
struct Turn {
    ship: u32,
    target: u32,
}

struct Fleet<D> {
    /// The first is none: it is the target, never alive, of those that have yet to pick one.
    ships: Vec<Ship>,
    /// The living, and those destroyed since the last [`muster`](Self::muster). Those that take turns come first, in order.
    listed: Vec<Turn>,
    living: usize,
    /// How many of the listed take turns, and the last ship that does.
    turns: usize,
    last_with_turn: u32,
    damage: D,
}

impl<D: Damage> Fleet<D> {
    fn new(battle: &Battle, side: Side) -> Self {
        Self {
            ships: Vec::new(),
            listed: Vec::new(),
            living: 0,
            turns: 0,
            last_with_turn: 0,
            damage: D::new(battle, side),
        }
    }

    fn reset(&mut self, groups: &[Group], is_interleaved: bool) {
        self.ships.clear();
        self.ships.push(Ship { hit_points: 0, group: 0 });
        // An unarmed ship's turn matters only where turns alternate.
        for takes_turns in [true, false] {
            (self.turns, self.last_with_turn) = (self.ships.len() - 1, self.ships.len() as u32 - 1);
            for (group, index) in groups.iter().zip(0..) {
                if takes_turns == (is_interleaved || group.design.attack_ships > 0.0) {
                    let ship = Ship { hit_points: group.design.hit_points as i32, group: index };
                    self.ships.extend(repeat_n(ship, group.count as usize));
                }
            }
        }
        self.living = self.ships.len() - 1;
        self.listed.clear();
        self.listed.extend((1..self.ships.len() as u32).map(|ship| Turn { ship, target: 0 }));
    }

    /// Clears the destroyed from the list, unless they are few beside the ships that take no turn.
    #[inline(always)]
    fn muster(&mut self) {
        if self.listed.len() - self.living > (self.listed.len() - self.turns) / 8 {
            let (listed, ships, mut kept) = (&mut self.listed[..], &self.ships[..], 0);
            let takes_all_turns = self.turns == listed.len();
            for index in 0..listed.len() {
                let turn = listed[index];
                listed[kept] = turn;
                kept += usize::from(ships[turn.ship as usize].hit_points > 0);
            }
            self.listed.truncate(kept);
            self.turns = if takes_all_turns {
                kept
            } else {
                self.listed.partition_point(|turn| turn.ship <= self.last_with_turn)
            };
        }
    }

    fn survivors(&self) -> impl Iterator<Item = Ship> {
        self.listed.iter().map(|turn| self.ships[turn.ship as usize]).filter(|ship| ship.hit_points > 0)
    }

    /// The turn with this place in the list, given 64 random bits. An unarmed ship's hit does nothing.
    #[inline(always)]
    fn take_turn(&mut self, index: usize, enemy: &mut Self, word: u64, spare: &mut impl Roll) {
        let Some(Turn { ship, target }) = self.listed.get_mut(index) else { return };
        let Ship { hit_points: 1.., group } = self.ships[*ship as usize] else { return };
        let roll = word as u32 & ((1 << ROLL_BITS) - 1);
        let Some(pick) = enemy.pick(word) else { return };

        let keeps = (enemy.ships[*target as usize].hit_points > 0) & (roll >= SWITCHES);
        *target = select_unpredictable(keeps, *target, pick);
        if enemy.ships[*target as usize].hit_points <= 0 {
            let Some(pick) = enemy.any_living(spare) else { return };
            *target = pick;
        }
        let struck = &mut enemy.ships[*target as usize];
        let is_critical = roll.wrapping_sub(FIRST_CRITICAL) < rolls(CRITICAL_CHANCE);
        struck.hit_points -= self.damage.of_hit(group as usize, struck.group as usize, is_critical);
        enemy.living -= usize::from(struck.hit_points <= 0);
    }

    /// One of the listed ships, by an attack's random bits.
    #[inline(always)]
    fn pick(&self, word: u64) -> Option<u32> {
        let place = ((word >> ROLL_BITS) * self.listed.len() as u64) >> (64 - ROLL_BITS);
        self.listed.get(place as usize).map(|turn| turn.ship)
    }

    #[cold]
    fn any_living(&self, dice: &mut impl Roll) -> Option<u32> {
        let picks = repeat_with(|| self.listed[dice.below(self.listed.len())].ship);
        picks.take_while(|_| self.living > 0).find(|&ship| self.ships[ship as usize].hit_points > 0)
    }

    /// Makes all of its attacks.
    #[inline(never)]
    fn attack(&mut self, enemy: &mut Self, dice: &mut Dice, spare: &mut impl Roll) {
        for first in (0..self.turns).step_by(WAVE) {
            let wave = first..self.turns.min(first + WAVE);
            let words = dice.words(wave.len());
            self.fetch_targets(wave.clone(), words, enemy);
            for (&word, index) in words.iter().zip(wave) {
                self.take_turn(index, enemy, word, spare);
            }
        }
    }

    /// The same for both sides, with one attack of each in turn.
    #[inline(never)]
    fn alternate(&mut self, enemy: &mut Self, dice: &mut Dice, spare: &mut impl Roll) {
        let turns = self.turns.max(enemy.turns);
        for first in (0..turns).step_by(WAVE) {
            let wave = first..turns.min(first + WAVE);
            self.fetch_targets(wave.clone(), &[], enemy);
            enemy.fetch_targets(wave.clone(), &[], self);
            for (&[own, enemys], index) in dice.words(2 * wave.len()).as_chunks().0.iter().zip(wave) {
                self.take_turn(index, enemy, own, spare);
                enemy.take_turn(index, self, enemys, spare);
            }
        }
    }

    /// In a large battle, loops this short get many of a wave's targets from memory at once: the old, and the new.
    #[inline(always)]
    fn fetch_targets(&self, wave: Range<usize>, words: &[u64], enemy: &Self) {
        if enemy.ships.len() > 1 << 15 {
            let fetch = |sum, ship: u32| sum ^ enemy.ships[ship as usize].hit_points;
            black_box(
                self.listed.get(wave).unwrap_or_default().iter().map(|turn| turn.target).fold(0, fetch),
            );
            black_box(words.iter().filter_map(|&word| enemy.pick(word)).fold(0, fetch));
        }
    }
}

pub(super) struct Shots<'a, D> {
    battle: &'a Battle,
    fleets: Sides<Fleet<D>>,
    siege: Siege,
    besiegers: Vec<Besieger>,
    outcome: Outcome,
}

impl<'a, D: Damage> Shots<'a, D> {
    pub(super) fn new(battle: &'a Battle) -> Self {
        Self {
            battle,
            fleets: Sides::new(|side| Fleet::new(battle, side)),
            siege: Siege::new(battle),
            besiegers: Vec::new(),
            outcome: Outcome::opening(&battle.groups),
        }
    }

    /// Whether no ship that is left can attack.
    fn is_stalemate(&self) -> bool {
        !Side::BOTH.into_iter().any(|side| {
            let is_armed =
                |ship: Ship| self.battle.groups[side][ship.group as usize].design.attack_ships > 0.0;
            self.fleets[side].survivors().take(self.fleets[side].turns).any(is_armed)
        })
    }

    fn cycle(&mut self, dice: &mut Dice, spare: &mut impl Roll) {
        if self.battle.is_interleaved() {
            self.fleets.attacker.alternate(&mut self.fleets.defender, dice, spare);
            Side::BOTH.into_iter().for_each(|side| self.fleets[side].muster());
        } else {
            for side in Side::BOTH {
                let (own, enemy) = self.fleets.facing(side);
                own.attack(enemy, dice, spare);
                enemy.muster();
            }
        }
    }

    /// Brings the survivors up to date, and gives each side's hit points.
    fn take_stock(&mut self) -> Sides<u64> {
        Sides::new(|side| {
            let counts = &mut self.outcome.survivors[side];
            counts.fill(0);
            let ships = self.fleets[side].survivors().inspect(|ship| counts[ship.group as usize] += 1);
            ships.map(|ship| ship.hit_points as u64).sum()
        })
    }

    /// Fights one trial. A `sink` is told each cycle's totals.
    pub(super) fn fight_one(
        &mut self,
        dice: &mut Dice,
        mut sink: Option<&mut dyn Sink>,
        halt: Halt,
    ) -> Fought<&Outcome> {
        // For picking again, when a pick was destroyed in this cycle.
        let mut spare = dice::Stream::new(dice.word(), 0);
        self.outcome.rounds = 0;
        for side in Side::BOTH {
            self.fleets[side].reset(&self.battle.groups[side], self.battle.is_interleaved());
        }
        let mut hit_points = if sink.is_some() { self.take_stock() } else { Sides::default() };
        while self.fleets.attacker.living > 0 && self.fleets.defender.living > 0 {
            begin_cycle(&mut self.outcome, halt)?;
            let is_stalemate = self.is_stalemate();
            self.cycle(dice, &mut spare);
            if let Some(sink) = &mut sink {
                let before = std::mem::replace(&mut hit_points, self.take_stock());
                sink.record(Event::Round(self.outcome.rounds));
                for side in Side::BOTH {
                    let hull = (before[side.enemy()] - hit_points[side.enemy()]) as f64;
                    sink.totals(
                        side,
                        Totals { shots: self.fleets[side].damage.hits(), shield: 0.0, hull },
                        &self.outcome.survivors[side.enemy()],
                    );
                }
            }
            if is_stalemate {
                break;
            }
        }
        self.take_stock();

        self.besiegers.clear();
        if self.battle.planet.is_some() {
            let besieger = |Ship { hit_points, group }| Besieger { hit_points: hit_points as u32, group };
            self.besiegers.extend(self.fleets.attacker.survivors().map(besieger));
        }
        self.siege.conclude(&mut self.besiegers, &mut self.outcome, dice, sink, halt)?;
        Ok(&self.outcome)
    }
}

impl<D: Damage> FastEngine for Shots<'_, D> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        log.record(self.fight_one(dice, None, halt)?);
        Ok(())
    }
}
