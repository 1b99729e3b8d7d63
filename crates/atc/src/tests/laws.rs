//! What holds for any keys, any field text and any seed.

use std::sync::Arc;

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::{default_field, press};
use crate::{
    Autopilot, AutopilotGame, BUILT_IN, Console, Field, Game, Keyboard, Layout, Playback, Replay,
    doomed_flights, screen,
};

fn keys() -> impl Strategy<Value = String> {
    let command = "[a-c](t[wedcxzaqLR+-]|t[lr][wedcxzq]?|tt[bea][0-3]|c[lr]?|a[-+]?[0-9]|[mui])(@b[01])?\n";
    vec(prop_oneof![4 => command, 3 => "\n", 1 => "[\\x00-\\x7f]{1,3}"], 0..80).prop_map(|keys| keys.concat())
}

fn keyboard() -> impl Strategy<Value = Keyboard> {
    let layouts = select(&[Layout::Qwerty, Layout::Qwertz, Layout::Azerty][..]);
    (layouts, any::<bool>()).prop_map(|(layout, is_classic)| Keyboard { layout, is_classic })
}

fn damaged_field() -> impl Strategy<Value = String> {
    let edits =
        vec((any::<prop::sample::Index>(), 0..4usize, "[0-9 ();:=#\\[\\]wedxé\n]{0,3}|exit|width"), 1..4);
    (0..BUILT_IN.len(), edits).prop_map(|(field, edits)| {
        let mut text: Vec<char> = BUILT_IN[field]
            .1
            .lines()
            .filter(|line| !line.starts_with('#'))
            .collect::<Vec<_>>()
            .join("\n")
            .chars()
            .collect();
        for (at, removed, added) in edits {
            let at = at.index(text.len() - removed);
            text.splice(at..at + removed, added.chars());
        }
        text.into_iter().collect()
    })
}

/// Small fields, with gates anywhere and any way round.
fn cramped_field() -> impl Strategy<Value = String> {
    (3..12, 3..12, vec((0..99, 0..99, "[wedcxzaq]"), 1..4), 1..6).prop_map(|(width, height, airports, newplane)| {
        let airport = |(x, y, way): &(i32, i32, String)| format!("({} {} {way})", 1 + x % (width - 2), 1 + y % (height - 2));
        let airports: String = airports.iter().map(airport).collect();
        format!("update=1; newplane={newplane}; width={width}; height={height}; exit: (0 1 e) (0 0 c); airport: {airports};")
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_replay_equals_its_game(seed: i32, keyboard in keyboard(), keys in keys()) {
        let mut console = Console::new(default_field(), seed, keyboard);
        let mut games = vec![console.game().clone()];
        for key in keys.bytes() {
            if console.press(key.into()) == crate::Response::Updated {
                games.push(console.game().clone());
            }
            let _ = (console.prompt().refusal(), console.panel().map(|sky| screen::panel(sky, 21)));
        }
        let file = Replay::new("default", BUILT_IN[0].1, seed, console.history(), console.game()).to_json();
        let playback = Playback::new(Replay::parse(&file).unwrap()).unwrap();
        for (clock, game) in (1..).zip(games) {
            prop_assert_eq!(playback.at(clock).0, game);
        }
    }

    #[test]
    fn any_field_text_is_refused_or_can_be_played(text in prop_oneof![damaged_field(), cramped_field(), "\\PC*"], keys in keys()) {
        let reading = Field::read(&text);
        reading.remarks.iter().for_each(|remark| _ = remark.render("field", &text, false));
        prop_assert_eq!(reading.field.is_some(), reading.remarks.iter().all(|remark| remark.is_warning));
        if let Some(field) = reading.field {
            prop_assert_eq!(screen::map(&field).len(), field.height as usize);
            press(&mut Console::new(field.into(), 1, Keyboard::default()), &keys);
        }
    }

    #[test]
    fn alone_in_the_sky_the_autopilot_loses_only_doomed_planes(text in cramped_field(), seed: i32) {
        let field = Arc::new(Field { newplane: 1 << 30, ..Field::parse(&text).unwrap() });
        let mut flown = AutopilotGame::new(field.clone(), seed);
        (0..60).for_each(|_| _ = flown.step());
        prop_assert!(flown.flight().safe == 1 || doomed_flights(&field, &false.into()).next().is_some(), "{:?}", flown.flight());

        // In a crowd it may lose, but each of its commands is obeyed, which `step` asserts.
        let mut crowded = AutopilotGame::new(Field::parse(&text).unwrap().into(), seed);
        (0..100).for_each(|_| if !crowded.is_over(99) { crowded.step(); });
    }
}

#[test]
fn the_autopilot_flies_every_built_in_field_without_loss_or_hoarding() {
    for (name, text) in BUILT_IN {
        let field = Arc::new(Field::parse(text).unwrap());
        let mut flown = AutopilotGame::new(field.clone(), 1);
        while !flown.is_over(2000) {
            flown.step();
        }
        let flight = flown.flight();
        assert!(
            flight.safe >= 2000 && flight.updates as f64 <= 1.25 * f64::from(field.newplane) * 2000.0,
            "{name}: {flight:?}"
        );
    }
}

#[test]
fn following_the_coach_recovers_from_a_players_meddling() {
    let mut game = Game::new(default_field(), 3);
    let mut coach = Autopilot::new(game.field());
    for update in 0..2000 {
        while let Some(command) = coach.advice(game.seen()) {
            game.obey(command).unwrap();
        }
        let in_the_open = game.seen().flying().find(|plane| {
            plane.pose.altitude > 3
                && plane.fuel > 35
                && (8..20).contains(&plane.pose.cell.x)
                && (6..14).contains(&plane.pose.cell.y)
        });
        if let (0, 1, Some(plane)) = (update % 7, game.seen().flying().count(), in_the_open) {
            let action = crate::Action::Steer(crate::Steer::Course(crate::Course::Circle), None);
            game.obey(crate::Command { letter: plane.callsign.letter, action }).unwrap();
        }
        game.update();
    }
    assert!(game.loss().is_none() && game.sky().safe > 150, "{:?} after {}", game.loss(), game.sky().safe);
}

#[test]
fn a_version_1_replay_still_opens_and_a_newer_or_damaged_one_is_refused() {
    let sample = include_str!("../../../../tests/samples/replay-1.json");
    let open = |text: &str| {
        Replay::parse(text).and_then(Playback::new).map(|playback| playback.at(u64::MAX).0.sky().safe)
    };
    assert_eq!(open(sample), Ok(5));
    assert!(open(&sample.replace("\"version\": 1", "\"version\": 2")).unwrap_err().message.contains("newer"));
    for damaged in [&sample[..200], &sample.replace("\"seed\": 1", "\"seed\": 2")] {
        assert!(open(damaged).unwrap_err().message.contains("damaged"));
    }
}

#[test]
fn the_long_checks_stop_when_they_are_cancelled() {
    let text = "update=5; newplane=5; width=10; height=10; exit: (0 5 d) (9 5 a); airport: (1 2 d);";
    let field = std::sync::Arc::new(Field::parse(text).unwrap());
    let finds_any = |is_cancelled: bool| doomed_flights(&field, &is_cancelled.into()).next().is_some();
    assert_eq!([false, true].map(finds_any), [true, false]);

    let mut flown = AutopilotGame::new(field, 1);
    flown.record();
    flown.step();
    let stopped = Playback::unless_cancelled(flown.replay("mine", text).unwrap(), &true.into());
    assert_eq!(stopped.err().map(|error| error.code), Some(diagnostic::Code::Stopped));
}
