//! Small Aleryos battles in space: sixteen trials at once, one in each lane of a vector.
//!
//! A shot is its target's rank among the living, in one byte, so a unit's hits are counted by comparing,
//! with no gather or scatter. A unit is its hull and shield together, as in [`volleys`](super::volleys).

use dice::{Dice, trials::Halt};
use fearless_simd::{i32x16, mask32x16, prelude::*, u8x16, u8x64, u32x16};

use super::{
    battle::{Battle, Group},
    rules::{AEGIS_CHARGES, Design, Kind, MAX_ROUNDS, common_divisor},
};
use crate::engine::{DamageSplit, FastEngine, Fought, Log, Outcome, Side, Sides, Unfinished, Winner};

const LANES: usize = 16;

/// The rank of a unit that is not in the snapshot, and of a shot that hit nothing.
const ABSENT: i32 = 254;
const MISS: i32 = 255;

/// Shots that land together, four to a vector. A unit's hits must fit a byte.
const SALVO: usize = 128;
type Salvo = [[u8; LANES]];

/// A shot's target and dodge share this many random bits; the other eight make room to multiply.
const BITS: u32 = 24;

/// The amount that every figure of the battle is a multiple of, if the lanes can fight it.
pub(super) fn grain(battle: &Battle) -> Option<i64> {
    let figures = |&Group { design, .. }: &Group| {
        (1..=MAX_ROUNDS + 1).map(move |round| design.shield_in(round)).chain([
            design.hull,
            design.damage,
            design.critical_damage,
        ])
    };
    let grain = battle.groups.all().flat_map(figures).fold(0, common_divisor);
    let is_small = battle.groups.most_units() < ABSENT as u64
        && battle.groups.all().all(|group| group.design.shots < 1 << 16);
    let strength = |group: &Group| {
        i128::from(group.count.max(1)) * i128::from((group.design.hull + group.design.shield) / grain)
    };
    let fits = battle.groups.all().map(strength).sum::<i128>() < 1 << 30;
    (is_small && fits && !battle.is_on_ground).then_some(grain)
}

struct Unit<S: Simd> {
    left: i32x16<S>,
    rank: u8x16<S>,
    /// An Aegis's, for this round.
    charges: i32x16<S>,
}

struct Squad<S: Simd> {
    design: Design,
    hull: i32,
    /// Hull and unbroken shield at the start of each round.
    shielded: Vec<i32>,
    dodge: i32,
    /// For each enemy group's ordinary and critical hit: its power, and how many surely destroy a unit.
    blows: Vec<[(i32, u8); 2]>,
    units: Vec<Unit<S>>,
    /// The rank of its first unit in the snapshot, and how many it has there.
    first: i32x16<S>,
    size: i32x16<S>,
}

struct Fleet<S: Simd> {
    simd: S,
    squads: Vec<Squad<S>>,
    size: i32x16<S>,
    /// Over all lanes, the hull and shield that it has been given so far, and the hull alone.
    given: (i64, i64),
}

pub(super) struct Lanes<'a, S: Simd> {
    simd: S,
    battle: &'a Battle,
    grain: i64,
    fleets: Sides<Fleet<S>>,
    outcome: Outcome,
    salvos: Box<[[[u8; LANES]; SALVO]; 2]>,
}

fn threshold(chance: f64) -> i32 {
    (chance * f64::from(1 << BITS)).round() as i32
}

#[inline(always)]
fn roll<S: Simd>(simd: S, dice: &mut Dice) -> u32x16<S> {
    u32x16::from_slice(simd, dice.halves(LANES)) >> (32 - BITS)
}

#[inline(always)]
fn to_bytes<S: Simd>(ranks: i32x16<S>) -> u8x16<S> {
    let (low, high) = ranks.cast_unsigned().split();
    let (low, high) = low.relaxed_narrow(high).split();
    low.relaxed_narrow(high)
}

#[inline(always)]
fn from_bytes<S: Simd>(bytes: u8x16<S>) -> i32x16<S> {
    let (low, high) = bytes.widen();
    let (low, high) = low.combine(high).widen();
    low.combine(high).cast_signed()
}

