//! Going back and forth in a report, from its stored events alone.

use diagnostic::numbers::trimmed;

use super::{MAX_EVENTS, Report, Squad, Stored, Wave};
use crate::{Game, PlanetState, Side, Sides, Winner};

/// A wave after some of its events.
struct Field {
    /// Each unit's group among both sides', its hull and its shield.
    units: Vec<(usize, [u64; 2])>,
    full_shields: Vec<u64>,
    /// The units that fight, and so have their shields set each round.
    is_fighting: Vec<bool>,
    planet: PlanetState,
    round: u64,
    done: usize,
}

fn units(wave: &Wave, runs: impl Fn(&Squad) -> &[[u64; 3]]) -> Vec<(usize, [u64; 2])> {
    let of_squad = |(group, squad)| {
        runs(squad).iter().flat_map(move |&[count, hull, shield]| {
            std::iter::repeat_n((group, [hull, shield]), count as usize)
        })
    };
    wave.groups.all().enumerate().flat_map(of_squad).collect()
}

impl Field {
    fn new(wave: &Wave) -> Self {
        Self {
            units: units(wave, |squad| &squad.before),
            full_shields: wave.groups.all().map(|squad| squad.full_shield).collect(),
            is_fighting: wave.groups.all().map(|squad| !squad.is_docked).collect(),
            planet: wave.planet.map(|planet| planet.before).unwrap_or_default(),
            round: 0,
            done: 0,
        }
    }

    /// `None` if the event cannot have happened.
    fn apply(&mut self, event: Stored, wave: &Wave, game: Game) -> Option<()> {
        let Stored(kind, from, to, shield, hull) = event;
        if kind > Stored::CAPTURED || from.max(to) as usize > self.units.len() {
            return None;
        }
        event.change(&mut self.planet, wave.planet.is_some_and(|planet| planet.has_troops))?;
        match (kind, (to as usize).checked_sub(1).map(|index| &mut self.units[index].1)) {
            (Stored::HIT | Stored::CRITICAL, Some(unit)) => {
                *unit = [unit[0].checked_sub(hull)?, unit[1].checked_sub(shield)?]
            }
            (Stored::DESTROYED, unit) => *unit? = [0, 0],
            // Ferion's shields are no pool. The other games have eight rounds at most.
            (Stored::ROUND, _)
                if hull != self.round + 1 || game != Game::Ferion && (hull > 8 || shield > 10) =>
            {
                return None;
            }
            (Stored::ROUND, _) => {
                let is_restored = |&&mut (group, [hull, shield]): &&mut (usize, [u64; 2])| {
                    hull > 0 && self.is_fighting[group] && (shield > 0 || game == Game::Ogame)
                };
                let count = if game == Game::Ferion { 0 } else { self.units.len() };
                for (group, unit) in self.units[..count].iter_mut().filter(is_restored) {
                    unit[1] = (u128::from(self.full_shields[*group]) * u128::from(shield) / 10) as u64;
                }
                self.round = hull;
            }
            _ => {}
        }
        self.done += 1;
        Some(())
    }
}

