//! Why a kind of transport has no route in a plan.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Job, Market, Request, design::Outfit};
use crate::vehicles::Mode;

/// A kind of transport that has no route in a plan.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "LeftOutMode")]
pub struct LeftOut {
    /// The kind of transport.
    pub mode: Mode,
    /// What stops it.
    pub obstacle: Obstacle,
    /// If that is the budget: the cost in pounds of the cheapest route that might make a profit.
    pub least_cost: Option<i64>,
}

/// What stops a kind of transport, in the order in which a search meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RouteObstacle")]
pub enum Obstacle {
    /// The save has no unserved cargo with a place to deliver it to.
    NothingToCarry,
    /// Nothing that is on sale carries the cargo.
    NotOnSale,
    /// Nothing of the base set does, and what a NewGRF's models can do is not in the save.
    UnknownModels,
    /// The company has as many such vehicles as the game allows.
    VehicleLimit,
    /// Its stations have no site, or no way between them.
    NoRoom,
    /// Its running costs are more than it can earn.
    NoProfit,
    /// Every route that might make a profit costs more than the budget.
    OverBudget,
    /// Every vehicle that might make a profit drops to a crawl with a full load.
    TooWeak,
}

impl LeftOut {
    /// Of two searches for one mode, the one that came nearer to a route.
    pub(super) fn or_further(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |it| (it.obstacle, std::cmp::Reverse(it.least_cost)))
    }
}

impl Market {
    /// Why a search found no route of this mode. `has_run` is whether any of its designs got round the line.
    pub(super) fn left_out(
        &self,
        mode: Mode,
        job: &Job,
        outfits: &[Outfit],
        request: &Request,
        has_run: bool,
    ) -> LeftOut {
        let job = Job {
            links: job.links.iter().filter(|link| link.way.mode == mode).cloned().collect(),
            ..job.clone()
        };
        let designs = self.designs(&job, outfits, &Request { budget: None, ..request.clone() });
        let least_cost = designs.iter().filter(|design| design.ceiling > 0.0).map(|design| design.cost).min();
        let is_sold = outfits.iter().any(|outfit| outfit.consist.mode() == mode);
        let obstacle = match least_cost {
            _ if !is_sold && self.has_unknown_models => Obstacle::UnknownModels,
            _ if !is_sold => Obstacle::NotOnSale,
            _ if self.most_vehicles[mode as usize] <= 0 => Obstacle::VehicleLimit,
            _ if designs.is_empty() => Obstacle::NoRoom,
            Some(cost) if request.budget.is_some_and(|budget| cost > budget) => Obstacle::OverBudget,
            Some(_) if !has_run && matches!(mode, Mode::Train | Mode::Road) => Obstacle::TooWeak,
            _ => Obstacle::NoProfit,
        };
        LeftOut { mode, obstacle, least_cost: least_cost.filter(|_| obstacle == Obstacle::OverBudget) }
    }
}
