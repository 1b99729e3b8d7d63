//! OGame: six rounds, shields that come back, explosions and rapid fire.

mod aftermath;
mod allies;
mod bands;
mod battle;
mod catalogue;
mod chains;
mod coordinates;
mod fleets;
mod flight;
mod form;
mod gun;
mod lanes;
pub(crate) mod missiles;
mod order;
mod own;
mod packed;
mod plain;
mod player;
mod read;
mod retreat;
mod rules;
mod salvo;
mod settings;
#[cfg(test)]
mod tests;
mod unseen;
mod volleys;

use battle::{Battle, Group, Retreat};
pub use catalogue::Catalogue;
pub(crate) use catalogue::{RESOURCES, Unit};
use dice::{Roll, Stream, Vectors, trials::Halt};
use rules::Design;

use crate::engine::{
    self, Aftermath, Build, Crowding, FastEngine, Figure, Fought, MAX_RECORDED, Offer, OpenRule, Outcome,
    PlainEngine, Regime, Rulebook, Ruleset, Side, Sides, Sink, UnitRow, Winner,
};

pub(super) const RULEBOOK: Rulebook = Rulebook {
    key: "ogame",
    name: "OGame",
    round_name: "round",
    most_rounds: rules::MAX_ROUNDS,
    keys: read::keys,
    percent_keys: &["bonus", "lifeforms", "class_booster"],
    read: |draft, warnings| Ok(Box::new(read::read(draft, warnings)?)),
    shipyard: None,
    shield_in_round: Some(rules::shield_in_round),
    winner: Winner::by_survival,
    form: form::FORM,
};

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
        rules::HUNDREDTHS
    }

    fn figures(&self) -> Sides<Vec<UnitRow>> {
        let row = |Group { design, .. }: &Group| {
            [
                ("weapon", design.weapon),
                ("shield", design.shield),
                ("hull", design.hull),
                ("cargo", design.cargo),
            ]
            .map(|(key, points)| (key, Figure::Whole(points)))
            .into()
        };
        self.groups.map(|groups| groups.iter().map(row).collect())
    }

    fn builds(&self) -> Sides<Vec<Build>> {
        let build = |Group { design, .. }: &Group| Build {
            full_hull: design.full_hull(),
            hull: design.full_hull(),
            shield: design.full_shield(),
        };
        self.groups.map(|groups| groups.iter().map(build).collect())
    }

    fn offers(&self) -> Vec<Offer> {
        let units = self.groups.units();
        let pairs = self.groups.pairs();
        // A battle takes about three rounds, and a unit costs about as much as a shot.
        let work = |shots: Sides<f64>| 3.0 * (shots.attacker + shots.defender + units as f64);
        let opening = Sides::new(|side| self.opening_shots(side));
        let shots = work(opening);
        // A volley lands no more than a few dozen shots on one unit singly.
        let most = |side: Side| {
            (48 * engine::units(&self.groups[side.enemy()])) as f64 * self.groups[side].len() as f64
        };
        let landed = work(Sides::new(|side| opening[side].min(most(side))));
        let crowding = Crowding::TUNED;
        let mut offers = vec![Offer {
            regime: Regime::Volleys(crowding),
            time: 3000.0 * pairs as f64 + (0.85 * landed).min(1500.0 * (shots * pairs as f64).sqrt()),
            memory: 64 * pairs + self.groups.all().map(|group| crowding.memory(group.count)).sum::<u64>(),
        }];
        if self.groups.most_units() <= MAX_RECORDED {
            offers.push(Offer {
                regime: Regime::Plain,
                time: 20.0 * shots,
                memory: plain::UNIT_BYTES * units,
            });
        }
        if lanes::can_fight(self) {
            offers.push(Offer { regime: Regime::Lanes, time: 1.4 * shots, memory: lanes::memory(self) });
        }
        offers
    }

    fn fast(&self, regime: Regime, _: Vectors) -> Option<Box<dyn FastEngine + '_>> {
        Some(match regime {
            Regime::Volleys(crowding) => Box::new(volleys::Volleys::new(self, crowding)),
            _ => Box::new(lanes::Lanes::new(self)),
        })
    }

    fn opening_events(&self) -> f64 {
        let shots = |side: Side| {
            if engine::units(&self.groups[side.enemy()]) > 0 { self.opening_shots(side) } else { 0.0 }
        };
        self.groups.units() as f64 + shots(Side::Attacker) + shots(Side::Defender)
    }

    fn sum_up(&self, dice: &mut Stream, sink: &mut dyn Sink, halt: Halt) -> Fought<Outcome> {
        volleys::Volleys::new(self, Crowding::TUNED).fight_one(&mut dice.bulk(), Some(sink), halt).cloned()
    }

    fn open_rules(&self) -> Vec<OpenRule> {
        let may_flee = self.target.retreat == Retreat::Unknown && !self.outweighed().is_empty();
        let retreat = may_flee.then(|| {
            let mut fleeing = self.clone();
            fleeing.target.retreat = Retreat::Supposed;
            OpenRule {
                known_to: Some(Side::Defender),
                moves_profit: true,
                ..OpenRule::new("defender.retreats", [("true".into(), fleeing)])
            }
        });
        self.other_order().into_iter().chain(retreat).collect()
    }

    fn assumptions(&self) -> Vec<String> {
        self.retreat_in_words()
            .into_iter()
            .chain(self.moon_in_words())
            .chain(self.fleets_in_words())
            .collect()
    }

    fn fleeing(&self) -> Vec<usize> {
        if self.target.retreat == Retreat::Unknown { Vec::new() } else { self.outweighed() }
    }

    fn obstacle(&self, left: &Sides<Vec<f64>>) -> Option<String> {
        let guns = self.groups.attacker.iter().filter(|group| group.count > 0);
        let strongest = guns.map(|group| group.design.weapon).max()?;
        if strongest == 0 {
            return Some("None of the attacker's ships does any damage.".into());
        }
        let bounces = |target: Design| target.damage(strongest, target.full_shield()) == (0, 0);
        let mut targets = self.groups.defender.iter().zip(&left.defender);
        let (target, _) = targets.find(|&(target, &left)| left > 0.0 && bounces(target.design))?;
        Some(format!(
            "Every shot bounces off {}: the attacker's strongest weapon is {strongest}, which is under 1% of its shield of {}.",
            target.name, target.design.shield
        ))
    }

    fn aftermath(&self) -> Option<Box<dyn Aftermath>> {
        Some(Box::new(aftermath::Aftermath::new(self)))
    }

    fn carry_over(&mut self, outcome: &Outcome, _: Vec<u64>) {
        let plunder = outcome.spoils.unwrap_or_default().plunder;
        self.target.resources.iter_mut().zip(plunder).for_each(|(left, taken)| *left -= taken);
    }
}
