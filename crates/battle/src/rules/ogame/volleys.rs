//! Large OGame battles: first how many shots each group fires at each other, then where they land.
//!
//! A chain of rapid fire depends only on the types that it hits, never on the damage done, so the
//! shots can be counted before any lands. They then land on one target group at a time, in firing order.

use dice::{Dice, trials::Halt};

use super::{
    battle::Battle,
    packed::{self, LOW},
    rules::{Design, MAX_ROUNDS},
};
use crate::engine::{
    Crowd, Crowding, FastEngine, Fought, Log, Outcome, Scratch, Shot, Side, Sides, State, Unfinished, WRECK,
    Winner,
};

/// One group's weapon against another group's units, whose low bits are their shield in percent.
struct Gun {
    target: Design,
    loss: [i64; 128],
}

impl Gun {
    fn new(weapon: u64, target: Design) -> Self {
        // A shield that absorbs the shot loses the same whatever is left of it.
        let absorbed = packed::loss(weapon, target, 100);
        let mut loss = [absorbed; 128];
        let broken = (100 * weapon).checked_div(target.shield).unwrap_or(100).min(100);
        for percent in 0..=broken {
            loss[percent as usize] = packed::loss(weapon, target, percent);
        }
        Self { target, loss }
    }

    #[inline(always)]
    fn loss(&self, unit: State) -> i64 {
        self.loss[unit as usize % 128]
    }
}

impl Shot for Gun {
    const ROLL: Option<fn(u32) -> u32> = Some(packed::explodes_under);

    #[inline(always)]
    fn hit(&self, unit: State, roll: u32) -> State {
        packed::after_roll(unit - self.loss(unit), roll, self.target.hull as u32)
    }

    #[inline]
    fn barrage(&self, mut unit: State, mut hits: u64) -> (State, f64) {
        let least_sound = i64::from(packed::explodes_under(99)) * self.target.hull as i64;
        let mut chance = 1.0;
        while hits > 0 {
            let loss = self.loss(unit);
            (unit, hits) = (unit - loss, hits - 1);
            if unit <= LOW || chance < 1e-30 {
                return (WRECK, 0.0);
            }
            if unit < least_sound {
                let withstands = (100 - self.target.explosion_percent(packed::hull(unit))) as f64 / 100.0;
                if loss == 0 && hits > 8 {
                    return (unit, chance * libm::pow(withstands, (hits + 1) as f64));
                }
                chance *= withstands;
            } else if hits > 8 && loss & LOW == 0 {
                // The shield no longer changes, so the hits that leave the hull sound can land at once.
                let harmless =
                    (unit - least_sound).checked_div(loss).map_or(hits, |fit| hits.min(fit as u64));
                (unit, hits) = (unit - harmless as i64 * loss, hits - harmless);
            }
        }
        (unit, chance)
    }
}

/// A shot that destroys even a fresh unit. It needs no roll, and does the same wherever it comes in the order.
struct Deathblow;

impl Shot for Deathblow {
    const ROLL: Option<fn(u32) -> u32> = None;

    #[inline(always)]
    fn hit(&self, _: State, _: u32) -> State {
        WRECK
    }

    fn barrage(&self, unit: State, hits: u64) -> (State, f64) {
        if hits == 0 { (unit, 1.0) } else { (WRECK, 0.0) }
    }
}

/// One group's fire at another.
struct Line {
    /// The chance that a shooter does not fire again.
    ends_chain: f64,
    shots: u64,
}

struct Fleet {
    crowds: Vec<Crowd>,
    /// For each of this side's groups, each enemy group's fire at it this round.
    incoming: Vec<Vec<Line>>,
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
            let line =
                |gun, target| Line { ends_chain: 1.0 / f64::from(battle.rapid_fire(gun, target)), shots: 0 };
            let lines =
                |target| battle.groups[side.enemy()].iter().map(|group| line(group.design, target)).collect();
            Fleet {
                crowds: battle.groups[side].iter().map(|_| Crowd::new(crowding)).collect(),
                incoming: battle.groups[side].iter().map(|group| lines(group.design)).collect(),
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
                counts.iter().zip(&*incoming).map(|(&count, lines)| count as f64 * lines[group].ends_chain),
            );
            dice.deal(shooters, &self.weights, |_, target, shots| incoming[target][group].shots += shots);

            let further = dice.failures_before(shooters, self.weights.iter().sum::<f64>() / targets);
            self.weights.iter_mut().zip(counts).for_each(|(weight, &count)| *weight = count as f64 - *weight);
            dice.deal(further, &self.weights, |_, target, shots| incoming[target][group].shots += shots);
        }
    }
    /// Lands a round's shots on a side, and clears its wrecks away.
    fn land(&mut self, side: Side, dice: &mut Dice, halt: Halt) -> Fought {
        let Fleet { crowds, incoming } = &mut self.fleets[side];
        for (index, (crowd, lines)) in crowds.iter_mut().zip(incoming).enumerate() {
            let target = self.battle.groups[side][index].design;
            // These go first and together, so that the other shots have fewer units to land on.
            let is_deadly =
                |(_, shooter): &(_, &super::Group)| shooter.design.weapon >= target.shield + target.hull;
            let deadly = lines.iter_mut().zip(&self.battle.groups[side.enemy()]).filter(is_deadly);
            crowd.take(
                deadly.map(|(line, _)| std::mem::take(&mut line.shots)).sum(),
                &Deathblow,
                dice,
                &mut self.scratch,
            )?;
            crowd.clear_wrecks(dice.vectors());
            for (line, shooter) in
                lines.iter_mut().zip(&self.battle.groups[side.enemy()]).filter(|(line, _)| line.shots > 0)
            {
                Unfinished::check(halt)?;
                let gun = Gun::new(shooter.design.weapon, target);
                crowd.take(std::mem::take(&mut line.shots), &gun, dice, &mut self.scratch)?;
            }
            crowd.end_round(dice.vectors(), &mut self.scratch, |unit| unit & !LOW | 100);
            self.outcome.survivors[side][index] = crowd.size();
        }
        Ok(())
    }
}

impl FastEngine for Volleys<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        self.outcome.rounds = 0;
        for side in Side::BOTH {
            for (index, group) in self.battle.groups[side].iter().enumerate() {
                let fresh = packed::pack(group.design.full_hull(), 100);
                self.fleets[side].crowds[index].reset(fresh, group.count);
                self.outcome.survivors[side][index] = group.count;
            }
        }
        while self.outcome.rounds < MAX_ROUNDS && self.stands() == Sides::new(|_| true) {
            self.outcome.rounds += 1;
            Side::BOTH.into_iter().for_each(|side| self.aim(side, dice));
            for side in Side::BOTH {
                self.land(side, dice, halt)?;
            }
        }
        self.outcome.winner = Winner::by_survival(self.stands());
        log.record(&self.outcome);
        Ok(())
    }
}
