//! Running the binary as a user would.

use std::{
    io::Write,
    process::{Command, Stdio},
};

pub(crate) struct Done {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// Runs a command line, whose words have no spaces in them, with `input` on standard input.
pub(crate) fn run(words: &str, input: impl AsRef<[u8]>) -> Done {
    let mut command = Command::new(env!("CARGO_BIN_EXE_theorycraft"));
    command
        .args(words.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.env_remove("CLICOLOR_FORCE").spawn().unwrap();
    // A command that refuses early does not read it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Done { status: output.status.code(), out, err }
}

/// The output of a command that must succeed with no warning.
pub(crate) fn answer(words: &str, input: impl AsRef<[u8]>) -> String {
    let done = run(words, input);
    assert_eq!((done.status, done.err.as_str()), (Some(0), ""), "{words}");
    done.out
}

pub(crate) fn json(words: &str, input: impl AsRef<[u8]>) -> serde_json::Value {
    serde_json::from_str(&answer(&format!("{words} --format json"), input)).unwrap()
}
