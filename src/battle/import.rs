//! `battle import`.

use std::path::PathBuf;

use ask::battle::{Fought, ImportRequest};
use battle::{Game, Side};
use diagnostic::printable;
use input::{names, numbers::grouped};
use serde_json::json;

use super::{odds_table, scenario};
use crate::{
    failure::Result,
    files::Force,
    job::{self, DiceArgs},
    output::{self, Format, FormatArg},
    source,
};

/// Turn what you copied from OGame, a spreadsheet's CSV or one of our reports into a scenario
///
/// It reads espionage reports and fleet lists in the game's languages, the fleet screen's API 1 and API 2, the API's reports,
/// add-ons' #prefill= links and serverData.xml. For a combat report it also tells how lucky each side was.
/// A CSV has a row for each group, under the scenario's own keys. A saved report of Ferion or Aleryos gives one side as it was before
/// that battle: the defender, unless --side says otherwise.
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
    /// Take OGame's settings from your server's serverData.xml
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// A CSV's game, as in a scenario's `rules` [default: told by its columns]
    #[arg(long, value_parser = |name: &str| names::choose("game", name, &Game::by_key()))]
    rules: Option<Game>,
    /// Write the scenario to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    dice: DiceArgs,
    #[command(flatten)]
    output: FormatArg,
}

/// What a combat report's battle was like, sentence by sentence.
fn luck(fought: &Fought) -> Vec<String> {
    let runs = grouped(fought.runs as f64, 0);
    let source = format!("The report is compared with {runs} battles, from the seed {}.", fought.seed);
    fought.luck.iter().map(odds_table::luck).chain([source]).collect()
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let request = ImportRequest {
            text: source::text(&self.file)?,
            side: self.side,
            rules: self.rules,
            scenario: None,
            attacker: self.attacker.as_deref().map(source::text).transpose()?,
            server: self.server.as_deref().map(source::text).transpose()?,
            dice: self.dice.get(),
        };
        let destination = self.save.as_ref().map(|path| self.force.claim(path)).transpose()?;
        let answer = job::ask(request, None, "battles")?;
        let text = &answer.figures.scenario;
        let luck = answer.figures.fought.as_ref().map_or(Vec::new(), luck);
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
                let saved = format!("The scenario is saved as {}.", path.display());
                output::print(&String::from_iter(
                    luck.iter().chain([&saved]).map(|it| output::wrapped("", it)),
                ))
            }
            (Format::Table, None) => {
                // As comments, so that the output is still a scenario.
                let comments = String::from_iter(luck.iter().map(|sentence| format!("# {sentence}\n")));
                output::print(
                    &(comments + &String::from_iter(text.lines().map(|line| printable(line) + "\n"))),
                )
            }
        })
    }
}
