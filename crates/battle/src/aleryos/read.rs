//! An Aleryos scenario's text.

use diagnostic::{Diagnostic, Result};
use input::{old::Table, old::Value};

use super::{
    Battle, Group,
    rules::{self, CHASSIS, Design, Kind, MAX_ROUNDS, thousandths},
};
use crate::{
    Game, Side, Sides,
    roster::{Keys, MAX_COUNTED, MAX_RECORDED, Root, Section},
};

pub(crate) const KEYS: Keys = Keys {
    game: Game::Aleryos,
    scale: 1000,
    stand_in: "hull = 1\nshots = 0",
    top: &["rules", "targeting", "max_rounds", "designs", "guesses", "attacker", "defender"],
    sides: Sides { attacker: &["bonus", "units"], defender: &["bonus", "dock_protection", "units"] },
    group: &[
        "name",
        "count",
        "wave",
        "kind",
        "hull",
        "shield",
        "shots",
        "damage",
        "attack",
        "chassis",
        "chassis_mass",
        "component_mass",
        "total_mass",
        "dodge",
        "design",
        "monarch",
        "critical",
        "weight",
        "cost",
    ],
};

/// With the largest bonus and critical hit, this still fits 64 bits as thousandths.
const MAX_POINTS: f64 = 1e10;

/// Counts of shots stay exact as doubles.
const MAX_SHOTS_A_ROUND: u64 = 1_000_000_000_000_000;

pub(crate) fn read(root: Root, warnings: &mut Vec<Diagnostic>) -> Result<Battle> {
    let sections = KEYS.sections(root)?;
    let targeting =
        root.read("targeting", |value| value.choice("targeting", &[("space", false), ("ground", true)]))?;
    let is_on_ground = targeting.unwrap_or(false);
    let dock_protection = sections.defender.and_then(|section| section.get("dock_protection"));
    Ok(Battle {
        is_on_ground,
        max_rounds: root.read("max_rounds", |value| value.whole(1..=MAX_ROUNDS))?,
        dock_protection: dock_protection.map(Value::fraction).transpose()?,
        groups: Sides::try_new(|side| groups(side, sections[side], is_on_ground, warnings))?,
    })
}

/// What research multiplies each figure by.
#[derive(Clone, Copy)]
struct Bonus {
    attack: f64,
    hull: f64,
    shield: f64,
}

fn bonus(value: Option<Value>) -> Result<Bonus> {
    let table = value.map(|value| value.table()?.allow(&["attack", "hull", "shield"])).transpose()?;
    let factor = |key| -> Result<f64> {
        let percent = table.and_then(|table| table.get(key)).map(|value| value.number(-99.0..=10_000.0));
        Ok(1.0 + percent.transpose()?.unwrap_or(0.0) / 100.0)
    };
    Ok(Bonus { attack: factor("attack")?, hull: factor("hull")?, shield: factor("shield")? })
}

