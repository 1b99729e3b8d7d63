//! Any keys play a game, whose replay leads to the same end.

#![no_main]

use atc::{BUILT_IN, Console, Field, Keyboard, Playback, Replay};

libfuzzer_sys::fuzz_target!(|keys: &[u8]| {
    let (name, text) = BUILT_IN[keys.len() % BUILT_IN.len()];
    let mut console = Console::new(Field::parse(text).unwrap().into(), 1, Keyboard::default());
    keys.iter().for_each(|&key| _ = console.press(key.into()));
    Playback::new(Replay::new(name, text, 1, console.history(), console.game())).unwrap();
});
