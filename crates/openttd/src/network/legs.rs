//! The way of every leg in a company's orders, and the faults that leave some with none.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    fault::{Fault, Mender},
    graph::{Graph, Run, Step},
    search::{Permit, Search, Way},
    tile::{PIECES, Place, Surface},
};
use crate::{
    economy::Cargo,
    save::{Goal, Save, Spot, Vehicle},
    vehicles::{Mode, RailType},
};

/// After so many broken legs, finding the fault of each would take longer than mending them.
const MOST_FAULTS: usize = 200;

/// Who goes from where to where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Leg {
    surface: Surface,
    permit: Permit,
    to: Place,
    from: Place,
}

/// A fault, and whom it cuts off.
#[derive(Clone, Debug)]
pub struct Break {
    /// The tile, and what is wrong there.
    pub fault: Fault,
    /// What it is on.
    pub surface: Surface,
    /// The first leg that it breaks. It has no start where vehicles are trapped off their way.
    pub leg: (Option<Place>, Place),
    /// The ids of the vehicles that cannot follow their orders.
    pub vehicles: BTreeSet<usize>,
}

/// A company's track, the roads, and what its vehicles do on them.
pub struct Network<'a> {
    save: &'a Save,
    /// By [`Surface`]. There is none for a surface that no vehicle uses, or whose rules are not known.
    graphs: [Option<Graph<'a>>; 2],
    ways: BTreeMap<Leg, Option<Way>>,
    /// Those that cut off the most vehicles come first.
    pub breaks: Vec<Break>,
}

/// A vehicle, as far as it bears on where it can go.
#[derive(Clone, Copy)]
struct Traveller<'a> {
    vehicle: &'a Vehicle,
    surface: Surface,
    permit: Permit,
}

impl<'a> Traveller<'a> {
    fn new(save: &Save, vehicle: &'a Vehicle) -> Option<Self> {
        let surface = match vehicle.mode {
            _ if save.doubts.patch_pack || vehicle.is_crashed || !vehicle.is_carrier() => return None,
            Mode::Train => Surface::Rail,
            // A NewGRF's may be a tram.
            Mode::Road if save.engine(vehicle.units[0].engine).is_some() => Surface::Road,
            _ => return None,
        };
        let powered_on =
            |engine: usize| match save.engine(engine).map(|engine| (engine.is_wagon, engine.rail())) {
                None => u8::MAX,
                Some((true, _)) => 0,
                Some((_, RailType::Electric)) if save.options.has_wires => 1 << RailType::Electric as u8,
                Some((_, RailType::Rail | RailType::Electric)) => {
                    1 << RailType::Rail as u8 | 1 << RailType::Electric as u8
                }
                Some((_, rail)) => 1 << rail as u8,
            };
        let rails = vehicle.units.iter().fold(0, |rails, unit| rails | powered_on(unit.engine));
        Some(Self {
            vehicle,
            surface,
            permit: Permit { rails, takes_right_angles: !save.options.forbids_right_angles },
        })
    }

    fn place(self, goal: Goal) -> Option<Place> {
        let station = match goal {
            Goal::Stop(stop) => stop.station,
            Goal::Via(station) | Goal::Noted(station) => station,
            Goal::Waypoint(id) => return Some(Place::Waypoint(id as u16)),
            Goal::Depot { id, .. } => return Some(Place::Depot(id? as u16)),
            Goal::Jump { .. } | Goal::Nowhere => return None,
        };
        Some(match self.surface {
            Surface::Rail => Place::Platform(station as u16),
            Surface::Road if self.vehicle.units[0].slot == Cargo::PASSENGERS.slot => {
                Place::BusStop(station as u16)
            }
            Surface::Road => Place::LorryStop(station as u16),
        })
    }

    fn leg(self, from: Place, to: Place) -> Leg {
        Leg { surface: self.surface, permit: self.permit, from, to }
    }

    /// The orders with a place that may be carried out next, starting from the one at `index`.
    fn next_places(self, index: usize) -> Vec<(usize, Place)> {
        let orders = &self.vehicle.orders;
        let mut seen = vec![false; orders.len()];
        let mut open = vec![index];
        let mut found = Vec::new();
        while let Some(index) = open.pop().map(|index| index % orders.len()) {
            let goal = orders[index].goal;
            match (goal, self.place(goal)) {
                _ if std::mem::replace(&mut seen[index], true) => {}
                (Goal::Jump { to, is_certain }, _) => {
                    open.extend([to].into_iter().chain((!is_certain).then_some(index + 1)))
                }
                (Goal::Noted(_), _) | (_, None) => open.push(index + 1),
                (_, Some(place)) => {
                    found.push((index, place));
                    open.extend(matches!(goal, Goal::Depot { only_if_due: true, .. }).then_some(index + 1));
                }
            }
        }
        found
    }

    /// Every leg that its orders can ask of it.
    fn legs(self) -> BTreeSet<Leg> {
        let mut legs = BTreeSet::new();
        let mut seen = BTreeSet::new();
        let mut open = self.next_places(self.vehicle.current_order);
        while let Some((index, from)) = open.pop() {
            if seen.insert(index) {
                let next = self.next_places(index + 1);
                legs.extend(next.iter().filter(|&&(_, to)| to != from).map(|&(_, to)| self.leg(from, to)));
                open.extend(next);
            }
        }
        legs
    }

