//! Many runs of a route, summed up.

use std::{num::NonZeroUsize, ops::ControlFlow, sync::atomic::AtomicBool};

use diagnostic::Result;
use dice::{
    Dice, Sample, Summary, Vectors, crew,
    trials::{self, Halt},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Route, Way,
    ledger::{Flow, Ledger, Mean},
    remarks::{advice, approximations},
    trial::Trial,
};
use crate::{
    Rules,
    economy::Cargo,
    vehicles::{Motion, Watch},
};

/// How to run a route.
#[derive(Clone, Copy, Debug, Default)]
pub struct RouteRequest {
    /// What the dice start from.
    pub seed: u64,
    /// How many times. With `None`, as many as chance has a say in this route.
    pub runs: Option<u64>,
    /// With `None`, one a core.
    pub threads: Option<NonZeroUsize>,
}

/// What a route will do. Money is in pounds, and a day is 74 ticks. Yearly figures leave out the warm-up.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "RouteForecast")]
pub struct Forecast {
    /// The rules that it was run under.
    pub rules: Rules,
    /// The seed that repeats it.
    pub seed: u64,
    /// How many times it was run.
    pub runs: u64,
    /// How many vehicles it has.
    pub vehicles: usize,
    /// The units that they hold together.
    pub capacity: i64,
    /// The sum of the next five, if a round trip ends within the run.
    pub round_trip_ticks: Option<u64>,
    /// The way to the second stop.
    pub loaded_ticks: Option<u64>,
    /// The stay there.
    pub unloading_ticks: Option<u64>,
    /// The rest of the way round.
    pub empty_ticks: Option<u64>,
    /// The stays at the other stops.
    pub loading_ticks: Option<u64>,
    /// The wait for a free platform.
    pub queueing_ticks: Option<u64>,
    /// What a vehicle earns each time it unloads.
    pub income_per_delivery: Option<f64>,
    /// The calls at stops in a year.
    pub calls: f64,
    /// The breakdowns in a year.
    pub breakdowns: f64,
    /// The income in a year.
    pub income: f64,
    /// The vehicles' running costs in the opening year.
    pub running_cost: i64,
    /// What it adds to the company's upkeep in a year.
    pub upkeep: f64,
    /// The profit in a year, and how it varies between runs.
    pub profit: Summary,
    /// What the vehicles cost to buy.
    pub vehicle_cost: i64,
    /// What the line costs to build on flat grass.
    pub line_cost: i64,
    /// The years until the profits cover both costs, if they ever do.
    pub payback_years: Option<f64>,
    /// The chance that an industry closes within the run.
    pub closure_chance: f64,
    /// Each cargo at each stop.
    pub cargo: Vec<CargoForecast>,
    /// Each year's profit.
    pub years: Vec<YearForecast>,
    /// What would improve the route, or why it does not pay.
    pub advice: Vec<String>,
    /// What the forecast takes for granted.
    pub approximations: Vec<&'static str>,
}

/// One cargo at one stop, in a year.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CargoForecast {
    /// The stop's name.
    pub stop: String,
    /// The cargo's name.
    pub cargo: &'static str,
    /// The units produced.
    pub produced: f64,
    /// The share of them that reaches this station.
    pub transported_percent: f64,
    /// The units loaded.
    pub loaded: f64,
    /// The units lost at the station.
    pub lost: f64,
    /// The station's average rating.
    pub rating_percent: f64,
    /// The units that wait, on average.
    pub waiting: f64,
}

/// One year's profit.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct YearForecast {
    /// The year. On the wallclock it numbers the periods, from the opening year on.
    pub year: i64,
    /// Income less running costs and upkeep.
    pub profit: Summary,
}

#[derive(Default)]
struct Totals {
    runs: f64,
    sum: Ledger,
    closures: f64,
    yearly: Vec<Sample>,
    steady: Sample,
}

