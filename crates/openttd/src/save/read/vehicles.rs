//! Vehicles and their orders, both of which are stored as chains.

use std::{collections::BTreeMap, sync::Arc};

use diagnostic::Result;

use crate::{
    TICKS_A_DAY,
    save::{
        Save, Stop, Unit, Vehicle,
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

const TO_STATION: i64 = 1;
const LOADING: i64 = 3;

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
    orders: Links<Option<Stop>>,
    /// Each list's own stops, from OpenTTD 15 on, or else its first order.
    lists: BTreeMap<usize, (Vec<Stop>, Option<usize>)>,
    /// Each vehicle, and its list of orders.
    leaders: Vec<(usize, Vehicle, Option<usize>)>,
}

fn stop(order: Item) -> Option<Stop> {
    let flags = order.byte("flags");
    (order.byte("type") & 15 == TO_STATION).then(|| Stop {
        station: order.get("dest"),
        loads: flags & 0x40 == 0,
        waits_for_full_load: flags & 0x20 != 0,
        unloads: flags & 4 == 0,
        transfers: flags & 2 != 0,
        unloads_all: flags & 1 != 0,
    })
}

impl Loose {
    pub(super) fn order(&mut self, id: usize, order: Item) {
        self.orders.0.push((id, Some((stop(order), order.reference("next")))));
    }

    pub(super) fn order_list(&mut self, id: usize, list: Item) {
        let stops = match list.has("orders") {
            true => (list.items("orders").filter_map(stop).collect(), None),
            false => (Vec::new(), list.reference("first")),
        };
        self.lists.insert(id, stops);
    }

    pub(super) fn vehicle(&mut self, save: &Save, id: usize, record: Item) {
        let Some(&(mode, part, called)) = KINDS.get(record.get::<usize>("type")) else { return };
        let Some(common) = record.item(part).and_then(|own| own.item("common")) else { return };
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
        let (number, status) = (common.word("unitnumber"), common.byte("vehstatus"));
        let position = |name| i64::from(common.get::<i32>(name)).max(0) / 16;
        let vehicle = Vehicle {
            name: common.text("name").unwrap_or_else(|| format!("{called} {number}")),
            mode,
            owner: common.get::<u8>("owner").into(),
            number,
            spot: match mode {
                Mode::Aircraft => crate::save::Spot(position("x_pos"), position("y_pos")),
                _ => save.map.spot(common.long("tile")),
            },
            age: common.long("age"),
            max_age: common.long("max_age"),
            reliability: common.word("reliability"),
            speed: common.word("cur_speed") / mode.units_a_kmish(),
            profits: [common.money("profit_this_year"), common.money("profit_last_year")],
            is_stopped: status & 2 != 0,
            is_crashed: status & 128 != 0,
            is_lost: common.word("vehicle_flags") & 128 != 0,
            loading: (common.byte("current_order.type") & 15 == LOADING).then(|| {
                let ticks = common.get::<i64>("current_order_time").clamp(0, u32::MAX.into());
                (common.get("last_station_visited"), ticks / TICKS_A_DAY as i64)
            }),
            units: Vec::new(),
            stops: Arc::default(),
        };
        self.leaders.push((id, vehicle, common.reference("orders")));
    }

    pub(super) fn link(mut self, save: &mut Save) -> Result<()> {
        let mut lists = BTreeMap::<usize, Arc<[Stop]>>::new();
        for (id, (own, first)) in self.lists {
            let stops = own.into_iter().chain(self.orders.take(first, "orders")?.into_iter().flatten());
            // The game allows 254 orders, and keeps one to a demolished station for a while.
            lists.insert(
                id,
                stops.filter(|stop| save.stations.contains_key(&stop.station)).take(254).collect(),
            );
        }
        for (id, mut vehicle, list) in self.leaders {
            vehicle.units = self.units.take(Some(id), "vehicles")?;
            if let Some(list) = list {
                vehicle.stops =
                    lists.get(&list).ok_or_else(|| damaged("a vehicle's orders are not there"))?.clone();
            }
            vehicle.loading.take_if(|(station, _)| !save.stations.contains_key(station));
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