    /// The places of one round in order, with the stops that the game has noted and without what may be skipped.
    fn round(self) -> Vec<(usize, Place)> {
        let orders = self.vehicle.orders.iter().enumerate();
        let sure = orders.filter(|(_, order)| !matches!(order.goal, Goal::Depot { only_if_due: true, .. }));
        sure.filter_map(|(index, order)| Some((index, self.place(order.goal)?))).collect()
    }

    /// The run under a train's head, and the same the other way, since it turns round where it can go no further.
    fn position(self, graph: &Graph) -> Option<[Run; 2]> {
        let cell = graph.cell_at(self.vehicle.spot).filter(|_| self.surface == Surface::Rail)?;
        let pieces =
            graph.cell(cell).pieces & if self.vehicle.pieces == 0 { u8::MAX } else { self.vehicle.pieces };
        let piece = (pieces != 0).then(|| pieces.trailing_zeros() as u8)?;
        let run = graph.run_of(Step { cell, piece, exit: PIECES[usize::from(piece)][0] });
        Some([run, run.reversed()])
    }
}

impl<'a> Network<'a> {
    /// Reads the map, and follows the orders of a company's trains and road vehicles.
    pub fn new(save: &'a Save, company: usize, cancel: &AtomicBool) -> Self {
        let own = save.vehicles.iter().filter(|(_, vehicle)| vehicle.owner == company);
        let travellers =
            Vec::from_iter(own.filter_map(|(&id, vehicle)| Some((id, Traveller::new(save, vehicle)?))));
        let graphs = [Surface::Rail, Surface::Road].map(|surface| {
            travellers.iter().any(|(_, it)| it.surface == surface).then(|| Graph::new(save, surface, company))
        });
        let mut ways = BTreeMap::new();
        let mut breaks = BTreeMap::new();
        for graph in graphs.iter().flatten() {
            let travellers =
                Vec::from_iter(travellers.iter().copied().filter(|(_, it)| it.surface == graph.surface));
            let is_used = vec![false; graph.runs().len()];
            let mut survey = Survey {
                save,
                search: Search::new(graph),
                is_used,
                ways: &mut ways,
                breaks: &mut breaks,
                cancel,
            };
            survey.follow_orders(&travellers);
            survey.find_trapped(&travellers);
        }
        let mut breaks = Vec::from_iter(breaks.into_values());
        breaks.sort_by_key(|it: &Break| (it.surface, std::cmp::Reverse(it.vehicles.len())));
        Self { save, graphs, ways, breaks }
    }

    /// The track or the roads, if the company's vehicles use them.
    pub fn graph(&self, surface: Surface) -> Option<&Graph<'a>> {
        self.graphs[surface as usize].as_ref()
    }

    /// The platforms or stops that a vehicle can use at a station, each in both directions.
    pub fn berths(&self, vehicle: &Vehicle, station: usize) -> Option<(&Graph<'a>, &[Run])> {
        let traveller = Traveller::new(self.save, vehicle)?;
        let graph = self.graph(traveller.surface)?;
        Some((graph, graph.runs_of(traveller.place(Goal::Via(station))?)))
    }

    /// Whether a train or a road vehicle can get from its round to the nearest depot, and back.
    pub fn has_depot(&self, vehicle: &Vehicle) -> bool {
        let Some(traveller) = Traveller::new(self.save, vehicle) else { return false };
        let Some((graph, (_, ways))) = self.graph(traveller.surface).zip(self.round(vehicle)) else {
            return false;
        };
        let round = Vec::from_iter(BTreeSet::from_iter(ways.iter().flat_map(|(_, way)| &way.runs).copied()));
        let mut search = Search::new(graph);
        let is_depot = |run| matches!(graph.place(run), Some(Place::Depot(_)));
        let there = search.lawful(&round, None, traveller.permit, is_depot);
        let is_back = |run| round.binary_search(&run).is_ok();
        there.is_some_and(|way| {
            search.lawful(&way.runs[way.runs.len() - 1..], None, traveller.permit, is_back).is_some()
        })
    }

    /// For each order that a vehicle is sure to carry out, its place among the orders and the way to it.
    ///
    /// `None` for a ship or an aircraft, or if some way is missing.
    pub fn round(&self, vehicle: &Vehicle) -> Option<(Surface, Vec<(usize, &Way)>)> {
        let traveller = Traveller::new(self.save, vehicle)?;
        let places = traveller.round();
        let pairs = places.iter().cycle().skip(places.len().checked_sub(1)?).zip(&places);
        let way =
            |(&(_, from), &(index, to))| Some((index, self.ways.get(&traveller.leg(from, to))?.as_ref()?));
        Some((traveller.surface, pairs.map(way).collect::<Option<_>>()?))
    }
}

