//! `openttd`: the calculators, routes and saves. Most turn their flags into a [`Report`].

mod advise;
mod batch;
mod company;
mod flags;
mod income;
mod industry;
mod plan;
mod route;
mod save;
mod share;
mod speed;
mod station;
mod town;
mod vehicles;

use std::path::PathBuf;

use chart::Chart;
use diagnostic::Diagnostic;
use openttd::questions::WhatIf;
use serde::Serialize;

use self::flags::Game;
use crate::{
    failure::{self, Result},
    files,
    output::{self, BOLD, Format, FormatArg, Table},
};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// What a delivery pays, and which distance and cargo pay best
    #[command(after_help = "Example:\n  theorycraft openttd income --cargo coal --distance 80 --speed 112")]
    Income(Asked<income::Args>),
    /// The rating that a service settles at, term by term
    #[command(
        after_help = "Example:\n  theorycraft openttd station --speed 160 --interval 30 --production 120"
    )]
    Station(Asked<station::Args>),
    /// How a producer's output is divided among stations and rivals
    #[command(after_help = "Example:\n  theorycraft openttd share --amount 120 --ratings 67 --rivals 80")]
    Share(Asked<share::Args>),
    /// What a local authority thinks of you, and how fast its town grows
    #[command(after_help = "Example:\n  theorycraft openttd town --deeds clear-trees:25 --active 2")]
    Town(Asked<town::Args>),
    /// The performance rating part by part, and the nearest points
    #[command(after_help = "Example:\n  theorycraft openttd company --vehicles 30 --delivered 12,000")]
    Company(Asked<company::Args>),
    /// An industry's production over the years
    #[command(
        after_help = "Example:\n  theorycraft openttd industry \"coal mine\" --service good --years 50"
    )]
    Industry(Asked<industry::Args>),
    /// Units, tiles a day, acceleration, curves and slopes
    #[command(
        after_help = "Example:\n  theorycraft openttd speed --vehicle \"Ginzu A4\" --wagons 9 --cargo coal"
    )]
    Speed(Asked<speed::Args>),
    /// The base set's vehicles
    #[command(after_help = "Example:\n  theorycraft openttd vehicles --year 1960 --cargo coal")]
    Vehicles(Asked<vehicles::Args>),
    /// A route file, simulated over years: round trip, rating, profit and payback
    #[command(after_help = "Example:\n  theorycraft examples coal-line | theorycraft openttd route -")]
    Route(Asked<route::Args>),
    /// Which engine, how many wagons and how many vehicles; or what to build next in a save
    #[command(after_help = "Examples:\n  \
        theorycraft openttd plan --cargo coal --distance 80 --production 150 --year 1960\n  \
        theorycraft examples neglected-company | theorycraft openttd plan -")]
    Plan(Asked<plan::Args>),
    /// A saved game's companies, stations, industries, towns and vehicles
    #[command(after_help = "Example:\n  theorycraft examples neglected-company | theorycraft openttd save -")]
    Save(save::Args),
    /// What to fix in a saved game, the most valuable first
    #[command(
        after_help = "Example:\n  theorycraft examples neglected-company | theorycraft openttd advise -"
    )]
    Advise(advise::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Income(asked) => asked.run(),
            Self::Station(asked) => asked.run(),
            Self::Share(asked) => asked.run(),
            Self::Town(asked) => asked.run(),
            Self::Company(asked) => asked.run(),
            Self::Industry(asked) => asked.run(),
            Self::Speed(asked) => asked.run(),
            Self::Vehicles(asked) => asked.run(),
            Self::Route(asked) => asked.run(),
            Self::Plan(asked) => asked.run(),
            Self::Save(args) => args.run(),
            Self::Advise(args) => args.run(),
        }
    }
}

/// One command's own flags.
pub(crate) trait Question: clap::Args {
    fn ask(&self, game: &Game) -> Result<Report>;

    /// The spreadsheet to answer instead, for a command that takes one.
    fn batch(&self) -> Option<&PathBuf> {
        None
    }
}

#[derive(clap::Args)]
pub(crate) struct Asked<Q: Question> {
    #[command(flatten)]
    question: Q,
    #[command(flatten)]
    shape: FormatArg,
    #[command(flatten)]
    game: Game,
}

impl<Q: Question> Asked<Q> {
    fn run(self) -> Result {
        if let Some(path) = self.question.batch() {
            return batch::run::<Q>(path, self.shape.format);
        }
        let report = self.question.ask(&self.game)?;
        report
            .plot
            .iter()
            .try_for_each(|(path, chart)| files::write_svg(path, &chart.svg(chart::Size::Picture)))?;
        report.warning.iter().cloned().for_each(failure::warn);
        match (self.shape.format, report.rows) {
            (Format::Json, _) => output::print_json(&report.answer),
            (Format::Csv, Some(key)) => {
                output::print_records(report.answer[key].as_array().map_or(&[][..], Vec::as_slice))
            }
            (Format::Csv, None) => output::print_records(&[report.figures()]),
            (Format::Table, _) => {
                output::print(&format!("{BOLD}{}{BOLD:#}\n{}", report.verdict, report.reasons))
            }
        }
    }
}

/// An answer, for programs and for people.
pub(crate) struct Report {
    answer: serde_json::Value,
    /// The list in the answer that CSV shows, if not its own figures.
    rows: Option<&'static str>,
    verdict: String,
    reasons: String,
    plot: Option<(PathBuf, Chart)>,
    warning: Option<Diagnostic>,
}

impl Report {
    fn new(answer: &impl Serialize, verdict: String) -> Self {
        let answer = serde_json::to_value(answer).expect("answers have only text for keys");
        Self { answer, rows: None, verdict, reasons: String::new(), plot: None, warning: None }
    }

    fn say(&mut self, paragraph: impl AsRef<str>) {
        self.reasons += &format!("\n{}\n", paragraph.as_ref());
    }

    /// Adds a table, unless it has no rows.
    fn table<const N: usize>(
        &mut self,
        alignment: &str,
        heading: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let (mut table, mut rows) = (Table::new(alignment), rows.into_iter().peekable());
        if rows.peek().is_some() {
            table.heading(heading);
            rows.for_each(|row| table.row(row));
            self.say(table.draw().trim_end());
        }
    }

    fn what_if(&mut self, figure: &str, changes: &[WhatIf], show: impl Fn(f64) -> String) {
        let row = |what_if: &WhatIf| [what_if.change.clone(), show(what_if.result)];
        self.table("l", ["What if", figure], changes.iter().map(row));
    }

    fn plot(&mut self, path: Option<&PathBuf>, chart: Chart) {
        self.plot = path.map(|path| (path.clone(), chart));
    }

    fn with_rows(self, key: &'static str) -> Self {
        Self { rows: Some(key), ..self }
    }

    /// The answer without its lists, and with the mean of each spread.
    fn figures(&self) -> serde_json::Map<String, serde_json::Value> {
        let fields = self.answer.as_object().into_iter().flatten().filter(|(_, value)| !value.is_array());
        fields.map(|(key, value)| (key.clone(), value.get("mean").unwrap_or(value).clone())).collect()
    }
}

/// A figure with its thousands marked.
fn rounded(figure: f64) -> String {
    diagnostic::numbers::grouped(figure, 0)
}
