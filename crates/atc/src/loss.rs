//! The ten ways to lose.

use std::fmt;

use crate::Callsign;

/// What happened to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It came within one cell and 1,000 feet of another.
    Collision(Callsign),
    /// It used all of its moves.
    Fuel,
    /// It came down on its airport, but not along the runway.
    WrongDirection,
    /// It reached its exit below 9,000 feet.
    WrongAltitude,
    /// It came down on another airport.
    WrongAirport,
    /// It came down on an airport, bound for an exit.
    LandedInstead,
    /// It came down elsewhere.
    Crash,
    /// It reached another exit.
    WrongExit,
    /// It reached an exit, bound for an airport.
    ExitedInstead,
    /// It reached the border elsewhere.
    LeftArena,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The plane.
    pub plane: Callsign,
    /// What happened to it.
    pub cause: Cause,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plane '{}' ", self.plane)?;
        f.write_str(match self.cause {
            Cause::Collision(other) => return write!(f, "collided with plane '{other}'."),
            Cause::Fuel => "ran out of fuel.",
            Cause::WrongDirection => "landed in the wrong direction.",
            Cause::WrongAltitude => "exited at the wrong altitude.",
            Cause::WrongAirport => "landed at the wrong airport.",
            Cause::LandedInstead => "landed instead of exited.",
            Cause::Crash => "crashed on the ground.",
            Cause::WrongExit => "exited via the wrong exit.",
            Cause::ExitedInstead => "exited instead of landed.",
            Cause::LeftArena => "illegally left the flight arena.",
        })
    }
}
