//! A group's units as counts of equal ones, under a volley that is too large to land shot by shot.

use diagnostic::{Code, Diagnostic};
use dice::{Coin, Dice, Poisson};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    outcome::Fought,
    shot::{Class, Fuses, Shot, State, WRECK},
};

/// The states that one group may be in at once, which holds a thread's memory under a gigabyte.
const MAX_STATES: usize = 1 << 24;

/// How many units are in each state. A count may have fallen to 0.
pub(super) type Classes = IndexMap<State, u64, FxBuildHasher>;

/// Space to work out a volley in.
#[derive(Default)]
pub(super) struct Spread {
    poisson: Poisson,
    /// The units that are to take another hit, and those that are to take one more after that.
    moving: Vec<Class>,
    onward: Vec<Class>,
    /// Those that are not. They are looked up together, since each look-up waits for memory.
    staying: Vec<Class>,
    before: Vec<u64>,
}

impl Spread {
    /// Lands nearly all of `shots` on the `units` of the classes, and says how many.
    ///
    /// Each unit takes its own Poisson number of hits. Whatever their total, they are then spread
    /// exactly as that many random shots would be. A total that is too high is drawn again.
    pub(super) fn land_most<T: Shot>(
        &mut self,
        (classes, units): (&mut Classes, u64),
        (shot, shots): (&mut T, u64),
        fuses: &mut Fuses,
        dice: &mut Dice,
    ) -> Fought<u64> {
        self.poisson.set_mean((shots as f64 - 2.0 * (shots as f64).sqrt()) / units as f64);
        self.before.clear();
        self.before.extend(classes.values());
        let unfired = shot.clone();
        loop {
            let landed = self.land(classes, shot, fuses, dice)?;
            if landed <= shots {
                return Ok(landed);
            }
            classes.truncate(self.before.len());
            classes.values_mut().zip(&self.before).for_each(|(count, &before)| *count = before);
            shot.clone_from(&unfired);
        }
    }

    /// Goes hit by hit: of the units that have taken so many, the same share of every class takes another.
    fn land(
        &mut self,
        classes: &mut Classes,
        shot: &mut impl Shot,
        fuses: &mut Fuses,
        dice: &mut Dice,
    ) -> Fought<u64> {
        let Self { poisson, moving, onward, staying, .. } = self;
        let mut steps = poisson.steps().peekable();
        let mut is_hit = steps.next_if(|&(hits, _)| hits == 0).map(|(_, chance)| Coin::new(chance));
        moving.clear();
        for (&state, count) in &mut *classes {
            let hit = is_hit.as_mut().map_or(*count, |coin| coin.count(*count, dice));
            if hit > 0 {
                *count -= hit;
                moving.push(Class { state, count: hit });
            }
        }

        // Wrecks are followed only for the shots that they draw.
        let (mut landed, mut taken, mut wrecks) = (0, 0, 0);
        for (hits, chance) in steps {
            let mut goes_on = Coin::new(chance);
            landed += (hits - taken) * (wrecks + moving.iter().map(|class| class.count).sum::<u64>());
            let mut sort = |Class { state, count }, dice: &mut Dice| {
                if state == WRECK {
                    return wrecks += count;
                }
                let going = goes_on.count(count, dice);
                if going < count {
                    staying.push(Class { state, count: count - going });
                }
                if going > 0 {
                    onward.push(Class { state, count: going });
                }
            };
            moving.drain(..).for_each(|class| fuses.barrage(shot, (class, hits - taken), dice, &mut sort));
            staying.drain(..).for_each(|class| *classes.entry(class.state).or_default() += class.count);
            std::mem::swap(moving, onward);
            (taken, wrecks) = (hits, dice.binomial(wrecks, chance));
            if classes.len() + moving.len() > MAX_STATES {
                return Err(too_varied().into());
            } else if moving.is_empty() && wrecks == 0 {
                break;
            }
        }
        Ok(landed)
    }
}

fn too_varied() -> Diagnostic {
    Diagnostic::new("one group's units are in more than the limit of 16 million different states of damage")
        .code(Code::Limit)
        .hint("round the weapons' damage to fewer digits, or divide both sides' counts by the same number")
}
