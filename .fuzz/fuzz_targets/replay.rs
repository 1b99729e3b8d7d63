//! Any text is refused, or is a replay that can show each of its updates.

#![no_main]

use atc::{Playback, Replay, screen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(playback) = Replay::parse(text).and_then(Playback::new) else { return };
    for clock in [0, playback.last_clock() / 2, u64::MAX] {
        screen::text(playback.at(clock).0.seen());
    }
});
