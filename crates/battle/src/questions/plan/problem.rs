//! A plan's request, checked against its scenario.

use diagnostic::{Code, Diagnostic, Result, quoted};

use super::answer::{Fleet, Goal, Group, PlanRequest};
use crate::{
    engine::{AnyBattle, Flight, Holds, Job, MAX_RECORDED, Ruleset, Side, Spoils, Tally, tally},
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
    /// For a raid of one wave, whose ships are chosen from those that the player has.
    pub(super) holds: Option<Holds>,
}

fn refusal(key: &str, message: &str, hint: &str) -> Diagnostic {
    Diagnostic::new(message).hint(hint).of_key(key)
}

pub(crate) fn flight(battle: &dyn Ruleset) -> Option<Flight> {
    battle.aftermath()?.flight()
}

fn check_request(scenario: &Scenario, request: PlanRequest) -> Result<()> {
    Err(if !(0.001..=0.999).contains(&request.win) {
        let hint = "no number of battles can show that a win is certain";
        refusal("win", "the chance of winning must be from 0.1% to 99.9%", hint).code(Code::OutOfRange)
    } else if request.goal.is_profit() && scenario.battle().aftermath().is_none() {
        let message = format!("a battle of {} has no profit", scenario.game());
        refusal("goal", &message, "plan for the least cost or loss")
    } else if request.goal == Goal::ProfitAnHour
        && (request.side == Side::Defender || flight(scenario.battle()).is_none())
    {
        let hint = "give both sides' `coordinates` and the levels of the attacker's drives, or plan for the most profit";
        refusal("goal", "the profit an hour is an attacker's, and needs the time of its flight", hint)
            .code(Code::Missing)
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
                let battle = scenario.battle();
                let is_raid =
                    request.side == Side::Attacker && request.budget.is_none() && battle.waves() == 1;
                let holds = battle.aftermath().filter(|_| is_raid).map(|aftermath| aftermath.holds());
                let mut battles = Vec::from_iter(scenario.battles().map(|(_, battle)| battle.duplicate()));
                // A fleet that scares its prize away wins all the same, so no look at its chance would find this out.
                let rules = scenario
                    .battles()
                    .filter(|_| request.goal.is_profit())
                    .flat_map(|(_, battle)| battle.open_rules());
                let costly = rules.filter(|rule| rule.moves_profit && rule.known_to != Some(request.side));
                battles.extend(costly.flat_map(|rule| rule.others).map(|(_, battle)| battle));
                Ok(Self { battles, request, job, prices, limits, is_priced, holds })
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
        let mut tallies = tallies.collect::<Result<Vec<_>>>()?;
        let side = self.request.side;
        tallies.sort_by(|a, b| a.1.compare(&b.1, side));
        if self.request.goal.is_profit() && tallies[0].1.success(side).p >= self.request.win {
            tallies.sort_by(|a, b| {
                a.1.mean_profit(side).partial_cmp(&b.1.mean_profit(side)).unwrap_or(std::cmp::Ordering::Equal)
            });
        }
        Ok(tallies.swap_remove(0))
    }

    /// A fleet with its odds in the battle that is worst for it.
    pub(super) fn confirm(&self, counts: &[u64], runs: u64) -> Result<Fleet> {
        let side = self.request.side;
        let (battle, tally) = self.worst_battle(counts, runs)?;
        let groups = battle.as_listed(side).into_iter().zip(counts);
        let flight = flight(&*battle.with_counts(side, counts));
        let profit = tally.mean_profit(side);
        let mean = |column: usize| profit.map(|_| tally.extras[column].summary().mean);
        Ok(Fleet {
            cost: self.cost(counts),
            units: groups.map(|(group, &count)| Group { name: group.name.clone(), count }).collect(),
            win: tally.success(side),
            loss: tally.mean_loss(side),
            enemy_loss: tally.mean_loss(side.enemy()),
            profit,
            profit_an_hour: flight
                .zip(profit)
                .filter(|_| side == Side::Attacker)
                .map(|(flight, profit)| flight.an_hour(profit)),
            plunder: mean(Spoils::PLUNDER),
            debris: mean(Spoils::DEBRIS),
            flight,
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
