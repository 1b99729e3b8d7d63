//! The autopilot where there is hardly room to fly.

use std::{collections::HashMap, sync::Arc};

use crate::{AutopilotGame, Course, Field, Game, Plane, Pose};

/// Planes that enter at a corner have next to no choice of moves.
const CORNERS: [&str; 2] = [
    "update=5; newplane=2; width=5; height=10; exit: (0 9 e) (0 9 e) (3 0 z); airport: (2 4 a);",
    "update=5; newplane=2; width=6; height=9; exit: (0 0 c) (0 0 c) (1 8 w) (2 8 e); airport: (2 4 x);",
];

/// Nine cells inside, and one move of fuel to spare, so that a newcomer can be past saving.
const SHOEBOX: &str = "update=5; newplane=1; width=5; height=5; exit: (0 0 c) (0 4 e) (0 1 c) (0 2 e); airport: (3 2 x) (1 2 x);";

fn lost_seeds(field: &str) -> Vec<i32> {
    let field = Arc::new(Field::parse(field).unwrap());
    let is_lost = |&seed: &i32| {
        let mut flown = AutopilotGame::new(field.clone(), seed);
        while !flown.is_over(500) {
            flown.step();
        }
        flown.flight().safe < 500
    };
    (1..=40).filter(is_lost).collect()
}

#[test]
fn a_newcomer_that_is_boxed_in_is_saved() {
    assert_eq!(CORNERS.map(lost_seeds), [[0; 0]; 2]);
}

#[test]
#[ignore = "needs THEORYCRAFT_SHARED"]
fn no_game_is_lost_on_the_reported_field() {
    let folder = std::env::var("THEORYCRAFT_SHARED").unwrap();
    assert_eq!(lost_seeds(&std::fs::read_to_string(folder + "/faults/cramped-field").unwrap()), [0; 0]);
}

/// A plane's letter, pose and fuel.
type PlaneState = (usize, Pose, i16);

/// Tries every order for every plane by the game's own rules, and shares nothing with the autopilot.
struct Exhaustive<'a> {
    field: &'a Field,
    known: HashMap<(u64, Vec<PlaneState>), bool>,
}

impl Exhaustive<'_> {
    fn can_all_get_home(&mut self, planes: &[Plane], clock: u64) -> bool {
        let key = (clock, planes.iter().map(|it| (it.callsign.letter.index(), it.pose, it.fuel)).collect());
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let can = planes.is_empty() || self.can_move(planes, &[], clock + 1);
        self.known.insert(key, can);
        can
    }

    fn can_move(&mut self, waiting: &[Plane], moved: &[Plane], clock: u64) -> bool {
        let Some((plane, rest)) = waiting.split_first() else { return self.can_all_get_home(moved, clock) };
        let is_alone = rest.is_empty() && moved.is_empty();
        let orders = (-2..=2).flat_map(|turn| [0, plane.pose.altitude, 9].map(|cleared| (turn, cleared)));
        orders.take(if plane.moves_at(clock) { usize::MAX } else { 1 }).any(|(turn, cleared)| {
            let mut next =
                Plane { course: Course::Heading(plane.pose.heading.turned(turn)), cleared, ..*plane };
            match if plane.moves_at(clock) { next.fly(self.field) } else { Ok(false) } {
                Err(_) => false,
                Ok(true) => self.can_move(rest, moved, clock),
                Ok(false) => {
                    moved.iter().all(|other| other.pose.gap(next.pose) > 1)
                        && (is_alone || self.can_all_get_home(&[next], clock))
                        && self.can_move(rest, &[moved, &[next]].concat(), clock)
                }
            }
        })
    }
}

#[test]
fn a_game_is_lost_only_to_a_newcomer_that_no_orders_could_have_saved() {
    let field = Arc::new(Field::parse(SHOEBOX).unwrap());
    let mut losses = 0;
    for seed in 1..=20 {
        let mut flown = AutopilotGame::new(field.clone(), seed);
        let mut games = vec![flown.game().clone()];
        while !flown.is_over(1000) {
            flown.step();
            games.push(flown.game().clone());
        }
        if games.pop().is_some_and(|end| end.loss().is_none()) {
            continue;
        }
        losses += 1;
        let can_save = |game: &Game, has_newcomer: bool| {
            // A plane that has just entered has made one move at most.
            let is_newcomer = |plane: &Plane| plane.pose.altitude == 7 && plane.fuel >= field.fuel() - 1;
            let planes = game.seen().flying().filter(|plane| has_newcomer || !is_newcomer(plane));
            Exhaustive { field: &field, known: HashMap::new() }
                .can_all_get_home(&Vec::from_iter(planes.copied()), game.sky().clock)
        };
        let last_hope = games.iter().rposition(|game| can_save(game, true)).unwrap();
        let first_lost = games.get(last_hope + 1).expect("the last update could have been saved");
        assert!(can_save(first_lost, false), "seed {seed} was thrown away at update {}", last_hope + 1);
    }
    assert!(losses > 0, "the field is too easy to test anything");
}
