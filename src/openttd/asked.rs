//! A calculator on the command line: its own flags, the files that it takes, and its report as text.

use std::path::{Path, PathBuf};

use ask::openttd::{Block, Game, Given, Question, Report};
use diagnostic::Diagnostic;

use super::batch;
use crate::{
    failure::{self, Result},
    files, job,
    output::{self, BOLD, Format, FormatArg, Table, wrapped},
    source::{self, Source},
};

#[derive(Default)]
pub(crate) struct Paths<'a> {
    route: Option<&'a Path>,
    save: Option<&'a Path>,
    batch: Option<&'a Path>,
    plot: Option<&'a Path>,
    output: Option<&'a Path>,
}

/// The arguments that name files, which only the command line has.
pub(crate) trait Files: clap::Args {
    fn paths(&self) -> Paths<'_> {
        Paths::default()
    }
}

#[derive(clap::Args)]
pub(crate) struct NoFiles {}

impl Files for NoFiles {}

#[derive(clap::Args)]
pub(crate) struct Plot {
    /// Draw its chart
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Files for Plot {
    fn paths(&self) -> Paths<'_> {
        Paths { plot: self.plot.as_deref(), ..Paths::default() }
    }
}

#[derive(clap::Args)]
pub(crate) struct Batch {
    /// Answer each row of a spreadsheet whose columns are these flags
    #[arg(long, value_name = "FILE.csv")]
    batch: Option<PathBuf>,
}

impl Files for Batch {
    fn paths(&self) -> Paths<'_> {
        Paths { batch: self.batch.as_deref(), ..Paths::default() }
    }
}

#[derive(clap::Args)]
#[command(mut_arg("plot", |plot| plot.conflicts_with("batch")))]
pub(crate) struct PlotOrBatch {
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    batch: Batch,
}

impl Files for PlotOrBatch {
    fn paths(&self) -> Paths<'_> {
        Paths { batch: self.batch.paths().batch, ..self.plot.paths() }
    }
}

#[derive(clap::Args)]
pub(crate) struct RouteFiles {
    /// The route file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    plot: Plot,
}

impl Files for RouteFiles {
    fn paths(&self) -> Paths<'_> {
        Paths { route: Some(&self.file), ..self.plot.paths() }
    }
}

#[derive(clap::Args)]
pub(crate) struct PlanFiles {
    /// A saved game. Without --from and --to, the answer is what to build next in it
    #[arg(conflicts_with_all = ask::openttd::plan::TOLD_BY_A_SAVE)]
    save: Option<PathBuf>,
    /// Write the winner as a route file
    #[arg(long, value_name = "FILE.toml")]
    output: Option<PathBuf>,
    #[command(flatten)]
    plot: Plot,
}

impl Files for PlanFiles {
    fn paths(&self) -> Paths<'_> {
        Paths { save: self.save.as_deref(), output: self.output.as_deref(), ..self.plot.paths() }
    }
}

#[derive(clap::Args)]
pub(crate) struct Asked<Q: Question, F: Files> {
    #[command(flatten)]
    question: Q,
    #[command(flatten)]
    files: F,
    #[command(flatten)]
    shape: FormatArg,
    #[command(flatten)]
    game: Game,
}

impl<Q: Question, F: Files> Asked<Q, F> {
    pub(super) fn ask(&self) -> Result<Report> {
        let paths = self.files.paths();
        let (route, save) =
            (paths.route.map(Source::read).transpose()?, paths.save.map(super::save::open).transpose()?);
        let ask = |progress: &mut (dyn FnMut(u64, u64) + Send)| {
            let (route, save) = (route.as_ref().map(|route| route.text.as_str()), save.as_ref());
            self.question.ask(&self.game, &mut Given { route, save, cancel: job::interruption(), progress })
        };
        match (&route, paths.save) {
            (Some(route), _) => job::with_steps("runs", ask).map_err(|error| route.blame(error)),
            (_, Some(save)) => ask(&mut |_, _| ()).map_err(|error| source::blame(save, error)),
            _ => Ok(ask(&mut |_, _| ())?),
        }
    }

    pub(super) fn run(self) -> Result {
        let paths = self.files.paths();
        if let Some(path) = paths.batch {
            return batch::run::<Q, F>(path, self.shape.format);
        }
        let report = self.ask()?;
        if let Some(path) = paths.plot {
            let chart = report.chart.as_ref().ok_or_else(|| {
                Diagnostic::new("this answer has no chart").hint("a speed's is of a train or a road vehicle")
            })?;
            files::write_svg(path, &chart.svg(chart::Size::Picture))?;
        }
        if let Some(path) = paths.output {
            let none = || Diagnostic::new(report.verdict.to_lowercase()).hint("so no route file was written");
            files::write_whole(
                path,
                report.answer["routes"][0]["route"].as_str().ok_or_else(none)?.as_bytes(),
            )?;
        }
        report.warning.iter().cloned().for_each(failure::warn);
        match (self.shape.format, report.rows) {
            (Format::Json, _) => output::print_json(&report.answer),
            (Format::Csv, Some(key)) => {
                output::print_records(report.answer[key].as_array().map_or(&[][..], Vec::as_slice))
            }
            (Format::Csv, None) => output::print_records(&[report.figures()]),
            (Format::Table, _) => {
                let reasons: String =
                    report.reasons.iter().map(|block| format!("\n{}", draw(block))).collect();
                output::print(&format!(
                    "{BOLD}{}{BOLD:#}\n{reasons}",
                    wrapped("", &report.verdict).trim_end()
                ))
            }
        }
    }
}

fn draw(block: &Block) -> String {
    match block {
        Block::Text { text } => text.lines().map(|line| wrapped("", line)).collect(),
        Block::Table { alignment, heading, rows } => {
            let mut table = Table::new(alignment);
            table.heading(heading);
            rows.iter().for_each(|row| table.row(row));
            table.draw()
        }
    }
}
