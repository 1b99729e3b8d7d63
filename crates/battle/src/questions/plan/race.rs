//! Fleets tried on common seeds, each only for as long as it might beat the leader.

use dice::{Vectors, trials::Halt};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    answer::Goal,
    problem::{Counts, Problem, flight},
};
use crate::engine::{Log, Player, Ruleset, Side, Sides, Spoils, Winner};

/// The standard errors by which a fleet must trail to be dropped. It is looked at many times.
const DOUBT: f64 = 3.0;

/// Nanoseconds to make an engine's tables.
const SET_UP: f64 = 15_000.0;

/// A raid that has brought the same in so many trials, as one on an undefended planet does, needs no more of them.
const FOREGONE_AFTER: f64 = 32.0;

/// How much the share destroyed, less the share lost, counts beside the chance of winning.
const EDGE_WEIGHT: f64 = 0.25;

/// How good a fleet is. Any that is enough comes before all that are not.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) struct Merit {
    pub(super) is_enough: bool,
    /// By the goal if it is enough, and otherwise by its strength.
    pub(super) score: f64,
}

impl Merit {
    pub(super) const NONE: Self = Self { is_enough: false, score: f64::MIN };
    pub(super) const JUST_ENOUGH: Self = Self { is_enough: true, score: f64::MIN };
}

#[derive(Clone, Copy, Default)]
struct Sums([f64; 2]);

impl Sums {
    fn add(&mut self, value: f64) {
        self.0 = [self.0[0] + value, self.0[1] + value * value];
    }

    /// The mean, and its standard error.
    fn estimate(self, trials: f64) -> [f64; 2] {
        let mean = self.0[0] / trials;
        [mean, ((self.0[1] / trials - mean * mean).max(0.0) / (trials - 1.0)).sqrt()]
    }
}

/// One fleet's trials against one guess.
#[derive(Clone, Copy, Default)]
struct Record {
    wins: f64,
    gain: Sums,
    /// The share that it destroys, less the share that it loses. It guides the search where wins cannot.
    edge: Sums,
}

impl Record {
    fn add(&mut self, log: &Log, battle: &dyn Ruleset, problem: &Problem) {
        let side = problem.request.side;
        let lost = Sides::new(|side| log.losses(side));
        let won = log.wins(Winner::Attacker) as f64;
        let extras: Vec<_> = log.extras().collect();
        self.wins += if side == Side::Attacker { won } else { lost[side].len() as f64 - won };
        let planet = battle.planet().map(|planet| planet.state);
        let flight = flight(battle).filter(|_| side == Side::Attacker).unwrap_or_default();
        let worth = Sides::new(|side| log.worth(side).max(f64::MIN_POSITIVE));
        for trial in 0..lost[side].len() {
            let taken = planet.map_or(0.0, |it| {
                1.0 - (extras[0][trial] + extras[1][trial] + extras[2][trial])
                    / (it.energy + it.troops + it.population).max(1) as f64
            });
            let edge = taken + lost.defender[trial] / worth.defender - lost.attacker[trial] / worth.attacker;
            self.edge.add(if side == Side::Attacker { edge } else { -edge });
            self.gain.add(match problem.request.goal {
                Goal::Cost => 0.0,
                Goal::Loss => -lost[side][trial] - flight.fuel,
                Goal::Profit => extras[Spoils::PROFITS[side]][trial],
                Goal::ProfitAnHour => flight.an_hour(extras[Spoils::PROFITS[side]][trial]),
            });
        }
    }
}

/// The terms of one stage of the search.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) seed: u64,
    /// The most trials of one fleet.
    pub(super) trials: u64,
    /// The standard errors by which its wins must exceed those asked for.
    pub(super) strictness: f64,
    /// Estimated nanoseconds a trial, past which a fleet is left untried.
    pub(super) slowest: f64,
}

pub(super) struct Race<'a> {
    problem: &'a Problem<'a>,
    terms: Terms,
    /// A fleet's merit, or `None` if it was dropped. Leaders only get better, so that stands.
    pub(super) tried: FxHashMap<Counts, Option<Merit>>,
    /// In estimated nanoseconds: a clock would make the plan depend on the machine.
    pub(super) work: f64,
}

