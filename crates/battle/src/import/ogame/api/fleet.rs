//! The fleet screen's "API 1" and "API 2". Both list all that is on the planet, with researched levels.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::Value;
use serde_json::{Map, Value as Json};

use super::json::{COPY_AGAIN, Node};
use crate::{
    engine::Side,
    import::{
        found::Import,
        ogame::player::{Player, RESEARCH},
    },
    rules::Game,
};

const CLASS_FIELDS: [&str; 2] = ["characterClassId", "allianceClassId"];

/// The ids of research lie between those of buildings and ships.
const RESEARCH_IDS: Range<u64> = 100..200;

/// A `fleetspeed` of 10 is full speed.
const PERCENT_A_STEP: f64 = 10.0;

/// The bonuses of a defender's lifeform buildings, whose formulas are not known.
const UNMODELLED: [(&str, &str); 4] = [
    ("recycleAttackerFleet", "collects some of the debris"),
    ("moonChanceIncrease", "raises the chance of a moon"),
    ("spaceDockExtender", "makes the wreck field larger"),
    ("denCapacity", "hides some resources"),
];

/// Warns of each such bonus that an export of the API 2 kind has.
pub(super) fn unmodelled(export: &Node) -> Vec<Diagnostic> {
    let is_above_0 = |node: &Node| node.number().is_ok_and(|number| number > 0.0);
    let warn = |(key, effect)| {
        let bonus = export.get("bonuses")?.get(key)?;
        let has_any = is_above_0(&bonus) || bonus.children().is_ok_and(|parts| parts.iter().any(is_above_0));
        let warning =
            Diagnostic::new(format!("a lifeform bonus of the defender {effect}, which is not counted"));
        has_any.then(|| warning.code(Code::Approximate).at(bonus.start))
    };
    UNMODELLED.into_iter().filter_map(warn).collect()
}

impl Player {
    /// Reads the lifeform bonuses of an export of the API 2 kind.
    pub(super) fn read_exported_bonuses(&mut self, export: &Node) -> Result<()> {
        self.read_bonuses(&[export.children_of("ships")?, export.children_of("defenses")?].concat())?;
        self.read_booster(export.get("bonuses").and_then(|bonuses| bonuses.get("characterClassBooster")))
    }
}

fn import(mut player: Player, side: Side, export: &Node) -> Import {
    player.is_research_whole = RESEARCH.iter().all(|(_, key)| player.levels.contains_key(key));
    if side == Side::Attacker {
        player.keep_what_flies();
    }
    Import::new(Game::Ogame, vec![player.part(side, export.start.clone())], Vec::new())
}

pub(super) fn api_2(export: &Node, side: Side) -> Result<Import> {
    let mut player = Player::default();
    player.read_coordinates(export.get("coords"))?;
    player.read_classes(export, CLASS_FIELDS)?;
    player.read_exported_bonuses(export)?;
    for level in export.children_of("researches")? {
        player.add_level(level.id()?, &level)?;
    }
    for row in
        [export.need("ships")?.children()?, export.children_of("defenses")?, export.children_of("missiles")?]
            .concat()
    {
        player.add_units(row.id()?, &row.or_within("amount")?, &row)?;
    }
    let mut import = import(player, side, export);
    let part = &mut import.parts[0];
    match (side, export.get("fleetspeed")) {
        (Side::Attacker, Some(speed)) => {
            part.keys.set(Value::new("throttle", speed.number()? * PERCENT_A_STEP).at(export.start.clone()));
        }
        (Side::Attacker, None) => {}
        (Side::Defender, _) => {
            part.unseen.extend(export.get("defenses").is_none().then_some("defence"));
            import.warnings = unmodelled(export);
        }
    }
    Ok(import)
}

/// Pairs of `key;value`, joined by `|`. `start` is where the text has them.
pub(super) fn api_1(pairs: &str, start: Range<usize>, side: Side) -> Result<Import> {
    let mut fields = Map::new();
    for pair in pairs.split('|').map(str::trim).filter(|pair| !pair.is_empty()) {
        let refuse =
            |what| Diagnostic::new(format!("{} {what}", quoted(pair))).at(start.clone()).hint(COPY_AGAIN);
        let (key, value) =
            pair.split_once(';').ok_or_else(|| refuse("is no pair such as `206;120`").code(Code::Syntax))?;
        if fields.insert(key.into(), value.into()).is_some() {
            return Err(refuse("is listed twice").code(Code::Conflict));
        }
    }
    let fields = Json::Object(fields);
    let export = Node::root(&fields, start.clone());
    let mut player = Player::default();
    player.read_coordinates(export.get("coords"))?;
    player.read_classes(&export, CLASS_FIELDS)?;
    for field in
        export.children()?.iter().filter(|it| it.key != "coords" && !CLASS_FIELDS.contains(&&*it.key))
    {
        match field.id()? {
            id if RESEARCH_IDS.contains(&id) => player.add_level(id, field)?,
            id => player.add_units(id, field, field)?,
        }
    }
    let has_defence = player.stacks.values().any(|stack| stack.unit.kind.is_defence());
    let mut import = import(player, side, &export);
    import.parts[0].unseen.extend((side == Side::Defender && !has_defence).then_some("defence"));
    let warning = Diagnostic::new("API 1 leaves out the alliance's class and the lifeform bonuses");
    import.warnings.push(warning.code(Code::Approximate).at(start).hint("if you have either, paste API 2"));
    Ok(import)
}
