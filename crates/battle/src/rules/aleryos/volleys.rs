//! Large Aleryos battles, and those on the ground: each group's shots are dealt in bulk.
//!
//! A unit's hull is whole until its shield breaks, and a broken shield stays broken. So one number,
//! hull and shield together, is all of its state: the shield is what lies above the full hull.

use dice::{Dice, Roll, Vectors, trials::Halt};

use super::{
    battle::{Battle, Group},
    cover::Cover,
    rules::{self, Design, Kind},
};
use crate::engine::{
    Crowd, Crowding, DamageSplit, FastEngine, Fought, Log, Outcome, Scratch, Shot, Side, Sides, State,
    Unfinished, WRECK, Winner,
};

/// A shot that was not dodged.
struct Blow(i64);

impl Shot for Blow {
    const ROLL: Option<fn(u32) -> u32> = None;

    #[inline(always)]
    fn hit(&self, unit: State, _: u32) -> State {
        (unit - self.0).max(WRECK)
    }

    #[inline]
    fn barrage(&self, unit: State, hits: u64) -> (State, f64) {
        ((unit - self.0.saturating_mul(hits as i64)).max(WRECK), 1.0)
    }
}

#[derive(Default)]
struct Fleet {
    crowds: Vec<Crowd>,
    /// The hull and shield that it has been given so far, and the hull alone.
    given: (i128, i128),
}

pub(super) struct Volleys<'a> {
    battle: &'a Battle,
    fleets: Sides<Fleet>,
    outcome: Outcome,
    weights: Vec<f64>,
    scratch: Scratch,
}

impl<'a> Volleys<'a> {
    pub(super) fn new(battle: &'a Battle, crowding: Crowding) -> Self {
        let crowd = |group: &Group| Crowd::new(battle.crowding(group.design, crowding));
        let fleets = battle
            .groups
            .map(|groups| Fleet { crowds: groups.iter().map(crowd).collect(), ..Fleet::default() });
        let outcome = Outcome::opening(&battle.groups);
        Self { battle, fleets, outcome, weights: Vec::new(), scratch: Scratch::default() }
    }

    fn stands(&self) -> Sides<bool> {
        self.fleets.map(|fleet| fleet.crowds.iter().any(|crowd| crowd.size() > 0))
    }
}

impl Fleet {
    fn reset(&mut self, groups: &[Group], is_out: impl Fn(Design) -> bool) {
        self.given = (0, 0);
        for (crowd, Group { listing, design }) in self.crowds.iter_mut().zip(groups) {
            crowd.reset(design.hull + design.shield, if is_out(*design) { 0 } else { listing.count });
            self.given.0 += i128::from(design.hull + design.shield) * i128::from(crowd.size());
            self.given.1 += i128::from(design.hull) * i128::from(crowd.size());
        }
    }

    fn end_round(&mut self, groups: &[Group], round: u64, vectors: Vectors, scratch: &mut Scratch) {
        for (crowd, Group { design, .. }) in self.crowds.iter_mut().zip(groups) {
            let (hull, shielded) = (design.hull, design.hull + design.shield_in(round + 1));
            let ready = move |unit| if unit > hull { shielded } else { unit };
            self.given.0 += crowd.total(vectors, |unit| ready(unit) - unit);
            crowd.end_round(vectors, scratch, ready);
        }
    }

    /// The hull and shield lost in the battle, and the hull alone.
    fn lost(&self, groups: &[Group], vectors: Vectors) -> (f64, f64) {
        let (mut all, mut hull) = self.given;
        for (crowd, group) in self.crowds.iter().zip(groups) {
            all -= crowd.total(vectors, |unit| unit);
            hull -= crowd.total(vectors, |unit| unit.min(group.design.hull));
        }
        (all as f64, hull as f64)
    }
}

