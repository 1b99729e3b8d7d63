//! A company under review: its network, its model, and what stands in the way of more vehicles.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    model::{Line, Model},
    signals::{Flaw, flaws},
    traffic::Traffic,
    words::{listed, noun},
};
use crate::{
    TICKS_A_DAY,
    network::{Network, Surface},
    save::{Save, Station, Vehicle},
    vehicles::Mode,
};

/// A gain under this share of last year's income is not worth a player's time, and nor is one under so many pounds.
const LEAST_SHARE: f64 = 0.0005;
const LEAST_POUNDS: f64 = 200.0;

/// A way on which delays take more than this share of the time has no room for more vehicles.
const CONGESTED: f64 = 0.3;

/// The two-way track in front of a station is no longer than so many tiles.
const STATION_THROAT: f64 = 8.0;

pub(super) struct Review<'a> {
    pub(super) save: &'a Save,
    pub(super) company: usize,
    pub(super) network: &'a Network<'a>,
    pub(super) model: &'a Model<'a>,
    /// By [`Surface`].
    pub(super) traffic: [Traffic; 2],
    pub(super) flaws: Vec<Flaw>,
    /// The vehicles that broken track cuts off.
    pub(super) cut_off: BTreeSet<usize>,
    /// Those that stand still where they should not.
    pub(super) stuck: BTreeSet<usize>,
    /// Each route's lines.
    pub(super) routes: BTreeMap<usize, Vec<usize>>,
    pub(super) cancel: &'a AtomicBool,
}

/// What keeps a line from carrying more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bottleneck {
    /// The platforms, stops or airport at this place in its orders.
    Berth(usize),
    /// Its track or road.
    Way,
}

impl<'a> Review<'a> {
    pub(super) fn new(model: &'a Model<'a>, network: &'a Network<'a>, cancel: &'a AtomicBool) -> Self {
        let traffic = [Surface::Rail, Surface::Road].map(|surface| Traffic::new(model, network, surface));
        let mut routes = BTreeMap::<usize, Vec<usize>>::new();
        model
            .lines
            .iter()
            .enumerate()
            .for_each(|(index, line)| routes.entry(line.route).or_default().push(index));
        Self {
            save: model.save,
            company: model.company,
            flaws: network.graph(Surface::Rail).map_or(Vec::new(), |graph| flaws(model, graph, &traffic[0])),
            cut_off: network.breaks.iter().flat_map(|it| it.vehicles.iter().copied()).collect(),
            stuck: (0..model.lines.len()).flat_map(|line| stuck(model, line)).collect(),
            network,
            model,
            traffic,
            routes,
            cancel,
        }
    }

