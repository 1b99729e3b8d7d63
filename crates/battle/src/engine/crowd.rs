//! A group's units under volleys of random shots.
//!
//! Units in a common state are kept as a count, a *class*, and cost a few binomial draws a volley
//! however many they are. Units in a rare state are kept *loose* in an array, and cost a store a hit.

use dice::{Dice, Roll, Vectors};
use fearless_simd::{dispatch, prelude::*};

use super::{
    aim::{Aim, VOLLEY, each_of_eight},
    classes::{Classes, Spread},
    outcome::Fought,
    shot::{Class, Fuses, Shot, State, WRECK},
    wrecks,
};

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

/// However many classes there are, more shots than this are not landed one by one.
const MOST_SINGLED_OUT: u64 = 2048;

/// What the end of a round does to a unit.
#[derive(Clone, Copy)]
pub(crate) struct Repair {
    /// A unit leaves if it is no more than this.
    pub(crate) wrecks_up_to: State,
    /// One that is above this keeps some of its bits, and has others set.
    pub(crate) above: State,
    pub(crate) kept: State,
    pub(crate) set: State,
}

impl Repair {
    const NONE: Self = Self { wrecks_up_to: WRECK, above: State::MAX, kept: 0, set: 0 };

    #[inline(always)]
    pub(crate) fn of(self, unit: State) -> State {
        if unit > self.above { unit & self.kept | self.set } else { unit }
    }
}

/// Space that all of an engine's crowds work in, one at a time.
#[derive(Default)]
pub(crate) struct Scratch {
    spread: Spread,
    fuses: Fuses,
    weights: Vec<f64>,
    aim: Aim,
}

impl Scratch {
    /// An engine whose units can explode calls this before each trial.
    pub(crate) fn reset(&mut self) {
        self.fuses.reset();
    }
}

/// The units of one group.
pub(crate) struct Crowd {
    crowding: Crowding,
    /// The units alive when the round began. Those in no class and not loose are wrecks.
    size: u64,
    classes: Classes,
    loose: Vec<State>,
}

impl Crowd {
    pub(crate) fn new(crowding: Crowding) -> Self {
        Self { crowding, size: 0, classes: Classes::default(), loose: Vec::new() }
    }

    /// Makes it `count` units in one state.
    pub(crate) fn reset(&mut self, state: State, count: u64) {
        self.size = count;
        self.loose.clear();
        self.classes.clear();
        if count < self.crowding.least_class {
            self.loose.resize(count as usize, state);
        } else {
            self.classes.insert(state, count);
        }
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
        shot: &mut impl Shot,
        dice: &mut Dice,
        scratch: &mut Scratch,
    ) -> Fought {
        let (mut among, mut first_loose) = (self.size, 0);
        while shots > 0 {
            if shots / 64 > among {
                // Under so heavy a fire few units take the same number of hits.
                self.loosen_below(8 * (shots / among).isqrt());
            }
            let classed: u64 = self.classes.values().sum();
            let loose = &mut self.loose[first_loose..];
            let others = among - loose.len() as u64;
            let on_loose = dice.binomial(shots, loose.len() as f64 / among as f64);
            scatter(loose, on_loose, shot, dice, scratch);
            if classed == 0 {
                break;
            }

            // What is left of the volley falls among the units that are now in classes, wherever they go.
            shots = dice.binomial(shots - on_loose, classed as f64 / others as f64);
            (among, first_loose) = (classed, self.loose.len());
            if shots < (self.crowding.least_volley * self.classes.len() as u64).clamp(8, MOST_SINGLED_OUT) {
                self.single_out(shots, shot, dice, scratch);
                break;
            }
            shots -= scratch.spread.land_most(
                (&mut self.classes, classed),
                (shot, shots),
                &mut scratch.fuses,
                dice,
            )?;
        }
        self.loosen_the_small();
        Ok(())
    }

    /// Lands a few shots on the classes, and lets loose the units that they hit.
    fn single_out<T: Shot>(&mut self, shots: u64, shot: &mut T, dice: &mut Dice, scratch: &mut Scratch) {
        scratch.weights.clear();
        scratch.weights.extend(self.classes.values().map(|&count| count as i64 as f64));
        dice.deal(shots, &scratch.weights, |dice, index, hits| {
            let Some((&state, count)) = self.classes.get_index_mut(index) else { return };
            let first = self.loose.len();
            for _ in 0..hits {
                // The class's units are alike, so call those already hit its first.
                let place = dice::cut_word(dice.word(), *count).0;
                let roll = T::ROLL.map_or(0, |highest| highest.min(dice.below(100) as u32));
                if place < (self.loose.len() - first) as u64 {
                    let unit = &mut self.loose[first + place as usize];
                    *unit = shot.hit(*unit, roll);
                } else {
                    self.loose.push(shot.hit(state, roll));
                }
            }
            *count -= (self.loose.len() - first) as u64;
        });
    }

