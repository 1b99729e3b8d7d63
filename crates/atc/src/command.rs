//! What a player can tell a plane, and why it may refuse.

use std::fmt;

use crate::{
    Cell, Course, Field, GateKind, Heading, Layout, Letter, Mark, Plane, Prompt, geometry::CEILING,
    prompt::Typed,
};

/// An order to one plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    /// The plane.
    pub letter: Letter,
    /// The order.
    pub action: Action,
}

/// An order. Its numbers are single digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Change the highlighting.
    Mark(Mark),
    /// Go to an altitude.
    Altitude(u8),
    /// Go so much above the present altitude, or below it if negative.
    Climb(i8),
    /// Turn or circle, at once or at a beacon.
    Steer(Steer, Option<u8>),
}

/// A way to turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steer {
    /// To a heading, or in circles.
    Course(Course),
    /// By so many steps clockwise from the present heading.
    By(i8),
    /// To the bearing of a numbered place.
    Towards(Place, u8),
}

/// A kind of place to turn towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A beacon.
    Beacon,
    /// An exit or an airport.
    Gate(GateKind),
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The original's words.
    pub message: &'static str,
    pub(crate) blame: Blame,
}

/// The part of a command that is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    Letter,
    Verb,
    Place,
    /// The altitude, or the beacon of a delay.
    Last,
}

impl Refusal {
    pub(crate) const UNKNOWN_PLANE: Self = Self { message: "Unknown Plane", blame: Blame::Letter };
}

fn refuse_if(is_wrong: bool, blame: Blame, message: &'static str) -> Result<(), Refusal> {
    if is_wrong { Err(Refusal { message, blame }) } else { Ok(()) }
}

impl Place {
    fn find(self, number: u8, field: &Field, blame: Blame) -> Result<Cell, Refusal> {
        let gate = |kind| field.gates_of(kind).get(usize::from(number)).map(|gate| gate.cell);
        let (cell, message) = match self {
            Self::Beacon => (field.beacons.get(usize::from(number)).copied(), "Unknown beacon"),
            Self::Gate(GateKind::Exit) => (gate(GateKind::Exit), "Unknown exit"),
            Self::Gate(GateKind::Airport) => (gate(GateKind::Airport), "Unknown airport"),
        };
        cell.ok_or(Refusal { message, blame })
    }
}

impl Action {
    pub(crate) fn applied_to(self, plane: &Plane, field: &Field) -> Result<Plane, Refusal> {
        let altitude = plane.pose.altitude;
        let cleared = match self {
            Self::Steer(steer, delay) => return steer.applied_to(plane, delay, field),
            Self::Mark(mark) => {
                let (on_ground, already) = match mark {
                    Mark::Marked => ("Cannot mark planes on the ground", "Already marked"),
                    Mark::Unmarked => ("Cannot unmark planes on the ground", "Already unmarked"),
                    Mark::Ignored => ("Cannot ignore planes on the ground", "Already ignored"),
                };
                refuse_if(altitude == 0, Blame::Verb, on_ground)?;
                refuse_if(plane.mark == mark, Blame::Verb, already)?;
                return Ok(Plane { mark, ..*plane });
            }
            Self::Altitude(cleared) => {
                refuse_if(
                    cleared == altitude && cleared == plane.cleared,
                    Blame::Last,
                    "Already at that altitude",
                )?;
                i16::from(cleared)
            }
            Self::Climb(change) => i16::from(altitude) + i16::from(change),
        };
        refuse_if(cleared < 0, Blame::Last, "Altitude would be too low")?;
        refuse_if(cleared > CEILING.into(), Blame::Last, "Altitude would be too high")?;
        // QUIRK: repeating the altitude that a plane is cleared to cancels its delay.
        let delay = plane.delay.filter(|_| cleared != i16::from(plane.cleared));
        Ok(Plane { cleared: cleared as u8, delay, ..*plane })
    }
}

