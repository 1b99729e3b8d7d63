//! Many shooters of one trial. Their shots at each band of targets are counted first, so that none needs looking at.

use std::ops::Range;

use dice::Dice;
use fearless_simd::prelude::*;

use super::{
    chains::Chains,
    gun::{Band, Gun},
    salvo::{Ranks, Salvo},
};
use crate::engine::LANES;

/// One binomial draw takes as long as is saved on so many shots.
const SHOTS_A_DRAW: usize = 64;

#[inline(always)]
fn ranks_of(band: &Band, enemy: &Ranks) -> Range<u32> {
    enemy.after(band.groups.start)[0] as u32..enemy.after(band.groups.end)[0] as u32
}

/// Whether so many shooters make up for the draws.
#[inline(always)]
pub(super) fn are_worth_it(gun: &Gun, shooters: u32, enemy: &Ranks) -> bool {
    let manned = gun.bands.iter().filter(|band| !ranks_of(band, enemy).is_empty());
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
        gun.bands.iter().map(|band| (ranks_of(band, enemy).len() as u64, 1.0 / f64::from(band.rapid_fire)));
    for (band, &shots) in gun.bands.iter().zip(chains.count(shooters.into(), targets, dice)) {
        let ranks = ranks_of(band, enemy);
        salvo.spread(simd, gun, shots as usize, (ranks, band.is_frail), &mut enemy.units, dice);
    }
}