/// The searches on one surface.
struct Survey<'a, 'b> {
    save: &'a Save,
    search: Search<'a>,
    is_used: Vec<bool>,
    ways: &'b mut BTreeMap<Leg, Option<Way>>,
    breaks: &'b mut BTreeMap<Fault, Break>,
    cancel: &'a AtomicBool,
}

impl Survey<'_, '_> {
    fn spot_of(&self, place: Place) -> Spot {
        let found = match place {
            Place::Depot(id) => self.save.depots.get(&id.into()).copied(),
            Place::Waypoint(id) => self.save.waypoints.get(&id.into()).map(|&(_, spot)| spot),
            Place::Platform(id) | Place::BusStop(id) | Place::LorryStop(id) => {
                self.save.stations.get(&id.into()).map(|it| it.spot)
            }
        };
        found.unwrap_or_default()
    }

    fn search_once(&mut self, leg: Leg) {
        let graph = self.search.graph;
        if !self.ways.contains_key(&leg) && !self.cancel.load(Relaxed) {
            let way = self
                .search
                .lawful(graph.runs_of(leg.from), leg.to, leg.permit, |run| graph.place(run) == Some(leg.to));
            way.iter().flat_map(|way| &way.runs).for_each(|run| self.is_used[run.index()] = true);
            self.ways.insert(leg, way);
        }
    }

    fn blame(&mut self, starts: &[Run], leg: (Option<Place>, Place), permit: Permit, vehicles: &[usize]) {
        let graph = self.search.graph;
        let goal = self.spot_of(leg.1);
        let mender = Mender { save: self.save, graph, permit, is_used: &self.is_used };
        let fault = mender.fault(&mut self.search, starts, leg.1, goal);
        let found = Break { fault, surface: graph.surface, leg, vehicles: BTreeSet::new() };
        self.breaks.entry(fault).or_insert(found).vehicles.extend(vehicles);
    }

    fn follow_orders(&mut self, travellers: &[(usize, Traveller)]) {
        // Thousands of vehicles can share one list of orders.
        let mut alike = BTreeMap::<_, (Traveller, Vec<usize>)>::new();
        for &(id, it) in travellers {
            let key = (it.vehicle.order_list, it.permit, it.place(Goal::Via(0)));
            alike.entry(key).or_insert((it, Vec::new())).1.push(id);
        }
        let mut riders = BTreeMap::<Leg, Vec<usize>>::new();
        for (traveller, ids) in alike.into_values() {
            let places = traveller.round();
            for (&(_, from), &(_, to)) in places.iter().zip(places.iter().cycle().skip(1)) {
                self.search_once(traveller.leg(from, to));
            }
            for leg in traveller.legs() {
                self.search_once(leg);
                riders.entry(leg).or_default().extend(&ids);
            }
        }
        let graph = self.search.graph;
        // A leg from a station that has no platform is told as the one to it.
        riders
            .retain(|leg, _| matches!(self.ways.get(leg), Some(None)) && !graph.runs_of(leg.from).is_empty());
        for (leg, vehicles) in riders.into_iter().take(MOST_FAULTS) {
            self.blame(graph.runs_of(leg.from), (Some(leg.from), leg.to), leg.permit, &vehicles);
        }
    }

    /// A train can be off its way, where nothing leads back to it, although its orders are sound.
    fn find_trapped(&mut self, travellers: &[(usize, Traveller)]) {
        let graph = self.search.graph;
        let cut_off = BTreeSet::from_iter(self.breaks.values().flat_map(|it| it.vehicles.iter().copied()));
        let mut heading_for = BTreeMap::<_, Vec<_>>::new();
        for &(id, it) in travellers.iter().filter(|(id, it)| !cut_off.contains(id) && !it.vehicle.is_stopped)
        {
            let order = it.vehicle.orders.get(it.vehicle.current_order);
            if let Some((to, runs)) = order.and_then(|order| it.place(order.goal)).zip(it.position(graph)) {
                heading_for.entry((it.permit, to)).or_default().push((id, runs));
            }
        }
        // Most trains are on a way that is known to lead there, or near one.
        let mut leads_to = vec![usize::MAX; graph.runs().len()];
        let mut faults_left = MOST_FAULTS;
        for (mark, ((permit, to), trains)) in
            heading_for.into_iter().enumerate().take_while(|_| !self.cancel.load(Relaxed))
        {
            let first = Leg { surface: graph.surface, permit, to, from: Place::Platform(0) };
            let known = self.ways.range(first..=Leg { from: Place::Depot(u16::MAX), ..first });
            let runs = known.filter_map(|(_, way)| way.as_ref()).flat_map(|way| &way.runs);
            runs.chain(graph.runs_of(to)).for_each(|run| leads_to[run.index()] = mark);
            for (id, starts) in trains {
                match self.search.lawful(&starts, to, permit, |run| leads_to[run.index()] == mark) {
                    Some(way) => way.runs.iter().for_each(|run| leads_to[run.index()] = mark),
                    None if faults_left == 0 => return,
                    None => {
                        faults_left -= 1;
                        self.blame(&starts, (None, to), permit, &[id]);
                    }
                }
            }
        }
    }
}
