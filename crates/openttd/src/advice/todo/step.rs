//! The plan as single steps, which a player or a script can carry out.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    super::{model::Member, review::Review},
    choose::Plan,
    deed::Deed,
    new_route,
};
use crate::save::Spot;

/// A loan is paid back in steps of so many pounds.
const LOAN_STEP: i64 = 10_000;

/// One thing to do. Steps that follow each other with the same `text` belong together.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "AdviceStep")]
pub struct Step {
    /// What to do. Its ids are the save's.
    #[serde(flatten)]
    pub action: Action,
    /// The route or the town that it is for.
    pub group: String,
    /// What to do, in a sentence.
    pub text: String,
    /// Why it pays.
    pub reason: String,
    /// Where.
    pub xy: Option<Spot>,
    /// What it costs once. It is below 0 for a sale.
    pub estimated_cost: f64,
    /// What it adds to the operating profit in a year, once the steps before it are done and with production as it is.
    pub estimated_gain: f64,
}

/// What a step does.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
#[schemars(rename = "AdviceAction")]
#[expect(missing_docs, reason = "the fields are ids and counts")]
pub enum Action {
    /// Buy copies of a vehicle that share its orders.
    Clone { vehicle: usize, count: usize },
    /// Sell it.
    Sell { vehicle: usize },
    /// Swap it for a new copy.
    Renew { vehicle: usize },
    /// Swap it for another model. A train keeps its wagons.
    Engine { vehicle: usize, engine: u16 },
    /// Start a stopped one.
    Start { vehicle: usize },
    /// Set or clear the full load in its order for a station.
    FullLoad { vehicle: usize, station: usize, on: bool },
    /// Build a statue in a town.
    Statue { town: usize },
    /// Build a route between two industries, which are given by their tiles.
    NewRoute { from: Spot, to: Spot },
    /// Pay back so many pounds of the loan.
    Repay { amount: i64 },
}

fn capitalised(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// The group that a deed is in, and its actions, each with its tile.
fn actions(review: &Review, deed: &Deed) -> (String, Vec<(Action, Spot)>) {
    let lines = &review.model.lines;
    let each = |members: &[Member], action: &dyn Fn(usize) -> Action| {
        Vec::from_iter(members.iter().map(|&(id, it)| (action(id), it.spot)))
    };
    match *deed {
        Deed::Statue { town } => {
            let own = &review.save.towns[&town];
            (own.name.clone(), vec![(Action::Statue { town }, own.spot)])
        }
        Deed::FullLoad { route, station, is_on } => {
            let members = review.routes[&route].iter().flat_map(|&line| &lines[line].vehicles);
            let one_a_list = BTreeMap::from_iter(members.map(|&(id, vehicle)| (vehicle.order_list, id)));
            let action = |vehicle| {
                (Action::FullLoad { vehicle, station, on: is_on }, review.save.stations[&station].spot)
            };
            (capitalised(&review.route_name(route)), one_a_list.into_values().map(action).collect())
        }
        Deed::Vehicles { line, ref change } => {
            let mut actions = each(&change.replaced, &|vehicle| match &change.consist {
                Some(consist) => Action::Engine { vehicle, engine: consist.engine.id },
                None => Action::Renew { vehicle },
            });
            actions.extend(each(&change.sold, &|vehicle| Action::Sell { vehicle }));
            actions.extend(each(&change.started, &|vehicle| Action::Start { vehicle }));
            if change.cloned > 0 {
                actions.extend(each(&[lines[line].newest()], &|vehicle| Action::Clone {
                    vehicle,
                    count: change.cloned,
                }));
            }
            (capitalised(&review.route_name(lines[line].route)), actions)
        }
    }
}

fn repayment(review: &Review, cash: f64) -> Option<Step> {
    // A company that earns nothing yet needs its loan to build with.
    let company = Some(&review.save.companies[&review.company])
        .filter(|it| it.last_year.income > 0 && !review.save.doubts.patch_pack)?;
    let amount = company.loan.min(cash as i64) / LOAN_STEP * LOAN_STEP;
    let interest = (amount as f64 * review.save.settings.interest as f64 / 100.0).round();
    (interest >= review.least_gain()).then(|| Step {
        action: Action::Repay { amount },
        group: "Your loan".into(),
        text: format!("Repay {} with the cash that is left.", review.money(amount)),
        reason: format!("It costs {}% a year, and you can borrow it again.", review.save.settings.interest),
        xy: None,
        estimated_cost: amount as f64,
        estimated_gain: interest,
    })
}

impl Plan<'_> {
    /// The best new route and the loan come last, since no other step counts on them.
    pub(crate) fn steps(&self, review: &Review) -> Vec<Step> {
        let mut steps = Vec::new();
        for task in &self.tasks {
            let (group, actions) = actions(review, &task.deed);
            let text = task.deed.text(review);
            let [estimated_cost, estimated_gain] =
                [task.cost, task.gain].map(|sum| (sum / actions.len() as f64).round());
            let step = |(action, xy)| Step {
                action,
                group: group.clone(),
                text: text.clone(),
                reason: task.deed.reason(review),
                xy: Some(xy),
                estimated_cost,
                estimated_gain,
            };
            steps.extend(actions.into_iter().map(step));
        }
        let new_route = new_route::best(review, self.cash);
        let cash = self.cash - new_route.as_ref().map_or(0.0, |route| route.cost);
        steps.extend(new_route.map(|route| Step {
            action: Action::NewRoute { from: route.ends[0], to: route.ends[1] },
            group: "A new route".into(),
            text: route.text,
            reason: "Nobody carries that cargo yet. A plan between the two industries works the route out in full.".into(),
            xy: Some(route.ends[0]),
            estimated_cost: route.cost.round(),
            estimated_gain: route.profit.round(),
        }));
        steps.extend(repayment(review, cash));
        steps
    }
}
