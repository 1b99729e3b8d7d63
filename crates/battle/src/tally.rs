//! From the outcomes of many trials to the odds.

use dice::{Rate, Sample, Summary};
use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    DamageSplit, Engine, Game, OddsRequest, Side, Sides, Winner,
    log::{Log, add_damage},
    roster::Listing,
};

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
    /// What OGame's battle leaves behind, and the profit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spoils: Option<SpoilsOdds>,
    /// The chance that each wave wins its own battle, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waves: Vec<Rate>,
    /// The guess at the defender that these figures are for: the worst for the attacker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<String>,
    /// Each guess's odds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<Odds>,
    /// Each side's losses from trial to trial: their value, or their number if nothing has a cost.
    #[serde(skip)]
    pub(crate) losses: Sides<Sample>,
}

impl Odds {
    /// What becomes of a side.
    pub(crate) fn side(&self, side: Side) -> &SideOdds {
        if side == Side::Attacker { &self.attacker } else { &self.defender }
    }
}

/// What OGame's battles leave behind. Sums are of metal, crystal and deuterium together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SpoilsOdds {
    /// The debris field.
    pub debris: Summary,
    /// The recyclers that it takes.
    pub recyclers: Summary,
    /// What the attacker carries off.
    pub plunder: Summary,
    /// The chance of a moon, for a planet that has none.
    pub moon_chance: Summary,
    /// The defender's loss, less the defences that are rebuilt.
    pub defender_loss: Summary,
    /// Plunder and debris less losses.
    pub attacker_profit: Summary,
    /// The same if the attacker does not collect the debris.
    pub attacker_profit_without_debris: Summary,
    /// Debris less losses and plunder.
    pub defender_profit: Summary,
    /// The same if the defender does not collect the debris.
    pub defender_profit_without_debris: Summary,
    /// The average debris, as metal, crystal and deuterium.
    pub debris_by_resource: [f64; 3],
    /// The average plunder, likewise.
    pub plunder_by_resource: [f64; 3],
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

/// The trials so far.
pub(crate) struct Tally<'a> {
    listings: Sides<Vec<&'a Listing>>,
    wins: [u64; 3],
    waves_won: Vec<u64>,
    columns: Vec<Sample>,
    damage: Option<Sides<DamageSplit>>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(listings: Sides<Vec<&'a Listing>>) -> Self {
        Self { listings, wins: [0; 3], waves_won: Vec::new(), columns: Vec::new(), damage: None }
    }

    pub(crate) fn add(&mut self, log: &Log) {
        self.waves_won.resize(log.waves_won.len(), 0);
        self.waves_won.iter_mut().zip(&log.waves_won).for_each(|(sum, won)| *sum += won);
        self.columns.resize_with(log.columns().len(), Sample::default);
        for (sample, values) in self.columns.iter_mut().zip(log.columns()) {
            sample.extend(values);
        }
        for winner in [Winner::Attacker, Winner::Defender, Winner::Draw] {
            self.wins[winner as usize] += log.wins(winner);
        }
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
        let (defender, rest) = rest.split_at(self.listings.defender.len() + 1);
        let (planet, losses) =
            (<[Summary; 5]>::try_from(rest).ok(), [attacker.len(), attacker.len() + defender.len()]);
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
            spoils: rest.try_into().ok().map(crate::Spoils::odds),
            waves: self.waves_won.iter().map(|&won| Rate::new(won, self.runs())).collect(),
            guess: None,
            guesses: Vec::new(),
            losses: Sides::new(|side| self.columns[losses[side as usize]].clone()),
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
