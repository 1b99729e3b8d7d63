//! Vehicles, and their orders.

use std::{collections::BTreeMap, sync::Arc};

use super::{Save, Slot, Spot};
use crate::vehicles::Mode;

#[derive(Debug)]
pub struct Vehicle {
    pub name: String,
    pub mode: Mode,
    pub owner: usize,
    pub number: i64,
    pub spot: Spot,
    /// On the calendar, as `max_age` is.
    pub age: i64,
    pub max_age: i64,
    /// On the economy's clock, which its profits follow.
    pub economy_age: i64,
    pub build_year: i64,
    /// Out of 65,535.
    pub reliability: i64,
    /// What its reliability loses in a day.
    pub decay: i64,
    pub days_since_service: i64,
    pub service: Service,
    pub speed: i64,
    /// This year's and last year's, in 256ths.
    pub profits: [i64; 2],
    pub is_stopped: bool,
    pub is_crashed: bool,
    pub is_lost: bool,
    /// The station where it stands to load or unload.
    pub loading_at: Option<usize>,
    /// The ticks since it last arrived or left.
    pub order_ticks: i64,
    /// For a train that is not in a depot or a tunnel or on a bridge, a bit for the piece of track under its head.
    pub pieces: u8,
    /// Clockwise from 0 for north.
    pub direction: u8,
    /// From front to back.
    pub units: Vec<Unit>,
    pub orders: Arc<[Order]>,
    /// The list of those orders, which vehicles that share them have in common.
    pub order_list: Option<usize>,
    /// The place among them of the one that it follows now.
    pub current_order: usize,
}

/// When a vehicle looks for a depot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    AfterDays(i64),
    /// Once it has lost this much of its model's reliability.
    AfterPercent(i64),
}

/// An engine, a wagon, or an aircraft's second hold.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub engine: usize,
    /// Whether it was bought by itself, unlike a rear engine or a hold.
    pub is_bought: bool,
    pub value: i64,
    pub slot: Slot,
    pub capacity: i64,
    pub load: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub goal: Goal,
    /// The ticks that the latest trip here took, unless the player has fixed the figure.
    pub travel: Option<i64>,
    /// Likewise the ticks of the latest stay.
    pub wait: Option<i64>,
    /// The ticks for which a timetable holds a vehicle here.
    pub hold: i64,
}

/// Where an order sends a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Stop(Stop),
    /// A stop on the way, which the game has noted by itself.
    Noted(usize),
    /// Through a station, without stopping.
    Via(usize),
    Waypoint(usize),
    /// `None` for the nearest, or for a hangar.
    Depot {
        id: Option<usize>,
        only_if_due: bool,
    },
    /// To another place in the list, if a condition holds.
    Jump {
        to: usize,
        is_certain: bool,
    },
    /// To something that has been demolished.
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stop {
    pub station: usize,
    pub loading: Loading,
    pub unloads: bool,
    /// Whether it leaves its cargo for another vehicle.
    pub transfers: bool,
    /// Whether it unloads even what is not accepted.
    pub unloads_all: bool,
    pub refits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loading {
    Nothing,
    WhatWaits,
    /// It waits until the holds of one cargo are full.
    FullOfAny,
    FullOfAll,
}

impl Stop {
    /// What a vehicle does at a station for which it has no special order.
    pub fn plain(station: usize) -> Self {
        Self {
            station,
            loading: Loading::WhatWaits,
            unloads: true,
            transfers: false,
            unloads_all: false,
            refits: false,
        }
    }

    pub fn loads(self) -> bool {
        self.loading != Loading::Nothing
    }

    pub fn waits_for_full_load(self) -> bool {
        self.loading >= Loading::FullOfAny
    }
}

impl Goal {
    /// What the vehicle does there, if it stops at a station.
    pub fn stop(self) -> Option<Stop> {
        match self {
            Self::Stop(stop) => Some(stop),
            Self::Noted(station) => Some(Stop::plain(station)),
            _ => None,
        }
    }
}

impl Vehicle {
    /// The stations that the player has put in its orders, with those that it only passes.
    pub fn ordered_stations(&self) -> impl Iterator<Item = usize> {
        self.orders.iter().filter_map(|order| match order.goal {
            Goal::Stop(Stop { station, .. }) | Goal::Via(station) => Some(station),
            _ => None,
        })
    }

    /// Whether it can earn anything. One that cannot is the player's own device, such as a train that works a signal.
    pub fn is_carrier(&self) -> bool {
        self.units.iter().any(|unit| unit.capacity > 0)
            && self.orders.iter().any(|order| order.goal.stop().is_some())
    }

    /// Whether it is old enough for the game to judge it by its profit.
    pub fn is_grown(&self) -> bool {
        self.economy_age > 730
    }

    /// In pounds.
    pub fn profit_this_year(&self) -> i64 {
        self.profits[0] >> 8
    }

    /// In pounds.
    pub fn profit_last_year(&self) -> i64 {
        self.profits[1] >> 8
    }

    /// Its capacity and load of each cargo.
    pub fn cargo(&self) -> BTreeMap<Slot, [i64; 2]> {
        let mut cargo = BTreeMap::<_, [i64; 2]>::new();
        for unit in self.units.iter().filter(|unit| unit.capacity > 0) {
            let sums = cargo.entry(unit.slot).or_default();
            *sums = [sums[0] + unit.capacity, sums[1] + unit.load];
        }
        cargo
    }

    /// What it would sell for.
    pub fn value(&self) -> i64 {
        self.units.iter().map(|unit| unit.value).fold(0, i64::saturating_add)
    }

    /// In pounds a year, unless a NewGRF has changed a part of it.
    pub fn running_cost(&self, save: &Save) -> Option<i64> {
        let cost = |unit: &Unit| Some(save.engine(unit.engine)?.running_cost(&save.settings, save.inflation));
        self.units.iter().filter(|unit| unit.is_bought).map(cost).sum::<Option<i64>>().map(|sum| sum >> 8)
    }
}
