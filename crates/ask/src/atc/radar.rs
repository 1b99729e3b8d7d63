//! What the radar shows, for the front ends that draw it themselves.

use atc::{Cause, Cell, Command, Field, Game, Gate, GateKind, Loss, Plane};
use schemars::JsonSchema;
use serde::Serialize;

/// A field. `x` grows to the east and `y` to the south, from 0 at the top left.
#[derive(Serialize, JsonSchema)]
pub struct RadarMap {
    /// In cells, the border included.
    pub width: i16,
    /// In cells, the border included.
    pub height: i16,
    /// The seconds between updates.
    pub update: u32,
    /// A new plane comes about once in this many updates.
    pub newplane: u32,
    /// The exits, in the order of their numbers.
    pub exits: Vec<RadarGate>,
    /// The airports, in the order of their numbers.
    pub airports: Vec<RadarGate>,
    /// Each beacon's `x` and `y`.
    pub beacons: Vec<[i16; 2]>,
    /// The two ends of each airway.
    pub lines: Vec<[[i16; 2]; 2]>,
}

/// An exit or an airport.
#[derive(Serialize, JsonSchema)]
pub struct RadarGate {
    /// Its column.
    pub x: i16,
    /// Its row.
    pub y: i16,
    /// The heading of planes that enter, take off or land there, in degrees.
    pub heading: u16,
}

/// The radar after one update.
#[derive(Serialize, JsonSchema)]
pub struct RadarFrame {
    /// The updates so far.
    pub clock: u64,
    /// The planes that have arrived.
    pub safe: u64,
    /// The planes in the air, and then those that wait at airports.
    pub planes: Vec<RadarPlane>,
    /// The commands that are given before the next update, in words.
    pub commands: Vec<String>,
    /// The game's message, if it is lost.
    pub loss: Option<String>,
}

/// A plane that the radar or its panel shows.
#[derive(Serialize, JsonSchema)]
pub struct RadarPlane {
    /// Its letter, in upper case for a prop.
    pub name: String,
    /// Its column.
    pub x: i16,
    /// Its row.
    pub y: i16,
    /// In thousands of feet.
    pub altitude: u8,
    /// In degrees, clockwise from north.
    pub heading: u16,
    /// The altitude that it has been told to reach.
    pub cleared: u8,
    /// The moves that it has left.
    pub fuel: i16,
    /// Where it is bound, such as `exit 2`.
    pub destination: String,
    /// False while it waits at an airport.
    pub is_flying: bool,
    /// Whether the game was lost through it.
    pub is_lost: bool,
}

impl RadarMap {
    /// The map of a field.
    pub fn of(field: &Field) -> Self {
        let place = |cell: Cell| [cell.x, cell.y];
        let gate =
            |gate: &Gate| RadarGate { x: gate.cell.x, y: gate.cell.y, heading: gate.heading.degrees() };
        Self {
            width: field.width,
            height: field.height,
            update: field.update,
            newplane: field.newplane,
            exits: field.gates_of(GateKind::Exit).iter().map(gate).collect(),
            airports: field.gates_of(GateKind::Airport).iter().map(gate).collect(),
            beacons: field.beacons.iter().copied().map(place).collect(),
            lines: field.lines.iter().map(|ends| ends.map(place)).collect(),
        }
    }
}

impl RadarPlane {
    fn of(plane: &Plane, is_flying: bool, loss: Option<Loss>) -> Self {
        Self {
            name: plane.callsign.to_string(),
            x: plane.pose.cell.x,
            y: plane.pose.cell.y,
            altitude: plane.pose.altitude,
            heading: plane.pose.heading.degrees(),
            cleared: plane.cleared,
            fuel: plane.fuel,
            destination: plane.destination.to_string(),
            is_flying,
            is_lost: loss.is_some_and(|loss| {
                loss.plane == plane.callsign || loss.cause == Cause::Collision(plane.callsign)
            }),
        }
    }
}

impl RadarFrame {
    /// What a game shows now, with the commands that are given next.
    pub fn of(game: &Game, commands: &[Command]) -> Self {
        let sky = game.seen();
        let flying = sky.flying().map(|plane| RadarPlane::of(plane, true, game.loss()));
        Self {
            clock: sky.clock,
            safe: sky.safe,
            planes: flying
                .chain(sky.parked().map(|plane| RadarPlane::of(plane, false, game.loss())))
                .collect(),
            commands: commands.iter().map(|command| command.echo()).collect(),
            loss: game.loss().map(|loss| loss.to_string()),
        }
    }
}

#[test]
fn the_planes_that_the_games_message_names_are_the_lost_ones() {
    let field = Field::parse(include_str!("../../../../examples/atc/rush-hour.field")).unwrap();
    let field = std::sync::Arc::new(field);
    let mut collisions = 0;
    for seed in 1..200 {
        let mut game = Game::new(field.clone(), seed);
        while game.loss().is_none() {
            game.update();
        }
        let frame = RadarFrame::of(&game, &[]);
        let message = frame.loss.unwrap();
        for plane in frame.planes {
            assert_eq!(plane.is_lost, message.contains(&format!("'{}'", plane.name)), "{message}");
        }
        collisions += u32::from(message.contains("collided"));
    }
    assert!(collisions > 0);
}
