//! What every job with dice needs: a seed, threads and memory.

use std::num::NonZeroUsize;

/// The flags of a job that rolls dice.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct JobArgs {
    /// What the dice start from [default: a new one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// The threads.
    #[command(flatten)]
    pub threads: ThreadsArg,
}

/// The flag of a job that uses the cores.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ThreadsArg {
    /// How many threads to use; the result is the same [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl JobArgs {
    /// The one that was given, or a new one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(crate::new_seed)
    }
}

impl ThreadsArg {
    /// `None` for one a core.
    pub fn get(&self) -> Option<NonZeroUsize> {
        self.threads.and_then(|threads| NonZeroUsize::new(threads.into()))
    }
}

/// Reads a flag that says how many, with or without marks between its thousands.
pub fn count(typed: &str) -> Result<u64, &'static str> {
    let count = input::numbers::read_whole(typed).filter(|count| (1..=1_000_000_000_000).contains(count));
    count.map(|count| count as u64).ok_or("use a whole number from 1 to 1,000,000,000,000")
}
