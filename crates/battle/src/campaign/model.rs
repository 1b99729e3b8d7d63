//! A campaign that has been checked: its players, planets, fleets and orders.

use std::fmt;

use diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::rules::ferion::{Group, Ministers, Planet, Switches};

/// Two or three coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Place(pub(super) [Option<i32>; 3]);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().flatten().map(i32::to_string).collect::<Vec<_>>().join(":"))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub(super) name: String,
    pub(super) ministers: Ministers,
    /// What Orin has a captured planet build.
    pub(super) conquest_queue: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct World {
    pub(super) name: String,
    pub(super) at: Place,
    pub(super) owner: usize,
    pub(super) planet: Planet,
    pub(super) queue: Vec<String>,
    /// What its entry leaves out, which matters if it is attacked.
    pub(super) warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub(super) struct Fleet {
    pub(super) name: String,
    pub(super) owner: usize,
    pub(super) at: Place,
    pub(super) groups: Vec<Group>,
    /// What in its groups is probably not meant.
    pub(super) warnings: Vec<Diagnostic>,
}

/// What a fleet does in a day.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) to: Place,
    pub(super) attacks: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Order {
    pub(super) day: u64,
    pub(super) fleet: usize,
    pub(super) steps: Vec<Step>,
}

/// A campaign that has been checked and can be played.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub(super) players: Vec<Player>,
    pub(super) worlds: Vec<World>,
    pub(super) fleets: Vec<Fleet>,
    /// By day.
    pub(super) orders: Vec<Order>,
    pub(super) switches: Switches,
}

impl Campaign {
    /// The players' names.
    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|player| player.name.as_str())
    }

    pub(super) fn world_at(&self, place: Place) -> Option<usize> {
        self.worlds.iter().position(|world| world.at == place)
    }

    /// The same campaign under each other reading of one of the game's open rules, with its switch.
    pub(super) fn other_readings(&self) -> impl Iterator<Item = (String, Self)> {
        self.switches.others().into_iter().flat_map(move |(key, others)| {
            others
                .into_iter()
                .map(move |(value, switches)| (format!("{key} = {value}"), Self { switches, ..self.clone() }))
        })
    }

    pub(super) fn name_of(&self, place: Place) -> String {
        match self.world_at(place).map(|world| &self.worlds[world].name) {
            Some(name) if *name != place.to_string() => format!("{name} ({place})"),
            _ => place.to_string(),
        }
    }
}
