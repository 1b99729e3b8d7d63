//! Ferion's battle as its rules read: every ship, every attack.

use dice::{Roll, trials::Halt};

use super::{
    battle::Battle,
    rules::{self, CRITICAL_CHANCE, Design, MAX_CYCLES, Planet, SWITCH_CHANCE},
};
use crate::engine::{
    Actor, Effect, Event, Fought, Outcome, PlanetState, Side, Sides, Sink, Unfinished, UnitId, Winner,
};

pub(crate) const SHIP_BYTES: u64 =
    (size_of::<Ship>() + size_of::<usize>() + size_of::<(Side, usize)>()) as u64;

struct Ship {
    id: UnitId,
    hit_points: u64,
    target: Option<usize>,
    place_among_living: usize,
}

struct Fleet {
    ships: Vec<Ship>,
    /// In no order.
    living: Vec<usize>,
}

impl Fleet {
    /// Keeps `target` while it lives, but for the chance of a switch.
    fn focus(&self, target: Option<usize>, switch_chance: f64, dice: &mut impl Roll) -> usize {
        let kept = target.filter(|&ship| self.ships[ship].hit_points > 0 && !dice.chance(switch_chance));
        kept.unwrap_or_else(|| self.living[dice.below(self.living.len())])
    }

    fn living_in_order(&self) -> impl Iterator<Item = usize> {
        (0..self.ships.len()).filter(|&ship| self.ships[ship].hit_points > 0)
    }
}

struct Fight<'a, R, S> {
    battle: &'a Battle,
    fleets: Sides<Fleet>,
    outcome: Outcome,
    dice: &'a mut R,
    sink: &'a mut S,
    halt: Halt<'a>,
}

pub(super) fn fight(
    battle: &Battle,
    dice: &mut impl Roll,
    sink: &mut impl Sink,
    halt: Halt,
) -> Fought<Outcome> {
    let outcome = Outcome::opening(&battle.groups);
    let fleets = Sides::new(|side| {
        let living: Vec<usize> = (0..outcome.survivors[side].iter().sum::<u64>() as usize).collect();
        let mut ships = Vec::with_capacity(living.len());
        for (place_among_living, id) in UnitId::all(side, outcome.survivors[side].iter().copied()).enumerate()
        {
            let fresh = battle.groups[side][usize::from(id.group)].design.hit_points;
            let hit_points = battle.hit_points[side].get(place_among_living).copied().unwrap_or(fresh);
            ships.push(Ship { id, hit_points, target: None, place_among_living });
        }
        Fleet { ships, living }
    });
    let mut fight = Fight { battle, fleets, outcome, dice, sink, halt };

    fight.ship_against_ship()?;
    let mut has_won = fight.fleets.defender.living.is_empty();
    if let Some(planet) = battle.planet {
        let mut state = planet.state;
        has_won = has_won && fight.siege(planet, &mut state)?;
        fight.outcome.planet = Some(state);
    }
    let ships = fight.fleets.attacker.ships.iter().chain(&fight.fleets.defender.ships);
    ships
        .filter(|ship| ship.hit_points > 0)
        .for_each(|ship| fight.sink.survivor(ship.id, [ship.hit_points, 0]));
    fight.outcome.winner = if has_won { Winner::Attacker } else { Winner::Defender };
    Ok(fight.outcome)
}

