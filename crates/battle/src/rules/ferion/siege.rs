//! Ferion's siege, a group's bombardment at a time.

use dice::{Coin, Dice, Roll, trials::Halt};

use super::{
    battle::{Battle, Group},
    rules::{self, CRITICAL_CHANCE, MAX_CYCLES, Ministers, Planet},
};
use crate::engine::{Event, Fought, Outcome, PlanetState, Side, Sink, Totals, Unfinished, Winner};

/// An attacker that has outlived the defender's fleet.
pub(super) struct Besieger {
    pub(super) hit_points: u32,
    pub(super) group: u32,
}

/// The damage of an ordinary hit between one group and the planet.
struct Exchange {
    on_energy: u64,
    on_garrison: u64,
    from_planet: u64,
}

/// What one cycle's bombardment has done.
#[derive(Default)]
struct Toll {
    hits: u64,
    energy: u64,
    garrison: u64,
    /// The hits on the troops, which have yet to roll for their side effects.
    on_troops: u64,
}

pub(super) struct Siege {
    planet: Option<Planet>,
    ministers: Ministers,
    groups: Vec<Exchange>,
}

/// Counts a cycle, unless the battle should not go on.
#[inline(always)]
pub(super) fn begin_cycle(outcome: &mut Outcome, halt: Halt) -> Fought {
    if outcome.rounds == MAX_CYCLES {
        return Err(rules::drags_on().into());
    }
    outcome.rounds += 1;
    Unfinished::check(halt)
}

impl Siege {
    pub(super) fn new(battle: &Battle) -> Self {
        let exchange = |(planet, ship): (Planet, &Group)| Exchange {
            on_energy: battle.damage(ship.design.attack_planets, planet.shields),
            on_garrison: battle.damage(ship.design.attack_planets, 0.0),
            from_planet: battle.damage(planet.attack_ships, ship.design.shields),
        };
        let groups =
            battle.groups.attacker.iter().filter_map(|group| Some((battle.planet?, group))).map(exchange);
        Self { planet: battle.planet, ministers: battle.ministers, groups: groups.collect() }
    }

    /// Completes an outcome that has the fleets' survivors. With a planet, `ships` are the attacker's.
    ///
    /// A `sink` is told each cycle's totals.
    pub(super) fn conclude(
        &self,
        ships: &mut Vec<Besieger>,
        outcome: &mut Outcome,
        dice: &mut Dice,
        sink: Option<&mut dyn Sink>,
        halt: Halt,
    ) -> Fought {
        let mut has_won = outcome.survivors.defender.iter().all(|&left| left == 0);
        outcome.planet = self.planet.map(|planet| planet.state);
        if let (true, Some(planet)) = (has_won, self.planet) {
            // Without a sink, the sums compile away.
            has_won = match sink {
                None => self.lay(planet, ships, outcome, dice, None, halt)?,
                sink => self.lay(planet, ships, outcome, dice, sink, halt)?,
            };
        }
        outcome.winner = if has_won { Winner::Attacker } else { Winner::Defender };
        Ok(())
    }

