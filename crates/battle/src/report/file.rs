//! The stored report.
//!
//! A field may be added but never changed. Amounts are in the battle's
//! fixed point, of which [`Report::scale`] make a point.

#![expect(missing_docs, reason = "docs/reports.md describes each key")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use crate::{
    engine::{DamageSplit, PlanetState, Sides, Spoils, Winner},
    questions::Reading,
    rules::Game,
};

pub(crate) const FORMAT: &str = "theorycraft-battle-report";
pub(super) const VERSION: u32 = 1;

/// The most events, and the most units, of a report that has each.
pub const MAX_EVENTS: u64 = 2_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BattleReport")]
pub struct Report {
    pub(super) format: String,
    pub(super) version: u32,
    pub rules: Game,
    pub scale: u64,
    /// As text, since JavaScript's numbers cannot hold every seed.
    pub seed: String,
    pub trial: u64,
    pub place: Option<String>,
    pub day: Option<u64>,
    pub players: Sides<String>,
    pub winner: Winner,
    pub rounds: u64,
    pub attacker: Fleet,
    pub defender: Fleet,
    pub planet: Option<PlanetState>,
    pub spoils: Option<Spoils>,
    pub waves: Vec<Wave>,
    /// The other ways to read the game's open rules that move the odds of this battle. Absent if none was tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub readings: Option<Vec<Reading>>,
    /// The rule that kept the attacker from winning, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// Each side before the battle, as a scenario has it, in a game whose reports show the enemy's designs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub designs: Option<Sides<serde_json::Map<String, serde_json::Value>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportFleet")]
pub struct Fleet {
    pub units: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportGroup")]
pub struct Group {
    pub name: String,
    pub count: u64,
    pub survivors: u64,
}

/// One engagement. Its groups are the report's, in the same order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportWave")]
pub struct Wave {
    pub winner: Winner,
    pub groups: Sides<Vec<Squad>>,
    pub planet: Option<Planet>,
    /// Each round, or each run of rounds where there are very many.
    pub rounds: Vec<Round>,
    /// `None` in a battle that is too large for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<Stored>>,
}

/// A group in one wave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportSquad")]
pub struct Squad {
    pub count: u64,
    pub survivors: u64,
    pub rebuilt: u64,
    /// Whether dock protection kept it out of the battle.
    pub is_docked: bool,
    pub full_hull: u64,
    pub full_shield: u64,
    /// Its units in order, as runs of so many with the same hull and shield. Empty without events.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<[u64; 3]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<[u64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportPlanet")]
pub struct Planet {
    /// Without them, damage takes the population.
    pub has_troops: bool,
    pub energy_capacity: u64,
    pub max_population: u64,
    pub before: PlanetState,
    pub after: PlanetState,
}

/// What happened up to the end of a round, since the last one that is listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportRound")]
pub struct Round {
    pub round: u64,
    pub fire: Sides<Fire>,
    pub survivors: Sides<Vec<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planet: Option<PlanetState>,
}

/// One side's shots, and the points that they took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportFire")]
pub struct Fire {
    pub shots: u64,
    pub shield: f64,
    pub hull: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<DamageSplit>,
    /// The weapons of all its shots added up, in a game whose own reports show that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strength: Option<f64>,
    /// What the enemy's shields stopped of that strength.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absorbed: Option<f64>,
}

impl Report {
    /// The file's text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only text for keys") + "\n"
    }

    /// A result in words.
    pub fn verdict(&self, winner: Winner) -> String {
        match (winner, self.planet) {
            (Winner::Attacker, Some(_)) => format!("{} takes the planet", self.players.attacker),
            (Winner::Attacker, None) => format!("{} wins", self.players.attacker),
            (Winner::Defender, _) => format!("{} wins", self.players.defender),
            (Winner::Draw, _) => "It is a draw".into(),
        }
    }

    pub fn fleets(&self) -> Sides<&[Group]> {
        Sides { attacker: &self.attacker.units, defender: &self.defender.units }
    }

    /// The same report round by round, without its events and its units' states.
    #[must_use]
    pub fn summary(&self) -> Self {
        let squads = |squads: &Vec<Squad>| {
            squads.iter().map(|it| Squad { before: Vec::new(), after: Vec::new(), ..*it }).collect()
        };
        let wave = |wave: &Wave| Wave {
            groups: wave.groups.map(squads),
            rounds: wave.rounds.clone(),
            events: None,
            ..*wave
        };
        Self {
            format: self.format.clone(),
            seed: self.seed.clone(),
            place: self.place.clone(),
            designs: self.designs.clone(),
            players: self.players.clone(),
            attacker: self.attacker.clone(),
            defender: self.defender.clone(),
            waves: self.waves.iter().map(wave).collect(),
            readings: self.readings.clone(),
            why: self.why.clone(),
            ..*self
        }
    }
}
