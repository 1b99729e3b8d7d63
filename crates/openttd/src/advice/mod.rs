//! What to fix in a player's own game, the most valuable first.
//!
//! `network` sorts a company's vehicles into lines and prices its cargo. Each of the other files looks for one
//! family of faults, and gives a [`Case`] for each. Like cases are then grouped into a [`Finding`].

mod company;
mod engines;
mod industries;
mod lift;
mod network;
mod picture;
mod stations;
#[cfg(test)]
mod tests;
mod towns;
mod vehicles;

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Code, Diagnostic, Result};
use input::numbers::grouped;
pub use picture::{Backdrop, backdrop, picture};
use schemars::JsonSchema;
use serde::Serialize;

use self::network::Network;
use crate::save::{Save, Spot};

/// The findings that the first screen and the map show.
pub const FIRST_SCREEN: usize = 10;

/// The years over which something that builds up, or is paid for once, is averaged.
const HORIZON: f64 = 10.0;

/// What to fix in a saved game. Money is in pounds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Advice {
    /// The name of the company that is advised.
    pub company: String,
    /// Its id, which is one less than the number that the game shows.
    pub company_id: usize,
    /// The save's date, as year-month-day.
    pub date: String,
    /// The code of the player's currency.
    pub currency: &'static str,
    /// Its units to the pound.
    pub currency_rate: i64,
    /// The companies that can be advised.
    pub companies: Vec<CompanyChoice>,
    /// The findings, the most valuable first.
    pub findings: Vec<Finding>,
    /// What the save leaves unknown.
    pub notes: Vec<String>,
}

/// One of a save's companies.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CompanyChoice {
    /// The number that the game shows.
    pub number: usize,
    /// Its name.
    pub name: String,
}

/// Cases of one kind, the most valuable first.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Finding {
    /// What kind of fault it is.
    pub kind: Kind,
    /// The finding in one line.
    pub title: String,
    /// What all of its remedies would add in a year.
    pub estimated_worth: Option<f64>,
    /// Each place or vehicle that has it.
    pub cases: Vec<Case>,
}

/// One place or vehicle with a fault.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "FindingCase")]
pub struct Case {
    /// The station, industry, vehicle or town.
    pub name: String,
    /// Its tile.
    pub xy: Option<Spot>,
    /// The fault in one line.
    pub title: String,
    /// Why it happens.
    pub cause: String,
    /// What to do.
    pub remedy: String,
    /// What the remedy would add in pounds a year, after its running costs.
    pub estimated_worth: Option<f64>,
    /// What it would cost once.
    pub estimated_cost: Option<f64>,
    #[serde(skip)]
    kind: Kind,
    /// The title of several like it, after their number.
    #[serde(skip)]
    plural: String,
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FindingKind")]
pub enum Kind {
    /// A station's rating is low.
    LowRating,
    /// More cargo waits than the vehicles can take.
    CargoPilingUp,
    /// No vehicle has orders to load a cargo.
    CargoUncollected,
    /// An industry would grow faster with better service.
    IndustryUnderserved,
    /// An industry is closing, or soon may.
    IndustryClosing,
    /// A vehicle is stopped.
    VehicleStopped,
    /// A vehicle cannot find its way.
    VehicleLost,
    /// A vehicle has nothing to carry.
    VehicleWithoutWork,
    /// A vehicle is past its life.
    VehicleOld,
    /// A vehicle loses money while it waits for a load.
    VehicleWaiting,
    /// A vehicle shows a loss on cargo that was transferred to it.
    VehicleInChain,
    /// A vehicle loses money for another reason.
    VehicleLosing,
    /// A model on sale would earn more.
    BetterEngine,
    /// A town refuses new stations, or soon will.
    TownRefusing,
    /// A town does not grow.
    TownNotGrowing,
    /// The performance rating, and its nearest points.
    CompanyRating,
}

impl Case {
    /// A case whose title is its subject's name and then `what`.
    fn new(kind: Kind, (name, spot): (&str, Spot), what: &str, plural: &str) -> Self {
        Self {
            name: name.into(),
            xy: Some(spot),
            title: format!("{name} {what}"),
            cause: String::new(),
            remedy: String::new(),
            estimated_worth: None,
            estimated_cost: None,
            kind,
            plural: plural.into(),
        }
    }

