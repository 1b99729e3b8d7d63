//! Keeps the enemies that could have given what was seen.
//!
//! Too few of those drawn at random would, so a population is led there by steps: each keeps the enemies that come
//! nearest, and lets them wander. That is sequential Monte Carlo for approximate Bayesian computation, after Del Moral,
//! Doucet and Jasra (2012). It ends with no miss allowed, so each enemy is kept as often as it gives what was seen.

use std::ops::ControlFlow;

use diagnostic::{Code, Diagnostic, Result};
use dice::{Roll, Stream, Vectors, crew, trials::Halt};
use input::numbers::trimmed;
use serde::{Deserialize, Serialize};

use super::possible::{Shares, uniform};
use crate::{
    engine::{Job, Log, Player, Ruleset, Side, Unfinished},
    scenario::{EarlierBattle, Party, Range, Seen, Sighting},
};

/// Each enemy fights each earlier battle so many times.
pub(super) const LOOKS: u64 = 16;

/// The share of the population that a step leaves, in effect.
const SURVIVING: f64 = 0.35;
const MOST_STEPS: u64 = 30;

/// The search gives up after so many steps that come no nearer.
const MOST_STALLS: u32 = 3;

/// Wandering ends when each enemy has moved so often on average: on the way, and at the end.
const MOVES: [f64; 2] = [0.6, 2.0];
const MOST_SWEEPS: [u64; 2] = [4, 14];

const BLOCK: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
struct Enemy {
    shares: Shares,
    /// For each earlier battle, by how much each look at it missed what was seen.
    misses: Vec<Vec<f32>>,
}

impl Enemy {
    /// The chance that it comes this near in every battle.
    fn likelihood(&self, allowed: f32) -> f64 {
        let share =
            |misses: &Vec<f32>| misses.iter().filter(|&&miss| miss <= allowed).count() as f64 / LOOKS as f64;
        self.misses.iter().map(share).product()
    }

    fn nearest(&self) -> f32 {
        self.misses
            .iter()
            .map(|misses| misses.iter().copied().fold(f32::INFINITY, f32::min))
            .fold(0.0, f32::max)
    }
}

pub(super) enum Narrowed {
    /// With the chance of what was seen.
    Kept(Vec<Shares>, f64),
    /// With how near the nearest came, and what it could not give.
    Impossible(f32, Diagnostic),
}

fn index(battle: &dyn Ruleset, side: Side, place: usize) -> Option<usize> {
    battle.listings()[side].iter().position(|group| group.place == place)
}

/// What each trial of a log gave in place of a sighting.
fn given(sighting: &Sighting, battle: &dyn Ruleset, log: &Log) -> Vec<f64> {
    let column = match sighting.seen {
        Seen::Winner(winner) => return log.winners.iter().map(|&it| f64::from(it == winner)).collect(),
        Seen::Hit { by, on } => return vec![hit(battle, by, on); log.winners.len()],
        Seen::Rounds => Some(log.rounds()),
        Seen::Survivors(side, place) => {
            index(battle, side, place).and_then(|group| log.survivors(side).nth(group))
        }
        Seen::Planet(figure) => log.extras().nth(figure),
    };
    column.unwrap_or_default().into()
}

fn hit(battle: &dyn Ruleset, by: Party, on: Party) -> f64 {
    let group = |Party { side, place }| index(battle, side, place?);
    battle.hit(by.side, group(by), group(on)).unwrap_or(0.0)
}

/// Relative to the figure, so that ships and energy can be added up.
fn miss(sighting: &Sighting, value: f64) -> f32 {
    let [low, high] = sighting.ends;
    ((low - value).max(value - high).max(0.0) / (high.max(value) + 2.0)) as f32
}

pub(super) struct Narrowing<'a> {
    pub(super) battles: &'a [EarlierBattle],
    pub(super) ranges: &'a [Range],
    pub(super) population: usize,
    pub(super) threads: usize,
    pub(super) job: Job<'a>,
}

