//! What the game works out from the map when it loads a save: populations, and what each station covers.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Save, Spot, Structure};
use crate::{
    economy::{construction::AIRPORTS, houses::House},
    vehicles::Mode,
};

impl Save {
    pub(super) fn count_houses(&mut self) {
        for building in self.map.buildings() {
            if let Structure::House { town, kind, is_finished } = building.structure
                && let Some(town) = self.towns.get_mut(&town)
            {
                town.houses += i64::from(!House::is_further_tile(kind));
                let house = House::of_type(kind).filter(|_| is_finished);
                town.population += house.map_or(0, |house| i64::from(house.population));
            }
        }
    }

    pub(super) fn find_centres(&mut self) {
        let mut sums = BTreeMap::<_, [i64; 3]>::new();
        for building in self.map.buildings() {
            if let Structure::Station { id, part: part @ ..=5 } = building.structure {
                let mode = [Mode::Train, Mode::Aircraft, Mode::Road, Mode::Road, Mode::Ship, Mode::Ship]
                    [usize::from(part)];
                let [x, y, tiles] = sums.entry((id, mode as usize)).or_default();
                [*x, *y, *tiles] = [*x + building.spot.0, *y + building.spot.1, *tiles + 1];
            }
        }
        for ((id, mode), [x, y, tiles]) in sums {
            self.stations
                .entry(id)
                .and_modify(|station| station.centres[mode] = Some(Spot(x / tiles, y / tiles)));
        }
    }

    /// How far a part of a station reaches.
    pub fn reach(&self, part: u8, airport: usize) -> i64 {
        match part {
            _ if !self.options.has_modified_catchment => 4,
            1 => AIRPORTS.get(airport).map_or(4, |airport| airport.catchment),
            2 | 3 => 3,
            5 => 5,
            _ => 4,
        }
    }

    /// Each station's catchment, as stretches of rows: y, and the first and last x.
    fn stretches(&self) -> BTreeMap<usize, Vec<[i64; 3]>> {
        let mut runs: Vec<(usize, u8, Spot, i64)> = Vec::new();
        for building in self.map.buildings() {
            let Structure::Station { id, part: part @ ..=5 } = building.structure else { continue };
            match runs.last_mut() {
                Some(run) if (run.0, run.1, Spot(run.3 + 1, run.2.1)) == (id, part, building.spot) => {
                    run.3 += 1
                }
                _ => runs.push((id, part, building.spot, building.spot.0)),
            }
        }
        let mut stretches = BTreeMap::<_, Vec<_>>::new();
        for (id, part, Spot(first, y), last) in runs {
            let Some(station) = self.stations.get(&id) else { continue };
            let reach = self.reach(part, station.airport);
            let rows = (y - reach..=y + reach).map(|y| [y, first - reach, last + reach]);
            stretches.entry(id).or_default().extend(rows);
        }
        for stretches in stretches.values_mut() {
            stretches.sort_unstable();
            stretches.dedup_by(|next, kept| {
                let overlaps = next[0] == kept[0] && next[1] <= kept[2];
                kept[2] = if overlaps { kept[2].max(next[2]) } else { kept[2] };
                overlaps
            });
        }
        stretches
    }

    pub(super) fn find_catchments(&mut self, cancel: &AtomicBool) {
        let is_reserved = !self.options.serves_neutral_industries;
        let rigs: BTreeMap<usize, usize> =
            self.industries.iter().filter_map(|(&id, industry)| Some((industry.own_station?, id))).collect();
        for (id, stretches) in self.stretches().into_iter().take_while(|_| !cancel.load(Relaxed)) {
            let (mut houses, mut industries) = (Vec::new(), Vec::new());
            for index in
                stretches.into_iter().flat_map(|[y, from, to]| self.map.buildings_in_row(y, [from, to]))
            {
                match self.map.building(index).structure {
                    Structure::House { .. } => houses.push(index),
                    Structure::Industry(industry) => industries.push(industry),
                    Structure::Station { .. } => {}
                }
            }
            industries.sort_unstable();
            industries.dedup();
            industries.retain(|industry| {
                self.industries
                    .get(industry)
                    .is_some_and(|industry| !is_reserved || industry.own_station.is_none())
            });
            if let Some(&rig) = rigs.get(&id).filter(|_| is_reserved) {
                (houses, industries) = (Vec::new(), vec![rig]);
            }
            for industry in &industries {
                self.industries.entry(*industry).and_modify(|industry| industry.stations.push(id));
            }
            self.stations
                .entry(id)
                .and_modify(|station| (station.houses, station.industries) = (houses, industries));
        }
    }
}
