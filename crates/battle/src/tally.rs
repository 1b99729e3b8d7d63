//! From the outcomes of many trials to the odds.

use std::sync::Arc;

use dice::{Rate, Sample, Summary};
use indexmap::IndexMap;
use serde::Serialize;

use crate::{DamageSplit, Engine, Game, OddsRequest, Outcome, Side, Sides, Winner, roster::Listing};

/// What will happen in a battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// Whose rules it was fought by.
    pub rules: Game,
    /// The engine that fought it.
    pub engine: Engine,
    /// The seed that, with `runs`, gives these figures again.
    pub seed: u64,
    /// How many times it was fought.
    pub runs: u64,
    /// Who wins.
    pub outcomes: Outcomes,
    /// How many rounds or cycles it takes.
    pub rounds: Summary,
    /// What becomes of the attacker.
    pub attacker: SideOdds,
    /// What becomes of the defender.
    pub defender: SideOdds,
    /// What becomes of Ferion's planet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planet: Option<PlanetOdds>,
}

/// The chance of each result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcomes {
    /// The attacker wins.
    pub attacker: Rate,
    /// Neither does.
    pub draw: Rate,
    /// The defender wins.
    pub defender: Rate,
}

/// What becomes of one side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SideOdds {
    /// Its groups, in the order listed.
    pub units: Vec<GroupOdds>,
    /// The cost of its destroyed units, all resources added up. `None` if no group has a cost.
    pub value_lost: Option<Summary>,
    /// The average loss of each resource that the costs name.
    #[serde(serialize_with = "as_map")]
    pub resources_lost: Vec<(String, f64)>,
    /// Where its fire goes in an average Aleryos battle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<DamageSplit>,
}

pub(crate) fn as_map<S: serde::Serializer>(
    entries: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

/// What becomes of one group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupOdds {
    /// Its name.
    pub name: String,
    /// The units that it starts with.
    pub count: u64,
    /// What one costs, all resources added up.
    pub cost: Option<f64>,
    /// The units that are left.
    pub survivors: Summary,
}

/// What becomes of Ferion's planet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlanetOdds {
    /// The chance that it changes owner.
    pub captured: Rate,
    /// The energy left.
    pub energy: Summary,
    /// The troops left.
    pub troops: Summary,
    /// The population left.
    pub population: Summary,
    /// The buildings left, other than defence buildings.
    pub buildings: Summary,
    /// The defence buildings left.
    pub defence_buildings: Summary,
}

/// The outcomes of one block of trials, a column for each figure.
///
/// The columns are the rounds; each side's groups, then its value lost; and the planet's five figures.
pub(crate) struct Log {
    /// Each group's count and the cost of one unit.
    stakes: Arc<Sides<Vec<(u64, f64)>>>,
    cells: Vec<f64>,
    rows: usize,
    filled: usize,
    wins: [u64; 3],
    damage: Option<Sides<DamageSplit>>,
    columns: usize,
}

const PLANET_COLUMNS: usize = 5;

impl Log {
    /// An empty log for so many trials of the same battle.
    pub(crate) fn with_room(&self, rows: usize) -> Self {
        let cells = vec![0.0; rows * (3 + self.stakes.all().count() + PLANET_COLUMNS)];
        Self { stakes: self.stakes.clone(), cells, rows, filled: 0, wins: [0; 3], damage: None, columns: 0 }
    }

    pub(crate) fn room(&self) -> usize {
        self.rows - self.filled
    }

    /// Adds the damage of trials whose outcomes do not have their own.
    pub(crate) fn add_damage(&mut self, damage: &Sides<DamageSplit>) {
        add_damage(&mut self.damage, damage);
    }

    pub(crate) fn record(&mut self, outcome: &Outcome) {
        let mut column = 0;
        let mut put = |value: f64| {
            self.cells[column * self.rows + self.filled] = value;
            column += 1;
        };
        // Signed integers convert faster.
        let float = |count: u64| count as i64 as f64;
        put(float(outcome.rounds));
        for side in Side::BOTH {
            let mut value_lost = 0.0;
            for (&left, &(count, cost)) in outcome.survivors[side].iter().zip(&self.stakes[side]) {
                put(float(left));
                value_lost += float(count - left) * cost;
            }
            put(value_lost);
        }
        if let Some(left) = outcome.planet {
            for figure in [left.energy, left.troops, left.population, left.buildings, left.defence_buildings]
            {
                put(float(figure));
            }
        }
        if let Some(damage) = &outcome.damage {
            self.add_damage(damage);
        }
        self.wins[outcome.winner as usize] += 1;
        (self.filled, self.columns) = (self.filled + 1, column);
    }
}

