//! A campaign's days, one after another.

use std::collections::VecDeque;

use dice::{Stream, trials::Halt};

use super::model::{Campaign, Place, Step, World};
use crate::{
    engine::{Fought, Outcome, PlainEngine, Side, Sides, Winner, Wounds},
    rules::ferion::{self, Group, Ministers, Planet},
};

pub(super) struct FleetState {
    pub(super) at: Place,
    /// For each group, its living ships' hit points.
    pub(super) ships: Vec<Vec<u64>>,
    pub(super) steps: VecDeque<Step>,
}

#[derive(Clone)]
pub(super) struct WorldState {
    pub(super) owner: usize,
    pub(super) planet: Planet,
    pub(super) queue: Vec<String>,
    /// The day of its last battle.
    pub(super) attacked: Option<u64>,
}

impl WorldState {
    /// The planet as it has recovered by a day.
    pub(super) fn on(&self, day: u64, world: &World) -> Planet {
        let mut planet = self.planet;
        let mut first = world.planet.state;
        let days = day.saturating_sub(self.attacked.unwrap_or(1)) as f64;
        let [energy, troops] = planet.recovery.unwrap_or_default().map(|daily| (daily * days) as u64);
        planet.state.energy = planet.state.energy.saturating_add(energy).min(planet.energy_capacity);
        let garrison = world.planet.garrison(&mut planet.state);
        *garrison = garrison.saturating_add(troops).min(*world.planet.garrison(&mut first));
        planet
    }
}

/// A battle that has just been fought.
pub(super) struct Clash<'a> {
    pub(super) place: Place,
    pub(super) players: Sides<usize>,
    pub(super) battle: &'a ferion::Battle,
    /// As they were before it, so that it can be fought again for its report.
    pub(super) dice: Stream,
    pub(super) outcome: &'a Outcome,
    /// The planet in it, and the day of that planet's battle before.
    pub(super) world: Option<(usize, Option<u64>)>,
    /// The fleets that had steps left, and lost them.
    pub(super) cleared: Vec<usize>,
}

/// Who is told what happens.
pub(super) trait Observer {
    fn battle(&mut self, war: &War, clash: Clash) -> Fought;

    /// A fleet has taken a step that leads to no battle, or was destroyed before it could.
    fn step(&mut self, _war: &War, _fleet: usize, _step: Step) {}
}

pub(super) struct War<'a> {
    pub(super) campaign: &'a Campaign,
    pub(super) day: u64,
    pub(super) fleets: Vec<FleetState>,
    pub(super) worlds: Vec<WorldState>,
    seed: u64,
    trial: u64,
    pub(super) halt: Halt<'a>,
}

impl FleetState {
    pub(super) fn has_ships(&self) -> bool {
        self.ships.iter().any(|group| !group.is_empty())
    }
}

impl<'a> War<'a> {
    pub(super) fn new(campaign: &'a Campaign, seed: u64, trial: u64, halt: Halt<'a>) -> Self {
        let ships = |groups: &[Group]| {
            groups.iter().map(|group| vec![group.design.hit_points; group.count as usize]).collect()
        };
        let fleets = campaign.fleets.iter().map(|it| FleetState {
            at: it.at,
            ships: ships(&it.groups),
            steps: VecDeque::new(),
        });
        let worlds = campaign.worlds.iter().map(|it| WorldState {
            owner: it.owner,
            planet: it.planet,
            queue: it.queue.clone(),
            attacked: None,
        });
        Self { campaign, day: 0, fleets: fleets.collect(), worlds: worlds.collect(), seed, trial, halt }
    }

    /// Plays until no order is left.
    pub(super) fn play(&mut self, observer: &mut impl Observer) -> Fought {
        let mut orders = self.campaign.orders.iter().peekable();
        loop {
            self.day = match orders.peek() {
                _ if self.fleets.iter().any(|fleet| !fleet.steps.is_empty()) => self.day + 1,
                Some(next) => next.day,
                None => return Ok(()),
            };
            while let Some(order) = orders.next_if(|order| order.day == self.day) {
                self.fleets[order.fleet].steps.extend(&order.steps);
            }
            // Every fleet moves before any fights, so those that arrive on one day fight together.
            let steps: Vec<_> = self
                .fleets
                .iter_mut()
                .enumerate()
                .filter_map(|(index, fleet)| Some((index, fleet.steps.pop_front()?)))
                .collect();
            let (steps, stranded): (Vec<_>, Vec<_>) =
                steps.into_iter().partition(|&(fleet, _)| self.fleets[fleet].has_ships());
            for (fleet, step) in stranded {
                self.fleets[fleet].steps.clear();
                observer.step(self, fleet, step);
            }
            steps.iter().for_each(|&(fleet, step)| self.fleets[fleet].at = step.to);
            steps
                .iter()
                .filter(|(_, step)| !step.attacks)
                .for_each(|&(fleet, step)| observer.step(self, fleet, step));
            let mut fought = Vec::new();
            for &(fleet, step) in steps.iter().filter(|(_, step)| step.attacks) {
                let attacker = self.campaign.fleets[fleet].owner;
                match self.enemy_at(step.to, attacker).filter(|_| self.fleets[fleet].has_ships()) {
                    _ if fought.contains(&(attacker, step.to)) => {}
                    Some(defender) => {
                        fought.extend([(attacker, step.to), (defender, step.to)]);
                        self.fight(step.to, Sides { attacker, defender }, observer)?;
                    }
                    None => observer.step(self, fleet, step),
                }
            }
        }
    }

