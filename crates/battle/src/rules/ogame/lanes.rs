//! Small and middling OGame battles: every shot in order, with no branch on the dice.
//!
//! A unit's low bits are its shield in percent, then its group. They index a table of what each shooter does to
//! it. Its hull, above them, is a share of its full hull, so that a roll for an explosion means the same for all.
//! A shot is then one look-up, one subtraction and one comparison.

use std::{hint::select_unpredictable, ops::Range};

use dice::{Dice, cut, trials::Halt};
use fearless_simd::{Simd, dispatch};

use super::{
    battle::{Battle, Group},
    rules::{Design, MAX_ROUNDS, explodes_at},
};
use crate::engine::{FastEngine, Fought, Log, Outcome, Side, Sides, Unfinished, VOLLEY, Winner, wrecks};

const LOW_BITS: u32 = 14;

/// The low bits. A unit with nothing above them is a wreck.
const LOW: i64 = (1 << LOW_BITS) - 1;

/// One percent of a hull is this many bits up.
const PERCENT: u32 = 56;

/// The shields that a unit can have, in percent.
const SHIELDS: usize = 101;

fn most_groups(battle: &Battle) -> usize {
    battle.groups.attacker.len().max(battle.groups.defender.len())
}

/// Each loss is rounded up. That changes no comparison while the errors add up to less than a hundredth of a point.
fn is_exact(weapon: u64, target: Design) -> bool {
    // A shield breaks once a round, and after that each hit takes its whole weapon.
    let hits = MAX_ROUNDS + target.hull / weapon.max(1);
    u128::from(hits + 1) * u128::from(target.hull) < 1 << (PERCENT - LOW_BITS) || weapon == 0
}

/// Beyond these sizes the units or the tables fall out of the cache.
pub(super) fn can_fight(battle: &Battle) -> bool {
    let are_exact = |side: Side| {
        let weakest =
            battle.groups[side].iter().map(|gun| gun.design.weapon).filter(|&weapon| weapon > 0).min();
        battle.groups[side.enemy()].iter().all(|target| is_exact(weakest.unwrap_or(0), target.design))
    };
    battle.groups.units() <= 1 << 20 && most_groups(battle) <= 128 && Side::BOTH.into_iter().all(are_exact)
}

/// The bytes that a thread needs.
pub(super) fn memory(battle: &Battle) -> u64 {
    (4 * most_groups(battle).pow(2) * SHIELDS * size_of::<i64>()) as u64 + 16 * battle.groups.units()
}

/// What one group's shots do.
struct Gun {
    /// By the target's low bits.
    losses: Vec<i64>,
    /// By the target's group: the shooter fires again if 32 random bits are under this.
    rapid_fire: [u32; 256],
    has_rapid_fire: bool,
}

impl Gun {
    fn new(battle: &Battle, gun: Design, targets: &[Group], group_bits: u32) -> Self {
        let (mut losses, mut rapid_fire) = (vec![0; SHIELDS << group_bits], [0; 256]);
        for (index, &Group { design: target, .. }) in
            targets.iter().enumerate().filter(|(_, group)| group.count > 0)
        {
            let shots = u64::from(battle.rapid_fire(gun, target));
            rapid_fire[index] = (((shots - 1) << 32) / shots) as u32;
            for percent in 0..SHIELDS {
                let (shield, hull) = target.damage(gun.weapon, percent as u64 * target.shield);
                let share = (u128::from(hull.min(target.full_hull())) << (PERCENT - LOW_BITS))
                    .div_ceil(target.hull.into());
                losses[percent << group_bits | index] = (share as i64) << LOW_BITS
                    | (shield.checked_div(target.shield).unwrap_or(0) << group_bits) as i64;
            }
        }
        Self { losses, has_rapid_fire: rapid_fire != [0; 256], rapid_fire }
    }

    /// Gives the target's low bits, which a wreck keeps.
    #[inline(always)]
    fn hit(&self, target: &mut i64, explodes_under: i64) -> u8 {
        let low = *target & LOW;
        let damaged = *target - self.losses[low as usize];
        *target = select_unpredictable(damaged < explodes_under, low, damaged);
        low as u8
    }
}

/// Shots aimed at one fleet, ahead of knowing who fires them.
struct Volley {
    places: [u32; VOLLEY],
    /// What a unit must be under to explode.
    rolls: [i64; VOLLEY],
    spare: [u32; VOLLEY],
}

impl Volley {
    #[inline(always)]
    fn aim(&mut self, shots: usize, targets: usize, dice: &mut Dice) {
        let (picks, rolls) = dice.halves(2 * shots).split_at(shots);
        self.places.iter_mut().zip(picks).for_each(|(place, &bits)| *place = cut(bits, targets as u32).0);
        for ((roll, spare), &bits) in self.rolls.iter_mut().zip(&mut self.spare).zip(rolls) {
            (*roll, *spare) =
                (i64::from(explodes_at(cut(bits, 100).0)) << PERCENT | (LOW + 1), bits.wrapping_mul(100));
        }
    }