#[inline(always)]
fn total<S: Simd>(lanes: i32x16<S>) -> i64 {
    lanes.as_slice().iter().copied().map(i64::from).sum()
}

impl<'a, S: Simd> Lanes<'a, S> {
    pub(super) fn new(simd: S, battle: &'a Battle) -> Self {
        let (grain, zero) = (grain(battle).expect("lanes were offered"), i32x16::splat(simd, 0));
        let fleets = Sides::new(|side| {
            let squad = |&Group { design, ref listing }: &Group| {
                let whole = (design.hull + design.shield) / grain;
                let blow = |damage: i64| {
                    let power = (damage / grain).min(whole);
                    (power as i32, (whole / power.max(1) + 1).min(255) as u8)
                };
                let blows = |enemy: &Group| [enemy.design.damage, enemy.design.critical_damage].map(blow);
                Squad {
                    design,
                    hull: (design.hull / grain) as i32,
                    shielded: (1..=MAX_ROUNDS + 1)
                        .map(|round| ((design.hull + design.shield_in(round)) / grain) as i32)
                        .collect(),
                    dodge: threshold(design.dodge),
                    blows: battle.groups[side.enemy()].iter().map(blows).collect(),
                    units: (0..listing.count)
                        .map(|_| Unit { left: zero, rank: u8x16::splat(simd, 0), charges: zero })
                        .collect(),
                    first: zero,
                    size: zero,
                }
            };
            Fleet { simd, squads: battle.groups[side].iter().map(squad).collect(), size: zero, given: (0, 0) }
        });
        let (outcome, salvos) = (Outcome::opening(&battle.groups), Box::new([[[0; LANES]; SALVO]; 2]));
        Self { simd, battle, grain, fleets, outcome, salvos }
    }

    #[inline(always)]
    fn fight_all(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        let trials = LANES.min(log.room());
        let is_wanted = mask32x16::from_bitmask(self.simd, (1 << trials) - 1);
        let is_docked = roll(self.simd, dice).cast_signed().simd_lt(threshold(self.battle.dock_protection()));
        for side in Side::BOTH {
            self.fleets[side].reset(side, is_wanted, is_docked);
        }

        let (mut rounds, mut damage) = (i32x16::splat(self.simd, 0), Sides::<DamageSplit>::default());
        for round in 0.. {
            for side in Side::BOTH {
                self.fleets[side].muster(side, round);
            }
            let fights = self.fleets.attacker.size.min(self.fleets.defender.size).min(1);
            if round as u64 == self.battle.max_rounds() || fights.reduce_max() == 0 {
                break;
            }
            Unfinished::check(halt)?;
            rounds += fights;
            for side in Side::BOTH {
                self.fire(side, fights, &mut damage[side], dice);
            }
        }

        for side in Side::BOTH {
            let (all, hull) = self.fleets[side].lost();
            damage[side.enemy()].settle(all as f64 * self.grain as f64, hull as f64 * self.grain as f64);
        }
        log.add_damage(&damage);
        let is_docked = is_docked.to_vector();
        for lane in 0..trials {
            for side in Side::BOTH {
                for (left, squad) in self.outcome.survivors[side].iter_mut().zip(&self.fleets[side].squads) {
                    let is_out = is_docked[lane] != 0 && Battle::docks(side, squad.design);
                    *left = if is_out { squad.units.len() as u64 } else { squad.size[lane] as u64 };
                }
            }
            self.outcome.rounds = rounds[lane] as u64;
            self.outcome.winner = Winner::by_survival(self.fleets.map(|fleet| fleet.size[lane] > 0));
            log.record(&self.outcome);
        }
        Ok(())
    }

