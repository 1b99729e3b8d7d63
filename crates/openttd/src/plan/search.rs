//! Branch and bound over a job's designs.
//!
//! Designs are tried in the order of their ceilings, each by one quick run, until no ceiling that is left could
//! change the shortlist. The best are then run in full.

use std::{
    collections::BTreeMap,
    convert::Infallible,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Diagnostic, Result};
use dice::{crew, trials};

use super::{Job, Market, Plan, Proposal, Rank, Request, design::Design, record::Record, stopped, winners};
use crate::{
    TICKS_A_DAY,
    economy::Cargo,
    route::{self, Forecast, Haste, Route, RouteRequest},
    vehicles::Mode,
};

/// The engines that a plan for one route shows, beside the best of each mode.
pub(super) const SHORTLIST: usize = 6;

/// Designs that run together. What is pruned depends on this, and so not on the number of threads.
const WAVE: usize = 12;

/// The quick runs that may go to the winner, to the best of each other mode, and to the rest of the shortlist.
/// See [`Design::work`].
const WORK: [usize; 6] = [9000, 700, 700, 700, 700, 2500];

/// A quick run is a few percent off, so all within this share of the best are run in full.
const NEAR: f64 = 0.04;

/// The vehicles that are run in full, summed over finalists and runs.
const FULL_RUNS: usize = 240;

pub(super) struct Search<'a> {
    pub(super) market: &'a Market,
    pub(super) job: &'a Job,
    pub(super) request: &'a Request,
    pub(super) cancel: &'a AtomicBool,
}

type Scored<'a> = (f64, Design<'a>);

impl Design<'_> {
    /// Roughly what a quick run of it costs.
    fn work(&self) -> usize {
        8 + self.count + self.link.distance() as usize / 50
    }

    fn engine(&self) -> u16 {
        self.outfit.consist.engine.id
    }
}

/// Each engine's best, the best first.
fn leaders<'a>(scored: &[Scored<'a>]) -> Vec<Scored<'a>> {
    let mut best = BTreeMap::<u16, Scored>::new();
    for &entry in scored {
        let kept = best.entry(entry.1.engine()).or_insert(entry);
        *kept = if entry.0 > kept.0 { entry } else { *kept };
    }
    let mut leaders: Vec<_> = best.into_values().collect();
    leaders.sort_by(|a, b| b.0.total_cmp(&a.0));
    leaders
}

/// The best so many engines, and with more than one the best of each mode too.
fn shortlist<'a>(scored: &[Scored<'a>], length: usize) -> Vec<Scored<'a>> {
    let (mut leaders, mut rank, mut has_mode) = (leaders(scored), 0, [length == 1; 4]);
    leaders.retain(|(_, design)| {
        rank += 1;
        !std::mem::replace(&mut has_mode[design.link.way.mode as usize], true) || rank <= length
    });
    leaders
}

