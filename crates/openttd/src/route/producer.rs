//! An industry at a route's stop, and how its production changes from month to month.

use dice::{Dice, Roll};

use super::{Route, Supply};
use crate::{
    Settings,
    economy::{
        Cargo,
        industry::{Life, Service, original, smooth},
    },
};

/// The index among the original economy's levels at which an industry starts.
const FIRST_LEVEL: usize = 2;

/// One cargo that an industry makes.
pub(super) struct Output {
    pub(super) stop: usize,
    pub(super) supply: Supply,
    /// Units each time that it produces, or 0 once it has closed.
    pub(super) rate: i64,
    /// What it has made and not yet offered to a station.
    pub(super) store: i64,
    pub(super) produced_this_month: i64,
    pub(super) transported_this_month: i64,
}

/// A whole industry. A farm has two outputs, which close together.
pub(super) struct Producer {
    /// Indexes of the route's outputs, in the game's order.
    outputs: Vec<usize>,
    /// The rate of a second output that the route does not list. It starts, and is served, like the one that it does.
    unlisted_rate: Option<i64>,
    /// An index of the original economy's levels.
    level: usize,
}

impl Output {
    pub(super) fn all(route: &Route) -> Vec<Self> {
        let output = |stop, supply: Supply| Self {
            stop,
            supply,
            rate: supply.rate,
            store: 0,
            produced_this_month: 0,
            transported_this_month: 0,
        };
        let stops = route.stops.iter().enumerate();
        stops
            .flat_map(|(index, stop)| stop.supplies.iter().map(move |&supply| output(index, supply)))
            .collect()
    }

    fn service(&self) -> Service {
        Service::of(self.transported_this_month, self.produced_this_month)
    }
}

impl Producer {
    /// The industries whose production can change.
    pub(super) fn all(route: &Route, outputs: &[Output]) -> Vec<Self> {
        let mut producers: Vec<Self> = Vec::new();
        for (index, output) in outputs.iter().enumerate() {
            let Supply { cargo, industry: Some(industry), life: Life::Grows | Life::Dwindles, .. } =
                output.supply
            else {
                continue;
            };
            let lacks_it = |producer: &&mut Self| {
                let other = &outputs[producer.outputs[0]];
                producer.unlisted_rate.is_some()
                    && (other.stop, other.supply.industry) == (output.stop, Some(industry))
                    && other.supply.cargo != cargo
            };
            if let Some(farm) = producers.iter_mut().find(lacks_it) {
                let is_first = Cargo::standing_for(industry.outputs[0].0, route.climate) == Some(cargo);
                farm.outputs.insert(usize::from(!is_first), index);
                farm.unlisted_rate = None;
            } else {
                let unlisted_rate = (industry.outputs.len() > 1).then_some(output.rate);
                producers.push(Self { outputs: vec![index], unlisted_rate, level: FIRST_LEVEL });
            }
        }
        producers
    }

    pub(super) fn is_closed(&self, outputs: &[Output]) -> bool {
        outputs[self.outputs[0]].rate == 0
    }

    /// Changes its production by the month that has ended.
    pub(super) fn turn_month(&mut self, outputs: &mut [Output], settings: &Settings, dice: &mut Dice) {
        let stays_open = match settings.economy {
            _ if self.is_closed(outputs) => return,
            0 => self.double_or_halve(outputs, settings, dice),
            1 => self.change_smoothly(outputs, dice),
            _ => true,
        };
        for &index in &self.outputs {
            let output = &mut outputs[index];
            output.rate = if stays_open { output.rate } else { 0 };
            output.produced_this_month = 0;
            output.transported_this_month = 0;
        }
    }

    /// Gives whether it stays open, which it does until every output is at its least.
    fn change_smoothly(&mut self, outputs: &mut [Output], dice: &mut Dice) -> bool {
        for &index in &self.outputs {
            let output = &mut outputs[index];
            output.rate = smooth::changed(output.rate, output.supply.life, output.service(), dice);
        }
        let first = &outputs[self.outputs[0]];
        self.unlisted_rate =
            self.unlisted_rate.map(|rate| smooth::changed(rate, first.supply.life, first.service(), dice));
        self.outputs.iter().map(|&index| outputs[index].rate).chain(self.unlisted_rate).any(|rate| rate > 1)
    }

    /// Gives whether it stays open. All outputs move together, by how well the first is served.
    fn double_or_halve(&mut self, outputs: &mut [Output], settings: &Settings, dice: &mut Dice) -> bool {
        let tiles = original::tiles_by_clock(original::USUAL_TILES, settings);
        if !dice.chance(original::draws_a_month(tiles) * original::picked(original::USUAL_INDUSTRIES)) {
            return true;
        }
        let first = &outputs[self.outputs[0]];
        let [up, down] = original::chances(first.supply.life, first.service());
        let roll = dice.uniform();
        if roll < up {
            self.level = (self.level + 1).min(original::LEVELS.len() - 1);
        } else if roll < up + down {
            let Some(lower) = self.level.checked_sub(1) else { return false };
            self.level = lower;
        }
        for &index in &self.outputs {
            outputs[index].rate = original::rate(outputs[index].supply.rate, original::LEVELS[self.level]);
        }
        true
    }
}
