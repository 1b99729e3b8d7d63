//! The attacks that meet no enemy, however a campaign goes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    model::{Campaign, Place, Step},
    play::{Clash, Observer, War},
};
use crate::engine::{Fought, Side};

/// Who was where, and when.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Visit {
    day: u64,
    player: usize,
    place: Place,
}

/// What came of the attacks in one playing, or in many.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Attacks {
    /// Those that found nobody, each with its fleet.
    idle: BTreeSet<(Visit, usize)>,
    fought: BTreeSet<Visit>,
}

impl Observer for Attacks {
    fn battle(&mut self, war: &War, clash: Clash) -> Fought {
        let visit = |side| Visit { day: war.day, player: clash.players[side], place: clash.place };
        self.fought.extend(Side::BOTH.map(visit));
        Ok(())
    }

    fn step(&mut self, war: &War, fleet: usize, step: Step) {
        if step.attacks && war.fleets[fleet].has_ships() {
            let player = war.campaign.fleets[fleet].owner;
            self.idle.insert((Visit { day: war.day, player, place: step.to }, fleet));
        }
    }
}

impl Attacks {
    pub(super) fn merge(&mut self, other: Self) {
        self.idle.extend(other.idle);
        self.fought.extend(other.fought);
    }

    /// A sentence for each attack that led to a battle in no playing.
    pub(super) fn always_idle(&self, campaign: &Campaign) -> Vec<String> {
        let sentence = |&(Visit { day, player, place }, fleet): &(Visit, usize)| {
            let cause = match campaign.world_at(place) {
                Some(_) => format!("{} holds that planet then", campaign.players[player].name),
                None => "there is no planet at that place".into(),
            };
            format!(
                "On day {day}, {} never finds an enemy at {}: {cause}, and no enemy fleet is there.",
                campaign.fleets[fleet].name,
                campaign.name_of(place)
            )
        };
        self.idle.iter().filter(|(visit, _)| !self.fought.contains(visit)).map(sentence).collect()
    }
}
