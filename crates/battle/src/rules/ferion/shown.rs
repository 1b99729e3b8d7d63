//! What a battle shows a player of its ships: their hits, their merits and their figures.

use input::{Content, Value, numbers::grouped};

use super::battle::{Battle, Group};
use crate::engine::{PlanetState, Side};

fn hits(hit_points: u64, damage: u64) -> String {
    match hit_points.div_ceil(damage) {
        1 => "1 hit".into(),
        hits => format!("{} hits", grouped(hits as f64, 0)),
    }
}

impl Battle {
    pub(super) fn ordinary_hit(&self, side: Side, by: Option<usize>, on: Option<usize>) -> Option<u64> {
        let shields = |on: usize| self.groups[side.enemy()][on].design.shields;
        Some(match (by.map(|by| self.groups[side][by].design), on, side) {
            (Some(ship), Some(on), _) => self.damage(ship.attack_ships, shields(on)),
            (Some(ship), None, Side::Attacker) => self.damage(ship.attack_planets, self.planet?.shields),
            (None, Some(on), Side::Defender) => self.damage(self.planet?.attack_ships, shields(on)),
            _ => return None,
        })
    }

    /// Against the enemy's largest group, and the planet. Critical hits are left out.
    pub(super) fn merit_of(&self, side: Side, index: usize) -> String {
        let own = &self.groups[side][index];
        let enemies = self.groups[side.enemy()].iter().zip(0..).filter(|(group, _)| group.count > 0);
        let main = enemies.max_by_key(|(group, _)| group.count);
        let hit = |side, by, on| self.ordinary_hit(side, by, on).filter(|&damage| damage > 0);
        let kills = main.and_then(|(enemy, at)| {
            let damage = hit(side, Some(index), Some(at))?;
            Some(format!("destroys one {} in {}", enemy.name, hits(enemy.design.hit_points, damage)))
        });
        let bombards = hit(side, Some(index), None)
            .map(|damage| format!("takes {} of the planet's energy with a hit", grouped(damage as f64, 0)));
        let by_ships = main
            .and_then(|(enemy, at)| Some((hit(side.enemy(), Some(at), Some(index))?, enemy.name.as_str())));
        let threat = by_ships.or_else(|| Some((hit(side.enemy(), None, Some(index))?, "the planet")));
        let lasts = threat
            .map(|(damage, name)| format!("lasts for {} by {name}", hits(own.design.hit_points, damage)));
        let deeds = Vec::from_iter(kills.into_iter().chain(bombards));
        let deeds = if deeds.is_empty() { "draws fire from the others".into() } else { deeds.join(", ") };
        format!("Each {} {deeds}{}.", own.name, lasts.map_or(String::new(), |lasts| format!(", and {lasts}")))
    }

    pub(super) fn keys_of(&self, side: Side) -> Value {
        let ship = |Group { listing, design }: &Group| {
            let health = 100.0 * design.hit_points as f64 / design.most_hit_points as f64;
            let figures = [
                ("count", listing.count as f64),
                ("attack_ships", design.attack_ships),
                ("attack_planets", design.attack_planets),
                ("shields", design.shields),
                ("hit_points", design.most_hit_points as f64),
            ];
            let figures = figures.into_iter().chain((health < 100.0).then_some(("health", health)));
            let name = Value::new("name", listing.name.as_str());
            Value::table_of(
                "units",
                [name].into_iter().chain(figures.map(|(key, figure)| Value::new(key, figure))),
            )
        };
        let mut keys = Value::table_of(
            side.key(),
            [Value::new("units", Content::List(self.groups[side].iter().map(ship).collect()))],
        );
        if let Some(planet) = self.planet.filter(|_| side == Side::Defender) {
            let state = PlanetState::KEYS.into_iter().zip(planet.state.figures().map(|it| it as f64));
            let state = state.filter(|&(key, _)| key != "troops" || planet.has_troops);
            let figures =
                [("attack_ships", planet.attack_ships), ("shields", planet.shields)].into_iter().chain(state);
            keys.set(Value::table_of("planet", figures.map(|(key, figure)| Value::new(key, figure))));
        }
        let serving = match side {
            Side::Attacker => vec![("vesper", self.ministers.vesper), ("olyx", self.ministers.olyx)],
            Side::Defender => vec![("bonucus", self.ministers.bonucus)],
        };
        let serving =
            serving.into_iter().filter(|&(_, serves)| serves).map(|(name, _)| Value::new("ministers", name));
        keys.set(Value::new("ministers", Content::List(serving.collect())));
        keys
    }
}