impl Search<'_> {
    fn forecast(&self, design: &Design, runs: u64, haste: Option<Haste>) -> Result<Forecast> {
        let how = RouteRequest { seed: self.request.seed, runs: Some(runs), threads: NonZeroUsize::new(1) };
        let mut route = Route::parse(&design.route_file(self.market, self.job, self.request))?;
        route.haste = haste;
        route::forecast(&route, &how, self.cancel, |_, _| ())
    }

    fn unless_stopped<T>(&self, result: T) -> Result<T> {
        if self.cancel.load(Relaxed) { Err(stopped()) } else { Ok(result) }
    }

    /// Runs each design so many times, on all threads.
    pub(super) fn run(&self, designs: &[Design], runs: u64) -> Result<Vec<Result<Forecast>>> {
        let run = |design: &Design| self.forecast(design, runs, None);
        self.unless_stopped(trials::map(designs, self.request.threads(), self.cancel, run))
    }

    /// Each design's score in one quick run, on all threads. One that gives up has none.
    fn quick_scores(&self, designs: &[Design], haste: Haste) -> Result<Vec<Option<f64>>> {
        let run = |index: u64, _: trials::Halt| {
            let forecast = self.forecast(&designs[index as usize], 1, Some(haste));
            Ok::<_, Infallible>(forecast.ok().map(|forecast| self.score(&forecast)))
        };
        let mut scores = Vec::new();
        let keep = |Ok(score)| {
            scores.push(score);
            ControlFlow::Continue(())
        };
        crew::run(designs.len() as u64, self.request.threads(), self.cancel, || run, keep);
        self.unless_stopped(scores)
    }

    pub(super) fn score(&self, forecast: &Forecast) -> f64 {
        self.request.score(forecast.profit.mean, forecast.payback_years)
    }

    /// The scores of the designs that had to be tried, and their number. One that cannot climb its hill, or gives up, has none.
    fn sift<'a>(&self, mut left: Vec<Design<'a>>, length: usize) -> Result<(Vec<Scored<'a>>, usize)> {
        // A whole save has many jobs and wants only the best of each, so its searches cut corners.
        let is_hurried = length == 1 && self.request.rank == Rank::Profit;
        let mut record = Record::default();
        let mut scored = Vec::new();
        let mut tried = 0;
        let mut work = [0; WORK.len()];
        loop {
            let (listed, leaders) = (shortlist(&scored, length), leaders(&scored));
            let best = |is_like: &dyn Fn(&Design) -> bool| {
                leaders.iter().find(|(_, design)| is_like(design)).map_or(0.0, |&(score, _)| score.max(0.0))
            };
            let (top, last) = (best(&|_| true), listed.get(length - 1).map_or(0.0, |&(score, _)| score));
            // What a design could still be, as an index of the work allowed for that.
            let aim = |design: &Design| {
                let beats = |score: f64| record.hope(design) > score;
                let aims = [
                    (0, beats(top)),
                    (
                        1 + design.link.way.mode as usize,
                        length > 1 && beats(best(&|other| other.link.way.mode == design.link.way.mode)),
                    ),
                    (5, length > 1 && beats(last) && beats(best(&|other| other.engine() == design.engine()))),
                ];
                let allowed = |aim: usize| WORK[aim] / if length == 1 { 2 } else { 1 };
                aims.into_iter()
                    .find(|&(aim, is_open)| is_open && work[aim] < allowed(aim))
                    .map(|(aim, _)| aim)
            };
            left.retain(|design| aim(design).is_some());
            left.sort_by(|a, b| record.hope(b).total_cmp(&record.hope(a)));
            if left.is_empty() {
                return Ok((scored, tried));
            }
            let wave: Vec<_> = left.drain(..WAVE.min(left.len())).collect();
            tried += wave.len();
            let aims: Vec<_> = wave.iter().filter_map(aim).collect();
            let haste = Haste { profit_to_beat: (is_hurried && top > 0.0).then_some((1.0 - NEAR) * top) };
            for ((design, aim), score) in wave.iter().zip(aims).zip(self.quick_scores(&wave, haste)?) {
                work[aim] += design.work();
                scored.extend(score.map(|score| (score, *design)));
                if is_hurried {
                    record.add(design, score.or(haste.profit_to_beat).unwrap_or(0.0));
                }
            }
        }
    }

    /// The shortlist, and as many near-ties as there is time for.
    fn finalists<'a>(scored: &mut [Scored<'a>], length: usize) -> Vec<Design<'a>> {
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut finalists: Vec<_> = shortlist(scored, length).into_iter().map(|(_, design)| design).collect();
        let is_same = |a: &Design, b: &Design| {
            std::ptr::eq(a.outfit, b.outfit)
                && std::ptr::eq(a.link, b.link)
                && (a.count, a.full_load) == (b.count, b.full_load)
        };
        let mut vehicles = 0;
        for (_, design) in scored.iter().take_while(|(score, _)| *score >= (1.0 - NEAR) * scored[0].0) {
            vehicles += design.count;
            if vehicles <= FULL_RUNS / if length == 1 { 8 } else { 2 }
                && !finalists.iter().any(|other| is_same(design, other))
            {
                finalists.push(*design);
            }
        }
        finalists
    }

    fn proposal(&self, design: &Design, forecast: &Forecast) -> Proposal {
        let (outfit, link) = (design.outfit, design.link);
        let second = self.job.load.second().filter(|_| outfit.wagons[1] > 0);
        let is_train = link.way.mode == Mode::Train;
        let mut first = link.ends.each_ref().map(|end| &end.first[..]).concat();
        first.dedup();
        Proposal {
            from: self.job.names[0].clone(),
            to: self.job.names[1].clone(),
            cargo: self.job.load.cargo.name,
            distance: link.distance(),
            mode: link.way.mode,
            engine: outfit.consist.engine.name,
            engine_id: design.engine(),
            engines: outfit.engines,
            wagons: outfit.wagons.iter().sum(),
            mail_wagons: if second == Some(Cargo::MAIL) { outfit.wagons[1] } else { 0 },
            vehicles: design.count,
            platform: is_train.then_some(design.platform),
            airport: link.way.airport.map(|airport| airport.name),
            full_load: design.full_load,
            profit: forecast.profit.mean,
            cost: forecast.vehicle_cost + forecast.line_cost,
            vehicle_cost: forecast.vehicle_cost,
            line_cost: forecast.line_cost,
            payback_years: forecast.payback_years,
            rating_percent: forecast.cargo.first().map_or(0.0, |flow| flow.rating_percent),
            round_trip_days: forecast.round_trip_ticks.map(|ticks| ticks as f64 / TICKS_A_DAY as f64),
            subsidy: None,
            subsidy_months_left: None,
            runs: forecast.runs,
            route: design.route_file(self.market, self.job, self.request),
            second_cargo: second.map(|cargo| cargo.name),
            second_cargo_wagons: outfit.wagons[1],
            rail_type: is_train.then(|| outfit.consist.rail().to_build(&self.market.settings)),
            platforms: is_train.then_some(design.berths),
            upkeep: forecast.upkeep,
            stations: link.ends.iter().filter_map(|end| end.site).collect(),
            first,
        }
    }
}

