//! Going back and forth in a report, from its stored events alone.

#![expect(missing_docs, reason = "the names say it")]

use input::{
    names::title,
    numbers::{grouped, trimmed},
};

use super::{
    field::Field,
    file::{Report, Round, Wave},
    stored::Stored,
};
use crate::engine::{PlanetState, Side, Sides};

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
    field: Option<(usize, Field<'a>)>,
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
        let shooter = if from == 0 { "The planet".into() } else { self.name(wave, from) };
        let target = self.name(wave, to);
        let parts = if to == 0 { ["energy", "troops"] } else { ["shield", "hull"] };
        let taken = [shield, hull].into_iter().zip(parts).filter(|&(amount, _)| amount > 0);
        let taken: Vec<_> = taken
            .map(|(amount, part)| format!("{} {part}", trimmed(amount as f64 / self.report.scale as f64, 3)))
            .collect();
        let taken = if taken.is_empty() { "no harm".into() } else { taken.join(", ") };
        match kind {
            Stored::ROUND => {
                format!("{} {hull}", title(self.report.rules.round_name()))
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

    /// A round as its game's own reports sum it up, if they do.
    fn totals(&self, wave: &Wave, number: u64) -> Vec<String> {
        let round = wave.rounds.iter().find(|round| round.round == number);
        let sentence = |side: Side| {
            let fire = round?.fire[side];
            let [shots, strength, absorbed] =
                [fire.shots as f64, fire.strength?, fire.absorbed?].map(|it| grouped(it, 0));
            let player = &self.report.players[side];
            Some(format!(
                "{player}'s shots: {shots}, with a strength of {strength}. Shields absorb {absorbed}"
            ))
        };
        Side::BOTH.into_iter().filter_map(sentence).collect()
    }

    fn by_rounds(&self, wave: &Wave, index: usize, step: usize) -> Frame {
        let last = step.checked_sub(1).map(|last| &wave.rounds[last]);
        let group = |side: Side, at: usize, count| GroupFrame {
            count,
            alive: last.map_or(count, |round| round.survivors[side][at]),
            shares: None,
        };
        let line = |round: &Round| {
            format!(
                "{} {}: the attacker fires {} shots, and the defender {}",
                title(self.report.rules.round_name()),
                round.round,
                round.fire.attacker.shots,
                round.fire.defender.shots
            )
        };
        Frame {
            wave: index,
            round: last.map_or(0, |round| round.round),
            groups: Sides::new(|side| {
                wave.groups[side].iter().enumerate().map(|(at, squad)| group(side, at, squad.count)).collect()
            }),
            planet: last.map_or(wave.planet.map(|planet| planet.before), |round| round.planet),
            lines: wave.rounds[..step]
                .iter()
                .flat_map(|round| [vec![line(round)], self.totals(wave, round.round)].concat())
                .collect(),
        }
    }

    fn by_events(&mut self, index: usize, events: &[Stored], lines: usize) -> Frame {
        let wave = &self.report.waves[index];
        let kept = self.field.take().filter(|(at, field)| *at == index && field.done <= events.len());
        let mut field = kept.map_or_else(|| Field::new(wave, self.report.rules), |(_, field)| field);
        events[field.done..].iter().for_each(|&event| _ = field.apply(event));
        let mut sums = vec![(0, [0.0; 2]); wave.groups.all().count()];
        for &(group, [hull, shield]) in &field.units {
            let (alive, left) = &mut sums[group];
            *alive += u64::from(hull > 0);
            *left = [left[0] + hull as f64, left[1] + shield as f64];
        }
        let mut groups = wave.groups.all().zip(sums).map(|(squad, (alive, [hull, shield]))| {
            let share = |left: f64, full: u64| left / (full as f64 * squad.count as f64).max(1.0);
            GroupFrame {
                count: squad.count,
                alive,
                shares: Some([share(hull, squad.full_hull), share(shield, squad.full_shield)]),
            }
        });
        let mut told = Vec::new();
        for &event in &events[events.len().saturating_sub(lines)..] {
            if let Stored(Stored::ROUND, .., round) = event {
                told.extend(self.totals(wave, round.saturating_sub(1)));
            }
            told.push(self.tell(wave, event));
        }
        if events.len() + 1 == steps(wave) {
            told.extend(self.totals(wave, field.round));
        }
        let frame = Frame {
            wave: index,
            round: field.round,
            groups: Sides::new(|side| groups.by_ref().take(wave.groups[side].len()).collect()),
            planet: wave.planet.map(|_| field.planet),
            lines: told,
        };
        self.field = Some((index, field));
        frame
    }

    /// The battle after so many steps, with about so many lines of what led there.
    pub fn frame(&mut self, step: usize, lines: usize) -> Frame {
        let report = self.report;
        let mut index = 0;
        let mut step = step.min(self.last_step());
        while step >= steps(&report.waves[index]) {
            step -= steps(&report.waves[index]);
            index += 1;
        }
        let wave = &report.waves[index];
        let mut frame = match &wave.events {
            Some(events) => self.by_events(index, &events[..step], lines),
            None => self.by_rounds(wave, index, step),
        };
        if step + 1 == steps(wave) {
            let has_waves = report.waves.len() > 1;
            let of_wave = if has_waves { format!("Wave {}: ", index + 1) } else { String::new() };
            frame.lines.push(of_wave + &report.verdict(wave.winner));
            if has_waves && index + 1 == report.waves.len() {
                frame.lines.push(format!("The whole raid: {}", report.verdict(report.winner)));
            }
        }
        frame
    }
}
