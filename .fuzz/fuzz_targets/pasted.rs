//! Any text is refused with a place that can be shown, or is imported as valid TOML.

#![no_main]

use battle::import::{Import, rules_of};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Import::read(text, None).and_then(|import| import.check(None).map(|()| import)) {
        Ok(import) => _ = rules_of(&import.scenario(Some("rules = 'ogame'")).unwrap()).unwrap(),
        Err(error) => _ = error.render("text", text, false),
    }
});
