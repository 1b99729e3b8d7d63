//! Towns, industries and stations.

use std::collections::{BTreeMap, BTreeSet};

use diagnostic::Result;

use crate::{
    Climate,
    economy::{self, Cargo, station::Goods, town::ACTIVE_CYCLES},
    save::{
        Flow, Industry, Output, Pile, Save, Site, Slot, Station, Town,
        file::{Item, damaged},
        names,
    },
};

/// A town's `townnametype` for English (Original).
const ENGLISH: i64 = 0x20C0;

/// What a town can need, by its index among the goals.
const NEEDS: [&str; 6] = ["", "passengers", "mail", "goods", "water", "food"];

/// The goals that stand for "anything, if it lies in snow" and "anything, if in desert".
const IN_SNOW: i64 = 0xFFFF_FFFE;
const IN_DESERT: i64 = 0xFFFF_FFFF;

const UNUSED: Slot = 255;

/// What only makes sense once every chunk is in.
#[derive(Default)]
pub(super) struct Loose {
    /// Each town's goals and what it got: the need, the goal, and the units.
    goals: Vec<(usize, &'static str, i64, i64)>,
    /// The towns whose names are in a style other than English.
    nameless: BTreeSet<usize>,
    /// The pattern of each station that has no name of its own.
    patterns: BTreeMap<usize, i64>,
    /// The packets that wait: the station, the cargo, the next stop, and their references.
    waiting: Vec<(usize, Slot, usize, Vec<u32>)>,
    /// The units of each packet and the station where it began, by its index.
    packets: Vec<Option<[u16; 2]>>,
}

/// Last month's figures, from a history whose first item is this month.
fn last_month(slot: Slot, rate: i64, output: Item) -> Output {
    let figure = |name| output.items("history").nth(1).map_or(0, |month| month.long(name));
    Output { slot, rate, produced: figure("production"), transported: figure("transported") }
}

pub(super) fn industry(save: &mut Save, id: usize, record: Item) {
    let (outputs, accepts): (Vec<_>, Vec<_>) = if record.has("produced") {
        let output = |output: Item| last_month(output.get("cargo"), output.byte("rate"), output);
        let accepts = record.items("accepted").map(|input| input.get("cargo"));
        (record.items("produced").take(16).map(output).collect(), accepts.take(16).collect())
    } else {
        let column = |name| record.list::<u16>(name).map(i64::from);
        let months = column("last_month_production").zip(column("last_month_transported"));
        let rates = record.list("produced_cargo").zip(record.list::<u8>("production_rate").map(i64::from));
        let output = |((slot, rate), (produced, transported))| Output { slot, rate, produced, transported };
        (rates.zip(months).take(16).map(output).collect(), record.list("accepts_cargo").take(16).collect())
    };
    let industry = Industry {
        type_id: record.get("type"),
        spot: save.map.spot(record.long("location.tile")),
        size: [record.byte("location.w"), record.byte("location.h")],
        town: record.reference("town").unwrap_or(usize::MAX),
        level: record.byte("prod_level"),
        last_produced_in: record.get::<i32>("last_prod_year").into(),
        outputs: outputs.into_iter().filter(|output| output.slot != UNUSED).collect(),
        accepts: accepts.into_iter().filter(|&slot| slot != UNUSED).collect(),
        own_station: record.reference("neutral_station"),
        ..Industry::default()
    };
    save.industries.insert(id, industry);
}

/// Whether an industry makes and takes what the base set's of its type does. A NewGRF can replace one in place.
pub(in crate::save) fn is_as_built(industry: &Industry, climate: Climate) -> bool {
    economy::industry::Industry::all(climate).find(|kind| kind.id == industry.type_id).is_some_and(|kind| {
        let made = BTreeSet::from_iter(industry.outputs.iter().map(|output| output.slot));
        let taken = BTreeSet::from_iter(industry.accepts.iter().copied());
        made == kind.output_slots(climate).collect() && taken.iter().eq(kind.input_slots())
    })
}

impl Loose {
    pub(super) fn town(&mut self, save: &mut Save, id: usize, record: Item) {
        let spot = save.map.spot(record.long("xy"));
        let name = record.text("name").unwrap_or_else(|| {
            match (record.long("townnamegrfid"), record.word("townnametype")) {
                (0, ENGLISH) => names::english(record.get("townnameparts")),
                _ => {
                    self.nameless.insert(id);
                    names::by_tile("town", spot)
                }
            }
        });
        let output = |(slot, supplied): (Slot, Item)| match supplied.has("history") {
            true => last_month(supplied.get("cargo"), 0, supplied),
            false => Output {
                slot,
                rate: 0,
                produced: supplied.long("old_max"),
                transported: supplied.long("old_act"),
            },
        };
        let (has_rated, interval) = (record.word("have_ratings"), record.word("growth_rate"));
        let ratings = (0..15).zip(record.list::<i16>("ratings").map(i64::from));
        let town = Town {
            name,
            spot,
            is_city: record.byte("larger_town") > 0,
            ratings: ratings.filter(|(company, _)| has_rated >> company & 1 == 1).collect(),
            statues: record.get("statues"),
            exclusive: (record.byte("exclusive_counter") > 0).then(|| record.get("exclusivity")),
            is_growing: record.byte("flags") & 1 == 1,
            is_funded: record.byte("fund_buildings_months") > 0,
            growth_days: (interval != 65_535).then_some((interval + 38) / 74),
            outputs: (0..64)
                .zip(record.items("supplied"))
                .map(output)
                .filter(|made| made.produced > 0)
                .collect(),
            ..Town::default()
        };
        save.towns.insert(id, town);
        let goals = NEEDS.into_iter().zip(record.list::<u32>("goal")).zip(record.items("received"));
        let set = goals.skip(1).filter(|&((_, goal), _)| goal > 0);
        self.goals.extend(set.map(|((need, goal), got)| (id, need, goal.into(), got.long("old_act"))));
    }

