//! From a plain engine's events to a report.

use dice::{Stream, trials::Halt};

use super::{
    file::{FORMAT, Fleet, Group, MAX_EVENTS, Planet, Report, Round, Squad, VERSION, Wave},
    stored::Stored,
};
use crate::{
    engine::{
        Actor, Barrage, DamageSplit, Effect, Event, Fought, Outcome, PlanetState, Ruleset, Side, Sides, Sink,
        Totals, UnitId, Witness,
    },
    rules::Game,
};

/// When a wave has listed this many rounds, each two become one.
const MAX_ROUNDS: usize = 512;

struct Recorder {
    game: Game,
    /// So many amounts make a point.
    scale: u64,
    waves: Vec<Wave>,
    /// The events and units that there is still room for, or `None` once there has been too little.
    room: Option<u64>,
    wave: Wave,
    /// The number of each group's first unit.
    firsts: Sides<Vec<u32>>,
    /// Each unit's hull and shield at the end, by its number less one.
    ends: Vec<[u64; 2]>,
    round: Round,
    /// The rounds that one entry of the list covers.
    stride: u64,
    split_so_far: Sides<DamageSplit>,
}

fn runs(units: &[[u64; 2]]) -> Vec<[u64; 3]> {
    units.chunk_by(|a, b| a == b).map(|run| [run.len() as u64, run[0][0], run[0][1]]).collect()
}

impl Round {
    /// Takes in the fire of the entry before it. A game that has a split or a strength has too few rounds for this.
    fn absorb(&mut self, earlier: &Self) {
        for side in Side::BOTH {
            let fire = &mut self.fire[side];
            fire.shots += earlier.fire[side].shots;
            fire.shield += earlier.fire[side].shield;
            fire.hull += earlier.fire[side].hull;
        }
    }
}

impl Recorder {
    /// Takes room for so many events or units. Without it, the report is kept round by round.
    fn has_room(&mut self, count: u64) -> bool {
        self.room = self.room.and_then(|room| room.checked_sub(count));
        self.room.is_some()
    }

    fn number(&self, actor: Actor) -> u32 {
        let Actor::Unit(unit) = actor else { return 0 };
        self.firsts[unit.side][usize::from(unit.group)] + unit.number
    }

    fn close_round(&mut self) {
        self.wave.rounds.push(self.round.clone());
        self.round.fire = Sides::default();
        if self.wave.rounds.len() == MAX_ROUNDS {
            let merged = self.wave.rounds.chunks_mut(2).map(|pair| {
                let mut later = std::mem::take(&mut pair[1]);
                later.absorb(&pair[0]);
                later
            });
            self.wave.rounds = merged.collect();
            self.stride *= 2;
        }
    }

    fn shot(&mut self, from: Actor, to: Actor, effect: Effect) -> Stored {
        let (kind, shield, hull) = match effect {
            Effect::Hit { shield, hull, critical } => {
                (if critical { Stored::CRITICAL } else { Stored::HIT }, shield, hull)
            }
            Effect::Dodged => (Stored::DODGED, 0, 0),
            Effect::Stopped => (Stored::STOPPED, 0, 0),
            Effect::Wasted => (Stored::WASTED, 0, 0),
        };
        let fire =
            &mut self.round.fire[if let Actor::Unit(unit) = from { unit.side } else { Side::Defender }];
        fire.shots += 1;
        fire.shield += shield as f64;
        fire.hull += hull as f64;
        Stored(kind, self.number(from), self.number(to), shield, hull)
    }
}

impl Sink for Recorder {
    fn record(&mut self, event: Event) {
        let bare = |kind| Stored(kind, 0, 0, 0, 0);
        let stored = match event {
            Event::Docked(group) => return self.wave.groups.defender[group].is_docked = true,
            Event::Round(round) => {
                if round > 1 && (round - 1) % self.stride == 0 {
                    self.close_round();
                }
                self.round.round = round;
                let tenths = self.game.rulebook().shield_in_round.map_or(10, |shield| shield(round, 10, 10));
                Stored(Stored::ROUND, 0, 0, tenths, round)
            }
            Event::Shot { from, to, effect } => self.shot(from, to, effect),
            Event::Destroyed(unit) => {
                self.round.survivors[unit.side][usize::from(unit.group)] -= 1;
                self.survivor(unit, [0, 0]);
                Stored(Stored::DESTROYED, 0, self.number(Actor::Unit(unit)), 0, 0)
            }
            Event::BuildingLost { defence } => {
                bare(if defence { Stored::DEFENCE_BUILDING_LOST } else { Stored::BUILDING_LOST })
            }
            Event::PopulationLost => bare(Stored::POPULATION_LOST),
            Event::Captured => bare(Stored::CAPTURED),
        };
        if let (Some(state), Some(planet)) = (&mut self.round.planet, self.wave.planet) {
            stored.change(state, planet.has_troops);
        }
        if self.has_room(1) {
            self.wave.events.get_or_insert_default().push(stored);
        }
    }

    fn fire(&mut self, damage: &Sides<DamageSplit>) {
        for side in Side::BOTH {
            self.round.fire[side].split =
                Some(damage[side].since(&self.split_so_far[side]).points_a_trial(self.scale, 1));
        }
        self.split_so_far = *damage;
    }

    fn barrage(&mut self, side: Side, barrage: Barrage) {
        let points = |amount: f64| Some(amount / self.scale as f64);
        self.round.fire[side].strength = points(barrage.strength);
        self.round.fire[side].absorbed = points(barrage.absorbed);
    }