impl<'a> Race<'a> {
    pub(super) fn new(problem: &'a Problem, terms: Terms) -> Self {
        Self { problem, terms, tried: FxHashMap::default(), work: 0.0 }
    }

    /// A fleet's merit, if it is above `bar`.
    pub(super) fn challenge(&mut self, counts: &Counts, bar: Merit) -> Option<Merit> {
        let is_dearer = self.problem.request.goal == Goal::Cost
            && bar.is_enough
            && -self.problem.cost(counts) <= bar.score;
        if is_dearer || self.problem.request.side == Side::Attacker && counts.iter().all(|&count| count == 0)
        {
            return None;
        }
        let merit = match self.tried.get(counts) {
            Some(&merit) if merit.is_some() || bar != Merit::NONE => merit,
            _ => self.run(counts, bar),
        };
        self.tried.insert(counts.clone(), merit);
        merit.filter(|&merit| merit > bar)
    }

    fn run(&mut self, counts: &[u64], bar: Merit) -> Option<Merit> {
        let Self { problem, terms, .. } = *self;
        let battles: Vec<_> =
            problem.battles.iter().map(|battle| battle.with_counts(problem.request.side, counts)).collect();
        let mut players = Vec::new();
        let mut time = 0.0;
        for battle in &battles {
            let offer = battle
                .choose(problem.job.engine)
                .ok()
                .filter(|it| it.time <= terms.slowest && it.memory <= problem.job.memory.total() / 2)?;
            players.push((Player::new(&**battle, offer.regime, Vectors::best()), &**battle));
            time += offer.time;
            self.work += SET_UP;
        }
        let mut records = vec![Record::default(); battles.len()];
        let mut done = 0;
        loop {
            let more = (done / 2).clamp(if time < SET_UP { 16 } else { 3 }, 1024).min(terms.trials - done);
            for ((player, battle), record) in players.iter_mut().zip(&mut records) {
                // A fleet whose battle meets a limit is of no use.
                record.add(
                    &player.play(terms.seed, done, done..done + more, Halt::on(problem.job.cancel)).ok()?,
                    *battle,
                    problem,
                );
            }
            done += more;
            self.work += more as f64 * time;
            let (best_case, is_settled) = self.best_case(&records, done as f64, problem.cost(counts));
            if is_settled || best_case <= bar {
                return is_settled.then_some(best_case);
            }
        }
    }

    /// The best that a fleet may yet turn out to be, and whether it is that.
    fn best_case(&self, records: &[Record], done: f64, cost: f64) -> (Merit, bool) {
        let request = self.problem.request;
        let all = self.terms.trials as f64;
        let is_over = done == all;
        let wanted = request.win;
        let worst = |of: &dyn Fn(&Record) -> f64| records.iter().map(of).fold(f64::MAX, f64::min);
        let spread = |trials: f64| (trials * wanted * (1.0 - wanted)).sqrt();
        let wins = worst(&|record| record.wins);
        let needed = (all * wanted + self.terms.strictness * spread(all)).min(all);
        let doubt = if is_over { 0.0 } else { DOUBT };
        let may_be_enough =
            wins + (all - done) >= needed && wins + 0.5 >= done * wanted - DOUBT * spread(done);
        if may_be_enough && request.budget.is_none() {
            let gain = worst(&|record| {
                let [mean, error] = record.gain.estimate(done);
                mean + doubt * error
            });
            // Of two fleets that gain the same, the cheaper is better.
            let score = gain - cost * if request.goal == Goal::Cost { 1.0 } else { 1e-4 };
            let is_clear = request.goal == Goal::Cost && wins >= done * wanted + (DOUBT + 1.0) * spread(done);
            let never_varies =
                |record: &Record| record.wins == done && record.gain.estimate(done)[1] <= 1e-6 * gain.abs();
            let is_foregone =
                request.goal.is_profit() && done >= FOREGONE_AFTER && records.iter().all(never_varies);
            return (Merit { is_enough: true, score }, is_over || is_clear || is_foregone);
        }
        let strength = worst(&|record| {
            let [edge, error] = record.edge.estimate(done);
            let win = record.wins / done;
            win + EDGE_WEIGHT * edge + doubt * ((win * (1.0 - win) / done).sqrt() + EDGE_WEIGHT * error)
        });
        (Merit { is_enough: false, score: strength }, is_over)
    }
}
