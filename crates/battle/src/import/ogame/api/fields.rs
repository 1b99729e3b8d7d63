//! The fields that several kinds of export share.

use diagnostic::{Code, Diagnostic, Result};
use input::{Value, names};

use super::json::Node;
use crate::{
    engine::{MAX_COUNTED, Side},
    import::{
        found::{MAX_LEVEL, MAX_RESOURCE, Part},
        ogame::{
            player::{ALLIANCE_CLASSES, Bonus, CLASSES, Player, RESEARCH, Stack, switch},
            text::are_coordinates,
        },
    },
    rules::ogame::{Catalogue, RESOURCES, Unit},
};

/// Above every id of a unit, a building or research.
pub(super) const MAX_ID: u64 = 99_999;

const ANTI_BALLISTIC_MISSILES: u64 = 502;
const INTERPLANETARY_MISSILES: u64 = 503;

/// The game's `planet_type` of a moon.
const MOON: u64 = 3;

/// The game's names for the figures of a [`Bonus`].
const BONUS_FIELDS: [&str; 6] = ["weapon", "shield", "armor", "cargo", "speed", "fuel"];

/// The most that a scenario takes, and the most fuel that lifeforms can save, in percent.
const MAX_BONUS: f64 = 10_000.0;
const MAX_FUEL_SAVED: f64 = 30.0;

pub(super) fn unit_of(id: u64) -> Option<Unit> {
    Catalogue::V7.units().find(|unit| unit.id == id)
}

/// A fraction as percent, to four decimals. Fuel is saved, so it may have a minus.
pub(super) fn percent(fraction: &Node) -> Result<f64> {
    let percent = (fraction.number()?.abs() * 1e6).round() / 1e4;
    if percent <= MAX_BONUS {
        Ok(percent)
    } else {
        Err(fraction.error("is too large a bonus").code(Code::OutOfRange))
    }
}

impl Player {
    /// Adds units or missiles. `place` is where the export lists them.
    pub(super) fn add_units(&mut self, id: u64, count: &Node, place: &Node) -> Result<()> {
        match (unit_of(id), count.whole(MAX_COUNTED)?) {
            (_, 0) => {}
            (Some(unit), count) => {
                if self.stacks.insert(id, Stack { unit, count, span: place.start.clone() }).is_some() {
                    return Err(place.error("is listed twice").code(Code::Conflict));
                }
            }
            (None, count) if id == ANTI_BALLISTIC_MISSILES => {
                self.planet.set(Value::new("anti_ballistic_missiles", count as f64).at(place.start.clone()));
            }
            (None, _) if id == INTERPLANETARY_MISSILES => {}
            (None, _) => {
                return Err(place.error(&format!("counts the unknown unit {id}")).code(Code::UnknownName));
            }
        }
        Ok(())
    }

    /// Adds a level of research, if it is one that matters.
    pub(super) fn add_level(&mut self, id: u64, level: &Node) -> Result<()> {
        if let Some((_, key)) = RESEARCH.into_iter().find(|&(known, _)| known == id) {
            self.levels.insert(key, level.whole(MAX_LEVEL)?);
        }
        Ok(())
    }

    /// Reads the ids of both classes, which an older export may not have.
    pub(super) fn read_classes(&mut self, owner: &Node, [class, alliance]: [&str; 2]) -> Result<()> {
        let read = |key, classes: [&'static str; 4]| -> Result<_> {
            owner.get(key).map(|id| Ok(classes[id.whole(classes.len() as u64 - 1)? as usize])).transpose()
        };
        self.class = read(class, CLASSES)?;
        self.alliance_class = read(alliance, ALLIANCE_CLASSES)?;
        Ok(())
    }

    /// Reads `"1:2:3"` or a table of the three. An add-on writes zeros for none.
    pub(super) fn read_coordinates(&mut self, node: Option<Node>) -> Result<()> {
        let Some(node) = node else { return Ok(()) };
        let part = |key| Ok::<_, Diagnostic>(node.need(key)?.whole(u16::MAX.into())?.to_string());
        let text = match node.text() {
            Some(text) => text.trim_matches(['[', ']']).into(),
            None => [part("galaxy")?, part("system")?, part("position")?].join(":"),
        };
        if are_coordinates(&text) {
            self.coordinates = Some(text);
        } else if text != "0:0:0" {
            return Err(node.error("is not written as coordinates are, such as 3:141:7"));
        }
        Ok(())
    }

