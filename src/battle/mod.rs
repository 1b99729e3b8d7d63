//! `battle`: Aleryos, Ferion and OGame.

mod campaign;
mod fight;
mod import;
mod odds;
mod odds_csv;
mod odds_table;
mod plan;
mod replay;
mod report_table;
mod scenario;
mod sweep;
mod units;

use battle::OddsRequest;
use input::numbers::{self, grouped};

use crate::{failure::Result, job::JobArgs};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Odds(odds::Args),
    Plan(plan::Args),
    Fight(fight::Args),
    Replay(replay::Args),
    Sweep(sweep::Args),
    Campaign(campaign::Args),
    Import(import::Args),
    Units(units::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Odds(args) => args.run(),
            Self::Plan(args) => args.run(),
            Self::Fight(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Sweep(args) => args.run(),
            Self::Campaign(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Units(args) => args.run(),
        }
    }
}

fn request(job: &JobArgs, runs: Option<u64>) -> OddsRequest {
    let mut request = OddsRequest::default();
    (request.seed, request.threads, request.runs) = (job.seed(), job.threads.get(), runs);
    request.memory = ask::free_memory().total();
    request
}

/// Reads `0.95`, `95%` or `95`.
fn chance(typed: &str) -> std::result::Result<f64, &'static str> {
    let number = numbers::read_decimal(typed.trim_end_matches('%')).unwrap_or(0.0);
    let chance = if typed.ends_with('%') || number > 1.0 { number / 100.0 } else { number };
    Some(chance)
        .filter(|chance| (0.001..=0.999 + 1e-12).contains(chance))
        .map(|chance| chance.min(0.999))
        .ok_or("use a chance from 0.001 to 0.999, or 0.1% to 99.9%")
}

/// In full below a thousand million, and from there to four digits, so that the columns fit.
fn amount(number: f64, decimals: usize) -> String {
    let scales = [(1e15, " quadr."), (1e12, " tn"), (1e9, " bn")];
    match scales.into_iter().find(|&(scale, _)| number.abs() >= scale) {
        Some((scale, name)) => {
            grouped(number / scale, 3usize.saturating_sub(((number.abs() / scale) as u64).ilog10() as usize))
                + name
        }
        None => grouped(number, decimals),
    }
}

/// A name as a row of a table, cut short if it would push the figures off the screen.
fn indented(name: &str) -> String {
    name.char_indices().nth(32).map_or_else(|| format!("  {name}"), |(end, _)| format!("  {}…", &name[..end]))
}