    fn because(self, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..self }
    }

    fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: remedy.into(), ..self }
    }

    fn worth(self, pounds_a_year: impl Into<Option<f64>>) -> Self {
        Self { estimated_worth: pounds_a_year.into().map(|pounds| pounds.max(0.0).round()), ..self }
    }

    fn cost(mut self, pounds: f64) -> Self {
        if self.estimated_worth.is_some_and(|worth| worth * HORIZON < pounds) {
            self.remedy += " That may never pay for itself.";
        }
        Self { estimated_cost: (pounds > 0.0).then_some(pounds.round()), ..self }
    }
}

fn by_worth(a: Option<f64>, b: Option<f64>) -> std::cmp::Ordering {
    b.unwrap_or(-1.0).total_cmp(&a.unwrap_or(-1.0))
}

fn group(cases: impl Iterator<Item = Case>) -> Vec<Finding> {
    let mut groups = BTreeMap::<_, Vec<Case>>::new();
    cases.for_each(|case| groups.entry((case.kind, case.plural.clone())).or_default().push(case));
    let finding = |((kind, plural), mut cases): ((Kind, String), Vec<Case>)| {
        cases.sort_by(|a, b| by_worth(a.estimated_worth, b.estimated_worth));
        Finding {
            kind,
            title: if cases.len() == 1 {
                cases[0].title.clone()
            } else {
                format!("{} {plural}", figure(cases.len() as f64))
            },
            estimated_worth: cases
                .iter()
                .filter_map(|case| case.estimated_worth)
                .reduce(|sum, worth| sum + worth),
            cases,
        }
    };
    let mut findings: Vec<_> = groups.into_iter().map(finding).collect();
    findings.sort_by(|a, b| by_worth(a.estimated_worth, b.estimated_worth));
    findings
}

fn figure(number: f64) -> String {
    grouped(number, 0)
}

/// "1 train" or "3 trains".
fn counted(count: impl TryInto<u32>, thing: &str) -> String {
    let count = count.try_into().unwrap_or(u32::MAX);
    format!("{} {thing}{}", figure(count.into()), if count == 1 || thing == "aircraft" { "" } else { "s" })
}

/// "A", "A and B", or "A, B and C".
fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Advises the company with the number that the game shows, or else the first that a person plays.
pub fn advise(save: &Save, company: Option<usize>, cancel: &AtomicBool) -> Result<Advice> {
    let network = Network::new(save, save.company(company)?, cancel);
    let families =
        [stations::cases, industries::cases, vehicles::cases, engines::cases, towns::cases, company::cases];
    let findings = group(network.until_stopped(families).flat_map(|cases| cases(&network)));
    if cancel.load(Relaxed) {
        return Err(Diagnostic::new("the advice was stopped before it was complete").code(Code::Stopped));
    }
    let mut notes = save.notes();
    if save.options.distribution.contains(&true) {
        notes.push(
            "Cargo distribution is on. How it would route cargo after a change is not forecast.".into(),
        );
    }
    if save.options.are_ratings_fixed {
        notes.push("The sandbox holds every station's rating at 100%.".into());
    }
    Ok(Advice {
        company: save.companies[&network.company].name.clone(),
        company_id: network.company,
        date: save.date(),
        currency: save.locale.currency().code,
        currency_rate: save.locale.currency().rate,
        companies: save
            .companies
            .iter()
            .map(|(id, it)| CompanyChoice { number: id + 1, name: it.name.clone() })
            .collect(),
        findings,
        notes,
    })
}
