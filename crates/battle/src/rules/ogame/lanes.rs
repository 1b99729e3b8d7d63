//! Small and middling OGame battles: every shot, in the sixteen lanes of a vector.
//!
//! A small battle has a trial in each lane. Sixteen of a larger one would not fit in the cache, so there the lanes are
//! the next sixteen shots of one trial.

use std::{array::from_fn, iter::repeat_n};

use dice::{Dice, trials::Halt};
use fearless_simd::{dispatch, i32x16, prelude::*};

use super::{
    bands,
    battle::Battle,
    chains::Chains,
    gun::{self, Gun, LOW, Layout, MOST_GROUPS},
    rules::MAX_ROUNDS,
    salvo::{Ranks, Salvo},
};
use crate::engine::{
    FastEngine, Fought, LANES, Lanewise, Log, Outcome, Side, Sides, Unfinished, WRECK, Winner, wrecks,
};

/// The most units that a side can have for each lane to be a trial.
const SMALL: usize = 2048;

/// Beyond these sizes the units or the tables fall out of the cache.
pub(super) fn can_fight(battle: &Battle) -> bool {
    let suits = |side: Side| {
        let weapons = battle.groups[side].iter().map(|gun| gun.design.weapon);
        let weakest = weapons.filter(|&weapon| weapon > 0).min().unwrap_or(0);
        let targets = &battle.groups[side.enemy()];
        targets.len() <= MOST_GROUPS && targets.iter().all(|target| gun::is_exact(weakest, target.design))
    };
    battle.groups.units() <= 1 << 20 && Side::BOTH.into_iter().all(suits)
}

/// The bytes that a thread needs.
pub(super) fn memory(battle: &Battle) -> u64 {
    let tables =
        |side: Side| battle.groups[side].len() * Layout::new(battle.groups[side.enemy()].len()).entries();
    let entries = tables(Side::Attacker) + tables(Side::Defender) + 2 * LANES * SMALL;
    (entries * size_of::<i64>()) as u64 + 20 * battle.groups.units()
}

/// One of a side's groups that has units.
struct Squad {
    /// Its place in the order of firing, and among the groups of the [`Ranks`].
    fires: usize,
    lies: usize,
    gun: Gun,
}

struct Fleet {
    layout: Layout,
    /// In the order of firing.
    squads: Vec<Squad>,
    /// One trial's units at the start, with the wrecks that follow them, and the rank after each group's.
    fresh: Vec<i64>,
    fresh_ends: Vec<i32>,
    ranks: Ranks,
}

/// A side's groups that have units, the frailest first.
fn by_strength(battle: &Battle, side: Side) -> Vec<usize> {
    let groups = &battle.groups[side];
    let mut order = Vec::from_iter((0..groups.len()).filter(|&group| groups[group].count > 0));
    order.sort_by_key(|&group| groups[group].design.shield + groups[group].design.hull);
    order
}

impl Fleet {
    fn new(battle: &Battle, side: Side) -> Self {
        let groups = &battle.groups[side];
        let order = by_strength(battle, side);
        let enemies = by_strength(battle, side.enemy()).into_iter();
        let targets = Vec::from_iter(enemies.map(|group| battle.groups[side.enemy()][group].design));
        let layout = Layout::new(order.len());
        let (mut squads, mut fresh, mut fresh_ends) = (Vec::new(), Vec::new(), Vec::new());
        for (lies, &fires) in order.iter().enumerate() {
            squads.push(Squad { fires, lies, gun: Gun::new(battle, groups[fires].design, &targets) });
            fresh.extend(repeat_n(layout.fresh(lies), groups[fires].count as usize));
            fresh_ends.push(fresh.len() as i32);
        }
        squads.sort_by_key(|squad| squad.fires);
        let ranks = Ranks { units: Vec::new(), firsts: [0; LANES], ends: Vec::new() };
        fresh.resize((fresh.len() + wrecks::STEP + 1).next_multiple_of(wrecks::STEP), WRECK);
        Self { layout, squads, fresh, fresh_ends, ranks }
    }

    /// Makes ready for one trial in all the lanes, or for several with a lane each.
    fn reset(&mut self, trials: usize) {
        let Ranks { units, firsts, ends } = &mut self.ranks;
        units.clear();
        (0..trials).for_each(|_| units.extend_from_slice(&self.fresh));
        *firsts = from_fn(|lane| (lane % trials * self.fresh.len()) as i32);
        ends.clear();
        let is_used: Lanewise = from_fn(|lane| i32::from(trials == 1 || lane < trials));
        ends.extend(self.fresh_ends.iter().map(|&end| is_used.map(|is_used| is_used * end)));
    }

    #[inline(always)]
    fn sizes(&self) -> &Lanewise {
        self.ranks.after(self.squads.len())
    }