fn add_damage(total: &mut Option<Sides<DamageSplit>>, more: &Sides<DamageSplit>) {
    let total = total.get_or_insert_default();
    total.attacker.add(&more.attacker);
    total.defender.add(&more.defender);
}

/// The trials so far.
pub(crate) struct Tally<'a> {
    listings: Sides<Vec<&'a Listing>>,
    wins: [u64; 3],
    columns: Vec<Sample>,
    damage: Option<Sides<DamageSplit>>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(listings: Sides<Vec<&'a Listing>>) -> Self {
        Self { listings, wins: [0; 3], columns: Vec::new(), damage: None }
    }

    pub(crate) fn blank_log(&self) -> Log {
        let stake = |group: &&Listing| (group.count, group.cost.total().unwrap_or(0.0));
        let stakes = Arc::new(self.listings.map(|groups| groups.iter().map(stake).collect()));
        Log { stakes, cells: Vec::new(), rows: 0, filled: 0, wins: [0; 3], damage: None, columns: 0 }
    }

    pub(crate) fn add(&mut self, log: &Log) {
        self.columns.resize_with(log.columns, Sample::default);
        for (sample, values) in self.columns.iter_mut().zip(log.cells.chunks(log.rows)) {
            sample.extend(values);
        }
        self.wins = std::array::from_fn(|winner| self.wins[winner] + log.wins[winner]);
        if let Some(damage) = &log.damage {
            add_damage(&mut self.damage, damage);
        }
    }

    pub(crate) fn runs(&self) -> u64 {
        self.wins.iter().sum()
    }

    fn rate(&self, winner: Winner) -> Rate {
        Rate::new(self.wins[winner as usize], self.runs())
    }

    pub(crate) fn win_rate(&self) -> Rate {
        self.rate(Winner::Attacker)
    }

    pub(crate) fn odds(&self, rules: Game, request: &OddsRequest) -> Odds {
        let summaries: Vec<Summary> = self.columns.iter().map(Sample::summary).collect();
        let (attacker, rest) = summaries[1..].split_at(self.listings.attacker.len() + 1);
        let (defender, planet) = rest.split_at(self.listings.defender.len() + 1);
        let planet = <[Summary; PLANET_COLUMNS]>::try_from(planet).ok();
        Odds {
            rules,
            engine: request.engine,
            seed: request.seed,
            runs: self.runs(),
            outcomes: Outcomes {
                attacker: self.win_rate(),
                draw: self.rate(Winner::Draw),
                defender: self.rate(Winner::Defender),
            },
            rounds: summaries[0],
            attacker: self.side_odds(Side::Attacker, attacker),
            defender: self.side_odds(Side::Defender, defender),
            planet: planet.map(|[energy, troops, population, buildings, defence_buildings]| PlanetOdds {
                captured: self.win_rate(),
                energy,
                troops,
                population,
                buildings,
                defence_buildings,
            }),
        }
    }

    fn side_odds(&self, side: Side, columns: &[Summary]) -> SideOdds {
        let (mut units, mut resources) = (Vec::new(), IndexMap::new());
        for (group, &survivors) in self.listings[side].iter().zip(columns) {
            for (resource, amount) in group.cost.0.iter().filter(|(resource, _)| !resource.is_empty()) {
                *resources.entry(resource.clone()).or_default() +=
                    amount * (group.count as f64 - survivors.mean);
            }
            units.push(GroupOdds {
                name: group.name.clone(),
                count: group.count,
                cost: group.cost.total(),
                survivors,
            });
        }
        SideOdds {
            value_lost: columns.last().copied().filter(|_| units.iter().any(|group| group.cost.is_some())),
            resources_lost: resources.into_iter().collect(),
            damage: self.damage.map(|damage| damage[side].points_a_trial(self.runs())),
            units,
        }
    }
}
