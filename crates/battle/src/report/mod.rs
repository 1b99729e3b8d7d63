//! One battle, kept whole: who fought, every event, and how it ended.
//!
//! The types here are the stored file, so a field may be added but never changed. Amounts are in the game's
//! fixed point, of which [`Report::scale`] make a point.

#![expect(missing_docs, reason = "docs/reports.md describes each key")]

mod check;
mod field;
mod pick;
mod playback;
mod record;
mod stored;

use diagnostic::{Diagnostic, Result};
pub use pick::{Pick, fight};
pub use playback::{Frame, GroupFrame, Playback};
pub(crate) use record::record;
use serde::{Deserialize, Serialize};
pub use stored::Stored;

use crate::{DamageSplit, Game, PlanetState, Side, Sides, Spoils, Winner};

const FORMAT: &str = "theorycraft-battle-report";
const VERSION: u32 = 1;

/// The most events, and the most units, of a report that has each.
pub const MAX_EVENTS: u64 = 2_000_000;

/// The most bytes of a stored one.
pub const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    format: String,
    version: u32,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fleet {
    pub units: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub count: u64,
    pub survivors: u64,
}

/// One engagement. Its groups are the report's, in the same order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Planet {
    /// Without them, damage takes the population.
    pub has_troops: bool,
    pub energy_capacity: u64,
    pub max_population: u64,
    pub before: PlanetState,
    pub after: PlanetState,
}

/// What happened up to the end of a round, since the last one that is listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub round: u64,
    pub fire: Sides<Fire>,
    pub survivors: Sides<Vec<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planet: Option<PlanetState>,
}

/// One side's shots, and the points that they took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fire {
    pub shots: u64,
    pub shield: f64,
    pub hull: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<DamageSplit>,
}

fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("this is no battle report, or a damaged one: {why}"))
        .hint("`battle fight --save` writes one; the same scenario, seed and trial give it again")
}

impl Report {
    /// The file's text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only text for keys") + "\n"
    }

    /// Reads a stored report, and checks that its events lead to its end.
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Heading {
            format: String,
            version: u64,
        }
        let Heading { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err(damaged(format!("its format is {}", diagnostic::quoted(&format))));
        }
        if version > VERSION.into() {
            let message =
                format!("this report has version {version}, and this program reads up to {VERSION}");
            return Err(Diagnostic::new(message).hint("it is from a newer theorycraft; update this one"));
        }
        // Few bytes of JSON can stand for many in memory, so lists and their entries are counted first.
        let count = |mark| text.bytes().filter(|&byte| byte == mark).count() as u64;
        if count(b'[') > 3 * MAX_EVENTS + (1 << 16) || count(b',') > 32 * MAX_EVENTS {
            return Err(damaged("it has more than the limit of 2,000,000 events"));
        }
        let report: Self = serde_json::from_str(text).map_err(damaged)?;
        check::check(&report).map_err(damaged)?;
        Ok(report)
    }

    pub fn fleets(&self) -> Sides<&[Group]> {
        Sides { attacker: &self.attacker.units, defender: &self.defender.units }
    }

    /// A flat record for each group: at the start of each wave as round 0, and after each round.
    pub fn rows(&self) -> Vec<serde_json::Value> {
        let mut rows = Vec::new();
        for (number, wave) in (1..).zip(&self.waves) {
            let start = wave.groups.map(|squads| squads.iter().map(|squad| squad.count).collect());
            for (round, left) in [(0, &start)]
                .into_iter()
                .chain(wave.rounds.iter().map(|round| (round.round, &round.survivors)))
            {
                for side in Side::BOTH {
                    let row = |(group, left): (&Group, _)| serde_json::json!({ "wave": number, "round": round, "side": side, "name": group.name, "left": left });
                    rows.extend(self.fleets()[side].iter().zip::<&Vec<u64>>(&left[side]).map(row));
                }
            }
        }
        rows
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
            players: self.players.clone(),
            attacker: self.attacker.clone(),
            defender: self.defender.clone(),
            waves: self.waves.iter().map(wave).collect(),
            ..*self
        }
    }
}
