//! OGame's battle as its rules read: every unit, every shot.

use dice::{Roll, trials::Halt};

use super::{
    battle::Battle,
    rules::{Design, HUNDREDTHS, MAX_ROUNDS, shield_in_round},
};
use crate::engine::{Barrage, Effect, Event, Fought, Outcome, Side, Sides, Sink, Unfinished, UnitId, Winner};

pub(super) const UNIT_BYTES: u64 = size_of::<Unit>() as u64;

struct Unit {
    id: UnitId,
    shield: u64,
    hull: u64,
}

pub(super) fn fight(
    battle: &Battle,
    dice: &mut impl Roll,
    sink: &mut impl Sink,
    halt: Halt,
) -> Fought<Outcome> {
    let design = |id: UnitId| battle.groups[id.side][usize::from(id.group)].design;
    let mut outcome = Outcome::opening(&battle.groups);
    let mut fleets = Sides::new(|side| {
        let mut fleet = Vec::with_capacity(outcome.survivors[side].iter().sum::<u64>() as usize);
        let ids = UnitId::all(side, outcome.survivors[side].iter().copied());
        fleet.extend(ids.map(|id| Unit {
            id,
            shield: design(id).full_shield(),
            hull: design(id).full_hull(),
        }));
        fleet
    });

    while outcome.rounds < MAX_ROUNDS && !fleets.attacker.is_empty() && !fleets.defender.is_empty() {
        outcome.rounds += 1;
        sink.record(Event::Round(outcome.rounds));

        // 1. Shields are full.
        for unit in fleets.attacker.iter_mut().chain(&mut fleets.defender) {
            unit.shield = shield_in_round(outcome.rounds, design(unit.id).full_shield(), unit.shield);
        }

        // 2. Every unit fires, even one destroyed this round, and again while its rapid fire holds.
        for side in Side::BOTH {
            let (shooters, targets) = fleets.facing(side);
            let mut barrage = Barrage::default();
            for shooter in shooters {
                Unfinished::check(halt)?;
                let gun = design(shooter.id);
                loop {
                    let pick = dice.below(targets.len());
                    let target = &mut targets[pick];
                    barrage.strength += (HUNDREDTHS * gun.weapon) as f64;
                    // A shield is said to absorb the whole of a shot that it stops, not the percents that it loses.
                    barrage.absorbed += (HUNDREDTHS * gun.weapon).min(target.shield) as f64;
                    strike(shooter.id, gun.weapon, target, design(target.id), dice, sink);
                    if dice.below(battle.rapid_fire(gun, design(target.id)) as usize) == 0 {
                        break;
                    }
                }
            }
            sink.barrage(side, barrage);
        }

        // 3. Destroyed units leave.
        for side in Side::BOTH {
            fleets[side].extract_if(.., |unit| unit.hull == 0).for_each(|unit| outcome.lose(unit.id));
        }
    }
    fleets.all().for_each(|unit| sink.survivor(unit.id, [unit.hull, unit.shield]));
    outcome.winner = Winner::by_survival(fleets.map(|fleet| !fleet.is_empty()));
    Ok(outcome)
}

fn strike(
    from: UnitId,
    weapon: u64,
    target: &mut Unit,
    design: Design,
    dice: &mut impl Roll,
    sink: &mut impl Sink,
) {
    let (shield, hull) = design.damage(weapon, target.shield);
    // QUIRK: the shield of a unit that has exploded goes on absorbing until the round ends.
    target.shield -= shield;
    if target.hull == 0 {
        return sink.record(Event::shot(from, target.id, Effect::Wasted));
    }
    let hull = hull.min(target.hull);
    target.hull -= hull;
    sink.record(Event::shot(from, target.id, Effect::Hit { shield, hull, critical: false }));

    // QUIRK: even a shot that bounced rolls for an explosion.
    let percent = design.explosion_percent(target.hull);
    if target.hull == 0 || percent > 0 && (dice.below(100) as u64) < percent {
        target.hull = 0;
        sink.record(Event::Destroyed(target.id));
    }
}
