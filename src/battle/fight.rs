//! `battle fight`.

use std::path::PathBuf;

use battle::report::{self, Pick};

use super::{report_table, scenario::ScenarioArgs};
use crate::{
    failure::Result,
    files,
    job::{self, JobArgs},
    output::FormatArg,
};

/// Fight one battle, and print its report round by round
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("run").conflicts_with("trial"))]
#[command(
    after_help = "Example:\n  theorycraft examples ferion-invasion | theorycraft battle fight - --typical --save siege.json"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Which of the seed's battles, as `odds --engine plain` counts them, from 0
    #[arg(long, default_value_t = 0)]
    trial: u64,
    /// The middle battle of a run, as the attacker sees it
    #[arg(long, group = "run")]
    typical: bool,
    /// The attacker's best of a run
    #[arg(long, group = "run")]
    best: bool,
    /// The attacker's worst of a run
    #[arg(long, group = "run")]
    worst: bool,
    /// The length of that run [default: 1,000, and fewer if that is slow]
    #[arg(long, value_parser = job::count, requires = "run")]
    runs: Option<u64>,
    /// Which guess at the defender to fight
    #[arg(long, value_name = "NAME")]
    guess: Option<String>,
    /// The attacker's and the defender's names, for the report
    #[arg(long, num_args = 2, value_names = ["ATTACKER", "DEFENDER"])]
    players: Vec<String>,
    /// Where it is fought, for the report
    #[arg(long)]
    place: Option<String>,
    /// The day that it is fought on, for the report
    #[arg(long)]
    day: Option<u64>,
    /// Keep the report, with every event, for `battle replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (scenario, request) = (self.scenario.read()?.parse()?, super::request(&self.job, self.runs));
        let picks = [(self.typical, Pick::Typical), (self.best, Pick::Best), (self.worst, Pick::Worst)];
        let pick = picks
            .into_iter()
            .find(|&(is_asked, _)| is_asked)
            .map_or(Pick::Trial(self.trial), |(_, pick)| pick);
        let mut report =
            report::fight(&scenario, self.guess.as_deref(), pick, &request, job::interruption())?;
        (report.place, report.day) = (self.place, self.day);
        if let [.., attacker, defender] = &self.players[..] {
            (report.players.attacker, report.players.defender) = (attacker.clone(), defender.clone());
        }
        self.save.iter().try_for_each(|path| files::write_whole(path, report.to_json().as_bytes()))?;
        report_table::print(&report, self.output.format)
    }
}
