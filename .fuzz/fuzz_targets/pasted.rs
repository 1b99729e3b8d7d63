//! Any text is refused with a place that can be shown, or is imported as a scenario that can be read again.

#![no_main]

use battle::{Setup, import::Import};
use input::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Import::targets(text);
    _ = Import::designs(text, None);
    let imported = Import::read(text, None, None).and_then(|import| {
        let mut setup = Setup::blank(import.rules);
        import.put_into(&mut setup, 0..text.len() + 1).map(|_| setup)
    });
    match imported {
        Ok(setup) => {
            let saved = setup.save_over(&Setup::blank_text(setup.game())).unwrap();
            assert_eq!(Setup::read(Value::parse(&saved).unwrap()).unwrap().game(), setup.game());
        }
        Err(error) => _ = error.render("text", text, false),
    }
});
