//! Ferion's campaign: fleets that follow orders by the day, and the battles that come of it.

mod outlook;
mod play;
mod read;
mod story;
#[cfg(test)]
mod tests;

use std::fmt;

pub use outlook::{Holder, Outlook, PlanetOutlook, PlayerOutlook};
pub use story::{FleetView, GroupView, News, PlanetView, Story};

use super::{
    Group,
    rules::{Formula, Ministers, Planet},
};

/// Two or three coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Place([Option<i32>; 3]);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().flatten().map(i32::to_string).collect::<Vec<_>>().join(":"))
    }
}

#[derive(Clone, Debug)]
struct Player {
    name: String,
    ministers: Ministers,
    /// What Orin has a captured planet build.
    conquest_queue: Vec<String>,
}

#[derive(Clone, Debug)]
struct World {
    name: String,
    at: Place,
    owner: usize,
    planet: Planet,
    queue: Vec<String>,
}

#[derive(Clone, Debug)]
struct Fleet {
    name: String,
    owner: usize,
    at: Place,
    groups: Vec<Group>,
}

/// What a fleet does in a day.
#[derive(Clone, Copy, Debug)]
struct Step {
    to: Place,
    attacks: bool,
}

#[derive(Clone, Debug)]
struct Order {
    day: u64,
    fleet: usize,
    steps: Vec<Step>,
}

/// A campaign that has been checked and can be played.
#[derive(Clone, Debug)]
pub struct Campaign {
    players: Vec<Player>,
    worlds: Vec<World>,
    fleets: Vec<Fleet>,
    /// By day.
    orders: Vec<Order>,
    formula: Option<Formula>,
    is_interleaved: Option<bool>,
}

impl Campaign {
    /// The players' names.
    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|player| player.name.as_str())
    }

    fn world_at(&self, place: Place) -> Option<usize> {
        self.worlds.iter().position(|world| world.at == place)
    }

    fn name_of(&self, place: Place) -> String {
        match self.world_at(place).map(|world| &self.worlds[world].name) {
            Some(name) if *name != place.to_string() => format!("{name} ({place})"),
            _ => place.to_string(),
        }
    }
}
