//! Small and middling OGame battles: every shot in order, with no branch on the dice.
//!
//! A unit's low bits are its shield in percent, then its group. They index a table of what each
//! shooter does to it, so a shot is one look-up and one subtraction.

use std::hint::select_unpredictable;

use dice::{Dice, trials::Halt};
use fearless_simd::{Simd, dispatch};

use super::{
    Battle, Group,
    packed::{self, LOW},
    rules::MAX_ROUNDS,
};
use crate::{
    Outcome, Side, Sides, Winner,
    aim::{Aim, VOLLEY},
    log::Log,
    outcome::{Fought, Unfinished},
    ruleset::FastEngine,
    wrecks,
};

fn most_groups(battle: &Battle) -> usize {
    battle.groups.attacker.len().max(battle.groups.defender.len())
}

/// Beyond these the units or the tables fall out of the cache.
pub(super) fn can_fight(battle: &Battle) -> bool {
    battle.groups.units() <= 1 << 20 && most_groups(battle) <= 128
}

/// The bytes that a thread needs.
pub(super) fn memory(battle: &Battle) -> u64 {
    (4 * most_groups(battle).pow(2) * SHIELDS * size_of::<i64>()) as u64 + 20 * battle.groups.units()
}

/// The shields that a unit can have, in percent.
const SHIELDS: usize = 101;

/// What one group's shots do to another, whatever its shield.
#[derive(Clone, Copy, Default)]
struct Pair {
    /// The target's full hull in points.
    hull: u32,
    /// The shooter fires again if 32 random bits are under this.
    rapid_fire: u32,
}

struct Fleet {
    fresh: Vec<i64>,
    units: Vec<i64>,
    /// By this side's group, then the enemy's.
    pairs: Vec<Pair>,
    /// By this side's group, then the target's low bits.
    losses: Vec<i64>,
}

pub(super) struct Shots {
    group_bits: u32,
    fleets: Sides<Fleet>,
    outcome: Outcome,
    aim: Aim,
    /// Where each shooter's row of pairs starts.
    rows: Vec<u32>,
}

impl Shots {
    pub(super) fn new(battle: &Battle) -> Self {
        let bits = most_groups(battle).next_power_of_two().ilog2();
        let fleets = Sides::new(|side| {
            let groups = &battle.groups[side];
            let (mut pairs, mut losses) =
                (vec![Pair::default(); groups.len() << bits], vec![0; (groups.len() * SHIELDS) << bits]);
            for (row, &Group { design: gun, .. }) in groups.iter().enumerate() {
                for (column, &Group { design: target, .. }) in battle.groups[side.enemy()].iter().enumerate()
                {
                    let shots = u64::from(battle.rapid_fire(gun, target));
                    pairs[row << bits | column] =
                        Pair { hull: target.hull as u32, rapid_fire: (((shots - 1) << 32) / shots) as u32 };
                    for percent in 0..SHIELDS {
                        losses[(row * SHIELDS + percent) << bits | column] =
                            packed::loss(gun.weapon, target, percent as u64, bits);
                    }
                }
            }
            let fresh = (0..).zip(groups).flat_map(|(index, group)| {
                std::iter::repeat_n(
                    packed::pack(group.design.full_hull(), 100 << bits | index),
                    group.count as usize,
                )
            });
            Fleet { fresh: fresh.collect(), units: Vec::new(), pairs, losses }
        });
        Self {
            group_bits: bits,
            fleets,
            outcome: Outcome::opening(&battle.groups),
            aim: Aim::default(),
            rows: Vec::new(),
        }
    }

    #[inline(always)]
    fn fight_one<S: Simd>(&mut self, simd: S, dice: &mut Dice, halt: Halt) -> Fought {
        let Self { group_bits, fleets, outcome, aim, rows } = self;
        let (bits, group) = (*group_bits, (1 << *group_bits) - 1);
        outcome.rounds = 0;
        for fleet in [&mut fleets.attacker, &mut fleets.defender] {
            fleet.units.clone_from(&fleet.fresh);
        }
        while outcome.rounds < MAX_ROUNDS
            && !fleets.attacker.units.is_empty()
            && !fleets.defender.units.is_empty()
        {
            Unfinished::check(halt)?;
            outcome.rounds += 1;
            for side in Side::BOTH {
                let (own, enemy) = fleets.facing(side);
                rows.clear();
                rows.extend(own.units.iter().map(|&unit| ((unit & group) as u32) << bits));
                rows.push(0);
                let mut fired = 0;
                while fired < own.units.len() {
                    let shots = (own.units.len() - fired + 8).next_multiple_of(32).min(VOLLEY / 2);
                    aim.pick(shots, enemy.units.len(), dice);
                    aim.roll(shots, dice, packed::explodes_under);
                    fired += own.fire(&rows[fired..], &mut enemy.units, group as usize, aim, shots);
                }
            }
            for fleet in [&mut fleets.attacker, &mut fleets.defender] {
                wrecks::clear(simd, &mut fleet.units, LOW, |units| units & !(127 << bits) | 100 << bits);
            }
        }
        for side in Side::BOTH {
            let counts = &mut outcome.survivors[side];
            counts.fill(0);
            fleets[side].units.iter().for_each(|&unit| counts[(unit & group) as usize] += 1);
        }
        outcome.winner = Winner::by_survival(fleets.map(|fleet| !fleet.units.is_empty()));
        Ok(())
    }
}

impl FastEngine for Shots {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        dispatch!(dice.vectors().level(), simd => self.fight_one(simd, dice, halt))?;
        log.record(&self.outcome);
        Ok(())
    }
}

impl Fleet {
    /// Lands up to `shots` aimed shots, and says how many shooters have ended their chain.
    ///
    /// `rows` has one entry beyond the last shooter, so that the next row can be fetched ahead of need.
    #[inline(never)]
    fn fire(&self, rows: &[u32], targets: &mut [i64], group: usize, aim: &Aim, shots: usize) -> usize {
        let (mut row, mut next, shots) = (rows[0] as usize, 1, shots.min(VOLLEY));
        let mut land = |shot: usize, pairs: &[Pair], losses: &[i64], row: usize| {
            let target = &mut targets[aim.places[shot] as usize];
            let low = (*target & LOW) as usize;
            let (pair, loss) = (&pairs[row + (low & group)], losses[row * SHIELDS + low]);
            *target = packed::after_roll(*target - loss, aim.rolls[shot], pair.hull, low as i64);
            aim.spare[shot] >= pair.rapid_fire
        };
        if rows.len() > shots + 1 && rows[shots] == rows[0] {
            // All are one group's, so no shot has to wait and see who fires it.
            let (pairs, losses) = (&self.pairs[row..], &self.losses[row * SHIELDS..]);
            return (0..shots).filter(|&shot| land(shot, pairs, losses, 0)).count();
        }
        for shot in 0..shots {
            let Some(&next_row) = rows.get(next) else { break };
            let ends_chain = land(shot, &self.pairs, &self.losses, row);
            (row, next) =
                (select_unpredictable(ends_chain, next_row as usize, row), next + usize::from(ends_chain));
        }
        next - 1
    }
}
