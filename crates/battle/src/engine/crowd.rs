//! A group's units under volleys of random shots.
//!
//! Units in a common state are kept as a count, a *class*, and cost a few binomial draws a volley
//! however many they are. Units in a rare state are kept *loose* in an array, and cost a store a hit.

use diagnostic::{Code, Diagnostic};
use dice::{Dice, Poisson, Roll, Vectors};
use fearless_simd::dispatch;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    aim::{Aim, VOLLEY},
    outcome::Fought,
    wrecks,
};

/// All that distinguishes a unit from the others of its group.
pub(crate) type State = i64;

/// A destroyed unit. It stays a target until the round ends.
pub(crate) const WRECK: State = 0;

/// What one group's shot does to a unit of another.
pub(crate) trait Shot {
    /// What a hit makes of its roll from 0 to 99, if it needs one.
    const ROLL: Option<fn(u32) -> u32>;

    /// The unit after one hit, given what was made of its roll.
    fn hit(&self, unit: State, roll: u32) -> State;

    /// The unit after `hits`, and the chance that it is that and not a wreck.
    fn barrage(&self, unit: State, hits: u64) -> (State, f64);
}

/// When a count is worth more than an array. It changes the speed and never the distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crowding {
    /// Fewer equal units than this are let loose.
    pub(crate) least_class: u64,
    /// With fewer shots a class than this, the units that are hit are let loose one by one.
    pub(crate) least_volley: u64,
    /// With more loose units than this, equal ones are gathered into classes between rounds.
    pub(crate) most_loose: usize,
}

impl Crowding {
    pub(crate) const TUNED: Self = Self { least_class: 384, least_volley: 64, most_loose: 1 << 16 };

    /// Every unit loose, in its order.
    pub(crate) const ARRAYS: Self = Self { least_class: u64::MAX, least_volley: 1, most_loose: usize::MAX };

    /// The bytes that a group of `count` units is budgeted.
    pub(crate) fn memory(self, count: u64) -> u64 {
        count.min((self.most_loose as u64).saturating_mul(2)) * size_of::<State>() as u64
    }
}

/// The states that one group may be in at once, which holds a thread's memory under a gigabyte.
const MAX_STATES: usize = 1 << 24;

#[derive(Clone, Copy)]
struct Class {
    state: State,
    count: u64,
}

/// Space that all of an engine's crowds work in, one at a time.
#[derive(Default)]
pub(crate) struct Scratch {
    poisson: Poisson,
    parts: Vec<Class>,
    merged: IndexMap<State, u64, FxBuildHasher>,
    weights: Vec<f64>,
    aim: Aim,
}

/// The units of one group.
pub(crate) struct Crowd {
    crowding: Crowding,
    /// The units alive when the round began. Those in no class and not loose are wrecks.
    size: u64,
    classes: Vec<Class>,
    loose: Vec<State>,
}

impl Crowd {
    pub(crate) fn new(crowding: Crowding) -> Self {
        Self { crowding, size: 0, classes: Vec::new(), loose: Vec::new() }
    }

    /// Makes it `count` units in one state.
    pub(crate) fn reset(&mut self, state: State, count: u64) {
        self.size = count;
        self.loose.clear();
        self.classes.clear();
        self.classes.push(Class { state, count });
        self.loosen_below(self.crowding.least_class);
    }

    /// The units alive when the round began.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    /// Every unit in its order, if the crowding is [`Crowding::ARRAYS`].
    pub(crate) fn loose(&mut self) -> &mut [State] {
        &mut self.loose
    }

