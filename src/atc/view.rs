//! The screen: radar, panel, input and credit, as the original drew them or with colour and help.

use atc::{
    Cell, Field, GateKind, Layout, Letter, Mark, Plane, Sky, Trouble,
    screen::{self, CREDIT, Feature, PANEL_WIDTH},
};
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Position, Rect, Size},
    style::{Color, Style},
    text::Line,
    widgets::{Paragraph, Widget, Wrap},
};

const INPUT_ROWS: u16 = 3;

/// The room beside the panel on a terminal of the usual width.
const INPUT_COLUMNS: usize = 60;

/// What there is to show at one moment.
#[derive(Default)]
pub(super) struct Scene<'a> {
    pub(super) radar: Option<Sky<'a>>,
    pub(super) panel: Option<Sky<'a>>,
    pub(super) input: [Line<'a>; INPUT_ROWS as usize],
    /// The row of the input that has the cursor at its end.
    pub(super) cursor: Option<usize>,
    /// The plane that a command is being typed for.
    pub(super) addressee: Option<Letter>,
    pub(super) troubles: Vec<Trouble>,
    /// The way that the coach has in mind for a plane.
    pub(super) route: &'a [Cell],
    /// A lesson's words, which go under its small radar.
    pub(super) note: Vec<Line<'a>>,
}

pub(super) struct View {
    map: Vec<Vec<(char, Feature)>>,
    pub(super) is_classic: bool,
    help: Vec<String>,
}

/// `last` has the keys that depend on the kind of game.
pub(super) fn key_summary(layout: Layout, last: &[&str]) -> Vec<String> {
    let [n, ne, e, se, s, sw, w, nw] = layout.directions().map(char::from);
    let mut lines = vec![
        "plane's letter, then".into(),
        format!(" t+dir turn   {nw} {n} {ne}"),
        format!(" a0-9  height {w} · {e}"),
        format!(" c     circle {sw} {s} {se}"),
        " tte2  to exit 2".into(),
        "Enter: do, or skip".into(),
        "Exit at 9, land at 0".into(),
    ];
    lines.extend(last.iter().map(|&line| line.into()));
    lines
}

impl<'a> Scene<'a> {
    /// Marks the planes that are heading for trouble, and says so in the last row if that is free.
    pub(super) fn warn(&mut self, sky: Sky) {
        self.troubles = sky.forecast(Sky::WARNING);
        if self.input[2].width() == 0 {
            let colour = if self.troubles.is_empty() { Color::Yellow } else { Color::Red };
            let mut warnings = sky.warnings();
            while warnings.len() > 1 && warnings.join("; ").len() > INPUT_COLUMNS {
                warnings.pop();
            }
            self.input[2] = Line::styled(warnings.join("; "), colour);
        }
    }
}

fn gate_colour(kind: GateKind) -> Color {
    if kind == GateKind::Exit { Color::Cyan } else { Color::Green }
}

impl View {
    pub(super) fn new(field: &Field, is_classic: bool, help: Vec<String>) -> Self {
        Self { map: screen::map(field), is_classic, help }
    }

    fn least_size(&self) -> Size {
        Size::new((self.map[0].len().max(20) + PANEL_WIDTH) as u16, self.map.len().max(5) as u16 + INPUT_ROWS)
    }

    /// Draws a scene, and says whether there was room for it.
    pub(super) fn draw(&self, frame: &mut Frame, scene: &Scene) -> bool {
        let (area, least) = (frame.area(), self.least_size());
        if area.width < least.width || area.height < least.height {
            let message = format!(
                "This field needs {} x {} characters, but the terminal has {} x {}. Make it larger, or press Ctrl-C and y to quit.",
                least.width, least.height, area.width, area.height
            );
            frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
            return false;
        }
        let (left, top) = (area.width - PANEL_WIDTH as u16, area.height - INPUT_ROWS);
        let buffer = frame.buffer_mut();
        self.radar(buffer, scene);
        self.panel(buffer, Rect::new(left, 0, PANEL_WIDTH as u16, top), scene);
        let below = self.map.len() as u16;
        let note = Paragraph::new(scene.note.clone()).wrap(Wrap { trim: true });
        note.render(Rect::new(0, below, left - 1, top - below), buffer);
        for ((row, line), credit) in (top..).zip(&scene.input).zip(CREDIT) {
            buffer.set_line(0, row, line, left);
            buffer.set_string(left, row, credit, self.style(Color::DarkGray));
        }
        if let Some(row) = scene.cursor {
            frame.set_cursor_position(Position::new(
                (scene.input[row].width() as u16).min(left - 1),
                top + row as u16,
            ));
        }
        true
    }

