//! What to fix in a player's own game, and one plan to do it by.
//!
//! `model` is what the company earns and would earn. `review` adds what stands in the way of more traffic. `todo`
//! chooses the steps that pay, and each file of `findings` looks for one family of faults and points to those steps.

mod finding;
mod findings;
mod model;
mod picture;
mod review;
mod routes;
mod signals;
#[cfg(test)]
mod tests;
mod todo;
mod traffic;
mod words;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use diagnostic::{Code, Diagnostic, Result};
pub use finding::{Case, Finding, Kind, Priority};
pub use picture::{Backdrop, backdrop, picture};
pub use routes::{Limit, Route};
use schemars::JsonSchema;
use serde::Serialize;
pub use todo::{Action, Step};

use self::{model::Model, picture::Stretch, review::Review, todo::Plan};
use crate::{network::Network, save::Save};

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
    /// What the game writes before a sum, and after it.
    pub currency_marks: [&'static str; 2],
    /// The companies that can be advised.
    pub companies: Vec<CompanyChoice>,
    /// The findings: the urgent ones first, and then by their worth.
    pub findings: Vec<Finding>,
    /// The steps that pay, in order. The company's cash covers them all.
    pub todo: Vec<Step>,
    /// Each route, with what limits it.
    pub routes: Vec<Route>,
    /// What the save leaves unknown.
    pub notes: Vec<String>,
    /// The track and the roads, for a picture.
    #[serde(skip)]
    stretches: Vec<Stretch>,
}

/// One of a save's companies.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CompanyChoice {
    /// The number that the game shows.
    pub number: usize,
    /// Its name.
    pub name: String,
}

fn notes(save: &Save, asked_for: Option<usize>, company: usize) -> Vec<String> {
    let first = save
        .companies
        .iter()
        .min_by_key(|(_, it)| it.is_ai)
        .filter(|&(&id, _)| asked_for.is_none() && id != company);
    let mut notes = Vec::from_iter(first.map(|(_, first)| {
        format!("{} has no vehicles, so this advice is for {}.", first.name, save.companies[&company].name)
    }));
    notes.extend(save.notes());
    if save.options.distribution.contains(&true) {
        notes.push(
            "Cargo distribution is on. Cargo is taken to keep the destinations that it has now.".into(),
        );
    }
    if save.options.are_ratings_fixed {
        notes.push("The sandbox holds every station's rating at 100%.".into());
    }
    notes
}

/// Advises the company with the number that the game shows, or else the first that a person plays.
///
/// With `is_drawn`, the advice keeps what [`picture`] and [`backdrop`] need to show the track.
pub fn advise(save: &Save, number: Option<usize>, is_drawn: bool, cancel: &AtomicBool) -> Result<Advice> {
    let company = save.company(number)?;
    let network = Network::new(save, company, cancel);
    let model = Model::new(save, company, &network);
    let review = Review::new(&model, &network, cancel);
    let plan = Plan::new(&review);
    let findings = finding::group(findings::all(&review, &plan).into_iter());
    if cancel.load(Relaxed) {
        return Err(Diagnostic::new("the advice was stopped before it was complete").code(Code::Stopped));
    }
    Ok(Advice {
        company: save.companies[&company].name.clone(),
        company_id: company,
        date: save.date(),
        currency: save.locale.currency().code,
        currency_rate: save.locale.currency().rate,
        currency_marks: save.locale.currency().marks(),
        companies: save
            .companies
            .iter()
            .map(|(id, it)| CompanyChoice { number: id + 1, name: it.name.clone() })
            .collect(),
        findings,
        todo: plan.steps(&review),
        routes: routes::routes(&review),
        notes: notes(save, number, company),
        stretches: if is_drawn { picture::stretches(&review) } else { Vec::new() },
    })
}
