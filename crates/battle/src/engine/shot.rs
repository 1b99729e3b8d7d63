//! What a game's shots do to the units of a [crowd](super::crowd).

use dice::{Coin, Dice};

/// All that distinguishes a unit from the others of its group.
pub(crate) type State = i64;

/// A destroyed unit. It stays a target until the round ends.
pub(crate) const WRECK: State = 0;

/// So many equal units.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    pub(crate) state: State,
    pub(crate) count: u64,
}

/// Some hits on one unit, of which only the last can make it explode.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub(crate) hits: u64,
    pub(crate) state: State,
    /// The chance, from 0 to 99, that it then explodes, and what is left if it does.
    pub(crate) explosion_percent: usize,
    pub(crate) wreck: State,
}

impl Stride {
    pub(crate) fn certain(hits: u64, state: State) -> Self {
        Self { hits, state, explosion_percent: 0, wreck: WRECK }
    }
}

/// What one group's shot does to a unit of another.
///
/// It may keep count of what it has done. A volley that is drawn again goes back to an earlier clone.
pub(crate) trait Shot: Clone {
    /// If a hit needs a roll from 0 to 99: the highest that matters, which stands for those above it too.
    const ROLL: Option<u32>;

    /// The unit after one hit with this roll.
    fn hit(&mut self, unit: State, roll: u32) -> State;

    /// Lands at least one hit on each unit of a class, and at most so many.
    fn stride(&mut self, class: Class, most: u64) -> Stride;
}

/// A coin for each chance of an explosion. They keep flips in hand, so they must not outlive a block of trials.
#[derive(Default)]
pub(super) struct Fuses(Vec<Coin>);

impl Fuses {
    pub(super) fn reset(&mut self) {
        self.0.clear();
        self.0.extend((0..100).map(|percent| Coin::new(f64::from(percent) / 100.0)));
    }

    /// Lands so many `hits` on each unit of a class, and tells `keep` what becomes of them all.
    #[inline]
    pub(super) fn barrage(
        &mut self,
        shot: &mut impl Shot,
        (mut class, mut hits): (Class, u64),
        dice: &mut Dice,
        keep: &mut impl FnMut(Class, &mut Dice),
    ) {
        while hits > 0 && class.count > 0 && class.state != WRECK {
            let stride = shot.stride(class, hits);
            (class.state, hits) = (stride.state, hits - stride.hits);
            if stride.explosion_percent > 0 {
                let wrecks = Class {
                    state: stride.wreck,
                    count: self.0[stride.explosion_percent].count(class.count, dice),
                };
                class.count -= wrecks.count;
                if wrecks.state == WRECK {
                    keep(wrecks, dice);
                } else {
                    self.barrage(shot, (wrecks, hits), dice, keep);
                }
            }
        }
        keep(class, dice);
    }
}
