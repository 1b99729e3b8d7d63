//! Units' figures as a battle uses them, after technology, bonuses and mass.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    engine::{Figure, Side, UnitRow},
    scenario::Scenario,
};

/// A row of figures for each unit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct UnitSheet {
    /// The rows. Each has the same keys.
    pub units: Vec<UnitRow>,
}

/// The groups of a scenario, in the order listed.
pub fn unit_sheet(scenario: &Scenario) -> UnitSheet {
    let listings = scenario.battle().listings();
    let figures = scenario.battle().figures();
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
    UnitSheet { units }
}