impl Totals {
    fn add(&mut self, ledger: Ledger, warm_up: usize) {
        let profits: Vec<f64> = ledger
            .years
            .iter()
            .map(|year| ((256 * (year.income - year.upkeep) - year.running_cost) >> 8) as f64)
            .collect();
        self.yearly.resize_with(profits.len(), Sample::default);
        self.yearly.iter_mut().zip(&profits).for_each(|(sample, &profit)| sample.extend(&[profit]));
        self.steady.extend(&[profits[warm_up..].iter().sum::<f64>() / (profits.len() - warm_up) as f64]);
        self.runs += 1.0;
        self.closures += f64::from(ledger.has_closure);
        if self.runs == 1.0 {
            return self.sum = ledger;
        }
        let sum = &mut self.sum;
        for (sum, year) in sum.years.iter_mut().zip(&ledger.years) {
            sum.income += year.income;
            sum.upkeep += year.upkeep;
            sum.calls += year.calls;
        }
        for (sum, flow) in sum.flows.iter_mut().flatten().zip(ledger.flows.iter().flatten()) {
            sum.produced += flow.produced;
            sum.transported += flow.transported;
            sum.loaded += flow.loaded;
            sum.lost += flow.lost;
            sum.rating.add(flow.rating);
            sum.waiting.add(flow.waiting);
        }
        sum.calls
            .iter_mut()
            .flatten()
            .flatten()
            .zip(ledger.calls.iter().flatten().flatten())
            .for_each(|(sum, &mean)| sum.add(mean));
        sum.breakdowns += ledger.breakdowns;
    }
}

