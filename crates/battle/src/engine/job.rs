//! The terms on which trials are fought: their dice, their number, and the machine's share.

use std::{
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Code, Diagnostic, Result};
use dice::{Budget, Lease, Shortage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which engine fights. Both give the same distribution of results, from different dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "BattleEngine")]
#[non_exhaustive]
pub enum Engine {
    /// The tuned one.
    #[default]
    Fast,
    /// The one that reads like the rules and rolls every shot.
    Plain,
}

/// How to fight. The same battle, seed, engine and runs always give the same result.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// What the dice start from.
    pub seed: u64,
    /// How many battles to fight. With `None`, each question has its own rule.
    pub runs: Option<u64>,
    /// Without `runs`, how closely the odds know the attacker's chance, in percentage points either way.
    pub precision: f64,
    /// Which engine fights.
    pub engine: Engine,
    /// How many threads to use. With `None`, one a core.
    pub threads: Option<NonZeroUsize>,
    /// Whether to use the widest vector instructions that the processor has.
    pub vectors: bool,
    /// The memory that it shares with other jobs.
    pub memory: &'a Budget,
    /// Set, from any thread, to stop at once.
    pub cancel: &'a AtomicBool,
}

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Battles fought.
    pub done: u64,
    /// Battles in all, as far as can be told yet.
    pub expected: u64,
}

/// Told of each step of a job. It may say that this is enough, which gives the result so far.
pub type Watcher<'a> = &'a mut (dyn FnMut(Progress) -> ControlFlow<()> + Send);

impl<'a> Job<'a> {
    /// The fast engine on all cores, to half a percentage point.
    pub fn new(seed: u64, memory: &'a Budget, cancel: &'a AtomicBool) -> Self {
        Self {
            seed,
            runs: None,
            precision: 0.5,
            engine: Engine::Fast,
            threads: None,
            vectors: true,
            memory,
            cancel,
        }
    }

    /// Whether it has been told to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    pub(crate) fn with_runs(self, runs: u64) -> Self {
        Self { runs: Some(runs), ..self }
    }

    /// Room for as many threads as are wanted and fit, at so many bytes each.
    pub(crate) fn lease(&self, bytes_each: u64) -> Result<Lease<'a>> {
        let needed = bytes_each.div_ceil(1 << 20);
        self.memory.lease(self.threads, bytes_each).map_err(|shortage| match shortage {
            Shortage::TooLarge => Diagnostic::new(format!(
                "this battle needs {needed} MiB of memory, which is more than is free"
            ))
            .code(Code::Memory)
            .hint("close other programs, or divide both sides' counts by the same number"),
            Shortage::InUse => Diagnostic::new("other battles are using the memory that this one needs")
                .code(Code::Busy)
                .hint("try again in a moment"),
        })
    }
}
