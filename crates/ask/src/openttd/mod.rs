//! The questions about OpenTTD. A calculator's flags are also its request's keys and its form's fields.

pub mod company;
mod flags;
pub mod income;
pub mod industry;
mod keywords;
pub mod plan;
mod report;
pub mod route;
pub mod share;
pub mod speed;
pub mod station;
pub mod town;
pub mod vehicles;

use std::sync::atomic::AtomicBool;

use diagnostic::Result;
pub use flags::Game;
pub use keywords::word;
use openttd::{advice, save::Save};
pub use report::{Block, Report};
use serde_json::json;

use crate::{Job, Remark, request::Request};

/// One calculator's own flags.
pub trait Question: clap::Args {
    /// Works it out.
    fn ask(&self, game: &Game, given: &mut Given) -> Result<Report>;
}

/// What a front end gives a question beside its flags.
pub struct Given<'a> {
    /// A route file's text.
    pub route: Option<&'a str>,
    /// A saved game.
    pub save: Option<&'a Save>,
    /// Set to stop at once.
    pub cancel: &'a AtomicBool,
    /// Told the runs that are done, and their number.
    pub progress: &'a mut (dyn FnMut(u64, u64) + Send),
}

/// A figure with its thousands marked.
fn rounded(figure: f64) -> String {
    input::numbers::grouped(figure, 0)
}

type Calculator = (&'static str, fn(Request, Job) -> crate::Reply<String>, fn() -> serde_json::Value);

macro_rules! calculators {
    ($($name:ident),*) => {
        [$((stringify!($name), calculate::<$name::Args>, keywords::form::<$name::Args>)),*]
    };
}

const CALCULATORS: [Calculator; 10] =
    calculators![income, station, share, town, company, industry, speed, vehicles, route, plan];

pub(crate) const QUESTIONS: &[crate::Entry] = &[];

pub(crate) fn answer(name: &str, mut request: Request, job: Job) -> crate::Reply<String> {
    match name {
        "forms" => {
            request.reply(&crate::Keys::from_iter(CALCULATORS.map(|(name, _, form)| (name.into(), form()))))
        }
        "save" => {
            let save = Save::read(request.file()?)?;
            request.reply_with(&save.listing(), json!({ "warnings": warnings(save.warning()) }))
        }
        "advise" => {
            let (save, company, map) =
                (Save::read(request.file()?)?, request.take("company")?, request.switch("map")?);
            let (advice, currency) = (
                advice::advise(&save, company).map_err(|error| Remark::at("company", error))?,
                save.locale.currency(),
            );
            let more = json!({
                "warnings": warnings(save.warning()),
                "currency_rate": currency.rate,
                "companies": Vec::from_iter(save.companies.iter().map(|(id, company)| json!({ "number": id + 1, "name": company.name }))),
                "map": map.then(|| advice::backdrop(&save, &advice)),
            });
            request.reply_with(&advice, more)
        }
        _ => {
            CALCULATORS.iter().find(|calculator| calculator.0 == name).ok_or_else(|| crate::unknown(name))?.1(
                request, job,
            )
        }
    }
}

fn warnings(warning: Option<diagnostic::Diagnostic>) -> Vec<Remark> {
    warning.into_iter().map(|warning| *Remark::at("", warning.warning())).collect()
}

fn calculate<Q: Question>(mut request: Request, job: Job) -> crate::Reply<String> {
    let (route, explains) = (request.text("route")?, request.switch("explain")?);
    let (question, game) = keywords::read::<Q>(&std::mem::take(&mut request.keys), request.file.is_some())?;
    let save = request.file.map(Save::read).transpose()?;
    let given = &mut Given {
        route: route.as_ref().map(|route| route.text.as_str()),
        save: save.as_ref(),
        cancel: job.cancel,
        progress: job.progress,
    };
    let report = question.ask(&game, given).map_err(|error| {
        route.as_ref().map_or_else(|| error.clone().into(), |route| route.blame(error.clone()))
    })?;
    let plot =
        || report.chart.as_ref().map(|chart| json!({ "title": chart.title, "svg": chart.svg(job.charts) }));
    let explanation =
        explains.then(|| json!({ "verdict": report.verdict, "reasons": report.reasons, "plot": plot() }));
    request.reply_with(
        &report.answer,
        json!({ "explanation": explanation, "warnings": warnings(report.warning.clone()) }),
    )
}
