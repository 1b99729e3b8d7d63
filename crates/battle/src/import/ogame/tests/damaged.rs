//! A text that was cut or garbled gives the right result, or says that it cannot.
//!
//! No reader can tell that one digit was swapped for another, or that a whole entry is gone, so those are not tried.

use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use serde_json::Value;

use super::{
    API_2, FOREIGN_REPORT, REPORT,
    exports::{SERVER, espionage_report, link},
    read, try_read,
};

fn samples() -> [String; 6] {
    [
        REPORT.into(),
        FOREIGN_REPORT.into(),
        API_2.into(),
        espionage_report().to_string(),
        SERVER.into(),
        link(),
    ]
}

/// All that a text says, but for what a name says of its planet or its player.
fn figures(mut found: Value) -> Value {
    for side in found["sides"].as_array_mut().unwrap() {
        side["keys"].as_object_mut().unwrap().retain(|key, _| key != "name" && key != "inactive");
    }
    Value::from([found["sides"].take(), found["settings"].take()])
}

fn is_right_or_told(whole: &Value, damaged: &str) -> bool {
    let Ok(read) = try_read(damaged, None) else { return true };
    let unseen = |found: &Value| found["unseen"].as_array().unwrap().len();
    !read.warnings.is_empty()
        || unseen(&read.found) > unseen(whole)
        || figures(read.found) == figures(whole.clone())
}

#[test]
fn a_text_may_end_anywhere() {
    for whole in samples() {
        let found = read(&whole).found;
        for (end, _) in whole.char_indices() {
            assert!(is_right_or_told(&found, &whole[..end]), "{}", &whole[..end]);
        }
    }
}

#[test]
fn a_text_may_start_anywhere() {
    for whole in samples() {
        let found = read(&whole).found;
        for (start, _) in whole.char_indices() {
            assert!(is_right_or_told(&found, &whole[start..]), "{}", &whole[start..]);
        }
    }
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_character_may_be_garbled(sample in 0..5_usize, at: Index, junk in "[q?§]", is_added: bool) {
        let whole = &samples()[sample];
        let start = whole.floor_char_boundary(at.index(whole.len()));
        let end = if is_added { start } else { whole.ceil_char_boundary(start + 1) };
        let damaged = [&whole[..start], &junk, &whole[end..]].concat();
        prop_assert!(is_right_or_told(&read(whole).found, &damaged), "{damaged}");
    }

    #[test]
    fn whatever_is_read_can_be_saved(sample in 0..6_usize, edits in prop::collection::vec(any::<(Index, Index, u8)>(), 1..6)) {
        let mut bytes = samples()[sample].clone().into_bytes();
        for (at, from, length) in edits {
            let from = from.index(bytes.len());
            let copied = bytes[from..bytes.len().min(from + usize::from(length % 24))].to_vec();
            let at = at.index(bytes.len());
            bytes.splice(at..=at, if copied.is_empty() { vec![length] } else { copied });
        }
        if let Ok(read) = try_read(&String::from_utf8_lossy(&bytes), None) {
            let saved = read.setup.save_over(&crate::Setup::blank_text(read.setup.game())).unwrap();
            prop_assert_eq!(crate::tests::setup(&saved).game(), read.setup.game());
        }
    }
}
