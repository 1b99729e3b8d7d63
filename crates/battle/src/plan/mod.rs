//! What to send, or to build: a search among fleets, on the exact engines.

mod moves;
mod race;
mod search;

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use diagnostic::{Diagnostic, Result, quoted};
use dice::Rate;
use serde::{Deserialize, Serialize};

use crate::{
    Game, OddsRequest, Scenario, Side, Watch,
    draft::Draft,
    odds::{choose, tally},
    roster::MAX_RECORDED,
    ruleset::Ruleset,
};

/// What makes one winning fleet better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// It costs less.
    #[default]
    Cost,
    /// It loses less.
    Loss,
    /// It gains more, with the debris.
    Profit,
}

/// What to look for.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PlanRequest {
    /// The least chance of winning or, for the defender, of not being beaten.
    pub win: f64,
    /// What to make the best of.
    pub goal: Goal,
    /// Whose fleet to choose.
    pub side: Side,
    /// A sum to build the strongest mix for, whatever the scenario's counts.
    pub budget: Option<f64>,
}

impl Default for PlanRequest {
    fn default() -> Self {
        Self { win: 0.95, goal: Goal::Cost, side: Side::Attacker, budget: None }
    }
}

/// The fleet to choose, and its rivals.
#[derive(Clone, Debug, Serialize)]
pub struct Plan {
    /// What was asked.
    pub request: PlanRequest,
    /// The seed that gives this plan again.
    pub seed: u64,
    /// Whether it wins as often as was asked. If not, it has the best odds that were found.
    pub is_enough: bool,
    /// Whether the groups have costs. If not, each unit counts as 1.
    pub is_priced: bool,
    /// The choice.
    #[serde(flatten)]
    pub fleet: Fleet,
    /// Other mixes that do nearly as well.
    pub near_ties: Vec<Fleet>,
    /// With a budget, all of it spent on each design in turn.
    pub alone: Vec<Fleet>,
    /// How many fleets were tried.
    pub fleets_tried: u64,
}

/// A fleet, with its odds from trials that had no part in the search. With guesses, against the worst.
#[derive(Clone, Debug, Serialize)]
pub struct Fleet {
    /// All resources added up.
    pub cost: f64,
    /// Every group of the side, in the scenario's order.
    pub units: Vec<Group>,
    /// Its chance of winning or, for the defender, of not being beaten.
    pub win: Rate,
    /// Its average loss.
    pub loss: f64,
    /// The enemy's.
    pub enemy_loss: f64,
    /// Its average profit with the debris, in OGame.
    pub profit: Option<f64>,
    /// The battles behind these figures.
    pub runs: u64,
}

/// So many of one group.
#[derive(Clone, Debug, Serialize)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// How many to send or build.
    pub count: u64,
}

/// A count for each of the side's groups.
type Counts = Vec<u64>;

/// A request, checked against its scenario.
struct Problem<'a> {
    scenario: &'a Scenario,
    request: PlanRequest,
    job: &'a OddsRequest,
    cancel: &'a AtomicBool,
    prices: Vec<f64>,
    /// The most of each group.
    limits: Counts,
    is_priced: bool,
}

impl<'a> Problem<'a> {
    fn new(
        scenario: &'a Scenario,
        request: PlanRequest,
        job: &'a OddsRequest,
        cancel: &'a AtomicBool,
    ) -> Result<Self> {
        let refuse = |message: &str, hint: &str| Err(Diagnostic::new(message).hint(hint));
        let groups = &scenario.battle.listings()[request.side];
        let is_priced = groups.iter().any(|group| group.cost.total().is_some());
        if !(0.001..=0.999).contains(&request.win) {
            return refuse(
                "the chance of winning must be from 0.001 to 0.999",
                "no number of trials can show that a win is certain",
            );
        } else if request.goal == Goal::Profit && scenario.game() != Game::Ogame {
            return refuse("only OGame's battles have a profit", "plan for the least cost or loss");
        } else if request.side == Side::Defender && scenario.battles().count() > 1 {
            return refuse(
                "the defence to plan cannot also be guessed at",
                "list its groups under [defender], with no [[guesses]]",
            );
        } else if groups.is_empty() {
            return refuse(
                "the defender has no groups to choose from",
                "list them, each with the most that you can have as its `count`",
            );
        } else if request.budget.is_some() && request.goal != Goal::Cost {
            return refuse(
                "a budget is spent on the best odds, and takes no other goal",
                "leave out the budget or the goal",
            );
        }
        let (mut prices, mut limits) = (Vec::new(), Vec::new());
        for group in groups {
            let Some(price) = group.cost.total().or((!is_priced && request.budget.is_none()).then_some(1.0))
            else {
                return refuse(
                    &format!("{} has no `cost`", quoted(&group.name)),
                    "give each group of this side one; 0 will do for what is free",
                );
            };
            let affordable = request.budget.filter(|_| price > 0.0).map(|budget| (budget / price) as u64);
            prices.push(price);
            limits.push(affordable.map_or(group.count, |count| count.min(group.most)));
        }
        match (request.budget, limits.iter().max()) {
            (Some(_), Some(0)) => refuse(
                "this budget does not pay for one unit",
                "state it in the same terms as the groups' `cost`",
            ),
            (Some(_), Some(&most)) if most > MAX_RECORDED => refuse(
                "this budget buys more than the limit of 100,000,000 units",
                "divide it and the enemy's counts by the same number",
            ),
            _ => Ok(Self { scenario, request, job, cancel, prices, limits, is_priced }),
        }
    }

