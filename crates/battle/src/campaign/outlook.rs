//! The odds of a whole campaign.

use std::{collections::BTreeMap, ops::ControlFlow};

use diagnostic::{Diagnostic, Result};
use dice::{Rate, Sample, Summary, crew, trials};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{idle::Attacks, model::Campaign, play::War};
use crate::{
    engine::{self, Fought, Job, Unfinished},
    questions::Reading,
    rules::ferion::SHIP_BYTES,
};

/// How a campaign ends, over many playings.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Outlook {
    /// With `runs`, it gives these figures again.
    pub seed: u64,
    /// How many times it was played.
    pub runs: u64,
    /// Who holds each planet.
    pub planets: Vec<PlanetOutlook>,
    /// What each player loses.
    pub players: Vec<PlayerOutlook>,
    /// The other ways to read the game's open rules that move the chance of a planet's likeliest holder.
    pub readings: Vec<OutlookReading>,
    /// A sentence for each order to attack that met an enemy in no playing, with the cause.
    pub idle_orders: Vec<String>,
}

/// What another reading of the game's open rules does to one planet.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct OutlookReading {
    /// The line of the campaign that chooses it.
    pub switch: String,
    /// The planet.
    pub planet: String,
    /// Who is likeliest to hold it under the usual reading.
    pub player: String,
    /// That player's chance under this one.
    pub chance: Rate,
}

/// Who holds a planet at the end.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlanetOutlook {
    /// Its name.
    pub name: String,
    /// Who holds it at the start.
    pub owner: String,
    /// Each player who ever does at the end, the likeliest first.
    pub holders: Vec<Holder>,
}

/// One player's chance of holding a planet.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Holder {
    /// Who.
    pub player: String,
    /// How often.
    pub chance: Rate,
}

/// One player's losses.
#[derive(Clone, Debug, Serialize, JsonSchema)]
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

/// How one playing ends.
#[derive(Serialize, Deserialize)]
struct Ending {
    /// Who holds each planet.
    owners: Vec<usize>,
    /// The ships and the value that each player has lost.
    lost: Vec<[f64; 2]>,
    attacks: Attacks,
}

impl Campaign {
    fn ending(&self, seed: u64, trial: u64, halt: trials::Halt) -> Fought<Ending> {
        let mut war = War::new(self, seed, trial, halt);
        let mut losses = vec![[0.0; 2]; self.players.len()];
        let mut attacks = Attacks::default();
        war.play(&mut attacks)?;
        for (fleet, state) in self.fleets.iter().zip(&war.fleets) {
            for (group, left) in fleet.groups.iter().zip(&state.ships) {
                let lost = (group.count - left.len() as u64) as f64;
                let [ships, value] = &mut losses[fleet.owner];
                *ships += lost;
                *value += lost * group.cost.total().unwrap_or(0.0);
            }
        }
        Ok(Ending { owners: war.worlds.iter().map(|world| world.owner).collect(), lost: losses, attacks })
    }

    /// Plays the seed's first trials. `progress` is told those done, and their number. An early end gives the odds so far.
    pub fn outlook(&self, job: Job, mut progress: impl FnMut(u64, u64) + Send) -> Result<Outlook> {
        let mut outlook = self.usual_outlook(job, &mut progress)?;
        let job = job.with_runs(outlook.runs.div_ceil(3).max(outlook.runs.min(300)).min(10_000));
        for (switch, campaign) in self.other_readings() {
            // A reading that meets a limit, or that the job does not get to, has no odds to show.
            let Ok(other) = campaign.usual_outlook(job, |_, _| ()) else { continue };
            for (usual, planet) in outlook.planets.iter().zip(other.planets) {
                let Holder { player, chance: usual } = usual.holders[0].clone();
                let holder = planet.holders.iter().find(|holder| holder.player == player);
                let chance = holder.map_or(Rate::new(0, other.runs), |holder| holder.chance);
                if Reading::differs(chance, usual) {
                    outlook.readings.push(OutlookReading {
                        switch: switch.clone(),
                        planet: planet.name,
                        player,
                        chance,
                    });
                }
            }
        }
        Ok(outlook)
    }

    fn usual_outlook(&self, job: Job, mut progress: impl FnMut(u64, u64) + Send) -> Result<Outlook> {
        let ships = |player: Option<usize>| {
            self.fleets
                .iter()
                .filter(|it| player.is_none_or(|player| it.owner == player))
                .map(|it| engine::units(&it.groups))
                .sum::<u64>()
        };
        let lease = job.lease(2 * SHIP_BYTES * ships(None))?;
        let mut holders = vec![BTreeMap::<usize, u64>::new(); self.worlds.len()];
        let mut losses = vec![<[Sample; 2]>::default(); self.players.len()];
        let wanted = job.runs.unwrap_or(1000);
        let mut runs = 0;
        let mut all_attacks = Attacks::default();
        let mut failure = None;
        let play = |trial: u64, halt: trials::Halt| self.ending(job.seed, trial, halt);
        crew::run(
            wanted,
            lease.threads,
            job.cancel,
            || play,
            |ending| {
                let Ok(Ending { owners, lost, attacks }) = ending else {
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
                all_attacks.merge(attacks);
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
        Ok(Outlook {
            seed: job.seed,
            runs,
            planets: planets.collect(),
            players: players.collect(),
            readings: Vec::new(),
            idle_orders: all_attacks.always_idle(self),
        })
    }
}
