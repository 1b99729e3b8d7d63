//! Stations that are full, while their routes leave cargo behind.

use std::collections::BTreeMap;

use input::numbers::counted;

use super::super::{
    finding::{Case, Kind},
    model::Fleet,
    review::{Bottleneck, Review},
    routes::FULL,
    todo::Plan,
    words::{days, figure, noun},
};
use crate::vehicles::Mode;

/// A station's worth is what its routes would gain with so many times the vehicles.
const ENLARGED: f64 = 1.5;

pub(super) fn cases(review: &Review, plan: &Plan) -> Vec<Case> {
    let model = review.model;
    let mut held_back = BTreeMap::<_, Vec<usize>>::new();
    for (index, line) in model.lines.iter().enumerate().filter(|_| !review.save.doubts.patch_pack) {
        if let Some(Bottleneck::Berth(place)) =
            review.bottleneck(index).filter(|_| model.work(&plan.outcome, index).fullest.2 >= FULL)
        {
            held_back.entry(line.berth(place)).or_default().push(index);
        }
    }
    let case = |(key, lines): ((usize, u8, bool), Vec<usize>)| {
        let (station, ..) = key;
        let station = &review.save.stations[&station];
        let berth = &model.now.berths.0[&key];
        let mode = model.lines[lines[0]].first.mode;
        let (places, remedy) = match mode {
            Mode::Train => (
                "platform",
                "Give it more platforms and a second way in and out, or send some routes to another station.",
            ),
            Mode::Aircraft => {
                ("stand", "Build a larger airport or a second one, or use fewer and larger aircraft.")
            }
            _ => (
                if key.2 { "bus space" } else { "lorry space" },
                "Add more stops to it, each with a way of its own, or use fewer and larger vehicles.",
            ),
        };
        let mut cause = format!(
            "It has {}, and {} vehicles a year stop there, from {}.",
            counted(berth.places.round() as u64, places),
            figure(berth.calls),
            counted(berth.routes.len(), "route")
        );
        if berth.is_crowded(review.year()) {
            cause += &format!(
                " That keeps it busy {:.0}% of the time.",
                100.0 * berth.occupancy(review.year()).min(1.0)
            );
        }
        if berth.has_queue(review.year()) {
            cause += &format!(
                " Each {} is held up for about {} on its way there.",
                noun(mode),
                days(berth.delay())
            );
        }
        let enlarged = |&line: &usize| {
            let mut fleet: Fleet = plan.outcome.fleets[line].clone();
            fleet.count *= ENLARGED;
            (line, fleet)
        };
        let trial = model.try_out(&plan.outcome, lines.iter().map(enlarged).collect(), None);
        Case::new(
            Kind::StationFull,
            (&station.name, station.spot),
            "is full, so more vehicles would only queue",
            "stations are full, so more vehicles would only queue",
        )
        .because(cause + " Meanwhile those routes leave cargo behind.")
        .remedy(format!("{remedy} Then add half as many vehicles again to those routes."))
        .affecting(lines.iter().flat_map(|&line| &model.lines[line].vehicles).map(|&(id, _)| id))
        .worth(trial.gain + trial.tolls)
        .notable_from(review.least_gain())
    };
    review.until_stopped(held_back).map(case).collect()
}