impl FastEngine for Volleys<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        let battle = self.battle;
        let is_docked = dice.chance(battle.dock_protection());
        let is_out = |side, design| is_docked && Battle::docks(side, design);
        let mut damage = Sides::<DamageSplit>::default();
        for side in Side::BOTH {
            self.fleets[side].reset(&battle.groups[side], |design| is_out(side, design));
        }

        self.outcome.rounds = 0;
        while self.outcome.rounds < battle.max_rounds() && self.stands() == Sides::new(|_| true) {
            self.outcome.rounds += 1;
            for side in Side::BOTH {
                let (own, enemy) = self.fleets.facing(side);
                let mut fire = Fire {
                    groups: &battle.groups[side.enemy()],
                    crowds: &mut enemy.crowds,
                    cover: Cover::new(side.enemy()),
                    next_in_turn: Vec::new(),
                    split: &mut damage[side],
                    scratch: &mut self.scratch,
                    dice,
                };
                for (crowd, &Group { design: gun, .. }) in own.crowds.iter().zip(&battle.groups[side]) {
                    Unfinished::check(halt)?;
                    let shots = crowd.size() * gun.shots;
                    fire.split.raw += shots as f64 * gun.damage as f64;
                    if battle.is_on_ground {
                        fire.on_ground(gun, shots);
                    } else {
                        fire.in_space(gun, shots, &mut self.weights)?;
                    }
                }
            }
            for side in Side::BOTH {
                self.fleets[side].end_round(
                    &battle.groups[side],
                    self.outcome.rounds,
                    dice.vectors(),
                    &mut self.scratch,
                );
            }
        }

        for side in Side::BOTH {
            let (all, hull) = self.fleets[side].lost(&battle.groups[side], dice.vectors());
            damage[side.enemy()].settle(all, hull);
            let crowds = &self.fleets[side].crowds;
            for ((left, group), crowd) in
                self.outcome.survivors[side].iter_mut().zip(&battle.groups[side]).zip(crowds)
            {
                *left = if is_out(side, group.design) { group.count } else { crowd.size() };
            }
        }
        self.outcome.winner = Winner::by_survival(self.stands());
        self.outcome.damage = Some(damage);
        log.record(&self.outcome);
        Ok(())
    }
}

/// One side's fire in one round, at these enemies.
struct Fire<'a> {
    groups: &'a [Group],
    crowds: &'a mut [Crowd],
    cover: Cover,
    /// On the ground, the unit of each group that is hit next.
    next_in_turn: Vec<u64>,
    split: &'a mut DamageSplit,
    scratch: &'a mut Scratch,
    dice: &'a mut Dice,
}