/// Says what is wrong with a report that has been read.
pub(super) fn check(report: &Report) -> Result<(), &'static str> {
    let (groups, mut room) = (report.fleets().map(|groups| groups.len()), MAX_EVENTS);
    let fits = |wave: &Wave| {
        let is_sound =
            |squad: &Squad| squad.survivors <= squad.count && squad.count <= crate::roster::MAX_COUNTED;
        wave.groups.map(Vec::len) == groups
            && wave.groups.all().all(is_sound)
            && wave.rounds.iter().all(|round| round.survivors.map(Vec::len) == groups)
    };
    if report.waves.is_empty() || report.scale == 0 || !report.waves.iter().all(fits) {
        return Err("its waves do not fit its fleets");
    }
    for side in Side::BOTH {
        for (index, group) in report.fleets()[side].iter().enumerate() {
            let squads = || report.waves.iter().map(|wave| &wave.groups[side][index]);
            let lost: u128 = squads().map(|squad| u128::from(squad.count - squad.survivors)).sum();
            let rebuilt: u128 = squads().rev().skip(1).map(|squad| u128::from(squad.rebuilt)).sum();
            if u128::from(group.survivors) + lost != u128::from(group.count) + rebuilt {
                return Err("its survivors are not those of its waves");
            }
        }
    }
    for (wave, events) in report.waves.iter().filter_map(|wave| Some((wave, wave.events.as_ref()?))) {
        for squad in wave.groups.all() {
            let is_whole = |runs: &Vec<[u64; 3]>| {
                runs.iter().try_fold(0_u64, |sum, run| sum.checked_add(run[0])) == Some(squad.count)
            };
            let living: u128 =
                squad.after.iter().filter(|run| run[1] > 0).map(|run| u128::from(run[0])).sum();
            let is_counted =
                is_whole(&squad.before) && is_whole(&squad.after) && living == squad.survivors.into();
            room = room.checked_sub(squad.count).filter(|_| is_counted).ok_or("its units do not add up")?;
        }
        let mut field = Field::new(wave);
        events
            .iter()
            .try_for_each(|&event| field.apply(event, wave, report.rules))
            .ok_or("an event cannot have happened")?;
        if field.units != units(wave, |squad| &squad.after)
            || wave.planet.is_some_and(|planet| planet.after != field.planet)
        {
            return Err("its events do not lead to its end");
        }
    }
    Ok(())
}

/// A moment of a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// From 0.
    pub wave: usize,
    pub round: u64,
    pub groups: Sides<Vec<GroupFrame>>,
    pub planet: Option<PlanetState>,
    /// What has just happened, the latest last.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupFrame {
    pub count: u64,
    pub alive: u64,
    /// What the whole group has left of its full hull and shield, if the report tells.
    pub shares: Option<[f64; 2]>,
}

/// A report as a row of steps: for each wave its start, and then each event, or each round if it has no events.
pub struct Playback<'a> {
    report: &'a Report,
    field: Option<(usize, Field)>,
}

fn steps(wave: &Wave) -> usize {
    1 + wave.events.as_ref().map_or(wave.rounds.len(), Vec::len)
}

impl<'a> Playback<'a> {
    pub fn new(report: &'a Report) -> Self {
        Self { report, field: None }
    }

    pub fn last_step(&self) -> usize {
        self.report.waves.iter().map(steps).sum::<usize>() - 1
    }

    /// The steps at which a round or a wave begins, and the last.
    pub fn milestones(&self) -> Vec<usize> {
        let is_start = |wave: &Wave, step: usize| {
            step == 0 || wave.events.as_ref().is_none_or(|events| events[step - 1].0 == Stored::ROUND)
        };
        let all =
            self.report.waves.iter().flat_map(|wave| (0..steps(wave)).map(move |step| is_start(wave, step)));
        all.enumerate()
            .filter(|&(_, is_start)| is_start)
            .map(|(step, _)| step)
            .chain([self.last_step()])
            .collect()
    }

    fn name(&self, wave: &Wave, number: u32) -> String {
        let Some(mut left) = u64::from(number).checked_sub(1) else { return "the planet".into() };
        for side in Side::BOTH {
            for (squad, group) in wave.groups[side].iter().zip(self.report.fleets()[side]) {
                let Some(beyond) = left.checked_sub(squad.count) else {
                    return format!("{}'s {} {}", self.report.players[side], group.name, left + 1);
                };
                left = beyond;
            }
        }
        String::new()
    }

    fn tell(&self, wave: &Wave, Stored(kind, from, to, shield, hull): Stored) -> String {
        let (shooter, target) =
            (if from == 0 { "The planet".into() } else { self.name(wave, from) }, self.name(wave, to));
        let parts = if to == 0 { ["energy", "troops"] } else { ["shield", "hull"] };
        let taken = [shield, hull].into_iter().zip(parts).filter(|&(amount, _)| amount > 0);
        let taken: Vec<_> = taken
            .map(|(amount, part)| format!("{} {part}", trimmed(amount as f64 / self.report.scale as f64, 3)))
            .collect();
        let taken = if taken.is_empty() { "no harm".into() } else { taken.join(", ") };
        match kind {
            Stored::ROUND => {
                format!("{} {hull}", if self.report.rules == Game::Ferion { "Cycle" } else { "Round" })
            }
            Stored::HIT => format!("{shooter} hits {target}: {taken}"),
            Stored::CRITICAL => format!("{shooter} hits {target} critically: {taken}"),
            Stored::DODGED => format!("{target} dodges {shooter}"),
            Stored::STOPPED => format!("{target} stops a shot of {shooter}"),
            Stored::WASTED => format!("{shooter} hits the wreck of {target}"),
            Stored::DESTROYED => format!("{target} is destroyed"),
            Stored::BUILDING_LOST => "A building is destroyed".into(),
            Stored::DEFENCE_BUILDING_LOST => "A defence building is destroyed".into(),
            Stored::POPULATION_LOST => "The planet loses 1 population".into(),
            _ => "The planet is captured".into(),
        }
    }

