//! The rules that Ferion's wiki leaves open, as a scenario or a campaign settles them.

use diagnostic::Result;
use input::{Given, Value};
use serde::Deserialize;

use super::{
    log_base::{Hit, LogBase},
    rules::Formula,
};

/// Who attacks when, within a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Order {
    /// All the attackers, and then all the defenders.
    Sides,
    /// One of each in turn.
    Interleaved,
}

/// The keys at the top of a file.
#[derive(Deserialize)]
pub(crate) struct SwitchKeys {
    log_base: Option<Value>,
    #[serde(default)]
    observed_hit: Vec<Given<Hit>>,
    order: Option<Order>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Switches {
    pub(super) log_base: LogBase,
    /// That of `log_base`, worked out once.
    pub(super) formula: Formula,
    /// `None` where it is left to our reading.
    pub(super) order: Option<Order>,
}

impl Switches {
    pub(crate) fn read(keys: &SwitchKeys) -> Result<Self> {
        Ok(Self::new(LogBase::read(keys.log_base.as_ref(), &keys.observed_hit)?, keys.order))
    }

    fn new(log_base: LogBase, order: Option<Order>) -> Self {
        Self { log_base, formula: log_base.formula(), order }
    }

    /// Each open rule's key, with its other values.
    pub(crate) fn others(self) -> [(&'static str, Vec<(String, Self)>); 2] {
        let with_base = |base: f64| (base.to_string(), Self::new(LogBase::Stated(base), self.order));
        let interleaved = ("\"interleaved\"".into(), Self { order: Some(Order::Interleaved), ..self });
        [
            ("log_base", self.log_base.others().into_iter().map(with_base).collect()),
            ("order", self.order.is_none().then_some(interleaved).into_iter().collect()),
        ]
    }
}
