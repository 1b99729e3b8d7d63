//! A Ferion scenario's text.

use diagnostic::{Diagnostic, Result, quoted};
use input::{old::Table, old::Value};

use super::{
    Battle,
    rules::{self, Design, Formula, Ministers, Planet, round_up},
};
use crate::{
    Game, PlanetState, Side, Sides,
    roster::{Keys, MAX_RECORDED, Root, Section},
};

pub(crate) const KEYS: Keys = Keys {
    game: Game::Ferion,
    scale: 1,
    stand_in: "hit_points = 1e12\nattack_ships = 1e12",
    top: &["rules", "log_base", "observed_hit", "order", "designs", "guesses", "attacker", "defender"],
    sides: Sides { attacker: &["ministers", "units"], defender: &["ministers", "planet", "units"] },
    group: &[
        "name",
        "count",
        "wave",
        "attack_ships",
        "attack_planets",
        "shields",
        "hit_points",
        "health",
        "cost",
    ],
};

pub(super) const PLANET_KEYS: [&str; 11] = [
    "attack_ships",
    "shields",
    "energy",
    "troops",
    "population",
    "buildings",
    "defence_buildings",
    "energy_capacity",
    "max_population",
    "energy_per_day",
    "troops_per_day",
];

const MAX_POINTS: f64 = 1e12;

pub(crate) fn read(root: Root, warnings: &mut Vec<Diagnostic>) -> Result<Battle> {
    let sections = KEYS.sections(root)?;
    let battle = Battle {
        formula: formula(*root)?,
        is_interleaved: is_interleaved(*root)?,
        hit_points: Sides::default(),
        ministers: ministers(sections, warnings)?,
        groups: Sides::try_new(|side| {
            KEYS.groups(side, sections[side], MAX_RECORDED, |table, _| ship(table))
        })?,
        planet: sections
            .defender
            .and_then(|section| section.get("planet"))
            .map(|value| planet(KEYS.allow(value.table()?, &PLANET_KEYS)?))
            .transpose()?,
    };
    if battle.is_endless() {
        return Err(rules::drags_on().at(sections.defender.map_or(0..0, |section| section.span())));
    }
    Ok(battle)
}

fn points(table: Table, key: &str) -> Result<f64> {
    Ok(table.read(key, |value| value.number(0.0..=MAX_POINTS))?.unwrap_or(0.0))
}

pub(super) fn is_interleaved(root: Table) -> Result<Option<bool>> {
    root.read("order", |value| value.choice("order", &[("sides", false), ("interleaved", true)]))
}

pub(super) fn formula(root: Table) -> Result<Option<Formula>> {
    match root.either("log_base", "observed_hit")? {
        (Some(base), _) if base.text()?.eq_ignore_ascii_case("e") => Ok(Some(Formula::NATURAL)),
        (Some(base), _) => {
            let hint = "use a base above 1, such as 2 or 10, or \"e\" for the natural logarithm";
            Ok(Some(Formula::with_base(base.number(1.000_001..=1e12).map_err(|error| error.hint(hint))?)))
        }
        (_, Some(hit)) => {
            let table = hit.table()?.allow(&["attack", "shields", "damage"])?;
            let figure = |key| table.require(key, "100")?.number(0.0..=MAX_POINTS);
            let (attack, shields, damage) = (figure("attack")?, figure("shields")?, figure("damage")?);
            if shields / attack < 1e-9 || damage < 1.0 || damage >= attack {
                let hint = "take an ordinary hit on a ship with shields, whose damage is under the attack";
                return Err(hit.error("no base of the logarithm follows from this hit").hint(hint));
            }
            Ok(Some(Formula::observed(attack, shields, damage)))
        }
        _ => Ok(None),
    }
}

type Appoint = fn(&mut Ministers);

/// Each minister, and the side that he serves.
pub(super) const MINISTERS: [(&str, (Side, Appoint)); 4] = [
    ("vesper", (Side::Attacker, |ministers| ministers.vesper = true)),
    ("orin", (Side::Attacker, |ministers| ministers.orin = true)),
    ("bonucus", (Side::Defender, |ministers| ministers.bonucus = true)),
    ("olyx", (Side::Attacker, |ministers| ministers.olyx = true)),
];

fn ministers(sections: Sides<Option<Section>>, warnings: &mut Vec<Diagnostic>) -> Result<Ministers> {
    let mut ministers = Ministers::default();
    for side in Side::BOTH {
        for name in
            sections[side].and_then(|section| section.get("ministers")).map_or(Vec::new(), Value::list)
        {
            let (serves, appoint) = name.choice("minister", &MINISTERS)?;
            if serves == side {
                appoint(&mut ministers);
            } else {
                let message = format!("{} does nothing for the {}", quoted(name.text()?), side.key());
                warnings.push(
                    name.error(message).hint(format!("this minister serves the {}", serves.key())).warning(),
                );
            }
        }
    }
    Ok(ministers)
}

pub(super) fn ship(table: Table) -> Result<Design> {
    let above_zero = |value: Value, most: f64| match value.number(0.0..=most)? {
        0.0 => Err(value
            .error(format!("{} must be above 0", quoted(value.key())))
            .hint("a ship with no hit points is already destroyed")),
        number => Ok(number),
    };
    let most = above_zero(table.require("hit_points", "500")?, MAX_POINTS)?;
    let health = table.read("health", |value| above_zero(value, 100.0))?.unwrap_or(100.0);
    Ok(Design {
        attack_ships: points(table, "attack_ships")?,
        attack_planets: points(table, "attack_planets")?,
        shields: points(table, "shields")?,
        // Damage is whole, so a part of a hit point takes a whole one to remove.
        hit_points: round_up(most * health / 100.0).max(1),
        most_hit_points: round_up(most).max(1),
    })
}

pub(super) fn planet(table: Table) -> Result<Planet> {
    let count = |key, most| table.read(key, |value| value.whole(0..=most)).map(Option::unwrap_or_default);
    let state = PlanetState {
        energy: round_up(points(table, "energy")?),
        troops: round_up(points(table, "troops")?),
        population: count("population", MAX_POINTS as u64)?,
        buildings: count("buildings", MAX_RECORDED)?,
        defence_buildings: count("defence_buildings", MAX_RECORDED)?,
    };
    let capacity = |key, least: &str| -> Result<_> {
        let (hint, least) = (format!("it cannot be under `{least}`"), points(table, least)?);
        let most =
            table.read(key, |value| value.number(least..=MAX_POINTS).map_err(|error| error.hint(hint)))?;
        Ok(round_up(most.unwrap_or(least)))
    };
    let recovery = [points(table, "energy_per_day")?, points(table, "troops_per_day")?];
    Ok(Planet {
        attack_ships: points(table, "attack_ships")?,
        shields: points(table, "shields")?,
        has_troops: table.get("troops").is_some(),
        capacity: [capacity("energy_capacity", "energy")?, capacity("max_population", "population")?],
        recovery: table.get("energy_per_day").or(table.get("troops_per_day")).map(|_| recovery),
        state,
    })
}
