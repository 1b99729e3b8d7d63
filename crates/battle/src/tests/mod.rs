//! What every ruleset is held to, and helpers for the rulesets' own tests.

mod agreement;
mod input;
mod plans;
mod raids;
mod random;
mod references;
mod reports;
mod runs;

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use crate::{
    Odds, OddsRequest, Scenario, Watch,
    crowd::Crowding,
    odds::tally,
    ruleset::{Offer, Regime, Ruleset},
};

pub(crate) fn scenario(text: &str) -> Scenario {
    Scenario::parse(text).unwrap_or_else(|error| panic!("{}", error.render("test", text, false)))
}

pub(crate) fn request(seed: u64, runs: u64) -> OddsRequest {
    OddsRequest { seed, runs: Some(runs), threads: std::num::NonZeroUsize::new(1), ..OddsRequest::default() }
}

/// Every regime that can fight a scenario, with crowdings that take even a small battle down each path.
pub(crate) fn every_path(scenario: &Scenario) -> Vec<Offer> {
    let counts_alone = Crowding { least_class: 1, least_volley: 1, most_loose: 0 };
    let mixed = Crowding { least_class: 4, least_volley: 12, most_loose: 10 };
    let mut offers = scenario.battle.offers();
    if let Some(&offer) = offers.iter().find(|offer| matches!(offer.regime, Regime::Volleys(_))) {
        let forced = [Crowding::ARRAYS, counts_alone, mixed].map(Regime::Volleys);
        offers.extend(forced.map(|regime| Offer { regime, ..offer }));
    }
    offers
}

pub(crate) fn forced(scenario: &Scenario, offer: Offer, request: &OddsRequest) -> Odds {
    let watch = Watch { cancel: &AtomicBool::new(false), progress: &mut |_| ControlFlow::Continue(()) };
    tally(&scenario.battle, offer, request, watch).unwrap().odds(scenario.game(), request)
}

/// Checks the odds that every engine gives a scenario.
pub(crate) fn on_every_path(text: &str, runs: u64, check: impl Fn(&Odds) -> bool) {
    let scenario = scenario(text);
    for offer in every_path(&scenario) {
        let odds = forced(&scenario, offer, &request(1, runs));
        assert!(check(&odds), "{:?} gave {odds:#?}", offer.regime);
    }
}

/// Whether a rate over `runs` is within 4.5 standard errors of `chance`.
pub(crate) fn is_about(rate: f64, chance: f64, runs: u64) -> bool {
    (rate - chance).abs() <= 4.5 * (chance * (1.0 - chance) / runs as f64).sqrt()
}
