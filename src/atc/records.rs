//! What is kept of a game: its score and its replay.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use atc::{
    Replay,
    scores::{Score, Table},
};
use diagnostic::{Code, Diagnostic};

use super::folder;
use crate::{
    failure::Result,
    files::{cannot_write, check_writable, make_folder, write_whole},
    output,
};

/// Where an installed original keeps its scores.
const SYSTEM_SCORES: [&str; 2] = ["/var/games/bsdgames/atc_score", "/var/games/atc_score"];

fn score_file(named: Option<&Path>) -> Result<PathBuf> {
    named.map_or_else(|| Ok(folder()?.join("atc_score")), |path| Ok(path.into()))
}

fn read_scores(path: &Path) -> Result<Table> {
    match path.try_exists() {
        Ok(false) => Ok(Table::default()),
        _ => Ok(Table::parse(&crate::source::read_at_most(path, input::MAX_TEXT_BYTES)?)),
    }
}

pub(super) fn show_scores(named: Option<&Path>) -> Result {
    named.map_or(Ok(()), refuse_another_file)?;
    let path = score_file(named)?;
    let mut text = read_scores(&path)?.to_string();
    for system in SYSTEM_SCORES.map(Path::new).into_iter().filter(|&system| system != path) {
        if let Some(table) = read_scores(system).ok().filter(|table| !table.is_empty()) {
            text += &format!("From the original, in {}:\n{table}", system.display());
        }
    }
    output::print(&text)
}

fn refuse_another_file(path: &Path) -> Result {
    if path == "-" || read_scores(path)?.is_another_file() {
        let error = Diagnostic::new(format!("the file {} is not a score file of atc", path.display()));
        return Err(error
            .code(Code::WrongFile)
            .hint("name a score file, or a file that is not there yet")
            .into());
    }
    Ok(())
}

/// Refuses, before the game, a `--score-file` that its score could not go in.
pub(super) fn check_score_file(path: &Path) -> Result {
    refuse_another_file(path)?;
    path.parent().map_or(Ok(()), make_folder)?;
    check_writable(path)
}

/// Enters a score, if there is one, and gives what to tell the player.
pub(super) fn log_score(named: Option<&Path>, score: Option<Score>) -> Result<String> {
    let path = score_file(named)?;
    let Some(score) = score else { return Ok(read_scores(&path)?.to_string()) };
    let _lock = lock(&path).map_err(|error| cannot_write(&path, &error))?;
    let mut table = read_scores(&path)?;
    let (has_changed, message) = table.enter(score);
    if has_changed {
        write_whole(&path, &table.to_file())?;
    }
    Ok(format!("{message}\n\n{table}"))
}

/// Locks a file beside the scores, since the score file itself is replaced at each write.
fn lock(scores: &Path) -> io::Result<File> {
    let scores = fs::canonicalize(scores).or_else(|_| std::path::absolute(scores))?;
    fs::create_dir_all(scores.parent().unwrap_or(&scores))?;
    let path = scores.with_added_extension("lock");
    // Another player's lock file may be one that can only be read.
    let file = File::options()
        .create(true)
        .append(true)
        .open(&path)
        .or_else(|error| File::open(&path).or(Err(error)))?;
    file.lock()?;
    Ok(file)
}

fn replay_folder() -> Result<PathBuf> {
    Ok(folder()?.join("replays"))
}

pub(super) fn keep_replay(replay: &Replay) -> Result {
    let folder = replay_folder()?;
    make_folder(&folder)?;
    let name: String =
        replay.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(40).collect();
    // One program can end two games in a second, when the second is played on from the first.
    static KEPT: AtomicU32 = AtomicU32::new(0);
    let (time, process) = (super::unix_time(), std::process::id());
    let path = folder.join(format!("{time}-{name}-{process}-{}.json", KEPT.fetch_add(1, Relaxed)));
    write_whole(&path, replay.to_json().as_bytes())
}

pub(super) fn last_replay() -> Result<PathBuf> {
    let files = fs::read_dir(replay_folder()?).into_iter().flatten().flatten().map(|entry| entry.path());
    let replays = files.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    let last =
        replays.max_by_key(|path| (fs::metadata(path).and_then(|file| file.modified()).ok(), path.clone()));
    last.ok_or_else(|| {
        Diagnostic::new("no game has been recorded yet")
            .code(Code::Missing)
            .hint("play one with `theorycraft atc`")
            .into()
    })
}
