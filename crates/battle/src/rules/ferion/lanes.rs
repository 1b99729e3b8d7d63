//! Small Ferion fleets: sixteen trials at once, one in each lane of a vector.
//!
//! The living are a bit mask and a target is one of its bits, so a hit is a masked subtraction over
//! the enemy's ships, with no gather. Each trial then goes on to its siege alone.

use dice::{Dice, trials::Halt};
use fearless_simd::{i32x16, prelude::*, u32x16};

use super::{
    battle::Battle,
    rules::{CRITICAL_CHANCE, SWITCH_CHANCE},
    siege::{Besieger, Siege, begin_cycle},
};
use crate::engine::{FastEngine, Fought, Log, Outcome, Side, Sides};

const LANES: usize = 16;

/// Random bits in a roll; the others make room to multiply by the number of targets.
const BITS: u32 = 26;

pub(super) fn can_fight(battle: &Battle) -> bool {
    // Interleaved, each trial would have its own order of turns.
    !battle.is_interleaved()
        && battle.groups.most_units() <= 32
        && battle.groups.all().all(|group| group.design.hit_points < 1 << 30)
}

struct Ship<S: Simd> {
    group: usize,
    hit_points: i32x16<S>,
    target: i32x16<S>,
}

struct Fleet<S: Simd> {
    ships: Vec<Ship<S>>,
    living: i32x16<S>,
    size: i32x16<S>,
    /// For each of this side's groups that is armed: each enemy group's size, and a hit's damage to it.
    damage: Vec<Vec<(usize, [i32; 2])>>,
}

pub(super) struct Lanes<'a, S: Simd> {
    simd: S,
    battle: &'a Battle,
    fleets: Sides<Fleet<S>>,
    siege: Siege,
    besiegers: Vec<Besieger>,
    outcome: Outcome,
}

impl<'a, S: Simd> Lanes<'a, S> {
    pub(super) fn new(simd: S, battle: &'a Battle) -> Self {
        let zero = i32x16::splat(simd, 0);
        let fleets = Sides::new(|side| {
            let sizes = || battle.groups[side.enemy()].iter().map(|group| group.count as usize);
            let groups = battle.groups[side]
                .iter()
                .enumerate()
                .flat_map(|(index, group)| (0..group.count).map(move |_| index));
            Fleet {
                ships: groups.map(|group| Ship { group, hit_points: zero, target: zero }).collect(),
                living: zero,
                size: zero,
                damage: battle.damage_table(side).into_iter().map(|row| sizes().zip(row).collect()).collect(),
            }
        });
        let outcome = Outcome::opening(&battle.groups);
        Self { simd, battle, fleets, siege: Siege::new(battle), besiegers: Vec::new(), outcome }
    }

    /// Fights the fleets' battles, and gives the cycles of each.
    #[inline(always)]
    fn fight_all(&mut self, dice: &mut Dice, halt: Halt) -> Fought<[i32; LANES]> {
        let zero = i32x16::splat(self.simd, 0);
        for side in Side::BOTH {
            let fleet = &mut self.fleets[side];
            for ship in &mut fleet.ships {
                ship.hit_points = zero + self.battle.groups[side][ship.group].design.hit_points as i32;
                ship.target = zero;
            }
            fleet.size = zero + fleet.ships.len() as i32;
            fleet.living = zero + ((1u64 << fleet.ships.len()) - 1) as i32;
        }

        let (mut cycles, mut did_damage) = (zero, zero - 1);
        self.outcome.rounds = 0;
        loop {
            let goes_on =
                self.fleets.attacker.size.min(self.fleets.defender.size).simd_gt(0).to_vector() & did_damage;
            if goes_on.reduce_min() == 0 {
                return Ok(cycles.to_array());
            }
            begin_cycle(&mut self.outcome, halt)?;
            (cycles, did_damage) = (cycles - goes_on, zero);
            for side in Side::BOTH {
                let (own, enemy) = self.fleets.facing(side);
                for ship in &mut own.ships {
                    let attacks = ship.hit_points.min(enemy.size).simd_gt(0);
                    if attacks.any_true() && !own.damage[ship.group].is_empty() {
                        enemy.take_hit(
                            self.simd,
                            attacks.to_vector(),
                            &mut ship.target,
                            &own.damage[ship.group],
                            dice,
                        );
                        did_damage |= attacks.to_vector();
                    }
                }
            }
        }
    }
}

impl<S: Simd> Fleet<S> {
    /// One enemy ship's attack, in the lanes where `attacks` has all bits set.
    #[inline(always)]
    fn take_hit(
        &mut self,
        simd: S,
        attacks: i32x16<S>,
        target: &mut i32x16<S>,
        damage: &[(usize, [i32; 2])],
        dice: &mut Dice,
    ) {
        let share = |chance: f64| (chance * f64::from(1 << BITS)).round() as i32;
        let (picks, criticals) = dice.halves(2 * LANES).split_at(LANES);
        let is_critical = (u32x16::from_slice(simd, criticals) >> (32 - BITS))
            .cast_signed()
            .simd_lt(share(CRITICAL_CHANCE));
        let product = (u32x16::from_slice(simd, picks) >> (32 - BITS)).cast_signed() * self.size;
        let switches = (product & ((1 << BITS) - 1)).simd_lt(share(SWITCH_CHANCE));

        // Clearing the lowest bit `rank` times leaves the pick lowest.
        let (mut rank, mut rest) = (-(product >> BITS), self.living);
        for _ in 1..self.size.reduce_max() {
            rest &= rest + (rank >> 31);
            rank += 1;
        }
        *target = (switches | (*target & self.living).simd_eq(0)).select(rest & -rest, *target);

        let struck = *target & attacks;
        let (mut bit, mut left, mut ships) =
            (i32x16::splat(simd, 1), i32x16::splat(simd, 0), &mut self.ships[..]);
        for &(size, [ordinary, critical]) in damage {
            let damage = is_critical.select(i32x16::splat(simd, critical), i32x16::splat(simd, ordinary));
            for ship in ships.split_off_mut(..size).unwrap_or_default() {
                let is_struck = struck.simd_eq(bit).to_vector();
                ship.hit_points -= damage & is_struck;
                left |= ship.hit_points & is_struck;
                bit += bit;
            }
        }
        let destroys = left.simd_lt(1).to_vector() & attacks;
        self.living ^= struck & destroys;
        self.size += destroys;
    }
}

impl<S: Simd> FastEngine for Lanes<'_, S> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        let cycles = self.simd.vectorize(
            #[inline(always)]
            || self.fight_all(dice, halt),
        )?;
        for (lane, cycles) in cycles.into_iter().enumerate().take(log.room()) {
            self.outcome.rounds = cycles as u64;
            for side in Side::BOTH {
                let counts = &mut self.outcome.survivors[side];
                counts.fill(0);
                self.fleets[side]
                    .ships
                    .iter()
                    .for_each(|ship| counts[ship.group] += u64::from(ship.hit_points[lane] > 0));
            }
            self.besiegers.clear();
            if self.battle.planet.is_some() {
                let living = self.fleets.attacker.ships.iter().filter(|ship| ship.hit_points[lane] > 0);
                self.besiegers.extend(living.map(|ship| Besieger {
                    hit_points: ship.hit_points[lane] as u32,
                    group: ship.group as u32,
                }));
            }
            self.siege.conclude(&mut self.besiegers, &mut self.outcome, dice, None, halt)?;
            log.record(&self.outcome);
        }
        Ok(())
    }
}
