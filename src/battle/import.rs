//! `battle import`.

use std::path::PathBuf;

use battle::{Game, Side};
use diagnostic::printable;
use input::names;

use super::scenario::{self, import};
use crate::{
    failure::Result,
    files,
    output::{self, Format, FormatArg},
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
    /// A CSV's game: aleryos, ferion or ogame [default: told by its columns]
    #[arg(long, value_parser = |name: &str| names::choose("game", name, &Game::NAMES))]
    rules: Option<Game>,
    /// Write the scenario to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let attacker = self
            .attacker
            .as_ref()
            .map(|path| import(path, Some(Side::Attacker), self.rules, None))
            .transpose()?;
        let (side, rules) = attacker
            .as_ref()
            .map_or((self.side, self.rules), |(first, _)| (Some(Side::Defender), Some(first.rules)));
        let (import, text) =
            import(&self.file, side, rules, attacker.as_ref().map(|(_, text)| text.as_str()))?;
        self.save.iter().try_for_each(|path| files::write_whole(path, text.as_bytes()))?;
        match (self.output.format, &self.save) {
            (Format::Json, _) => output::print_json(&import),
            (Format::Csv, _) => {
                let row = |group: &battle::import::Keys| serde_json::json!({ "name": group.get("name"), "count": group.get("count") });
                output::print_records(&import.units.iter().map(row).collect::<Vec<_>>())
            }
            (Format::Table, Some(path)) => {
                output::print(&output::wrapped("", &format!("Saved the scenario as {}.", path.display())))
            }
            (Format::Table, None) => {
                output::print(&text.lines().map(|line| printable(line) + "\n").collect::<String>())
            }
        }
    }
}
