//! `battle/campaign`.

use battle::campaign::{Campaign, Outlook, Story};
use diagnostic::{Code, Diagnostic, Result};
use input::names;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Dice, Reported, Runs,
    scenario::{blame, read_with_designs},
};
use crate::{Context, Question, Text};

/// Asks how a campaign goes, day by day, or with `runs` for the odds of the whole of it.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleCampaignRequest")]
pub struct CampaignRequest {
    /// The campaign.
    pub campaign: Text,
    /// The file that its `designs_file` names.
    pub designs: Option<Text>,
    /// How many times to play it, for its odds. They rest on every fleet, so they go with no `viewer`.
    pub runs: Option<Runs>,
    /// The player whose news and knowledge alone are shown.
    pub viewer: Option<String>,
    /// Which of the seed's playings, from 0.
    pub trial: Option<u64>,
    /// The name of a report in the news. The answer is then that report.
    pub report: Option<String>,
    /// The dice.
    #[serde(rename = "..")]
    #[schemars(flatten)]
    pub dice: Dice,
}

/// One playing, the odds, or one battle.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum CampaignResult {
    /// Without `runs` or `report`.
    Story(Box<Story>),
    /// With `runs`.
    Outlook(Outlook),
    /// With `report`.
    Report(Box<Reported>),
}

impl Question for CampaignRequest {
    const NAME: &'static str = "battle/campaign";
    type Figures = CampaignResult;

    fn answer(self, context: &mut Context) -> Result<CampaignResult> {
        let root = read_with_designs(context, "campaign", &self.campaign, self.designs.as_ref())?;
        let campaign = Campaign::read(&root).map_err(|error| blame("campaign", error))?;
        let job = self.dice.job(&context.job, self.runs);
        let of_one_playing = [
            ("viewer", self.viewer.is_some()),
            ("trial", self.trial.is_some()),
            ("report", self.report.is_some()),
        ];
        if let Some((key, _)) = of_one_playing.iter().find(|&&(_, is_given)| is_given && self.runs.is_some())
        {
            let error =
                Diagnostic::new(format!("`{key}` is for one playing, and `runs` asks for the odds of many"));
            return Err(error.code(Code::Conflict).of_key(key).hint("leave one out"));
        }

        let mut story =
            campaign.story(self.viewer.as_deref(), job.seed, self.trial.unwrap_or(0), job.cancel)?;
        context.warn(story.warnings.drain(..));
        if self.runs.is_some() {
            return Ok(CampaignResult::Outlook(campaign.outlook(job, &mut *context.job.progress)?));
        }
        let Some(wanted) = self.report else { return Ok(CampaignResult::Story(Box::new(story))) };
        let names = Vec::from_iter(story.reports.iter().map(|(name, _)| name.as_str()).zip(0..));
        let index = names::choose("report", &wanted, &names).map_err(|error| error.of_key("report"))?;
        let (_, report) = story.reports.swap_remove(index);
        Ok(CampaignResult::Report(Box::new(Reported::new(report, None))))
    }
}
