//! A short course of set skies, which wait for the player.

use std::sync::Arc;

use crate::{
    Action, Callsign, Cell, Command, Console, Course, Field, Game, Heading, Keyboard, Layout, Letter, Plane,
    Pose, Steer, game::new_plane,
};

const FIELD: &str = "update = 5; newplane = 1; width = 20; height = 13;
exit: (0 3 d) (19 3 a) (10 12 w); airport: (14 9 d); beacon: (10 3);
line: [(1 3) (18 3)] [(10 4) (10 11)];";

/// The airport's place among the field's gates. An exit's is its number.
const AIRPORT: usize = 3;

const NORTH: i32 = 0;
const EAST: i32 = 2;
const WEST: i32 = 6;

/// A plane as a lesson starts with it.
#[derive(Clone, Copy)]
struct Start {
    /// In upper case for a prop.
    name: u8,
    at: [i16; 2],
    altitude: u8,
    heading: i32,
    home: usize,
    fuel: i16,
}

const JET: Start = Start { name: b'a', at: [0, 0], altitude: 7, heading: EAST, home: 1, fuel: 33 };

/// An order that a lesson is about, and what to say if the player did without it.
struct Practises(fn(Action) -> bool, &'static str);

/// One sky to clear.
pub struct Lesson {
    /// What a player types to choose it.
    pub name: &'static str,
    /// What it teaches.
    pub title: &'static str,
    /// What the player is told.
    pub briefing: &'static str,
    planes: &'static [Start],
    practises: Option<Practises>,
    /// One way through it: commands, and numbers of updates.
    solution: &'static str,
}

/// How a lesson has ended.
pub struct Verdict {
    /// Whether the player may go on to the next.
    pub is_passed: bool,
    /// What happened, and the rule behind it.
    pub text: String,
}

/// The course, in order.
pub const LESSONS: [Lesson; 8] = [
    Lesson {
        name: "exit",
        title: "Leaving by an exit",
        briefing: "`a7` is plane a, at 7,000 feet. It must leave by exit 2, at 9,000 feet. Type `aa9` and Enter to make it \
            climb, and `atte2` and Enter to turn it towards exit 2. Then press Enter alone for each move.",
        planes: &[Start { at: [4, 6], home: 2, ..JET }],
        practises: None,
        solution: "aa9 atte2 6",
    },
    Lesson {
        name: "landing",
        title: "Landing",
        briefing: "Plane a must land at airport 0, flying east as its runway points. It descends 1,000 feet a move. Type \
            `aa1`, and press Enter until it is in the cell before the airport. Then type `aa0` for the last move.",
        planes: &[Start { at: [8, 9], altitude: 3, home: AIRPORT, ..JET }],
        practises: None,
        solution: "aa1 5 aa0 1",
    },
    Lesson {
        name: "take-off",
        title: "Taking off",
        briefing: "Plane a waits at the airport until you give it an altitude, so type `aa9`. Once it is in the air, turn it \
            north-west with `at` and a direction. The directions are the keys around s. When it is level with exit 0, type `atte0`.",
        planes: &[Start { at: [14, 9], altitude: 0, home: 0, ..JET }],
        practises: None,
        solution: "aa9 1 atq 6 atte0 10",
    },
    Lesson {
        name: "props",
        title: "Props and jets",
        briefing: "A capital letter is a prop, which moves only at every second update. So jet b is catching up with prop A. \
            Take b down to 7,000 feet to pass below it, where A hides it, and back up to 9,000 feet once it is two cells ahead.",
        planes: &[
            Start { name: b'A', at: [8, 3], altitude: 9, ..JET },
            Start { name: b'b', at: [5, 3], altitude: 9, ..JET },
        ],
        practises: None,
        solution: "ba7 10 ba9 11",
    },
    Lesson {
        name: "conflict",
        title: "A conflict",
        briefing: "These two will meet head on. Planes collide within one cell and 1,000 feet, so 8,000 feet is not enough. \
            Take one of them down by 2,000 feet, and up again when they have passed.",
        planes: &[
            Start { at: [4, 3], altitude: 9, ..JET },
            Start { name: b'b', at: [16, 3], altitude: 9, heading: WEST, home: 0, ..JET },
        ],
        practises: None,
        solution: "ba7 7 ba9 9",
    },
    Lesson {
        name: "beacons",
        title: "Beacons and delayed orders",
        briefing: "A turn can wait for a beacon that is ahead, which leaves you free for other planes. Type `aa9`, and then \
            `atte2@b0`: turn towards exit 2 at beacon 0. The plane then needs nothing more from you.",
        planes: &[Start { at: [3, 3], home: 2, ..JET }],
        practises: Some(Practises(
            |action| matches!(action, Action::Steer(_, Some(_))),
            "this lesson is about a turn that waits. End the turn with `@b0`.",
        )),
        solution: "aa9 atte2@b0 16",
    },
    Lesson {
        name: "holding",
        title: "Holding",
        briefing: "Plane a is too high to land in the three moves that are left. Type `ac` to make it circle, and `aa1`. A \
            circle takes four moves. When the plane points at the runway again, type `atta0`, and land it.",
        planes: &[Start { at: [11, 9], altitude: 5, home: AIRPORT, ..JET }],
        practises: Some(Practises(
            |action| matches!(action, Action::Steer(Steer::Course(Course::Circle | Course::CircleLeft), _)),
            "this lesson is about circling. Type `ac`.",
        )),
        solution: "ac aa1 4 atta0 2 aa0 1",
    },
    Lesson {
        name: "fuel",
        title: "Fuel",
        briefing: "Each move takes fuel. Plane a has enough for six, and it is flying away from exit 2. A plane turns only \
            90° in a move, so there is no time to lose. Climb, turn it south-east at once, and correct its course at the end.",
        planes: &[Start { at: [6, 8], heading: NORTH, home: 2, fuel: 6, ..JET }],
        practises: None,
        solution: "aa9 atc 4 atte2 1",
    },
];

impl Start {
    fn plane(self, field: &Field) -> Plane {
        let letter = Letter::new(self.name).expect("a plane has a letter");
        let callsign = Callsign { letter, is_prop: self.name.is_ascii_uppercase() };
        let [x, y] = self.at;
        let pose = Pose { cell: Cell { x, y }, altitude: self.altitude, heading: Heading::new(self.heading) };
        let new = new_plane(field, callsign, field.gates[AIRPORT], field.gates[self.home]);
        Plane { pose, cleared: self.altitude, course: Course::Heading(pose.heading), fuel: self.fuel, ..new }
    }
}

impl Lesson {
    /// Its sky.
    pub fn start(&self, keyboard: Keyboard) -> Console {
        let field = Arc::new(Field::parse(FIELD).expect("the lessons' field is valid"));
        Console::of(Game::set(field.clone(), self.planes.iter().map(|start| start.plane(&field))), keyboard)
    }

    /// The next step of its solution, as long as the player has kept to that.
    pub fn hint(&self, console: &Console, layout: Layout) -> Option<String> {
        let step = |step: &str| step.parse().map_or(format!("{step}\n"), |updates| "\n".repeat(updates));
        let keys = String::from_iter(self.solution.split(' ').map(step));
        Some(match Command::typed(keys.strip_prefix(console.history())?.lines().next()?) {
            Some(command) => format!("Type {} and Enter.", command.keys(layout)),
            None => "Press Enter.".into(),
        })
    }

    /// `None` while it goes on.
    pub fn verdict(&self, console: &Console) -> Option<Verdict> {
        if let Some(loss) = console.game().loss() {
            return Some(Verdict { is_passed: false, text: format!("{loss} {}", loss.cause.rule()) });
        } else if console.game().sky().safe < self.planes.len() as u64 {
            return None;
        }
        let given = || console.history().lines().filter_map(Command::typed);
        Some(match &self.practises {
            Some(Practises(is_it, lack)) if !given().any(|command| is_it(command.action)) => {
                Verdict { is_passed: false, text: format!("The plane is safe, but {lack}") }
            }
            _ => Verdict { is_passed: true, text: "Well done. Every plane is safe.".into() },
        })
    }
}