/// Runs a route. Setting `cancel` gives the runs so far, and `progress` is told those done and their number.
pub fn forecast(
    route: &Route,
    request: &RouteRequest,
    cancel: &AtomicBool,
    mut progress: impl FnMut(u64, u64) + Send,
) -> Result<Forecast> {
    let is_changing =
        route.settings.breakdowns > 0 || route.settings.economy != 2 || route.settings.recessions == 1;
    let vehicle_years = route.years * route.fleets.iter().map(|(_, count)| count).sum::<usize>();
    let runs = request
        .runs
        .unwrap_or((if is_changing { 200 } else { 20 }).min(20_000 / vehicle_years as u64).max(1));
    let ways: Vec<_> = route.fleets.iter().map(|(vehicle, _)| Way::all(route, vehicle)).collect();
    let play =
        |run, halt: Halt| Trial::new(route, &ways, Dice::new(request.seed, run, Vectors::best())).run(halt);
    let mut totals = Totals::default();
    let mut failure = None;
    crew::run(
        runs,
        trials::threads_within(request.threads, 1 << 20, u64::MAX),
        cancel,
        || play,
        |ledger| {
            match ledger {
                Ok(ledger) => totals.add(ledger, route.warm_up),
                Err(error) => failure = Some(error),
            }
            progress(totals.runs as u64, runs);
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    if let Some(error) = failure.or((totals.runs == 0.0).then(super::stopped)) {
        return Err(error);
    }
    let mut forecast = sum_up(route, &totals, request.seed);

    forecast.advice = advice(route, &forecast);
    Ok(forecast)
}

/// The speed at each tile of the first leg, full, and of the last, empty.
pub fn speeds(route: &Route) -> [Vec<(usize, i64)>; 2] {
    let ways = Way::all(route, &route.fleets[0].0);
    [speeds_on(&ways[2], route, 1), speeds_on(&ways[ways.len() - 1], route, 0)]
}

fn speeds_on(way: &Way, route: &Route, fullness: i64) -> Vec<(usize, i64)> {
    let (mut seen, loads) = (Vec::new(), route.fleets[0].0.holds.iter().map(|hold| fullness * hold.capacity));
    // A train that could not climb if it were full still has a curve to show.
    let _ = way.travel(loads, 0, (&mut Motion::default(), &mut Default::default()), |sighting| {
        if seen.last().is_none_or(|&(tile, _)| tile != sighting.tile) {
            seen.push((sighting.tile, sighting.speed));
        }
        Watch::default()
    });
    seen.push((way.last_tile(), 0));
    seen
}

fn sum_up(route: &Route, totals: &Totals, seed: u64) -> Forecast {
    let Totals { runs, sum, .. } = totals;
    let settings = &route.settings;
    let inflation = route.opening_inflation();
    let steady = &sum.years[route.warm_up..];
    let a_year = |total: f64| total / runs / steady.len() as f64;
    // The first round starts from the depot with nothing waiting, so it counts only if there is no other.
    let call =
        |order: usize, part: usize| sum.calls[1][order][part].get().or(sum.calls[0][order][part].get());
    let ticks = |orders: &mut dyn Iterator<Item = usize>, part| {
        orders.map(|order| call(order, part)).sum::<Option<f64>>().map(|ticks| ticks.round() as u64)
    };
    let (all, others) = (|| 0..route.orders.len(), || (0..route.orders.len()).filter(|&order| order != 1));
    let parts = [
        ticks(&mut (1..2), 0),
        ticks(&mut (1..2), 2),
        ticks(&mut others(), 0),
        ticks(&mut others(), 2),
        ticks(&mut all(), 1),
    ];
    let delivery = |calls: &Vec<[Mean; 4]>| {
        Mean(calls.iter().map(|call| call[3].0).sum(), calls.iter().map(|call| call[3].1).sum()).get()
    };

    let flow = |(stop, flows): (usize, &[Flow; 12])| {
        let (name, flows) = (&route.stops[stop].name, *flows);
        Cargo::all(route.climate).filter_map(move |cargo| {
            let flow = flows[usize::from(cargo.slot)];
            Some(CargoForecast {
                stop: name.clone(),
                cargo: cargo.name,
                produced: a_year(flow.produced),
                transported_percent: 100.0 * flow.transported / flow.produced.max(1.0),
                loaded: a_year(flow.loaded),
                lost: a_year(flow.lost),
                rating_percent: flow.rating.get()?,
                waiting: flow.waiting.get()?,
            })
        })
    };
    let of_fleets = |figure: &dyn Fn(&crate::vehicles::Consist) -> i64| {
        route.fleets.iter().map(|(vehicle, count)| figure(vehicle) * *count as i64).sum::<i64>()
    };
    let vehicle_cost = of_fleets(&|vehicle| vehicle.price(settings, inflation));
    let line_cost = route.works().cost(settings, inflation, route.rules);
    let years: Vec<_> = (route.year..)
        .zip(&totals.yearly)
        .map(|(year, sample)| YearForecast { year, profit: sample.summary() })
        .collect();
    Forecast {
        rules: route.rules,
        seed,
        runs: *runs as u64,
        vehicles: of_fleets(&|_| 1) as usize,
        capacity: of_fleets(&|vehicle| vehicle.capacity()),
        round_trip_ticks: parts.into_iter().sum(),
        loaded_ticks: parts[0],
        unloading_ticks: parts[1],
        empty_ticks: parts[2],
        loading_ticks: parts[3],
        queueing_ticks: parts[4],
        income_per_delivery: delivery(&sum.calls[1]).or(delivery(&sum.calls[0])),
        calls: a_year(steady.iter().map(|year| year.calls as f64).sum()),
        breakdowns: sum.breakdowns as f64 / runs / route.years as f64,
        income: a_year(steady.iter().map(|year| year.income as f64).sum()),
        running_cost: of_fleets(&|vehicle| {
            (vehicle.running_cost(settings, inflation) as f64 * settings.running_share()) as i64 >> 8
        }),
        upkeep: a_year(steady.iter().map(|year| year.upkeep as f64).sum()),
        profit: totals.steady.summary(),
        payback_years: payback((vehicle_cost + line_cost) as f64, &years, totals.steady.summary().mean),
        vehicle_cost,
        line_cost,
        closure_chance: totals.closures / runs,
        cargo: sum.flows.iter().enumerate().flat_map(flow).collect(),
        years,
        advice: Vec::new(),
        approximations: approximations(route),
    }
}

/// The years until the average profits add up to the cost. Beyond the run, the steady profit goes on.
fn payback(mut cost: f64, years: &[YearForecast], steady: f64) -> Option<f64> {
    for (passed, year) in years.iter().enumerate() {
        if year.profit.mean >= cost {
            return Some(passed as f64 + cost / year.profit.mean);
        }
        cost -= year.profit.mean;
    }
    (steady > 0.0).then(|| years.len() as f64 + cost / steady)
}
