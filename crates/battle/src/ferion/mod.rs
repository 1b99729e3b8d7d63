//! Ferion: focus fire until one fleet is gone, then the siege of the planet.

pub mod campaign;
mod lanes;
pub(crate) mod plain;
mod read;
mod rules;
mod shots;
mod siege;
#[cfg(test)]
mod tests;

use dice::Vectors;
pub(crate) use read::{KEYS, read};
use rules::{Design, Formula, MAX_CYCLES, Ministers, Planet};

use crate::{
    Figure, Side, Sides,
    roster::{self, Listing},
    ruleset::{Build, FastEngine, Offer, Regime, Ruleset},
    scenario,
};

/// The enemy groups whose damage a hit is shown for.
const MOST_LISTED: usize = 100;

type Group = roster::Group<Design>;

#[derive(Clone, Debug)]
pub(crate) struct Battle {
    pub(crate) groups: Sides<Vec<Group>>,
    /// Each ship's own, where they differ within a group. Only the plain engine looks at them.
    pub(crate) hit_points: Sides<Vec<u64>>,
    pub(crate) planet: Option<Planet>,
    ministers: Ministers,
    /// The switches are `None` where the scenario leaves them to our reading.
    formula: Option<Formula>,
    is_interleaved: Option<bool>,
}

impl Battle {
    fn damage(&self, attack: f64, shields: f64) -> u64 {
        self.formula.unwrap_or(Formula::NATURAL).damage(attack, shields)
    }

    /// An ordinary and a critical hit by each of a side's groups on each enemy group; none if it is unarmed.
    ///
    /// No hit is more than its target's hit points, which must fit 31 bits.
    fn damage_table(&self, side: Side) -> Vec<Vec<[i32; 2]>> {
        let row = |&Group { design: Design { attack_ships, .. }, .. }: &Group| {
            let hits = |Group { design: target, .. }: &Group| {
                let damage = self.damage(attack_ships, target.shields);
                [damage, rules::critical(damage)].map(|hit| hit.min(target.hit_points) as i32)
            };
            self.groups[side.enemy()].iter().filter(|_| attack_ships > 0.0).map(hits).collect()
        };
        self.groups[side].iter().map(row).collect()
    }

    /// The fewest cycles in which the fleets, and then the siege, can come to an end. 0 for a stalemate.
    fn least_cycles(&self) -> [f64; 2] {
        let total = |side: Side, of: &dyn Fn(Design) -> f64| {
            self.groups[side].iter().map(|group| group.count as f64 * of(group.design)).sum::<f64>()
        };
        let hit_points = |side| total(side, &|ship| ship.hit_points as f64);
        let hardest_hit = |attack: f64, side: Side| {
            let weakest = self.groups[side].iter().map(|group| group.design.shields).reduce(f64::min);
            rules::critical(self.damage(attack, weakest.unwrap_or(0.0))) as f64
        };
        let sooner = |a: f64, b: f64| Some(a.min(b)).filter(|cycles| cycles.is_finite()).unwrap_or(0.0);
        let to_wipe_out =
            |side: Side| hit_points(side) / total(side.enemy(), &|ship| hardest_hit(ship.attack_ships, side));
        let siege = self.planet.map_or(0.0, |planet| {
            let bombard = |shields| {
                total(Side::Attacker, &|ship| {
                    rules::critical(self.damage(ship.attack_planets, shields)) as f64
                })
            };
            let mut state = planet.state;
            let garrison = *planet.garrison(&mut state) as f64;
            // Twice the damage allows for the population that a hit can kill.
            let to_capture = state.energy as f64 / bombard(planet.shields) + garrison / bombard(0.0) / 2.0;
            sooner(to_capture, hit_points(Side::Attacker) / hardest_hit(planet.attack_ships, Side::Attacker))
        });
        [sooner(to_wipe_out(Side::Attacker), to_wipe_out(Side::Defender)), siege]
    }

    /// Whether it is already certain that the battle outlasts the limit.
    fn is_endless(&self) -> bool {
        let [fleets, siege] = self.least_cycles();
        let is_undefended = roster::units(&self.groups.defender) == 0;
        (if is_undefended { siege } else { fleets }) > MAX_CYCLES as f64
    }
}

impl Ruleset for Battle {
    fn listings(&self) -> Sides<Vec<&Listing>> {
        self.groups.listings()
    }

    fn figures(&self) -> Sides<Vec<Vec<(&'static str, Figure)>>> {
        Sides::new(|side| {
            let row = |Group { design, .. }: &Group| {
                let at_ship = |enemy: &Group| {
                    (enemy.name.clone(), self.damage(design.attack_ships, enemy.design.shields))
                };
                let mut hits: Vec<_> =
                    self.groups[side.enemy()].iter().take(MOST_LISTED).map(at_ship).collect();
                if let (Some(planet), Side::Attacker) = (self.planet, side) {
                    hits.push(("planet's energy".into(), self.damage(design.attack_planets, planet.shields)));
                    hits.push(("planet's troops".into(), self.damage(design.attack_planets, 0.0)));
                }
                vec![
                    ("hit_points", Figure::Whole(design.hit_points)),
                    ("shields", Figure::Number(design.shields)),
                    ("attack_ships", Figure::Number(design.attack_ships)),
                    ("attack_planets", Figure::Number(design.attack_planets)),
                    ("damage_a_hit", Figure::Against(hits)),
                ]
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
        let (ships, pairs) = (self.groups.units(), self.groups.pairs());
        let attacks = ships as f64 * (1.0 + self.least_cycles().iter().sum::<f64>());
        let mut offers =
            vec![Offer { regime: Regime::Plain, time: 40.0 * attacks, memory: plain::SHIP_BYTES * ships }];
        if lanes::can_fight(self) {
            offers.push(Offer { regime: Regime::Lanes, time: 3.0 * attacks, memory: 1 << 20 });
        }
        if shots::can_fight(self) {
            offers.push(Offer {
                regime: Regime::Shots,
                time: 6.0 * attacks,
                memory: shots::SHIP_BYTES * ships + 32 * pairs,
            });
        }
        offers
    }

    fn fast(&self, regime: Regime, vectors: Vectors) -> Box<dyn FastEngine + '_> {
        match regime {
            Regime::Lanes => {
                fearless_simd::dispatch!(vectors.level(), simd => Box::new(lanes::Lanes::new(simd, self)))
            }
            _ => Box::new(shots::Shots::new(self)),
        }
    }

    fn other_readings(&self) -> Vec<(&'static str, scenario::Battle)> {
        let mut others = Vec::new();
        if self.formula.is_none() {
            for (switch, base) in [("log_base = 2", 2.0), ("log_base = 10", 10.0)] {
                others.push((switch, Self { formula: Some(Formula::with_base(base)), ..self.clone() }));
            }
        }
        if self.is_interleaved.is_none() {
            others.push(("order = \"interleaved\"", Self { is_interleaved: Some(true), ..self.clone() }));
        }
        others.retain(|(_, battle)| !battle.is_endless());
        others.into_iter().map(|(switch, battle)| (switch, scenario::Battle::Ferion(battle))).collect()
    }
}