    fn by_rounds(wave: &Wave, index: usize, step: usize) -> Frame {
        let last = step.checked_sub(1).map(|last| &wave.rounds[last]);
        let group = |side: Side, at: usize, count| GroupFrame {
            count,
            alive: last.map_or(count, |round| round.survivors[side][at]),
            shares: None,
        };
        let line = |round: &super::Round| {
            format!(
                "Round {}: {} shots against {}",
                round.round, round.fire.attacker.shots, round.fire.defender.shots
            )
        };
        Frame {
            wave: index,
            round: last.map_or(0, |round| round.round),
            groups: Sides::new(|side| {
                wave.groups[side].iter().enumerate().map(|(at, squad)| group(side, at, squad.count)).collect()
            }),
            planet: last.map_or(wave.planet.map(|planet| planet.before), |round| round.planet),
            lines: wave.rounds[..step].iter().map(line).collect(),
        }
    }

    fn by_events(&mut self, index: usize, events: &[Stored], lines: usize) -> Frame {
        let (wave, game) = (&self.report.waves[index], self.report.rules);
        let kept = self.field.take().filter(|(at, field)| *at == index && field.done <= events.len());
        let mut field = kept.map_or_else(|| Field::new(wave), |(_, field)| field);
        events[field.done..].iter().for_each(|&event| _ = field.apply(event, wave, game));
        let mut sums = vec![(0, [0.0; 2]); field.full_shields.len()];
        for &(group, [hull, shield]) in &field.units {
            let (alive, left) = &mut sums[group];
            (*alive, *left) =
                (*alive + u64::from(hull > 0), [left[0] + hull as f64, left[1] + shield as f64]);
        }
        let mut groups = wave.groups.all().zip(sums).map(|(squad, (alive, [hull, shield]))| {
            let share = |left: f64, full: u64| left / (full as f64 * squad.count as f64).max(1.0);
            GroupFrame {
                count: squad.count,
                alive,
                shares: Some([share(hull, squad.full_hull), share(shield, squad.full_shield)]),
            }
        });
        let frame = Frame {
            wave: index,
            round: field.round,
            groups: Sides::new(|side| groups.by_ref().take(wave.groups[side].len()).collect()),
            planet: wave.planet.map(|_| field.planet),
            lines: events[events.len().saturating_sub(lines)..]
                .iter()
                .map(|&event| self.tell(wave, event))
                .collect(),
        };
        self.field = Some((index, field));
        frame
    }

    /// The battle after so many steps, with about so many lines of what led there.
    pub fn frame(&mut self, step: usize, lines: usize) -> Frame {
        let (report, mut index, mut step) = (self.report, 0, step.min(self.last_step()));
        while step >= steps(&report.waves[index]) {
            (step, index) = (step - steps(&report.waves[index]), index + 1);
        }
        let wave = &report.waves[index];
        let mut frame = match &wave.events {
            Some(events) => self.by_events(index, &events[..step], lines),
            None => Self::by_rounds(wave, index, step),
        };
        frame.lines.extend((step + 1 == steps(wave)).then(|| report.verdict(wave.winner)));
        frame
    }
}

impl Report {
    /// A result in words.
    pub fn verdict(&self, winner: Winner) -> String {
        match (winner, self.planet) {
            (Winner::Attacker, Some(_)) => format!("{} takes the planet", self.players.attacker),
            (Winner::Attacker, None) => format!("{} wins", self.players.attacker),
            (Winner::Defender, _) => format!("{} wins", self.players.defender),
            (Winner::Draw, _) => "It is a draw".into(),
        }
    }
}
