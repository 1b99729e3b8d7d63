//! What to fix in a player's own game, the most valuable first.
//!
//! `network` sorts a company's vehicles into lines and prices its cargo. Each of the other files looks for one
//! family of faults, and gives a [`Case`] for each. Like cases are then grouped into a [`Finding`].

#![expect(missing_docs, reason = "docs/openttd-saves.md describes each key")]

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

use std::collections::BTreeMap;

use diagnostic::Result;
use input::numbers::grouped;
pub use picture::{Backdrop, backdrop, picture};
use serde::Serialize;

use self::network::Network;
use crate::save::{Save, Spot};

/// The findings that the first screen and the map show.
pub const FIRST_SCREEN: usize = 10;

/// The years over which something that builds up, or is paid for once, is averaged.
const HORIZON: f64 = 10.0;

#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    pub company: String,
    pub company_id: usize,
    pub date: String,
    pub currency: &'static str,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
}

/// Like cases, the most valuable first.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub kind: Kind,
    pub title: String,
    pub estimated_worth: Option<f64>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    /// The station, industry, vehicle or town.
    pub name: String,
    pub xy: Option<Spot>,
    pub title: String,
    pub cause: String,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    LowRating,
    CargoPilingUp,
    CargoUncollected,
    IndustryUnderserved,
    IndustryClosing,
    VehicleStopped,
    VehicleLost,
    VehicleWithoutWork,
    VehicleOld,
    VehicleWaiting,
    VehicleInChain,
    VehicleLosing,
    BetterEngine,
    TownRefusing,
    TownNotGrowing,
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

/// Advises the company with the number that the game shows, or else the first that a person plays.
pub fn advise(save: &Save, company: Option<usize>) -> Result<Advice> {
    let network = Network::new(save, save.company(company)?);
    let families =
        [stations::cases, industries::cases, vehicles::cases, engines::cases, towns::cases, company::cases];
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
        findings: group(families.into_iter().flat_map(|cases| cases(&network))),
        notes,
    })
}