fn groups(
    side: Side,
    section: Option<Section>,
    is_on_ground: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Group>> {
    let bonus = bonus(section.and_then(|section| section.get("bonus")))?;
    let (mut shots, mut aegises) = (0, 0);
    KEYS.groups(side, section, if is_on_ground { MAX_RECORDED } else { MAX_COUNTED }, |table, listing| {
        let design = design(table, bonus, warnings)?;
        shots += listing.count * design.shots;
        aegises += if design.kind == Kind::Aegis { listing.count } else { 0 };
        let limit = if shots > MAX_SHOTS_A_ROUND {
            "10¹⁵ shots a round"
        } else if aegises > MAX_RECORDED {
            "100,000,000 Aegises"
        } else {
            return Ok(design);
        };
        let message = format!("the {} has more than the limit of {limit}", side.key());
        Err(table.error(message).hint("divide both sides' counts by the same number"))
    })
}

fn design(table: Table, bonus: Bonus, warnings: &mut Vec<Diagnostic>) -> Result<Design> {
    let kind = table.read("kind", |value| value.choice("kind", &Kind::NAMES))?.unwrap_or(Kind::Ship);
    let points = |value: Value| value.number(0.0..=MAX_POINTS);

    let stated_hull = table.require("hull", "2000")?;
    let hull = thousandths(points(stated_hull)? * bonus.hull);
    if hull == 0 {
        return Err(stated_hull
            .error("`hull` must be above 0")
            .hint("a unit needs a hull of 0.001 at least"));
    }

    let mut shots = table.read("shots", |value| value.whole(0..=1_000_000))?.unwrap_or(1);
    let (each, total) = table.either("damage", "attack")?;
    let stated = each.or(total);
    let power = stated.map(points).transpose()?.unwrap_or(0.0);
    let damage = thousandths(power * bonus.attack / total.map_or(1.0, |_| shots.max(1) as f64));
    match stated {
        Some(value) if power > 0.0 && kind == Kind::Civilian => {
            let warning = value.error("a civilian has no weapons, so this is not used");
            warnings.push(warning.hint("leave it out, or make the group a `ship`").warning());
        }
        Some(value) if power > 0.0 && damage == 0 => {
            let warning = value.error("each shot comes to under a thousandth of a point, so it does no harm");
            warnings.push(warning.hint("amounts are kept to the nearest thousandth").warning());
        }
        None if kind == Kind::Ship && shots > 0 => {
            let warning = table.error("this ship has no `damage` or `attack`, so it does no harm");
            warnings.push(warning.hint("if that is meant, write `shots = 0`").warning());
        }
        _ => {}
    }
    if kind == Kind::Civilian {
        shots = 0;
    }

    let (critical_chance, multiplier) = table.read("critical", critical)?.unwrap_or((0.0, 1.0));
    let damage = if shots == 0 { 0 } else { damage };
    Ok(Design {
        kind,
        hull,
        shield: thousandths(table.read("shield", points)?.unwrap_or(0.0) * bonus.shield),
        shots,
        damage,
        dodge: dodge(table, kind, warnings)?,
        is_monarch: table.read("monarch", Value::flag)?.unwrap_or(false),
        critical_chance,
        critical_damage: (damage as f64 * multiplier).round() as i64,
        weight: thousandths(table.read("weight", |value| value.number(0.001..=1e9))?.unwrap_or(1.0)) as u64,
    })
}

fn critical(value: Value) -> Result<(f64, f64)> {
    let table = value.table()?.allow(&["chance", "multiplier"])?;
    Ok((table.require("chance", "0.1")?.fraction()?, table.require("multiplier", "2")?.number(1.0..=1000.0)?))
}

fn dodge(table: Table, kind: Kind, warnings: &mut Vec<Diagnostic>) -> Result<f64> {
    let origins = [("player", true), ("catalogue", false), ("legacy", false)];
    let is_players_own = table.read("design", |value| value.choice("design", &origins))?.unwrap_or(true);
    let (stated, chassis) = table.either("dodge", "chassis")?;
    let dodge = match chassis {
        Some(chassis) => {
            let base = base_dodge(chassis.choice("chassis", &CHASSIS)?, table)?;
            if kind == Kind::Civilian && is_players_own { rules::civilian_dodge(base) } else { base }
        }
        None => {
            if let Some(mass) =
                ["chassis_mass", "component_mass", "total_mass"].into_iter().find_map(|key| table.get(key))
            {
                let error = mass.error("a mass gives a dodge rate only with a `chassis`");
                return Err(error.hint("add a line such as `chassis = \"frigate\"`, or state `dodge` alone"));
            }
            stated.map(Value::fraction).transpose()?.unwrap_or(0.0)
        }
    };
    if let Some(value) = stated.or(chassis).filter(|_| dodge > 0.0 && !kind.is_fleet()) {
        let warning = value.error("an orbital defence never dodges, so this is not used");
        warnings.push(warning.hint("leave it out, or make the group a `ship`").warning());
        return Ok(0.0);
    }
    Ok(dodge)
}

fn base_dodge(cap: f64, table: Table) -> Result<f64> {
    const MAX_MASS: f64 = 1e15;
    let chassis_mass = table.require("chassis_mass", "20000")?.number(0.001..=MAX_MASS)?;
    let component_mass = match table.either("component_mass", "total_mass")? {
        (_, Some(total)) => {
            let hint = "the total mass includes the chassis's";
            total.number(chassis_mass..=MAX_MASS).map_err(|error| error.hint(hint))? - chassis_mass
        }
        _ => table.require("component_mass", "10000")?.number(0.0..=MAX_MASS)?,
    };
    Ok(rules::base_dodge(cap, chassis_mass, component_mass))
}
