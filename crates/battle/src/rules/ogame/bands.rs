//! Many shooters of one trial. Their shots at each band of targets are counted first, so that none needs looking at.

use std::ops::Range;

use dice::Dice;
use fearless_simd::prelude::*;

use super::{
    chains::Chains,
    gun::Gun,
    salvo::{Ranks, Salvo},
};
use crate::engine::LANES;

/// One binomial draw takes as long as is saved on so many shots.
const SHOTS_A_DRAW: usize = 64;

/// Neighbours among the enemy's groups that are alike to a gun: in its rapid fire, and in whether one shot destroys them.
pub(super) struct Band {
    groups: Range<usize>,
    rapid_fire: u32,
    is_frail: bool,
}

impl Band {
    /// From the rapid fire against each group, of which the first so many are destroyed `outright`.
    pub(super) fn all(rapid_fire: impl Iterator<Item = u32>, outright: usize) -> Vec<Self> {
        let mut bands = Vec::<Self>::new();
        for (group, rapid_fire) in rapid_fire.enumerate() {
            let is_frail = group < outright;
            match bands.last_mut() {
                Some(band) if (band.rapid_fire, band.is_frail) == (rapid_fire, is_frail) => {
                    band.groups.end += 1
                }
                _ => bands.push(Self { groups: group..group + 1, rapid_fire, is_frail }),
            }
        }
        bands
    }

    #[inline(always)]
    fn ranks(&self, enemy: &Ranks) -> Range<u32> {
        enemy.after(self.groups.start)[0] as u32..enemy.after(self.groups.end)[0] as u32
    }
}

/// Whether so many shooters make up for the draws.
#[inline(always)]
pub(super) fn are_worth_it(gun: &Gun, shooters: u32, enemy: &Ranks) -> bool {
    let manned = gun.bands.iter().filter(|band| !band.ranks(enemy).is_empty());
    let draws = manned.map(|band| if band.rapid_fire > 1 { 3 } else { 1 }).sum::<usize>() - 1;
    shooters as usize >= LANES + SHOTS_A_DRAW * draws
}

#[inline(always)]
pub(super) fn fire<S: Simd>(
    simd: S,
    (salvo, chains): (&mut Salvo, &mut Chains),
    gun: &Gun,
    shooters: u32,
    enemy: &mut Ranks,
    dice: &mut Dice,
) {
    let targets =
        gun.bands.iter().map(|band| (band.ranks(enemy).len() as u64, 1.0 / f64::from(band.rapid_fire)));
    for (band, &shots) in gun.bands.iter().zip(chains.count(shooters.into(), targets, dice)) {
        let ranks = band.ranks(enemy);
        salvo.spread(simd, gun, shots as usize, (ranks, band.is_frail), &mut enemy.units, dice);
    }
}
