//! The questions about battles.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use battle::{
    Luck, Margin, Odds, OddsRequest, Progress, Scenario, Side, Watch,
    campaign::Campaign,
    import::Import,
    plan::PlanRequest,
    report::{self, Pick, Report},
    sweep::{self, Axis},
};
use diagnostic::Diagnostic;
use input::{names, old::Document};
use serde_json::{Value, json};

use crate::{
    Job, Remark,
    request::{Request, Result, Text},
};

/// How long the odds take when no aim is given.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// The odds, and what else was asked.
#[derive(serde::Serialize)]
pub struct OddsAnswer {
    /// The odds.
    #[serde(flatten)]
    pub odds: Odds,
    /// How much larger the defence could be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<Margin>,
    /// How lucky a real battle was.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub luck: Vec<Luck>,
}

/// The odds, or those so far once `patience` has run out for a guess at the defender.
pub fn patient_odds(
    scenario: &Scenario,
    request: &OddsRequest,
    patience: Option<Duration>,
    cancel: &AtomicBool,
    tell: &mut (dyn FnMut(u64, u64) + Send),
) -> diagnostic::Result<Odds> {
    let (mut start, mut before) = (Instant::now(), 0);
    let progress = &mut |Progress { done, expected }| {
        if done <= std::mem::replace(&mut before, done) {
            start = Instant::now();
        }
        let spent = patience.map_or(0.0, |patience| start.elapsed().div_duration_f64(patience));
        tell(done, expected.min((done as f64 / spent) as u64).max(done));
        if spent < 1.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    battle::odds_watched(scenario, request, Watch { cancel, progress })
}

pub(crate) const QUESTIONS: &[crate::Entry] = &[];

pub(crate) fn answer(name: &str, mut request: Request, job: Job) -> crate::Reply<String> {
    match name {
        "odds" => odds(request, job),
        "plan" => plan(request, job),
        "fight" => fight(request, job),
        "replay" => request.reply(&Report::parse(&encoding_rs::UTF_8.decode(request.file()?).0)?),
        "sweep" => sweep(request, job),
        "campaign" => campaign(request, job),
        "import" => import(request),
        "units" if request.keys.get("scenario").is_some_and(|scenario| !scenario.is_null()) => {
            let (scenario, _) = scenario(&mut request)?;
            request.reply(&battle::scenario_sheet(&scenario))
        }
        "units" => {
            let (_, catalogue) = (request.text("scenario")?, request.take::<String>("catalogue")?);
            request.reply(&battle::catalogue_sheet(catalogue.as_deref().unwrap_or("v7"))?)
        }
        "read" => {
            let source = request.required_text("scenario")?;
            Document::parse(&source.text)
                .map_err(|error| Remark::within(source.key, &source.text, &error))?;
            request.reply(&json!({ "keys": toml::from_str::<Value>(&source.text).ok(), "text": source.text }))
        }
        _ => Err(crate::unknown(name)),
    }
}

fn scenario(request: &mut Request) -> Result<(Scenario, Text)> {
    let source = request.required_text("scenario")?;
    Ok((Scenario::parse(&source.text).map_err(|error| source.blame(error))?, source))
}

fn dice(request: &mut Request, job: &Job) -> Result<OddsRequest> {
    let mut dice = OddsRequest::default();
    (dice.seed, dice.runs, dice.memory) = (request.seed()?, request.take("runs")?, job.memory.total());
    let cores = std::thread::available_parallelism().ok();
    dice.threads = request.take("threads")?.map(|threads| cores.map_or(threads, |cores| cores.min(threads)));
    Ok(dice)
}

fn odds(mut request: Request, job: Job) -> crate::Reply<String> {
    let ((scenario, source), mut dice) = (scenario(&mut request)?, dice(&mut request, &job)?);
    let (precision, seconds) = (request.take("precision")?, request.take::<f64>("seconds")?);
    (dice.precision, dice.engine) =
        (precision.unwrap_or(dice.precision), request.take("engine")?.unwrap_or_default());
    let patience = seconds.map(|seconds| Duration::from_secs_f64(seconds.clamp(0.001, 1e9)));
    let patience = patience.or((dice.runs.is_none() && precision.is_none()).then_some(PATIENCE));
    let (margin, actual) = (request.take::<f64>("margin")?, request.take::<BTreeMap<String, u64>>("actual")?);
    if margin.is_some_and(|win| !(0.001..=0.999).contains(&win)) {
        return Err(Remark::at(
            "margin",
            Diagnostic::new("a margin keeps a chance of winning from 0.001 to 0.999"),
        ));
    }
    let (plot, readings) = (request.switch("plot")?, request.switch("readings")?);
    request.finish()?;

    let odds = patient_odds(&scenario, &dice, patience, job.cancel, job.progress)?;
    let more = json!({
        "warnings": source.remarks(scenario.warnings()),
        "plot": plot.then(|| battle::loss_plot(&odds, Side::Attacker, job.charts)),
        "readings": readings.then(|| battle::other_readings(&scenario, &odds, &dice, job.cancel)),
    });
    let margin = margin.map(|win| battle::margin(&scenario, win, &dice, job.cancel)).transpose()?;
    let luck = battle::luck(&odds, &Vec::from_iter(actual.unwrap_or_default()))
        .map_err(|error| Remark::at("actual", error))?;
    request.reply_with(&OddsAnswer { odds, margin, luck }, more)
}

fn plan(mut request: Request, job: Job) -> crate::Reply<String> {
    let ((scenario, source), dice, usual) =
        (scenario(&mut request)?, dice(&mut request, &job)?, PlanRequest::default());
    let wish = PlanRequest {
        win: request.take("win")?.unwrap_or(usual.win),
        goal: request.take("goal")?.unwrap_or(usual.goal),
        side: request.take("side")?.unwrap_or(usual.side),
        budget: request.take("budget")?,
    };
    request.finish()?;
    let warnings = source.remarks(scenario.warnings());
    let (scenario, text) = wish.offered(scenario, &source.text)?;
    let plan = battle::plan::plan(&scenario, wish, &dice, job.cancel, job.progress)?;
    request.reply_with(&plan, json!({ "scenario": plan.scenario(&text)?, "warnings": warnings }))
}

fn fight(mut request: Request, job: Job) -> crate::Reply<String> {
    let ((scenario, _), dice) = (scenario(&mut request)?, dice(&mut request, &job)?);
    let picks = [("typical", Pick::Typical), ("best", Pick::Best), ("worst", Pick::Worst)];
    let pick = match (request.take("trial")?, request.take::<String>("pick")?) {
        (Some(_), Some(_)) => {
            return Err(Remark::at(
                "pick",
                Diagnostic::new("a battle is chosen by `trial` or by `pick`, not both"),
            ));
        }
        (_, Some(pick)) => names::choose("pick", &pick, &picks).map_err(|error| Remark::at("pick", error))?,
        (trial, _) => Pick::Trial(trial.unwrap_or(0)),
    };
    let guess = request.take::<String>("guess")?;
    request.finish()?;
    request.reply(&report::fight(&scenario, guess.as_deref(), pick, &dice, job.cancel)?)
}

fn sweep(mut request: Request, job: Job) -> crate::Reply<String> {
    let ((_, source), dice) = (scenario(&mut request)?, dice(&mut request, &job)?);
    let axis = |given: Value| match given {
        Value::String(typed) => Axis::parse(&typed),
        other => serde_json::from_value(other)
            .map_err(|error| Diagnostic::new(format!("this is no figure to vary: {error}"))),
    };
    let axes = request
        .take::<Vec<Value>>("vary")?
        .into_iter()
        .flatten()
        .map(axis)
        .collect::<diagnostic::Result<Vec<_>>>();
    let (axes, plot) = (axes.map_err(|error| Remark::at("vary", error))?, request.switch("plot")?);
    request.finish()?;
    let sweep = sweep::sweep(&source.text, &axes, &dice, job.cancel, job.progress)
        .map_err(|error| Remark::at("vary", error))?;
    request.reply_with(&sweep, json!({ "plot": plot.then(|| sweep.plot(job.charts)) }))
}

fn campaign(mut request: Request, job: Job) -> crate::Reply<String> {
    let (source, dice) = (request.required_text("campaign")?, dice(&mut request, &job)?);
    let campaign = Campaign::parse(&source.text).map_err(|error| source.blame(error))?;
    if dice.runs.is_some() {
        // The odds rest on every fleet, so a `viewer` is among the keys that are refused.
        request.keys.retain(|_, value| !value.is_null());
        request.finish()?;
        return request.reply(&campaign.outlook(&dice, job.cancel, job.progress)?);
    }
    let (viewer, trial, wanted) =
        (request.take::<String>("viewer")?, request.take("trial")?, request.take::<String>("report")?);
    request.finish()?;
    let story = campaign.story(viewer.as_deref(), dice.seed, trial.unwrap_or(0), job.cancel)?;
    let Some(wanted) = wanted else {
        return request.reply_with(&story, json!({ "players": Vec::from_iter(campaign.players()), "warnings": source.remarks(&story.warnings) }));
    };
    request.reply(names::choose(
        "report",
        &wanted,
        &Vec::from_iter(story.reports.iter().map(|(name, report)| (name.as_str(), report))),
    )?)
}

fn import(mut request: Request) -> crate::Reply<String> {
    let (source, base) = (request.required_text("text")?, request.text("scenario")?);
    let of_base = base
        .as_ref()
        .map(|base| battle::import::rules_of(&base.text).map_err(|error| base.blame(error)))
        .transpose()?;
    let (rules, base) =
        (request.take("rules")?.or(of_base.flatten()), base.as_ref().map(|base| base.text.as_str()));
    let blame = |error| Box::new(Remark::within(source.key, &source.text, &error));
    let mut import = Import::read(&source.text, rules).map_err(blame)?;
    import.side = request.take("side")?.unwrap_or(import.side);
    import.check(base).map_err(blame)?;
    request.reply_with(
        &import,
        json!({ "scenario": import.scenario(base)?, "warnings": source.remarks(&import.warnings(base)) }),
    )
}
