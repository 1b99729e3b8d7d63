//! Where cargo comes from: industries, and the houses that the same stations cover.

use std::collections::BTreeMap;

use crate::{
    economy::{
        Cargo,
        houses::{Generation, House},
        industry::{Life, PRODUCTION_TICKS},
        scale,
    },
    save::{Industry, Output, Save, Slot, Structure},
};

pub(super) struct Producer {
    pub(super) slot: Slot,
    pub(super) units_a_year: f64,
    /// The industry, if it makes what it is given.
    pub(super) processor: Option<usize>,
    /// The stations that it may give to.
    pub(super) stations: Vec<usize>,
}

/// What an industry makes of a cargo in a year, as things are.
pub(crate) fn yearly_output(save: &Save, industry: &Industry, output: Output) -> f64 {
    match industry.kind {
        Some(_) if output.rate > 0 => {
            scale::mean_batch(output.rate, save.settings.industry_scale) * save.settings.ticks_a_year()
                / PRODUCTION_TICKS as f64
        }
        _ => 12.0 * output.produced as f64,
    }
}

/// Every producer that some station takes from. `is_served` tells the docks that will, even if they do not yet.
pub(super) fn all(save: &Save, is_served: impl Fn(usize, Slot) -> bool) -> Vec<Producer> {
    let takes = |id: usize, slot| {
        let station = &save.stations[&id];
        let is_allowed = station.owner > 14
            || save.towns[&station.town].exclusive.is_none_or(|holder| holder == station.owner);
        let is_rated = station
            .piles
            .get(&slot)
            .is_some_and(|pile| pile.goods.is_candidate(save.settings.select_goods == 1));
        is_allowed && (is_rated || is_served(id, slot))
    };
    let mut producers = Vec::new();
    let mut add = |slot, units_a_year, processor, stations: &[usize]| {
        let stations = Vec::from_iter(stations.iter().copied().filter(|&id| takes(id, slot)));
        producers.extend((!stations.is_empty()).then_some(Producer {
            slot,
            units_a_year,
            processor,
            stations,
        }));
    };
    for (&id, industry) in save.industries.iter().filter(|(_, industry)| industry.level > 0) {
        let processes = industry
            .kind
            .is_some_and(|kind| kind.life(save.climate) == Life::Processes && !industry.accepts.is_empty());
        for &output in &industry.outputs {
            add(
                output.slot,
                yearly_output(save, industry, output),
                processes.then_some(id),
                &industry.stations,
            );
        }
    }

    let slots = [Cargo::PASSENGERS.slot, Cargo::MAIL.slot];
    let mut by_house = BTreeMap::<usize, Vec<usize>>::new();
    for (&id, station) in save.stations.iter().filter(|&(&id, _)| slots.iter().any(|&slot| takes(id, slot))) {
        station.houses.iter().for_each(|&house| by_house.entry(house).or_default().push(id));
    }
    let mut districts = BTreeMap::<Vec<usize>, [f64; 2]>::new();
    let generation = Generation::of(&save.settings);
    let by_type = Vec::from_iter(
        (0..)
            .map_while(House::of_type)
            .map(|house| slots.map(|slot| house.yearly(slot, generation, &save.settings))),
    );
    for (house, stations) in by_house {
        let yearly = match save.map.building(house).structure {
            // What a NewGRF's house makes is not in the save, but its town's total is.
            Structure::House { town, .. } if save.doubts.houses => slots.map(|slot| {
                let Some(town) = save.towns.get(&town) else { return 0.0 };
                let made = town.outputs.iter().filter(|made| made.slot == slot).map(|made| made.produced);
                12.0 * made.sum::<i64>() as f64 / town.houses.max(1) as f64
            }),
            Structure::House { kind, is_finished: true, .. } => {
                by_type.get(kind).copied().unwrap_or_default()
            }
            _ => continue,
        };
        districts.entry(stations).or_default().iter_mut().zip(yearly).for_each(|(sum, units)| *sum += units);
    }
    for (stations, yearly) in districts {
        slots.into_iter().zip(yearly).for_each(|(slot, units)| add(slot, units, None, &stations));
    }
    producers
}
