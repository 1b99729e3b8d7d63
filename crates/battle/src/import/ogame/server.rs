//! A server's `serverData.xml`.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::Value;
use roxmltree::{Document, Node};

use super::player::switch;
use crate::{import::found::Import, rules::Game};

/// How the XML starts.
pub(crate) const SERVER_TAG: &str = "<serverData";

const COPY_AGAIN: &str = "save the server's /api/serverData.xml again, whole";

/// How a field is written.
#[derive(Clone, Copy)]
enum Form {
    Number,
    Percent,
    /// Anything but 0 is on.
    Switch,
}

/// Each field that is read, and its key of `settings`. Of two fields with one key, the later is the newer and wins.
const FIELDS: [(&str, &str, Form); 24] = [
    ("debrisFactor", "ship_debris", Form::Number),
    ("debrisFactorDef", "defence_debris", Form::Number),
    ("deuteriumInDebris", "deuterium_debris", Form::Switch),
    ("repairFactor", "rebuild", Form::Number),
    ("combatDebrisFieldLimit", "reaper_share", Form::Number),
    ("cargoHyperspaceTechMultiplier", "hyperspace_cargo", Form::Percent),
    ("probeCargo", "probe_cargo", Form::Switch),
    ("speedFleet", "fleet_speed", Form::Number),
    ("speedFleetWar", "fleet_speed", Form::Number),
    ("galaxies", "galaxies", Form::Number),
    ("systems", "systems", Form::Number),
    ("donutGalaxy", "circular_galaxy", Form::Switch),
    ("donutSystem", "circular_system", Form::Switch),
    ("globalDeuteriumSaveFactor", "fuel_factor", Form::Number),
    ("wfEnabled", "wreck_fields", Form::Switch),
    ("wfMinimumRessLost", "wreck_least_loss", Form::Number),
    ("wfMinimumLossPercentage", "wreck_least_share", Form::Percent),
    ("characterClassesEnabled", "classes", Form::Switch),
    ("minerBonusFasterTradingShips", "collector_speed", Form::Number),
    ("minerBonusIncreasedCargoCapacityForTradingShips", "collector_cargo", Form::Number),
    ("warriorBonusFasterCombatShips", "general_speed", Form::Number),
    ("warriorBonusFasterRecyclers", "general_recycler_speed", Form::Number),
    ("warriorBonusRecyclerFuelConsumption", "general_fuel_saving", Form::Number),
    ("warriorBonusFuelConsumption", "general_fuel_saving", Form::Number),
];

/// The fields that no setting stands for: the value that we assume, and what another one means.
const ASSUMED: [(&str, f64, &str); 3] = [
    (
        "fleetIgnoreEmptySystems",
        0.0,
        "this server's fleets skip empty systems, so a flight may be shorter than is shown",
    ),
    (
        "fleetIgnoreInactiveSystems",
        0.0,
        "this server's fleets skip inactive systems, so a flight may be shorter than is shown",
    ),
    (
        "wfBasicPercentageRepairable",
        45.0,
        "this server's docks repair another share of a wreck field than is shown",
    ),
];

/// `offset` is where the XML starts in the text.
fn settings(root: Node, offset: usize) -> Result<Import> {
    let field = |name: &str| {
        let Some(node) = root.children().find(|node| node.has_tag_name(name)) else { return Ok(None) };
        let span = node.range().start + offset..node.range().end + offset;
        let text = node.text().unwrap_or_default().trim();
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some((number, span))),
            _ if text.is_empty() => Ok(None),
            _ => Err(Diagnostic::new(format!("{} is no number", quoted(text))).at(span).hint(COPY_AGAIN)),
        }
    };
    let mut import = Import::new(Game::Ogame, Vec::new(), Vec::new());
    for (name, key, form) in FIELDS {
        let Some((number, span)) = field(name)? else { continue };
        let value = match form {
            Form::Number => Value::new(key, number),
            Form::Percent => Value::new(key, number / 100.0),
            Form::Switch => switch(key, number != 0.0),
        };
        import.settings.set(value.at(span));
    }
    // Before defences had a share of their own, this switch gave them the ships'.
    match (field("defToTF")?, field("debrisFactorDef")?, field("debrisFactor")?) {
        (Some((0.0, _)), ..) => import.settings.set(Value::new("defence_debris", 0.0)),
        (Some(_), None, Some((share, span))) => {
            import.settings.set(Value::new("defence_debris", share).at(span))
        }
        _ => {}
    }
    import.rapid_fire = field("rapidFire")?.map(|(number, _)| number != 0.0);
    for (name, assumed, message) in ASSUMED {
        let other = field(name)?.filter(|&(number, _)| number != assumed);
        import
            .warnings
            .extend(other.map(|(_, span)| Diagnostic::new(message).code(Code::Approximate).at(span)));
    }
    if import.settings.entries().is_empty() && import.rapid_fire.is_none() {
        return Err(Diagnostic::new("this serverData.xml has no setting in it")
            .code(Code::Missing)
            .hint(COPY_AGAIN));
    }
    Ok(import)
}

/// `None` if the text is of another kind. A browser may have put a notice above the XML.
pub(super) fn read(text: &str) -> Option<Result<Import>> {
    let start = text.find(SERVER_TAG)?;
    Some(match Document::parse(&text[start..]) {
        Ok(document) => settings(document.root_element(), start),
        Err(error) => {
            let message = format!("this serverData.xml is cut short or damaged: {error}");
            Err(Diagnostic::new(message).code(Code::Syntax).at(start..start + 1).hint(COPY_AGAIN))
        }
    })
}
