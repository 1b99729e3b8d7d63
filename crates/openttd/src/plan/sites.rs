//! The best place for each kind of station at a town or an industry, and what its council has to say.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    StationSite, Way,
    ground::{self, Area, Fit},
};
use crate::{
    economy::{
        houses::House,
        town::{self, Deed, STATION_RATING},
    },
    save::{Industry, Save, Site, Spot, Structure, Town},
    vehicles::Mode,
};

/// How far from a town's centre a site is looked for.
const OUTSKIRTS: i64 = 16;

/// A town's site that is ready to build on is taken, if it covers this percentage of what the best one does.
const NEARLY: u64 = 85;

/// How many people who have a station count for one who has none.
const UNSERVED_WEIGHT: u64 = 100;

/// The airports that a town allows, unless its council is permissive or goes by their noise.
const AIRPORTS_A_TOWN: usize = 2;

/// A place for a station.
#[derive(Clone, Debug)]
pub(super) struct Plot {
    pub(super) site: StationSite,
    /// The types of the house tiles that it would cover, and of those that no station takes passengers from yet.
    pub(super) houses: Vec<usize>,
    pub(super) unserved: Vec<usize>,
    /// Whether its council refuses the company stations.
    pub(super) is_refused: bool,
    /// What to do, or to wait for, before building there.
    pub(super) first: Vec<String>,
}

/// The worth of what a station could cover, summed from a corner so that any area takes four look-ups.
struct Worth {
    within: Area,
    sums: Vec<u64>,
}

impl Worth {
    fn new(save: &Save, within: Area, worth: impl Fn(usize) -> u64) -> Self {
        let Area { north: Spot(x, y), size: [width, height] } = within;
        let stride = width as usize + 1;
        let mut sums = vec![0; stride * (height as usize + 1)];
        for row in 1..=height as usize {
            let (above, here) = sums[(row - 1) * stride..].split_at_mut(stride);
            for index in save.map.buildings_in_row(y + row as i64 - 1, [x, x + width - 1]) {
                here[(save.map.building(index).spot.0 - x) as usize + 1] = worth(index);
            }
            let mut so_far = 0;
            for (sum, above) in here.iter_mut().zip(above) {
                so_far += *sum;
                *sum = so_far + *above;
            }
        }
        Self { within, sums }
    }

    fn of(&self, area: Area) -> u64 {
        let Area { north, size: [width, height] } = self.within;
        let sum = |x: i64, y: i64| {
            self.sums[((y - north.1).clamp(0, height) * (width + 1) + (x - north.0).clamp(0, width)) as usize]
        };
        let (Spot(left, top), Spot(right, bottom)) = (area.north, area.south());
        sum(right + 1, bottom + 1) + sum(left, top) - sum(right + 1, top) - sum(left, bottom + 1)
    }
}

/// Finds a company's sites.
pub(super) struct Prospector<'a> {
    save: &'a Save,
    company: usize,
    /// The houses that a station already takes passengers from.
    served: BTreeSet<usize>,
}

impl<'a> Prospector<'a> {
    pub(super) fn new(save: &'a Save, company: usize) -> Self {
        let passengers = crate::economy::Cargo::PASSENGERS.slot;
        let with_passengers =
            save.stations.values().filter(|station| station.piles.contains_key(&passengers));
        Self {
            save,
            company,
            served: with_passengers.flat_map(|station| station.houses.iter().copied()).collect(),
        }
    }

    /// The plot for each of these ways.
    pub(super) fn plots(&self, site: Site, ways: &[Way]) -> Vec<Option<Plot>> {
        match site {
            Site::Industry(id) if self.save.industries[&id].own_station.is_some() => {
                ways.iter().map(|way| self.at_sea(&self.save.industries[&id], way.mode)).collect()
            }
            Site::Industry(id) => self.at_industry(id, ways),
            Site::Town(id) => self.at_town(id, ways),
        }
    }

    /// An oil rig has a station of its own, which is planned with for ships only.
    fn at_sea(&self, rig: &Industry, mode: Mode) -> Option<Plot> {
        let area = Area { north: rig.spot, size: rig.size };
        let mut around = area.grown([1, 1]).tiles().filter(|_| mode == Mode::Ship);
        let mooring = around.find(|&spot| self.save.map.ground(spot) == crate::save::Ground::Water)?;
        let site = StationSite { north: mooring, south: mooring, needs_earthworks: false, exists: true };
        Some(Plot { site, houses: Vec::new(), unserved: Vec::new(), is_refused: false, first: Vec::new() })
    }

    fn at_industry(&self, id: usize, ways: &[Way]) -> Vec<Option<Plot>> {
        let industry = &self.save.industries[&id];
        let area = Area { north: industry.spot, size: industry.size };
        let is_part = |index| self.save.map.building(index).structure == Structure::Industry(id);
        let tiles = Worth::new(self.save, area, |index| is_part(index).into());
        // Any tile gives cargo, but only some tiles accept it, so a station for deliveries covers all that it can.
        let enough = if industry.accepts.is_empty() { 1 } else { u64::MAX };
        let plot = |&way: &Way| {
            let free = self
                .free_areas(way, area.grown([self.reach(way); 2]), |covered| tiles.of(covered).min(enough));
            self.choose(way, free, 100)
        };
        ways.iter().map(plot).collect()
    }

