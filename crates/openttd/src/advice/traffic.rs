//! How many vehicles pass over each stretch of track or road, if all take the shortest way.

use super::model::Model;
use crate::network::{Network, Run, Surface};

/// By the run.
#[derive(Default)]
pub(super) struct Traffic {
    passes: Vec<f64>,
    vehicles: Vec<usize>,
}

impl Traffic {
    pub(super) fn new(model: &Model, network: &Network, surface: Surface) -> Self {
        let runs = network.graph(surface).map_or(0, |graph| graph.runs().len());
        let mut traffic = Self { passes: vec![0.0; runs], vehicles: vec![0; runs] };
        let mut counted_for = vec![usize::MAX; runs / 2];
        for (index, line) in
            model.lines.iter().enumerate().filter(|(_, line)| line.surface() == Some(surface))
        {
            let rounds = model.work(&model.now, index).rounds;
            for run in line.legs.iter().flat_map(|leg| &leg.ways).flat_map(|way| &way.runs[1..]) {
                traffic.passes[run.index()] += rounds;
                if std::mem::replace(&mut counted_for[run.index() / 2], index) != index {
                    traffic.vehicles[run.index() & !1] += line.vehicles.len();
                }
            }
        }
        traffic
    }

    /// In a year, in the run's own direction.
    pub(super) fn passes(&self, run: Run) -> f64 {
        self.passes[run.index()]
    }

    /// The same in both directions.
    pub(super) fn passes_either_way(&self, run: Run) -> f64 {
        self.passes(run) + self.passes(run.reversed())
    }

    /// The vehicles that use its stretch.
    pub(super) fn vehicles(&self, run: Run) -> usize {
        self.vehicles[run.index() & !1]
    }
}