    pub(super) fn station(&mut self, save: &mut Save, id: usize, record: Item) {
        if let Some(base) = record.item("waypoint").and_then(|waypoint| waypoint.item("base")) {
            let spot = save.map.spot(base.long("xy"));
            save.waypoints
                .insert(id, (base.text("name").unwrap_or_else(|| names::by_tile("waypoint", spot)), spot));
        }
        let Some((normal, base)) =
            record.item("normal").and_then(|normal| Some((normal, normal.item("base")?)))
        else {
            return;
        };
        let mut station = Station {
            name: base.text("name").unwrap_or_default(),
            spot: save.map.spot(base.long("xy")),
            town: base.reference("town").unwrap_or(usize::MAX),
            owner: base.get::<u8>("owner").into(),
            facilities: base.get("facilities"),
            airport: normal.get("airport.type"),
            is_active: normal.byte("time_since_load").min(normal.byte("time_since_unload")) <= ACTIVE_CYCLES,
            ..Station::default()
        };
        if station.name.is_empty() {
            self.patterns.insert(id, if normal.byte("indtype") == 255 { base.long("string_id") } else { 0 });
        }
        for (slot, entry) in (0..64).zip(normal.items("goods")) {
            let status = entry.byte("status");
            station.accepts |= (status as u64 & 1) << slot;
            // The patch pack's flows have another layout, and nothing is worked out from them.
            let flows = entry.items("flow").filter(|flow| flow.has("via") && flow.byte("restricted") == 0);
            let mut flows = Vec::from_iter(flows.map(|it| Flow {
                source: it.get("source"),
                via: it.get("via"),
                share: it.long("share"),
            }));
            if !flows.is_empty() {
                flows.sort_by_key(|flow| flow.source);
                station.flows.insert(slot, flows);
            }
            if status & 2 == 0 {
                continue;
            }
            let goods = Goods {
                rating: entry.byte("rating"),
                is_rated: true,
                since_pickup: entry.byte("time_since_pickup"),
                last_speed: entry.byte("last_speed"),
                last_age: entry.byte("last_age"),
                was_ship: if entry.has("last_vehicle_type") { entry } else { normal }
                    .byte("last_vehicle_type")
                    == 2,
                backlog: entry.long("max_waiting_cargo"),
                ..Goods::default()
            };
            let reserved = entry.long("cargo.reserved_count");
            station
                .piles
                .insert(slot, Pile { goods, reserved, by_next_stop: Vec::new(), by_source: BTreeMap::new() });
            let queue = |queue: Item| (id, slot, queue.get("first"), queue.list("second").collect());
            self.waiting.extend(entry.items("cargo").take(super::POOL).map(queue));
        }
        save.stations.insert(id, station);
    }