    /// The free places by a town that cover the most of its people who have no station yet.
    fn at_town(&self, id: usize, ways: &[Way]) -> Vec<Option<Plot>> {
        let map = &self.save.map;
        let outskirts = Area { north: self.save.towns[&id].spot, size: [1, 1] }.grown([OUTSKIRTS; 2]);
        let kind_of = |index| match map.building(index).structure {
            Structure::House { kind, is_finished: true, town } if town == id => Some(kind),
            _ => None,
        };
        let weight = |index| {
            let people = kind_of(index).and_then(House::of_type).map_or(0, |house| house.population.into());
            people * if self.served.contains(&index) { 1 } else { UNSERVED_WEIGHT }
        };
        let people = Worth::new(self.save, outskirts.grown([OUTSKIRTS; 2]), weight);
        let plot = |&way: &Way| {
            let mut plot =
                self.choose(way, self.free_areas(way, outskirts, |covered| people.of(covered)), NEARLY)?;
            let (north, south, reach) = (plot.site.north, plot.site.south, self.reach(way));
            let rows = north.1 - reach..=south.1 + reach;
            for index in rows.flat_map(|y| map.buildings_in_row(y, [north.0 - reach, south.0 + reach])) {
                plot.houses.extend(kind_of(index));
                plot.unserved.extend(kind_of(index).filter(|_| !self.served.contains(&index)));
            }
            Some(plot)
        };
        ways.iter().map(plot).collect()
    }

    fn reach(&self, way: Way) -> i64 {
        let part = [0, 3, 5, 1][way.mode as usize];
        self.save.reach(part, way.airport.map_or(0, |airport| usize::from(airport.name != "small")))
    }

    /// The places that overlap `near` and where a station fits, each with the worth of what it covers, the best first.
    fn free_areas(
        &self,
        way: Way,
        near: Area,
        worth: impl Fn(Area) -> u64,
    ) -> impl Iterator<Item = (u64, Area, Fit)> {
        let reach = self.reach(way);
        let mut areas = Vec::new();
        for [size, approach] in way.footprints() {
            let corners = Area {
                north: Spot(near.north.0 - size[0] + 1, near.north.1 - size[1] + 1),
                size: [near.size[0] + size[0] - 1, near.size[1] + size[1] - 1],
            };
            let rated = corners
                .tiles()
                .map(|north| Area { north, size })
                .map(|area| (worth(area.grown([reach; 2])), area, approach));
            areas.extend(rated.filter(|&(worth, ..)| worth > 0));
        }
        let doubled_middle = |area: Area| Spot(area.north.0 + area.south().0, area.north.1 + area.south().1);
        areas.sort_by_key(|&(worth, area, _)| {
            (Reverse(worth), doubled_middle(area).distance(doubled_middle(near)))
        });
        areas.into_iter().filter_map(move |(worth, area, approach)| {
            Some((worth, area, ground::fit(&self.save.map, self.company, way.mode, area, approach)?))
        })
    }

    /// Of the places within a percentage of the best, the one that needs the least done first.
    fn choose(&self, way: Way, free: impl Iterator<Item = (u64, Area, Fit)>, percent: u64) -> Option<Plot> {
        let mut free =
            free.filter(|&(_, area, _)| way.airport.is_none() || self.allows_airport(area.north)).peekable();
        let best = free.peek()?.0;
        let mut chosen: Option<((bool, bool), Area)> = None;
        for (_, area, fit) in free.take_while(|&(worth, ..)| 100 * worth >= percent * best) {
            let troubles =
                (self.save.refuses_stations(self.company, area.north), fit == Fit::NeedsEarthworks);
            chosen = chosen.filter(|&(fewest, _)| fewest <= troubles).or(Some((troubles, area)));
            if troubles == (false, false) {
                break;
            }
        }
        let ((is_refused, needs_earthworks), area) = chosen?;
        Some(Plot {
            site: StationSite { north: area.north, south: area.south(), needs_earthworks, exists: false },
            houses: Vec::new(),
            unserved: Vec::new(),
            first: self.first_steps(way, self.council(area.north)?.1, is_refused),
            is_refused,
        })
    }

    /// The town that a station on a tile would belong to.
    fn council(&self, spot: Spot) -> Option<(&usize, &Town)> {
        self.save.towns.iter().min_by_key(|(_, town)| town.spot.distance(spot))
    }

    fn allows_airport(&self, spot: Spot) -> bool {
        let options = &self.save.options;
        let town = self.council(spot).map(|(&id, _)| id);
        let airports = self.save.stations.values().filter(|station| {
            Some(station.town) == town && station.centres[Mode::Aircraft as usize].is_some()
        });
        options.limits_noise || options.is_council_permissive || airports.count() < AIRPORTS_A_TOWN
    }

    fn first_steps(&self, way: Way, town: &Town, is_refused: bool) -> Vec<String> {
        let name = &town.name;
        let mut steps = Vec::new();
        if let Some(&rating) = town.ratings.get(&self.company).filter(|_| is_refused) {
            let planted =
                std::iter::successors(Some(rating.max(-1000)), |&rating| Some(Deed::PlantTrees.done(rating)));
            steps.push(format!(
                "{name} rates you {}, and so refuses you a station. First plant trees on at least {} bare tiles near it.",
                town::label(rating),
                planted.take_while(|&rating| rating < STATION_RATING).count()
            ));
        }
        if town.exclusive.is_some_and(|holder| holder != self.company) {
            steps.push(format!(
                "Another company has exclusive rights in {name}, so you get no cargo there until they end."
            ));
        }
        if way.airport.is_some() && self.save.options.limits_noise {
            steps.push(format!(
                "Airports are limited by their noise in this game. First check that {name} allows this one."
            ));
        }
        steps
    }
}
