//! What every long job with dice shares: its seed, its threads, a progress bar and Ctrl-C.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

#[derive(clap::Args)]
pub(crate) struct JobArgs {
    /// What the dice start from [default: a new one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    pub(crate) threads: ThreadsArg,
}

#[derive(clap::Args)]
pub(crate) struct ThreadsArg {
    /// How many threads to use; the result is the same [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl JobArgs {
    pub(crate) fn seed(&self) -> u64 {
        // Short enough to retype.
        self.seed
            .unwrap_or_else(|| u64::from(getrandom::u32().unwrap_or_else(|_| std::process::id()) % 1_000_000))
    }
}

impl ThreadsArg {
    pub(crate) fn get(&self) -> Option<NonZeroUsize> {
        self.threads.and_then(|threads| NonZeroUsize::new(threads.into()))
    }
}

/// Reads a flag that says how many, with or without marks between its thousands.
pub(crate) fn count(typed: &str) -> Result<u64, &'static str> {
    let count =
        diagnostic::numbers::read_whole(typed).filter(|count| (1..=1_000_000_000_000).contains(count));
    count.map(|count| count as u64).ok_or("use a whole number from 1 to 1,000,000,000,000")
}

/// The bytes that a job may count on.
pub(crate) fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let container =
        system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(container) / 10 * 9).filter(|&bytes| bytes > 0)
}

/// A flag that Ctrl-C sets. A second Ctrl-C ends the program.
pub(crate) fn interruption() -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    // Without a handler Ctrl-C still works; it only loses the result so far.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(130);
        }
    });
    &INTERRUPTED
}

/// Runs `job` with a progress bar, which shows on a terminal once the job has turned out to be long.
pub(crate) fn with_progress<T>(unit: &str, job: impl FnOnce(&ProgressBar) -> T) -> T {
    let template = format!("{{spinner}} {{wide_bar}} {{human_pos}} of {{human_len}} {unit}, {{eta}} left");
    let bar = ProgressBar::hidden()
        .with_style(ProgressStyle::with_template(&template).expect("the template is valid"));
    let (working, finished) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let bar = &bar;
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let goes_on =
                |wait| finished.recv_timeout(wait) == Err(std::sync::mpsc::RecvTimeoutError::Timeout);
            if goes_on(Duration::from_millis(400)) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on(Duration::from_millis(100)) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        let _working = working;
        job(bar)
    })
}

/// As [`with_progress`], for a job that tells its steps done and their number.
pub(crate) fn with_steps<T>(unit: &str, job: impl FnOnce(&mut (dyn FnMut(u64, u64) + Send)) -> T) -> T {
    with_progress(unit, |bar| {
        job(&mut |done, all| {
            bar.set_length(all);
            bar.set_position(done);
        })
    })
}
