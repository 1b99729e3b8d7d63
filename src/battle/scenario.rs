//! Where a scenario comes from: its file, the file of designs that it names, and what stands in for a side.

use std::path::{Path, PathBuf};

use battle::{Game, Scenario, Side, import::Import};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use diagnostic::Diagnostic;

use crate::{
    failure::{Failure, Result},
    source::Source,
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
}

pub(super) fn side() -> impl TypedValueParser<Value = Side> {
    let side =
        |name: String| if name.eq_ignore_ascii_case("attacker") { Side::Attacker } else { Side::Defender };
    PossibleValuesParser::new(Side::BOTH.map(Side::key)).map(side)
}

/// A file's text with its designs at the end, which can still tell whose line is at fault.
pub(super) struct Joined {
    pub(super) own: Source,
    designs: Option<Source>,
    pub(super) text: String,
}

impl Joined {
    /// The file of designs is looked for beside `path`.
    pub(super) fn new(own: Source, path: &Path) -> Result<Self> {
        let Some((name, span)) = battle::designs_file(&own.text).map_err(|error| own.blame(error))? else {
            return Ok(Self { text: own.text.clone(), own, designs: None });
        };
        let path = path.parent().unwrap_or(path).join(name);
        if !path.is_file() {
            let error = Diagnostic::new(format!("there is no file {}", path.display())).at(span);
            return Err(own.blame(error.hint("its path starts from this file's folder")));
        }
        let designs = Source::read(&path)?;
        let text = battle::with_designs(&own.text, &designs.text).map_err(|error| designs.blame(error))?;
        Ok(Self { own, designs: Some(designs), text })
    }

    fn locate(&self, mut remark: Diagnostic) -> (&Source, Diagnostic) {
        let start = self.own.text.len() + 1;
        match (&self.designs, &mut remark.span) {
            (Some(designs), Some(span)) if span.start >= start => {
                *span = span.start - start..span.end - start;
                (designs, remark)
            }
            _ => (&self.own, remark),
        }
    }

    pub(super) fn blame(&self, error: Diagnostic) -> Failure {
        let (source, error) = self.locate(error);
        source.blame(error)
    }

    pub(super) fn parse(&self) -> Result<Scenario> {
        let scenario = Scenario::parse(&self.text).map_err(|error| self.blame(error))?;
        let (own, others): (Vec<_>, _) = scenario
            .warnings()
            .iter()
            .map(|it| self.locate(it.clone()))
            .partition(|it| std::ptr::eq(it.0, &self.own));
        for warnings in [own, others].into_iter().filter(|warnings| !warnings.is_empty()) {
            warnings[0].0.warn(&warnings.iter().map(|(_, warning)| warning.clone()).collect::<Vec<_>>());
        }
        Ok(scenario)
    }
}

/// Reads a pasted text or a sheet, for a side or for the one that it looks like, and tells of its doubts.
pub(super) fn import(
    path: &Path,
    side: Option<Side>,
    rules: Option<Game>,
    base: Option<&str>,
) -> Result<(Import, String)> {
    let source = Source::read(path)?;
    let mut import = Import::read(&source.text, rules).map_err(|error| source.blame(error))?;
    import.side = side.unwrap_or(import.side);
    import.check(base).map_err(|error| source.blame(error))?;
    source.warn(&import.warnings(base));
    let text = import.scenario(base)?;
    Ok((import, text))
}

impl ScenarioArgs {
    pub(super) fn read(&self) -> Result<Joined> {
        let mut own = self.file.as_deref().map(Source::read).transpose()?;
        for (side, path) in Side::BOTH.into_iter().zip([&self.attacker, &self.defender]) {
            let Some(path) = path else { continue };
            let rules = own
                .as_ref()
                .map(|own| battle::import::rules_of(&own.text).map_err(|error| own.blame(error)))
                .transpose()?;
            let (_, text) =
                import(path, Some(side), rules.flatten(), own.as_ref().map(|own| own.text.as_str()))?;
            own = Some(Source::new("the scenario with its imports", &text));
        }
        Joined::new(own.expect("the flags require a file"), self.file.as_deref().unwrap_or(Path::new("-")))
    }
}