    /// Lands shots that are sure to be one gun's, and counts those that end a chain.
    ///
    /// Four places are read before any of their units is written, so that no read waits on a write.
    #[inline(never)]
    fn land_all<const HAS_RAPID_FIRE: bool>(
        &self,
        first: usize,
        fours: usize,
        gun: &Gun,
        targets: &mut [i64],
        group: u8,
    ) -> usize {
        let (places, rolls, spare) = (
            self.places[first..].as_chunks::<4>().0,
            self.rolls[first..].as_chunks::<4>().0,
            self.spare[first..].as_chunks::<4>().0,
        );
        let mut ended = 0;
        for ((&places, rolls), spare) in places[..fours].iter().zip(rolls).zip(spare) {
            for shot in 0..4 {
                let low = gun.hit(&mut targets[places[shot] as usize], rolls[shot]);
                ended +=
                    usize::from(!HAS_RAPID_FIRE || spare[shot] >= gun.rapid_fire[usize::from(low & group)]);
            }
        }
        ended
    }

    /// Lands the `aimed` shots until each of the `shooters` has ended its chain, and takes them off both.
    #[inline(always)]
    fn fire(
        &self,
        gun: &Gun,
        shooters: &mut usize,
        aimed: &mut Range<usize>,
        targets: &mut [i64],
        group: u8,
    ) {
        let (mut left, mut next, end) = (*shooters, aimed.start, aimed.end.min(VOLLEY));
        if left > 32 {
            let (fours, land_all) = (
                left.min(aimed.len()) / 4,
                if gun.has_rapid_fire { Self::land_all::<true> } else { Self::land_all::<false> },
            );
            left -= land_all(self, next, fours, gun, targets, group);
            next += 4 * fours;
        }
        let mut land = |shot: usize| gun.hit(&mut targets[self.places[shot] as usize], self.rolls[shot]);
        if !gun.has_rapid_fire {
            let last = end.min(next + left);
            (next..last).for_each(|shot| _ = land(shot));
            (left, next) = (left - (last - next), last);
        }
        while left > 0 && next < end {
            left -= usize::from(self.spare[next] >= gun.rapid_fire[usize::from(land(next) & group)]);
            next += 1;
        }
        (*shooters, aimed.start) = (left, next);
    }
}

struct Fleet {
    fresh: Vec<i64>,
    /// In the order of their groups.
    units: Vec<i64>,
    guns: Vec<Gun>,
}

pub(super) struct Shots {
    group_bits: u32,
    fleets: Sides<Fleet>,
    opening: Sides<Vec<u64>>,
    outcome: Outcome,
    volley: Box<Volley>,
    marks: Vec<(u32, u8)>,
}

impl Shots {
    pub(super) fn new(battle: &Battle) -> Self {
        let group_bits = most_groups(battle).next_power_of_two().ilog2();
        let fleets = Sides::new(|side| {
            let groups = &battle.groups[side];
            let fresh = (0..).zip(groups).flat_map(|(index, group)| {
                std::iter::repeat_n(100 << PERCENT | 100 << group_bits | index, group.count as usize)
            });
            let guns = groups
                .iter()
                .map(|group| Gun::new(battle, group.design, &battle.groups[side.enemy()], group_bits));
            Fleet { fresh: fresh.collect(), units: Vec::new(), guns: guns.collect() }
        });
        let (outcome, volley) = (
            Outcome::opening(&battle.groups),
            Volley { places: [0; VOLLEY], rolls: [0; VOLLEY], spare: [0; VOLLEY] },
        );
        Self {
            group_bits,
            fleets,
            opening: outcome.survivors.clone(),
            outcome,
            volley: Box::new(volley),
            marks: Vec::new(),
        }
    }

    #[inline(always)]
    fn fight_one<S: Simd>(&mut self, simd: S, dice: &mut Dice, halt: Halt) -> Fought {
        let Self { group_bits, fleets, opening, outcome, volley, marks } = self;
        let (bits, group) = (*group_bits, (1 << *group_bits) - 1);
        outcome.rounds = 0;
        for side in Side::BOTH {
            let fleet = &mut fleets[side];
            fleet.units.clone_from(&fleet.fresh);
            outcome.survivors[side].copy_from_slice(&opening[side]);
        }
        while outcome.rounds < MAX_ROUNDS
            && !fleets.attacker.units.is_empty()
            && !fleets.defender.units.is_empty()
        {
            Unfinished::check(halt)?;
            outcome.rounds += 1;
            for side in Side::BOTH {
                let (own, enemy) = fleets.facing(side);
                let (mut waiting, mut aimed) = (own.units.len(), 0..0);
                for (gun, &count) in own.guns.iter().zip(&outcome.survivors[side]) {
                    let mut shooters = count as usize;
                    waiting -= shooters;
                    while shooters > 0 {
                        if aimed.is_empty() {
                            aimed = 0..(waiting + shooters + 12).next_multiple_of(32).min(VOLLEY);
                            volley.aim(aimed.end, enemy.units.len(), dice);
                        }
                        volley.fire(gun, &mut shooters, &mut aimed, &mut enemy.units, group);
                    }
                }
            }
            for side in Side::BOTH {
                wrecks::clear_groups(
                    simd,
                    &mut fleets[side].units,
                    &mut outcome.survivors[side],
                    marks,
                    LOW,
                    |units| units & !(127 << bits) | 100 << bits,
                );
            }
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