    /// The planet's owner, or else the first other player with ships there.
    fn enemy_at(&self, place: Place, attacker: usize) -> Option<usize> {
        let owner = self.campaign.world_at(place).map(|world| self.worlds[world].owner);
        let fleets = self
            .campaign
            .fleets
            .iter()
            .zip(&self.fleets)
            .filter(|(_, state)| state.at == place && state.has_ships());
        owner.into_iter().chain(fleets.map(|(fleet, _)| fleet.owner)).find(|&player| player != attacker)
    }

    /// Each of a player's groups with ships at a place, as its fleet and its place in that.
    fn present(&self, place: Place, player: usize) -> Vec<(usize, usize)> {
        let fleets = (0..self.fleets.len())
            .filter(|&fleet| self.fleets[fleet].at == place && self.campaign.fleets[fleet].owner == player);
        let groups =
            fleets.flat_map(|fleet| (0..self.fleets[fleet].ships.len()).map(move |group| (fleet, group)));
        groups.filter(|&(fleet, group)| !self.fleets[fleet].ships[group].is_empty()).collect()
    }

    fn muster(&self, present: &[(usize, usize)]) -> Vec<Group> {
        let has_several_fleets = present.iter().any(|&(fleet, _)| fleet != present[0].0);
        let group = |&(fleet, index): &(usize, usize)| {
            let mut group = self.campaign.fleets[fleet].groups[index].clone();
            group.listing.count = self.fleets[fleet].ships[index].len() as u64;
            if has_several_fleets {
                group.listing.name += &format!(" ({})", self.campaign.fleets[fleet].name);
            }
            group
        };
        present.iter().map(group).collect()
    }

    fn fight(&mut self, place: Place, players: Sides<usize>, observer: &mut impl Observer) -> Fought {
        let campaign = self.campaign;
        let present = players.map(|&player| self.present(place, player));
        let world = campaign.world_at(place).filter(|&world| self.worlds[world].owner == players.defender);
        let ministers = players.map(|&player| campaign.players[player].ministers);
        let battle = ferion::Battle {
            groups: present.map(|present| self.muster(present)),
            hit_points: present.map(|it| {
                it.iter().flat_map(|&(fleet, group)| &self.fleets[fleet].ships[group]).copied().collect()
            }),
            planet: world.map(|world| self.worlds[world].on(self.day, &campaign.worlds[world])),
            ministers: Ministers { bonucus: ministers.defender.bonucus, ..ministers.attacker },
            switches: campaign.switches,
        };
        // Each battle has its own dice, so that none tells of a battle elsewhere.
        let marks = [self.day, players.attacker as u64]
            .into_iter()
            .chain(place.0.into_iter().flatten().map(|axis| axis as u64));
        let dice =
            Stream::new(marks.fold(self.seed, |seed, mark| Stream::new(seed, mark).seed()), self.trial);
        let mut wounds = Wounds::default();
        let outcome = battle.fight(&mut dice.clone(), &mut wounds, self.halt)?;

        let mut cleared = Vec::new();
        for side in Side::BOTH {
            let mut hulls = wounds.hulls[side].iter().copied();
            for (&(fleet, group), &left) in present[side].iter().zip(&outcome.survivors[side]) {
                self.fleets[fleet].ships[group] = hulls.by_ref().take(left as usize).collect();
                cleared.extend((!std::mem::take(&mut self.fleets[fleet].steps).is_empty()).then_some(fleet));
            }
        }
        let world = world.map(|world| (world, self.after_siege(world, &outcome, players.attacker)));
        observer
            .battle(self, Clash { place, players, battle: &battle, dice, outcome: &outcome, world, cleared })
    }

    /// Gives the day of the planet's battle before this one.
    fn after_siege(&mut self, world: usize, outcome: &Outcome, attacker: usize) -> Option<u64> {
        let first = self.campaign.worlds[world].planet;
        let world = &mut self.worlds[world];
        let player = &self.campaign.players[attacker];
        let state = outcome.planet.unwrap_or(world.planet.state);
        // Its attack and shields come from its defence buildings.
        let standing = if first.state.defence_buildings == 0 {
            1.0
        } else {
            state.defence_buildings as f64 / first.state.defence_buildings as f64
        };
        world.planet = Planet {
            state,
            attack_ships: first.attack_ships * standing,
            shields: first.shields * standing,
            ..first
        };
        if outcome.winner == Winner::Attacker {
            world.owner = attacker;
            world.queue = if player.ministers.orin { player.conquest_queue.clone() } else { Vec::new() };
        }
        world.attacked.replace(self.day)
    }
}
