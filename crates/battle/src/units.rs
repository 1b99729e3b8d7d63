//! Units' figures as a battle uses them, after technology, bonuses and mass.

use diagnostic::Result;
use input::names;
use serde::Serialize;

use crate::{Scenario, Side, ogame, ruleset::Ruleset, tally::as_map};

/// One figure of a unit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Figure {
    /// A name.
    Text(String),
    /// A count.
    Whole(u64),
    /// An amount.
    Number(f64),
    /// A chance from 0 to 1.
    Chance(f64),
    /// A number for each of some other units.
    Against(#[serde(serialize_with = "as_map")] Vec<(String, u64)>),
    /// Not stated.
    None,
}

/// A row of figures for each unit. Every row has the same keys.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitSheet {
    /// The rows.
    pub units: Vec<Vec<(&'static str, Figure)>>,
}

impl Serialize for UnitSheet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a>(#[serde(serialize_with = "as_map")] &'a [(&'static str, Figure)]);
        serializer.collect_map([("units", self.units.iter().map(|row| Row(row)).collect::<Vec<_>>())])
    }
}

/// The groups of a scenario.
pub fn scenario_sheet(scenario: &Scenario) -> UnitSheet {
    let (listings, figures) = (scenario.battle.listings(), scenario.battle.figures());
    let mut units = Vec::new();
    for side in Side::BOTH {
        for (group, figures) in listings[side].iter().zip(&figures[side]) {
            let mut row = vec![
                ("side", Figure::Text(side.key().into())),
                ("name", Figure::Text(group.name.clone())),
                ("count", Figure::Whole(group.count)),
                ("cost", group.cost.total().map_or(Figure::None, Figure::Number)),
            ];
            row.extend_from_slice(figures);
            units.push(row);
        }
    }
    UnitSheet { units }
}

/// The units of one of OGame's catalogues, without technology.
pub fn catalogue_sheet(catalogue: &str) -> Result<UnitSheet> {
    Ok(UnitSheet { units: names::choose("catalogue", catalogue, &ogame::Catalogue::NAMES)?.figures() })
}
