//! Ferion: focus fire until one fleet is gone, then the siege of the planet.

mod battle;
mod damage;
mod form;
mod lanes;
mod log_base;
mod plain;
mod read;
mod rules;
mod shipyard;
mod shots;
mod shown;
mod siege;
mod switches;
#[cfg(test)]
mod tests;

pub(crate) use battle::{Battle, Group};
use dice::{Roll, Stream, Vectors, trials::Halt};
use indexmap::IndexMap;
use input::Value;
pub(crate) use plain::SHIP_BYTES;
pub(crate) use read::{Minister, PERCENT_KEYS, PlanetKeys, ship};
use rules::Design;
pub(crate) use rules::{Ministers, Planet};
pub(crate) use switches::{SwitchKeys, Switches};

use crate::engine::{
    self, Build, FastEngine, Figure, Fought, Offer, OpenRule, Outcome, PlainEngine, PlanetOutline,
    PlanetState, Regime, Rulebook, Ruleset, Side, Sides, Sink, UnitRow, Winner,
};

pub(super) const RULEBOOK: Rulebook = Rulebook {
    key: "ferion",
    name: "Ferion",
    round_name: "cycle",
    most_rounds: rules::MAX_CYCLES,
    keys: read::keys,
    percent_keys: PERCENT_KEYS,
    read: |draft, warnings| Ok(Box::new(read::read(draft, warnings)?)),
    shipyard: Some(shipyard::read),
    shield_in_round: None,
    // There is no draw: a stalemate goes to the defender.
    winner: |stands| if stands.defender { Winner::Defender } else { Winner::Attacker },
    form: form::FORM,
};

/// The enemy groups whose damage a hit is shown for.
const MOST_LISTED: usize = 100;

impl PlainEngine for Battle {
    type Design = Design;

    fn groups(&self) -> &Sides<Vec<Group>> {
        &self.groups
    }

    fn groups_mut(&mut self) -> &mut Sides<Vec<Group>> {
        &mut self.groups
    }

    fn fight(&self, dice: &mut impl Roll, sink: &mut impl Sink, halt: Halt) -> Fought<Outcome> {
        plain::fight(self, dice, sink, halt)
    }
}

impl Ruleset for Battle {
    fn scale(&self) -> u64 {
        1
    }

    fn figures(&self) -> Sides<Vec<UnitRow>> {
        Sides::new(|side| {
            let row = |Group { design, .. }: &Group| {
                let at_ship = |enemy: &Group| {
                    (enemy.name.clone(), self.damage(design.attack_ships, enemy.design.shields))
                };
                let mut hits: IndexMap<_, _> =
                    self.groups[side.enemy()].iter().take(MOST_LISTED).map(at_ship).collect();
                if let (Some(planet), Side::Attacker) = (self.planet, side) {
                    hits.insert("planet's energy".into(), self.damage(design.attack_planets, planet.shields));
                    hits.insert("planet's troops".into(), self.damage(design.attack_planets, 0.0));
                }
                UnitRow::from([
                    ("hit_points", Figure::Whole(design.hit_points)),
                    ("shields", Figure::Number(design.shields)),
                    ("attack_ships", Figure::Number(design.attack_ships)),
                    ("attack_planets", Figure::Number(design.attack_planets)),
                    ("damage_a_hit", Figure::Against(hits)),
                ])
            };
            self.groups[side].iter().map(row).collect()
        })
    }

    fn builds(&self) -> Sides<Vec<Build>> {
        let build = |Group { design, .. }: &Group| Build {
            full_hull: design.most_hit_points,
            hull: design.hit_points,
            shield: 0,
        };
        self.groups.map(|groups| groups.iter().map(build).collect())
    }

    fn offers(&self) -> Vec<Offer> {
        let ships = self.groups.units();
        let attacks = ships as f64 * (1.0 + self.least_cycles().iter().sum::<f64>());
        let mut offers =
            vec![Offer { regime: Regime::Plain, time: 40.0 * attacks, memory: plain::SHIP_BYTES * ships }];
        if lanes::can_fight(self) {
            offers.push(Offer { regime: Regime::Lanes, time: 3.0 * attacks, memory: 1 << 20 });
        }
        if shots::can_fight(self) {
            offers.push(Offer {
                regime: Regime::Shots,
                time: 5.0 * attacks,
                memory: shots::SHIP_BYTES * ships + (1 << 20),
            });
        }
        offers
    }