    /// Says whether the planet is captured.
    #[inline(always)]
    fn lay(
        &self,
        planet: Planet,
        ships: &mut Vec<Besieger>,
        outcome: &mut Outcome,
        dice: &mut Dice,
        mut sink: Option<&mut dyn Sink>,
        halt: Halt,
    ) -> Fought<bool> {
        let mut state = planet.state;
        // Where buildings and population have no bearing on the fight, they are rolled for after it.
        let mut hits_to_roll = 0;
        let (mut target, criticals) = (None, &mut Coin::new(CRITICAL_CHANCE));
        while !planet.has_fallen(&mut state) && !ships.is_empty() {
            begin_cycle(outcome, halt)?;
            let (mut toll, mut reply) = (Toll::default(), Totals::default());
            for (exchange, &hits) in self.groups.iter().zip(&outcome.survivors.attacker) {
                if hits > 0 && exchange.on_energy > 0 {
                    self.bombard(planet, (exchange, hits), (&mut state, &mut toll), criticals, dice);
                }
            }
            hits_to_roll += toll.on_troops;
            if planet.attack_ships > 0.0 && !planet.has_fallen(&mut state) {
                let kept = target.filter(|_| {
                    self.ministers.bonucus && !dice.chance(self.ministers.planet_switch_chance())
                });
                let place = kept.unwrap_or_else(|| dice.below(ships.len()));
                let (group, ship) = (ships[place].group as usize, &mut ships[place].hit_points);
                let damage = self.groups[group].from_planet;
                let damage = if criticals.count(1, dice) > 0 { rules::critical(damage) } else { damage };
                let hull = damage.min((*ship).into()) as u32;
                *ship -= hull;
                reply = Totals { shots: 1, hull: hull.into(), shield: 0.0 };
                target = (*ship > 0).then_some(place);
                if *ship == 0 {
                    outcome.survivors.attacker[group] -= 1;
                    ships.swap_remove(place);
                }
            }
            if let Some(sink) = &mut sink {
                self.ravage(std::mem::take(&mut hits_to_roll), &mut state, dice);
                let bombardment =
                    Totals { shots: toll.hits, shield: toll.energy as f64, hull: toll.garrison as f64 };
                sink.record(Event::Round(outcome.rounds));
                sink.totals(Side::Attacker, bombardment, &outcome.survivors.defender);
                sink.totals(Side::Defender, reply, &outcome.survivors.attacker);
                sink.planet(state);
            }
            if toll.hits + reply.shots == 0 {
                break;
            }
        }

        self.ravage(hits_to_roll, &mut state, dice);
        let is_captured = planet.has_fallen(&mut state);
        if is_captured {
            state.defence_buildings = dice.binomial(state.defence_buildings, self.ministers.salvage_chance());
        }
        sink.iter_mut().for_each(|sink| sink.planet(state));
        outcome.planet = Some(state);
        Ok(is_captured)
    }

    /// One group's hits.
    #[inline(always)]
    fn bombard(
        &self,
        planet: Planet,
        (exchange, mut hits): (&Exchange, u64),
        (state, toll): (&mut PlanetState, &mut Toll),
        criticals: &mut Coin,
        dice: &mut Dice,
    ) {
        let (all, energy) = (hits, state.energy);
        while hits > 0 && state.energy > 0 {
            hits -= drain(&mut state.energy, hits, exchange.on_energy, criticals, dice);
        }
        while hits > 0
            && let garrison @ 1.. = *planet.garrison(state)
        {
            let landed = drain(planet.garrison(state), hits, exchange.on_garrison, criticals, dice);
            hits -= landed;
            toll.garrison += garrison - *planet.garrison(state);
            if planet.has_troops {
                toll.on_troops += landed;
            } else {
                self.ravage(landed, state, dice);
            }
        }
        toll.hits += all - hits;
        toll.energy += energy - state.energy;
    }

    /// Rolls for the buildings and population that `hits` on the garrison destroy.
    fn ravage(&self, mut hits: u64, state: &mut PlanetState, dice: &mut Dice) {
        let (mut ravages, mut sparing) = (Coin::new(self.ministers.ravage_chance()), 0);
        while hits > 0 && state.buildings + state.defence_buildings > 0 {
            // No more at once than could each find a building standing.
            let batch = hits.min(state.buildings + state.defence_buildings);
            let wrecking = ravages.count(batch, dice);
            for _ in 0..wrecking {
                let is_defence = dice.below((state.buildings + state.defence_buildings) as usize) as u64
                    >= state.buildings;
                state.defence_buildings -= u64::from(is_defence);
                state.buildings -= u64::from(!is_defence);
            }
            (hits, sparing) = (hits - batch, sparing + batch - wrecking);
        }
        state.population = state.population.saturating_sub(ravages.count(sparing + hits, dice));
    }
}

/// Lands as many of `hits` as surely find something left in `pool`, and says how many.
#[inline(always)]
fn drain(pool: &mut u64, hits: u64, damage: u64, criticals: &mut Coin, dice: &mut Dice) -> u64 {
    // The one more is for the population that a hit can also kill.
    let most = rules::critical(damage) + 1;
    let landed = if hits.saturating_mul(most) <= *pool { hits } else { pool.div_ceil(most) };
    let criticals = criticals.count(landed, dice);
    *pool = pool.saturating_sub((landed - criticals) * damage + criticals * rules::critical(damage));
    landed
}
