//! What things cost, as one sum or by resource.

use diagnostic::Result;
use input::{Value, names};

/// Amounts of resources, or one amount with an empty name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cost(pub(crate) Vec<(String, f64)>);

impl Cost {
    /// Reads a number, a table of resources, or a text such as `iron=3000, crystal=1000`.
    pub fn read(value: &Value) -> Result<Self> {
        let amount = |value: &Value| value.number(0.0..=1e15);
        let Some(parts) = value.named_amounts() else {
            return Ok(Self(vec![(String::new(), amount(value)?)]));
        };
        parts.iter().map(|part| Ok((part.key.to_lowercase(), amount(part)?))).collect::<Result<_>>().map(Self)
    }

    /// All resources added up. `None` if it is not stated.
    pub(crate) fn total(&self) -> Option<f64> {
        self.0.iter().map(|&(_, amount)| amount).reduce(|sum, amount| sum + amount)
    }

    /// The amount of one resource, if it names that.
    pub(crate) fn of(&self, resource: &str) -> Option<f64> {
        self.0.iter().find(|(own, _)| names::same_key(own, resource)).map(|&(_, amount)| amount)
    }

    pub(crate) fn add(&mut self, other: &Self, times: f64) {
        for (resource, amount) in other.0.iter().filter(|_| times > 0.0) {
            match self.0.iter_mut().find(|(own, _)| names::same_key(own, resource)) {
                Some((_, sum)) => *sum += amount * times,
                None => self.0.push((resource.clone(), amount * times)),
            }
        }
    }

    /// The largest share that it takes of a limit on the sum, or on each of some resources.
    pub(crate) fn share_of(&self, limit: &Self) -> f64 {
        let share = |(resource, most): &(String, f64)| {
            let used = if resource.is_empty() { self.total() } else { self.of(resource) };
            used.filter(|&used| used > 0.0).map_or(0.0, |used| used / most)
        };
        limit.0.iter().map(share).fold(0.0, f64::max)
    }

    /// The hair allows for prices such as 0.6, which a double cannot hold.
    pub(crate) fn is_within(&self, limit: &Self) -> bool {
        self.share_of(limit) <= 1.0 + 1e-12
    }

    /// Without the hairs that such prices leave on a sum.
    pub(crate) fn rounded(mut self) -> Self {
        self.0.iter_mut().for_each(|(_, amount)| *amount = (*amount * 1e6).round() / 1e6);
        self
    }

    /// Each amount that has a resource.
    pub(crate) fn resources(&self) -> impl Iterator<Item = (String, f64)> {
        self.0.iter().filter(|(resource, _)| !resource.is_empty()).cloned()
    }
}

input::readable!(Cost as SumOrResources, Cost::read);

/// One sum, or an amount of each resource. As text, the latter is such as `iron=3000, crystal=1000`.
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum SumOrResources {
    Sum(f64),
    Resources(std::collections::BTreeMap<String, f64>),
    Text(String),
}
