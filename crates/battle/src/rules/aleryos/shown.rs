//! What a battle shows a player of its units: their merits and their figures.

use input::{
    Content, Value,
    numbers::{grouped, percent, trimmed},
};

use super::{
    battle::{Battle, Group},
    rules::{Kind, THOUSANDTHS},
};
use crate::engine::Side;

fn shots(count: u64) -> String {
    if count == 1 { "1 shot".into() } else { format!("{} shots", grouped(count as f64, 0)) }
}

impl Battle {
    pub(super) fn points(&self, amount: i64) -> f64 {
        amount as f64 / self.scale as f64
    }

    /// Against the enemy's largest group, or an Aegis that it can hurt.
    pub(super) fn merit_of(&self, side: Side, index: usize) -> String {
        let Group { listing, design: own } = &self.groups[side][index];
        let targets = self.groups[side.enemy()].iter().filter(|it| it.count > 0 && own.hurts(it.design));
        let target = targets.max_by_key(|it| (it.design.kind == Kind::Aegis, it.design.is_armed(), it.count));
        let deeds = match target.filter(|_| own.is_armed()) {
            Some(Group { listing: enemy, design }) => format!(
                "fires {} of {} a round, and needs {} to land to destroy one {}",
                shots(own.shots),
                trimmed(self.points(own.damage), 1),
                grouped(((design.hull + design.shield) as u64).div_ceil(own.damage as u64) as f64, 0),
                enemy.name
            ),
            None => "draws fire from the others".into(),
        };
        let dodges = if own.dodge > 0.0 {
            format!(" It dodges {} of shots.", percent(own.dodge))
        } else {
            String::new()
        };
        format!("Each {} {deeds}.{dodges}", listing.name)
    }

    /// With its research already in its figures.
    pub(super) fn keys_of(&self, side: Side) -> Value {
        let unit = |Group { listing, design }: &Group| {
            let mut keys = vec![
                Value::new("name", listing.name.as_str()),
                Value::new("count", listing.count as f64),
                Value::new("kind", design.kind.key()),
                Value::new("hull", self.points(design.hull)),
                Value::new("shield", self.points(design.shield)),
                Value::new("shots", design.shots as f64),
                Value::new("attack", self.points(design.damage) * design.shots as f64),
                Value::new("dodge", (design.dodge * 1e12).round() / 1e12),
            ];
            keys.extend(design.is_monarch.then(|| Value::new("monarch", Content::Switch(true))));
            keys.extend(
                (design.weight != THOUSANDTHS)
                    .then(|| Value::new("weight", design.weight as f64 / THOUSANDTHS as f64)),
            );
            if design.critical_chance > 0.0 && design.damage > 0 {
                let multiplier =
                    Value::new("multiplier", design.critical_damage as f64 / design.damage as f64);
                keys.push(Value::table_of(
                    "critical",
                    [Value::new("chance", design.critical_chance), multiplier],
                ));
            }
            Value::table_of("units", keys)
        };
        Value::table_of(
            side.key(),
            [Value::new("units", Content::List(self.groups[side].iter().map(unit).collect()))],
        )
    }
}