impl Narrowing<'_> {
    fn look(&self, battle: &dyn Ruleset, dice: &mut Stream) -> Result<Log> {
        let mut player = Player::new(battle, battle.choose(self.job.engine)?.regime, Vectors::best());
        Ok(player.play(dice.seed(), 0, 0..LOOKS, Halt::on(self.job.cancel))?)
    }

    /// `None` as soon as it is clear that it misses by more than is `allowed`.
    fn enemy(&self, shares: Shares, allowed: f32, dice: &mut Stream) -> Result<Option<Enemy>> {
        let mut all = Vec::new();
        for EarlierBattle { template, sightings } in self.battles {
            let battle = template.filled(self.ranges, &shares).battle()?;
            let of_hit = |it: &Sighting| {
                if let Seen::Hit { by, on } = it.seen { miss(it, hit(&*battle, by, on)) } else { 0.0 }
            };
            if sightings.iter().map(of_hit).sum::<f32>() > allowed {
                return Ok(None);
            }
            let log = self.look(&*battle, dice)?;
            let mut misses = vec![0.0; LOOKS as usize];
            for sighting in sightings {
                misses
                    .iter_mut()
                    .zip(given(sighting, &*battle, &log))
                    .for_each(|(sum, value)| *sum += miss(sighting, value));
            }
            if misses.iter().all(|&miss| miss > allowed) {
                return Ok(None);
            }
            all.push(misses);
        }
        Ok(Some(Enemy { shares, misses: all }))
    }

    /// Works on each place of the population, on all cores.
    fn each(
        &self,
        seed: u64,
        work: impl Fn(usize, &mut Stream) -> Result<Option<Enemy>> + Sync,
    ) -> Result<Vec<Option<Enemy>>> {
        let play = |block: u64, _: Halt| {
            let places = (block as usize * BLOCK..self.population).take(BLOCK);
            places.map(|place| work(place, &mut Stream::new(seed, place as u64))).collect::<Result<Vec<_>>>()
        };
        let mut all = Ok(Vec::new());
        let keep = |block: Result<Vec<_>>| match (block, &mut all) {
            (Ok(block), Ok(all)) => {
                all.extend(block);
                ControlFlow::Continue(())
            }
            (failure, all) => {
                *all = failure;
                ControlFlow::Break(())
            }
        };
        crew::run(self.population.div_ceil(BLOCK) as u64, self.threads, self.job.cancel, || play, keep);
        if self.job.is_cancelled() { Err(Unfinished::Halted.into()) } else { all }
    }

    /// A step along the difference of two others, which follows any ridge that they lie on, or one figure drawn anew.
    fn proposal(&self, own: &Shares, all: &[Enemy], dice: &mut Stream) -> Shares {
        let mut shares = own.clone();
        if !shares.is_empty() && dice.chance(0.3) {
            shares[dice.below(own.len())] = uniform(dice);
            return shares;
        }
        let [from, to] = [(); 2].map(|()| &all[dice.below(all.len())].shares);
        let length = [1.0, 0.5, 0.2][dice.below(3)];
        for (at, share) in shares.iter_mut().enumerate() {
            *share += length * (to[at] - from[at] + 0.02 * (uniform(dice) - 0.5));
        }
        shares
    }

    /// Metropolis's rule, which keeps each enemy as common as it is likely.
    fn wander(&self, all: &mut [Enemy], allowed: f32, dice: &mut Stream) -> Result<()> {
        let phase = usize::from(allowed == 0.0);
        let mut moves = 0;
        for _ in 0..MOST_SWEEPS[phase] {
            let moved = self.each(dice.seed(), |place, dice| {
                let shares = self.proposal(&all[place].shares, all, dice);
                if !shares.iter().all(|share| (0.0..1.0).contains(share)) {
                    return Ok(None);
                }
                let least = uniform(dice) * all[place].likelihood(allowed);
                Ok(self.enemy(shares, allowed, dice)?.filter(|next| next.likelihood(allowed) > least))
            })?;
            for (enemy, next) in all.iter_mut().zip(moved).filter_map(|(enemy, next)| Some((enemy, next?))) {
                *enemy = next;
                moves += 1;
            }
            if f64::from(moves) >= MOVES[phase] * all.len() as f64 {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn run(&self) -> Result<Narrowed> {
        let dice = &mut Stream::new(self.job.seed, u64::MAX);
        let draw = |_, dice: &mut Stream| {
            self.enemy(self.ranges.iter().map(|_| uniform(dice)).collect(), f32::INFINITY, dice)
        };
        let mut all = Vec::from_iter(self.each(dice.seed(), draw)?.into_iter().flatten());
        let mut allowed = f32::INFINITY;
        let mut chance = 1.0;
        let mut stalls = 0;
        for _ in 0..MOST_STEPS {
            match next_allowance(&all, allowed) {
                Some(next) => {
                    let weights = weights(&all, allowed, next);
                    chance *= weights.iter().sum::<f64>() / all.len() as f64;
                    all = resampled(&all, &weights, dice);
                    allowed = next;
                }
                None if stalls == MOST_STALLS => break,
                None => stalls += 1,
            }
            self.wander(&mut all, allowed, dice)?;
            if allowed == 0.0 {
                return Ok(Narrowed::Kept(all.into_iter().map(|enemy| enemy.shares).collect(), chance));
            }
        }
        let nearest = all.iter().min_by(|a, b| a.nearest().total_cmp(&b.nearest())).unwrap_or(&all[0]);
        Ok(Narrowed::Impossible(nearest.nearest(), self.contradiction(&nearest.shares, dice)?))
    }

    /// Names the sighting that the nearest enemy is furthest from, on average.
    fn contradiction(&self, shares: &[f64], dice: &mut Stream) -> Result<Diagnostic> {
        let mut compared = Vec::new();
        for EarlierBattle { template, sightings } in self.battles {
            let battle = template.filled(self.ranges, shares).battle()?;
            let log = self.look(&*battle, dice)?;
            compared.extend(
                sightings.iter().map(|it| (it, given(it, &*battle, &log).iter().sum::<f64>() / LOOKS as f64)),
            );
        }
        let furthest = compared.into_iter().max_by(|a, b| miss(a.0, a.1).total_cmp(&miss(b.0, b.1)));
        let (sighting, mean) = furthest.expect("an earlier battle has a sighting");
        let name = &sighting.name;
        let nearest = match sighting.seen {
            Seen::Winner(_) => format!("Even the nearest does not give {name}"),
            _ => format!(
                "Even the nearest gives about {} for {name}",
                trimmed(mean, usize::from(mean < 100.0))
            ),
        };
        let message = format!(
            "your guess at the enemy is wrong: no enemy that it allows could have given what you saw, whatever the luck. {nearest}"
        );
        let error = sighting.source.error(message).code(Code::Contradicted);
        Ok(error.hint("widen the ranges, add what the enemy may have had besides, or check the earlier battle's figures"))
    }
}

fn weights(all: &[Enemy], before: f32, now: f32) -> Vec<f64> {
    all.iter().map(|enemy| enemy.likelihood(now) / enemy.likelihood(before)).collect()
}

/// The least miss to allow that leaves enough of the population, or else the next one down. `None` if there is none.
fn next_allowance(all: &[Enemy], allowed: f32) -> Option<f32> {
    let least = all.iter().map(Enemy::nearest).fold(f32::INFINITY, f32::min);
    let misses = all.iter().flat_map(|enemy| enemy.misses.iter().flatten().copied());
    let mut misses = Vec::from_iter(misses.filter(|miss| (least..allowed).contains(miss)));
    misses.sort_by(f32::total_cmp);
    misses.dedup();
    let leaves_too_few = |&next: &f32| {
        let weights = weights(all, allowed, next);
        let sum: f64 = weights.iter().sum();
        sum * sum < SURVIVING * all.len() as f64 * weights.iter().map(|weight| weight * weight).sum::<f64>()
    };
    misses.get(misses.partition_point(leaves_too_few)).or(misses.last()).copied()
}

/// As many again, each as often as its weight says.
fn resampled(all: &[Enemy], weights: &[f64], dice: &mut Stream) -> Vec<Enemy> {
    let step = weights.iter().sum::<f64>() / all.len() as f64;
    let mut due = uniform(dice) * step;
    let mut next = Vec::new();
    for (enemy, weight) in all.iter().zip(weights) {
        due -= weight;
        while due < 0.0 {
            next.push(enemy.clone());
            due += step;
        }
    }
    // Rounding can leave it one over or under.
    next.resize(all.len(), next[0].clone());
    next
}
