//! Aleryos: eight rounds, shields that fade and break, dodging, and the Weave Aegis.

mod battle;
mod cover;
mod fire;
mod form;
mod lanes;
mod plain;
mod read;
mod rules;
mod shipyard;
mod shown;
#[cfg(test)]
mod tests;
mod volleys;

use battle::{Battle, FiringOrder, Group};
use dice::{Roll, Stream, Vectors, trials::Halt};
use input::Value;
use rules::{Design, Kind};

use crate::engine::{
    Build, Crowding, FastEngine, Figure, Fought, MAX_RECORDED, Offer, OpenRule, Outcome, PlainEngine, Regime,
    Rulebook, Ruleset, Side, Sides, Sink, UnitRow, Winner,
};

pub(super) const RULEBOOK: Rulebook = Rulebook {
    key: "aleryos",
    name: "Aleryos",
    round_name: "round",
    most_rounds: rules::MAX_ROUNDS,
    keys: read::keys,
    percent_keys: &["bonus"],
    read: |draft, warnings| Ok(Box::new(read::read(draft, warnings)?)),
    shipyard: Some(shipyard::read),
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
        self.scale
    }

    fn figures(&self) -> Sides<Vec<UnitRow>> {
        let points = |amount: i64| Figure::Number(self.points(amount));
        let row = |Group { design, .. }: &Group| {
            UnitRow::from([
                ("kind", Figure::Text(design.kind.key().into())),
                ("hull", points(design.hull)),
                ("shield", points(design.shield)),
                ("shots", Figure::Whole(design.shots)),
                ("damage", points(design.damage)),
                ("dodge", Figure::Chance((design.dodge * 1e12).round() / 1e12)),
            ])
        };
        self.groups.map(|groups| groups.iter().map(row).collect())
    }

    fn builds(&self) -> Sides<Vec<Build>> {
        let build = |&Group { design: Design { hull, shield, .. }, .. }: &Group| Build {
            full_hull: hull as u64,
            hull: hull as u64,
            shield: shield as u64,
        };
        self.groups.map(|groups| groups.iter().map(build).collect())
    }

    fn offers(&self) -> Vec<Offer> {
        let units = self.groups.units();
        let pairs = self.groups.pairs() as f64;
        // A battle takes about six rounds, and a unit costs about as much as a shot.
        let shots =
            6.0 * self.groups.all().map(|group| (group.count * (group.design.shots + 1)) as f64).sum::<f64>();
        let memory = |group: &Group| self.crowding(group.design, Crowding::TUNED).memory(group.count);
        let mut offers = vec![Offer {
            regime: Regime::Volleys(Crowding::TUNED),
            time: if self.is_on_ground {
                400.0 * pairs + 1.5 * shots
            } else {
                4000.0 * pairs + (1.5 * shots).min(300.0 * (shots * pairs).sqrt())
            },
            memory: self.groups.all().map(memory).sum(),
        }];
        if self.groups.most_units() <= MAX_RECORDED {
            offers.push(Offer {
                regime: Regime::Plain,
                time: 20.0 * shots,
                memory: plain::UNIT_BYTES * units,
            });
        }
        if lanes::grain(self).is_some() {
            let aegises: u64 = self
                .groups
                .all()
                .filter(|group| group.design.kind == Kind::Aegis)
                .map(|group| group.count)
                .sum();
            let time = shots * (0.5 + 0.004 * units as f64 + 0.03 * pairs + 0.2 * aegises as f64);
            offers.push(Offer { regime: Regime::Lanes, time, memory: 1 << 20 });
        }
        offers
    }

    fn fast(&self, regime: Regime, vectors: Vectors) -> Option<Box<dyn FastEngine + '_>> {
        Some(match regime {
            Regime::Volleys(crowding) => Box::new(volleys::Volleys::new(self, crowding)),
            _ => fearless_simd::dispatch!(vectors.level(), simd => Box::new(lanes::Lanes::new(simd, self))),
        })
    }

    fn opening_events(&self) -> f64 {
        let fighting = |side: Side| {
            let may_dock =
                move |group: &&Group| self.dock_protection() > 0.0 && Self::docks(side, group.design);
            self.groups[side].iter().filter(move |group| group.count > 0 && !may_dock(group))
        };
        let shots = |side: Side| match fighting(side.enemy()).next() {
            Some(_) => fighting(side).map(|group| group.count as f64 * group.design.shots as f64).sum(),
            None => 0.0,
        };
        self.groups.units() as f64 + shots(Side::Attacker) + shots(Side::Defender)
    }

    fn sum_up(&self, dice: &mut Stream, sink: &mut dyn Sink, halt: Halt) -> Fought<Outcome> {
        volleys::Volleys::new(self, Crowding::TUNED).fight_one(&mut dice.bulk(), Some(sink), halt).cloned()
    }

    fn open_rules(&self) -> Vec<OpenRule> {
        let mut open =
            Vec::from_iter(Side::BOTH.into_iter().filter_map(|side| self.other_firing_orders(side)));
        if self.max_rounds.is_none() {
            open.push(OpenRule::new(
                "max_rounds",
                [("6".into(), Self { max_rounds: Some(6), ..self.clone() })],
            ));
        }
        let can_dock = self.groups.defender.iter().any(|group| group.design.kind.is_fleet());
        if self.dock_protection.is_none() && can_dock && !self.is_on_ground {
            let docked = Self { dock_protection: Some(1.0), ..self.clone() };
            let rule = OpenRule::new("dock_protection", [("1".into(), docked)]);
            open.push(OpenRule { known_to: Some(Side::Defender), ..rule });
        }
        open
    }

    fn hit(&self, side: Side, by: Option<usize>, _: Option<usize>) -> Option<f64> {
        by.map(|by| self.points(self.groups[side][by].design.damage))
    }

    fn merit(&self, side: Side, group: usize) -> Option<String> {
        Some(self.merit_of(side, group))
    }

    fn revealed(&self, side: Side) -> Option<Value> {
        Some(self.keys_of(side))
    }

    fn obstacle(&self, left: &Sides<Vec<f64>>) -> Option<String> {
        let guns = || self.groups.attacker.iter().filter(|group| group.count > 0 && group.design.is_armed());
        let mut standing = self.groups.defender.iter().zip(&left.defender).filter(|&(_, &left)| left > 0.0);
        if guns().next().is_none() {
            return Some("None of the attacker's units does any damage.".into());
        }
        standing.find_map(|(target, _)| match target.design {
            Design { dodge: 1.0, .. } => Some(format!("No shot hits {}, which dodges every one.", target.name)),
            design if guns().all(|gun| !gun.design.hurts(design)) => Some(format!(
                "The attacker has no weapon that hurts an Aegis, so {} cannot be destroyed. Only a monarch weapon does.",
                target.name
            )),
            _ => None,
        })
    }
}

impl Battle {
    /// The orders of firing that differ from the listed one and from each other, unless the scenario states one.
    fn other_firing_orders(&self, side: Side) -> Option<OpenRule> {
        let armed = |battle: &Self| {
            Vec::from_iter(
                battle.groups[side].iter().filter(|group| group.design.is_armed()).map(|group| group.place),
            )
        };
        let orders = [
            ("\"heaviest first\"", FiringOrder::HeaviestFirst),
            ("\"lightest first\"", FiringOrder::LightestFirst),
            ("\"reversed\"", FiringOrder::Reversed),
        ];
        let mut tried = vec![armed(self)];
        let others = orders.into_iter().filter_map(|(value, order)| {
            let mut battle = self.clone();
            battle.set_firing_order(side, order);
            let is_new = !tried.contains(&armed(&battle));
            tried.push(armed(&battle));
            is_new.then(|| (value.into(), battle))
        });
        let keys = Sides { attacker: "attacker_firing_order", defender: "defender_firing_order" };
        self.firing_order[side].is_none().then(|| OpenRule::new(keys[side], others))
    }
}
