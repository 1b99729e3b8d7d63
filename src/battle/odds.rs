//! `battle odds`.

use std::path::PathBuf;

use ask::battle::{OddsRequest, Runs, WinChance};
use battle::Engine;
use input::numbers;

use super::{odds_csv, odds_table, scenario::ScenarioArgs};
use crate::{
    failure::Result,
    files::Force,
    job,
    output::{self, Format, FormatArg},
};

/// The chance of winning a battle, and what it will cost
///
/// Without --runs or --precision, it fights until the attacker's chance is known to half a percentage point, or until
/// two seconds have passed. Ctrl-C prints the odds so far.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft examples ogame-raid > raid.toml\n  theorycraft battle odds raid.toml"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Fight exactly this many times
    #[arg(long, value_parser = job::runs, conflicts_with = "precision")]
    runs: Option<Runs>,
    /// Fight until the attacker's chance is known to this many percentage points either way
    #[arg(long, value_name = "POINTS", value_parser = precision)]
    precision: Option<f64>,
    /// Also say how much larger the defence could be, and still be beaten
    #[arg(long)]
    margin: bool,
    /// The chance of winning that --margin keeps
    #[arg(long, value_name = "CHANCE", default_value = "0.95", value_parser = super::chance, requires = "margin")]
    win: WinChance,
    /// Say how lucky a real battle was, from its survivors: cruiser=52,battleship=19,defender.cruiser=0
    #[arg(long, value_name = "GROUP=LEFT", value_delimiter = ',', value_parser = survivors)]
    actual: Vec<(String, u64)>,
    /// Draw how the attacker's losses vary
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The plain engine rolls every shot as the rules read. The odds are the same
    #[arg(long, value_enum, default_value = "fast", ignore_case = true)]
    engine: EngineArg,
    /// Do not try the other readings of the rules that the game's manual leaves open
    #[arg(long)]
    no_readings: bool,
    /// Use only the vector instructions that every processor has. The result is the same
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
    let points = input::Value::new("precision", typed).percent(0.001..=50.0);
    points.map_err(|_| "use a number of points from 0.001 to 50")
}

fn survivors(typed: &str) -> std::result::Result<(String, u64), &'static str> {
    let read = typed.rsplit_once('=').and_then(|(name, left)| {
        Some((name.trim().into(), numbers::read_whole(left.trim())?.try_into().ok()?))
    });
    read.ok_or("write each group as cruiser=52, with no comma in a number")
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let request = OddsRequest {
            battle: self.scenario.read()?,
            runs: self.runs,
            precision: self.precision,
            seconds: None,
            engine: match self.engine {
                EngineArg::Fast => Engine::Fast,
                EngineArg::Plain => Engine::Plain,
            },
            simd: Some(!self.no_simd),
            readings: Some(!self.no_readings),
            margin: self.margin.then_some(self.win),
            actual: self.actual.into_iter().collect(),
            plot: self.plot.is_some(),
        };
        let picture = self.plot.map(|path| self.force.claim_picture(&path)).transpose()?;
        let mut answer = job::ask(request, None, "battles")?;
        super::save_and_print(picture.zip(answer.figures.plot.take()), || match self.output.format {
            Format::Table => output::print(&odds_table::draw(&answer.figures)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(odds_csv::rows(&answer.figures)),
        })
    }
}
