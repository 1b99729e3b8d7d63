//! Files that the program writes.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use diagnostic::{Code, Diagnostic};
use etcetera::BaseStrategy;

use crate::{
    failure::{Failure, Result},
    output,
};

/// The folder for what a user keeps between runs. It may not exist yet.
pub(crate) fn data_folder() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy()
        .map_err(|error| Diagnostic::new(error.to_string()).hint("set HOME"))?;
    Ok(folders.data_dir().join("theorycraft"))
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let hint = match error.kind() {
        io::ErrorKind::NotFound => "make its folder first, or choose another",
        io::ErrorKind::IsADirectory => "name a file, not a folder",
        io::ErrorKind::PermissionDenied => "the file or its folder is read-only, so choose another",
        _ => "any file that was there is unchanged; check the free space and any limit on the size of files",
    };
    Diagnostic::new(format!("cannot write {}: {error}", path.display()))
        .code(Code::CannotWrite)
        .hint(hint)
        .into()
}

pub(crate) fn make_folder(folder: &Path) -> Result {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))
}

/// Makes a write past `ulimit -f` fail like any other. By default its signal would end the program without a word.
pub(crate) fn report_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Output,
}

/// The files that this command reads and writes, each by its real path.
static IN_USE: Mutex<Vec<(PathBuf, Role)>> = Mutex::new(Vec::new());

/// Notes that the command reads a file, or standard input for `-`, so that no output can replace it.
pub(crate) fn note_input(path: &Path) -> Result {
    // This leads to the file that standard input was redirected from, if there is one.
    note(if path == "-" { Path::new("/dev/stdin") } else { path }, Role::Input)
}

fn note(path: &Path, role: Role) -> Result {
    let real = match fs::metadata(path) {
        _ if path == "-" => path.into(),
        // A device or a pipe loses nothing by being shared.
        Ok(file) if !file.is_file() => return Ok(()),
        _ => real_path(path).unwrap_or_else(|_| path.into()),
    };
    let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = in_use.iter().find(|(other, _)| *other == real).map(|&(_, role)| role);
    let name = if path == "-" { "standard output".into() } else { path.display().to_string() };
    let message = match (earlier, role) {
        (None | Some(Role::Input), Role::Input) | (None, Role::Output) => {
            in_use.push((real, role));
            return Ok(());
        }
        (Some(Role::Output), Role::Output) => format!("two results would both be written to {name}"),
        _ => format!("the result would replace {name}, which this command reads"),
    };
    Err(Diagnostic::new(message).code(Code::Conflict).hint("give each result a file of its own").into())
}

/// Where a path leads, through any links, even if there is no file there yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
            match fs::read_link(&path) {
                // A circle of links gives another error than this, so the links come to an end.
                Ok(target) => real_path(&folder.join(target)),
                Err(_) => Ok(fs::canonicalize(folder)?.join(name)),
            }
        }
        found => found,
    }
}

/// Checks that [`write_whole`] could write a file here.
pub(crate) fn check_writable(path: &Path) -> Result {
    let check = || match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // A device or a pipe is written to, and not replaced.
        Ok(old) if !old.is_file() => Ok(()),
        // The system lets a file be replaced by anyone who may write in its folder.
        Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Err(_) if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
            Err(io::ErrorKind::IsADirectory.into())
        }
        _ => beside(path).map(drop),
    };
    check().map_err(|error| cannot_write(path, &error))
}

/// The flag of a command that writes files.
#[derive(Clone, Copy, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Force {
    /// Replace a file that is already there
    #[arg(long)]
    force: bool,
}

/// Where a result will go. It is checked before the work starts, so that no work and no file is lost.
pub(crate) struct Destination {
    path: PathBuf,
    /// Whether a file that is there may be replaced.
    may_replace: bool,
}

impl Force {
    /// Checks a path that the player has named, or `-` for standard output.
    pub(crate) fn claim(self, path: &Path) -> Result<Destination> {
        Destination::check(path, self.force)
    }

    /// The same where the content is already known. A file that holds just that is no loss.
    pub(crate) fn claim_for(self, path: &Path, bytes: &[u8]) -> Result<Destination> {
        Destination::check(path, self.force || holds(path, bytes))
    }

    /// The same for a picture. One of our own may be drawn again.
    pub(crate) fn claim_picture(self, path: &Path) -> Result<Destination> {
        if path != "-" && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            let error = Diagnostic::new(format!("a picture cannot be called {}", path.display()));
            return Err(error.hint("pictures are SVG, so end the name with .svg").into());
        }
        Destination::check(
            path,
            self.force || start(path, chart::SVG_START.len()) == chart::SVG_START.as_bytes(),
        )
    }
}

/// The first bytes of a plain file, or none.
fn start(path: &Path, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        _ = fs::File::open(path).and_then(|file| file.take(length as u64).read_to_end(&mut bytes));
    }
    bytes
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    start(path, bytes.len() + 1) == bytes
}

fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn exists_already(path: &Path) -> Failure {
    let error =
        Diagnostic::new(format!("the file {} is already there", path.display())).code(Code::FileExists);
    error.hint("choose another name, or add --force to replace it").into()
}

impl Destination {
    fn check(path: &Path, may_replace: bool) -> Result<Self> {
        note(path, Role::Output)?;
        if path != "-" {
            check_writable(path)?;
            if !may_replace && has_content(path) {
                return Err(exists_already(path));
            }
        }
        Ok(Self { path: path.into(), may_replace })
    }

    /// Whether it takes the place of the command's usual output, which must then be left out.
    pub(crate) fn is_standard_output(&self) -> bool {
        self.path == Path::new("-")
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result {
        if self.is_standard_output() {
            return output::print_bytes(bytes);
        }
        // A file may have come since the check.
        if !self.may_replace && has_content(&self.path) {
            return Err(exists_already(&self.path));
        }
        write_whole(&self.path, bytes)
    }
}

/// The file that a path leads to, and a new one beside it that goes when it is dropped.
fn beside(path: &Path) -> io::Result<(PathBuf, tempfile::NamedTempFile)> {
    let path = real_path(path)?;
    let create = |beside: &Path| fs::File::create_new(beside);
    let new = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    Ok((path, new))
}

/// Writes a file whole or not at all. Only the program's own files go straight here; a player's take a [`Destination`].
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result {
    let write = || {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe must not be replaced.
            return fs::write(path, bytes);
        }
        let (path, mut beside) = beside(path)?;
        beside.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            beside.as_file().set_permissions(old.permissions())?;
        }
        beside.as_file().sync_all()?;
        beside.persist(&path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| cannot_write(path, &error))
}
