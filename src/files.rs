//! Files that the program writes.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use diagnostic::Diagnostic;
use etcetera::BaseStrategy;

use crate::failure::{Failure, Result};

/// The folder for what a user keeps between runs. It may not exist yet.
pub(crate) fn data_folder() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy()
        .map_err(|error| Diagnostic::new(error.to_string()).hint("set HOME"))?;
    Ok(folders.data_dir().join("theorycraft"))
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let message = format!("cannot write {}: {error}", path.display());
    Diagnostic::new(message)
        .hint("what was there is unchanged; check the folder, its rights and the free space")
        .into()
}

pub(crate) fn make_folder(folder: &Path) -> Result {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))
}

/// Writes a picture, under a name that says what it is.
pub(crate) fn write_svg(path: &Path, svg: &str) -> Result {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        let error = Diagnostic::new(format!("{} is no name for a plot", path.display()));
        return Err(error.hint("plots are SVG: end the name with .svg").into());
    }
    write_whole(path, svg.as_bytes())
}

/// Writes a file whole or not at all.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result {
    let write = || {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe must not be replaced.
            return fs::write(path, bytes);
        }
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let create = |beside: &Path| fs::File::create_new(beside);
        let mut beside = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        beside.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            beside.as_file().set_permissions(old.permissions())?;
        }
        beside.as_file().sync_all()?;
        beside.persist(&path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| cannot_write(path, &error))
}
