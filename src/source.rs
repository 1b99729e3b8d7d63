//! The files that users name.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use diagnostic::{Code, Diagnostic};
use input::MAX_TEXT_BYTES;

use crate::failure::{Failure, Result};

/// Reads a text file for a request, or standard input for `-`.
pub(crate) fn text(path: &Path) -> Result<ask::Text> {
    Ok(ask::Text { name: Some(name(path)), text: input::decode(&read_at_most(path, MAX_TEXT_BYTES)?).into() })
}

/// Opens a save, report or replay for a question, or standard input for `-`.
pub(crate) fn file(path: &Path) -> Result<ask::File<'static>> {
    Ok(ask::File { name: Some(name(path)), bytes: open(path)? })
}

fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

fn cannot_read(path: &Path, error: &io::Error) -> Failure {
    let hint = match ask::examples::named(&path.to_string_lossy()).ok() {
        Some(example) => format!("`theorycraft examples {}` prints the example of that name", example.name()),
        None => "check the path; `theorycraft examples` lists files to start from".into(),
    };
    Diagnostic::new(format!("cannot read {}: {error}", name(path))).code(Code::CannotRead).hint(hint).into()
}

/// Tells of a fault in a file that has no lines to show.
pub(crate) fn blame(path: &Path, mut error: Diagnostic) -> Failure {
    error.span = None;
    Failure::in_file(error, &ask::Text { name: Some(name(path)), text: String::new() })
}

/// Opens a file for reading only, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    crate::files::note_input(path)?;
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| cannot_read(path, &error))?))
}

/// Reads a file, or standard input for `-`, and gives up as soon as it is past `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(path, &error))?;
    if bytes.len() > limit {
        let message = format!("the file {} is larger than the limit of {} MiB", name(path), limit >> 20);
        return Err(Diagnostic::new(message)
            .code(Code::Limit)
            .hint("check that this is the file you meant")
            .into());
    }
    Ok(bytes)
}
