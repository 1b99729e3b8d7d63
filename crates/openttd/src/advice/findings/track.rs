//! Broken track, jams, and flaws in the signals.

use input::numbers::counted;

use super::super::{
    finding::{Case, Kind, Priority},
    model::Line,
    review::Review,
    signals::{Flaw, Shortfall},
    todo::Plan,
    words::{days, figure, noun, vehicle_names},
};
use crate::{
    network::{Break, Cause, Place, Surface},
    save::Vehicle,
};

/// Of those that are cut off, so many are named.
const NAMED: usize = 8;

/// Vehicles that stand within so many tiles of another are in the same jam.
const SAME_JAM: i64 = 12;

pub(super) fn cases(review: &Review, _: &Plan) -> Vec<Case> {
    let breaks = review.network.breaks.iter().map(|it| broken(review, it));
    breaks.chain(jams(review)).chain(review.flaws.iter().map(|it| flawed(review, it))).collect()
}

fn place_name(review: &Review, place: Place) -> String {
    match place {
        Place::Depot(id) => format!("the depot at {}", review.save.depots[&id.into()]),
        Place::Waypoint(id) => review.save.waypoints[&id.into()].0.clone(),
        Place::Platform(id) | Place::BusStop(id) | Place::LorryStop(id) => {
            review.station_name(id.into()).into()
        }
    }
}

/// What some vehicles would be paid in a year if they could do their work.
fn income(review: &Review, is_meant: impl Fn(usize) -> bool) -> f64 {
    let model = review.model;
    let of_line = |(index, line): (usize, &Line)| {
        let meant = line.vehicles.iter().filter(|(id, _)| is_meant(*id)).count();
        let is_priced = meant > 0 && !review.save.doubts.cargoes;
        if is_priced {
            model.work(&model.now, index).income * meant as f64 / line.vehicles.len() as f64
        } else {
            0.0
        }
    };
    model.lines.iter().enumerate().map(of_line).sum()
}

fn broken(review: &Review, Break { fault, surface, leg, vehicles }: &Break) -> Case {
    let is_rail = *surface == Surface::Rail;
    let (name, what, remedy) = match fault.cause {
        Cause::WrongWay if is_rail => {
            ("The signal", "faces the wrong way", "Turn that signal round, or remove it.")
        }
        Cause::WrongWay => ("The one-way road", "runs the wrong way", "Turn it round, or make it two-way."),
        Cause::NoWires => ("The track", "has no wires", "Convert it to electric track."),
        Cause::WrongTrack => {
            ("The track", "is of another kind than its trains need", "Convert it to their kind of track.")
        }
        Cause::RightAngle => (
            "The track",
            "turns by 90°, which your settings forbid",
            "Widen the curve, or allow trains to make 90° turns.",
        ),
        Cause::DeadEnd => (
            "The track",
            "ends where trains would have to turn round",
            "Add a loop or a crossover, so that they need not reverse.",
        ),
        Cause::Gap if is_rail => ("The track", "has a gap", "Lay the missing piece of track."),
        Cause::Gap => ("The road", "has a gap", "Build the missing piece of road."),
        Cause::NoStop => {
            ("The station", "has no place for these vehicles to stop", "Build one, or change their orders.")
        }
    };
    let names = vehicle_names(vehicles.iter().map(|id| &review.save.vehicles[id]), NAMED);
    let cause = match leg.0 {
        Some(from) => format!(
            "There is no way from {} to {}, so {names} cannot follow orders.",
            place_name(review, from),
            place_name(review, leg.1)
        ),
        None => {
            format!("From where they stand, there is no way to {} for {names}.", place_name(review, leg.1))
        }
    };
    let cut_off = counted(vehicles.len(), if is_rail { "train" } else { "road vehicle" });
    Case::new(
        Kind::TrackBroken,
        (&format!("{name} at {}", fault.spot), fault.spot),
        &format!("{what}, and cuts off {cut_off}"),
        "faults in the track or road cut vehicles off",
    )
    .because(cause)
    .remedy(remedy)
    .affecting(vehicles.iter().copied())
    .worth(income(review, |id| vehicles.contains(&id)))
    .priority(Priority::Urgent)
}

