//! Fleets tried on common dice, each only for as long as it might beat the leader.

use dice::{Vectors, trials::Halt};
use rustc_hash::FxHashMap;

use super::{
    fleet::{Fleet, Squadron},
    problem::{Case, Problem},
};
use crate::{
    engine::{Log, PlanetOutline, Player, Ruleset, Side, Winner},
    questions::enemies::SET_UP,
};

/// A score is lower for a better fleet. Any that does what was asked has one under this.
pub(super) const FALLS_SHORT: f64 = 100.0;

/// The standard errors by which a fleet must trail to be dropped. It is looked at many times.
const DOUBT: f64 = 2.5;

/// A second design must save this share of the cost to be worth the player's trouble.
const TROUBLE: f64 = 0.008;

/// A surer win is worth up to this share of the cost, so that a search can gather slack and then spend it.
const SLACK: f64 = 0.004;

/// How much the share destroyed, less the share lost, counts beside the chance. It guides the search where wins cannot.
const EDGE_WEIGHT: f64 = 0.25;

/// Nanoseconds to record a trial, and the most that one may take.
const RECORDING: f64 = 150.0;
const SLOWEST: f64 = 3e7;

/// One fleet's trials in one case.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub(super) trials: f64,
    wins: f64,
    edge: f64,
    /// The buildings and the population that its captures left.
    left: [f64; 2],
}

impl Record {
    pub(super) fn add(&mut self, log: &Log, battle: &dyn Ruleset, side: Side) {
        let trials = log.winners.len() as f64;
        let won = log.wins(Winner::Attacker) as f64;
        let share_lost =
            |side: Side| log.losses(side).iter().sum::<f64>() / log.worth(side).max(f64::MIN_POSITIVE);
        let mut edge = share_lost(Side::Defender) - share_lost(Side::Attacker);
        if let Some(planet) = battle.planet() {
            let columns = Vec::from_iter(log.extras());
            let defences: f64 = columns[..3].iter().flat_map(|column| column.iter()).sum();
            edge += trials - defences / planet.state.figures()[..3].iter().sum::<u64>().max(1) as f64;
            for (left, column) in self.left.iter_mut().zip([columns[3], columns[2]]) {
                *left += column
                    .iter()
                    .zip(&log.winners)
                    .filter(|(_, it)| **it == Winner::Attacker)
                    .map(|(left, _)| left)
                    .sum::<f64>();
            }
        }
        self.trials += trials;
        self.wins += if side == Side::Attacker { won } else { trials - won };
        self.edge += if side == Side::Attacker { edge } else { -edge };
    }

    /// Where the population is the garrison, none of it outlasts a capture, so only the buildings count.
    pub(super) fn intact(&self, planet: PlanetOutline) -> f64 {
        let before = [planet.state.buildings, planet.state.population * u64::from(planet.has_troops)];
        let shares = self.left.iter().zip(before).filter(|&(_, before)| before > 0);
        shares.map(|(left, before)| left / self.wins.max(1.0) / before as f64).fold(1.0, f64::min)
    }
}

/// The terms of one stage of the search.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub(super) cases: &'a [Case],
    pub(super) seed: u64,
    /// The most trials of one fleet in one case.
    pub(super) trials: u64,
    /// The standard errors by which its wins must exceed those asked for.
    pub(super) strictness: f64,
}

pub(super) struct Judge<'a> {
    problem: &'a Problem<'a>,
    terms: Terms<'a>,
    /// A fleet's score, or the bar that it failed to get under.
    tried: FxHashMap<Fleet, Result<f64, f64>>,
    /// In estimated nanoseconds: a clock would make the answer depend on the machine.
    pub(super) work: f64,
}

impl<'a> Judge<'a> {
    pub(super) fn new(problem: &'a Problem, terms: Terms<'a>) -> Self {
        Self { problem, terms, tried: FxHashMap::default(), work: 0.0 }
    }

    pub(super) fn fleets_tried(&self) -> u64 {
        self.tried.len() as u64
    }

