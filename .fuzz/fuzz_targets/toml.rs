//! Any text is refused, or is a scenario, a campaign or a route.

#![no_main]

use battle::{Scenario, campaign::Campaign};
use openttd::route::Route;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sheet = Scenario::parse(text).map(|scenario| battle::scenario_sheet(&scenario));
    for error in [sheet.err(), Campaign::parse(text).err(), Route::parse(text).err()].into_iter().flatten() {
        error.render("text", text, false);
    }
});