impl<R: Roll, S: Sink> Fight<'_, R, S> {
    fn design(&self, id: UnitId) -> Design {
        self.battle.groups[id.side][usize::from(id.group)].design
    }

    fn begin_cycle(&mut self) -> Fought {
        Unfinished::check(self.halt)?;
        if self.outcome.rounds == MAX_CYCLES {
            return Err(rules::drags_on().into());
        }
        self.outcome.rounds += 1;
        self.sink.record(Event::Round(self.outcome.rounds));
        Ok(())
    }

    fn ship_against_ship(&mut self) -> Fought {
        let mut turns = Vec::new();
        while !self.fleets.attacker.living.is_empty() && !self.fleets.defender.living.is_empty() {
            self.begin_cycle()?;
            let [mut attackers, mut defenders] =
                Side::BOTH.map(|side| self.fleets[side].living_in_order().map(move |ship| (side, ship)));
            turns.clear();
            if self.battle.is_interleaved() {
                for attacker in attackers.by_ref() {
                    turns.extend([Some(attacker), defenders.next()].into_iter().flatten());
                }
            }
            turns.extend(attackers.chain(defenders));

            let mut any_damage = false;
            for &(side, ship) in &turns {
                let (own, enemy) = self.fleets.facing(side);
                let shooter = &mut own.ships[ship];
                let attack = self.battle.groups[side][usize::from(shooter.id.group)].design.attack_ships;
                if shooter.hit_points > 0 && attack > 0.0 && !enemy.living.is_empty() {
                    let target = enemy.focus(shooter.target, SWITCH_CHANCE, self.dice);
                    shooter.target = Some(target);
                    let from = Actor::Unit(shooter.id);
                    self.hit_ship(from, attack, side.enemy(), target);
                    any_damage = true;
                }
            }
            if !any_damage {
                break;
            }
        }
        Ok(())
    }

    /// A hit's damage, and whether it is critical.
    fn roll_damage(&mut self, attack: f64, shields: f64) -> (u64, bool) {
        let damage = self.battle.damage(attack, shields);
        if self.dice.chance(CRITICAL_CHANCE) { (rules::critical(damage), true) } else { (damage, false) }
    }

    fn hit_ship(&mut self, from: Actor, attack: f64, side: Side, target: usize) {
        let id = self.fleets[side].ships[target].id;
        let (damage, critical) = self.roll_damage(attack, self.design(id).shields);
        let Fleet { ships, living } = &mut self.fleets[side];
        let hull = damage.min(ships[target].hit_points);
        ships[target].hit_points -= hull;
        self.sink.record(Event::Shot {
            from,
            to: Actor::Unit(id),
            effect: Effect::Hit { shield: 0, hull, critical },
        });

        if ships[target].hit_points == 0 {
            let place = ships[target].place_among_living;
            living.swap_remove(place);
            if let Some(&moved) = living.get(place) {
                ships[moved].place_among_living = place;
            }
            self.outcome.lose(id);
            self.sink.record(Event::Destroyed(id));
        }
    }

    /// Says whether the planet is captured.
    fn siege(&mut self, planet: Planet, state: &mut PlanetState) -> Fought<bool> {
        let mut planets_target = None;
        while !planet.has_fallen(state) {
            if self.fleets.attacker.living.is_empty() {
                return Ok(false);
            }
            self.begin_cycle()?;
            let mut any_damage = false;
            for ship in 0..self.fleets.attacker.ships.len() {
                let Ship { id, hit_points, .. } = self.fleets.attacker.ships[ship];
                if hit_points > 0 && self.design(id).attack_planets > 0.0 && !planet.has_fallen(state) {
                    self.bombard(id, planet, state);
                    any_damage = true;
                }
            }
            if planet.attack_ships > 0.0 && !planet.has_fallen(state) {
                let switch_chance = self.battle.ministers.planet_switch_chance();
                let target = self.fleets.attacker.focus(planets_target, switch_chance, self.dice);
                planets_target = Some(target);
                self.hit_ship(Actor::Planet, planet.attack_ships, Side::Attacker, target);
            } else if !any_damage {
                return Ok(false);
            }
        }
        self.sink.record(Event::Captured);
        for _ in 0..state.defence_buildings {
            if !self.dice.chance(self.battle.ministers.salvage_chance()) {
                state.defence_buildings -= 1;
                self.sink.record(Event::BuildingLost { defence: true });
            }
        }
        Ok(true)
    }

    fn bombard(&mut self, ship: UnitId, planet: Planet, state: &mut PlanetState) {
        let is_shielded = state.energy > 0;
        let shields = if is_shielded { planet.shields } else { 0.0 };
        let (damage, critical) = self.roll_damage(self.design(ship).attack_planets, shields);
        let pool = if is_shielded { &mut state.energy } else { planet.garrison(state) };
        let taken = damage.min(*pool);
        *pool -= taken;
        let (shield, hull) = if is_shielded { (taken, 0) } else { (0, taken) };
        let effect = Effect::Hit { shield, hull, critical };
        self.sink.record(Event::Shot { from: Actor::Unit(ship), to: Actor::Planet, effect });
        if is_shielded {
            return;
        }

        let (chance, standing) =
            (self.battle.ministers.ravage_chance(), state.buildings + state.defence_buildings);
        if standing > 0 && self.dice.chance(chance) {
            let defence = self.dice.below(standing as usize) as u64 >= state.buildings;
            *(if defence { &mut state.defence_buildings } else { &mut state.buildings }) -= 1;
            self.sink.record(Event::BuildingLost { defence });
        } else if state.population > 0 && self.dice.chance(chance) {
            state.population -= 1;
            self.sink.record(Event::PopulationLost);
        }
    }
}
