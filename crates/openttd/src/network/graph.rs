//! Tiles joined into stretches that have no junction in them, so that a search has few steps to take.

use std::{collections::BTreeMap, ops::Range};

use super::tile::{Cell, Edge, PIECES, Place, Shape, Sign, Surface, beyond, is_right_angle};
use crate::save::{Map, Save, Spot};

/// Lengths are in hundredths of a tile.
pub(super) const TILE: u32 = 100;
const CORNER: u32 = 71;

const NONE: u32 = u32::MAX;

/// One piece, on the way to one of its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) cell: u32,
    pub(super) piece: u8,
    pub(super) exit: Edge,
}

impl Step {
    fn reversed(self) -> Self {
        let [one, other] = PIECES[usize::from(self.piece)];
        Self { exit: one + other - self.exit, ..self }
    }

    fn entering(cell: u32, piece: u8, edge: Edge) -> Self {
        Self { cell, piece, exit: edge }.reversed()
    }
}

/// A stretch, in one of its two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run(pub(super) u32);

impl Run {
    /// The same stretch the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Its place among all [`runs`](Graph::runs).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a search needs to know of a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Summary {
    pub(super) length: u32,
    pub(super) place: Option<Place>,
    /// A bit for each rail type on it.
    pub(super) rails: u8,
    /// The signals or one-way roads that face against it.
    pub(super) barriers: u8,
    /// Its last tile.
    pub(super) end: [u16; 2],
    /// The runs that it leads to.
    links: [u32; 3],
    /// A bit for each of those that is at a right angle.
    right_angles: u8,
}

/// All the track of one company, or all roads.
pub struct Graph<'a> {
    pub(super) surface: Surface,
    pub(super) map: &'a Map,
    pub(super) cells: Vec<Cell>,
    /// For each cell and edge, the cell beside it, or the far end of its tunnel or bridge.
    neighbours: Vec<[u32; 4]>,
    /// For each cell and piece, the run that goes to the piece's first edge.
    runs_at: Vec<[u32; 6]>,
    steps: Vec<Step>,
    /// Each stretch's steps, in the direction of its even run.
    stretches: Vec<Range<u32>>,
    summaries: Vec<Summary>,
    places: BTreeMap<Place, Vec<Run>>,
}

fn lowest_corner(map: &Map, Spot(x, y): Spot) -> i64 {
    [Spot(x, y), Spot(x + 1, y), Spot(x, y + 1), Spot(x + 1, y + 1)]
        .map(|corner| map.height(corner))
        .into_iter()
        .min()
        .unwrap_or(0)
}

fn bits(mask: u8) -> impl Iterator<Item = u8> {
    (0..6).filter(move |piece| mask >> piece & 1 == 1)
}

impl<'a> Graph<'a> {
    pub(super) fn new(save: &'a Save, surface: Surface, company: usize) -> Self {
        let map = &save.map;
        let cells =
            Vec::from_iter(map.ways().iter().filter_map(|&tile| Cell::new(map, tile, surface, company)));
        let mut graph = Self {
            surface,
            map,
            neighbours: vec![[NONE; 4]; cells.len()],
            runs_at: vec![[NONE; 6]; cells.len()],
            cells,
            steps: Vec::new(),
            stretches: Vec::new(),
            summaries: Vec::new(),
            places: BTreeMap::new(),
        };
        graph.join_neighbours();
        graph.join_portals();
        for cell in 0..graph.cells.len() as u32 {
            for piece in bits(graph.cell(cell).pieces) {
                if graph.runs_at[cell as usize][usize::from(piece)] == NONE {
                    graph.add_stretch(Step { cell, piece, exit: PIECES[usize::from(piece)][0] });
                }
            }
        }
        graph.summaries = graph.runs().map(|run| graph.summarise(run, save)).collect();
        for run in graph.runs() {
            if let Some(place) = graph.summary(run).place {
                graph.places.entry(place).or_default().push(run);
            }
        }
        graph
    }

    /// The cells come row by row, so the one to the north-west is found by a second, trailing index.
    fn join_neighbours(&mut self) {
        let mut above = 0;
        for cell in 0..self.cells.len() as u32 {
            let Spot(x, y) = self.spot(cell);
            let order = |Spot(x, y)| (y, x);
            while order(self.spot(above)) < (y - 1, x) {
                above += 1;
            }
            for (edge, other) in [(0, cell.saturating_sub(1)), (3, above)] {
                if self.spot(other) == beyond(Spot(x, y), edge) {
                    self.neighbours[cell as usize][usize::from(edge)] = other;
                    self.neighbours[other as usize][usize::from(edge ^ 2)] = cell;
                }
            }
        }
    }

