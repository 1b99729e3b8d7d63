//! A combat report from the game's API: both sides as they fought, and what was left of them.

use std::collections::BTreeMap;

use diagnostic::{Code, Result};

use super::{
    espionage::plunder,
    fields::{MAX_ID, allied, unit_of},
    json::Node,
};
use crate::{
    engine::{MAX_COUNTED, MAX_GROUPS, Side},
    import::{
        found::{Import, MAX_LEVEL, Part, TECH_KEYS},
        ogame::player::{Player, switch},
    },
    rules::{Game, ogame::Unit},
};

/// In the order of [`TECH_KEYS`]. They include the classes' levels.
const PERCENTAGES: [&str; 3] =
    ["fleet_weapon_percentage", "fleet_shield_percentage", "fleet_armor_percentage"];
const PERCENT_A_LEVEL: u64 = 10;

/// A hull is a tenth of the structure.
const STRUCTURE_A_HULL: u64 = 10;

/// The percent of the base by which a stated figure is above the research's. `None` if it is not a finished figure.
fn bonus_within(stated: f64, base: u64, level: u64) -> Option<f64> {
    let researched = (base * (100 + PERCENT_A_LEVEL * level)) as f64 / 100.0;
    // Versions round differently, by up to a point.
    match stated - researched {
        _ if base == 0 => None,
        ..-1.0 => None,
        ..1.0 => Some(0.0),
        // Rounded up, so that the figure comes out again when it is rounded down.
        above => Some((1e4 * above / base as f64).ceil() / 100.0),
    }
}

/// Takes a unit's lifeform bonuses from the figures that it fought with, where its row has those.
fn read_figures(player: &mut Player, unit: Unit, row: &Node) -> Result<()> {
    let levels = TECH_KEYS.map(|key| player.levels[key]);
    let bonus = player.lifeforms.get_or_insert_default().entry(unit.key).or_default();
    let bases =
        [("weapon", unit.weapon), ("shield", unit.shield), ("armor", unit.structure / STRUCTURE_A_HULL)];
    for (((key, base), level), percent) in bases.into_iter().zip(levels).zip(bonus) {
        let Some(stated) = row.get(key).map(|it| it.number()).transpose()? else { continue };
        let as_structure = bonus_within(stated, unit.structure, level).filter(|_| key == "armor");
        *percent = as_structure.or(bonus_within(stated, base, level)).unwrap_or(*percent);
    }
    Ok(())
}

fn participant(fleet: &Node) -> Result<Player> {
    let mut player = Player::default();
    player.read_coordinates(fleet.get("fleet_owner_coordinates"))?;
    player.read_planet(fleet.get("fleet_owner_planet_name"), fleet.get("fleet_owner_planet_type"))?;
    player.read_classes(fleet, ["fleet_owner_character_class_id", "fleet_owner_alliance_class_id"])?;
    player.read_lifeforms(fleet)?;
    for (key, field) in TECH_KEYS.into_iter().zip(PERCENTAGES) {
        let field = fleet.need(field)?;
        match field.whole(MAX_LEVEL * PERCENT_A_LEVEL)? {
            percent if percent % PERCENT_A_LEVEL == 0 => player.levels.insert(key, percent / PERCENT_A_LEVEL),
            _ => return Err(field.error("is no multiple of 10, as research gives")),
        };
    }
    for row in fleet.need("fleet_composition")?.children()? {
        let id = row.need("ship_type")?.whole(MAX_ID)?;
        player.add_units(id, &row.need("count")?, &row)?;
        unit_of(id).map_or(Ok(()), |unit| read_figures(&mut player, unit, &row))?;
    }
    // A booster that is not stated must not be the scenario's, or its levels would be added twice.
    player.class_booster.get_or_insert(0.0);
    player.take_off_class_levels();
    // Whatever could have fled did fight.
    player.planet.set(switch("retreats", false));
    Ok(player)
}

/// The survivors of each group. Luck goes by the value lost, so it does not matter which ally's a survivor is.
fn survivors(part: &Part, rows: &Node) -> Result<Vec<(String, u64)>> {
    let mut left = BTreeMap::<_, u64>::new();
    for row in rows.children()? {
        if let Some(unit) = unit_of(row.need("ship_type")?.whole(MAX_ID)?) {
            *left.entry(unit.key).or_default() += row.need("count")?.whole(MAX_COUNTED)?;
        }
    }
    let mut survivors = Vec::new();
    for group in &part.units {
        let text = |key| group.get(key).and_then(|value| value.text().ok());
        let name = text("name").unwrap_or_default();
        let count = group.get("count").map_or(Ok(0), |count| count.whole(0..=MAX_COUNTED))?;
        let of_type = left.get_mut(text("unit").unwrap_or(name));
        let own = of_type.as_deref().map_or(0, |&left| left.min(count));
        of_type.into_iter().for_each(|left| *left -= own);
        survivors.push((format!("{}.{name}", part.side.key()), own));
    }
    if left.values().any(|&more| more > 0) {
        return Err(rows.error("has more units than began the battle").code(Code::Damaged));
    }
    Ok(survivors)
}

pub(super) fn read(report: &Node) -> Result<Import> {
    let mut import = Import::new(Game::Ogame, Vec::new(), Vec::new());
    for side in Side::BOTH {
        let list = report.need(&format!("{}s", side.key()))?;
        let fleet = |it: &Node<'_>| {
            Ok((it.get("fleet_owner").and_then(|name| name.text()).map(String::from), participant(it)?))
        };
        let fleets = list.children()?.iter().take(MAX_GROUPS + 1).map(fleet).collect::<Result<Vec<_>>>()?;
        import.parts.push(allied(side, &fleets, &list)?);
    }
    let generic = report.get("generic");
    if let Some(share) = generic.as_ref().map(plunder).transpose()?.flatten() {
        import.settings.set(share);
    }

    let rounds = report.children_of("rounds")?;
    let stated = generic.and_then(|generic| generic.get("combat_rounds"));
    if let Some(stated) = stated.filter(|stated| stated.number().is_ok_and(|it| it > rounds.len() as f64)) {
        let what = "is more than the rounds that are listed, so the battle's luck cannot be told";
        import.warnings.push(stated.error(what).code(Code::Missing));
    } else if let Some(last) = rounds.last() {
        for part in &import.parts {
            import.survivors.extend(survivors(part, &last.need(&format!("{}_ships", part.side.key()))?)?);
        }
    }
    Ok(import)
}
