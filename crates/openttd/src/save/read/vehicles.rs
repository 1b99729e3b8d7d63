//! Vehicles and their orders, both of which are stored as chains.

use std::{collections::BTreeMap, sync::Arc};

use diagnostic::Result;

use crate::{
    save::{
        Goal, Loading, Order, Save, Service, Spot, Stop, Unit, Vehicle,
        file::{Item, damaged},
    },
    vehicles::Mode,
};

/// By a record's `type`: the struct that holds it, and what the game calls one.
const KINDS: [(Mode, &str, &str); 4] = [
    (Mode::Train, "train", "Train"),
    (Mode::Road, "roadveh", "Road Vehicle"),
    (Mode::Ship, "ship", "Ship"),
    (Mode::Aircraft, "aircraft", "Aircraft"),
];

/// The type of the order that a vehicle has while it stands at a station.
const LOADING: i64 = 3;

/// The game allows no more.
const MOST_ORDERS: usize = 254;

/// A thing, and the index of the next.
type Link<T> = (T, Option<usize>);

/// Links by their index, until they are taken.
struct Links<T>(Vec<(usize, Option<Link<T>>)>);

impl<T> Default for Links<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Links<T> {
    /// Takes out a chain. Nothing can be taken twice, so one that loops ends in an error.
    fn take(&mut self, mut next: Option<usize>, what: &str) -> Result<Vec<T>> {
        let mut chain = Vec::new();
        while let Some(index) = next {
            let place = self.0.binary_search_by_key(&index, |&(index, _)| index).ok();
            let link = place.and_then(|place| self.0[place].1.take());
            let (thing, after) =
                link.ok_or_else(|| damaged(format!("a chain of {what} loops or breaks off")))?;
            chain.push(thing);
            next = after;
        }
        Ok(chain)
    }
}

#[derive(Default)]
pub(super) struct Loose {
    units: Links<Unit>,
    orders: Links<Order>,
    /// Each list's own orders, from OpenTTD 15 on, or else its first order.
    lists: BTreeMap<usize, (Vec<Order>, Option<usize>)>,
    leaders: Vec<(usize, Vehicle)>,
}

fn stop(order: Item) -> Stop {
    let flags = order.word("flags");
    Stop {
        station: order.get("dest"),
        loading: match flags >> 4 & 7 {
            0 | 1 => Loading::WhatWaits,
            2 => Loading::FullOfAll,
            3 => Loading::FullOfAny,
            _ => Loading::Nothing,
        },
        unloads: flags & 4 == 0,
        transfers: flags & 2 != 0,
        unloads_all: flags & 1 != 0,
        refits: order.byte("refit_cargo") < 254,
    }
}

fn order(version: u16, order: Item) -> Order {
    /// The condition that always holds, in the top bits of a jump's `dest`.
    const ALWAYS: usize = 5;
    let kind = order.word("type");
    let flags = order.word("flags");
    let dest = order.get("dest");
    let to_nearest_depot = if version >= 331 { 0x10 } else { 0x20 };
    let goal = match kind & 15 {
        1 if kind & 0x80 != 0 => Goal::Via(dest),
        1 => Goal::Stop(stop(order)),
        2 => Goal::Depot { id: (flags & to_nearest_depot == 0).then_some(dest), only_if_due: flags & 1 != 0 },
        6 => Goal::Waypoint(dest),
        7 => Goal::Jump { to: (flags & 255) as usize, is_certain: dest >> 11 == ALWAYS },
        8 => Goal::Noted(dest),
        _ => Goal::Nowhere,
    };
    let is_fixed = |bit: i64| flags & bit != 0;
    Order {
        goal,
        travel: Some(order.long("travel_time")).filter(|&ticks| ticks > 0 && !is_fixed(0x80)),
        wait: Some(order.long("wait_time")).filter(|&ticks| ticks > 0 && !is_fixed(8)),
        hold: if matches!(goal, Goal::Stop(_)) && is_fixed(8) { order.long("wait_time") } else { 0 },
    }
}

/// The game keeps an order to something that has been demolished for a while.
fn checked(order: Order, save: &Save) -> Order {
    let goal = match order.goal {
        Goal::Stop(Stop { station, .. }) | Goal::Noted(station) | Goal::Via(station)
            if !save.stations.contains_key(&station) =>
        {
            Goal::Nowhere
        }
        Goal::Waypoint(id) if !save.waypoints.contains_key(&id) => Goal::Nowhere,
        Goal::Depot { id, only_if_due } => {
            Goal::Depot { id: id.filter(|id| save.depots.contains_key(id)), only_if_due }
        }
        goal => goal,
    };
    Order { goal, ..order }
}

fn service(common: Item, save: &Save) -> Service {
    const IS_PERCENT: i64 = 1 << 9;
    let interval = common.word("service_interval");
    match common.long("vehicle_flags") & IS_PERCENT != 0 {
        true => Service::AfterPercent(interval),
        // On the wallclock it is in minutes, each of which is a month.
        false => Service::AfterDays(interval * if save.settings.wallclock == 1 { 30 } else { 1 }),
    }
}

