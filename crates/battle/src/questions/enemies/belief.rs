//! Which guesses, readings and figures are still possible.

use std::sync::Arc;

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::numbers::grouped;

use super::{
    narrow::{LOOKS, Narrowed, Narrowing},
    possible::{Possible, SET_UP},
};
use crate::{
    engine::{Job, Side},
    questions::readings::every_reading,
    scenario::{EarlierBattle, Range, Setup, Template, players_side},
};

/// The enemies that are kept under the reading that the figures are for, if a step with them takes no longer than this.
const POPULATION: [usize; 2] = [48, 640];
const STEP_TIME: f64 = 1e8;

/// Each other reading has this part of that population.
const OTHERS_PART: usize = 5;
const MOST_READINGS: usize = 16;

/// A reading or a guess is ruled out if what was seen is so many times as likely under another.
const DECISIVE: f64 = 300.0;

/// One guess at the enemy.
#[derive(Clone)]
pub(crate) struct Candidate {
    /// Under the usual reading or, if that is ruled out, under the likeliest.
    pub(crate) main: Possible,
    pub(crate) others: Vec<Possible>,
}

#[derive(Clone)]
pub(crate) struct Belief {
    /// The player's own.
    pub(crate) side: Side,
    /// There is at least one.
    pub(crate) guesses: Vec<Candidate>,
    /// What the earlier battles have shown, in sentences. Empty if there are none.
    pub(crate) findings: Vec<String>,
}

/// One reading of one guess, after the earlier battles.
struct Tried {
    possible: Possible,
    chance: f64,
}

struct Inquiry<'a> {
    setup: &'a Setup,
    side: Side,
    job: Job<'a>,
    /// Why nothing is left, should that be so, with how near the nearest enemy came.
    nearest: Option<(f32, Diagnostic)>,
}

impl Inquiry<'_> {
    fn note(&mut self, miss: f32, error: Diagnostic) {
        if self.nearest.as_ref().is_none_or(|(least, _)| miss < *least) {
            self.nearest = Some((miss, error));
        }
    }

    /// Its chance is 0 if no enemy is left.
    fn try_reading(
        &mut self,
        template: &Template,
        ranges: &Arc<[Range]>,
        switch: &str,
        part: usize,
    ) -> Result<Tried> {
        let template = template.clone().with_switch(switch)?;
        let (battles, losses) = self.setup.earlier_battles(&template, ranges, self.side)?;
        let today = template.after_losses(&losses);
        let mut possible =
            Possible { switch: switch.into(), today, ranges: ranges.clone(), losses, kept: None };
        if battles.is_empty() {
            return Ok(Tried { possible, chance: 1.0 });
        }
        let offer = |it: &EarlierBattle| {
            it.template.filled(ranges, &vec![1.0; ranges.len()]).battle()?.choose(self.job.engine)
        };
        let offers = battles.iter().map(offer).collect::<Result<Vec<_>>>()?;
        let time: f64 = offers.iter().map(|offer| SET_UP + LOOKS as f64 * offer.time).sum();
        let population = (((STEP_TIME / time) as usize).min(POPULATION[1]) / part).max(POPULATION[0]);
        let lease = self.job.lease(offers.iter().map(|offer| offer.memory).max().unwrap_or(0))?;
        let chance = match (Narrowing {
            battles: &battles,
            ranges,
            population,
            threads: lease.threads,
            job: self.job,
        })
        .run()?
        {
            Narrowed::Kept(kept, chance) => {
                possible.kept = Some(kept.into());
                chance
            }
            Narrowed::Impossible(miss, error) => {
                self.note(miss, error);
                0.0
            }
        };
        Ok(Tried { possible, chance })
    }

    /// Each reading of one guess, with the one that the figures are for first.
    fn try_guess(&mut self, template: &Template) -> Result<Vec<Tried>> {
        let ranges: Arc<[Range]> = template.setup.ranges()?.into();
        let mut tried = vec![self.try_reading(template, &ranges, "", 1)?];
        let battle = template.filled(&ranges, &vec![0.5; ranges.len()]).battle()?;
        let mut switches =
            Vec::from_iter(every_reading(&*battle, self.side).into_iter().map(|(switch, _)| switch));
        switches.sort_by_key(|switch| switch.lines().count());
        for switch in switches.iter().take(MOST_READINGS) {
            tried.push(self.try_reading(template, &ranges, switch, OTHERS_PART)?);
        }
        let best = tried.iter().map(|it| it.chance).fold(0.0, f64::max);
        // Of those that are about as likely as the best, the one with the fewest lines stands in for the usual.
        let stand_in =
            tried.iter().position(|it| it.chance * 3.0 >= best).filter(|_| tried[0].chance * DECISIVE < best);
        if let Some(index) = stand_in {
            let again = self.try_reading(template, &ranges, &switches[index - 1], 1)?;
            if again.chance > 0.0 {
                tried[index] = again;
            }
            tried.swap(0, index);
        }
        Ok(tried)
    }
}

