//! Cells, headings and altitudes.

/// The highest altitude, at which planes leave. Altitudes are in thousands of feet.
pub(crate) const CEILING: u8 = 9;

/// A place on the field. `x` grows to the east and `y` to the south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column.
    pub x: i16,
    /// The row.
    pub y: i16,
}

impl Cell {
    /// The next cell along a heading.
    #[must_use]
    pub fn step(self, heading: Heading) -> Self {
        let (dx, dy) = heading.step();
        Self { x: self.x + dx, y: self.y + dy }
    }

    /// The nearest heading to the way from here to `there`.
    pub fn bearing(self, there: Self) -> Heading {
        let (dx, dy) = (i32::from(there.x - self.x), i32::from(there.y - self.y));
        let square = (dx.abs() + dy.abs()).pow(2);
        let step = if square < 2 * dx * dx {
            (dx.signum(), 0)
        } else if square < 2 * dy * dy {
            (0, dy.signum())
        } else {
            (dx.signum(), dy.signum())
        };
        // QUIRK: the way to one's own cell is east.
        Heading::all().find(|heading| heading.step() == (step.0 as i16, step.1 as i16)).unwrap_or(Heading(2))
    }
}

/// One of eight directions, in steps of 45° clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Heading(u8);

impl Heading {
    /// The keys around `s`, which field files use for directions too.
    pub(crate) const KEYS: [u8; 8] = *b"wedcxzaq";

    /// The heading so many steps clockwise from north.
    pub fn new(steps: i32) -> Self {
        Self((steps & 7) as u8)
    }

    /// All eight, from north.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// From 0 to 7.
    pub fn index(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// From 0 to 315.
    pub fn degrees(self) -> u16 {
        45 * u16::from(self.0)
    }

    pub(crate) fn step(self) -> (i16, i16) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self.index()]
    }

    /// The heading so many steps further clockwise.
    #[must_use]
    pub fn turned(self, steps: i8) -> Self {
        Self::new(i32::from(self.0) + i32::from(steps))
    }

    /// The heading after one move's turn, of 90° at most, towards `target`.
    #[must_use]
    pub fn towards(self, target: Self) -> Self {
        let difference = target.0 as i8 - self.0 as i8;
        // An exact about-turn keeps its sign: clockwise from headings 0 to 3.
        let shorter = if difference.abs() > 4 { difference - 8 * difference.signum() } else { difference };
        self.turned(shorter.clamp(-2, 2))
    }
}

/// Where a plane is and which way it points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    /// Its cell.
    pub cell: Cell,
    /// From 0 to 9.
    pub altitude: u8,
    /// Its heading.
    pub heading: Heading,
}

impl Pose {
    /// The largest of the differences in x, y and altitude.
    pub fn gap(self, other: Self) -> u16 {
        let across = self.cell.x.abs_diff(other.cell.x).max(self.cell.y.abs_diff(other.cell.y));
        across.max(self.altitude.abs_diff(other.altitude).into())
    }
}
