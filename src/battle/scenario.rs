//! The files that make up a scenario: its own, the file of designs that it names, and what stands in for a side.

use std::path::{Path, PathBuf};

use ask::{Text, battle::ScenarioKeys};
use battle::Side;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use diagnostic::{Code, Diagnostic};

use crate::{
    failure::{Failure, Result},
    job::DiceArgs,
    source,
};

#[derive(clap::Args)]
pub(super) struct ScenarioArgs {
    /// The scenario, or - for standard input
    #[arg(required_unless_present = "attacker")]
    file: Option<PathBuf>,
    /// Take the attacker from a pasted fleet list or a CSV
    #[arg(long, value_name = "FILE")]
    attacker: Option<PathBuf>,
    /// Take the defender from a pasted espionage report or a CSV
    #[arg(long, value_name = "FILE")]
    defender: Option<PathBuf>,
    /// Take OGame's settings from your server's serverData.xml
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// Take what a pasted text does not show as empty, and its research as level 0
    #[arg(long)]
    unseen_as_empty: bool,
    #[command(flatten)]
    dice: DiceArgs,
}

pub(super) fn side() -> impl TypedValueParser<Value = Side> {
    let side =
        |name: String| if name.eq_ignore_ascii_case("attacker") { Side::Attacker } else { Side::Defender };
    PossibleValuesParser::new(Side::BOTH.map(Side::key)).map(side)
}

/// Reads a scenario or a campaign, and the file of designs that it names, which is looked for beside it.
pub(super) fn with_designs(path: &Path) -> Result<(Text, Option<Text>)> {
    let own = source::text(path)?;
    let Some((name, place)) = ask::battle::designs_file(&own.text) else { return Ok((own, None)) };
    let designs = path.parent().unwrap_or(path).join(name);
    if !designs.is_file() {
        let error = Diagnostic::new(format!("there is no file {}", designs.display())).code(Code::CannotRead);
        let error = error.at(place).hint("its path starts from this file's folder");
        return Err(Failure::in_file(error, &own));
    }
    Ok((own, Some(source::text(&designs)?)))
}

impl ScenarioArgs {
    pub(super) fn read(&self) -> Result<ScenarioKeys> {
        let (scenario, designs) = self.file.as_deref().map(with_designs).transpose()?.unzip();
        Ok(ScenarioKeys {
            scenario,
            designs: designs.flatten(),
            attacker: self.attacker.as_deref().map(source::text).transpose()?,
            defender: self.defender.as_deref().map(source::text).transpose()?,
            server: self.server.as_deref().map(source::text).transpose()?,
            unseen_as_empty: self.unseen_as_empty,
            dice: self.dice.get(),
        })
    }
}