    /// Takes `shots`, each on a unit picked at random from those alive when the round began.
    pub(crate) fn take(
        &mut self,
        mut shots: u64,
        shot: &impl Shot,
        dice: &mut Dice,
        scratch: &mut Scratch,
    ) -> Fought {
        let (mut among, mut first_loose) = (self.size, 0);
        while shots > 0 {
            if shots / 64 > among {
                // Under so heavy a fire few units take the same number of hits.
                self.loosen_below(8 * (shots / among).isqrt());
            }
            let classed: u64 = self.classes.iter().map(|class| class.count).sum();
            let loose = &mut self.loose[first_loose..];
            let others = among - loose.len() as u64;
            let on_loose = dice.binomial(shots, loose.len() as f64 / among as f64);
            scatter(loose, on_loose, shot, dice, &mut scratch.aim);
            if classed == 0 {
                break;
            }

            // What is left of the volley falls among the units that are now in classes, wherever they go.
            shots = dice.binomial(shots - on_loose, classed as f64 / others as f64);
            (among, first_loose) = (classed, self.loose.len());
            if shots < (self.crowding.least_volley * self.classes.len() as u64).max(8) {
                self.single_out(shots, shot, dice, scratch);
                break;
            }
            shots -= self.take_most(shots, classed, shot, dice, scratch)?;
        }
        Ok(())
    }

    /// Lands a few shots on the classes, and lets loose the units that they hit.
    fn single_out<T: Shot>(&mut self, shots: u64, shot: &T, dice: &mut Dice, scratch: &mut Scratch) {
        scratch.weights.clear();
        scratch.weights.extend(self.classes.iter().map(|class| class.count as f64));
        dice.deal(shots, &scratch.weights, |dice, index, hits| {
            let (class, first) = (&mut self.classes[index], self.loose.len());
            for _ in 0..hits {
                // The class's units are alike, so call those already hit its first.
                let place = dice.below(class.count as usize);
                let roll = T::ROLL.map_or(0, |reading| reading(dice.below(100) as u32));
                match self.loose.get_mut(first + place) {
                    Some(unit) => *unit = shot.hit(*unit, roll),
                    None => self.loose.push(shot.hit(class.state, roll)),
                }
            }
            class.count -= (self.loose.len() - first) as u64;
        });
    }

    /// Lands nearly all of `shots` on the `classed` units, and says how many.
    ///
    /// Each unit takes its own Poisson number of hits. Whatever their total, they are then spread
    /// exactly as that many random shots would be. A total that is too high is drawn again.
    fn take_most(
        &mut self,
        shots: u64,
        classed: u64,
        shot: &impl Shot,
        dice: &mut Dice,
        scratch: &mut Scratch,
    ) -> Fought<u64> {
        let Scratch { poisson, parts, .. } = scratch;
        poisson.set_mean((shots as f64 - 1.7 * (shots as f64).sqrt()) / classed as f64);
        loop {
            parts.clear();
            let mut landed = 0;
            for class in &self.classes {
                let mut reached = class.count;
                for (hits, onward) in poisson.steps() {
                    let beyond = dice.binomial(reached, onward);
                    if beyond < reached {
                        let (state, chance) = shot.barrage(class.state, hits);
                        parts.push(Class { state, count: dice.binomial(reached - beyond, chance) });
                        landed += hits * (reached - beyond);
                    }
                    reached = beyond;
                    if reached == 0 {
                        break;
                    }
                }
                if parts.len() + self.loose.len() > MAX_STATES {
                    return Err(too_varied().into());
                }
            }
            if landed <= shots {
                self.classify(scratch);
                return Ok(landed);
            }
        }
    }

    /// Makes the classes from the parts in `scratch`.
    fn classify(&mut self, scratch: &mut Scratch) {
        for part in scratch.parts.iter().filter(|part| part.state != WRECK && part.count > 0) {
            *scratch.merged.entry(part.state).or_default() += part.count;
        }
        self.classes.clear();
        self.classes.extend(scratch.merged.drain(..).map(|(state, count)| Class { state, count }));
        // The fuller the array, the smaller the classes that are kept out of it.
        let fullness = self.loose.len() / self.crowding.most_loose.saturating_mul(2).max(1);
        self.loosen_below(self.crowding.least_class >> fullness.min(6));
    }

