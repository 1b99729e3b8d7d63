//! The original's radar and panel as text, with what each part of it is.

use crate::{Cell, Course, Field, GateKind, Mark, Plane, Sky};

/// The panel's columns.
pub const PANEL_WIDTH: usize = 20;

/// The three rows under the panel.
pub const CREDIT: [&str; 3] = ["*******************", " ATC - by Ed James", "*******************"];

/// What a character of the map is a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// An empty cell.
    Ground,
    /// A line.
    Line,
    /// The border.
    Border,
    /// A beacon.
    Beacon,
    /// An exit or an airport.
    Gate(GateKind),
}

/// The radar without its planes: a row of characters for each row of cells, two to a cell.
pub fn map(field: &Field) -> Vec<Vec<(char, Feature)>> {
    let mut rows = vec![vec![(' ', Feature::Ground); 2 * field.width as usize]; field.height as usize];
    let mut put = |cell: Cell, text: &[char], feature| {
        for (column, &character) in (2 * cell.x as usize..).zip(text) {
            rows[cell.y as usize][column] = (character, feature);
        }
    };
    // QUIRK: number 10 is the character after 9, and so on, as far as there are any.
    let digit = |number: u32| char::from_u32(48 + number).filter(char::is_ascii_graphic).unwrap_or('?');
    let cells = || (0..field.height).flat_map(|y| (0..field.width).map(move |x| Cell { x, y }));

    cells().filter(|&cell| field.is_inside(cell)).for_each(|cell| put(cell, &['.'], Feature::Ground));
    for &[from, to] in &field.lines {
        let mut cell = from;
        put(cell, &['+'], Feature::Line);
        while cell != to {
            cell = Cell { x: cell.x + (to.x - cell.x).signum(), y: cell.y + (to.y - cell.y).signum() };
            put(cell, &['+'], Feature::Line);
        }
    }
    for cell in cells().filter(|&cell| !field.is_inside(cell)) {
        let (is_side, is_last) = ((1..field.height - 1).contains(&cell.y), cell.x == field.width - 1);
        put(
            cell,
            &['|', '-', '-'][if is_side { 0..1 } else { 1..3 - usize::from(is_last) }],
            Feature::Border,
        );
    }
    for (number, &cell) in (0..).zip(&field.beacons) {
        put(cell, &['*', digit(number)], Feature::Beacon);
    }
    for gate in &field.gates {
        let runway = ['^', '?', '>', '?', 'v', '?', '<', '?'][gate.heading.index()];
        let text = [runway, digit(gate.number)];
        put(gate.cell, &text[usize::from(gate.kind == GateKind::Exit)..], Feature::Gate(gate.kind));
    }
    rows
}

/// A plane on the radar: its letter and altitude.
pub fn blip(plane: &Plane) -> String {
    format!("{}{}", plane.callsign, plane.pose.altitude)
}

/// A plane's row in the panel.
pub fn strip(plane: &Plane) -> String {
    let mut status = match plane.course {
        _ if plane.pose.altitude == 0 => format!("Holding @ A{}", plane.origin),
        Course::Circle | Course::CircleLeft => "Circle".into(),
        Course::Heading(target) if target != plane.pose.heading => target.degrees().to_string(),
        Course::Heading(_) => String::new(),
    };
    status.extend(plane.delay.map(|beacon| format!(" @ B{beacon}")));
    if status.is_empty() && plane.mark != Mark::Marked {
        status = "-".repeat(9);
    }
    let fuel = if plane.is_low_on_fuel() { '*' } else { ' ' };
    let kind = if plane.destination.kind == GateKind::Exit { 'E' } else { 'A' };
    format!("{}{fuel}{kind}{}: {status}", blip(plane), plane.destination.number)
}

/// The panel's rows, at most `height` of them, each with the plane that it is about.
pub fn panel<'a>(sky: Sky<'a>, height: usize) -> Vec<(String, Option<&'a Plane>)> {
    let mut heading = format!("Time: {:<4} Safe: {}", sky.clock, sky.safe);
    let run_on = heading.split_off(heading.len().min(PANEL_WIDTH));
    let mut rows = vec![(heading, None), (run_on, None), ("pl dt  comm".into(), None)];
    rows.extend(sky.flying().map(|plane| (strip(plane), Some(plane))));
    rows.extend(sky.parked().next().map(|_| (String::new(), None)));
    rows.extend(sky.parked().map(|plane| (strip(plane), Some(plane))));
    if rows.len() > height {
        rows.truncate(height.saturating_sub(1));
        rows.push(("---- more ----".into(), None));
    }
    rows
}

/// The radar with its planes, and the panel beside it.
pub fn text(sky: Sky) -> String {
    let mut rows: Vec<Vec<char>> = map(sky.field)
        .into_iter()
        .map(|row| row.into_iter().map(|(character, _)| character).collect())
        .collect();
    for plane in sky.flying() {
        let Cell { x, y } = plane.pose.cell;
        let cell =
            rows.get_mut(y as usize).and_then(|row| row.get_mut(2 * x as usize..)).into_iter().flatten();
        cell.zip(blip(plane).chars()).for_each(|(shown, character)| *shown = character);
    }
    let strips =
        panel(sky, rows.len()).into_iter().map(|(strip, _)| strip).chain(std::iter::repeat(String::new()));
    rows.iter()
        .zip(strips)
        .map(|(row, strip)| format!("{} {strip}", String::from_iter(row)).trim_end().to_owned() + "\n")
        .collect()
}
