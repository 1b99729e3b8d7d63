//! Any bytes are refused, or are a save that can be listed, advised and drawn.

#![no_main]

use openttd::{advice, save::Save};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(save) = Save::read(bytes, &false.into()) else { return };
    save.listing();
    if let Ok(advice) = advice::advise(&save, None, true, &false.into()) {
        advice::picture(&save, &advice);
    }
});