    fn loosen_below(&mut self, least: u64) {
        self.classes.retain(|class| {
            if class.count < least {
                self.loose.resize(self.loose.len() + class.count as usize, class.state);
            }
            class.count >= least
        });
    }

    /// The sum of `figure` over the units, which must be 0 for a wreck and never beyond ±2⁵².
    pub(crate) fn total(&self, vectors: Vectors, figure: impl Fn(State) -> i64) -> i128 {
        let mut total =
            self.classes.iter().map(|class| i128::from(figure(class.state)) * i128::from(class.count)).sum();
        for units in self.loose.chunks(1024) {
            total += i128::from(
                dispatch!(vectors.level(), _ => units.iter().map(|&unit| figure(unit)).sum::<i64>()),
            );
        }
        total
    }

    /// Takes the wrecks out of the array. They still draw their share of the fire until the round ends.
    pub(crate) fn clear_wrecks(&mut self, vectors: Vectors) {
        dispatch!(vectors.level(), simd => wrecks::clear(simd, &mut self.loose, WRECK, |units| units, |_, _| ()));
    }

    /// Clears the wrecks away and makes the others `ready` for the next round.
    pub(crate) fn end_round(
        &mut self,
        vectors: Vectors,
        scratch: &mut Scratch,
        ready: impl Fn(State) -> State,
    ) {
        self.clear_wrecks(vectors);
        dispatch!(vectors.level(), _ => self.loose.iter_mut().for_each(|unit| *unit = ready(*unit)));
        if self.loose.len() > self.crowding.most_loose {
            for state in std::mem::take(&mut self.loose) {
                *scratch.merged.entry(state).or_default() += 1;
            }
        }
        if !(self.classes.is_empty() && scratch.merged.is_empty()) {
            scratch.parts.clear();
            let readied = self.classes.iter().map(|class| Class { state: ready(class.state), ..*class });
            scratch.parts.extend(readied);
            self.classify(scratch);
        }
        self.size = self.loose.len() as u64 + self.classes.iter().map(|class| class.count).sum::<u64>();
    }
}

/// Lands `shots` on units picked at random.
fn scatter<T: Shot>(units: &mut [State], shots: u64, shot: &T, dice: &mut Dice, aim: &mut Aim) {
    /// Units that stay in the nearest cache while their shots land.
    const BLOCK: usize = 4096;
    /// Hits a unit beyond which drawing its number of hits is quicker than landing each.
    const HEAVY: u64 = 48;

    let (mut shots, mut units_left) = (shots, units.len());
    let is_heavy = shots > HEAVY * units.len() as u64;
    for block in units.chunks_mut(if is_heavy { 1 } else { BLOCK }) {
        let mut hits = dice.binomial(shots, block.len() as f64 / units_left as f64);
        (shots, units_left) = (shots - hits, units_left - block.len());
        if is_heavy {
            let (state, chance) = shot.barrage(block[0], hits);
            block[0] = if dice.chance(chance) { state } else { WRECK };
            continue;
        }
        while hits > 0 {
            let aimed = hits.min(VOLLEY as u64) as usize;
            dispatch!(dice.vectors().level(), _ => {
                // A whole number of vectors is quicker than an exact number.
                aim.pick(aimed.next_multiple_of(32), block.len(), dice);
                if let Some(reading) = T::ROLL {
                    aim.roll(aimed.next_multiple_of(32), dice, reading);
                }
            });
            for (&place, &roll) in aim.places[..aimed].iter().zip(&aim.rolls) {
                block[place as usize] = shot.hit(block[place as usize], roll);
            }
            hits -= aimed as u64;
        }
    }
}

fn too_varied() -> Diagnostic {
    Diagnostic::new("one group's units are in more than the limit of 16 million different states of damage")
        .code(Code::Limit)
        .hint("round the weapons' damage to fewer digits, or divide both sides' counts by the same number")
}