    /// Clears the wrecks of a lane's trial away, and fills its shields.
    #[inline(always)]
    fn end_round<S: Simd>(&mut self, simd: S, lane: usize, marks: &mut wrecks::Marks) {
        let size = self.sizes()[lane] as usize;
        let units = &mut self.ranks.units[self.ranks.firsts[lane] as usize..][..self.fresh.len()];
        let (kept, full) = (!self.layout.shield_bits(), self.layout.shield(100));
        let new_rank = marks.clear(simd, (units, size), LOW, |units| units & kept | full);
        for ends in &mut self.ranks.ends {
            ends[lane] = new_rank(ends[lane] as usize) as i32;
        }
    }
}

pub(super) struct Lanes {
    fleets: Sides<Fleet>,
    /// Of either side.
    most_units: usize,
    outcome: Outcome,
    salvo: Box<Salvo>,
    chains: Chains,
    marks: wrecks::Marks,
}

impl Lanes {
    pub(super) fn new(battle: &Battle) -> Self {
        let most_units = battle.groups.most_units() as usize;
        Self {
            fleets: Sides::new(|side| Fleet::new(battle, side)),
            most_units,
            outcome: Outcome::opening(&battle.groups),
            salvo: Salvo::new(),
            chains: Chains::default(),
            marks: wrecks::Marks::new(most_units),
        }
    }

    /// Gives each lane's rounds.
    #[inline(always)]
    fn fight_all<S: Simd>(
        &mut self,
        simd: S,
        trials: usize,
        dice: &mut Dice,
        halt: Halt,
    ) -> Fought<Lanewise> {
        let Self { fleets, salvo, chains, marks, .. } = self;
        let mut rounds = i32x16::splat(simd, 0);
        for _ in 0..MAX_ROUNDS {
            let fights = i32x16::from_slice(simd, fleets.attacker.sizes())
                .min(i32x16::from_slice(simd, fleets.defender.sizes()))
                .simd_gt(0);
            if !fights.any_true() {
                break;
            }
            Unfinished::check(halt)?;
            rounds -= fights.to_vector();
            for side in Side::BOTH {
                let (own, enemy) = fleets.facing(side);
                for Squad { lies, gun, .. } in &own.squads {
                    let count = i32x16::from_slice(simd, own.ranks.after(lies + 1))
                        - i32x16::from_slice(simd, own.ranks.after(*lies));
                    let shooters = count & fights.to_vector();
                    if !shooters.simd_gt(0).any_true() {
                        continue;
                    } else if trials > 1 {
                        salvo.fire(simd, gun, shooters, &mut enemy.ranks, dice);
                    } else if bands::are_worth_it(gun, shooters[0] as u32, &enemy.ranks) {
                        bands::fire(simd, (salvo, chains), gun, shooters[0] as u32, &mut enemy.ranks, dice);
                    } else {
                        salvo.fire(simd, gun, shooters[0] as u32, &mut enemy.ranks, dice);
                    }
                }
            }
            for side in Side::BOTH {
                let mut fighting = fights.to_bitmask() & ((1 << trials) - 1);
                while fighting != 0 {
                    fleets[side].end_round(simd, fighting.trailing_zeros() as usize % LANES, marks);
                    fighting &= fighting - 1;
                }
                if trials == 1 {
                    fleets[side].ranks.ends.iter_mut().for_each(|ends| *ends = [ends[0]; LANES]);
                }
            }
        }
        Ok(rounds.to_array())
    }
}

impl FastEngine for Lanes {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        let most_units = self.most_units;
        // The larger the battle, the more of the lanes must be in use to make up for the idle ones.
        let is_worth_lanes = most_units <= SMALL && log.room() >= (3 + most_units / 128).min(LANES);
        let trials = if is_worth_lanes { log.room().min(LANES) } else { 1 };
        Side::BOTH.into_iter().for_each(|side| self.fleets[side].reset(trials));
        let rounds = dispatch!(dice.vectors().level(), simd => self.fight_all(simd, trials, dice, halt))?;
        for (lane, rounds) in rounds.into_iter().enumerate().take(trials) {
            for side in Side::BOTH {
                let (fleet, survivors) = (&self.fleets[side], &mut self.outcome.survivors[side]);
                for &Squad { fires, lies, .. } in &fleet.squads {
                    survivors[fires] =
                        (fleet.ranks.after(lies + 1)[lane] - fleet.ranks.after(lies)[lane]) as u64;
                }
            }
            self.outcome.rounds = rounds as u64;
            self.outcome.winner = Winner::by_survival(self.fleets.map(|fleet| fleet.sizes()[lane] > 0));
            log.record(&self.outcome);
        }
        Ok(())
    }
}
