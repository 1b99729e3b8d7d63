//! One plane's move, and the ways to lose.

use super::default_field;
use crate::{Action, Callsign, Cause, Cell, Course, Heading, Letter, Mark, Place, Plane, Pose, Steer};

const EXIT_0: usize = 0;
const AIRPORT_0: usize = 8;

/// A jet in level flight on the default field.
fn jet(x: i16, y: i16, altitude: u8, heading: i32, destination: usize) -> Plane {
    let heading = Heading::new(heading);
    Plane {
        callsign: Callsign { letter: Letter(0), is_prop: false },
        pose: Pose { cell: Cell { x, y }, altitude, heading },
        origin: 0,
        destination: default_field().gates[destination],
        cleared: altitude,
        course: Course::Heading(heading),
        delay: None,
        mark: Mark::Marked,
        fuel: 20,
    }
}

fn told(plane: Plane, action: Action) -> Result<Plane, &'static str> {
    action.applied_to(&plane, &default_field()).map_err(|refusal| refusal.message)
}

fn heading_after(from: i32, course: Course) -> usize {
    Plane { course, ..jet(9, 9, 5, from, EXIT_0) }.next_pose().heading.index()
}

#[test]
fn a_plane_turns_the_shorter_way_by_90_degrees_at_most() {
    let turns = [(0, 1), (0, 3), (1, 6), (6, 1), (3, 7), (4, 0)];
    assert_eq!(
        turns.map(|(from, to)| heading_after(from, Course::Heading(Heading::new(to)))),
        [1, 2, 7, 0, 5, 2]
    );
}

#[test]
fn a_circle_turns_only_45_degrees_from_north_west() {
    assert_eq!([5, 6, 7].map(|from| heading_after(from, Course::Circle)), [7, 0, 0]);
    assert_eq!(heading_after(1, Course::CircleLeft), 7);
}

#[test]
fn a_bearing_is_the_nearest_heading_and_east_for_ones_own_cell() {
    let offsets = [(5, 2), (7, 3), (-2, -5), (-3, 3), (0, 0)];
    assert_eq!(offsets.map(|(x, y)| Cell::default().bearing(Cell { x, y }).degrees()), [90, 135, 0, 225, 90]);
}

#[test]
fn a_prop_moves_on_even_clocks_only() {
    let prop = Plane { callsign: Callsign { letter: Letter(0), is_prop: true }, ..jet(9, 9, 5, 0, EXIT_0) };
    assert_eq!([1, 2, 3].map(|clock| prop.moves_at(clock)), [false, true, false]);
}

#[test]
fn every_end_of_a_flight_has_its_own_cause() {
    let landing = |plane| Plane { cleared: 0, ..plane };
    for (mut plane, end) in [
        (jet(12, 1, 9, 0, EXIT_0), Ok(true)),
        (landing(jet(20, 16, 1, 0, AIRPORT_0)), Ok(true)),
        (jet(20, 16, 1, 0, AIRPORT_0), Ok(false)),
        (Plane { fuel: 0, ..jet(12, 1, 9, 0, EXIT_0) }, Err(Cause::Fuel)),
        (landing(jet(19, 15, 1, 2, AIRPORT_0)), Err(Cause::WrongDirection)),
        (jet(12, 1, 8, 0, EXIT_0), Err(Cause::WrongAltitude)),
        (landing(jet(19, 18, 1, 2, AIRPORT_0)), Err(Cause::WrongAirport)),
        (landing(jet(19, 18, 1, 2, EXIT_0)), Err(Cause::LandedInstead)),
        (landing(jet(5, 5, 1, 2, EXIT_0)), Err(Cause::Crash)),
        (jet(1, 7, 9, 6, EXIT_0), Err(Cause::WrongExit)),
        (jet(1, 7, 9, 6, AIRPORT_0), Err(Cause::ExitedInstead)),
        (jet(1, 8, 9, 6, EXIT_0), Err(Cause::LeftArena)),
    ] {
        assert_eq!(plane.fly(&default_field()), end, "{plane:?}");
    }
}

#[test]
fn a_delay_holds_the_turn_until_after_the_beacon_and_marks_the_plane() {
    let unmarked = Plane { mark: Mark::Unmarked, ..jet(10, 7, 7, 2, EXIT_0) };
    let mut plane = told(unmarked, Action::Steer(Steer::By(-2), Some(0))).unwrap();
    let path = [(); 3]
        .map(|()| plane.fly(&default_field()).map(|_| (plane.pose.cell.x, plane.pose.cell.y)).unwrap());
    assert_eq!((path, plane.mark), ([(11, 7), (12, 7), (12, 6)], Mark::Marked));
}

#[test]
fn repeating_the_cleared_altitude_cancels_a_delay() {
    let waiting = Plane { delay: Some(0), cleared: 9, ..jet(10, 7, 7, 2, EXIT_0) };
    assert_eq!(
        [8, 9].map(|altitude| told(waiting, Action::Altitude(altitude)).unwrap().delay),
        [Some(0), None]
    );
}

#[test]
fn on_a_diagonal_any_beacon_in_the_quadrant_is_in_the_flight_path() {
    let circle = Action::Steer(Steer::Course(Course::Circle), Some(0));
    assert!(told(jet(2, 5, 7, 3, EXIT_0), circle).is_ok());
    assert_eq!(told(jet(2, 5, 7, 2, EXIT_0), circle), Err("Beacon is not in flight path"));
}

#[test]
fn commands_are_refused_in_the_originals_words() {
    let (level, parked) = (jet(10, 7, 7, 2, EXIT_0), jet(20, 15, 0, 0, EXIT_0));
    let towards = |place, number, delay| Action::Steer(Steer::Towards(place, number), delay);
    for (plane, action, message) in [
        (parked, Action::Steer(Steer::By(1), None), "Planes at airports may not change direction"),
        (parked, Action::Steer(Steer::Course(Course::Circle), None), "Planes cannot circle on the ground"),
        (parked, Action::Mark(Mark::Ignored), "Cannot ignore planes on the ground"),
        (level, Action::Mark(Mark::Marked), "Already marked"),
        (level, Action::Altitude(7), "Already at that altitude"),
        (level, Action::Climb(-8), "Altitude would be too low"),
        (level, Action::Climb(3), "Altitude would be too high"),
        (level, towards(Place::Beacon, 2, None), "Unknown beacon"),
        (level, towards(Place::Beacon, 0, Some(0)), "Would already be there"),
        (level, towards(Place::Gate(crate::GateKind::Exit), 2, Some(0)), "Already going in that direction"),
    ] {
        assert_eq!(told(plane, action), Err(message));
    }
}