    fn cost(&self, counts: &[u64]) -> f64 {
        counts.iter().zip(&self.prices).map(|(&count, price)| count as f64 * price).sum()
    }

    /// A fleet's odds, from a seed that the search does not use.
    fn confirm(&self, counts: &[u64], runs: u64) -> Result<Fleet> {
        let (side, job) = (self.request.side, OddsRequest { runs: Some(runs), ..self.job.clone() });
        let names = self.scenario.battle.listings()[side].clone();
        let mut worst: Option<Fleet> = None;
        for (_, battle) in self.scenario.battles() {
            let battle = battle.with_counts(side, counts);
            let watch = Watch { cancel: self.cancel, progress: &mut |_| ControlFlow::Continue(()) };
            let odds = tally(&battle, choose(&battle, job.engine)?, &job, watch)?.odds(battle.game(), &job);
            let wins = (odds.outcomes.attacker.p * odds.runs as f64).round() as u64;
            let fleet = Fleet {
                cost: self.cost(counts),
                units: names
                    .iter()
                    .zip(counts)
                    .map(|(group, &count)| Group { name: group.name.clone(), count })
                    .collect(),
                win: Rate::new(if side == Side::Attacker { wins } else { odds.runs - wins }, odds.runs),
                loss: odds.losses[side].summary().mean,
                enemy_loss: odds.losses[side.enemy()].summary().mean,
                profit: odds.spoils.map(
                    |it| if side == Side::Attacker { it.attacker_profit } else { it.defender_profit }.mean,
                ),
                runs: odds.runs,
            };
            worst = worst
                .filter(|worst| (worst.win.p, -worst.loss) <= (fleet.win.p, -fleet.loss))
                .or(Some(fleet));
        }
        Ok(worst.expect("a scenario has a battle"))
    }
}

/// Searches for a fleet. `job` gives the seed, threads and memory, and `progress` is told the steps done, and their number.
pub fn plan(
    scenario: &Scenario,
    request: PlanRequest,
    job: &OddsRequest,
    cancel: &AtomicBool,
    progress: impl FnMut(u64, u64) + Send,
) -> Result<Plan> {
    let problem = Problem::new(scenario, request, job, cancel)?;
    let plan = search::search(&problem, progress);
    if cancel.load(std::sync::atomic::Ordering::Relaxed) {
        Err(Diagnostic::new("stopped before the plan was made"))
    } else {
        plan
    }
}

impl PlanRequest {
    /// A scenario and its text as they are to be planned: with a budget, each priced design that no group has is on offer too.
    pub fn offered(self, scenario: Scenario, text: &str) -> Result<(Scenario, String)> {
        if self.budget.is_some() {
            let mut draft = Draft::new(text)?;
            let fielded = scenario.battles().flat_map(|(_, battle)| {
                Vec::from_iter(battle.listings().all().map(|group| group.name.clone()))
            });
            if draft.offer_designs(self.side, fielded) {
                let text = draft.text();
                return Ok((Scenario::parse(&text)?, text));
            }
        }
        Ok((scenario, text.into()))
    }
}

impl Plan {
    /// The scenario's text, with the chosen counts in it.
    pub fn scenario(&self, text: &str) -> Result<String> {
        let mut draft = Draft::new(text)?;
        draft.set_counts(
            self.request.side,
            &self.fleet.units.iter().map(|group| group.count).collect::<Vec<_>>(),
        );
        Ok(draft.text())
    }
}
