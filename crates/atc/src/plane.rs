//! One plane, and how it moves.

use std::fmt;

use crate::{Cause, Field, Gate, GateKind, Heading, Pose, geometry::CEILING};

/// A plane's letter, without its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Letter(pub(crate) u8);

impl Letter {
    /// The letter that a key types, in either case.
    pub fn new(key: u8) -> Option<Self> {
        key.is_ascii_alphabetic().then(|| Self(key.to_ascii_lowercase() - b'a'))
    }

    /// From 0 for a to 25 for z.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn bit(self) -> u32 {
        1 << self.0
    }

    /// The letters whose bits are set, in alphabetical order.
    pub(crate) fn each(mut bits: u32) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Self(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}

/// A plane's letter as it is shown: a jet's in lower case and a prop's in upper case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Callsign {
    /// The letter.
    pub letter: Letter,
    /// A prop moves on even clocks only.
    pub is_prop: bool,
}

impl fmt::Display for Callsign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", char::from(if self.is_prop { b'A' } else { b'a' } + self.letter.0))
    }
}

/// How a plane is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Highlighted.
    Marked,
    /// Not until it reaches the beacon that it waits for.
    Unmarked,
    /// Never.
    Ignored,
}

/// What a plane has been told to steer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Course {
    /// To a heading.
    Heading(Heading),
    /// Round and round, clockwise.
    Circle,
    /// Round and round, anticlockwise. The original's manual has this, but not its program.
    CircleLeft,
}

/// A plane, parked or flying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane {
    /// Its letter and kind.
    pub callsign: Callsign,
    /// Where it is.
    pub pose: Pose,
    /// The number of the exit or airport that it came from.
    pub origin: u32,
    /// Where it is bound.
    pub destination: Gate,
    /// The altitude that it is to reach.
    pub cleared: u8,
    /// What it is to steer.
    pub course: Course,
    /// The beacon until which it flies straight.
    pub delay: Option<u8>,
    /// How it is highlighted.
    pub mark: Mark,
    /// The moves that it has left.
    pub fuel: i16,
}

impl Plane {
    /// Whether the panel stars it.
    pub fn is_low_on_fuel(&self) -> bool {
        self.fuel < 15
    }

    /// Whether, if flying, it moves in the update that sets the clock to `clock`.
    pub fn moves_at(&self, clock: u64) -> bool {
        !self.callsign.is_prop || clock.is_multiple_of(2)
    }

    /// Where its present orders take it in one move.
    #[inline]
    pub fn next_pose(&self) -> Pose {
        let Pose { cell, altitude, heading } = self.pose;
        let heading = match self.course {
            _ if self.delay.is_some() => heading,
            Course::Heading(target) => heading.towards(target),
            // QUIRK: a circle turns only 45° from north-west.
            Course::Circle => heading.turned(if heading.index() == 7 { 1 } else { 2 }),
            Course::CircleLeft => heading.turned(-2),
        };
        let altitude = altitude + u8::from(self.cleared > altitude) - u8::from(self.cleared < altitude);
        Pose { cell: cell.step(heading), altitude, heading }
    }

    /// Makes one move, and says whether the plane has arrived.
    #[inline]
    pub(crate) fn fly(&mut self, field: &Field) -> Result<bool, Cause> {
        self.fuel -= 1;
        if self.fuel < 0 {
            return Err(Cause::Fuel);
        }
        self.pose = self.next_pose();
        if self.delay.is_some_and(|beacon| field.beacons[usize::from(beacon)] == self.pose.cell) {
            self.delay = None;
            if self.mark == Mark::Unmarked {
                self.mark = Mark::Marked;
            }
        }
        if self.pose.altitude > 0 && field.is_inside(self.pose.cell) {
            Ok(false)
        } else {
            self.end(field).map(|()| true)
        }
    }

    /// A plane on the ground or on the border has arrived, or is lost.
    fn end(&self, field: &Field) -> Result<(), Cause> {
        let (Pose { cell, altitude, heading }, home) = (self.pose, self.destination);
        let is_on = |kind| field.gates_of(kind).iter().any(|gate| gate.cell == cell);
        Err(match (home.kind, cell == home.cell) {
            (GateKind::Airport, true) if heading == home.heading => return Ok(()),
            (GateKind::Airport, true) => Cause::WrongDirection,
            (GateKind::Exit, true) if altitude == CEILING => return Ok(()),
            (GateKind::Exit, true) => Cause::WrongAltitude,
            (GateKind::Airport, _) if altitude == 0 && is_on(GateKind::Airport) => Cause::WrongAirport,
            (GateKind::Exit, _) if altitude == 0 && is_on(GateKind::Airport) => Cause::LandedInstead,
            _ if altitude == 0 => Cause::Crash,
            (GateKind::Exit, _) if is_on(GateKind::Exit) => Cause::WrongExit,
            (GateKind::Airport, _) if is_on(GateKind::Exit) => Cause::ExitedInstead,
            _ => Cause::LeftArena,
        })
    }
}
