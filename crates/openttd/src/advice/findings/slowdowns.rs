//! What makes a round longer than it need be: short platforms, slow bridges and timetables.

use std::collections::BTreeMap;

use input::numbers::counted;

use super::super::{
    finding::{Case, Kind},
    model::{Fleet, Line},
    review::Review,
    routes::FULL,
    todo::Plan,
    words::days,
};
use crate::{TICKS_A_DAY, save::Spot};

/// After a bridge, a vehicle takes about so many tiles to get back up to speed.
const RECOVERY_TILES: f64 = 3.0;

/// The ticks that some lines would save, each at a stop or on the leg from it.
#[derive(Default)]
struct Savings {
    stays: Vec<(usize, usize, f64)>,
    legs: Vec<(usize, usize, f64)>,
}

impl Savings {
    fn priced(&self, review: &Review, plan: &Plan, case: Case) -> Case {
        let mut fleets = BTreeMap::<usize, Fleet>::new();
        for (is_stay, &(line, place, ticks)) in
            self.stays.iter().map(|it| (true, it)).chain(self.legs.iter().map(|it| (false, it)))
        {
            let fleet = fleets.entry(line).or_insert_with(|| plan.outcome.fleets[line].clone());
            let time = &mut if is_stay { &mut fleet.stays } else { &mut fleet.legs }[place];
            *time = (*time - ticks).max(*time / 10.0);
        }
        let vehicles = Vec::from_iter(
            fleets.keys().flat_map(|&line| &review.model.lines[line].vehicles).map(|&(id, _)| id),
        );
        let trial = review.model.try_out(&plan.outcome, fleets.into_iter().collect(), None);
        case.affecting(vehicles).worth(trial.gain).notable_from(review.least_gain())
    }
}

pub(super) fn cases(review: &Review, plan: &Plan) -> Vec<Case> {
    let lines = review
        .model
        .lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.vehicles.is_empty() && !review.save.doubts.patch_pack);
    let stops = Vec::from_iter(
        lines.flat_map(|(index, line)| (0..line.stops.len()).map(move |place| (index, line, place))),
    );
    let found = [short_platforms(review, &stops), slow_bridges(review, &stops), timetables(review, &stops)];
    review
        .until_stopped(found.into_iter().flatten())
        .map(|(case, savings)| savings.priced(review, plan, case))
        .collect()
}

/// A line with its index, and a place in its orders.
type Stops<'a> = [(usize, &'a Line<'a>, usize)];

fn short_platforms(review: &Review, stops: &Stops) -> Vec<(Case, Savings)> {
    let mut found = BTreeMap::new();
    for &(index, line, place) in stops {
        let penalty = line.platform_penalty(review.save, place);
        let Some((train, platform)) =
            line.train_length().zip(line.legs[place].platform).filter(|_| penalty > 1.0)
        else {
            continue;
        };
        let station = &review.save.stations[&line.stops[place].station];
        let case = Case::new(Kind::PlatformShort, (&station.name, station.spot), "is too short for its trains", "stations are too short for their trains")
            .because(format!("Its longest platform has {}, and {} is {train} tiles long. Loading takes {penalty} times as long for that.", counted(platform as u64, "tile"), line.first.name))
            .remedy(format!("Lengthen the platforms to {}.", counted(train.ceil() as u64, "tile")));
        let saved = review.model.now.fleets[index].stays[place] * (1.0 - 1.0 / penalty);
        found
            .entry(line.stops[place].station)
            .or_insert((case, Savings::default()))
            .1
            .stays
            .push((index, place, saved));
    }
    found.into_values().collect()
}

fn slow_bridges(review: &Review, stops: &Stops) -> Vec<(Case, Savings)> {
    let save = review.save;
    let mut found = BTreeMap::<Spot, _>::new();
    for &(index, line, place) in stops {
        let (Some(consist), Some(graph)) =
            (&line.consist, line.surface().and_then(|it| review.network.graph(it)))
        else {
            continue;
        };
        let mode = consist.mode();
        let speed = consist.engine.speed();
        let ticks_a_tile = |speed| TICKS_A_DAY as f64 / mode.tiles_a_day(speed, &save.settings, save.rules);
        let runs = line.legs[place].ways.iter().flat_map(|way| &way.runs[1..]);
        for (limit, deck, spot) in
            runs.flat_map(|&run| graph.bridges(run)).filter(|&(limit, ..)| limit < speed)
        {
            let case = || {
                let [limit, speed] = [limit, speed].map(|speed| save.locale.speed(speed, mode));
                Case::new(
                    Kind::BridgeSlow,
                    (&format!("The bridge at {spot}"), spot),
                    "slows its vehicles down",
                    "bridges slow their vehicles down",
                )
                .because(format!("It allows {limit}, and {} can do {speed}.", line.first.name))
                .remedy("Build a faster bridge over it.")
            };
            let slowed = deck + line.train_length().unwrap_or(0.0) + RECOVERY_TILES / 2.0;
            let saved = slowed * (ticks_a_tile(limit) - ticks_a_tile(speed));
            found
                .entry(spot)
                .or_insert_with(|| (case(), Savings::default()))
                .1
                .legs
                .push((index, place, saved));
        }
    }
    found.into_values().collect()
}

fn timetables(review: &Review, stops: &Stops) -> Vec<(Case, Savings)> {
    let model = review.model;
    let mut found = BTreeMap::new();
    for &(index, line, place) in stops.iter().filter(|(_, line, place)| line.legs[*place].hold > 0.0) {
        let hold = line.legs[place].hold;
        let needed = model.now.fleets[index].work_at(review.save, line, place)
            * line.platform_penalty(review.save, place);
        let (fullest_leg, _, wanted) = model.work(&model.now, index).fullest;
        if fullest_leg != place || wanted < FULL || hold < needed + TICKS_A_DAY as f64 {
            continue;
        }
        let station = &review.save.stations[&line.stops[place].station];
        let what = format!("holds {} when it is already full", line.first.name);
        let case = Case::new(
            Kind::TimetableHolds,
            (&format!("The timetable at {}", station.name), station.spot),
            &what,
            "timetables hold vehicles that are already full",
        )
        .because(format!(
            "It is told to stay for {}, and is full after {}. More cargo waits than it can take.",
            days(hold),
            days(needed)
        ))
        .remedy("Shorten that stay in its timetable, or clear it.");
        found
            .entry((line.route, line.stops[place].station))
            .or_insert((case, Savings::default()))
            .1
            .stays
            .push((index, place, hold - needed));
    }
    found.into_values().collect()
}
