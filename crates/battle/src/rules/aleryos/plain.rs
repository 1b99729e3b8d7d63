//! Aleryos's battle as its rules read: every unit, every shot.

use dice::{Roll, trials::Halt};

use super::{
    battle::{Battle, Group},
    rules::{self, AEGIS_CHARGES, Design, Kind, Shares},
};
use crate::engine::{
    DamageSplit, Effect, Event, Fought, Outcome, Side, Sides, Sink, Unfinished, UnitId, Winner,
};

pub(super) const UNIT_BYTES: u64 = size_of::<Unit>() as u64;

struct Unit {
    id: UnitId,
    hull: i64,
    shield: i64,
}

pub(super) fn fight(
    battle: &Battle,
    dice: &mut impl Roll,
    sink: &mut impl Sink,
    halt: Halt,
) -> Fought<Outcome> {
    let design = |id: UnitId| battle.groups[id.side][usize::from(id.group)].design;
    let mut outcome = Outcome::opening(&battle.groups);
    let mut damage = Sides::<DamageSplit>::default();

    let is_docked = dice.chance(battle.dock_protection());
    for (index, group) in battle.groups.defender.iter().enumerate() {
        if is_docked && Battle::docks(Side::Defender, group.design) {
            sink.record(Event::Docked(index));
        }
    }
    let mut fleets = Sides::new(|side| {
        let mut fleet = Vec::with_capacity(outcome.survivors[side].iter().sum::<u64>() as usize);
        let ids = UnitId::all(side, outcome.survivors[side].iter().copied());
        let fighting = ids.filter(|&id| !(is_docked && Battle::docks(side, design(id))));
        fleet.extend(fighting.map(|id| Unit { id, hull: design(id).hull, shield: design(id).shield }));
        fleet
    });

    while outcome.rounds < battle.max_rounds() && !fleets.attacker.is_empty() && !fleets.defender.is_empty() {
        outcome.rounds += 1;
        sink.record(Event::Round(outcome.rounds));

        // 1. Unbroken shields are set from their original value.
        for unit in fleets.attacker.iter_mut().chain(&mut fleets.defender) {
            let full = design(unit.id).shield as u64;
            unit.shield = rules::shield_in_round(outcome.rounds, full, unit.shield as u64) as i64;
        }

        // 2 and 3. Every unit alive now fires at the enemies alive now.
        for side in Side::BOTH {
            let (shooters, targets) = fleets.facing(side);
            let mut snapshot = Snapshot::new(targets, &battle.groups[side.enemy()], battle.is_on_ground);
            for group in shooters.chunk_by(|a, b| a.id.group == b.id.group) {
                let gun = design(group[0].id);
                snapshot.apportion(group.len() as u64 * gun.shots);
                for shooter in group {
                    Unfinished::check(halt)?;
                    for _ in 0..gun.shots {
                        let picked = snapshot.pick(dice);
                        let target = snapshot.after_cover(picked);
                        let effect = strike(gun, target, design(target.id), &mut damage[side], dice);
                        sink.record(Event::shot(shooter.id, target.id, effect));
                        if target.hull == 0 && matches!(effect, Effect::Hit { hull: 1.., .. }) {
                            sink.record(Event::Destroyed(target.id));
                        }
                    }
                }
            }
        }

        sink.fire(&damage);

        // 4. Units with no hull leave.
        for side in Side::BOTH {
            fleets[side].extract_if(.., |unit| unit.hull == 0).for_each(|unit| outcome.lose(unit.id));
        }
    }
    fleets.all().for_each(|unit| sink.survivor(unit.id, [unit.hull as u64, unit.shield as u64]));
    outcome.winner = Winner::by_survival(fleets.map(|fleet| !fleet.is_empty()));
    outcome.damage = Some(damage);
    Ok(outcome)
}

fn strike(
    gun: Design,
    target: &mut Unit,
    design: Design,
    split: &mut DamageSplit,
    dice: &mut impl Roll,
) -> Effect {
    split.raw += gun.damage as f64;
    if !gun.hurts(design) {
        split.aegis += gun.damage as f64;
        return Effect::Stopped;
    }
    if design.dodge > 0.0 && dice.chance(design.dodge) {
        split.dodged += gun.damage as f64;
        return Effect::Dodged;
    }
    let critical = gun.critical_chance > 0.0 && dice.chance(gun.critical_chance);
    let power = if critical { gun.critical_damage } else { gun.damage };
    let shield = power.min(target.shield);
    let hull = (power - shield).min(target.hull);
    target.shield -= shield;
    target.hull -= hull;

    split.critical += (power - gun.damage) as f64;
    split.shield += shield as f64;
    split.hull += hull as f64;
    split.overkill += (power - shield - hull) as f64;
    Effect::Hit { shield: shield as u64, hull: hull as u64, critical }
}

/// The enemies alive at the start of a round, and who is hit next.
struct Snapshot<'a> {
    units: &'a mut [Unit],
    groups: &'a [Group],
    /// The Aegises that give cover, the first listed last, each with its charges.
    aegises: Vec<(usize, u64)>,
    /// Empty in space.
    squads: Vec<Squad>,
    next_squad: usize,
}

/// A group's place in a snapshot on the ground.
struct Squad {
    first: usize,
    size: usize,
    weight: u128,
    next: usize,
    shots_due: u64,
}

impl<'a> Snapshot<'a> {
    fn new(units: &'a mut [Unit], groups: &'a [Group], is_on_ground: bool) -> Self {
        let design = |unit: &Unit| groups[usize::from(unit.id.group)].design;
        let covers =
            |&at: &usize| units[at].id.side == Side::Defender && design(&units[at]).kind == Kind::Aegis;
        let aegises = (0..units.len()).rev().filter(covers).map(|at| (at, AEGIS_CHARGES)).collect();
        let (mut squads, mut first) = (Vec::new(), 0);
        if is_on_ground {
            for group in units.chunk_by(|a, b| a.id.group == b.id.group) {
                let weight = u128::from(design(&group[0]).weight) * group.len() as u128;
                squads.push(Squad { first, size: group.len(), weight, next: 0, shots_due: 0 });
                first += group.len();
            }
        }
        Self { units, groups, aegises, squads, next_squad: 0 }
    }

    /// On the ground, divides a firing group's shots among the enemy's groups.
    fn apportion(&mut self, shots: u64) {
        if !self.squads.is_empty() {
            let mut shares = Shares::default();
            let shares = shares.apportion(shots, self.squads.iter().map(|squad| squad.weight));
            for (squad, &share) in self.squads.iter_mut().zip(shares) {
                squad.shots_due = share;
            }
            self.next_squad = 0;
        }
    }

    fn pick(&mut self, dice: &mut impl Roll) -> usize {
        if self.squads.is_empty() {
            return dice.below(self.units.len());
        }
        while self.squads[self.next_squad].shots_due == 0 {
            self.next_squad += 1;
        }
        let squad = &mut self.squads[self.next_squad];
        let picked = squad.first + squad.next;
        (squad.next, squad.shots_due) = ((squad.next + 1) % squad.size, squad.shots_due - 1);
        picked
    }

    /// A shot at a defence goes to the first Aegis that has a charge and a hull.
    fn after_cover(&mut self, picked: usize) -> &mut Unit {
        if self.groups[usize::from(self.units[picked].id.group)].design.kind == Kind::Defence {
            while let Some((aegis, charges)) = self.aegises.last_mut() {
                if *charges > 0 && self.units[*aegis].hull > 0 {
                    *charges -= 1;
                    return &mut self.units[*aegis];
                }
                self.aegises.pop();
            }
        }
        &mut self.units[picked]
    }
}