    /// In the order of the cells, each end that points back is the partner of the latest that points on along its line.
    fn join_portals(&mut self) {
        let mut open = BTreeMap::new();
        for cell in 0..self.cells.len() as u32 {
            let Shape::Portal(far) = self.cell(cell).shape else { continue };
            let spot = self.spot(cell);
            let level = (!self.cell(cell).is_bridge()).then(|| lowest_corner(self.map, spot));
            let line = (far & 1, if far & 1 == 0 { spot.1 } else { spot.0 }, level);
            self.neighbours[cell as usize][usize::from(far)] = NONE;
            if far == 1 || far == 2 {
                open.insert(line, cell);
            } else if let Some(other) = open.remove(&line) {
                self.neighbours[cell as usize][usize::from(far)] = other;
                self.neighbours[other as usize][usize::from(far ^ 2)] = cell;
            }
        }
    }

    /// The cell that a step leads to, with a bit for each of its pieces that can follow.
    fn onward(&self, step: Step) -> (u32, u8) {
        let next = self.neighbours[step.cell as usize][usize::from(step.exit)];
        match self.cell(step.cell).shape {
            _ if next == NONE => (NONE, 0),
            Shape::Pocket(door) if step.exit != door => (NONE, 0),
            Shape::Portal(far) if step.exit == far => (next, self.cell(next).pieces),
            _ => (next, self.cell(next).entered_by(step.exit ^ 2)),
        }
    }

    /// The next step within the same stretch: there is one way on, one way back, and no place begins or ends.
    fn following(&self, step: Step) -> Option<Step> {
        let (cell, pieces) = self.onward(step);
        let next = Step::entering(
            cell,
            pieces.is_power_of_two().then(|| pieces.trailing_zeros() as u8)?,
            step.exit ^ 2,
        );
        let is_plain = self.onward(next.reversed()).1.is_power_of_two()
            && self.cell(cell).place == self.cell(step.cell).place
            && !(self.surface == Surface::Rail && is_right_angle(step.piece, next.piece));
        is_plain.then_some(next)
    }

    fn add_stretch(&mut self, somewhere: Step) {
        let mut last = somewhere;
        // A ring has no end, and is cut where it was found.
        while let Some(next) = self.following(last).filter(|&next| next != somewhere) {
            last = next;
        }
        let run = 2 * self.stretches.len() as u32;
        let start = self.steps.len() as u32;
        let mut next = Some(last.reversed());
        while let Some(step) = next.filter(|it| self.runs_at[it.cell as usize][usize::from(it.piece)] == NONE)
        {
            let is_backwards = step.exit != PIECES[usize::from(step.piece)][0];
            self.runs_at[step.cell as usize][usize::from(step.piece)] = run + u32::from(is_backwards);
            self.steps.push(step);
            next = self.following(step);
        }
        self.stretches.push(start..self.steps.len() as u32);
    }

    fn summarise(&self, run: Run, save: &Save) -> Summary {
        let last = self.last_step(run);
        let Spot(x, y) = self.spot(last.cell);
        let mut summary = Summary {
            length: 0,
            place: self.cell(last.cell).place,
            rails: 0,
            barriers: 0,
            end: [x as u16, y as u16],
            links: [NONE; 3],
            right_angles: 0,
        };
        for step in self.steps(run) {
            summary.length += self.step_length(step);
            summary.rails |= if self.surface == Surface::Rail {
                self.cell(step.cell).rail_bit(&save.rail_types)
            } else {
                0
            };
            summary.barriers = summary.barriers.saturating_add((self.sign(step) == Sign::Barred).into());
        }
        let (cell, pieces) = self.onward(last);
        for (index, piece) in bits(pieces).enumerate() {
            summary.links[index] = self.run_of(Step::entering(cell, piece, last.exit ^ 2)).0;
            summary.right_angles |=
                u8::from(self.surface == Surface::Rail && is_right_angle(last.piece, piece)) << index;
        }
        if matches!(self.cell(last.cell).shape, Shape::Pocket(door) if door != last.exit) {
            summary.links[0] = run.reversed().0;
        }
        summary
    }

    /// A tunnel or a bridge counts to the end by which it is entered.
    pub(super) fn step_length(&self, step: Step) -> u32 {
        let other = self.neighbours[step.cell as usize][usize::from(step.exit)];
        match self.cell(step.cell).shape {
            Shape::Portal(far) if far == step.exit && other != NONE => {
                TILE * self.spot(step.cell).distance(self.spot(other)) as u32
            }
            _ if step.piece >= 2 => CORNER,
            _ => TILE,
        }
    }

    pub(super) fn cell(&self, cell: u32) -> &Cell {
        &self.cells[cell as usize]
    }

