//! `openttd route`.

use diagnostic::Result;
use input::numbers::percent;
use openttd::{
    TICKS_A_DAY,
    route::{self, CargoForecast, Forecast, Route},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Explained, Explanation,
    game::{self, Game, Runs, Threads},
    refuse_any, rounded, speed,
};
use crate::{Context, Question, Text};

/// Asks what a route will earn, by simulating it over years.
#[derive(Deserialize, JsonSchema)]
pub struct RouteRequest {
    /// The route file.
    pub route: Text,
    /// How many times to simulate it. [default: up to 200, and fewer where chance matters little]
    runs: Option<Runs>,
    /// The seed of the dice. The same seed gives the same answer. [default: a new one]
    seed: Option<u64>,
    /// How many threads to use. The answer is the same. [default: one for each core]
    threads: Option<Threads>,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Question for RouteRequest {
    const NAME: &'static str = "openttd/route";
    type Figures = Explained<Forecast>;

    fn answer(self, context: &mut Context) -> Result<Self::Figures> {
        let game = &self.game;
        refuse_any(
            [("climate", game.climate.is_some())],
            "belongs in the route file",
            "set it there, and leave it out here",
        )?;
        let mut route = context.read("route", &self.route, |text, _| Route::parse(text))?;
        game.rules.map_or(Ok(()), |rules| route.follow(rules)).map_err(|error| error.of_key("rules"))?;
        context.warn(route.warnings.iter().cloned());
        let request = route::RouteRequest {
            seed: self.seed.unwrap_or_else(|| context.job.host.new_seed()),
            runs: self.runs.map(|runs| runs.0),
            threads: game::threads(self.threads),
        };
        let forecast = route::forecast(&route, &request, context.job.cancel, &mut *context.job.progress)
            .map_err(|error| error.of_key("route"))?;
        Ok(game.explained(forecast, |forecast| {
            let mut explanation = explain(forecast, game);
            let [out, home] = route::speeds(&route);
            let lines = vec![("Out, full".into(), &out[..]), ("Home, empty".into(), &home[..])];
            explanation.draw(speed::chart(game, "Speed along the line", lines), context.job.charts);
            explanation
        }))
    }
}

fn explain(forecast: &Forecast, game: &Game) -> Explanation {
    let money = |pounds| game.currency().show(pounds);
    let profit = forecast.profit.mean;
    let payback = forecast
        .payback_years
        .map_or("never pays for itself".into(), |years| format!("pays for itself in {years:.1} years"));
    let makes = if profit < 0.0 { "loses" } else { "makes" };
    let mut explanation =
        Explanation::new(format!("The route {makes} {} a year, and {payback}.", money(profit.abs())));
    explanation.list(&forecast.advice);
    let books = [
        ("income a year", money(forecast.income)),
        ("running costs a year", money(-forecast.running_cost as f64)),
        ("upkeep a year", money(-forecast.upkeep)),
        (
            "profit a year, in 9 runs of 10",
            format!("{} to {}", money(forecast.profit.p5), money(forecast.profit.p95)),
        ),
        ("cost of the vehicles", game.money(forecast.vehicle_cost)),
        ("cost of the line", game.money(forecast.line_cost)),
    ];
    explanation.table("l", ["Money", ""], books.map(|(what, amount)| [what.into(), amount]));
    let times = [
        ("going to the second stop", forecast.loaded_ticks),
        ("standing there", forecast.unloading_ticks),
        ("going the rest of the way round", forecast.empty_ticks),
        ("standing at the other stops", forecast.loading_ticks),
        ("waiting for a platform", forecast.queueing_ticks.filter(|&ticks| ticks > 0)),
        ("the whole round trip", forecast.round_trip_ticks),
    ];
    let time = |(what, ticks): (&str, Option<u64>)| {
        let ticks = ticks? as f64;
        Some([what.into(), format!("{:.1}", ticks / TICKS_A_DAY as f64), rounded(ticks)])
    };
    explanation.table("l", ["Time", "Days", "Ticks"], times.into_iter().filter_map(time));
    let flow = |flow: &CargoForecast| {
        [
            flow.stop.clone(),
            flow.cargo.into(),
            format!("{:.0}%", flow.rating_percent),
            rounded(flow.produced),
            format!("{:.0}%", flow.transported_percent),
            rounded(flow.loaded),
            rounded(flow.lost),
        ]
    };
    let heading = ["Stop", "Cargo", "Rating", "Made a year", "Transported", "Loaded", "Lost"];
    explanation.table("ll", heading, forecast.cargo.iter().map(flow));
    if forecast.closure_chance > 0.0 {
        explanation.say(format!("An industry closes in {} of the runs.", percent(forecast.closure_chance)));
    }
    explanation.list(forecast.approximations.iter().copied());
    explanation.say(format!(
        "To get this answer again, use the seed {} with runs set to {}.",
        forecast.seed, forecast.runs
    ));
    explanation
}