    fn fast(&self, regime: Regime, vectors: Vectors) -> Option<Box<dyn FastEngine + '_>> {
        Some(match regime {
            Regime::Lanes => {
                fearless_simd::dispatch!(vectors.level(), simd => Box::new(lanes::Lanes::new(simd, self)))
            }
            _ if damage::fits_a_table(self) => Box::new(shots::Shots::<damage::Table>::new(self)),
            _ => Box::new(shots::Shots::<damage::Curve>::new(self)),
        })
    }

    fn opening_events(&self) -> f64 {
        let stands = |side: Side| engine::units(&self.groups[side]) > 0;
        let attacks = |group: &&Group| group.design.attack_ships > 0.0 && Side::BOTH.into_iter().all(stands);
        let events =
            self.groups.units() + self.groups.all().filter(attacks).map(|group| group.count).sum::<u64>();
        if shots::can_fight(self) && self.hit_points.all().next().is_none() { events as f64 } else { 0.0 }
    }

    fn sum_up(&self, dice: &mut Stream, sink: &mut dyn Sink, halt: Halt) -> Fought<Outcome> {
        shots::Shots::<damage::Counted>::new(self).fight_one(&mut dice.bulk(), Some(sink), halt).cloned()
    }

    fn open_rules(&self) -> Vec<OpenRule> {
        let rule = |(key, others): (_, Vec<(String, Switches)>)| {
            let battles =
                others.into_iter().map(|(value, switches)| (value, Self { switches, ..self.clone() }));
            OpenRule::new(key, battles.filter(|(_, battle)| !battle.is_endless()))
        };
        self.switches.others().map(rule).into()
    }

    fn assumptions(&self) -> Vec<String> {
        self.switches.log_base.assumption().into_iter().collect()
    }

    fn obstacle(&self, left: &Sides<Vec<f64>>) -> Option<String> {
        let sends = |is_fit: fn(Design) -> bool| {
            self.groups.attacker.iter().any(|it| it.count > 0 && is_fit(it.design))
        };
        // Half a ship on average: more battles than not end with one.
        let stands = left.map(|groups| groups.iter().sum::<f64>() >= 0.5);
        let why = if stands.attacker && stands.defender {
            "It ends in a stalemate, which the defender wins: no ship that is left on either side can attack ships."
        } else if stands.defender && !sends(|ship| ship.attack_ships > 0.0) {
            "None of the attacker's ships can attack ships, and the defender's must be destroyed first."
        } else if self.planet.is_some() && !sends(|ship| ship.attack_planets > 0.0) {
            "None of the attacker's ships can attack planets, so the planet cannot be taken."
        } else if stands.attacker {
            "It ends in a stalemate, which the defender wins: no ship that is left can attack planets."
        } else {
            return None;
        };
        Some(why.into())
    }

    fn hit(&self, side: Side, by: Option<usize>, on: Option<usize>) -> Option<f64> {
        self.ordinary_hit(side, by, on).map(|damage| damage as f64)
    }

    fn merit(&self, side: Side, group: usize) -> Option<String> {
        Some(self.merit_of(side, group))
    }

    fn revealed(&self, side: Side) -> Option<Value> {
        Some(self.keys_of(side))
    }

    fn planet(&self) -> Option<PlanetOutline> {
        self.planet.map(|Planet { state, has_troops, energy_capacity, max_population, .. }| PlanetOutline {
            state,
            has_troops,
            energy_capacity,
            max_population,
        })
    }

    fn set_planet(&mut self, state: PlanetState) {
        self.planet.iter_mut().for_each(|planet| planet.state = state);
    }

    fn wounds(&self) -> Option<&Sides<Vec<u64>>> {
        Some(&self.hit_points)
    }

    fn carry_over(&mut self, _: &Outcome, hulls: Vec<u64>) {
        self.hit_points.defender = hulls;
    }
}
