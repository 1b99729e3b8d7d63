//! Large Aleryos battles, and those on the ground: each group's shots are dealt in bulk.
//!
//! A unit's hull is whole until its shield breaks, and a broken shield stays broken. So one number,
//! hull and shield together, is all of its state: the shield is what lies above the full hull.

use dice::{Dice, Roll, Vectors, trials::Halt};

use super::{
    battle::{Battle, Group},
    cover::Cover,
    fire::{Fire, Ground},
    rules::Design,
};
use crate::engine::{
    Crowd, Crowding, DamageSplit, Event, FastEngine, Fought, Log, Outcome, Repair, Scratch, Side, Sides,
    Sink, Totals, Unfinished, WRECK, Winner,
};

#[derive(Default)]
struct Fleet {
    crowds: Vec<Crowd>,
    ground: Ground,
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
        self.ground.reset(groups);
        for (crowd, Group { listing, design }) in self.crowds.iter_mut().zip(groups) {
            crowd.reset(design.hull + design.shield, if is_out(*design) { 0 } else { listing.count });
            self.given.0 += i128::from(design.hull + design.shield) * i128::from(crowd.size());
            self.given.1 += i128::from(design.hull) * i128::from(crowd.size());
        }
    }

    fn end_round(&mut self, groups: &[Group], round: u64, vectors: Vectors) {
        for (crowd, Group { design, .. }) in
            self.crowds.iter_mut().zip(groups).filter(|(crowd, _)| crowd.size() > 0)
        {
            let shielded = design.hull + design.shield_in(round + 1);
            let repair = Repair { wrecks_up_to: WRECK, above: design.hull, kept: 0, set: shielded };
            self.given.0 += crowd.total(vectors, |unit| repair.of(unit) - unit);
            crowd.end_round(vectors, repair);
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

impl Volleys<'_> {
    /// Fires all of a side's shots, and says how many they are.
    fn fire(&mut self, side: Side, split: &mut DamageSplit, dice: &mut Dice, halt: Halt) -> Fought<u64> {
        let (own, Fleet { crowds, ground, .. }) = self.fleets.facing(side);
        let (groups, cover) = (&self.battle.groups[side.enemy()], Cover::new(side.enemy()));
        let mut fire = Fire { groups, crowds, cover, split, scratch: &mut self.scratch, dice };
        let mut fired = 0_u64;
        ground.begin_round();
        for (crowd, &Group { design: gun, .. }) in own.crowds.iter().zip(&self.battle.groups[side]) {
            Unfinished::check(halt)?;
            let shots = crowd.size() * gun.shots;
            fired = fired.saturating_add(shots);
            fire.split.raw += shots as f64 * gun.damage as f64;
            if self.battle.is_on_ground {
                fire.on_ground(gun, shots, ground);
            } else {
                fire.in_space(gun, shots, &mut self.weights)?;
            }
        }
        Ok(fired)
    }

    /// Brings the survivors and the damage up to date.
    fn take_stock(&mut self, is_docked: bool, damage: &mut Sides<DamageSplit>, vectors: Vectors) {
        for side in Side::BOTH {
            let (fleet, groups) = (&self.fleets[side], &self.battle.groups[side]);
            let (all, hull) = fleet.lost(groups, vectors);
            damage[side.enemy()].settle(all, hull);
            for ((left, group), crowd) in
                self.outcome.survivors[side].iter_mut().zip(groups).zip(&fleet.crowds)
            {
                *left =
                    if is_docked && Battle::docks(side, group.design) { group.count } else { crowd.size() };
            }
        }
    }

    /// Fights one trial. A `sink` is told each round's totals.
    pub(super) fn fight_one(
        &mut self,
        dice: &mut Dice,
        mut sink: Option<&mut dyn Sink>,
        halt: Halt,
    ) -> Fought<&Outcome> {
        let battle = self.battle;
        let is_docked = dice.chance(battle.dock_protection());
        for side in Side::BOTH {
            self.fleets[side].reset(&battle.groups[side], |design| is_docked && Battle::docks(side, design));
        }
        if let (Some(sink), true) = (&mut sink, is_docked) {
            let groups = battle.groups.defender.iter().enumerate();
            groups
                .filter(|(_, it)| Battle::docks(Side::Defender, it.design))
                .for_each(|(index, _)| sink.record(Event::Docked(index)));
        }

        let mut damage = Sides::<DamageSplit>::default();
        self.outcome.rounds = 0;
        while self.outcome.rounds < battle.max_rounds() && self.stands() == Sides::new(|_| true) {
            self.outcome.rounds += 1;
            let before = damage;
            let shots = Sides::try_new(|side| self.fire(side, &mut damage[side], dice, halt))?;
            for side in Side::BOTH {
                self.fleets[side].end_round(&battle.groups[side], self.outcome.rounds, dice.vectors());
            }
            if let Some(sink) = &mut sink {
                self.take_stock(is_docked, &mut damage, dice.vectors());
                sink.record(Event::Round(self.outcome.rounds));
                sink.fire(&damage);
                for side in Side::BOTH {
                    let DamageSplit { shield, hull, .. } = damage[side].since(&before[side]);
                    sink.totals(
                        side,
                        Totals { shots: shots[side], shield, hull },
                        &self.outcome.survivors[side.enemy()],
                    );
                }
            }
        }

        self.take_stock(is_docked, &mut damage, dice.vectors());
        self.outcome.winner = Winner::by_survival(self.stands());
        self.outcome.damage = Some(damage);
        Ok(&self.outcome)
    }
}

impl FastEngine for Volleys<'_> {
    fn fight(&mut self, dice: &mut Dice, halt: Halt, log: &mut Log) -> Fought {
        log.record(self.fight_one(dice, None, halt)?);
        Ok(())
    }
}
