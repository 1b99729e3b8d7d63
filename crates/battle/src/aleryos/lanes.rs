//! Small Aleryos battles in space: 32 trials at once, one in each byte of a vector.
//!
//! A shot is the rank of its target among the living, so a unit's hits are counted by comparing, with
//! no gather or scatter. A unit is its hull and shield together, as in [`volleys`](super::volleys),
//! held in a double because every processor can compare those by the vector.

use std::array::from_fn;

use dice::{Dice, Threshold, cut, trials::Halt};

use super::{
    Battle, DamageSplit, Group,
    rules::{AEGIS_CHARGES, Design, Kind},
};
use crate::{
    Outcome, Side, Sides, Winner,
    outcome::{Fought, Unfinished},
    ruleset::FastEngine,
    tally::Log,
};

const LANES: usize = 32;

/// One value for each trial.
type Each<T> = [T; LANES];

/// The rank of a unit that is not in the snapshot, and of a shot that hit nothing.
const ABSENT: u8 = 254;
const MISS: u8 = 255;

/// Shots that land together. A unit's hits must fit a byte.
const SALVO: usize = 128;

pub(super) fn can_fight(battle: &Battle) -> bool {
    let is_exact_as_doubles =
        |group: &Group| group.design.hull + group.design.shield < 1 << 40 && group.design.shots < 1 << 16;
    !battle.is_on_ground
        && !battle.can_aegis_fall()
        && battle.groups.most_units() < u64::from(ABSENT)
        && battle.groups.all().all(is_exact_as_doubles)
}

#[inline(always)]
fn lanes(mut step: impl FnMut(usize)) {
    for lane in 0..LANES {
        step(lane);
    }
}

struct Unit {
    left: Each<f64>,
    rank: Each<u8>,
}

struct Squad {
    design: Design,
    dodge: Threshold,
    units: Vec<Unit>,
    /// The rank of its first unit in the snapshot, and how many it has there.
    first: Each<u8>,
    size: Each<u8>,
}

/// What a side's fire came to, trial by trial.
#[derive(Default)]
struct Fired {
    raw: Each<f64>,
    critical: Each<f64>,
    aegis: Each<f64>,
    landed: Each<f64>,
}

struct Fleet {
    squads: Vec<Squad>,
    size: Each<u8>,
    /// All the hull and shield that it has been given, at the start and by each round's shields.
    given: Each<f64>,
    given_hull: Each<f64>,
    charges: Each<u16>,
    fired: Fired,
}

pub(super) struct Lanes<'a> {
    battle: &'a Battle,
    fleets: Sides<Fleet>,
    outcome: Outcome,
    salvo: Box<[Each<u8>; SALVO]>,
    criticals: Box<[Each<u8>; SALVO]>,
}

impl<'a> Lanes<'a> {
    pub(super) fn new(battle: &'a Battle) -> Self {
        let squad = |group: &Group| Squad {
            design: group.design,
            dodge: Threshold::new(group.design.dodge),
            units: (0..group.count).map(|_| Unit { left: [0.0; LANES], rank: [ABSENT; LANES] }).collect(),
            first: [0; LANES],
            size: [0; LANES],
        };
        let fleets = battle.groups.map(|groups| Fleet {
            squads: groups.iter().map(squad).collect(),
            size: [0; LANES],
            given: [0.0; LANES],
            given_hull: [0.0; LANES],
            charges: [0; LANES],
            fired: Fired::default(),
        });
        let salvo = Box::new([[MISS; LANES]; SALVO]);
        Self { battle, fleets, outcome: Outcome::opening(&battle.groups), criticals: salvo.clone(), salvo }
    }

