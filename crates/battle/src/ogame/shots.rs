//! Small and middling OGame battles: every shot in order, with no branch on the dice.
//!
//! A unit's low bits are its shield in percent, then its group. They index a table of what each
//! shooter does to it, so a shot is one look-up and one subtraction.

use dice::{Dice, trials::Halt};
use fearless_simd::{Simd, dispatch};

use super::{
    Battle, Group,
    packed::{self, LOW},
    rules::{Design, MAX_ROUNDS},
};
use crate::{
    Outcome, Side, Sides, Winner,
    aim::{Aim, VOLLEY},
    outcome::{Fought, Unfinished},
    ruleset::FastEngine,
    tally::Log,
    wrecks,
};

/// Beyond these the units or the tables fall out of the cache, or the groups out of a row's number.
pub(super) fn can_fight(battle: &Battle) -> bool {
    let Sides { attacker, defender } = &battle.groups;
    battle.groups.units() <= 1 << 20
        && battle.groups.pairs() <= 4096
        && attacker.len().max(defender.len()) <= 512
}

/// What one group's shot does to a unit with certain low bits.
#[derive(Clone, Copy, Default)]
struct Row {
    loss: i64,
    /// The target's full hull in points.
    hull: u32,
    /// The shooter fires again if 32 random bits are under this.
    rapid_fire: u32,
}

struct Table {
    rows: Vec<Row>,
    has_rapid_fire: bool,
}

struct Fleet {
    group_bits: u32,
    fresh: Vec<i64>,
    units: Vec<i64>,
    /// One for each of this side's groups.
    tables: Vec<Table>,
}

pub(super) struct Shots {
    fleets: Sides<Fleet>,
    opening: Outcome,
    outcome: Outcome,
    /// What clearing the wrecks noted at each step.
    steps: Vec<(u32, u32)>,
    aim: Aim,
}

fn group_bits(groups: &[Group]) -> u32 {
    groups.len().next_power_of_two().ilog2()
}

fn table(battle: &Battle, gun: Design, targets: &[Group]) -> Table {
    let bits = group_bits(targets);
    let mut rows = vec![Row::default(); 101 << bits];
    for (group, &Group { design: target, .. }) in targets.iter().enumerate() {
        let shots = u64::from(battle.rapid_fire(gun, target));
        let (hull, rapid_fire) = (target.hull as u32, (((shots - 1) << 32) / shots) as u32);
        for percent in 0..=100 {
            rows[percent << bits | group] =
                Row { loss: packed::loss(gun.weapon, target, percent as u64, bits), hull, rapid_fire };
        }
    }
    Table { has_rapid_fire: rows.iter().any(|row| row.rapid_fire > 0), rows }
}

impl Shots {
    pub(super) fn new(battle: &Battle) -> Self {
        let fleets = Sides::new(|side| {
            let (groups, enemies) = (&battle.groups[side], &battle.groups[side.enemy()]);
            let group_bits = group_bits(groups);
            let fresh = (0..).zip(groups).flat_map(|(index, group)| {
                let unit = packed::pack(group.design.full_hull(), 100 << group_bits | index);
                std::iter::repeat_n(unit, group.count as usize)
            });
            let tables = groups.iter().map(|group| table(battle, group.design, enemies)).collect();
            Fleet { group_bits, fresh: fresh.collect(), units: Vec::new(), tables }
        });
        let opening = Outcome::opening(&battle.groups);
        let steps = vec![(0, 0); battle.groups.most_units() as usize / wrecks::STEP + 2];
        Self { fleets, outcome: opening.clone(), opening, steps, aim: Aim::default() }
    }

    #[inline(always)]
    fn fight_one<S: Simd>(&mut self, simd: S, dice: &mut Dice, halt: Halt) -> Fought {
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
                own.fire(&outcome.survivors[side], &mut enemy.units, &mut self.aim, dice);
            }
            for side in Side::BOTH {
                fleets[side].end_round(simd, &mut outcome.survivors[side], &mut self.steps);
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

impl Fleet {
    #[inline(always)]
    fn fire(&self, counts: &[u64], targets: &mut [i64], aim: &mut Aim, dice: &mut Dice) {
        let (mut unfired, mut next, mut aimed) = (self.units.len(), 0, 0);
        // A group's shooters are alike, so only the number yet to end their chain is kept.
        for (Table { rows, has_rapid_fire }, &count) in self.tables.iter().zip(counts) {
            let mut shooters = count as usize;
            while shooters > 0 {
                if next >= aimed {
                    (next, aimed) = (0, unfired.next_multiple_of(32).min(VOLLEY));
                    aim.pick(aimed, targets.len(), dice);
                    aim.roll(aimed, dice, packed::explodes_under);
                }
                let mut land = |shot: usize| {
                    let target = &mut targets[aim.places[shot] as usize];
                    let (wreck, row) = (*target & LOW, &rows[(*target & LOW) as usize]);
                    *target = packed::after_roll(*target - row.loss, aim.rolls[shot], row.hull, wreck);
                    aim.spare[shot] >= row.rapid_fire
                };
                let (end, before) = (aimed.min(VOLLEY), shooters);
                if *has_rapid_fire {
                    while next < end && shooters > 0 {
                        shooters -= usize::from(land(next));
                        next += 1;
                    }
                } else {
                    let last = end.min(next + shooters);
                    (next..last).for_each(|shot| _ = land(shot));
                    (shooters, next) = (shooters - (last - next), last);
                }
                unfired -= before - shooters;
            }
        }
    }

    /// Clears the wrecks away, fills the shields and counts each group again.
    #[inline(always)]
    fn end_round<S: Simd>(&mut self, simd: S, counts: &mut [u64], steps: &mut [(u32, u32)]) {
        let mut step = 0;
        let (shield, full) = (127 << self.group_bits, 100 << self.group_bits);
        wrecks::clear(
            simd,
            &mut self.units,
            LOW,
            |units| units & !shield | full,
            |kept, living| {
                steps[step] = (kept as u32, living as u32);
                step += 1;
            },
        );
        steps[step] = (self.units.len() as u32, 0);

        let (mut end, mut kept_before) = (0, 0);
        for count in counts {
            end += *count as usize;
            let (kept, living) = steps[end / wrecks::STEP];
            let kept = kept + (living & ((1 << (end % wrecks::STEP)) - 1)).count_ones();
            (*count, kept_before) = (u64::from(kept - kept_before), kept);
        }
    }
}
