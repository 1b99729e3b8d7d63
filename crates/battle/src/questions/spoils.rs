//! What many battles leave behind.

use dice::Summary;
use schemars::JsonSchema;
use serde::Serialize;

use crate::engine::{Aftermath, Flight, Sides, Spoils};

/// What OGame's battles leave behind. Sums are of metal, crystal and deuterium together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpoilsOdds {
    /// The debris field, after any reapers have taken their share.
    pub debris: Summary,
    /// The recyclers that it takes.
    pub recyclers: Summary,
    /// What the attacker carries off.
    pub plunder: Summary,
    /// The chance of a moon, for a planet that has none.
    pub moon_chance: Summary,
    /// The defender's loss, less the defences that are rebuilt.
    pub defender_loss: Summary,
    /// Plunder and debris, less losses and fuel.
    pub attacker_profit: Summary,
    /// The same if the attacker does not collect the debris.
    pub attacker_profit_without_debris: Summary,
    /// Debris less losses and plunder.
    pub defender_profit: Summary,
    /// The same if the defender does not collect the debris.
    pub defender_profit_without_debris: Summary,
    /// The average debris, as metal, crystal and deuterium.
    pub debris_by_resource: [f64; 3],
    /// The average plunder, likewise.
    pub plunder_by_resource: [f64; 3],
    /// The attacker's flight. Without it, no fuel is counted.
    pub flight: Option<Flight>,
    /// What each side's reapers take of the debris at once, on average. It is in both of that side's profits.
    pub reaped: Sides<f64>,
    /// The value of the ships that each side's space dock can repair, likewise.
    pub repairable: Sides<f64>,
    /// The chance that the attacker wins and its deathstars destroy the moon, if its diameter is given.
    pub moon_destroyed: f64,
    /// The chance that the attacker's fleet is lost in trying that. It is in no profit.
    pub deathstars_backfire: f64,
}

impl SpoilsOdds {
    /// `columns` are those that a log has for the spoils.
    pub(super) fn new(aftermath: &dyn Aftermath, columns: &[Summary]) -> Self {
        let (usual, more) =
            columns.split_first_chunk::<{ Spoils::KEYS.len() }>().expect("a battle with spoils logs them");
        let [
            debris,
            recyclers,
            plunder,
            mut moon_chance,
            defender_loss,
            attacker_profit,
            attacker_profit_without_debris,
            defender_profit,
            defender_profit_without_debris,
            by_resource @ ..,
        ] = *usual;
        let Summary { mean, sd, min, p5, median, p95, max, .. } = &mut moon_chance;
        [mean, sd, min, p5, median, p95, max].into_iter().for_each(|percent| *percent /= 100.0);
        let rarity = |at: usize| if aftermath.has_rarities() { more[at].mean } else { 0.0 };
        Self {
            debris,
            recyclers,
            plunder,
            moon_chance,
            defender_loss,
            attacker_profit,
            attacker_profit_without_debris,
            defender_profit,
            defender_profit_without_debris,
            debris_by_resource: std::array::from_fn(|at| by_resource[at].mean),
            plunder_by_resource: std::array::from_fn(|at| by_resource[3 + at].mean),
            flight: aftermath.flight(),
            reaped: Sides { attacker: rarity(0), defender: rarity(1) },
            repairable: Sides { attacker: rarity(2), defender: rarity(3) },
            moon_destroyed: rarity(4) / 100.0,
            deathstars_backfire: rarity(5) / 100.0,
        }
    }
}
