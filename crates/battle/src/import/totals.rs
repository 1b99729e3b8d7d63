//! The rows of a sheet that sum up the others, and are no groups.

use diagnostic::{Code, Diagnostic};
use input::{Value, names};

/// Names that make a row a total whatever its figures.
const WORDS: &str = "total totals grandtotal subtotal sum summe gesamt gesamtsumme zwischensumme insgesamt \
    average mean durchschnitt mittelwert összesen összeg átlag";

/// How far a rounded sum or mean may be from the exact one, as a share of it.
const ROUNDING: f64 = 0.005;

fn count_of(row: &Value) -> Option<f64> {
    row.get("count")?.number(0.0..=f64::MAX).ok()
}

fn is_called_total(row: &Value) -> bool {
    let is_word = |cell: &Value| {
        let word = names::fold(cell.text().unwrap_or_default());
        WORDS.split(' ').any(|known| known == word.trim_matches(|c: char| !c.is_alphabetic()))
    };
    ["name", "side"].into_iter().filter_map(|key| row.get(key)).any(is_word)
}

/// A row's figure in a column. The parts of a `cost` are added up.
fn figure(row: &Value, column: &str) -> Option<f64> {
    let cell = row.get(column)?;
    let number = |cell: &Value| cell.number(f64::MIN..=f64::MAX).ok();
    if cell.is_table() { cell.entries().iter().map(number).sum() } else { number(cell) }
}

/// What a cell is to those above it.
#[derive(PartialEq)]
enum Cell {
    Sum,
    /// Empty, or their mean.
    Neutral,
    Own,
}

fn judge(row: &Value, above: &[Value], column: &str) -> Option<Cell> {
    let figures: Vec<_> = above.iter().map(|it| figure(it, column).unwrap_or(0.0)).collect();
    let sum: f64 = figures.iter().sum();
    let counts = above.iter().map(|it| count_of(it).unwrap_or(0.0));
    let fleets_sum: f64 = figures.iter().zip(counts).map(|(figure, count)| figure * count).sum();
    let means = [sum / above.len() as f64, fleets_sum / count_of(row)?];
    let is_near = |own: f64, other: f64| (own - other).abs() <= ROUNDING * other.abs();
    (sum != 0.0).then(|| match figure(row, column) {
        None => Cell::Neutral,
        Some(own) if figures.contains(&own) => Cell::Own,
        Some(own) if is_near(own, sum) || is_near(own, fleets_sum) => Cell::Sum,
        Some(own) if means.iter().any(|&mean| is_near(own, mean)) => Cell::Neutral,
        Some(_) => Cell::Own,
    })
}

/// The groups from one on, and their counts added up if each has one.
struct Run {
    start: usize,
    count: Option<f64>,
}

impl Run {
    fn starting_at(start: usize) -> Self {
        Self { start, count: Some(0.0) }
    }

    fn add(&mut self, row: &Value) {
        self.count = self.count.zip(count_of(row)).map(|(sum, count)| sum + count);
    }
}

/// A count of 30 under 10 and 20 may be chance, so the row's other figures must sum up those above it too.
fn sums_up(row: &Value, groups: &[Value], run: &Run, is_no_unit: bool) -> bool {
    let above = &groups[run.start..];
    if above.len() < 2 || count_of(row) != run.count {
        return false;
    }
    let columns = above[0].entries().iter().map(|cell| cell.key.as_str());
    let figures = columns.filter(|key| !["name", "count", "wave", "tech", "bonus"].contains(key));
    let cells: Vec<_> = figures.filter_map(|column| judge(row, above, column)).collect();
    let own = cells.iter().filter(|&cell| *cell == Cell::Own).count();
    let sums = cells.iter().filter(|&cell| *cell == Cell::Sum).count();
    is_no_unit || sums > own || own == 0 && !cells.is_empty()
}

/// Parts the groups from the totals, each of which gets a warning.
///
/// `is_unit` says whether a row names a unit, in a game that has a catalogue of them.
pub(super) fn leave_out(
    rows: &[Value],
    is_unit: impl Fn(&Value) -> Option<bool>,
) -> (Vec<Value>, Vec<Diagnostic>) {
    let mut groups = Vec::new();
    let mut warnings = Vec::new();
    let mut side = None;
    // A subtotal is of the rows since the last total or the last change of side.
    let mut since = Run::starting_at(0);
    let mut all = Run::starting_at(0);
    for row in rows {
        let is_sum =
            |run: &Run| is_unit(row) != Some(true) && sums_up(row, &groups, run, is_unit(row) == Some(false));
        if is_called_total(row) || is_sum(&since) || is_sum(&all) {
            let warning = row.error("this row is taken as a total, and left out").code(Code::Unused);
            warnings.push(warning.hint("if it is a group, give it another name and move it to the top"));
            since = Run::starting_at(groups.len());
            continue;
        }
        let named = row.get("side").and_then(|cell| cell.text().ok()).map(names::fold);
        if named.is_some() && named != side {
            side = named;
            since = Run::starting_at(groups.len());
        }
        since.add(row);
        all.add(row);
        groups.push(row.clone());
    }
    (groups, warnings)
}