    /// The score of a fleet that meets the chance with no slack.
    fn price(&self, fleet: &[Squadron]) -> f64 {
        libm::log(self.problem.yard.total(fleet)) + TROUBLE * fleet.len() as f64
    }

    /// A fleet's score in its worst case, if that is under `bar`.
    pub(super) fn challenge(&mut self, fleet: &[Squadron], bar: f64) -> Option<f64> {
        // Even a fleet that is not fought takes some making.
        self.work += SET_UP / 20.0;
        if fleet.is_empty() || self.problem.request.budget.is_none() && self.price(fleet) - SLACK >= bar {
            return None;
        }
        let result = match self.tried.get(fleet) {
            Some(&Ok(score)) => Ok(score),
            Some(&Err(failed)) if bar <= failed => return None,
            _ => self
                .terms
                .cases
                .iter()
                .try_fold(f64::MIN, |worst, case| Some(self.score(case, fleet, bar)?.max(worst)))
                .ok_or(bar),
        };
        self.tried.insert(fleet.into(), result);
        result.ok().filter(|&score| score < bar)
    }

    fn score(&mut self, case: &Case, fleet: &[Squadron], bar: f64) -> Option<f64> {
        let Problem { job, request, .. } = self.problem;
        self.work += SET_UP;
        let battle = self.problem.battle(case, fleet)?;
        let offer = battle
            .choose(job.engine)
            .ok()
            .filter(|it| it.time <= SLOWEST && it.memory <= job.memory.total() / 8)?;
        let mut player = Player::new(&*battle, offer.regime, Vectors::best());
        let mut record = Record::default();
        loop {
            let done = record.trials as u64;
            let more = (done / 2)
                .clamp(if offer.time < SET_UP { 32 } else { 4 }, 1024)
                .min(self.terms.trials - done);
            record.add(
                &player.play(self.terms.seed, done, done..done + more, Halt::on(job.cancel)).ok()?,
                &*battle,
                request.side,
            );
            self.work += more as f64 * (offer.time + RECORDING);
            let (best_case, is_settled) = self.best_case(&record, battle.planet(), fleet);
            if is_settled || best_case >= bar {
                return is_settled.then_some(best_case);
            }
        }
    }

    /// The best score that a fleet may yet turn out to have, and whether it is that.
    fn best_case(&self, record: &Record, planet: Option<PlanetOutline>, fleet: &[Squadron]) -> (f64, bool) {
        let request = self.problem.request;
        let Record { trials: done, wins, edge, .. } = *record;
        let all = self.terms.trials as f64;
        let is_over = done == all;
        let doubt = if is_over { 0.0 } else { DOUBT / done.sqrt() };
        let win = wins / done;
        let strength =
            win + EDGE_WEIGHT * edge / done + doubt * ((win * (1.0 - win)).sqrt() + 0.3 * EDGE_WEIGHT);
        let damage = request
            .intact
            .zip(planet)
            .map_or(0.0, |(wanted, planet)| (wanted - record.intact(planet) - 0.1 * doubt).max(0.0));
        if request.budget.is_some() {
            let score = TROUBLE * (fleet.len() as f64 + 0.1 * self.price(fleet)) - strength;
            return (if damage > 0.0 { FALLS_SHORT + score + 4.0 * damage + 2.0 } else { score }, is_over);
        }

        let error = (request.win * (1.0 - request.win)).sqrt();
        let needed = (request.win + self.terms.strictness * error / all.sqrt()).min(1.0);
        let hoped = (win + doubt * error).min((wins + all - done) / all);
        if hoped < needed {
            // One that is far short is not worth knowing well.
            return (
                FALLS_SHORT + 4.0 - strength + 0.01 * self.price(fleet),
                is_over || win + 4.0 * doubt * error < needed,
            );
        } else if damage > 0.0 {
            return (FALLS_SHORT + damage + 0.03 * self.price(fleet), is_over);
        }
        let slack = ((hoped - needed) / (1.0 - needed).max(1e-9)).min(1.0);
        (self.price(fleet) - SLACK * slack, is_over)
    }
}
