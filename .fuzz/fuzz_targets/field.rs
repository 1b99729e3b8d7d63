//! Any text is refused, or is a field that can be drawn and flown.

#![no_main]

use atc::{AutopilotGame, Field, screen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reading = Field::read(text);
    reading.remarks.iter().for_each(|remark| _ = remark.render("field", text, false));
    let Some(field) = reading.field.filter(|field| field.width.max(field.height) < 60) else { return };
    let mut flown = AutopilotGame::new(field.into(), 1);
    (0..12).for_each(|_| _ = flown.step());
    screen::text(flown.game().seen());
});
