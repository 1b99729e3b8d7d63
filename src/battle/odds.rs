//! `battle odds`: its flags, and when it stops.

use std::path::PathBuf;

use ask::battle::{OddsAnswer, PATIENCE, patient_odds};
use battle::{Engine, OddsRequest, Side};
use input::numbers;

use super::{odds_csv, odds_table, scenario::ScenarioArgs};
use crate::{
    failure::Result,
    files,
    job::{self, JobArgs},
    output::{self, Format, FormatArg},
};

/// The chance of winning a battle, and what it will cost
///
/// With neither --runs nor --precision, it fights until the attacker's chance is known to ±0.5 points or
/// two seconds have gone. Ctrl-C prints the odds so far.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft examples ogame-raid > raid.toml\n  theorycraft battle odds raid.toml"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Fight exactly this many times
    #[arg(long, value_parser = job::count, conflicts_with = "precision")]
    runs: Option<u64>,
    /// Fight until the attacker's chance is known to ± this many percentage points
    #[arg(long, value_name = "POINTS", value_parser = precision)]
    precision: Option<f64>,
    /// Also say how much larger the defence could be, and still be beaten
    #[arg(long)]
    margin: bool,
    /// The chance of winning that --margin keeps
    #[arg(long, value_name = "CHANCE", default_value = "0.95", value_parser = super::chance, requires = "margin")]
    win: f64,
    /// Say how lucky a real battle was, from its survivors: cruiser=52,battleship=19,defender.cruiser=0
    #[arg(long, value_name = "GROUP=LEFT", value_delimiter = ',', value_parser = survivors)]
    actual: Vec<(String, u64)>,
    /// Draw how the attacker's losses vary
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    /// The plain engine rolls every shot as the rules read; the odds are the same
    #[arg(long, value_enum, default_value = "fast", ignore_case = true)]
    engine: EngineArg,
    /// Use no vector instructions beyond the processor's baseline; the result is the same
    #[arg(long)]
    no_simd: bool,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineArg {
    Fast,
    Plain,
}

fn precision(typed: &str) -> std::result::Result<f64, &'static str> {
    let points = numbers::read_decimal(typed.trim_end_matches('%')).ok();
    points.filter(|points| (0.001..=50.0).contains(points)).ok_or("use a number of points from 0.001 to 50")
}

fn survivors(typed: &str) -> std::result::Result<(String, u64), &'static str> {
    let read = typed.rsplit_once('=').and_then(|(name, left)| {
        Some((name.trim().into(), numbers::read_whole(left.trim())?.try_into().ok()?))
    });
    read.ok_or("write each group as cruiser=52, with no comma in a number")
}

impl Args {
    fn request(&self) -> OddsRequest {
        let mut request = super::request(&self.job, self.runs);
        request.precision = self.precision.unwrap_or(request.precision);

        request.vectors = !self.no_simd;
        request.engine = match self.engine {
            EngineArg::Fast => Engine::Fast,
            EngineArg::Plain => Engine::Plain,
        };
        request
    }

    pub(crate) fn run(self) -> Result {
        let scenario = self.scenario.read()?.parse()?;
        let (request, cancel) = (self.request(), job::interruption());
        let patience = (self.runs.is_none() && self.precision.is_none()).then_some(PATIENCE);
        let (odds, others) = job::with_steps("battles", |progress| -> Result<_> {
            let odds = patient_odds(&scenario, &request, patience, cancel, progress)?;
            let is_for_people = self.output.format == Format::Table;
            let others = is_for_people.then(|| battle::other_readings(&scenario, &odds, &request, cancel));
            Ok((odds, others.unwrap_or_default()))
        })?;
        let margin = (self.margin && !job::was_interrupted())
            .then(|| battle::margin(&scenario, self.win, &request, cancel))
            .transpose()?;
        self.plot.iter().try_for_each(|path| {
            files::write_svg(path, &battle::loss_plot(&odds, Side::Attacker, chart::Size::Picture))
        })?;
        let answer = OddsAnswer { luck: battle::luck(&odds, &self.actual)?, margin, odds };
        match self.output.format {
            Format::Table => output::print(&odds_table::draw(&answer, &others)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(odds_csv::rows(&answer)),
        }
    }
}
