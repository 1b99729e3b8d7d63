//! Large OGame battles: first how many shots each group fires at each other, then where they land.
//!
//! A chain of rapid fire depends only on the types that it hits, never on the damage done, so the
//! shots can be counted before any lands. They then land on one target group at a time, in firing order.

use std::hint::select_unpredictable;

use dice::{Dice, cut_word, trials::Halt};

use super::{
    Battle,
    rules::{self, Design, MAX_ROUNDS, SOUND_ABOVE},
};
use crate::{
    Outcome, Side, Sides, Winner,
    crowd::{Crowd, Crowding, Scratch, Shot, State, WRECK},
    outcome::{Fought, Unfinished},
    ruleset::FastEngine,
    tally::Log,
};

/// A state is the hull, then the shield in percent.
const SHIELD_BITS: u32 = 7;
const SHIELD: State = (1 << SHIELD_BITS) - 1;

/// One group's weapon against one group's units.
struct Gun {
    target: Design,
    weapon: u64,
    /// The percents that a shield loses in absorbing a shot.
    percents: u64,
    /// The chance that the shooter does not fire again.
    ends_chain: f64,
}

impl Gun {
    fn new(battle: &Battle, shooter: Design, target: Design) -> Self {
        let (absorbed, _) = target.damage(shooter.weapon, target.full_shield());
        Self {
            target,
            weapon: 100 * shooter.weapon,
            percents: absorbed.checked_div(target.shield).unwrap_or(0),
            ends_chain: 1.0 / f64::from(battle.rapid_fire(shooter, target)),
        }
    }

    /// A unit's hull and shield after a hit, if it does not explode.
    #[inline(always)]
    fn damage(&self, hull: i64, shield: u64) -> (i64, u64) {
        let through = self.weapon.saturating_sub(shield * self.target.shield);
        (hull - through as i64, shield.saturating_sub(self.percents))
    }
}

impl Shot for Gun {
    #[inline(always)]
    fn hit(&self, unit: State, bits: u64) -> State {
        let (hull, shield) = self.damage(unit >> SHIELD_BITS, (unit & SHIELD) as u64);
        let explodes = hull <= (rules::explodes_at(cut_word(bits, 100).0) * self.target.hull) as i64;
        select_unpredictable(explodes, WRECK, hull << SHIELD_BITS | shield as State)
    }

    #[inline]
    fn barrage(&self, unit: State, mut hits: u64) -> (State, f64) {
        let (mut hull, mut shield, mut chance) = (unit >> SHIELD_BITS, (unit & SHIELD) as u64, 1.0);
        while hits > 0 {
            let before = (hull, shield);
            (hull, shield) = self.damage(hull, shield);
            if hull <= 0 || chance < 1e-30 {
                return (WRECK, 0.0);
            }
            let withstands = (100 - self.target.explosion_percent(hull as u64)) as f64 / 100.0;
            if (hull, shield) == before && hits > 8 {
                return (hull << SHIELD_BITS | shield as State, chance * libm::pow(withstands, hits as f64));
            }
            (hits, chance) = (hits - 1, chance * withstands);

            // With the shield down, the hits that leave the hull sound can land all at once.
            let sound = hull - 1 - (SOUND_ABOVE * self.target.hull) as i64;
            if shield == 0 && hits > 8 && sound > 0 {
                let harmless = (sound as u64).checked_div(self.weapon).map_or(hits, |fit| fit.min(hits));
                (hits, hull) = (hits - harmless, hull - (harmless * self.weapon) as i64);
            }
        }
        (hull << SHIELD_BITS | shield as State, chance)
    }
}

struct Fleet {
    crowds: Vec<Crowd>,
    /// For each of this side's groups, each enemy group's gun against it and its shots this round.
    incoming: Vec<Vec<(Gun, u64)>>,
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
        let fleets = Sides::new(|side| {
            let guns = |target| {
                battle.groups[side.enemy()]
                    .iter()
                    .map(|group| (Gun::new(battle, group.design, target), 0))
                    .collect()
            };
            Fleet {
                crowds: battle.groups[side].iter().map(|_| Crowd::new(crowding)).collect(),
                incoming: battle.groups[side].iter().map(|group| guns(group.design)).collect(),
            }
        });
        let outcome = Outcome::opening(&battle.groups);
        Self { battle, fleets, outcome, weights: Vec::new(), scratch: Scratch::default() }
    }

    fn stands(&self) -> Sides<bool> {
        self.outcome.survivors.map(|counts| counts.iter().any(|&count| count > 0))
    }

    /// Counts the shots that each of a side's groups fires at each enemy group.
    fn aim(&mut self, side: Side, dice: &mut Dice) {
        let (counts, incoming) =
            (&self.outcome.survivors[side.enemy()], &mut self.fleets[side.enemy()].incoming);
        let targets = counts.iter().sum::<u64>() as f64;
        for (group, &shooters) in
            self.outcome.survivors[side].iter().enumerate().filter(|&(_, &count)| count > 0)
        {
            // Each shooter fires one shot that ends its chain, and some number that do not.
            self.weights.clear();
            self.weights.extend(
                counts.iter().zip(&*incoming).map(|(&count, guns)| count as f64 * guns[group].0.ends_chain),
            );
            dice.deal(shooters, &self.weights, |_, target, shots| incoming[target][group].1 += shots);

            let further = dice.failures_before(shooters, self.weights.iter().sum::<f64>() / targets);
            self.weights.iter_mut().zip(counts).for_each(|(weight, &count)| *weight = count as f64 - *weight);
            dice.deal(further, &self.weights, |_, target, shots| incoming[target][group].1 += shots);
        }
    }
}

impl FastEngine for Volleys<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        self.outcome.rounds = 0;
        for side in Side::BOTH {
            for (index, group) in self.battle.groups[side].iter().enumerate() {
                let fresh = (group.design.full_hull() as State) << SHIELD_BITS | 100;
                self.fleets[side].crowds[index].reset(fresh, group.count);
                self.outcome.survivors[side][index] = group.count;
            }
        }
        while self.outcome.rounds < MAX_ROUNDS && self.stands() == Sides::new(|_| true) {
            self.outcome.rounds += 1;
            Side::BOTH.into_iter().for_each(|side| self.aim(side, dice));
            for side in Side::BOTH {
                let Fleet { crowds, incoming } = &mut self.fleets[side];
                for ((crowd, guns), left) in
                    crowds.iter_mut().zip(incoming).zip(&mut self.outcome.survivors[side])
                {
                    for (gun, shots) in guns {
                        Unfinished::check(halt)?;
                        crowd.take(std::mem::take(shots), gun, dice, &mut self.scratch)?;
                    }
                    crowd.end_round(&mut self.scratch, |unit, _| unit & !SHIELD | 100);
                    *left = crowd.size();
                }
            }
        }
        self.outcome.winner = Winner::by_survival(self.stands());
        log.record(&self.outcome);
        Ok(())
    }
}
