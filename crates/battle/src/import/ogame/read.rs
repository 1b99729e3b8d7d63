//! Tells the kinds of text apart, and the reports within one.

use std::ops::Range;

use diagnostic::{Code, Diagnostic, Result};

use super::{api, server, text};
use crate::{
    engine::Side,
    import::found::{Import, Target},
};

/// The characters that end a report key.
const KEY_LENGTH: usize = 40;

/// Where a text has a key such as `sr-en-123-…`, which stands for a report that only Gameforge has.
fn report_key(text: &str) -> Option<Range<usize>> {
    let is_key = |word: &&str| match word.splitn(5, '-').collect::<Vec<_>>()[..] {
        ["sr" | "cr" | "rr" | "mr", _, server, hash] => {
            server.parse::<u16>().is_ok() && hash.len() <= KEY_LENGTH
        }
        _ => false,
    };
    let key = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').find(is_key)?;
    let start = key.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + key.len())
}

fn nothing_known(text: &str) -> Diagnostic {
    if let Some(key) = report_key(text) {
        let error = Diagnostic::new("this is a report's key, which only an online service can look up");
        let hint = "open the report in the game, select all its text, and paste that; or paste the API's JSON for the key";
        return error.code(Code::CannotRead).at(key).hint(hint);
    }
    Diagnostic::new("there is no unit, research or resource of OGame in this text")
        .code(Code::WrongFile)
        .hint("paste an espionage report, a list such as `250 x cruiser`, or a CSV with the columns `name` and `count`")
}

fn only(mut reports: Vec<Target>, text: &str) -> Result<Import> {
    if let Some(second) = reports.get(1) {
        let error = Diagnostic::new(format!("this text has {} reports", reports.len())).code(Code::Conflict);
        let hint = "paste one at a time, or rank them all with `battle targets`";
        return Err(error.at(second.start.clone()).hint(hint));
    }
    reports.pop().ok_or_else(|| nothing_known(text))?.import
}

/// Reads what a program wrote. `None` if the text is none of that.
pub(crate) fn read_export(text: &str, side: Option<Side>) -> Option<Result<Import>> {
    server::read(text).or_else(|| Some(only(api::read(text, side)?, text)))
}

/// Reads a report or a list, as people read it.
pub(crate) fn read(text: &str, side: Option<Side>) -> Result<Import> {
    only(text::read(text, side), text)
}

/// Each report of a text, as a defender.
pub(crate) fn targets(text: &str) -> Result<Vec<Target>> {
    let side = Some(Side::Defender);
    let mut targets = api::read(text, side).unwrap_or_else(|| text::read(text, side));
    for target in &mut targets {
        let Ok(import) = &mut target.import else { continue };
        import.parts.retain(|part| part.side == Side::Defender);
        import.survivors.clear();
        if import.parts.is_empty() {
            let error = Diagnostic::new("this text shows no defender").code(Code::Missing);
            target.import = Err(error.at(target.start.clone()).hint("paste an espionage report"));
        }
    }
    if targets.is_empty() { Err(nothing_known(text)) } else { Ok(targets) }
}
