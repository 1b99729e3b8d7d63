//! The map that a game is played on.

mod parse;
mod tokens;

use std::fmt;

use diagnostic::Diagnostic;

use crate::{Cell, Heading, Pose};

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../examples/atc/", $name, ".field")))),*]
    };
}

/// The name and text of each field that comes with the game. The first is the default.
pub const BUILT_IN: [(&str, &str); 7] =
    built_in!["default", "manual", "airstrip", "estuary", "twin-cities", "rush-hour", "maelstrom"];

/// The two kinds of place where planes come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum GateKind {
    /// On the border. Planes enter at 7,000 feet and leave at 9,000.
    Exit,
    /// Inside.
    Airport,
}

/// An exit or an airport.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    /// Which of the two.
    pub kind: GateKind,
    /// Its number among those of its kind.
    pub number: u32,
    /// Where it is.
    pub cell: Cell,
    /// The heading of planes that enter, take off or land there.
    pub heading: Heading,
}

impl Gate {
    /// How a new plane starts here.
    pub fn start(self) -> Pose {
        Pose {
            cell: self.cell,
            altitude: if self.kind == GateKind::Exit { 7 } else { 0 },
            heading: self.heading,
        }
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.kind == GateKind::Exit { "exit" } else { "airport" }, self.number)
    }
}

/// A checked field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Field {
    /// The seconds between updates.
    pub update: u32,
    /// A new plane is tried in one of this many updates.
    pub newplane: u32,
    /// In cells, the border included.
    pub width: i16,
    /// In cells, the border included.
    pub height: i16,
    /// The exits in order, then the airports.
    pub gates: Vec<Gate>,
    /// The beacons in order.
    pub beacons: Vec<Cell>,
    /// The ends of each line, which is only decoration.
    pub lines: Vec<[Cell; 2]>,
}

/// What came of reading a field file.
pub struct Reading {
    /// The field, unless there is an error.
    pub field: Option<Field>,
    /// Every error and warning, in the file's order.
    pub remarks: Vec<Diagnostic>,
}

impl Reading {
    /// The field with its warnings, or the first error.
    pub fn into_result(self) -> Result<(Field, Vec<Diagnostic>), Diagnostic> {
        match self.field {
            Some(field) => Ok((field, self.remarks)),
            None => Err(self.remarks.into_iter().find(|it| !it.is_warning).expect("an error is remarked on")),
        }
    }
}

impl Field {
    /// Reads a field file's text, and goes on after a mistake to find the others.
    pub fn read(text: &str) -> Reading {
        parse::read(text)
    }

    /// Reads a field file's text, or gives its first error.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Self::read(text).into_result().map(|(field, _)| field)
    }

    /// Whether a cell is within the border.
    pub fn is_inside(&self, cell: Cell) -> bool {
        (1..self.width - 1).contains(&cell.x) && (1..self.height - 1).contains(&cell.y)
    }

    /// The moves that a new plane has fuel for.
    pub fn fuel(&self) -> i16 {
        self.width + self.height
    }

    /// The exits, or the airports.
    pub fn gates_of(&self, kind: GateKind) -> &[Gate] {
        let (exits, airports) =
            self.gates.split_at(self.gates.partition_point(|gate| gate.kind == GateKind::Exit));
        if kind == GateKind::Exit { exits } else { airports }
    }
}
