//! `battle replay`.

use std::{io::IsTerminal, path::PathBuf};

use ask::battle::ReplayRequest;
use battle::{
    Side,
    report::{Frame, GroupFrame, Playback, Report},
};
use diagnostic::printable;
use input::numbers::grouped;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::{Color, Stylize},
    text::{Line, Span},
    widgets::{Block, Paragraph, Row, Table},
};

use super::report_table::{self, heading};
use crate::{
    failure::Result,
    job,
    output::{self, Format, FormatArg, title},
    source,
    terminal::Terminal,
    transport::{Seek, Transport},
};

const BAR: usize = 8;
const MOST_STEPS_A_SECOND: u64 = 1 << 17;

/// More than any terminal has room for.
const LOG_LINES: usize = 100;

/// Watch a saved battle hit by hit, with pause, step, back and speed
///
/// With --format json or csv, or without a terminal, it prints the report.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  theorycraft examples ferion-invasion | theorycraft battle fight - --save siege.json\n  theorycraft battle replay siege.json"
)]
pub(crate) struct Args {
    /// The report, from `battle fight --save` or `battle campaign --save`
    file: PathBuf,
    #[command(flatten)]
    output: FormatArg,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let is_watched = self.output.format == Format::Table
            && std::io::stdout().is_terminal()
            && self.file.as_os_str() != "-";
        let answer =
            job::ask(ReplayRequest { events: Some(is_watched) }, Some(source::file(&self.file)?), "reports")?;
        if is_watched {
            watch(&answer.figures.report)?;
            output::print(&report_table::readings(&answer.figures.report))
        } else {
            report_table::print(&answer, self.output.format)
        }
    }
}

fn watch(report: &Report) -> Result {
    let mut playback = Playback::new(report);
    let last = playback.last_step();
    let milestones = playback.milestones();
    let mut terminal = Terminal::open()?;
    // It starts at a pace that ends within a minute or two.
    let mut transport = Transport::new((last as u64 / 60).max(2), MOST_STEPS_A_SECOND);
    let mut step = 0;
    loop {
        let frame = playback.frame(step, LOG_LINES);
        let status = format!(
            "{step}/{last}. {}. Space pauses, ← → step, < > {}, ↑ ↓ speed, g G ends, q quits",
            transport.state(step == last),
            report.rules.round_name()
        );
        terminal.draw(|screen| draw(screen, report, &frame, &status));
        step = match transport.next(&mut terminal, step == last) {
            None => return Ok(()),
            Some(Seek::Stay) => step,
            Some(Seek::By(steps)) => step.saturating_add_signed(steps as isize).min(last),
            Some(Seek::JumpOn) => milestones.iter().copied().find(|&next| next > step).unwrap_or(last),
            Some(Seek::JumpBack) => milestones.iter().copied().rfind(|&before| before < step).unwrap_or(0),
            Some(Seek::Start) => 0,
            Some(Seek::End) => last,
        };
    }
}

fn bar(share: f64, colour: Color) -> Line<'static> {
    let full = ((share * BAR as f64).ceil() as usize).min(BAR);
    Line::from_iter([Span::from("█".repeat(full)).fg(colour), "·".repeat(BAR - full).dim()])
}

fn draw_side(screen: &mut ratatui::Frame, area: Rect, report: &Report, frame: &Frame, side: Side) {
    let row = |name: &str, left: u64, bars: [Line<'static>; 2]| {
        let cells =
            [Line::from(printable(name).into_owned()), Line::from(grouped(left as f64, 0)).right_aligned()];
        Row::new(cells.into_iter().chain(bars))
    };
    let groups = report.fleets()[side].iter().zip(&frame.groups[side]).filter(|(_, group)| group.count > 0);
    let groups = groups.map(|(group, &GroupFrame { count, alive, shares })| {
        let [hull, shield] = shares.unwrap_or([alive as f64 / count as f64, 0.0]);
        row(
            &group.name,
            alive,
            [bar(hull, Color::Green), if shield > 0.0 { bar(shield, Color::Cyan) } else { Line::default() }],
        )
    });
    let planet = frame
        .planet
        .zip(report.waves[frame.wave].planet)
        .filter(|_| side == Side::Defender)
        .into_iter()
        .flat_map(|(now, planet)| {
            let figures = [
                ("Energy", now.energy, planet.energy_capacity),
                ("Troops", now.troops, planet.before.troops),
                ("Population", now.population, planet.max_population),
                ("Buildings", now.buildings, planet.before.buildings),
                ("Defences", now.defence_buildings, planet.before.defence_buildings),
            ];
            figures.into_iter().filter(|it| it.2 > 0).map(|(name, left, all)| {
                row(name, left, [bar(left as f64 / all as f64, Color::Yellow), Line::default()])
            })
        });
    let shield = if report.rules.has_shield_points() { BAR as u16 } else { 0 };
    let widths = [
        Constraint::Fill(1),
        Constraint::Length(7),
        Constraint::Length(BAR as u16),
        Constraint::Length(shield),
    ];
    let header =
        Row::new([Line::default(), Line::from("Left").right_aligned(), "Hull".into(), "Shield".into()]).dim();
    let block = Block::bordered().title(format!(" {} ", printable(&report.players[side])).bold());
    screen.render_widget(Table::new(groups.chain(planet), widths).header(header).block(block), area);
}

fn draw(screen: &mut ratatui::Frame, report: &Report, frame: &Frame, status: &str) {
    let rows = frame
        .groups
        .attacker
        .len()
        .max(frame.groups.defender.len() + if frame.planet.is_some() { 5 } else { 0 });
    let heights = [
        Constraint::Length(1),
        Constraint::Max(rows.min(200) as u16 + 3),
        Constraint::Min(4),
        Constraint::Length(1),
    ];
    let [top, fleets, log, bottom] = Layout::vertical(heights).areas(screen.area());
    let wave = if report.waves.len() > 1 { format!("Wave {}. ", frame.wave + 1) } else { String::new() };
    screen.render_widget(
        format!("{}. {wave}{} {}", heading(report), title(report.rules.round_name()), frame.round).bold(),
        top,
    );
    for (side, area) in
        Side::BOTH.into_iter().zip(Layout::horizontal([Constraint::Fill(1); 2]).areas::<2>(fleets))
    {
        draw_side(screen, area, report, frame, side);
    }
    let lines = &frame.lines[frame.lines.len().saturating_sub(log.height.into())..];
    let line = |(index, line): (usize, &String)| {
        let line = Line::from(printable(line).into_owned());
        if index + 1 == lines.len() { line.bold() } else { line }
    };
    screen.render_widget(Paragraph::new(lines.iter().enumerate().map(line).collect::<Vec<_>>()), log);
    screen.render_widget(status.dim(), bottom);
}
