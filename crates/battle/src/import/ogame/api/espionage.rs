//! An espionage report from the game's API.

use diagnostic::{Code, Diagnostic, Result};
use input::Value;

use super::{
    fields::MAX_ID,
    fleet::unmodelled,
    json::{COPY_AGAIN, Node},
};
use crate::{
    engine::Side,
    import::{
        found::{Import, MAX_LEVEL, Part},
        ogame::player::Player,
    },
    rules::Game,
};

const SPACE_DOCK: u64 = 36;

/// The share of the resources that a report's `generic` part offers.
pub(super) fn plunder(generic: &Node) -> Result<Option<Value>> {
    generic
        .get("loot_percentage")
        .map(|it| Ok(Value::new("plunder", it.whole(100)? as f64 / 100.0)))
        .transpose()
}

pub(super) fn read(report: &Node) -> Result<Import> {
    let generic = report.need("generic")?;
    let details = report.need("details")?;
    // The rows of a part, unless the probes missed it.
    let seen = |part: &str| {
        let has_failed = generic.get(&format!("failed_{part}")).map_or(Ok(0.0), |it| it.number())? != 0.0;
        details.get(part).filter(|_| !has_failed).map(|rows| rows.children()).transpose()
    };

    let mut player = Player::default();
    let name = generic.get("defender_planet_name").or(generic.get("defender_name"));
    player.read_planet(name, generic.get("defender_planet_type"))?;
    player.read_coordinates(generic.get("defender_planet_coordinates"))?;
    player.read_classes(&generic, ["defender_character_class_id", "defender_alliance_class_id"])?;
    player.read_resources(details.get("resources"))?;
    let export = details.get("combatInformation");
    match &export {
        Some(export) if details.get("lifeformBonuses").is_none() => player.read_exported_bonuses(export)?,
        _ => player.read_lifeforms(&details)?,
    }

    let mut unseen = Vec::new();
    for (part, field, kind) in [("fleet", "ships", "ship_type"), ("defence", "defense", "defense_type")] {
        let rows = seen(field)?;
        unseen.extend(rows.is_none().then_some(part));
        for row in rows.unwrap_or_default() {
            player.add_units(row.need(kind)?.whole(MAX_ID)?, &row.need("count")?, &row)?;
        }
    }
    let research = seen("research")?;
    player.is_research_whole = research.is_some();
    unseen.extend(research.is_none().then_some("research"));
    for row in research.unwrap_or_default() {
        player.add_level(row.need("research_type")?.whole(MAX_ID)?, &row.need("level")?)?;
    }
    for row in seen("buildings")?.unwrap_or_default() {
        if row.need("building_type")?.whole(MAX_ID)? == SPACE_DOCK {
            player.planet.set(Value::new("space_dock", row.need("level")?.whole(MAX_LEVEL)? as f64));
        }
    }

    let mut warnings = export.as_ref().map(unmodelled).unwrap_or_default();
    if player.resources.contains(&None) {
        let warning =
            Diagnostic::new("this report does not show all three resources, so the plunder may be greater");
        warnings.push(warning.code(Code::Missing).at(report.start.clone()).hint(COPY_AGAIN));
    }
    let part = Part { is_named: true, unseen, ..player.part(Side::Defender, report.start.clone()) };
    let mut import = Import::new(Game::Ogame, vec![part], warnings);
    plunder(&generic)?.into_iter().for_each(|share| import.settings.set(share));
    Ok(import)
}