    pub(super) fn read_resources(&mut self, node: Option<Node>) -> Result<()> {
        for (amount, key) in self.resources.iter_mut().zip(RESOURCES) {
            let Some(given) = node.as_ref().and_then(|node| node.get(key)) else { continue };
            // A mine's output need not be whole.
            match given.number()? {
                number if (0.0..=MAX_RESOURCE as f64).contains(&number) => *amount = Some(number as u64),
                _ => return Err(given.error("is no amount that a planet can have").code(Code::OutOfRange)),
            }
        }
        Ok(())
    }

    pub(super) fn read_planet(&mut self, name: Option<Node>, kind: Option<Node>) -> Result<()> {
        if let Some(name) = name.and_then(|name| name.text()).filter(|name| !name.trim().is_empty()) {
            self.planet.set(Value::new("name", name));
        }
        if let Some(kind) = kind {
            self.planet.set(switch("is_moon", kind.whole(MAX_ID)? == MOON));
        }
        Ok(())
    }

    /// Reads the lifeform bonuses of rows by id. An export may have a unit twice, once with zeros.
    pub(super) fn read_bonuses(&mut self, rows: &[Node]) -> Result<()> {
        let lifeforms = self.lifeforms.get_or_insert_default();
        for row in rows {
            let Some(unit) = unit_of(row.id()?) else { continue };
            let bonus: &mut Bonus = lifeforms.entry(unit.key).or_default();
            for (figure, key) in bonus.iter_mut().zip(BONUS_FIELDS) {
                let given = row.get(key).map_or(Ok(0.0), |fraction| percent(&fraction))?;
                *figure = figure.max(if key == "fuel" { given.min(MAX_FUEL_SAVED) } else { given });
            }
        }
        Ok(())
    }

    /// Reads the booster of the player's own class from a table by class.
    pub(super) fn read_booster(&mut self, boosters: Option<Node>) -> Result<()> {
        let id = CLASSES.iter().position(|&class| Some(class) == self.class).unwrap_or(0);
        self.class_booster = Some(0.0);
        for booster in boosters.map_or(Ok(Vec::new()), |boosters| boosters.children())? {
            if booster.id()? == id as u64 {
                self.class_booster = Some(percent(&booster)?);
            }
        }
        Ok(())
    }

    /// Reads the `lifeformBonuses` of a report or a link.
    pub(super) fn read_lifeforms(&mut self, owner: &Node) -> Result<()> {
        let Some(bonuses) = owner.get("lifeformBonuses") else { return self.read_bonuses(&[]) };
        self.read_bonuses(&bonuses.children_of("BaseStatsBooster")?)?;
        if let Some(fraction) = bonuses.get("ShipFuelConsumption").filter(|it| it.number().is_ok()) {
            let lifeforms = self.lifeforms.get_or_insert_default();
            for ship in Catalogue::V7.units().filter(|unit| unit.kind.can_attack()) {
                let [.., fuel] = lifeforms.entry(ship.key).or_default();
                *fuel = percent(&fraction)?.min(MAX_FUEL_SAVED);
            }
        }
        self.read_booster(bonuses.get("CharacterClassBooster"))
    }

    /// Drops what never leaves its planet.
    pub(super) fn keep_what_flies(&mut self) {
        self.stacks.retain(|_, stack| stack.unit.kind.can_attack());
        let flies = |key: &str| Catalogue::V7.units().any(|unit| unit.key == key && unit.kind.can_attack());
        self.lifeforms.iter_mut().for_each(|lifeforms| lifeforms.retain(|key, _| flies(key)));
    }
}

/// A side of several fleets, each with its owner's name. The first is the side's own, and the others are allies.
pub(super) fn allied(side: Side, fleets: &[(Option<String>, Player)], place: &Node) -> Result<Part> {
    let Some(((_, first), allies)) = fleets.split_first() else {
        return Err(place.error("has no fleet in it").code(Code::Missing));
    };
    let mut part = Part { is_named: true, ..first.part(side, place.start.clone()) };
    let mut taken = Vec::new();
    for (number, (owner, ally)) in (2..).zip(allies) {
        let owner = owner.as_deref();
        let name = owner.filter(|name| !names::fold(name).is_empty() && !taken.contains(&names::fold(name)));
        let name = name.map_or_else(|| format!("{} {number}", owner.unwrap_or("fleet")), String::from);
        part.units.extend(ally.allied_groups(&name, first));
        taken.push(names::fold(&name));
    }
    Ok(part)
}