fn jams(review: &Review) -> Vec<Case> {
    let stuck = review.stuck.difference(&review.cut_off).map(|id| (*id, &review.save.vehicles[id]));
    let mut stuck = Vec::from_iter(stuck.filter(|(_, vehicle)| !vehicle.is_lost));
    stuck.sort_by_key(|(_, vehicle)| vehicle.order_ticks);
    let mut cases = Vec::new();
    while let Some(first) = stuck.pop() {
        let mut jam = vec![first];
        let mut reached = 0;
        while let Some(&(_, last)) = jam.get(reached) {
            let is_near = |(_, it): &mut (usize, &Vehicle)| {
                it.mode == last.mode && it.spot.distance(last.spot) <= SAME_JAM
            };
            jam.extend(stuck.extract_if(.., is_near));
            reached += 1;
        }
        let (_, first) = first;
        let others = if jam.len() > 1 {
            format!(", with {}", counted(jam.len() - 1, &format!("other {}", noun(first.mode))))
        } else {
            String::new()
        };
        let case = Case::new(
            Kind::TrafficJam,
            (&first.name, first.spot),
            &format!("is stuck at {}{others}", first.spot),
            "jams hold vehicles up",
        )
        .because(format!(
            "It stands still, and has not reached its next stop in {}. It earns nothing while it stands.",
            days(first.order_ticks as f64)
        ))
        .remedy("Look there for vehicles that wait for each other, or for a signal that never clears.");
        let worth = income(review, |id| jam.iter().any(|&(other, _)| other == id));
        cases.push(case.affecting(jam.iter().map(|&(id, _)| id)).worth(worth).priority(Priority::Urgent));
    }
    cases
}

fn flawed(review: &Review, flaw: &Flaw) -> Case {
    let found = |kind, name: &str, what: &str, plural| {
        Case::new(kind, (&format!("{name} at {}", flaw.spot), flaw.spot), what, plural)
    };
    let lines = || flaw.lines.iter().map(|&line| &review.model.lines[line]);
    let is_cargo_left = flaw
        .lines
        .iter()
        .any(|&line| review.model.work(&review.model.now, line).fullest.2 >= super::super::routes::FULL);
    let is_stuck = |line: &Line| line.vehicles.iter().any(|(id, _)| review.stuck.contains(id));
    let is_held_up =
        lines().any(|line| is_stuck(line) || line.legs.iter().any(|leg| leg.delay > leg.moving / 2.0));
    let case = match flaw.shortfall {
        Shortfall::HeadOn { trains } => found(Kind::TrainsHeadOn, "The signal", "lets trains meet head on", "signals let trains meet head on")
            .because(format!("It stands in the middle of a single track that {} use in both directions.", counted(trains, "train")))
            .remedy("Remove it. A single track needs signals only where trains can pass each other.")
            .priority(if is_held_up { Priority::Notable } else { Priority::Minor }),
        Shortfall::NoSignals { trains } => found(Kind::TooFewSignals, "The line", "has no signals", "lines have no signals")
            .because(format!("{} use it, and only one at a time can be on it safely.", counted(trains, "train")))
            .remedy("Lay a second track with one-way path signals, or add passing loops.")
            .priority(Priority::Notable),
        Shortfall::LongBlock { tiles, taken } => found(Kind::TooFewSignals, "The line", &format!("has no signal for {} tiles", figure(tiles)), "stretches of line have too few signals")
            .because(format!("Some train is on that stretch about {:.0}% of the time, and the next must wait for it.", 100.0 * taken))
            .remedy("If it is one-way, add a signal for each train's length. If it is a single track or a bridge, double it.")
            .priority(if is_cargo_left { Priority::Notable } else { Priority::Minor }),
        Shortfall::ShortOfJunction { tiles, train } => found(Kind::JunctionBlocked, "The signal", "makes trains wait across a junction", "signals make trains wait across a junction")
            .because(format!("It stands within {} of the junction, and the trains are {train} tiles long. Trips over it take longer than they should.", counted(tiles.ceil().max(1.0) as u64, "tile")))
            .remedy("Move it on, so that a whole train fits between the junction and the signal."),
    };
    case.affecting(lines().flat_map(|line| &line.vehicles).map(|&(id, _)| id))
}
