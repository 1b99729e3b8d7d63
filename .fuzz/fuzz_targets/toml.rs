//! Any text is refused, or is a scenario, a campaign or a route. A scenario that is saved again has the same units.

#![no_main]

use battle::{Scenario, Setup, campaign::Campaign, questions::unit_sheet};
use input::Value;
use openttd::route::Route;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sheet = Scenario::parse(text).map(|scenario| unit_sheet(&scenario));
    if let Ok(sheet) = &sheet {
        let saved = Setup::read(Value::parse(text).unwrap()).unwrap().save_over(text).unwrap();
        assert_eq!(&unit_sheet(&Scenario::parse(&saved).unwrap()), sheet);
    }
    for error in [sheet.err(), Campaign::parse(text).err(), Route::parse(text).err()].into_iter().flatten() {
        error.render("text", text, false);
    }
});
