//! `battle campaign`.

use std::path::{Path, PathBuf};

use ask::battle::{CampaignRequest, CampaignResult, Runs};
use battle::campaign::Story;
use diagnostic::{Code, Diagnostic};

use super::{campaign_table, scenario};
use crate::{
    failure::Result,
    files::{self, Force},
    job::{self, DiceArgs},
    output::{self, Format, FormatArg},
};

/// Play a Ferion campaign day by day, or give the odds of the whole of it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  theorycraft examples ferion-campaign > war.toml\n  theorycraft battle campaign war.toml --as Ada --save reports\n  theorycraft battle campaign war.toml --runs 2000"
)]
pub(crate) struct Args {
    /// The campaign, or - for standard input
    file: PathBuf,
    /// Show only this player's news, and what they know
    #[arg(long = "as", value_name = "PLAYER")]
    viewer: Option<String>,
    /// Play it this many times, and give the odds. They depend on every fleet, so they cannot be combined with --as
    #[arg(long, value_parser = job::runs, conflicts_with_all = ["viewer", "save", "trial"])]
    runs: Option<Runs>,
    /// Which of the seed's playings [default: 0, the first]
    #[arg(long)]
    trial: Option<u64>,
    /// Keep the reports that the news links to in this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    dice: DiceArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (campaign, designs) = scenario::with_designs(&self.file)?;
        let Self { viewer, runs, trial, .. } = self;
        let request =
            CampaignRequest { campaign, designs, runs, viewer, trial, report: None, dice: self.dice.get() };
        self.save.as_deref().map(check_folder).transpose()?;
        let answer = job::ask(request, None, "campaigns")?;
        if let (CampaignResult::Story(story), Some(folder)) = (&answer.figures, &self.save) {
            save_reports(story, folder, self.force)?;
        }
        match (self.output.format, &answer.figures) {
            (Format::Table, CampaignResult::Story(story)) => {
                output::print(&campaign_table::draw_story(story, self.save.as_deref()))
            }
            (Format::Csv, CampaignResult::Story(story)) => {
                output::print_records(&campaign_table::story_rows(story))
            }
            (Format::Table, CampaignResult::Outlook(outlook)) => {
                output::print(&campaign_table::draw_outlook(outlook))
            }
            (Format::Csv, CampaignResult::Outlook(outlook)) => {
                output::print_records(&campaign_table::outlook_rows(outlook))
            }
            _ => output::print_json(&answer),
        }
    }
}

/// Makes the folder, and tries whether it takes a file.
fn check_folder(folder: &Path) -> Result {
    if folder == "-" {
        let error = Diagnostic::new("the reports are several files, so they cannot go to standard output");
        return Err(error.code(Code::CannotWrite).hint("name a folder").into());
    }
    files::make_folder(folder)?;
    files::check_writable(&folder.join("report.json"))
}

/// Their names are known only now. All are claimed before any is written, so that no folder mixes two playings.
fn save_reports(story: &Story, folder: &Path, force: Force) -> Result {
    let mut claimed = Vec::new();
    for (name, report) in &story.reports {
        claimed.push((force.claim_for(&folder.join(name), report.to_json().as_bytes())?, report));
    }
    claimed.into_iter().try_for_each(|(destination, report)| destination.write(report.to_json().as_bytes()))
}
