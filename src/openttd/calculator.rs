//! A calculator on the command line: its flags, the files that it takes, and its answer as text.

use std::path::{Path, PathBuf};

use ask::{
    Answer, Question,
    openttd::{Block, Explained, Explanation, RoutePlanRequest, RouteRequest},
};
use diagnostic::{Code, Diagnostic};
use input::{Content, Value};

use super::{batch, flags::Flags, records::Records};
use crate::{
    failure::{self, Result},
    files::{Destination, Force},
    job,
    output::{self, BOLD, Format, FormatArg, Table, wrapped},
    source,
};

/// The flags that name files, which only the command line has.
pub(crate) trait Files: clap::Args {
    /// The spreadsheet to answer.
    fn batch(&self) -> Option<&Path> {
        None
    }

    /// Where the chart goes.
    fn claim_plot(&self) -> Result<Option<Destination>> {
        Ok(None)
    }
}

#[derive(clap::Args)]
pub(crate) struct NoFiles {}

impl Files for NoFiles {}

#[derive(clap::Args)]
pub(crate) struct Plot {
    /// Draw the answer's chart in this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Files for Plot {
    fn claim_plot(&self) -> Result<Option<Destination>> {
        self.plot.as_deref().map(|path| self.force.claim_picture(path)).transpose()
    }
}

#[derive(clap::Args)]
pub(crate) struct Batch {
    /// Answer each row of a spreadsheet whose columns are named after these flags
    #[arg(long, value_name = "FILE.csv")]
    batch: Option<PathBuf>,
}

impl Files for Batch {
    fn batch(&self) -> Option<&Path> {
        self.batch.as_deref()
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
    fn batch(&self) -> Option<&Path> {
        self.batch.batch()
    }

    fn claim_plot(&self) -> Result<Option<Destination>> {
        self.plot.claim_plot()
    }
}

#[derive(clap::Args)]
pub(crate) struct Calculator<Q: Question, F: Files> {
    #[command(flatten)]
    flags: Flags<Q>,
    #[command(flatten)]
    files: F,
    #[command(flatten)]
    shape: FormatArg,
}

impl<Q: Question<Figures = Explained<A>>, A: Records, F: Files> Calculator<Q, F> {
    pub(super) fn run(self) -> Result {
        if let Some(path) = self.files.batch() {
            return batch::run::<Q, A>(path, &self.flags.keys, self.shape.format);
        }
        let plot = self.files.claim_plot()?;
        self.show(job::ask(self.request()?, None, "")?, plot)
    }

    fn request(&self) -> Result<Q> {
        let mut keys = self.flags.keys.clone();
        keys.set(Value::new("explain", Content::Switch(true)));
        Ok(keys.read()?)
    }

    /// Writes the chart, and prints the answer unless the chart has taken its place.
    fn show(&self, mut answer: Answer<Explained<A>>, plot: Option<Destination>) -> Result {
        let explanation = take_explanation(&mut answer);
        if write_plot(&explanation, plot)? {
            return Ok(());
        }
        self.print(&answer, &explanation)
    }

    fn print(&self, answer: &Answer<Explained<A>>, explanation: &Explanation) -> Result {
        match self.shape.format {
            Format::Json => output::print_json(answer),
            Format::Csv => {
                let records = answer.figures.figures.records();
                if records.is_empty() {
                    failure::tell(wrapped("", &explanation.verdict).trim_end());
                }
                output::print_records(&records)
            }
            Format::Table => {
                let verdict = wrapped("", &explanation.verdict);
                let reasons: String =
                    explanation.reasons.iter().map(|block| format!("\n{}", draw(block))).collect();
                output::print(&format!("{BOLD}{}{BOLD:#}\n{reasons}", verdict.trim_end()))
            }
        }
    }
}

fn take_explanation<A>(answer: &mut Answer<Explained<A>>) -> Explanation {
    answer.figures.explanation.take().expect("the command line asks for the explanation")
}

/// Gives whether the chart went to standard output.
fn write_plot(explanation: &Explanation, destination: Option<Destination>) -> Result<bool> {
    let Some(destination) = destination else { return Ok(false) };
    let plot = explanation.plot.as_ref().ok_or_else(|| {
        Diagnostic::new("this answer has no chart").hint("name a train or a road vehicle with --vehicle")
    })?;
    destination.write(plot.svg.draw().as_bytes())?;
    Ok(destination.is_standard_output())
}

fn draw(block: &Block) -> String {
    match block {
        Block::Text(paragraph) => paragraph.text.lines().map(|line| wrapped("", line)).collect(),
        Block::Table(block) => {
            let mut table = Table::new(block.alignment);
            table.heading(&block.heading);
            block.rows.iter().for_each(|row| table.row(row));
            table.draw()
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct RouteArgs {
    /// The route file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    calculator: Calculator<RouteRequest, Plot>,
}

impl RouteArgs {
    pub(super) fn run(mut self) -> Result {
        let plot = self.calculator.files.claim_plot()?;
        let route = source::text(&self.file)?;
        self.calculator.flags.keys.set(Value::new("route", route.text.as_str()));
        let mut request = self.calculator.request()?;
        request.route = route;
        self.calculator.show(job::ask(request, None, "runs")?, plot)
    }
}

#[derive(clap::Args)]
pub(crate) struct PlanArgs {
    /// A saved game. Without --from and --to, the answer is what to build next in it
    save: Option<PathBuf>,
    #[command(flatten)]
    calculator: Calculator<RoutePlanRequest, Plot>,
    /// Write the best route as a route file
    #[arg(long, value_name = "FILE.toml")]
    output: Option<PathBuf>,
}

impl PlanArgs {
    pub(super) fn run(self) -> Result {
        let files = &self.calculator.files;
        if let Some(output) = &self.output {
            refuse_same(output, self.save.as_deref().filter(|&save| save != "-"), "the saved game")?;
            refuse_same(output, files.plot.as_deref(), "the chart")?;
        }
        let output = self.output.as_deref().map(|path| files.force.claim(path)).transpose()?;
        let plot = files.claim_plot()?;
        let save = self.save.as_deref().map(source::file).transpose()?;
        let mut answer = job::ask(self.calculator.request()?, save, "")?;
        let explanation = take_explanation(&mut answer);

        let best = answer.figures.figures.routes.first();
        if best.is_none() && (output.is_some() || plot.is_some()) {
            return Err(Diagnostic::new(explanation.verdict).hint("no file was written").into());
        }
        if let Some((output, best)) = output.as_ref().zip(best) {
            output.write(best.route.as_bytes())?;
        }
        if write_plot(&explanation, plot)? || output.is_some_and(|output| output.is_standard_output()) {
            return Ok(());
        }
        self.calculator.print(&answer, &explanation)
    }
}

/// Not even `--force` lets a route file take the place of the save or the chart.
fn refuse_same(output: &Path, other: Option<&Path>, what: &str) -> Result {
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if other.is_some_and(|other| real(other) == real(output)) {
        let error = Diagnostic::new(format!("the route file would replace {what}")).code(Code::Conflict);
        return Err(error.hint("give --output another name").into());
    }
    Ok(())
}
