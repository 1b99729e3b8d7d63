//! Something that a player can do in one go, and what it costs.

use super::super::{
    model::{Change, Fleet, Member, State, Trial},
    review::Review,
    words::{counted, noun, some_of},
};
use crate::{economy::town, save::Loading};

#[derive(Clone, Debug)]
pub(crate) enum Deed<'a> {
    Vehicles {
        line: usize,
        change: Change<'a>,
    },
    /// For every vehicle of a route.
    FullLoad {
        route: usize,
        station: usize,
        is_on: bool,
    },
    Statue {
        town: usize,
    },
}

fn value(members: &[Member]) -> f64 {
    members.iter().map(|(_, vehicle)| vehicle.value() as f64).sum()
}

fn names(members: &[Member]) -> String {
    some_of(members.iter().map(|(_, vehicle)| vehicle.name.as_str()))
}

impl Deed<'_> {
    pub(super) fn try_out(&self, review: &Review, state: &State) -> Trial {
        let model = review.model;
        match *self {
            Self::Statue { town } => model.try_out(state, Vec::new(), Some(town)),
            Self::Vehicles { line, ref change } => {
                let fleet = model.fleet(line, change).loading_as(
                    review.save,
                    &model.lines[line],
                    &state.fleets[line].loading,
                );
                model.try_out(state, vec![(line, fleet)], None)
            }
            Self::FullLoad { route, station, is_on } => {
                let changed = |&line: &usize| -> (usize, Fleet) {
                    let fleet = &state.fleets[line];
                    let stops = model.lines[line].stops.iter().zip(&fleet.loading);
                    let wanted = if is_on { Loading::FullOfAny } else { Loading::WhatWaits };
                    let loading = Vec::from_iter(
                        stops.map(|(stop, &now)| if stop.station == station { wanted } else { now }),
                    );
                    (line, fleet.clone().loading_as(review.save, &model.lines[line], &loading))
                };
                model.try_out(state, review.routes[&route].iter().map(changed).collect(), None)
            }
        }
    }

    /// What must be paid, and what comes back once the old vehicles are sold.
    pub(super) fn outlay_and_refund(&self, review: &Review) -> [f64; 2] {
        let save = review.save;
        match self {
            Self::Statue { .. } => [
                town::action_price("statue", save.settings.construction_cost, save.inflation).unwrap_or(0)
                    as f64,
                0.0,
            ],
            Self::FullLoad { .. } => [0.0; 2],
            Self::Vehicles { line, change } => {
                let line = &review.model.lines[*line];
                let price =
                    |consist: &crate::vehicles::Consist| consist.price(&save.settings, save.inflation) as f64;
                let each = match &change.consist {
                    // A train keeps its wagons.
                    Some(consist) => consist.engine.price(&save.settings, save.inflation) as f64,
                    None => line.consist.as_ref().map_or(line.first.value() as f64, price),
                };
                let given_up = match change.consist {
                    Some(_) => change.replaced.iter().map(|(_, vehicle)| vehicle.units[0].value as f64).sum(),
                    None => value(&change.replaced),
                };
                [each * (change.replaced.len() + change.cloned) as f64, given_up + value(&change.sold)]
            }
        }
    }

    /// After any refund.
    pub(super) fn cost(&self, review: &Review) -> f64 {
        let [outlay, refund] = self.outlay_and_refund(review);
        outlay - refund
    }

    /// The same in stages, each with one more kind of change to the vehicles than the last, and the kind that it adds alone.
    pub(super) fn stages(self) -> Vec<[Self; 2]> {
        let Self::Vehicles { line, change } = self else { return vec![[self.clone(), self]] };
        let deed = |change| Self::Vehicles { line, change };
        let replaced = Change {
            replaced: change.replaced.clone(),
            consist: change.consist.clone(),
            ..Change::default()
        };
        let resized = Change { replaced: Vec::new(), consist: None, ..change.clone() };
        let is_resized = resized.cloned + resized.sold.len() + resized.started.len() > 0;
        let first = (!replaced.replaced.is_empty()).then(|| [deed(replaced.clone()), deed(replaced)]);
        first.into_iter().chain(is_resized.then(|| [deed(change), deed(resized)])).collect()
    }

    /// One stage, in a sentence.
    pub(super) fn text(&self, review: &Review) -> String {
        match self {
            Self::Statue { town } => format!("Build a statue in {}.", review.save.towns[town].name),
            Self::FullLoad { station, is_on: true, .. } => {
                format!("Order a full load at {}.", review.station_name(*station))
            }
            Self::FullLoad { station, .. } => {
                format!("Take away the full load at {}.", review.station_name(*station))
            }
            Self::Vehicles { line, change } => {
                let line = &review.model.lines[*line];
                match &change.consist {
                    Some(consist) => {
                        format!("Replace {} with the {}.", names(&change.replaced), consist.engine.name)
                    }
                    None if !change.replaced.is_empty() => format!("Renew {}.", names(&change.replaced)),
                    None if !change.sold.is_empty() => format!("Sell {}.", names(&change.sold)),
                    None if !change.started.is_empty() => format!("Start {}.", names(&change.started)),
                    None => format!(
                        "Add {} like {}.",
                        counted(change.cloned, noun(line.first.mode)),
                        line.newest().1.name
                    ),
                }
            }
        }
    }
}
