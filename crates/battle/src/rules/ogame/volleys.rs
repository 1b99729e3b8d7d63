//! Large OGame battles: first how many shots each group fires at each other, then where they land.
//!
//! The shots land on one target group at a time, in firing order.

use std::mem::take;

use dice::{Dice, trials::Halt};

use super::{
    battle::Battle,
    chains::Chains,
    packed::{self, Blow, Counted, Deathblow, FULL_SHIELD},
    rules::{HUNDREDTHS, MAX_ROUNDS},
};
use crate::engine::{
    Barrage, Crowd, Crowding, Event, FastEngine, Fought, Log, Outcome, Scratch, Side, Sides, Sink, Totals,
    Unfinished, Winner,
};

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
    chains: Chains,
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
        Self { battle, fleets, outcome, chains: Chains::default(), scratch: Scratch::default() }
    }

    fn stands(&self) -> Sides<bool> {
        self.outcome.survivors.map(|counts| counts.iter().any(|&count| count > 0))
    }

    /// Counts the shots that each of a side's groups fires at each enemy group.
    fn aim(&mut self, side: Side, dice: &mut Dice) {
        let (counts, incoming) =
            (&self.outcome.survivors[side.enemy()], &mut self.fleets[side.enemy()].incoming);
        for (group, &shooters) in
            self.outcome.survivors[side].iter().enumerate().filter(|&(_, &count)| count > 0)
        {
            let targets =
                counts.iter().zip(&*incoming).map(|(&count, lines)| (count, lines[group].ends_chain));
            let shots = self.chains.count(shooters, targets, dice);
            incoming.iter_mut().zip(shots).for_each(|(lines, shots)| lines[group].shots += shots);
        }
    }

    /// Lands a round's shots on a side.
    fn land(&mut self, side: Side, dice: &mut Dice, halt: Halt) -> Fought {
        let Fleet { crowds, incoming } = &mut self.fleets[side];
        let shooters = &self.battle.groups[side.enemy()];
        for ((crowd, lines), target) in crowds.iter_mut().zip(incoming).zip(&self.battle.groups[side]) {
            // These go first and together, so that the other shots have fewer units to land on.
            let deadly = lines
                .iter_mut()
                .zip(shooters)
                .filter(|(_, shooter)| target.design.falls_to(shooter.design.weapon));
            let deathblows = deadly.map(|(line, _)| take(&mut line.shots)).sum();
            if deathblows > 0 {
                crowd.take(deathblows, &mut Deathblow, dice, &mut self.scratch)?;
                crowd.clear_wrecks(dice.vectors());
            }
            for (line, shooter) in lines.iter_mut().zip(shooters).filter(|(line, _)| line.shots > 0) {
                Unfinished::check(halt)?;
                let mut blow = Blow::new(shooter.design.weapon, target.design);
                crowd.take(take(&mut line.shots), &mut blow, dice, &mut self.scratch)?;
            }
            crowd.end_round(dice.vectors(), FULL_SHIELD);
        }
        Ok(())
    }

    /// The same, adding up what they do. That depends on the order of every shot, deathblows too.
    fn land_and_count(&mut self, side: Side, dice: &mut Dice, halt: Halt) -> Fought<(Totals, Barrage)> {
        let Fleet { crowds, incoming } = &mut self.fleets[side];
        let (mut totals, mut barrage) = (Totals::default(), Barrage::default());
        for ((crowd, lines), target) in crowds.iter_mut().zip(incoming).zip(&self.battle.groups[side]) {
            for (line, shooter) in
                lines.iter_mut().zip(&self.battle.groups[side.enemy()]).filter(|(line, _)| line.shots > 0)
            {
                Unfinished::check(halt)?;
                let (shots, mut blow) =
                    (take(&mut line.shots), Counted::new(shooter.design.weapon, target.design));
                crowd.take(shots, &mut blow, dice, &mut self.scratch)?;
                totals = Totals {
                    shots: totals.shots + shots,
                    shield: totals.shield + blow.shield,
                    hull: totals.hull + blow.hull,
                };
                barrage.strength += shots as f64 * (HUNDREDTHS * shooter.design.weapon) as f64;
                barrage.absorbed += blow.absorbed;
            }
            crowd.end_round(dice.vectors(), FULL_SHIELD);
        }
        Ok((totals, barrage))
    }

    /// Fights one trial. A `sink` is told each round's totals.
    pub(super) fn fight_one(
        &mut self,
        dice: &mut Dice,
        mut sink: Option<&mut dyn Sink>,
        halt: Halt,
    ) -> Fought<&Outcome> {
        self.scratch.reset();
        self.outcome.rounds = 0;
        for side in Side::BOTH {
            for (index, group) in self.battle.groups[side].iter().enumerate() {
                self.fleets[side].crowds[index].reset(packed::fresh(group.design), group.count);
                self.outcome.survivors[side][index] = group.count;
            }
        }
        while self.outcome.rounds < MAX_ROUNDS && self.stands() == Sides::new(|_| true) {
            self.outcome.rounds += 1;
            sink.iter_mut().for_each(|sink| sink.record(Event::Round(self.outcome.rounds)));
            Side::BOTH.into_iter().for_each(|side| self.aim(side, dice));
            for side in Side::BOTH {
                let counted = match sink {
                    Some(_) => Some(self.land_and_count(side, dice, halt)?),
                    None => self.land(side, dice, halt).map(|()| None)?,
                };
                let survivors = &mut self.outcome.survivors[side];
                survivors
                    .iter_mut()
                    .zip(&self.fleets[side].crowds)
                    .for_each(|(left, crowd)| *left = crowd.size());
                if let (Some(sink), Some((totals, barrage))) = (&mut sink, counted) {
                    sink.totals(side.enemy(), totals, survivors);
                    sink.barrage(side.enemy(), barrage);
                }
            }
        }
        self.outcome.winner = Winner::by_survival(self.stands());
        Ok(&self.outcome)
    }
}

impl FastEngine for Volleys<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        log.record(self.fight_one(dice, None, halt)?);
        Ok(())
    }
}
