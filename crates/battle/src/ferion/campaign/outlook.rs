//! The odds of a whole campaign.

use std::{collections::BTreeMap, ops::ControlFlow, sync::atomic::AtomicBool};

use diagnostic::{Diagnostic, Result};
use dice::{Rate, Sample, Summary, trials};
use serde::Serialize;

use super::{
    Campaign,
    play::{Clash, War, Witness},
};
use crate::{
    OddsRequest,
    ferion::plain::SHIP_BYTES,
    outcome::{Fought, Unfinished},
    roster,
};

/// How a campaign ends, over many playings.
#[derive(Clone, Debug, Serialize)]
pub struct Outlook {
    /// With `runs`, it gives these figures again.
    pub seed: u64,
    /// How many times it was played.
    pub runs: u64,
    /// Who holds each planet.
    pub planets: Vec<PlanetOutlook>,
    /// What each player loses.
    pub players: Vec<PlayerOutlook>,
}

/// Who holds a planet at the end.
#[derive(Clone, Debug, Serialize)]
pub struct PlanetOutlook {
    /// Its name.
    pub name: String,
    /// Who holds it at the start.
    pub owner: String,
    /// Each player who ever does at the end, the likeliest first.
    pub holders: Vec<Holder>,
}

/// One player's chance of holding a planet.
#[derive(Clone, Debug, Serialize)]
pub struct Holder {
    /// Who.
    pub player: String,
    /// How often.
    pub chance: Rate,
}

/// One player's losses.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerOutlook {
    /// Who.
    pub name: String,
    /// The ships at the start.
    pub ships: u64,
    /// Those that are destroyed.
    pub ships_lost: Summary,
    /// Their cost, where they have one.
    pub value_lost: Summary,
}

impl Witness for () {
    fn battle(&mut self, _: &War, _: Clash) -> Fought {
        Ok(())
    }
}

impl Campaign {
    /// Who holds each planet at the end of a trial, and the ships and value that each player has lost.
    fn ending(&self, seed: u64, trial: u64, halt: trials::Halt) -> Fought<(Vec<usize>, Vec<[f64; 2]>)> {
        let (mut war, mut losses) = (War::new(self, seed, trial, halt), vec![[0.0; 2]; self.players.len()]);
        war.play(&mut ())?;
        for (fleet, state) in self.fleets.iter().zip(&war.fleets) {
            for (group, left) in fleet.groups.iter().zip(&state.ships) {
                let (lost, [ships, value]) =
                    ((group.count - left.len() as u64) as f64, &mut losses[fleet.owner]);
                (*ships, *value) = (*ships + lost, *value + lost * group.cost.total().unwrap_or(0.0));
            }
        }
        Ok((war.worlds.iter().map(|world| world.owner).collect(), losses))
    }

    /// Plays the seed's first trials. `progress` is told those done, and their number. An early end gives the odds so far.
    pub fn outlook(
        &self,
        request: &OddsRequest,
        cancel: &AtomicBool,
        mut progress: impl FnMut(u64, u64) + Send,
    ) -> Result<Outlook> {
        let ships = |player: Option<usize>| {
            self.fleets
                .iter()
                .filter(|it| player.is_none_or(|player| it.owner == player))
                .map(|it| roster::units(&it.groups))
                .sum::<u64>()
        };
        let threads =
            trials::threads_within(request.threads, 2 * SHIP_BYTES * ships(None), request.memory).max(1);
        let mut holders = vec![BTreeMap::<usize, u64>::new(); self.worlds.len()];
        let mut losses = vec![<[Sample; 2]>::default(); self.players.len()];
        let (wanted, mut runs, mut failure) = (request.runs.unwrap_or(1000), 0, None);
        let play = |trial: u64, halt: trials::Halt| self.ending(request.seed, trial, halt);
        trials::run(
            wanted,
            threads,
            cancel,
            || play,
            |ending| {
                let Ok((owners, lost)) = ending else {
                    failure = ending.err();
                    return ControlFlow::Break(());
                };
                holders
                    .iter_mut()
                    .zip(owners)
                    .for_each(|(holders, owner)| *holders.entry(owner).or_default() += 1);
                losses
                    .iter_mut()
                    .flatten()
                    .zip(lost.into_iter().flatten())
                    .for_each(|(sample, lost)| sample.extend(&[lost]));
                runs += 1;
                progress(runs, wanted);
                ControlFlow::Continue(())
            },
        );
        if let Some(reason) = failure.or((runs == 0).then_some(Unfinished::Halted)) {
            return Err(Diagnostic::from(reason));
        }
        let name = |player: usize| self.players[player].name.clone();
        let planets = self.worlds.iter().zip(holders).map(|(world, holders)| {
            let mut holders: Vec<_> = holders
                .into_iter()
                .map(|(player, times)| Holder { player: name(player), chance: Rate::new(times, runs) })
                .collect();
            holders.sort_by(|a, b| b.chance.p.total_cmp(&a.chance.p));
            PlanetOutlook { name: world.name.clone(), owner: name(world.owner), holders }
        });
        let players = losses.iter().enumerate().map(|(player, [lost, value])| PlayerOutlook {
            name: name(player),
            ships: ships(Some(player)),
            ships_lost: lost.summary(),
            value_lost: value.summary(),
        });
        Ok(Outlook { seed: request.seed, runs, planets: planets.collect(), players: players.collect() })
    }
}
