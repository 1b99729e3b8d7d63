//! `battle/units`.

use battle::{
    Catalogue,
    questions::{self, UnitSheet},
};
use diagnostic::{Code, Diagnostic, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::scenario::{Assembly, blame};
use crate::{Context, Question, Text};

/// Asks for a scenario's units after research, bonuses and mass, or else for OGame's catalogue.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(rename = "BattleUnitsRequest")]
pub struct UnitsRequest {
    /// The scenario.
    pub scenario: Option<Text>,
    /// The file that its `designs_file` names.
    pub designs: Option<Text>,
    /// Without a scenario, which of OGame's catalogues to list.
    pub catalogue: Option<Catalogue>,
}

impl Question for UnitsRequest {
    const NAME: &'static str = "battle/units";
    type Figures = UnitSheet;

    fn answer(self, context: &mut Context) -> Result<UnitSheet> {
        if self.scenario.is_none() {
            return Ok(UnitSheet {
                units: self.catalogue.unwrap_or_default().figures(),
                ..UnitSheet::default()
            });
        } else if self.catalogue.is_some() {
            let error = Diagnostic::new("a scenario names its own catalogue").code(Code::Conflict);
            return Err(error.of_key("catalogue").hint("leave out the scenario or the catalogue"));
        }
        let mut written =
            Assembly::start(context, self.scenario.as_ref(), self.designs.as_ref())?.finish()?;
        // The units that were seen have their figures whatever else is there.
        written.setup.take_unseen_as_empty();
        let scenario = written.setup.check_figures().map_err(|error| blame("scenario", error))?;
        context.warn(scenario.warnings().iter().cloned());
        if written.setup.has_history() {
            let warning = Diagnostic::new("these figures take no account of the earlier battles")
                .code(Code::Approximate);
            context.warn([warning.hint("the odds show what those battles have narrowed").warning()]);
        }
        Ok(questions::unit_sheet(&scenario))
    }
}