impl Fire<'_> {
    fn in_space(&mut self, gun: Design, mut shots: u64, weights: &mut Vec<f64>) -> Fought {
        if shots == 0 {
            return Ok(());
        }
        if !self.cover.holds(self.groups, self.crowds) {
            return self.deal(gun, shots, |_| true, weights);
        }
        let size = |is: fn(Kind) -> bool| {
            self.groups
                .iter()
                .zip(&*self.crowds)
                .filter(|(group, _)| is(group.design.kind))
                .map(|(_, crowd)| crowd.size())
                .sum::<u64>()
        };
        let (ships, covered, aegises) =
            (size(Kind::is_fleet), size(|kind| kind == Kind::Defence), size(|kind| kind == Kind::Aegis));
        let at_ships = self.dice.binomial(shots, ships as f64 / (ships + covered + aegises) as f64);
        self.deal(gun, at_ships, Kind::is_fleet, weights)?;
        shots -= at_ships;

        if gun.is_monarch {
            // A direct hit can end an Aegis that still has charges, so these shots keep their order.
            while shots > 0 && covered > 0 && self.cover.holds(self.groups, self.crowds) {
                if self.dice.chance(covered as f64 / (covered + aegises) as f64) {
                    self.draw_off(gun, 1);
                } else {
                    self.deal(gun, 1, |kind| kind == Kind::Aegis, weights)?;
                }
                shots -= 1;
            }
            self.deal(gun, shots, |kind| !kind.is_fleet(), weights)
        } else {
            let at_covered = self.dice.binomial(shots, covered as f64 / (covered + aegises) as f64);
            self.split.aegis += (shots - at_covered) as f64 * gun.damage as f64;
            let through = at_covered - self.draw_off(gun, at_covered);
            self.deal(gun, through, |kind| kind == Kind::Defence, weights)
        }
    }

    /// Deals shots at random among the units of some kinds.
    fn deal(&mut self, gun: Design, shots: u64, among: fn(Kind) -> bool, weights: &mut Vec<f64>) -> Fought {
        let weight = |(group, crowd): (&Group, &Crowd)| {
            if among(group.design.kind) { crowd.size() as f64 } else { 0.0 }
        };
        weights.clear();
        weights.extend(self.groups.iter().zip(&*self.crowds).map(weight));
        let mut result = Ok(());
        self.dice.deal(shots, weights, |dice, target, shots| {
            let blows = roll(gun, self.groups[target].design, shots, self.split, dice);
            for (blow, hits) in blows {
                result =
                    result.clone().and_then(|()| self.crowds[target].take(hits, &blow, dice, self.scratch));
            }
        });
        result
    }

    fn on_ground(&mut self, gun: Design, shots: u64) {
        let weight =
            |(group, crowd): (&Group, &Crowd)| u128::from(group.design.weight) * u128::from(crowd.size());
        let weights: Vec<u128> = self.groups.iter().zip(&*self.crowds).map(weight).collect();
        self.next_in_turn.resize(weights.len(), 0);
        for (target, share) in
            rules::apportion(shots, &weights).into_iter().enumerate().filter(|&(_, share)| share > 0)
        {
            let (design, size) = (self.groups[target].design, self.crowds[target].size());
            let drawn_off = if design.kind == Kind::Defence { self.draw_off(gun, share) } else { 0 };
            let (first, through) = ((self.next_in_turn[target] + drawn_off) % size, share - drawn_off);
            self.next_in_turn[target] = (first + through) % size;

            let (before, from) = self.crowds[target].loose().split_at_mut(first as usize);
            let (laps, extra) = (through / size, through % size);
            for (turn, unit) in (0..through).zip(from.iter_mut().chain(before)) {
                let shots = laps + u64::from(turn < extra);
                for (blow, hits) in roll(gun, design, shots, self.split, self.dice) {
                    *unit = blow.barrage(*unit, hits).0;
                }
            }
        }
    }

    /// Lets the Aegises take what they can of `shots` at the defences, and says how many that is.
    fn draw_off(&mut self, gun: Design, shots: u64) -> u64 {
        let mut left = shots;
        while left > 0 && self.cover.holds(self.groups, self.crowds) {
            let (aegis, drawn) = self.cover.spend(if gun.is_monarch { 1 } else { left }, self.crowds);
            for (blow, hits) in
                roll(gun, Design { kind: Kind::Aegis, dodge: 0.0, ..gun }, drawn, self.split, self.dice)
            {
                *aegis = blow.barrage(*aegis, hits).0;
            }
            left -= drawn;
        }
        shots - left
    }
}

/// How many of `shots` that end on `target` land as ordinary hits, and how many as critical ones.
#[inline(always)]
fn roll(
    gun: Design,
    target: Design,
    shots: u64,
    split: &mut DamageSplit,
    dice: &mut Dice,
) -> [(Blow, u64); 2] {
    let power = |shots: u64, damage: i64| shots as i64 as f64 * damage as f64;
    let stopped = if gun.hurts(target) { 0 } else { shots };
    let dodged = dice.binomial(shots - stopped, target.dodge);
    let critical = dice.binomial(shots - stopped - dodged, gun.critical_chance);
    split.aegis += power(stopped, gun.damage);
    split.dodged += power(dodged, gun.damage);
    split.critical += power(critical, gun.critical_damage - gun.damage);
    [(Blow(gun.damage), shots - stopped - dodged - critical), (Blow(gun.critical_damage), critical)]
}
