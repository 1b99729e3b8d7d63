//! Small and middling OGame battles: every shot in order, with no branch on the dice.
//!
//! A unit is one word: its hull, then its group, then its shield in percent. The last two index a
//! table of what each shooter does to it, so a shot is one look-up and one subtraction.

use std::hint::select_unpredictable;

use dice::{Dice, cut_word, trials::Halt};

use super::{
    Battle,
    rules::{self, Design, MAX_ROUNDS},
};
use crate::{
    Outcome, Side, Sides, Winner,
    outcome::{Fought, Unfinished},
    ruleset::FastEngine,
    tally::Log,
};

/// Beyond these the units or the tables fall out of the cache.
pub(super) const MAX_UNITS: u64 = 1 << 20;
pub(super) const MAX_PAIRS: u64 = 4096;

const SHIELD_BITS: u32 = 7;
const SHIELD: i64 = (1 << SHIELD_BITS) - 1;
const HULL_SHIFT: u32 = 24;
/// Group and shield: all that a wreck has.
const ROW: i64 = (1 << HULL_SHIFT) - 1;

/// What one group's shot does to a unit of one group with one shield.
#[derive(Clone, Copy, Default)]
struct Row {
    loss: i64,
    hull_percent: u32,
    /// The shooter fires again if 32 random bits are under this.
    rapid_fire: u32,
}

struct Fleet {
    fresh: Vec<i64>,
    units: Vec<i64>,
    /// For each of this side's groups, its rows against the enemy.
    tables: Vec<Vec<Row>>,
}

pub(super) struct Shots {
    fleets: Sides<Fleet>,
    opening: Outcome,
    outcome: Outcome,
    kept_before: Vec<u32>,
}

impl Shots {
    pub(super) fn new(battle: &Battle) -> Self {
        let fleets = Sides::new(|side| {
            let fresh = (0..).zip(&battle.groups[side]).flat_map(|(index, group)| {
                let unit = (group.design.full_hull() as i64) << HULL_SHIFT | index << SHIELD_BITS | 100;
                std::iter::repeat_n(unit, group.count as usize)
            });
            let table = |gun| {
                battle.groups[side.enemy()]
                    .iter()
                    .flat_map(|target| rows(battle, gun, target.design))
                    .collect()
            };
            let tables = battle.groups[side].iter().map(|group| table(group.design)).collect();
            Fleet { fresh: fresh.collect(), units: Vec::new(), tables }
        });
        let opening = Outcome::opening(&battle.groups);
        let kept_before = vec![0; battle.groups.most_units() as usize + 1];
        Self { fleets, outcome: opening.clone(), opening, kept_before }
    }
}

fn rows(battle: &Battle, gun: Design, target: Design) -> impl Iterator<Item = Row> {
    let shots = u64::from(battle.rapid_fire(gun, target));
    let rapid_fire = (((shots - 1) << 32) / shots) as u32;
    (0..=SHIELD as u64).map(move |percent| {
        let (shield, hull) = target.damage(gun.weapon, percent * target.shield);
        let loss =
            hull.min(target.full_hull()) << HULL_SHIFT | shield.checked_div(target.shield).unwrap_or(0);
        Row { loss: loss as i64, hull_percent: target.hull as u32, rapid_fire }
    })
}

impl FastEngine for Shots {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        let Self { fleets, outcome, .. } = self;
        outcome.rounds = 0;
        for side in Side::BOTH {
            let fleet = &mut fleets[side];
            fleet.units.clone_from(&fleet.fresh);
            outcome.survivors[side].clone_from(&self.opening.survivors[side]);
        }
        while outcome.rounds < MAX_ROUNDS
            && !fleets.attacker.units.is_empty()
            && !fleets.defender.units.is_empty()
        {
            Unfinished::check(halt)?;
            outcome.rounds += 1;
            for side in Side::BOTH {
                let (own, enemy) = fleets.facing(side);
                for (table, &shooters) in own.tables.iter().zip(&outcome.survivors[side]) {
                    fire(shooters, table, &mut enemy.units, dice);
                }
            }
            for side in Side::BOTH {
                end_round(&mut fleets[side].units, &mut outcome.survivors[side], &mut self.kept_before);
            }
        }
        outcome.winner = Winner::by_survival(fleets.map(|fleet| !fleet.units.is_empty()));
        log.record(outcome);
        Ok(())
    }
}

/// One group's fire. Its shooters are alike, so only the number yet to end their chain is kept.
#[inline(always)]
fn fire(mut shooters: u64, table: &[Row], targets: &mut [i64], dice: &mut Dice) {
    while shooters > 0 {
        dice.lend(|words| {
            for (used, &word) in words.iter().enumerate() {
                let (place, bits) = cut_word(word, targets.len() as u64);
                let (roll, bits) = cut_word(bits, 100);
                let target = &mut targets[place as usize];
                let row = &table[(*target & ROW) as usize];
                let unit = *target - row.loss;
                let explodes =
                    unit >> HULL_SHIFT <= (rules::explodes_at(roll) * u64::from(row.hull_percent)) as i64;
                *target = select_unpredictable(explodes, unit & ROW, unit);
                shooters -= u64::from((bits >> 32) as u32 >= row.rapid_fire);
                if shooters == 0 {
                    return used + 1;
                }
            }
            words.len()
        });
    }
}

/// Clears the wrecks away, fills the shields and counts each group again.
fn end_round(units: &mut Vec<i64>, counts: &mut [u64], kept_before: &mut [u32]) {
    let mut kept = 0;
    for (index, before) in kept_before[..units.len()].iter_mut().enumerate() {
        let unit = units[index];
        *before = kept as u32;
        units[kept] = unit & !SHIELD | 100;
        kept += usize::from(unit > ROW);
    }
    kept_before[units.len()] = kept as u32;
    units.truncate(kept);

    let mut start = 0;
    for count in counts {
        let end = start + *count as usize;
        *count = u64::from(kept_before[end] - kept_before[start]);
        start = end;
    }
}
