//! Any text is refused, or is a report that can be played to its end.

#![no_main]

use battle::report::{Playback, Report, shields_by_round};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(report) = Report::parse(text) else { return };
    let mut playback = Playback::new(&report);
    playback.milestones().into_iter().take(20).for_each(|step| _ = playback.frame(step, 9));
    shields_by_round(&report);
});
