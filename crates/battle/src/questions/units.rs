//! Units' figures as a battle uses them, after technology, bonuses and mass.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    engine::{Figure, Ruleset, Side, UnitRow},
    scenario::Scenario,
};

/// A row of figures for each unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct UnitSheet {
    /// The rows. Each has the same keys.
    pub units: Vec<UnitRow>,
    /// The other ways to read the game's open rules that change a figure.
    pub readings: Vec<UnitReading>,
    /// What was worked out from the scenario, and the figures rest on.
    pub assumptions: Vec<String>,
}

/// The figures that another reading of the game's open rules changes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct UnitReading {
    /// The line of a scenario that chooses it.
    pub switch: String,
    /// The sheet's rows in the same order, with only the keys that change in any of them.
    pub units: Vec<UnitRow>,
}

/// The groups of a scenario, in the order listed.
pub fn unit_sheet(scenario: &Scenario) -> UnitSheet {
    let battle = scenario.battle();
    let units = rows(battle);
    let mut readings = Vec::new();
    for rule in battle.open_rules() {
        for (value, other) in &rule.others {
            let changed = changes(&units, rows(&**other));
            if changed.iter().any(|row| !row.is_empty()) {
                readings.push(UnitReading { switch: format!("{} = {value}", rule.key), units: changed });
            }
        }
    }
    let middle = scenario.half_known().map(|_| "A figure that is a range is shown at its middle.".into());
    UnitSheet { units, readings, assumptions: battle.assumptions().into_iter().chain(middle).collect() }
}

fn changes(usual: &[UnitRow], mut other: Vec<UnitRow>) -> Vec<UnitRow> {
    let differs =
        |key: &&str| usual.iter().zip(&other).any(|(usual, other)| usual.get(key) != other.get(key));
    let keys = Vec::from_iter(usual.iter().take(1).flat_map(UnitRow::keys).copied().filter(differs));
    other.iter_mut().for_each(|row| row.retain(|key, _| keys.contains(key)));
    other
}

fn rows(battle: &dyn Ruleset) -> Vec<UnitRow> {
    let listings = battle.listings();
    let figures = battle.figures();
    let mut units = Vec::new();
    for side in Side::BOTH {
        let mut groups: Vec<_> = listings[side].iter().zip(&figures[side]).collect();
        groups.sort_by_key(|(group, _)| group.place);
        for (group, figures) in groups {
            let mut row = UnitRow::from([
                ("side", Figure::Text(side.key().into())),
                ("name", Figure::Text(group.name.clone())),
                ("count", Figure::Whole(group.count)),
                ("cost", group.cost.total().map_or(Figure::None, Figure::Number)),
            ]);
            row.extend(figures.clone());
            units.push(row);
        }
    }
    units
}
