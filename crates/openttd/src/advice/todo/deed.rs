//! Something that a player can do in one go, and what it costs.

use input::numbers::counted;

use super::super::{
    model::{Change, Fleet, Member, State, Trial},
    review::Review,
    words::{noun, vehicle_names},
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
    vehicle_names(members.iter().map(|&(_, vehicle)| vehicle), usize::MAX)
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

    /// The same in stages: first what it replaces, and then what it adds or sells.
    pub(super) fn stages(self) -> Vec<Self> {
        let Self::Vehicles { line, mut change } = self else { return vec![self] };
        let replacing = Change {
            replaced: std::mem::take(&mut change.replaced),
            consist: change.consist.take(),
            ..Change::default()
        };
        let is_something = |it: &Change| it.replaced.len() + it.cloned + it.sold.len() + it.started.len() > 0;
        [replacing, change]
            .into_iter()
            .filter(is_something)
            .map(|change| Self::Vehicles { line, change })
            .collect()
    }

    /// Why one stage pays.
    pub(super) fn reason(&self, review: &Review) -> String {
        let (line, change) = match self {
            Self::Statue { .. } => return "It adds 10 points to the rating of each of your stations there, so they get more cargo.".into(),
            Self::FullLoad { is_on: true, .. } => return "A vehicle that waits there lifts the rating, so the station gets more cargo.".into(),
            Self::FullLoad { .. } => return "They stand waiting there, while cargo piles up or ages at their other stops.".into(),
            Self::Vehicles { line, change } => (&review.model.lines[*line], change),
        };
        let reason = match change {
            Change { consist: Some(_), .. } => "That model is faster, larger or cheaper to run.",
            _ if !change.replaced.is_empty() => {
                "New vehicles break down less, and lift the stations' ratings for three years."
            }
            _ if !change.sold.is_empty() => {
                "What they carry fits into your other vehicles, so their running costs are saved."
            }
            _ => "More frequent pickups carry what is left behind, and lift the stations' ratings.",
        };
        let hands_over = line.stops.iter().any(|stop| stop.transfers)
            || line.holds.iter().any(|&(slot, _)| review.save.is_distributed(slot));
        let further_on = if hands_over && change.sold.is_empty() {
            " The gain includes what that cargo pays on the rest of its journey."
        } else {
            ""
        };
        format!("{reason}{further_on}")
    }

    /// One stage, in a sentence.
    pub(super) fn text(&self, review: &Review) -> String {
        match self {
            Self::Statue { town } => format!("Build a statue in {}.", review.save.towns[town].name),
            Self::FullLoad { route, station, is_on } => {
                let members = Vec::from_iter(
                    review.routes[route].iter().flat_map(|&line| &review.model.lines[line].vehicles).copied(),
                );
                let what = if *is_on { "Order a" } else { "Take away the" };
                format!("{what} full load at {} for {}.", review.station_name(*station), names(&members))
            }
            Self::Vehicles { line, change } => {
                let line = &review.model.lines[*line];
                match &change.consist {
                    Some(consist) => {
                        format!("Replace {} with the {}.", names(&change.replaced), consist.engine.name)
                    }
                    None if !change.replaced.is_empty() => format!("Renew {}.", names(&change.replaced)),
                    None if !change.sold.is_empty() => format!("Sell {}.", names(&change.sold)),
                    None => {
                        let started = (!change.started.is_empty())
                            .then(|| format!("Start {}.", names(&change.started)));
                        let copies = counted(change.cloned, noun(line.first.mode));
                        let cloned = (change.cloned > 0)
                            .then(|| format!("Add {copies} like {}.", line.newest().1.name));
                        Vec::from_iter(started.into_iter().chain(cloned)).join(" ")
                    }
                }
            }
        }
    }
}
