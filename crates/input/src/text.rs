//! From a file's bytes to text that a person may have typed.

use diagnostic::{Code, Diagnostic, Result};

/// The most bytes of a scenario, route, field or pasted text.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// UTF-8, or what a byte-order mark says.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The files that players hand over by mistake: what a text starts with, what it is, and what to do with it.
const OTHER_FILES: [(&str, &str, &str); 6] = [
    (
        "PK\u{3}\u{4}",
        "a spreadsheet's own file (.xlsx or .ods) or a zip archive",
        "open it, and save the sheet as CSV",
    ),
    ("\u{fffd}\u{fffd}\u{11}", "an older Excel or Word file", "open it, and save it as CSV or plain text"),
    ("\u{fffd}PNG", "a picture", "copy the text from the game instead"),
    ("%PDF-", "a PDF document", "copy the text out of it"),
    ("{\"format\":\"theorycraft-battle-report\"", "a battle report", "`theorycraft battle replay` opens it"),
    ("{\"format\":\"theorycraft-atc-replay\"", "a replay of atc", "`theorycraft atc replay` opens it"),
];

/// The tags of OpenTTD's saved games, one for each kind of compression.
const SAVE_TAGS: [&str; 5] = ["OTTD", "OTTN", "OTTZ", "OTTX", "OTTS"];

/// Refuses what cannot be a typed input: an empty file, one of another kind, or one past the size limit.
pub fn check_text(text: &str) -> Result<()> {
    let refuse = |code, message: String, hint| Err(Diagnostic::new(message).code(code).hint(hint));
    let line_of = |mark| text.find(mark).map(|at| text[..at].matches('\n').count() + 1);
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(64).collect();
    if let Some((_, what, hint)) = OTHER_FILES.iter().find(|(mark, ..)| start.starts_with(mark)) {
        refuse(Code::WrongFile, format!("this is {what}"), *hint)
    } else if SAVE_TAGS.iter().any(|tag| text.starts_with(tag)) && text.contains('\0') {
        refuse(
            Code::WrongFile,
            "this is a saved game of OpenTTD".into(),
            "`theorycraft openttd advise` opens it",
        )
    } else if text.len() > MAX_TEXT_BYTES {
        let message = "the file is larger than the limit of 4 MiB".into();
        refuse(Code::Limit, message, "check that this is the file you meant")
    } else if line_of('\0').is_some() {
        refuse(Code::WrongFile, "this is a binary file, not text".into(), "save it as plain text, in UTF-8")
    } else if let Some(line) = line_of(char::REPLACEMENT_CHARACTER) {
        let hint = "the file is binary or in an older encoding; save it as plain text, in UTF-8";
        refuse(Code::WrongFile, format!("line {line} has bytes that are not UTF-8 text"), hint)
    } else if text.trim().is_empty() {
        refuse(Code::Missing, "the file is empty".into(), "`theorycraft examples` lists files to start from")
    } else {
        Ok(())
    }
}
