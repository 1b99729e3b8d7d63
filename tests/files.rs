//! No command loses a player's file.
#![cfg(unix)]

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use tempfile::TempDir;

const FIELD: &str = include_str!("../examples/atc/airstrip.field");

/// It would run for days, so a command that ends was refused before its work.
const ENDLESS: &str = "$T atc autopilot -g maelstrom -r 1 --planes 5000000";
const SHORT: &str = "$T atc autopilot -g airstrip -r 1 --planes 2";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// Runs a shell's line in which `$T` is the program, and gives whether it succeeded and all that it printed.
    fn run(&self, line: &str) -> (bool, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).env("T", env!("CARGO_BIN_EXE_theorycraft")).current_dir(&self.0);
        let done = shell.env("XDG_DATA_HOME", self.0.path().join("data")).output().unwrap();
        assert!(matches!(done.status.code(), Some(0 | 1)), "{line}: {done:?}");
        (done.status.success(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
    }

    fn succeeds(&self, line: &str) -> String {
        let (is_success, text) = self.run(line);
        assert!(is_success, "{line}: {text}");
        text
    }

    /// The line fails with `cause`, and leaves every file as it was.
    fn refuses(&self, line: &str, cause: &str) {
        let before = self.contents();
        let (is_success, text) = self.run(line);
        assert!(!is_success && text.contains(cause), "{line}: {text}");
        assert_eq!(self.contents(), before, "{line}");
    }

    fn contents(&self) -> std::collections::BTreeMap<std::path::PathBuf, Option<Vec<u8>>> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_file_that_is_there_is_replaced_only_with_force() {
    let folder = Folder::with(&[("mine", "precious"), ("theorycraft-atc.1", "my notes")]);
    for line in [
        format!("{ENDLESS} --save mine"),
        format!("{ENDLESS} --save new --keys mine"),
        "$T examples neglected-company --save mine".into(),
        "$T man .".into(),
    ] {
        folder.refuses(&line, "--force");
    }
    folder.succeeds("$T examples airstrip --save mine --force && $T man . --force");
    assert_eq!(folder.text("mine"), FIELD);
    assert!(folder.text("theorycraft-atc.1").contains(".TH"));
    // The same content again is no loss.
    folder.succeeds("$T examples airstrip --save mine && $T man .");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::with(&[("locked", "precious")]);
    fs::set_permissions(folder.0.path().join("locked"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("circle", folder.0.path().join("circle")).unwrap();
    for path in ["locked", "missing/game.json", "locked/game.json", ".", "new/", "circle"] {
        folder.refuses(&format!("{ENDLESS} --force --save {path}"), "Cannot write");
    }
}

#[test]
fn not_even_force_replaces_an_input_or_lets_two_results_share_a_file() {
    let folder = Folder::with(&[("mine", FIELD)]);
    symlink("mine", folder.0.path().join("link")).unwrap();
    symlink("new", folder.0.path().join("to-new")).unwrap();
    for flags in
        ["-g mine --save mine", "-g link --keys ./mine", "-g mine --keys link", "-g - --save mine < mine"]
    {
        folder.refuses(&format!("{ENDLESS} --force {flags}"), "which this command reads");
    }
    for flags in ["--save new --keys ./new", "--save new --keys to-new", "--save - --keys -"] {
        folder.refuses(&format!("{ENDLESS} --force {flags}"), "Two results");
    }
    folder.succeeds(&format!("{SHORT} --save /dev/null --keys /dev/null"));
}

#[test]
fn a_dash_is_standard_output_in_place_of_the_usual_output() {
    let folder = Folder::with(&[]);
    let summary = folder.succeeds(&format!("{SHORT} --save - | $T atc replay -"));
    assert!(summary.contains("2 planes safe"), "{summary}");
    assert_eq!(folder.succeeds("$T examples airstrip --save -"), FIELD);
    assert_eq!(folder.succeeds("$T man -"), folder.succeeds("$T man"));
    assert!(folder.contents().is_empty());
}

#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_rights() {
    let folder = Folder::with(&[("private", "precious")]);
    let path = |name| folder.0.path().join(name);
    fs::set_permissions(path("private"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private", path("link")).unwrap();
    symlink("new", path("to-new")).unwrap();
    folder.refuses("$T examples airstrip --save link", "--force");
    folder.succeeds("$T examples airstrip --save link --force && $T examples airstrip --save to-new");
    assert!(path("link").is_symlink() && path("to-new").is_symlink());
    assert_eq!([folder.text("private"), folder.text("new")], [FIELD; 2]);
    assert_eq!(fs::metadata(path("private")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_write_past_the_size_limit_is_reported_and_leaves_nothing_behind() {
    let folder = Folder::with(&[("mine", "precious")]);
    for line in [&format!("{SHORT} --save new"), "$T examples airstrip --save mine --force", "$T man ."] {
        folder.refuses(&format!("ulimit -f 0; {line}"), "Cannot write");
    }
}

#[test]
fn scores_never_go_into_a_file_of_another_kind() {
    let folder = Folder::with(&[("notes", "precious")]);
    folder.refuses("$T atc --score-file notes", "not a score file");
    folder.refuses("$T atc -s --score-file notes", "not a score file");
}
