//! From the outcomes of many trials to the odds.

use dice::{Rate, Sample, Summary};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{enemies::Unknowns, readings::Reading, spoils::SpoilsOdds};
use crate::{
    engine::{Aftermath, DamageSplit, Engine, Flight, Job, PlanetState, Ruleset, Side, Sides, Tally, Winner},
    rules::Game,
};

/// What will happen in a battle.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
    /// Each player's part, on a side that has several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fleets: Vec<AllyOdds>,
    /// The chance that each wave wins its own battle, if there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waves: Vec<Rate>,
    /// The guess at the defender that these figures are for: the worst for the attacker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<String>,
    /// Each guess's odds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<Odds>,
    /// The guesses that were not fought, because the job was stopped first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses_not_reached: Vec<String>,
    /// What is not known of the enemy, if any of its figures is a range. The odds are then over the ranges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknowns: Option<Unknowns>,
    /// The other ways to read the game's open rules that move the attacker's chance.
    pub readings: Vec<Reading>,
    /// What was worked out from the scenario, such as the range of a rule that real hits allow.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<String>,
    /// Why the attacker has no chance, if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// Each side's losses from trial to trial: their value, or their number if nothing has a cost.
    #[serde(skip)]
    pub(crate) losses: Sides<Sample>,
}

/// The chance of each result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SideOdds {
    /// Its groups, in the order listed.
    pub units: Vec<GroupOdds>,
    /// The cost of its destroyed units, all resources added up. `None` if no group has a cost.
    pub value_lost: Option<Summary>,
    /// The average loss of each resource that the costs name.
    #[serde(serialize_with = "as_map")]
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub resources_lost: Vec<(String, f64)>,
    /// Where its fire goes in an average Aleryos battle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<DamageSplit>,
}

fn as_map<S: serde::Serializer>(
    entries: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

/// What becomes of one group.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GroupOdds {
    /// Its name.
    pub name: String,
    /// The units that it starts with. For a range, it is their average.
    pub count: u64,
    /// What one costs, all resources added up.
    pub cost: Option<f64>,
    /// The units that are left.
    pub survivors: Summary,
}

/// One player's part in an allied battle, on average.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AllyOdds {
    /// Which side it is on.
    pub side: Side,
    /// Its fleet's name.
    pub name: String,
    /// The cost of its destroyed units.
    pub value_lost: f64,
    /// Its flight, if it attacks and that is known.
    pub flight: Option<Flight>,
    /// Its share of the plunder, by its surviving holds.
    pub plunder: f64,
}

/// What becomes of Ferion's planet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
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

impl Odds {
    pub(crate) fn new(rules: Game, battle: &dyn Ruleset, tally: &Tally, job: Job) -> Self {
        let extras: Vec<Summary> = tally.extras.iter().map(Sample::summary).collect();
        let planet = |[energy, troops, population, buildings, defence_buildings]: [Summary; 5]| PlanetOdds {
            captured: tally.rate(Winner::Attacker),
            energy,
            troops,
            population,
            buildings,
            defence_buildings,
        };
        let sides = Sides::new(|side| SideOdds::new(battle, tally, side));
        let aftermath = battle.aftermath();
        Self {
            rules,
            fleets: aftermath.as_ref().map_or(Vec::new(), |it| allies(&**it, &sides, &extras)),
            engine: job.engine,
            seed: job.seed,
            runs: tally.runs(),
            outcomes: Outcomes {
                attacker: tally.rate(Winner::Attacker),
                draw: tally.rate(Winner::Draw),
                defender: tally.rate(Winner::Defender),
            },
            rounds: tally.rounds.summary(),
            attacker: sides.attacker,
            defender: sides.defender,
            planet: extras[..].try_into().ok().map(planet),
            spoils: aftermath.map(|aftermath| SpoilsOdds::new(&*aftermath, &extras)),
            waves: tally.waves_won.iter().map(|&won| Rate::new(won, tally.runs())).collect(),
            guess: None,
            guesses: Vec::new(),
            guesses_not_reached: Vec::new(),
            unknowns: None,
            readings: Vec::new(),
            assumptions: battle.assumptions(),
            why: None,
            losses: tally.losses.clone(),
        }
    }

    /// What becomes of a side.
    pub fn side(&self, side: Side) -> &SideOdds {
        if side == Side::Attacker { &self.attacker } else { &self.defender }
    }
}

impl PlanetOdds {
    /// What is left of each figure, with its key.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, Summary)> + use<> {
        PlanetState::KEYS.into_iter().zip([
            self.energy,
            self.troops,
            self.population,
            self.buildings,
            self.defence_buildings,
        ])
    }
}

impl SideOdds {
    fn new(battle: &dyn Ruleset, tally: &Tally, side: Side) -> Self {
        let mut groups: Vec<_> =
            battle.listings()[side].iter().copied().zip(&tally.survivors[side]).collect();
        groups.sort_by_key(|(group, _)| group.place);
        let mut units = Vec::new();
        let mut resources = IndexMap::new();
        for (group, survivors) in groups {
            let survivors = survivors.summary();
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
        Self {
            value_lost: units.iter().any(|group| group.cost.is_some()).then(|| tally.losses[side].summary()),
            resources_lost: resources.into_iter().collect(),
            damage: tally.damage.map(|damage| damage[side].points_a_trial(battle.scale(), tally.runs())),
            units,
        }
    }
}

/// The last of the `extras` are the parties' plunder.
fn allies(aftermath: &dyn Aftermath, sides: &Sides<SideOdds>, extras: &[Summary]) -> Vec<AllyOdds> {
    let parties = aftermath.parties();
    let lost = |group: &GroupOdds| (group.count as f64 - group.survivors.mean) * group.cost.unwrap_or(0.0);
    let allies =
        parties.iter().zip(&extras[extras.len() - parties.len()..]).map(|(party, plunder)| AllyOdds {
            side: party.side,
            name: party.name.clone(),
            value_lost: party.groups.iter().map(|&place| lost(&sides[party.side].units[place])).sum(),
            flight: party.flight,
            plunder: plunder.mean,
        });
    allies.collect()
}