    fn loosen_the_small(&mut self) {
        // The fuller the array, the smaller the classes that are kept out of it.
        let fullness = self.loose.len() / self.crowding.most_loose.saturating_mul(2).max(1);
        self.loosen_below(self.crowding.least_class >> fullness.min(6));
    }

    fn loosen_below(&mut self, least: u64) {
        let mut empty = 0;
        for (&state, count) in self.classes.iter_mut().filter(|(_, count)| **count < least.max(1)) {
            self.loose.resize(self.loose.len() + std::mem::take(count) as usize, state);
            empty += 1;
        }
        // Taking any out means indexing them all again.
        if 2 * empty > self.classes.len() {
            self.classes.retain(|_, count| *count > 0);
        }
    }

    /// The sum of `figure` over the units, which must be 0 for a wreck and never beyond ±2⁵².
    pub(crate) fn total(&self, vectors: Vectors, figure: impl Fn(State) -> i64) -> i128 {
        let mut total =
            self.classes.iter().map(|(&state, &count)| i128::from(figure(state)) * i128::from(count)).sum();
        for units in self.loose.chunks(1024) {
            total += i128::from(
                dispatch!(vectors.level(), _ => units.iter().map(|&unit| figure(unit)).sum::<i64>()),
            );
        }
        total
    }

    /// Takes the wrecks out of the array. They still draw their share of the fire until the round ends.
    pub(crate) fn clear_wrecks(&mut self, vectors: Vectors) {
        dispatch!(vectors.level(), simd => clear(simd, &mut self.loose, Repair::NONE));
    }

    /// Clears the wrecks away and makes the others ready for the next round.
    pub(crate) fn end_round(&mut self, vectors: Vectors, repair: Repair) {
        dispatch!(vectors.level(), simd => clear(simd, &mut self.loose, repair));
        if !self.classes.is_empty() || self.loose.len() > self.crowding.most_loose {
            let readied = Classes::with_capacity_and_hasher(self.classes.len(), Default::default());
            for (state, count) in std::mem::replace(&mut self.classes, readied) {
                if count > 0 && state > repair.wrecks_up_to {
                    *self.classes.entry(repair.of(state)).or_default() += count;
                }
            }
            if self.loose.len() > self.crowding.most_loose {
                for state in std::mem::take(&mut self.loose) {
                    *self.classes.entry(state).or_default() += 1;
                }
            }
            self.loosen_the_small();
        }
        self.size = self.loose.len() as u64 + self.classes.values().sum::<u64>();
    }
}

#[inline(always)]
fn clear<S: Simd>(simd: S, units: &mut Vec<State>, repair: Repair) {
    let size = units.len();
    units.extend([WRECK; wrecks::STEP]);
    let Repair { wrecks_up_to, above, kept, set } = repair;
    let kept = wrecks::clear(
        simd,
        (units, size),
        wrecks_up_to,
        #[inline(always)]
        |units| units.simd_gt(above).select(units & kept | set, units),
        |_, _, _| (),
    );
    units.truncate(kept);
}

/// Lands `shots` on units picked at random.
fn scatter<T: Shot>(units: &mut [State], shots: u64, shot: &mut T, dice: &mut Dice, scratch: &mut Scratch) {
    /// Units that stay in the nearest cache while their shots land.
    const BLOCK: usize = 4096;
    /// Hits a unit beyond which drawing its number of hits is quicker than landing each.
    const HEAVY: u64 = 48;

    let (mut shots, mut units_left) = (shots, units.len());
    let is_heavy = shots > HEAVY * units.len() as u64;
    for block in units.chunks_mut(if is_heavy { 1 } else { BLOCK }) {
        if shots == 0 {
            break;
        }
        let mut hits = dice.binomial(shots, block.len() as f64 / units_left as f64);
        (shots, units_left) = (shots - hits, units_left - block.len());
        if is_heavy {
            let unit = Class { state: block[0], count: 1 };
            let mut keep =
                |class: Class, _: &mut Dice| block[0] = if class.count > 0 { class.state } else { block[0] };
            scratch.fuses.barrage(shot, (unit, hits), dice, &mut keep);
            continue;
        }
        while hits > 0 {
            let aimed = hits.min(VOLLEY as u64) as usize;
            dispatch!(dice.vectors().level(), simd => scratch.aim.pick(simd, aimed, block.len(), T::ROLL, dice));
            land(block, &scratch.aim, aimed, shot);
            hits -= aimed as u64;
        }
    }
}

#[inline(never)]
fn land(units: &mut [State], aim: &Aim, shots: usize, shot: &mut impl Shot) {
    let (eights, rest) = aim.places[..shots].as_chunks::<8>();
    for (places, rolls) in eights.iter().zip(aim.rolls.as_chunks::<8>().0) {
        each_of_eight(
            #[inline(always)]
            |at| {
                let unit = &mut units[places[at] as usize];
                *unit = shot.hit(*unit, rolls[at]);
            },
        );
    }
    for (&place, &roll) in rest.iter().zip(&aim.rolls[shots - rest.len()..]) {
        units[place as usize] = shot.hit(units[place as usize], roll);
    }
}