impl Steer {
    fn applied_to(self, plane: &Plane, delay: Option<u8>, field: &Field) -> Result<Plane, Refusal> {
        let (here, heading) = (plane.pose.cell, plane.pose.heading);
        let on_ground = match self {
            Self::Course(Course::Circle | Course::CircleLeft) => "Planes cannot circle on the ground",
            _ => "Planes at airports may not change direction",
        };
        refuse_if(plane.pose.altitude == 0, Blame::Verb, on_ground)?;
        let (mut course, place) = match self {
            Self::Course(course) => (course, None),
            // QUIRK: only the result is kept, so the plane may turn the other way round.
            Self::By(steps) => (Course::Heading(heading.turned(steps)), None),
            Self::Towards(place, number) => {
                let place = place.find(number, field, Blame::Place)?;
                (Course::Heading(here.bearing(place)), Some(place))
            }
        };
        if let Some(number) = delay {
            let beacon = Place::Beacon.find(number, field, Blame::Last)?;
            // QUIRK: on a diagonal, any beacon in that quadrant passes.
            let is_ahead = ((beacon.x - here.x).signum(), (beacon.y - here.y).signum()) == heading.step();
            refuse_if(!is_ahead, Blame::Last, "Beacon is not in flight path")?;
            if let Some(place) = place {
                refuse_if(place == beacon, Blame::Last, "Would already be there")?;
                refuse_if(beacon.bearing(place) == heading, Blame::Last, "Already going in that direction")?;
                course = Course::Heading(beacon.bearing(place));
            }
        }
        Ok(Plane { course, delay, ..*plane })
    }
}

impl Command {
    /// The command that these keys give, if they give a whole one.
    pub fn typed(keys: &str) -> Option<Self> {
        let mut prompt = Prompt::default();
        keys.bytes().try_for_each(|key| matches!(prompt.press(key.into()), Typed::Echoed).then_some(()))?;
        if let Typed::Command(command) = prompt.press(b'\n'.into()) { Some(command) } else { None }
    }

    /// The command as the input area spells it out.
    pub fn echo(self) -> String {
        let mut prompt = Prompt::default();
        self.to_string().bytes().for_each(|key| _ = prompt.press(key.into()));
        prompt.echo()
    }

    /// The keys that give this command, without the Enter.
    pub fn keys(self, layout: Layout) -> String {
        let key = |heading: Heading| char::from(layout.directions()[heading.index()]);
        let action = match self.action {
            Action::Mark(Mark::Marked) => "m".into(),
            Action::Mark(Mark::Unmarked) => "u".into(),
            Action::Mark(Mark::Ignored) => "i".into(),
            Action::Altitude(altitude) => format!("a{altitude}"),
            Action::Climb(change) => format!("a{change:+}"),
            Action::Steer(steer, delay) => {
                let turn = match steer {
                    Steer::Course(Course::Circle) => "c".into(),
                    Steer::Course(Course::CircleLeft) => "cl".into(),
                    Steer::Course(Course::Heading(heading)) => format!("t{}", key(heading)),
                    // After a side, `a` starts a delay, so that amount is typed the other way round.
                    Steer::By(steps) => match key(Heading::new(steps.into())) {
                        'a' => format!("tl{}", key(Heading::new(-i32::from(steps)))),
                        amount => format!("tr{amount}"),
                    },
                    Steer::Towards(Place::Beacon, number) => format!("ttb{number}"),
                    Steer::Towards(Place::Gate(GateKind::Exit), number) => format!("tte{number}"),
                    Steer::Towards(Place::Gate(GateKind::Airport), number) => format!("tta{number}"),
                };
                delay.map_or(turn.clone(), |beacon| format!("{turn}@b{beacon}"))
            }
        };
        format!("{}{action}", char::from(b'a' + self.letter.0))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.keys(Layout::Qwerty))
    }
}
