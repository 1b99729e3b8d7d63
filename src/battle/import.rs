//! `battle import`.

use std::path::PathBuf;

use ask::battle::ImportRequest;
use battle::{Game, Side};
use diagnostic::printable;
use input::names;
use serde_json::json;

use super::scenario;
use crate::{
    failure::Result,
    files::Force,
    job,
    output::{self, Format, FormatArg},
    source,
};

/// Turn a pasted OGame report or fleet list, or a spreadsheet's CSV, into a scenario
///
/// Reports may be in English or German. A CSV has a row for each group, under the scenario's own keys.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft examples ogame-report > report.txt\n  theorycraft examples ogame-fleet > fleet.txt\n  theorycraft battle import report.txt --attacker fleet.txt --save raid.toml"
)]
pub(crate) struct Args {
    /// The text or CSV, or - for standard input
    file: PathBuf,
    /// Whose units they are [default: the defender's if the text shows a planet]
    #[arg(long, value_parser = scenario::side(), ignore_case = true, conflicts_with = "attacker")]
    side: Option<Side>,
    /// Take the file as the defender, and this one as the attacker
    #[arg(long, value_name = "FILE")]
    attacker: Option<PathBuf>,
    /// A CSV's game, as in a scenario's `rules` [default: told by its columns]
    #[arg(long, value_parser = |name: &str| names::choose("game", name, &Game::by_key()))]
    rules: Option<Game>,
    /// Write the scenario to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let request = ImportRequest {
            text: source::text(&self.file)?,
            side: self.side,
            rules: self.rules,
            scenario: None,
            attacker: self.attacker.as_deref().map(source::text).transpose()?,
        };
        let destination = self.save.as_ref().map(|path| self.force.claim(path)).transpose()?;
        let answer = job::ask(request, None, "texts")?;
        let text = &answer.figures.scenario;
        super::save_and_print(destination.zip(Some(text)), || match (self.output.format, &self.save) {
            (Format::Json, _) => output::print_json(&answer),
            (Format::Csv, _) => {
                let groups = answer
                    .figures
                    .found
                    .sides
                    .iter()
                    .flat_map(|it| it.units.iter().map(|group| (it.side, group)));
                let rows = groups.map(|(side, group)| json!({ "name": group.get("name"), "count": group.get("count"), "side": side }));
                output::print_records(&Vec::from_iter(rows))
            }
            (Format::Table, Some(path)) => {
                output::print(&output::wrapped("", &format!("The scenario is saved as {}.", path.display())))
            }
            (Format::Table, None) => {
                output::print(&text.lines().map(|line| printable(line) + "\n").collect::<String>())
            }
        })
    }
}
