//! `battle sweep`.

use std::path::PathBuf;

use ask::battle::{Runs, SweepRequest, Varied};
use battle::questions::{Axis, Point, PointReading, Sweep};

use super::{
    scenario::ScenarioArgs,
    words::{self, amount, paragraphs, range},
};
use crate::{
    failure::Result,
    files::Force,
    job,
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
    /// A figure such as attacker.cruiser, and its values: FROM..TO, FROM..TO:STEP or A,B,C, which for a chassis are names. Give it once or twice
    #[arg(long, required = true, value_name = "FIGURE=VALUES", value_parser = Axis::parse)]
    vary: Vec<Axis>,
    /// Fight this many times at each point [default: 4,000, and fewer if that is slow]
    #[arg(long, value_parser = job::runs)]
    runs: Option<Runs>,
    /// Draw a line, or for two figures a heat map
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let request = SweepRequest {
            battle: self.scenario.read()?,
            vary: self.vary.into_iter().map(Varied).collect(),
            runs: self.runs,
            plot: self.plot.is_some(),
        };
        let picture = self.plot.map(|path| self.force.claim_picture(&path)).transpose()?;
        let mut answer = job::ask(request, None, "points")?;
        super::save_and_print(picture.zip(answer.figures.plot.take()), || match self.output.format {
            Format::Table => output::print(&draw(&answer.figures.sweep)),
            Format::Json => output::print_json(&answer),
            Format::Csv => output::print_csv(rows(&answer.figures.sweep)),
        })
    }
}

/// Each point with its own readings, which are listed in the same order.
fn with_readings(sweep: &Sweep) -> impl Iterator<Item = (&Point, &[PointReading])> {
    let mut runs = sweep.readings.chunk_by(|a, b| a.at == b.at).peekable();
    sweep
        .points
        .iter()
        .map(move |point| (point, runs.next_if(|run| run[0].at == point.at).unwrap_or_default()))
}

fn rows(sweep: &Sweep) -> Vec<Vec<String>> {
    let keys =
        "win low high draw attacker_loss defender_loss profit runs lowest_win highest_win readings why attacker_cost defender_cost"
            .split(' ');
    let header = sweep.axes.iter().map(|axis| axis.figure.as_str()).chain(keys).map(String::from).collect();
    let row = |(it, readings): (&Point, &[PointReading])| {
        let first =
            [it.win.p, it.win.low, it.win.high, it.draw, it.attacker_loss, it.defender_loss].map(Some);
        let rest = [it.profit, Some(it.runs as f64), Some(it.lowest_win), Some(it.highest_win)];
        let cell = |figure: Option<f64>| figure.map_or(String::new(), |figure| figure.to_string());
        let value =
            |(axis, &at): (&Axis, &f64)| if axis.names.is_empty() { at.to_string() } else { axis.label(at) };
        let cells = sweep.axes.iter().zip(&it.at).map(value).chain(first.into_iter().chain(rest).map(cell));
        let readings = Vec::from_iter(
            readings.iter().map(|it| format!("{} with {}", percent(it.reading.win.p), it.reading.label())),
        );
        cells
            .chain([readings.join("; "), it.why.clone().unwrap_or_default()])
            .chain([it.attacker_cost, it.defender_cost].map(cell))
            .collect()
    };
    [header].into_iter().chain(with_readings(sweep).map(row)).collect()
}

fn place(axes: &[Axis], at: &[f64]) -> String {
    let settings =
        axes.iter().zip(at).map(|(axis, &value)| format!("{} = {}", axis.figure, axis.label(value)));
    Vec::from_iter(settings).join(" and ")
}

fn grid(points: &[Point], down: &Axis, across: &Axis) -> String {
    let mut table = Table::new("r");
    table.heading(
        [down.figure.clone()].into_iter().chain(across.values.iter().map(|&value| across.label(value))),
    );
    for row in points.chunks(across.values.len()) {
        table.row([down.label(row[0].at[0])].into_iter().chain(row.iter().map(|point| percent(point.win.p))));
    }
    paragraphs([format!("This is the attacker's chance of winning, with {} across.", across.figure)])
        + &table.draw()
}

fn list(sweep: &Sweep) -> String {
    let has_readings = !sweep.readings.is_empty();
    let mut heading = vec![sweep.axes[0].figure.as_str(), "Win", "Range", "Draw", "Lost", "Destroyed"];
    // Only a cost that the figure changes is worth a column.
    let costs: [fn(&Point) -> Option<f64>; 2] = [|it| it.attacker_cost, |it| it.defender_cost];
    let cost =
        costs.into_iter().find(|cost| sweep.points.iter().any(|it| cost(it) != cost(&sweep.points[0])));
    heading.extend(cost.map(|_| "Cost"));
    heading.extend(sweep.points[0].profit.map(|_| "Profit"));
    heading.extend(has_readings.then_some("Other readings"));
    let mut table = Table::new("r");
    table.heading(heading);
    for it in &sweep.points {
        let mut row = vec![sweep.axes[0].label(it.at[0]), percent(it.win.p), range(it.win), percent(it.draw)];
        let sums = [it.attacker_loss, it.defender_loss]
            .into_iter()
            .chain(cost.map(|cost| cost(it).unwrap_or(0.0)))
            .chain(it.profit);
        row.extend(sums.map(|sum| amount(sum, usize::from(sum.abs() < 100.0))));
        if it.lowest_win < it.highest_win {
            row.push(format!("{:.0} to {:.0}%", 100.0 * it.lowest_win, 100.0 * it.highest_win));
        }
        table.row(row);
    }
    table.draw()
        + &paragraphs([format!(
            "Lost is the attacker's average loss, and Destroyed the defender's. {}",
            words::RANGES
        )])
}

/// Each reading at the point where it moves the chance most.
fn readings(sweep: &Sweep) -> String {
    let mut readings =
        Vec::from_iter(with_readings(sweep).flat_map(|(point, own)| own.iter().map(|it| (it, point.win.p))));
    readings.sort_by(|(a, usual_a), (b, usual_b)| {
        (b.reading.win.p - usual_b).abs().total_cmp(&(a.reading.win.p - usual_a).abs())
    });
    let mut told = std::collections::HashSet::new();
    readings.retain(|(it, _)| told.insert(&it.reading.switch));
    let line = |(it, usual): (&PointReading, f64)| {
        let [chance, usual] = [it.reading.win.p, usual].map(percent);
        format!("{chance} and not {usual} with {}, at {}", it.reading.label(), place(&sweep.axes, &it.at))
    };
    words::open_rules(
        "Where each matters most, the attacker's chance would be",
        readings.into_iter().map(line),
    )
}

fn draw(sweep: &Sweep) -> String {
    let table = match &sweep.axes[..] {
        [down, across] => grid(&sweep.points, down, across),
        _ => list(sweep),
    };
    let is_hopeless = sweep.points.iter().all(|point| point.why.is_some());
    let last = sweep.points.last().filter(|_| is_hopeless);
    let why = last.map(|it| {
        format!(
            "No point has a chance. At {}: {}",
            place(&sweep.axes, &it.at),
            it.why.as_deref().unwrap_or("")
        )
    });
    let all: usize = sweep.axes.iter().map(|axis| axis.values.len()).product();
    let stopped = (sweep.points.len() < all)
        .then(|| format!("The sweep was stopped after {} of its {all} points.", sweep.points.len()));
    words::spaced([
        table + &paragraphs(why.into_iter().chain(stopped)),
        readings(sweep),
        words::repeat(&format!("--seed {}", sweep.seed)),
    ])
}
