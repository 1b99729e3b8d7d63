//! The command language, and what the input area shows.

use super::{CLASSIC, default_field, press};
use crate::{Console, Keyboard, Layout};

/// The echo and the bells after typing into a new game.
fn typed(keyboard: Keyboard, keys: &str) -> (String, usize) {
    let mut console = Console::new(default_field(), 1, keyboard);
    let bells = press(&mut console, keys);
    (console.prompt().echo(), bells)
}

#[test]
fn each_key_adds_its_piece() {
    for (keys, echo) in [
        ("Btt*0@*0", "B: turn towards beacon #0 at beacon #0"),
        ("atlcab1", "a: turn left 135 at beacon #1"),
        ("atR", "a: turn right 90"),
        ("atz", "a: turn to 225"),
        ("aad4", "a: altitude: descend 4000 ft"),
        ("aa9", "a: altitude: 9000 feet"),
        ("atla", "a: turn left at"),
        ("atd\x7f\x7fi", "a: ignore"),
        ("atd\x15", ""),
    ] {
        assert_eq!(typed(CLASSIC, keys), (echo.into(), 0));
    }
}

#[test]
fn a_wrong_key_rings_and_so_does_the_shell_escape() {
    assert_eq!(typed(CLASSIC, "\x7f!aT\n"), ("a:".into(), 4));
}

#[test]
fn a_hint_blocks_the_classic_keyboard_and_gives_way_on_ours() {
    assert_eq!(typed(CLASSIC, "a?t\n"), ("a: tacmui".into(), 2));
    assert_eq!(typed(Keyboard::default(), "a?t"), ("a: turn".into(), 0));
}

#[test]
fn the_manuals_missing_commands_are_only_on_our_keyboard() {
    assert_eq!(typed(CLASSIC, "at+d"), ("a: turn to 90".into(), 1));
    assert_eq!(typed(Keyboard::default(), "at+d"), ("a: turn right 90".into(), 0));
    assert_eq!(typed(CLASSIC, "acl"), ("a: circle".into(), 1));
    assert_eq!(typed(Keyboard::default(), "acl"), ("a: circle left".into(), 0));
}

#[test]
fn a_layout_moves_the_directions() {
    let on = |layout, keys| typed(Keyboard { layout, is_classic: false }, keys).0;
    assert_eq!([on(Layout::Qwertz, "aty"), on(Layout::Azerty, "atw")], ["a: turn to 225"; 2]);
    assert_eq!([on(Layout::Azerty, "atz"), on(Layout::Azerty, "ata")], ["a: turn to 0", "a: turn to 315"]);
}

#[test]
fn a_refusal_blames_its_piece_and_stays_until_a_key_is_accepted() {
    let mut console = Console::new(default_field(), 1, CLASSIC);
    press(&mut console, "attb7ab0\n1\x15");
    console.update();
    assert_eq!(console.prompt().refusal(), Some(("Unknown beacon", 24..25)));
    press(&mut console, "z");
    assert_eq!((console.prompt().echo().as_str(), console.prompt().refusal()), ("z:", None));
}
