//! The review, the lessons and the coach.

use std::sync::{Arc, atomic::AtomicBool};

use super::{default_field, press};
use crate::{
    Action, Autopilot, AutopilotGame, BUILT_IN, Coach, Command, Console, Course, Field, Game, Heading,
    Keyboard, LESSONS, Layout, Playback, Replay, Rescue, Steer, random::Random,
};

/// A game of the autopilot's, in which one order in twelve is dropped or garbled, and stays so for a while.
fn lost_game(seed: i32) -> Replay {
    let (name, text) = BUILT_IN[seed as usize % BUILT_IN.len()];
    let field = Arc::new(Field::parse(text).unwrap());
    let mut console = Console::new(field.clone(), seed, Keyboard::default());
    let (mut autopilot, mut dice) = (Autopilot::new(&field), Random::new(-seed));
    let mut forgotten_until = [0; 26];
    while console.game().loss().is_none() {
        let clock = console.game().sky().clock;
        for mut command in autopilot.commands(console.game().seen()) {
            let until = &mut forgotten_until[command.letter.index()];
            if clock < *until {
                continue;
            } else if dice.below(12) == 0 {
                *until = clock + u64::from(dice.below(40));
                command.action = match dice.below(4) {
                    0 => continue,
                    1 => Action::Altitude(dice.below(10) as u8),
                    2 => Action::Steer(Steer::Course(Course::Circle), None),
                    _ => Action::Steer(
                        Steer::Course(Course::Heading(Heading::new(dice.below(8) as i32))),
                        None,
                    ),
                };
            }
            press(&mut console, &format!("{command}\n"));
        }
        console.update();
    }
    Replay::new(name, text, seed, console.history(), console.game())
}

fn rescue(replay: &Replay) -> Option<Rescue> {
    Rescue::find(replay, &Playback::new(replay.clone()).unwrap(), &AtomicBool::new(false)).unwrap()
}

#[test]
fn every_one_of_200_lost_games_has_a_rescue_that_follows_the_player_and_outlasts_the_loss() {
    for seed in 1..=200 {
        let replay = lost_game(seed);
        let rescue = rescue(&replay).unwrap_or_else(|| panic!("seed {seed}"));
        let clock = rescue.game.sky().clock;
        let saved = Playback::new(Replay::parse(&rescue.replay.to_json()).unwrap()).unwrap();
        let lost = Playback::new(replay).unwrap();
        assert_eq!(saved.at(clock).0, lost.at(clock).0);
        assert!(saved.last_clock() >= lost.last_clock() + 50 && saved.at(u64::MAX).0.loss().is_none());
    }
}

#[test]
fn the_last_chance_is_the_last_update_at_which_the_rules_leave_a_way_out() {
    // Whichever way the first plane flies, it is left alone until the far border, which it can turn from at the last cell.
    let text = "update=5; newplane=1000; width=21; height=21; exit: (0 10 d) (10 0 x);";
    for seed in 1..=6 {
        let mut console = Console::new(Field::parse(text).unwrap().into(), seed, Keyboard::default());
        while console.game().loss().is_none() {
            console.update();
        }
        let rescue = rescue(&Replay::new("", text, seed, console.history(), console.game())).unwrap();
        assert_eq!(rescue.game.sky().clock, console.game().sky().clock - 1);
        assert!(rescue.played.is_empty() && matches!(rescue.instead[0].1.action, Action::Steer(..)));
    }
}

#[test]
fn each_lesson_is_passed_by_following_its_hints_and_failed_by_doing_nothing() {
    for (lesson, layout) in LESSONS.iter().flat_map(|it| [(it, Layout::Qwerty), (it, Layout::Azerty)]) {
        let mut console = lesson.start(Keyboard { layout, is_classic: false });
        let mut idle = console.clone();
        while let Some(hint) = lesson.hint(&console, layout) {
            assert!(lesson.verdict(&console).is_none(), "{}", lesson.name);
            let keys = hint.strip_prefix("Type ").map_or("", |rest| rest.split(' ').next().unwrap());
            assert_eq!(press(&mut console, &format!("{keys}\n")), 0);
            assert!(console.prompt().refusal().is_none(), "{hint}");
        }
        assert!(lesson.verdict(&console).is_some_and(|it| it.is_passed), "{}", lesson.name);
        press(&mut idle, &"\n".repeat(80));
        assert!(lesson.verdict(&idle).is_none_or(|it| !it.is_passed));
    }
}

#[test]
fn a_lesson_is_not_passed_without_the_order_that_it_teaches() {
    let lesson = LESSONS.iter().find(|it| it.name == "beacons").unwrap();
    let mut console = lesson.start(Keyboard::default());
    press(&mut console, &format!("aa9\n{}atx\n{}", "\n".repeat(7), "\n".repeat(9)));
    let verdict = lesson.verdict(&console).unwrap();
    assert!(!verdict.is_passed && verdict.text.contains("@b0"));
}

/// The commands with which the coach alone brings so many planes home.
fn coached(field: Arc<Field>, seed: i32, planes: u64) -> Vec<Command> {
    let (mut coach, mut game) = (Coach::new(&field), Game::new(field, seed));
    let mut given = Vec::new();
    while game.sky().safe < planes {
        // As a player does, it asks again after each order.
        while let Some(advice) = coach.advise(game.seen()).into_iter().next() {
            assert!(advice.reason.len() < 60 && given.len() < 10 * planes as usize + 100, "{advice:?}");
            game.obey(advice.command).unwrap();
            given.push(advice.command);
        }
        game.update();
        assert_eq!(game.loss(), None, "seed {seed}");
    }
    given
}

#[test]
fn the_coach_brings_200_planes_home_with_a_quarter_fewer_orders_than_the_autopilot() {
    for seed in 1..=3 {
        let orders = coached(default_field(), seed, 200);
        let mut flown = AutopilotGame::new(default_field(), seed);
        while !flown.is_over(200) {
            flown.step();
        }
        let with = |keys: &str| orders.iter().filter(|it| it.to_string()[1..].contains(keys)).count();
        let circles = orders.iter().filter(|it| it.to_string()[1..].starts_with('c')).count();
        println!(
            "{} orders against {}: {} tte, {} ttb, {} delayed, {circles} circles",
            orders.len(),
            flown.flight().commands,
            with("tte"),
            with("ttb"),
            with("@b")
        );
        assert!(4 * orders.len() as u64 <= 3 * flown.flight().commands);
        assert!(with("tte") > 0 && with("@b") > 0);
    }
}

#[test]
fn the_coach_clears_every_built_in_field() {
    for (_, text) in BUILT_IN {
        assert!(coached(Field::parse(text).unwrap().into(), 1, 60).len() >= 60);
    }
}

#[test]
fn the_coach_says_when_its_next_order_is_due_and_when_a_plane_is_past_saving() {
    let said = |lesson: usize, keys: &str| {
        let mut console = LESSONS[lesson].start(Keyboard::default());
        press(&mut console, keys);
        let sky = console.game().seen();
        let mut coach = Coach::new(sky.field);
        let first = coach.advise(sky).into_iter().next();
        first.map_or_else(|| coach.outlook(sky), |advice| advice.reason)
    };
    // At 3,000 feet and six cells from the runway, it must start down after three moves.
    assert_eq!(said(1, ""), "Nothing yet. Plane a needs an order in 3 updates.");
    assert_eq!(said(1, "aa0\n"), "Otherwise a crashes in 3 updates.");
    assert!(said(7, "aa9\n\n").contains("can no longer reach exit 2"));
}
