//! `openttd route`.

use diagnostic::Diagnostic;
use openttd::{
    TICKS_A_DAY,
    route::{self, CargoForecast, Forecast, Route, RouteRequest},
};

use super::{Game, Given, Question, Report, rounded, speed};
use crate::flags::{self as job, JobArgs};
use diagnostic::Result;
use input::numbers::percent;

/// Its flags.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// How many times to run it [default: up to 200, by how much chance has a say]
    #[arg(long, value_parser = job::count)]
    runs: Option<u64>,
    #[command(flatten)]
    job: JobArgs,
}

impl Question for Args {
    fn ask(&self, game: &Game, given: &mut Given) -> Result<Report> {
        if game.climate.is_some() {
            let error = Diagnostic::new("a route's climate decides what its file means");
            return Err(error.hint("set `climate` in the file, and leave out --climate"));
        }
        let mut route = Route::parse(given.route.unwrap_or_default())?;
        route.rules = game.rules.unwrap_or(route.rules);
        let request =
            RouteRequest { seed: self.job.seed(), runs: self.runs, threads: self.job.threads.get() };
        let forecast = route::forecast(&route, &request, given.cancel, &mut *given.progress)?;
        let (mut report, speeds) = (explain(&forecast, game), route::speeds(&route));
        let lines = ["Out, full", "Home, empty"]
            .into_iter()
            .zip(&speeds)
            .map(|(name, speeds)| (name.into(), &speeds[..]));
        report.chart = Some(speed::chart(game, "Speed along the line", lines.collect()));
        Ok(report)
    }
}

fn explain(forecast: &Forecast, game: &Game) -> Report {
    let money = |pounds| game.currency().show(pounds);
    let payback = forecast
        .payback_years
        .map_or("never paid back".into(), |years| format!("paid back in {years:.1} years"));
    let mut report = Report::new(forecast, format!("{} a year, and {payback}", money(forecast.profit.mean)));
    let books = [
        ("income a year", money(forecast.income)),
        ("running costs", money(-forecast.running_cost as f64)),
        ("upkeep", money(-forecast.upkeep)),
        (
            "profit, in nine runs of ten",
            format!("{} to {}", money(forecast.profit.p5), money(forecast.profit.p95)),
        ),
        ("vehicles to buy", game.money(forecast.vehicle_cost)),
        ("line to build", game.money(forecast.line_cost)),
    ];
    report.table("l", ["Money", ""], books.map(|(what, amount)| [what.into(), amount]));
    let times = [
        ("to the second stop", forecast.loaded_ticks),
        ("standing there", forecast.unloading_ticks),
        ("the other legs", forecast.empty_ticks),
        ("standing at other stops", forecast.loading_ticks),
        ("queueing", forecast.queueing_ticks.filter(|&ticks| ticks > 0)),
        ("round trip", forecast.round_trip_ticks),
    ];
    let time = |(what, ticks): (&str, Option<u64>)| {
        ticks.map(|ticks| {
            [what.into(), format!("{:.1}", ticks as f64 / TICKS_A_DAY as f64), rounded(ticks as f64)]
        })
    };
    report.table("l", ["Time", "Days", "Ticks"], times.into_iter().filter_map(time));
    let flow = |flow: &CargoForecast| {
        let [rating, transported] =
            [flow.rating_percent, flow.transported_percent].map(|share| format!("{share:.0}%"));
        [
            flow.stop.clone(),
            flow.cargo.into(),
            rating,
            rounded(flow.produced),
            transported,
            rounded(flow.loaded),
            rounded(flow.lost),
        ]
    };
    let heading = ["Stop", "Cargo", "Rating", "Made a year", "Transported", "Loaded", "Lost"];
    report.table("ll", heading, forecast.cargo.iter().map(flow));
    if forecast.closure_chance > 0.0 {
        report.say(format!("An industry closes in {} of the runs.", percent(forecast.closure_chance)));
    }
    report.table("l", ["To improve it"], forecast.advice.iter().map(|advice| [advice.clone()]));
    report.table("l", ["Approximate"], forecast.approximations.iter().map(|&note| [note.into()]));
    report.say(format!("Repeat with --runs {} --seed {}", forecast.runs, forecast.seed));
    report
}