    #[inline(always)]
    fn fight_all(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        let (docks, bits) = (Threshold::new(self.battle.dock_protection()), dice.halves(LANES));
        let is_docked: Each<bool> = from_fn(|lane| docks.passes(bits[lane]));
        for side in Side::BOTH {
            self.fleets[side].reset(side, &is_docked);
        }

        let mut rounds = [0u8; LANES];
        for round in 1.. {
            for side in Side::BOTH {
                self.fleets[side].muster(side, round);
            }
            let Sides { attacker, defender } = &self.fleets;
            let fights: Each<u8> = from_fn(|lane| u8::from(attacker.size[lane].min(defender.size[lane]) > 0));
            if round > self.battle.max_rounds() || fights == [0; LANES] {
                break;
            }
            Unfinished::check(halt)?;
            lanes(|lane| rounds[lane] += fights[lane]);
            for side in Side::BOTH {
                self.fire(side, &fights, dice);
            }
        }

        let lost = self.fleets.map(Fleet::lost);
        for lane in 0..LANES.min(log.room()) {
            for side in Side::BOTH {
                for (left, squad) in self.outcome.survivors[side].iter_mut().zip(&self.fleets[side].squads) {
                    let is_out = is_docked[lane] && Battle::docks(side, squad.design);
                    *left = if is_out { squad.units.len() as u64 } else { squad.size[lane].into() };
                }
            }
            self.outcome.damage = Some(Sides::new(|side| {
                let Fired { raw, critical, aegis, landed } = &self.fleets[side].fired;
                let (raw, critical, aegis) = (raw[lane], critical[lane], aegis[lane]);
                let mut split = DamageSplit {
                    raw,
                    critical,
                    aegis,
                    dodged: raw - aegis - landed[lane],
                    ..DamageSplit::default()
                };
                split.settle(lost[side.enemy()].0[lane], lost[side.enemy()].1[lane]);
                split
            }));
            self.outcome.rounds = rounds[lane].into();
            self.outcome.winner = Winner::by_survival(self.fleets.map(|fleet| fleet.size[lane] > 0));
            log.record(&self.outcome);
        }
        Ok(())
    }

    /// A side's fire in the trials that still fight.
    #[inline(always)]
    fn fire(&mut self, side: Side, fights: &Each<u8>, dice: &mut Dice) {
        let (Fleet { squads, fired, .. }, enemy) = self.fleets.facing(side);
        let has_aegis = enemy.squads.iter().any(|squad| squad.design.kind == Kind::Aegis);
        for Squad { design: gun, size, .. } in &*squads {
            let shots: Each<i32> = from_fn(|lane| i32::from(size[lane] * fights[lane]) * gun.shots as i32);
            let most = shots.into_iter().max().unwrap_or(0);
            let (power, critical_power) = (gun.damage as f64, gun.critical_damage as f64);
            lanes(|lane| fired.raw[lane] += f64::from(shots[lane]) * power);

            for first in (0..most).step_by(SALVO) {
                let salvo = &mut self.salvo[..SALVO.min((most - first) as usize)];
                enemy.aim(salvo, from_fn(|lane| (shots[lane] - first).clamp(0, SALVO as i32) as u8), dice);
                if has_aegis {
                    let stopped = enemy.cover(salvo);
                    lanes(|lane| fired.aegis[lane] += f64::from(stopped[lane]) * power);
                }
                if gun.critical_chance > 0.0 {
                    let criticals = &mut self.criticals[..salvo.len()];
                    set_apart(salvo, criticals, Threshold::new(gun.critical_chance), dice);
                    let landed = enemy.take(criticals, critical_power);
                    lanes(|lane| fired.critical[lane] += f64::from(landed[lane]) * (critical_power - power));
                    lanes(|lane| fired.landed[lane] += f64::from(landed[lane]) * power);
                }
                let landed = enemy.take(salvo, power);
                lanes(|lane| fired.landed[lane] += f64::from(landed[lane]) * power);
            }
        }
    }
}

impl FastEngine for Lanes<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        dice.vectors().run(
            #[inline(always)]
            || self.fight_all(dice, halt, log),
        )
    }
}

impl Fleet {
    #[inline(always)]
    fn reset(&mut self, side: Side, is_docked: &Each<bool>) {
        (self.given, self.given_hull, self.fired) = Default::default();
        for Squad { design, units, .. } in &mut self.squads {
            let present: Each<f64> =
                from_fn(|lane| f64::from(!(is_docked[lane] & Battle::docks(side, *design))));
            let left = present.map(|present| present * (design.hull + design.shield) as f64);
            units.iter_mut().for_each(|unit| unit.left = left);
            lanes(|lane| self.given[lane] += left[lane] * units.len() as f64);
            lanes(|lane| self.given_hull[lane] += present[lane] * design.hull as f64 * units.len() as f64);
        }
    }

