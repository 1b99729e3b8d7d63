//! One player's units, research and bonuses, from whichever kind of text, and the scenario's keys for them.

use std::{collections::BTreeMap, ops::Range};

use indexmap::IndexMap;
use input::{Content, Value};

use crate::{
    engine::Side,
    import::found::{Part, TECH_KEYS, table},
    rules::ogame::{RESOURCES, Unit},
};

/// The game's id of each key of `tech`.
pub(super) const RESEARCH: [(u64, &str); 7] = [
    (109, "weapons"),
    (110, "shielding"),
    (111, "armour"),
    (114, "hyperspace"),
    (115, "combustion_drive"),
    (117, "impulse_drive"),
    (118, "hyperspace_drive"),
];

/// By the game's ids.
pub(super) const CLASSES: [&str; 4] = ["none", "collector", "general", "discoverer"];
pub(super) const ALLIANCE_CLASSES: [&str; 4] = ["none", "warriors", "traders", "researchers"];

/// The levels of weapons, shielding and armour that a General has, before any booster, and that Warriors have.
const GENERALS_LEVELS: f64 = 2.0;
const WARRIORS_LEVELS: u64 = 1;

/// The keys of a lifeform bonus.
pub(super) const BONUS_KEYS: [&str; 6] = ["weapon", "shield", "hull", "cargo", "speed", "fuel"];

/// In percent, in the order of [`BONUS_KEYS`].
pub(super) type Bonus = [f64; 6];

#[derive(Clone)]
pub(super) struct Stack {
    pub(super) unit: Unit,
    pub(super) count: u64,
    pub(super) span: Range<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Player {
    /// By id.
    pub(super) stacks: BTreeMap<u64, Stack>,
    pub(super) levels: IndexMap<&'static str, u64>,
    /// Whether a level that is not among those is 0.
    pub(super) is_research_whole: bool,
    pub(super) class: Option<&'static str>,
    pub(super) alliance_class: Option<&'static str>,
    /// In percent.
    pub(super) class_booster: Option<f64>,
    /// By unit, if the text is of a kind that has them.
    pub(super) lifeforms: Option<IndexMap<&'static str, Bonus>>,
    pub(super) coordinates: Option<String>,
    pub(super) resources: [Option<u64>; 3],
    /// The keys that only a defender has, but for `resources`.
    pub(super) planet: Value,
}

pub(super) fn switch(key: &str, is_on: bool) -> Value {
    Value::new(key, Content::Switch(is_on))
}

/// One under 1% gets its sign, so that it is not doubted as a fraction.
fn percent_value(key: &str, percent: f64) -> Value {
    if 0.0 < percent && percent < 1.0 {
        Value::new(key, format!("{percent}%").as_str())
    } else {
        Value::new(key, percent)
    }
}

fn bonus_value(key: &str, bonus: Bonus) -> Value {
    let [alike @ .., fuel] = bonus;
    if fuel == 0.0 && alike.iter().all(|&percent| percent == alike[0]) {
        return percent_value(key, alike[0]);
    }
    let figures = BONUS_KEYS.into_iter().zip(bonus).filter(|&(_, percent)| percent != 0.0);
    table(key, figures.map(|(key, percent)| percent_value(key, percent)))
}

impl Player {
    /// Makes researched levels of those that include the classes', which the scenario adds again.
    pub(super) fn take_off_class_levels(&mut self) {
        let boosted = GENERALS_LEVELS * (1.0 + self.class_booster.unwrap_or(0.0) / 100.0);
        let generals = if self.class == Some("general") { boosted as u64 } else { 0 };
        let added = generals + if self.alliance_class == Some("warriors") { WARRIORS_LEVELS } else { 0 };
        if TECH_KEYS.iter().all(|key| self.levels.get(key).is_some_and(|&level| level >= added)) {
            TECH_KEYS.iter().for_each(|key| self.levels[key] -= added);
        } else if added > 0 {
            // Levels this low cannot include them, and it is the levels that were fought with.
            self.class = None;
            self.alliance_class = None;
        }
        self.class.get_or_insert("none");
        self.alliance_class.get_or_insert("none");
    }

    pub(super) fn has_resources(&self) -> bool {
        self.resources != [None; 3]
    }

    fn tech(&self) -> Value {
        let levels =
            RESEARCH.iter().filter_map(|(_, key)| Some(Value::new(key, *self.levels.get(key)? as f64)));
        table("tech", levels)
    }

    /// Those that a side and an ally's group both have.
    fn own_keys(&self) -> impl Iterator<Item = Value> {
        let keys = [
            self.coordinates.as_deref().map(|it| Value::new("coordinates", it)),
            self.class.map(|it| Value::new("class", it)),
            self.alliance_class.map(|it| Value::new("alliance_class", it)),
            self.class_booster.map(|it| percent_value("class_booster", it)),
        ];
        keys.into_iter().flatten()
    }

    /// As a side of a scenario. `start` is where its text starts.
    pub(super) fn part(&self, side: Side, start: Range<usize>) -> Part {
        let mut keys = Vec::new();
        if side == Side::Defender {
            keys.extend(self.planet.entries().iter().cloned());
            let amounts = RESOURCES.into_iter().zip(self.resources);
            let amounts = amounts.map(|(key, amount)| Value::new(key, amount.unwrap_or(0) as f64));
            keys.extend(self.has_resources().then(|| table("resources", amounts)));
        }
        keys.extend(self.own_keys());
        if let Some(lifeforms) = &self.lifeforms {
            let raised = lifeforms.iter().filter(|(_, bonus)| **bonus != Bonus::default());
            keys.push(table("lifeforms", raised.map(|(key, &bonus)| bonus_value(key, bonus))));
        }
        let group = |Stack { unit, count, span }: &Stack| {
            let keys = [Value::new("name", unit.key), Value::new("count", *count as f64)];
            table("units", keys.map(|key| key.at(span.clone()))).at(span.clone())
        };
        let has_research = self.is_research_whole || !self.levels.is_empty();
        Part {
            side,
            units: self.stacks.values().map(group).collect(),
            tech: has_research.then(|| self.tech()),
            is_tech_whole: self.is_research_whole,
            keys: table("", keys),
            unseen: Vec::from_iter((!has_research).then_some("research")),
            start,
            ..Part::default()
        }
    }

    /// As the groups of an allied fleet. Each states everything, so that it has nothing of its side's.
    pub(super) fn allied_groups(&self, fleet: &str, sides_own: &Self) -> Vec<Value> {
        let mut ally = self.clone();
        sides_own.levels.keys().for_each(|key| _ = ally.levels.entry(key).or_insert(0));
        ally.class.get_or_insert("none");
        ally.alliance_class.get_or_insert("none");
        ally.class_booster.get_or_insert(0.0);
        let group = |Stack { unit, count, span }: &Stack| {
            let bonus = self.lifeforms.as_ref().and_then(|it| it.get(unit.key)).copied().unwrap_or_default();
            let keys = [
                Value::new("name", format!("{} of {fleet}", unit.key).as_str()),
                Value::new("unit", unit.key),
                Value::new("count", *count as f64),
                Value::new("fleet", fleet),
                ally.tech(),
                table("bonus", BONUS_KEYS.into_iter().zip(bonus).map(|(key, it)| Value::new(key, it))),
            ];
            table("units", keys.into_iter().chain(ally.own_keys()).map(|key| key.at(span.clone())))
                .at(span.clone())
        };
        self.stacks.values().map(group).collect()
    }
}
