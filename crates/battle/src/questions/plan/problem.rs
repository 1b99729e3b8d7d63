//! A plan's request, checked against its scenario.

use diagnostic::{Code, Diagnostic, Result, quoted};

use super::answer::{Fleet, Goal, Group, PlanRequest};
use crate::{
    engine::{AnyBattle, Job, MAX_RECORDED, Ruleset, Side, Tally, tally},
    scenario::Scenario,
};

/// A count for each of the side's groups, in the scenario's order.
pub(super) type Counts = Vec<u64>;

pub(super) struct Problem<'a> {
    /// What a fleet must beat: each guess, and then the readings that have turned out to matter.
    pub(super) battles: Vec<AnyBattle>,
    pub(super) request: PlanRequest,
    pub(super) job: Job<'a>,
    pub(super) prices: Vec<f64>,
    /// The most of each group.
    pub(super) limits: Counts,
    pub(super) is_priced: bool,
}

fn refusal(key: &str, message: &str, hint: &str) -> Diagnostic {
    Diagnostic::new(message).hint(hint).of_key(key)
}

fn check_request(scenario: &Scenario, request: PlanRequest) -> Result<()> {
    Err(if !(0.001..=0.999).contains(&request.win) {
        let hint = "no number of battles can show that a win is certain";
        refusal("win", "the chance of winning must be from 0.1% to 99.9%", hint).code(Code::OutOfRange)
    } else if request.goal == Goal::Profit && scenario.battle().aftermath().is_none() {
        let message = format!("a battle of {} has no profit", scenario.game());
        refusal("goal", &message, "plan for the least cost or loss")
    } else if request.side == Side::Defender && scenario.battles().any(|(guess, _)| guess.is_some()) {
        let hint = "list the groups as the defender's own, and remove the guesses";
        refusal("side", "the defence to plan cannot also be guessed at", hint).code(Code::Conflict)
    } else if scenario.battle().listings()[request.side].is_empty() {
        let hint = "list them, each with the most that you can have as its `count`";
        refusal("side", "the defender has no groups to choose from", hint).code(Code::NoUnits)
    } else if request.budget.is_some() && request.goal != Goal::Cost {
        let message = "a budget is spent on the best odds, and takes no other goal";
        refusal("goal", message, "leave out the budget or the goal").code(Code::Conflict)
    } else {
        return Ok(());
    })
}

impl<'a> Problem<'a> {
    pub(super) fn new(scenario: &Scenario, request: PlanRequest, job: Job<'a>) -> Result<Self> {
        check_request(scenario, request)?;
        let groups = scenario.battle().as_listed(request.side);
        let is_priced = groups.iter().any(|group| group.cost.total().is_some());
        let unpriced = (!is_priced && request.budget.is_none()).then_some(1.0);
        let mut prices = Vec::new();
        let mut limits = Vec::new();
        for group in groups {
            let price = group.cost.total().or(unpriced).ok_or_else(|| {
                let error =
                    Diagnostic::new(format!("{} has no `cost`", quoted(&group.name))).code(Code::Missing);
                error.hint("give each group of this side one; 0 will do for what is free")
            })?;
            let affordable = request.budget.filter(|_| price > 0.0).map(|budget| (budget / price) as u64);
            prices.push(price);
            limits.push(affordable.map_or(group.count, |count| count.min(group.most)));
        }
        match (request.budget, limits.iter().max()) {
            (Some(_), Some(0)) => {
                let hint = "state it in the same terms as the groups' `cost`";
                Err(refusal("budget", "this budget does not pay for one unit", hint).code(Code::OutOfRange))
            }
            (Some(_), Some(&most)) if most > MAX_RECORDED => {
                let hint = "divide it and the enemy's counts by the same number";
                Err(refusal("budget", "this budget buys more than the limit of 100,000,000 units", hint)
                    .code(Code::Limit))
            }
            _ => {
                let battles = scenario.battles().map(|(_, battle)| battle.duplicate()).collect();
                Ok(Self { battles, request, job, prices, limits, is_priced })
            }
        }
    }

    pub(super) fn cost(&self, counts: &[u64]) -> f64 {
        counts.iter().zip(&self.prices).map(|(&count, price)| count as f64 * price).sum()
    }

    /// A fleet's trials in one battle, from a seed that the search does not use.
    pub(super) fn try_fleet(&self, battle: &dyn Ruleset, counts: &[u64], runs: u64) -> Result<Tally> {
        tally(&*battle.with_counts(self.request.side, counts), self.job.with_runs(runs))
    }

    /// Those in the battle that is worst for it, and which that is.
    pub(super) fn worst_battle(&self, counts: &[u64], runs: u64) -> Result<(&dyn Ruleset, Tally)> {
        let tallies =
            self.battles.iter().map(|battle| Ok((&**battle, self.try_fleet(&**battle, counts, runs)?)));
        let worst = tallies
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .min_by(|a, b| a.1.compare(&b.1, self.request.side));
        Ok(worst.expect("a scenario has a battle"))
    }

    /// A fleet with its odds in the battle that is worst for it.
    pub(super) fn confirm(&self, counts: &[u64], runs: u64) -> Result<Fleet> {
        let side = self.request.side;
        let (battle, tally) = self.worst_battle(counts, runs)?;
        let groups = battle.as_listed(side).into_iter().zip(counts);
        Ok(Fleet {
            cost: self.cost(counts),
            units: groups.map(|(group, &count)| Group { name: group.name.clone(), count }).collect(),
            win: tally.success(side),
            loss: tally.mean_loss(side),
            enemy_loss: tally.mean_loss(side.enemy()),
            profit: tally.mean_profit(side),
            runs: tally.runs(),
        })
    }

    /// The fleet, or the least more than it that has the wanted chance in new trials. It may owe its place to luck.
    pub(super) fn confirm_or_reinforce(
        &self,
        mut fleets: impl Iterator<Item = Counts>,
        runs: u64,
    ) -> Result<Fleet> {
        let mut fleet = self.confirm(&fleets.next().expect("there is a fleet to confirm"), runs)?;
        while let Some(counts) = fleets.next().filter(|_| fleet.win.p < self.request.win) {
            fleet = self.confirm(&counts, runs)?;
        }
        Ok(fleet)
    }
}

impl Fleet {
    pub(super) fn counts(&self) -> Counts {
        self.units.iter().map(|group| group.count).collect()
    }
}
