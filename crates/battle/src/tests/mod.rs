//! What every ruleset is held to, and helpers for the rulesets' own tests.

mod agreement;
mod designs;
mod enemies;
mod fingerprints;
mod input;
mod plans;
mod raids;
mod random;
mod readings;
mod real;
mod references;
mod reports;
mod runs;
mod totals;

use std::{any::Any, num::NonZeroUsize, ops::ControlFlow, sync::atomic::AtomicBool};

use dice::Budget;

use crate::{
    Job, Scenario, Setup,
    engine::{Crowding, Offer, Regime, tally_with},
    questions::{Odds, odds_watched},
};

pub(crate) fn scenario(text: &str) -> Scenario {
    Scenario::parse(text).unwrap_or_else(|error| panic!("{}", error.render("test", text, false)))
}

pub(crate) fn setup(text: &str) -> Setup {
    Setup::read(::input::Value::parse(text).unwrap()).unwrap()
}

/// A scenario's battle as its own game's type.
pub(crate) fn battle<B: Clone + 'static>(text: &str) -> B {
    (scenario(text).battle() as &dyn Any).downcast_ref::<B>().unwrap().clone()
}

/// So many runs on one thread.
pub(crate) fn job(seed: u64, runs: u64) -> Job<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let memory = Box::leak(Box::new(Budget::new(4 << 30)));
    Job { runs: Some(runs), threads: NonZeroUsize::new(1), ..Job::new(seed, memory, &NEVER) }
}

/// The odds under the usual reading alone.
pub(crate) fn odds(scenario: &Scenario, job: Job) -> diagnostic::Result<Odds> {
    odds_watched(scenario, job, false, &mut |_| ControlFlow::Continue(()))
}

/// Every regime that can fight a scenario, with crowdings that take even a small battle down each path.
pub(crate) fn every_path(scenario: &Scenario) -> Vec<Offer> {
    let counts_alone = Crowding { least_class: 1, least_volley: 1, most_loose: 0 };
    let mixed = Crowding { least_class: 4, least_volley: 12, most_loose: 10 };
    let mut offers = scenario.battle().raid_offers();
    if let Some(&offer) = offers.iter().find(|offer| matches!(offer.regime, Regime::Volleys(_))) {
        let forced = [Crowding::ARRAYS, counts_alone, mixed].map(Regime::Volleys);
        offers.extend(forced.map(|regime| Offer { regime, ..offer }));
    }
    offers
}

pub(crate) fn forced(scenario: &Scenario, offer: Offer, job: Job) -> Odds {
    let tally = tally_with(scenario.battle(), offer, job, &mut |_| ControlFlow::Continue(()), |_| ());
    Odds::new(scenario.game(), scenario.battle(), &tally.unwrap(), job)
}

/// Checks the odds that every engine gives a scenario.
pub(crate) fn on_every_path(text: &str, runs: u64, check: impl Fn(&Odds) -> bool) {
    let scenario = scenario(text);
    for offer in every_path(&scenario) {
        let odds = forced(&scenario, offer, job(1, runs));
        assert!(check(&odds), "{:?} gave {odds:#?}", offer.regime);
    }
}

/// Whether a rate over `runs` is within 4.5 standard errors of `chance`.
pub(crate) fn is_about(rate: f64, chance: f64, runs: u64) -> bool {
    (rate - chance).abs() <= 4.5 * (chance * (1.0 - chance) / runs as f64).sqrt()
}