    /// Sets the shields and takes the snapshot.
    #[inline(always)]
    fn muster(&mut self, side: Side, round: u64) {
        let (mut size, mut given) = ([0u8; LANES], self.given);
        self.charges = [0; LANES];
        for squad in &mut self.squads {
            let hull = squad.design.hull as f64;
            let shielded = hull + squad.design.shield_in(round) as f64;
            squad.first = size;
            for Unit { left, rank } in &mut squad.units {
                lanes(|lane| {
                    let gain = if left[lane] > hull { shielded - left[lane] } else { 0.0 };
                    left[lane] += gain;
                    given[lane] += gain;
                });
                lanes(|lane| {
                    let lives = left[lane] > 0.0;
                    rank[lane] = if lives { size[lane] } else { ABSENT };
                    size[lane] += u8::from(lives);
                });
            }
            squad.size = from_fn(|lane| size[lane] - squad.first[lane]);
            if side == Side::Defender && squad.design.kind == Kind::Aegis {
                lanes(|lane| self.charges[lane] += u16::from(squad.size[lane]) * AEGIS_CHARGES as u16);
            }
        }
        (self.size, self.given) = (size, given);
    }

    /// Picks the targets of each trial's first `shots` of a salvo, and rolls their dodge.
    #[inline(always)]
    fn aim(&self, salvo: &mut [Each<u8>], shots: Each<u8>, dice: &mut Dice) {
        let Some((first, others)) = self.squads.split_first() else { return };
        let size = self.size.map(u32::from);
        for (index, targets) in (0..).zip(salvo) {
            let bits = dice.halves(LANES);
            let (mut rank, mut rest, mut dodge) = ([0; LANES], [0; LANES], [first.dodge; LANES]);
            lanes(|lane| (rank[lane], rest[lane]) = cut(bits[lane], size[lane]));
            for squad in others {
                lanes(|lane| {
                    dodge[lane] =
                        if rank[lane] as i32 >= squad.first[lane].into() { squad.dodge } else { dodge[lane] }
                });
            }
            lanes(|lane| {
                let target = if dodge[lane].passes(rest[lane]) { MISS.into() } else { rank[lane] };
                targets[lane] = if index < shots[lane] { target as u8 } else { MISS };
            });
        }
    }

    /// Takes out of a salvo the shots that end on an Aegis, and counts them.
    #[inline(always)]
    fn cover(&mut self, salvo: &mut [Each<u8>]) -> Each<u8> {
        let mut stopped = [0; LANES];
        for targets in salvo {
            for squad in self.squads.iter().filter(|squad| !squad.design.kind.is_fleet()) {
                let cost = u16::from(squad.design.kind == Kind::Defence);
                lanes(|lane| {
                    let is_theirs = targets[lane].wrapping_sub(squad.first[lane]) < squad.size[lane];
                    let stops = is_theirs & (self.charges[lane] >= cost);
                    self.charges[lane] -= u16::from(stops) * cost;
                    stopped[lane] += u8::from(stops);
                    targets[lane] = if stops { MISS } else { targets[lane] };
                });
            }
        }
        stopped
    }

    /// Lands a salvo, and counts the shots that hit.
    #[inline(always)]
    fn take(&mut self, salvo: &[Each<u8>], power: f64) -> Each<u8> {
        let mut landed = [0u8; LANES];
        for Unit { left, rank } in self.squads.iter_mut().flat_map(|squad| &mut squad.units) {
            let mut hits = [0u8; LANES];
            for targets in salvo {
                lanes(|lane| hits[lane] += u8::from(targets[lane] == rank[lane]));
            }
            lanes(|lane| {
                let after = left[lane] - f64::from(hits[lane]) * power;
                left[lane] = if after > 0.0 { after } else { 0.0 };
                landed[lane] += hits[lane];
            });
        }
        landed
    }

    /// The hull and shield lost in the battle, and the hull alone.
    #[inline(always)]
    fn lost(&self) -> (Each<f64>, Each<f64>) {
        let (mut all, mut hull) = (self.given, self.given_hull);
        for squad in &self.squads {
            let full = squad.design.hull as f64;
            for Unit { left, .. } in &squad.units {
                lanes(|lane| all[lane] -= left[lane]);
                lanes(|lane| hull[lane] -= if left[lane] < full { left[lane] } else { full });
            }
        }
        (all, hull)
    }
}

/// Moves each shot of a salvo to `chosen`, with some chance.
#[inline(always)]
fn set_apart(salvo: &mut [Each<u8>], chosen: &mut [Each<u8>], chance: Threshold, dice: &mut Dice) {
    for (targets, chosen) in salvo.iter_mut().zip(chosen) {
        let bits = dice.halves(LANES);
        lanes(|lane| {
            (targets[lane], chosen[lane]) =
                if chance.passes(bits[lane]) { (MISS, targets[lane]) } else { (targets[lane], MISS) };
        });
    }
}