    /// These items, for as long as the advice is still wanted.
    pub(super) fn until_stopped<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().take_while(|_| !self.cancel.load(Relaxed))
    }

    pub(super) fn year(&self) -> f64 {
        self.save.settings.ticks_a_year()
    }

    /// The company's own.
    pub(super) fn stations(&self) -> impl Iterator<Item = (usize, &'a Station)> + use<'a> {
        let company = self.company;
        self.save
            .stations
            .iter()
            .filter(move |(_, station)| station.owner == company)
            .map(|(&id, station)| (id, station))
    }

    /// The company's own, but for wrecks.
    pub(super) fn vehicles(&self) -> impl Iterator<Item = (usize, &'a Vehicle)> + use<'a> {
        let company = self.company;
        self.save
            .vehicles
            .iter()
            .filter(move |(_, it)| it.owner == company && !it.is_crashed)
            .map(|(&id, it)| (id, it))
    }

    /// The least gain in a year that is worth telling of.
    pub(super) fn least_gain(&self) -> f64 {
        let inflated = LEAST_POUNDS * self.save.inflation.prices as f64 / 65_536.0;
        inflated.max(LEAST_SHARE * self.save.companies[&self.company].last_year.income as f64)
    }

    /// Where a line has no room for more vehicles, whether or not it has the cargo for them.
    pub(super) fn bottleneck(&self, line: usize) -> Option<Bottleneck> {
        let year = self.year();
        let own = &self.model.lines[line];
        let berths = (0..own.stops.len())
            .filter_map(|place| Some((place, self.model.now.berths.0.get(&own.berth(place))?)));
        let full = berths.filter(|(_, berth)| berth.is_crowded(year) || berth.has_queue(year));
        let worst = full.max_by(|(_, a), (_, b)| (a.delay() * a.calls).total_cmp(&(b.delay() * b.calls)));
        let delay: f64 = own.legs.iter().map(|leg| leg.delay).sum();
        let is_congested =
            delay > CONGESTED * self.model.now.fleets[line].quickest_round() && own.vehicles.len() > 1;
        let has_flaw =
            self.flaws.iter().any(|flaw| flaw.routes.contains(&own.route) && flaw.limits_traffic());
        worst
            .map(|(place, _)| Bottleneck::Berth(place))
            .or((is_congested || has_flaw || self.shares_single_track(own)).then_some(Bottleneck::Way))
    }

    /// Whether its trains meet others on a single track. One train too many can lock that for good, and no delay warns of it.
    pub(super) fn shares_single_track(&self, line: &Line) -> bool {
        let Some(graph) = self.network.graph(Surface::Rail).filter(|_| line.first.mode == Mode::Train) else {
            return false;
        };
        let traffic = &self.traffic[Surface::Rail as usize];
        let mut runs = line.legs.iter().flat_map(|leg| &leg.ways).flat_map(|way| &way.runs[1..]);
        runs.any(|&run| {
            let is_open_line = graph.place(run).is_none() && graph.length(run) > STATION_THROAT;
            is_open_line && traffic.passes(run.reversed()) > 0.0 && traffic.vehicles(run) > 1
        })
    }

    pub(super) fn station_name(&self, id: usize) -> &'a str {
        &self.save.stations[&id].name
    }

    /// Such as "trains with coal from A to B".
    pub(super) fn route_name(&self, route: usize) -> String {
        let lines = || self.routes[&route].iter().map(|&line| &self.model.lines[line]);
        let line = &self.model.lines[self.routes[&route][0]];
        let mut stations = Vec::from_iter(line.stops.iter().map(|stop| stop.station));
        let source = line.stops.iter().position(|stop| {
            line.holds.iter().any(|&(slot, _)| self.model.at(&self.model.now, (stop.station, slot)).is_some())
        });
        stations.rotate_left(source.unwrap_or(0));
        let from = &self.save.stations[&stations[0]];
        let furthest =
            stations.iter().map(|id| &self.save.stations[id]).max_by_key(|to| to.spot.distance(from.spot));
        let vehicles = format!(
            "{}{}",
            noun(line.first.mode),
            if noun(line.first.mode) == "aircraft" { "" } else { "s" }
        );
        let mut room = BTreeMap::<u8, f64>::new();
        for line in lines() {
            line.holds.iter().for_each(|&(slot, units)| {
                *room.entry(slot).or_default() += units * line.vehicles.len().max(1) as f64
            });
        }
        let mut cargoes = Vec::from_iter(room);
        cargoes.sort_by(|a, b| b.1.total_cmp(&a.1));
        // An aircraft's mail is not worth naming.
        let main = cargoes.iter().filter(|(_, units)| 3.0 * units >= cargoes[0].1).take(3);
        let cargo = listed(&Vec::from_iter(main.map(|&(slot, _)| self.save.cargo_name(slot))));
        format!("{vehicles} with {} from {} to {}", cargo, from.name, furthest.unwrap_or(from).name)
    }

    pub(super) fn money(&self, pounds: i64) -> String {
        self.save.locale.money(pounds as f64)
    }

    pub(super) fn about(&self, pounds: f64) -> String {
        format!("about {}", self.save.locale.roughly(pounds))
    }
}

/// A line's vehicles that stand on the way, and have been under way for far longer than any leg takes.
fn stuck(model: &Model, line: usize) -> Vec<usize> {
    const A_YEAR: i64 = 365 * TICKS_A_DAY as i64;
    let longest_leg = model.now.fleets[line].legs.iter().copied().fold(0.0, f64::max);
    let patience = 3.0 * longest_leg + 30.0 * TICKS_A_DAY as f64;
    // Those in the queue for a full load stand too, but they get their turn.
    let has_queue = model.lines[line].stops.iter().any(|stop| stop.waits_for_full_load());
    let is_stuck = |it: &Vehicle| {
        let is_overdue = it.order_ticks as f64 > patience
            && (!has_queue || it.order_ticks > A_YEAR && it.profits[0] <= 0 && it.profits[1] <= 0);
        it.speed == 0 && it.loading_at.is_none() && is_overdue
    };
    model.lines[line].vehicles.iter().filter(|(_, vehicle)| is_stuck(vehicle)).map(|&(id, _)| id).collect()
}
