//! The keys that several calculators share.

use std::num::NonZeroUsize;

use diagnostic::Result;
use input::Whole;
use openttd::{Climate, Currency, Rules, Settings, SpeedUnit, economy::Cargo, typed::Either};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Explained, Explanation};

/// The speed of a vehicle of which nothing is said, in km-ish/h. The game shows it as 100 km/h.
pub(super) const USUAL_SPEED: i64 = 100;

pub(super) type Runs = Whole<1, 1_000_000_000_000>;
pub(super) type Threads = Whole<1, 1024>;

pub(super) fn threads(given: Option<Threads>) -> Option<NonZeroUsize> {
    given.and_then(|threads| NonZeroUsize::new(threads.0 as usize))
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Game {
    /// Whose rules to follow: OpenTTD 13, 14 or 15, or wiki. [default: 15]
    #[schemars(with = "Option<Either<Rules, u8>>")]
    pub(super) rules: Option<Rules>,
    /// The climate: temperate, arctic, tropic or toyland. [default: temperate]
    pub(super) climate: Option<Climate>,
    /// The currency of the money that you type and read, such as USD. JSON and CSV stay in pounds. [default: GBP]
    pub(super) currency: Option<Currency>,
    /// The unit of the speeds that you type and read: km/h, mph, or the game's inner unit kmish.
    pub(super) speed_unit: SpeedUnit,
    /// Whether the answer also has its `explanation`.
    explain: bool,
}

impl Game {
    pub(super) fn rules(&self) -> Rules {
        self.rules.unwrap_or_default()
    }

    pub(super) fn climate(&self) -> Climate {
        self.climate.unwrap_or_default()
    }

    pub(super) fn currency(&self) -> Currency {
        self.currency.unwrap_or(Currency::POUND)
    }

    /// The usual settings, on the wallclock if the key `wallclock` says so.
    pub(super) fn on_clock(&self, wallclock: bool) -> Result<Settings> {
        let settings = Settings { wallclock: wallclock.into(), ..Settings::default() };
        settings.check(self.rules()).map_err(|error| error.of_key("wallclock"))?;
        Ok(settings)
    }

    pub(super) fn money(&self, pounds: i64) -> String {
        self.currency().show(pounds as f64)
    }

    pub(super) fn speed(&self, speed: i64) -> String {
        self.speed_unit.show(speed)
    }

    /// The figures, with their explanation if it is asked for.
    pub(super) fn explained<T>(&self, figures: T, explain: impl FnOnce(&T) -> Explanation) -> Explained<T> {
        Explained { explanation: self.explain.then(|| explain(&figures)), figures }
    }
}

/// The cargo that the key `cargo` names.
pub(super) fn cargo(typed: Option<&str>, climate: Climate) -> Result<Option<Cargo>> {
    typed.map(|typed| Cargo::named(typed, climate).map_err(|error| error.of_key("cargo"))).transpose()
}