impl Loose {
    pub(super) fn order(&mut self, version: u16, id: usize, record: Item) {
        self.orders.0.push((id, Some((order(version, record), record.reference("next")))));
    }

    pub(super) fn order_list(&mut self, version: u16, id: usize, list: Item) {
        let orders = match ["orders", "order_vector"].into_iter().find(|name| list.has(name)) {
            Some(name) => {
                (list.items(name).take(MOST_ORDERS).map(|record| order(version, record)).collect(), None)
            }
            None => (Vec::new(), list.reference("first")),
        };
        self.lists.insert(id, orders);
    }

    /// `today` is on the economy's clock.
    pub(super) fn vehicle(&mut self, save: &Save, today: i64, id: usize, record: Item) {
        let Some(&(mode, part, called)) = KINDS.get(record.get::<usize>("type")) else { return };
        let Some((own, common)) = record.item(part).and_then(|own| Some((own, own.item("common")?))) else {
            return;
        };
        let subtype = common.byte("subtype");
        let is_leader = match mode {
            Mode::Train | Mode::Road => subtype & 1 == 1,
            Mode::Ship => true,
            Mode::Aircraft => subtype <= 2,
        };
        // A rear engine has the bit of a multiple unit without that of an engine.
        let is_rear_or_articulated = subtype & 0x28 == 0x20 || subtype & 2 != 0;
        let unit = Unit {
            engine: common.get("engine_type"),
            is_bought: is_leader || mode == Mode::Train && !is_rear_or_articulated,
            value: common.money("value"),
            slot: common.get("cargo_type"),
            capacity: common.word("cargo_cap"),
            load: common.list::<u32>("cargo.action_counts").take(3).map(i64::from).sum(),
        };
        self.units.0.push((id, Some((unit, common.reference("next")))));
        if !is_leader {
            return;
        }
        let number = common.word("unitnumber");
        let status = common.byte("vehstatus");
        // An aircraft can be off the map, and older saves store that without a sign.
        let position = |name| i64::from((common.get::<i64>(name) as i32).max(0)) / 16;
        let vehicle = Vehicle {
            name: common.text("name").unwrap_or_else(|| format!("{called} {number}")),
            mode,
            owner: common.get::<u8>("owner").into(),
            number,
            spot: match mode {
                Mode::Aircraft => Spot(position("x_pos"), position("y_pos")),
                _ => save.map.spot(common.long("tile")),
            },
            age: common.long("age"),
            max_age: common.long("max_age"),
            economy_age: common.long(if common.has("economy_age") { "economy_age" } else { "age" }),
            build_year: common.long("build_year"),
            reliability: common.word("reliability"),
            decay: common.word("reliability_spd_dec"),
            days_since_service: (today - i64::from(common.get::<i32>("date_of_last_service"))).max(0),
            service: service(common, save),
            speed: common.word("cur_speed") / mode.units_a_kmish(),
            profits: [common.money("profit_this_year"), common.money("profit_last_year")],
            is_stopped: status & 2 != 0,
            is_crashed: status & 128 != 0,
            is_lost: common.long("vehicle_flags") & 128 != 0,
            loading_at: (common.word("current_order.type") & 15 == LOADING)
                .then(|| common.get("last_station_visited")),
            order_ticks: common.get::<i64>("current_order_time").clamp(0, u32::MAX.into()),
            pieces: if mode == Mode::Train { own.word("track") as u8 & 63 } else { 0 },
            direction: common.get::<u8>("direction") & 7,
            units: Vec::new(),
            orders: Arc::default(),
            order_list: common.reference("orders"),
            current_order: common.get("cur_real_order_index"),
        };
        self.leaders.push((id, vehicle));
    }

    pub(super) fn link(mut self, save: &mut Save) -> Result<()> {
        let mut lists = BTreeMap::<usize, Arc<[Order]>>::new();
        for (id, (own, first)) in self.lists {
            let orders = own.into_iter().chain(self.orders.take(first, "orders")?);
            lists.insert(id, orders.map(|order| checked(order, save)).take(MOST_ORDERS).collect());
        }
        for (id, mut vehicle) in self.leaders {
            vehicle.units = self.units.take(Some(id), "vehicles")?;
            if let Some(list) = vehicle.order_list {
                vehicle.orders =
                    lists.get(&list).ok_or_else(|| damaged("a vehicle's orders are not there"))?.clone();
            }
            vehicle.loading_at.take_if(|station| !save.stations.contains_key(station));
            save.vehicles.insert(id, vehicle);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_that_loops_ends_in_an_error() {
        let mut links = Links(vec![(3, Some(((), Some(8)))), (8, Some(((), Some(3))))]);

        assert!(links.take(Some(3), "orders").unwrap_err().message.contains("a chain of orders loops"));
    }
}
