//! What every long job with dice shares: a progress bar and Ctrl-C.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use ask::{
    Answer, Question,
    battle::{Dice, Runs},
};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use input::Whole;

use crate::failure::{self, Result};

/// The flags of a job that rolls dice.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct DiceArgs {
    /// The seed of the dice. The same seed gives the same answer [default: a new one, which is printed]
    #[arg(long)]
    seed: Option<u64>,
    /// How many threads to use. The answer is the same [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=1024))]
    threads: Option<u64>,
}

impl DiceArgs {
    pub(crate) fn get(&self) -> Dice {
        Dice { seed: self.seed, threads: self.threads.map(Whole) }
    }
}

/// Reads a flag that says how many times, with or without marks between its thousands.
pub(crate) fn runs(typed: &str) -> diagnostic::Result<Runs> {
    input::Value::new("runs", typed).read()
}

/// Asks a question, with a progress bar that counts in `unit` and with Ctrl-C, and tells its warnings.
pub(crate) fn ask<Q: Question>(
    question: Q,
    file: Option<ask::File>,
    unit: &str,
) -> Result<Answer<Q::Figures>> {
    let memory = &ask::free_memory();
    let answer = with_steps(unit, |progress| {
        let file = file.map(|file| ask::File { name: file.name, bytes: file.bytes });
        ask::ask(
            question,
            ask::Job {
                cancel: interruption(),
                progress,
                memory,
                host: ask::SYSTEM,
                charts: chart::Size::Picture,
                file,
            },
        )
    })?;
    answer.warnings.iter().for_each(|warning| failure::tell(&warning.for_terminal));
    Ok(answer)
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// A flag that Ctrl-C sets. A second Ctrl-C ends the program.
pub(crate) fn interruption() -> &'static AtomicBool {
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
