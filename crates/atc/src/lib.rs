//! The air traffic controller game of atc(6), its replays, lessons, a coach and an autopilot.
//!
//! A [`Game`] is a small state with no terminal or clock in it. The same seed and commands give the
//! game that the original gives on glibc. A [`Console`] adds the keys and what the screen last showed.
//!
//! This crate is internal to theorycraft and makes no promise of stability.

mod autopilot;
mod coach;
mod command;
mod console;
pub mod episode;
mod field;
mod forecast;
mod game;
mod geometry;
mod lessons;
mod loss;
mod plane;
mod prompt;
mod random;
mod replay;
mod review;
pub mod scores;
pub mod screen;
#[cfg(test)]
mod tests;

pub use autopilot::{Autopilot, AutopilotGame, Flight, doomed_flights};
pub use coach::{Advice, Coach};
pub use command::{Action, Command, Place, Refusal, Steer};
pub use console::{Console, Response};
pub use field::{BUILT_IN, Field, Gate, GateKind, Reading};
pub use forecast::Trouble;
pub use game::{Game, Sky};
pub use geometry::{Cell, Heading, Pose};
pub use lessons::{LESSONS, Lesson, Verdict};
pub use loss::{Cause, Loss};
pub use plane::{Callsign, Course, Letter, Mark, Plane};
pub use prompt::{Key, Keyboard, Layout, Prompt};
pub use random::{read_seed, seeds_from};
pub use replay::{Playback, Replay};
pub use review::{Rescue, Timed};