/// A job's best routes with so many different engines. There are none if none makes a profit.
pub(super) fn routes(
    market: &Market,
    job: &Job,
    request: &Request,
    length: usize,
    cancel: &AtomicBool,
) -> Result<Plan> {
    request.check()?;
    let mut on_land = job.links.iter().filter(|link| matches!(link.way.mode, Mode::Train | Mode::Road));
    on_land.try_for_each(|link| {
        if request.wants(link.way.mode) { request.check_hills(link.distance()) } else { Ok(()) }
    })?;
    let search = Search { market, job, request, cancel };
    let outfits = market.outfits(job.load, request);
    if outfits.is_empty() && !market.has_unknown_models {
        let message =
            format!("no such vehicle that is on sale in {} carries {}", market.year, job.load.name());
        return Err(Diagnostic::new(message)
            .of_key(if request.modes.is_empty() { "year" } else { "mode" })
            .hint("the `vehicles` calculator lists what does, and from when"));
    }
    let designs = market.designs(job, &outfits, request);
    let weighed = designs.len();
    let (mut scored, simulated) = search.sift(designs, length)?;
    let finalists = Search::finalists(&mut scored, length);
    let vehicles: usize = finalists.iter().map(|design| design.count).sum();
    let runs = request
        .runs
        .unwrap_or((FULL_RUNS / if length == 1 { 4 } else { 1 } / vehicles.max(1)).clamp(1, 8) as u64);

    let results = finalists.iter().zip(search.run(&finalists, runs)?);
    let results = results.filter_map(|(design, forecast)| Some(search.proposal(design, &forecast.ok()?)));
    let routes = results.filter(|route| route.profit > 0.0).collect();
    let kind = |route: &Proposal| (length > 1).then_some(route.engine_id);
    let routes = winners::best_of_each(routes, kind, market.settings.interest, request);
    let has_no_route = |&mode: &Mode| request.wants(mode) && routes.iter().all(|route| route.mode != mode);
    let why = |mode| {
        let has_run = scored.iter().any(|(_, design)| design.link.way.mode == mode);
        market.left_out(mode, job, &outfits, request, has_run)
    };
    // A search for one route alone does not try every mode to its end.
    let left_out = Mode::ALL.into_iter().filter(has_no_route).filter(|_| length > 1).map(why).collect();
    let assumed = "The figures assume that production stays as it is, and that the line is straight, on grass, with no bridge or tunnel.";
    let mut notes = Vec::from_iter(routes.first().map(|_| assumed.into()));
    let periods = "On the wallclock, a year in these figures is a period of 12 minutes.";
    notes.extend(routes.first().filter(|_| market.settings.wallclock == 1).map(|_| periods.into()));
    Ok(Plan { designs: weighed, simulated, routes, left_out, notes, ..Plan::empty(request) })
}
