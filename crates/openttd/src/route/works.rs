//! What must be built for a route, on flat grass.

use crate::{
    Rules, Settings,
    economy::{
        construction::{Airport, Infrastructure, Item},
        payment::Inflation,
    },
    vehicles::{Mode, RailType},
};

/// The size of a line.
#[derive(Clone, Debug)]
pub(crate) struct Works {
    pub(crate) mode: Mode,
    pub(crate) rail: RailType,
    pub(crate) airport: Airport,
    /// From the depot to the far end.
    pub(crate) tiles: i64,
    /// 2 for a railway with a signalled track each way.
    pub(crate) tracks: i64,
    /// Each stop's platforms, and their length.
    pub(crate) stops: Vec<(i64, i64)>,
}

impl Works {
    /// Each item, and how many. A ship is taken to have open water.
    fn items(&self) -> Vec<(Item, i64)> {
        let (rail, tiles, stops) = (self.rail, self.tiles, self.stops.len() as i64);
        match self.mode {
            Mode::Train => {
                let track =
                    self.tracks * (tiles - 1 - self.stops.iter().map(|(_, length)| length).sum::<i64>());
                let land = 1 + track + self.stops.iter().map(|(count, length)| count * length).sum::<i64>();
                // A signal for each train's length.
                let signals = if self.tracks > 1 { track / (self.stops[0].1 + 1) } else { 0 };
                let line = [
                    (Item::RailDepot(rail), 1),
                    (Item::Track(rail), track),
                    (Item::Signal, signals),
                    (Item::Grass, land),
                ];
                let station = |&(count, length): &(i64, i64)| (Item::RailStation(rail, count, length), 1);
                self.stops.iter().map(station).chain(line).collect()
            }
            Mode::Road => {
                vec![
                    (Item::RoadDepot, 1),
                    (Item::Road, tiles - 1),
                    (Item::StopOnRoad, stops),
                    (Item::Grass, tiles),
                ]
            }
            Mode::Ship => vec![(Item::ShipDepot, 1), (Item::Dock, stops)],
            Mode::Aircraft => {
                vec![(Item::Airport(self.airport), stops), (Item::Grass, stops * self.airport.tiles)]
            }
        }
    }

    pub(crate) fn cost(&self, settings: &Settings, inflation: Inflation, rules: Rules) -> i64 {
        self.items().into_iter().map(|(item, count)| count * item.cost(settings, inflation, rules)).sum()
    }

    /// What it adds to a month's upkeep. That is more than its own, as it makes all that is `owned` dearer too.
    pub(crate) fn upkeep(&self, owned: Infrastructure, settings: &Settings, inflation: Inflation) -> i64 {
        if settings.maintenance == 0 {
            return 0;
        }
        let mut with_it = owned;
        self.items().into_iter().for_each(|(item, count)| with_it.add(item, count));
        with_it.upkeep(settings, inflation) - owned.upkeep(settings, inflation)
    }
}
