//! Tells the kinds of export apart.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};
use serde_json::{Deserializer, Value as Json};

use super::{
    combat, espionage, fleet,
    json::{COPY_AGAIN, Node},
    prefill,
};
use crate::{
    engine::Side,
    import::found::{Import, Target},
};

/// The API's `RESULT_CODE` when it has the report.
const SUCCESS: f64 = 1000.0;

/// The fields that an export need not have, so that a damaged name would pass for a field that is left out.
const OPTIONAL_FIELDS: &str = "coords characterClassId allianceClassId researches ships defenses missiles bonuses \
    characterClassBooster fleetspeed weapon shield armor cargo speed fuel defender_planet_name defender_name \
    defender_planet_type defender_planet_coordinates defender_character_class_id defender_alliance_class_id \
    loot_percentage failed_ships failed_defense failed_research resources metal crystal deuterium defense defence \
    research buildings combatInformation lifeformBonuses BaseStatsBooster CharacterClassBooster ShipFuelConsumption \
    generic rounds fleet_owner fleet_owner_coordinates fleet_owner_planet_name fleet_owner_planet_type \
    fleet_owner_character_class_id fleet_owner_alliance_class_id planet class allianceClass characterClassesEnabled";

fn export(root: &Node, side: Side) -> Result<Import> {
    if let Some(code) = root.get("RESULT_CODE").filter(|code| code.number() != Ok(SUCCESS)) {
        let error = code.error("says that the API did not give the report").code(Code::CannotRead);
        return Err(error.hint("the key may have run out, so paste the report's text from the game"));
    }
    let data = root.get("RESULT_DATA").unwrap_or_else(|| root.clone());
    let has = |keys: [&str; 2]| keys.iter().any(|key| data.get(key).is_some());
    let mut import = if has(["attackers", "defenders"]) {
        combat::read(&data)?
    } else if has(["generic", "details"]) {
        espionage::read(&data)?
    } else if has(["ships", "researches"]) {
        fleet::api_2(&data, side)?
    } else if has(["0", "1"]) {
        prefill::read(&data)?
    } else {
        let error = Diagnostic::new("this JSON is no export of OGame's").code(Code::WrongFile);
        let hint = "paste the fleet screen's API 2, or an espionage or combat report from the game's API";
        return Err(error.at(root.start.clone()).hint(hint));
    };
    import.warnings.extend(data.damaged_key(&Vec::from_iter(OPTIONAL_FIELDS.split(' '))));
    Ok(import)
}

fn target(start: Range<usize>, import: Result<Import>) -> Target {
    let key = |key| {
        let defender = import.as_ref().ok()?.parts.iter().find(|part| part.side == Side::Defender)?;
        Some(defender.keys.get(key)?.text().ok()?.to_owned())
    };
    Target { name: key("name").unwrap_or_default(), coordinates: key("coordinates"), start, import }
}

/// JSON's values one after another, or a list of them, from a place in the text on.
fn exports(text: &str, from: usize, side: Side) -> Vec<Target> {
    let mut targets = Vec::new();
    let mut values = Deserializer::from_str(&text[from..]).into_iter::<Json>();
    loop {
        let at = text.len() - text[from + values.byte_offset()..].trim_start().len();
        let start = at..text.ceil_char_boundary(at + 1);
        let read = |json: &Json| target(start.clone(), export(&Node::root(json, start.clone()), side));
        match values.next() {
            Some(Ok(Json::Array(list))) => targets.extend(list.iter().map(read)),
            Some(Ok(json @ Json::Object(_))) => targets.push(read(&json)),
            Some(damaged) => {
                let cause = damaged.err().map_or(String::new(), |error| format!(": {error}"));
                let error =
                    Diagnostic::new(format!("this export is cut short or damaged{cause}")).code(Code::Syntax);
                targets.push(target(start.clone(), Err(error.at(start).hint(COPY_AGAIN))));
                return targets;
            }
            None => return targets,
        }
    }
}

/// Each export in a text. `None` if it is a text for people to read. A fleet is the attacker's, unless `side` is given.
pub(crate) fn read(text: &str, side: Option<Side>) -> Option<Vec<Target>> {
    let side = side.unwrap_or(Side::Attacker);
    let mut trimmed = text.trim_start();
    while let Some((_, rest)) = trimmed.split_once('\n').filter(|_| trimmed.starts_with("# ")) {
        trimmed = rest.trim_start();
    }
    let at = text.len() - trimmed.len();
    let start = at..text.ceil_char_boundary(at + 1);
    if let Some(mark) = text.find(prefill::MARK) {
        let start = mark..mark + prefill::MARK.len();
        let json = prefill::decode(&text[start.end..], start.clone());
        Some(vec![target(start.clone(), json.and_then(|json| export(&Node::root(&json, start), side)))])
    } else if trimmed.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with('{') {
        Some(exports(text, at, side))
    } else if trimmed.starts_with("coords;")
        || trimmed.contains("|109;")
        || trimmed.contains("characterClassId;")
    {
        Some(vec![target(start.clone(), fleet::api_1(trimmed, start, side))])
    } else {
        None
    }
}
