//! `openttd station`.

use chart::Chart;
use diagnostic::Result;
use input::numbers::counted;
use openttd::{economy::station::from_percent, questions::station, typed::Percent, vehicles::Mode, within};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Explained, Explanation,
    game::{Game, USUAL_SPEED},
    refuse_any, rounded,
};
use crate::{Context, Question};

/// Asks what a station's rating settles at under a steady service.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub struct StationRequest {
    /// The vehicle's top speed. [default: 100 km/h]
    speed: Option<u16>,
    /// The kind of vehicle: train, road, ship or aircraft.
    kind: Mode,
    /// The vehicle's age in years.
    age: i64,
    /// The days between pickups, or 0 if a vehicle is always loading.
    interval: i64,
    /// You have a statue in the town.
    statue: bool,
    /// The units that are produced in a month, as the game shows them. [default: what is waiting stays as it is]
    production: Option<i64>,
    /// The units that each pickup has room for. [default: all]
    capacity: Option<i64>,
    /// The units of cargo that are waiting now.
    waiting: i64,
    /// The rating now, in percent. A new station has 69.
    rating: Percent,
    /// The seed of the dice that decide how much cargo is lost.
    seed: u64,
    /// The game is on the wallclock, where a month is a minute of 30 days and a year is a period.
    wallclock: bool,
    #[serde(rename = "..")]
    #[schemars(flatten)]
    game: Game,
}

impl Default for StationRequest {
    fn default() -> Self {
        Self {
            speed: None,
            kind: Mode::Train,
            age: 3,
            interval: 0,
            statue: false,
            production: None,
            capacity: None,
            waiting: 0,
            rating: Percent(69),
            seed: 1,
            wallclock: false,
            game: Game::default(),
        }
    }
}

impl Question for StationRequest {
    const NAME: &'static str = "openttd/station";
    type Figures = Explained<station::Answer>;

    fn answer(self, context: &mut Context) -> Result<Self::Figures> {
        let keys = [("capacity", self.capacity.is_some() && self.production.is_none())];
        refuse_any(
            keys,
            "counts only if the production is known",
            "give the `production` too, or leave this out",
        )?;
        let answer = station::answer(&station::Request {
            rules: self.game.rules(),
            settings: self.game.on_clock(self.wallclock)?,
            mode: self.kind,
            speed: self.speed.map_or(USUAL_SPEED, |speed| self.game.speed_unit.read(speed)),
            age: self.age,
            interval: self.interval,
            statue: self.statue,
            production: self.production,
            capacity: self.capacity,
            waiting: self.waiting,
            rating: from_percent(within("rating", self.rating.0, 0..=100)?),
            seed: self.seed,
        })?;
        Ok(self.game.explained(answer, |answer| explain(answer, context.job.charts)))
    }
}

fn explain(answer: &station::Answer, size: chart::Size) -> Explanation {
    let days = counted(answer.days_to_settle.round_ties_even() as u64, "day");
    let mut explanation =
        Explanation::new(format!("The rating settles at {}% after {days}.", answer.percent));
    let swing = (answer.lowest_percent < answer.highest_percent).then(|| {
        format!("It then moves between {}% and {}%.", answer.lowest_percent, answer.highest_percent)
    });
    let cargo = format!(
        "On average {} units are waiting, and {} are lost each month.",
        rounded(answer.waiting),
        rounded(answer.lost_a_month)
    );
    explanation.list(swing.into_iter().chain([cargo]));
    let term =
        |term: &station::Term| [term.term.into(), format!("{:.0}", term.points), term.most.to_string()];
    let lag =
        answer.rating - answer.terms.iter().map(|term| term.points.round_ties_even() as i64).sum::<i64>();
    let lag_row = (lag != 0).then(|| ["the rating's lag".into(), lag.to_string(), String::new()]);
    let total = ["in all".into(), answer.rating.to_string(), "255".into()];
    explanation.table(
        "l",
        ["What is rated", "Points", "At most"],
        answer.terms.iter().map(term).chain(lag_row).chain([total]),
    );
    if lag != 0 {
        explanation.say(
            "The points are averages. The rating moves towards their sum by only 2 points in 2.5 days, and \
            stays between 0 and 255. So it misses their brief highs and lows, which is its lag.",
        );
    }
    explanation.what_if(["With", "It would settle at"], &answer.what_if, |percent| format!("{percent}%"));
    let event =
        |event: &station::Event| [event.event.into(), format!("{}%", event.percent), rounded(event.days)];
    explanation.table("l", ["Right after", "Rating", "Days to wear off"], answer.events.iter().map(event));
    let chart = Chart {
        title: "Station rating".into(),
        x_label: "Days".into(),
        y_label: "Percent".into(),
        lines: vec![("Rating".into(), answer.curve.clone())],
        ..Chart::default()
    };
    explanation.draw(chart, size);
    explanation
}