fn findings(tried: &[Tried], least: f64) -> Vec<String> {
    let Possible { switch, kept, ranges, .. } = &tried[0].possible;
    let Some(kept) = kept else { return Vec::new() };
    let one_line = |switch: &str| switch.replace('\n', " and ");
    let mut findings = Vec::from_iter((!ranges.is_empty()).then(|| {
        format!(
            "The enemy is taken to be one of {} that could have fought your earlier battles.",
            grouped(kept.len() as f64, 0)
        )
    }));
    if !switch.is_empty() {
        findings.push(format!(
            "Those battles rule out the usual reading of the open rules, so these figures are for {}.",
            one_line(switch)
        ));
    }
    let is_left = |line: &str| {
        tried.iter().any(|it| it.chance > least && it.possible.switch.lines().any(|own| own == line))
    };
    let singles =
        tried.iter().map(|it| it.possible.switch.as_str()).filter(|switch| switch.lines().count() == 1);
    let ruled_out = Vec::from_iter(singles.filter(|line| !is_left(line)));
    if !ruled_out.is_empty() {
        findings.push(format!("Your earlier battles rule out {}.", ruled_out.join(", and ")));
    }
    findings
}

impl Belief {
    /// Without a `side`, the player's is the one that has no ranges.
    pub(crate) fn new(setup: &Setup, side: Option<Side>, job: Job) -> Result<Self> {
        let side = side.unwrap_or(players_side(&setup.ranges()?));
        let mut inquiry = Inquiry { setup, side, job, nearest: None };
        let mut all = Vec::new();
        for template in Template::each_guess(setup)? {
            let tried = match inquiry.try_guess(&template) {
                // A guess that lacks a group which was seen is wrong, and another may have it.
                Err(error) if error.code == Code::UnknownName => {
                    inquiry.note(f32::MAX, error);
                    Vec::new()
                }
                tried => tried?,
            };
            all.push((template, tried));
        }
        let least =
            all.iter().flat_map(|(_, tried)| tried).map(|it| it.chance).fold(0.0, f64::max) / DECISIVE;
        let mut belief = Self { side, guesses: Vec::new(), findings: Vec::new() };
        let mut wrong = Vec::new();
        for (template, tried) in all {
            if belief.guesses.is_empty() && tried.first().is_some_and(|main| main.chance > least) {
                belief.findings = findings(&tried, least);
            }
            let mut left = tried.into_iter().filter(|it| it.chance > least).map(|it| it.possible);
            match left.next() {
                Some(main) => belief.guesses.push(Candidate { main, others: left.collect() }),
                None => wrong.extend(
                    template
                        .guess()
                        .map(|name| format!("Your earlier battles rule out the guess {}.", quoted(name))),
                ),
            }
        }
        belief.findings.extend(wrong);
        match inquiry.nearest {
            Some((_, error)) if belief.guesses.is_empty() => Err(error),
            _ => Ok(belief),
        }
    }

    /// The same enemies, in a scenario that has been changed since the earlier battles were read.
    pub(crate) fn meeting(&self, setup: &Setup) -> Result<Self> {
        let templates = Template::each_guess(setup)?;
        let meet = |possible: &Possible| {
            let today =
                templates.iter().find(|it| it.guess() == possible.today.guess()).unwrap_or(&templates[0]);
            possible.meeting(today.clone())
        };
        let candidate = |it: &Candidate| {
            Ok(Candidate {
                main: meet(&it.main)?,
                others: it.others.iter().map(meet).collect::<Result<_>>()?,
            })
        };
        Ok(Self { guesses: self.guesses.iter().map(candidate).collect::<Result<_>>()?, ..self.clone() })
    }

    /// The guess with this name, which is needed only if there are several.
    pub(crate) fn guess(&self, name: Option<&str>) -> Result<&Candidate> {
        let Some(name) = name else { return Ok(&self.guesses[0]) };
        let known = Vec::from_iter(self.guesses.iter().filter_map(|it| Some((it.main.today.guess()?, it))));
        input::names::choose("guess that is still possible", name, &known)
            .map_err(|error| error.of_key("guess"))
    }
}