    pub(super) fn packet(&mut self, id: usize, packet: Item) {
        self.packets.resize(id, None);
        self.packets.push(Some([packet.get("count"), packet.get("source")]));
    }

    pub(super) fn link(self, save: &mut Save) -> Result<()> {
        let unknown = |slot: &Slot| Cargo::all(save.climate).all(|cargo| cargo.slot != *slot);
        let mut slots = save.stations.values().flat_map(|station| station.piles.keys());
        let is_changed = slots.any(unknown)
            || save.industries.values().any(|industry| !is_as_built(industry, save.climate));
        save.doubts.cargoes |= is_changed && !save.doubts.files.is_empty();

        let towns = &save.towns;
        let town = |id: usize| {
            towns.get(&id).ok_or_else(|| damaged("something belongs to a town that is not there"))
        };
        for industry in save.industries.values_mut() {
            let mut kinds = economy::industry::Industry::all(save.climate).filter(|_| !save.doubts.cargoes);
            industry.kind = kinds.find(|kind| kind.id == industry.type_id);
            industry.name = match (industry.kind, town(industry.town)?) {
                (Some(kind), town) if !self.nameless.contains(&industry.town) => {
                    names::industry(kind.name, &town.name)
                }
                (kind, _) => names::by_tile(kind.map_or("industry", |kind| kind.name), industry.spot),
            };
        }
        for (id, station) in &mut save.stations {
            let town = town(station.town)?;
            if let Some(&pattern) = self.patterns.get(id) {
                station.name = match self.nameless.contains(&station.town) || pattern == 0 {
                    true => names::by_tile("station", station.spot),
                    false => names::station(pattern, &town.name, *id),
                };
            }
            let has_statue = station.owner < 15 && town.statues >> station.owner & 1 == 1;
            station.piles.values_mut().for_each(|pile| pile.goods.has_statue = has_statue);
        }
        for (station, slot, next, packets) in self.waiting {
            let found = packets.iter().map(|&packet| *self.packets.get((packet as usize).checked_sub(1)?)?);
            let packets: Vec<_> = found
                .collect::<Option<_>>()
                .ok_or_else(|| damaged("a station holds cargo that is not there"))?;
            let units: i64 = packets.iter().map(|&[units, _]| i64::from(units)).sum();
            let next = save.stations.contains_key(&next).then_some(next);
            if let Some(pile) =
                save.stations.get_mut(&station).and_then(|station| station.piles.get_mut(&slot))
            {
                pile.goods.waiting = (pile.goods.waiting + units).min(u32::MAX.into());
                for [units, source] in packets {
                    *pile.by_source.entry(source.into()).or_default() += i64::from(units);
                }
                pile.by_next_stop.extend((units > 0).then_some((next, units)));
            }
        }
        for (id, need, goal, got) in self.goals {
            let Some(town) = save.towns.get_mut(&id) else { continue };
            let is_lacking = match goal {
                IN_SNOW => {
                    got == 0 && town.population > 90 && save.map.height(town.spot) >= save.options.snow_line
                }
                IN_DESERT => got == 0 && town.population > 60 && save.map.is_desert(town.spot),
                _ => got < goal,
            };
            town.lacks.extend(is_lacking.then_some(need));
        }
        let exists = |site| match site {
            Site::Industry(id) => save.industries.contains_key(&id),
            Site::Town(id) => save.towns.contains_key(&id),
        };
        save.subsidies.retain(|subsidy| exists(subsidy.from) && exists(subsidy.to));
        Ok(())
    }
}
