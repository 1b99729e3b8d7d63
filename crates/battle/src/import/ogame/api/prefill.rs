//! The `#prefill=` links with which add-ons open a simulator.

use std::ops::Range;

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use diagnostic::{Code, Diagnostic, Result};
use percent_encoding::percent_decode_str;
use serde_json::Value as Json;

use super::{fields::allied, json::Node};
use crate::{
    engine::{MAX_GROUPS, Side},
    import::{
        found::{Import, TECH_KEYS},
        ogame::player::Player,
    },
    rules::Game,
};

pub(super) const MARK: &str = "#prefill=";

const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The JSON in what follows the [`MARK`], which may be in either alphabet and broken into lines.
pub(super) fn decode(rest: &str, start: Range<usize>) -> Result<Json> {
    let encoded = percent_decode_str(rest.split('&').next().unwrap_or_default()).decode_utf8_lossy();
    let encoded = encoded.replace('-', "+").replace('_', "/");
    let decode = |encoded: &str| {
        let bytes = BASE_64.decode(encoded).ok()?;
        // Browsers encode each character as one byte.
        let latin = || serde_json::from_str(&String::from_iter(bytes.iter().map(|&byte| char::from(byte))));
        serde_json::from_slice(&bytes).or_else(|_| latin()).ok()
    };
    decode(&String::from_iter(encoded.split_whitespace())).ok_or_else(|| {
        let error = Diagnostic::new("this link is cut short or damaged").code(Code::Syntax);
        error.at(start).hint("copy the whole link again, and nothing after it")
    })
}

fn participant(fleet: &Node, side: Side) -> Result<Player> {
    let mut player = Player::default();
    player.read_coordinates(fleet.get("planet"))?;
    player.read_resources(fleet.get("resources"))?;
    if !fleet.get("characterClassesEnabled").is_some_and(|it| it.number() == Ok(0.0)) {
        player.read_classes(fleet, ["class", "allianceClass"])?;
    }
    player.read_lifeforms(fleet)?;
    for level in fleet.children_of("research")? {
        player.add_level(level.id()?, &level.or_within("level")?)?;
    }
    for key in ["ships", "defence", "defense", "defenses"] {
        for row in fleet.children_of(key)? {
            player.add_units(row.id()?, &row.or_within("count")?, &row)?;
        }
    }
    if side == Side::Attacker {
        player.keep_what_flies();
    }
    player.class_booster.get_or_insert(0.0);
    player.take_off_class_levels();
    Ok(player)
}

pub(super) fn read(link: &Node) -> Result<Import> {
    let mut import = Import::new(Game::Ogame, Vec::new(), Vec::new());
    for (key, side) in [("0", Side::Attacker), ("1", Side::Defender)] {
        let Some(list) = link.get(key) else { continue };
        let mut fleets = Vec::new();
        let nodes = list.children()?;
        for fleet in nodes.iter().take(MAX_GROUPS + 1) {
            let player = participant(fleet, side)?;
            if !fleets.is_empty() && !TECH_KEYS.iter().all(|key| player.levels.contains_key(key)) {
                let hint = "fill in its research in the simulator, and copy the link again";
                return Err(fleet
                    .error("is an allied fleet whose research is not known")
                    .code(Code::Missing)
                    .hint(hint));
            }
            fleets.push((None, player));
        }
        // An add-on leaves the defender to a report's key, and gives only the coordinates.
        if fleets.iter().all(|(_, it)| it.stacks.is_empty() && it.levels.is_empty() && !it.has_resources()) {
            let warning =
                Diagnostic::new(format!("this link does not hold the {}", side.key())).code(Code::Missing);
            import.warnings.push(warning.at(link.start.clone()).hint("paste that side's own text as well"));
            continue;
        }
        let mut part = allied(side, &fleets, &list)?;
        let has = |keys: &[&str]| keys.iter().any(|key| nodes[0].get(key).is_some());
        let has_defence = fleets[0].1.stacks.values().any(|stack| stack.unit.kind.is_defence());
        let shown = [
            ("fleet", has(&["ships"])),
            ("defence", has_defence || has(&["defence", "defense", "defenses"])),
        ];
        let unseen = shown.into_iter().filter(|&(_, is_shown)| !is_shown).map(|(name, _)| name);
        part.unseen.splice(..0, unseen.filter(|&name| side == Side::Defender || name == "fleet"));
        import.parts.push(part);
    }
    if import.parts.is_empty() {
        let error =
            Diagnostic::new("this link has no fleet in it").code(Code::Missing).at(link.start.clone());
        return Err(error.hint("paste the text of the report, or the fleet screen's API 2"));
    }
    Ok(import)
}