    fn totals(&mut self, side: Side, Totals { shots, shield, hull }: Totals, survivors: &[u64]) {
        let fire = &mut self.round.fire[side];
        (fire.shots, fire.shield, fire.hull) = (fire.shots + shots, fire.shield + shield, fire.hull + hull);
        self.round.survivors[side.enemy()] = survivors.into();
        self.room = None;
    }

    fn planet(&mut self, state: PlanetState) {
        self.round.planet = Some(state);
        self.room = None;
    }

    fn survivor(&mut self, unit: UnitId, state: [u64; 2]) {
        let index = self.number(Actor::Unit(unit)) as usize - 1;
        self.ends.get_mut(index).into_iter().for_each(|end| *end = state);
    }
}

impl Witness for Recorder {
    fn begin(&mut self, battle: &dyn Ruleset) {
        let listings = battle.listings();
        let builds = battle.builds();
        let mut next = 1_u32;
        let is_detailed = self.has_room(listings.all().map(|group| group.count).sum());
        self.ends.clear();
        self.wave = Wave { events: Some(Vec::new()), ..Wave::default() };
        for side in Side::BOTH {
            self.firsts[side].clear();
            let mut wounds = battle.wounds().into_iter().flat_map(|hulls| &hulls[side]).copied();
            for (group, build) in listings[side].iter().zip(&builds[side]) {
                let units = (0..if is_detailed { group.count } else { 0 })
                    .map(|_| [wounds.next().unwrap_or(build.hull), build.shield]);
                let first = self.ends.len();
                self.ends.extend(units);

                self.wave.groups[side].push(Squad {
                    count: group.count,
                    before: runs(&self.ends[first..]),
                    full_hull: build.full_hull,
                    full_shield: build.shield,
                    ..Squad::default()
                });
                self.firsts[side].push(next);
                // Units that are too many to number have no events.
                next = next.saturating_add(group.count.try_into().unwrap_or(u32::MAX));
            }
        }
        self.wave.planet = battle.planet().map(|planet| Planet {
            has_troops: planet.has_troops,
            energy_capacity: planet.energy_capacity,
            max_population: planet.max_population,
            before: planet.state,
            after: planet.state,
        });
        let survivors = listings.map(|groups| groups.iter().map(|group| group.count).collect());
        self.round =
            Round { survivors, planet: self.wave.planet.map(|planet| planet.before), ..Round::default() };
        self.stride = 1;
        self.split_so_far = Sides::default();
    }

    fn end(&mut self, outcome: &Outcome, rebuilt: &[u64]) {
        if outcome.rounds > 0 {
            self.close_round();
        }
        let mut wave = Wave { winner: outcome.winner, ..std::mem::take(&mut self.wave) };
        for side in Side::BOTH {
            for (index, squad) in wave.groups[side].iter_mut().enumerate() {
                let first = self.firsts[side][index] as usize - 1;
                squad.after = runs(
                    self.ends.get(first..first.saturating_add(squad.count as usize)).unwrap_or_default(),
                );
                squad.survivors = outcome.survivors[side][index];
            }
            for fire in wave.rounds.iter_mut().map(|round| &mut round.fire[side]) {
                fire.shield /= self.scale as f64;
                fire.hull /= self.scale as f64;
            }
        }
        wave.groups.defender.iter_mut().zip(rebuilt).for_each(|(squad, &rebuilt)| squad.rebuilt = rebuilt);
        wave.planet.iter_mut().zip(outcome.planet).for_each(|(planet, after)| planet.after = after);
        self.waves.push(wave);
    }
}

/// Fights a battle, and keeps as much of it as a report holds. It has no seed, place or day yet.
///
/// A wave that opens with more than `most_events` is summed up by the fast engine.
pub(crate) fn record(
    game: Game,
    battle: &dyn Ruleset,
    most_events: f64,
    dice: &mut Stream,
    halt: Halt,
) -> Fought<Report> {
    let mut recorder = Recorder {
        game,
        scale: battle.scale(),
        waves: Vec::new(),
        // A unit's record is about as large as an event's.
        room: Some(MAX_EVENTS),
        wave: Wave::default(),
        firsts: Sides::default(),
        ends: Vec::new(),
        round: Round::default(),
        stride: 1,
        split_so_far: Sides::default(),
    };
    let outcome = battle.raid(most_events, dice, Some(&mut recorder), halt)?;
    let fleet = |side: Side| {
        let groups = battle.listings()[side].clone().into_iter().zip(&outcome.survivors[side]);
        Fleet {
            units: groups
                .map(|(group, &survivors)| Group { name: group.name.clone(), count: group.count, survivors })
                .collect(),
        }
    };
    let report = Report {
        format: FORMAT.into(),
        version: VERSION,
        rules: game,
        scale: battle.scale(),
        seed: String::new(),
        trial: 0,
        place: None,
        day: None,
        players: Sides { attacker: "Attacker".into(), defender: "Defender".into() },
        winner: outcome.winner,
        rounds: outcome.rounds,
        attacker: fleet(Side::Attacker),
        defender: fleet(Side::Defender),
        planet: outcome.planet,
        spoils: outcome.spoils,
        waves: recorder.waves,
        readings: None,
        why: None,
        designs: Sides::try_new(|side| {
            battle.revealed(side).and_then(|keys| keys.to_json().as_object().cloned()).ok_or(())
        })
        .ok(),
    };
    Ok(if recorder.room.is_some() { report } else { report.summary() })
}