    /// A side's fire, in the lanes where `fights` is 1.
    #[inline(always)]
    fn fire(&mut self, side: Side, fights: i32x16<S>, split: &mut DamageSplit, dice: &mut Dice) {
        let (own, enemy) = self.fleets.facing(side);
        let has_aegis = enemy.squads.iter().any(|squad| squad.design.kind == Kind::Aegis);
        for (group, Squad { design: gun, size, .. }) in own.squads.iter().enumerate() {
            let shots = *size * fights * gun.shots as i32;
            let (most, mut stopped, mut ordinary, mut critical) = (shots.reduce_max() as usize, 0, 0, 0);
            for first in (0..most).step_by(SALVO) {
                let length = SALVO.min(most - first).next_multiple_of(4);
                let [salvo, criticals] = self.salvos.each_mut().map(|salvo| &mut salvo[..length]);
                enemy.aim(salvo, shots - first as i32, dice);
                if has_aegis {
                    let (drawn, of_them_critical) = enemy.cover(salvo, group, *gun, dice);
                    *(if gun.is_monarch { &mut ordinary } else { &mut stopped }) += drawn - of_them_critical;
                    critical += of_them_critical;
                }
                if gun.critical_chance > 0.0 {
                    set_apart(self.simd, salvo, criticals, threshold(gun.critical_chance), dice);
                    critical += enemy.take(criticals, group, true);
                }
                ordinary += enemy.take(salvo, group, false);
            }
            let (fired, power) = (total(shots), gun.damage as f64);
            split.raw += fired as f64 * power;
            split.critical += critical as f64 * (gun.critical_damage as f64 - power);
            split.aegis += stopped as f64 * power;
            split.dodged += (fired - stopped - ordinary - critical) as f64 * power;
        }
    }
}

impl<S: Simd> FastEngine for Lanes<'_, S> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        self.simd.vectorize(
            #[inline(always)]
            || self.fight_all(dice, halt, log),
        )
    }
}

impl<S: Simd> Fleet<S> {
    #[inline(always)]
    fn splat(&self, value: i32) -> i32x16<S> {
        i32x16::splat(self.simd, value)
    }

    #[inline(always)]
    fn reset(&mut self, side: Side, is_wanted: mask32x16<S>, is_docked: mask32x16<S>) {
        self.given = (0, 0);
        for squad in &mut self.squads {
            let present =
                -(if Battle::docks(side, squad.design) { is_wanted & !is_docked } else { is_wanted })
                    .to_vector();
            for unit in &mut squad.units {
                unit.left = present * squad.shielded[0];
            }
            let units = total(present) * squad.units.len() as i64;
            self.given.0 += units * i64::from(squad.shielded[0]);
            self.given.1 += units * i64::from(squad.hull);
        }
    }

    /// Sets the shields and takes the snapshot, for the round after `rounds` have been fought.
    #[inline(always)]
    fn muster(&mut self, side: Side, rounds: usize) {
        let (mut size, mut gain, absent) = (self.splat(0), self.splat(0), self.splat(ABSENT));

        for squad in &mut self.squads {
            let shielded = i32x16::splat(self.simd, squad.shielded[rounds]);
            squad.first = size;
            for Unit { left, rank, .. } in &mut squad.units {
                let (lives, ready) = (left.simd_gt(0), left.simd_gt(squad.hull).select(shielded, *left));
                (gain, *left) = (gain + ready - *left, ready);
                *rank = to_bytes(lives.select(size, absent));
                size -= lives.to_vector();
            }
            squad.size = size - squad.first;
            if side == Side::Defender && squad.design.kind == Kind::Aegis {
                let charges = i32x16::splat(self.simd, AEGIS_CHARGES as i32);
                squad.units.iter_mut().for_each(|aegis| aegis.charges = charges);
            }
        }
        self.size = size;
        self.given.0 += total(gain);
    }

    /// Picks the targets of each trial's first `shots` of a salvo, and rolls their dodge.
    #[inline(always)]
    fn aim(&self, salvo: &mut Salvo, mut shots: i32x16<S>, dice: &mut Dice) {
        let Some((first, others)) = self.squads.split_first() else { return };
        for targets in salvo {
            let product = roll(self.simd, dice) * self.size.cast_unsigned();
            let (rank, rest) = ((product >> BITS).cast_signed(), product.cast_signed() & ((1 << BITS) - 1));
            let mut dodge = self.splat(first.dodge);
            for squad in others {
                dodge = rank.simd_lt(squad.first).select(dodge, self.splat(squad.dodge));
            }
            shots -= 1;
            let misses = rest.simd_lt(dodge) | shots.simd_lt(0);
            to_bytes(misses.select(self.splat(MISS), rank)).store_slice(targets);
        }
    }

