//! The game's rules, its field files, and laws that hold for any keys.

mod cramped;
mod fields;
mod flying;
mod laws;
mod teaching;
mod typing;

use std::sync::Arc;

use crate::{BUILT_IN, Console, Field, Keyboard, Response};

fn default_field() -> Arc<Field> {
    Field::parse(BUILT_IN[0].1).unwrap().into()
}

/// Types keys, and counts the bells.
fn press(console: &mut Console, keys: &str) -> usize {
    keys.bytes().filter(|&byte| console.press(byte.into()) == Response::Bell).count()
}

const CLASSIC: Keyboard = Keyboard { layout: crate::Layout::Qwerty, is_classic: true };
