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

impl Cause {
    /// The rule that was broken, and how to keep it.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Collision(_) => {
                "Planes collide within one cell and 1,000 feet. Keep those that will meet 2,000 feet apart."
            }
            Self::Fuel => {
                "Each move takes fuel, and a star in the panel marks the last 14. Send such a plane straight home."
            }
            Self::WrongDirection => {
                "A plane must land in the direction of the runway's arrow. Line it up before its last move."
            }
            Self::WrongAltitude => {
                "A plane must leave at 9,000 feet, and climbs 1,000 feet a move. Order `a9` early."
            }
            Self::WrongAirport => {
                "A plane must land at the airport that its row in the panel names, such as A0."
            }
            Self::LandedInstead => {
                "An E in a plane's row means that it must leave by that exit, at 9,000 feet."
            }
            Self::Crash => {
                "A plane must reach altitude 0 exactly on its airport. Keep it at 1,000 feet until its last move."
            }
            Self::WrongExit => "A plane must leave by the exit that its row in the panel names, such as E2.",
            Self::ExitedInstead => {
                "An A in a plane's row means that it must land at that airport. Turn it before the border."
            }
            Self::LeftArena => {
                "A plane flies straight on until it is turned, and may cross the border only at its exit. `tte` turns it only once."
            }
        }
    }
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