    /// Settles, in order, the shots of a salvo that end on an Aegis. Counts them, and their critical hits.
    #[inline(always)]
    fn cover(&mut self, salvo: &mut Salvo, group: usize, gun: Design, dice: &mut Dice) -> (i64, i64) {
        let (zero, miss) = (self.splat(0), self.splat(MISS));
        let (mut drawn, mut criticals) = (zero, zero);
        for targets in salvo {
            let mut rank = from_bytes(u8x16::from_slice(self.simd, targets));
            let (mut is_covered, mut is_critical) = (zero.simd_lt(0), zero.simd_lt(0));
            for squad in self.squads.iter().filter(|squad| squad.design.kind == Kind::Defence) {
                is_covered |= !rank.simd_lt(squad.first) & rank.simd_lt(squad.first + squad.size);
            }
            if gun.is_monarch && gun.critical_chance > 0.0 {
                is_critical = roll(self.simd, dice).cast_signed().simd_lt(threshold(gun.critical_chance));
            }
            for squad in self.squads.iter_mut().filter(|squad| squad.design.kind == Kind::Aegis) {
                let [(ordinary, _), (critical, _)] = squad.blows[group];
                let power =
                    if gun.is_monarch { is_critical.select(zero + critical, zero + ordinary) } else { zero };
                for aegis in &mut squad.units {
                    let covers = is_covered & aegis.left.min(aegis.charges).simd_gt(0);
                    let takes = covers | rank.simd_eq(from_bytes(aegis.rank));
                    aegis.charges += covers.to_vector();
                    aegis.left = (aegis.left - (power & takes.to_vector())).max(0);
                    (drawn, criticals) =
                        (drawn - takes.to_vector(), criticals - (takes & is_critical).to_vector());
                    (rank, is_covered) = (takes.select(miss, rank), is_covered & !covers);
                }
            }
            to_bytes(rank).store_slice(targets);
        }
        (total(drawn), total(criticals))
    }

    /// Lands a salvo of an enemy group's, and counts the shots that hit.
    #[inline(always)]
    fn take(&mut self, salvo: &Salvo, group: usize, is_critical: bool) -> i64 {
        let mut landed = u8x16::splat(self.simd, 0);
        for squad in &mut self.squads {
            let (power, enough) = squad.blows[group][usize::from(is_critical)];
            for Unit { left, rank, .. } in &mut squad.units {
                let (rank, mut hits) = (u8x64::block_splat(*rank), u8x64::splat(self.simd, 0));
                for shots in salvo.as_flattened().as_chunks::<64>().0 {
                    hits -= u8x64::from_slice(self.simd, shots).simd_eq(rank).to_vector().cast_unsigned();
                }
                let (low, high) = hits.split();
                let (low, high) = (low + high).split();
                landed += low + high;
                *left = (*left - from_bytes((low + high).min(enough)) * power).max(0);
            }
        }
        total(from_bytes(landed))
    }

    /// The hull and shield lost in all lanes, and the hull alone.
    #[inline(always)]
    fn lost(&self) -> (i64, i64) {
        let (mut all, mut hull) = (self.splat(0), self.splat(0));
        for squad in &self.squads {
            for unit in &squad.units {
                (all, hull) = (all + unit.left, hull + unit.left.min(squad.hull));
            }
        }
        (self.given.0 - total(all), self.given.1 - total(hull))
    }
}

/// Moves each shot of a salvo to `chosen`, if its roll is under the threshold.
#[inline(always)]
fn set_apart<S: Simd>(simd: S, salvo: &mut Salvo, chosen: &mut Salvo, threshold: i32, dice: &mut Dice) {
    for (targets, chosen) in salvo.iter_mut().zip(chosen) {
        let moves = to_bytes(roll(simd, dice).cast_signed().simd_lt(threshold).to_vector() & MISS);
        let ranks = u8x16::from_slice(simd, targets);
        (ranks | moves).store_slice(targets);
        (ranks | !moves).store_slice(chosen);
    }
}
