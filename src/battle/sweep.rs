//! `battle sweep`.

use std::path::PathBuf;

use battle::sweep::{Axis, Point, Sweep};
use input::numbers::trimmed;

use super::{amount, odds_table::interval, scenario::ScenarioArgs};
use crate::{
    failure::Result,
    files,
    job::{self, JobArgs},
    output::{self, Format, FormatArg, Table, percent},
};

/// The odds as one or two of a scenario's figures vary
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft examples ogame-raid > raid.toml\n  theorycraft battle sweep raid.toml --vary attacker.cruiser=40..100:5 --plot cruisers.svg"
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A path of keys and groups' names, and its values: FROM..TO, FROM..TO:STEP or A,B,C. Once or twice
    #[arg(long, required = true, value_name = "FIGURE=VALUES", value_parser = Axis::parse)]
    vary: Vec<Axis>,
    /// Fight this many times at each point [default: 4,000, and fewer if that is slow]
    #[arg(long, value_parser = job::count)]
    runs: Option<u64>,
    /// Draw a line, or for two figures a heat map
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (joined, request) = (self.scenario.read()?, super::request(&self.job, self.runs));
        joined.parse()?;
        let sweep = job::with_steps("points", |progress| {
            battle::sweep::sweep(&joined.text, &self.vary, &request, job::interruption(), progress)
        })?;
        self.plot.iter().try_for_each(|path| files::write_svg(path, &sweep.plot(chart::Size::Picture)))?;
        match self.output.format {
            Format::Table => output::print(&format!("{}Repeat: --seed {}\n", draw(&sweep), sweep.seed)),
            Format::Json => output::print_json(&sweep),
            Format::Csv => output::print_records(&sweep.rows()),
        }
    }
}

fn draw(Sweep { axes, points, .. }: &Sweep) -> String {
    let mut table = Table::new("r");
    if let [down, across] = &axes[..] {
        table.heading(
            [down.figure.clone()].into_iter().chain(across.values.iter().map(|&value| trimmed(value, 6))),
        );
        for row in points.chunks(across.values.len()) {
            table.row(
                [trimmed(row[0].at[0], 6)].into_iter().chain(row.iter().map(|point| percent(point.win.p))),
            );
        }
        return output::wrapped(
            "",
            &format!("The attacker's chance of winning, with {} across.", across.figure),
        ) + &table.draw();
    }
    let heading = [axes[0].figure.as_str(), "Win", "95% interval", "Draw", "Loses", "Destroys"];
    table.heading(heading.into_iter().chain(points[0].profit.map(|_| "Profit")));
    for &Point { ref at, win, draw, attacker_loss, defender_loss, profit, .. } in points {
        let sums = [attacker_loss, defender_loss]
            .into_iter()
            .chain(profit)
            .map(|sum| amount(sum, usize::from(sum.abs() < 100.0)));
        table.row([trimmed(at[0], 6), percent(win.p), interval(win), percent(draw)].into_iter().chain(sums));
    }
    table.draw()
}
