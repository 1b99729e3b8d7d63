//! `battle fight`.

use std::path::PathBuf;

use ask::{
    Answer,
    battle::{FightRequest, Runs, Standing},
};

use super::{report_table, scenario::ScenarioArgs};
use crate::{failure::Result, files::Force, job, output::FormatArg};

/// Fight one battle, and print its report round by round
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("run").conflicts_with("trial"))]
#[command(
    after_help = "Example:\n  theorycraft examples ferion-invasion | theorycraft battle fight - --typical --save siege.json"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Which of the seed's battles, as `odds --engine plain` counts them unless it is huge [default: 0, the first]
    #[arg(long)]
    trial: Option<u64>,
    /// Fight a run of battles, and report the middle one
    #[arg(long, group = "run")]
    typical: bool,
    /// Report the run's best battle for the attacker
    #[arg(long, group = "run")]
    best: bool,
    /// Report the run's worst battle for the attacker
    #[arg(long, group = "run")]
    worst: bool,
    /// The length of that run [default: 1,000, and fewer if that is slow]
    #[arg(long, value_parser = job::runs, requires = "run")]
    runs: Option<Runs>,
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
    force: Force,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let picks =
            [(self.typical, Standing::Typical), (self.best, Standing::Best), (self.worst, Standing::Worst)];
        let request = FightRequest {
            battle: self.scenario.read()?,
            trial: self.trial,
            pick: picks.into_iter().find_map(|(is_asked, pick)| is_asked.then_some(pick)),
            runs: self.runs,
            guess: self.guess,
            players: self.players.last_chunk().cloned(),
            place: self.place,
            day: self.day,
            events: Some(self.save.is_some()),
        };
        let destination = self.save.map(|path| self.force.claim(&path)).transpose()?;
        let Answer { figures, warnings } = job::ask(request, None, "battles")?;
        let file = destination.map(|destination| (destination, figures.report.to_json()));
        let answer = Answer { figures: figures.summary(), warnings };
        super::save_and_print(file, || report_table::print(&answer, self.output.format))
    }
}
