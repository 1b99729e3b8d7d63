//! What a front end lends a question, and what the question gathers on its way.

use std::{io::Read, sync::atomic::AtomicBool, time::Duration};

use diagnostic::{Code, Diagnostic, Result};
use dice::Budget;

use crate::{Remark, Text, remark::Source};

/// The key under which a fault of the [`File`] is told.
pub const FILE: &str = "file";

/// The most bytes of a stored report or replay.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// So many warnings are told, and then how many more there are.
const MOST_WARNINGS: usize = 10;

/// The save, report or replay of a question that takes one. It is read as a stream.
pub struct File<'a> {
    /// What it is called, for a terminal's messages.
    pub name: Option<String>,
    /// What is in it.
    pub bytes: Box<dyn Read + Send + 'a>,
}

/// The clock and the chance of whatever a question runs on.
#[derive(Clone, Copy)]
pub struct Host {
    /// The time since some fixed moment.
    pub clock: fn() -> Duration,
    /// Any number, for a request that has no seed.
    pub random: fn() -> u32,
}

impl Host {
    /// A seed that is short enough to retype.
    pub(crate) fn new_seed(self) -> u64 {
        u64::from((self.random)() % 1_000_000)
    }
}

/// How a front end bounds and follows a question.
pub struct Job<'a> {
    /// Set, from any thread, to stop at once.
    pub cancel: &'a AtomicBool,
    /// Told the steps that are done, and their number.
    pub progress: &'a mut (dyn FnMut(u64, u64) + Send),
    /// The memory that it shares with the front end's other jobs.
    pub memory: &'a Budget,
    /// Where it runs.
    pub host: Host,
    /// The size of its charts.
    pub charts: chart::Size,
    /// Its file, if it has one.
    pub file: Option<File<'a>>,
}

/// A job, with the texts that its question has read and the doubts that it has met.
pub struct Context<'a> {
    /// What the front end lends.
    pub job: Job<'a>,
    sources: Vec<Source>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(job: Job<'a>) -> Self {
        let file = job.file.as_ref().map(|file| Source {
            key: FILE,
            name: file.name.clone(),
            text: String::new(),
            start: 0,
        });
        Self { job, sources: Vec::from_iter(file), warnings: Vec::new() }
    }

    /// Notes the text under a request's `key`, so that a mistake can be shown in its line.
    ///
    /// Gives the place at which it starts, which is 0 for a question's first text.
    pub fn cite(&mut self, key: &'static str, text: &Text) -> usize {
        let start = self
            .sources
            .last()
            .filter(|last| last.key != FILE)
            .map_or(0, |last| last.start + last.text.len() + 1);
        self.sources.push(Source { key, name: text.name.clone(), text: text.text.clone(), start });
        start
    }

    /// Cites a text and reads it. An error is in that text. `read` is also given the place at which it starts.
    pub fn read<T>(
        &mut self,
        key: &'static str,
        text: &Text,
        read: impl FnOnce(&str, usize) -> Result<T>,
    ) -> Result<T> {
        let start = self.cite(key, text);
        read(&text.text, start).map_err(|mut error| match error.span.take() {
            Some(span) => error.at(span.start + start..span.end + start),
            None => error.of_key(key),
        })
    }

    /// Reads the job's file. An error is in that file.
    pub fn read_file<T>(&mut self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let missing =
            || Diagnostic::new("this question needs a file").code(Code::Missing).hint("send it as the body");
        let result = self.job.file.take().ok_or_else(missing).and_then(|mut file| read(&mut file.bytes));
        result.map_err(|mut error| {
            error.span = None;
            error.of_key(FILE)
        })
    }

    /// Reads the job's file as a stored report or replay.
    pub fn read_stored<T>(&mut self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.read_file(|file| {
            let mut bytes = Vec::new();
            file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| {
                Diagnostic::new(format!("the file cannot be read: {error}")).code(Code::CannotRead)
            })?;
            if bytes.len() > MAX_FILE_BYTES {
                let error = Diagnostic::new("the file is larger than the limit of 256 MiB").code(Code::Limit);
                return Err(error.hint("check that this is the file you meant"));
            }
            parse(&input::decode(&bytes))
        })
    }

    /// Adds to the answer's warnings.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.warnings.extend(warnings.into_iter().map(Diagnostic::warning));
    }

    pub(crate) fn remark(&self, diagnostic: Diagnostic) -> Remark {
        Remark::locate(diagnostic, &self.sources)
    }

    pub(crate) fn warnings(&self) -> Vec<Remark> {
        let (told, others) = self.warnings.split_at(self.warnings.len().min(MOST_WARNINGS));
        let more = others.first().map(|first| {
            Diagnostic::new(format!("{} more warnings are left out", others.len())).code(first.code).warning()
        });
        told.iter().cloned().chain(more).map(|warning| self.remark(warning)).collect()
    }
}