    fn style(&self, style: impl Into<Style>) -> Style {
        if self.is_classic { Style::new() } else { style.into() }
    }

    /// A plane has the colour of where it is bound, unless something is wrong with it.
    fn plane_style(&self, plane: &Plane, scene: &Scene) -> Style {
        let colour = if scene.troubles.iter().any(|trouble| trouble.involves(plane)) {
            Color::Red
        } else if plane.is_low_on_fuel() {
            Color::Yellow
        } else {
            gate_colour(plane.destination.kind)
        };
        let style = Style::new().fg(colour);
        self.style(if scene.addressee == Some(plane.callsign.letter) {
            style.bold().underlined()
        } else {
            style
        })
    }

    fn radar(&self, buffer: &mut Buffer, scene: &Scene) {
        for (y, row) in (0..).zip(&self.map) {
            for (x, &(character, feature)) in (0..).zip(row).filter(|(_, (character, _))| *character != ' ') {
                let (character, style) = match feature {
                    _ if self.is_classic => (character, Style::new()),
                    Feature::Ground => ('·', Color::DarkGray.into()),
                    Feature::Border => (character, Color::DarkGray.into()),
                    Feature::Line => (character, Color::Blue.into()),
                    Feature::Beacon => (character, Color::Magenta.into()),
                    Feature::Gate(kind) => (character, Style::new().fg(gate_colour(kind)).bold()),
                };
                buffer[(x, y)].set_char(character).set_style(style);
            }
        }
        let Some(sky) = scene.radar else { return };
        let at = |cell: Cell| (2 * cell.x as u16, cell.y as u16);
        if !self.is_classic {
            let arrow = |heading: atc::Heading| ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][heading.index()];
            for gate in
                sky.field.gates_of(GateKind::Airport).iter().filter(|gate| gate.heading.index() % 2 == 1)
            {
                buffer[at(gate.cell)].set_char(arrow(gate.heading));
            }
            for &cell in scene.route {
                if matches!(buffer[at(cell)].symbol(), "·" | "+") {
                    buffer[at(cell)].set_char('•').set_fg(Color::Green);
                }
            }
            for plane in sky.flying() {
                let ahead = plane.pose.cell.step(plane.pose.heading);
                if sky.field.is_inside(ahead) && matches!(buffer[at(ahead)].symbol(), "·" | "+") {
                    buffer[at(ahead)]
                        .set_char(arrow(plane.pose.heading))
                        .set_style(self.plane_style(plane, scene));
                }
            }
            if let Some(plane) = scene.addressee.and_then(|letter| sky.plane(letter)) {
                buffer[at(plane.destination.cell)].set_style(Style::new().reversed());
            }
        }
        for plane in sky.flying() {
            let style = Style::reset().patch(self.plane_style(plane, scene));
            let (x, y) = at(plane.pose.cell);
            buffer.set_string(
                x,
                y,
                screen::blip(plane),
                if plane.mark == Mark::Marked { style.reversed() } else { style },
            );
        }
    }

    fn panel(&self, buffer: &mut Buffer, area: Rect, scene: &Scene) {
        let rows = scene.panel.map_or(Vec::new(), |sky| screen::panel(sky, area.height.into()));
        for (y, (text, plane)) in (0..).zip(&rows) {
            let style = plane.map_or(Style::new(), |plane| self.plane_style(plane, scene));
            buffer.set_stringn(area.x, y, text, PANEL_WIDTH, style);
        }
        // The help takes the foot of the panel, for as long as the planes do not need it.
        if !self.is_classic && rows.len() + self.help.len() < area.height.into() {
            for (y, line) in (area.height - self.help.len() as u16..).zip(&self.help) {
                buffer.set_stringn(area.x, y, line, PANEL_WIDTH, Style::new().dim());
            }
        }
    }
}