    pub(super) fn spot(&self, cell: u32) -> Spot {
        self.map.spot_of(self.cell(cell).tile)
    }

    pub(super) fn cell_at(&self, spot: Spot) -> Option<u32> {
        let order = |Spot(x, y)| (y, x);
        let found = self.cells.binary_search_by_key(&order(spot), |cell| order(self.map.spot_of(cell.tile)));
        found.ok().map(|cell| cell as u32)
    }

    pub(super) fn sign(&self, step: Step) -> Sign {
        self.cell(step.cell).sign(self.surface, step.piece, step.exit)
    }

    pub(super) fn run_of(&self, step: Step) -> Run {
        let is_backwards = step.exit != PIECES[usize::from(step.piece)][0];
        Run(self.runs_at[step.cell as usize][usize::from(step.piece)] ^ u32::from(is_backwards))
    }

    /// The runs that a vehicle can take if it comes onto a tile by an edge.
    pub(super) fn runs_from(&self, spot: Spot, edge: Edge) -> impl Iterator<Item = Run> {
        let cell = self.cell_at(spot);
        let pieces = cell.map_or(0, |cell| self.cell(cell).entered_by(edge));
        bits(pieces).filter_map(move |piece| Some(self.run_of(Step::entering(cell?, piece, edge))))
    }

    pub(super) fn steps(&self, run: Run) -> impl DoubleEndedIterator<Item = Step> {
        let Range { start, end } = self.stretches[run.index() / 2];
        let is_backwards = run.0 & 1 == 1;
        let step = move |at: u32| match is_backwards {
            true => self.steps[(start + end - 1 - at) as usize].reversed(),
            false => self.steps[at as usize],
        };
        (start..end).map(step)
    }

    pub(super) fn last_step(&self, run: Run) -> Step {
        self.steps(run).next_back().expect("a stretch has a step")
    }

    pub(super) fn summary(&self, run: Run) -> &Summary {
        &self.summaries[run.index()]
    }

    /// The runs that one leads to, each with whether it is at a right angle.
    pub(super) fn links(&self, run: Run) -> impl Iterator<Item = (Run, bool)> {
        let Summary { links, right_angles, .. } = *self.summary(run);
        let links = links.into_iter().take_while(|&link| link != NONE).enumerate();
        links.map(move |(index, link)| (Run(link), right_angles >> index & 1 == 1))
    }

    /// Every stretch, in both directions.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run> + use<> {
        (0..2 * self.stretches.len() as u32).map(Run)
    }

    /// The platforms or stops of a place, each in both directions.
    pub fn runs_of(&self, place: Place) -> &[Run] {
        self.places.get(&place).map_or(&[], Vec::as_slice)
    }

    /// The runs that one leads to.
    pub fn next(&self, run: Run) -> impl Iterator<Item = Run> {
        self.links(run).map(|(next, _)| next)
    }

    /// What a run is a part of.
    pub fn place(&self, run: Run) -> Option<Place> {
        self.summary(run).place
    }

    /// In tiles.
    pub fn length(&self, run: Run) -> f64 {
        f64::from(self.summary(run).length) / f64::from(TILE)
    }

    /// Each signal that a train heeds on a run: the tiles from the run's start to the far edge of its piece, and where it is.
    pub fn signals(&self, run: Run) -> impl Iterator<Item = (f64, Spot)> {
        let mut length = 0;
        self.steps(run).filter_map(move |step| {
            length += self.step_length(step);
            (self.sign(step) == Sign::Signal)
                .then(|| (f64::from(length) / f64::from(TILE), self.spot(step.cell)))
        })
    }

    /// Each bridge on a run: its speed limit, its length in tiles, and its first tile.
    pub fn bridges(&self, run: Run) -> impl Iterator<Item = (i64, f64, Spot)> {
        let entries = self.steps(run).filter(|step| self.cell(step.cell).shape == Shape::Portal(step.exit));
        entries.filter_map(|step| {
            let deck = f64::from(self.step_length(step) / TILE - 1);
            Some((self.cell(step.cell).bridge_speed()?, deck, self.spot(step.cell)))
        })
    }

    /// The first tile of a run.
    pub fn start(&self, run: Run) -> Spot {
        self.spot(self.last_step(run.reversed()).cell)
    }

    /// A run as a line through the middles of the edges that it crosses, in half tiles.
    pub fn outline(&self, run: Run) -> impl Iterator<Item = [i64; 2]> {
        let middle = |step: Step| {
            let Spot(x, y) = self.spot(step.cell);
            let Spot(x, y) = beyond(Spot(2 * x + 1, 2 * y + 1), step.exit);
            [x, y]
        };
        [self.last_step(run.reversed())].into_iter().chain(self.steps(run)).map(middle)
    }
}
