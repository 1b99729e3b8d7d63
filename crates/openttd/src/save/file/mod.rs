//! A save's bytes: the container, its chunks, and their self-describing records. Knows no rule of the game.

mod ahead;
mod chunks;
mod container;
mod record;

pub(super) use ahead::read_ahead;
pub(super) use chunks::{Chunk, Chunks};
pub(super) use container::{NEWEST, PATCHED, open, patch_pack};
use diagnostic::{Code, Diagnostic};
pub(super) use record::Item;

/// The error for a file that starts as a save and does not go on as one.
pub(super) fn damaged(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("this save is truncated or damaged: {why}"))
        .code(Code::Damaged)
        .hint("try an autosave; they are in the folder save/autosave beside the game's other saves")
}

pub(super) fn stopped() -> Diagnostic {
    Diagnostic::new("the reading of the save was stopped").code(Code::Stopped)
}

/// The error for bytes that did not come.
fn unreadable(error: std::io::Error) -> Diagnostic {
    match error.downcast::<Diagnostic>() {
        Ok(refusal) => refusal,
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => damaged("it ends too soon"),
        Err(error) => damaged(error),
    }
}

/// A number of one to five bytes, whose first says how many.
fn gamma(mut byte: impl FnMut() -> diagnostic::Result<u8>) -> diagnostic::Result<usize> {
    let first = byte()?;
    match first.leading_ones() {
        0 => Ok(first.into()),
        further @ 1..=4 => {
            let start = if further == 4 { 0 } else { usize::from(first & (0x7f >> further)) };
            (0..further).try_fold(start, |value, _| Ok(value << 8 | usize::from(byte()?)))
        }
        _ => Err(damaged("a length is no number")),
    }
}
